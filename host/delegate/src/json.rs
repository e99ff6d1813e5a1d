//! Reads DSH's JSON.

use regex_lite::{Captures, Regex};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result};

/// JavaScript clips text by UTF-16 units, so a title or a tool's output may hold half of an emoji. It escapes only
/// such halves, and Rust's strings cannot hold them.
pub fn parse(bytes: &[u8], what: &str) -> Result<Value> {
    serde_json::from_slice(bytes)
        .or_else(|_| {
            let escapes = Regex::new(r"\\\\|(\\ud[89a-f][0-9a-f]{2})").expect("the pattern is valid");
            let mend = |escape: &Captures| if escape.get(1).is_some() { "\u{fffd}" } else { r"\\" };
            serde_json::from_str(&escapes.replace_all(&String::from_utf8_lossy(bytes), mend))
        })
        .map_err(|_| Error::Unexpected(what.to_owned()))
}

pub fn shape<T: DeserializeOwned>(value: Value, what: &str) -> Result<T> {
    serde_json::from_value(value).map_err(|_| Error::Unexpected(what.to_owned()))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_an_emoji_is_replaced_and_an_escaped_backslash_is_not() {
        let value = super::parse(br#"["a\ud83d", "\\ud83d"]"#, "test").unwrap();
        assert_eq!(value, serde_json::json!(["a\u{fffd}", r"\ud83d"]));
    }
}
