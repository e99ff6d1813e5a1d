//! Plays the host against a provider or an agent. One process serves case after case, as long as it stays sound.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::future::poll_fn;
use std::process::Stdio;
use std::task::Poll;

use anyhow::{Context, Result, anyhow, bail};
use bridge_protocol::{MAX_VERSION, ToProvider};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::ChildStdout;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Ending, START_PATIENCE, Scene, Wire, failure_with, within};
use crate::cases::{Case, Parts, Role, Step, Verb};
use crate::process::Process;
use crate::transport::listen::{self, Server};
use crate::transport::{Link, Transport};

/// A program that connects to the host.
pub struct Peer<'a> {
    role: Role,
    command: Vec<OsString>,
    /// It is a scratch browser, which offers no page until it is asked for one.
    scratch: bool,
    parts: &'a Parts,
    running: Option<Running>,
    pub transport: Option<Transport>,
}

struct Running {
    process: Process,
    reports: Option<Lines<BufReader<ChildStdout>>>,
    host: Server,
    test_page: Server,
    secret: String,
    arrivals: UnboundedReceiver<Link>,
    /// The last one is where frames go: the newest, or the one that spoke last.
    wires: Vec<Wire>,
    /// As last declared; nothing before the first `authenticate`.
    capabilities: Option<BTreeSet<String>>,
    page: Value,
    grants: Vec<Value>,
    /// The last call may replace the document, and a provider inside it then reconnects.
    may_reconnect: bool,
    /// Calls of this case. Answers to any other are left over from a case that failed.
    calls: BTreeSet<String>,
    earlier_calls: BTreeSet<String>,
}

enum Event {
    Frame(Value),
    Closed,
}

impl<'a> Peer<'a> {
    pub fn new(role: Role, command: Vec<OsString>, scratch: bool, parts: &'a Parts) -> Self {
        Peer { role, command, scratch, parts, running: None, transport: None }
    }

    pub async fn play(&mut self, case: &Case, scene: &mut Scene) -> Ending {
        // A case that starts with the handshake needs a process that has not had one, and leaves it unusable.
        let is_fresh = matches!(case.steps.first(), Some(Step { verb: Verb::Opens { .. }, .. }));
        let mut prepared = Err(anyhow!("not started"));
        if !is_fresh && self.running.is_some() {
            prepared = self.prepare(false).await;
        }
        if prepared.is_err() {
            self.stop().await;
            prepared = self.prepare(is_fresh).await;
        }
        let (Ok(prelude), Some(running)) = (&mut prepared, &mut self.running) else {
            let output = self.running.as_ref().map(|running| running.process.last_output()).unwrap_or_default();
            self.stop().await;
            return Ending::Broken(format!("{:#}\n{output}", prepared.err().unwrap_or_else(|| anyhow!("it ended"))));
        };
        let has = |need: &str| {
            running.capabilities.as_ref().is_some_and(|all| all.contains(need)) || (need == "scratch" && self.scratch)
        };
        if !needs(case).iter().all(|need| need.strip_prefix('!').map_or_else(|| has(need), |lack| !has(lack))) {
            return Ending::Skipped;
        }
        scene.bindings = std::mem::take(&mut prelude.bindings);
        let played = running.play(&case.steps, scene).await;
        self.transport = running.wires.last().map(|wire| wire.link.transport).or(self.transport);
        if is_fresh || (played.is_err() && self.role == Role::Agent) {
            self.stop().await;
        }
        scene.ending(played)
    }

    pub async fn stop(&mut self) {
        if let Some(Running { process, wires, .. }) = self.running.take() {
            drop(wires);
            process.stop().await;
        }
    }

    /// Starts the program if need be. A provider then has the test page as it loads, under the grant `${grant}`.
    async fn prepare(&mut self, is_fresh: bool) -> Result<Scene> {
        let is_new = self.running.is_none();
        let running = match &mut self.running {
            Some(running) => running,
            empty => empty.insert(Running::start(self.role, &self.command).await?),
        };
        let mut scene = Scene::default();
        scene.bindings.bind("version", MAX_VERSION);
        scene.bindings.bind("origin1", format!("http://127.0.0.1:{}", running.test_page.port));
        scene.bindings.bind("port", running.host.port);
        running.earlier_calls.append(&mut running.calls);
        if is_new {
            within(START_PATIENCE, running.come_up(self.role)).await.context("it never connected")??;
        }
        if is_fresh || self.role == Role::Agent {
            return Ok(scene);
        }
        if is_new {
            let is_ready =
                |running: &Running| running.capabilities.is_some() && (self.scratch || !running.page.is_null());
            while !is_ready(running) {
                within(START_PATIENCE, running.receive(&mut scene, false)).await.context("it offered no page")??;
            }
        }
        let mut usages: Vec<_> = running.grants.iter().map(|grant| format!("revoke {}", grant["id"])).collect();
        if running.page.is_null() {
            running.play(&self.parts.expand("start", "open-scratch-page")?, &mut scene).await?;
            running.page["url"] = scene.bindings.fill(&json!("${origin1}/"));
            usages.push(format!("revoke {}", scene.bindings.fill(&json!("${grant}"))));
        }
        scene.bindings.bind("page", running.page["id"].clone());
        scene.bindings.bind("page1", running.page["id"].clone());
        scene.bindings.bind(
            "origin1",
            running.page["url"].as_str().unwrap_or_default().split('/').take(3).collect::<Vec<_>>().join("/"),
        );
        usages.push("grant".into());
        usages.extend(running.capabilities.as_ref().is_some_and(|all| all.contains("act")).then(|| "reset".into()));
        for usage in usages {
            let played = running.play(&self.parts.expand("start", &usage)?, &mut scene).await;
            played.with_context(|| {
                format!(
                    "can't reset the test page:
{}
",
                    scene.evidence.frames.join(
                        "
"
                    )
                )
            })?;
        }
        Ok(scene)
    }
}

/// A case's own needs, and the capabilities that the schema asks for its calls.
fn needs(case: &Case) -> Vec<String> {
    let mut needs = Vec::new();
    for step in &case.steps {
        let Verb::Gets(template) = &step.verb else { continue };
        let frame = Scene::default().bindings.fill(template);
        let Ok(ToProvider::Call(call)) = serde_json::from_value(frame) else { continue };
        let inner = match &call.operation {
            bridge_protocol::Operation::Act(act) => act.action.policy().capability,
            bridge_protocol::Operation::Wait(wait) => wait.condition.policy().capability,
            _ => None,
        };
        needs.extend(call.operation.policy().capability.iter().chain(&inner).map(ToString::to_string));
    }
    needs.retain(|need| !case.needs.contains(&format!("!{need}")));
    needs.extend(case.needs.iter().cloned());
    needs
}

impl Running {
    async fn start(role: Role, command: &[OsString]) -> Result<Self> {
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
    async fn come_up(&mut self, role: Role) -> Result<()> {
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

    async fn play(&mut self, steps: &[Step], scene: &mut Scene) -> Result<()> {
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
    async fn receive(&mut self, scene: &mut Scene, this_wire_only: bool) -> Result<bool> {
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
