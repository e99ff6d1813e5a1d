//! Each result as JSON, as text and as an exit code.

use std::fmt::Write;
use std::process::ExitCode;

use bridge_delegate::{Client, Error, Message, Mode, NewSession, PermissionKind, Reply, Role, Session, Status};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    Failed = 1,
    Environment = 2,
    Usage = 3,
    Empty = 4,
    Timeout = 5,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub struct Failure {
    pub exit: Exit,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { exit: if error.is_usage() { Exit::Usage } else { Exit::Environment }, message: error.to_string() }
    }
}

pub struct Report {
    pub json: Value,
    pub text: String,
    pub exit: Exit,
    /// DSH still has the prompt.
    pub pending: bool,
}

fn joined(mut first: Value, second: impl Serialize) -> Value {
    if let (Some(fields), Value::Object(more)) = (first.as_object_mut(), json!(second)) {
        fields.extend(more);
    }
    first
}

fn word(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

fn describe(session: &Session) -> String {
    let mut line = format!("{} {}", session.session_id, if session.running { "running" } else { "idle" });
    if session.queued > 0 {
        let _ = write!(line, ", {} queued", session.queued);
    }
    format!("{line} {} in {}", json!(session.title.as_deref().unwrap_or_default()), json!(session.cwd))
}

impl Report {
    fn success(json: Value, text: String) -> Self {
        Self { json, text, exit: Exit::Success, pending: false }
    }

    pub fn doctor(dsh: &Client, workspace_id: &str) -> Self {
        let (origin, endpoint, via, route) = (dsh.origin(), dsh.endpoint(), dsh.signed_in_by(), dsh.default_route());
        let text = format!(
            "OK: DSH is reachable\norigin     {origin} ({})\nsign-in    {}\nworkspace  {workspace_id}\nmodel      {}",
            word(endpoint),
            word(via),
            route.map_or_else(|| "none: choose one in DSH".to_owned(), ToString::to_string),
        );
        let reach = json!({ "ok": true, "origin": origin, "endpoint": endpoint, "via": via });
        Self::success(joined(reach, json!({ "workspaceId": workspace_id, "route": route })), text)
    }

    pub fn created(session: &NewSession) -> Self {
        let text = format!("created: session {}, workspace {}", session.session_id, session.workspace_id);
        Self::success(joined(json!(session), json!({ "status": "created" })), text)
    }

    pub fn sent(session_id: &str, new: Option<&NewSession>, request_id: &str, mode: Mode, image_count: usize) -> Self {
        let sent = json!({ "requestId": request_id, "status": "sent", "mode": mode, "imageCount": image_count });
        let text = format!("sent: session {session_id}, request {request_id}\n`wait` gets the answer.");
        Self { pending: true, ..Self::success(joined(joined(json!({ "sessionId": session_id }), new), sent), text) }
    }

    pub fn reply(session_id: &str, new: Option<&NewSession>, reply: &Reply) -> Self {
        let mut lines = vec![format!("{}: session {session_id}, request {}", reply.status, reply.request_id)];
        lines.extend(reply.note.clone());
        if reply.is_pending() {
            lines.push("Do not send it again: `wait` gets the answer, and `cancel` stops it.".to_owned());
        }
        let unsaid =
            reply.permission.iter().filter(|it| it.kind == PermissionKind::Denied || reply.status != Status::Blocked);
        lines.extend(unsaid.map(ToString::to_string));
        if reply.truncated {
            lines.push("The answer is truncated. `wait` with a higher max-continues gets more of it.".to_owned());
        }
        if !reply.text.is_empty() {
            lines.push(format!("\n{}", reply.text));
        }
        if let Some(later) = reply.after_steer.as_ref().filter(|later| !later.is_empty()) {
            lines.push(format!("\nAnother prompt then joined the turn, and DSH ended it with:\n\n{later}"));
        }
        let exit = match reply.status {
            Status::Done => Exit::Success,
            Status::Empty => Exit::Empty,
            Status::Timeout => Exit::Timeout,
            Status::Error | Status::Cancelled | Status::Blocked => Exit::Failed,
        };
        let ids = json!({ "sessionId": session_id, "workspaceId": new.map(|new| &new.workspace_id) });
        Self { json: joined(ids, reply), text: lines.join("\n"), exit, pending: reply.is_pending() }
    }

    pub fn status(session: &Session) -> Self {
        let advice = if session.running { "\nSteer to correct this task; queue anything else." } else { "" };
        let found = json!({ "sessionId": session.session_id, "found": true });
        Self::success(joined(found, session), describe(session) + advice)
    }

    pub fn not_found(session_id: &str) -> Self {
        let text = Error::NoSuchSession(session_id.to_owned()).to_string();
        Self { json: json!({ "sessionId": session_id, "found": false }), text, exit: Exit::Usage, pending: false }
    }

    pub fn messages(session_id: &str, messages: &[Message]) -> Self {
        // Further lines are indented, so that no text passes for another message.
        let entries = messages.iter().map(|message| {
            let speaker = if message.role == Role::User { "user" } else { "DSH" };
            let images = message.image_count.map(|count| format!(", images: {count}")).unwrap_or_default();
            format!("[{speaker}{images}] {}", message.text.replace('\n', "\n  "))
        });
        let text = if messages.is_empty() { "No messages.".to_owned() } else { entries.collect::<Vec<_>>().join("\n") };
        Self::success(json!({ "sessionId": session_id, "count": messages.len(), "messages": messages }), text)
    }

    pub fn cancel(session_id: &str, cancelled: bool) -> Self {
        let text = format!("{}: session {session_id}", if cancelled { "cancelled" } else { "nothing to cancel" });
        Self::success(json!({ "sessionId": session_id, "cancelled": cancelled }), text)
    }

    pub fn list(sessions: &[Session], limit: usize) -> Self {
        let shown = &sessions[..limit.min(sessions.len())];
        let mut lines: Vec<String> = shown.iter().map(describe).collect();
        match sessions.len() - shown.len() {
            0 if shown.is_empty() => lines.push("No conversations.".to_owned()),
            0 => {}
            more => lines.push(format!("{more} more: raise the limit to see them.")),
        }
        Self::success(json!({ "count": shown.len(), "total": sessions.len(), "sessions": shown }), lines.join("\n"))
    }
}
