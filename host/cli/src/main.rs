mod delegate;
mod kimi;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "dsh-bridge", version)]
enum Command {
    Delegate(delegate::Arguments),
    Kimi(kimi::Arguments),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match Command::parse() {
        Command::Delegate(arguments) => delegate::run(arguments).await,
        Command::Kimi(arguments) => kimi::run(arguments).await,
    }
}
