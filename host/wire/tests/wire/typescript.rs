//! The two checkers are written by hand, once in each language. This holds them to the same words.

use std::io::Write;
use std::process::Command;

use bridge_protocol::{FromAgent, FromProvider, ToAgent, ToProvider};
use bridge_wire::{Frame, from_value};
use proptest::strategy::{Strategy, ValueTree};
use serde_json::{Value, json};

use crate::random;

const FRAMES_EACH: usize = 1500;
const SCRIPT: &str = "
    import { readFileSync } from 'node:fs';
    import * as protocol from './generated/typescript/src/index.ts';
    const cases = JSON.parse(readFileSync(process.argv[1], 'utf8'));
    console.log(JSON.stringify(cases.map(([check, frame]) => protocol[check](frame) ?? null)));
";

/// The checker's name in TypeScript, a frame, and Rust's verdict on it.
fn cases<F: Frame>(check: &str) -> Vec<(Value, Option<String>)> {
    let (frames, mut runner) = (random::mutated(F::shape()), random::runner(0));
    let case = |_| {
        let frame = frames.new_tree(&mut runner).unwrap().current();
        (json!([check, frame]), from_value::<F>(frame).err().map(|rejected| rejected.error.message))
    };
    (0..FRAMES_EACH).map(case).collect()
}

#[test]
fn rust_and_typescript_give_the_same_verdicts() {
    let (inputs, rust): (Vec<_>, Vec<_>) = [
        cases::<FromAgent>("checkFromAgent"),
        cases::<ToAgent>("checkToAgent"),
        cases::<FromProvider>("checkFromProvider"),
        cases::<ToProvider>("checkToProvider"),
    ]
    .into_iter()
    .flatten()
    .unzip();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{}", json!(inputs)).unwrap();
    let node = Command::new("node")
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .args(["--import", "tsx", "--input-type=module", "--eval", SCRIPT])
        .arg(file.path())
        .output()
        .expect("this test needs Node and `npm ci`");
    assert!(node.status.success(), "{}", String::from_utf8_lossy(&node.stderr));
    let typescript: Vec<Option<String>> = serde_json::from_slice(&node.stdout).unwrap();

    assert_eq!(typescript.len(), rust.len());
    for ((input, rust), typescript) in inputs.iter().zip(&rust).zip(typescript) {
        assert_eq!(*rust, typescript.map(|problem| problem + "."), "{input}");
    }
    let accepted = rust.iter().filter(|verdict| verdict.is_none()).count();
    assert!((rust.len() / 10..rust.len() * 9 / 10).contains(&accepted), "both verdicts must be common");
}
