//! A connection's life: from its first frame to the role that it proves, and its end.

use std::cmp::Ordering;

use bridge_protocol::{
    Authenticate, BridgeError, Challenge, ErrorCode, FromAgent, FromProvider, HANDSHAKE_TIMEOUT_MS, Hello, MAX_VERSION,
    MIN_VERSION, Pong, Refusal, ToAgent, ToProvider,
};

use crate::agents::AgentLink;
use crate::credentials::Holder;
use crate::proof::{Label, Transcript};
use crate::providers::Identity;
use crate::{ConnectionId, Hub, Output, ProviderId, Time, failure, keys_where, origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Agent,
    Provider,
    /// A provider inside a web page, which has no secret.
    Page,
}

pub(crate) struct Connection {
    route: Route,
    origin: Option<String>,
    opened: Time,
    pub stage: Stage,
}

pub(crate) enum Stage {
    AwaitingHello,
    AwaitingProof { key: Option<String>, transcript: Transcript, software: String },
    Agent(AgentLink),
    Provider(ProviderId),
}

/// The highest version in both ranges.
pub fn common_version(peer_min: u32, peer_max: u32, peer_software: &str) -> Result<u32, BridgeError> {
    let version = peer_max.min(MAX_VERSION);
    if version >= peer_min.max(MIN_VERSION) {
        return Ok(version);
    }
    let message = format!(
        "The host speaks versions {MIN_VERSION} to {MAX_VERSION}, and {peer_software:?} {peer_min} to {peer_max}."
    );
    let hint = match peer_max.cmp(&MAX_VERSION) {
        Ordering::Greater => "Upgrade the host: install the newer dsh-bridge and run `dsh-bridge stop`.".to_owned(),
        _ => format!("Upgrade {peer_software:?}: run its `dsh-bridge setup` command again."),
    };
    Err(BridgeError::new(ErrorCode::ProtocolMismatch, message).with_hint(hint))
}

impl Hub {
    /// The driver has already checked that `origin` may use `route`.
    pub fn connect(&mut self, route: Route, origin: Option<String>) -> ConnectionId {
        let id = ConnectionId(self.next_number());
        self.connections.insert(id, Connection { route, origin, opened: self.now, stage: Stage::AwaitingHello });
        id
    }

    pub fn is_welcomed(&self, id: ConnectionId) -> bool {
        matches!(self.stage(id), Some(Stage::Agent(_) | Stage::Provider(_)))
    }

    pub fn receive_from_agent(&mut self, id: ConnectionId, frame: FromAgent) {
        match (self.stage(id), frame) {
            (None, _) => {}
            (Some(Stage::AwaitingHello), FromAgent::Hello(hello)) => self.challenge(id, hello),
            (Some(Stage::AwaitingProof { .. }), FromAgent::Authenticate(proof)) => self.authenticate(id, proof),
            (_, FromAgent::Ping(_)) => self.send(id, Pong {}),
            (Some(Stage::Agent(_)), FromAgent::Request(request)) => self.receive_request(id, request),
            (Some(Stage::Agent(_)), FromAgent::Cancel(cancel)) => self.cancel_request(id, cancel.id),
            (_, frame) => self.reject_unexpected(id, frame == FromAgent::Unknown),
        }
    }

    pub fn receive_from_provider(&mut self, id: ConnectionId, frame: FromProvider) {
        match (self.stage(id), frame) {
            (None, _) => {}
            (Some(Stage::AwaitingHello), FromProvider::Hello(hello)) => self.challenge(id, hello),
            (Some(Stage::AwaitingProof { .. }), FromProvider::Authenticate(proof)) => self.authenticate(id, proof),
            (_, FromProvider::Ping(_)) => self.send(id, Pong {}),
            (_, FromProvider::Unknown) => self.reject_unexpected(id, true),
            (Some(&Stage::Provider(provider)), frame) => {
                if let Err(error) = self.serve_provider(provider, frame) {
                    self.send(id, failure(None, error));
                }
            }
            _ => self.reject_unexpected(id, false),
        }
    }

    /// Answers a frame that broke the schema. If it was a provider's answer, the call fails rather than hangs.
    pub fn reject_frame(&mut self, id: ConnectionId, frame_id: Option<String>, error: BridgeError) {
        if !self.is_welcomed(id) {
            return self.refuse(id, error);
        }
        if let (Some(&Stage::Provider(provider)), Some(frame_id)) = (self.stage(id), &frame_id) {
            let message = format!("The page's provider gave a malformed answer: {}", error.message);
            self.fail_exchange_of(provider, frame_id, BridgeError::new(ErrorCode::Internal, message).into());
        }
        self.send(id, failure(frame_id, error));
    }

    /// Says why, and closes the connection.
    pub fn refuse(&mut self, id: ConnectionId, error: BridgeError) {
        self.send(id, Refusal { error });
        self.disconnect(id);
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.remove(&id) else { return };
        self.outputs.push_back(Output::Close(id));
        match connection.stage {
            Stage::Agent(link) => self.agent_disconnected(id, link),
            Stage::Provider(provider) => self.provider_disconnected(provider),
            _ => {}
        }
    }

    pub(crate) fn expire_handshakes(&mut self) {
        let late = keys_where(&self.connections, |connection| {
            matches!(connection.stage, Stage::AwaitingHello | Stage::AwaitingProof { .. })
                && self.has_passed(connection.opened, HANDSHAKE_TIMEOUT_MS)
        });
        for id in late {
            self.refuse(
                id,
                BridgeError::new(ErrorCode::Timeout, "The handshake took too long.").with_hint("Connect again."),
            );
        }
    }

    /// Sends a frame that both roles share.
    pub(crate) fn send(&mut self, id: ConnectionId, frame: impl Into<ToAgent> + Into<ToProvider>) {
        match self.connections.get(&id).map(|connection| connection.route) {
            Some(Route::Agent) => self.outputs.push_back(Output::ToAgent(id, frame.into())),
            Some(_) => self.outputs.push_back(Output::ToProvider(id, frame.into())),
            None => {}
        }
    }

    pub(crate) fn enter(&mut self, id: ConnectionId, stage: Stage) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.stage = stage;
        }
    }

    fn stage(&self, id: ConnectionId) -> Option<&Stage> {
        self.connections.get(&id).map(|connection| &connection.stage)
    }

    fn reject_unexpected(&mut self, id: ConnectionId, unknown: bool) {
        match (unknown, self.is_welcomed(id)) {
            (true, _) => self.send(id, failure(None, unknown_to_host("frame"))),
            (false, true) => self.send(id, failure(None, repeated_handshake())),
            (false, false) => self.refuse(
                id,
                BridgeError::new(ErrorCode::PermissionDenied, "The handshake is not done.")
                    .with_hint("Send `hello`, then `authenticate`."),
            ),
        }
    }

    fn challenge(&mut self, id: ConnectionId, hello: Hello) {
        if let Err(error) = self.try_challenge(id, hello) {
            self.refuse(id, error);
        }
    }

    fn try_challenge(&mut self, id: ConnectionId, hello: Hello) -> Result<(), BridgeError> {
        let version = common_version(hello.min_version, hello.max_version, &hello.software)?;
        let transcript = Transcript { port: self.port, peer_nonce: hello.nonce, host_nonce: self.random_id() };
        let Connection { route, origin, .. } = &self.connections[&id];
        let key = (*route != Route::Page).then(|| hello.key_id.unwrap_or_default());
        let from_extension = origin.as_deref().is_some_and(origin::is_extension);
        let credential =
            key.as_ref().map(|key| self.credentials.admit(key, *route, from_extension, self.now)).transpose()?;
        let proof = credential.map(|credential| transcript.sign(&credential.secret, Label::Host));
        self.send(
            id,
            Challenge { version, software: self.software.clone(), nonce: transcript.host_nonce.clone(), proof },
        );
        self.enter(id, Stage::AwaitingProof { key, transcript, software: hello.software });
        Ok(())
    }

    fn authenticate(&mut self, id: ConnectionId, frame: Authenticate) {
        if let Err(error) = self.try_authenticate(id, frame) {
            self.refuse(id, error);
        }
    }

    fn try_authenticate(&mut self, id: ConnectionId, frame: Authenticate) -> Result<(), BridgeError> {
        let Connection { route, origin, stage: Stage::AwaitingProof { key, transcript, software }, .. } =
            &self.connections[&id]
        else {
            return Err(repeated_handshake());
        };
        let missing =
            |field| BridgeError::new(ErrorCode::InvalidValue, format!("`authenticate` needs `{field}` here."));
        let (software, extension) = (software.clone(), origin.as_deref().is_some_and(origin::is_extension));
        let Some(mut key) = key.clone() else {
            let identity = Identity::WebPage { origin: origin.clone().unwrap_or_default() };
            return self.admit_provider(
                id,
                identity,
                software,
                frame.provider.ok_or_else(|| missing("provider"))?,
                false,
            );
        };

        // Looked up again: another connection may have spent it since the challenge.
        let credential = self.credentials.admit(&key, *route, extension, self.now)?;
        if !transcript.verify(&credential.secret, Label::Peer, frame.proof.as_deref()) {
            return Err(self.credentials.reject(self.now));
        }
        if *route == Route::Agent {
            self.admit_agent(id, frame.agent.ok_or_else(|| missing("agent"))?);
            return Ok(());
        }

        let details = frame.provider.ok_or_else(|| missing("provider"))?;
        let mut holder = credential.holder;
        let trading = matches!(holder, Holder::OneTime { .. });
        if let Holder::OneTime { scratch, .. } = holder {
            holder = scratch.map_or(Holder::Paired { name: details.name.clone(), extension }, Holder::Scratch);
            self.credentials.remove(&key);
            key = self.credentials.add(transcript.sign(&credential.secret, Label::Pairing), holder.clone());
            if scratch.is_none() {
                self.save_pairings();
            }
        }
        let identity = match holder {
            Holder::Scratch(provider) => self.providers.get(&provider).ok_or_else(repeated_handshake)?.identity.clone(),
            Holder::LocalProgram => Identity::LocalProgram,
            _ => Identity::Paired { key, extension },
        };
        self.admit_provider(id, identity, software, details, trading)
    }
}

pub(crate) fn repeated_handshake() -> BridgeError {
    BridgeError::new(ErrorCode::InvalidValue, "The handshake is already done.")
        .with_hint("Connect again for a new one.")
}

pub(crate) fn unknown_to_host(what: &str) -> BridgeError {
    BridgeError::new(ErrorCode::UnsupportedOperation, format!("The running host does not know this {what}."))
        .with_hint("It may be older than this program: run `dsh-bridge stop`, then try again.")
}
