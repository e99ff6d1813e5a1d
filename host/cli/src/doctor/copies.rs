//! What `setup` wrote, which an upgrade or a move of the binary leaves stale.

use std::path::Path;

use bridge_assets::Bundle;
use bridge_clients::{Client, Launch};
use bridge_system::Home;
use bridge_tools::quote;
use serde_json::Value;

use super::Check;
use super::host::{Peers, is_another_version};
use crate::setup::VITE_FOLDER;

fn compare(link: &'static str, bundle: Bundle, folder: &Path, fix: &str) -> Check {
    if bundle.is_current_in(folder) {
        Check::ok(link, format!("The copy in {} is current.", folder.display()))
    } else {
        Check::broken(link, format!("The copy in {} is not this binary's.", folder.display()), fix)
    }
}

pub fn extension(home: &Home, peers: Option<&Peers>) -> Check {
    let folder = home.path().join(Bundle::Extension.name());
    let fix = "Run `dsh-bridge setup extension`, and reload it in chrome://extensions.";
    let loaded = peers.iter().flat_map(|peers| &peers.providers).find(|peer| peer.extension && !peer.scratch);
    match loaded {
        Some(loaded) if is_another_version(loaded) => {
            Check::broken("extension", format!("The browser runs {}.", quote(&loaded.software)), fix)
        }
        _ if folder.exists() => compare("extension", Bundle::Extension, &folder, fix),
        Some(loaded) => Check::ok("extension", format!("The browser runs {}.", quote(&loaded.software))),
        None => Check::off("extension", "Not set up.", "To share your own tabs, run `dsh-bridge setup extension`."),
    }
}

pub fn dsh_plugins(home: &Home) -> impl Iterator<Item = Check> {
    [(Bundle::DshPlugin, ""), (Bundle::DshKimi, " --kimi")].into_iter().filter_map(|(bundle, flag)| {
        let (link, folder) = (bundle.name(), home.path().join(bundle.name()));
        let fix = format!("Run `dsh-bridge setup dsh{flag}`, and restart DSH.");
        let location: Value = home.read(&format!("{link}/bridge.json")).ok().flatten().unwrap_or_default();
        folder.exists().then(|| match location["binary"].as_str().filter(|binary| !Path::new(binary).is_file()) {
            Some(binary) => Check::broken(link, format!("It starts {binary}, which is gone."), fix),
            None => compare(link, bundle, &folder, &fix),
        })
    })
}

/// The copy in the project that the working folder belongs to.
pub fn vite_plugin() -> Option<Check> {
    let here = std::env::current_dir().ok()?;
    let copy = here.ancestors().map(|project| project.join(VITE_FOLDER).join("dist")).find(|copy| copy.exists())?;
    let fix = "Run `dsh-bridge setup vite` in that project, and restart the dev server.";
    Some(compare("vite-plugin", Bundle::Vite, &copy, fix))
}

pub fn clients() -> Vec<Check> {
    let mut checks: Vec<_> = Client::ALL.into_iter().filter_map(client).collect();
    if checks.is_empty() {
        let names = Client::ALL.map(Client::name).join("|");
        checks.push(Check::off("clients", "No MCP client is set up.", format!("Run `dsh-bridge setup {names}`.")));
    }
    checks
}

fn client(client: Client) -> Option<Check> {
    let (link, fix) = (client.name(), format!("Run `dsh-bridge setup {}`.", client.name()));
    let plan = match bridge_clients::is_installed(client) {
        Ok(false) => return None,
        known => known.and_then(|_| bridge_clients::install(client, &Launch::this_binary()?)),
    };
    Some(match plan.as_ref().map(|plan| plan.changes.first()) {
        Ok(None) => Check::ok(link, "The MCP server, the hooks and the skills are current."),
        Ok(Some(change)) => {
            let parts = change.parts.join(" and the ");
            Check::broken(link, format!("{} lacks this binary's {parts}.", change.path.display()), fix)
        }
        Err(error) => Check::broken(link, error, fix),
    })
}
