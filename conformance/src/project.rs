//! This repository's own implementations, and getting each ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::cases::Role;
use crate::suite::{Implementation, Program};
use crate::transport::Transport;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Name {
    HostWebsocket,
    HostGrpc,
    Extension,
    Vite,
    Firefox,
    DshPlugin,
}

/// Moves to the checkout that the runner was built from.
pub fn enter() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    std::env::set_current_dir(root).context("this needs the checkout; to test a provider, use `provider -- COMMAND`")
}

pub fn implementation(name: Name, with_faults: bool) -> Result<Implementation> {
    let host = |transport| anyhow::Ok(Program::Host { binary: host_binary()?, transport });
    let (language, program) = match name {
        Name::HostWebsocket => ("Rust", host(Transport::WebSocket)?),
        Name::HostGrpc => ("Rust", host(Transport::Grpc)?),
        Name::Extension => {
            ("TypeScript", Program::Peer { role: Role::Provider, command: adapter("extension")?, scratch: true })
        }
        Name::Vite => ("TypeScript", Program::Peer { role: Role::Provider, command: adapter("vite")?, scratch: false }),
        Name::Firefox => {
            ("Python", Program::Peer { role: Role::Provider, command: firefox_provider()?, scratch: false })
        }
        Name::DshPlugin => {
            ("TypeScript", Program::Peer { role: Role::Agent, command: adapter("dsh")?, scratch: false })
        }
    };
    Ok(Implementation {
        name: name.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default(),
        language: language.into(),
        program,
        with_faults: with_faults && matches!(name, Name::HostWebsocket | Name::Extension),
    })
}

pub fn host_binary() -> Result<PathBuf> {
    if let Some(binary) = std::env::var_os("DSH_BRIDGE_BINARY") {
        return Ok(binary.into());
    }
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` sets these, and build scripts that watch them would run again.
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR" {
            cargo.env_remove(name);
        }
    }
    run(cargo.args(["build", "--quiet", "--bin", "dsh-bridge"]))?;
    Ok(std::env::current_exe()?.with_file_name(format!("dsh-bridge{}", std::env::consts::EXE_SUFFIX)))
}

/// The command of a small program that starts an implementation as the runner's contract asks.
pub fn adapter(name: &str) -> Result<Vec<OsString>> {
    if !Path::new("node_modules").exists() {
        run(Command::new("npm").args(["ci", "--no-audit", "--no-fund"]))?;
    }
    let script = format!("conformance/adapters/{name}.ts");
    Ok(["node", "--import", "tsx", &script].map(OsString::from).into())
}

/// Installs the provider as its README says, unless that was done from the same files.
pub fn firefox_provider() -> Result<Vec<OsString>> {
    const REQUIREMENTS: &str = "conformance/firefox/requirements.txt";
    let environment = std::path::absolute("target/firefox-provider")?;
    let (python, installed) = (environment.join("bin/python"), environment.join("requirements.txt"));
    if std::fs::read(&installed).ok() != Some(std::fs::read(REQUIREMENTS)?) {
        run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        run(Command::new(&python).args([
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "-r",
            REQUIREMENTS,
        ]))?;
        std::fs::copy(REQUIREMENTS, installed)?;
    }
    let bundles = std::env::var_os("DSH_BRIDGE_BUNDLES").map_or("generated/bundles".into(), PathBuf::from);
    Ok(vec![
        python.into(),
        "conformance/firefox/provider.py".into(),
        "--headless".into(),
        "--engine".into(),
        bundles.join("engine/engine.js").into(),
    ])
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.stdout(std::io::stderr()).status().with_context(|| format!("can't run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
