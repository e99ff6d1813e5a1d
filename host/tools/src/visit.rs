//! One tool call on one page: its deadline, its operations, and the reply that it builds.

use std::time::{Duration, Instant};

use bridge_core::{Fault, Lease, origin};
use bridge_protocol::{
    BridgeError, CallResult, Capability, ElementDetail, ErrorCode, Operation, Outcome, Picture, SnapshotOutcome,
    ToolCall, ToolData, ToolResponse,
};

use crate::render::lines::{self, Line};
use crate::render::{mask, page, text};
use crate::{Memory, PageLink};

pub(crate) struct Visit<'a, L> {
    pub lease: &'a Lease,
    pub link: &'a L,
    pub memory: &'a mut Memory,
    /// The reply so far.
    pub lines: Vec<String>,
    pub picture: Option<Picture>,
    pub data: Option<ToolData>,
    /// Whether the page has answered in this call, so that `memory.state` is current.
    answered: bool,
    /// The view that came with the last operation, for `follow_up`.
    pub early_view: Option<SnapshotOutcome>,
    picked: Option<ElementDetail>,
    deadline: Instant,
}

/// A provider answered with another operation's kind of outcome.
pub(crate) fn wrong_outcome() -> Fault {
    BridgeError::new(ErrorCode::Internal, "The page's provider answered a different operation.").into()
}

impl<'a, L: PageLink> Visit<'a, L> {
    pub fn new(lease: &'a Lease, link: &'a L, memory: &'a mut Memory, call: &ToolCall, with_data: bool) -> Self {
        let deadline = Instant::now() + Duration::from_millis(call.policy().deadline_ms.unwrap_or_default().into());
        let data = with_data.then(|| ToolData { page: Some(lease.alias.clone()), ..ToolData::default() });
        let (lines, picture, answered, early_view, picked) = Default::default();
        Self { lease, link, memory, lines, picture, data, answered, early_view, picked, deadline }
    }

    pub fn can(&self, capability: &Capability) -> bool {
        self.lease.capabilities.contains(capability)
    }

    pub fn require(&self, capability: Option<Capability>) -> Result<(), BridgeError> {
        match capability.filter(|capability| !self.can(capability)) {
            Some(missing) => {
                let message = format!("The provider of {} does not offer `{missing}`.", self.lease.alias);
                Err(BridgeError::new(ErrorCode::UnsupportedOperation, message))
            }
            None => Ok(()),
        }
    }

    pub fn url(&self) -> &str {
        self.memory.state.as_ref().filter(|_| self.answered).map_or(&self.lease.url, |state| &state.url)
    }

    pub fn is_blocked_by_dialog(&self) -> bool {
        self.answered && self.memory.state.as_ref().is_some_and(|state| state.dialog.is_some())
    }

    pub fn header(&self) -> String {
        page::header(&self.lease.alias, self.memory.state.as_ref())
    }

    pub fn shorten_deadline(&mut self, limit_ms: u32) {
        self.deadline = self.deadline.min(Instant::now() + Duration::from_millis(limit_ms.into()));
    }

    pub async fn run(&mut self, operation: impl Into<Operation>) -> Result<Outcome, Fault> {
        self.run_within(operation, u32::MAX).await
    }

    pub async fn run_within(&mut self, operation: impl Into<Operation>, limit_ms: u32) -> Result<Outcome, Fault> {
        let mut outcomes = self.run_ahead(operation.into(), Vec::new(), limit_ms).await?;
        outcomes.pop().ok_or_else(wrong_outcome)
    }

    /// Gives the operation's outcome, and those of as many of `next` as the provider went on to. A view at their end
    /// becomes `early_view`.
    pub async fn run_ahead(
        &mut self,
        operation: Operation,
        mut next: Vec<Operation>,
        limit_ms: u32,
    ) -> Result<Vec<Outcome>, Fault> {
        self.early_view = None;
        self.require(operation.policy().capability)?;
        let left_ms = self.deadline.saturating_duration_since(Instant::now()).as_millis() as u32;
        if left_ms == 0 {
            return Err(BridgeError::new(ErrorCode::Timeout, "The call's time ran out.").into());
        }
        next.retain(|later| {
            self.can(&Capability::RunsAhead) && later.policy().capability.is_none_or(|needed| self.can(&needed))
        });
        let kinds: Vec<_> = [&operation].into_iter().chain(&next).map(Operation::tag).collect();
        let were_asked_for = |done: &[Outcome]| {
            done.len() < kinds.len() && done.iter().zip(&kinds).all(|(outcome, kind)| outcome.tag() == *kind)
        };
        let CallResult { mut page, outcome, mut done, .. } =
            match self.link.run(operation, next, left_ms.min(limit_ms)).await {
                Ok(result) if were_asked_for(&result.done) => result,
                Err(fault) if were_asked_for(&fault.done) => return Err(fault),
                _ => return Err(wrong_outcome()),
            };
        if origin::web_url(&page.url).is_some_and(|url| origin::is_forbidden(&url, &self.lease.forbidden_ports)) {
            let message = "The page is now DSH's or the bridge's own, which is never read.";
            let error = BridgeError::new(ErrorCode::PermissionDenied, message).with_hint("Navigate back or elsewhere.");
            return Err(Fault { done: done.into(), ..error.into() });
        }
        mask::state(&mut page);
        self.picked = page.picked.take().or(self.picked.take());
        self.memory.note(page);
        self.answered = true;
        match outcome {
            Outcome::Snapshot(view) if !done.is_empty() && kinds[done.len()] == "snapshot" => {
                self.early_view = Some(view);
            }
            outcome => done.push(outcome),
        }
        Ok(done)
    }

    pub fn add(&mut self, line: Line) {
        self.lines.push(line.text);
        if let Some(data) = &mut self.data {
            data.nodes.extend(line.nodes);
        }
    }

    pub fn into_response(mut self, outcome: Result<(), Fault>) -> ToolResponse {
        let mut opening = Vec::new();
        if self.answered {
            self.memory.refs.confirm();
        }
        let error = outcome.err().map(|fault| {
            let error = text::clean_error(fault.error);
            opening.push(text::error_line(&error));
            opening.extend(
                fault.nodes.into_iter().map(|node| format!("  {}", lines::with_ref(node, &mut self.memory.refs))),
            );
            error
        });
        let state = self.memory.state.as_ref().filter(|_| self.answered);
        opening.extend(state.and_then(|state| state.build_error.as_ref()).map(page::build_error));
        opening.extend(state.and_then(|state| state.dialog.as_ref()).map(page::dialog));
        opening.extend(self.picked.map(|element| page::picked(element, &mut self.memory.refs)));
        opening.append(&mut self.lines);
        let data = self.data.map(|data| ToolData { state: state.cloned(), ..data });
        ToolResponse { text: opening.join("\n"), error, picture: self.picture, data }
    }
}
