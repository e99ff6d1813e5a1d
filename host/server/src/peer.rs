//! One connection, on either transport: its limits of size and rate, and its two directions.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bridge_core::{ConnectionId, Hub, Route};
use bridge_protocol::{
    BridgeError, ErrorCode, FromAgent, FromProvider, MAX_CONNECTIONS, MAX_FRAME_BYTES, MAX_FRAMES_PER_SECOND,
    MAX_HANDSHAKE_BYTES, MAX_PAGE_FRAME_BYTES, MAX_PAGE_FRAMES_PER_SECOND, MAX_QUEUED_FRAMES, ToAgent, ToProvider,
};
use bridge_wire::trace::Track;
use bridge_wire::{Frame, Rejected};
use futures_util::{Sink, SinkExt, Stream, StreamExt};
use tokio::sync::{mpsc, oneshot};

use crate::host::{Host, Outbox};

/// How long a peer that is being closed gets to read why.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// What one role sends, and how it reaches the core.
pub trait Inbound: Frame {
    type Reply: Frame;
    fn outbox(sender: mpsc::Sender<Self::Reply>) -> Outbox;
    fn hand_to(self, hub: &mut Hub, id: ConnectionId);
}

impl Inbound for FromAgent {
    type Reply = ToAgent;

    fn outbox(sender: mpsc::Sender<ToAgent>) -> Outbox {
        Outbox::Agent(sender)
    }

    fn hand_to(self, hub: &mut Hub, id: ConnectionId) {
        hub.receive_from_agent(id, self);
    }
}

impl Inbound for FromProvider {
    type Reply = ToProvider;

    fn outbox(sender: mpsc::Sender<ToProvider>) -> Outbox {
        Outbox::Provider(sender)
    }

    fn hand_to(self, hub: &mut Hub, id: ConnectionId) {
        hub.receive_from_provider(id, self);
    }
}

/// What a transport read. It is decoded only once it has passed the limits.
pub trait Encoded<F> {
    fn size(&self) -> usize;
    fn decode(self) -> Result<Option<F>, Rejected>;
}

/// Why a transport stopped reading.
pub enum Broken {
    TooLarge,
    Lost,
}

pub fn largest_frame(route: Route) -> usize {
    (if route == Route::Page { MAX_PAGE_FRAME_BYTES } else { MAX_FRAME_BYTES }) as usize
}

pub async fn drive<F: Inbound>(
    host: Arc<Host>,
    route: Route,
    origin: Option<String>,
    incoming: impl Stream<Item = Result<impl Encoded<F>, Broken>>,
    outgoing: impl Sink<F::Reply>,
) {
    let _presence = host.peer_presence();
    let (outbox, replies) = mpsc::channel(MAX_QUEUED_FRAMES as usize);
    let (leash, closed) = oneshot::channel();
    let id = host.with(|state| {
        let id = state.hub.connect(route, origin);
        state.connections.insert(id, (F::outbox(outbox), leash));
        if state.connections.len() > MAX_CONNECTIONS as usize {
            state.hub.refuse(id, over_limit(format!("The host already has {MAX_CONNECTIONS} connections.")));
        }
        id
    });
    let track = host.recorder.as_ref().map(|recorder| recorder.opens(&format!("/{route:?}").to_lowercase()));

    let mut writing = pin!(write(replies, outgoing, track.as_ref()));
    let (peer_left, written) = tokio::select! {
        biased;
        () = &mut writing => (false, true),
        _ = closed => (false, false),
        peer_left = read(&host, id, route, incoming, track.as_ref()) => (peer_left, false),
    };
    host.with(|state| state.hub.disconnect(id));
    if !written {
        let _ = tokio::time::timeout(LAST_WORDS, writing).await;
    }
    track.iter().for_each(|track| if peer_left { track.closes() } else { track.is_dropped() });
}

async fn write<R: Frame>(mut replies: mpsc::Receiver<R>, outgoing: impl Sink<R>, track: Option<&Track>) {
    let mut outgoing = pin!(outgoing);
    while let Some(frame) = replies.recv().await {
        track.inspect(|track| track.gets(&frame));
        if outgoing.send(frame).await.is_err() {
            return;
        }
    }
    let _ = outgoing.close().await;
}

/// Says whether it was the peer that ended the connection.
async fn read<F: Inbound>(
    host: &Arc<Host>,
    id: ConnectionId,
    route: Route,
    incoming: impl Stream<Item = Result<impl Encoded<F>, Broken>>,
    track: Option<&Track>,
) -> bool {
    let mut incoming = pin!(incoming);
    let most_frames = if route == Route::Page { MAX_PAGE_FRAMES_PER_SECOND } else { MAX_FRAMES_PER_SECOND };
    let (mut second, mut frames) = (Instant::now(), 0);
    let mut largest = MAX_HANDSHAKE_BYTES as usize;
    let problem = loop {
        let encoded = match incoming.next().await {
            Some(Ok(encoded)) if encoded.size() <= largest => encoded,
            Some(Ok(_) | Err(Broken::TooLarge)) => break format!("A frame was larger than {largest} bytes."),
            Some(Err(Broken::Lost)) | None => return true,
        };
        if second.elapsed() >= Duration::from_secs(1) {
            (second, frames) = (Instant::now(), 0);
        }
        frames += 1;
        if frames > most_frames {
            break format!("More than {most_frames} frames came in a second.");
        }
        let Some(decoded) = encoded.decode().transpose() else { continue };
        host.with(|state| {
            match decoded {
                Ok(frame) => {
                    track.inspect(|track| track.sends(&frame));
                    frame.hand_to(&mut state.hub, id);
                }
                Err(rejected) => state.hub.reject_frame(id, rejected.id, rejected.error),
            }
            if state.hub.is_welcomed(id) {
                largest = largest_frame(route);
            }
        });
        // One frame at a time from each peer, so that a flood can't starve the others or its own replies.
        tokio::task::yield_now().await;
    };
    host.with(|state| state.hub.refuse(id, over_limit(problem)));
    false
}

fn over_limit(message: String) -> BridgeError {
    BridgeError::new(ErrorCode::LimitExceeded, message)
}
