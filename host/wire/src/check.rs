//! Checks JSON against a shape. `codegen/templates/typescript/check.ts` mirrors it, message for message.
//! A message names the path and never quotes a value, which could be a secret.

use std::fmt::{self, Display};

use base64::prelude::{BASE64_STANDARD, Engine};
use bridge_protocol::shapes::{Field, Shape, Union};
use serde_json::{Map, Value};

const QUOTED_NAME_CHARS: usize = 40;

pub struct Problem {
    path: String,
    message: String,
    /// The path starts at a tool's arguments, and grows no further.
    rooted: bool,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Problem { path: String::new(), message: message.into(), rooted: false }
    }

    pub fn in_field(self, name: &str) -> Self {
        self.under(&format!(".{name}"))
    }

    pub fn in_item(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }

    fn under(mut self, step: &str) -> Self {
        if !self.rooted {
            self.path.insert_str(0, step);
        }
        self
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.trim_start_matches('.') {
            "" => write!(f, "{}", self.message),
            path => write!(f, "{path}: {}", self.message),
        }
    }
}

pub type Verdict = Result<(), Problem>;

/// Also rewrites `1.0` as `1` where an integer is due: JSON Schema takes both, and serde only the second.
pub fn check(shape: &Shape, value: &mut Value) -> Result<(), String> {
    visit(shape, value, false).map_err(|problem| problem.to_string())
}

fn fail(message: impl Into<String>) -> Verdict {
    Err(Problem::new(message))
}

fn visit(shape: &Shape, value: &mut Value, strict: bool) -> Verdict {
    match (shape, value) {
        (Shape::Text { min, max }, Value::String(value)) => text(value, *min as usize, *max as usize),
        (Shape::Text { .. }, _) => fail("must be a string"),
        (Shape::Bytes, Value::String(value)) if BASE64_STANDARD.decode(&value).is_ok() => Ok(()),
        (Shape::Bytes, _) => fail("must be base64"),
        (Shape::Integer { min, max }, value) => integer(value, *min, *max),
        (Shape::Number, Value::Number(_)) | (Shape::Boolean, Value::Bool(_)) => Ok(()),
        (Shape::Number, _) => fail("must be a number"),
        (Shape::Boolean, _) => fail("must be true or false"),
        (Shape::List { max, .. }, Value::Array(items)) if items.len() > *max as usize => {
            fail(format!("must have at most {max} items"))
        }
        (Shape::List { item, .. }, Value::Array(items)) => (items.iter_mut().enumerate())
            .try_for_each(|(index, value)| visit(item, value, strict).map_err(|problem| problem.in_item(index))),
        (Shape::List { .. }, _) => fail("must be an array"),
        (Shape::Enum { open: true, .. }, value) if !strict => {
            visit(&Shape::Text { min: 0, max: u32::MAX }, value, strict)
        }
        (Shape::Enum { values, .. }, Value::String(value)) if values.contains(&value.as_str()) => Ok(()),
        (Shape::Enum { values, .. }, _) => one_of(values),
        (Shape::Object(fields), Value::Object(record)) => object(fields, record, strict, None),
        (Shape::Union(shape), Value::Object(record)) => union(shape, record, strict || shape.strict)
            .map_err(|problem| Problem { rooted: problem.rooted || shape.strict, ..problem }),
        (Shape::Object(_) | Shape::Union(_), _) => fail("must be an object"),
    }
}

fn one_of(values: &[&str]) -> Verdict {
    fail(format!("must be one of {}", values.join(", ")))
}

fn text(value: &str, min: usize, max: usize) -> Verdict {
    // Bounds count code points, which take one to four bytes each.
    if value.len() >= 4 * min && value.len() <= max {
        return Ok(());
    }
    match value.chars().count() {
        0 if min == 1 => fail("must not be empty"),
        length if length < min => fail(format!("must have at least {min} characters")),
        length if length > max => fail(format!("must have at most {max} characters")),
        _ => Ok(()),
    }
}

fn integer(value: &mut Value, min: u32, max: u32) -> Verdict {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && (f64::from(min)..=f64::from(max)).contains(&number) => {
            *value = Value::from(number as u32);
            Ok(())
        }
        _ => fail(format!("must be a whole number from {min} to {max}")),
    }
}

fn object(fields: &[Field], record: &mut Map<String, Value>, strict: bool, tag: Option<(&str, &str)>) -> Verdict {
    let is_known = |key: &str| tag.is_some_and(|(name, _)| name == key) || fields.iter().any(|field| field.name == key);
    if strict && let Some(stray) = record.keys().find(|key| !is_known(key)) {
        return Err(unknown_argument(stray, tag.map(|(_, value)| value), fields));
    }
    for field in fields {
        // A frame's objects are small, so a scan beats hashing each name.
        let verdict = match record.iter_mut().find(|(key, _)| *key == field.name) {
            Some((_, value)) => visit(field.shape, value, strict),
            None if field.required => fail("is required"),
            None => Ok(()),
        };
        verdict.map_err(|problem| problem.in_field(field.name))?;
    }
    Ok(())
}

fn unknown_argument(name: &str, owner: Option<&str>, fields: &[Field]) -> Problem {
    let name = Value::String(name.chars().take(QUOTED_NAME_CHARS).collect());
    let owner = owner.map(|owner| format!(" for {owner}")).unwrap_or_default();
    let names: Vec<_> = fields.iter().map(|field| field.name).collect();
    let takes = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    Problem::new(format!("unknown argument {name}{owner}; it takes {takes}"))
}

/// The tag and fields of the variant that a record names.
pub fn variant(union: &Union, record: &Map<String, Value>) -> Option<(&'static str, &'static [Field])> {
    let tag = record.get(union.tag)?.as_str()?;
    match union.variants.iter().find(|(name, _)| *name == tag)? {
        (name, Shape::Object(fields)) => Some((name, fields)),
        _ => None,
    }
}

fn union(shape: &Union, record: &mut Map<String, Value>, strict: bool) -> Verdict {
    match variant(shape, record) {
        Some((tag, fields)) => object(fields, record, strict, Some((shape.tag, tag))),
        None if shape.open && !strict && record.get(shape.tag).is_some_and(Value::is_string) => Ok(()),
        None => one_of(&shape.variants.iter().map(|(name, _)| *name).collect::<Vec<_>>())
            .map_err(|problem| problem.in_field(shape.tag)),
    }
}
