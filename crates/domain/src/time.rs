//! Times as people write them: an instant with its offset, or a whole day.

use std::{fmt, str::FromStr};

use jiff::{
    SignedDuration, Timestamp, ZonedDateTime,
    civil::{Date, DateTime},
    fmt::temporal::Pieces,
    tz::{Offset, TimeZone},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An instant and the offset of whoever named it. Written as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub struct Moment {
    pub at: Timestamp,
    pub offset: Offset,
}

impl Moment {
    pub fn in_zone(at: Timestamp, zone: &TimeZone) -> Self {
        Self { at, offset: zone.to_offset(at) }
    }

    /// The reading of the wall clock at this offset.
    pub fn local(self) -> DateTime {
        self.offset.to_datetime(self.at)
    }
}

impl From<&ZonedDateTime> for Moment {
    fn from(zoned: &ZonedDateTime) -> Self {
        Self { at: zoned.timestamp(), offset: zoned.offset() }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.display_with_offset(self.offset).fmt(f)
    }
}

impl FromStr for Moment {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { at: text.parse()?, offset: Pieces::parse(text)?.to_numeric_offset().unwrap_or(Offset::UTC) })
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}

impl TryFrom<String> for Moment {
    type Error = jiff::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A time, or a day with no time. Written as RFC 3339 or as `YYYY-MM-DD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum When {
    Time(Moment),
    Day(#[ts(type = "string")] Date),
}

impl When {
    /// To the minute, for people.
    pub fn short(self) -> String {
        match self {
            Self::Time(moment) => moment.local().strftime("%Y-%m-%d %H:%M").to_string(),
            Self::Day(day) => day.to_string(),
        }
    }

    /// The time itself, or the first instant of the day in `zone`.
    pub fn earliest(self, zone: &TimeZone) -> Timestamp {
        match self {
            Self::Time(moment) => moment.at,
            Self::Day(day) => start_of(day, zone),
        }
    }

    /// The time itself, or the instant at which the day ends in `zone`.
    pub fn latest(self, zone: &TimeZone) -> Timestamp {
        match self {
            Self::Time(moment) => moment.at,
            Self::Day(day) => day.tomorrow().map_or(Timestamp::MAX, |next| start_of(next, zone)),
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time(moment) => moment.fmt(f),
            Self::Day(day) => day.fmt(f),
        }
    }
}

/// The first instant of `day` in `zone`. Days beyond the range of a timestamp saturate.
pub fn start_of(day: Date, zone: &TimeZone) -> Timestamp {
    zone.to_timestamp(day.into()).unwrap_or(if day.year() < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

pub const fn days(count: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * count)
}

/// `at`, moved by `duration` and kept within the range of a timestamp.
pub fn shifted(at: Timestamp, duration: SignedDuration) -> Timestamp {
    at.checked_add(duration).unwrap_or(if duration.is_negative() { Timestamp::MIN } else { Timestamp::MAX })
}

pub fn day_of(at: Timestamp, zone: &TimeZone) -> Date {
    zone.to_datetime(at).date()
}
