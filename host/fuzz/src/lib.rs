//! Feeds arbitrary frames to the decoders, the core and the tools. `scripts/fuzz` runs it under libFuzzer.

use std::sync::Mutex;

use bridge_core::proof::{self, Label, Transcript};
use bridge_core::{Config, ConnectionId, Fault, Hub, Output, Route};
use bridge_protocol::{
    BridgeError, CallResult, ErrorCode, FromAgent, FromProvider, Operation, ToAgent, ToProvider, UploadFile,
};
use bridge_tools::{Memory, PageLink, RefCounter};
use bridge_wire::Frame;
use prost::Message;
use serde_json::{Value, json};

const TOKEN: &str = "token";
const PORT: u16 = 1;
const MS_PER_FRAME: u64 = 7000;

/// Each line is a frame, as JSON or protobuf, from a welcomed agent or provider. Returns the tools' replies.
pub fn play(input: &[u8]) -> Vec<String> {
    let lines = || input.split(|byte| *byte == b'\n');
    let (mut hub, agent, provider) = connected_hub();
    let answers = lines().filter_map(decode::<FromProvider>).filter_map(|frame| match frame {
        FromProvider::Result(result) => Some(Ok(result)),
        FromProvider::Failure(failure) => Some(Err(failure.into())),
        FromProvider::Interrupted(interrupted) => Some(Err(interrupted.into())),
        _ => None,
    });
    let page = Page(Mutex::new(answers.collect::<Vec<_>>().into_iter()));
    let mut memory = Memory::new(RefCounter::default(), RefCounter::default());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().expect("a runtime");
    let mut replies = Vec::new();
    for (line, step) in lines().zip(1..) {
        hub.advance(step * MS_PER_FRAME);
        decode(line).into_iter().for_each(|frame| hub.receive_from_agent(agent, frame));
        decode(line).into_iter().for_each(|frame| hub.receive_from_provider(provider, frame));
        while let Some(output) = hub.poll() {
            let Output::RunTool(job) = output else { continue };
            let checked = bridge_tools::check_arguments(&job.request.call, &[PORT]);
            let response = match checked.and_then(|()| hub.lease(&job.agent, None)) {
                Ok(lease) => runtime.block_on(bridge_tools::run(job.request.call, &lease, &page, &mut memory, true)),
                Err(error) => bridge_tools::refusal(error),
            };
            assert!(
                !response.text.contains(|letter: char| letter.is_control() && letter != '\n'),
                "{:?}",
                response.text
            );
            replies.push(response.text.clone());
            hub.respond(&job.caller, Ok(response.into()));
        }
    }
    replies
}

fn decode<F: Frame>(line: &[u8]) -> Option<F> {
    match line.first()? {
        b'{' => bridge_wire::from_json(str::from_utf8(line).ok()?).ok(),
        _ => bridge_wire::from_protobuf(F::Proto::decode(line).ok()?).ok(),
    }
}

/// Agent `x` holds page `x`.
fn connected_hub() -> (Hub, ConnectionId, ConnectionId) {
    let (software, entropy, pairings, dsh_ports) = Default::default();
    let mut hub = Hub::new(Config { pid: 1, port: PORT, software, token: TOKEN.into(), entropy, pairings, dsh_ports });
    let capabilities =
        ["snapshot", "inspect", "screenshot", "act", "navigate", "wait", "console", "network", "sources", "panel"];
    let agent = join(&mut hub, Route::Agent, json!({ "agent": { "info": { "id": "x", "kind": "mcp", "name": "" } } }));
    let provider = join(
        &mut hub,
        Route::Provider,
        json!({ "provider": { "instance": "x", "name": "", "capabilities": capabilities } }),
    );
    let page = json!({ "id": "x", "title": "", "url": "http://a.test/", "access": "open" });
    send(
        &mut hub,
        provider,
        Route::Provider,
        json!({ "type": "share", "grant": "x".repeat(16), "page": page, "agent": "x" }),
    );
    (hub, agent, provider)
}

fn join(hub: &mut Hub, route: Route, mut details: Value) -> ConnectionId {
    let (id, peer_nonce) = (hub.connect(route, None), "n".repeat(16));
    send(
        hub,
        id,
        route,
        json!({ "type": "hello", "minVersion": 1, "maxVersion": 1, "software": "", "nonce": peer_nonce, "keyId": proof::key_id(TOKEN) }),
    );
    let challenge = std::iter::from_fn(|| hub.poll()).find_map(|output| match output {
        Output::ToAgent(_, ToAgent::Challenge(challenge)) | Output::ToProvider(_, ToProvider::Challenge(challenge)) => {
            Some(challenge)
        }
        _ => None,
    });
    let transcript = Transcript { port: PORT, peer_nonce, host_nonce: challenge.expect("a challenge").nonce };
    (details["type"], details["proof"]) = ("authenticate".into(), transcript.sign(TOKEN, Label::Peer).into());
    send(hub, id, route, details);
    id
}

fn send(hub: &mut Hub, id: ConnectionId, route: Route, frame: Value) {
    match route {
        Route::Agent => hub.receive_from_agent(id, bridge_wire::from_value::<FromAgent>(frame).expect("a valid frame")),
        _ => hub.receive_from_provider(id, bridge_wire::from_value(frame).expect("a valid frame")),
    }
}

/// Answers each operation with the input's next result or failure, whether or not it fits.
struct Page(Mutex<std::vec::IntoIter<Result<CallResult, Fault>>>);

impl PageLink for Page {
    async fn run(&self, _operation: Operation, _next: Vec<Operation>, _timeout_ms: u32) -> Result<CallResult, Fault> {
        let answer = self.0.lock().expect("one thread").next();
        answer.unwrap_or_else(|| Err(BridgeError::new(ErrorCode::Timeout, "No answer is left.").into()))
    }

    fn read_files(&self, _paths: &[String]) -> Result<Vec<UploadFile>, BridgeError> {
        Ok(Vec::new())
    }

    async fn upload_origins(&self, _page_url: &str, _paths: &[String]) -> Result<Vec<String>, BridgeError> {
        Ok(Vec::new())
    }

    fn popup_alias(&self, _page: &str) -> Option<String> {
        None
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_input_reaches_the_tools_rendering() {
        let request = r#"{"type":"request","id":"1","body":{"kind":"tool","call":{"tool":"browser_console"}}}"#;
        let result =
            r#"{"type":"result","id":"x","page":{"document":"d","title":"","url":""},"outcome":{"kind":"console"}}"#;
        assert_eq!(super::play(format!("{request}\n{result}").as_bytes()), ["no console entries"]);
    }
}
