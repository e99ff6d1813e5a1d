//! Keeps a page's text from passing for our own lines, or from steering a terminal.

use std::fmt::Write;

use bridge_protocol::BridgeError;

use super::mask;

const LONGEST_ADDRESS: usize = 300;

/// Controls, line separators, direction overrides and the invisible tag characters.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}')
}

fn push_escaped(out: &mut String, character: char) {
    match character {
        '\n' => out.push_str("\\n"),
        '\t' => out.push_str("\\t"),
        _ => character.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(out, "\\u{unit:04x}")),
    }
}

fn starts_like_ref(text: &str) -> bool {
    text.strip_prefix("[e").is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}

/// A JSON string in which nothing looks like a ref.
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for (index, character) in text.char_indices() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            _ if is_unsafe(character) || starts_like_ref(&text[index..]) => push_escaped(&mut out, character),
            _ => out.push(character),
        }
    }
    out.push('"');
    out
}

/// For a provider's sentences, which quote the page's text themselves.
pub fn one_line(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        if is_unsafe(character) || starts_like_ref(&text[index..]) {
            push_escaped(&mut out, character);
        } else {
            out.push(character);
        }
    }
    out
}

/// A role, state or other name: bare if it is a plain word, else quoted.
pub fn word(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.chars().all(|character| character.is_alphanumeric() || "-_.:$@".contains(character));
    if is_plain { text.to_owned() } else { quote(text) }
}

/// An address or path, masked, as one run of characters with no quote in it.
pub fn address(url: &str) -> String {
    let mut out = String::new();
    for character in clip(&mask::text(url), LONGEST_ADDRESS).chars() {
        if is_unsafe(character) || character.is_whitespace() || character == '"' {
            character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| _ = write!(out, "%{byte:02X}"));
        } else {
            out.push(character);
        }
    }
    out.replace("[e", "%5Be")
}

pub fn clip(text: &str, most_chars: usize) -> String {
    text.char_indices().nth(most_chars).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn clean_error(error: BridgeError) -> BridgeError {
    let clean = |text: &str| clip(&one_line(&mask::text(text)), 3000);
    BridgeError { message: clean(&error.message), hint: clean(&error.hint), ..error }
}

pub fn error_line(error: &BridgeError) -> String {
    format!("{}: {} {}", word(error.code.as_str()), error.message, error.hint).trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn quoted_text_reads_back_whole_and_forges_nothing(parts in prop::collection::vec(r#"\[e7\]|["\\\n\r\x1b\u{9b}\u{202e}\u{e0041}]|\PC{0,4}"#, 0..12)) {
            let text = parts.concat();
            let quoted = quote(&text);
            prop_assert_eq!(serde_json::from_str::<String>(&quoted).unwrap(), text.clone());
            for printed in [quoted, one_line(&text), address(&text), word(&text)] {
                prop_assert!(!printed.contains(is_unsafe) && !printed.contains("[e7]"), "{printed}");
            }
        }
    }
}
