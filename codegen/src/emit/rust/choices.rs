//! String enums and tagged unions.

use heck::ToUpperCamelCase;

use super::typify_field;
use crate::emit::{joined, tools::TARGET};
use crate::schema::{Def, Enum, EnumValue, Field, Kind, Object, Policy, Protocol, Union};

pub fn enums(protocol: &Protocol) -> String {
    let mut out = "use std::fmt;\nuse serde::{Deserialize, Serialize};\n".to_owned();
    for def in &protocol.defs {
        if let Kind::Enum(known) = &def.kind {
            out += &enumeration(def, known);
        }
    }
    out
}

fn enumeration(Def { name, description, .. }: &Def, known: &Enum) -> String {
    let if_open = |code: &'static str| if known.open { code } else { "" };
    let method = |signature: &str, other: &'static str, value: &dyn Fn(&EnumValue) -> String| {
        let arms = joined(&known.values, "", |v| format!("Self::{} => {},", v.value.to_upper_camel_case(), value(v)));
        format!("pub fn {signature} {{ match self {{ {arms} {} }} }}\n", if_open(other))
    };
    let copy = if known.open { "" } else { "Copy," };
    let mut out = format!("/// {description}\n");
    put!(out, "#[derive(Debug, Clone, {copy} PartialEq, Eq, Hash, Serialize, Deserialize)] pub enum {name} {{");
    for EnumValue { value, description, .. } in &known.values {
        out += &joined(description, "", |text| format!("/// {text}\n"));
        put!(out, "#[serde(rename = {value:?})] {},", value.to_upper_camel_case());
    }
    put!(out, "{} }}", if_open("/// A value from a newer peer.\n#[serde(untagged)] Other(String),"));

    put!(out, "impl {name} {{");
    let as_str = if known.open { "as_str(&self) -> &str" } else { "as_str(&self) -> &'static str" };
    out += &method(as_str, "Self::Other(value) => value,", &|known| format!("{:?}", known.value));
    if known.values.iter().all(|known| known.advice.is_some()) {
        out += &method("retryable(&self) -> bool", "Self::Other(_) => false,", &|known| {
            joined(&known.advice, "", |advice| advice.retryable.to_string())
        });
        out += &method("hint(&self) -> &'static str", "Self::Other(_) => \"\",", &|known| {
            joined(&known.advice, "", |advice| format!("{:?}", advice.hint))
        });
    }
    put!(out, "}} impl fmt::Display for {name} {{");
    out + "fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad(self.as_str()) } }\n"
}

pub fn unions(protocol: &Protocol) -> String {
    let imports = "use serde::{Deserialize, Serialize};\nuse crate::*;\n".to_owned();
    imports + &joined(protocol.unions(), "", |(def, each)| union(protocol, def, each))
}

fn union(protocol: &Protocol, Def { name, description, .. }: &Def, union: &Union) -> String {
    let if_open = |code: &'static str| if union.open { code } else { "" };
    let variants: Vec<_> = protocol.variants(union).into_iter().map(|v| (v.tag.to_upper_camel_case(), v)).collect();
    let mut out = format!("/// {description}\n#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]");
    put!(out, "#[serde(tag = {:?})] pub enum {name} {{", union.tag);
    for (arm, variant) in &variants {
        put!(out, "#[serde(rename = {:?})] {arm}({}),", variant.tag, variant.def.name);
    }
    put!(out, "{} }}", if_open("/// A variant from a newer peer.\n#[serde(other, rename = \"unknown\")] Unknown,"));

    let tags = joined(&variants, "", |(arm, variant)| format!("Self::{arm}(_) => {:?},", variant.tag));
    put!(out, "impl {name} {{ pub fn tag(&self) -> &'static str {{");
    put!(out, "match self {{ {tags} {} }} }}", if_open("Self::Unknown => \"unknown\","));
    let policies = joined(&variants, "", |(arm, variant)| {
        joined(&variant.object.policy, "", |each| format!("Self::{arm}(_) => {},", policy(each)))
    });
    if !policies.is_empty() {
        let unknown = if_open("Self::Unknown => Policy { writes: true, capability: None, deadline_ms: None },");
        put!(out, "pub fn policy(&self) -> Policy {{ match self {{ {policies} {unknown} }} }}");
    }
    if !policies.is_empty() && variants.iter().any(|(_, variant)| targets(variant.object).next().is_some()) {
        let arms = joined(&variants, "", |(arm, variant)| targets_arm(arm, variant.object));
        put!(out, "/// The elements that it names.\npub fn targets_mut(&mut self) -> Vec<&mut {TARGET}> {{");
        put!(out, "match self {{ {arms} {} }} }}", if_open("Self::Unknown => Vec::new(),"));
    }
    put!(out, "}}");
    for (arm, variant) in &variants {
        let from = &variant.def.name;
        put!(out, "impl From<{from}> for {name} {{ fn from(value: {from}) -> Self {{ Self::{arm}(value) }} }}");
    }
    out
}

fn targets(object: &Object) -> impl Iterator<Item = &Field> {
    object.fields.iter().filter(|field| field.ty.named() == Some(TARGET))
}

fn targets_arm(arm: &str, object: &Object) -> String {
    let mut parts = targets(object).map(|field| match typify_field(&field.name) {
        name if field.required => format!("std::iter::once(&mut inner.{name})"),
        name => format!("inner.{name}.iter_mut()"),
    });
    match parts.next() {
        Some(first) => {
            format!("Self::{arm}(inner) => {first}{}.collect(),", joined(parts, "", |part| format!(".chain({part})")))
        }
        None => format!("Self::{arm}(_) => Vec::new(),"),
    }
}

fn policy(Policy { writes, capability, deadline_ms }: &Policy) -> String {
    let capability = match capability {
        Some(capability) => format!("Some(Capability::{})", capability.to_upper_camel_case()),
        None => "None".into(),
    };
    format!("Policy {{ writes: {writes}, capability: {capability}, deadline_ms: {deadline_ms:?} }}")
}
