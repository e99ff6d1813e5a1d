//! Structs, by typify. It gets a schema with no bounds, so that fields are plain; `bridge_wire` checks the bounds.

use anyhow::{Context, Result};
use quote::ToTokens;
use serde_json::{Map, Value, json};
use typify::{TypeSpace, TypeSpaceSettings};

use super::typify_field;
use crate::schema::{Def, Kind, Object, Protocol, Type};

pub fn source(protocol: &Protocol) -> Result<String> {
    let made = typify_structs(protocol)?;
    let mut out = "use serde::{Deserialize, Serialize};\nuse crate::*;\n".to_owned();
    put!(out, "fn is_default<T: Default + PartialEq>(value: &T) -> bool {{ *value == T::default() }}");
    for (def, object) in protocol.objects() {
        let default = if object.fields.iter().any(|field| field.required) { "" } else { "Default," };
        put!(out, "/// {}\n#[derive(Debug, Clone, {default} PartialEq, Serialize, Deserialize)]", def.description);
        put!(out, "pub struct {} {{ {} }}", def.name, fields(def, object, &made)?);
    }
    Ok(["::std::option::", "::std::string::", "::std::vec::"]
        .iter()
        .fold(out, |code, path| code.replace(path, "").replace(&path.replace("::", " :: ")[1..], "")))
}

/// typify's fields, put back in the schema's order.
fn fields(def: &Def, object: &Object, made: &[syn::ItemStruct]) -> Result<String> {
    let made = made.iter().find(|item| item.ident == def.name);
    let mut out = String::new();
    for field in &object.fields {
        let name = typify_field(&field.name);
        let found = made.and_then(|item| item.fields.iter().find(|f| f.ident.as_ref().is_some_and(|id| *id == name)));
        let found = found.with_context(|| format!("{}: typify made no field `{name}`", field.place))?;
        if let Some(description) = &field.description {
            put!(out, "/// {description}");
        }
        if field.defaulted {
            put!(out, "#[serde(skip_serializing_if = \"is_default\")]");
        }
        put!(out, "{},", found.to_token_stream());
    }
    Ok(out)
}

fn typify_structs(protocol: &Protocol) -> Result<Vec<syn::ItemStruct>> {
    let mut settings = TypeSpaceSettings::default();
    let mut definitions = Map::new();
    for def in &protocol.defs {
        let schema = match &def.kind {
            Kind::Object(object) => unbounded_object(protocol, object),
            // typify's tagged unions don't check their tag, and its open enums are unusable: `choices` writes those.
            Kind::Enum(_) | Kind::Union(_) => {
                settings.with_replacement(&def.name, &def.name, std::iter::empty());
                json!({ "type": "string" })
            }
            Kind::Alias(_) | Kind::Constant(_) => continue,
        };
        definitions.insert(def.name.clone(), schema);
    }
    let mut space = TypeSpace::new(&settings);
    space.add_root_schema(serde_json::from_value(json!({ "definitions": definitions }))?)?;
    let items = syn::parse2::<syn::File>(space.to_stream())?.items.into_iter();
    Ok(items.filter_map(|item| if let syn::Item::Struct(item) = item { Some(item) } else { None }).collect())
}

fn unbounded_object(protocol: &Protocol, object: &Object) -> Value {
    let mut properties = Map::new();
    for field in &object.fields {
        let mut schema = unbounded(protocol, &field.ty);
        if field.defaulted {
            schema["default"] = if field.ty == Type::Boolean { json!(false) } else { json!(0) };
        }
        properties.insert(field.name.clone(), schema);
    }
    let required: Vec<_> = object.fields.iter().filter(|field| field.required).map(|field| &field.name).collect();
    json!({ "type": "object", "properties": properties, "required": required })
}

fn unbounded(protocol: &Protocol, ty: &Type) -> Value {
    match protocol.resolve(ty) {
        Type::Text { .. } | Type::Bytes => json!({ "type": "string" }),
        Type::Integer { .. } => json!({ "type": "integer", "format": "uint32" }),
        Type::Number => json!({ "type": "number" }),
        Type::Boolean => json!({ "type": "boolean" }),
        Type::List { item, .. } => json!({ "type": "array", "items": unbounded(protocol, item) }),
        Type::Named(name) => json!({ "$ref": format!("#/definitions/{name}") }),
    }
}
