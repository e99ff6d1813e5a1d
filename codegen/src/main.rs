use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use bridge_codegen::output::{self, Difference};
use bridge_codegen::{emit, schema::Protocol};
use clap::Parser;

/// Writes every generated file from schema/.
#[derive(Parser)]
#[command(bin_name = "cargo codegen")]
struct Options {
    /// Write nothing; fail if a generated file is stale or left over
    #[arg(long)]
    check: bool,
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
    if options.check { check(&options.root, &protocol) } else { generate(&options.root, &protocol) }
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
