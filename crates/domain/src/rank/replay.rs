//! Judges a past day again, knowing only what was known then.

use std::collections::BTreeSet;

use jiff::{Timestamp, civil::Time};
use serde::Serialize;

use super::{
    Desk, Outlook,
    mail::{Judge, Place},
    rank,
};
use crate::{
    brief::{Item, Key, PLACES},
    mail::Letter,
    ping::{self, CannotWait, Sent},
    signal::Signal,
    thread,
    time::{day_of, days, shifted},
};

/// A replay takes the brief to come at this time each day.
const BRIEF_TIME: Time = Time::constant(7, 0, 0, 0);

/// One received message, as it was judged when it came.
#[derive(Clone, Debug, Serialize)]
pub struct Judged {
    #[serde(flatten)]
    pub item: Item,
    /// Every signal that held, those worth no points included.
    pub signals: Vec<Signal>,
    /// It was one of the five among that day's mail.
    pub shown: bool,
    /// It, or another message of its thread, was.
    pub thread_shown: bool,
    pub ping: Option<CannotWait>,
    /// The owner went on to answer it.
    pub answered: bool,
}

/// The mail received from `outlook.since` to `outlook.at`, oldest first. `pings` carries over from day to day.
pub fn day(mut desk: Desk, outlook: &Outlook, answered: &BTreeSet<i64>, pings: &mut Vec<Sent>) -> Vec<Judged> {
    // What the owner has done since was not known then.
    for letter in &mut desk.letters {
        (letter.gone, letter.aside) = (false, None);
        (letter.mail.marks.seen, letter.mail.marks.answered) = (false, false);
    }
    let mut judged = arrivals(&desk, outlook, answered, pings);

    desk.letters.retain(|letter| !letter.mine || letter.at < outlook.since);
    let shown: Vec<Key> = rank(&desk, outlook).urgent.into_iter().take(PLACES).map(|item| item.key).collect();
    let is_shown = |letter: &&Letter| shown.contains(&Key::Mail(letter.row));
    let threads = thread::matters(&desk.letters).into_iter().filter(|matter| matter.iter().any(is_shown));
    let in_threads: BTreeSet<Key> = threads.flatten().map(|letter| Key::Mail(letter.row)).collect();
    for message in &mut judged {
        (message.shown, message.thread_shown) =
            (shown.contains(&message.item.key), in_threads.contains(&message.item.key));
    }
    judged
}

fn arrivals(desk: &Desk, outlook: &Outlook, answered: &BTreeSet<i64>, pings: &mut Vec<Sent>) -> Vec<Judged> {
    let (matters, at_close) = (thread::matters(&desk.letters), Judge::new(desk, outlook));
    let mut places: Vec<Place> = matters
        .iter()
        .flat_map(|matter| Place::all(matter))
        .filter(|place| at_close.is_received(place.letter))
        .collect();
    places.sort_by_key(|place| (place.letter.at, place.letter.row));

    let mut then = outlook.clone();
    let mut judged = Vec::with_capacity(places.len());
    for place in places {
        let place = Place { later: &[], ..place };
        then.at = place.letter.at;
        let judge = Judge::new(desk, &then);
        let candidate = ping::of_mail(place, &judge, desk, &then, next_brief(&then));
        let ping = ping::within_budget(candidate.into_iter().collect(), pings, &then).pop();
        pings.extend(ping.iter().map(|ping| Sent {
            matter: ping.matter.clone(),
            at: then.at,
            is_fraud: ping.is_fraud(),
        }));
        let tally = judge.tally(place);
        judged.push(Judged {
            signals: tally.reasons.iter().map(|reason| reason.signal).collect(),
            item: judge.item(place, tally),
            shown: false,
            thread_shown: false,
            ping: ping.map(|ping| ping.reason),
            answered: answered.contains(&place.letter.row),
        });
    }
    judged
}

fn next_brief(outlook: &Outlook) -> Timestamp {
    let today = day_of(outlook.at, &outlook.zone).to_datetime(BRIEF_TIME);
    let today = outlook.zone.to_timestamp(today).unwrap_or(outlook.at);
    if today > outlook.at { today } else { shifted(today, days(1)) }
}
