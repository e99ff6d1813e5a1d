//! Takes out of a frame all that is secret or differs from run to run.

use std::collections::HashMap;

use serde_json::{Value, json};

#[derive(Default)]
pub struct Placeholders {
    /// By kind, then by scope and real value.
    numbers: HashMap<&'static str, HashMap<(String, String), usize>>,
}

/// Where a value stands: its key, and the key of the object that holds it. List items stand where their list does.
#[derive(Clone, Copy)]
struct Site<'a> {
    parent: &'a str,
    key: &'a str,
    /// The connection's name, if it is an agent's.
    agent: Option<&'a str>,
}

impl Placeholders {
    pub fn replace(&mut self, frame: &mut Value, agent: Option<&str>) {
        self.visit(frame, Site { parent: "", key: "", agent });
    }

    fn visit(&mut self, value: &mut Value, site: Site) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.visit(item, site)),
            Value::Object(record) => {
                // The caller's display variables and browser path belong to its machine.
                record.shift_remove("launch");
                // An option that is chosen is the page's own text, not something typed.
                let parent = if record.get("kind").is_some_and(|kind| kind == "select") { "select" } else { site.key };
                for (key, value) in record {
                    self.visit(value, Site { parent, key, ..site });
                }
            }
            Value::String(text) => *text = self.text(text, site),
            Value::Number(number) => match (site.key, number.as_u64()) {
                ("timeoutMs" | "expiresInMs", Some(ms)) if ms >= 1000 => *value = any((ms + 500) / 1000 * 1000),
                ("pid" | "clientPid" | "ancestors" | "port" | "dshPort" | "ports" | "forbiddenPorts", _) => {
                    *value = any(1)
                }
                _ => {}
            },
            Value::Bool(_) | Value::Null => {}
        }
    }

    fn text(&mut self, text: &str, Site { parent, key, agent }: Site) -> String {
        let kind = match (parent, key) {
            (_, "nonce" | "keyId" | "proof" | "folder") => return format!("${{{key}}}"),
            (_, "data") => return "${*=}".into(),
            (_, "url" | "origin" | "uploadOrigins") => return self.url(text),
            (_, "key") if text.chars().count() == 1 => return "${*=x}".into(),
            // What a model reads repeats ids and addresses, and is no part of the protocol.
            ("body", "text") => return "${*=text}".into(),
            ("error", "message" | "hint") | (_, "software") => return format!("${{*={key}}}"),
            ("", "id") if agent.is_some() => return self.name("request", agent.unwrap_or_default(), text),
            ("", "id") | (_, "calls") => "call",
            ("grant" | "grants", "id") | (_, "grant" | "ticket" | "tickets") => "grant",
            ("info" | "agent" | "agents", "id") | (_, "agent") => "agent",
            ("pairings", "id") | (_, "pairing") => "pairing",
            (_, "id" | "page") if agent.is_some() && (text == "new" || text.starts_with("page_")) => {
                return text.into();
            }
            (_, "id" | "page") if agent.is_some() => "listed",
            (_, "id" | "page" | "offerId") => "page",
            (_, "handle" | "ref" | "watch" | "outOfView") if agent.is_none() => "handle",
            (_, "secret") => "secret",
            (_, "document") => "document",
            (_, "instance") => "instance",
            (_, "resume" | "cursor") => "cursor",
            (_, "turn") => "turn",
            // Whatever is typed may be a password, and only the page could tell.
            ("action" | "actions" | "expect", "value" | "text" | "equals" | "contains") if !text.is_empty() => "typed",
            (_, "value" | "equals") if self.has("typed", text) => "typed",
            _ => return escaped(text),
        };
        self.name(kind, "", text)
    }

    fn url(&mut self, url: &str) -> String {
        let (address, rest) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        let path_start = address.find("://").map(|scheme| {
            let authority = scheme + "://".len();
            address[authority..].find('/').map_or(address.len(), |slash| authority + slash)
        });
        let mut out = match path_start {
            Some(start) => self.name("origin", "", &address[..start]) + &escaped(&address[start..]),
            None => escaped(address),
        };
        if let Some((mark, token)) = rest.split_at_checked(1) {
            out = out + mark + &self.name("query", "", token);
        }
        out
    }

    fn has(&self, kind: &str, text: &str) -> bool {
        self.numbers.get(kind).is_some_and(|known| known.contains_key(&(String::new(), text.to_owned())))
    }

    fn name(&mut self, kind: &'static str, scope: &str, text: &str) -> String {
        let known = self.numbers.entry(kind).or_default();
        let next = known.len() + 1;
        format!("${{{kind}{}}}", known.entry((scope.to_owned(), text.to_owned())).or_insert(next))
    }
}

/// Matches anything, and is sent as `usual`.
fn any(usual: u64) -> Value {
    json!(format!("${{*={usual}}}"))
}

fn escaped(text: &str) -> String {
    text.replace("${", "${$}{")
}
