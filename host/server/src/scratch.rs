//! Starts and ends scratch browsers, each with a throwaway profile and its own copy of the extension.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use bridge_assets::Bundle;
use bridge_core::{Launch, Settlement};
use bridge_protocol::{BridgeError, ErrorCode, LaunchOptions};
use bridge_system::Home;
use bridge_system::browser::{self, DISPLAY_VARIABLES, PipedBrowser};
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::sync::oneshot;

use crate::host::Host;

const QUIT_WITHIN: Duration = Duration::from_secs(2);
const FLAGS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    "--window-size=1280,860",
    // Branded Chrome ignores --load-extension; older builds want this before they load one over the pipe.
    "--enable-unsafe-extension-debugging",
    "--silent-debugger-extension-api",
    // Nothing leaves the machine but what the page asks for.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-sync",
    // The first would hold the page's tasks back until the frame after each click. The address bar's popups are web
    // pages, which take longer to start than most pages that are opened. RenderDocument rebuilds a frame's compositor
    // at each navigation, which no page can tell.
    "--disable-features=DeferRendererTasksAfterInput,WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,\
     Translate,MediaRouter,OptimizationHints,AutofillServerCommunication",
    // The user's keyring is not this profile's business.
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--enable-features=CDPScreenshotNewSurface",
];
/// Its own screen would be smaller than the page, which some sites take for a tablet's.
const HEADLESS_FLAGS: &[&str] = &["--headless", "--screen-info={1920x1080}"];

/// Returns the new page's alias.
pub async fn open_page(host: &Arc<Host>, agent: &str, options: LaunchOptions) -> Result<String, BridgeError> {
    let opened = host.exchange(|state| {
        let (exchange, launch) = state.hub.open_scratch_page(agent)?;
        if let Some(launch) = launch {
            let (leash, released) = oneshot::channel();
            state.browsers.insert(launch.browser, leash);
            let (host, presence) = (host.clone(), host.browser_presence());
            tokio::spawn(async move {
                let error = run(&host, &launch, options, released).await;
                host.with(|state| state.hub.browser_exited(launch.browser, &error));
                drop(presence);
            });
        }
        Ok(exchange)
    });
    match opened.await.map_err(|fault| fault.error)? {
        Settlement::Opened(alias) => Ok(alias),
        other => unreachable!("opening a page settled as {other:?}"),
    }
}

/// Only one host runs for a folder, so what is there at its start was left by one that was killed.
pub fn remove_leftover_profiles(home: &Home) {
    let leftovers = home.scratch_folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    leftovers.for_each(|profile| _ = fs::remove_dir_all(profile.path()));
}

fn unavailable(message: String) -> BridgeError {
    BridgeError::new(ErrorCode::BrowserUnavailable, message)
}

/// Lasts as long as the browser does, and says why it is gone.
async fn run(host: &Host, launch: &Launch, options: LaunchOptions, released: oneshot::Receiver<()>) -> BridgeError {
    let chosen = options.browser.as_ref().map(PathBuf::from).or_else(|| host.settings.browser.clone());
    let Some(program) = browser::find(chosen.as_deref()) else {
        return unavailable(chosen.map_or("No Chrome, Chromium or Edge was found.".to_owned(), |path| {
            format!("{path:?} is not a program.")
        }));
    };
    let started =
        host.home.scratch_folder().map_err(io::Error::other).and_then(tempfile::tempdir_in).and_then(|folder| {
            let browser = start(&program, folder.path(), &options)?;
            write_extension(folder.path(), host.port, &launch.nonce)?;
            Ok((folder, browser))
        });
    let (folder, PipedBrowser { mut process, commands, replies }) = match started {
        Ok(started) => started,
        Err(error) => return unavailable(format!("{program:?} could not be started: {error}.")),
    };

    // The browser lives for as long as this holds the pipe.
    let hold_pipe = async {
        let _pipe = load_extension(&folder.path().join("extension"), commands, replies).await?;
        std::future::pending::<io::Result<()>>().await
    };
    let problem = tokio::select! {
        _ = released => None,
        _ = process.wait() => None,
        failed = hold_pipe => failed.err().filter(|error| error.kind() == io::ErrorKind::Unsupported),
    };
    if tokio::time::timeout(QUIT_WITHIN, process.wait()).await.is_err() {
        browser::kill(process).await;
    }
    match problem {
        Some(error) => unavailable(format!(
            "{program:?} would not load the extension: {error}. Scratch pages need version 127 or later."
        )),
        None => unavailable(format!(
            "{program:?} quit before it opened a page. Its last words: {:?}.",
            last_words(folder.path())
        )),
    }
}

fn start(program: &Path, folder: &Path, options: &LaunchOptions) -> io::Result<PipedBrowser> {
    let profile = folder.join("profile");
    fs::create_dir_all(profile.join("Default"))?;
    // The bubbles of the password manager and of autofill take the keyboard, and downloads belong with the profile.
    let preferences = json!({
        "autofill": { "profile_enabled": false, "credit_card_enabled": false },
        "credentials_enable_service": false,
        "profile": { "password_manager_leak_detection": false },
        "download": { "default_directory": folder.join("downloads") },
    });
    fs::write(profile.join("Default/Preferences"), preferences.to_string())?;

    let mut command = Command::new(program);
    let display = options.environment.iter().filter(|variable| DISPLAY_VARIABLES.contains(&variable.name.as_str()));
    command.envs(display.map(|variable| (&variable.name, &variable.value)));
    command.arg(format!("--user-data-dir={}", profile.display())).args(FLAGS);
    if options.headless {
        command.args(HEADLESS_FLAGS);
    }
    command
        .arg("about:blank")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(folder.join("browser.log"))?);
    browser::spawn(command)
}

fn write_extension(folder: &Path, port: u16, nonce: &str) -> io::Result<()> {
    let extension = folder.join("extension");
    Bundle::Extension.write_to(&extension)?;
    fs::write(extension.join("scratch.json"), json!({ "port": port, "nonce": nonce }).to_string())
}

async fn load_extension(
    path: &Path,
    mut commands: PipeWriter,
    replies: PipeReader,
) -> io::Result<(PipeWriter, BufReader<PipeReader>)> {
    write!(commands, "{}\0", json!({ "id": 1, "method": "Extensions.loadUnpacked", "params": { "path": path } }))?;
    let read_reply = move || {
        let (mut replies, mut reply) = (BufReader::new(replies), Vec::new());
        replies.read_until(0, &mut reply)?;
        reply.pop();
        match serde_json::from_slice::<Value>(&reply)?.pointer("/error/message") {
            Some(refusal) => Err(io::Error::new(io::ErrorKind::Unsupported, refusal.to_string())),
            None => Ok(replies),
        }
    };
    Ok((commands, tokio::task::spawn_blocking(read_reply).await??))
}

fn last_words(folder: &Path) -> String {
    let log = fs::read_to_string(folder.join("browser.log")).unwrap_or_default();
    log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().chars().take(300).collect()
}
