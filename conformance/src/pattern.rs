//! Frames with placeholders: filled in when the runner sends them, matched when it expects them.

use std::collections::HashMap;

use serde_json::Value;

#[derive(Clone, Default)]
pub struct Bindings(HashMap<String, Value>);

enum Piece<'a> {
    Text(&'a str),
    /// `${name}`; `${+name}` forgets its earlier value first.
    Name {
        name: &'a str,
        fresh: bool,
    },
    /// `${*}` or `${*=usual}`.
    Any(&'a str),
}

fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((before, (inner, after))) =
        text.split_once("${").and_then(|(b, rest)| Some((b, rest.split_once('}')?)))
    {
        pieces.push(Piece::Text(before));
        pieces.push(match inner.strip_prefix('*') {
            Some(usual) => Piece::Any(usual.trim_start_matches('=')),
            None if inner == "$" => Piece::Text("$"),
            None => Piece::Name { name: inner.trim_start_matches('+'), fresh: inner.starts_with('+') },
        });
        text = after;
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| !matches!(piece, Piece::Text("")));
    pieces
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Bindings {
    pub fn bind(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// A name with no value yet gets a random one.
    pub fn fill(&mut self, template: &Value) -> Value {
        match template {
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect(),
            Value::Object(record) => record.iter().map(|(key, value)| (key.clone(), self.fill(value))).collect(),
            Value::String(text) => match &pieces(text)[..] {
                [piece] => self.fill_piece(piece),
                pieces => pieces.iter().map(|piece| as_text(&self.fill_piece(piece))).collect::<String>().into(),
            },
            other => other.clone(),
        }
    }

    pub fn fill_text(&mut self, template: &str) -> String {
        as_text(&self.fill(&template.into()))
    }

    fn fill_piece(&mut self, piece: &Piece) -> Value {
        match *piece {
            Piece::Text(text) => text.into(),
            Piece::Any(usual) => usual.parse::<u32>().map_or_else(|_| usual.into(), Value::from),
            Piece::Name { name, fresh } => {
                if fresh || !self.0.contains_key(name) {
                    self.bind(name, bridge_system::random_id());
                }
                self.0[name].clone()
            }
        }
    }

    /// Says where `actual` differs, if it does. What the pattern doesn't mention may be there too.
    pub fn compare(&mut self, pattern: &Value, actual: &Value) -> Result<(), String> {
        self.visit(pattern, actual, "")
    }

    /// An absent value is `null`, in the pattern as in `actual`.
    fn visit(&mut self, pattern: &Value, actual: &Value, path: &str) -> Result<(), String> {
        let holds = match pattern {
            Value::Object(record) => match record.iter().next().map(|(key, operand)| (key.as_str(), operand)) {
                Some(("$not", other)) => !self.clone().fits(other, actual),
                Some(("$oneOf", Value::Array(choices))) => choices.iter().any(|choice| self.fits(choice, actual)),
                Some(("$has", part)) => actual.as_str().is_some_and(|text| text.contains(&as_text(&self.fill(part)))),
                _ if actual.is_object() => {
                    let path = |key: &String| if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                    return record.iter().try_for_each(|(key, inner)| self.visit(inner, &actual[key], &path(key)));
                }
                _ => false,
            },
            Value::Array(wanted) if !wanted.is_empty() => {
                let mut rest = actual.as_array().into_iter().flatten();
                return match wanted.iter().find(|item| !rest.any(|candidate| self.fits(item, candidate))) {
                    Some(missing) => Err(format!("{path}: expected, in this order, an item like {missing}")),
                    None => Ok(()),
                };
            }
            Value::Array(_) => actual.is_null() || actual == pattern,
            Value::String(text) => self.fits_text(text, actual),
            Value::Number(number) => number.as_f64() == actual.as_f64(),
            Value::Bool(_) | Value::Null => pattern == actual,
        };
        if holds {
            return Ok(());
        }
        let show = |value: &Value| if value.is_null() { "nothing".into() } else { value.to_string() };
        let bound = pattern.as_str().and_then(|text| self.0.get(text.strip_prefix("${")?.strip_suffix('}')?));
        Err(format!("{path}: expected {}, got {}", show(bound.unwrap_or(pattern)), show(actual)))
    }

    /// Binds only if the whole pattern fits.
    fn fits(&mut self, pattern: &Value, actual: &Value) -> bool {
        let mut trial = self.clone();
        trial.visit(pattern, actual, "").map(|()| *self = trial).is_ok()
    }

    fn fits_text(&mut self, pattern: &str, actual: &Value) -> bool {
        let pieces = pieces(pattern);
        if let [piece] = &pieces[..] {
            return self.fits_piece(piece, actual);
        }
        let Some(mut rest) = actual.as_str() else { return false };
        for (index, piece) in pieces.iter().enumerate() {
            let length = match (piece, pieces.get(index + 1)) {
                (Piece::Text(text), _) => Some(text.len()),
                (Piece::Name { name, fresh: false }, _) if self.0.contains_key(*name) => {
                    Some(as_text(&self.0[*name]).len())
                }
                (_, Some(Piece::Text(next))) => rest.find(next),
                _ => Some(rest.len()),
            };
            match length.and_then(|length| rest.split_at_checked(length)) {
                Some((taken, after)) if self.fits_piece(piece, &taken.into()) => rest = after,
                _ => return false,
            }
        }
        rest.is_empty()
    }

    fn fits_piece(&mut self, piece: &Piece, actual: &Value) -> bool {
        match *piece {
            _ if actual.is_null() => false,
            Piece::Text(text) => actual == text,
            Piece::Any(_) => true,
            Piece::Name { name, fresh: false } if self.0.contains_key(name) => self.0[name] == *actual,
            Piece::Name { name, .. } => {
                self.bind(name, actual.clone());
                true
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn difference(pattern: Value, actual: Value) -> Option<String> {
        Bindings::default().compare(&json!({ "v": pattern }), &json!({ "v": actual })).err()
    }

    #[test]
    fn a_name_binds_on_first_use_and_holds_until_it_is_renewed() {
        let pattern = |second| json!({ "a": "${id}", "b": second });
        assert_eq!(difference(pattern("${id}"), json!({ "a": 1, "b": 1, "extra": 0 })), None);
        assert_eq!(difference(pattern("${id}"), json!({ "a": 1, "b": 2 })).unwrap(), "v.b: expected 1, got 2");
        assert_eq!(difference(pattern("${+id}"), json!({ "a": 1, "b": 2 })), None);
        assert_eq!(difference(pattern("${id}/x"), json!({ "a": "http://h", "b": "http://h/x" })), None);
        assert!(difference(pattern("${id}/x"), json!({ "a": "http://h", "b": "http://h/xy" })).is_some());
        assert!(difference(pattern("${*}"), json!({ "a": 1 })).is_some());
    }

    #[test]
    fn items_are_found_in_order_and_a_failed_try_binds_nothing() {
        assert_eq!(difference(json!([1, 3]), json!([1, 2, 3])), None);
        assert!(difference(json!([3, 1]), json!([1, 2, 3])).is_some());
        assert!(difference(json!([]), json!([1])).is_some());
        let nodes = json!([{ "handle": "a", "name": "No" }, { "handle": "b", "name": "Yes" }]);
        assert_eq!(difference(json!([{ "handle": "${it}", "name": "Yes" }]), nodes), None);
    }

    #[test]
    fn operators_can_hold_and_can_fail() {
        for (pattern, fitting, other) in [
            (json!({ "$has": "ell" }), json!("hello"), json!("help")),
            (json!({ "$oneOf": [1, 2] }), json!(2), json!(3)),
            (json!({ "$not": 1 }), json!(2), json!(1)),
            (json!(null), json!(null), json!(0)),
        ] {
            assert_eq!(difference(pattern.clone(), fitting), None);
            assert!(difference(pattern, other).is_some());
        }
    }

    #[test]
    fn filling_repeats_names_and_keeps_escaped_text() {
        let filled = Bindings::default().fill(&json!(["${id}", "${id}", "${+id}", "${*=5}", "${$}{id}", ""]));
        assert!(filled[0] == filled[1] && filled[1] != filled[2]);
        assert_eq!(filled.as_array().unwrap()[3..], [json!(5), json!("${id}"), json!("")]);
    }
}
