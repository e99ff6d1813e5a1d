//! Connects to a host under test.

use anyhow::Result;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::Endpoint;

use super::grpc::{self, JsonCodec};
use super::{Direction, Link, Transport, websocket_link};

/// Only a browser has an origin, and it has only WebSocket.
pub async fn dial(port: u16, transport: Transport, route: &str, origin: Option<&str>) -> Result<Link> {
    let outgoing = Direction::toward_host(route);
    if transport == Transport::Grpc && origin.is_none() {
        let channel = Endpoint::from_shared(format!("http://127.0.0.1:{port}"))?.connect().await?;
        let mut client = tonic::client::Grpc::new(channel);
        client.ready().await?;
        let (link, to_send, received) = grpc::link(outgoing);
        // A server may hold its headers back until it has read a frame.
        tokio::spawn(async move {
            let path = PathAndQuery::from_static(grpc::path(outgoing));
            if let Ok(response) = client.streaming(tonic::Request::new(to_send), path, JsonCodec(outgoing)).await {
                grpc::forward(response.into_inner(), received).await;
            }
        });
        return Ok(link);
    }
    let mut request = format!("ws://127.0.0.1:{port}{route}").into_client_request()?;
    if let Some(origin) = origin {
        request.headers_mut().insert("origin", origin.parse()?);
    }
    let (socket, _) = tokio_tungstenite::connect_async_with_config(request, None, true).await?;
    Ok(websocket_link(outgoing, socket, |message| if let Message::Text(text) = message { Some(text) } else { None }))
}
