//! Address-book entries.

use sqlx::{query_scalar, types::Json};
use steward_domain::contact::Contact;

use crate::{Reader, Result, Writer, search::Entry};

impl Reader {
    pub async fn contact(&mut self, row: i64) -> Result<Option<Contact>> {
        let card: Option<Json<Contact>> =
            query_scalar("SELECT card FROM contacts WHERE id = ?").bind(row).fetch_optional(self.db()).await?;
        Ok(card.map(|card| card.0))
    }
}

impl Writer {
    /// Returns how many were new.
    pub async fn add_contacts(&mut self, contacts: &[Contact]) -> Result<u64> {
        let mut added = 0;
        for chunk in contacts.chunks(2000) {
            let sql = "INSERT OR IGNORE INTO contacts (card) SELECT value FROM json_each(?) RETURNING json_array(id, json(card))";
            let rows: Vec<Json<(i64, Contact)>> = query_scalar(sql).bind(Json(chunk)).fetch_all(self.db()).await?;
            let entries: Vec<_> = rows.iter().map(|Json((row, contact))| (*row, Entry::of_contact(contact))).collect();
            self.index(entries.iter().map(|(row, entry)| (*row, entry)).collect()).await?;
            added += entries.len() as u64;
        }
        Ok(added)
    }
}
