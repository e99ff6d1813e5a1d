//! The tools on the command line.

mod commands;
mod target;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use bridge_protocol::{BridgeError, ErrorCode, ImageType, Picture, ToolRequest, ToolResponse};
use bridge_system::Home;
use bridge_tools::NEW_PAGE;
use serde_json::{Value, json};

pub use commands::Command;

use self::commands::{Flags, Order};
use crate::agent::{self, ask};
use crate::output::{print, print_json, with_progress};

pub async fn run(command: Command, home: &Home) -> anyhow::Result<ExitCode> {
    let only_path = matches!(command, Command::Screenshot { .. });
    let Order { tool, arguments, flags, headless, image_file } = command.into_order();
    let mut response = call(home, &tool, arguments, &flags, headless).await.unwrap_or_else(bridge_tools::refusal);
    let image = response.picture.take().map(|picture| save(&picture, image_file.as_deref())).transpose()?;
    let failed = response.error.is_some();
    match image {
        _ if flags.agent.json => {
            let mut typed = json!({ "ok": !failed, "text": response.text, "error": response.error, "image": image });
            if let (Some(typed), Value::Object(data)) = (typed.as_object_mut(), json!(response.data)) {
                typed.extend(data);
            }
            print_json(&typed);
        }
        Some(path) if only_path => {
            response.text.lines().skip(1).for_each(|note| eprintln!("{note}"));
            print(path.display());
        }
        Some(path) => print(format!("{}\n{}", response.text, path.display())),
        None => print(response.text),
    }
    Ok(if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

async fn call(
    home: &Home,
    tool: &str,
    arguments: Result<Value, String>,
    flags: &Flags,
    headless: bool,
) -> Result<ToolResponse, BridgeError> {
    let mut arguments = arguments.map_err(|problem| BridgeError::new(ErrorCode::InvalidValue, problem))?;
    if let Some((arguments, page)) = arguments.as_object_mut().zip(flags.page.clone()) {
        arguments.entry("page").or_insert(page.into());
    }
    let call = bridge_wire::parse_tool_call(tool, arguments)?;
    let launch = (bridge_tools::page_argument(&call) == Some(NEW_PAGE)).then(|| agent::launch_options(headless));
    let request = ToolRequest { call, turn: None, launch, with_data: flags.agent.json };
    let connection = agent::connect(home, flags.agent.agent.as_deref()).await?;
    with_progress("the page", async { ask!(connection, request => Tool) }).await
}

/// With no file named, a new private one among the temporary files, so that nothing lands in a project.
fn save(picture: &Picture, file: Option<&Path>) -> anyhow::Result<PathBuf> {
    let bytes = BASE64_STANDARD.decode(&picture.data)?;
    if let Some(file) = file {
        std::fs::write(file, bytes).with_context(|| format!("could not write {}", file.display()))?;
        return Ok(file.to_owned());
    }
    let suffix = if picture.media_type == ImageType::ImagePng { ".png" } else { ".jpg" };
    let (mut file, path) = tempfile::Builder::new().prefix("dsh-bridge-").suffix(suffix).tempfile()?.keep()?;
    file.write_all(&bytes)?;
    Ok(path)
}
