//! Calendar events.

use std::ops::Range;

use jiff::{Timestamp, tz::TimeZone};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{brief::Key, mail::Person, settings::Settings, time::When};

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

impl Occurrence {
    pub fn key(&self, zone: &TimeZone) -> Key {
        Key::Event { start: self.start.earliest(zone).as_second(), uid: self.uid.clone() }
    }

    /// The owner's answer, when someone else invited them.
    pub fn my_answer(&self, settings: &Settings) -> Option<Answer> {
        if self.organizer.as_ref().is_some_and(|organizer| settings.is_mine(&organizer.address)) {
            return None;
        }
        self.guests.iter().find(|guest| settings.is_mine(&guest.person.address)).map(|guest| guest.answer)
    }

    /// Neither cancelled nor declined.
    pub fn is_on(&self, settings: &Settings) -> bool {
        !self.cancelled && self.my_answer(settings) != Some(Answer::Declined)
    }

    pub fn awaits_answer(&self, settings: &Settings) -> bool {
        !self.cancelled && self.my_answer(settings) == Some(Answer::Pending)
    }

    /// The time that it takes out of the owner's day. All-day entries are notes, and take none.
    pub fn busy_time(&self, settings: &Settings) -> Option<Range<Timestamp>> {
        match (self.start, self.end) {
            (When::Time(start), When::Time(end)) if self.busy && start.at < end.at && self.is_on(settings) => {
                Some(start.at..end.at)
            }
            _ => None,
        }
    }

    pub fn clashes_with(&self, other: &Self, settings: &Settings) -> bool {
        let (Some(this), Some(that)) = (self.busy_time(settings), other.busy_time(settings)) else { return false };
        let is_copy = self.uid == other.uid || (this == that && self.title == other.title);
        this.start < that.end && that.start < this.end && !is_copy
    }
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
