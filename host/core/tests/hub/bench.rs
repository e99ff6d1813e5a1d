//! A hub, and peers that speak to it in JSON.

use std::collections::HashMap;

use bridge_core::proof::{self, Label, Transcript};
use bridge_core::{Config, ConnectionId, ExchangeId, Hub, Output, Route, StoredPairing};
use bridge_protocol::{EXTENSION_ID, Operation};
use serde_json::{Value, from_value, json};

pub const TOKEN: &str = "the-local-token";
pub const BROWSER_SECRET: &str = "a-paired-browser";
pub const PORT: u16 = 4000;
pub const MINUTE: u64 = 60_000;

pub struct Bench {
    pub hub: Hub,
    pub clock: u64,
    /// What each peer has been sent and not yet read. A close shows as a frame of type `closed`.
    pub inboxes: HashMap<ConnectionId, Vec<Value>>,
    pub outputs: Vec<Output>,
    routes: HashMap<ConnectionId, Route>,
    requests: u32,
}

pub fn extension_origin() -> Option<String> {
    Some(format!("chrome-extension://{EXTENSION_ID}"))
}

pub fn page(id: &str, access: &str) -> Value {
    json!({ "id": id, "title": id, "url": "http://localhost:5173/", "access": access })
}

pub fn operation(writes: bool) -> Operation {
    from_value(json!({ "kind": if writes { "navigate" } else { "console" } })).unwrap()
}

pub fn code(frame: &Value) -> &str {
    frame["error"]["code"].as_str().unwrap_or("no error")
}

impl Bench {
    pub fn new() -> Self {
        let browser = StoredPairing { name: "Chrome".into(), secret: BROWSER_SECRET.into(), extension: true };
        let (software, token, entropy) = ("host".into(), TOKEN.into(), "entropy".into());
        let mut hub = Hub::new(Config {
            pid: 1,
            port: PORT,
            software,
            token,
            entropy,
            pairings: vec![browser],
            dsh_ports: vec![],
        });
        let clock = 1 << 40;
        hub.advance(clock);
        Self { hub, clock, inboxes: HashMap::new(), outputs: Vec::new(), routes: HashMap::new(), requests: 0 }
    }

    pub fn pass(&mut self, ms: u64) {
        self.clock += ms;
        self.hub.advance(self.clock);
        self.drain();
    }

    pub fn drain(&mut self) {
        while let Some(output) = self.hub.poll() {
            let (id, frame) = match output {
                Output::ToAgent(id, frame) => (id, json!(frame)),
                Output::ToProvider(id, frame) => (id, json!(frame)),
                Output::Close(id) => (id, json!({ "type": "closed" })),
                other => {
                    self.outputs.push(other);
                    continue;
                }
            };
            self.inboxes.entry(id).or_default().push(frame);
        }
    }

    pub fn send(&mut self, id: ConnectionId, frame: Value) {
        match self.routes[&id] {
            Route::Agent => self.hub.receive_from_agent(id, from_value(frame).unwrap()),
            _ => self.hub.receive_from_provider(id, from_value(frame).unwrap()),
        }
        self.drain();
    }

    /// Takes the unread frames of one type.
    pub fn read(&mut self, id: ConnectionId, kind: &str) -> Vec<Value> {
        self.drain();
        self.inboxes.entry(id).or_default().extract_if(.., |frame| frame["type"] == kind).collect()
    }

    /// Goes as far as the challenge.
    pub fn greet(&mut self, route: Route, origin: Option<String>, secret: &str) -> (ConnectionId, Option<Transcript>) {
        let id = self.hub.connect(route, origin);
        self.routes.insert(id, route);
        let peer_nonce = "a-nonce-of-some-length".to_owned();
        let key = proof::key_id(secret);
        self.send(id, json!({ "type": "hello", "minVersion": 1, "maxVersion": 9, "software": "peer", "nonce": peer_nonce, "keyId": key }));
        let challenge = self.read(id, "challenge").pop();
        (
            id,
            challenge.map(|challenge| Transcript {
                port: PORT,
                peer_nonce,
                host_nonce: challenge["nonce"].as_str().unwrap().into(),
            }),
        )
    }

    pub fn join(&mut self, route: Route, origin: Option<String>, secret: &str, mut details: Value) -> ConnectionId {
        let (id, transcript) = self.greet(route, origin, secret);
        if let Some(transcript) = transcript {
            (details["type"], details["proof"]) = ("authenticate".into(), transcript.sign(secret, Label::Peer).into());
            self.send(id, details);
        }
        id
    }

    pub fn agent(&mut self, id: &str, kind: &str, client_pid: u32) -> ConnectionId {
        let details = json!({ "agent": { "info": { "id": id, "kind": kind, "name": id, "folder": "/src/shop" }, "clientPid": client_pid } });
        self.join(Route::Agent, None, TOKEN, details)
    }

    pub fn provider(&mut self, route: Route, origin: Option<String>, secret: &str, mut details: Value) -> ConnectionId {
        (details["instance"], details["name"], details["capabilities"]) =
            ("one".into(), "provider".into(), json!(["panel"]));
        self.join(route, origin, secret, json!({ "provider": details }))
    }

    pub fn browser(&mut self, details: Value) -> ConnectionId {
        self.provider(Route::Provider, extension_origin(), BROWSER_SECRET, details)
    }

    pub fn dev_server(&mut self) -> ConnectionId {
        self.provider(Route::Provider, None, TOKEN, json!({ "pages": [page("dev", "open")] }))
    }

    pub fn share(&mut self, browser: ConnectionId, grant: &str, tab: &str, agent: Option<&str>) {
        self.send(browser, json!({ "type": "share", "grant": grant, "page": page(tab, "person"), "agent": agent }));
    }

    /// The response's body or the failure; null if the answer comes later.
    pub fn request(&mut self, id: ConnectionId, body: Value) -> Value {
        self.requests += 1;
        self.send(id, json!({ "type": "request", "id": self.requests.to_string(), "body": body }));
        let response = self.read(id, "response").pop().map(|mut response| response["body"].take());
        response.or_else(|| self.read(id, "failure").pop()).unwrap_or_default()
    }

    /// Uses a page as a tool call does. Gives its alias, or the error's code.
    pub fn touch(&mut self, agent: &str, page: Option<&str>) -> String {
        let lease = self.hub.lease(agent, page).inspect(|lease| self.hub.end_lease(&lease.grant));
        self.drain();
        lease.map_or_else(|error| error.code.to_string(), |lease| lease.alias)
    }

    /// `ok`, the error's code, or `running`.
    pub fn outcome(&mut self, exchange: ExchangeId) -> String {
        self.drain();
        let settled = self.outputs.iter().find_map(|output| match output {
            Output::Settled(id, result) if *id == exchange => {
                Some(result.as_ref().map_or_else(|fault| fault.error.code.to_string(), |_| "ok".into()))
            }
            _ => None,
        });
        settled.unwrap_or("running".into())
    }

    pub fn answer(&mut self, provider: ConnectionId, call: &Value) {
        let state = json!({ "document": "d", "title": "", "url": "http://localhost:5173/" });
        self.send(
            provider,
            json!({ "type": "result", "id": call["id"], "page": state, "outcome": { "kind": "console" } }),
        );
    }
}
