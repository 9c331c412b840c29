//! What the home tells the owner unasked.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    brief::{Brief, Item},
    ping::CannotWait,
    problem::Problem,
    time::Moment,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum News {
    Brief {
        brief: Brief,
    },
    Ping {
        item: Box<Item>,
        reason: CannotWait,
        matter: String,
    },
    /// An app has stayed down, or needs a new login.
    Outage {
        source: i64,
        name: String,
        since: Moment,
        problem: Problem,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NewsKind {
    Brief,
    Ping,
    Outage,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Told {
    pub id: i64,
    #[ts(type = "string")]
    pub at: jiff::Timestamp,
    pub news: News,
    /// Why its notification could not be shown. It is tried again for an hour.
    pub failure: Option<String>,
}
