//! The named signals whose points add up to an item's score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! signals {
    ($($(#[$doc:meta])* $name:ident = $points:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
        #[serde(rename_all = "snake_case")]
        pub enum Signal {
            $($(#[$doc])* $name,)*
        }

        impl Signal {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn default_points(self) -> i32 {
                match self {
                    $(Self::$name => $points,)*
                }
            }
        }
    };
}

signals! {
    /// A deadline that falls on the owner is near.
    Deadline = 3,
    /// Money above the threshold is owed by or to the owner.
    Money = 3,
    /// The writer names the owner.
    MentionsMe = 2,
    /// From one of the boss's addresses.
    Boss = 2,
    /// A bill that the owner has to pay is due within three days, or just overdue.
    BillDue = 8,
    /// A deadline passed in the last few days.
    Overdue = 2,
    /// It asks the owner for something.
    Asks = 2,
    /// It presses for speed.
    Urgent = 1,
    /// The owner is in To, among at most three.
    FewRecipients = 3,
    /// The owner has written to this sender.
    KnownSender = 2,
    /// The owner answers much of this sender's mail.
    OftenAnswered = 1,
    /// It answers something that the owner wrote.
    MyThread = 2,
    /// The sender wrote again before the owner answered.
    Reminder = 1,
    /// An invitation waits for an answer.
    Invitation = 6,
    /// Two events overlap.
    Clash = 12,
    /// The owner is not in To.
    NotAddressed = -3,
    /// It has no ask, deadline or debt.
    NothingAsked = -3,
    /// It says that nothing more is needed.
    Closing = -6,
    /// The owner leaves this sender's mail unanswered.
    RarelyAnswered = -2,
    /// A program wrote it.
    Automated = -2,
    /// It has waited; counted once for every three days.
    Aging = -2,
    /// A newsletter or promotion. It earns nothing else.
    Bulk = -5,
    /// The owner has answered, or the bill is settled. It earns nothing else.
    Answered = -5,
    /// The sender's address failed the provider's check. It earns nothing else.
    Forged = -5,
}

/// The owner's changes to the default points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Points(pub BTreeMap<Signal, i32>);

impl Points {
    pub const LIMIT: i32 = 100;

    pub fn of(&self, signal: Signal) -> i32 {
        self.0.get(&signal).copied().unwrap_or(signal.default_points())
    }
}
