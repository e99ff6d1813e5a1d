//! Follows one prompt through a conversation's log, with no I/O.
//!
//! DSH's events do not say which prompt a turn answers, and a rejected prompt never becomes a message. What they do
//! give is every change to the inbox, so the prompt is followed by its place there until a turn takes it.

use serde_json::Value;

use crate::history::{blocks, text_of};
use crate::json::{items, text};
use crate::{Event, Permission, PermissionKind};

/// Tools that return only when the person has answered.
const QUESTION_TOOLS: [&str; 2] = ["ask_user_question", "exit_plan_mode"];
const DENIAL_CODES: [&str; 2] = ["FS_SANDBOX_DENIED", "FS_PERMISSION_DENIED"];
/// The shell tools report a denial in their output only, on a line of its own.
const SHELL_TOOLS: [&str; 2] = ["bash", "pwsh"];
const SHELL_DENIAL: &str = "[sandbox: file access denied";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Unseen,
    Queued {
        list: String,
        index: u64,
        item_id: String,
        /// The reason with which a turn ahead ended badly. DSH then leaves its queue alone until a new prompt comes.
        paused_by: Option<Value>,
    },
    /// Taken out of the queue. It comes back at once when the person only moved it.
    Removed,
    Running,
    Ended {
        reason: Value,
    },
}

/// One message of the model.
#[derive(Clone, Debug, Default)]
pub struct Said {
    pub text: String,
    pub calls_tools: bool,
    pub truncated: bool,
    pub interrupted: bool,
}

impl Said {
    fn is_answer(&self) -> bool {
        self.truncated || !(self.calls_tools || self.interrupted)
    }
}

/// A tool call or an approval that has not ended.
struct Open {
    id: String,
    tool: String,
    waits_for: Option<(PermissionKind, String)>,
}

#[derive(Default)]
pub struct Tracker {
    request_id: String,
    pub stage: Stage,
    pub turn: Option<u64>,
    /// The model's newest message since the prompt was taken.
    pub last: Option<Said>,
    /// The prompt's own answer, when it was finished before another prompt joined the turn.
    pub before_steer: Option<Said>,
    pub denials: Vec<Permission>,
    open: Vec<Open>,
}

impl Tracker {
    pub fn new(request_id: &str) -> Self {
        Self { request_id: request_id.to_owned(), ..Self::default() }
    }

    /// What DSH is waiting for the person to decide, in this prompt's turn or the one ahead of it.
    pub fn awaited(&self) -> Option<Permission> {
        self.open.iter().find_map(|open| {
            let (kind, evidence) = open.waits_for.as_ref()?;
            Some(Permission::new(*kind, &open.tool, evidence))
        })
    }

    pub fn read(&mut self, event: &Event) {
        if matches!(self.stage, Stage::Ended { .. }) {
            return;
        }
        let data = &event.data;
        let running = self.stage == Stage::Running;
        match event.kind.as_str() {
            "agent/inbox/spliced" => self.splice(event),
            "turn/start" => self.pause(None),
            "turn/end" => self.end_turn(&data["reason"]),
            "user/message" if running && data["source"]["kind"] == "user" && self.before_steer.is_none() => {
                self.before_steer = self.last.take_if(|said| said.is_answer());
            }
            "assistant/message" if running => self.last = Some(said(data)),
            "tool/call" => self.open_call(&data["callId"], data),
            "tool/result" => {
                self.close_call(&data["message"]["toolCallId"], &data["message"]["content"], &data["error"])
            }
            // The `ptc` preset calls tools from code, and logs those calls in a form of its own.
            "tool/ptc-dispatch-start" => self.open_call(&data["subCallId"], data),
            "tool/ptc-dispatch" => self.close_call(&data["subCallId"], &data["content"], &data["error"]),
            "approval/asked" => self.open.push(Open {
                id: text(&data["id"]).to_owned(),
                tool: text(&data["toolName"]).to_owned(),
                waits_for: Some((PermissionKind::Approval, text(&data["reason"]).to_owned())),
            }),
            "approval/decided" => {
                let tool = self.close(&data["id"]);
                if let outcome @ ("rejected" | "unavailable") = text(&data["outcome"]) {
                    self.deny(&tool, &format!("The approval was {outcome}."));
                }
            }
            _ => {}
        }
        if running {
            self.turn = data["turn"].as_u64().or(self.turn);
        }
    }

    fn splice(&mut self, event: &Event) {
        let (data, inserted) = (&event.data, event.inserted());
        let start = data["start"].as_u64().unwrap_or(0);
        let removed = data["removedCount"].as_u64().unwrap_or(0);
        if let Some(offset) = inserted.iter().position(|message| message["source"]["rpcId"] == *self.request_id) {
            // An edit in place wakes nothing; a new insertion does.
            let paused_by = if let Stage::Queued { paused_by, .. } = &mut self.stage { paused_by.take() } else { None };
            let (list, item_id) = (text(&data["target"]).to_owned(), text(&inserted[offset]["id"]).to_owned());
            self.stage = Stage::Queued { list, index: start + offset as u64, item_id, paused_by };
        } else if let Stage::Queued { list, index, .. } = &mut self.stage
            && data["target"] == **list
            && *index >= start
        {
            if *index >= start + removed {
                *index = *index - removed + inserted.len() as u64;
            } else {
                self.stage = if data["outcome"] == "canceled" { Stage::Removed } else { Stage::Running };
            }
        }
    }

    fn pause(&mut self, reason: Option<Value>) {
        if let Stage::Queued { paused_by, .. } = &mut self.stage {
            *paused_by = reason;
        }
    }

    fn end_turn(&mut self, reason: &Value) {
        self.open.clear();
        if self.stage == Stage::Running {
            self.stage = Stage::Ended { reason: reason.clone() };
        } else if !matches!(text(&reason["kind"]), "completed" | "max-tokens") {
            self.pause(Some(reason.clone()));
        }
    }

    fn open_call(&mut self, id: &Value, call: &Value) {
        let tool = text(&call["name"]);
        let waits_for =
            QUESTION_TOOLS.contains(&tool).then(|| (PermissionKind::Question, question(&call["arguments"])));
        self.open.push(Open { id: text(id).to_owned(), tool: tool.to_owned(), waits_for });
    }

    fn close_call(&mut self, id: &Value, content: &Value, error: &Value) {
        let tool = self.close(id);
        if DENIAL_CODES.contains(&text(&error["code"])) {
            self.deny(&tool, text_of(content).lines().next().unwrap_or_default());
        } else if SHELL_TOOLS.contains(&tool.as_str())
            && let Some(line) = text_of(content).lines().find(|line| line.starts_with(SHELL_DENIAL))
        {
            self.deny(&tool, line);
        }
    }

    fn close(&mut self, id: &Value) -> String {
        let index = self.open.iter().position(|open| *id == *open.id);
        index.map(|index| self.open.remove(index).tool).unwrap_or_default()
    }

    fn deny(&mut self, tool: &str, evidence: &str) {
        if self.stage == Stage::Running {
            self.denials.push(Permission::new(PermissionKind::Denied, tool, evidence));
        }
    }
}

fn said(data: &Value) -> Said {
    let content = &data["message"]["content"];
    // The turn's own reason will not do: it stays `max-tokens` when a later step ends well.
    let finish =
        items(&data["stream"]).iter().rev().map(|entry| &entry["chunk"]).find(|chunk| chunk["type"] == "finish");
    Said {
        text: text_of(content),
        calls_tools: blocks(content, "tool-call").next().is_some(),
        truncated: finish.is_some_and(|finish| finish["reason"]["kind"] == "max-tokens"),
        interrupted: data["interrupted"] == true,
    }
}

fn question(arguments: &Value) -> String {
    let parsed = arguments.as_str().and_then(|json| serde_json::from_str::<Value>(json).ok());
    let arguments = parsed.as_ref().unwrap_or(arguments);
    let asked: Vec<&str> = items(&arguments["questions"]).iter().map(|entry| text(&entry["question"])).collect();
    if asked.is_empty() { text(&arguments["plan"]).to_owned() } else { asked.join(" ") }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn event(kind: &str, data: Value) -> Event {
        Event { kind: kind.to_owned(), seq: 0, time: 0, data }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// The tracker sees only splices, and none from before its prompt; the model here holds the whole inbox.
        #[test]
        fn a_prompt_is_followed_through_any_splices(
            ahead in 0..4usize,
            splices in prop::collection::vec((any::<bool>(), 0..6usize, 0..3usize, 0..3usize, any::<bool>()), 0..12),
        ) {
            let mut inbox = vec![false; ahead];
            inbox.push(true);
            let mut tracker = Tracker::new("ours");
            let ours = json!({ "target": "next-turn", "start": ahead, "inserted": [{ "source": { "rpcId": "ours" } }] });
            tracker.read(&event("agent/inbox/spliced", ours));
            for (same_list, start, removed, inserted, cancelled) in splices {
                let start = start.min(inbox.len());
                let removed = removed.min(inbox.len() - start);
                tracker.read(&event("agent/inbox/spliced", json!({
                    "target": if same_list { "next-turn" } else { "next-step" },
                    "start": start,
                    "removedCount": removed,
                    "inserted": vec![json!({ "source": { "rpcId": "theirs" } }); inserted],
                    "outcome": cancelled.then_some("canceled"),
                })));
                if same_list {
                    inbox.splice(start..start + removed, vec![false; inserted]);
                }
                let Some(place) = inbox.iter().position(|&is_ours| is_ours) else {
                    prop_assert_eq!(tracker.stage, if cancelled { Stage::Removed } else { Stage::Running });
                    return Ok(());
                };
                let is_in_place = matches!(tracker.stage, Stage::Queued { index, .. } if index == place as u64);
                prop_assert!(is_in_place);
            }
        }
    }

    #[test]
    fn a_question_from_code_is_awaited_until_it_returns() {
        let mut tracker = Tracker::new("ours");
        let arguments = json!({ "questions": [{ "question": "Which?" }] });
        let call = json!({ "subCallId": "1", "name": "ask_user_question", "arguments": arguments });
        tracker.read(&event("tool/ptc-dispatch-start", call.clone()));
        assert_eq!(tracker.awaited().unwrap().evidence, "Which?");
        tracker.read(&event("tool/ptc-dispatch", call));
        assert_eq!(tracker.awaited(), None);
    }

    #[test]
    fn only_a_shell_can_report_a_denial_in_its_output() {
        let mut tracker = Tracker { stage: Stage::Running, ..Tracker::new("ours") };
        let content = json!([{ "type": "text", "text": "out\n[sandbox: file access denied under read-only mode]" }]);
        for tool in ["read", "bash"] {
            tracker.read(&event("tool/call", json!({ "callId": tool, "name": tool })));
            tracker.read(&event("tool/result", json!({ "message": { "toolCallId": tool, "content": content } })));
        }
        let tools: Vec<&str> = tracker.denials.iter().map(|denial| denial.tool_name.as_str()).collect();
        assert_eq!(tools, ["bash"]);
    }
}
