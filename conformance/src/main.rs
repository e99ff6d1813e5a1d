use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use bridge_conformance::cases::Role;
use bridge_conformance::project::{self, Name};
use bridge_conformance::report::Report;
use bridge_conformance::suite::{Implementation, Program, Suite};
use bridge_conformance::{coverage, record};
use clap::{Parser, Subcommand, ValueEnum};

/// Checks implementations of the dsh-bridge protocol. With no command, checks all of this repository's.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// Check only these implementations
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Name>,
    /// Run only the cases whose name holds this text, or whose rule it is
    #[arg(long, global = true, value_name = "TEXT")]
    filter: Option<String>,
    /// Cases that are expected to fail, one a line; the run fails if one of them doesn't
    #[arg(long, global = true, value_name = "FILE")]
    known_failing: Option<PathBuf>,
    /// Also write the report as JSON
    #[arg(long, global = true, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write the report as JUnit XML
    #[arg(long, global = true, value_name = "FILE")]
    junit: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Check your own provider. It gets DSH_BRIDGE_ADDRESS, DSH_BRIDGE_SECRET and DSH_BRIDGE_START_URL
    Provider {
        /// The program and its arguments, after `--`
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
    /// Record conformance/recordings again from real runs
    Record,
    /// Print the JSON Schema of the JSON report
    ReportSchema,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    // Leaving by this way drops the programs under test, which ends them.
    let outcome = tokio::select! {
        outcome = run(options) => outcome,
        _ = tokio::signal::ctrl_c() => Ok(false),
    };
    if outcome.inspect_err(|error| eprintln!("error: {error:#}")).unwrap_or(false) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

async fn run(options: Options) -> Result<bool> {
    let absolute = |path: &Option<PathBuf>| path.as_ref().map(std::path::absolute).transpose();
    let (json, junit) = (absolute(&options.json)?, absolute(&options.junit)?);
    let read = |path: &PathBuf| fs::read_to_string(path).with_context(|| format!("can't read {}", path.display()));
    let known_failing = options.known_failing.as_ref().map(read).transpose()?.unwrap_or_default();
    let filter = options.filter.as_deref().unwrap_or_default();
    let mut report = Report::default();

    let suite = match options.command {
        Some(_) if !options.only.is_empty() => {
            bail!("--only picks among this repository's implementations; leave it out")
        }
        Some(Command::ReportSchema) => {
            println!("{:#}", schemars::schema_for!(Report).as_value());
            return Ok(true);
        }
        Some(Command::Record) => {
            project::enter()?;
            return record::all().await.map(|()| true);
        }
        Some(Command::Provider { command }) => {
            let program = Program::Peer { role: Role::Provider, command, scratch: false };
            let theirs =
                Implementation { name: "provider".into(), language: String::new(), program, with_faults: false };
            let suite = Suite::load()?;
            suite.run(theirs, filter, &mut report).await;
            suite
        }
        None => {
            project::enter()?;
            let suite = Suite::load()?;
            for &name in
                Name::value_variants().iter().filter(|name| options.only.is_empty() || options.only.contains(name))
            {
                let implementation = project::implementation(name, filter.is_empty())?;
                eprintln!("checking {}", implementation.name);
                suite.run(implementation, filter, &mut report).await;
            }
            if options.only.is_empty() && filter.is_empty() {
                let missing = coverage::missing(&report.covered).into_iter();
                report.problems.extend(missing.map(|thing| format!("no passing case exercises the {thing}")));
            }
            suite
        }
    };

    report.excuse(&known_failing, &suite.cases);
    report.conclude();
    print!("{report}");
    for (path, text) in [(json, serde_json::to_string_pretty(&report)? + "\n"), (junit, report.to_junit())] {
        if let Some(path) = path {
            fs::write(&path, text).with_context(|| format!("can't write {}", path.display()))?;
        }
    }
    Ok(report.passed)
}
