//! The secrets that the host accepts, and from where.

use std::collections::{BTreeMap, VecDeque};

use bridge_protocol::{BridgeError, ErrorCode, MAX_FAILED_PAIRINGS_PER_MINUTE};
use serde::{Deserialize, Serialize};

use crate::{ProviderId, Route, Time, proof};

const MINUTE_MS: Time = 60_000;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct StoredPairing {
    pub name: String,
    pub secret: String,
    pub extension: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Holder {
    LocalProgram,
    /// A code or nonce, to be traded for a lasting secret.
    OneTime {
        expires: Time,
        scratch: Option<ProviderId>,
    },
    Scratch(ProviderId),
    Paired {
        name: String,
        extension: bool,
    },
}

#[derive(Clone)]
pub(crate) struct Credential {
    pub secret: String,
    pub holder: Holder,
}

pub(crate) struct Credentials {
    by_key: BTreeMap<String, Credential>,
    recent_failures: VecDeque<Time>,
}

impl Credentials {
    pub fn new(token: String, pairings: Vec<StoredPairing>) -> Self {
        let mut credentials = Self { by_key: BTreeMap::new(), recent_failures: VecDeque::new() };
        credentials.add(token, Holder::LocalProgram);
        for StoredPairing { name, secret, extension } in pairings {
            credentials.add(secret, Holder::Paired { name, extension });
        }
        credentials
    }

    /// Returns the key id.
    pub fn add(&mut self, secret: String, holder: Holder) -> String {
        let key = proof::key_id(&secret);
        self.by_key.insert(key.clone(), Credential { secret, holder });
        key
    }

    pub fn remove(&mut self, key: &str) {
        self.by_key.remove(key);
    }

    pub fn forget_scratch(&mut self, provider: ProviderId) {
        self.by_key.retain(|_, credential| match credential.holder {
            Holder::Scratch(owner) | Holder::OneTime { scratch: Some(owner), .. } => owner != provider,
            _ => true,
        });
    }

    /// The credential, if it may be used this way. Guessing locks out only the secrets that a person handles, so
    /// that a guesser can't keep anyone from work that is already set up.
    pub fn admit(
        &mut self,
        key: &str,
        route: Route,
        from_extension: bool,
        now: Time,
    ) -> Result<Credential, BridgeError> {
        let throttled = self.recent_failures.len() >= MAX_FAILED_PAIRINGS_PER_MINUTE as usize;
        let admitted = self.by_key.get(key).filter(|credential| match &credential.holder {
            Holder::LocalProgram => !from_extension,
            Holder::OneTime { scratch: None, .. } if throttled => false,
            Holder::OneTime { .. } | Holder::Scratch(_) => route == Route::Provider && from_extension,
            Holder::Paired { extension, .. } => route == Route::Provider && from_extension == *extension,
        });
        match admitted {
            Some(credential) => Ok(credential.clone()),
            None if throttled => Err(BridgeError::new(ErrorCode::LimitExceeded, "Too many wrong secrets were tried.")
                .with_hint("Wait a minute, then pair again.")),
            None => Err(self.reject(now)),
        }
    }

    pub fn reject(&mut self, now: Time) -> BridgeError {
        self.recent_failures.push_back(now);
        BridgeError::new(ErrorCode::PermissionDenied, "The secret is wrong, spent, expired or not for this use.")
            .with_hint("Run `dsh-bridge pair` for a new one.")
    }

    pub fn expire(&mut self, now: Time) {
        self.by_key
            .retain(|_, credential| !matches!(credential.holder, Holder::OneTime { expires, .. } if expires <= now));
        self.recent_failures.retain(|failed| failed + MINUTE_MS > now);
    }

    /// The lasting pairings, by key id.
    pub fn pairings(&self) -> impl Iterator<Item = (&str, StoredPairing)> {
        self.by_key.iter().filter_map(|(key, Credential { secret, holder })| match holder {
            Holder::Paired { name, extension } => Some((
                key.as_str(),
                StoredPairing { name: name.clone(), secret: secret.clone(), extension: *extension },
            )),
            _ => None,
        })
    }
}
