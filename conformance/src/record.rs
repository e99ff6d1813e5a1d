//! Records the committed set again: the real command line drives a real provider through the real host.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tokio::process::Command;

use crate::play::host;
use crate::process::Process;
use crate::project;
use crate::transport::listen;

const FOLDER: &str = "conformance/recordings";
const OFFER_PATIENCE: Duration = Duration::from_secs(120);

/// Each `NAME.calls` file gives a `NAME.trace`. Its first line names the provider; each other is a tool and its arguments.
pub async fn all() -> Result<()> {
    for entry in fs::read_dir(FOLDER)? {
        let script = entry?.path();
        if script.extension().is_some_and(|extension| extension == "calls") {
            let trace = record(&fs::read_to_string(&script)?).await.with_context(|| script.display().to_string())?;
            fs::write(script.with_extension("trace"), trace)?;
            println!("recorded {}", script.with_extension("trace").display());
        }
    }
    Ok(())
}

async fn record(script: &str) -> Result<String> {
    let mut lines = script.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let command: Vec<OsString> = match lines.next() {
        Some("provider vite") => project::adapter("vite")?,
        Some("provider firefox") => project::firefox_provider()?,
        _ => bail!("the first line must be `provider vite` or `provider firefox`"),
    };
    let (binary, folder, page) = (project::host_binary()?, tempfile::tempdir()?, listen::test_page().await?);
    let file = folder.path().join("trace");
    let (host, _) = host::start(&binary, Some(&file)).await?;
    let cli = async |arguments: &[&str]| cli(&binary, host.home(), arguments).await;

    let pairing = cli(&["pair", "--provider", "recorded"]).await?;
    let start_url = format!("http://127.0.0.1:{}/", page.port);
    let provider = Process::start(&command, tempfile::tempdir()?, |command| {
        command.envs(pairing.lines().filter_map(|line| line.split_once('=')));
        command.env("DSH_BRIDGE_HOME", host.home()).env("DSH_BRIDGE_START_URL", &start_url);
    })?;
    // Asking the host would put each try in the recording.
    let started = Instant::now();
    while !fs::read_to_string(&file)?.lines().any(|line| line.starts_with("provider") && line.contains("\"access\"")) {
        if started.elapsed() > OFFER_PATIENCE {
            bail!("the provider offered no page:\n{}", provider.last_output());
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }

    let pages = cli(&["pages"]).await?;
    cli(&["attach", pages.split_whitespace().next().context("no page is listed")?]).await?;
    for line in lines {
        let (tool, arguments) = line.split_once(' ').context("expected `TOOL JSON`")?;
        cli(&["call", tool, arguments]).await?;
    }
    cli(&["release"]).await?;
    let trace = fs::read_to_string(&file)?;
    provider.stop().await;
    // A command's close races with the next one's start, and would make each recording differ.
    Ok(trace
        .lines()
        .filter(|line| !(line.starts_with("agent") && line.ends_with(" closes")))
        .flat_map(|line| [line, "\n"])
        .collect())
}

/// A failed tool call is traffic like any other.
async fn cli(binary: &Path, home: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new(binary)
        .args(arguments)
        .env("DSH_BRIDGE_HOME", home)
        .env_remove("DSH_BRIDGE_AGENT")
        .output()
        .await?;
    if !output.status.success() && arguments[0] != "call" {
        bail!("`dsh-bridge {}` failed: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr));
    }
    Ok(String::from_utf8(output.stdout)?)
}
