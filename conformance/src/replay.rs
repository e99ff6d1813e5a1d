//! Turns one recording into a case for each role.

use anyhow::Result;
use serde_json::{Value, json};

use crate::cases::{Case, Parts, Role, Step, Verb};

const RULE: &str = "C5";

pub fn cases(name: &str, steps: &[Step], parts: &Parts) -> Result<[Case; 3]> {
    let case =
        |role, steps| Case { name: format!("{role}/replay-{name}"), role, rule: RULE.into(), needs: Vec::new(), steps };
    Ok([
        case(Role::Host, for_host(steps)),
        case(Role::Provider, for_provider(steps)),
        case(Role::Agent, for_agent(steps, parts)?),
    ])
}

/// All of it, but for the frames that come when the host sees fit.
fn for_host(steps: &[Step]) -> Vec<Step> {
    let is_background =
        |step: &Step| matches!(&step.verb, Verb::Gets(frame) if frame["type"] == "agents" || frame["type"] == "forbid");
    steps.iter().filter(|step| !is_background(step)).cloned().collect()
}

/// The grants and calls, and of each answer the part that all providers must share.
fn for_provider(steps: &[Step]) -> Vec<Step> {
    let is_one_of = |frame: &Value, types: &[&str]| types.iter().any(|name| frame["type"] == *name);
    let adapt = |step: &Step| {
        let verb = match &step.verb {
            Verb::Gets(frame) if is_one_of(frame, &["granted", "revoke", "call", "cancel"]) => {
                Verb::Gets(frame.clone())
            }
            Verb::Sends(frame) if is_one_of(frame, &["result", "failure"]) => Verb::Sends(essentials(frame)),
            _ => return None,
        };
        Some(Step { peer: "p".into(), verb, ..step.clone() })
    };
    steps.iter().filter(|step| step.peer.starts_with("provider")).filter_map(adapt).collect()
}

/// Boxes, prose and evidence differ from browser to browser; what an agent can act on must not.
fn essentials(value: &Value) -> Value {
    const KEPT: [&str; 16] = [
        "type", "id", "error", "code", "page", "title", "url", "outcome", "kind", "nodes", "element", "node", "role",
        "name", "value", "handle",
    ];
    match value {
        // An action's target may be described before the action or after it, so only its handle is certain.
        Value::Object(_) if value["kind"] == "act" && value["element"]["handle"].is_string() => {
            json!({ "kind": "act", "element": { "handle": value["element"]["handle"] } })
        }
        Value::Object(record) => {
            let kept = record.iter().filter(|(key, _)| KEPT.contains(&key.as_str()));
            kept.map(|(key, value)| (key.clone(), essentials(value))).filter(|(_, value)| *value != json!([])).collect()
        }
        Value::Array(nodes) => nodes.iter().filter(|node| node["actionable"] == true).map(essentials).collect(),
        other => other.clone(),
    }
}

/// The tool calls, made in one turn, and the host's answers.
fn for_agent(steps: &[Step], parts: &Parts) -> Result<Vec<Step>> {
    let (mut calls, mut exchanges) = (Vec::new(), Vec::new());
    for step in steps.iter().filter(|step| step.peer.starts_with("agent")) {
        match &step.verb {
            Verb::Sends(frame) if frame["body"]["kind"] == "tool" => {
                calls.push(&frame["body"]["call"]);
                exchanges.extend(
                    parts.expand(&step.place, &format!("requests {}", json!({ "call": frame["body"]["call"] })))?,
                );
            }
            Verb::Gets(frame) if frame["body"]["kind"] == "tool" => {
                let mut body = frame["body"].clone();
                body["text"] = format!("${{text{}}}", calls.len()).into();
                exchanges.extend(parts.expand(&step.place, &format!("responds {body}"))?);
            }
            _ => {}
        }
    }
    let shown: Value = (1..=calls.len()).map(|number| json!({ "$has": format!("${{text{number}}}") })).collect();
    let place = steps.first().map_or("", |step| &step.place);
    let start = parts.expand(place, &format!("turn-starts {}", json!(calls)))?;
    Ok([start, exchanges, parts.expand(place, &format!("turn-ends {shown}"))?].concat())
}
