//! What a door holds: the owner's home, the sample business beside it, and the way in for requests.

use std::{
    fs::File,
    path::Path,
    sync::{Arc, OnceLock},
};

use serde_json::Value;
use sha2::{Digest, Sha256};
use steward_api::Envelope;
use steward_domain::{
    problem::Cause,
    settings::Language,
    time::{days, shifted},
};
use tokio::sync::OnceCell;

use crate::{Clock, Result, folder, home::Home, sample, secret_token, socket, watch};

const LOGIN_DAYS: i64 = 30;

#[derive(Clone)]
pub struct Steward(Arc<Inner>);

struct Inner {
    home: Arc<Home>,
    sample: OnceCell<Arc<Home>>,
    lock: OnceLock<File>,
    login_token: String,
}

/// Who is asking, as the door has established it.
#[derive(Clone, Debug)]
pub enum Caller {
    Window,
    /// A browser that has logged in.
    Web,
    /// Any program that runs as the owner.
    Terminal,
}

/// One request's view of a home. Each kind of request is served beside the feature that it belongs to.
pub(crate) struct Session {
    pub home: Arc<Home>,
    pub language: Option<Language>,
}

impl Steward {
    pub async fn open(folder: &Path, clock: Clock) -> Result<Self> {
        let home = Home::open(folder, clock).await?;
        Ok(Self(Arc::new(Inner { home, sample: OnceCell::new(), lock: OnceLock::new(), login_token: secret_token() })))
    }

    /// Makes this folder the sample business, unless it holds real data.
    pub async fn fill_with_sample(&self) -> Result<()> {
        sample::fill(&self.0.home, None).await
    }

    /// Becomes the home: the one process that watches the apps and answers the command line.
    pub async fn start(&self) -> Result<()> {
        let home = &self.0.home;
        let lock = folder::lock(&home.folder)?;
        self.0.lock.get_or_init(|| lock);
        socket::listen(&home.folder, self.clone())?;
        watch::start(home).await
    }

    /// Stops watching and closes the store.
    pub async fn stop(&self) {
        for home in [Some(&self.0.home), self.0.sample.get()].into_iter().flatten() {
            home.watchers.stop_all();
            home.store.close().await;
        }
    }

    pub async fn send(&self, _caller: Caller, envelope: Envelope) -> Result<Value> {
        let home = if envelope.sample { self.sample(envelope.language).await? } else { &self.0.home };
        envelope.request.dispatch(&Session { home: home.clone(), language: envelope.language }).await
    }

    async fn sample(&self, language: Option<Language>) -> Result<&Arc<Home>> {
        let open = async || {
            let home = Home::open(&self.0.home.folder.join("sample"), self.0.home.clock.clone()).await?;
            sample::fill(&home, language).await?;
            Ok(home)
        };
        self.0.sample.get_or_try_init(open).await
    }

    /// What the login link carries. It is good until this process ends.
    pub fn login_token(&self) -> &str {
        &self.0.login_token
    }

    /// Trades the link's token for a session, which outlives this process.
    pub async fn log_in(&self, token: &str) -> Result<String> {
        // Comparing hashes keeps the time taken from telling how much of a guess was right.
        if Sha256::digest(token) != Sha256::digest(self.login_token()) {
            return Err(
                Cause::Forbidden.because("This login link is not valid. Use the one that Steward printed last.")
            );
        }
        let (session, now) = (secret_token(), self.0.home.clock.now());
        let mut writer = self.0.home.store.write().await?;
        writer.add_login(&session, now, shifted(now, days(LOGIN_DAYS))).await?;
        writer.commit().await?;
        Ok(session)
    }

    pub async fn is_logged_in(&self, session: &str) -> Result<bool> {
        Ok(self.0.home.store.read().await?.is_logged_in(session, self.0.home.clock.now()).await?)
    }
}
