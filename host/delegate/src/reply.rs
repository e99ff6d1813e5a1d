//! What came of a prompt.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::Mode;
use crate::json::text;
use crate::tracker::{Said, Stage, Tracker};

const MAX_EVIDENCE_CHARS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Done,
    /// The turn ended with no text.
    Empty,
    /// The wait ended. DSH carries on.
    Timeout,
    /// The model failed, or DSH stopped in the middle of the turn.
    Error,
    Cancelled,
    /// A plugin rejected the prompt, or DSH is waiting for the person.
    Blocked,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How the answer came: pushed, or asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    Stream,
    Poll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PermissionKind {
    /// DSH is waiting for the person to allow an action.
    Approval,
    /// DSH is waiting for the person to answer.
    Question,
    /// An action was refused, and the model went on without it.
    Denied,
}

/// Something that only the person can settle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Permission {
    pub blocked: bool,
    pub kind: PermissionKind,
    pub tool_name: String,
    pub evidence: String,
    /// How many such things the prompt met.
    pub count: usize,
}

impl Permission {
    pub(crate) fn new(kind: PermissionKind, tool: &str, evidence: &str) -> Self {
        let evidence = match evidence.char_indices().nth(MAX_EVIDENCE_CHARS) {
            Some((end, _)) => format!("{}…", &evidence[..end]),
            None => evidence.to_owned(),
        };
        Self { blocked: true, kind, tool_name: tool.to_owned(), evidence, count: 1 }
    }
}

impl fmt::Display for Permission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tool, evidence) = (&self.tool_name, &self.evidence);
        match self.kind {
            PermissionKind::Approval => {
                write!(formatter, "DSH is waiting for the person to approve {tool:?}, in DSH's window: {evidence:?}")
            }
            PermissionKind::Question => {
                write!(formatter, "DSH is waiting for the person to answer, in DSH's window: {evidence:?}")
            }
            PermissionKind::Denied => write!(
                formatter,
                "DSH was denied {tool:?}: {evidence:?} Only the person can allow it; sending again will not help."
            ),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    /// Names the prompt to [`crate::Client::wait`] and [`crate::Client::cancel_prompt`].
    pub request_id: String,
    pub status: Status,
    /// The final answer, with no reasoning and no remarks made between tool calls. Partial unless `status` is `Done`.
    pub text: String,
    pub turn: Option<u64>,
    /// DSH's own reason for ending the turn.
    pub reason: Option<Value>,
    pub elapsed_ms: u64,
    pub via: Via,
    pub mode: Mode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub running_when_sent: Option<bool>,
    pub image_count: usize,
    /// How many times the model was asked to go on.
    pub continued: u32,
    /// The text still ends at the model's output limit.
    pub truncated: bool,
    /// What the model said last, when another prompt joined the turn after this one had its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_steer: Option<String>,
    /// Why the status is not `Done`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub permission: Option<Permission>,
    /// Why the answer was polled for, when that was not asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stream_error: Option<String>,
}

impl Reply {
    /// Whether DSH still has the prompt, so that [`crate::Client::wait`] can get its answer.
    pub fn is_pending(&self) -> bool {
        self.status == Status::Timeout || (self.status == Status::Blocked && self.reason.is_none())
    }
}

/// What came of one turn. A reply joins these.
pub(crate) struct Outcome {
    pub status: Status,
    pub said: Said,
    pub note: Option<String>,
}

impl Outcome {
    fn failed(status: Status, note: impl Into<String>) -> Self {
        Self { status, said: Said::default(), note: Some(note.into()) }
    }

    pub fn timeout() -> Self {
        Self::failed(Status::Timeout, "The wait ended before the answer came. DSH still has the prompt.")
    }

    /// For a prompt that has ended, or cannot go on by itself.
    pub fn of(tracker: &Tracker) -> Self {
        match (&tracker.stage, tracker.awaited()) {
            (Stage::Ended { reason }, _) => Self::ended(tracker, reason),
            (Stage::Removed, _) => Self::failed(Status::Cancelled, "The prompt was removed from DSH's queue."),
            (_, Some(awaited)) => Self::failed(Status::Blocked, awaited.to_string()),
            _ => Self::failed(
                Status::Blocked,
                "The turn ahead was stopped, and DSH has paused its queue. This prompt runs once the conversation \
                 gets another.",
            ),
        }
    }

    fn ended(tracker: &Tracker, reason: &Value) -> Self {
        let done = |said: Said| Self { status: Status::Done, said, note: None };
        if let Some(own) = &tracker.before_steer {
            return done(own.clone());
        }
        let said = tracker.last.clone().unwrap_or_default();
        let error = &reason["error"];
        let failure = match text(&reason["kind"]) {
            "completed" | "max-tokens" => return done(said),
            // What was rejected is a later prompt that tried to join the turn.
            "blocked" if tracker.last.is_some() && !said.calls_tools => return done(said),
            "blocked" => Self::failed(Status::Blocked, "A DSH plugin rejected the prompt. DSH's window may say why."),
            "error" if error["code"] == "EMPTY_RESPONSE" => return done(Said::default()),
            "error" => Self::failed(
                Status::Error,
                format!("The turn failed ({}): {}", text(&error["code"]), text(&error["message"])),
            ),
            "aborted" if reason["reason"]["kind"] != "disposed" => {
                Self::failed(Status::Cancelled, "The turn was cancelled.")
            }
            _ => Self::failed(
                Status::Error,
                "DSH stopped in the middle of the turn. Some of the work may be done: check before sending again.",
            ),
        };
        Self { said: if said.calls_tools { Said::default() } else { said }, ..failure }
    }
}
