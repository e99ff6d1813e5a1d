//! `dsh-bridge mcp`: the browser tools for any MCP client.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bridge_client::Connection;
use bridge_protocol::{
    AgentDetails, BridgeError, LaunchOptions, TOOL_INSTRUCTIONS, TOOLS, ToolCall, ToolRequest, ToolResponse,
};
use bridge_system::Home;
use bridge_tools::NEW_PAGE;
use serde_json::json;
use tokio::process::Command;
use tokio::sync::{Mutex, OnceCell};

use crate::agent::{self, ask};
use crate::mcp_server::{self, Image, Invocation, Reply, ToolListing, Toolbox};

/// How often an agent that has lost its host looks for a new one, so that the panel lists it again.
const REJOIN_EVERY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Start with a scratch page at this address
    #[arg(long, value_name = "URL")]
    open: Option<String>,
    /// Show no window for scratch pages
    #[arg(long)]
    headless: bool,
}

struct Agent {
    home: Home,
    launch: LaunchOptions,
    details: OnceLock<AgentDetails>,
    connection: Mutex<Option<Arc<Connection>>>,
    first_page: Option<ToolCall>,
    /// Why the first page did not open, until a call has been told.
    opening: OnceCell<Mutex<Option<ToolResponse>>>,
}

struct BrowserTools(Arc<Agent>);

pub async fn run(arguments: Arguments, home: Home) -> anyhow::Result<()> {
    let first_page = arguments
        .open
        .map(|url| bridge_wire::parse_tool_call("browser_navigate", json!({ "page": NEW_PAGE, "url": url })));
    let (details, connection, opening) = Default::default();
    let launch = agent::launch_options(arguments.headless);
    let agent = Agent { home, launch, details, connection, first_page: first_page.transpose()?, opening };
    mcp_server::serve("dsh-bridge", BrowserTools(Arc::new(agent))).await
}

/// The host serves other agents too, so it must not be our child: a client may end its server's whole process tree.
async fn start_host_apart(home: &Home) -> io::Result<ExitStatus> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["serve", "--detach"]).env("DSH_BRIDGE_HOME", home.path());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().await
}

impl Agent {
    fn details(&self) -> AgentDetails {
        self.details.get_or_init(|| agent::mcp("MCP client")).clone()
    }

    async fn connection(&self) -> Result<Arc<Connection>, BridgeError> {
        let mut slot = self.connection.lock().await;
        if let Some(open) = slot.as_ref().filter(|connection| connection.is_open()) {
            return Ok(open.clone());
        }
        if !self.home.host_may_run() {
            // If this fails, so does `connect`, which says why.
            let _ = start_host_apart(&self.home).await;
        }
        Ok(slot.insert(Arc::new(bridge_client::connect(&self.home, self.details()).await?)).clone())
    }

    async fn call(&self, call: ToolCall, turn: Option<String>) -> ToolResponse {
        let launch = (bridge_tools::page_argument(&call) == Some(NEW_PAGE)).then(|| self.launch.clone());
        let request = ToolRequest { call, turn, launch, with_data: false };
        let answer = async { ask!(self.connection().await?, request => Tool) };
        answer.await.unwrap_or_else(bridge_tools::refusal)
    }

    async fn open_first_page(&self) -> &Mutex<Option<ToolResponse>> {
        let open = || async {
            let Some(navigation) = self.first_page.clone() else { return Mutex::default() };
            Mutex::new(Some(self.call(navigation, None).await).filter(|opened| opened.error.is_some()))
        };
        self.opening.get_or_init(open).await
    }

    /// The person can share a tab only with an agent that is connected.
    async fn stay_connected(self: Arc<Self>) {
        let _ = self.connection().await;
        self.open_first_page().await;
        loop {
            tokio::time::sleep(REJOIN_EVERY).await;
            let mut slot = self.connection.lock().await;
            if !slot.as_ref().is_some_and(|connection| connection.is_open()) {
                *slot =
                    bridge_client::connect_if_running(&self.home, self.details()).await.ok().flatten().map(Arc::new);
            }
        }
    }
}

impl Toolbox for BrowserTools {
    fn instructions(&self) -> &str {
        TOOL_INSTRUCTIONS
    }

    fn tools(&self) -> Vec<ToolListing> {
        let listing = |tool: &bridge_protocol::ToolSpec| ToolListing {
            name: tool.name.to_owned(),
            description: tool.description.to_owned(),
            input_schema: serde_json::from_str(tool.input_schema).expect("codegen writes JSON"),
            read_only: !tool.writes,
        };
        TOOLS.iter().map(listing).collect()
    }

    fn greet(&self, client: &str) {
        self.0.details.get_or_init(|| {
            tokio::spawn(self.0.clone().stay_connected());
            agent::mcp(client)
        });
    }

    async fn call(&self, call: Invocation) -> Reply {
        let failed_opening = self.0.open_first_page().await.lock().await.take();
        let response = match bridge_wire::parse_tool_call(&call.tool, call.arguments.into()) {
            Ok(tool) => match failed_opening.filter(|_| bridge_tools::page_argument(&tool).is_none()) {
                Some(failure) => failure,
                None => self.0.call(tool, call.turn).await,
            },
            Err(error) => bridge_tools::refusal(error),
        };
        let image =
            response.picture.map(|picture| Image { base64: picture.data, media_type: picture.media_type.to_string() });
        Reply { text: response.text, image, failed: response.error.is_some() }
    }
}
