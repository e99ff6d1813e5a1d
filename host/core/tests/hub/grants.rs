use bridge_core::{ConnectionId, Output};
use serde_json::json;

use crate::bench::{Bench, MINUTE, code, page};

/// Agent `a`, run by process 10, holds a person's tab under grant `g`.
pub fn shared() -> (Bench, ConnectionId, ConnectionId) {
    let mut bench = Bench::new();
    let (agent, browser) = (bench.agent("a", "mcp", 10), bench.browser(json!({})));
    bench.share(browser, "g", "tab", Some("a"));
    (bench, agent, browser)
}

#[test]
fn a_share_reaches_only_its_agent_and_idles_out() {
    let (mut bench, _, browser) = shared();
    bench.agent("b", "mcp", 11);
    assert_eq!([bench.touch("b", None), bench.touch("b", Some("page_1"))], ["no_page"; 2]);
    for _ in 0..3 {
        bench.pass(9 * MINUTE);
        assert_eq!(bench.touch("a", None), "page_1");
    }
    bench.pass(10 * MINUTE);
    assert_eq!(bench.touch("a", None), "grant_expired");
    assert_eq!(bench.read(browser, "revoke")[0]["reason"], "idle");
}

#[test]
fn a_running_call_is_not_idle_but_six_hours_end_it() {
    let (mut bench, _, browser) = shared();
    bench.hub.lease("a", None).unwrap();
    bench.pass(359 * MINUTE);
    assert!(bench.read(browser, "revoke").is_empty());
    bench.pass(MINUTE);
    assert_eq!(bench.read(browser, "revoke")[0]["reason"], "expired");
}

#[test]
fn setting_the_clock_back_extends_nothing() {
    let (mut bench, ..) = shared();
    bench.pass(9 * MINUTE);
    bench.clock -= 60 * MINUTE;
    bench.pass(0);
    bench.pass(MINUTE);
    assert_eq!(bench.touch("a", None), "grant_expired");
}

#[test]
fn a_hook_ends_the_used_grants_of_its_nearest_client_only() {
    let (mut bench, _, browser) = shared();
    bench.agent("outer", "mcp", 5);
    bench.share(browser, "h", "tab", Some("outer"));
    assert_eq!([bench.touch("a", None), bench.touch("outer", None)], ["page_1"; 2]);
    bench.share(browser, "for the next prompt", "second", Some("a"));

    let hook = bench.agent("hook", "control", 0);
    assert_eq!(bench.request(hook, json!({ "kind": "release", "ancestors": [20, 10, 5] }))["count"], 1);
    assert_eq!(bench.touch("a", Some("page_1")), "grant_expired");
    assert_eq!([bench.touch("a", None), bench.touch("outer", None)], ["page_2", "page_1"]);
}

#[test]
fn a_new_turn_id_ends_what_the_old_turn_used() {
    let (mut bench, agent, _) = shared();
    for (turn, expected) in [("1", "page_1"), ("1", "page_1"), ("2", "grant_expired")] {
        bench.request(agent, json!({ "kind": "tool", "call": { "tool": "browser_console" }, "turn": turn }));
        assert_eq!(bench.touch("a", None), expected);
    }
}

#[test]
fn a_ticket_works_once() {
    let (mut bench, _, browser) = shared();
    bench.share(browser, "ticket", "tab", None);
    let [first, second] = ["first", "second"].map(|name| bench.agent(name, "dsh", 0));
    assert_eq!(bench.request(first, json!({ "kind": "attach", "ticket": "ticket" }))["page"]["id"], "page_1");
    for stolen in ["ticket", "g"] {
        assert_eq!(code(&bench.request(second, json!({ "kind": "attach", "ticket": stolen }))), "grant_expired");
    }
}

#[test]
fn a_loan_needs_the_persons_yes_pauses_the_lender_and_ends_with_it() {
    let (mut bench, agent, browser) = shared();
    let dsh = bench.agent("dsh", "dsh", 0);
    for (ticket, lender_lets_go) in [("first", false), ("second", true)] {
        assert!(bench.request(agent, json!({ "kind": "lend", "page": "page_1" })).is_null());
        let question = bench.read(browser, "ask").remove(0);
        bench.share(browser, ticket, "tab", None);
        bench.send(browser, json!({ "type": "answer", "id": question["id"], "allowed": true, "ticket": ticket }));
        assert_eq!(bench.read(agent, "response")[0]["body"]["ticket"], ticket);
        bench.request(dsh, json!({ "kind": "attach", "ticket": ticket }));
        assert_eq!(bench.touch("a", None), "permission_denied");

        bench.request(if lender_lets_go { agent } else { dsh }, json!({ "kind": "release", "own": true }));
        assert_eq!(bench.touch("dsh", None), "grant_expired");
        assert_eq!(bench.touch("a", None), if lender_lets_go { "grant_expired" } else { "page_1" });
    }
}

#[test]
fn what_ended_offline_on_either_side_is_settled_in_the_handshake() {
    let (mut bench, agent, browser) = shared();
    bench.share(browser, "stopped", "tab", Some("a"));
    bench.share(browser, "kept", "tab", Some("a"));
    bench.hub.disconnect(browser);
    bench.request(agent, json!({ "kind": "release", "tickets": ["g"] }));

    let browser = bench
        .browser(json!({ "pages": [page("tab", "person")], "ended": [{ "grant": "stopped", "reason": "stopped" }] }));
    let grants = bench.read(browser, "welcome")[0]["grants"].take();
    assert_eq!((grants.as_array().unwrap().len(), &grants[0]["id"]), (1, &json!("kept")));
}

#[test]
fn the_host_stays_for_a_provider_and_leaves_when_idle() {
    let (mut bench, agent, browser) = shared();
    let has_stopped = |bench: &Bench| bench.outputs.iter().any(|output| matches!(output, Output::Stop));
    bench.hub.disconnect(agent);
    bench.pass(60 * MINUTE);
    bench.hub.disconnect(browser);
    bench.pass(MINUTE);
    assert!(!has_stopped(&bench));
    bench.pass(5 * MINUTE);
    assert!(has_stopped(&bench));
}

#[test]
fn a_shell_agents_browser_goes_after_half_an_hour_without_a_command() {
    let mut bench = Bench::new();
    let shell = bench.agent("shell", "shell", 1);
    let (opening, launch) = bench.hub.open_scratch_page("shell").unwrap();
    let browser = bench.provider(
        bridge_core::Route::Provider,
        crate::bench::extension_origin(),
        &launch.unwrap().nonce,
        json!({}),
    );
    let order = bench.read(browser, "openPage").remove(0);
    bench.send(browser, json!({ "type": "pageOpened", "id": order["id"], "page": page("tab", "scratch") }));
    assert_eq!(bench.outcome(opening), "ok");
    bench.request(shell, json!({ "kind": "release", "own": true }));
    bench.hub.disconnect(shell);

    bench.pass(29 * MINUTE);
    assert_eq!(bench.touch("shell", None), "page_1");
    bench.pass(MINUTE);
    assert!(bench.outputs.iter().any(|output| matches!(output, Output::CloseBrowser(_))));
}
