//! The command line's way in: through the running home if there is one, and otherwise straight to the store.

use std::path::{Path, PathBuf};

use steward_api::{Call, Envelope};
use steward_domain::problem::Cause;

use crate::{Caller, Clock, Result, Steward, socket};

pub enum Client {
    Remote(PathBuf),
    Local(Steward),
}

impl Client {
    pub async fn reach(folder: &Path) -> Result<Self> {
        match socket::connect(folder).await {
            Ok(_) => Ok(Self::Remote(folder.to_owned())),
            Err(_) => Ok(Self::Local(Steward::open(folder, Clock::System).await?)),
        }
    }

    pub async fn call<C: Call>(&self, call: C) -> Result<C::Reply> {
        self.send::<C>(Envelope { request: call.into(), sample: false, language: None }).await
    }

    /// Asks the sample business instead of the owner's home.
    pub async fn call_sample<C: Call>(&self, call: C) -> Result<C::Reply> {
        self.send::<C>(Envelope { request: call.into(), sample: true, language: None }).await
    }

    async fn send<C: Call>(&self, envelope: Envelope) -> Result<C::Reply> {
        let reply = match self {
            Self::Remote(folder) => socket::ask(folder, &envelope).await?,
            Self::Local(steward) => steward.send(Caller::Terminal, envelope).await?,
        };
        serde_json::from_value(reply)
            .map_err(|error| Cause::Server.because(format!("The running Steward is of another version: {error}.")))
    }

    pub async fn close(self) {
        if let Self::Local(steward) = self {
            steward.stop().await;
        }
    }
}
