//! The full-text index.

use sqlx::{QueryBuilder, query_scalar};
use steward_domain::{contact::Contact, event::Series, mail::Mail};

use crate::{Reader, Result, Writer};

const KINDS: i64 = 4;
const MAIL: i64 = 0;
const EVENT: i64 = 1;
const CONTACT: i64 = 2;

/// The row of an item that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Mail(i64),
    Event(i64),
    Contact(i64),
}

/// What the index holds of one item.
pub(crate) struct Entry {
    kind: i64,
    title: String,
    people: String,
    body: String,
}

/// Chinese and Japanese have no spaces between words, so each character is indexed as a word and found as a phrase.
fn spaced(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut spaced = String::with_capacity(text.len() * 5 / 3);
    for c in text.chars() {
        match c {
            '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{323af}' => {
                spaced.extend([' ', c, ' ']);
            }
            _ => spaced.push(c),
        }
    }
    spaced
}

impl Entry {
    fn new(kind: i64, title: &str, people: &[&str], body: &str) -> Self {
        Self { kind, title: spaced(title), people: spaced(&people.join(" ")), body: spaced(body) }
    }

    pub(crate) fn of_mail(mail: &Mail) -> Self {
        let people =
            [&mail.from].into_iter().chain(mail.recipients()).flat_map(|person| [&person.name, &person.address]);
        let names: Vec<&str> = people.chain(&mail.attachments).map(String::as_str).collect();
        Self::new(MAIL, &mail.subject, &names, &mail.text)
    }

    pub(crate) fn of_series(series: &Series) -> Self {
        Self::new(EVENT, &series.title, &[], &series.details)
    }

    pub(crate) fn of_contact(contact: &Contact) -> Self {
        let ways: Vec<&str> = contact.emails.iter().chain(&contact.phones).map(String::as_str).collect();
        Self::new(CONTACT, &contact.name, &ways, "")
    }
}

impl Writer {
    pub(crate) async fn index(&mut self, entries: Vec<(i64, &Entry)>) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let mut sql = QueryBuilder::new("INSERT INTO search (rowid, title, people, body) ");
        sql.push_values(entries, |mut values, (row, entry)| {
            values.push_bind(row * KINDS + entry.kind).push_bind(&entry.title);
            values.push_bind(&entry.people).push_bind(&entry.body);
        });
        sql.build().persistent(false).execute(self.db()).await?;
        Ok(())
    }
}

impl Reader {
    /// The best matches for all of `words`. When there are none, the last word is taken as unfinished.
    pub async fn search(&mut self, words: &[&str], limit: u32) -> Result<Vec<Match>> {
        // Quoted, so that nothing the owner types is read as query syntax.
        let phrases: Vec<String> =
            words.iter().map(|word| format!("\"{}\"", spaced(word).replace(['"', '\0'], " "))).collect();
        let mut rows: Vec<i64> = Vec::new();
        for ending in ["", "*"] {
            if rows.is_empty() && !phrases.is_empty() {
                let sql =
                    "SELECT rowid FROM search WHERE search MATCH ? ORDER BY bm25(search, 8, 4, 1), rowid DESC LIMIT ?";
                rows = query_scalar(sql).bind(phrases.join(" ") + ending).bind(limit).fetch_all(self.db()).await?;
            }
        }
        let found = |rowid: i64| match rowid % KINDS {
            MAIL => Match::Mail(rowid / KINDS),
            EVENT => Match::Event(rowid / KINDS),
            _ => Match::Contact(rowid / KINDS),
        };
        Ok(rows.into_iter().map(found).collect())
    }
}
