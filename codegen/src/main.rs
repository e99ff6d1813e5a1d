use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use bridge_codegen::breaking::Promises;
use bridge_codegen::output::{self, Difference};
use bridge_codegen::{emit, schema::Protocol};
use clap::Parser;

const RELEASED: &str = "schema/released.lock";

/// Writes every generated file from schema/.
#[derive(Parser)]
#[command(bin_name = "cargo codegen")]
struct Options {
    /// Write nothing; fail if a generated file is stale or left over
    #[arg(long, group = "mode")]
    check: bool,
    /// Write nothing; fail if the schema breaks the released one without raising MaxVersion
    #[arg(long, group = "mode")]
    breaking: bool,
    /// Record the schema as the released one
    #[arg(long, group = "mode")]
    release: bool,
    /// The repository to work on
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/.."), hide_default_value = true)]
    root: PathBuf,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let protocol = Protocol::load(&options.root.join("schema"))?;
    match options {
        Options { check: true, root, .. } => check(root, &protocol),
        Options { breaking: true, root, .. } => breaking(root, &protocol),
        Options { release: true, root, .. } => std::fs::write(root.join(RELEASED), Promises::of(&protocol).to_text())
            .with_context(|| format!("can't write {RELEASED}")),
        Options { root, .. } => generate(root, &protocol),
    }
}

fn breaking(root: &Path, protocol: &Protocol) -> Result<()> {
    let text = std::fs::read_to_string(root.join(RELEASED)).with_context(|| format!("can't read {RELEASED}"))?;
    let released: Promises = serde_json::from_str(&text).with_context(|| format!("{RELEASED} is damaged"))?;
    let (old, now) = (released.version(), Promises::of(protocol));
    let breaks = released.broken_by(&now);
    breaks.iter().for_each(|each| eprintln!("{each}"));
    if breaks.is_empty() {
        println!("The schema is compatible with released version {old}.");
    } else if now.version() > old {
        println!("Allowed in version {}. Raise MinVersion too, unless version {old} is still served.", now.version());
    } else {
        bail!("this breaks released version {old}; undo it, or raise MaxVersion in schema/limits.json");
    }
    Ok(())
}

fn generate(root: &Path, protocol: &Protocol) -> Result<()> {
    for difference in output::write(root, &emit::all(protocol)?).context("can't write the generated files")? {
        match difference {
            Difference::Stale(path) => println!("wrote {path}"),
            Difference::Leftover(path) => println!("removed {path}"),
        }
    }
    Ok(())
}

fn check(root: &Path, protocol: &Protocol) -> Result<()> {
    let differences = output::compare(root, &emit::all(protocol)?).context("can't read the generated files")?;
    if !differences.is_empty() {
        differences.iter().for_each(|difference| eprintln!("{difference}"));
        bail!("generated files don't match the schema; run `cargo codegen` and commit the result");
    }
    Ok(())
}
