//! The runner's own verdicts. `cargo conformance` is what tests the implementations.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use bridge_conformance::cases::Parts;
use bridge_conformance::coverage;
use bridge_conformance::suite::Suite;
use serde_json::Value;

const PASSING: &str = "provider/impostor";
const FAILING: &str = "provider/version-out-of-range";

/// Checks the host's proof, but not the version that it picks.
const CARELESS_PROVIDER: &str = "
    import { createHmac } from 'node:crypto';
    import WebSocket from 'ws';
    const { DSH_BRIDGE_ADDRESS: address, DSH_BRIDGE_SECRET: secret } = process.env;
    const mac = (...parts) => createHmac('sha256', secret).update(['dsh-bridge', ...parts].join('\\n')).digest('hex');
    const socket = new WebSocket(`ws://${address}/provider`);
    const send = (frame) => socket.send(JSON.stringify(frame));
    const nonce = 'n'.repeat(16);
    socket.on('open', () => send({ type: 'hello', minVersion: 1, maxVersion: 1, software: '<careless>', nonce, keyId: mac('id') }));
    socket.on('message', (text) => {
        const challenge = JSON.parse(text);
        if (challenge.proof === mac('host', address.split(':')[1], nonce, challenge.nonce)) send({ type: 'authenticate' });
        else socket.close();
    });
";

struct Outcome {
    code: Option<i32>,
    text: String,
    json: Value,
    junit: String,
}

fn check(script: &str, filter: &str, known_failing: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    fs::write(file("known"), known_failing).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_dsh-bridge-conformance"))
        .args(["provider", "--filter", filter])
        .args(["--known-failing".into(), file("known"), "--json".into(), file("json"), "--junit".into(), file("junit")])
        .args(["--", "node", "--input-type=module", "--eval", script])
        .output()
        .unwrap();
    let read = |name| fs::read_to_string(file(name)).unwrap();
    let (code, text) = (output.status.code(), String::from_utf8(output.stdout).unwrap());
    Outcome { code, text, json: serde_json::from_str(&read("json")).unwrap(), junit: read("junit") }
}

#[test]
fn a_failure_shows_the_rule_and_the_frames_and_exits_with_1() {
    assert_eq!(check(CARELESS_PROVIDER, PASSING, "").code, Some(0));
    let failed = check(CARELESS_PROVIDER, "C3", "");
    assert_eq!(failed.code, Some(1));
    for part in ["rule C3: A peer MUST close", "cases/provider-calls.trace:", r#"p sends {"type":"authenticate"}"#] {
        assert!(failed.text.contains(part), "{}", failed.text);
    }
    assert_eq!(failed.json["runs"][0]["cases"][0]["status"], "failed");
    assert!(
        failed.junit.contains(r#"tests="1" failures="1""#) && failed.junit.contains("&lt;careless&gt;"),
        "{}",
        failed.junit
    );
}

#[test]
fn the_known_failing_list_excuses_only_what_still_fails() {
    let impostor_passes = |list: &str| check(CARELESS_PROVIDER, PASSING, list).code == Some(0);
    assert!(!impostor_passes(PASSING));
    assert!(!impostor_passes("provider/misspelt"));
    assert!(impostor_passes(&format!("\u{feff}# A comment.\r\n\r\n{FAILING} # Not in this run.\r\n")));

    let excused = check(CARELESS_PROVIDER, FAILING, FAILING);
    assert_eq!(excused.json["runs"][0]["cases"][0]["status"], "knownFailure");
    assert_eq!(excused.code, Some(0));
}

#[test]
fn a_run_that_checks_nothing_fails() {
    let filtered = check(CARELESS_PROVIDER, "no such case", "");
    assert!(filtered.code == Some(1) && filtered.text.contains("nothing was checked"), "{}", filtered.text);
    let ended = check("console.error('out of order')", PASSING, PASSING);
    assert!(ended.code == Some(1) && ended.text.contains("out of order"), "{}", ended.text);
}

#[test]
fn every_rule_has_a_case() {
    let suite = Suite::load().unwrap();
    let named: BTreeSet<_> = suite.cases.iter().map(|case| &case.rule).collect();
    assert_eq!(named, suite.rules.keys().collect());
}

#[test]
fn what_no_case_exercises_is_listed() {
    let missing = coverage::missing(&BTreeSet::from(["error code timeout".to_owned()]));
    assert!(!missing.contains(&"error code timeout".to_owned()));
    for thing in ["error code internal", "operation act", "action click", "frame ToProvider call"] {
        assert!(missing.contains(&thing.to_owned()), "{thing}");
    }
}

#[test]
fn a_mistake_in_a_trace_is_named_with_its_line() {
    let traces = [
        "dsh-bridge-trace 2",
        "dsh-bridge-trace 1\na closes",
        "dsh-bridge-trace 1\ncase nobody/x C1",
        "dsh-bridge-trace 1\n\ncase host/x C1\na shouts",
        "dsh-bridge-trace 1\ncase host/x C1\na sends {",
        "dsh-bridge-trace 1\ncase host/x C1\nuse nothing",
        "dsh-bridge-trace 1\npart leaves PEER\n<PEER> closes\ncase host/x C1\nuse leaves",
    ];
    insta::assert_snapshot!(
        traces.map(|text| format!("{:#}", Parts::default().read("x.trace", text).unwrap_err())).join("\n")
    );
}
