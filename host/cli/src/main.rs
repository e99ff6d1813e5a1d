//! The `dsh-bridge` command.

mod agent;
mod browse;
mod delegate;
mod demo;
mod doctor;
mod host;
mod kimi;
mod mcp;
mod mcp_server;
mod output;
mod pages;
mod pair;
mod schema;
mod setup;

use std::process::ExitCode;

use bridge_system::Home;
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
A TARGET is a ref (e12), ROLE=NAME ('button=Save'), text=TEXT, or a CSS selector.

Examples:
  dsh-bridge open localhost:5173
  dsh-bridge fill e3 ada@example.com
  dsh-bridge click 'button=Sign in'
  dsh-bridge observe --find total
  dsh-bridge call browser_act '{\"actions\": [{\"kind\": \"check\", \"ref\": \"e4\"}, {\"kind\": \"click\", \"ref\": \"e5\"}]}'
  dsh-bridge setup claude";

/// The exit code that `delegate` gives a usage error, where 2 means that DSH can't be reached.
const DELEGATE_USAGE_ERROR: u8 = 3;

/// Hands one browser page to a coding agent for one prompt
#[derive(Parser)]
#[command(name = "dsh-bridge", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Browse(browse::Command),
    #[command(flatten)]
    Pages(pages::Command),
    /// Open a small shop that comes with dsh-bridge, to try the tools on
    Demo(demo::Arguments),
    /// Serve the browser tools over MCP on standard input and output
    Mcp(mcp::Arguments),
    /// Pair the extension or a third-party provider with this machine's host
    Pair(pair::Arguments),
    /// Install into DSH, Chrome, a Vite project or an MCP client
    #[command(subcommand)]
    Setup(setup::Command),
    /// Try each link, and give the fix for each that is broken
    Doctor(doctor::Arguments),
    #[command(flatten)]
    Host(host::Command),
    /// Hand work to a running DSH and get the answer back
    Delegate(delegate::Arguments),
    /// Use Kimi's search and official tools
    Kimi(kimi::Arguments),
    /// Print a JSON Schema
    Schema { shape: schema::Shape },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let arguments = agent::with_shared_flags_last(std::env::args_os().collect());
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && arguments.get(1).is_some_and(|command| command == "delegate") => {
            let _ = error.print();
            return ExitCode::from(DELEGATE_USAGE_ERROR);
        }
        Err(error) => error.exit(),
    };
    let outcome =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Into::into).and_then(|runtime| {
            let outcome = runtime.block_on(run(cli.command));
            // A read of standard input can't be cancelled, and must not hold up the exit.
            runtime.shutdown_background();
            outcome
        });
    outcome.unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}

async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Browse(command) => return browse::run(command, &Home::locate()?).await,
        Command::Demo(arguments) => return demo::run(arguments, Home::locate()?).await,
        Command::Delegate(arguments) => return Ok(delegate::run(arguments).await),
        Command::Kimi(arguments) => return Ok(kimi::run(arguments).await),
        Command::Doctor(arguments) => return Ok(doctor::run(arguments, &Home::locate()?).await),
        Command::Host(command) => return host::run(command, Home::locate()?).await,
        Command::Pages(command) => pages::run(command, &Home::locate()?).await?,
        Command::Mcp(arguments) => mcp::run(arguments, Home::locate()?).await?,
        Command::Pair(arguments) => pair::run(arguments, &Home::locate()?).await?,
        Command::Setup(command) => setup::run(command, &Home::locate()?)?,
        Command::Schema { shape } => schema::run(shape),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dsh-bridge", &mut script);
            output::print(String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}
