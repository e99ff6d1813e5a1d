//! A page that the caller lends to DSH for one prompt.

use bridge_client::Connection;
use bridge_protocol::{BridgeError, ErrorCode, LendRequest, ReleaseRequest};
use bridge_system::Home;

use super::report::{Exit, Failure};
use crate::agent::{self, ask};
use crate::output::with_progress;

/// Dropping it leaves the page with DSH, whose plugin gives it back when the turn ends.
pub struct Loan {
    host: Connection,
    pub ticket: String,
}

impl Loan {
    pub async fn make(page: &str, agent: Option<&str>) -> Result<Self, Failure> {
        let home = Home::locate().map_err(|error| Failure { exit: Exit::Environment, message: error.to_string() })?;
        let host = agent::connect(&home, agent).await?;
        let lend = async { ask!(host, LendRequest { page: page.to_owned() } => Ticket) };
        let ticket = with_progress("you to confirm in the side panel", lend).await?.ticket;
        Ok(Self { host, ticket })
    }

    /// Takes the page back now, so that the caller's next command finds it.
    pub async fn end(self) {
        // A host that can't be reached has no grants left to end.
        let _ = self.host.request(ReleaseRequest { tickets: vec![self.ticket], ..Default::default() }).await;
    }
}

impl From<BridgeError> for Failure {
    fn from(error: BridgeError) -> Self {
        let exit = if error.code == ErrorCode::BridgeDisconnected { Exit::Environment } else { Exit::Usage };
        Self { exit, message: error.to_string() }
    }
}
