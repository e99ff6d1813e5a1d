//! `serve`, `status` and `stop`: the host's life.

use std::process::ExitCode;
use std::time::Duration;

use bridge_protocol::{StatusRequest, StatusResponse, StopRequest};
use bridge_system::Home;
use bridge_tools::quote;
use serde_json::json;

use crate::agent::{self, ask};
use crate::output::{print, print_json};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the host, its agents and its providers
    Status {
        /// Print the typed result
        #[arg(long)]
        json: bool,
    },
    /// Run the host; other commands start one by themselves
    Serve {
        /// Start it in the background, if none runs
        #[arg(long)]
        detach: bool,
        /// Print the port, or the error, as one line of JSON
        #[arg(long, conflicts_with = "detach")]
        json: bool,
    },
    /// End every grant, close the scratch browsers and stop the host
    Stop,
}

pub async fn run(command: Command, home: Home) -> anyhow::Result<ExitCode> {
    match command {
        Command::Status { json } => status(&home, json).await?,
        Command::Serve { detach: true, .. } => drop(bridge_client::connect(&home, agent::control()).await?),
        Command::Serve { json: true, .. } => {
            if let Err(error) = bridge_server::serve(home, |port| print(json!({ "port": port }))).await {
                print(json!({ "error": error }));
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::Serve { .. } => {
            bridge_server::serve(home, |port| print(format!("Listening on 127.0.0.1:{port}"))).await?
        }
        Command::Stop => stop(home).await?,
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(serde::Serialize)]
struct Status {
    running: bool,
    #[serde(flatten)]
    host: Option<StatusResponse>,
}

async fn status(home: &Home, json: bool) -> anyhow::Result<()> {
    let host = match bridge_client::connect_if_running(home, agent::control()).await? {
        Some(connection) => Some(ask!(connection, StatusRequest {} => Status)?),
        None => None,
    };
    match host {
        _ if json => print_json(&Status { running: host.is_some(), host }),
        None => print("No host is running. One starts on first use."),
        Some(host) => {
            print(format!("{}, process {}, port {}, {} grants", host.software, host.pid, host.port, host.grants));
            for agent in host.agents {
                print(format!(
                    "agent {} ({}) in {}",
                    quote(&agent.name),
                    agent.kind,
                    quote(&agent.folder.unwrap_or_default())
                ));
            }
            for provider in host.providers {
                let scratch = if provider.scratch { " (scratch)" } else { "" };
                print(format!("provider {}{scratch}, {} pages", quote(&provider.name), provider.pages));
            }
        }
    }
    Ok(())
}

async fn stop(home: Home) -> anyhow::Result<()> {
    let connection =
        bridge_client::connect_if_running(&home, agent::control()).await.map_err(|error| match home.host_file() {
            Some(host) => error.with_hint(format!("End process {} instead.", host.pid)),
            None => error,
        })?;
    let Some(connection) = connection else {
        print("No host is running.");
        return Ok(());
    };
    let stopping = home.host_file();
    ask!(connection, StopRequest {} => Count)?;
    // A plugin may start the next host at once, so the lock alone would not tell.
    while home.host_may_run() && home.host_file().is_none_or(|host| Some(host) == stopping) {
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    print("Stopped.");
    Ok(())
}
