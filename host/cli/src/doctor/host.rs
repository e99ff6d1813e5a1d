//! The host, and who is connected to it.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use bridge_client::Connection;
use bridge_protocol::{ListPairingsRequest, Pairing, ProviderStatus, RECONNECT_WAIT_MS, StatusRequest};
use bridge_system::{Home, SOFTWARE};
use bridge_tools::quote;

use super::Check;
use crate::agent::{self, ask};

const VITE_SOFTWARE: &str = "dsh-bridge-vite";
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(200);

pub struct Host {
    connection: Connection,
    is_new: bool,
}

pub struct Peers {
    pub providers: Vec<ProviderStatus>,
    /// Of extensions only.
    pub pairings: Vec<Pairing>,
}

/// Starts the host if none runs, as any command does.
pub async fn reach(home: &Home) -> (Check, Option<Host>) {
    let is_new = !home.host_may_run();
    let reached = async {
        let connection = bridge_client::connect(home, agent::control()).await?;
        ask!(connection, StatusRequest {} => Status).map(|status| (connection, status))
    };
    let (connection, status) = match reached.await {
        Ok(reached) => reached,
        Err(error) => return (Check::failed("host", &error), None),
    };
    let restart = "Run `dsh-bridge stop`. The next command starts a new one.";
    let check = if status.software != SOFTWARE {
        Check::broken("host", format!("The host is {}, and this is {SOFTWARE}.", quote(&status.software)), restart)
    } else if !is_new && started_before_this_binary(home) {
        Check::broken("host", "The host is older than this binary.", restart)
    } else {
        Check::ok("host", format!("{SOFTWARE}, process {}, port {}", status.pid, status.port))
    };
    (check, Some(Host { connection, is_new }))
}

/// Builds from git share a version number, so the files' times tell more.
fn started_before_this_binary(home: &Home) -> bool {
    let written = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let built = std::env::current_exe().ok().and_then(|binary| written(&binary));
    let started = written(&home.path().join("host.json"));
    started.zip(built).is_some_and(|(started, built)| started < built && built <= SystemTime::now())
}

/// A paired browser needs a moment to find a host that has only just started.
pub async fn peers(host: Option<&Host>) -> Option<Peers> {
    let Host { connection, is_new } = host?;
    let patience = Instant::now() + Duration::from_millis(if *is_new { RECONNECT_WAIT_MS.into() } else { 0 });
    loop {
        let mut pairings = ask!(connection, ListPairingsRequest {} => Pairings).ok()?.pairings;
        pairings.retain(|pairing| pairing.extension);
        if pairings.is_empty() || pairings.iter().any(|pairing| pairing.connected) || Instant::now() >= patience {
            return Some(Peers { providers: ask!(connection, StatusRequest {} => Status).ok()?.providers, pairings });
        }
        tokio::time::sleep(LOOK_AGAIN_AFTER).await;
    }
}

pub fn pairing(peers: Option<&Peers>) -> Check {
    let Some(Peers { pairings, .. }) = peers else { return Check::untried("pairing", "host") };
    match pairings.iter().find(|pairing| pairing.connected) {
        Some(pairing) => Check::ok("pairing", format!("{} is paired and connected.", quote(&pairing.name))),
        None if pairings.is_empty() => Check::off(
            "pairing",
            "No browser is paired.",
            "Run `dsh-bridge pair`, and paste the code into the extension's side panel.",
        ),
        None => Check::off(
            "pairing",
            "A browser is paired, but not connected.",
            "Open it, and its dsh-bridge side panel. If the panel says \"Pairing refused\", run `dsh-bridge pair`.",
        ),
    }
}

pub fn vite_pages(peers: Option<&Peers>) -> Check {
    let Some(Peers { providers, .. }) = peers else { return Check::untried("vite", "host") };
    let pages: Vec<_> = providers.iter().filter(|provider| provider.software.starts_with(VITE_SOFTWARE)).collect();
    match pages.iter().find(|page| is_another_version(page)) {
        Some(stale) => Check::broken(
            "vite",
            format!("A page runs {}.", quote(&stale.software)),
            "Run `dsh-bridge setup vite` in its project, and restart the dev server.",
        ),
        None if pages.is_empty() => Check::off(
            "vite",
            "No Vite page is connected.",
            "Run `dsh-bridge setup vite` in the project, start its dev server and open a page.",
        ),
        None => Check::ok("vite", format!("Pages connected: {}.", pages.len())),
    }
}

/// Our own providers end their `software` with the version that they were built with.
pub fn is_another_version(provider: &ProviderStatus) -> bool {
    provider.software.rsplit(' ').next() != Some(env!("CARGO_PKG_VERSION"))
}
