//! The three ways to a DSH cookie. A reason for failing never quotes the file that it is about.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use hyper::header::{HeaderValue, SET_COOKIE};
use regex_lite::Regex;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use yaml_rust2::YamlLoader;

use crate::connection::{Connection, Origin};
use crate::{ConnectOptions, read_text};

/// A cookie is signed for each request, so one that reaches the wrong program is soon worthless.
const COOKIE_LIFETIME_MS: u128 = 60_000;
/// DSH refuses a cookie from the future, and clocks get adjusted.
const BACKDATING_MS: u128 = 1_000;

/// How a client signed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SignIn {
    Env,
    PersistentSecret,
    LaunchToken,
}

pub enum Credential {
    Cookie(HeaderValue),
    Secret(Vec<u8>),
}

impl SignIn {
    pub(crate) const IN_ORDER: [Self; 3] = [Self::Env, Self::PersistentSecret, Self::LaunchToken];

    /// `Ok(None)` when this way is not set up.
    pub(crate) async fn credential(
        self,
        options: &ConnectOptions,
        connection: &mut Connection,
    ) -> Result<Option<Credential>, String> {
        match self {
            Self::Env => options.cookie.as_deref().map(given_cookie).transpose(),
            Self::PersistentSecret => read_secret(&options.credentials_file()).map(Some),
            Self::LaunchToken => match &options.boot_log {
                Some(log) => exchange_launch_token(log, connection).await.map(Some),
                None => Ok(None),
            },
        }
    }

    pub(crate) fn refusal(self, options: &ConnectOptions) -> String {
        match self {
            Self::Env => "it refused DSH_COOKIE".to_owned(),
            Self::PersistentSecret => format!("it refused the secret in {}", options.credentials_file().display()),
            Self::LaunchToken => "it refused the boot log's launch token".to_owned(),
        }
    }
}

impl Credential {
    pub fn cookie(&self, origin: &Origin) -> HeaderValue {
        match self {
            Self::Cookie(cookie) => cookie.clone(),
            Self::Secret(secret) => sign(secret, &origin.authority).try_into().expect("base64 is a header value"),
        }
    }
}

fn sign(secret: &[u8], authority: &str) -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
    let issued = now.saturating_sub(BACKDATING_MS);
    let claims =
        json!({ "version": 1, "authority": authority, "issuedAt": issued, "expiresAt": issued + COOKIE_LIFETIME_MS });
    let body = BASE64.encode(claims.to_string());
    let mac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes any key").chain_update(&body);
    let signature = BASE64.encode(mac.finalize().into_bytes());
    format!("dsh-auth-{}=v1.{body}.{signature}", BASE64.encode(Sha256::digest(authority)))
}

fn given_cookie(cookie: &str) -> Result<Credential, String> {
    cookie.trim().try_into().map(Credential::Cookie).map_err(|_| "DSH_COOKIE is not one line of text".to_owned())
}

fn read_secret(file: &Path) -> Result<Credential, String> {
    let text = read_text(file).map_err(|_| format!("{} cannot be read", file.display()))?;
    let documents = YamlLoader::load_from_str(&text).map_err(|_| format!("{} is not valid YAML", file.display()))?;
    let secret = documents
        .first()
        .and_then(|root| root["records"]["client-connection/browser-session"]["payload"]["secret"].as_str())
        .and_then(|secret| BASE64.decode(secret).ok());
    secret.map(Credential::Secret).ok_or_else(|| format!("{} holds no browser-session secret", file.display()))
}

async fn exchange_launch_token(log: &Path, connection: &mut Connection) -> Result<Credential, String> {
    let text = read_text(log).map_err(|_| format!("{} cannot be read", log.display()))?;
    // A token that was printed for another port is another DSH's, and is not for this one to see.
    let launch_address = Regex::new(&format!(r":{}(/\?token=[\w-]+)", connection.origin.port())).expect("valid");
    let newest = launch_address.captures_iter(&text).last();
    let path = newest.ok_or_else(|| format!("{} holds no launch token for this port", log.display()))?[1].to_owned();
    let response = connection.send(hyper::Request::get(path), Default::default()).await;
    let response = response.map_err(|_| "the launch token got no answer".to_owned())?;
    let cookie = response.headers().get(SET_COOKIE).and_then(|header| header.to_str().ok()?.split(';').next());
    given_cookie(cookie.ok_or_else(|| format!("the launch token in {} is out of date", log.display()))?)
}
