//! One tool call on one page: its deadline, its operations, and the reply that it builds.

use std::time::{Duration, Instant};

use bridge_core::{Fault, Lease, origin};
use bridge_protocol::{
    BridgeError, Capability, ElementDetail, ErrorCode, Operation, Outcome, Picture, ToolCall, ToolData, ToolResponse,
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
        Self { lease, link, memory, lines: Vec::new(), picture: None, data, answered: false, picked: None, deadline }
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
        let operation = operation.into();
        self.require(operation.policy().capability)?;
        let left_ms = self.deadline.saturating_duration_since(Instant::now()).as_millis() as u32;
        if left_ms == 0 {
            return Err(BridgeError::new(ErrorCode::Timeout, "The call's time ran out.").into());
        }
        let mut result = self.link.run(operation, left_ms.min(limit_ms)).await?;
        if origin::web_url(&result.page.url).is_some_and(|url| origin::is_forbidden(&url, &self.lease.forbidden_ports))
        {
            return Err(BridgeError::new(
                ErrorCode::PermissionDenied,
                "The page is now DSH's or the bridge's own, which is never read.",
            )
            .with_hint("Navigate back or elsewhere.")
            .into());
        }
        mask::state(&mut result.page);
        self.picked = result.page.picked.take().or(self.picked.take());
        self.memory.note(result.page);
        self.answered = true;
        Ok(result.outcome)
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
