//! Each rule's fixture is a piece of the sample, before and after an edit.

use bridge_codegen::breaking::Promises;

use crate::{SAMPLE, edited, parse};

fn breaks(edits: &[(&str, &str)]) -> Vec<String> {
    let released: Promises = serde_json::from_str(&Promises::of(&parse(SAMPLE).unwrap()).to_text()).unwrap();
    let found = released.broken_by(&Promises::of(&parse(&edited(edits)).unwrap()));
    found.iter().map(|each| format!("{} {}", each.rule, each.subject)).collect()
}

#[test]
fn each_rule_catches_its_edit_and_no_other_rule_does() {
    let fixtures = [
        ("field-removed Call.count", r#""count""#, r#""amount""#),
        ("field-renumbered Call.data", r#""x-field": 4"#, r#""x-field": 5"#),
        ("newly-required Call.count", r#"["type", "call"]"#, r#"["type", "call", "count"]"#),
        ("no-longer-required Call.call", r#"["type", "call"]"#, r#"["type"]"#),
        ("type-changed Call.data", r#""string", "contentEncoding": "base64""#, r#""string""#),
        ("type-changed Call.codes", r#"$defs/ErrorCode" }, "max"#, r#"$defs/Capability" }, "max"#),
        ("bound-tightened Call.count", r#""maximum": 3"#, r#""maximum": 2"#),
        ("bound-tightened Call.count", r#""minimum": 1"#, r#""minimum": 2"#),
        ("bound-tightened Call.codes", r#""maxItems": 2"#, r#""maxItems": 1"#),
        ("bound-tightened Target.ref", r#""maxLength": 8"#, r#""maxLength": 7"#),
        ("bound-tightened MaxSize", r#""const": 10"#, r#""const": 9"#),
        ("value-removed ErrorCode.no_way", "no_way", "never"),
        ("variant-removed Up.call", r#""const": "call""#, r#""const": "run""#),
        ("variant-renumbered Up.call", r#"Call", "x-field": 2"#, r#"Call", "x-field": 3"#),
        ("tag-changed ToolCall", r#""tool""#, r#""name""#),
        ("closed Up", "\"x-open\": true,\n      \"oneOf\": [\n        { \"$ref\"", r#""oneOf": [{ "$ref""#),
        ("closed ErrorCode", "\"string\",\n      \"x-open\": true,", r#""string","#),
        ("policy-changed ToolCall.look", r#""writes": false"#, r#""writes": true"#),
        ("definition-removed Sample/Talk", "Talk", "Chat"),
    ];
    for (rule, before, after) in fixtures {
        assert_eq!(breaks(&[(before, after)]), [rule]);
    }
}

#[test]
fn a_new_field_breaks_only_if_it_is_required() {
    let added = (r#""data":"#, r#""note": { "type": "string", "x-field": 9 }, "data":"#);
    assert!(breaks(&[added]).is_empty());
    assert_eq!(breaks(&[added, (r#"["type", "call"]"#, r#"["type", "call", "note"]"#)]), ["newly-required Call.note"]);
}

#[test]
fn prose_looser_bounds_and_additions_break_nothing() {
    let edits = [
        ("A variant.", "Another text."),
        (r#""maximum": 3"#, r#""maximum": 4"#),
        (r#"["look", "touch"]"#, r#"["look", "touch", "taste"]"#),
        (r#"Ping", "x-field": 1 }] }"#, r##"Ping", "x-field": 1 }, { "$ref": "#/$defs/Call", "x-field": 2 }] }"##),
    ];
    assert!(breaks(&edits).is_empty());
}
