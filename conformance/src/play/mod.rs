//! What playing a case is like for any role: filling in frames, comparing them, and keeping the evidence.

pub mod host;
pub mod peer;
mod running;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};

use crate::cases::Step;
use crate::coverage;
use crate::faults::Faulty;
use crate::pattern::Bindings;
use crate::report::Evidence;
use crate::transport::{Direction, Link, Transport, protobuf};
use crate::vectors::{self, Vector};

/// How long a correct implementation on a busy machine may take over one step.
const PATIENCE: Duration = Duration::from_secs(30);
/// Some faults show only as silence, which is not worth a long wait.
const PATIENCE_WITH_A_FAULT: Duration = Duration::from_millis(1500);
const START_PATIENCE: Duration = Duration::from_secs(120);
const SHOWN_FRAMES: usize = 10;
const SHOWN_CHARS: usize = 600;

/// One run of one case.
#[derive(Default)]
pub struct Scene {
    pub fault: Option<Faulty>,
    /// What the frames so far have exercised.
    pub covered: BTreeSet<String>,
    bindings: Bindings,
    secrets: Vec<String>,
    evidence: Evidence,
}

/// How a case came out.
pub enum Ending {
    Passed,
    /// It needs what the implementation does not declare.
    Skipped,
    Failed(Evidence),
    /// The case could not begin.
    Broken(String),
}

/// A connection, and what its handshake's placeholders are made from.
struct Wire {
    link: Link,
    peer: String,
    secret: String,
    port: u16,
    peer_nonce: String,
    host_nonce: String,
    welcomed: bool,
    /// Received, and not yet expected.
    inbox: VecDeque<Value>,
}

impl Wire {
    fn new(link: Link, peer: &str, secret: &str, port: u16) -> Self {
        let (peer_nonce, host_nonce, welcomed, inbox) = Default::default();
        Wire { link, peer: peer.into(), secret: secret.into(), port, peer_nonce, host_nonce, welcomed, inbox }
    }

    /// Written from the schema's text, and not shared with the host, so that each checks the other.
    fn mac(&self, parts: &[&str]) -> String {
        let mut mac = Hmac::<sha2::Sha256>::new_from_slice(self.secret.as_bytes()).expect("HMAC takes any key");
        mac.update(format!("dsh-bridge\n{}", parts.join("\n")).as_bytes());
        hex::encode(mac.finalize().into_bytes())
    }

    /// Binds `${nonce}`, `${keyId}` and `${proof}` to what they must be in a frame of this type.
    fn bind_handshake(&mut self, frame_type: &Value, nonce: String, bindings: &mut Bindings) {
        let signer = match frame_type.as_str() {
            Some("hello") => {
                self.peer_nonce = nonce.clone();
                "peer"
            }
            Some("challenge") => {
                self.host_nonce = nonce.clone();
                "host"
            }
            Some("authenticate") => "peer",
            other => return self.welcomed |= other == Some("welcome"),
        };
        let sign = |label| self.mac(&[label, &self.port.to_string(), &self.peer_nonce, &self.host_nonce]);
        bindings.bind("nonce", nonce);
        bindings.bind("keyId", self.mac(&["id"]));
        bindings.bind("proof", sign(signer));
        bindings.bind(&format!("{}.lasting", self.peer), sign("pairing"));
    }

    /// The invalid vectors that this link can carry.
    fn invalid_vectors(&self) -> Vec<Vector> {
        let Link { transport, outgoing, .. } = self.link;
        // A protobuf decoder skips an unknown field before any check can see it.
        let fits_protobuf = |vector: &Vector| {
            !vector.name.ends_with("unknown field") && protobuf::encode(outgoing, &vector.frame).is_some()
        };
        vectors::load(outgoing)
            .filter(|v| !v.valid && (transport == Transport::WebSocket || fits_protobuf(v)))
            .collect()
    }
}

impl Scene {
    pub fn with_fault(fault: Faulty) -> Self {
        Scene { fault: Some(fault), ..Scene::default() }
    }

    fn patience(&self) -> Duration {
        if self.fault.as_ref().is_some_and(|fault| fault.has_struck) { PATIENCE_WITH_A_FAULT } else { PATIENCE }
    }

    fn begin(&mut self, step: &Step) {
        self.evidence.place.clone_from(&step.place);
        (self.evidence.expected, self.evidence.actual) = (None, None);
    }

    fn ending(&mut self, played: Result<()>) -> Ending {
        match played {
            Ok(()) => Ending::Passed,
            Err(error) => Ending::Failed(Evidence { problem: clip(&format!("{error:#}")), ..self.evidence.clone() }),
        }
    }

    fn send(&mut self, wire: &mut Wire, template: &Value) -> Value {
        wire.bind_handshake(&template["type"], bridge_system::random_id(), &mut self.bindings);
        let frame = self.bindings.fill(template);
        coverage::note(wire.link.outgoing, &frame, &mut self.covered);
        self.send_as_is(wire, frame.clone());
        frame
    }

    fn send_as_is(&mut self, wire: &Wire, frame: Value) {
        self.log(wire, wire.link.outgoing, &frame);
        for frame in Faulty::hear(&mut self.fault, frame) {
            // A closed connection shows at the next step that expects something.
            _ = wire.link.sender.send(frame);
        }
    }

    /// Puts a frame from the implementation in the inbox, if it keeps the rules that hold for all frames.
    fn accept(&mut self, wire: &mut Wire, frame: Value) -> Result<()> {
        let direction = wire.link.outgoing.reverse();
        for frame in Faulty::say(&mut self.fault, frame) {
            self.log(wire, direction, &frame);
            if let Some(problem) = direction.problem(frame.clone()) {
                bail!("the last frame breaks the schema (rule C1): {problem}");
            }
            if let Some(secret) = self.secrets.iter().find(|secret| frame.to_string().contains(*secret)) {
                bail!("the last frame shows {secret:?}");
            }
            wire.inbox.push_back(frame);
        }
        Ok(())
    }

    fn expect(&mut self, wire: &mut Wire, pattern: &Value, frame: &Value) -> Result<()> {
        wire.bind_handshake(&frame["type"], frame["nonce"].as_str().unwrap_or_default().into(), &mut self.bindings);
        self.compare(pattern, frame)?;
        coverage::note(wire.link.outgoing.reverse(), frame, &mut self.covered);
        Ok(())
    }

    fn compare(&mut self, pattern: &Value, actual: &Value) -> Result<()> {
        self.evidence.actual = Some(clip(&actual.to_string()));
        self.bindings.compare(pattern, actual).map_err(|difference| anyhow!(difference))
    }

    fn await_frame(&mut self, pattern: &Value) {
        (self.evidence.expected, self.evidence.actual) = (Some(clip(&pattern.to_string())), None);
    }

    fn log(&mut self, wire: &Wire, direction: Direction, frame: &Value) {
        let verb = if matches!(direction, Direction::FromAgent | Direction::FromProvider) { "sends" } else { "gets" };
        if self.evidence.frames.len() == SHOWN_FRAMES {
            self.evidence.frames.remove(0);
        }
        self.evidence.frames.push(clip(&format!("{} {verb} {frame}", wire.peer)));
    }
}

async fn within<T>(patience: Duration, work: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(patience, work).await.map_err(|_| anyhow!("nothing came within {patience:?}"))
}

fn failure_with(codes: &[&str]) -> Value {
    json!({ "type": "failure", "error": { "code": { "$oneOf": codes } } })
}

fn clip(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}… ({} bytes)", &text[..end], text.len()),
        None => text.into(),
    }
}
