//! Briefs, pings and outages that the owner has been told of.

use jiff::Timestamp;
use sqlx::{query, query_as, types::Json};
use steward_domain::news::{News, NewsKind, Told};

use crate::{Reader, Result, Writer, list};

type Row = (i64, i64, String, Json<News>);

fn told(rows: Vec<Row>) -> Result<Vec<Told>> {
    let one = |(id, at, failure, Json(news)): Row| {
        Ok(Told { id, at: Timestamp::from_second(at)?, news, failure: Some(failure).filter(|why| !why.is_empty()) })
    };
    rows.into_iter().map(one).collect()
}

impl Reader {
    /// Oldest first.
    pub async fn told_since(&mut self, kind: NewsKind, since: Timestamp) -> Result<Vec<Told>> {
        let sql = "SELECT id, at, failure, news FROM notices WHERE kind = ? ->> '$' AND at >= ? ORDER BY id";
        told(query_as(sql).bind(Json(kind)).bind(since.as_second()).fetch_all(self.db()).await?)
    }

    /// Newest first. No kinds means all.
    pub async fn told_before(&mut self, kinds: &[NewsKind], before: Option<i64>, limit: u32) -> Result<Vec<Told>> {
        let sql = "SELECT id, at, failure, news FROM notices
                   WHERE id < ?2 AND (?1 = '[]' OR +kind IN (SELECT value FROM json_each(?1))) ORDER BY id DESC LIMIT ?3";
        told(query_as(sql).bind(list(kinds)).bind(before.unwrap_or(i64::MAX)).bind(limit).fetch_all(self.db()).await?)
    }

    pub async fn undelivered_since(&mut self, since: Timestamp) -> Result<Vec<Told>> {
        let sql = "SELECT id, at, failure, news FROM notices WHERE failure != '' AND at >= ? ORDER BY at";
        told(query_as(sql).bind(since.as_second()).fetch_all(self.db()).await?)
    }

    /// The highest row of mail received since then, and of any event. Both change when something new comes.
    pub async fn newest_rows(&mut self, since: Timestamp) -> Result<(i64, i64)> {
        let sql = "SELECT (SELECT coalesce(max(+id), 0) FROM mail INDEXED BY mail_by_time WHERE at >= ?),
                          (SELECT coalesce(max(id), 0) FROM events)";
        Ok(query_as(sql).bind(since.as_second()).fetch_one(self.db()).await?)
    }
}

impl Writer {
    pub async fn add_notice(&mut self, news: News, at: Timestamp) -> Result<Told> {
        let sql = "INSERT INTO notices (kind, at, failure, news) VALUES (?2 ->> 'kind', ?1, '', ?2)";
        let id = query(sql).bind(at.as_second()).bind(Json(&news)).execute(self.db()).await?.last_insert_rowid();
        Ok(Told { id, at, news, failure: None })
    }

    pub async fn set_failure(&mut self, notices: Vec<i64>, failure: &str) -> Result<()> {
        let update = query("UPDATE notices SET failure = ? WHERE id IN (SELECT value FROM json_each(?))");
        update.bind(failure).bind(list(notices)).execute(self.db()).await?;
        Ok(())
    }
}
