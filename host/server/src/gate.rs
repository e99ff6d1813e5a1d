//! The routes, and who may reach them. Any web page can send requests to loopback, so every request passes here.

use std::sync::Arc;

use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use bridge_core::{Route, origin};
use bridge_protocol::grpc::bridge_server::SERVICE_NAME;
use bridge_protocol::{FromAgent, FromProvider};

use crate::host::Host;
use crate::{grpc, websocket};

pub fn router(host: Arc<Host>) -> Router {
    let provider = |route| {
        get(move |State(host), headers: HeaderMap, upgrade: WebSocketUpgrade| async move {
            websocket::accept::<FromProvider>(host, upgrade, route, origin_of(&headers))
        })
    };
    let agent = |State(host), upgrade: WebSocketUpgrade| async move {
        websocket::accept::<FromAgent>(host, upgrade, Route::Agent, None)
    };
    Router::new()
        .route("/agent", get(agent))
        .route("/provider", provider(Route::Provider))
        .route("/page", provider(Route::Page))
        .route("/health", get(health))
        .route_service(&format!("/{SERVICE_NAME}/{{method}}"), grpc::service(host.clone()))
        .layer(middleware::from_fn_with_state(host.clone(), admit))
        .with_state(host)
}

fn origin_of(headers: &HeaderMap) -> Option<String> {
    headers.get(header::ORIGIN).map(|origin| String::from_utf8_lossy(origin.as_bytes()).into_owned())
}

async fn health(headers: HeaderMap) -> Response {
    let mut response = Json(serde_json::json!({ "name": "dsh-bridge" })).into_response();
    if let Some(origin) = headers.get(header::ORIGIN) {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
    }
    response
}

async fn admit(State(host): State<Arc<Host>>, request: Request, next: Next) -> Response {
    let named = request.headers().get(header::HOST).and_then(|name| name.to_str().ok());
    let authority = named.or(request.uri().authority().map(|authority| authority.as_str()));
    // A name that an outside site has pointed at this machine is not one of these.
    let is_our_name =
        authority.and_then(|authority| origin::web_url(&format!("http://{authority}"))).is_some_and(|url| {
            origin::is_loopback(&url) && url.port_or_known_default() == Some(host.port) && url.username().is_empty()
        });
    let is_page = |sender: &str| {
        origin::web_url(sender).is_some_and(|url| origin::is_loopback(&url))
            || host.settings.vite_allowed_origins.iter().any(|allowed| allowed.0 == sender)
    };
    let is_welcome = match (request.uri().path(), origin_of(request.headers())) {
        ("/page", sender) => sender.is_some_and(|sender| is_page(&sender)),
        (_, None) => true,
        ("/provider", Some(sender)) => origin::is_extension(&sender),
        ("/health", Some(sender)) => origin::is_extension(&sender) || is_page(&sender),
        _ => false,
    };
    if is_our_name && is_welcome { next.run(request).await } else { StatusCode::FORBIDDEN.into_response() }
}
