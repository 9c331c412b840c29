//! Feedback, learned points, and what a replay reads of the past.

use std::{collections::BTreeSet, ops::Range};

use jiff::Timestamp;
use sqlx::{query, query_as, query_scalar, types::Json};
use steward_domain::{
    brief::Key,
    learn::{Adjustment, Feedback, Grounds},
    signal::Signal,
    time::Moment,
};

use crate::{Reader, Result, Writer};

impl Reader {
    /// Newest first.
    pub async fn feedback_since(&mut self, since: Timestamp) -> Result<Vec<Feedback>> {
        let select = query_scalar("SELECT feedback FROM feedback WHERE at >= ? ORDER BY at DESC");
        let rows: Vec<Json<Feedback>> = select.bind(since.as_second()).fetch_all(self.db()).await?;
        Ok(rows.into_iter().map(|row| row.0).collect())
    }

    /// Newest first, the undone ones included.
    pub async fn adjustments(&mut self) -> Result<Vec<Adjustment>> {
        let sql = "SELECT json_set(adjustment, '$.id', id) FROM adjustments ORDER BY id DESC";
        let rows: Vec<Json<Adjustment>> = query_scalar(sql).fetch_all(self.db()).await?;
        Ok(rows.into_iter().map(|row| row.0).collect())
    }

    /// The rows and times of the mail that others sent in this span, newest first.
    pub async fn received(&mut self, span: Range<Timestamp>) -> Result<Vec<(i64, Timestamp)>> {
        let select = query_as("SELECT id, at FROM mail WHERE at >= ? AND at < ? AND NOT mine ORDER BY at DESC");
        let rows: Vec<(i64, i64)> =
            select.bind(span.start.as_second()).bind(span.end.as_second()).fetch_all(self.db()).await?;
        rows.into_iter().map(|(row, at)| Ok((row, Timestamp::from_second(at)?))).collect()
    }

    /// The rows received in this span to whose sender the owner sent an answer within two days, or which their mail
    /// program marked as answered.
    pub async fn answered(&mut self, span: Range<Timestamp>) -> Result<BTreeSet<i64>> {
        let sql = "SELECT id FROM mail AS asked WHERE at >= ? AND at < ? AND NOT mine AND (answered OR EXISTS (
                       SELECT 1 FROM mail AS reply CROSS JOIN wrote_to ON wrote_to.mail = reply.id
                       WHERE reply.id IN (SELECT id FROM mail WHERE root_key = asked.root_key AND mine = 1
                                            AND at BETWEEN asked.at AND asked.at + 2 * 86400
                                          UNION ALL
                                          SELECT id FROM mail WHERE subject_key = asked.subject_key AND mine = 1
                                            AND at BETWEEN asked.at AND asked.at + 2 * 86400
                                            AND head ->> 'subject' != '')
                         AND address IN (asked.sender, asked.head ->> '$.reply_to.address')))";
        let select = query_scalar(sql).bind(span.start.as_second()).bind(span.end.as_second());
        Ok(select.fetch_all(self.db()).await?.into_iter().collect())
    }
}

impl Writer {
    /// It replaces any earlier feedback on the same item.
    pub async fn put_feedback(&mut self, feedback: &Feedback) -> Result<()> {
        let insert = query("INSERT OR REPLACE INTO feedback (key, at, feedback) VALUES (?, ?, ?)");
        let insert = insert.bind(feedback.item.key.to_string()).bind(feedback.at.at.as_second()).bind(Json(feedback));
        insert.execute(self.db()).await?;
        Ok(())
    }

    pub async fn remove_feedback(&mut self, key: &Key) -> Result<()> {
        query("DELETE FROM feedback WHERE key = ?").bind(key.to_string()).execute(self.db()).await?;
        Ok(())
    }

    pub async fn add_adjustment(&mut self, signal: Signal, change: i32, grounds: Grounds, at: Moment) -> Result<()> {
        let adjustment = Adjustment { id: 0, signal, change, at, grounds, undone: None };
        query("INSERT INTO adjustments (adjustment) VALUES (?)").bind(Json(adjustment)).execute(self.db()).await?;
        Ok(())
    }

    /// Undoes one adjustment, or with no `id` all. Returns how many were in force.
    pub async fn undo_adjustments(&mut self, id: Option<i64>, at: Moment) -> Result<u64> {
        let sql = "UPDATE adjustments SET adjustment = json_set(adjustment, '$.undone', ?)
                   WHERE id = coalesce(?, id) AND adjustment ->> 'undone' IS NULL";
        Ok(query(sql).bind(at.to_string()).bind(id).execute(self.db()).await?.rows_affected())
    }
}
