//! Our types to protobuf's, and protobuf's to JSON, which is then checked like any other frame.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::*;

fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    Value::Object(fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}

fn list(items: impl ExactSizeIterator<Item = Value>) -> Option<Value> {
    (items.len() > 0).then(|| items.collect())
}

fn encode_bytes(bytes: Vec<u8>) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

/// The text was checked on its way in.
fn decode_bytes(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).unwrap_or_default()
}
