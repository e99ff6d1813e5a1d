use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::script::{Agent, control, text};

fn block() -> impl Strategy<Value = Vec<Value>> {
    let row = |cells: Vec<String>| {
        let cells = cells.into_iter().map(|name| json!({ "role": "cell", "name": name, "depth": 1 }));
        std::iter::once(json!({ "role": "row" })).chain(cells).collect()
    };
    prop_oneof![
        "[a-z 茶]{1,700}".prop_map(|prose| vec![text("p", &prose)]),
        "[a-z]{1,9}".prop_map(|name| vec![control("link", &name)]),
        prop::collection::vec("[a-z]{1,6}", 1..5).prop_map(row),
    ]
}

/// Every part's lines, less our own.
fn read_whole(nodes: &[Value], chunk: usize, max_chars: usize) -> Vec<String> {
    let count = nodes.chunks(chunk).count();
    let parts = nodes
        .chunks(chunk)
        .enumerate()
        .map(|(index, part)| json!({ "nodes": part, "resume": (index + 1 < count).then_some("on") }));
    let mut agent = Agent::new();
    let mut reply = agent.call("observe", json!({ "full": true, "maxChars": max_chars }), parts);
    let mut lines = Vec::new();
    loop {
        assert!(reply.chars().count() <= max_chars, "{reply}");
        lines.extend(
            reply.lines().filter(|line| !line.starts_with("page_1") && !line.starts_with("more:")).map(str::to_owned),
        );
        let Some((_, cursor)) = reply.rsplit_once("cursor \"") else { return lines };
        reply = agent.call("observe", json!({ "cursor": cursor.trim_end_matches('"'), "maxChars": max_chars }), []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cursors_lose_and_repeat_nothing(blocks in prop::collection::vec(block(), 1..25), chunk in 1..20_usize, max_chars in 200..2000_usize) {
        let nodes = blocks.concat();
        // Long text is broken over lines at places that depend on the budget.
        let rejoined = |lines: Vec<String>| lines.concat().replace("\"text \"", "");
        prop_assert_eq!(rejoined(read_whole(&nodes, chunk, max_chars)), rejoined(read_whole(&nodes, nodes.len(), 2_000_000)));
    }
}
