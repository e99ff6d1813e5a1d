//! The vectors that codegen draws from the schema.

use serde::Deserialize;
use serde_json::Value;

use crate::transport::Direction;

#[derive(Deserialize)]
pub struct Vector {
    pub name: String,
    pub valid: bool,
    /// A JSON pointer to what is wrong.
    #[serde(default)]
    pub at: String,
    pub frame: Value,
}

pub fn load(direction: Direction) -> impl Iterator<Item = Vector> {
    let text = match direction {
        Direction::FromAgent => include_str!("../../generated/vectors/FromAgent.jsonl"),
        Direction::ToAgent => include_str!("../../generated/vectors/ToAgent.jsonl"),
        Direction::FromProvider => include_str!("../../generated/vectors/FromProvider.jsonl"),
        Direction::ToProvider => include_str!("../../generated/vectors/ToProvider.jsonl"),
    };
    text.lines().map(|line| {
        let mut vector: Vector = serde_json::from_str(line).expect("codegen wrote it");
        expand(&mut vector.frame);
        vector
    })
}

/// Long strings and lists are stored as a piece and a count.
fn expand(value: &mut Value) {
    match (value["$times"].as_u64().map(|times| times as usize), &mut *value) {
        (Some(times), repeat) => {
            *repeat = match repeat["$text"].as_str() {
                Some(text) => text.repeat(times).into(),
                None => vec![repeat["$items"].clone(); times].into(),
            }
        }
        (None, Value::Object(record)) => record.values_mut().for_each(expand),
        (None, Value::Array(items)) => items.iter_mut().for_each(expand),
        _ => {}
    }
}
