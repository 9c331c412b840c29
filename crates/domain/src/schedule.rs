//! When the morning brief is due, and when the owner wants quiet. All of it goes by the wall clock in the owner's zone.

use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, Time},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};

use crate::{
    settings::Settings,
    time::{day_of, days, shifted},
};

/// A change of zone can start a new day at once. That is no reason for a second brief.
const LEAST_GAP: SignedDuration = SignedDuration::from_hours(6);
/// Mail that Steward sees later than this is backlog, and is left to the brief.
const PING_REACH: SignedDuration = SignedDuration::from_hours(1);

/// A brief that has been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Made {
    pub day: Date,
    pub at: Timestamp,
}

impl Made {
    fn rested(self) -> Timestamp {
        shifted(self.at, LEAST_GAP)
    }
}

/// A last brief far in the future was made under a clock that was wrong.
fn credible(last: Option<Made>, now: Timestamp) -> Option<Made> {
    last.filter(|last| last.at <= shifted(now, days(2)))
}

pub struct Schedule<'a> {
    pub settings: &'a Settings,
    pub zone: &'a TimeZone,
}

impl Schedule<'_> {
    /// A time that a clock change skips comes as much later; one that it repeats comes the first time round.
    fn at(&self, day: Date, time: Time) -> Option<Timestamp> {
        self.zone.to_timestamp(day.to_datetime(time)).ok()
    }

    fn slot(&self, day: Date) -> Option<Timestamp> {
        let is_wanted = self.settings.brief_days.contains(&day.weekday().to_monday_one_offset());
        self.at(day, self.settings.brief_time).filter(|_| is_wanted)
    }

    /// The day for which a brief is owed now. However many mornings were missed, it is one brief, and none if today's
    /// is still to come.
    pub fn owed(&self, now: Timestamp, last: Option<Made>) -> Option<Date> {
        let today = day_of(now, self.zone);
        let mut past = std::iter::successors(Some(today), |day| day.yesterday().ok()).take(7);
        let (day, slot) = past.find_map(|day| Some((day, self.slot(day)?)))?;
        let is_new = credible(last, now).map_or(day == today, |last| day > last.day && now >= last.rested());
        (slot <= now && is_new).then_some(today)
    }

    /// The next time after `now` at which a brief falls due.
    pub fn next_brief(&self, now: Timestamp, last: Option<Made>) -> Option<Timestamp> {
        let rested = credible(last, now).map(Made::rested);
        let ahead = std::iter::successors(Some(day_of(now, self.zone)), |day| day.tomorrow().ok()).take(11);
        ahead
            .filter_map(|day| self.slot(day))
            .chain(rested)
            .filter(|&at| at > now && self.owed(at, credible(last, now)).is_some())
            .min()
    }

    pub fn is_quiet(&self, at: Timestamp) -> bool {
        let (from, until, time) =
            (self.settings.quiet_from, self.settings.quiet_until, self.zone.to_datetime(at).time());
        if from <= until { (from..until).contains(&time) } else { !(until..from).contains(&time) }
    }

    /// Only mail from this time on may ping: the last hour's, and the night's when quiet hours have just ended.
    pub fn ping_horizon(&self, now: Timestamp) -> Timestamp {
        let horizon = shifted(now, -PING_REACH);
        let day = day_of(horizon, self.zone);
        let starts = [Some(day), day.yesterday().ok()]
            .into_iter()
            .flatten()
            .filter_map(|day| self.at(day, self.settings.quiet_from));
        starts.filter(|_| self.is_quiet(horizon)).find(|&start| start <= horizon).unwrap_or(horizon)
    }
}
