//! The host: drives the core over WebSocket and gRPC, and runs scratch browsers.

mod gate;
mod grpc;
mod host;
mod jobs;
mod pairings;
mod peer;
mod scratch;
mod websocket;

use std::fs::File;
use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use bridge_core::{Config, Hub, origin};
use bridge_protocol::{BridgeError, DEFAULT_DSH_ORIGIN, DEFAULT_PORT, DSH_DESKTOP_PORT, ErrorCode};
use bridge_system::{FileError, Home, HostFile, SOFTWARE, Settings, random_id};
use tokio::net::TcpListener;

use crate::host::Host;

/// How finely the core's deadlines are kept.
const TICK: Duration = Duration::from_millis(250);
const LAST_PORT_FILE: &str = "port.json";
/// Time for the last frames to leave.
const FAREWELL: Duration = Duration::from_millis(500);

/// Runs a host until it is stopped or idle. `on_ready` gets the port once it listens.
pub async fn serve(home: Home, on_ready: impl FnOnce(u16)) -> Result<(), BridgeError> {
    let _lock = claim(&home).await?;
    let settings = home.settings().map_err(unusable)?;
    let listener = listen(&home, &settings).await?;
    let port = listener.local_addr().map_err(|error| BridgeError::new(ErrorCode::Internal, error.to_string()))?.port();
    let dsh = settings.dsh_origin.as_ref().map_or(DEFAULT_DSH_ORIGIN, |origin| &origin.0);
    let dsh_port = origin::web_url(dsh).and_then(|url| url.port_or_known_default());
    let announced = HostFile { pid: std::process::id(), port, token: random_id() + &random_id() };
    let hub = Hub::new(Config {
        pid: announced.pid,
        port,
        software: SOFTWARE.to_owned(),
        token: announced.token.clone(),
        entropy: random_id() + &random_id(),
        pairings: pairings::load(&home).map_err(unusable)?,
        dsh_ports: dsh_port.into_iter().chain([DSH_DESKTOP_PORT as u16]).collect(),
    });
    scratch::remove_leftover_profiles(&home);
    let host = Arc::new(Host::new(hub, home.clone(), settings, port).map_err(unusable)?);
    if host.settings.port == Some(0) {
        home.write(LAST_PORT_FILE, &port).map_err(unusable)?;
    }
    home.announce_host(&announced).map_err(unusable)?;
    on_ready(port);

    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    tokio::select! {
        _ = axum::serve(listener, gate::router(host.clone())) => {}
        () = keep_time(&host) => {}
        () = host.stopped() => {}
        () = bridge_system::process::termination() => {}
    }
    home.retract_host();
    host.wind_down(FAREWELL).await;
    Ok(())
}

async fn keep_time(host: &Arc<Host>) {
    loop {
        tokio::time::sleep(TICK).await;
        host.with(|_| {});
    }
}

/// Clients hold the lock for an instant to see whether a host runs, so one refusal does not mean that one does.
async fn claim(home: &Home) -> Result<File, BridgeError> {
    for _ in 0..50 {
        if let Some(lock) = home.claim_host().map_err(unusable)? {
            return Ok(lock);
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let message = format!("A host already runs for {}.", home.path().display());
    Err(BridgeError::new(ErrorCode::PortInUse, message).with_hint("Use it, or end it with `dsh-bridge stop`."))
}

async fn listen(home: &Home, settings: &Settings) -> Result<TcpListener, BridgeError> {
    let port = settings.port.unwrap_or(DEFAULT_PORT as u16);
    // When any port will do, the last one lets a paired browser find the host again.
    if port == 0
        && let Ok(Some(last)) = home.read::<u16>(LAST_PORT_FILE)
        && let Ok(listener) = TcpListener::bind((Ipv4Addr::LOCALHOST, last)).await
    {
        return Ok(listener);
    }
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            let message = format!(
                "Port {port} is held by another program, or by a host for a folder other than {}.",
                home.path().display()
            );
            BridgeError::new(ErrorCode::PortInUse, message)
        }
        _ => BridgeError::new(ErrorCode::LocalAccessBlocked, format!("Can't listen on 127.0.0.1:{port}: {error}."))
            .with_hint("If this runs in an agent's sandbox, allow it the local network."),
    })
}

fn unusable(error: FileError) -> BridgeError {
    BridgeError::new(ErrorCode::InvalidValue, error.to_string()).with_hint("Then try again.")
}
