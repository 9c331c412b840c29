//! Changes to items that lie on no server, as those of the sample business do.

use sqlx::query;

use crate::{FILES, Result, Writer, list};

impl Writer {
    /// Takes messages out of the inbox, or puts them back.
    pub async fn set_gone(&mut self, rows: &[i64], gone: bool) -> Result<()> {
        let sql = "UPDATE mail SET gone = ? WHERE id IN (SELECT value FROM json_each(?))";
        query(sql).bind(gone).bind(list(rows)).execute(self.db()).await?;
        Ok(())
    }

    pub async fn remove_mail(&mut self, row: i64) -> Result<()> {
        query("DELETE FROM mail WHERE id = ?").bind(row).execute(self.db()).await?;
        Ok(())
    }

    pub async fn remove_imported_series(&mut self, uid: &str) -> Result<()> {
        query("DELETE FROM events WHERE source = ? AND uid = ?").bind(FILES).bind(uid).execute(self.db()).await?;
        Ok(())
    }
}
