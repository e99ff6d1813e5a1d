//! Stands where the host would, for a provider or agent under test; and serves the test page.

use std::future::{Ready, ready};

use anyhow::Result;
use axum::Router;
use axum::extract::ws::{Message, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::serve::ListenerExt;
use futures_util::StreamExt;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;
use tonic::codegen::BoxStream;
use tonic::server::StreamingService;
use tonic::{Status, Streaming};

use super::grpc::{self, JsonCodec};
use super::{Direction, Link, websocket_link};

/// A server on a free loopback port, until it is dropped.
pub struct Server {
    pub port: u16,
    task: JoinHandle<()>,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn serve(router: Router) -> Result<Server> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let port = listener.local_addr()?.port();
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    Ok(Server { port, task: tokio::spawn(async { _ = axum::serve(listener, router).await }) })
}

/// It has a port of its own, since no provider may read a page on the host's.
pub async fn test_page() -> Result<Server> {
    let page = get(Html(include_str!("../../cases/page.html")));
    serve(Router::new().route("/", page.clone()).route("/second", page)).await
}

/// The server, and each connection as it arrives.
pub async fn host() -> Result<(Server, UnboundedReceiver<Link>)> {
    let (arrivals, receiver) = unbounded_channel();
    let health = ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], r#"{"name":"dsh-bridge"}"#);
    let router = Router::new()
        .route("/health", get(health))
        .route("/agent", any(websocket))
        .route("/provider", any(websocket))
        .route(grpc::path(Direction::ToAgent), post(stream))
        .route(grpc::path(Direction::ToProvider), post(stream));
    Ok((serve(router.with_state(arrivals)).await?, receiver))
}

async fn websocket(State(arrivals): State<UnboundedSender<Link>>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    let outgoing = Direction::toward_host(uri.path()).reverse();
    upgrade.on_upgrade(async move |socket| {
        let text: fn(&Message) -> Option<&str> =
            |message| if let Message::Text(text) = message { Some(text) } else { None };
        _ = arrivals.send(websocket_link(outgoing, socket, text));
    })
}

async fn stream(State(arrivals): State<UnboundedSender<Link>>, request: Request) -> Response {
    let is_agent = request.uri().path() == grpc::path(Direction::ToAgent);
    let outgoing = if is_agent { Direction::ToAgent } else { Direction::ToProvider };
    tonic::server::Grpc::new(JsonCodec(outgoing)).streaming(Accept(outgoing, arrivals), request).await.into_response()
}

struct Accept(Direction, UnboundedSender<Link>);

impl StreamingService<Value> for Accept {
    type Response = Value;
    type ResponseStream = BoxStream<Value>;
    type Future = Ready<Result<tonic::Response<BoxStream<Value>>, Status>>;

    fn call(&mut self, request: tonic::Request<Streaming<Value>>) -> Self::Future {
        let (link, to_send, received) = grpc::link(self.0);
        tokio::spawn(grpc::forward(request.into_inner(), received));
        _ = self.1.send(link);
        ready(Ok(tonic::Response::new(Box::pin(to_send.map(Ok)))))
    }
}
