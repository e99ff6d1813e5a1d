//! Connections, as frames in JSON whatever they travel by. Nothing here checks what is sent, since cases send bad frames.

pub mod dial;
mod grpc;
pub mod listen;
pub mod protobuf;

use std::fmt;

use bridge_protocol::{FromAgent, FromProvider, ToAgent, ToProvider};
use bridge_wire::from_value;
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, schemars::JsonSchema)]
pub enum Transport {
    WebSocket,
    #[serde(rename = "gRPC")]
    Grpc,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    FromAgent,
    ToAgent,
    FromProvider,
    ToProvider,
}

/// Dropping it closes the connection, after what was sent.
pub struct Link {
    pub transport: Transport,
    pub outgoing: Direction,
    pub sender: UnboundedSender<Value>,
    /// What can't be decoded comes as a string that says so.
    pub receiver: UnboundedReceiver<Value>,
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Transport::Grpc { "gRPC" } else { "WebSocket" })
    }
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::FromAgent, Self::ToAgent, Self::FromProvider, Self::ToProvider];

    /// What a peer on this route sends.
    pub fn toward_host(route: &str) -> Self {
        if route == "/agent" { Self::FromAgent } else { Self::FromProvider }
    }

    pub fn reverse(self) -> Self {
        match self {
            Self::FromAgent => Self::ToAgent,
            Self::ToAgent => Self::FromAgent,
            Self::FromProvider => Self::ToProvider,
            Self::ToProvider => Self::FromProvider,
        }
    }

    /// How the frame breaks the schema, if it does.
    pub fn problem(self, frame: Value) -> Option<String> {
        let rejected = match self {
            Self::FromAgent => from_value::<FromAgent>(frame).err(),
            Self::ToAgent => from_value::<ToAgent>(frame).err(),
            Self::FromProvider => from_value::<FromProvider>(frame).err(),
            Self::ToProvider => from_value::<ToProvider>(frame).err(),
        };
        rejected.map(|rejected| rejected.error.message)
    }
}

/// Runs a WebSocket of either library. `text` gives nothing for a control message.
fn websocket_link<Message, Error>(
    outgoing: Direction,
    mut socket: impl Stream<Item = Result<Message, Error>> + Sink<Message, Error = Error> + Send + Unpin + 'static,
    text: fn(&Message) -> Option<&str>,
) -> Link
where
    Message: From<String> + Send + 'static,
    Error: Send,
{
    let (sender, mut to_send) = unbounded_channel::<Value>();
    let (received, receiver) = unbounded_channel();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                frame = to_send.recv() => match frame {
                    Some(frame) => _ = socket.send(frame.to_string().into()).await,
                    None => break,
                },
                message = socket.next() => match message {
                    Some(Ok(message)) => if let Some(text) = text(&message) {
                        _ = received.send(serde_json::from_str(text).unwrap_or_else(|error| format!("not JSON: {error}").into()));
                    },
                    _ => break,
                },
            }
        }
        _ = socket.close().await;
    });
    Link { transport: Transport::WebSocket, outgoing, sender, receiver }
}
