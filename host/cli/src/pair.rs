//! `dsh-bridge pair`.

use bridge_protocol::{DEFAULT_PORT, ListPairingsRequest, PairRequest, SecretKind, SecretResponse, UnpairRequest};
use bridge_system::Home;
use bridge_tools::quote;
use serde_json::json;

use crate::agent::{self, ask};
use crate::output::{print, print_json};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the address and a lasting secret for a third-party provider
    #[arg(long, value_name = "NAME", group = "job")]
    provider: Option<String>,
    /// List the pairings
    #[arg(long, group = "job")]
    list: bool,
    /// Remove a pairing, by its id or name
    #[arg(long, value_name = "ID", group = "job")]
    remove: Option<String>,
    /// Print the typed result
    #[arg(long)]
    json: bool,
}

pub async fn run(arguments: Arguments, home: &Home) -> anyhow::Result<()> {
    let connection = bridge_client::connect(home, agent::control()).await?;
    let say = |typed: serde_json::Value, text: String| if arguments.json { print_json(&typed) } else { print(text) };
    if arguments.list {
        let pairings = ask!(connection, ListPairingsRequest {} => Pairings)?.pairings;
        let lines = pairings.iter().map(|pairing| {
            let kind = if pairing.extension { "extension" } else { "provider" };
            format!(
                "{} {} {kind}, {}connected",
                pairing.id,
                quote(&pairing.name),
                if pairing.connected { "" } else { "not " }
            )
        });
        say(
            json!(pairings),
            if pairings.is_empty() { "No pairings.".to_owned() } else { lines.collect::<Vec<_>>().join("\n") },
        );
    } else if let Some(pairing) = arguments.remove {
        say(json!(ask!(connection, UnpairRequest { pairing } => Count)?), "Removed.".to_owned());
    } else if arguments.provider.is_some() {
        let made = ask!(connection, PairRequest { purpose: SecretKind::Provider, name: arguments.provider } => Secret)?;
        let address = format!("127.0.0.1:{}", made.port);
        let environment = format!("DSH_BRIDGE_ADDRESS={address}\nDSH_BRIDGE_SECRET={}", made.secret);
        say(json!({ "address": address, "port": made.port, "secret": made.secret }), environment);
    } else {
        let made = ask!(connection, PairRequest { purpose: SecretKind::Code, name: None } => Secret)?;
        let (code, minutes) = (code(&made), made.expires_in_ms.unwrap_or_default() / 60_000);
        let text = format!(
            "Paste this code into the dsh-bridge side panel. It works once, within {minutes} minutes.\n\n  {code}"
        );
        say(json!({ "code": code, "port": made.port, "expiresInMs": made.expires_in_ms }), text);
    }
    Ok(())
}

fn code(made: &SecretResponse) -> String {
    let groups: Vec<_> = made.secret.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
    let port = if made.port == DEFAULT_PORT { String::new() } else { format!("@{}", made.port) };
    groups.join("-") + &port
}
