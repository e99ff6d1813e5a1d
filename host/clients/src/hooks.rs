//! The hooks that end an agent's grants with its turn.

use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject};

use crate::launch::is_our_hook;
use crate::{Client, json};

pub const PART: &str = "hooks";
const TIMEOUT_S: u32 = 10;

/// Comes before any edit to the file, so that a mistake's line is the one that the user sees.
pub fn check(text: &mut String, client: Client) -> Result<(), String> {
    json::edit(text, |top| {
        let Some(events) = json::object(top, "hooks")? else { return Ok(()) };
        client.hook_events().iter().try_for_each(|event| json::array(&events, event).map(drop))
    })
}

pub fn add(text: &mut String, client: Client, command: &str) -> Result<(), String> {
    json::edit(text, |top| {
        if client == Client::Cursor && top.get("version").is_none() {
            top.insert(0, "version", 1.into());
        }
        let events = json::object_or_new(top, "hooks")?;
        for event in client.hook_events() {
            let list = json::array(&events, event)?.unwrap_or_else(|| events.array_value_or_set(event));
            let handlers = our_handlers(&list);
            if handlers.is_empty() {
                list.append(entry(client, command));
            }
            handlers.iter().try_for_each(|(handler, _)| json::set_text(handler, "command", command))?;
        }
        Ok(())
    })
}

pub fn remove(text: &mut String, client: Client) -> Result<(), String> {
    json::edit(text, |top| {
        let Some(events) = json::object(top, "hooks")? else { return Ok(()) };
        for event in client.hook_events() {
            for (handler, group) in json::array(&events, event)?.iter().flat_map(our_handlers) {
                handler.remove();
                let is_spent =
                    |group: &CstObject| group.array_value("hooks").is_some_and(|rest| json::is_hollow(&rest.into()));
                if let Some(group) = group.filter(is_spent) {
                    group.remove();
                }
                json::prune(&events, event);
                json::prune(top, "hooks");
            }
        }
        Ok(())
    })
}

fn entry(client: Client, command: &str) -> CstInputValue {
    let timeout = if client == Client::Gemini { TIMEOUT_S * 1000 } else { TIMEOUT_S };
    let handler = json::record([("type", "command".into()), ("command", command.into()), ("timeout", timeout.into())]);
    match client {
        Client::Cursor | Client::VsCode => handler,
        _ => json::record([("hooks", CstInputValue::Array(vec![handler]))]),
    }
}

/// Each with its group, for the clients that nest handlers in groups.
fn our_handlers(list: &CstArray) -> Vec<(CstObject, Option<CstObject>)> {
    let objects = |list: &CstArray| list.elements().iter().filter_map(CstNode::as_object).collect::<Vec<_>>();
    let handlers = objects(list).into_iter().flat_map(|entry| match entry.array_value("hooks") {
        Some(inner) => objects(&inner).into_iter().map(|handler| (handler, Some(entry.clone()))).collect(),
        None => vec![(entry, None)],
    });
    handlers.filter(|(handler, _)| json::text(handler, "command").is_some_and(|line| is_our_hook(&line))).collect()
}
