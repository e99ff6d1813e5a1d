//! Checks settings and tool arguments against the flat schemas of `settings.json` and `tools.json`.

use serde_json::{Map, Value};

use crate::error::quote;

/// The object without its nulls, which models send for "not given"; or the first problem. Values are never quoted,
/// since one may be the key.
pub(crate) fn check(schema: &Value, value: Value) -> Result<Map<String, Value>, String> {
    let Value::Object(mut fields) = value else { return Err("a JSON object is needed".into()) };
    fields.retain(|_, value| !value.is_null());
    for (name, value) in &fields {
        let Some(field) = schema["properties"].get(name) else {
            let known: Vec<&str> = property_names(schema).collect();
            return Err(format!("{} is not one of {}", quote(name), known.join(", ")));
        };
        if !fits(field, value) {
            return Err(format!("{name} must be {}", expectation(field)));
        }
    }
    match strings(&schema["required"]).find(|name| !fields.contains_key(*name)) {
        Some(name) => Err(format!("{name} is required")),
        None => Ok(fields),
    }
}

pub(crate) fn property_names(schema: &Value) -> impl Iterator<Item = &str> {
    schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str)
}

pub(crate) fn is_required(schema: &Value, name: &str) -> bool {
    strings(&schema["required"]).any(|required| required == name)
}

pub(crate) fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn fits(field: &Value, value: &Value) -> bool {
    match field["type"].as_str() {
        Some("string") => value.is_string() && field["enum"].as_array().is_none_or(|choices| choices.contains(value)),
        Some("integer") => value.as_i64().is_some_and(|number| {
            field["minimum"].as_i64().is_none_or(|least| number >= least)
                && field["maximum"].as_i64().is_none_or(|most| number <= most)
        }),
        Some("number") => value.is_number(),
        Some("boolean") => value.is_boolean(),
        Some("array") => value.as_array().is_some_and(|items| items.iter().all(|item| fits(&field["items"], item))),
        _ => value.is_object(),
    }
}

fn expectation(field: &Value) -> String {
    if let Some(choices) = field.get("enum") {
        return format!("one of {}", strings(choices).collect::<Vec<_>>().join(", "));
    }
    match (field["type"].as_str().unwrap_or_default(), field.get("minimum"), field.get("maximum")) {
        ("integer", Some(least), Some(most)) => format!("a whole number from {least} to {most}"),
        ("integer", Some(least), None) => format!("a whole number, {least} or more"),
        ("integer", ..) => "a whole number".into(),
        ("boolean", ..) => "true or false".into(),
        ("array", ..) => format!("a list, each item {}", expectation(&field["items"])),
        ("object", ..) => "an object".into(),
        (other, ..) => format!("a {other}"),
    }
}
