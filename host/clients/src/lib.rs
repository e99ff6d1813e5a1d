//! Adds the MCP server, its hooks and its skills to a coding agent's own files, and takes them out again.
//!
//! Every file is read and edited in memory before any is written, so one that can't be parsed changes nothing.

mod client;
mod hooks;
mod json;
mod launch;
mod plan;
mod server;
mod skills;

use bridge_system::FileError;

pub use client::Client;
pub use launch::Launch;
pub use plan::{Change, Plan, Verb};

/// What it takes to set `client` up. Nothing is written yet.
pub fn install(client: Client, launch: &Launch) -> Result<Plan, FileError> {
    let layout = client.layout()?;
    launch.check_for(client)?;
    let mut plan = Plan::default();
    plan.edit(&layout.hooks, hooks::PART, |text| hooks::check(text, client))?;
    let home = plan.edit(&layout.servers, server::PART, |text| server::add(text, client, launch))?;
    // The hook must reach the same host as the server, whose entry the user may have edited.
    let command = launch.hook_command(client, home.as_deref())?;
    plan.edit(&layout.hooks, hooks::PART, |text| hooks::add(text, client, &command))?;
    skills::add(&mut plan, &layout.skills)?;
    Ok(plan)
}

/// What it takes to undo [`install`]. Nothing is written yet.
pub fn remove(client: Client) -> Result<Plan, FileError> {
    let layout = client.layout()?;
    let mut plan = Plan::default();
    plan.edit(&layout.hooks, hooks::PART, |text| hooks::check(text, client))?;
    plan.edit(&layout.servers, server::PART, |text| server::remove(text, client))?;
    plan.edit(&layout.hooks, hooks::PART, |text| hooks::remove(text, client))?;
    if client == Client::VsCode {
        // This one file bears our name.
        plan.delete_if_emptied(&layout.hooks);
    }
    let shares_skills = |other: &Client| {
        *other != client
            && other.layout().is_ok_and(|other| other.skills == layout.skills)
            && is_installed(*other).unwrap_or(true)
    };
    match Client::ALL.into_iter().find(shares_skills) {
        Some(other) => plan.keep(&layout.skills, format!("{} may use the skills too", other.title())),
        None => skills::remove(&mut plan, &layout.skills)?,
    }
    Ok(plan)
}

/// Whether the client lists our server.
pub fn is_installed(client: Client) -> Result<bool, FileError> {
    let path = client.layout()?.servers;
    let mut text = bridge_system::read_text(&path)?.unwrap_or_default();
    Ok(text.contains(server::NAME)
        && server::remove(&mut text, client).map_err(|problem| FileError::new(&path, problem))?)
}
