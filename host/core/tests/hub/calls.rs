use bridge_core::Output;
use serde_json::json;

use crate::bench::{code, operation, page};
use crate::grants::shared;

#[test]
fn after_a_reconnect_a_read_is_sent_once_more_and_a_write_never() {
    let (mut bench, _, mut browser) = shared();
    let [read, write] = [false, true].map(|writes| bench.hub.call("g", operation(writes), Vec::new(), 50_000).unwrap());
    assert_eq!(bench.read(browser, "call").len(), 2);
    for (resent, read_is) in [(1, "running"), (0, "target_disconnected")] {
        bench.hub.disconnect(browser);
        browser = bench.browser(json!({ "pages": [page("tab", "person")] }));
        assert_eq!(bench.read(browser, "call").len(), resent);
        assert_eq!([bench.outcome(read), bench.outcome(write)], [read_is, "outcome_unknown"]);
    }
}

#[test]
fn a_write_that_its_provider_still_runs_is_answered_on_the_new_connection() {
    let (mut bench, _, browser) = shared();
    let write = bench.hub.call("g", operation(true), Vec::new(), 50_000).unwrap();
    let call = bench.read(browser, "call").remove(0);
    let stranger = bench.dev_server();
    bench.answer(stranger, &call);
    assert_eq!(bench.outcome(write), "running");

    let browser = bench.browser(json!({ "pages": [page("tab", "person")], "calls": [call["id"]] }));
    bench.answer(browser, &call);
    assert_eq!(bench.outcome(write), "ok");
}

#[test]
fn no_call_hangs() {
    let (mut bench, _, browser) = shared();
    let unanswered = bench.hub.call("g", operation(false), Vec::new(), 1000).unwrap();
    bench.pass(1000);
    assert_eq!((bench.outcome(unanswered).as_str(), bench.read(browser, "cancel").len()), ("timeout", 1));

    bench.hub.disconnect(browser);
    let never_sent = bench.hub.call("g", operation(true), Vec::new(), 50_000).unwrap();
    bench.pass(5000);
    assert_eq!(bench.outcome(never_sent), "target_disconnected");
}

#[test]
fn a_repeated_id_runs_nothing_and_gets_the_first_answer() {
    let (mut bench, agent, _) = shared();
    let request =
        json!({ "type": "request", "id": "x", "body": { "kind": "tool", "call": { "tool": "browser_console" } } });
    bench.send(agent, request.clone());
    bench.send(agent, request.clone());
    bench.send(agent, json!({ "type": "cancel", "id": "x" }));
    bench.send(agent, request);
    assert_eq!(bench.read(agent, "failure").iter().map(code).collect::<Vec<_>>(), ["cancelled"; 3]);
    assert!(matches!(bench.outputs.as_slice(), [Output::RunTool(_), Output::AbortTool(_)]));
}
