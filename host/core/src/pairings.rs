//! Making, listing and removing pairings.

use bridge_protocol::{
    BridgeError, EndReason, ErrorCode, NONCE_TTL_MS, PAIRING_CODE_TTL_MS, PairRequest, Pairing, SecretKind,
    SecretResponse,
};

use crate::credentials::Holder;
use crate::{Hub, Output, StoredPairing, Time, keys_where};

/// Enough of a key id to tell pairings apart.
const SHOWN_KEY_CHARS: usize = 8;

impl Hub {
    pub(crate) fn make_secret(&mut self, request: PairRequest) -> Result<SecretResponse, BridgeError> {
        let expires_in_ms = match request.purpose {
            SecretKind::Code => Some(PAIRING_CODE_TTL_MS),
            SecretKind::Nonce => Some(NONCE_TTL_MS),
            SecretKind::Provider => None,
        };
        let holder = match (expires_in_ms, request.name) {
            (Some(ttl), _) => Holder::OneTime { expires: self.now + Time::from(ttl), scratch: None },
            (None, Some(name)) => Holder::Paired { name, extension: false },
            (None, None) => return Err(BridgeError::new(ErrorCode::InvalidValue, "A provider's secret needs a name.")),
        };
        let secret = self.random_id();
        self.credentials.add(secret.clone(), holder);
        if expires_in_ms.is_none() {
            self.save_pairings();
        }
        Ok(SecretResponse { secret, port: self.port.into(), expires_in_ms })
    }

    pub(crate) fn list_pairings(&self) -> Vec<Pairing> {
        let describe = |(key, stored): (&str, StoredPairing)| Pairing {
            id: key[..SHOWN_KEY_CHARS].to_owned(),
            name: stored.name,
            extension: stored.extension,
            connected: self
                .providers
                .values()
                .any(|provider| provider.is_paired_by(key) && provider.connection.is_some()),
        };
        self.credentials.pairings().map(describe).collect()
    }

    pub(crate) fn unpair(&mut self, wanted: &str) -> Result<usize, BridgeError> {
        let matching = self
            .credentials
            .pairings()
            .filter(|(key, stored)| &key[..SHOWN_KEY_CHARS] == wanted || stored.name == wanted);
        let keys: Vec<String> = matching.map(|(key, _)| key.to_owned()).collect();
        let [key] = keys.as_slice() else {
            let problem = if keys.is_empty() { "No pairing has" } else { "Several pairings have" };
            return Err(BridgeError::new(ErrorCode::InvalidValue, format!("{problem} the id or name {wanted:?}."))
                .with_hint("Take an id from `dsh-bridge pair --list`."));
        };
        self.credentials.remove(key);
        self.save_pairings();
        for provider in keys_where(&self.providers, |provider| provider.is_paired_by(key)) {
            self.remove_provider(provider, EndReason::Disconnected);
        }
        Ok(1)
    }

    pub(crate) fn save_pairings(&mut self) {
        self.outputs.push_back(Output::SavePairings(self.credentials.pairings().map(|(_, pairing)| pairing).collect()));
    }
}
