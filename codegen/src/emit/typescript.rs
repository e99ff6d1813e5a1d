//! The npm package `@dsh-bridge/protocol`. Its tables are plain literals, so a bundler drops those that go unused.

use heck::ToShoutySnakeCase;
use serde_json::json;

use super::tools::Tool;
use super::{NOTICE, joined, quoted};
use crate::schema::{Def, Kind, Object, Policy, Protocol, Type};

pub fn files(protocol: &Protocol, tools: &[Tool]) -> Vec<(&'static str, String)> {
    let source = |text: &str| format!("// {NOTICE}\n\n{text}");
    vec![
        ("package.json", include_str!("../../templates/typescript/package.json").into()),
        ("tsconfig.json", "{ \"extends\": \"../../tsconfig.base.json\", \"include\": [\"src\"] }\n".into()),
        ("src/index.ts", source(include_str!("../../templates/typescript/index.ts"))),
        ("src/check.ts", source(include_str!("../../templates/typescript/check.ts"))),
        ("src/errors.ts", source(include_str!("../../templates/typescript/errors.ts"))),
        ("src/types.ts", source(&joined(&protocol.defs, "\n", definition))),
        ("src/tables.ts", source(&tables(protocol, tools))),
        ("src/frames.ts", source(&frames(protocol))),
    ]
}

fn doc(indent: &str, text: &str) -> String {
    format!("{indent}/** {} */\n", text.replace("*/", "*\\/"))
}

fn definition(def: &Def) -> String {
    let name = &def.name;
    let (open, code) = match &def.kind {
        Kind::Constant(value) => (false, format!("export const {} = {value};", name.to_shouty_snake_case())),
        Kind::Alias(ty) => (false, format!("export type {name} = {};", type_name(ty))),
        Kind::Object(object) => (false, format!("export interface {name} {{\n{}}}", members(object))),
        Kind::Enum(known) => {
            let values = joined(&known.values, "", |known| format!("\n  | {}", quoted(&known.value)));
            (known.open, format!("export type {name} ={values};"))
        }
        Kind::Union(union) => {
            let members = joined(&union.members, "", |member| format!("\n  | {}", member.def));
            (union.open, format!("export type {name} ={members};"))
        }
    };
    // Open types list only what is known, so that a renamed value is a compile error wherever it is used.
    let warning = if open { " A newer peer may send one that is not listed here." } else { "" };
    format!("{}{code}\n", doc("", &format!("{}{warning}", def.description)))
}

fn members(object: &Object) -> String {
    let mut out = joined(&object.tag, "", |tag| format!("  {}: {};\n", tag.name, quoted(&tag.value)));
    for field in &object.fields {
        out += &joined(&field.description, "", |text| doc("  ", text));
        put!(out, "  {}{}: {};", field.name, if field.required { "" } else { "?" }, type_name(&field.ty));
    }
    out
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Text { .. } | Type::Bytes => "string".into(),
        Type::Integer { .. } | Type::Number => "number".into(),
        Type::Boolean => "boolean".into(),
        Type::List { item, .. } => format!("{}[]", type_name(item)),
        Type::Named(name) => name.clone(),
    }
}

fn tables(protocol: &Protocol, tools: &[Tool]) -> String {
    let mut out = include_str!("../../templates/typescript/tables.ts").to_owned();
    put!(out, "\nexport const TOOLS: readonly ToolSpec[] = [");
    for Tool { name, description, input_schema, writes, deadline_ms } in tools {
        put!(out, "  {{\n    name: {},\n    description: {},", quoted(name), quoted(description));
        put!(out, "    inputSchema: {input_schema},\n    writes: {writes},\n    deadlineMs: {deadline_ms},\n  }},");
    }
    put!(out, "];");
    for def in &protocol.defs {
        let (name, constant) = (&def.name, def.name.to_shouty_snake_case());
        let (head, rows): (_, Vec<_>) = match &def.kind {
            Kind::Union(union) => (
                format!("{constant}_POLICY: Readonly<Record<types.{name}[{}], Policy>>", quoted(&union.tag)),
                protocol
                    .variants(union)
                    .iter()
                    .filter_map(|v| Some((v.tag, policy(v.object.policy.as_ref()?))))
                    .collect(),
            ),
            Kind::Enum(known) => (
                format!("{constant}_ADVICE: Readonly<Record<types.{name}, [retryable: boolean, hint: string]>>"),
                (known.values.iter())
                    .filter_map(|v| {
                        v.advice.as_ref().map(|a| (v.value.as_str(), json!([a.retryable, a.hint]).to_string()))
                    })
                    .collect(),
            ),
            _ => continue,
        };
        if !rows.is_empty() {
            let rows = joined(rows, "", |(key, row)| format!("  {}: {row},\n", quoted(key)));
            put!(out, "\nexport const {head} = {{\n{rows}}};");
        }
    }
    out
}

fn policy(policy: &Policy) -> String {
    let capability = joined(&policy.capability, "", |capability| format!(", capability: {}", quoted(capability)));
    let deadline = joined(policy.deadline_ms, "", |ms| format!(", deadlineMs: {ms}"));
    format!("{{ writes: {}{capability}{deadline} }}", policy.writes)
}

fn frames(protocol: &Protocol) -> String {
    let mut out = "import { check, type Shape } from './check.ts';\n\n".to_owned();
    for def in protocol.reachable() {
        let literal = match &def.kind {
            Kind::Constant(_) => continue,
            Kind::Alias(ty) => shape(ty),
            Kind::Enum(known) => {
                let values = joined(&known.values, ", ", |known| quoted(&known.value));
                format!("{{ is: \"enum\", open: {}, values: [{values}] }}", known.open)
            }
            Kind::Object(object) => {
                let fields = joined(&object.fields, "", |field| {
                    let required = if field.required { ", true" } else { "" };
                    format!("\n  [{}, {}{required}],", quoted(&field.name), shape(&field.ty))
                });
                format!("{{ is: \"object\", fields: [{fields}\n] }}")
            }
            Kind::Union(union) => {
                let variants =
                    joined(protocol.variants(union), "", |v| format!("\n  [{}, {}],", quoted(v.tag), v.def.name));
                let (tag, open, strict) = (quoted(&union.tag), union.open, union.strict);
                format!("{{ is: \"union\", tag: {tag}, open: {open}, strict: {strict}, variants: [{variants}\n] }}")
            }
        };
        let ty = if matches!(def.kind, Kind::Object(_)) { "Shape & { is: \"object\" }" } else { "Shape" };
        put!(out, "const {}: {ty} = {literal};", def.name);
    }
    for Def { name, description, .. } in protocol.frames() {
        out += &format!("\n{}", doc("", &format!("{description} Gives the frame's first problem, if it has one.")));
        put!(
            out,
            "export function check{name}(value: unknown): string | undefined {{\n  return check({name}, value);\n}}"
        );
    }
    out
}

fn shape(ty: &Type) -> String {
    let upper = |max: &Option<u32>| joined(max, "", |max| format!(", max: {max}"));
    let lower = |min: &u32| if *min > 0 { format!(", min: {min}") } else { String::new() };
    match ty {
        Type::Text { min, max } => format!("{{ is: \"text\"{}{} }}", lower(min), upper(max)),
        Type::Integer { min, max } => format!("{{ is: \"integer\"{}{} }}", lower(min), upper(max)),
        Type::Bytes => "{ is: \"bytes\" }".into(),
        Type::Number => "{ is: \"number\" }".into(),
        Type::Boolean => "{ is: \"boolean\" }".into(),
        Type::List { item, max } => format!("{{ is: \"list\", item: {}{} }}", shape(item), upper(max)),
        Type::Named(name) => name.clone(),
    }
}
