//! Who this process is to the host.

use std::ffi::OsString;
use std::path::PathBuf;

use bridge_client::Connection;
use bridge_protocol::{AgentDetails, AgentInfo, AgentKind, BridgeError, ErrorCode, LaunchOptions, Pair};
use bridge_system::{Home, browser, process, random_id};

const DEFAULT_NAME: &str = "shell";
/// The bound on `AgentInfo::id`, less our prefix.
const LONGEST_NAME: usize = 100;

#[derive(clap::Args)]
pub struct AgentFlags {
    /// Keep this work apart from other shells' under a name
    #[arg(long, env = "DSH_BRIDGE_AGENT", value_name = "NAME")]
    pub agent: Option<String>,
    /// Print the typed result
    #[arg(long)]
    pub json: bool,
}

/// Lets `--json`, `--agent` and `--page` stand before the command too, without giving them to every command.
pub fn with_shared_flags_last(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let mut command = 1;
    while let Some(argument) = arguments.get(command).and_then(|argument| argument.to_str()) {
        command += match argument.split('=').next() {
            Some("--agent" | "--page") if !argument.contains('=') => 2,
            Some("--agent" | "--page" | "--json") => 1,
            _ => break,
        };
    }
    if let Some(flags_then_command) = arguments.get_mut(1..=command) {
        flags_then_command.rotate_right(1);
    }
    arguments
}

fn details(id: String, kind: AgentKind, name: &str, folder: Option<PathBuf>) -> AgentDetails {
    let folder = folder.map(|folder| folder.to_string_lossy().into_owned());
    let client_pid = if kind == AgentKind::Control { None } else { process::ancestors().next() };
    let info = AgentInfo { id, kind, name: name.chars().take(LONGEST_NAME).collect(), folder };
    AgentDetails { info, client_pid, dsh_port: None }
}

/// The command line's agent. Commands that give one name share its pages.
pub fn shell(name: Option<&str>) -> AgentDetails {
    let name: String =
        name.filter(|name| !name.is_empty()).unwrap_or(DEFAULT_NAME).chars().take(LONGEST_NAME).collect();
    details(format!("shell:{name}"), AgentKind::Shell, &name, std::env::current_dir().ok())
}

pub fn mcp(client: &str) -> AgentDetails {
    let project = std::env::var_os("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    details(random_id(), AgentKind::Mcp, client, project.or_else(|| std::env::current_dir().ok()))
}

/// For set-up and status, which the panel should not list as an agent.
pub fn control() -> AgentDetails {
    details(random_id(), AgentKind::Control, "dsh-bridge", None)
}

/// Connects as the command line's agent, starting the host if needed.
pub async fn connect(home: &Home, name: Option<&str>) -> Result<Connection, BridgeError> {
    bridge_client::connect(home, shell(name)).await
}

/// The host may have started in another terminal, so the caller's choices travel with the call.
pub fn launch_options(headless: bool) -> LaunchOptions {
    let variable = |name: &str| Some(Pair { name: name.to_owned(), value: std::env::var(name).ok()? });
    let chosen = std::env::var("DSH_BRIDGE_BROWSER").ok().filter(|program| !program.is_empty());
    let located = chosen.as_ref().and_then(|program| browser::find(Some(program.as_ref())));
    LaunchOptions {
        headless: headless || !browser::has_display(),
        browser: located.map(|program| program.to_string_lossy().into_owned()).or(chosen),
        environment: browser::DISPLAY_VARIABLES.into_iter().filter_map(variable).collect(),
    }
}

pub fn unexpected_answer() -> BridgeError {
    BridgeError::new(ErrorCode::Internal, "The host gave an answer of another kind.")
        .with_hint("Run `dsh-bridge stop`, then try again.")
}

/// Sends a request, and takes the one kind of answer that it has.
macro_rules! ask {
    ($connection:expr, $request:expr => $answer:ident) => {
        $connection.request($request).await.and_then(|body| match body {
            bridge_protocol::ResponseBody::$answer(answer) => Ok(answer),
            _ => Err($crate::agent::unexpected_answer()),
        })
    };
}
pub(crate) use ask;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_before_the_command_move_behind_it() {
        let moved = |line: &str| with_shared_flags_last(line.split(' ').map(Into::into).collect()).join(" ".as_ref());
        assert_eq!(moved("x --agent a --json --page=p fill e1 --json"), "x fill --agent a --json --page=p e1 --json");
        for unchanged in ["x", "x --help", "x observe --json", "x --agent"] {
            assert_eq!(moved(unchanged), unchanged);
        }
    }
}
