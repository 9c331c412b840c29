//! The owner's say in the ranking: watches, feedback and what is learned from it, and the replay of past weeks.
//!
//! The watches are `Settings.watches`, and learning is switched by `Settings.learning`; `SaveSettings` changes both.
//! A follow-up is an ordinary `Item` of kind `mail` with the signal `promised` or `no_answer`: its `key` opens the
//! owner's own message, and its `who` is the person to whom they wrote.

use serde::{Deserialize, Serialize};
use steward_domain::{
    brief::{Item, Key},
    learn::{Adjustment, Opinion},
    mail::Person,
    signal::Signal,
    time::{Moment, When},
    watch::Watch,
};
use ts_rs::TS;

/// What a watch would have matched. Nothing is saved, and the watch needs no name yet.
#[derive(Serialize, Deserialize, TS)]
pub struct PreviewWatch {
    pub watch: Watch,
    /// How far back to look, from 1 to 26. Four is usual.
    pub weeks: u8,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct WatchPreview {
    /// How many received messages were looked at.
    pub messages: usize,
    pub matched: usize,
    /// The newest 50 of those that matched.
    pub matches: Vec<WatchMatch>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct WatchMatch {
    pub key: Key,
    pub title: String,
    pub who: Person,
    pub at: Moment,
    /// The amount, words or address that matched.
    pub quote: String,
}

/// Records the owner's opinion of an item, a ping or any other message, in place of an earlier one. It does not move
/// the item: `SetAside` does that.
#[derive(Serialize, Deserialize, TS)]
pub struct GiveFeedback {
    pub key: Key,
    /// `None` takes the opinion back.
    pub opinion: Option<Opinion>,
    pub on_ping: bool,
}

/// The feedback of the past days, newest first; match `item.key` to show which button is pressed.
#[derive(Serialize, Deserialize, TS)]
pub struct GetFeedback {
    pub days: u16,
}

#[derive(Serialize, Deserialize, TS)]
pub struct GetLearning {}

/// Weighs the evidence now, as the home does daily. No signal moves by more than a point a week.
#[derive(Serialize, Deserialize, TS)]
pub struct LearnNow {}

/// Takes back one adjustment, or with no `id` all of them. Their signals are then left alone for 60 days.
#[derive(Serialize, Deserialize, TS)]
pub struct UndoLearning {
    pub id: Option<i64>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Learning {
    /// `Settings.learning`. While it is off, nothing is learned and no adjustment counts.
    pub on: bool,
    /// Each signal that the adjustments have moved.
    pub signals: Vec<LearnedSignal>,
    /// Newest first, the undone ones included.
    pub adjustments: Vec<Adjustment>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct LearnedSignal {
    pub signal: Signal,
    /// What learning adds to the default, from -2 to 2.
    pub change: i32,
    /// What the signal is worth now. The owner's own edit, if there is one, wins.
    pub points: i32,
}

/// Judges each day of the past weeks again, with today's points but only what was known then. The last two days are
/// left out, since the owner has not had time to answer their mail.
#[derive(Serialize, Deserialize, TS)]
pub struct GetReplay {
    /// From 1 to 26. Four is usual.
    pub weeks: u8,
}

/// "Of the `total.answered` messages that you answered, the brief would have shown `total.answered_shown`."
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct Replay {
    pub total: ReplayCounts,
    /// Only days with mail, oldest first.
    pub days: Vec<ReplayDay>,
    /// The newest 20 answered messages that the brief would have left out.
    pub missed: Vec<Item>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ReplayDay {
    /// Always a day with no time.
    pub day: When,
    pub counts: ReplayCounts,
}

#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct ReplayCounts {
    pub received: usize,
    /// The owner answered within two days. With 0, there is nothing to measure by: sent mail may be missing.
    pub answered: usize,
    /// Answered messages whose thread was among that day's five.
    pub answered_shown: usize,
    /// Items in the briefs, and how many of them the owner answered.
    pub shown: usize,
    pub shown_answered: usize,
    /// As if the owner read nothing before Steward did, and had no quiet hours.
    pub pings: usize,
    pub pings_answered: usize,
}
