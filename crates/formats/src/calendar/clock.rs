//! Times as a calendar writes them: a reading of some wall clock.

use std::rc::Rc;

use calcard::common::PartialDateTime;
use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, DateTime, Time},
    tz::{Offset, TimeZone},
};
use steward_domain::time::{Moment, When};

use super::zones::CustomZone;

pub const DAY: SignedDuration = SignedDuration::from_hours(24);
/// More than any clock differs from UTC.
pub const SLACK: SignedDuration = SignedDuration::from_hours(26);

#[derive(Clone, Debug, PartialEq)]
pub enum Clock {
    /// A whole day, wherever the reader is.
    Day,
    /// The reader's own clock.
    Floating,
    Fixed(Offset),
    Known(TimeZone),
    Custom(Rc<CustomZone>),
}

impl Clock {
    pub fn is_zoned(&self) -> bool {
        !matches!(self, Self::Day | Self::Floating)
    }

    pub fn at(&self, local: DateTime) -> Reading {
        Reading { local, clock: self.clone() }
    }

    /// What this clock shows at `instant`.
    pub fn reading(&self, instant: Timestamp, reader: &TimeZone) -> Reading {
        let offset = match self {
            Self::Day | Self::Floating => reader.to_offset(instant),
            Self::Fixed(offset) => *offset,
            Self::Known(zone) => zone.to_offset(instant),
            Self::Custom(zone) => zone.offset(zone.offset(Offset::UTC.to_datetime(instant)).to_datetime(instant)),
        };
        self.at(offset.to_datetime(instant))
    }
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub local: DateTime,
    pub clock: Clock,
}

impl Reading {
    /// `clock` serves a time that carries no offset of its own.
    pub fn parse(value: &PartialDateTime, clock: &Clock) -> Option<Self> {
        let small = |number: Option<u8>| i8::try_from(number?).ok();
        let date = Date::new(i16::try_from(value.year?).ok()?, small(value.month)?, small(value.day)?).ok()?;
        if value.hour.is_none() {
            return Some(Clock::Day.at(date.into()));
        }
        // A leap second is written as 60.
        let time = Time::new(small(value.hour)?, small(value.minute)?, small(value.second)?.min(59), 0).ok()?;
        Some(Self { local: date.to_datetime(time), clock: offset(value).map_or_else(|| clock.clone(), Clock::Fixed) })
    }

    /// As RFC 5545 says, a time in a gap takes the offset before the gap, and a repeated time is the first of the two.
    pub fn instant(&self, reader: &TimeZone) -> Timestamp {
        let instant = match &self.clock {
            Clock::Day | Clock::Floating => reader.to_timestamp(self.local),
            Clock::Fixed(offset) => offset.to_timestamp(self.local),
            Clock::Known(zone) => zone.to_timestamp(self.local),
            Clock::Custom(zone) => zone.offset(self.local).to_timestamp(self.local),
        };
        instant.unwrap_or(if self.local.year() < 0 { Timestamp::MIN } else { Timestamp::MAX })
    }

    /// Orders and identifies the readings of one series, wherever the reader is.
    pub fn key(&self) -> Timestamp {
        self.instant(&TimeZone::UTC)
    }

    pub fn plus(&self, wall_time: SignedDuration) -> Self {
        self.clock.at(self.local.saturating_add(wall_time))
    }

    pub fn when(&self, reader: &TimeZone) -> When {
        match self.clock {
            Clock::Day => When::Day(self.local.date()),
            _ => When::Time(Moment::in_zone(self.instant(reader), reader)),
        }
    }

    /// With the offset of its own clock.
    pub fn as_written(&self) -> When {
        let offset = Offset::try_from(self.local.duration_since(Offset::UTC.to_datetime(self.key())));
        self.when(&TimeZone::fixed(offset.unwrap_or(Offset::UTC)))
    }
}

pub fn offset(value: &PartialDateTime) -> Option<Offset> {
    let seconds = i32::from(value.tz_hour?) * 3600 + i32::from(value.tz_minute.unwrap_or(0)) * 60;
    Offset::from_seconds(if value.tz_minus { -seconds } else { seconds }).ok()
}
