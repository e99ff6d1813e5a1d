//! A bad peer is refused or dropped, and a good one beside it notices nothing.

use bridge_protocol::{MAX_FRAME_BYTES, MAX_HANDSHAKE_BYTES};
use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::peers::{Host, Socket};

async fn agent(host: &Host) -> Socket {
    host.join("agent", json!({ "info": { "id": "rude", "kind": "mcp", "name": "rude" } })).await
}

#[tokio::test]
async fn a_malformed_frame_is_answered_and_the_connection_stays() {
    let host = Host::start();
    let mut peer = agent(&host).await;
    let too_deep = format!(r#"{{"type":"ping","x":{}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    for frame in ["{", "[]", "null", r#"{"type":"request","id":7}"#, r#"{"type":"cancel","id":"\ud83d"}"#, &too_deep] {
        peer.send(frame).await;
        assert_eq!(peer.next().await["error"]["code"], "invalid_value", "{frame:.40}");
    }
    peer.0.send(Message::binary(vec![0xff])).await.unwrap();
    assert_eq!(peer.next().await["error"]["code"], "invalid_value");
    peer.send(json!({ "type": "ping" })).await;
    assert_eq!(peer.next().await["type"], "pong");
}

#[tokio::test]
async fn an_oversized_frame_ends_only_its_own_connection() {
    let host = Host::start();
    let bystander = host.echo_pair("calm").await;
    let padded = |bytes: u32| format!(r#"{{"type":"ping"}}{}"#, " ".repeat(bytes as usize));

    let mut stranger = host.dial("provider").await;
    stranger.send(padded(MAX_HANDSHAKE_BYTES)).await;
    assert_eq!(stranger.next().await["error"]["code"], "limit_exceeded");
    assert_eq!(stranger.next().await, Value::Null);

    // The host stops reading, so the refusal may be lost to the reset.
    let mut peer = agent(&host).await;
    peer.send(padded(MAX_FRAME_BYTES)).await;
    assert_ne!(peer.next().await["type"], "pong");
    assert_eq!(peer.next().await, Value::Null);
    bystander.check("still here").await;
}

#[tokio::test]
async fn a_peer_that_floods_and_never_reads_is_dropped() {
    let host = Host::start();
    let (bystander, mut peer) = (host.echo_pair("calm").await, agent(&host).await);
    // Each answer is large, so the socket's buffers soon fill.
    let request = json!({ "type": "request", "id": "1", "body": { "kind": "unpair", "pairing": "\u{1}".repeat(200) } });
    for sent in 0..2_000_000 {
        if !peer.send(&request).await {
            return bystander.check("after").await;
        }
        if sent % 2000 == 0 {
            bystander.check("meanwhile").await;
        }
    }
    panic!("the host put up with it all");
}
