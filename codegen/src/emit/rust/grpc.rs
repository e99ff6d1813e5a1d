//! The prost messages, the tonic service, and the conversions that join them to our types.

use anyhow::{Context, Result};
use heck::ToUpperCamelCase;

use super::{prost_field, typify_field};
use crate::emit::{joined, proto::PACKAGE};
use crate::schema::{Field, Kind, Object, Protocol, Type, Union};

pub fn messages_and_service(proto: &str) -> Result<String> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("bridge.proto"), proto)?;
    let descriptors = protox::compile(["bridge.proto"], [folder.path()]).context("the generated .proto is invalid")?;
    tonic_prost_build::configure()
        .build_transport(false)
        .emit_rerun_if_changed(false)
        .out_dir(folder.path())
        .compile_fds(descriptors)?;
    let code = std::fs::read_to_string(folder.path().join(format!("{PACKAGE}.rs")))?;
    Ok(format!("//! Frames as protobuf, and the gRPC service.\n#![allow(clippy::all)]\n{code}"))
}

pub fn conversions(protocol: &Protocol) -> String {
    let mut out = include_str!("../../../templates/rust/convert.rs").to_owned();
    for def in &protocol.defs {
        let name = &def.name;
        let (to_protobuf, to_json) = match &def.kind {
            Kind::Object(object) => object_bodies(protocol, object),
            Kind::Union(union) => union_bodies(protocol, name, union),
            _ => continue,
        };
        let value = if matches!(&def.kind, Kind::Object(object) if object.fields.is_empty()) { "_" } else { "value" };
        put!(out, "impl From<&{name}> for grpc::{name} {{ fn from({value}: &{name}) -> Self {{ {to_protobuf} }} }}");
        put!(out, "impl From<grpc::{name}> for Value {{ fn from({value}: grpc::{name}) -> Self {{ {to_json} }} }}");
    }
    out
}

fn object_bodies(protocol: &Protocol, object: &Object) -> (String, String) {
    let fields =
        joined(&object.fields, ",", |field| format!("{}: {}", prost_field(&field.name), to_protobuf(protocol, field)));
    let tag = joined(&object.tag, "", |tag| format!("({:?}, Some({:?}.into())),", tag.name, tag.value));
    let entries = joined(&object.fields, ",", |field| {
        let convert = if *item(protocol, field) == Type::Bytes { "encode_bytes" } else { "Value::from" };
        match prost_field(&field.name) {
            from if field.ty.is_list() => format!("({:?}, list(value.{from}.into_iter().map({convert})))", field.name),
            from => format!("({:?}, value.{from}.map({convert}))", field.name),
        }
    });
    (format!("Self {{ {fields} }}"), format!("object([{tag}{entries}])"))
}

/// The type of a field, or of its items.
fn item<'a>(protocol: &'a Protocol, field: &'a Field) -> &'a Type {
    protocol.resolve(if let Type::List { item, .. } = &field.ty { item } else { &field.ty })
}

fn to_protobuf(protocol: &Protocol, field: &Field) -> String {
    let from = format!("value.{}", typify_field(&field.name));
    let (list, plain) = (field.ty.is_list(), field.required || field.defaulted);
    let convert = match item(protocol, field) {
        Type::Named(name) if matches!(protocol.def(name).kind, Kind::Enum(_)) => "ToString::to_string",
        Type::Named(_) => "From::from",
        Type::Bytes if plain => "decode_bytes",
        Type::Bytes => "|text| decode_bytes(text)",
        ty => {
            let copy = if list || matches!(ty, Type::Text { .. }) { format!("{from}.clone()") } else { from };
            return if plain { format!("Some({copy})") } else { copy };
        }
    };
    match (list, plain) {
        (true, _) => format!("{from}.iter().map({convert}).collect()"),
        (_, true) => format!("Some({convert}(&{from}))"),
        _ => format!("{from}.as_ref().map({convert})"),
    }
}

fn union_bodies(protocol: &Protocol, name: &str, union: &Union) -> (String, String) {
    let oneof = format!("grpc::{}::{}", prost_field(name), union.tag.to_upper_camel_case());
    let field = prost_field(&union.tag);
    let arms: Vec<_> = protocol.variants(union).iter().map(|variant| variant.tag.to_upper_camel_case()).collect();
    let to_protobuf = joined(&arms, "", |arm| format!("{name}::{arm}(inner) => Some({oneof}::{arm}(inner.into())),"));
    let unknown = if union.open { format!("{name}::Unknown => None,") } else { String::new() };
    let to_json = joined(&arms, "", |arm| format!("Some({oneof}::{arm}(inner)) => inner.into(),"));
    (
        format!("Self {{ {field}: match value {{ {to_protobuf} {unknown} }} }}"),
        // Protobuf decodes a variant from a newer peer as none at all.
        format!("match value.{field} {{ {to_json} None => object([({:?}, Some(\"unknown\".into()))]) }}", union.tag),
    )
}
