//! What a caller would hold after applying each batch.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use steward_apps::{
    Result,
    imap::{Arrival, Batch, Session},
};
use steward_domain::account::MailAccount;
use steward_rig::{MailServer, Message, PASSWORD, Relay};

pub const USER: &str = "mei@example.com";

pub fn aged(days: i64) -> Message {
    let at = Timestamp::now() - SignedDuration::from_hours(24 * days);
    let date = at.strftime("%a, %d %b %Y %H:%M:%S +0000");
    let body = "A line that ends as a literal begins {12}\r\n".repeat(20);
    Message::new(format!("Date: {date}\r\nSubject: {days} days old\r\n\r\n{body}")).received(at)
}

pub async fn open(account: &MailAccount) -> Session {
    Session::open(account, PASSWORD).await.unwrap()
}

pub fn relayed(server: &MailServer) -> (Relay, MailAccount) {
    let (relay, mut account) = (Relay::start(server.imaps_port), server.account(USER));
    account.imap.port = relay.port;
    (relay, account)
}

#[derive(Default)]
pub struct Mailbox {
    pub messages: BTreeMap<(String, u32), Arrival>,
    cursor: Option<String>,
}

impl Mailbox {
    pub fn cursor(&self) -> steward_apps::imap::Cursor {
        self.cursor.as_ref().map(|json| serde_json::from_str(json).unwrap()).unwrap_or_default()
    }

    pub async fn sync(&mut self, session: &mut Session) -> Result<Vec<Batch>> {
        let (mut sync, mut batches) = (session.sync(self.cursor()), Vec::new());
        while let Some(batch) = sync.next().await? {
            self.apply(&batch);
            batches.push(batch);
        }
        Ok(batches)
    }

    pub fn apply(&mut self, batch: &Batch) {
        let key = |uid| (batch.folder.clone(), uid);
        self.messages.retain(|(folder, _), _| !(batch.reset && *folder == batch.folder));
        for arrival in &batch.arrived {
            assert!(self.messages.insert(key(arrival.uid), arrival.clone()).is_none(), "{} came twice", arrival.uid);
        }
        for (uid, marks) in &batch.changed {
            self.messages.get_mut(&key(*uid)).unwrap().marks = *marks;
        }
        for uid in &batch.gone {
            self.messages.remove(&key(*uid)).unwrap();
        }
        self.cursor = Some(serde_json::to_string(&batch.cursor).unwrap());
    }

    pub fn inbox(&self, keep: impl Fn(&Arrival) -> bool) -> Vec<u32> {
        self.messages.iter().filter(|((folder, _), m)| folder == "INBOX" && keep(m)).map(|(_, m)| m.uid).collect()
    }
}
