//! Test vectors: for each direction, frames that sit on both sides of every rule that the schema states.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use crate::schema::{Def, Enum, Kind, Object, Protocol, Type, Union};

/// Longer strings are made of one-byte characters, to keep their frames small.
const WIDE_TEXT_LIMIT: u32 = 10_000;
const NEWER: &str = "fromTheFuture";

/// One JSON object a line.
pub fn source(protocol: &Protocol, frame: &Def) -> String {
    let mut writer = Writer { protocol, seen: HashSet::new(), out: String::new() };
    let root = Spot { frame: Value::Null, pointer: String::new(), strict: false };
    writer.cover(&frame.name, &root, &Type::Named(frame.name.clone()));
    writer.out
}

/// A place in an otherwise valid frame.
#[derive(Clone)]
struct Spot {
    frame: Value,
    pointer: String,
    strict: bool,
}

impl Spot {
    fn with(&self, value: Value) -> Value {
        let mut frame = self.frame.clone();
        if let Some(slot) = frame.pointer_mut(&self.pointer) {
            *slot = value;
        }
        frame
    }

    /// The place of `key` in `parent`, which goes here.
    fn inside(&self, parent: Value, key: &str) -> Spot {
        Spot { frame: self.with(parent), pointer: format!("{}/{key}", self.pointer), strict: self.strict }
    }
}

struct Writer<'a> {
    protocol: &'a Protocol,
    seen: HashSet<(String, bool)>,
    out: String,
}

impl Writer<'_> {
    fn add(&mut self, name: String, valid: bool, spot: &Spot, value: Value) {
        let mut vector = json!({ "name": name, "valid": valid });
        if !valid {
            vector["at"] = json!(spot.pointer);
        }
        vector["frame"] = spot.with(value);
        put!(self.out, "{vector}");
    }

    fn cover(&mut self, name: &str, spot: &Spot, ty: &Type) {
        let protocol = self.protocol;
        let ty = protocol.resolve(ty);
        let wrong = if *ty == Type::Boolean { json!("true") } else { json!(true) };
        self.add(format!("{name}: wrong type"), false, spot, wrong);
        match ty {
            Type::Text { min, max } => self.bounds(name, spot, *min, *max, text),
            Type::Integer { min, max } => {
                self.add(format!("{name}: fraction"), false, spot, json!(f64::from(*min) + 0.5));
                if *min == 0 {
                    self.add(format!("{name}: negative"), false, spot, json!(-1));
                }
                self.bounds(name, spot, *min, Some(max.unwrap_or(u32::MAX)), Value::from);
            }
            Type::Bytes => self.add(format!("{name}: not base64"), false, spot, json!("a-b")),
            Type::List { item, max } => {
                self.bounds(name, spot, 0, *max, |count| json!({ "$items": least(protocol, item), "$times": count }));
                self.cover(&format!("{name}[]"), &spot.inside(json!([null]), "0"), item);
            }
            Type::Named(name) if self.seen.insert((name.clone(), spot.strict)) => match &protocol.def(name).kind {
                Kind::Enum(known) => self.enumeration(name, spot, known),
                Kind::Object(object) => self.object(name, spot, object),
                Kind::Union(union) => self.union(name, spot, union),
                Kind::Alias(_) | Kind::Constant(_) => {}
            },
            Type::Named(_) | Type::Number | Type::Boolean => {}
        }
    }

    fn bounds(&mut self, name: &str, spot: &Spot, min: u32, max: Option<u32>, sized: impl Fn(u64) -> Value) {
        if min > 0 {
            self.add(format!("{name}: under the minimum"), false, spot, sized(u64::from(min) - 1));
        }
        if let Some(max) = max.map(u64::from) {
            self.add(format!("{name}: at the maximum"), true, spot, sized(max));
            self.add(format!("{name}: over the maximum"), false, spot, sized(max + 1));
        }
    }

    fn enumeration(&mut self, name: &str, spot: &Spot, known: &Enum) {
        for known in &known.values {
            self.add(format!("{name}: {}", known.value), true, spot, json!(known.value));
        }
        self.add(format!("{name}: unknown value"), known.open && !spot.strict, spot, json!(NEWER));
    }

    fn object(&mut self, name: &str, spot: &Spot, object: &Object) {
        let bare = least_object(self.protocol, object);
        let with = |key: &str, value: Value| {
            let mut record = bare.clone();
            record.insert(key.into(), value);
            Value::Object(record)
        };
        self.add(format!("{name}: required fields"), true, spot, bare.clone().into());
        if object.fields.iter().any(|field| !field.required) {
            let mut full = bare.clone();
            full.extend(object.fields.iter().map(|field| (field.name.clone(), sample(self.protocol, &field.ty))));
            self.add(format!("{name}: every field"), true, spot, full.into());
        }
        self.add(format!("{name}: unknown field"), !spot.strict, spot, with(NEWER, json!(1)));
        for field in &object.fields {
            let name = format!("{name}.{}", field.name);
            if field.required {
                let mut lacking = bare.clone();
                lacking.shift_remove(&field.name);
                self.add(format!("{name}: missing"), false, &spot.inside(lacking.into(), &field.name), Value::Null);
            }
            self.cover(&name, &spot.inside(with(&field.name, Value::Null), &field.name), &field.ty);
        }
    }

    fn union(&mut self, name: &str, spot: &Spot, union: &Union) {
        let spot = &Spot { strict: spot.strict || union.strict, ..spot.clone() };
        self.add(format!("{name}: no tag"), false, spot, json!({}));
        self.add(format!("{name}: unknown tag"), union.open && !spot.strict, spot, json!({ &union.tag: NEWER }));
        for variant in self.protocol.variants(union) {
            self.object(&variant.def.name, spot, variant.object);
        }
    }
}

/// Bounds count code points, so a character of two UTF-16 units and four bytes catches those who count otherwise.
fn text(length: u64) -> Value {
    match length {
        0 => json!(""),
        _ => json!({ "$text": if length > u64::from(WIDE_TEXT_LIMIT) { "x" } else { "𝄞" }, "$times": length }),
    }
}

/// A value that differs from the default, so that a codec that drops it is caught.
fn sample(protocol: &Protocol, ty: &Type) -> Value {
    match protocol.resolve(ty) {
        Type::Integer { min, max } if *max != Some(0) => json!(min.max(&1)),
        Type::List { item, max } if *max != Some(0) => json!([sample(protocol, item)]),
        Type::Boolean => json!(true),
        _ => least(protocol, ty),
    }
}

fn least(protocol: &Protocol, ty: &Type) -> Value {
    match protocol.resolve(ty) {
        Type::Text { min, .. } => json!("x".repeat(*min as usize)),
        Type::Bytes => json!("AAE="),
        Type::Integer { min, .. } => json!(min),
        Type::Number => json!(0.5),
        Type::Boolean => json!(false),
        Type::List { .. } => json!([]),
        Type::Named(name) => match &protocol.def(name).kind {
            Kind::Enum(known) => json!(known.values[0].value),
            Kind::Object(object) => least_object(protocol, object).into(),
            Kind::Union(union) => least_object(protocol, protocol.variants(union)[0].object).into(),
            Kind::Alias(_) | Kind::Constant(_) => Value::Null,
        },
    }
}

fn least_object(protocol: &Protocol, object: &Object) -> Map<String, Value> {
    let tag = object.tag.iter().map(|tag| (tag.name.clone(), json!(tag.value)));
    let required = object.fields.iter().filter(|field| field.required);
    tag.chain(required.map(|field| (field.name.clone(), least(protocol, &field.ty)))).collect()
}
