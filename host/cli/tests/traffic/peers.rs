//! A host of the test's own, and peers for it.

use std::process::{Command, Stdio};

use bridge_client::Connection;
use bridge_core::proof::{self, Label, Transcript};
use bridge_protocol::{ListPagesRequest, ResponseBody, ToolRequest};
use bridge_system::{Home, HostFile};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

pub struct Host {
    pub file: HostFile,
    home: Home,
    _folder: tempfile::TempDir,
}

pub struct Socket(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

fn run(home: &Home, arguments: &[&str]) -> bool {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dsh-bridge"));
    command.args(arguments).env("DSH_BRIDGE_HOME", home.path()).env("DSH_BRIDGE_PORT", "0");
    command.stdout(Stdio::null()).status().is_ok_and(|status| status.success())
}

impl Host {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        assert!(run(&home, &["serve", "--detach"]));
        Self { file: home.host_file().unwrap(), home, _folder: folder }
    }

    pub async fn dial(&self, route: &str) -> Socket {
        let address = format!("ws://127.0.0.1:{}/{route}", self.file.port);
        Socket(tokio_tungstenite::connect_async_with_config(address, None, true).await.unwrap().0)
    }

    pub async fn join(&self, role: &str, details: Value) -> Socket {
        let (mut socket, token) = (self.dial(role).await, &self.file.token);
        let peer_nonce = bridge_system::random_id();
        socket.send(json!({ "type": "hello", "minVersion": 1, "maxVersion": 1, "software": "test", "nonce": peer_nonce, "keyId": proof::key_id(token) })).await;
        let host_nonce = socket.next().await["nonce"].as_str().unwrap().to_owned();
        let proof = Transcript { port: self.file.port, peer_nonce, host_nonce }.sign(token, Label::Peer);
        socket.send(json!({ "type": "authenticate", "proof": proof, role: details })).await;
        assert_eq!(socket.next().await["type"], "welcome");
        socket
    }

    /// An agent that holds a page of its own, whose snapshots say its name and what was looked for.
    pub async fn echo_pair(&self, name: &str) -> Echo {
        let page = json!({ "id": name, "title": name, "url": "http://localhost:1/", "access": "open" });
        let mut provider = self
            .join("provider", json!({ "instance": name, "name": name, "capabilities": ["snapshot"], "pages": [page] }))
            .await;
        let state = json!({ "document": "d", "title": name, "url": "http://localhost:1/" });
        tokio::spawn(async move {
            while let frame @ Value::Object(_) = provider.next().await {
                if frame["type"] == "call" {
                    let outcome = json!({ "kind": "snapshot", "nodes": [{ "role": "text", "name": frame["operation"]["find"] }] });
                    provider
                        .send(json!({ "type": "result", "id": frame["id"], "page": state, "outcome": outcome }))
                        .await;
                }
            }
        });
        let details = serde_json::from_value(json!({ "info": { "id": name, "kind": "mcp", "name": name } })).unwrap();
        let agent = bridge_client::connect_if_running(&self.home, details).await.unwrap().unwrap();
        let Ok(ResponseBody::Pages(listed)) = agent.request(ListPagesRequest {}).await else {
            panic!("no list of pages")
        };
        let page = listed.pages.into_iter().find(|page| page.title == name).unwrap().id;
        Echo { agent, page, name: name.to_owned() }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        run(&self.home, &["stop"]);
    }
}

impl Socket {
    /// Says whether the host was still listening.
    pub async fn send(&mut self, frame: impl ToString) -> bool {
        self.0.send(Message::text(frame.to_string())).await.is_ok()
    }

    /// Null once the connection has ended.
    pub async fn next(&mut self) -> Value {
        match self.0.next().await {
            Some(Ok(Message::Text(text))) => serde_json::from_str(&text).unwrap(),
            _ => Value::Null,
        }
    }
}

pub struct Echo {
    agent: Connection,
    page: String,
    name: String,
}

impl Echo {
    pub async fn check(&self, word: &str) {
        let call = bridge_wire::parse_tool_call("browser_observe", json!({ "page": self.page, "find": word })).unwrap();
        let answer = self.agent.request(ToolRequest { call, turn: None, launch: None, with_data: false }).await;
        let Ok(ResponseBody::Tool(result)) = answer else { panic!("{answer:?}") };
        assert_eq!(result.text, format!("page_1 \"{}\" http://localhost:1/\n1 match\ntext \"{word}\"", self.name));
    }
}
