//! The protocol's reference, in Markdown: a section for each schema file.

use heck::ToShoutySnakeCase;

use super::{NOTICE, joined};
use crate::schema::{Def, Enum, Kind, Object, Policy, Protocol, Type, Union};

pub fn source(protocol: &Protocol) -> String {
    let mut out = format!("<!-- {NOTICE} -->\n\n# Protocol reference\n\n");
    put!(out, "Every frame and field. [The protocol](../docs/protocol.md) has the rules of behaviour.");
    put!(out, "\"No.\" is the protobuf field number. Lengths count Unicode code points.\n");
    put!(out, "{}", joined(&protocol.topics, " · ", |topic| link(&topic.title)));
    for topic in &protocol.topics {
        put!(out, "\n## {}\n\n{}", topic.title, topic.description);
        let defs = || protocol.defs.iter().filter(|def| def.place.file == topic.file);
        let constants = defs().filter_map(|def| match &def.kind {
            Kind::Constant(value) => {
                Some(vec![code(def.name.to_shouty_snake_case()), code(value), def.description.clone()])
            }
            _ => None,
        });
        out += &table(&["Constant", "Value", "Meaning"], constants);
        for def in defs() {
            out += &definition(protocol, def);
        }
    }
    out
}

fn definition(protocol: &Protocol, def: &Def) -> String {
    let body = match &def.kind {
        Kind::Constant(_) => return String::new(),
        Kind::Alias(ty) => format!("\nType: {}.\n", type_name(ty)),
        Kind::Enum(known) => enumeration(known),
        Kind::Object(fields) => object(fields),
        Kind::Union(variants) => union(protocol, variants),
    };
    format!("\n### {}\n\n{}\n{body}", def.name, def.description)
}

fn enumeration(known: &Enum) -> String {
    let open = if known.open { "\nOther values are tolerated.\n" } else { "" };
    if known.values.iter().all(|known| known.description.is_none()) {
        return format!("\nOne of {}.\n{open}", joined(&known.values, ", ", |known| code(&known.value)));
    }
    let rows = known.values.iter().map(|known| {
        let mut row = vec![code(&known.value), known.description.clone().unwrap_or_default()];
        row.extend(known.advice.iter().flat_map(|advice| [yes(advice.retryable), advice.hint.clone()]));
        row
    });
    table(&["Value", "Meaning", "Retryable", "Hint"], rows) + open
}

fn object(object: &Object) -> String {
    let tag = joined(&object.tag, "", |tag| format!("\n`\"{}\": \"{}\"`\n", tag.name, tag.value));
    let rows = object.fields.iter().map(|field| {
        let description = field.description.clone().unwrap_or_default();
        vec![code(&field.name), field.number.to_string(), type_name(&field.ty), yes(field.required), description]
    });
    tag + &table(&["Field", "No.", "Type", "Required", "Meaning"], rows)
}

fn union(protocol: &Protocol, union: &Union) -> String {
    let rows = protocol.variants(union).into_iter().map(|variant| {
        let mut row = vec![code(variant.tag), variant.number.to_string(), link(&variant.def.name)];
        if let Some(Policy { writes, capability, deadline_ms }) = &variant.object.policy {
            row.extend([yes(*writes), joined(capability, "", code)]);
            row.extend(deadline_ms.map(|ms| format!("{ms} ms")));
        }
        row
    });
    let mut out = table(&[&code(&union.tag), "No.", "Variant", "Writes", "Capability", "Deadline"], rows);
    if union.open {
        put!(out, "\nOther variants are tolerated, except in a tool's arguments.");
    }
    if !union.ignored_arguments.is_empty() {
        put!(
            out,
            "\nArguments that clients add, and that are ignored: {}.",
            joined(&union.ignored_arguments, ", ", code)
        );
    }
    out
}

fn type_name(ty: &Type) -> String {
    let range = |min: u32, max: Option<u32>, unit: &str| match (min, max) {
        (0, None) => String::new(),
        (0, Some(max)) => format!(", up to {max}{unit}"),
        (min, None) => format!(", at least {min}{unit}"),
        (min, Some(max)) => format!(", {min} to {max}{unit}"),
    };
    match ty {
        Type::Text { min, max } => format!("string{}", range(*min, *max, " characters")),
        Type::Integer { min, max } => format!("uint32{}", range(*min, *max, "")),
        Type::Bytes => "bytes".into(),
        Type::Number => "number".into(),
        Type::Boolean => "boolean".into(),
        Type::List { item, max } => format!("list of ({}){}", type_name(item), range(0, *max, " items")),
        Type::Named(name) => link(name),
    }
}

/// Shows as many of the headings as the rows have cells.
fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.collect();
    let Some(width) = rows.iter().map(Vec::len).max() else { return String::new() };
    let lines = joined(&rows, "", |row| format!("| {} |\n", joined(row, " | ", |cell| cell.replace('|', "\\|"))));
    format!("\n| {} |\n|{}\n{lines}", headings[..width].join(" | "), "---|".repeat(width))
}

fn link(heading: &str) -> String {
    let anchor = heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "");
    format!("[{heading}](#{anchor})")
}

fn code(text: impl ToString) -> String {
    let text = text.to_string();
    if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }
}

fn yes(holds: bool) -> String {
    if holds { "yes" } else { "" }.into()
}
