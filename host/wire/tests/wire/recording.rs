use bridge_protocol::*;
use bridge_wire::trace::Recorder;
use bridge_wire::{Frame, from_value};
use serde_json::{Value, json};

fn frame<F: Frame>(value: Value) -> F {
    from_value(value).unwrap()
}

#[test]
fn a_recording_holds_no_secret_and_names_each_id_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace");
    let recorder = Recorder::create(&path).unwrap();
    let (agent, provider) = (recorder.opens("/agent"), recorder.opens("/provider"));
    let fill = |reference| json!({ "kind": "fill", "target": { "ref": reference }, "value": "SECRET-password" });

    agent.sends(&frame::<FromAgent>(json!({ "type": "hello", "minVersion": 1, "maxVersion": 1, "software": "cli",
        "nonce": "SECRET-nonce-0123456789", "keyId": "SECRET-key" })));
    agent.sends(&frame::<FromAgent>(json!({ "type": "authenticate", "proof": "SECRET-proof" })));
    agent.sends(&FromAgent::Ping(Ping {}));
    agent.gets(&frame::<ToAgent>(
        json!({ "type": "response", "id": "0", "body": { "kind": "secret", "secret": "SECRET-code", "port": 4000 } }),
    ));
    agent.sends(&frame::<FromAgent>(json!({ "type": "request", "id": "1",
        "body": { "kind": "tool", "call": { "tool": "browser_act", "page": "page_1", "action": fill("e1") } } })));
    provider
        .gets(&frame::<ToProvider>(json!({ "type": "call", "id": "1", "grant": "SECRET-grant", "timeoutMs": 54_993,
        "operation": { "kind": "act", "action": fill("h-7") } })));
    provider.sends(&frame::<FromProvider>(json!({ "type": "result", "id": "1",
        "page": { "document": "d", "title": "Costs ${price}", "url": "https://ada:SECRET@shop.test/cart?token=SECRET" },
        "outcome": { "kind": "act", "element": { "role": "textbox", "handle": "h-7", "value": "SECRET-password" } } })));
    agent.closes();
    provider.is_dropped();

    let text = std::fs::read_to_string(&path).unwrap();
    assert!(!text.contains("SECRET"), "{text}");
    insta::assert_snapshot!(text);
    assert!(Recorder::create(&path).is_err(), "an earlier recording is never overwritten");
}
