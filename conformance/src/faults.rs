//! Faulty hosts and providers, to show that the suite can fail. Each is the real one behind a layer that changes what
//! it hears or says, so from outside it breaks one rule and keeps the rest.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::cases::Role::{self, Host, Provider};

type Memory = HashMap<String, Value>;
type Filter = fn(Value, &mut Memory) -> Vec<Value>;

pub struct Fault {
    pub role: Role,
    pub name: &'static str,
    /// A case of this rule must catch it.
    pub rule: &'static str,
    hears: Filter,
    says: Filter,
}

pub struct Faulty {
    fault: &'static Fault,
    memory: Memory,
    /// It has changed a frame, so a failure can be its doing.
    pub has_struck: bool,
}

impl Faulty {
    pub fn new(fault: &'static Fault) -> Self {
        Faulty { fault, memory: Memory::new(), has_struck: false }
    }

    pub fn hear(faulty: &mut Option<Self>, frame: Value) -> Vec<Value> {
        Self::pass(faulty, frame, |fault| fault.hears)
    }

    pub fn say(faulty: &mut Option<Self>, frame: Value) -> Vec<Value> {
        Self::pass(faulty, frame, |fault| fault.says)
    }

    fn pass(faulty: &mut Option<Self>, frame: Value, filter: fn(&Fault) -> Filter) -> Vec<Value> {
        let Some(faulty) = faulty else { return vec![frame] };
        let frames = filter(faulty.fault)(frame.clone(), &mut faulty.memory);
        faulty.has_struck |= frames != [frame];
        frames
    }
}

const fn mishears(role: Role, name: &'static str, rule: &'static str, hears: Filter) -> Fault {
    Fault { role, name, rule, hears, says: |frame, _| vec![frame] }
}

const fn misspeaks(role: Role, name: &'static str, rule: &'static str, says: Filter) -> Fault {
    Fault { role, name, rule, hears: |frame, _| vec![frame], says }
}

pub static FAULTS: &[Fault] = &[
    misspeaks(Host, "picks the wrong version", "H1", |frame, _| set(frame, "/version", json!(99))),
    mishears(Host, "takes a peer of any version", "H1", |frame, _| set(frame, "/minVersion", json!(1))),
    misspeaks(Host, "can't prove itself", "H2", |frame, _| set(frame, "/proof", json!("0"))),
    mishears(Host, "ignores a misspelt argument", "H5", |frame, _| retext(&frame, "\"fnid\"", "\"find\"")),
    mishears(Host, "lets agents take any page", "H6", |frame, _| retext(&frame, "\"mention\"", "\"open\"")),
    mishears(Host, "ignores a revocation", "H7", |frame, _| unless(frame, "revoke")),
    misspeaks(Host, "tells no provider of a release", "H7", |frame, _| unless(frame, "revoke")),
    Fault { role: Host, name: "runs a repeated request again", rule: "H9", hears: disguise_repeats, says: undisguise },
    misspeaks(Host, "keeps a cancel to itself", "H10", |frame, _| unless(frame, "cancel")),
    misspeaks(Host, "sends a write again after a reconnect", "H11", |frame, memory| {
        if frame["operation"]["kind"] == "act" {
            memory.insert("write".into(), frame.clone());
        }
        let again = memory.get("write").filter(|_| frame["type"] == "welcome").cloned();
        [frame].into_iter().chain(again).collect()
    }),
    misspeaks(Host, "loses a provider's error code", "H12", |frame, _| {
        set(frame, "/body/error/code", json!("internal"))
    }),
    mishears(Provider, "speaks any version", "C3", |frame, _| set(frame, "/version", json!(1))),
    mishears(Provider, "serves a call with no grant", "P2", |frame, memory| {
        if frame["type"] == "granted" {
            memory.insert("grant".into(), frame["grant"]["id"].clone());
        }
        match memory.get("grant").filter(|_| frame["type"] == "call") {
            Some(grant) => set(frame, "/grant", grant.clone()),
            None => vec![frame],
        }
    }),
    mishears(Provider, "ignores a revocation", "P2", |frame, _| unless(frame, "revoke")),
    Fault { role: Provider, name: "runs a repeated call again", rule: "P3", hears: disguise_repeats, says: undisguise },
    Fault {
        role: Provider,
        name: "runs every write twice",
        rule: "P3",
        hears: |frame, _| {
            let twin = set(frame.clone(), "/id", json!(format!("twin{}", frame["id"].as_str().unwrap_or_default())));
            twin.into_iter().filter(|twin| twin["operation"]["kind"] == "act").chain([frame]).collect()
        },
        says: |frame, _| {
            Vec::from_iter((!frame["id"].as_str().is_some_and(|id| id.starts_with("twin"))).then_some(frame))
        },
    },
    mishears(Provider, "ignores a cancel", "P4", |frame, _| unless(frame, "cancel")),
    misspeaks(Provider, "chokes on an unknown operation", "P5", |frame, _| {
        retext(&frame, "unsupported_operation", "internal")
    }),
    Fault {
        role: Provider,
        name: "takes a stale ref",
        rule: "P7",
        hears: |frame, namesakes| match frame["operation"]["action"]["target"]
            .get("ref")
            .and_then(|handle| namesakes.get(&handle.to_string()))
        {
            Some(namesake) => set(frame, "/operation/action/target", namesake.clone()),
            None => vec![frame],
        },
        says: |frame, namesakes| {
            let node = &frame["outcome"]["element"]["node"];
            namesakes.insert(node["handle"].to_string(), json!({ "role": node["role"], "name": node["name"] }));
            vec![frame]
        },
    },
    mishears(Provider, "guesses among equal matches", "P8", |frame, _| {
        set(frame, "/operation/action/target", json!({ "selector": "#first-twin" }))
    }),
    misspeaks(Provider, "calls a blocked click a success", "P10", |frame, _| match frame["error"]["code"].as_str() {
        Some("element_covered" | "element_disabled") => {
            let page = json!({ "document": "1", "title": "", "url": "" });
            vec![json!({ "type": "result", "id": frame["id"], "page": page, "outcome": { "kind": "act" } })]
        }
        _ => vec![frame],
    }),
    misspeaks(Provider, "leaks a password", "P11", |frame, _| {
        retext(&frame, r#""name":"Password""#, r#""name":"Password","context":"correct-horse-staple""#)
    }),
];

/// Replaces what is at the pointer, if anything is.
fn set(mut frame: Value, pointer: &str, value: Value) -> Vec<Value> {
    if let Some(slot) = frame.pointer_mut(pointer) {
        *slot = value;
    }
    vec![frame]
}

fn unless(frame: Value, frame_type: &str) -> Vec<Value> {
    Vec::from_iter((frame["type"] != frame_type).then_some(frame))
}

fn retext(frame: &Value, from: &str, to: &str) -> Vec<Value> {
    Vec::from_iter(serde_json::from_str(&frame.to_string().replace(from, to)))
}

const DISGUISE: &str = "-again";

fn disguise_repeats(frame: Value, memory: &mut Memory) -> Vec<Value> {
    match frame["id"].as_str().filter(|_| frame["type"] == "call" || frame["type"] == "request").map(str::to_owned) {
        Some(id) if memory.insert(id.clone(), Value::Null).is_some() => set(frame, "/id", json!(id + DISGUISE)),
        _ => vec![frame],
    }
}

fn undisguise(frame: Value, _: &mut Memory) -> Vec<Value> {
    retext(&frame, DISGUISE, "")
}
