//! JSON frames over WebSocket.

use std::sync::Arc;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::Message;
use axum::response::Response;
use bridge_core::Route;
use bridge_protocol::{BridgeError, ErrorCode};
use bridge_wire::{Frame, Rejected};
use futures_util::{SinkExt, StreamExt, TryStreamExt};
use tokio_tungstenite::tungstenite;

use crate::host::Host;
use crate::peer::{self, Broken, Encoded, Inbound};

/// The library clears this much before each read, and most frames are small.
const READ_BUFFER_BYTES: usize = 32 << 10;

pub fn accept<F: Inbound>(
    host: Arc<Host>,
    upgrade: WebSocketUpgrade,
    route: Route,
    origin: Option<String>,
) -> Response {
    let largest = peer::largest_frame(route);
    upgrade.max_message_size(largest).max_frame_size(largest).read_buffer_size(READ_BUFFER_BYTES).on_upgrade(
        move |socket| {
            let (sink, stream) = socket.split();
            let incoming = stream.map_err(|error| match error.into_inner().downcast_ref() {
                Some(tungstenite::Error::Capacity(_)) => Broken::TooLarge,
                _ => Broken::Lost,
            });
            let outgoing = sink.with(|frame: F::Reply| {
                std::future::ready(Ok::<_, axum::Error>(Message::text(bridge_wire::to_json(&frame))))
            });
            peer::drive::<F>(host, route, origin, incoming, outgoing)
        },
    )
}

impl<F: Frame> Encoded<F> for Message {
    fn size(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Binary(bytes) => bytes.len(),
            _ => 0,
        }
    }

    fn decode(self) -> Result<Option<F>, Rejected> {
        match self {
            Self::Text(text) => bridge_wire::from_json(&text).map(Some),
            Self::Binary(_) => Err(Rejected {
                id: None,
                error: BridgeError::new(ErrorCode::InvalidValue, "A frame is JSON text, not binary."),
            }),
            _ => Ok(None),
        }
    }
}
