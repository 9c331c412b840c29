//! The one source of the time, so that a test can run a month in a minute.

use std::{ops::Range, time::Duration};

use jiff::{SignedDuration, Timestamp};
use steward_domain::time::shifted;
use tokio::sync::watch;

/// Timers stand still while a machine sleeps, so a long wait looks at the wall clock this often.
const GLANCE: Duration = Duration::from_secs(30);

#[derive(Clone, Default)]
pub enum Clock {
    #[default]
    System,
    /// Moves only when its sender moves it.
    Manual(watch::Receiver<Timestamp>),
}

impl Clock {
    pub fn now(&self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::Manual(time) => *time.borrow(),
        }
    }

    /// Now, without the fraction of a second that nobody wants to read.
    pub fn second(&self) -> Timestamp {
        let now = self.now();
        Timestamp::from_second(now.as_second()).unwrap_or(now)
    }

    pub async fn sleep_until(&self, time: Timestamp) {
        self.sleep_through(Timestamp::MIN..time).await
    }

    /// Counts from this call, time asleep included. It also ends when the clock is set back, which could otherwise
    /// make it last for days.
    pub fn sleep(&self, length: SignedDuration) -> impl Future<Output = ()> {
        let now = self.now();
        self.sleep_through(now..shifted(now, length))
    }

    async fn sleep_through(&self, span: Range<Timestamp>) {
        match self {
            Self::System => {
                while let Some(now) = Some(self.now()).filter(|now| span.contains(now)) {
                    tokio::time::sleep(span.end.duration_since(now).unsigned_abs().min(GLANCE)).await;
                }
            }
            Self::Manual(now) => {
                if now.clone().wait_for(|now| !span.contains(now)).await.is_err() {
                    std::future::pending().await
                }
            }
        }
    }
}
