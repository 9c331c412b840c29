//! Mails the morning brief to the owner, through the gate.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use steward_domain::{
    card::State,
    news::{News, NewsKind},
    policy::Stage,
    secrets::mask,
    time::shifted,
};

use super::{Round, deliver::summary};
use crate::{Result, Words};

const MAILING: &str = "brief_mailing";
const MAIL_TRIES: u8 = 3;
const MAIL_PAUSE: SignedDuration = SignedDuration::from_mins(15);
const MAIL_FOR: SignedDuration = SignedDuration::from_hours(2);

/// How mailing one brief has gone. A try is counted before it is made.
#[derive(Serialize, Deserialize)]
struct Mailing {
    notice: i64,
    tries: u8,
    at: Timestamp,
    card: Option<String>,
    /// It got no card, as when the mailbox could not be reached.
    refused: bool,
}

/// Only a send that certainly failed is tried again.
pub async fn attend(round: &Round<'_>) -> Result<()> {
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
        let has_failed = earlier.refused || card.is_some_and(|card| card.state == State::Failed);
        if !has_failed || earlier.tries >= MAIL_TRIES || now.duration_since(earlier.at) < MAIL_PAUSE {
            return Ok(());
        }
        tries = earlier.tries;
    }
    drop(reader);
    if trust.stage == Stage::Observe || trust.paused {
        return Ok(());
    }

    let note = async |card, refused| {
        let mut writer = home.store.write().await?;
        writer.set_value(MAILING, &Mailing { notice, tries: tries + 1, at: now, card, refused }).await?;
        Result::Ok(writer.commit().await?)
    };
    note(None, false).await?;
    let words = Words::of(round.settings.language);
    let subject = format!("{} ({})", summary(&brief, words).0, brief.at.local().date());
    let card = home.gate.mail_brief(subject, mask(&words.brief(&brief))).await;
    note(card.as_ref().ok().map(|card| card.terms.id.clone()), card.is_err()).await?;
    Ok(card.map(drop)?)
}
