//! Dates written in digits alone.

use jiff::civil::Date;

use super::calendar::{Calendar, date, full_year};
use crate::{
    cursor::{Cursor, Parsed},
    number,
    text::Kind,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

struct Fields<'a> {
    first: i32,
    second: i32,
    third: Option<(i32, usize)>,
    mark: &'a str,
}

fn fields(at: Cursor) -> Parsed<Fields> {
    let (first, joint) = at.digits(4)?;
    let mark = Some(joint.word()).filter(|mark| matches!(*mark, "/" | "-" | "." | "\\"))?;
    let (second, end) = joint.next().digits(2)?;
    let third = end
        .next()
        .digits(4)
        .filter(|_| end.word() == mark && (end.next().is_glued() || mark != "." || !joint.next().is_glued()));
    let (third, end) = third.map_or((None, end), |(third, after)| (Some((third, end.next().word().len())), after));
    let runs_on = end.is_glued()
        && (end.word() == mark || end.word() == ".")
        && end.next().is_glued()
        && end.next().is_kind(Kind::Digits);
    let has_unit = end.word() == "%" || (end.is_glued() && end.is_kind(Kind::Word) && end.word() != "t");
    let has_full_year = at.word().len() == 4 || matches!(third, Some((_, 4)));
    (!runs_on && !has_unit && (joint.is_glued() || has_full_year))
        .then_some((Fields { first, second, third, mark }, end))
}

pub fn day<'a>(at: Cursor<'a>, calendar: &Calendar) -> Parsed<'a, Date> {
    let (Fields { first, second, third, mark }, end) = fields(at)?;
    let plausible = |year: &i32| (1800..2200).contains(year);
    if at.word().len() > 2 {
        let (day, _) = third.filter(|(_, width)| *width <= 2 && plausible(&first))?;
        return Some((date(first, second, day)?, end));
    }
    let is_announced = || {
        let before = at.rewind(":|,|(", 2).back();
        before.is("on|by|due|before|until|till|date|deadline|for|于|在|至|到|止|期")
            || end.is("前|之前|截止")
            || super::is_calendar_name(before.word())
    };
    let year = match third {
        Some((year, 4)) => Some(Some(year).filter(plausible)?),
        // With dots and a short year, it is more often a version number.
        Some((year, 2)) if mark != "." || is_announced() || at.word().len() == 2 => Some(full_year(year)),
        Some(_) => return None,
        None => {
            let counts = end
                .is("of|am|pm|a . m|p . m|hour|hours|days|weeks|months|years|minutes|people|inch|percent|:|点|天|个");
            let is_date = match mark {
                "/" => (first, second) != (24, 7) && (first.max(second) > 12 || is_announced()),
                "-" => at.back().is("on|due") || end.is("前|之前"),
                _ => false,
            };
            if counts || !is_date {
                return None;
            }
            None
        }
    };
    let day = match (calendar.month_day(year, second, first), calendar.month_day(year, first, second)) {
        (Some(day_first), Some(month_first)) if day_first != month_first => {
            let order = if mark == "." {
                Some(Order::DayFirst)
            } else {
                *calendar.order.get_or_init(|| evidence(at, calendar))
            };
            match order {
                Some(Order::DayFirst) => day_first,
                Some(Order::MonthFirst) => month_first,
                None => nearer(day_first, month_first, calendar.today)?,
            }
        }
        (day_first, month_first) => day_first.or(month_first)?,
    };
    Some((day, end))
}

/// Another date that can be read in one way only, else the currency or script, else where the sender lives.
fn evidence(at: Cursor, calendar: &Calendar) -> Option<Order> {
    let places = || Cursor::start(at.text).until(Cursor { index: at.text.tokens.len(), ..at });
    let by_date = places().filter(|place| !number::is_tail(*place)).find_map(|place| match fields(place)?.0 {
        Fields { first: 13..=31, second: 1..=12, third: Some(_), .. } => Some(Order::DayFirst),
        Fields { first: 1..=12, second: 13..=31, third: Some(_), .. } => Some(Order::MonthFirst),
        _ => None,
    });
    let by_sign = || {
        places().find_map(|place| match place.word() {
            "£" | "€" | "₹" | "gbp" | "eur" | "aud" | "nzd" | "inr" | "chf" => Some(Order::DayFirst),
            "月" | "请" => Some(Order::MonthFirst),
            _ => None,
        })
    };
    // Programs send in UTC from anywhere, and East Asia mixes both orders.
    let by_offset = || match calendar.sent.offset.seconds() / 3600 {
        -10..=-4 => Some(Order::MonthFirst),
        -3 | 1..=7 | 10..=13 => Some(Order::DayFirst),
        _ => None,
    };
    by_date.or_else(by_sign).or_else(by_offset)
}

/// The reading that lies close to today, if only one does.
fn nearer(one: Date, other: Date, today: Date) -> Option<Date> {
    let is_near = |day: Date| (-14..=45).contains(&(day.duration_since(today).as_secs() / 86_400));
    match (is_near(one), is_near(other)) {
        (true, false) => Some(one),
        (false, true) => Some(other),
        _ => None,
    }
}
