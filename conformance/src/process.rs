//! A program under test: in its own process group and state folder, with its output kept for a report.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::process::{Child, Command};

const GRACE: Duration = Duration::from_secs(5);
const SHOWN_LINES: usize = 20;
const LOG: &str = "output.log";

pub struct Process {
    pub child: Child,
    /// Known even after the child has been reaped, since its own children may live on.
    group: Option<u32>,
    home: TempDir,
}

impl Process {
    /// `home` becomes its `DSH_BRIDGE_HOME`. `configure` may add to the command.
    pub fn start(command: &[OsString], home: TempDir, configure: impl FnOnce(&mut Command)) -> Result<Self> {
        let (program, arguments) = command.split_first().context("the command is empty")?;
        let log = File::create(home.path().join(LOG))?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("DSH_BRIDGE_HOME", home.path())
            .env("DSH_BRIDGE_PORT", "0")
            .env_remove("DSH_BRIDGE_RECORD");
        command.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log);
        #[cfg(unix)]
        command.process_group(0);
        configure(&mut command);
        let child = command.spawn().with_context(|| format!("can't start {}", program.display()))?;
        Ok(Process { group: child.id(), child, home })
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn last_output(&self) -> String {
        let output = String::from_utf8_lossy(&fs::read(self.home().join(LOG)).unwrap_or_default()).into_owned();
        let lines: Vec<_> = output.lines().collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
    }

    /// Closes its input and asks it to end. Dropping it then kills what is left.
    pub async fn stop(mut self) {
        #[cfg(unix)]
        self.signal(rustix::process::Signal::TERM);
        _ = tokio::time::timeout(GRACE, self.child.wait()).await;
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        if let Some(group) = self.group.and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
            _ = rustix::process::kill_process_group(group, signal);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        self.signal(rustix::process::Signal::KILL);
        _ = self.child.start_kill();
    }
}
