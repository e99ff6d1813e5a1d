//! `dsh-bridge demo`: a small shop to try the tools on.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Context;
use axum::response::Html;
use axum::routing::{get, post};
use bridge_system::{Home, process};

use crate::agent::{self, AgentFlags};
use crate::browse;
use crate::output::print;

const PAGE: &str = include_str!("../../../examples/checkout.html");

#[derive(clap::Args)]
pub struct Arguments {
    /// Show no window
    #[arg(long)]
    headless: bool,
    /// Only serve the page, until the host stops
    #[arg(long, hide = true)]
    serve: bool,
    #[command(flatten)]
    agent: AgentFlags,
}

pub async fn run(Arguments { headless, serve, agent }: Arguments, home: Home) -> anyhow::Result<ExitCode> {
    if serve {
        return serve_shop(home).await.map(|()| ExitCode::SUCCESS);
    }
    bridge_client::connect(&home, agent::control()).await?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["demo", "--serve"]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let output = process::detach(&mut command).spawn()?.stdout;
    let url = output
        .and_then(|output| BufReader::new(output).lines().next())
        .context("the demo page could not be served")??;
    browse::run(browse::Command::Open { url, headless, agent }, &home).await
}

async fn serve_shop(home: Home) -> anyhow::Result<()> {
    let order = async |form: String| {
        let fields: HashMap<_, _> = url::form_urlencoded::parse(form.as_bytes()).collect();
        let field = |name| fields.get(name).cloned().unwrap_or_default();
        format!("Paid. {} delivery; the receipt goes to {}.", field("delivery"), field("email"))
    };
    let shop = axum::Router::new().route("/", get(async || Html(PAGE))).route("/order", post(order));
    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    print(format!("http://{}/", listener.local_addr()?));
    tokio::select! {
        served = axum::serve(listener, shop) => Ok(served?),
        stopped = tokio::task::spawn_blocking(move || home.await_host_exit()) => Ok(stopped??),
    }
}
