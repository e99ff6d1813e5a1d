use bridge_protocol::FromAgent;
use bridge_wire::{from_json, parse_tool_call};
use serde_json::{Value, json};

#[test]
fn arguments_are_normalised_then_checked_strictly() {
    let calls = [
        ("browser_observe", Value::Null),
        ("browser_observe", json!({ "find": null, "wait_for_previous": true, "maxNodes": 5.0 })),
        ("browser_inspect", json!({ "ref": "e1" })),
        (
            "browser_act",
            json!({ "actions": [{ "kind": "click", "selector": "a" }], "expect": { "kind": "visible", "ref": "e2" } }),
        ),
        ("browser_wait", json!({ "condition": { "kind": "selector", "selector": "a" } })),
        ("browser_inspect", json!({ "ref": "e1", "selector": "a" })),
        ("browser_act", json!({ "actions": [{ "kind": "click", "ref": "e1", "target": { "text": "Go" } }] })),
        ("browser_act", json!({ "actions": [{ "kind": "fill", "ref": "e1", "vlaue": "hunter2" }] })),
        ("browser_act", json!({ "action": { "kind": "tap", "ref": "e1" } })),
        ("browser_act", json!({ "action": { "kind": "click" } })),
        ("browser_act", json!({ "action": { "kind": "click", "ref": "e1", "button": "back" } })),
        ("browser_act", json!({ "action": { "kind": "click", "target": { "label": "Go" } } })),
        ("browser_observe", json!({ "maxNodes": 0 })),
        ("browser_observe", json!({ "tool": "browser_act" })),
        ("browser_observe", json!([])),
        ("browser_click", json!({})),
    ];
    let outcomes = calls.map(|(name, arguments)| match parse_tool_call(name, arguments.clone()) {
        Ok(call) => format!("{name} {arguments}\n  {}", json!(call)),
        Err(error) => format!("{name} {arguments}\n  {}: {}", error.code, error.message),
    });
    insta::assert_snapshot!(outcomes.join("\n"));
}

#[test]
fn a_tool_request_in_a_frame_is_treated_alike() {
    let request = |call: Value| {
        from_json::<FromAgent>(
            &json!({ "type": "request", "id": "1", "body": { "kind": "tool", "call": call } }).to_string(),
        )
    };
    let accepted = request(json!({ "tool": "browser_inspect", "ref": "e1", "page": null })).unwrap();
    assert_eq!(json!(accepted)["body"]["call"], json!({ "tool": "browser_inspect", "target": { "ref": "e1" } }));
    let rejected = request(json!({ "tool": "browser_inspect", "targets": [{ "ref": "" }] })).unwrap_err();
    assert_eq!(rejected.error.message, "targets[0].ref: must not be empty.");
}
