//! One gRPC stream to the host: the handshake, then any number of requests at once.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bridge_core::proof::{self, Label, Transcript};
use bridge_protocol::grpc::bridge_client::BridgeClient;
use bridge_protocol::{
    AgentDetails, AgentRequest, Authenticate, BridgeError, Cancel, ErrorCode, FromAgent, HANDSHAKE_TIMEOUT_MS, Hello,
    MAX_FRAME_BYTES, MAX_VERSION, MIN_VERSION, RequestBody, ResponseBody, ToAgent, grpc,
};
use bridge_system::{HostFile, SOFTWARE, random_id};
use tokio::sync::{mpsc, oneshot};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::Streaming;
use tonic::transport::Endpoint;

use crate::disconnected;

/// Just past the host's own longest deadline.
const ANSWER_WITHIN: Duration = Duration::from_millis(59_700);

type Answer = Result<ResponseBody, BridgeError>;
/// Nothing once the stream has ended.
type Waiting = Option<HashMap<String, oneshot::Sender<Answer>>>;

pub struct Connection {
    /// The host's name and version.
    pub software: String,
    outgoing: mpsc::UnboundedSender<grpc::FromAgent>,
    waiting: Arc<Mutex<Waiting>>,
    last_id: AtomicU64,
}

fn lock(waiting: &Mutex<Waiting>) -> MutexGuard<'_, Waiting> {
    waiting.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send(outgoing: &mpsc::UnboundedSender<grpc::FromAgent>, frame: impl Into<FromAgent>) {
    // A closed stream shows itself to the reader.
    let _ = outgoing.send(bridge_wire::to_protobuf(&frame.into()));
}

async fn receive(incoming: &mut Streaming<grpc::ToAgent>) -> Result<ToAgent, BridgeError> {
    let message =
        incoming.message().await.ok().flatten().ok_or_else(|| disconnected("The host closed the connection."))?;
    match bridge_wire::from_protobuf(message) {
        Ok(ToAgent::Refusal(refusal)) => Err(refusal.error),
        Ok(frame) => Ok(frame),
        Err(rejected) => {
            Ok(bridge_protocol::Failure { id: rejected.id, error: rejected.error, nodes: Vec::new() }.into())
        }
    }
}

impl Connection {
    pub(crate) async fn open(host: &HostFile, agent: AgentDetails) -> Result<Self, BridgeError> {
        let within = Duration::from_millis(HANDSHAKE_TIMEOUT_MS.into());
        let stuck = || {
            disconnected(format!("The host (process {}) does not answer.", host.pid))
                .with_hint("End that process, then try again.")
        };
        tokio::time::timeout(within, Self::shake_hands(host, agent)).await.unwrap_or_else(|_| Err(stuck()))
    }

    async fn shake_hands(host: &HostFile, agent: AgentDetails) -> Result<Self, BridgeError> {
        let unreachable = || {
            disconnected(format!("The host can't be reached on port {}.", host.port)).with_hint(
                "If this runs in an agent's sandbox, allow it the local network; else run `dsh-bridge doctor`.",
            )
        };
        let endpoint = Endpoint::from_shared(format!("http://127.0.0.1:{}", host.port)).map_err(|_| unreachable())?;
        let mut client = BridgeClient::new(endpoint.connect().await.map_err(|_| unreachable())?)
            .max_decoding_message_size(MAX_FRAME_BYTES as usize);
        let (outgoing, queued) = mpsc::unbounded_channel();
        let nonce = random_id();
        let key_id = Some(proof::key_id(&host.token));
        send(
            &outgoing,
            Hello {
                min_version: MIN_VERSION,
                max_version: MAX_VERSION,
                software: SOFTWARE.to_owned(),
                nonce: nonce.clone(),
                key_id,
            },
        );
        let mut incoming =
            client.agent(UnboundedReceiverStream::new(queued)).await.map_err(|_| unreachable())?.into_inner();

        let impostor = || {
            BridgeError::new(
                ErrorCode::PortInUse,
                format!("The program on port {} is not this folder's host.", host.port),
            )
        };
        let ToAgent::Challenge(challenge) = receive(&mut incoming).await? else { return Err(impostor()) };
        let transcript = Transcript { port: host.port, peer_nonce: nonce, host_nonce: challenge.nonce };
        if !transcript.verify(&host.token, Label::Host, challenge.proof.as_deref()) {
            return Err(impostor());
        }
        send(
            &outgoing,
            Authenticate { proof: Some(transcript.sign(&host.token, Label::Peer)), agent: Some(agent), provider: None },
        );
        let ToAgent::Welcome(_) = receive(&mut incoming).await? else { return Err(impostor()) };

        let waiting = Arc::new(Mutex::new(Some(HashMap::new())));
        tokio::spawn(route_answers(incoming, waiting.clone()));
        Ok(Self { software: challenge.software, outgoing, waiting, last_id: AtomicU64::new(0) })
    }

    pub fn is_open(&self) -> bool {
        lock(&self.waiting).is_some()
    }

    /// Dropping the future cancels the request. Nothing is ever sent twice.
    pub async fn request(&self, body: impl Into<RequestBody>) -> Answer {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed).to_string();
        let (answer, answered) = oneshot::channel();
        lock(&self.waiting).as_mut().ok_or_else(|| disconnected("The host has gone away."))?.insert(id.clone(), answer);
        let _cancellation = Cancellation { connection: self, id: &id };
        let body = body.into();
        let writes = matches!(&body, RequestBody::Tool(request) if request.call.policy().writes);
        send(&self.outgoing, AgentRequest { id: id.clone(), body });
        match tokio::time::timeout(ANSWER_WITHIN, answered).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(_)) if writes => Err(BridgeError::new(
                ErrorCode::OutcomeUnknown,
                "The host went away during the call, so it is unknown whether any action of it ran.",
            )
            .with_hint("The next call starts a new host. Get the page again, and look before repeating an action.")),
            Ok(Err(_)) => Err(disconnected("The host went away during the call.")
                .with_hint("The next call starts a new host. Get the page again.")),
            Err(_) => {
                Err(BridgeError::new(ErrorCode::Timeout, "The host did not answer.")
                    .with_hint("Run `dsh-bridge doctor`."))
            }
        }
    }
}

struct Cancellation<'a> {
    connection: &'a Connection,
    id: &'a str,
}

impl Drop for Cancellation<'_> {
    fn drop(&mut self) {
        if lock(&self.connection.waiting).as_mut().is_some_and(|waiting| waiting.remove(self.id).is_some()) {
            send(&self.connection.outgoing, Cancel { id: self.id.to_owned() });
        }
    }
}

async fn route_answers(mut incoming: Streaming<grpc::ToAgent>, waiting: Arc<Mutex<Waiting>>) {
    let ending = loop {
        let (id, answer) = match receive(&mut incoming).await {
            Ok(ToAgent::Response(response)) => (response.id, Ok(response.body)),
            Ok(ToAgent::Failure(failure)) => (failure.id.unwrap_or_default(), Err(failure.error)),
            Ok(_) => continue,
            Err(ending) => break ending,
        };
        if let Some(waiter) = lock(&waiting).as_mut().and_then(|waiting| waiting.remove(&id)) {
            let _ = waiter.send(answer);
        }
    };
    for waiter in lock(&waiting).take().into_iter().flat_map(HashMap::into_values) {
        if ending.code != ErrorCode::BridgeDisconnected {
            let _ = waiter.send(Err(ending.clone()));
        }
    }
}
