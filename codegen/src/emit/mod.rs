//! One module for each thing that is generated.

/// `writeln!` into a `String`, which can't fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        $out.push_str(&format!($($format)*));
        $out.push('\n');
    }};
}

mod proto;
mod reference;
mod rust;
mod tools;
mod typescript;
mod vectors;

use anyhow::Result;

use crate::output::Files;
use crate::schema::Protocol;

const NOTICE: &str = "Written by `cargo codegen` from schema/. Do not edit.";

pub fn all(protocol: &Protocol) -> Result<Files> {
    let tools = tools::specs(protocol)?;
    let proto = proto::source(protocol);
    let mut files = Files::new();
    let mut add = |folder: &str, entries: Vec<(&str, String)>| {
        files.extend(entries.into_iter().map(|(name, text)| (format!("{folder}/{name}"), text)));
    };
    add("generated/rust", rust::files(protocol, &tools, &proto)?);
    add("generated/typescript", typescript::files(protocol, &tools));
    add("generated", vec![("proto/bridge.proto", proto), ("tools.json", tools::listing(&tools))]);
    add("generated", vec![("reference.md", reference::source(protocol))]);
    for frame in protocol.frames() {
        add("generated/vectors", vec![(&format!("{}.jsonl", frame.name), vectors::source(protocol, frame))]);
    }
    Ok(files)
}

/// A string literal that JSON and TypeScript both read.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn joined<T>(items: impl IntoIterator<Item = T>, separator: &str, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(separator)
}
