use jsonc_parser::cst::CstObject;

use super::{NAME, NAME_IS_TAKEN, SUBCOMMAND};
use crate::launch::HOME_VARIABLE;
use crate::{Client, Launch, json};

pub fn add(text: &mut String, client: Client, launch: &Launch) -> Result<Option<String>, String> {
    json::edit(text, |top| {
        let servers = json::object_or_new(top, client.servers_key())?;
        let entry = match json::object(&servers, NAME)? {
            Some(entry) if is_ours(&entry) => entry,
            Some(entry) => return Err(json::mistake(&entry.into(), NAME_IS_TAKEN)),
            None => {
                let entry = servers.object_value_or_set(NAME);
                entry.append("type", "stdio".into());
                entry.append("command", launch.binary.as_str().into());
                entry.append("args", vec![SUBCOMMAND].into());
                // Gemini CLI withholds every variable with AUTH in its name, and a window needs this one.
                if client == Client::Gemini && std::env::var_os("XAUTHORITY").is_some() {
                    entry.append("env", json::record([("XAUTHORITY", "${XAUTHORITY}".into())]));
                }
                entry
            }
        };
        json::set_text(&entry, "command", &launch.binary)?;
        for (name, value) in &launch.variables {
            json::set_text(&json::object_or_new(&entry, "env")?, name, value)?;
        }
        Ok(json::object(&entry, "env")?.and_then(|variables| json::text(&variables, HOME_VARIABLE)))
    })
}

pub fn remove(text: &mut String, key: &str) -> Result<bool, String> {
    json::edit(text, |top| {
        let Some(servers) = json::object(top, key)? else { return Ok(false) };
        let is_there = json::object(&servers, NAME)?.is_some_and(|entry| is_ours(&entry));
        if let Some(entry) = servers.get(NAME).filter(|_| is_there) {
            entry.remove();
            json::prune(top, key);
        }
        Ok(is_there)
    })
}

fn is_ours(entry: &CstObject) -> bool {
    let first_argument = entry.array_value("args").and_then(|arguments| json::text_of(arguments.elements().first()?));
    first_argument.as_deref() == Some(SUBCOMMAND)
}
