//! One data folder, open.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::tz::TimeZone;
use steward_apps::vault::Vault;
use steward_domain::settings::{Settings, zone_named};
use steward_store::Store;

use crate::{Clock, Result, folder, sample::SampleTurn, sync::Syncs, watch::Watchers};

pub const STORE_FILE: &str = "steward.db";

pub struct Home {
    pub folder: PathBuf,
    pub store: Store,
    pub vault: Vault,
    pub clock: Clock,
    pub syncs: Syncs,
    pub watchers: Watchers,
    pub sample: SampleTurn,
}

impl Home {
    pub async fn open(folder: &Path, clock: Clock) -> Result<Arc<Self>> {
        folder::prepare(folder)?;
        let file = folder.join(STORE_FILE);
        // SQLite gives its journal the permissions of this file. Opening one that is in use would drop its locks.
        if !file.exists() {
            folder::private_file(&file)?;
        }
        Ok(Arc::new(Self {
            folder: folder.to_owned(),
            store: Store::open(&file).await?,
            vault: Vault::new(folder),
            clock,
            syncs: Syncs::default(),
            watchers: Watchers::default(),
            sample: SampleTurn::default(),
        }))
    }

    pub async fn settings(&self) -> Result<Settings> {
        Ok(self.store.read().await?.settings().await?)
    }
}

/// The owner's zone. The system's is looked up each time, since laptops travel.
pub fn zone_of(settings: &Settings) -> Result<TimeZone> {
    settings.zone.as_deref().map_or_else(|| Ok(TimeZone::system()), zone_named)
}
