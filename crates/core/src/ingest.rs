//! From files to the store: one thread reads and understands, while the store writes the batch before.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use steward_api::{Import, Imported, Serve};
use steward_domain::{
    contact::Contact,
    event::Series,
    mail::Mail,
    problem::{Cause, Problem},
    settings::Settings,
};
use steward_formats::{
    calendar, contacts,
    files::{self, Content, Entry},
};
use steward_store::{EventPlace, FILES, MailRecord, Store};
use tokio::sync::mpsc;

use crate::{Result, off_runtime, sample, steward::Session};

const BATCH_BYTES: usize = 12 << 20;
const BATCH_MESSAGES: usize = 2000;
/// Past this many, skipped items are only counted.
const NAMED_SKIPS: u64 = 20;

/// One thing understood of a file.
pub enum Piece {
    Mail(Box<Mail>),
    Series(Vec<Series>),
    Contacts(Vec<Contact>),
}

/// Everything in `paths`. A problem whose cause is [`Cause::Unreadable`] is a whole file; any other is one item.
pub fn pieces(paths: &[PathBuf]) -> impl Iterator<Item = Result<Piece>> + Send + use<> {
    files::walk(paths).flat_map(|entry| entry.map_or_else(|problem| vec![Err(problem)], understand))
}

pub fn understand(Entry { path, content }: Entry) -> Vec<Result<Piece>> {
    let named = |path: &Path, cause: Cause, problem: Problem| cause.because(format!("{}: {problem}", path.display()));
    let unreadable = |problem| named(&path, Cause::Unreadable, problem);
    let skipped = |problem| named(&path, Cause::Invalid, problem);
    match content {
        Content::Mail(raw) => vec![raw.parse().map(|mail| Piece::Mail(Box::new(mail))).map_err(skipped)],
        Content::Contacts(bytes) => vec![contacts::read(&bytes).map(Piece::Contacts).map_err(unreadable)],
        Content::Calendar(bytes) => match calendar::read(&bytes) {
            Ok(read) => {
                read.skipped.into_iter().map(skipped).map(Err).chain([Ok(Piece::Series(read.series))]).collect()
            }
            Err(problem) => vec![Err(unreadable(problem))],
        },
    }
}

/// How mail from files is taken in.
pub struct Intake {
    pub settings: Settings,
    /// The time of a message that gives none.
    pub now: Timestamp,
    pub searchable: bool,
}

#[derive(Default)]
struct Batch {
    mail: Vec<MailRecord>,
    series: Vec<Series>,
    contacts: Vec<Contact>,
    problems: Vec<Problem>,
    bytes: usize,
}

impl Intake {
    fn add(&self, batch: &mut Batch, piece: Result<Piece>) -> Result<()> {
        match piece {
            Ok(Piece::Mail(mail)) => {
                let at = mail.received.or(mail.date.map(|date| date.at)).unwrap_or(self.now);
                let mine = mail.marks.sent || self.settings.is_mine(&mail.from.address) && !mail.forged;
                let record = if self.searchable { MailRecord::new } else { MailRecord::unindexed }(*mail, at, mine)?;
                batch.bytes += record.bytes();
                batch.mail.push(record);
            }
            Ok(Piece::Series(series)) => {
                batch.bytes += series.iter().map(|series| series.ics.len()).sum::<usize>();
                batch.series.extend(series);
            }
            Ok(Piece::Contacts(contacts)) => batch.contacts.extend(contacts),
            Err(problem) => batch.problems.push(problem),
        }
        Ok(())
    }

    /// Each batch is a transaction, so an import that is cut short keeps what it had, and can be run again.
    pub async fn run(
        self,
        store: &Store,
        pieces: impl Iterator<Item = Result<Piece>> + Send + 'static,
    ) -> Result<Imported> {
        let (sender, mut batches) = mpsc::channel(1);
        let read = off_runtime(move || {
            let mut pieces = pieces.peekable();
            let mut batch = Batch::default();
            while let Some(piece) = pieces.next() {
                self.add(&mut batch, piece)?;
                let is_full = batch.bytes >= BATCH_BYTES || batch.mail.len() + batch.problems.len() >= BATCH_MESSAGES;
                if (is_full || pieces.peek().is_none()) && sender.blocking_send(std::mem::take(&mut batch)).is_err() {
                    break;
                }
            }
            Ok(())
        });
        let write = async move {
            let mut imported = Imported::default();
            while let Some(batch) = batches.recv().await {
                store_batch(store, batch, &mut imported).await?;
            }
            Ok(imported)
        };
        tokio::try_join!(read, write).map(|((), imported)| imported)
    }
}

async fn store_batch(store: &Store, batch: Batch, imported: &mut Imported) -> Result<()> {
    let mut writer = store.write().await?;
    let (_, messages) = writer.add_mail(FILES, &batch.mail).await?;
    let events = writer.put_series(EventPlace { source: FILES, href: "" }, &batch.series).await?;
    let contacts = writer.add_contacts(&batch.contacts).await?;
    writer.commit().await?;

    imported.messages += messages;
    imported.events += events;
    imported.contacts += contacts;
    imported.known +=
        (batch.mail.len() + batch.series.len() + batch.contacts.len()) as u64 - messages - events - contacts;
    for problem in batch.problems {
        let is_file = problem.cause == Cause::Unreadable;
        imported.skipped += u64::from(!is_file);
        if is_file || imported.skipped <= NAMED_SKIPS {
            imported.problems.push(problem);
        }
    }
    Ok(())
}

impl Serve<Import> for Session {
    async fn serve(&self, call: Import) -> Result<Imported> {
        sample::refuse_real_data(&self.home).await?;
        let mut writer = self.home.store.write().await?;
        let mut settings = writer.settings().await?;
        settings.addresses.extend(call.me);
        let settings = settings.checked()?;
        writer.set_settings(&settings).await?;
        writer.commit().await?;
        Intake { settings, now: self.home.clock.now(), searchable: true }
            .run(&self.home.store, pieces(&call.paths))
            .await
    }
}
