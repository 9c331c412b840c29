use jiff::SignedDuration;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use steward_domain::{contact::Contact, mail::Person};
use steward_formats::contacts;

use super::*;

fn series() -> impl Strategy<Value = String> {
    let start = select(&[
        ";VALUE=DATE:20270131",
        ":20270313T023000",
        ";TZID=Pacific/Kiritimati:20270101T001500",
        ";TZID=\"Office, main\":20270131T023000",
    ]);
    let frequency = select(&["DAILY", "WEEKLY;BYDAY=SU,WE", "MONTHLY", "MONTHLY;BYDAY=-1SU", "HOURLY;BYHOUR=0,2"]);
    let end = select(&["", ";COUNT=7", ";UNTIL=20270401T000000Z"]);
    let length = select(&["PT0S", "PT90M", "P9D"]);
    let change = select(&[
        "",
        "|RDATE:20261220T230000Z,20270601T230000Z",
        "||RECURRENCE-ID;RANGE=THISANDFUTURE:20270314T023000|DTSTART:20270110T090000Z|DURATION:P2D",
        "||RECURRENCE-ID;RANGE=THISANDFUTURE:20270201T023000|DTSTART;VALUE=DATE:20270420",
    ]);
    (start, frequency, 1..4, end, length, change).prop_map(|(start, frequency, interval, end, length, change)| {
        ics(&format!("DTSTART{start}|DURATION:{length}|RRULE:FREQ={frequency};INTERVAL={interval}{end}{change}"))
    })
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = select(&["a", "发票", " ", "\n", "\\", "\\n", ";", ",", ":", "\"", "=", "\nEND:VEVENT\n", "\nTEL:1"]);
    prop::collection::vec(pieces, 0..40).prop_map(|pieces| format!("x{}x", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn windows_add_up_and_bounds_hold(
        file in series(),
        hours in 1..5000i64,
        reader in select(&["UTC", "America/New_York", "Pacific/Pago_Pago", "Pacific/Kiritimati"]),
    ) {
        let (series, zone) = (calendar::read(file.as_bytes()).unwrap().series.remove(0), zone(reader));
        let (from, to) = (at("2026-12-01T00:00Z"), at("2027-08-01T00:00Z"));
        let middle = from + SignedDuration::from_hours(hours);
        let between = |from, to| calendar::occurrences(&series.ics, from, to, &zone).unwrap();
        let (whole, mut halves, later) = (between(from, to), between(from, middle), between(middle, to));
        let spanning: Vec<_> = halves.iter().filter(|o| o.end.earliest(&zone) > middle).cloned().collect();
        prop_assert!(later.starts_with(&spanning));
        halves.extend(later.into_iter().skip(spanning.len()));
        prop_assert!(!whole.is_empty());
        prop_assert_eq!(&halves, &whole);
        for found in whole {
            prop_assert!(series.earliest <= found.start.earliest(&zone));
            prop_assert!(series.latest.is_none_or(|latest| found.end.earliest(&zone) <= latest));
        }
    }

    #[test]
    fn what_is_read_from_a_damaged_file_can_be_expanded(
        file in series(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), select(&b"0199-:;,\"\\\n \xe4"[..])), 1..4),
    ) {
        let mut bytes = file.into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for series in calendar::read(&bytes).unwrap_or_default().series {
            let found = calendar::occurrences(&series.ics, at("2027-03-01T00:00Z"), at("2027-04-01T00:00Z"), &TimeZone::UTC);
            prop_assert!(found.is_ok(), "{found:?}");
        }
    }

    #[test]
    fn text_stays_text_in_an_event(text in awkward_text()) {
        let guest = Person { name: text.clone(), address: "mei@example.com".into() };
        let event = calendar::NewEvent {
            uid: text.clone(),
            title: text.clone(),
            start: at("2027-01-04T09:00Z"),
            end: at("2027-01-04T10:00Z"),
            location: text.clone(),
            description: text.clone(),
            organizer: Some(Person { name: String::new(), address: text.clone() }),
            guests: vec![guest],
        };
        let written = calendar::create(&event, event.start);
        prop_assert!(written.lines().all(|line| line.len() <= 75));
        let found = in_2027(&written, &TimeZone::UTC).remove(0);
        prop_assert_eq!([&found.uid, &found.title, &found.location, &found.description], [&text; 4]);
        prop_assert_eq!(found.end.earliest(&TimeZone::UTC), event.end);
        prop_assert_eq!(found.guests.iter().map(|guest| &*guest.person.address).collect::<Vec<_>>(), ["mei@example.com"]);
    }

    #[test]
    fn text_stays_text_in_a_card(text in awkward_text()) {
        let emails = vec![format!("{}@example.com", text.to_lowercase())];
        let contact = Contact { phones: vec![format!("555{text}")], name: text, emails };
        prop_assert_eq!(contacts::read(contacts::write(&contact).as_bytes()).unwrap(), [contact]);
    }
}
