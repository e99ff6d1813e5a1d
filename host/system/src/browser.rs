//! Finding Chrome, Chromium or Edge, and starting it on a private debugging pipe.

use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};

use tokio::process::{Child, Command};

const COMMANDS: [&str; 6] =
    ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge", "chrome"];
const MACOS_APPS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];

/// The variables that lead to the caller's screen, which the host may not have had when it started.
pub const DISPLAY_VARIABLES: [&str; 4] = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];

/// The program that the user chose, as a path or a command, or else the first one installed.
pub fn find(chosen: Option<&Path>) -> Option<PathBuf> {
    match chosen {
        Some(program) => which::which(program).ok(),
        None => (COMMANDS.iter().find_map(|command| which::which(command).ok()))
            .or_else(|| install_locations().into_iter().find(|program| program.is_file())),
    }
}

fn install_locations() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") {
        let roots = [Some(PathBuf::from("/")), std::env::home_dir()].into_iter().flatten();
        let apps =
            |root: PathBuf| MACOS_APPS.map(|app| root.join(format!("Applications/{app}.app/Contents/MacOS/{app}")));
        roots.flat_map(apps).collect()
    } else {
        let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
        roots.flat_map(|root| WINDOWS_PROGRAMS.map(|program| Path::new(&root).join(program))).collect()
    }
}

pub fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(target_os = "macos", windows)) || DISPLAY_VARIABLES[..2].iter().any(is_set)
}

/// A browser that quits by itself when `commands` closes, so it can't outlive even a killed host.
pub struct PipedBrowser {
    pub process: Child,
    pub commands: PipeWriter,
    pub replies: PipeReader,
}

pub fn spawn(mut command: Command) -> io::Result<PipedBrowser> {
    let (browser_reads, commands) = io::pipe()?;
    let (replies, browser_writes) = io::pipe()?;
    command.arg("--remote-debugging-pipe");
    let process = spawn_with_pipes(command, browser_reads, browser_writes)?;
    Ok(PipedBrowser { process, commands, replies })
}

#[cfg(unix)]
fn spawn_with_pipes(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use command_fds::{CommandFdExt, FdMapping};
    // Chromium refuses to start its sandbox as root.
    if rustix::process::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
    let pipes =
        vec![FdMapping { parent_fd: input.into(), child_fd: 3 }, FdMapping { parent_fd: output.into(), child_fd: 4 }];
    command.process_group(0).fd_mappings(pipes).map_err(io::Error::other)?.spawn()
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library can't pass a child handles other than the standard three")]
fn spawn_with_pipes(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Child> {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
    let handles = [input.as_raw_handle(), output.as_raw_handle()];
    for handle in handles {
        // SAFETY: `input` and `output` keep both handles open until this function returns.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    command.arg(format!("--remote-debugging-io-pipes={},{}", handles[0] as usize, handles[1] as usize)).spawn()
}

/// Ends a browser that `spawn` started, with its helper processes.
pub async fn kill(mut process: Child) {
    #[cfg(unix)]
    if let Some(group) = process.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?)) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    let _ = process.kill().await;
}
