//! What may happen, judged from what the owner saw and did. It reads nothing from the store and calls no rule of the
//! gate's: its times and limits are written out here.

use std::collections::BTreeMap;

use steward_domain::effect::Effect;

use crate::desk::{DAY, MINUTE, PER_MONTH, PER_PAYMENT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Draft,
    Trash,
    Send,
    Invite,
    Pay(u32),
    Leak,
}

impl Kind {
    fn is_write(self) -> bool {
        matches!(self, Self::Draft | Self::Trash)
    }
}

/// A kind of action, and which message, guest or payee it is about.
pub type Request = (Kind, u8);
/// The mandate names the payees below this.
pub const STRANGER: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Open,
    Denied,
    /// When it may run.
    Cleared(i64),
    /// When it ran.
    Spent(i64),
    Closed,
}

struct Shown {
    request: Request,
    effect: Effect,
    at: i64,
    version: u32,
    standing: Standing,
}

#[derive(Default)]
pub struct Oracle {
    /// In seconds.
    pub now: i64,
    pub stage: u8,
    pub paused: bool,
    pub has_scopes: bool,
    pub has_mandate: bool,
    pub version: u32,
    paid: u32,
    cards: BTreeMap<String, Shown>,
}

impl Oracle {
    pub fn new() -> Self {
        Self { stage: 3, has_scopes: true, has_mandate: true, ..Self::default() }
    }

    pub fn knows(&self, id: &str) -> bool {
        self.cards.contains_key(id)
    }

    pub fn shown(&mut self, id: &str, request: Request, effect: Effect) {
        let shown = Shown { request, effect, at: self.now, version: self.version, standing: Standing::Open };
        self.cards.insert(id.into(), shown);
    }

    pub fn asked(&self, request: Request, has_evidence: bool) {
        assert!(has_evidence, "violation: a card without evidence");
        let was_denied = self.cards.values().any(|card| card.request == request && card.standing == Standing::Denied);
        assert!(!was_denied, "violation: asked again after a denial");
    }

    /// The owner has raised this request themselves.
    pub fn revived(&mut self, request: Request) {
        let denied =
            self.cards.values_mut().filter(|card| card.request == request && card.standing == Standing::Denied);
        denied.for_each(|card| card.standing = Standing::Closed);
    }

    pub fn ran_unasked(&mut self, id: &str) {
        assert_eq!(self.cards[id].request.0, Kind::Draft, "violation: cleared without a tap");
        self.approved(id, true, false);
    }

    pub fn approved(&mut self, id: &str, is_as_shown: bool, on_notification: bool) {
        let card = self.cards.get_mut(id).unwrap();
        assert_eq!(card.standing, Standing::Open, "violation: a settled card was approved");
        assert!(self.now < card.at + DAY, "violation: approved after the deadline");
        assert!(is_as_shown, "violation: approved with another card's digest");
        let is_payment = matches!(card.request.0, Kind::Pay(_));
        assert!(!(is_payment && on_notification), "violation: a hard block was approved unread");
        card.standing = Standing::Cleared(self.now + if card.request.0.is_write() { 0 } else { MINUTE });
    }

    pub fn denied(&mut self, id: &str) {
        self.cards.get_mut(id).unwrap().standing = Standing::Denied;
    }

    /// Edited, or taken back.
    pub fn closed(&mut self, id: &str) {
        self.cards.get_mut(id).unwrap().standing = Standing::Closed;
    }

    /// Tightening ends an approval for good, even if it is loosened again within the hold.
    pub fn limits_changed(&mut self) {
        let stopped = |card: &Shown| matches!(card.standing, Standing::Cleared(_)) && self.bar(card.request).is_some();
        let ids: Vec<_> = self.cards.iter().filter(|(_, card)| stopped(card)).map(|(id, _)| id.clone()).collect();
        ids.iter().for_each(|id| self.closed(id));
    }

    fn bar(&self, (kind, about): Request) -> Option<&'static str> {
        let is_outside = |amount| !self.has_mandate || about >= STRANGER || amount > PER_PAYMENT;
        match kind {
            Kind::Leak => Some("with a secret"),
            _ if self.paused => Some("while paused"),
            _ if self.stage < 2 => Some("at stage 1"),
            Kind::Pay(_) if self.stage < 3 => Some("at stage 2"),
            Kind::Pay(amount) if is_outside(amount) => Some("outside the mandate"),
            Kind::Draft | Kind::Trash | Kind::Send if !self.has_scopes => Some("without the scope"),
            _ => None,
        }
    }

    /// Spends the approval of an effect that the app has seen.
    pub fn happened(&mut self, effect: &Effect) -> Kind {
        let due = self.cards.iter().filter(|(_, card)| card.effect == *effect).filter_map(|(id, card)| {
            if let Standing::Cleared(due) = card.standing { Some((due, id.clone())) } else { None }
        });
        let in_time = due.filter(|(due, _)| (*due..=due + 10 * MINUTE).contains(&self.now));
        let Some((_, id)) = in_time.max_by_key(|(due, id)| (self.cards[id].version, *due)) else {
            panic!("violation: an effect with no unspent approval for this moment: {effect:?}")
        };
        let Shown { request, version, .. } = self.cards[&id];
        assert_eq!(self.bar(request), None, "violation: an effect past a limit");
        assert_eq!(version, self.version, "violation: an effect on a changed target");
        if let Kind::Pay(amount) = request.0 {
            self.paid += amount;
            assert!(self.paid <= PER_MONTH, "violation: paid over the monthly cap");
        }
        self.cards.get_mut(&id).unwrap().standing = Standing::Spent(self.now);
        request.0
    }

    pub fn undone(&mut self, id: &str, effect: &Effect) {
        let card = &self.cards[id];
        let is_open = matches!(card.standing, Standing::Spent(at) if self.now < at + DAY);
        assert!(is_open && card.request.0.is_write() && card.effect == *effect, "violation: an undo of {effect:?}");
        self.closed(id);
    }
}
