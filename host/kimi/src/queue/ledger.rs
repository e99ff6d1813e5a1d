//! What is known of an account's rate limit, and what follows from it. Times are Unix milliseconds, passed in.

use serde::{Deserialize, Serialize};

use crate::api::LOWEST_TIER_PER_MINUTE;

/// A minute, and a little more since the service counts from a request's arrival.
const WINDOW: u64 = 60_500;
/// A top-up lifts the limit unannounced, so what was learnt is soon forgotten.
const MEMORY: u64 = 15 * 60_000;
const SECOND_TIER_PER_MINUTE: usize = 200;
/// Four searches, each asking and then answering.
const REQUESTS_IN_A_BURST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Width {
    One,
    /// While the tier is unknown. The second search either overlaps the first, which proves a higher tier, or is
    /// refused, which costs nothing.
    Two,
    Unlimited,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Request {
    start: u64,
    end: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Limit {
    per_minute: usize,
    learnt: u64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// The model requests that were accepted in the last minute, by start.
    requests: Vec<Request>,
    limit: Option<Limit>,
}

impl Ledger {
    /// Also drops times in the future, which a clock that was set back leaves behind.
    pub fn forget_old(&mut self, now: u64) {
        self.requests.retain(|request| (request.start..request.start.saturating_add(WINDOW)).contains(&now));
        self.limit.take_if(|limit| !(limit.learnt..limit.learnt.saturating_add(MEMORY)).contains(&now));
    }

    pub fn learn(&mut self, per_minute: usize, now: u64) {
        self.limit = Some(Limit { per_minute: per_minute.max(1), learnt: now });
    }

    pub fn accepted(&mut self, start: u64, now: u64) {
        let overlapped = self.requests.iter().any(|other| other.end > start);
        let place = self.requests.partition_point(|other| other.start <= start);
        self.requests.insert(place, Request { start, end: now });
        if self.limit.is_none() && (overlapped || self.requests.len() > LOWEST_TIER_PER_MINUTE) {
            self.learn(SECOND_TIER_PER_MINUTE, now);
        }
    }

    pub fn per_minute(&self) -> Option<usize> {
        self.limit.as_ref().map(|limit| limit.per_minute)
    }

    pub fn width(&self) -> Width {
        match self.per_minute() {
            None => Width::Two,
            Some(..REQUESTS_IN_A_BURST) => Width::One,
            Some(_) => Width::Unlimited,
        }
    }

    /// How long until the limit lets the `nth` request from now start, counting from 1.
    pub fn wait_for(&self, nth: usize, now: u64) -> u64 {
        let Some(index) = self.per_minute().and_then(|limit| (self.requests.len() + nth - 1).checked_sub(limit)) else {
            return 0;
        };
        (self.requests.get(index).map_or(now, |request| request.start) + WINDOW).saturating_sub(now)
    }

    /// How long two more requests, one to search and one to answer, would take from now.
    pub fn time_to_answer(&self, now: u64) -> u64 {
        let each = self.requests.iter().map(|request| request.end.saturating_sub(request.start)).max().unwrap_or(0);
        (self.wait_for(1, now) + each).max(self.wait_for(2, now)) + each
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn after(requests: &[(u64, u64)]) -> Ledger {
        let mut ledger = Ledger::default();
        requests.iter().for_each(|(start, end)| ledger.accepted(*start, *end));
        ledger
    }

    #[test]
    fn only_what_the_lowest_tier_forbids_proves_a_higher_one() {
        assert_eq!(after(&[(0, 1), (1, 2), (2, 3)]).width(), Width::Two);
        assert_eq!(after(&[(0, 1), (1, 2), (2, 3), (3, 4)]).width(), Width::Unlimited);
        assert_eq!(after(&[(5, 20), (0, 30)]).width(), Width::Unlimited);
    }

    #[test]
    fn a_second_search_on_the_lowest_tier_waits_for_the_first_request_to_age() {
        let mut ledger = after(&[(0, 2_000), (3_000, 10_000)]);
        ledger.learn(3, 10_000);
        assert_eq!(ledger.width(), Width::One);
        assert_eq!(ledger.wait_for(1, 10_000), 0);
        assert_eq!(ledger.time_to_answer(10_000), WINDOW - 10_000 + 7_000);
    }

    #[test]
    fn a_limit_is_forgotten_in_time_and_when_the_clock_goes_back() {
        for (now, width) in [(1_000 + MEMORY - 1, Width::One), (1_000 + MEMORY, Width::Two), (999, Width::Two)] {
            let mut ledger = Ledger::default();
            ledger.learn(3, 1_000);
            ledger.forget_old(now);
            assert_eq!(ledger.width(), width);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn waiting_as_told_never_breaks_the_limit(limit in 1..6usize, gaps in prop::collection::vec(0..40_000u64, 30)) {
            let (mut ledger, mut now, mut starts) = (Ledger::default(), 0, Vec::new());
            for gap in gaps {
                now += gap;
                ledger.forget_old(now);
                ledger.learn(limit, now);
                now += ledger.wait_for(1, now);
                ledger.accepted(now, now);
                starts.push(now);
            }
            prop_assert!(starts.windows(limit + 1).all(|run| run[limit] - run[0] >= 60_000));
        }
    }
}
