//! One file's text to definitions. What needs the other files is checked in `link`.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use serde_json::Value;

use super::place::Node;
use super::unique::UniqueKeys;
use super::*;

pub struct File {
    pub topic: Topic,
    pub defs: Vec<Def>,
    pub service: Option<(Service, Place)>,
    pub references: Vec<Reference>,
}

pub struct Reference {
    pub file: String,
    pub name: String,
    pub place: Place,
}

/// Protobuf keeps the numbers from here on for itself.
const FIELD_NUMBER_LIMIT: u32 = 19_000;

pub fn file(name: &str, text: &str) -> Result<File, Mistake> {
    let place = Place::file(name);
    let text = text.trim_start_matches('\u{feff}');
    let value: Value = serde_json::from_str::<UniqueKeys>(text)
        .and_then(|_| serde_json::from_str(text))
        .map_err(|error| place.mistake(error))?;
    let root = Node { value: &value, place };
    root.allow(&["$schema", "title", "description", "$defs", "x-service"])?;
    let topic =
        Topic { file: name.into(), title: root.need("title")?.text()?, description: root.need("description")?.text()? };
    let mut parser = Parser { references: Vec::new() };
    let entries = root.need("$defs")?.entries()?;
    let defs = entries.iter().map(|(name, node)| parser.def(name, node)).collect::<Result<_, _>>()?;
    let service = root.optional("x-service", |node| Ok((service(node)?, node.place.clone())))?;
    Ok(File { topic, defs, service, references: parser.references })
}

struct Parser {
    references: Vec<Reference>,
}

impl Parser {
    fn def(&mut self, name: &str, node: &Node) -> Result<Def, Mistake> {
        type_name(name, node)?;
        let description = node.need("description")?.text()?;
        let has = |key| node.get(key).is_some();
        let kind = if let Some(constant) = node.get("const") {
            node.allow(&["description", "const"])?;
            if constant.text().is_err() && constant.count().is_err() {
                return constant.fail("must be a string on one line, or a whole number from 0 to 4294967295");
            }
            Kind::Constant(constant.value.clone())
        } else if has("x-tag") || (has("oneOf") && !has("type")) {
            Kind::Union(self.union(node)?)
        } else if has("enum") || has("oneOf") {
            Kind::Enum(enumeration(node)?)
        } else {
            match node.need("type")?.text()?.as_str() {
                "object" => Kind::Object(self.object(node)?),
                "array" => return node.fail("a list can't be a definition; write it on the field"),
                _ => Kind::Alias(self.ty(node, &["description"])?),
            }
        };
        Ok(Def { name: name.into(), description, place: node.place.clone(), kind })
    }

    fn reference(&mut self, node: &Node) -> Result<String, Mistake> {
        let text = node.text()?;
        let Some((file, name)) = text.split_once("#/$defs/") else {
            return node.fail("must be `#/$defs/Name` or `file.json#/$defs/Name`");
        };
        let file = if file.is_empty() { &node.place.file } else { file };
        self.references.push(Reference { file: file.into(), name: name.into(), place: node.place.clone() });
        Ok(name.into())
    }

    fn ty(&mut self, node: &Node, beside: &[&str]) -> Result<Type, Mistake> {
        let allow = |own: &[&str]| node.allow(&[own, beside].concat());
        if let Some(reference) = node.get("$ref") {
            allow(&["$ref"])?;
            return Ok(Type::Named(self.reference(&reference)?));
        }
        let kind = node.need("type")?;
        match kind.text()?.as_str() {
            "string" if node.get("contentEncoding").is_some() => {
                allow(&["type", "contentEncoding"])?;
                exactly(node, "contentEncoding", "base64").map(|()| Type::Bytes)
            }
            "string" => {
                allow(&["type", "minLength", "maxLength"])?;
                bounds(node, "minLength", "maxLength").map(|(min, max)| Type::Text { min, max })
            }
            "integer" => {
                allow(&["type", "format", "minimum", "maximum"])?;
                exactly(node, "format", "uint32")?;
                bounds(node, "minimum", "maximum").map(|(min, max)| Type::Integer { min, max })
            }
            "number" => allow(&["type"]).map(|()| Type::Number),
            "boolean" => allow(&["type"]).map(|()| Type::Boolean),
            "array" => {
                allow(&["type", "items", "maxItems"])?;
                let items = node.need("items")?;
                match self.ty(&items, &[])? {
                    Type::List { .. } => items.fail("protobuf has no list of lists; wrap the inner one in an object"),
                    item => Ok(Type::List { item: Box::new(item), max: node.optional("maxItems", Node::count)? }),
                }
            }
            _ => kind.fail("must be string, integer, number, boolean or array; name an object under `$defs`"),
        }
    }

    fn object(&mut self, node: &Node) -> Result<Object, Mistake> {
        node.allow(&["description", "type", "x-policy", "properties", "required"])?;
        let properties = node.need("properties")?;
        let mut required = Vec::new();
        for item in node.optional("required", Node::items)?.unwrap_or_default() {
            let name = item.text()?;
            if properties.get(&name).is_none() {
                return item.fail(format!("`{name}` is not one of the properties"));
            }
            required.push(name);
        }
        let mut object = Object { tag: None, fields: Vec::new(), policy: node.optional("x-policy", policy)? };
        for (name, property) in properties.entries()? {
            field_name(name, &property)?;
            let required = required.iter().any(|entry| entry == name);
            if let Some(value) = property.get("const") {
                property.allow(&["const"])?;
                if object.tag.is_some() || !required {
                    return property.fail("a `const` property is a tag: an object has at most one, and it is required");
                }
                object.tag = Some(Tag { name: name.into(), value: word(&value)? });
                continue;
            }
            let field = self.field(name, &property, required)?;
            if let Some(other) = object.fields.iter().find(|other| other.number == field.number) {
                return property.fail(format!("`x-field` {} is taken by `{}`", field.number, other.name));
            }
            object.fields.push(field);
        }
        Ok(object)
    }

    fn field(&mut self, name: &str, node: &Node, required: bool) -> Result<Field, Mistake> {
        let ty = self.ty(node, &["description", "default", "x-field"])?;
        if required && ty.is_list() {
            return node.fail("a list can't be required: protobuf can't tell an empty one from none");
        }
        let default = node.get("default");
        if let Some(default) = &default {
            let fits = match ty {
                Type::Boolean => *default.value == false,
                Type::Integer { min: 0, .. } => *default.value == 0,
                _ => false,
            };
            if !fits || required {
                return default.fail("only an optional field has a default, and it is `false` or an allowed `0`");
            }
        }
        Ok(Field {
            name: name.into(),
            number: field_number(node)?,
            ty,
            required,
            defaulted: default.is_some(),
            description: node.optional("description", Node::text)?,
            place: node.place.clone(),
        })
    }

    fn union(&mut self, node: &Node) -> Result<Union, Mistake> {
        node.allow(&["description", "x-tag", "x-open", "x-strict", "x-ignored-arguments", "oneOf"])?;
        let mut members: Vec<Member> = Vec::new();
        for item in filled(&node.need("oneOf")?)? {
            item.allow(&["$ref", "x-field"])?;
            let number = field_number(&item)?;
            if let Some(other) = members.iter().find(|other| other.number == number) {
                return item.fail(format!("`x-field` {number} is taken by {}", other.def));
            }
            members.push(Member { def: self.reference(&item.need("$ref")?)?, number, place: item.place });
        }
        let ignored = node.optional("x-ignored-arguments", Node::items)?.unwrap_or_default();
        let union = Union {
            tag: node.need("x-tag")?.text()?,
            open: node.flag("x-open")?,
            strict: node.flag("x-strict")?,
            ignored_arguments: ignored.iter().map(Node::text).collect::<Result<_, _>>()?,
            members,
        };
        if union.open && union.strict {
            return node.fail("a union can't be both `x-open` and `x-strict`");
        }
        if !union.strict && !union.ignored_arguments.is_empty() {
            return node.fail("`x-ignored-arguments` needs `x-strict`");
        }
        Ok(union)
    }
}

fn enumeration(node: &Node) -> Result<Enum, Mistake> {
    let list = if node.get("enum").is_some() { "enum" } else { "oneOf" };
    node.allow(&["description", "type", "x-open", list])?;
    exactly(node, "type", "string")?;
    let open = node.flag("x-open")?;
    let mut values: Vec<EnumValue> = Vec::new();
    for item in filled(&node.need(list)?)? {
        let value = match list {
            "enum" => EnumValue { value: word(&item)?, ..EnumValue::default() },
            _ => described_value(&item)?,
        };
        let name = value.value.to_upper_camel_case();
        if values.iter().any(|other| other.value.to_upper_camel_case() == name) || (open && name == "Other") {
            return item.fail(format!("the name {name} is taken"));
        }
        if values.first().is_some_and(|first| first.advice.is_some() != value.advice.is_some()) {
            return item.fail("either every value has `x-retryable` and `x-hint`, or none has");
        }
        values.push(value);
    }
    Ok(Enum { open, values })
}

fn described_value(node: &Node) -> Result<EnumValue, Mistake> {
    node.allow(&["const", "description", "x-retryable", "x-hint"])?;
    let advice = match node.get("x-retryable").or(node.get("x-hint")) {
        Some(_) => Some(Advice { retryable: node.need("x-retryable")?.boolean()?, hint: node.need("x-hint")?.text()? }),
        None => None,
    };
    Ok(EnumValue { value: word(&node.need("const")?)?, description: Some(node.need("description")?.text()?), advice })
}

fn policy(node: &Node) -> Result<Policy, Mistake> {
    node.allow(&["writes", "capability", "deadlineMs"])?;
    Ok(Policy {
        writes: node.need("writes")?.boolean()?,
        capability: node.optional("capability", Node::text)?,
        deadline_ms: node.optional("deadlineMs", Node::count)?,
    })
}

fn service(node: &Node) -> Result<Service, Mistake> {
    let name = |node: &Node| {
        let name = node.need("name")?;
        type_name(&name.text()?, &name).and(name.text())
    };
    node.allow(&["name", "streams"])?;
    let stream = |node: &Node| {
        node.allow(&["name", "from", "to"])?;
        let (from, to) = (node.need("from")?.text()?, node.need("to")?.text()?);
        Ok(Stream { name: name(node)?, from, to, place: node.place.clone() })
    };
    let streams = filled(&node.need("streams")?)?.iter().map(stream).collect::<Result<_, _>>()?;
    Ok(Service { name: name(node)?, streams })
}

fn filled<'a>(node: &Node<'a>) -> Result<Vec<Node<'a>>, Mistake> {
    let items = node.items()?;
    if items.is_empty() { node.fail("must not be empty") } else { Ok(items) }
}

fn exactly(node: &Node, key: &str, wanted: &str) -> Result<(), Mistake> {
    match node.get(key) {
        Some(found) if found.value == wanted => Ok(()),
        _ => node.fail(format!("needs `\"{key}\": \"{wanted}\"`")),
    }
}

fn bounds(node: &Node, low: &str, high: &str) -> Result<(u32, Option<u32>), Mistake> {
    let (min, max) = (node.optional(low, Node::count)?.unwrap_or(0), node.optional(high, Node::count)?);
    if max.is_some_and(|max| max < min) { node.fail(format!("`{high}` is below `{low}`")) } else { Ok((min, max)) }
}

fn field_number(node: &Node) -> Result<u32, Mistake> {
    let number = node.need("x-field")?;
    match number.count()? {
        count @ 1..FIELD_NUMBER_LIMIT => Ok(count),
        _ => number.fail(format!("must be from 1 to {}", FIELD_NUMBER_LIMIT - 1)),
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-/".contains(c))
        && !["self", "super", "crate"].contains(&name.to_lowercase().as_str())
}

fn type_name(name: &str, node: &Node) -> Result<(), Mistake> {
    let fits = is_identifier(name) && name.to_upper_camel_case() == name;
    if fits { Ok(()) } else { node.fail("the name must be in UpperCamelCase") }
}

fn field_name(name: &str, node: &Node) -> Result<(), Mistake> {
    let fits = is_identifier(name) && name.to_lower_camel_case() == name;
    if fits { Ok(()) } else { node.fail("the name must be in lowerCamelCase") }
}

/// A tag or enum value, which must make a name in every language.
fn word(node: &Node) -> Result<String, Mistake> {
    let word = node.text()?;
    if is_identifier(&word) { Ok(word) } else { node.fail("must be a letter, then letters, digits, `_`, `-` or `/`") }
}
