use std::fs;
use std::path::Path;
use std::process::Command;

use bridge_codegen::emit;

use crate::{SAMPLE, edited, parse};

#[test]
fn the_sample_becomes_these_files() {
    let files = emit::all(&parse(SAMPLE).unwrap()).unwrap();
    for path in [
        "proto/bridge.proto",
        "reference.md",
        "rust/src/enums.rs",
        "rust/src/structs.rs",
        "rust/src/unions.rs",
        "tools.json",
        "typescript/src/frames.ts",
        "typescript/src/types.ts",
        "vectors/Up.jsonl",
    ] {
        insta::assert_snapshot!(path.replace(['/', '.'], "_"), files[&format!("generated/{path}")]);
    }
}

#[test]
fn renaming_an_error_code_leaves_the_old_name_nowhere() {
    let files = emit::all(&parse(&edited(&[("too_late", "overdue")])).unwrap()).unwrap();
    assert!(files.values().all(|text| !text.contains("too_late") && !text.contains("TooLate")));
    for path in ["generated/rust/src/enums.rs", "generated/typescript/src/types.ts", "generated/reference.md"] {
        assert!(files[path].contains("overdue"), "{path}");
    }
}

/// The complaint, if the command fails.
fn codegen(root: &Path, flags: &[&str]) -> Option<String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_bridge-codegen")).arg("--root").arg(root).args(flags).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

fn repository() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("schema")).unwrap();
    fs::write(root.path().join("schema/sample.json"), SAMPLE).unwrap();
    root
}

#[test]
fn check_fails_on_a_stale_or_leftover_file_until_codegen_runs() {
    let repository = repository();
    let root = repository.path();
    assert_eq!(codegen(root, &[]), None);
    fs::create_dir(root.join("generated/bundles")).unwrap();
    fs::write(root.join("generated/bundles/engine.js"), "").unwrap();
    assert_eq!(codegen(root, &["--check"]), None);

    fs::write(root.join("generated/tools.json"), "[]").unwrap();
    fs::write(root.join("generated/rust/src/old.rs"), "").unwrap();
    let complaint = codegen(root, &["--check"]).unwrap();
    assert!(complaint.starts_with("stale: generated/tools.json\nleftover: generated/rust/src/old.rs\n"), "{complaint}");

    assert_eq!(codegen(root, &[]), None);
    assert_eq!(codegen(root, &["--check"]), None);
    assert!(root.join("generated/bundles/engine.js").exists());
}

#[test]
fn a_breaking_edit_is_refused_unless_the_version_is_raised() {
    let repository = repository();
    let root = repository.path();
    assert_eq!(codegen(root, &["--release"]), None);
    assert_eq!(codegen(root, &["--breaking"]), None);

    let renumbered = (r#""x-field": 4"#, r#""x-field": 5"#);
    fs::write(root.join("schema/sample.json"), edited(&[renumbered])).unwrap();
    assert!(codegen(root, &["--breaking"]).unwrap().starts_with("field-renumbered: Call.data was number 4, now 5\n"));

    fs::write(root.join("schema/sample.json"), edited(&[renumbered, (r#""const": 1 }"#, r#""const": 2 }"#)])).unwrap();
    assert_eq!(codegen(root, &["--breaking"]), None);
}
