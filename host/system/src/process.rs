//! This process's family, and children that outlive it.

use std::process::Command;

/// Programs that only pass a command on, and so are not the client that runs it.
const LAUNCHERS: [&str; 12] =
    ["sh", "bash", "dash", "zsh", "fish", "env", "timeout", "cmd", "powershell", "pwsh", "cargo", "dsh-bridge"];
const MAX_ANCESTORS: usize = 32;

/// The processes above this one that are not shells, nearest first. The first is the client that runs us.
pub fn ancestors() -> impl Iterator<Item = u32> {
    std::iter::successors(describe(std::process::id()), |process| describe(process.parent))
        .skip(1)
        .take(MAX_ANCESTORS)
        .filter(|process| process.pid > 1 && !LAUNCHERS.contains(&process.name.trim_end_matches(".exe")))
        .map(|process| process.pid)
}

struct Process {
    pid: u32,
    parent: u32,
    name: String,
}

/// sysinfo would read far more than this, on every command.
#[cfg(target_os = "linux")]
fn describe(pid: u32) -> Option<Process> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let (name, fields) = stat.split_once('(')?.1.rsplit_once(") ")?;
    Some(Process { pid, parent: fields.split(' ').nth(1)?.parse().ok()?, name: name.to_owned() })
}

#[cfg(not(target_os = "linux"))]
fn describe(pid: u32) -> Option<Process> {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
    let mut system = System::new();
    let wanted = [Pid::from_u32(pid)];
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&wanted), false, ProcessRefreshKind::nothing());
    let process = system.process(wanted[0])?;
    let parent = process.parent().map_or(0, Pid::as_u32);
    Some(Process { pid, parent, name: process.name().to_string_lossy().into_owned() })
}

/// Keeps a child out of the way of Ctrl-C and of the terminal's closing.
pub fn detach(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const NEW_PROCESS_GROUP_WITH_NO_WINDOW: u32 = 0x0000_0200 | 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, NEW_PROCESS_GROUP_WITH_NO_WINDOW);
    }
    command
}

/// Resolves when the system asks this process to end.
pub async fn termination() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        tokio::select! {
            _ = terminate.recv() => return,
            _ = tokio::signal::ctrl_c() => return,
        }
    }
    let _ = tokio::signal::ctrl_c().await;
}
