//! `dsh-bridge setup`: installs what the binary carries.

mod dsh;
mod extension;
mod vite;

use bridge_system::Home;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Install the plugin into DSH, and write the Chrome extension
    Dsh(dsh::Arguments),
    /// Write the Chrome extension to a lasting folder, and say how to load it
    Extension,
    /// Install the Vite plugin into a project
    Vite(vite::Arguments),
}

pub fn run(command: Command, home: &Home) -> anyhow::Result<()> {
    match command {
        Command::Dsh(arguments) => dsh::run(arguments, home),
        Command::Extension => extension::run(home),
        Command::Vite(arguments) => vite::run(arguments, home),
    }
}
