//! Waits for the inbox to change (RFC 2177).

use std::time::Duration;

use imap_proto::{MailboxDatum, Response};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::{Session, folders::INBOX, wire::Reply};
use crate::{Result, net};

/// Routers forget a silent connection, and only a round trip shows that they have.
const RENEW_AFTER: Duration = Duration::from_secs(5 * 60);
const TIME_TO_END: Duration = Duration::from_secs(15);
const POLL_EVERY: Duration = Duration::from_secs(60);

impl Session {
    /// Returns when the inbox may have changed since the last sync, or after `limit`.
    pub async fn wait(&mut self, limit: Duration) -> Result<()> {
        let start = Instant::now();
        self.recover().await?;
        loop {
            let state = self.connection.examine(INBOX).await?;
            if self.inbox.replace(state) != Some(state) {
                return Ok(());
            }
            let left = || limit.saturating_sub(start.elapsed());
            let changed = if self.connection.offers("IDLE") { self.idle(left().min(RENEW_AFTER)).await? } else { None };
            match changed {
                Some(false) if !left().is_zero() => {}
                Some(_) => return Ok(()),
                None => {
                    sleep(left().min(POLL_EVERY)).await;
                    return Ok(());
                }
            }
        }
    }

    /// Whether the server told of a change; `None` if it would not idle.
    async fn idle(&mut self, length: Duration) -> Result<Option<bool>> {
        let wire = &mut self.connection.wire;
        let end = Instant::now() + length;
        let exists = wire.exists;
        let is_news = |response: &Response| match response {
            Response::MailboxData(MailboxDatum::Exists(count)) => Some(*count) != exists,
            other => matches!(other, Response::Expunge(_) | Response::Fetch(..) | Response::Vanished { .. }),
        };
        let (mut idling, mut changed) = (false, false);
        wire.send("IDLE").await?;
        while !(idling && changed) {
            if idling {
                let Ok(readable) = timeout_at(end, wire.readable()).await else { break };
                readable?;
            }
            match wire.reply().await? {
                Some(Reply::Continue) => idling = true,
                Some(Reply::Data(response)) => changed |= is_news(&response),
                Some(Reply::Done(_)) => return Ok(None),
                None => {}
            }
        }
        wire.write_line("DONE").await?;
        let ended = timeout(TIME_TO_END, wire.finish(|response| changed |= is_news(&response))).await;
        ended.map_err(|_| net::silent(&self.account.imap.host))??.ok();
        Ok(Some(changed))
    }
}
