//! From an agent's proposal to its stored card, beside one bare durable SQLite commit on the same disk.

use std::{
    cell::{Cell, RefCell},
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use jiff::Timestamp;
use serde_json::{Value, json};
use sqlx::{
    ConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};
use steward_domain::{
    card::State,
    effect::{Effect, Target},
    policy::Stage,
    problem::Problem,
    time::days,
    trust::TrustChange,
};
use steward_gate::{Connector, Connectors, Failure, Gate, Permit, Surface, UndoPermit};
use steward_store::Store;

use crate::{
    corpus::ME,
    lab::{Lab, home, write_maildir},
    measure::{bar, medians, table},
};

/// As many as one agent may have waiting.
const BATCH: u32 = 20;
const MESSAGES: usize = 5000;
const ASK: &str = "Could you confirm the delivery for Friday?";

/// Answers at once, so that no server's time is in the figure.
struct NoServer;

#[async_trait]
impl Connector for NoServer {
    async fn inspect(&self, _: &Effect) -> Result<Target, Failure> {
        Ok(Target::default())
    }

    async fn execute(&self, _: Permit) -> Result<Value, Failure> {
        panic!("nothing is approved")
    }

    async fn undo(&self, _: UndoPermit) -> Result<(), Failure> {
        panic!("nothing is done")
    }
}

#[async_trait]
impl Connectors for NoServer {
    async fn connector(&self, _: i64) -> Result<Arc<dyn Connector>, Problem> {
        Ok(Arc::new(Self))
    }

    fn acted(&self, _: i64) {}
}

pub fn run(_: &Lab) -> bool {
    let home = home();
    write_maildir(home.root(), MESSAGES);
    home.write("ask.eml", format!("Message-ID: <ask@example.com>\nFrom: mei@example.com\nSubject: Oak\n\n{ASK}\n"));
    home.json(&["import", "ask.eml", "--me", ME]);
    home.json(&["import", ME, "--me", ME]);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let store = runtime.block_on(Store::open(&home.folder().join("steward.db"))).unwrap();
    let clock = Arc::new(Mutex::new(Timestamp::now()));
    let now = clock.clone();
    let gate = Gate::new(store, &home.folder(), Arc::new(NoServer), move || *now.lock().unwrap());
    let (agent, owner) = (gate.agent("bench").unwrap(), gate.owner(Surface::Window));
    runtime.block_on(gate.change_trust(TrustChange::SetStage { stage: Stage::Assist }, Some(&owner))).unwrap();

    let options = SqliteConnectOptions::new().filename(home.folder().join("bare.db")).create_if_missing(true);
    let options = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    let mut bare = runtime.block_on(options.connect()).unwrap();
    runtime.block_on(sqlx::query("CREATE TABLE t (n INTEGER)").execute(&mut bare)).unwrap();
    let bare = RefCell::new(bare);

    let commit = || {
        for _ in 0..BATCH {
            runtime.block_on(sqlx::query("INSERT INTO t VALUES (1)").execute(&mut *bare.borrow_mut())).unwrap();
        }
    };
    let serial = Cell::new(0);
    let propose = || {
        for _ in 0..BATCH {
            let text = format!("Friday works. We will bring {} boards at nine.", serial.replace(serial.get() + 1));
            let proposal = json!({
                "action": "send_draft",
                "arguments": { "reply_to": "mail:1", "text": text },
                "evidence": [{ "source": "mail:1", "quote": ASK }],
            });
            let card = runtime.block_on(agent.propose(serde_json::from_value(proposal).unwrap())).unwrap();
            assert_eq!(card.state, State::Waiting);
        }
    };
    // Between rounds the cards expire, and enough time passes for the matter to be raised again.
    let expire = || {
        *clock.lock().unwrap() += days(8);
        for job in runtime.block_on(gate.due()).unwrap().0 {
            runtime.block_on(job.run()).unwrap();
        }
    };
    let [bare, card, _] = medians([&commit, &propose, &expire]).map(|batch| batch / f64::from(BATCH));
    table("Job | Each");
    println!("| one-row INSERT, WAL, synchronous = FULL | {bare:.2} ms |\n| proposal to stored card | {card:.2} ms |");
    bar(card <= 3.0 * bare, &format!("{:.1}x a bare durable commit (bar 3x)", card / bare))
}
