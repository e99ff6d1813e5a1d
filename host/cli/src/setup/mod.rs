//! `dsh-bridge setup`: installs what the binary carries.

mod extension;
mod vite;

use bridge_system::Home;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the Chrome extension to a lasting folder, and say how to load it
    Extension,
    /// Install the Vite plugin into a project
    Vite(vite::Arguments),
}

pub fn run(command: Command, home: &Home) -> anyhow::Result<()> {
    match command {
        Command::Extension => extension::run(home),
        Command::Vite(arguments) => vite::run(arguments, home),
    }
}
