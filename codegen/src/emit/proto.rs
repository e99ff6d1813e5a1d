//! The `.proto` file. Every scalar is `optional`, so that absent differs from zero, and enums travel as strings.

use heck::{ToLowerCamelCase, ToSnakeCase};

use super::{NOTICE, joined, quoted};
use crate::schema::{Field, Kind, Protocol, Type};

pub const PACKAGE: &str = "dsh_bridge";

pub fn source(protocol: &Protocol) -> String {
    let mut out = format!("// {NOTICE}\n\nsyntax = \"proto3\";\n\npackage {PACKAGE};\n\n");
    put!(out, "service {} {{", protocol.service.name);
    for stream in &protocol.service.streams {
        put!(out, "  rpc {}(stream {}) returns (stream {});", stream.name, stream.from, stream.to);
    }
    put!(out, "}}");
    for def in &protocol.defs {
        let body = match &def.kind {
            Kind::Object(object) => joined(&object.fields, "", |each| field(protocol, each)),
            Kind::Union(union) => {
                let arms = joined(protocol.variants(union), "", |variant| {
                    // An arm's JSON name is always its tag.
                    let is_usual = variant.tag.to_lower_camel_case() == variant.tag;
                    let option =
                        if is_usual { String::new() } else { format!(" [json_name = {}]", quoted(variant.tag)) };
                    format!("    {} {} = {}{option};\n", variant.def.name, variant.tag.to_snake_case(), variant.number)
                });
                format!("  oneof {} {{\n{arms}  }}\n", union.tag.to_snake_case())
            }
            _ => continue,
        };
        put!(out, "\n// {}\nmessage {} {{\n{body}}}", def.description, def.name);
    }
    out
}

fn field(protocol: &Protocol, field: &Field) -> String {
    let mut notes: Vec<String> = field.required.then(|| "Required.".to_owned()).into_iter().collect();
    notes.extend(field.description.clone());
    if let Some(name) = field.ty.named()
        && let Kind::Enum(known) = &protocol.def(name).kind
    {
        notes.push(format!("{name}: {}.", joined(&known.values, ", ", |known| known.value.clone())));
    }
    let comment = if notes.is_empty() { String::new() } else { format!("  // {}\n", notes.join(" ")) };
    let label = if field.ty.is_list() { "repeated" } else { "optional" };
    format!(
        "{comment}  {label} {} {} = {};\n",
        type_name(protocol, &field.ty),
        field.name.to_snake_case(),
        field.number
    )
}

fn type_name<'a>(protocol: &'a Protocol, ty: &'a Type) -> &'a str {
    match protocol.resolve(ty) {
        Type::Text { .. } => "string",
        Type::Bytes => "bytes",
        Type::Integer { .. } => "uint32",
        Type::Number => "double",
        Type::Boolean => "bool",
        Type::List { item, .. } => type_name(protocol, item),
        Type::Named(name) if matches!(protocol.def(name).kind, Kind::Enum(_)) => "string",
        Type::Named(name) => name,
    }
}
