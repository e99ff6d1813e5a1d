//! Plays every agent and provider of a case against a new host.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bridge_protocol::{EXTENSION_ID, MAX_VERSION};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Ending, START_PATIENCE, Scene, Wire, failure_with, within};
use crate::cases::{Case, Step, Verb};
use crate::process::Process;
use crate::transport::{Transport, dial::dial};

/// Frames that the host may send at any time.
const BACKGROUND: [&str; 2] = ["agents", "forbid"];

/// What a host writes to `host.json`.
#[derive(Deserialize)]
pub struct Address {
    pub port: u16,
    token: String,
}

pub(crate) async fn start(binary: &Path, recording: Option<&Path>) -> Result<(Process, Address)> {
    let command = [binary.into(), OsString::from("serve")];
    let mut process = Process::start(&command, tempfile::tempdir()?, |command| {
        command.envs(recording.map(|file| ("DSH_BRIDGE_RECORD", file)));
    })?;
    let listening = async {
        while process.child.try_wait()?.is_none() {
            if let Ok(text) = std::fs::read(process.home().join("host.json")) {
                return Ok(serde_json::from_slice(&text)?);
            }
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        bail!("the host ended before it listened:\n{}", process.last_output())
    };
    let address = within(START_PATIENCE, listening).await??;
    Ok((process, address))
}

pub async fn play(binary: &Path, transport: Transport, case: &Case, scene: &mut Scene) -> Ending {
    if transport == Transport::Grpc && case.needs.iter().any(|need| need == "websocket") {
        return Ending::Skipped;
    }
    let prepared = async {
        let folder = tempfile::Builder::new().prefix("project").tempdir()?;
        std::fs::write(folder.path().join("note.txt"), "note")?;
        anyhow::Ok((folder, start(binary, None).await?))
    };
    let (folder, (_process, address)) = match prepared.await {
        Ok(prepared) => prepared,
        Err(error) => return Ending::Broken(format!("{error:#}")),
    };
    scene.bindings.bind("folder", folder.path().to_string_lossy());
    scene.bindings.bind("origin1", "http://localhost:5173");
    scene.bindings.bind("extension", format!("chrome-extension://{EXTENSION_ID}"));
    scene.bindings.bind("port", address.port);
    scene.bindings.bind("version", MAX_VERSION);
    let mut player = Player { scene, address, transport, wires: HashMap::new(), unsettled: None };
    let played = player.play(&case.steps).await;
    scene.ending(played)
}

struct Player<'a> {
    scene: &'a mut Scene,
    address: Address,
    transport: Transport,
    wires: HashMap<String, Wire>,
    /// The peer that sent last, if the host may not have read that frame yet.
    unsettled: Option<String>,
}

impl Player<'_> {
    async fn play(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            self.scene.begin(step);
            let acts = matches!(step.verb, Verb::Sends(_) | Verb::Closes | Verb::IsQuiet);
            // Connections race, so the host must have read one peer's frame before another goes on.
            if let Some(earlier) = self.unsettled.take_if(|earlier| acts && *earlier != step.peer)
                && let Some(wire) = self.wires.get_mut(&earlier).filter(|wire| wire.welcomed)
            {
                settle(self.scene, wire).await?;
            }
            self.step(step).await?;
        }
        Ok(())
    }

    async fn step(&mut self, Step { peer, verb, .. }: &Step) -> Result<()> {
        let scene = &mut *self.scene;
        if let Verb::Opens { route, secret, origin } = verb {
            let secret = secret.as_ref().map_or(self.address.token.clone(), |secret| scene.bindings.fill_text(secret));
            let origin = origin.as_deref().or((route == "/page").then_some("${origin1}"));
            let origin = origin.map(|origin| scene.bindings.fill_text(origin));
            let link =
                within(scene.patience(), dial(self.address.port, self.transport, route, origin.as_deref())).await??;
            self.wires.insert(peer.clone(), Wire::new(link, peer, &secret, self.address.port));
            return Ok(());
        }
        let wire = self.wires.get_mut(peer).with_context(|| format!("{peer} has no connection"))?;
        match verb {
            Verb::Sends(template) => {
                scene.send(wire, template);
                self.unsettled = Some(peer.clone());
            }
            Verb::Gets(pattern) => expect(scene, wire, pattern).await?,
            Verb::Closes => drop(self.wires.remove(peer)),
            Verb::IsDropped => {
                if let Some(frame) = next(scene, wire, &Value::Null).await? {
                    bail!("the connection should have closed, but {} came", frame["type"]);
                }
                self.wires.remove(peer);
            }
            Verb::IsQuiet => {
                scene.send(wire, &json!({ "type": "ping" }));
                expect(scene, wire, &json!({ "type": "pong" })).await?;
            }
            Verb::NeverShows(secret) => scene.secrets.push(secret.clone()),
            Verb::TriesInvalidVectors => {
                for vector in wire.invalid_vectors() {
                    scene.send_as_is(wire, vector.frame);
                    expect(scene, wire, &failure_with(&["invalid_value"])).await.context(vector.name)?;
                }
            }
            Verb::Opens { .. } | Verb::IsTold(_) | Verb::Reports(_) => bail!("this step is not for a host"),
        }
        Ok(())
    }
}

async fn expect(scene: &mut Scene, wire: &mut Wire, pattern: &Value) -> Result<()> {
    scene.await_frame(pattern);
    let frame = next(scene, wire, pattern).await?.context("the host closed the connection")?;
    scene.expect(wire, pattern, &frame)
}

/// Passes over background frames, but for one that fits the pattern. Nothing if the connection closes.
async fn next(scene: &mut Scene, wire: &mut Wire, pattern: &Value) -> Result<Option<Value>> {
    loop {
        while let Some(frame) = wire.inbox.pop_front() {
            let is_background = BACKGROUND.iter().any(|kind| frame["type"] == *kind);
            if !is_background || scene.bindings.clone().compare(pattern, &frame).is_ok() {
                return Ok(Some(frame));
            }
        }
        let Some(frame) = within(scene.patience(), wire.link.receiver.recv()).await? else { return Ok(None) };
        scene.accept(wire, frame)?;
    }
}

/// Waits until the host has read all that this peer sent.
async fn settle(scene: &mut Scene, wire: &mut Wire) -> Result<()> {
    _ = wire.link.sender.send(json!({ "type": "ping" }));
    while let Some(frame) = within(scene.patience(), wire.link.receiver.recv()).await?
        && frame["type"] != "pong"
    {
        scene.accept(wire, frame)?;
    }
    Ok(())
}
