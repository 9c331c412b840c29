//! Every claim has a source: each quote has to stand in something that Steward stores.

use steward_domain::{
    action::Evidence,
    brief::Key,
    problem::Cause,
    refusal::Refusal,
    text::{columns, one_line},
};
use steward_store::Reader;

use crate::Result;

const MAX_QUOTES: usize = 10;
/// A quote of a letter or two stands in anything.
const LEAST_COLUMNS: usize = 4;

/// Returns the senders of quoted messages that failed their provider's check.
pub async fn check(reader: &mut Reader, evidence: &[Evidence]) -> Result<Vec<String>> {
    if evidence.len() > MAX_QUOTES {
        return Err(Cause::TooLarge.because(format!("A proposal takes at most {MAX_QUOTES} quotes.")).into());
    }
    let mut forged = Vec::new();
    for Evidence { source, quote } in evidence {
        let texts = match source {
            Key::Mail(row) => reader.whole_letter(*row).await?.map(|letter| {
                forged.extend(letter.mail.forged.then_some(letter.mail.from.address));
                vec![letter.mail.subject, letter.mail.own_text, letter.mail.text]
            }),
            Key::Event { uid, .. } => reader.series(uid).await?.map(|series| vec![series.title, series.details]),
            Key::Money(_) => None,
            Key::Contact(row) | Key::Record(row) => reader.record(*row).await?.map(|stored| {
                let (title, people, text) = stored.record.words();
                people.into_iter().chain([title, text]).map(str::to_owned).collect()
            }),
        };
        let quote = one_line(quote);
        if columns(&quote) < LEAST_COLUMNS || !texts.iter().flatten().any(|text| one_line(text).contains(&quote)) {
            return Err(Refusal::FalseEvidence);
        }
    }
    Ok(forged)
}
