//! The morning brief: made once for each day, from apps that have just been read.

use std::time::Duration;

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use steward_domain::{
    card::State,
    news::{News, NewsKind},
    policy::Stage,
    problem::Cause,
    schedule::Made,
    secrets::mask,
    time::shifted,
};

use super::{
    LAST_BRIEF, Round,
    deliver::{Courier, summary},
    pings::Baseline,
};
use crate::{
    Result, Words,
    brief::Survey,
    sync::{self, Depth},
};

/// A brief does not wait longer for an app that hangs.
const READ_LIMIT: Duration = Duration::from_secs(90);
/// A machine that has just woken needs a moment to find its network.
const NETWORK_GRACE: SignedDuration = SignedDuration::from_mins(2);
const MAILING: &str = "brief_mailing";
const MAIL_TRIES: u8 = 3;
const MAIL_PAUSE: SignedDuration = SignedDuration::from_mins(15);
const MAIL_FOR: SignedDuration = SignedDuration::from_hours(2);

fn is_finding_network(round: &Round) -> bool {
    let mut outages =
        round.sources.iter().filter_map(|source| source.health.problem.as_ref().zip(source.health.failing_since));
    outages
        .any(|(problem, since)| problem.cause != Cause::Login && round.now.duration_since(since).abs() < NETWORK_GRACE)
}

pub async fn attend(round: &mut Round<'_>, courier: &mut Courier) -> Result<()> {
    let (home, now) = (round.home, round.now);
    let Some(day) = round.schedule().owed(now, round.last_brief).filter(|_| !is_finding_network(round)) else {
        return Ok(());
    };
    // An app that is failing is being tried again anyway, and one more wrong password could lock it.
    let healthy = round.sources.iter().filter(|source| source.health.problem.is_none());
    let reads = join_all(healthy.map(|source| sync::once(home, source, Depth::Recent)));
    let _ = tokio::time::timeout(READ_LIMIT, reads).await;
    round.sources = home.store.read().await?.sources().await?;
    if is_finding_network(round) {
        return Ok(());
    }

    let survey = Survey::now(home).await?;
    let made = Made { day, at: now };
    let mut writer = home.store.write().await?;
    writer.set_value(LAST_BRIEF, &made).await?;
    Baseline::reset(&mut writer, round, &survey).await?;
    let told = writer.add_notice(News::Brief { brief: survey.brief() }, now).await?;
    writer.commit().await?;
    round.last_brief = Some(made);
    courier.deliver(round, &[told]).await
}

/// How mailing one brief has gone. A try is counted before it is made.
#[derive(Serialize, Deserialize)]
struct Mailing {
    notice: i64,
    tries: u8,
    at: Timestamp,
    card: Option<String>,
}

/// Mails the latest brief to the owner, through the gate. Only a send that certainly failed is tried again.
pub async fn mail(round: &Round<'_>) -> Result<()> {
    let (home, now) = (round.home, round.now);
    if !round.settings.mail_brief || round.last_brief.is_none_or(|made| now.duration_since(made.at) > MAIL_FOR) {
        return Ok(());
    }
    let mut reader = home.store.read().await?;
    let trust = reader.trust().await?;
    let latest = reader.told_since(NewsKind::Brief, shifted(now, -MAIL_FOR)).await?.pop();
    let Some((notice, News::Brief { brief })) = latest.map(|told| (told.id, told.news)) else { return Ok(()) };
    let mut tries = 0;
    if let Some(earlier) = reader.value::<Mailing>(MAILING).await?.filter(|earlier| earlier.notice == notice) {
        let card = reader.card(earlier.card.as_deref().unwrap_or_default()).await?;
        let has_failed = card.is_some_and(|card| card.state == State::Failed);
        if !has_failed || earlier.tries >= MAIL_TRIES || now.duration_since(earlier.at) < MAIL_PAUSE {
            return Ok(());
        }
        tries = earlier.tries;
    }
    drop(reader);
    if trust.stage == Stage::Observe || trust.paused {
        return Ok(());
    }

    let note = async |card| {
        let mut writer = home.store.write().await?;
        writer.set_value(MAILING, &Mailing { notice, tries: tries + 1, at: now, card }).await?;
        Result::Ok(writer.commit().await?)
    };
    note(None).await?;
    let words = Words::of(round.settings.language);
    let subject = format!("{} ({})", summary(&brief, words).0, brief.at.local().date());
    let card = home.gate.mail_brief(subject, mask(&words.brief(&brief))).await?;
    note(Some(card.terms.id)).await
}
