//! `dsh-bridge setup`: installs what the binary carries.

mod client;
mod dsh;
mod extension;
mod vite;

use bridge_clients::Client;
use bridge_system::Home;
pub use vite::FOLDER as VITE_FOLDER;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Install the plugin into DSH, and write the Chrome extension
    Dsh(dsh::Arguments),
    /// Write the Chrome extension to a lasting folder, and say how to load it
    Extension,
    /// Install the Vite plugin into a project
    Vite(vite::Arguments),
    /// Add the MCP server, the hooks and the skills to Claude Code
    Claude(client::Arguments),
    /// Add the MCP server, the hooks and the skills to Codex
    Codex(client::Arguments),
    /// Add the MCP server, the hooks and the skills to Cursor
    Cursor(client::Arguments),
    /// Add the MCP server, the hooks and the skills to VS Code
    Vscode(client::Arguments),
    /// Add the MCP server, the hooks and the skills to Gemini CLI
    Gemini(client::Arguments),
}

pub fn run(command: Command, home: &Home) -> anyhow::Result<()> {
    match command {
        Command::Dsh(arguments) => dsh::run(arguments, home),
        Command::Extension => extension::run(home),
        Command::Vite(arguments) => vite::run(arguments, home),
        Command::Claude(arguments) => client::run(Client::Claude, arguments, home),
        Command::Codex(arguments) => client::run(Client::Codex, arguments, home),
        Command::Cursor(arguments) => client::run(Client::Cursor, arguments, home),
        Command::Vscode(arguments) => client::run(Client::VsCode, arguments, home),
        Command::Gemini(arguments) => client::run(Client::Gemini, arguments, home),
    }
}
