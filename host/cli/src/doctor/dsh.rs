//! The running DSH, found as `delegate` finds it.

use std::time::Duration;

use bridge_assets::Bundle;
use bridge_delegate::{Client, ConnectOptions, Error};
use bridge_system::Home;

use super::Check;

const LINK: &str = "dsh";
const ANSWER_WITHIN: Duration = Duration::from_secs(20);

pub async fn check(home: &Home) -> Check {
    let ask = async {
        let dsh = Client::connect(ConnectOptions::from_environment()).await?;
        Ok((dsh.origin(), dsh.has_bridge_plugin().await?))
    };
    let is_set_up = home.path().join(Bundle::DshPlugin.name()).exists();
    let fix = "Run `dsh-bridge setup dsh`, with --profile if DSH uses another than web, and restart DSH.";
    match tokio::time::timeout(ANSWER_WITHIN, ask).await {
        Ok(Ok((origin, true))) => Check::ok(LINK, format!("{origin} runs the plugin.")),
        Ok(Ok((origin, false))) if is_set_up => {
            Check::broken(LINK, format!("{origin} has not loaded the plugin."), fix)
        }
        Ok(Ok((origin, false))) => Check::off(LINK, format!("{origin} takes delegated work, but has no plugin."), fix),
        Ok(Err(Error::NotRunning)) => Check::off(
            LINK,
            "No running DSH was found.",
            "Start `dsh web` or the desktop app. For another port, set DSH_BRIDGE_URL.",
        ),
        Ok(Err(error)) => Check::broken(LINK, error, "`dsh-bridge delegate doctor` tries this link alone."),
        Err(_) => Check::broken(LINK, "DSH does not answer.", "Restart it."),
    }
}
