//! Plays the host against a provider or an agent. One process serves case after case, as long as it stays sound.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow};
use axum::http::Uri;
use bridge_protocol::{MAX_VERSION, Operation, ToProvider};
use serde_json::json;

use super::running::Running;
use super::{Ending, START_PATIENCE, Scene, within};
use crate::cases::{Case, Parts, Role, Step, Verb};
use crate::transport::Transport;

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
        let url: Uri = running.page["url"].as_str().unwrap_or_default().parse().context("its page has no address")?;
        let (scheme, authority) = url.scheme().zip(url.authority()).context("its page is not the test page")?;
        scene.bindings.bind("origin1", format!("{scheme}://{authority}"));
        scene.bindings.bind("pagePort", url.port_u16());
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
            Operation::Act(act) => act.action.policy().capability,
            Operation::Wait(wait) => wait.condition.policy().capability,
            _ => None,
        };
        needs.extend(call.operation.policy().capability.iter().chain(&inner).map(ToString::to_string));
    }
    needs.retain(|need| !case.needs.contains(&format!("!{need}")));
    needs.extend(case.needs.iter().cloned());
    needs
}
