//! Signs in to DSH and calls its RPC.

use std::fmt;
use std::path::PathBuf;
use std::sync::Mutex;

use bridge_system::random_id;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, COOKIE, HeaderValue};
use hyper::{Request, Response, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::net::TcpStream;

use crate::auth::Credential;
use crate::connection::{Connection, Origin};
use crate::discovery::discover;
use crate::{Endpoint, Error, Result, SignIn, json};

const MARKERS_ROUTE: &str = "dsh-bridge/markers";

/// Where to find DSH and its credentials. It is not `Debug`, since it may hold a cookie.
#[derive(Clone, Default)]
pub struct ConnectOptions {
    /// DSH's address, which skips discovery.
    pub origin: Option<String>,
    /// `DSH_BRIDGE_URL`: the address when `origin` is not given.
    pub origin_from_environment: Option<String>,
    /// `DSH_BRIDGE_DISCOVERY_PORTS`: the ports to try in place of DSH's usual ones, with commas between.
    pub discovery_ports: Option<String>,
    /// `DSH_HOME`: the folder that holds `.credentials.yaml`.
    pub home: PathBuf,
    /// `DSH_COOKIE`: a `dsh-auth-…=…` cookie.
    pub cookie: Option<String>,
    /// `DSH_BOOT_LOG`: a file with the output of `dsh web`.
    pub boot_log: Option<PathBuf>,
}

impl ConnectOptions {
    pub fn from_environment() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let default_home = || std::env::home_dir().unwrap_or_default().join(".dsh");
        let home = variable("DSH_HOME").map_or_else(default_home, PathBuf::from);
        let default_log = || Some(home.join("dsh-web-boot.log")).filter(|log| log.exists());
        Self {
            origin: None,
            origin_from_environment: variable("DSH_BRIDGE_URL"),
            discovery_ports: variable("DSH_BRIDGE_DISCOVERY_PORTS"),
            cookie: variable("DSH_COOKIE"),
            boot_log: variable("DSH_BOOT_LOG").map(PathBuf::from).or_else(default_log),
            home,
        }
    }

    pub(crate) fn credentials_file(&self) -> PathBuf {
        self.home.join(".credentials.yaml")
    }
}

/// A model, and the provider that serves it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    pub provider: String,
    pub model: String,
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.provider, self.model)
    }
}

/// A signed-in client of one DSH. It may be used by several tasks at once, and outlives a restart of that DSH.
pub struct Client {
    pub(crate) origin: Origin,
    endpoint: Endpoint,
    sign_in: SignIn,
    credential: Credential,
    default_route: Option<Route>,
    idle: Mutex<Option<Connection>>,
}

impl Client {
    /// Finds DSH, checks that it is DSH, and signs in.
    ///
    /// ```no_run
    /// # use bridge_delegate::{Client, ConnectOptions};
    /// # async fn example() -> bridge_delegate::Result<()> {
    /// let origin = Some("http://127.0.0.1:4000".to_owned());
    /// let dsh = Client::connect(ConnectOptions { origin, ..ConnectOptions::from_environment() }).await?;
    /// # Ok(()) }
    /// ```
    pub async fn connect(options: ConnectOptions) -> Result<Self> {
        let (origin, endpoint) = match (&options.origin, &options.origin_from_environment) {
            (Some(origin), _) => (origin, Endpoint::Given),
            (None, Some(origin)) => (origin, Endpoint::Env),
            (None, None) => return discover(&options).await,
        };
        Self::sign_in(Connection::open(&Origin::parse(origin)?).await?, endpoint, &options).await
    }

    pub(crate) async fn sign_in(
        mut connection: Connection,
        endpoint: Endpoint,
        options: &ConnectOptions,
    ) -> Result<Self> {
        const METHOD: &str = "session/modelCatalog";
        let origin = connection.origin.clone();
        let mut failures = Vec::new();
        for sign_in in SignIn::IN_ORDER {
            if !connection.is_reusable() {
                connection = Connection::open(&origin).await?;
            }
            let credential = match sign_in.credential(options, &mut connection).await {
                Ok(Some(credential)) => credential,
                Ok(None) => continue,
                Err(failure) => {
                    failures.push(failure);
                    continue;
                }
            };
            let response = post(&mut connection, &credential, METHOD, envelope(METHOD, json!({}))).await?;
            match response.status() {
                StatusCode::UNAUTHORIZED => failures.push(sign_in.refusal(options)),
                StatusCode::NOT_FOUND => return Err(Error::TooOld(origin.to_string())),
                _ => {
                    let default_route = Route::deserialize(&open_envelope(&origin, METHOD, &response)?["default"]).ok();
                    let idle = Mutex::new(Some(connection));
                    return Ok(Self { origin, endpoint, sign_in, credential, default_route, idle });
                }
            }
        }
        Err(Error::SignedOut { origin: origin.to_string(), tried: failures.join("; ") })
    }

    pub fn origin(&self) -> String {
        self.origin.to_string()
    }

    pub fn endpoint(&self) -> Endpoint {
        self.endpoint
    }

    pub fn signed_in_by(&self) -> SignIn {
        self.sign_in
    }

    /// The model of a new conversation, as it was when this client connected.
    pub fn default_route(&self) -> Option<&Route> {
        self.default_route.as_ref()
    }

    /// Calls any method of DSH's RPC, such as `session/projections` with `{"request": {"sessionId": "…"}}`.
    pub async fn call(&self, method: &str, args: Value) -> Result<Value> {
        open_envelope(&self.origin, method, &self.post(method, envelope(method, args)).await?)
    }

    /// Calls a method whose one argument is `request`, as most are.
    pub(crate) async fn request(&self, method: &str, request: Value) -> Result<Value> {
        self.call(method, Value::from_iter([("request", request)])).await
    }

    /// Trades a dsh-bridge host's ticket for the text that, in a prompt, gives this conversation the ticket's page.
    pub async fn page_marker(&self, session_id: &str, ticket: &str) -> Result<String> {
        let response = self.post(MARKERS_ROUTE, json!({ "sessionId": session_id, "ticket": ticket })).await?;
        let answer = json::parse(response.body(), MARKERS_ROUTE).unwrap_or_default();
        match answer["marker"].as_str() {
            Some(marker) => Ok(marker.to_owned()),
            None if answer["error"].is_object() => Err(refusal("the page", &answer["error"])),
            None => Err(refusal(
                "the page",
                &json!({ "code": "dsh_unavailable", "message": "It has no dsh-bridge plugin. Run `dsh-bridge setup dsh`." }),
            )),
        }
    }

    /// Whether DSH has loaded the dsh-bridge plugin, which alone refuses an empty request in our own form.
    pub async fn has_bridge_plugin(&self) -> Result<bool> {
        let response = self.post(MARKERS_ROUTE, json!({})).await?;
        Ok(json::parse(response.body(), MARKERS_ROUTE).is_ok_and(|answer| answer["error"]["code"] == "invalid_value"))
    }

    /// A second connection to the DSH that a checked one is open to, with the cookie to use on it.
    pub(crate) async fn raw_stream(&self) -> Result<(TcpStream, HeaderValue)> {
        let connection = self.connection().await?;
        let stream = self.origin.dial(connection.peer).await?;
        self.keep(connection);
        Ok((stream, self.credential.cookie(&self.origin)))
    }

    async fn post(&self, route: &str, body: Value) -> Result<Response<Bytes>> {
        let mut connection = self.connection().await?;
        let response = post(&mut connection, &self.credential, route, body).await?;
        self.keep(connection);
        Ok(response)
    }

    async fn connection(&self) -> Result<Connection> {
        let idle = self.idle.lock().expect("no holder panics").take();
        match idle.filter(Connection::is_reusable) {
            Some(connection) => Ok(connection),
            None => Connection::open(&self.origin).await,
        }
    }

    fn keep(&self, connection: Connection) {
        *self.idle.lock().expect("no holder panics") = Some(connection);
    }
}

async fn post(
    connection: &mut Connection,
    credential: &Credential,
    route: &str,
    body: Value,
) -> Result<Response<Bytes>> {
    let body = serde_json::to_vec(&body).expect("a value is JSON").into();
    let request = Request::post(format!("/api/{route}"))
        .header(CONTENT_TYPE, "application/json")
        .header(COOKIE, credential.cookie(&connection.origin));
    connection.send(request, body).await
}

fn envelope(method: &str, args: Value) -> Value {
    let mut envelope = json!({ "type": "client-request", "rpcId": random_id(), "method": method });
    envelope["payload"]["args"] = args;
    envelope
}

fn open_envelope(origin: &Origin, method: &str, response: &Response<Bytes>) -> Result<Value> {
    match response.status() {
        StatusCode::OK => {}
        StatusCode::UNAUTHORIZED => {
            return Err(Error::SignedOut { origin: origin.to_string(), tried: "it refused our cookie".to_owned() });
        }
        status => return Err(origin.unreachable(format_args!("{method} got HTTP {status}"))),
    }
    let mut answer = json::parse(response.body(), method)?;
    match answer["result"]["ok"].as_bool() {
        Some(true) => Ok(answer["result"]["value"].take()),
        Some(false) => Err(refusal(method, &answer["result"]["error"])),
        None => Err(Error::Unexpected(method.to_owned())),
    }
}

pub(crate) fn refusal(method: &str, error: &Value) -> Error {
    let details = &error["details"];
    match json::text(&error["code"]) {
        "session/not-found" => Error::NoSuchSession(json::text(&details["sessionId"]).to_owned()),
        code => Error::Refused {
            method: method.to_owned(),
            code: code.to_owned(),
            message: json::text(&error["message"]).to_owned(),
            details: Box::new(details.clone()),
        },
    }
}
