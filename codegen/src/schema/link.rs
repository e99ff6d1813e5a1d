//! Joins the files, and checks all that reaches from one definition to another.

use std::collections::{HashMap, HashSet};

use heck::ToUpperCamelCase;

use super::parse::File;
use super::*;

/// Names that the generated code, or the languages that it is in, already use.
const RESERVED: &[&str] = &[
    "Array", "Box", "Default", "Element", "Error", "Event", "From", "Map", "Node", "Object", "Option", "Policy",
    "Record", "Request", "Response", "Result", "Shape", "String", "Text", "ToolSpec", "Tools", "Value", "Vec",
];

pub fn link(files: Vec<File>) -> Result<Protocol, Mistake> {
    let (mut topics, mut references, mut service) = (Vec::new(), Vec::new(), None);
    let (mut defs, mut index) = (Vec::<Def>::new(), HashMap::new());
    for file in files {
        for def in file.defs {
            if RESERVED.contains(&def.name.as_str()) {
                return Err(def.place.mistake("Rust, TypeScript or the generated code already has this name"));
            }
            if let Some(first) = index.insert(def.name.clone(), defs.len()) {
                return Err(def.place.mistake(format!("already defined in {}", defs[first].place.file)));
            }
            defs.push(def);
        }
        if let Some((found, place)) = file.service
            && service.replace(found).is_some()
        {
            return Err(place.mistake("another file already has the service"));
        }
        topics.push(file.topic);
        references.extend(file.references);
    }
    let service = service.ok_or_else(|| Place::file("").mistake("no file has an `x-service`"))?;
    let protocol = Protocol { topics, defs, service, index };

    for reference in references {
        let problem = match protocol.find(&reference.name) {
            None => "is not defined".to_owned(),
            Some(def) if def.place.file != reference.file => format!("is defined in {}", def.place.file),
            Some(Def { kind: Kind::Constant(_), .. }) => "is a constant, not a type".to_owned(),
            Some(_) => continue,
        };
        return Err(reference.place.mistake(format!("{} {problem}", reference.name)));
    }
    check_service(&protocol)?;
    for (_, union) in protocol.unions() {
        check_union(&protocol, union)?;
    }
    for (def, object) in protocol.objects() {
        check_object(&protocol, def, object)?;
    }
    let mut finished = HashSet::new();
    for def in &protocol.defs {
        check_flat(&protocol, def, &mut Vec::new(), &mut finished)?;
    }
    Ok(protocol)
}

fn check_service(protocol: &Protocol) -> Result<(), Mistake> {
    let mut used = HashSet::new();
    for stream in &protocol.service.streams {
        for name in [&stream.from, &stream.to] {
            if !matches!(protocol.find(name), Some(Def { kind: Kind::Union(_), .. })) || !used.insert(name) {
                return Err(stream.place.mistake(format!("{name} must be a union that no other direction uses")));
            }
        }
    }
    Ok(())
}

fn check_union(protocol: &Protocol, union: &Union) -> Result<(), Mistake> {
    let mut names = HashSet::from(["Unknown".to_owned(), union.tag.to_upper_camel_case()]);
    let mut with_policy = None;
    for member in &union.members {
        let (tag, policy) = match &protocol.def(&member.def).kind {
            Kind::Object(Object { tag: Some(tag), policy, .. }) if tag.name == union.tag => (tag, policy),
            _ => {
                return Err(member
                    .place
                    .mistake(format!("{} must be an object with a const `{}`", member.def, union.tag)));
            }
        };
        if !names.insert(tag.value.to_upper_camel_case()) {
            return Err(member.place.mistake(format!("the tag `{}` is taken", tag.value)));
        }
        if *with_policy.get_or_insert(policy.is_some()) != policy.is_some() {
            return Err(member.place.mistake("either every variant has an `x-policy`, or none has"));
        }
    }
    Ok(())
}

fn check_object(protocol: &Protocol, def: &Def, object: &Object) -> Result<(), Mistake> {
    for field in &object.fields {
        if let Some(name) = field.ty.named()
            && matches!(protocol.def(name).kind, Kind::Object(Object { tag: Some(_), .. }))
        {
            return Err(field.place.mistake(format!("{name} is a variant; refer to its union")));
        }
    }
    let in_union = || protocol.unions().any(|(_, union)| union.members.iter().any(|member| member.def == def.name));
    if (object.tag.is_some() || object.policy.is_some()) && !in_union() {
        return Err(def.place.mistake("has a tag or a policy, but no union lists it"));
    }
    if let Some(capability) = object.policy.as_ref().and_then(|policy| policy.capability.as_ref()) {
        let known = matches!(protocol.find("Capability"), Some(Def { kind: Kind::Enum(known), .. })
            if known.values.iter().any(|known| known.value == *capability));
        if !known {
            return Err(def.place.child("x-policy").mistake(format!("`{capability}` is not a value of Capability")));
        }
    }
    Ok(())
}

/// Decoders limit nesting, so a type that holds itself would fail only on deep input.
fn check_flat<'a>(
    protocol: &'a Protocol,
    def: &'a Def,
    path: &mut Vec<&'a str>,
    finished: &mut HashSet<&'a str>,
) -> Result<(), Mistake> {
    if finished.contains(def.name.as_str()) {
        return Ok(());
    }
    path.push(&def.name);
    for (name, place) in def.references() {
        if path.contains(&name) {
            return Err(place.mistake(format!("{name} holds itself; send a flat list with a depth")));
        }
        check_flat(protocol, protocol.def(name), path, finished)?;
    }
    path.pop();
    finished.insert(&def.name);
    Ok(())
}
