//! What the schema defines and no passing case has exercised.

use std::collections::BTreeSet;

use bridge_protocol::shapes::{self, Shape};
use serde_json::Value;

use crate::transport::Direction;

/// Each kind of thing to cover, its shape, and where a frame holds one.
static KINDS: [(&str, &Shape, &str); 7] = [
    ("operation", &shapes::OPERATION, "/operation/kind"),
    ("outcome", &shapes::OUTCOME, "/outcome/kind"),
    ("action", &shapes::ACTION, "/operation/action/kind"),
    ("condition", &shapes::CONDITION, "/operation/condition/kind"),
    ("request", &shapes::REQUEST_BODY, "/body/kind"),
    ("tool", &shapes::TOOL_CALL, "/body/call/tool"),
    ("error code", &shapes::ERROR_CODE, "/error/code"),
];

pub fn note(direction: Direction, frame: &Value, covered: &mut BTreeSet<String>) {
    covered.extend(frame["type"].as_str().map(|name| format!("frame {direction:?} {name}")));
    covered.extend(frame["body"]["error"]["code"].as_str().map(|code| format!("error code {code}")));
    for (kind, _, pointer) in &KINDS {
        covered.extend(frame.pointer(pointer).and_then(Value::as_str).map(|name| format!("{kind} {name}")));
    }
}

pub fn missing(covered: &BTreeSet<String>) -> Vec<String> {
    let frames = Direction::ALL.iter().zip([
        &shapes::FROM_AGENT,
        &shapes::TO_AGENT,
        &shapes::FROM_PROVIDER,
        &shapes::TO_PROVIDER,
    ]);
    let frames = frames.map(|(direction, shape)| (format!("frame {direction:?}"), shape));
    let mut all = Vec::new();
    for (kind, shape) in frames.chain(KINDS.iter().map(|(kind, shape, _)| (kind.to_string(), *shape))) {
        match shape {
            Shape::Union(union) => all.extend(union.variants.iter().map(|(name, _)| format!("{kind} {name}"))),
            Shape::Enum { values, .. } => all.extend(values.iter().map(|name| format!("{kind} {name}"))),
            _ => {}
        }
    }
    all.retain(|thing| !covered.contains(thing));
    all
}
