//! A tool's arguments as models and their clients write them.

use bridge_protocol::shapes::{self, Field, Shape};
use bridge_protocol::{BridgeError, ToolCall};
use serde_json::{Map, Value};

use crate::check::{Problem, Verdict, variant};
use crate::{decode, invalid};

const TAG: &str = "tool";
const TARGET: &str = "target";
const BARE_TARGETS: [&str; 2] = ["ref", "selector"];

/// Checks a tool's arguments strictly, since a misspelt one must not be ignored.
pub fn parse_tool_call(name: &str, arguments: Value) -> Result<ToolCall, BridgeError> {
    let mut record = match arguments {
        Value::Object(record) => record,
        Value::Null => Map::new(),
        _ => return Err(invalid("the arguments must be an object".into())),
    };
    if record.insert(TAG.into(), name.into()).is_some() {
        return Err(invalid(format!("unknown argument \"{TAG}\"")));
    }
    let mut call = Value::Object(record);
    normalise(&mut call).and_then(|()| decode(&shapes::TOOL_CALL, call)).map_err(invalid)
}

/// Drops nulls and the arguments that clients add themselves, and turns a bare `ref` or `selector` into `target`.
pub fn normalise(call: &mut Value) -> Result<(), String> {
    visit(&shapes::TOOL_CALL, call).map_err(|problem| problem.to_string())
}

fn visit(shape: &Shape, value: &mut Value) -> Verdict {
    match (shape, value) {
        (Shape::List { item, .. }, Value::Array(items)) => (items.iter_mut().enumerate())
            .try_for_each(|(index, value)| visit(item, value).map_err(|problem| problem.in_item(index))),
        (Shape::Object(fields), Value::Object(record)) => object(fields, record),
        (Shape::Union(union), Value::Object(record)) => {
            record.retain(|key, _| !union.ignored_arguments.contains(&key.as_str()));
            variant(union, record).map_or(Ok(()), |(_, fields)| object(fields, record))
        }
        _ => Ok(()),
    }
}

fn object(fields: &[Field], record: &mut Map<String, Value>) -> Verdict {
    record.retain(|_, value| !value.is_null());
    if fields.iter().any(|field| field.name == TARGET && std::ptr::eq(field.shape, &shapes::TARGET)) {
        for key in BARE_TARGETS {
            if let Some(bare) = record.shift_remove(key)
                && record.insert(TARGET.into(), Value::from_iter([(key, bare)])).is_some()
            {
                return Err(Problem::new("give only one of target, ref and selector"));
            }
        }
    }
    fields.iter().try_for_each(|field| match record.get_mut(field.name) {
        Some(value) => visit(field.shape, value).map_err(|problem| problem.in_field(field.name)),
        None => Ok(()),
    })
}
