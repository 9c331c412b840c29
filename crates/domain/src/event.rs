//! Calendar events.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{mail::Person, time::When};

/// Everything that a calendar holds under one UID: a single event, or a rule with its exceptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// Made from the content when the file gives none.
    pub uid: String,
    pub title: String,
    /// Place, people and description, for search.
    pub details: String,
    /// The highest `SEQUENCE`.
    pub sequence: i64,
    /// No occurrence starts earlier, in any time zone.
    pub earliest: Timestamp,
    /// No occurrence ends later, in any time zone. `None` when the rule has no end.
    pub latest: Option<Timestamp>,
    /// A calendar that holds this series alone, with the time zones that it names.
    pub ics: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Occurrence {
    pub uid: String,
    pub title: String,
    pub start: When,
    /// Exclusive.
    pub end: When,
    pub all_day: bool,
    pub cancelled: bool,
    /// False when the event is marked as leaving its time free.
    pub busy: bool,
    pub recurring: bool,
    pub location: String,
    pub description: String,
    pub organizer: Option<Person>,
    pub guests: Vec<Guest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Guest {
    pub person: Person,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Pending,
    Accepted,
    Tentative,
    Declined,
}
