//! A provider's or agent's process and its connections, and the steps played against them.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::future::poll_fn;
use std::process::Stdio;
use std::task::Poll;

use anyhow::{Context, Result, bail};
use bridge_protocol::MAX_VERSION;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::ChildStdout;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Scene, Wire, failure_with, within};
use crate::cases::{Role, Step, Verb};
use crate::process::Process;
use crate::transport::Link;
use crate::transport::listen::{self, Server};

pub(super) struct Running {
    pub process: Process,
    reports: Option<Lines<BufReader<ChildStdout>>>,
    pub host: Server,
    pub test_page: Server,
    secret: String,
    arrivals: UnboundedReceiver<Link>,
    /// The last one is where frames go: the newest, or the one that spoke last.
    pub wires: Vec<Wire>,
    /// As last declared; nothing before the first `authenticate`.
    pub capabilities: Option<BTreeSet<String>>,
    pub page: Value,
    pub grants: Vec<Value>,
    /// The last call may replace the document, and a provider inside it then reconnects.
    may_reconnect: bool,
    /// Calls of this case. Answers to any other are left over from a case that failed.
    pub calls: BTreeSet<String>,
    pub earlier_calls: BTreeSet<String>,
}

enum Event {
    Frame(Value),
    Closed,
}

impl Running {
    pub async fn start(role: Role, command: &[OsString]) -> Result<Self> {
        let ((host, arrivals), test_page) = (listen::host().await?, listen::test_page().await?);
        let (home, secret) = (tempfile::tempdir()?, bridge_system::random_id());
        let address = json!({ "pid": std::process::id(), "port": host.port, "token": secret });
        std::fs::write(home.path().join("host.json"), address.to_string())?;
        let mut process = Process::start(command, home, |command| {
            command.env("DSH_BRIDGE_ADDRESS", format!("127.0.0.1:{}", host.port)).env("DSH_BRIDGE_SECRET", &secret);
            command.env("DSH_BRIDGE_START_URL", format!("http://127.0.0.1:{}/", test_page.port));
            if role == Role::Agent {
                command.stdout(Stdio::piped());
            }
        })?;
        let reports = process.child.stdout.take().map(|output| BufReader::new(output).lines());
        let (wires, capabilities, page, grants, may_reconnect, calls, earlier_calls) = Default::default();
        Ok(Running {
            process,
            reports,
            host,
            test_page,
            secret,
            arrivals,
            wires,
            capabilities,
            page,
            grants,
            may_reconnect,
            calls,
            earlier_calls,
        })
    }

    /// Waits for a provider's first connection, or an agent's first report.
    pub async fn come_up(&mut self, role: Role) -> Result<()> {
        if role == Role::Agent {
            return self.report().await.map(drop);
        }
        // Looks without taking, since a case may want to play the handshake itself.
        while self.arrivals.is_empty() {
            if let Some(status) = self.process.child.try_wait()? {
                bail!("it ended before it connected ({status})");
            }
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
        Ok(())
    }

    pub async fn play(&mut self, steps: &[Step], scene: &mut Scene) -> Result<()> {
        for step in steps {
            scene.begin(step);
            match &step.verb {
                Verb::Opens { .. } => {
                    let link = within(scene.patience(), self.arrivals.recv())
                        .await?
                        .context("the runner stopped listening")?;
                    self.wires.push(Wire::new(link, &step.peer, &self.secret, self.host.port));
                }
                Verb::Sends(pattern) => self.expect(scene, pattern).await?,
                Verb::Gets(template) => self.send(scene, template)?,
                Verb::Closes => {
                    if let Event::Frame(frame) = self.next(scene, &Value::Null, true).await? {
                        bail!("the connection should have closed, but {} came", frame["type"]);
                    }
                }
                Verb::IsDropped => drop(self.wires.pop()),
                Verb::NeverShows(secret) => scene.secrets.push(secret.clone()),
                Verb::TriesInvalidVectors => {
                    let vectors = self.wire()?.invalid_vectors();
                    for mut vector in vectors.into_iter().filter(|vector| vector.at.starts_with("/operation")) {
                        vector.frame["id"] = bridge_system::random_id().into();
                        scene.send_as_is(self.wire()?, vector.frame);
                        let refused = failure_with(&["invalid_value", "grant_expired", "unsupported_operation"]);
                        self.expect(scene, &refused).await.context(vector.name)?;
                    }
                }
                Verb::IsTold(template) => {
                    let input = self.process.child.stdin.as_mut().context("it has no input")?;
                    input.write_all(format!("{}\n", scene.bindings.fill(template)).as_bytes()).await?;
                }
                Verb::Reports(pattern) => {
                    scene.await_frame(pattern);
                    let report = within(scene.patience(), self.report()).await??;
                    scene.compare(pattern, &report)?;
                }
                Verb::IsQuiet => bail!("only a host answers a ping"),
            }
        }
        Ok(())
    }

    fn wire(&mut self) -> Result<&mut Wire> {
        self.wires.last_mut().context("it is not connected")
    }

    /// The next line of its output that is a JSON object.
    async fn report(&mut self) -> Result<Value> {
        let lines = self.reports.as_mut().context("only an agent reports")?;
        while let Some(line) = lines.next_line().await? {
            if let Ok(report @ Value::Object(_)) = serde_json::from_str(&line) {
                return Ok(report);
            }
        }
        bail!("it ended")
    }

    fn send(&mut self, scene: &mut Scene, template: &Value) -> Result<()> {
        let frame = scene.send(self.wire()?, template);
        match frame["type"].as_str().unwrap_or_default() {
            "granted" => self.grants.push(frame["grant"].clone()),
            "revoke" => self.grants.retain(|grant| grant["id"] != frame["grant"]),
            "welcome" => self.grants = frame["grants"].as_array().cloned().unwrap_or_default(),
            "call" => {
                self.may_reconnect = frame["operation"]["kind"] == "navigate" || frame["operation"]["kind"] == "act";
                self.calls.insert(frame["id"].to_string());
            }
            _ => {}
        }
        Ok(())
    }

    async fn expect(&mut self, scene: &mut Scene, pattern: &Value) -> Result<()> {
        scene.await_frame(pattern);
        loop {
            let is_agent = self.reports.is_some();
            match self.next(scene, pattern, !is_agent && !self.may_reconnect).await? {
                Event::Frame(frame) => return scene.expect(self.wire()?, pattern, &frame),
                // An agent may have several connections.
                Event::Closed if is_agent || self.may_reconnect => {}
                Event::Closed => bail!("it closed the connection"),
            }
        }
    }

    /// The next frame that a case has to account for.
    async fn next(&mut self, scene: &mut Scene, pattern: &Value, this_wire_only: bool) -> Result<Event> {
        loop {
            while let Some(frame) = self.wires.last_mut().and_then(|wire| wire.inbox.pop_front()) {
                let is_left_over = self.earlier_calls.contains(&frame["id"].to_string());
                match frame["type"].as_str() {
                    _ if is_left_over => {}
                    Some("ping") => self.send(scene, &json!({ "type": "pong" }))?,
                    Some("offer") if pattern["type"] != "offer" => {}
                    _ => return Ok(Event::Frame(frame)),
                }
            }
            if !within(scene.patience(), self.receive(scene, this_wire_only)).await?? {
                return Ok(Event::Closed);
            }
        }
    }

    /// Takes in one frame or one new connection. False if a connection closed instead.
    pub async fn receive(&mut self, scene: &mut Scene, this_wire_only: bool) -> Result<bool> {
        let first = if this_wire_only { self.wires.len().saturating_sub(1) } else { 0 };
        let event = poll_fn(|context| {
            for (index, wire) in self.wires.iter_mut().enumerate().skip(first) {
                if let Poll::Ready(frame) = wire.link.receiver.poll_recv(context) {
                    return Poll::Ready(Ok((index, frame)));
                }
            }
            if this_wire_only { Poll::Pending } else { self.arrivals.poll_recv(context).map(Err) }
        });
        match event.await {
            Ok((index, frame)) => {
                let mut wire = self.wires.remove(index);
                let Some(frame) = frame else { return Ok(false) };
                self.learn(&frame);
                let accepted = scene.accept(&mut wire, frame);
                self.wires.push(wire);
                accepted?;
            }
            Err(link) => Box::pin(self.welcome(scene, link.context("the runner stopped listening")?)).await?,
        }
        Ok(true)
    }

    /// Shakes hands as a sound host would.
    async fn welcome(&mut self, scene: &mut Scene, link: Link) -> Result<()> {
        self.wires.push(Wire::new(link, if self.reports.is_some() { "a" } else { "p" }, &self.secret, self.host.port));
        let awaited = scene.evidence.expected.take();
        let challenge = json!({
            "type": "challenge", "version": MAX_VERSION, "software": "conformance", "nonce": "${nonce}", "proof": "${proof}",
        });
        let welcome = json!({ "type": "welcome", "grants": self.grants, "forbiddenPorts": [self.host.port] });
        let hello = json!({ "type": "hello", "keyId": "${keyId}" });
        for (expected, answer) in
            [(hello, challenge), (json!({ "type": "authenticate", "proof": "${proof}" }), welcome)]
        {
            let Event::Frame(frame) = self.next(scene, &expected, true).await? else { bail!("it left the handshake") };
            scene.expect(self.wire()?, &expected, &frame).context("in the handshake")?;
            self.send(scene, &answer)?;
        }
        (scene.evidence.expected, scene.evidence.actual) = (awaited, None);
        Ok(())
    }

    /// Keeps what a provider says of itself. The first page that it offers is the test page.
    fn learn(&mut self, frame: &Value) {
        let page = match frame["type"].as_str() {
            Some("authenticate") => {
                let declared = frame["provider"]["capabilities"].as_array().into_iter().flatten();
                self.capabilities = Some(declared.filter_map(Value::as_str).map(str::to_owned).collect());
                &frame["provider"]["pages"][0]
            }
            Some("offer" | "pageOpened") => &frame["page"],
            _ => return,
        };
        if self.page.is_null() {
            self.page = page.clone();
        }
    }
}
