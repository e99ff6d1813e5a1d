//! `dsh-bridge doctor`: tries each link, and gives the fix for each that is broken.

mod browser;
mod copies;
mod dsh;
mod host;
mod report;

use std::io::Write;
use std::process::ExitCode;

use bridge_system::{Home, SOFTWARE};

pub use report::Report;
use report::{Check, State};

use crate::output::{print_json, with_progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the typed result
    #[arg(long)]
    json: bool,
}

pub async fn run(arguments: Arguments, home: &Home) -> ExitCode {
    let checks = with_progress("the host, a browser and DSH to answer", check_all(home)).await;
    let report = Report { ok: checks.iter().all(|check| check.state != State::Broken), software: SOFTWARE, checks };
    if arguments.json {
        print_json(&report);
    } else {
        let _ = write!(anstream::stdout(), "{report}");
    }
    if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn check_all(home: &Home) -> Vec<Check> {
    let settings = home.settings();
    let mut checks = vec![match &settings {
        Ok(_) => Check::ok("settings", format!("The state folder is {}", home.path().display())),
        Err(error) => Check::broken("settings", error, "`dsh-bridge schema settings` prints what is allowed."),
    }];
    let (host_check, host) = match settings {
        Ok(_) => host::reach(home).await,
        Err(_) => (Check::untried("host", "settings"), None),
    };
    let browser = browser::check(home, settings.ok().and_then(|settings| settings.browser), host.is_some());
    let (browser, peers, dsh) = tokio::join!(browser, host::peers(host.as_ref()), dsh::check(home));
    checks.extend([host_check, browser, copies::extension(home, peers.as_ref()), host::pairing(peers.as_ref()), dsh]);
    checks.extend(copies::dsh_plugins(home));
    checks.push(host::vite_pages(peers.as_ref()));
    checks.extend(copies::vite_plugin());
    checks.extend(copies::clients());
    checks
}
