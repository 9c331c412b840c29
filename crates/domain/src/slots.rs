//! Free times within the owner's working hours.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp, tz::TimeZone};

use crate::{
    settings::Settings,
    time::{day_of, shifted},
};

pub const REACH_DAYS: usize = 21;
const STEP: SignedDuration = SignedDuration::from_mins(30);
/// Nobody can make a meeting that starts sooner.
const NOTICE: SignedDuration = SignedDuration::from_hours(1);
/// Offers are spread out, so that they are real alternatives.
const SPACING: SignedDuration = SignedDuration::from_hours(2);
const PER_DAY: usize = 3;
const OFFERS: usize = 9;

pub fn free(
    busy: &[Range<Timestamp>],
    length: SignedDuration,
    settings: &Settings,
    zone: &TimeZone,
    now: Timestamp,
) -> Vec<Range<Timestamp>> {
    let days = std::iter::successors(Some(day_of(now, zone)), |day| day.tomorrow().ok()).take(REACH_DAYS);
    let hours =
        days.filter(|day| settings.work_days.contains(&day.weekday().to_monday_one_offset())).filter_map(|day| {
            Some(
                zone.to_timestamp(day.to_datetime(settings.work_start)).ok()?
                    ..zone.to_timestamp(day.to_datetime(settings.work_end)).ok()?,
            )
        });
    let offers = hours.flat_map(|hours| {
        let mut not_before = shifted(now, NOTICE);
        std::iter::successors(Some(hours.start), |&start| start.checked_add(STEP).ok())
            .map(|start| start..shifted(start, length))
            .take_while(move |slot| slot.end <= hours.end)
            .filter(move |slot| {
                let is_free = slot.start >= not_before
                    && busy.iter().all(|taken| taken.end <= slot.start || slot.end <= taken.start);
                if is_free {
                    not_before = shifted(slot.start, SPACING.max(length));
                }
                is_free
            })
            .take(PER_DAY)
    });
    offers.take(OFFERS).collect()
}
