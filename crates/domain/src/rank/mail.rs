//! Scores a matter by its most pressing message.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};

use super::{Desk, EVENT_REACH, Outlook, Tally, mention::Names};
use crate::{
    brief::{Aside, Item, Key, Kind},
    mail::{InvitationMethod, Letter, Mail, Origin},
    meaning::{DateMention, Party},
    signal::Signal,
    thread::Subject,
    time::{When, days},
};

const BILL_REACH: SignedDuration = days(3);
const AGING_STEP: SignedDuration = days(3);
const FEW_RECIPIENTS: usize = 3;
const PREVIEW_CHARACTERS: usize = 160;
/// Only a matter's latest messages compete to be its item, which keeps an endless thread cheap.
const CONTENDERS: usize = 20;

pub struct Judge<'a> {
    desk: &'a Desk,
    outlook: &'a Outlook,
    names: Names,
    fresh_from: Timestamp,
    in_calendar: BTreeSet<&'a str>,
}

/// One message within its matter.
#[derive(Clone, Copy)]
struct Place<'a> {
    earlier: &'a [&'a Letter],
    letter: &'a Letter,
    later: &'a [&'a Letter],
}

impl<'a> Judge<'a> {
    pub fn new(desk: &'a Desk, outlook: &'a Outlook) -> Self {
        Self {
            desk,
            outlook,
            names: Names::of(&outlook.settings.name),
            fresh_from: outlook.fresh_from(),
            in_calendar: desk.events.iter().map(|event| event.uid.as_str()).collect(),
        }
    }

    /// The matter's item and the mark that sets it aside; nothing when the matter is old and quiet.
    pub fn matter(&self, matter: &[&Letter]) -> Option<(Item, Option<Aside>)> {
        let outlook = self.outlook;
        let contenders = (0..matter.len()).rev().filter_map(|index| {
            let (earlier, rest) = matter.split_at_checked(index)?;
            let (&letter, later) = rest.split_first()?;
            let from_me = letter.mine || outlook.settings.is_mine(&letter.mail.from.address) && !letter.mail.forged;
            (!from_me && !letter.gone && letter.at >= outlook.since).then_some(Place { earlier, letter, later })
        });
        let newest = contenders.clone().next()?.letter;
        // A message that came after the owner set the matter aside brings it back, for what that message says. A
        // snoozed matter comes back whole.
        let aside = outlook.in_force(newest.aside);
        let (place, tally) = (contenders.take(CONTENDERS))
            .filter(|place| aside.is_some() || place.letter.aside != Some(Aside::Done))
            .map(|place| (place, self.tally(place)))
            .max_by_key(|(place, tally)| (tally.score().max(0), place.letter.at))?;
        (tally.score() > 0 || newest.at >= outlook.counted_from).then(|| (self.item(place, tally), aside))
    }

    fn item(&self, place: Place, tally: Tally) -> Item {
        let Letter { mail, row, at, .. } = place.letter;
        let opening = || mail.own_text.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        Item {
            kind: Kind::Mail,
            id: mail.id.clone(),
            title: mail.subject.clone(),
            score: tally.score(),
            key: Key::Mail(*row),
            who: Some(mail.from.clone()),
            when: When::Time(self.outlook.moment(*at)),
            due: self.deadline(place).filter(|_| tally.score() > 0).map(|deadline| deadline.start),
            preview: match mail.meaning.request() {
                Some(ask) => ask.quote.clone(),
                None => opening().take(PREVIEW_CHARACTERS).collect::<String>().trim_end().to_owned(),
            },
            reasons: tally.reasons,
        }
    }

    fn tally(&self, place: Place) -> Tally<'a> {
        let mut tally = Tally::new(self.outlook);
        let Letter { mail, at, aside, .. } = place.letter;
        let waiting_since = match aside {
            Some(Aside::Snoozed { until }) => until.at,
            _ => *at,
        };
        let is_pressing = self.deadline(place).is_some_and(|deadline| self.is_pressing(mail, deadline.start));
        let is_live = is_pressing
            || waiting_since >= self.fresh_from
            || (mail.is_open() || waiting_since > *at) && waiting_since >= self.outlook.open_from();

        if mail.forged {
            tally.when(Signal::Forged, true);
        } else if mail.origin == Origin::Bulk {
            tally.when(Signal::Bulk, true);
        } else if mail.origin == Origin::AutoReply {
            tally.when(Signal::Automated, true);
        } else if self.is_settled(place) {
            tally.when(Signal::Answered, true);
        } else if !is_live {
            tally.when(Signal::Aging, true);
        } else {
            self.weigh_words(place, &mut tally);
            match mail.origin {
                Origin::Automated => tally.when(Signal::Automated, true),
                _ => self.weigh_people(place, &mut tally),
            }
            if !is_pressing {
                let steps = self.outlook.at.duration_since(waiting_since).as_secs() / AGING_STEP.as_secs();
                tally.count(Signal::Aging, i32::try_from(steps.max(0)).unwrap_or_default(), "");
            }
        }
        tally
    }

    /// What the message says.
    fn weigh_words(&self, place: Place, tally: &mut Tally) {
        let (outlook, mail) = (self.outlook, &place.letter.mail);
        let meaning = &mail.meaning;
        let deadline = self.deadline(place);
        let quote_if =
            |holds: &dyn Fn(When) -> bool| deadline.filter(|due| holds(due.start)).map(|due| due.quote.as_str());
        let debt = (meaning.debts.iter())
            .filter(|debt| debt.amount.value > outlook.settings.money_threshold)
            .max_by_key(|debt| debt.amount.value);
        let invited = mail.invitation.as_ref().is_some_and(|invitation| {
            invitation.method == InvitationMethod::Request && outlook.is_within(invitation.start, EVENT_REACH)
        });

        tally.quoting(Signal::Deadline, quote_if(&|due| outlook.is_near(due)));
        tally.quoting(Signal::Overdue, quote_if(&|due| outlook.is_overdue(due)));
        tally.quoting(Signal::Money, debt.map(|debt| debt.amount.quote.as_str()));
        tally.when(Signal::BillDue, deadline.is_some_and(|due| self.is_bill_due(mail, due.start)));
        tally.when(Signal::Invitation, invited);
        tally.quoting(Signal::Asks, meaning.request().filter(|_| !invited).map(|ask| ask.quote.as_str()));
        if invited || deadline.is_some() || debt.is_some() || meaning.request().is_some() {
            tally.quoting(Signal::Urgent, meaning.urgency.as_deref());
        } else {
            tally.when(Signal::NothingAsked, true);
            tally.quoting(Signal::Closing, meaning.closing.as_deref());
        }
    }

    /// Who wrote to whom, and what the owner has done about them before.
    fn weigh_people(&self, place: Place, tally: &mut Tally) {
        let (settings, mail) = (&self.outlook.settings, &place.letter.mail);
        let sender = &mail.from.address;
        let habit = self.desk.habits.get(sender).copied().unwrap_or_default();
        let mention = self.names.find(&mail.own_text);
        // With no address of the owner's to go by, all their mail is taken as meant for them.
        let to_me = settings.addresses.is_empty() || mail.to.iter().any(|person| settings.is_mine(&person.address));
        let answers_me = |earlier: &&Letter| {
            earlier.mine && (earlier.mail.is_addressed_to(sender) || mail.references.contains(&earlier.mail.id))
        };
        let mut unanswered = place.earlier.iter().rev().take_while(|earlier| !earlier.mine);

        tally.quoting(Signal::MentionsMe, mention);
        tally.when(Signal::Boss, settings.bosses.contains(sender));
        tally.when(Signal::FewRecipients, to_me && mail.to.len() <= FEW_RECIPIENTS);
        tally.when(Signal::NotAddressed, !to_me && mention.is_none());
        tally.when(Signal::KnownSender, habit.wrote > 0);
        tally.when(Signal::OftenAnswered, habit.answered > 0 && habit.answered * 4 >= habit.received);
        tally.when(Signal::RarelyAnswered, habit.answered == 0 && habit.received >= 8 && !mail.is_open());
        tally.when(Signal::MyThread, place.earlier.iter().any(answers_me));
        tally.when(Signal::Reminder, unanswered.any(|old| old.mail.from.address == *sender && old.mail.is_open()));
    }

    /// The next deadline, or else the one just missed. A later message from the same sender may have moved it.
    fn deadline<'m>(&self, place: Place<'m>) -> Option<&'m DateMention> {
        let (outlook, mail) = (self.outlook, &place.letter.mail);
        let moves_it = |later: &&Letter| later.mail.from == mail.from && !later.mail.meaning.deadlines.is_empty();
        if place.later.iter().any(moves_it) {
            return None;
        }
        (mail.meaning.deadlines.iter())
            .map(|deadline| (deadline, deadline.start.latest(&outlook.zone).duration_since(outlook.at)))
            .filter(|(deadline, left)| !left.is_negative() || outlook.is_overdue(deadline.start))
            .min_by_key(|(_, left)| (left.is_negative(), left.unsigned_abs()))
            .map(|(deadline, _)| deadline)
    }

    fn is_bill_due(&self, mail: &Mail, due: When) -> bool {
        let outlook = self.outlook;
        let mut debts = mail.meaning.debts.iter();
        debts.any(|debt| debt.debtor == Party::Reader && debt.amount.value > outlook.settings.money_threshold)
            && (outlook.is_within(due, BILL_REACH) || outlook.is_overdue(due))
    }

    /// Whether the deadline keeps its message in the brief, however old that is.
    fn is_pressing(&self, mail: &Mail, due: When) -> bool {
        self.outlook.is_near(due) || self.is_bill_due(mail, due)
    }

    fn is_settled(&self, place: Place) -> bool {
        let mail = &place.letter.mail;
        let settles = |later: &&Letter| {
            let next = &later.mail;
            if later.mine {
                let replies = next.references.last() == Some(&mail.id) && !Subject::of(&next.subject).is_forward;
                let reaches =
                    next.is_addressed_to(&mail.from.address) || next.is_addressed_to(&mail.answer_to().address);
                return next.origin != Origin::AutoReply && (replies || reaches);
            }
            let paid =
                next.meaning.settled.is_some() && next.meaning.debts.is_empty() && !mail.meaning.debts.is_empty();
            let superseded = mail.invitation.is_some() && next.invitation.is_some() && next.from == mail.from;
            !next.forged && (paid || superseded)
        };
        // The calendar's copy of an invitation knows the answer, and makes its own item.
        let in_calendar =
            mail.invitation.as_ref().is_some_and(|invitation| self.in_calendar.contains(&*invitation.uid));
        mail.marks.answered || in_calendar || place.later.iter().any(settles)
    }
}
