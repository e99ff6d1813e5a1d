//! `dsh-bridge kimi`: Kimi's search and tools for people, MCP clients and the DSH plugin.

mod flags;
mod mcp;
mod plugin;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use bridge_kimi::{CancellationToken, Code, Error, Kimi, Result, Settings, TOOLS};
use bridge_system::Home;
use serde_json::{Map, Value, json};

use self::flags::SettingFlags;
use crate::output::printable;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Search the web (billed by Kimi)
    Search {
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Run one of the kimi_* tools
    Call {
        tool: String,
        /// The tool's arguments, as a JSON object
        #[arg(value_name = "JSON", default_value = "{}")]
        arguments: String,
    },
    /// List the tools, and compare them with what the service offers
    Tools,
    /// Serve the search and the tools over MCP on standard input and output
    Mcp,
    /// Run every tool and both kinds of search against the service
    Verify {
        /// Agree to pay for two searches
        #[arg(long, required = true)]
        live: bool,
    },
    /// One request of the DSH plugin
    #[command(hide = true)]
    Plugin,
}

pub async fn run(arguments: Arguments) -> ExitCode {
    let Arguments { command, json, settings: SettingFlags(chosen) } = arguments;
    let output = Output { json: json || matches!(command, Command::Plugin) };
    let cancel = CancellationToken::new();
    tokio::spawn(cancel_on_signal(cancel.clone()));
    let outcome = match command {
        Command::Search { query } => search(chosen, &query.join(" "), output, &cancel).await,
        Command::Call { tool, arguments } => call(chosen, &tool, &arguments, output, &cancel).await,
        Command::Tools => tools(chosen, output, &cancel).await,
        Command::Mcp => mcp::serve(chosen, &cancel).await,
        Command::Verify { .. } => verify(chosen, output, &cancel).await,
        Command::Plugin => plugin::answer(&cancel).await.map(|reply| output.result(reply, "")),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if output.json {
        output.result(json!({ "error": error }), "");
    } else {
        eprintln!("{}", printable(&error.to_string()));
    }
    ExitCode::FAILURE
}

type Chosen = Map<String, Value>;

fn open(chosen: Chosen) -> Result<Kimi> {
    Ok(Kimi::new(Settings::resolve(chosen)?, Home::locate().map_err(internal)?))
}

fn working_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|problem| internal(format!("The working folder is unusable: {problem}.")))
}

fn internal(problem: impl ToString) -> Error {
    Error::new(Code::Internal, problem.to_string(), "Nothing more was sent to Kimi.")
}

async fn search(chosen: Chosen, query: &str, output: Output, cancel: &CancellationToken) -> Result<()> {
    let search = open(chosen)?.search(query, None, cancel).await?;
    output.result(json!(search), &search.to_string());
    Ok(())
}

async fn call(chosen: Chosen, tool: &str, arguments: &str, output: Output, cancel: &CancellationToken) -> Result<()> {
    let arguments = serde_json::from_str(arguments.trim_start_matches('\u{feff}')).map_err(|problem| {
        let hint = r#"Give one object, quoted for the shell, such as '{"operation":"time"}'."#;
        Error::new(Code::InvalidValue, format!("The arguments are not JSON: {problem}."), hint)
    })?;
    let text = open(chosen)?.call(tool, arguments, &working_folder()?, cancel).await?;
    output.result(json!({ "text": text }), &text);
    Ok(())
}

async fn tools(chosen: Chosen, output: Output, cancel: &CancellationToken) -> Result<()> {
    let kimi = open(chosen)?;
    for tool in TOOLS.iter() {
        output.progress(&format!("{}\n  {}", tool.signature(), tool.description));
    }
    let (findings, report) = match kimi.audit(cancel).await {
        Ok(findings) => {
            let lines: Vec<String> = findings.iter().map(ToString::to_string).collect();
            (Some(findings), format!("\nFormulas, compared with the service's:\n{}", lines.join("\n")))
        }
        Err(error) if error.code == Code::MissingKey => {
            (None, format!("\nNot compared with the service. {}", error.message))
        }
        Err(error) => return Err(error),
    };
    let tools: Vec<Value> = TOOLS
        .iter()
        .map(|tool| json!({ "name": tool.name, "formula": tool.formula, "description": tool.description, "parameters": tool.parameters }))
        .collect();
    output.result(json!({ "tools": tools, "formulas": findings }), &report);
    Ok(())
}

async fn verify(chosen: Chosen, output: Output, cancel: &CancellationToken) -> Result<()> {
    let mut steps = Vec::new();
    let report = |step: bridge_kimi::Step| {
        output.progress(&format!("{:<7}{:<20}{}", if step.passed { "ok" } else { "FAILED" }, step.name, step.detail));
        steps.push(step);
    };
    open(chosen)?.verify(cancel, report).await?;
    let failures: Vec<String> =
        steps.iter().filter(|step| !step.passed).map(|step| format!("{}: {}", step.name, step.detail)).collect();
    if !failures.is_empty() {
        let message = format!("{} of {} checks failed.\n{}\n", failures.len(), steps.len(), failures.join("\n"));
        return Err(Error::new(Code::ToolFailed, message, "The other checks passed."));
    }
    output.result(json!({ "steps": steps }), &format!("All {} checks passed.", steps.len()));
    Ok(())
}

#[derive(Clone, Copy)]
struct Output {
    json: bool,
}

impl Output {
    fn result(self, value: Value, text: &str) {
        let line = if self.json { value.to_string() } else { printable(text) };
        // A reader that has gone, such as `head`, is no failure.
        let _ = writeln!(std::io::stdout(), "{line}");
    }

    /// For people only: JSON output is one value, at the end.
    fn progress(self, text: &str) {
        if !self.json {
            self.result(Value::Null, text);
        }
    }
}

/// Cancelling, where dying would be the default, lets a call remove its upload.
async fn cancel_on_signal(cancel: CancellationToken) -> std::io::Result<()> {
    #[cfg(unix)]
    let mut other = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut other = tokio::signal::windows::ctrl_break()?;
    tokio::select! {
        interrupt = tokio::signal::ctrl_c() => interrupt?,
        _ = other.recv() => {}
    }
    cancel.cancel();
    Ok(())
}
