use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {}

pub async fn run(_arguments: Arguments) -> ExitCode {
    ExitCode::FAILURE
}
