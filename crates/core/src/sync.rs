//! Reads one app into the store. Each batch is stored together with its cursor, so a read that breaks off loses
//! nothing and doubles nothing.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use jiff::Timestamp;
use steward_api::Progress;
use steward_apps::{caldav, feed, imap};
use steward_domain::{account::Account, audit::AuditResult, mail::Marks, policy::Class, problem::Problem};
use steward_formats::{calendar, mail};
use steward_store::{EventPlace, Health, MailRecord, Source, Writer};
use tokio::sync::{Mutex as Turn, OwnedMutexGuard, mpsc};

use crate::{Result, home::Home, off_runtime, sources};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Enough for a current brief.
    Recent,
    Everything,
}

/// Which sources are being read, and what could not be written down about them.
#[derive(Default)]
pub struct Syncs(Mutex<BTreeMap<i64, State>>);

#[derive(Default)]
struct State {
    turn: Arc<Turn<()>>,
    progress: Option<Progress>,
    /// A failure that the store could not take, as when the disk is full.
    unrecorded: Option<Problem>,
}

impl Syncs {
    fn with<T>(&self, source: i64, change: impl FnOnce(&mut State) -> T) -> T {
        change(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(source).or_default())
    }

    pub fn progress(&self, source: i64) -> Option<Progress> {
        self.with(source, |state| state.progress)
    }

    /// Adds a failure that the store could not take.
    pub fn amend(&self, mut source: Source) -> Source {
        source.health.problem = self.with(source.id, |state| state.unrecorded.clone()).or(source.health.problem);
        source
    }
}

/// The right to read one source. It shows as progress until it is dropped.
struct Reading<'a> {
    home: &'a Home,
    source: i64,
    _turn: OwnedMutexGuard<()>,
}

impl Drop for Reading<'_> {
    fn drop(&mut self) {
        self.home.syncs.with(self.source, |state| state.progress = None);
        self.home.store.announce();
    }
}

/// An open line to an app.
pub enum Line {
    Mail(Box<imap::Session>),
    Caldav(Box<caldav::Client>),
    Feed(steward_domain::account::FeedAccount, String),
}

impl Line {
    pub async fn open(home: &Home, source: &Source) -> Result<Self> {
        let password = sources::password(home, source).await?;
        Ok(match &source.account {
            Account::Mail(account) => Self::Mail(Box::new(imap::Session::open(account, &password).await?)),
            Account::Caldav(account) => Self::Caldav(Box::new(caldav::Client::open(account, &password).await?)),
            Account::Feed(account) => Self::Feed(account.clone(), password),
        })
    }

    pub async fn read(&mut self, home: &Home, source: i64, depth: Depth) -> Result<()> {
        let turn = home.syncs.with(source, |state| state.turn.clone()).lock_owned().await;
        let reading = Reading { home, source, _turn: turn };
        let position = async || Result::Ok(home.store.read().await?.cursor::<serde_json::Value>(source).await?);
        let before = position().await?;
        match self {
            Self::Mail(session) => reading.mail(session, depth).await,
            Self::Caldav(client) => reading.caldav(client).await,
            Self::Feed(account, url) => {
                let cursor = home.store.read().await?.cursor(source).await?;
                reading.feed(feed::fetch(url, account, cursor).await?).await
            }
        }?;
        // A look that finds nothing new reads nothing, and leaves no row.
        if position().await? != before {
            let name = sources::find(home, source).await?.name;
            home.gate.note("steward", "sync", Class::Read, &name, AuditResult::Done).await?;
        }
        Ok(())
    }
}

/// Connects, reads and hangs up. A failure is also kept with the source.
pub async fn once(home: &Home, source: &Source, depth: Depth) -> Result<()> {
    let outcome = async { Line::open(home, source).await?.read(home, source.id, depth).await }.await;
    if let Err(problem) = &outcome {
        record_failure(home, source.id, problem).await;
    }
    outcome
}

pub async fn record_failure(home: &Home, source: i64, problem: &Problem) {
    let record = async {
        let mut writer = home.store.write().await?;
        let failing = |health: &mut Health| {
            health.problem = Some(problem.clone());
            health.failing_since.get_or_insert(home.clock.second());
        };
        change_health(&mut writer, source, failing).await?;
        Result::Ok(writer.commit().await?)
    };
    if record.await.is_err() {
        home.syncs.with(source, |state| state.unrecorded = Some(problem.clone()));
        home.store.announce();
    }
}

async fn change_health(writer: &mut Writer, source: i64, change: impl FnOnce(&mut Health)) -> Result<()> {
    if let Some(Source { mut health, .. }) = writer.source(source).await? {
        change(&mut health);
        writer.set_health(source, &health).await?;
    }
    Ok(())
}

/// A batch of mail, understood.
struct Understood {
    batch: imap::Batch,
    uids: Vec<u32>,
    records: Vec<MailRecord>,
    skipped: u32,
}

fn understand(mut batch: imap::Batch, now: Timestamp) -> Result<Understood> {
    let (mut uids, mut records, mut skipped) = (Vec::new(), Vec::new(), 0);
    let mine = batch.role == imap::Role::Sent;
    for arrival in std::mem::take(&mut batch.arrived) {
        let Ok(mut mail) = mail::parse(&arrival.bytes) else {
            skipped += 1;
            continue;
        };
        // A sender can write any header, so only the server's word counts for marks and for the time.
        mail.marks = Marks { sent: mine, ..arrival.marks };
        uids.push(arrival.uid);
        records.push(MailRecord::new(mail, arrival.received.unwrap_or(now).min(now), mine)?);
    }
    Ok(Understood { batch, uids, records, skipped })
}

impl Reading<'_> {
    fn show(&self, progress: Progress) {
        self.home.syncs.with(self.source, |state| state.progress = Some(progress));
    }

    /// Commits, noting that the source is up to date.
    async fn finish(&self, mut writer: Writer, change: impl FnOnce(&mut Health)) -> Result<()> {
        let now = self.home.clock.second();
        let up_to_date = |health: &mut Health| {
            (health.last_read, health.problem, health.failing_since) = (Some(now), None, None);
            change(health);
        };
        change_health(&mut writer, self.source, up_to_date).await?;
        writer.commit().await?;
        self.home.syncs.with(self.source, |state| state.unrecorded = None);
        Ok(())
    }

    /// Fetching and understanding run ahead of the store by one batch.
    async fn mail(&self, session: &mut imap::Session, depth: Depth) -> Result<()> {
        let cursor: imap::Cursor = self.home.store.read().await?.cursor(self.source).await?;
        let (sender, mut batches) = mpsc::channel(1);
        let fetch = async move {
            let mut sync = session.sync(cursor);
            while let Some(batch) = sync.next().await? {
                let (now, is_enough) = (self.home.clock.now(), batch.recent_done && depth == Depth::Recent);
                if sender.send(off_runtime(move || understand(batch, now)).await?).await.is_err() || is_enough {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let store = async move {
            while let Some(understood) = batches.recv().await {
                self.store_mail(understood).await?;
            }
            Result::Ok(())
        };
        let (fetched, stored): (Result<bool>, _) = tokio::join!(fetch, store);
        let is_whole = stored.and(fetched)?;
        let mut writer = self.home.store.write().await?;
        if is_whole {
            writer.settle_renumbered(self.source).await?;
        }
        self.finish(writer, |_| {}).await
    }

    async fn store_mail(&self, Understood { batch, uids, records, skipped }: Understood) -> Result<()> {
        let (source, folder) = (self.source, batch.folder.as_str());
        let mut writer = self.home.store.write().await?;
        if batch.reset {
            writer.renumber(source, folder).await?;
        }
        let (rows, _) = writer.add_mail(source, &records).await?;
        writer.add_places(source, folder, uids.into_iter().zip(rows).collect()).await?;
        writer.set_marks(source, folder, &batch.changed).await?;
        writer.remove_places(source, folder, &batch.gone).await?;
        writer.set_cursor(source, &batch.cursor).await?;
        self.show(Progress { done: batch.done, total: batch.total });
        let count = |health: &mut Health| {
            health.skipped = health.skipped.saturating_add(skipped);
            health.undelivered = u32::try_from(batch.cursor.undelivered()).unwrap_or(u32::MAX);
        };
        if batch.recent_done {
            return self.finish(writer, count).await;
        }
        change_health(&mut writer, source, count).await?;
        Ok(writer.commit().await?)
    }

    async fn caldav(&self, client: &mut caldav::Client) -> Result<()> {
        let cursor = self.home.store.read().await?.cursor(self.source).await?;
        let caldav::Changes { changed, gone, cursor } = client.sync(cursor).await?;
        let read = |resource: caldav::Resource| (resource.href, calendar::read(resource.ics.as_bytes()));
        let calendars: Vec<_> = off_runtime(move || Ok(changed.into_iter().map(read).collect())).await?;

        let mut skipped = 0;
        let mut writer = self.home.store.write().await?;
        for href in &gone {
            writer.replace_series(EventPlace { source: self.source, href }, &[]).await?;
        }
        for (href, calendar) in &calendars {
            let series = calendar.as_ref().map(|calendar| calendar.series.as_slice()).unwrap_or_default();
            skipped += u32::from(!calendar.as_ref().is_ok_and(|calendar| calendar.skipped.is_empty()));
            writer.replace_series(EventPlace { source: self.source, href }, series).await?;
        }
        writer.set_cursor(self.source, &cursor).await?;
        let count = |health: &mut Health| {
            health.skipped = health.skipped.saturating_add(skipped);
            health.undelivered = u32::try_from(cursor.undelivered()).unwrap_or(u32::MAX);
        };
        self.finish(writer, count).await
    }

    async fn feed(&self, fetched: Option<feed::Fetched>) -> Result<()> {
        let Some(feed::Fetched { ics, cursor }) = fetched else {
            return self.finish(self.home.store.write().await?, |_| {}).await;
        };
        let calendar = off_runtime(move || calendar::read(&ics)).await?;
        let mut writer = self.home.store.write().await?;
        writer.replace_series(EventPlace { source: self.source, href: "" }, &calendar.series).await?;
        writer.set_cursor(self.source, &cursor).await?;
        self.finish(writer, |health| health.skipped = u32::try_from(calendar.skipped.len()).unwrap_or(u32::MAX)).await
    }
}
