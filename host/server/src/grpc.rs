//! Protobuf frames over gRPC.

use std::pin::Pin;
use std::sync::Arc;

use bridge_core::Route;
use bridge_protocol::grpc::bridge_server::{Bridge, BridgeServer};
use bridge_protocol::{FromAgent, FromProvider, MAX_FRAME_BYTES, grpc};
use bridge_wire::{Frame, Rejected};
use futures_util::{Stream, StreamExt, sink};
use prost::Message;
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Request, Response, Status, Streaming};

use crate::host::Host;
use crate::peer::{self, Broken, Encoded, Inbound};

type Replies<P> = Pin<Box<dyn Stream<Item = Result<P, Status>> + Send>>;

pub struct Service(Arc<Host>);

pub fn service(host: Arc<Host>) -> BridgeServer<Service> {
    BridgeServer::new(Service(host)).max_decoding_message_size(MAX_FRAME_BYTES as usize)
}

impl Service {
    fn accept<F: Inbound>(
        &self,
        route: Route,
        request: Request<Streaming<F::Proto>>,
    ) -> Response<Replies<<F::Reply as Frame>::Proto>> {
        let incoming = request.into_inner().map(|message| match message {
            Ok(message) => Ok(Protobuf::<F>(message)),
            Err(status) if status.code() == Code::OutOfRange => Err(Broken::TooLarge),
            Err(_) => Err(Broken::Lost),
        });
        let (sender, replies) = mpsc::channel(1);
        let outgoing =
            sink::unfold(sender, |sender, frame: F::Reply| async { sender.send(frame).await.map(|()| sender) });
        tokio::spawn(peer::drive::<F>(self.0.clone(), route, None, incoming, outgoing));
        Response::new(Box::pin(ReceiverStream::new(replies).map(|frame| Ok(bridge_wire::to_protobuf(&frame)))))
    }
}

#[tonic::async_trait]
impl Bridge for Service {
    type AgentStream = Replies<grpc::ToAgent>;
    type ProviderStream = Replies<grpc::ToProvider>;

    async fn agent(&self, request: Request<Streaming<grpc::FromAgent>>) -> Result<Response<Self::AgentStream>, Status> {
        Ok(self.accept::<FromAgent>(Route::Agent, request))
    }

    async fn provider(
        &self,
        request: Request<Streaming<grpc::FromProvider>>,
    ) -> Result<Response<Self::ProviderStream>, Status> {
        Ok(self.accept::<FromProvider>(Route::Provider, request))
    }
}

struct Protobuf<F: Frame>(F::Proto);

impl<F: Frame> Encoded<F> for Protobuf<F> {
    fn size(&self) -> usize {
        self.0.encoded_len()
    }

    fn decode(self) -> Result<Option<F>, Rejected> {
        bridge_wire::from_protobuf(self.0).map(Some)
    }
}
