//! `pages`, `attach`, `release` and `close`: which pages the command line's agent holds.

use std::time::{Duration, Instant};

use bridge_client::Connection;
use bridge_protocol::{
    AttachRequest, AttachedResponse, BridgeError, CloseRequest, CountResponse, ErrorCode, ListPagesRequest,
    ListPairingsRequest, ListedPage, PageAccess, RECONNECT_WAIT_MS, ReleaseRequest,
};
use bridge_system::{Home, process};
use bridge_tools::{address, quote};

use crate::agent::{self, AgentFlags, ask};
use crate::output::{print, print_json, with_progress};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the pages that this agent holds or may attach, the id first
    Pages {
        #[command(flatten)]
        flags: AgentFlags,
    },
    /// Take an offered page, or ask the person for a tab
    Attach {
        /// An id from `pages`; with none, the side panel asks the person
        page: Option<String>,
        #[command(flatten)]
        flags: AgentFlags,
    },
    /// End this agent's grants, and the used ones of the calling client's MCP server
    Release {
        /// For a client's hook: end only its used grants, print nothing, and never fail
        #[arg(long)]
        hook: bool,
        #[command(flatten)]
        flags: AgentFlags,
    },
    /// Close this agent's scratch pages
    Close {
        /// Only this one
        page: Option<String>,
        #[command(flatten)]
        flags: AgentFlags,
    },
}

pub async fn run(command: Command, home: &Home) -> anyhow::Result<()> {
    match command {
        Command::Pages { flags } => {
            let listed = ask!(agent::connect(home, flags.agent.as_deref()).await?, ListPagesRequest {} => Pages)?;
            if flags.json {
                print_json(&listed.pages);
            } else if listed.pages.is_empty() {
                eprintln!("No pages. `dsh-bridge open URL` opens one, and `dsh-bridge attach` asks for a tab.");
            } else {
                listed.pages.iter().for_each(|page| print(describe(page)));
            }
        }
        Command::Attach { page, flags } => {
            let connection = agent::connect(home, flags.agent.as_deref()).await?;
            let attached =
                with_progress("the person to share a tab in the side panel", attach(&connection, page)).await?;
            if flags.json { print_json(&attached.page) } else { print(describe(&attached.page)) }
        }
        Command::Release { hook: true, .. } => {
            // A hook's output goes to the model, and its failure can block the prompt.
            if let Ok(Some(connection)) = bridge_client::connect_if_running(home, agent::control()).await {
                let _ = connection
                    .request(ReleaseRequest { ancestors: process::ancestors().collect(), ..ReleaseRequest::default() })
                    .await;
            }
        }
        Command::Release { flags, .. } => {
            let ancestors = if flags.agent.is_some() { Vec::new() } else { process::ancestors().collect() };
            end(home, &flags, ReleaseRequest { own: true, ancestors, tickets: Vec::new() }.into(), "Released").await?;
        }
        Command::Close { page, flags } => end(home, &flags, CloseRequest { page }.into(), "Closed").await?,
    }
    Ok(())
}

async fn end(
    home: &Home,
    flags: &AgentFlags,
    request: bridge_protocol::RequestBody,
    did: &str,
) -> Result<(), BridgeError> {
    let ended = match bridge_client::connect_if_running(home, agent::shell(flags.agent.as_deref())).await? {
        Some(connection) => ask!(connection, request => Count)?,
        None => CountResponse { count: 0 },
    };
    if flags.json {
        print_json(&ended);
    } else {
        print(format!("{did} {} page{}.", ended.count, if ended.count == 1 { "" } else { "s" }));
    }
    Ok(())
}

/// A paired browser needs a moment to find a host that has only just started.
async fn attach(connection: &Connection, page: Option<String>) -> Result<AttachedResponse, BridgeError> {
    let patience = Instant::now() + Duration::from_millis(RECONNECT_WAIT_MS.into());
    loop {
        let attached = ask!(connection, AttachRequest { page: page.clone(), ticket: None } => Attached);
        let nobody_to_ask = page.is_none() && attached.as_ref().is_err_and(|error| error.code == ErrorCode::NoPage);
        if !nobody_to_ask
            || Instant::now() > patience
            || ask!(connection, ListPairingsRequest {} => Pairings)?.pairings.is_empty()
        {
            return attached;
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}

fn describe(page: &ListedPage) -> String {
    let standing = match (&page.access, page.held) {
        (PageAccess::Scratch, _) => "scratch",
        (_, true) => "held",
        (PageAccess::Open, false) => "offered",
        _ => "needs the person's Share",
    };
    format!("{} {} {} ({standing})", page.id, quote(&page.title), address(&page.url))
}
