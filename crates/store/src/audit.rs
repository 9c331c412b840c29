//! The audit log's rows. The gate chains and signs them; nothing here changes or removes one.

use sqlx::{query, query_as, query_scalar};
use steward_domain::{audit::AuditResult, policy::Class};

use crate::{Reader, Result, Writer, list};

const CHECKPOINT: &str = "audit_checkpoint";

/// An empty part lets everything through.
pub struct AuditFilter<'a> {
    pub before: Option<i64>,
    pub classes: &'a [Class],
    pub results: &'a [AuditResult],
    pub words: &'a str,
}

impl Reader {
    /// The highest id, and the checkpoint that was stored with it.
    pub async fn audit_end(&mut self) -> Result<(i64, Option<String>)> {
        let sql = "SELECT (SELECT coalesce(max(id), 0) FROM audit), (SELECT value FROM settings WHERE name = ?)";
        Ok(query_as(sql).bind(CHECKPOINT).fetch_one(self.db()).await?)
    }

    /// The next rows after this id, each with its id. Empty at the end.
    pub async fn audit_page(&mut self, after: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT id, line FROM audit WHERE id > ? ORDER BY id LIMIT 2000";
        Ok(query_as(sql).bind(after).fetch_all(self.db()).await?)
    }

    /// A row and its salt.
    pub async fn audit_row(&mut self, id: i64) -> Result<Option<(String, Vec<u8>)>> {
        Ok(query_as("SELECT line, salt FROM audit WHERE id = ?").bind(id).fetch_optional(self.db()).await?)
    }

    /// Newest first.
    pub async fn audit_rows(&mut self, filter: AuditFilter<'_>, limit: u32) -> Result<Vec<String>> {
        let sql = "SELECT line FROM audit WHERE id < ?1
                     AND (?2 = '[]' OR line ->> 'class' IN (SELECT value FROM json_each(?2)))
                     AND (?3 = '[]' OR line ->> 'result' IN (SELECT value FROM json_each(?3)))
                     AND (?4 = '' OR instr(lower(concat_ws(' ', line ->> 'agent', line ->> 'action', line ->> 'target')), lower(?4)))
                   ORDER BY id DESC LIMIT ?5";
        let select = query_scalar(sql).bind(filter.before.unwrap_or(i64::MAX)).bind(list(filter.classes));
        Ok(select.bind(list(filter.results)).bind(filter.words).bind(limit).fetch_all(self.db()).await?)
    }
}

impl Writer {
    pub async fn add_audit_row(&mut self, id: i64, line: &str, salt: &[u8]) -> Result<()> {
        query("INSERT INTO audit (id, line, salt) VALUES (?, ?, ?)")
            .bind(id)
            .bind(line)
            .bind(salt)
            .execute(self.db())
            .await?;
        Ok(())
    }

    pub async fn set_audit_checkpoint(&mut self, checkpoint: &(impl serde::Serialize + Sync)) -> Result<()> {
        self.set_value(CHECKPOINT, checkpoint).await
    }
}
