use std::time::Duration;

use super::failure::{Failure, Retry};
use crate::Result;
use crate::budget::Budget;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
const RETRIES_AFTER_FAULTS: u32 = 3;
const RETRIES_AFTER_REFUSALS: u32 = 5;

/// How far a request may be repeated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Repeat {
    /// Running it twice would bill or store twice.
    OnlyIfRefused,
    Freely,
    /// Giving up would waste results that are paid for, so refusals are waited out until the deadline.
    Patiently,
}

pub(crate) struct Backoff {
    repeat: Repeat,
    refusals: u32,
    faults: u32,
}

impl Backoff {
    pub fn new(repeat: Repeat) -> Self {
        Self { repeat, refusals: 0, faults: 0 }
    }

    /// Waits for the next attempt, or gives the failure's error at once if there should be none.
    pub async fn pause(&mut self, failure: Failure, budget: &Budget) -> Result<()> {
        let Failure { mut error, retry, wait, .. } = failure;
        let allowed = match retry {
            Retry::Never => false,
            Retry::Refused => self.repeat == Repeat::Patiently || self.refusals < RETRIES_AFTER_REFUSALS,
            Retry::Faulted => self.repeat != Repeat::OnlyIfRefused && self.faults < RETRIES_AFTER_FAULTS,
        };
        if !allowed {
            return Err(error);
        }
        let retries = if retry == Retry::Refused { &mut self.refusals } else { &mut self.faults };
        let growing = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(*retries)).min(LONGEST_PAUSE);
        let pause = growing.max(wait.unwrap_or_default());
        if pause >= budget.left() {
            error.message += &format!(" A wait of {:.0} s would pass the deadline.", pause.as_secs_f64().ceil());
            return Err(error);
        }
        *retries += 1;
        budget.pause(pause).await
    }
}
