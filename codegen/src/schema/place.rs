//! JSON that knows where it stands, so that every complaint names a file and a place.

use std::fmt::{self, Display};

use serde_json::Value;

/// A file and a JSON pointer into it.
#[derive(Debug, Clone)]
pub struct Place {
    pub file: String,
    pub pointer: String,
}

#[derive(Debug, thiserror::Error)]
#[error("{place}: {message}")]
pub struct Mistake {
    pub place: Place,
    pub message: String,
}

impl Place {
    pub fn file(name: impl Display) -> Self {
        Place { file: name.to_string(), pointer: String::new() }
    }

    pub fn child(&self, key: impl Display) -> Self {
        Place { file: self.file.clone(), pointer: format!("{}/{key}", self.pointer) }
    }

    pub fn mistake(&self, message: impl Display) -> Mistake {
        Mistake { place: self.clone(), message: message.to_string() }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer.as_str() {
            "" => write!(f, "schema/{}", self.file),
            pointer => write!(f, "schema/{}#{pointer}", self.file),
        }
    }
}

#[derive(Clone)]
pub struct Node<'a> {
    pub value: &'a Value,
    pub place: Place,
}

impl<'a> Node<'a> {
    pub fn fail<T>(&self, message: impl Display) -> Result<T, Mistake> {
        Err(self.place.mistake(message))
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.value.get(key).map(|value| Node { value, place: self.place.child(key) })
    }

    pub fn need(&self, key: &str) -> Result<Node<'a>, Mistake> {
        self.get(key).ok_or_else(|| self.place.mistake(format!("`{key}` is missing")))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Node<'a>) -> Result<T, Mistake>,
    ) -> Result<Option<T>, Mistake> {
        self.get(key).as_ref().map(read).transpose()
    }

    pub fn entries(&self) -> Result<Vec<(&'a str, Node<'a>)>, Mistake> {
        let Some(map) = self.value.as_object() else { return self.fail("must be an object") };
        Ok(map.iter().map(|(key, value)| (key.as_str(), Node { value, place: self.place.child(key) })).collect())
    }

    pub fn items(&self) -> Result<Vec<Node<'a>>, Mistake> {
        let Some(items) = self.value.as_array() else { return self.fail("must be an array") };
        Ok(items.iter().enumerate().map(|(index, value)| Node { value, place: self.place.child(index) }).collect())
    }

    /// Refuses any other keyword, since one that is ignored would make the type looser than it reads.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Mistake> {
        match self.entries()?.into_iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, node)) => node.fail(format!("`{key}` is not supported here; use only {}", keys.join(", "))),
            None => Ok(()),
        }
    }

    pub fn text(&self) -> Result<String, Mistake> {
        match self.value.as_str() {
            Some(text) if !text.contains(char::is_control) => Ok(text.to_owned()),
            _ => self.fail("must be a string on one line"),
        }
    }

    pub fn boolean(&self) -> Result<bool, Mistake> {
        self.value.as_bool().ok_or_else(|| self.place.mistake("must be true or false"))
    }

    pub fn count(&self) -> Result<u32, Mistake> {
        let count = self.value.as_u64().and_then(|count| u32::try_from(count).ok());
        count.ok_or_else(|| self.place.mistake("must be a whole number from 0 to 4294967295"))
    }

    pub fn flag(&self, key: &str) -> Result<bool, Mistake> {
        Ok(self.optional(key, Node::boolean)?.unwrap_or(false))
    }
}
