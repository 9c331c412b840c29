//! The one source of the time, so that a test can run a month in a minute.

use std::time::Duration;

use jiff::Timestamp;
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
        match self {
            Self::System => {
                while let Ok(left) = Duration::try_from(time.duration_since(self.now())) {
                    tokio::time::sleep(left.min(GLANCE)).await;
                }
            }
            Self::Manual(now) => {
                if now.clone().wait_for(|now| *now >= time).await.is_err() {
                    std::future::pending().await
                }
            }
        }
    }
}
