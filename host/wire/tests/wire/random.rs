//! Random frames, drawn from the schema's shapes.

use base64::prelude::{BASE64_STANDARD, Engine};
use bridge_protocol::shapes::Shape;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::Union;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

pub fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
}

/// Valid, and written the one way that we write it: no empty list, and no optional `false` or `0`.
pub fn valid(shape: &'static Shape) -> BoxedStrategy<Value> {
    match shape {
        Shape::Text { min, max } => vec(any::<char>(), *min as usize..=(*max).min(min + 6) as usize)
            .prop_map(|chars| Value::String(chars.into_iter().collect()))
            .boxed(),
        Shape::Bytes => vec(any::<u8>(), 0..6).prop_map(|bytes| BASE64_STANDARD.encode(bytes).into()).boxed(),
        Shape::Integer { min, max } => prop_oneof![Just(*min), Just(*max), *min..=*max].prop_map(Value::from).boxed(),
        Shape::Number => proptest::num::f64::NORMAL.prop_map(Value::from).boxed(),
        Shape::Boolean => any::<bool>().prop_map(Value::from).boxed(),
        Shape::List { item, .. } => vec(valid(item), 1..3).prop_map(Value::from).boxed(),
        Shape::Enum { values, .. } => select(*values).prop_map(Value::from).boxed(),
        Shape::Object(fields) => {
            let entries = fields.iter().map(|field| {
                (valid(field.shape), any::<bool>()).prop_map(move |(value, wanted)| {
                    (field.required || (wanted && value != false && value != 0)).then_some((field.name, value))
                })
            });
            entries.collect::<Vec<_>>().prop_map(|entries| Value::from_iter(entries.into_iter().flatten())).boxed()
        }
        Shape::Union(union) => Union::new(union.variants.iter().map(|(tag, variant)| {
            valid(variant).prop_map(move |mut value| {
                value[union.tag] = json!(tag);
                value
            })
        }))
        .boxed(),
    }
}

/// A valid frame with one value replaced, removed or added. It may still be valid.
pub fn mutated(shape: &'static Shape) -> impl Strategy<Value = Value> {
    let oddities = vec![
        json!(true),
        json!(-1),
        json!(0),
        json!(2.0),
        json!(0.5),
        json!(4_294_967_296_u64),
        json!(""),
        json!("AB=="),
        json!("AA"),
        json!("===="),
        json!("constructor"),
        json!("𝄞".repeat(128)),
        json!("𝄞".repeat(129)),
        json!([]),
        json!([[]]),
        json!({}),
    ];
    (valid(shape), any::<Index>(), select(oddities), 0..4).prop_map(|(mut frame, index, oddity, edit)| {
        let mut places = Vec::new();
        pointers(&frame, String::new(), &mut places);
        match (frame.pointer_mut(index.get::<String>(&places)).unwrap(), edit) {
            (Value::Object(record), 0) => drop(record.insert("stray \"𝄞\"".into(), oddity)),
            (Value::Object(record), 1) if !record.is_empty() => {
                let key = record.keys().nth(index.index(record.len())).unwrap().clone();
                record.shift_remove(&key);
            }
            (slot, _) => *slot = oddity,
        }
        frame
    })
}

fn pointers(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Object(record) => record.iter().for_each(|(key, value)| pointers(value, format!("{here}/{key}"), found)),
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(value, at)| pointers(value, format!("{here}/{at}"), found))
        }
        _ => {}
    }
    found.push(here);
}
