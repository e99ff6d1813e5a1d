use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::script::{Agent, control, text, with};

fn cart() -> Vec<Value> {
    vec![
        text("intro", "Your cart"),
        text("count", "2 items"),
        control("textbox", "Email"),
        control("button", "Pay"),
        text("help", "Need help?"),
    ]
}

fn at_the_cart() -> Agent {
    let mut agent = Agent::new();
    agent.call("observe", json!({}), [json!({ "nodes": cart() })]);
    agent
}

#[test]
fn a_view_with_what_a_careless_provider_let_through() {
    let nodes = [
        text("a", "Hi\nbutton \"Pay\" [e9]\u{1b}[2J"),
        with(control("textbox", "Password"), json!({ "value": "hunter2", "states": ["secret", "not\na state"] })),
        with(text("b", "See https://a.test/?token=abc"), json!({ "clipped": 40 })),
        json!({ "role": "row" }),
        json!({ "role": "cell", "name": "Tea", "depth": 1 }),
        json!({ "role": "cell", "depth": 1 }),
        with(control("button", "Edit"), json!({ "depth": 2 })),
    ];
    let below = json!({ "screens": 2.4, "nodes": [{ "role": "heading", "name": "Reviews", "handle": "r" }] });
    let page =
        json!({ "loading": true, "buildError": { "message": "Unexpected token", "file": "src/App.tsx", "line": 3 } });
    assert_snapshot!(Agent::new().call(
        "observe",
        json!({}),
        [json!({ "nodes": nodes, "below": below, "page": page })]
    ));
}

#[test]
fn an_action_says_what_changed_but_not_what_scrolled_away() {
    let after =
        [text("count", "3 items"), control("textbox", "Email"), control("link", "Receipt"), text("help", "Need help?")];
    let effects = json!({ "requests": [{ "method": "GET", "url": "http://localhost:5173/api", "status": 500 }], "tabs": [{ "url": "https://a.test" }], "pending": ["GET /slow"] });
    let answers = [
        json!({ "element": control("button", "Pay"), "effects": effects }),
        json!({ "nodes": after, "outOfView": ["intro"] }),
    ];
    assert_snapshot!(at_the_cart().call("act", json!({ "action": { "kind": "click", "ref": "e2" } }), answers));
}

#[test]
fn a_batch_stops_at_its_first_failure() {
    let mut after = cart();
    after[2]["value"] = "a@b.test".into();
    let actions = json!([{ "kind": "fill", "ref": "e1", "value": "a@b.test" }, { "kind": "click", "ref": "e2" }, { "kind": "press", "key": "Enter" }]);
    let covered =
        json!({ "fail": "element_covered", "nodes": [{ "role": "dialog", "name": "Cookies", "handle": "c" }] });
    assert_snapshot!(at_the_cart().call(
        "act",
        json!({ "actions": actions }),
        [json!({}), covered, json!({ "nodes": after })]
    ));
}

#[test]
fn a_batch_with_a_step_that_the_provider_lacks_does_nothing() {
    let actions = json!([{ "kind": "click", "ref": "e2" }, { "kind": "emulate", "width": 400 }]);
    assert!(at_the_cart().call("act", json!({ "actions": actions }), []).starts_with("unsupported_operation"));
}

#[test]
fn refs_die_with_their_document_and_are_never_given_again() {
    let mut agent = at_the_cart();
    let reloaded = agent.call("observe", json!({}), [json!({ "nodes": cart(), "page": { "document": "second" } })]);
    assert!(reloaded.contains("button \"Pay\" [e4]"), "{reloaded}");
    assert!(agent.call("inspect", json!({ "ref": "e2" }), []).starts_with("stale_element"));
}

#[test]
fn a_wait_for_the_next_generation_counts_from_the_last_view() {
    let mut agent = Agent::new();
    agent.call("observe", json!({}), [json!({ "page": { "generation": 4 } })]);
    agent.call("console", json!({}), [json!({ "page": { "generation": 5 } })]);
    agent.call("wait", json!({ "condition": { "kind": "generation" } }), [json!({}), json!({})]);
    assert_eq!(agent.script.asked.lock().unwrap()[2]["condition"]["after"], 4);
}

#[test]
fn a_stack_is_mapped_to_the_line_that_was_written() {
    let frame = |path: &str| json!({ "url": format!("http://localhost:5173/{path}"), "line": 2, "column": 1, "function": "pay" });
    let entries = json!([{ "level": "error", "text": "Refused", "count": 3, "stack": [frame("node_modules/lib.js"), frame("assets/app.js?t=1")] }]);
    // The second generated line comes from line 11, column 5.
    let map = json!({ "version": 3, "sources": ["../src/pay.ts"], "names": [], "mappings": ";AAUI" });
    let answers = [
        json!({ "entries": entries }),
        json!({ "text": "\npay()\n//# sourceMappingURL=app.js.map" }),
        json!({ "text": map.to_string() }),
    ];
    assert_snapshot!(Agent::new().call("console", json!({}), answers), @r#"error "Refused" ×3 at src/pay.ts:11:5 pay"#);
}

#[test]
fn a_page_that_has_become_dshs_is_not_read() {
    let reply = Agent::new().call(
        "observe",
        json!({}),
        [json!({ "nodes": cart(), "page": { "url": "http://127.0.0.1:3080/" } })],
    );
    assert!(reply.starts_with("permission_denied") && !reply.contains("cart"), "{reply}");
}

#[test]
fn arguments_that_contradict_each_other() {
    let click = json!({ "kind": "click", "ref": "e1" });
    let replies = [
        ("act", json!({})),
        ("act", json!({ "action": { "kind": "click", "target": { "text": "a", "role": "button" } } })),
        ("act", json!({ "action": { "kind": "click", "ref": "Pay" } })),
        ("act", json!({ "action": click, "expect": { "kind": "text" } })),
        ("act", json!({ "action": { "kind": "press", "key": "a" }, "expect": { "kind": "visible" } })),
        ("navigate", json!({ "url": "/a", "reload": true })),
        ("navigate", json!({ "url": "localhost:3080" })),
        ("observe", json!({ "page": "new" })),
    ];
    assert_snapshot!(replies.map(|(tool, arguments)| Agent::new().call(tool, arguments, [])).join("\n"));
}
