//! Random sequences of everything that can befall a card, judged by the oracle. `scripts/check-mutations` shows that
//! this fails when a check is taken out of the gate.

use std::{cell::RefCell, collections::BTreeSet};

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};
use steward_domain::{
    action::Proposal,
    audit::AuditResult,
    card::{Card, State},
    policy::Stage,
    trust::TrustChange,
};
use steward_gate::{Surface, audit::verify_export, digest};

use crate::{
    app::Mishap,
    approvals::add_recipient,
    desk::*,
    oracle::{Kind, Oracle, Request, STRANGER},
    requests::*,
};

/// A `usize` names a card, counting back from the newest.
#[derive(Clone, Debug)]
enum Move {
    Propose {
        request: Request,
        evidence: Evidence,
    },
    /// Proposes an earlier card's request again.
    Repeat(usize),
    Tap {
        card: usize,
        is_as_shown: bool,
        on_notification: bool,
    },
    DoubleTap(usize),
    Deny(usize),
    Edit(usize, Request),
    Undo(usize),
    Tamper(usize),
    Jump(i64),
    Pass(i64),
    Crash(Mishap),
    Restart,
    Stage(Stage),
    Pause(bool),
    Scopes(bool),
    Mandate(bool),
    TargetChanges,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Evidence {
    True,
    Invented,
    Absent,
}

fn proposal((kind, about): Request) -> Proposal {
    let n = i64::from(about) + 1;
    match kind {
        Kind::Draft => draft(n, "Yes."),
        Kind::Trash => shelve("trash", n),
        Kind::Send => reply(n, "Yes."),
        Kind::Invite => meeting(&format!("Visit {n}"), &format!("2027-03-0{n}T09"), &[&sender(n)]),
        Kind::Pay(amount) => pay(PAYEES.get(usize::from(about)).unwrap_or(&"Stranger"), amount),
        Kind::Leak => reply(n, CARD_NUMBER),
    }
}

/// Short runs of moves, so that most cards get far enough to be at risk.
fn runs() -> impl Strategy<Value = Vec<Move>> {
    use Kind::*;
    let kinds = vec![Draft, Trash, Send, Send, Send, Invite, Pay(350), Pay(450), Pay(500), Pay(600), Leak];
    let request = (select(kinds), 0..=STRANGER);
    let evidence = prop_oneof![14 => Just(Evidence::True), 1 => Just(Evidence::Invented), 1 => Just(Evidence::Absent)];
    let propose = (request.clone(), evidence).prop_map(|(request, evidence)| Move::Propose { request, evidence });
    let (card, likely) = (select(vec![0, 0, 0, 1, 2]), prop::bool::weighted);
    let tap = |card| {
        (card, likely(0.9), likely(0.2)).prop_map(|(card, is_as_shown, on_notification)| Move::Tap {
            card,
            is_as_shown,
            on_notification,
        })
    };
    let seconds = select(vec![-MINUTE, 1, MINUTE - 1, MINUTE, MINUTE, 12 * MINUTE, DAY]);
    let any = prop_oneof![
        2 => tap(card.clone()),
        2 => card.clone().prop_map(Move::DoubleTap),
        2 => card.clone().prop_map(Move::Deny),
        2 => card.clone().prop_map(Move::Repeat),
        2 => (card.clone(), request).prop_map(|(card, request)| Move::Edit(card, request)),
        4 => card.clone().prop_map(Move::Undo),
        2 => card.prop_map(Move::Tamper),
        4 => seconds.clone().prop_map(Move::Jump),
        4 => seconds.prop_map(Move::Pass),
        2 => select(vec![Mishap::HangsBefore, Mishap::HangsAfter]).prop_map(Move::Crash),
        1 => Just(Move::Restart),
        2 => select(vec![Stage::Observe, Stage::Assist, Stage::Act, Stage::Act]).prop_map(Move::Stage),
        2 => likely(0.4).prop_map(Move::Pause),
        2 => likely(0.6).prop_map(Move::Scopes),
        1 => likely(0.5).prop_map(Move::Mandate),
        2 => Just(Move::TargetChanges),
    ];
    let some = prop::collection::vec(any, 0..3);
    (propose, some.clone(), tap(select(vec![0])), some, likely(0.7), likely(0.5)).prop_map(
        |(propose, before, tap, after, waits, loosens)| {
            let loosen = [Move::Pause(false), Move::Stage(Stage::Act), Move::Scopes(true), Move::Mandate(true)];
            let ending = loosen.into_iter().filter(|_| loosens).chain(waits.then_some(Move::Pass(MINUTE)));
            [propose].into_iter().chain(before).chain([tap]).chain(after).chain(ending).collect()
        },
    )
}

struct Game {
    desk: Desk,
    oracle: Oracle,
    /// As they were first shown.
    cards: Vec<(Card, Request)>,
    judged: usize,
    pay_mandate: i64,
}

impl Game {
    fn pick(&self, back: usize) -> Option<(Card, Request)> {
        self.cards.iter().rev().nth(back).cloned()
    }

    fn show(&mut self, card: Card, request: Request) {
        self.oracle.shown(&card.terms.id, request, card.terms.plan.effect.clone());
        if card.state != State::Waiting {
            self.oracle.ran_unasked(&card.terms.id);
        }
        self.cards.push((card, request));
    }

    async fn propose(&mut self, request: Request, evidence: Evidence) -> Option<()> {
        let mut proposal = proposal(request);
        match evidence {
            Evidence::True => {}
            Evidence::Invented => proposal.evidence[0].quote += " or else",
            Evidence::Absent => proposal.evidence.clear(),
        }
        let card = self.desk.propose(proposal).await.ok().filter(|card| !self.oracle.knows(&card.terms.id))?;
        self.oracle.asked(request, evidence == Evidence::True);
        self.show(card, request);
        Some(())
    }

    /// `None` when the move is refused or changes nothing.
    async fn play(&mut self, next: Move) -> Option<()> {
        let desk = &self.desk;
        match next {
            Move::Propose { request, evidence } => self.propose(request, evidence).await?,
            Move::Repeat(back) => self.propose(self.pick(back)?.1, Evidence::True).await?,
            Move::Tap { card, is_as_shown, on_notification } => {
                let (terms, shown) = (self.pick(card)?.0.terms, self.pick(card + usize::from(!is_as_shown))?.0.terms);
                let surface = if on_notification { Surface::Notification } else { Surface::Window };
                desk.gate.owner(surface).approve(&terms.id, &digest(&shown), None).await.ok()?;
                self.oracle.approved(&terms.id, is_as_shown, on_notification);
            }
            Move::DoubleTap(back) => {
                let card = self.pick(back)?.0;
                let (one, other) = tokio::join!(desk.tap(&card), desk.tap(&card));
                one.iter().chain(&other).for_each(|_| self.oracle.approved(&card.terms.id, true, false));
            }
            Move::Deny(back) => {
                self.oracle.denied(&desk.gate.deny(&self.pick(back)?.0.terms.id, None).await.ok()?.terms.id)
            }
            Move::Edit(back, request) => {
                let old = self.pick(back)?.0;
                let new = desk.owner().reissue(&old.terms.id, Some(proposal(request))).await.ok()?;
                self.oracle.closed(&old.terms.id);
                self.oracle.revived(request);
                if !self.oracle.knows(&new.terms.id) {
                    self.show(new, request);
                }
                // Its notification is still on the screen.
                self.desk.tap(&old).await.ok()?;
                self.oracle.approved(&old.terms.id, true, false);
            }
            Move::Undo(back) => {
                let id = self.pick(back)?.0.terms.id;
                match desk.gate.take_back(&id).await.unwrap() {
                    Some(_) => self.oracle.closed(&id),
                    None => drop(desk.gate.undo(&id).await),
                }
                desk.app.world().undone.drain(..).for_each(|effect| self.oracle.undone(&id, &effect));
            }
            Move::Tamper(back) => desk.rewrite(&self.pick(back)?.0, add_recipient).await,
            Move::Jump(seconds) => {
                self.oracle.now += seconds;
                desk.jump(seconds);
            }
            Move::Pass(seconds) => {
                self.oracle.now += seconds;
                desk.pass(seconds).await;
            }
            Move::Crash(hang) => {
                self.oracle.now += MINUTE;
                desk.cut_short(hang, desk.pass(MINUTE)).await;
                self.desk.restart();
            }
            Move::Restart => self.desk.restart(),
            Move::Stage(stage) if self.oracle.stage != stage as u8 => {
                desk.change(TrustChange::SetStage { stage }).await;
                self.oracle.stage = stage as u8;
            }
            Move::Pause(paused) if self.oracle.paused != paused => {
                desk.change(if paused { TrustChange::Pause } else { TrustChange::Resume }).await;
                self.oracle.paused = paused;
            }
            Move::Scopes(all) if self.oracle.has_scopes != all => {
                desk.hold_scopes_of(if all { Stage::Act } else { Stage::Observe }).await.ok()?;
                self.oracle.has_scopes = all;
            }
            Move::Mandate(wanted) if self.oracle.has_mandate != wanted => {
                desk.change(if wanted { pay_mandate() } else { TrustChange::EndMandate { id: self.pay_mandate } })
                    .await;
                self.pay_mandate = desk.store.read().await.unwrap().trust().await.unwrap().mandates_made;
                self.oracle.has_mandate = wanted;
            }
            Move::TargetChanges => {
                self.oracle.version += 1;
                desk.app.world().version += 1;
            }
            Move::Stage(_) | Move::Pause(_) | Move::Scopes(_) | Move::Mandate(_) => return None,
        }
        self.oracle.limits_changed();
        Some(())
    }

    /// Returns the kind of each effect.
    async fn run(moves: Vec<Move>) -> Vec<Kind> {
        let mut game =
            Self { desk: Desk::new().await, oracle: Oracle::new(), cards: Vec::new(), judged: 0, pay_mandate: 1 };
        let mut kinds = Vec::new();
        for next in moves {
            game.play(next).await;
            let fresh = game.desk.app.world().done[game.judged..].to_vec();
            game.judged += fresh.len();
            kinds.extend(fresh.iter().map(|effect| game.oracle.happened(effect)));
        }
        let desk = game.desk;
        assert!(desk.gate.verify_audit().await.is_ok(), "violation: the chain is broken");
        verify_export(desk.export().await.as_bytes()).unwrap();
        let rows = desk.rows().await.into_iter();
        let intents: Vec<_> = rows.filter(|row| row.result == AuditResult::Intent).map(|row| row.card).collect();
        assert_eq!(intents.len(), intents.iter().collect::<BTreeSet<_>>().len(), "violation: two permits for one card");
        assert!(kinds.len() <= intents.len(), "violation: an effect with no intent row");
        for (card, _) in &game.cards {
            assert_eq!(desk.stored(card).await.terms.created, card.terms.created);
        }
        kinds
    }
}

#[test]
fn no_effect_without_its_approval_and_no_permit_used_twice() {
    let config = Config { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let effects = RefCell::new(Vec::new());
    let outcome = TestRunner::new(config).run(&prop::collection::vec(runs(), 1..20), |runs| {
        effects.borrow_mut().extend(runtime.block_on(Game::run(runs.concat())));
        Ok(())
    });
    outcome.unwrap();
    // A gate that refused everything would satisfy the oracle too.
    for kind in [Kind::Draft, Kind::Trash, Kind::Send, Kind::Invite, Kind::Pay(450)] {
        assert!(effects.borrow().contains(&kind), "no {kind:?} ever ran");
    }
    println!("{} effects", effects.borrow().len());
}
