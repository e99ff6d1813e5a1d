//! Finds the host, or starts one. Of several first uses at once, just one does.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bridge_protocol::{AgentDetails, BridgeError, ErrorCode};
use bridge_system::{Home, process};

use crate::{Connection, disconnected};

/// How long a host may be alive and yet take no connection, as while it starts or closes its browsers.
const IN_BETWEEN: Duration = Duration::from_secs(6);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(10);

pub async fn connect(home: &Home, agent: AgentDetails) -> Result<Connection, BridgeError> {
    if let Some(connection) = connect_if_running(home, agent.clone()).await? {
        return Ok(connection);
    }
    let folder = home.clone();
    tokio::task::spawn_blocking(move || start_host(&folder))
        .await
        .map_err(|error| disconnected(error.to_string()))??;
    connect_if_running(home, agent).await?.ok_or_else(|| disconnected("The host stopped as soon as it had started."))
}

pub async fn connect_if_running(home: &Home, agent: AgentDetails) -> Result<Option<Connection>, BridgeError> {
    let began = Instant::now();
    while home.host_may_run() {
        let attempt = match home.host_file() {
            Some(host) => Connection::open(&host, agent.clone()).await,
            None => Err(disconnected("A host runs, but its address can't be read from the state folder.")),
        };
        match attempt {
            Err(error) if error.code != ErrorCode::ProtocolMismatch && began.elapsed() < IN_BETWEEN => {
                tokio::time::sleep(LOOK_AGAIN_AFTER).await;
            }
            settled => return settled.map(Some),
        }
    }
    Ok(None)
}

/// Blocks until a host listens.
fn start_host(home: &Home) -> Result<(), BridgeError> {
    let failed = |cause: &dyn std::fmt::Display| disconnected(format!("The host could not be started: {cause}."));
    let _turn = home.await_turn_to_start().map_err(|error| failed(&error))?;
    if home.host_may_run() {
        return Ok(());
    }
    let (log_path, log) = home.fresh_log().map_err(|error| failed(&error))?;
    let mut command = Command::new(std::env::current_exe().map_err(|error| failed(&error))?);
    command.args(["serve", "--json"]).env("DSH_BRIDGE_HOME", home.path()).current_dir(home.path());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log);
    let mut host = process::detach(&mut command).spawn().map_err(|error| failed(&error))?;
    let first_line = host.stdout.take().and_then(|output| BufReader::new(output).lines().next()?.ok());
    // A long-lived parent must collect the host when it ends.
    std::thread::spawn(move || host.wait());

    let said: serde_json::Value = serde_json::from_str(&first_line.unwrap_or_default())
        .map_err(|_| failed(&format!("see {}", log_path.display())))?;
    serde_json::from_value(said["error"].clone()).map_or(Ok(()), Err)
}
