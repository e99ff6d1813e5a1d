//! The commands as MCP tools. A tool's schema is made from the command's flags, and its call is parsed as those
//! flags, so the two cannot drift apart.

use std::any::TypeId;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Args, FromArgMatches};
use serde_json::{Map, Value, json};

use super::arguments::{Arguments, Command};
use super::operations::{Context, perform};
use super::report::Exit;
use crate::mcp_server::{self, Invocation, Reply, ToolListing, Toolbox};

const PREFIX: &str = "delegate_";
/// Several clients give up on a call after 60 s.
const DEFAULT_TIMEOUT_MS: &str = "50000";
/// Flags that are about a terminal, repeat another, or are for the person who starts the server.
const LEFT_OUT: [&str; 8] = ["help", "json", "origin", "progress", "poll", "prompt_file", "queue", "no_auto_continue"];
/// An MCP client's pages belong to its browser server, so here `page_1` would name a page of the command line's.
const LENDING: [&str; 2] = ["page", "agent"];
const TAKE_A_FOLDER: [&str; 3] = ["new", "doctor", "list"];
const READ_ONLY: [&str; 3] = ["status", "messages", "list"];
const INSTRUCTIONS: &str = "Hands work to DSH (DeepSeek Harness), a coding agent running on this machine. Start with \
    delegate_new, and reuse its session in delegate_send. A result's first word is its status. After timeout or \
    blocked, never send the prompt again: call delegate_wait. Approvals and questions are for the person, in DSH's window.";

pub async fn serve(cwd: Option<PathBuf>, origin: Option<String>) -> anyhow::Result<()> {
    let mut commands =
        Arguments::augment_args(clap::Command::new("delegate").no_binary_name(true))
            .disable_help_subcommand(true)
            .mut_subcommands(|command| {
                command.mut_args(|flag| {
                    if flag.get_id() == "timeout_ms" { flag.default_value(DEFAULT_TIMEOUT_MS) } else { flag }
                })
            });
    commands.build();
    mcp_server::serve("dsh-delegate", Delegation { commands, cwd, origin }).await
}

struct Delegation {
    commands: clap::Command,
    cwd: Option<PathBuf>,
    origin: Option<String>,
}

impl Toolbox for Delegation {
    fn instructions(&self) -> &str {
        INSTRUCTIONS
    }

    fn tools(&self) -> Vec<ToolListing> {
        self.commands.get_subcommands().filter(|command| command.get_name() != "mcp").map(listing).collect()
    }

    async fn call(&self, call: Invocation) -> Reply {
        self.perform(call).await.into()
    }
}

impl Delegation {
    async fn perform(&self, call: Invocation) -> Result<String, String> {
        let arguments = self.parse(&call).map_err(|problem| format!("invalid_value: {problem}"))?;
        let Command::Operation(operation) = arguments.command else { unreachable!("mcp is not listed as a tool") };
        let context = Context { cwd: arguments.cwd.or(self.cwd.clone()), origin: self.origin.clone(), listener: None };
        let report = perform(*operation, context).await.map_err(|failure| format!("failed: {}", failure.message))?;
        // A timeout is how a long task looks from here, and an agent that sees a failure sends the task again.
        if matches!(report.exit, Exit::Success | Exit::Timeout) { Ok(report.text) } else { Err(report.text) }
    }

    fn parse(&self, call: &Invocation) -> Result<Arguments, String> {
        let name = call.tool.trim_start_matches(PREFIX);
        let command = self.commands.find_subcommand(name).expect("only listed tools are called");
        let mut words = vec![name.to_owned()];
        // Gemini CLI adds `wait_for_previous` to every tool.
        for (key, value) in call.arguments.iter().filter(|(key, value)| *key != "wait_for_previous" && !value.is_null())
        {
            let flag = flags(command).find(|flag| property_name(flag) == *key).ok_or_else(|| {
                let known: Vec<String> = flags(command).map(property_name).collect();
                format!("There is no argument {key:?}. The arguments are: {}.", known.join(", "))
            })?;
            words.extend(spell(flag, value).ok_or_else(|| format!("{key} must be of type {}.", json_type(flag)))?);
        }
        let matches = self.commands.clone().try_get_matches_from(words);
        matches.and_then(|matches| Arguments::from_arg_matches(&matches)).map_err(|error| {
            let explanation = error.to_string();
            let cause = explanation.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            cause.split_whitespace().collect::<Vec<_>>().join(" ")
        })
    }
}

fn flags(command: &clap::Command) -> impl Iterator<Item = &Arg> {
    let takes_folder = TAKE_A_FOLDER.contains(&command.get_name());
    let offered = move |id: &str| !LEFT_OUT.contains(&id) && !LENDING.contains(&id) && (id != "cwd" || takes_folder);
    command.get_arguments().filter(move |flag| offered(flag.get_id().as_str()))
}

/// `timeout_ms` is `timeoutMs`, as in the browser tools.
fn property_name(flag: &Arg) -> String {
    let mut words = flag.get_id().as_str().split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

fn json_type(flag: &Arg) -> &'static str {
    let integers = [TypeId::of::<u32>(), TypeId::of::<u64>(), TypeId::of::<usize>()];
    match flag.get_action() {
        ArgAction::SetTrue => "boolean",
        ArgAction::Append => "array",
        _ if integers.iter().any(|integer| flag.get_value_parser().type_id() == *integer) => "integer",
        _ => "string",
    }
}

/// The words of a command line that mean this value, unless it has the wrong type.
fn spell(flag: &Arg, value: &Value) -> Option<Vec<String>> {
    let long = flag.get_long()?;
    let word = |text: &str| format!("--{long}={text}");
    match (json_type(flag), value) {
        ("boolean", Value::Bool(set)) => Some(set.then(|| format!("--{long}")).into_iter().collect()),
        ("integer", Value::Number(number)) => Some(vec![word(&number.to_string())]),
        ("string", Value::String(text)) => Some(vec![word(text)]),
        ("array", Value::Array(items)) => items.iter().map(|item| item.as_str().map(word)).collect(),
        _ => None,
    }
}

fn listing(command: &clap::Command) -> ToolListing {
    let properties: Map<String, Value> = flags(command).map(|flag| (property_name(flag), property(flag))).collect();
    let required: Vec<String> = flags(command).filter(|flag| flag.is_required_set()).map(property_name).collect();
    ToolListing {
        name: format!("{PREFIX}{}", command.get_name()),
        description: command.get_about().map(ToString::to_string).unwrap_or_default(),
        input_schema: json!({ "type": "object", "properties": properties, "required": required }),
        read_only: READ_ONLY.contains(&command.get_name()),
    }
}

fn property(flag: &Arg) -> Value {
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    match (json_type(flag), flag.get_default_values()) {
        ("array", _) => {
            json!({ "type": "array", "items": { "type": "string" }, "description": help })
        }
        ("integer", [default]) => {
            json!({ "type": "integer", "description": format!("{help} (default {})", default.display()) })
        }
        (kind, _) => json!({ "type": kind, "description": help }),
    }
}
