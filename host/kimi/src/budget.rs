use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use crate::{CancellationToken, Code, Error, Result};

/// The time that one call may take, and its caller's way to end it sooner.
pub(crate) struct Budget {
    length: Duration,
    deadline: Instant,
    setting: &'static str,
    cancel: CancellationToken,
}

impl Budget {
    /// `setting` is what the user would raise to get more time.
    pub fn new(milliseconds: u64, setting: &'static str, cancel: &CancellationToken) -> Self {
        let length = Duration::from_millis(milliseconds);
        Self { length, deadline: Instant::now() + length, setting, cancel: cancel.clone() }
    }

    /// A short extra time for tidying up, which no cancel cuts short.
    pub fn grace(&self) -> Self {
        Self::new(5000, self.setting, &CancellationToken::new())
    }

    pub fn left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub async fn run<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        tokio::select! {
            biased;
            () = self.cancel.cancelled() => {
                Err(Error::new(Code::Cancelled, "The call was cancelled.", "Nothing more is sent for it."))
            }
            () = sleep_until(self.deadline) => Err(Error::new(
                Code::Timeout,
                format!("The call timed out: Kimi did not finish within {} ms.", self.length.as_millis()),
                format!("Try again, or raise {}.", self.setting),
            )),
            value = work => Ok(value),
        }
    }

    pub async fn pause(&self, length: Duration) -> Result<()> {
        self.run(sleep(length)).await
    }
}
