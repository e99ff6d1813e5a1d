//! The tools as a person would type them. Each becomes the arguments that a model would send.

use std::path::PathBuf;

use bridge_protocol::Target;
use bridge_tools::NEW_PAGE;
use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::{Value, json};

use super::target;
use crate::agent::AgentFlags;

#[derive(Args)]
pub struct Flags {
    /// The page, if this agent holds several, or an offered one to take
    #[arg(long)]
    pub page: Option<String>,
    #[command(flatten)]
    pub agent: AgentFlags,
}

#[derive(Args)]
pub struct On {
    /// A ref (e12), ROLE=NAME, text=TEXT or a CSS selector
    #[arg(value_parser = target::parse)]
    target: Target,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args)]
pub struct MaybeOn {
    /// A ref (e12), ROLE=NAME, text=TEXT or a CSS selector
    #[arg(value_parser = target::parse)]
    target: Option<Target>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Args, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Search the whole page for this text
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    /// Read all of the page, a budget at a time
    #[arg(long)]
    full: bool,
    /// Do not clip long prose
    #[arg(long)]
    text: bool,
    /// Go on from an earlier result
    #[arg(long, value_name = "TOKEN")]
    cursor: Option<String>,
    #[arg(long, value_name = "N")]
    max_nodes: Option<u32>,
    #[arg(long, value_name = "N")]
    max_chars: Option<u32>,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Until {
    /// Until the page shows this text
    #[arg(long)]
    text: Option<String>,
    /// Until this CSS selector is visible
    #[arg(long)]
    selector: Option<String>,
    /// Until the address holds this pattern
    #[arg(long, value_name = "PATTERN")]
    url: Option<String>,
    /// Until the document has loaded
    #[arg(long)]
    ready: bool,
    /// Until the page has not changed for this long
    #[arg(long, value_name = "MS", num_args = 0..=1)]
    stable: Option<Option<u32>>,
    /// Until the next hot update, or one after this generation
    #[arg(long, value_name = "AFTER", num_args = 0..=1)]
    generation: Option<Option<u32>>,
}

// Each call is a new process, so only the chosen command's arguments are built.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Open a scratch page and print what is in view
    Open {
        url: String,
        /// Show no window
        #[arg(long)]
        headless: bool,
        #[command(flatten)]
        agent: AgentFlags,
    },
    /// Go to an address, or `back`, `forward` or `reload`
    Navigate {
        url: String,
        #[command(flatten)]
        flags: Flags,
    },
    /// Print what is in view, with refs
    Observe {
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        on: MaybeOn,
    },
    /// Print elements' state, attributes, box and source line
    Inspect {
        #[arg(required = true, value_name = "TARGET", value_parser = target::parse)]
        targets: Vec<Target>,
        /// Computed styles to print, separated by commas
        #[arg(long, value_delimiter = ',')]
        properties: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Click an element
    Click {
        #[command(flatten)]
        on: On,
        #[arg(long, value_parser = ["left", "right", "middle"])]
        button: Option<String>,
        /// 2 for a double click
        #[arg(long, value_name = "N")]
        click_count: Option<u32>,
    },
    /// Replace a field's value
    Fill {
        #[command(flatten)]
        on: On,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Type into a field, key by key
    Type {
        #[command(flatten)]
        on: On,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// In place of its present text
        #[arg(long)]
        replace: bool,
    },
    /// Choose options by value or label
    Select {
        #[command(flatten)]
        on: On,
        #[arg(required = true)]
        values: Vec<String>,
    },
    /// Check a checkbox, radio or switch
    Check(On),
    /// Uncheck a checkbox or switch
    Uncheck(On),
    /// Move the pointer onto an element
    Hover(On),
    /// Focus an element
    Focus(On),
    /// Press a key or chord, such as Enter or Control+K
    Press {
        key: String,
        #[command(flatten)]
        on: MaybeOn,
    },
    /// Scroll the page or an element's pane, or bring an element into view
    Scroll {
        #[command(flatten)]
        on: MaybeOn,
        #[arg(long, value_name = "PX", allow_negative_numbers = true)]
        delta_x: Option<f64>,
        #[arg(long, value_name = "PX", allow_negative_numbers = true)]
        delta_y: Option<f64>,
    },
    /// Drag an element onto another
    Drag {
        #[command(flatten)]
        on: On,
        #[arg(value_parser = target::parse)]
        to: Target,
    },
    /// Set files from the working folder on an input
    Upload {
        #[command(flatten)]
        on: On,
        #[arg(required = true)]
        files: Vec<String>,
    },
    /// Answer an alert, confirm or prompt
    Dialog {
        #[arg(value_parser = ["accept", "dismiss"])]
        answer: String,
        /// A prompt's text
        text: Option<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Set the viewport or the colour scheme
    Emulate {
        #[arg(long)]
        width: Option<u32>,
        #[arg(long)]
        height: Option<u32>,
        #[arg(long, value_parser = ["light", "dark"])]
        color_scheme: Option<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Wait for a condition, and print what changed
    Wait {
        #[command(flatten)]
        until: Until,
        /// For a text, present or absent; for a selector, attached, visible or hidden
        #[arg(long)]
        state: Option<String>,
        #[arg(long, value_name = "MS")]
        timeout_ms: Option<u32>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Write an image of the view or an element, and print its path
    Screenshot {
        #[command(flatten)]
        on: MaybeOn,
        #[arg(long)]
        full_page: bool,
        /// The JPEG file to write; a temporary one by default
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print the console's entries
    Console(Flags),
    /// Print the failed requests
    Network(Flags),
    /// Call any tool, and print exactly what a model would read
    Call {
        /// Such as browser_act
        tool: String,
        /// The arguments; `-` reads them from standard input
        #[arg(default_value = "{}", value_name = "JSON")]
        arguments: String,
        /// Show no window, if this opens a scratch page
        #[arg(long)]
        headless: bool,
        #[command(flatten)]
        flags: Flags,
    },
}

pub struct Order {
    pub tool: String,
    pub arguments: Result<Value, String>,
    pub flags: Flags,
    pub headless: bool,
    pub image_file: Option<PathBuf>,
}

/// An argument that is null counts as left out.
fn order(tool: &str, arguments: Value, flags: Flags) -> Order {
    Order { tool: format!("browser_{tool}"), arguments: Ok(arguments), flags, headless: false, image_file: None }
}

fn act(kind: &str, on: impl Into<MaybeOn>, mut action: Value) -> Order {
    let MaybeOn { target, flags } = on.into();
    (action["kind"], action["target"]) = (kind.into(), json!(target));
    order("act", json!({ "action": action }), flags)
}

impl From<On> for MaybeOn {
    fn from(on: On) -> Self {
        Self { target: Some(on.target), flags: on.flags }
    }
}

impl From<Flags> for MaybeOn {
    fn from(flags: Flags) -> Self {
        Self { target: None, flags }
    }
}

impl Command {
    pub(super) fn into_order(self) -> Order {
        match self {
            Self::Open { url, headless, agent } => Order {
                headless,
                ..order("navigate", json!({ "page": NEW_PAGE, "url": url }), Flags { page: None, agent })
            },
            Self::Navigate { url, flags } => match url.as_str() {
                "back" | "forward" => order("navigate", json!({ "history": url }), flags),
                "reload" => order("navigate", json!({ "reload": true }), flags),
                _ => order("navigate", json!({ "url": url }), flags),
            },
            Self::Observe { reading, on } => {
                let mut arguments = json!(reading);
                arguments["target"] = json!(on.target);
                order("observe", arguments, on.flags)
            }
            Self::Inspect { targets, properties, flags } => {
                order("inspect", json!({ "targets": targets, "properties": properties }), flags)
            }
            Self::Click { on, button, click_count } => {
                act("click", on, json!({ "button": button, "clickCount": click_count }))
            }
            Self::Fill { on, value } => act("fill", on, json!({ "value": value })),
            Self::Type { on, text, replace } => act("type", on, json!({ "text": text, "replace": replace })),
            Self::Select { on, values } => act("select", on, json!({ "values": values })),
            Self::Check(on) => act("check", on, json!({ "checked": true })),
            Self::Uncheck(on) => act("check", on, json!({ "checked": false })),
            Self::Hover(on) => act("hover", on, json!({})),
            Self::Focus(on) => act("focus", on, json!({})),
            Self::Press { key, on } => act("press", on, json!({ "key": key })),
            Self::Scroll { on, delta_x, delta_y } => act("scroll", on, json!({ "deltaX": delta_x, "deltaY": delta_y })),
            Self::Drag { on, to } => act("drag", on, json!({ "to": to })),
            Self::Upload { on, files } => act("upload", on, json!({ "files": files })),
            Self::Dialog { answer, text, flags } => {
                act("dialog", flags, json!({ "accept": answer == "accept", "text": text }))
            }
            Self::Emulate { width, height, color_scheme, flags } => {
                act("emulate", flags, json!({ "width": width, "height": height, "colorScheme": color_scheme }))
            }
            Self::Wait { until, state, timeout_ms, flags } => {
                let mut condition = until.condition();
                condition["state"] = json!(state);
                order("wait", json!({ "condition": condition, "timeoutMs": timeout_ms }), flags)
            }
            Self::Screenshot { on, full_page, out } => Order {
                image_file: out,
                ..order("screenshot", json!({ "target": on.target, "fullPage": full_page }), on.flags)
            },
            Self::Console(flags) => order("console", json!({}), flags),
            Self::Network(flags) => order("network", json!({}), flags),
            Self::Call { tool, arguments, headless, flags } => {
                let tool = tool.strip_prefix("browser_").unwrap_or(&tool);
                Order { arguments: read_arguments(arguments), headless, ..order(tool, Value::Null, flags) }
            }
        }
    }
}

impl Until {
    fn condition(self) -> Value {
        match self {
            Self { text: Some(text), .. } => json!({ "kind": "text", "text": text }),
            Self { selector: Some(selector), .. } => json!({ "kind": "selector", "selector": selector }),
            Self { url: Some(pattern), .. } => json!({ "kind": "url", "pattern": pattern }),
            Self { stable: Some(quiet_ms), .. } => json!({ "kind": "stable", "quietMs": quiet_ms }),
            Self { generation: Some(after), .. } => json!({ "kind": "generation", "after": after }),
            _ => json!({ "kind": "ready" }),
        }
    }
}

fn read_arguments(given: String) -> Result<Value, String> {
    let text = if given == "-" {
        std::io::read_to_string(std::io::stdin()).map_err(|error| format!("Standard input: {error}."))?
    } else {
        given
    };
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("The arguments are not JSON: {error}."))
}
