//! gRPC streams whose messages are JSON values, for both ends.

use prost::bytes::{Buf, BufMut};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};
use tonic::{Status, Streaming};

use super::{Direction, Link, Transport, protobuf};

/// Holds the direction that this end sends in.
#[derive(Clone, Copy)]
pub struct JsonCodec(pub Direction);

impl Codec for JsonCodec {
    type Encode = Value;
    type Decode = Value;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        *self
    }

    fn decoder(&mut self) -> Self {
        *self
    }
}

impl Encoder for JsonCodec {
    type Item = Value;
    type Error = Status;

    fn encode(&mut self, frame: Value, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        let bytes =
            protobuf::encode(self.0, &frame).ok_or_else(|| Status::internal("protobuf can't hold the frame"))?;
        buffer.put_slice(&bytes);
        Ok(())
    }
}

impl Decoder for JsonCodec {
    type Item = Value;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Value>, Status> {
        Ok(Some(protobuf::decode(self.0.reverse(), &buffer.copy_to_bytes(buffer.remaining()))))
    }
}

pub fn path(direction: Direction) -> &'static str {
    match direction {
        Direction::FromAgent | Direction::ToAgent => "/dsh_bridge.Bridge/Agent",
        Direction::FromProvider | Direction::ToProvider => "/dsh_bridge.Bridge/Provider",
    }
}

/// A link, the stream of what it sends, and where to put what it receives.
pub fn link(outgoing: Direction) -> (Link, UnboundedReceiverStream<Value>, UnboundedSender<Value>) {
    let (sender, to_send) = unbounded_channel();
    let (received, receiver) = unbounded_channel();
    (Link { transport: Transport::Grpc, outgoing, sender, receiver }, to_send.into(), received)
}

pub async fn forward(mut incoming: Streaming<Value>, received: UnboundedSender<Value>) {
    while let Ok(Some(frame)) = incoming.message().await
        && received.send(frame).is_ok()
    {}
}
