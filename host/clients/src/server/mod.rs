//! The MCP server's entry. Flags, variables and other keys that the user has added to it are kept.

mod in_json;
mod in_toml;

use crate::{Client, Launch};

pub const NAME: &str = "dsh-bridge";
pub const PART: &str = "MCP server";
/// An entry is ours if its arguments start with this.
const SUBCOMMAND: &str = "mcp";
const NAME_IS_TAKEN: &str = "Another server has the name \"dsh-bridge\"";

/// Gives the state folder that the entry names, if it names one.
pub fn add(text: &mut String, client: Client, launch: &Launch) -> Result<Option<String>, String> {
    match client {
        Client::Codex => in_toml::add(text, client.servers_key(), launch),
        _ => in_json::add(text, client, launch),
    }
}

/// Gives whether the entry was there.
pub fn remove(text: &mut String, client: Client) -> Result<bool, String> {
    match client {
        Client::Codex => in_toml::remove(text, client.servers_key()),
        _ => in_json::remove(text, client.servers_key()),
    }
}
