//! The tool schemas that models read. They are flat and plain, since clients refuse refs, unions and `const`,
//! and short, since every prompt pays for them. Bounds are left to the host's check.

use serde_json::{Map, Value, json};

use crate::schema::{Field, Kind, Mistake, Object, Place, Protocol, Type, Union};

const TOOL_UNION: &str = "ToolCall";
/// The tools' instructions explain this type once, so no schema spells it out.
pub const TARGET: &str = "Target";

pub struct Tool {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
    pub writes: bool,
    pub deadline_ms: u32,
}

pub fn specs(protocol: &Protocol) -> Result<Vec<Tool>, Mistake> {
    let Some((_, union)) = protocol.unions().find(|(def, _)| def.name == TOOL_UNION) else {
        return Err(Place::file("").mistake(format!("the union {TOOL_UNION} is missing")));
    };
    let mut tools = Vec::new();
    for variant in protocol.variants(union) {
        let policy = variant.object.policy.as_ref().and_then(|policy| Some((policy.writes, policy.deadline_ms?)));
        let (writes, deadline_ms) =
            policy.ok_or_else(|| variant.def.place.mistake("a tool needs an `x-policy` with `deadlineMs`"))?;
        tools.push(Tool {
            name: variant.tag.into(),
            description: variant.def.description.clone(),
            input_schema: object(protocol, variant.object)?,
            writes,
            deadline_ms,
        });
    }
    Ok(tools)
}

/// The tools as an MCP server lists them.
pub fn listing(tools: &[Tool]) -> String {
    let entry =
        |tool: &Tool| json!({ "name": tool.name, "description": tool.description, "inputSchema": tool.input_schema });
    format!("{:#}\n", Value::from_iter(tools.iter().map(entry)))
}

fn object(protocol: &Protocol, object: &Object) -> Result<Value, Mistake> {
    let mut schema = json!({ "type": "object", "properties": properties(protocol, object)? });
    let required: Vec<_> = object.fields.iter().filter(|field| field.required).map(|field| &field.name).collect();
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    Ok(schema)
}

fn properties(protocol: &Protocol, object: &Object) -> Result<Map<String, Value>, Mistake> {
    let mut properties = Map::new();
    for field in &object.fields {
        if field.name == "target" && field.ty == Type::Named(TARGET.into()) {
            properties.insert("ref".into(), json!({ "type": "string" }));
            properties.insert("selector".into(), json!({ "type": "string" }));
        }
        let mut schema = if is_spelt_out_by_a_list(object, field) {
            json!({ "type": "object" })
        } else {
            plain(protocol, &field.ty)?
        };
        if let Some(description) = &field.description {
            schema["description"] = json!(description);
        }
        properties.insert(field.name.clone(), schema);
    }
    Ok(properties)
}

/// `action` beside `actions`: its description points at the list's items, in place of a second copy.
fn is_spelt_out_by_a_list(object: &Object, field: &Field) -> bool {
    let lists_it = |other: &Field| matches!(&other.ty, Type::List { item, .. } if **item == field.ty);
    field.description.is_some() && field.ty.named().is_some() && object.fields.iter().any(lists_it)
}

fn plain(protocol: &Protocol, ty: &Type) -> Result<Value, Mistake> {
    Ok(match protocol.resolve(ty) {
        Type::Text { .. } | Type::Bytes => json!({ "type": "string" }),
        Type::Integer { .. } => json!({ "type": "integer" }),
        Type::Number => json!({ "type": "number" }),
        Type::Boolean => json!({ "type": "boolean" }),
        Type::List { item, .. } => json!({ "type": "array", "items": plain(protocol, item)? }),
        Type::Named(name) => match &protocol.def(name).kind {
            Kind::Enum(known) => {
                json!({ "type": "string", "enum": Value::from_iter(known.values.iter().map(|v| v.value.as_str())) })
            }
            Kind::Object(fields) if name != TARGET => object(protocol, fields)?,
            Kind::Union(union) => merged(protocol, union)?,
            _ => json!({ "type": "object" }),
        },
    })
}

/// One object with every variant's fields.
fn merged(protocol: &Protocol, union: &Union) -> Result<Value, Mistake> {
    let variants = protocol.variants(union);
    let mut all = Map::new();
    all.insert(
        union.tag.clone(),
        json!({ "type": "string", "enum": Value::from_iter(variants.iter().map(|v| v.tag)) }),
    );
    for variant in variants {
        for (name, schema) in properties(protocol, variant.object)? {
            let known = all.entry(&name).or_insert_with(|| schema.clone());
            if known["type"] != schema["type"] || known.get("enum").is_some() != schema.get("enum").is_some() {
                let problem =
                    format!("`{name}` has another type in an earlier variant, and a tool's schema has room for one");
                return Err(variant.def.place.mistake(problem));
            }
            if let (Some(Value::Array(values)), Some(more)) = (known.get_mut("enum"), schema["enum"].as_array()) {
                let new: Vec<_> = more.iter().filter(|value| !values.contains(value)).cloned().collect();
                values.extend(new);
            }
        }
    }
    Ok(json!({ "type": "object", "properties": all, "required": [union.tag] }))
}
