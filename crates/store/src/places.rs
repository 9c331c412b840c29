//! Where messages lie on their servers, and what has happened to them there.

use sqlx::{query, query_as, query_scalar};
use steward_domain::mail::Marks;

use crate::{Reader, Result, Writer, list};

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Place {
    pub source: i64,
    pub folder: String,
    pub uid: u32,
}

impl Reader {
    pub async fn place(&mut self, mail: i64) -> Result<Option<Place>> {
        let sql = "SELECT source, folder, uid FROM places WHERE mail = ? AND uid > 0 ORDER BY source, folder LIMIT 1";
        Ok(query_as(sql).bind(mail).fetch_optional(self.db()).await?)
    }
}

impl Writer {
    /// Takes pairs of UID and row.
    pub async fn add_places(&mut self, source: i64, folder: &str, places: Vec<(u32, i64)>) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO places (source, folder, uid, mail)
                   SELECT ?, ?, value ->> 0, value ->> 1 FROM json_each(?)";
        query(sql).bind(source).bind(folder).bind(list(places)).execute(self.db()).await?;
        Ok(())
    }

    pub async fn set_marks(&mut self, source: i64, folder: &str, changed: &[(u32, Marks)]) -> Result<()> {
        let sql = "UPDATE mail SET seen = value ->> '$[1].seen', answered = value ->> '$[1].answered',
                                   gone = value ->> '$[1].discarded' OR value ->> '$[1].draft'
                   FROM json_each(?3) CROSS JOIN places ON places.source = ?1 AND folder = ?2 AND uid = value ->> 0
                   WHERE mail.id = places.mail";
        query(sql).bind(source).bind(folder).bind(list(changed)).execute(self.db()).await?;
        Ok(())
    }

    pub async fn remove_places(&mut self, source: i64, folder: &str, uids: &[u32]) -> Result<()> {
        let sql = "DELETE FROM places WHERE source = ? AND folder = ? AND uid IN (SELECT value FROM json_each(?))
                   RETURNING mail";
        let rows = query_scalar(sql).bind(source).bind(folder).bind(list(uids)).fetch_all(self.db()).await?;
        self.mark_gone_if_placeless(rows).await
    }

    /// The folder's UIDs have lost their meaning. Its messages count as present until it has been read again.
    pub async fn renumber(&mut self, source: i64, folder: &str) -> Result<()> {
        let sql = "UPDATE OR REPLACE places SET uid = -mail WHERE source = ? AND folder = ?";
        query(sql).bind(source).bind(folder).execute(self.db()).await?;
        Ok(())
    }

    /// After a whole read, whatever was not found again under a new UID is gone.
    pub async fn settle_renumbered(&mut self, source: i64) -> Result<()> {
        let sql = "DELETE FROM places INDEXED BY places_renumbered WHERE source = ? AND uid < 0 RETURNING mail";
        let rows = query_scalar(sql).bind(source).fetch_all(self.db()).await?;
        self.mark_gone_if_placeless(rows).await
    }

    /// After a listing of a whole app, removes the folders, event resources and records that it did not name.
    pub async fn keep_only(&mut self, source: i64, all: &[String]) -> Result<()> {
        for sql in [
            "DELETE FROM events WHERE source = ? AND href NOT IN (SELECT value FROM json_each(?))",
            "DELETE FROM records WHERE source = ? AND remote NOT IN (SELECT value FROM json_each(?))",
        ] {
            query(sql).bind(source).bind(list(all)).execute(self.db()).await?;
        }
        let sql =
            "DELETE FROM places WHERE source = ? AND folder NOT IN (SELECT value FROM json_each(?)) RETURNING mail";
        let rows = query_scalar(sql).bind(source).bind(list(all)).fetch_all(self.db()).await?;
        self.mark_gone_if_placeless(rows).await
    }

    async fn mark_gone_if_placeless(&mut self, rows: Vec<i64>) -> Result<()> {
        let sql = "UPDATE mail SET gone = 1 WHERE id IN (SELECT value FROM json_each(?))
                   AND NOT EXISTS (SELECT 1 FROM places WHERE places.mail = mail.id)";
        query(sql).bind(list(rows)).execute(self.db()).await?;
        Ok(())
    }
}
