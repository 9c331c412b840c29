//! Hands the gate a connector for each connected app. No credential goes further than this.

use std::sync::{Arc, Weak};

use async_trait::async_trait;
use steward_apps::{Calendars, Mailbox};
use steward_domain::{account::Account, problem::Cause, scope::SEND_DRAFT};
use steward_gate::{Connector, Connectors};
use steward_store::FILES;

use crate::{Result, home::Home, sample, sources, watch};

pub struct Apps(pub Weak<Home>);

#[async_trait]
impl Connectors for Apps {
    async fn connector(&self, source: i64) -> Result<Arc<dyn Connector>> {
        let home = self.0.upgrade().ok_or_else(|| Cause::Dropped.because("Steward is stopping."))?;
        if sample::is_sample(&home).await? {
            return Ok(Arc::new(sample::World { store: home.store.clone() }));
        }
        let no_app = || {
            Cause::Invalid.because(
                "No connected app can do this. Files and calendar feeds can only be read, and no app makes payments.",
            )
        };
        if source == FILES {
            return Err(no_app());
        }
        let source = sources::find(&home, source).await?;
        let password = sources::password(&home, &source).await?;
        match source.account {
            Account::Mail(account) => Ok(Arc::new(Mailbox::new(account, password))),
            Account::Caldav(account) => Ok(Arc::new(Calendars::new(account, password, sending_mailbox(&home).await?))),
            Account::Feed(_) => Err(no_app()),
        }
    }

    fn acted(&self, source: i64) {
        if let Some(home) = self.0.upgrade().filter(|_| source != FILES) {
            watch::restart(&home, source);
        }
    }
}

/// The mailbox through which a calendar tells guests, if the first one may send.
async fn sending_mailbox(home: &Home) -> Result<Option<Mailbox>> {
    let mut reader = home.store.read().await?;
    for source in reader.sources().await? {
        if let Account::Mail(account) = &source.account {
            let may_send = reader.grants(source.id).await?.iter().any(|grant| grant.scope == SEND_DRAFT);
            let password = if may_send { sources::password(home, &source).await.ok() } else { None };
            return Ok(password.map(|password| Mailbox::new(account.clone(), password)));
        }
    }
    Ok(None)
}
