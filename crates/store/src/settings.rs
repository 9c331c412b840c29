//! Named values, and web logins.

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use sqlx::{query, query_scalar};
use steward_domain::settings::Settings;

use crate::{Reader, Result, Writer};

const SETTINGS: &str = "owner";

impl Reader {
    pub async fn value<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let json: Option<String> =
            query_scalar("SELECT value FROM settings WHERE name = ?").bind(name).fetch_optional(self.db()).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    pub async fn settings(&mut self) -> Result<Settings> {
        Ok(self.value(SETTINGS).await?.unwrap_or_default())
    }

    /// Whether nothing is connected or imported.
    pub async fn is_empty(&mut self) -> Result<bool> {
        let sql = "SELECT NOT (EXISTS (SELECT 1 FROM sources) OR EXISTS (SELECT 1 FROM mail)
                            OR EXISTS (SELECT 1 FROM events) OR EXISTS (SELECT 1 FROM records)
                            OR EXISTS (SELECT 1 FROM bank_accounts) OR EXISTS (SELECT 1 FROM invoices))";
        Ok(query_scalar(sql).fetch_one(self.db()).await?)
    }

    pub async fn is_logged_in(&mut self, token: &str, now: Timestamp) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM logins WHERE token_hash = ? AND expires > ?)";
        Ok(query_scalar(sql).bind(Sha256::digest(token).to_vec()).bind(now.as_second()).fetch_one(self.db()).await?)
    }
}

impl Writer {
    pub async fn set_value(&mut self, name: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)";
        query(sql).bind(name).bind(serde_json::to_string(value)?).execute(self.db()).await?;
        Ok(())
    }

    /// Imported mail from a newly named address of the owner's becomes their sent mail, and the other way round.
    pub async fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        let before = self.settings().await?;
        self.set_value(SETTINGS, settings).await?;
        for added in settings.addresses.iter().filter(|address| !before.is_mine(address)) {
            self.claim_mail_from(added, true).await?;
        }
        for removed in before.addresses.iter().filter(|address| !settings.is_mine(address)) {
            self.claim_mail_from(removed, false).await?;
        }
        Ok(())
    }

    pub async fn add_login(&mut self, token: &str, now: Timestamp, expires: Timestamp) -> Result<()> {
        query("DELETE FROM logins WHERE expires <= ?").bind(now.as_second()).execute(self.db()).await?;
        let insert = query("INSERT INTO logins (token_hash, expires) VALUES (?, ?)");
        insert.bind(Sha256::digest(token).to_vec()).bind(expires.as_second()).execute(self.db()).await?;
        Ok(())
    }
}
