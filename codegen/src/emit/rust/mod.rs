//! The crate `bridge-protocol`.

mod choices;
mod grpc;
mod structs;

use anyhow::{Context, Result};
use heck::ToShoutySnakeCase;

use super::tools::Tool;
use super::{NOTICE, joined};
use crate::schema::{Kind, Protocol, Type};

pub fn files(protocol: &Protocol, tools: &[Tool], proto: &str) -> Result<Vec<(&'static str, String)>> {
    let mut files = vec![
        ("Cargo.toml", format!("# {NOTICE}\n\n{}", include_str!("../../../templates/rust/manifest.toml"))),
        ("src/lib.rs", format!("// {NOTICE}\n\n{}", include_str!("../../../templates/rust/lib.rs"))),
    ];
    for (name, code) in [
        ("src/constants.rs", constants(protocol, tools)),
        ("src/convert.rs", grpc::conversions(protocol)),
        ("src/enums.rs", choices::enums(protocol)),
        ("src/grpc.rs", grpc::messages_and_service(proto)?),
        ("src/shapes.rs", shapes(protocol)),
        ("src/structs.rs", structs::source(protocol)?),
        ("src/unions.rs", choices::unions(protocol)),
    ] {
        let syntax = syn::parse_file(&code).with_context(|| format!("the generated {name} is not Rust"))?;
        let spaced = prettyplease::unparse(&syntax).replace("\n}\n", "\n}\n\n");
        files.push((name, format!("// {NOTICE}\n\n{}\n", spaced.trim_end())));
    }
    Ok(files)
}

fn constants(protocol: &Protocol, tools: &[Tool]) -> String {
    let mut out = "use crate::ToolSpec;\n".to_owned();
    for def in &protocol.defs {
        if let Kind::Constant(value) = &def.kind {
            let typed = value.as_str().map_or_else(|| format!("u32 = {value}"), |text| format!("&str = {text:?}"));
            put!(out, "/// {}\npub const {}: {typed};", def.description, def.name.to_shouty_snake_case());
        }
    }
    let specs = joined(tools, ",", |Tool { name, description, input_schema, writes, .. }| {
        let schema = input_schema.to_string();
        format!(
            "ToolSpec {{ name: {name:?}, description: {description:?}, input_schema: {schema:?}, writes: {writes} }}"
        )
    });
    out + &format!("/// The tools, in the order that they are listed.\npub const TOOLS: &[ToolSpec] = &[{specs}];")
}

fn shapes(protocol: &Protocol) -> String {
    let mut out = include_str!("../../../templates/rust/shapes.rs").to_owned();
    for def in protocol.reachable() {
        let literal = match &def.kind {
            Kind::Constant(_) => continue,
            Kind::Alias(ty) => shape(ty),
            Kind::Enum(known) => {
                let values = joined(&known.values, ",", |known| format!("{:?}", known.value));
                format!("Shape::Enum {{ open: {}, values: &[{values}] }}", known.open)
            }
            Kind::Object(object) => {
                let fields = joined(&object.fields, ",", |field| {
                    format!(
                        "Field {{ name: {:?}, shape: &{}, required: {} }}",
                        field.name,
                        shape(&field.ty),
                        field.required
                    )
                });
                format!("Shape::Object(&[{fields}])")
            }
            Kind::Union(union) => {
                let variants = joined(protocol.variants(union), ",", |variant| {
                    format!("({:?}, &{})", variant.tag, variant.def.name.to_shouty_snake_case())
                });
                format!(
                    "Shape::Union(Union {{ tag: {:?}, open: {}, strict: {}, ignored_arguments: &{:?}, variants: &[{variants}] }})",
                    union.tag, union.open, union.strict, union.ignored_arguments
                )
            }
        };
        put!(out, "pub static {}: Shape = {literal};", def.name.to_shouty_snake_case());
    }
    out
}

fn shape(ty: &Type) -> String {
    let upper = |max: &Option<u32>| max.map_or("u32::MAX".into(), |max| max.to_string());
    match ty {
        Type::Text { min, max } => format!("Shape::Text {{ min: {min}, max: {} }}", upper(max)),
        Type::Integer { min, max } => format!("Shape::Integer {{ min: {min}, max: {} }}", upper(max)),
        Type::Bytes => "Shape::Bytes".into(),
        Type::Number => "Shape::Number".into(),
        Type::Boolean => "Shape::Boolean".into(),
        Type::List { item, max } => format!("Shape::List {{ item: &{}, max: {} }}", shape(item), upper(max)),
        Type::Named(name) => name.to_shouty_snake_case(),
    }
}

/// A field's name; typify and prost each have their own way round a keyword.
fn field_name(name: &str, escape: fn(&str) -> String) -> String {
    let snake = heck::ToSnakeCase::to_snake_case(name);
    if syn::parse_str::<syn::Ident>(&snake).is_ok() { snake } else { escape(&snake) }
}

fn typify_field(name: &str) -> String {
    field_name(name, |keyword| format!("{keyword}_"))
}

fn prost_field(name: &str) -> String {
    field_name(name, |keyword| format!("r#{keyword}"))
}
