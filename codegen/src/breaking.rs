//! Compares the schema with the released one. A release is kept as its promises: all that a peer may rely on,
//! without the prose.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::schema::{Kind, Protocol, Type};

const VERSION: &str = "MaxVersion";

/// By subject, such as `ClickAction.target`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Promises(BTreeMap<String, Promise>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Promise {
    Limit(u64),
    Stream { from: String, to: String },
    Object,
    Enum { open: bool },
    Value,
    Union { tag: String, open: bool, strict: bool },
    Variant { number: u32, of: String, writes: Option<bool>, capability: Option<String> },
    Field { number: u32, required: bool, of: Type },
}

#[derive(Debug, PartialEq)]
pub struct Break {
    pub rule: &'static str,
    pub subject: String,
    pub detail: String,
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} {}", self.rule, self.subject, self.detail)
    }
}

impl Promises {
    pub fn of(protocol: &Protocol) -> Self {
        let mut all = BTreeMap::new();
        for stream in &protocol.service.streams {
            let promise = Promise::Stream { from: stream.from.clone(), to: stream.to.clone() };
            all.insert(format!("{}/{}", protocol.service.name, stream.name), promise);
        }
        for def in &protocol.defs {
            let mut member = |name: &str, promise| all.insert(format!("{}.{name}", def.name), promise);
            let promise = match &def.kind {
                Kind::Constant(value) => match value.as_u64() {
                    Some(limit) if def.name.starts_with("Max") => Promise::Limit(limit),
                    _ => continue,
                },
                Kind::Alias(_) => continue,
                Kind::Enum(known) => {
                    for known in &known.values {
                        member(&known.value, Promise::Value);
                    }
                    Promise::Enum { open: known.open }
                }
                Kind::Object(object) => {
                    for field in &object.fields {
                        let of = without_aliases(protocol, &field.ty);
                        member(&field.name, Promise::Field { number: field.number, required: field.required, of });
                    }
                    Promise::Object
                }
                Kind::Union(union) => {
                    for variant in protocol.variants(union) {
                        let policy = variant.object.policy.as_ref();
                        let (writes, capability) =
                            (policy.map(|p| p.writes), policy.and_then(|p| p.capability.clone()));
                        let of = variant.def.name.clone();
                        member(variant.tag, Promise::Variant { number: variant.number, of, writes, capability });
                    }
                    Promise::Union { tag: union.tag.clone(), open: union.open, strict: union.strict }
                }
            };
            all.insert(def.name.clone(), promise);
        }
        Promises(all)
    }

    pub fn version(&self) -> u64 {
        if let Some(Promise::Limit(version)) = self.0.get(VERSION) { *version } else { 0 }
    }

    /// JSON with a promise a line, so that a release's diff reads well.
    pub fn to_text(&self) -> String {
        let line = |(subject, promise)| format!("  {}: {}", serde_json::json!(subject), serde_json::json!(promise));
        format!("{{\n{}\n}}\n", self.0.iter().map(line).collect::<Vec<_>>().join(",\n"))
    }

    pub fn broken_by(&self, new: &Promises) -> Vec<Break> {
        let owner = |subject: &str| subject.split_once('.').map(|(owner, _)| owner.to_owned());
        let mut breaks = Vec::new();
        let mut add = |subject: &str, (rule, detail)| breaks.push(Break { rule, subject: subject.into(), detail });
        for (subject, old) in &self.0 {
            match new.0.get(subject) {
                Some(now) => changes(old, now).into_iter().for_each(|change| add(subject, change)),
                None if owner(subject).is_some_and(|owner| !new.0.contains_key(&owner)) => {}
                None => add(subject, (removal(old), "is gone".into())),
            }
        }
        for (subject, now) in new.0.iter().filter(|(subject, _)| !self.0.contains_key(*subject)) {
            if matches!(now, Promise::Field { required: true, .. })
                && owner(subject).is_some_and(|owner| self.0.contains_key(&owner))
            {
                add(subject, ("newly-required", "is new and required".into()));
            }
        }
        breaks
    }
}

fn without_aliases(protocol: &Protocol, ty: &Type) -> Type {
    match protocol.resolve(ty) {
        Type::List { item, max } => Type::List { item: Box::new(without_aliases(protocol, item)), max: *max },
        ty => ty.clone(),
    }
}

fn removal(promise: &Promise) -> &'static str {
    match promise {
        Promise::Field { .. } => "field-removed",
        Promise::Variant { .. } => "variant-removed",
        Promise::Value => "value-removed",
        _ => "definition-removed",
    }
}

fn changes(old: &Promise, new: &Promise) -> Vec<(&'static str, String)> {
    let mut found = Vec::new();
    let mut rule = |broken: bool, name, detail: &str| found.extend(broken.then(|| (name, detail.to_owned())));
    match (old, new) {
        (Promise::Limit(was), Promise::Limit(now)) => {
            rule(now < was, "bound-tightened", &format!("fell from {was} to {now}"));
        }
        (Promise::Enum { open: was }, Promise::Enum { open: now }) => {
            rule(*was && !now, "closed", "no longer tolerates unknown values");
        }
        (Promise::Union { tag, open, strict }, Promise::Union { tag: new_tag, open: now_open, strict: now_strict }) => {
            rule(tag != new_tag, "tag-changed", &format!("was tagged by `{tag}`, now by `{new_tag}`"));
            rule(
                (*open && !now_open) || (!strict && *now_strict),
                "closed",
                "no longer tolerates what it doesn't know",
            );
        }
        (
            Promise::Variant { number, of, writes, capability },
            Promise::Variant { number: now, of: now_of, writes: now_writes, capability: now_capability },
        ) => {
            rule(number != now, "variant-renumbered", &format!("was number {number}, now {now}"));
            rule(of != now_of, "type-changed", &format!("was {of}, now {now_of}"));
            let changed = (writes, capability) != (now_writes, now_capability);
            rule(changed, "policy-changed", "has another `writes` or `capability`");
        }
        (
            Promise::Field { number, required, of },
            Promise::Field { number: now, required: now_required, of: now_of },
        ) => {
            rule(number != now, "field-renumbered", &format!("was number {number}, now {now}"));
            rule(!required && *now_required, "newly-required", "was optional");
            rule(*required && !now_required, "no-longer-required", "may be missing where released peers need it");
            rule(tightened(of, now_of).is_none(), "type-changed", "has another type");
            rule(tightened(of, now_of) == Some(true), "bound-tightened", "refuses values that it took");
        }
        _ => rule(old != new, "type-changed", "is another kind of thing"),
    }
    found
}

/// `None` if the two are different types.
fn tightened(old: &Type, new: &Type) -> Option<bool> {
    let lowered = |was: &Option<u32>, now: &Option<u32>| now.unwrap_or(u32::MAX) < was.unwrap_or(u32::MAX);
    match (old, new) {
        (Type::Text { min, max }, Type::Text { min: new_min, max: new_max })
        | (Type::Integer { min, max }, Type::Integer { min: new_min, max: new_max }) => {
            Some(new_min > min || lowered(max, new_max))
        }
        (Type::List { item, max }, Type::List { item: new_item, max: new_max }) => {
            Some(tightened(item, new_item)? || lowered(max, new_max))
        }
        _ => (old == new).then_some(false),
    }
}
