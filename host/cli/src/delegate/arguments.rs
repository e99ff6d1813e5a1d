//! The commands and their flags. The MCP tools are made from these too, so each description serves both.

use std::path::PathBuf;

use bridge_delegate::{DEFAULT_MAX_CONTINUES, DEFAULT_TIMEOUT};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(after_help = "Exit codes: 0 done, 1 error, cancelled or blocked, 2 DSH not reached, 3 bad arguments or \
                        conversation, 4 empty answer, 5 timeout.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// The workspace folder, for new and doctor (default: the current one) or to filter list
    #[arg(long, global = true, value_name = "FOLDER")]
    pub cwd: Option<PathBuf>,
    /// DSH's address, which skips discovery (also DSH_BRIDGE_URL)
    #[arg(long, global = true, value_name = "URL")]
    pub origin: Option<String>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Operation(Box<Operation>),
    /// Serve these commands as MCP tools on standard input and output
    Mcp,
}

#[derive(Subcommand)]
pub enum Operation {
    /// Check the connection to DSH, and show the sign-in, the workspace and the default model
    Doctor,
    /// Start a conversation with DSH, a coding agent on this machine; with a prompt, return its final answer
    New {
        /// DSH's agent preset, such as standard or minimal
        #[arg(long, value_name = "NAME")]
        preset: Option<String>,
        #[command(flatten)]
        sending: Sending,
    },
    /// Send a prompt to a conversation, which remembers the earlier ones, and return the final answer
    Send {
        #[command(flatten)]
        conversation: Conversation,
        #[command(flatten)]
        sending: Sending,
    },
    /// Get the answer to a prompt that was sent without waiting, timed out or was blocked
    Wait {
        #[command(flatten)]
        conversation: Conversation,
        /// The prompt's request id (default: the newest prompt)
        #[arg(long, value_name = "ID")]
        request: Option<String>,
        #[command(flatten)]
        waiting: Waiting,
    },
    /// Say whether DSH is working in a conversation
    Status(Conversation),
    /// Read a conversation's last messages
    Messages {
        #[command(flatten)]
        conversation: Conversation,
        #[command(flatten)]
        limit: Limit,
    },
    /// Stop the running turn, or one prompt
    Cancel {
        #[command(flatten)]
        conversation: Conversation,
        /// Stop only the prompt with this request id, queued or running
        #[arg(long, value_name = "ID")]
        request: Option<String>,
    },
    /// List conversations, the most recent first
    List(Limit),
}

#[derive(Args)]
pub struct Conversation {
    /// The conversation's id
    #[arg(long, value_name = "ID")]
    pub session: String,
}

#[derive(Args)]
pub struct Limit {
    /// How many to return
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub limit: usize,
}

#[derive(Args)]
pub struct Sending {
    /// The task, complete in itself: DSH sees nothing of your own conversation
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub prompt: Option<String>,
    /// Read the prompt from a file, or from standard input with -
    #[arg(long, value_name = "FILE", conflicts_with = "prompt")]
    pub prompt_file: Option<PathBuf>,
    /// A PNG, JPEG, WebP or GIF file for the model to see, up to 20
    #[arg(long, value_name = "FILE")]
    pub image: Vec<PathBuf>,
    /// Lend DSH a browser page that you hold, such as page_1, for this one prompt
    #[arg(long)]
    pub page: Option<String>,
    /// The name under which you hold that page
    #[arg(long, env = "DSH_BRIDGE_AGENT", value_name = "NAME")]
    pub agent: Option<String>,
    /// Join the running turn, to correct or add to that same task
    #[arg(long)]
    pub steer: bool,
    /// Wait for a turn of its own (the default)
    #[arg(long, conflicts_with = "steer")]
    pub queue: bool,
    /// Return once the prompt is sent; wait gets the answer
    #[arg(long)]
    pub no_wait: bool,
    #[command(flatten)]
    pub waiting: Waiting,
}

#[derive(Args)]
pub struct Waiting {
    /// How long to wait, in milliseconds; DSH carries on afterwards
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT.as_millis() as u64)]
    pub timeout_ms: u64,
    /// How many times to ask for the rest of a truncated answer
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CONTINUES)]
    pub max_continues: u32,
    /// The same as --max-continues 0
    #[arg(long)]
    pub no_auto_continue: bool,
    /// Keep waiting while DSH waits for the person's approval or answer
    #[arg(long)]
    pub wait_for_person: bool,
    /// Poll for the answer, which is otherwise pushed
    #[arg(long)]
    pub poll: bool,
    /// Write the text to standard error as it comes
    #[arg(long)]
    pub progress: bool,
}
