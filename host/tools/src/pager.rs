//! Fits lines to a budget, and keeps what is left behind a cursor.

use std::collections::VecDeque;
use std::sync::Arc;

use bridge_core::Fault;
use bridge_protocol::{BridgeError, ErrorCode, Outcome, PageNode, SnapshotOperation, SnapshotOutcome};

use crate::PageLink;
use crate::render::lines::{self, Line};
use crate::render::tokens;
use crate::visit::{Visit, wrong_outcome};

const KEPT_CURSORS: usize = 4;
const CLIPPED_NOTE: &str = "+N: characters clipped; `text` gives them";
/// Room for the two closing lines.
const RESERVED_TOKENS: usize = 30;
const RESERVED_CHARS: usize = 80;
const LONGEST_RUN: usize = 1200;

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    tokens: usize,
    chars: usize,
    lines: usize,
}

impl Budget {
    pub fn of_tokens(tokens: u32) -> Self {
        Self { tokens: tokens as usize, chars: usize::MAX, lines: usize::MAX }
    }

    /// A size in characters takes the place of the default one in tokens.
    pub fn limited_to(self, max_nodes: Option<u32>, max_chars: Option<u32>) -> Self {
        let lines = max_nodes.map_or(self.lines, |nodes| nodes as usize);
        max_chars.map_or(Self { lines, ..self }, |chars| Self { tokens: usize::MAX, chars: chars as usize, lines })
    }

    /// Longer text is broken over lines, so that no single line overruns the budget.
    pub fn longest_run(self) -> usize {
        LONGEST_RUN.min(self.chars / 3)
    }

    /// Says whether the text fitted.
    fn spend(&mut self, text: &str) -> bool {
        let (tokens, chars) = (tokens::estimate(text) + 1, text.chars().count() + 1);
        let fits = tokens <= self.tokens && chars <= self.chars;
        (self.tokens, self.chars) = (self.tokens.saturating_sub(tokens), self.chars.saturating_sub(chars));
        fits
    }
}

/// Lines that have not been given to the agent yet, and how to get those after them.
#[derive(Clone, Default)]
pub(crate) struct Backlog {
    lines: Arc<[Line]>,
    next: usize,
    rest: Option<SnapshotOperation>,
    /// The start of a table row whose end is in the next part.
    carried: Vec<PageNode>,
}

impl<T: Into<Line>> FromIterator<T> for Backlog {
    fn from_iter<I: IntoIterator<Item = T>>(lines: I) -> Self {
        Self { lines: lines.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

#[derive(Default)]
pub(crate) struct Cursors {
    issued: u32,
    kept: VecDeque<(String, Backlog)>,
}

impl Cursors {
    pub fn clear(&mut self) {
        self.kept.clear();
    }

    fn keep(&mut self, backlog: Backlog) -> String {
        self.issued += 1;
        let token = format!("c{}", self.issued);
        self.kept.push_front((token.clone(), backlog));
        self.kept.truncate(KEPT_CURSORS);
        token
    }

    pub fn find(&self, token: &str) -> Result<Backlog, BridgeError> {
        let found = self.kept.iter().find(|(known, _)| known == token);
        found.map(|(_, backlog)| backlog.clone()).ok_or_else(stale_cursor)
    }
}

fn stale_cursor() -> BridgeError {
    BridgeError::new(ErrorCode::InvalidValue, "The cursor is unknown, old, or from before the page changed.")
        .with_hint("Call again without it.")
}

impl<L: PageLink> Visit<'_, L> {
    pub async fn snapshot(&mut self, operation: SnapshotOperation) -> Result<SnapshotOutcome, Fault> {
        match self.run(operation).await? {
            Outcome::Snapshot(snapshot) => Ok(snapshot),
            _ => Err(wrong_outcome()),
        }
    }

    pub fn backlog_of(
        &mut self,
        operation: SnapshotOperation,
        mut nodes: Vec<PageNode>,
        resume: Option<String>,
        budget: Budget,
    ) -> Backlog {
        let carried = if resume.is_some() { nodes.split_off(lines::start_of_open_row(&nodes)) } else { Vec::new() };
        let lines = lines::render(nodes, &mut self.memory.refs, budget.longest_run(), self.data.is_some());
        let rest = resume.map(|resume| SnapshotOperation { resume: Some(resume), ..operation });
        Backlog { lines: lines.into(), next: 0, rest, carried }
    }

    /// Adds as many lines as fit beside the reply so far and the footer, and always at least one.
    pub async fn page_out(&mut self, mut backlog: Backlog, whole: Budget, footer: Vec<String>) -> Result<(), Fault> {
        let mut budget = whole;
        budget.tokens = budget.tokens.saturating_sub(RESERVED_TOKENS);
        budget.chars = budget.chars.saturating_sub(RESERVED_CHARS);
        for fixed in self.lines.iter().chain(&footer) {
            budget.spend(fixed);
        }
        let (mut given, mut clipped) = (0, false);
        loop {
            if let Some(line) = backlog.lines.get(backlog.next) {
                if !(budget.spend(&line.text) && given < budget.lines) && given > 0 {
                    break;
                }
                (given, clipped, backlog.next) = (given + 1, clipped || line.clipped, backlog.next + 1);
                self.add(line.clone());
                continue;
            }
            // A search goes on only when asked to.
            let Some(operation) = backlog.rest.take_if(|rest| rest.find.is_none() || given == 0) else { break };
            let document = self.memory.state.as_ref().map(|state| state.document.clone());
            let part = self.snapshot(operation.clone()).await?;
            if self.memory.state.as_ref().map(|state| &state.document) != document.as_ref() {
                return Err(stale_cursor().into());
            }
            backlog.carried.extend(part.nodes);
            backlog = self.backlog_of(operation, backlog.carried, part.resume, whole);
        }
        self.lines.extend(footer);
        self.lines.extend(clipped.then(|| CLIPPED_NOTE.to_owned()));
        if backlog.next < backlog.lines.len() || backlog.rest.is_some() {
            let token = self.memory.cursors.keep(backlog);
            self.lines.push(format!("more: browser_observe cursor \"{token}\""));
            if let Some(data) = &mut self.data {
                data.cursor = Some(token);
            }
        }
        Ok(())
    }
}
