use bridge_codegen::emit;

use crate::{SAMPLE, edited, parse};

#[test]
fn each_mistake_is_named_with_its_place() {
    let mistakes = [
        (r#""const": 10 },"#, r#""const": 10 }"#),
        (r#""count":"#, r#""data":"#),
        (r#""maxLength": 8"#, r#""maxLenght": 8"#),
        (r#""maxLength": 8"#, r#""maxLength": 0"#),
        (r#""maxLength": 8"#, r#""pattern": "^a""#),
        (r#""description": "An object.","#, ""),
        (r#""format": "uint32", "#, ""),
        (r#""type": "boolean""#, r#""type": ["boolean", "null"]"#),
        (r#""type": "boolean", "default": false"#, r#""type": "object""#),
        (r#""default": false"#, r#""default": true"#),
        (r#", "x-field": 4"#, ""),
        (r#""x-field": 4"#, r#""x-field": 3"#),
        (r#""x-field": 4"#, r#""x-field": 0"#),
        ("fullPage", "full_page"),
        ("$defs/Target", "$defs/Tagret"),
        ("#/$defs/Target", "other.json#/$defs/Target"),
        ("$defs/Target", "$defs/MaxSize"),
        ("$defs/Target", "$defs/Ping"),
        ("$defs/Id", "$defs/Target"),
        ("Target", "Node"),
        (r#"["type", "call"]"#, r#"["type", "cal"]"#),
        (r#"["type", "call"]"#, r#"["call"]"#),
        (r#"["type", "call"]"#, r#"["type", "codes"]"#),
        (r#""const": "call""#, r#""const": "ping""#),
        (r#""x-tag": "tool""#, r#""x-tag": "kind""#),
        (r#""x-tag": "tool","#, ""),
        (r#"["look", "touch"]"#, r#"["look", "Look"]"#),
        (r#""capability": "look""#, r#""capability": "see""#),
        (r#", "deadlineMs": 100"#, ""),
        (r#", "x-hint": "Give up.""#, ""),
        (r#""to": "Down""#, r#""to": "Ping""#),
    ];
    let messages = mistakes.map(|(before, after)| {
        let outcome = parse(&edited(&[(before, after)])).map_err(anyhow::Error::from).and_then(|it| emit::all(&it));
        format!("{before}  ->  {after}\n  {}", outcome.expect_err(after))
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let saved_on_windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(emit::all(&parse(&saved_on_windows).unwrap()).unwrap(), emit::all(&parse(SAMPLE).unwrap()).unwrap());
}
