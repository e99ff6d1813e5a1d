//! An agent's connection to the host, which it starts if needed.

mod connection;
mod start;

pub use connection::Connection;
pub use start::{connect, connect_if_running};

use bridge_protocol::{BridgeError, ErrorCode};

fn disconnected(message: impl Into<String>) -> BridgeError {
    BridgeError::new(ErrorCode::BridgeDisconnected, message)
}
