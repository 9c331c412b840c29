//! The home as a whole, and its settings.

use serde::{Deserialize, Serialize};
use steward_domain::{settings::Settings, signal::Signal};
use ts_rs::TS;

use crate::SourceView;

#[derive(Serialize, Deserialize, TS)]
pub struct GetHome {}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct HomeView {
    /// This is the sample business, which takes no real data.
    pub sample: bool,
    /// Nothing is connected or imported yet.
    pub empty: bool,
    pub settings: Settings,
    /// The IANA name of the zone in force.
    pub zone: String,
    /// Every signal, in the order in which to list them.
    pub signals: Vec<SignalView>,
    pub sources: Vec<SourceView>,
    pub folder: String,
    pub version: String,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct SignalView {
    pub signal: Signal,
    pub default_points: i32,
}

/// Waits, for half a minute at most, until the home's revision differs from `after`, and returns the revision. Any
/// change to what a screen shows makes a new revision.
#[derive(Serialize, Deserialize, TS)]
pub struct Changes {
    pub after: Option<u64>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct SaveSettings {
    pub settings: Settings,
}
