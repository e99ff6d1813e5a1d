//! `dsh-bridge delegate`: a shell on the `bridge-delegate` crate.

mod arguments;
mod loan;
mod mcp;
mod operations;
mod report;

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use arguments::Arguments;
use arguments::Command;
use bridge_delegate::Progress;
use operations::Context;
use report::Exit;

use crate::output::printable;

/// Whether live text has left standard error in the middle of a line.
static MID_LINE: AtomicBool = AtomicBool::new(false);

pub async fn run(arguments: Arguments) -> ExitCode {
    let Arguments { command, cwd, origin, json } = arguments;
    let operation = match command {
        Command::Operation(operation) => *operation,
        Command::Mcp => {
            return conclude(mcp::serve(cwd, origin).await.map_err(|error| (Exit::Failed, error.to_string())));
        }
    };
    let outcome = operations::perform(operation, Context { cwd, origin, listener: Some(Arc::new(tell)) }).await;
    end_line();
    let report = match outcome {
        Ok(report) => report,
        Err(failure) => return conclude(Err((failure.exit, failure.message))),
    };
    let output = if json { format!("{:#}", report.json) } else { printable(&report.text) };
    match writeln!(stdout(), "{output}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            conclude(Err((Exit::Environment, format!("The result could not be written: {error}"))))
        }
        _ => report.exit.into(),
    }
}

fn conclude(outcome: Result<(), (Exit, String)>) -> ExitCode {
    let Err((exit, message)) = outcome else {
        return ExitCode::SUCCESS;
    };
    notice(&message);
    exit.into()
}

fn tell(progress: Progress<'_>) {
    match progress {
        Progress::Text(text) => {
            MID_LINE.store(!text.ends_with('\n'), Ordering::Relaxed);
            let _ = write!(stderr(), "{}", printable(text));
        }
        Progress::Permission(permission) => notice(&permission.to_string()),
        Progress::Continuing(_) => {}
    }
}

fn notice(message: &str) {
    end_line();
    let _ = writeln!(stderr(), "{}", printable(message));
}

fn end_line() {
    if MID_LINE.swap(false, Ordering::Relaxed) {
        let _ = writeln!(stderr());
    }
}
