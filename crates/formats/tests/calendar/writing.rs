use jiff::SignedDuration;
use steward_domain::{event::Answer, mail::InvitationMethod, problem::Cause, time::When};

use super::*;

const NOW: Timestamp = Timestamp::constant(1_798_761_600, 0);
const MEETING: &str = "DTSTART;TZID=\"Office, main\":20270104T100000|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=3|\
    X-ROOM;X-WING=\"a;b\":1,2|DESCRIPTION:my notes|ORGANIZER:mailto:bo@example.com|ATTENDEE:mailto:al@example.com|\
    ATTENDEE;RSVP=TRUE;SCHEDULE-STATUS=1.2:mailto:Me@example.com|BEGIN:VALARM|TRIGGER:-PT5M|END:VALARM";

fn me() -> [String; 1] {
    ["ME@example.com".into()]
}

fn move_to(ics: &str, old: &str, new: &str, hours: i64) -> String {
    let old = old.parse().map_or_else(|_| When::Day(old.parse().unwrap()), When::Time);
    let end = at(new) + SignedDuration::from_hours(hours);
    calendar::reschedule(ics, old, at(new), end, &TimeZone::UTC, NOW).unwrap()
}

#[test]
fn one_occurrence_moves_and_moves_again() {
    let once = move_to(&ics(MEETING), "2027-01-05T09:00:00Z", "2027-07-01T12:00:00Z", 2);
    assert_eq!(starts(&once), "01-04T09:00 01-06T09:00 07-01T12:00");
    assert!(once.contains("RECURRENCE-ID;TZID=\"Office, main\":20270105T100000\r\n"));
    assert!(once.contains("DTEND;TZID=\"Office, main\":20270701T160000\r\n"));
    let twice = move_to(&once, "2027-07-01T12:00:00Z", "2027-10-31T01:30:00Z", 1);
    assert_eq!(starts(&twice), "01-04T09:00 01-06T09:00 10-31T01:30");
    assert_eq!(calendar::read(twice.as_bytes()).unwrap().series[0].sequence, 2);
    for kept in ["BEGIN:VEVENT", "X-ROOM;X-WING=\"a;b\":1,2\r\n", "TRIGGER:-PT5M"] {
        assert_eq!(twice.matches(kept).count(), 2, "{kept}");
    }
}

#[test]
fn a_single_event_moves_in_place() {
    for (start, old, new, hours, expected) in [
        (":20270104T090000Z", "2027-01-04T09:00:00Z", "2027-01-08T15:00:00Z", 1, "01-08T15:00"),
        (";VALUE=DATE:20270104", "2027-01-04", "2027-01-08T00:00:00Z", 24, "01-08"),
        (";VALUE=DATE:20270104", "2027-01-04", "2027-01-08T15:00:00Z", 1, "01-08T15:00"),
    ] {
        let moved = move_to(&ics(&format!("DTSTART{start}")), old, new, hours);
        assert_eq!(starts(&moved), expected);
        assert!(!moved.contains("RECURRENCE-ID"));
    }
}

#[test]
fn an_occurrence_that_is_not_there_does_not_move() {
    let during = When::Time("2027-01-05T09:30:00Z".parse().unwrap());
    let refused = calendar::reschedule(&ics(MEETING), during, NOW, NOW, &TimeZone::UTC, NOW);
    assert_eq!(refused.unwrap_err().cause, Cause::NotFound);
}

#[test]
fn an_answer_holds_for_the_series_and_for_the_owner_alone() {
    let series = move_to(&ics(MEETING), "2027-01-05T09:00:00Z", "2027-01-09T12:00:00Z", 1);
    let answered = calendar::answer(&series, &me(), Answer::Declined, NOW).unwrap();
    let answers = |found: &Occurrence| found.guests.iter().map(|guest| guest.answer).collect::<Vec<_>>();
    let answers: Vec<_> = in_2027(&answered, &TimeZone::UTC).iter().map(answers).collect();
    assert_eq!(answers, [[Answer::Pending, Answer::Declined]; 3]);
    assert_eq!(calendar::people(&answered).unwrap().1.len(), 2);
    assert!(calendar::answer(&series, &["e@example.com".into()], Answer::Accepted, NOW).is_err());
}

#[test]
fn scheduling_messages_tell_no_more_than_they_should() {
    for (method, told, untold) in [
        (InvitationMethod::Request, "al@example.com", &["CANCELLED"][..]),
        (InvitationMethod::Reply, "Me@example.com", &["al@example.com", "my notes"]),
        (InvitationMethod::Cancel, "STATUS:CANCELLED\r\nSEQUENCE:1", &[]),
    ] {
        let message = calendar::itip(&ics(MEETING), method, &me(), NOW).unwrap();
        assert_eq!(calendar::invitation(&message).unwrap().method, method);
        assert!(message.contains(told), "{message}");
        assert!(untold.iter().chain(&["VALARM", "SCHEDULE-"]).all(|word| !message.contains(word)), "{message}");
    }
    assert!(calendar::itip(&ics("DTSTART:20270104"), InvitationMethod::Request, &me(), NOW).is_err());
}
