use steward_domain::{brief::Aside, rank::open_with_guests, signal::Signal};

use crate::day::*;

const QUESTIONS: [&str; 2] = ["Can you confirm the delivery address?", "你能否确认一下收货地址？"];

#[test]
fn a_promise_is_an_item_while_it_is_due_and_unkept() {
    for (promise, due) in [
        ("I will send you the quote by Wednesday.", true),
        ("我会在周三前把报价发给你。", true),
        ("I will send you the quote tomorrow.", true),
        ("I will send you the quote by January 20.", false),
        ("我会在1月20日前把报价发给你。", false),
        ("The quote went out on Monday.", false),
    ] {
        let made = || Day::of([sent(STRANGER, "Quote", promise).ago(48)]);
        assert_eq!(made().quote(Signal::Promised).as_deref(), due.then_some(promise));

        let (mut kept, mut done, mut before_since) = (made(), made(), made());
        kept.add(sent(STRANGER, "Re: Quote", "Here it is."));
        done.desk.letters[0].aside = Some(Aside::Done);
        before_since.outlook.since = hours(-12);
        assert!([kept, done, before_since].iter().all(|day| day.items().is_empty()), "{promise}");
    }
}

#[test]
fn a_question_is_followed_up_after_three_working_days() {
    for question in QUESTIONS {
        let asked = |days: i64| sent(STRANGER, "Address", question).ago(24 * days);
        let away = note(STRANGER, "Re: Address", "I am away.").with("Auto-Submitted: auto-replied\r\n").ago(100);
        let crowd = "a@x.example, b@x.example, c@x.example, d@x.example";
        for (notes, waits) in [
            (vec![asked(5)], true),
            (vec![asked(5), away], true),
            // Asked on Saturday, and on Monday.
            (vec![asked(4)], true),
            (vec![asked(2)], false),
            (vec![asked(20)], false),
            (vec![asked(5).to(crowd)], false),
            (vec![asked(5).to(ME)], false),
            (vec![asked(5), note(STRANGER, "Re: Address", "It is 4 Mill Lane.").ago(100)], false),
        ] {
            assert_eq!(Day::of(notes).quote(Signal::NoAnswer).as_deref(), waits.then_some(question));
        }
    }
}

#[test]
fn waiting_for_others_never_crowds_out_an_ask() {
    let mut day = Day::of((0..6).map(|index| sent(COLLEAGUE, &format!("Mine {index}"), QUESTIONS[0]).ago(24 * 5)));
    day.add(note(STRANGER, "Theirs", "Please send the floor plan.").ago(24 * 6));
    assert_eq!(day.titles()[0], "Theirs");
}

#[test]
fn a_meeting_brings_up_what_is_open_with_its_guests() {
    for question in QUESTIONS {
        let mut day = Day::of([
            note(COLLEAGUE, "Hers", question).ago(24 * 9),
            sent(COLLEAGUE, "Mine", question).ago(24),
            note(COLLEAGUE, "Closed", "Thanks, got it."),
            note(STRANGER, "No guest's", question),
        ]);
        day.event("Next week", 24 * 7, "ACCEPTED");
        day.event("Declined", 2, "DECLINED");
        assert_eq!(day.quote(Signal::MeetingSoon), None);
        day.event("Review", 4, "ACCEPTED");
        assert_eq!(day.quote(Signal::MeetingSoon).as_deref(), Some("Review"));
        let open = open_with_guests(&day.desk.events[2], day.ranking());
        assert_eq!(open.iter().map(|item| &item.title).collect::<Vec<_>>(), ["Hers", "Mine"]);
    }
}
