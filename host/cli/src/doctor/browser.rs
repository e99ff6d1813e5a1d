//! Opens a scratch page for real, since a browser that is installed may still refuse the extension.

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;

use bridge_protocol::{BridgeError, CloseRequest, ErrorCode, ToolRequest};
use bridge_system::{Home, browser};
use bridge_tools::NEW_PAGE;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;

use super::Check;
use crate::agent::{self, ask};

const PAGE: &[u8] = b"HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n\r\n<h1>dsh-bridge</h1>";

pub async fn check(home: &Home, from_settings: Option<PathBuf>, has_host: bool) -> Check {
    let chosen = agent::launch_options(true).browser.map(PathBuf::from).or(from_settings);
    let Some(program) = browser::find(chosen.as_deref()) else {
        return match chosen {
            Some(path) => Check::broken(
                "browser",
                format!("{} is not a program.", path.display()),
                "Correct DSH_BRIDGE_BROWSER, or `browser` in settings.json.",
            ),
            None => Check::failed(
                "browser",
                &BridgeError::new(ErrorCode::BrowserUnavailable, "No Chrome, Chromium or Edge was found."),
            ),
        };
    };
    if !has_host {
        return Check::untried("browser", "host");
    }
    match open_a_page(home).await {
        Ok(()) => Check::ok("browser", format!("{} opened a scratch page.", program.display())),
        Err(error) => Check::failed("browser", &error),
    }
}

async fn open_a_page(home: &Home) -> Result<(), BridgeError> {
    let blocked = |error: io::Error| BridgeError::new(ErrorCode::LocalAccessBlocked, error.to_string());
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(blocked)?;
    let url = format!("http://{}/", listener.local_addr().map_err(blocked)?);
    tokio::spawn(serve_page(listener));
    let connection = bridge_client::connect(home, agent::mcp("dsh-bridge doctor")).await?;
    let call = bridge_wire::parse_tool_call("browser_navigate", json!({ "page": NEW_PAGE, "url": url }))?;
    let request = ToolRequest { call, turn: None, launch: Some(agent::launch_options(true)), with_data: false };
    let opened = ask!(connection, request => Tool)?;
    let _ = connection.request(CloseRequest { page: None }).await;
    opened.error.map_or(Ok(()), Err)
}

async fn serve_page(listener: TcpListener) {
    while let Ok((mut stream, _)) = listener.accept().await {
        tokio::spawn(async move {
            stream.readable().await?;
            stream.write_all(PAGE).await?;
            stream.shutdown().await?;
            // Closing with the request unread would reset the connection.
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        });
    }
}
