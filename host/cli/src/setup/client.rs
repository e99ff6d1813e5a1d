//! `dsh-bridge setup claude`, and the other MCP clients.

use anyhow::anyhow;
use bridge_clients::{Client, Launch, Verb};
use bridge_system::Home;

use crate::output::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take the server, the hooks and the skills out again
    #[arg(long)]
    remove: bool,
}

pub fn run(client: Client, Arguments { dry_run, remove }: Arguments, home: &Home) -> anyhow::Result<()> {
    let plan = match remove {
        true => bridge_clients::remove(client),
        false => bridge_clients::install(client, &Launch::this_binary()?.with_environment(home)?),
    };
    let plan = plan.map_err(|error| anyhow!("{error} Nothing was changed."))?;
    for change in &plan.changes {
        if !dry_run {
            change.apply()?;
        }
        let (would, did, preposition) = match (remove, change.verb()) {
            (true, _) => ("Would remove", "Removed", "from"),
            (false, Verb::Create) => ("Would write", "Wrote", "to"),
            (false, _) => ("Would set", "Set", "in"),
        };
        if !change.parts.is_empty() {
            let (verb, parts) = (if dry_run { would } else { did }, change.parts.join(" and the "));
            print(format!("{verb} the {parts} {preposition} {}", change.path.display()));
        }
    }
    for (path, reason) in &plan.kept {
        print(format!("Kept {}: {reason}.", path.display()));
    }
    match (plan.changes.is_empty(), remove) {
        (true, true) => print(format!("{} is not set up. Nothing to change.", client.title())),
        (true, false) => print(format!("{} is set up already. Nothing to change.", client.title())),
        (false, false) if !dry_run => print(format!("\n{}", client.next_step())),
        (false, _) => {}
    }
    Ok(())
}
