//! Contacts, deals, notes and documents.

use sqlx::{query, query_as, query_scalar, types::Json};
use steward_domain::{contact::Contact, record::Record};

use crate::{FILES, Reader, Result, Writer, list, search::Entry};

const CHUNK: usize = 2000;

#[derive(Debug, sqlx::FromRow)]
pub struct StoredRecord {
    pub id: i64,
    pub source: i64,
    /// What its app calls it.
    pub remote: String,
    #[sqlx(json)]
    pub record: Record,
}

impl Reader {
    pub async fn record(&mut self, row: i64) -> Result<Option<StoredRecord>> {
        Ok(query_as("SELECT id, source, remote, record FROM records WHERE id = ?")
            .bind(row)
            .fetch_optional(self.db())
            .await?)
    }

    pub async fn contact(&mut self, row: i64) -> Result<Option<Contact>> {
        Ok(self
            .record(row)
            .await?
            .and_then(|stored| if let Record::Contact(contact) = stored.record { Some(contact) } else { None }))
    }

    /// The contacts, deals and notes that concern this address.
    pub async fn records_about(&mut self, address: &str) -> Result<Vec<StoredRecord>> {
        let sql = "SELECT id, source, remote, records.record FROM record_people CROSS JOIN records ON id = record_people.record
                   WHERE address = ? ORDER BY id DESC LIMIT 500";
        Ok(query_as(sql).bind(address).fetch_all(self.db()).await?)
    }
}

impl Writer {
    /// Adds, replaces or, for `None`, removes each record by what its app calls it. Returns how many were written.
    pub async fn put_records(&mut self, source: i64, records: &[(String, Option<Record>)]) -> Result<u64> {
        let mut written = 0;
        for chunk in records.chunks(CHUNK) {
            let outdated = "DELETE FROM records WHERE id IN (
                                SELECT records.id FROM json_each(?2) CROSS JOIN records ON source = ?1 AND remote = value ->> 0
                                WHERE record != value -> 1)";
            query(outdated).bind(source).bind(Json(chunk)).execute(self.db()).await?;
            let insert = "INSERT OR IGNORE INTO records (source, remote, kind, record)
                          SELECT ?, value ->> 0, value ->> '$[1].kind', value -> 1 FROM json_each(?) WHERE value ->> 1 IS NOT NULL
                          RETURNING json_array(id, json(record))";
            let rows: Vec<Json<(i64, Record)>> =
                query_scalar(insert).bind(source).bind(Json(chunk)).fetch_all(self.db()).await?;

            let people = list(
                rows.iter().flat_map(|Json((row, record))| record.people().into_iter().map(|address| (*row, address))),
            );
            let link = "INSERT OR IGNORE INTO record_people (record, address) SELECT value ->> 0, value ->> 1 FROM json_each(?)";
            query(link).bind(people).execute(self.db()).await?;
            let entries: Vec<_> = rows.iter().map(|Json((row, record))| (*row, Entry::of_record(record))).collect();
            self.index(entries.iter().map(|(row, entry)| (*row, entry)).collect()).await?;
            written += entries.len() as u64;
        }
        Ok(written)
    }

    /// Contacts from files have no id, so only equal ones are the same. Returns how many were new.
    pub async fn add_contacts(&mut self, contacts: &[Contact]) -> Result<u64> {
        let record = |contact: &Contact| Ok((serde_json::to_string(contact)?, Some(Record::Contact(contact.clone()))));
        self.put_records(FILES, &contacts.iter().map(record).collect::<Result<Vec<_>>>()?).await
    }
}
