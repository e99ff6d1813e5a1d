//! Turns a provider's handles into short refs, and back.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bridge_protocol::{BridgeError, ErrorCode, Target};

/// The highest ref given so far to an agent, or on a page.
#[derive(Clone, Default)]
pub struct RefCounter(Arc<AtomicU32>);

pub(crate) struct Refs {
    /// The agent's and the page's. A new ref is above both, so an old or foreign one never names anything here.
    counters: [RefCounter; 2],
    by_handle: HashMap<Arc<str>, u32>,
    by_number: HashMap<u32, Arc<str>>,
    /// Refs above this came with a failure, which does not say what document they are from.
    confirmed: u32,
}

pub(crate) fn number_in(text: &str) -> Option<u32> {
    text.trim_matches(['[', ']']).strip_prefix('e')?.parse().ok()
}

impl Refs {
    pub fn new(counters: [RefCounter; 2]) -> Self {
        Self { counters, by_handle: HashMap::new(), by_number: HashMap::new(), confirmed: 0 }
    }

    pub fn number(&mut self, handle: &str) -> u32 {
        if let Some(&known) = self.by_handle.get(handle) {
            return known;
        }
        let number = self.highest() + 1;
        for counter in &self.counters {
            counter.0.store(number, Ordering::Relaxed);
        }
        let handle: Arc<str> = handle.into();
        self.by_handle.insert(handle.clone(), number);
        self.by_number.insert(number, handle);
        number
    }

    /// Puts the provider's handle in place of the agent's ref.
    pub fn resolve(&self, target: &mut Target) -> Result<(), BridgeError> {
        let Some(text) = &mut target.ref_ else { return Ok(()) };
        let handle = number_in(text).and_then(|number| self.by_number.get(&number));
        let stale =
            || BridgeError::new(ErrorCode::StaleElement, format!("{text} is not a ref of this page as it is now."));
        *text = handle.ok_or_else(stale)?.to_string();
        Ok(())
    }

    /// All refs so far belong to the document that was last seen.
    pub fn confirm(&mut self) {
        self.confirmed = self.highest();
    }

    pub fn forget_document(&mut self) {
        self.by_handle.retain(|_, number| *number > self.confirmed);
        self.by_number.retain(|number, _| *number > self.confirmed);
        self.by_handle.shrink_to_fit();
        self.by_number.shrink_to_fit();
    }

    fn highest(&self) -> u32 {
        self.counters.iter().map(|counter| counter.0.load(Ordering::Relaxed)).max().unwrap_or(0)
    }
}
