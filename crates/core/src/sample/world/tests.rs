use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use jiff::{civil::date, tz::TimeZone};
use steward_domain::{
    action::{Action, Meeting, Message, Proposal},
    brief::Key,
    card::{Card, State},
    mandate::Terms,
    policy::Stage,
    refusal::Refusal,
    settings::Settings,
    time::Moment,
    trust::TrustChange,
};
use steward_gate::{Connectors, Gate, Surface};

use super::*;

const START: i64 = 1_800_000_000;

#[async_trait]
impl Connectors for World {
    async fn connector(&self, _: i64) -> Result<Arc<dyn Connector>, Problem> {
        Ok(Arc::new(Self { store: self.store.clone() }))
    }

    fn acted(&self, _: i64) {}
}

/// A sample business at stage 3, with one message.
struct Office {
    store: Store,
    gate: Gate,
    now: Arc<AtomicI64>,
    _folder: tempfile::TempDir,
}

fn hour(count: i64) -> Moment {
    Moment::in_zone(Timestamp::from_second(START + 3600 * count).unwrap(), &TimeZone::UTC)
}

impl Office {
    async fn new() -> Self {
        let (store, folder) = (Store::scratch().await.unwrap(), tempfile::tempdir().unwrap());
        let mut writer = store.write().await.unwrap();
        let settings =
            Settings { addresses: vec!["mei@example.com".into()], zone: Some("UTC".into()), ..Settings::default() };
        writer.set_settings(&settings).await.unwrap();
        writer.set_value(EDITION, &Edition { day: date(2027, 1, 15), language: Language::English }).await.unwrap();
        let asked = mail::parse(b"From: li@example.com\r\nSubject: Quote\r\n\r\nHow much?").unwrap();
        writer.add_mail(FILES, &[MailRecord::new(asked, hour(-1).at, false).unwrap()]).await.unwrap();
        writer.commit().await.unwrap();
        let now = Arc::new(AtomicI64::new(START));
        let (clock, world) = (now.clone(), Arc::new(World { store: store.clone() }));
        let gate = Gate::new(store.clone(), folder.path(), world, move || {
            Timestamp::from_second(clock.load(Relaxed)).unwrap()
        });
        let (account, payees, cap) = ("Business checking".into(), vec!["Li".into()], Decimal::from(900_000));
        let pay = Terms::Pay { account, payees, currency: "USD".into(), per_payment: cap, per_month: cap };
        let delete = Terms::Delete { senders: vec!["li@example.com".into()], event_titles: Vec::new() };
        let mandates = [pay, delete].map(|terms| TrustChange::AddMandate { until: date(2027, 2, 1), terms });
        for change in [TrustChange::SetStage { stage: Stage::Act }].into_iter().chain(mandates) {
            gate.change_trust(change, Some(&gate.owner(Surface::Window))).await.unwrap();
        }
        Self { store, gate, now, _folder: folder }
    }

    async fn act(&self, action: Action) -> Result<Card, Refusal> {
        let proposal = Proposal::new(&action, Vec::new());
        let seen = self.gate.preview(&proposal).await?.seen;
        let id = self.gate.owner(Surface::Window).act(proposal, Some(&seen)).await?.terms.id;
        self.now.fetch_add(90, Relaxed);
        for job in self.gate.due().await?.0 {
            job.run().await?;
        }
        let card = self.store.read().await?.card(&id).await?.unwrap();
        assert_eq!(card.state, State::Done, "{:?}", card.why);
        Ok(card)
    }

    /// Whether each message is the owner's, and whether it is gone.
    async fn mail(&self) -> Vec<(bool, bool)> {
        let letters = self.store.read().await.unwrap().letters(&[1, 2, 3]).await.unwrap();
        letters.iter().map(|letter| (letter.mine, letter.gone)).collect()
    }
}

#[tokio::test]
async fn mail_is_drafted_sent_shelved_and_erased() {
    let office = Office::new().await;
    let draft =
        || Action::CreateDraft(Message { reply_to: Some(Key::Mail(1)), text: "Ten.".into(), ..Message::default() });
    let send = |card: &Card| Action::SendDraft(Message { draft: Some(card.terms.id.clone()), ..Message::default() });
    office.gate.undo(&office.act(draft()).await.unwrap().terms.id).await.unwrap();
    assert!(drafts(&mut office.store.read().await.unwrap()).await.unwrap().is_empty());
    let saved = office.act(draft()).await.unwrap();
    office.act(send(&saved)).await.unwrap();
    assert_eq!(office.act(send(&saved)).await.unwrap_err(), Refusal::TargetChanged);

    let archived = office.act(Action::Archive { item: Key::Mail(1) }).await.unwrap();
    assert_eq!(office.mail().await, [(false, true), (true, false)]);
    office.gate.undo(&archived.terms.id).await.unwrap();
    assert_eq!(office.mail().await, [(false, false), (true, false)]);
    office.act(Action::DeleteRecord { record: Key::Mail(1) }).await.unwrap();
    assert_eq!(office.mail().await, [(true, false)]);
}

#[tokio::test]
async fn an_event_is_undone_only_as_it_was_left() {
    let office = Office::new().await;
    let meeting: Meeting =
        serde_json::from_value(serde_json::json!({ "title": "Tea", "start": hour(2), "end": hour(3) })).unwrap();
    let added = office.act(Action::ScheduleEvent(meeting)).await.unwrap();
    let Effect::CreateEvent { uid, .. } = &added.terms.plan.effect else { panic!("not an event") };
    let calendar = async || calendar_of(&mut office.store.read().await.unwrap(), uid).await.unwrap();
    let before = calendar().await;
    let event = Key::Event { start: hour(2).at.as_second(), uid: uid.clone() };
    let moved = office.act(Action::MoveEvent { event, start: hour(5), end: hour(6) }).await.unwrap();
    assert_eq!(office.gate.undo(&added.terms.id).await.unwrap_err(), Refusal::EditedSince);
    office.gate.undo(&moved.terms.id).await.unwrap();
    assert!(before.is_some() && calendar().await == before);
}

#[tokio::test]
async fn payments_draw_on_the_one_account() {
    let office = Office::new().await;
    for (account, amount, refusal) in [
        ("Business checking", 48_000, ""),
        ("Business checking", 216, "holds only 215.60 USD"),
        ("Savings", 1, "no account"),
    ] {
        let (payee, currency) = ("Li".into(), "USD".into());
        let payment =
            Payment { account: account.into(), payee, amount: amount.into(), currency, reference: String::new() };
        let why = office.act(Action::SendPayment(payment)).await.err().map(|why| why.to_string()).unwrap_or_default();
        assert!(why.contains(refusal) && why.is_empty() == refusal.is_empty(), "{why}");
    }
}
