//! The handshake's proofs, as `schema/handshake.json` defines them.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

fn keyed(secret: &str, parts: &[&str]) -> Hmac<Sha256> {
    let mut mac = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
    mac.update(["dsh-bridge"].iter().chain(parts).copied().collect::<Vec<_>>().join("\n").as_bytes());
    mac
}

pub(crate) fn mac(secret: &str, parts: &[&str]) -> String {
    hex::encode(keyed(secret, parts).finalize().into_bytes())
}

pub fn key_id(secret: &str) -> String {
    mac(secret, &["id"])
}

#[derive(Clone, Copy)]
pub enum Label {
    Host,
    Peer,
    Pairing,
}

/// What a proof is bound to. The port keeps another program from relaying a real host's proof.
#[derive(Clone)]
pub struct Transcript {
    pub port: u16,
    pub peer_nonce: String,
    pub host_nonce: String,
}

impl Transcript {
    pub fn sign(&self, secret: &str, label: Label) -> String {
        hex::encode(self.keyed(secret, label).finalize().into_bytes())
    }

    /// Compares in constant time.
    pub fn verify(&self, secret: &str, label: Label, proof: Option<&str>) -> bool {
        let proof = proof.and_then(|proof| hex::decode(proof).ok());
        proof.is_some_and(|proof| self.keyed(secret, label).verify_slice(&proof).is_ok())
    }

    fn keyed(&self, secret: &str, label: Label) -> Hmac<Sha256> {
        let label = match label {
            Label::Host => "host",
            Label::Peer => "peer",
            Label::Pairing => "pairing",
        };
        keyed(secret, &[label, &self.port.to_string(), &self.peer_nonce, &self.host_nonce])
    }
}
