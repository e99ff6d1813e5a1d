//! The service's HTTP edge: the only code that holds the key.

mod failure;
mod fiber;
mod retry;

use reqwest::{Client, Method, RequestBuilder, Response, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

pub(crate) use self::failure::{Failure, LOWEST_TIER_PER_MINUTE};
pub(crate) use self::fiber::{Output, formula_path};
pub(crate) use self::retry::{Backoff, Repeat};
use crate::budget::Budget;
use crate::error::quote;
use crate::settings::is_loopback;
use crate::{Code, Error, Result};

const LARGEST_REPLY_MB: usize = 32;
/// Anything shorter is a placeholder for a gateway, and masking it would mangle ordinary words.
const SHORTEST_REAL_KEY: usize = 8;

pub(crate) struct Api {
    client: Client,
    base: Url,
    key: String,
}

impl Api {
    pub fn new(base: Url, key: String) -> Result<Self> {
        // Fails only when a provider is installed already.
        #[allow(deprecated, reason = "ring lacks only post-quantum key exchange, and is far quicker to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = Client::builder()
            .user_agent(concat!("dsh-bridge/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .retry(reqwest::retry::never());
        if is_loopback(&base) {
            // A proxy would see the key in the clear.
            builder = builder.no_proxy();
        }
        let client = builder.build().map_err(|problem| {
            let message = format!("HTTPS could not be set up: {}.", root_cause(&problem));
            Error::new(Code::Internal, message, "Check that the system's CA certificates are installed.")
        })?;
        Ok(Self { client, base, key })
    }

    /// Names this key at this base without revealing the key.
    pub fn account(&self) -> String {
        hex::encode(&Sha256::digest(format!("{} {}", self.base, self.key))[..8])
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let url = format!("{}/{path}", self.base.as_str().trim_end_matches('/'));
        self.client.request(method, url).bearer_auth(&self.key)
    }

    /// Sends a request, and again for as long as that is allowed and worthwhile.
    pub async fn send<T: DeserializeOwned>(
        &self,
        build: impl Fn() -> RequestBuilder,
        repeat: Repeat,
        budget: &Budget,
    ) -> Result<T> {
        let mut backoff = Backoff::new(repeat);
        loop {
            match budget.run(self.attempt(build())).await? {
                Ok(reply) => return Ok(reply),
                Err(failure) => backoff.pause(failure, budget).await?,
            }
        }
    }

    pub async fn attempt<T: DeserializeOwned>(&self, request: RequestBuilder) -> std::result::Result<T, Failure> {
        let mut response = request.send().await.map_err(|problem| self.unreachable(&problem))?;
        let body = self.read(&mut response).await?;
        let status = response.status();
        if !status.is_success() {
            return Err(Failure::of(status, response.headers(), response.url(), &body));
        }
        let reply: Value = serde_json::from_str(&body)
            .map_err(|_| Error::bad_reply(format!("is not JSON (HTTP {}): {}", status.as_u16(), quote(&body))))?;
        Ok(serde_json::from_value(reply).map_err(|problem| {
            Error::bad_reply(format!("is not of the documented shape: {}", quote(&problem.to_string())))
        })?)
    }

    /// The body with the key masked, so that nothing made from a reply can show it.
    async fn read(&self, response: &mut Response) -> Result<String> {
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|problem| self.unreachable(&problem))? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > LARGEST_REPLY_MB << 20 {
                return Err(Error::bad_reply(format!("is larger than {LARGEST_REPLY_MB} MB")));
            }
        }
        let body = String::from_utf8_lossy(&bytes);
        Ok(if self.key.len() < SHORTEST_REAL_KEY { body.into_owned() } else { body.replace(&self.key, "[key]") })
    }

    fn unreachable(&self, problem: &reqwest::Error) -> Error {
        let (base, cause) = (&self.base, root_cause(problem));
        let message = if problem.is_connect() {
            format!("Could not connect to {base}: {cause}.")
        } else {
            format!("The connection to {base} broke: {cause}. The request may have run, so it was not repeated.")
        };
        Error::new(Code::Unreachable, message, "Check the network and baseURL, then try again.")
    }
}

fn root_cause(mut problem: &dyn std::error::Error) -> String {
    while let Some(cause) = problem.source() {
        problem = cause;
    }
    problem.to_string()
}
