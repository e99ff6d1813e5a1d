//! The cases and rules that the runner carries, and running them against one implementation.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};

use crate::cases::{Case, Parts, Role};
use crate::faults::{FAULTS, Faulty};
use crate::play::peer::Peer;
use crate::play::{Ending, Scene, host};
use crate::replay;
use crate::report::{CaseResult, FaultResult, Report, Run, Status};
use crate::transport::Transport;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static RECORDINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/recordings");

pub struct Suite {
    pub cases: Vec<Case>,
    /// Each MUST of `docs/protocol.md`, by its number.
    pub rules: BTreeMap<String, String>,
    parts: Parts,
}

pub struct Implementation {
    pub name: String,
    pub language: String,
    pub program: Program,
    /// Also run it behind each fault of its role.
    pub with_faults: bool,
}

pub enum Program {
    Host { binary: PathBuf, transport: Transport },
    Peer { role: Role, command: Vec<OsString>, scratch: bool },
}

enum Subject<'a> {
    Host(PathBuf, Transport),
    Peer(Box<Peer<'a>>),
}

/// Each file's stem, name and text, in order.
fn traces(folder: &'static Dir) -> Vec<(String, String, &'static str)> {
    let trace = |file: &'static include_dir::File| {
        let name = file.path().to_str()?;
        Some((name.strip_suffix(".trace")?.to_owned(), name.to_owned(), file.contents_utf8()?))
    };
    let mut traces: Vec<_> = folder.files().filter_map(trace).collect();
    // Parts come first, since other files use them.
    traces.sort_by_key(|(stem, ..)| (stem != "parts", stem.clone()));
    traces
}

impl Suite {
    pub fn load() -> Result<Self> {
        let (mut parts, mut cases) = (Parts::default(), Vec::new());
        for (_, file, text) in traces(&CASES) {
            cases.extend(parts.read(&format!("cases/{file}"), text)?);
        }
        for (stem, file, text) in traces(&RECORDINGS) {
            cases.extend(replay::cases(&stem, &parts.read_recording(&format!("recordings/{file}"), text)?, &parts)?);
        }
        cases.sort_by_key(|case| case.role as u8);
        let rule = |line: &str| line.strip_prefix("- **")?.split_once("** ").map(|(id, text)| (id.into(), text.into()));
        let rules: BTreeMap<String, String> = include_str!("../../docs/protocol.md").lines().filter_map(rule).collect();
        for (index, case) in cases.iter().enumerate() {
            ensure!(rules.contains_key(&case.rule), "{}: docs/protocol.md has no rule {}", case.name, case.rule);
            ensure!(cases[..index].iter().all(|other| other.name != case.name), "two cases are named {}", case.name);
        }
        Ok(Suite { cases, rules, parts })
    }

    /// Runs the cases whose name holds `filter`, or whose rule it is.
    pub async fn run(&self, implementation: Implementation, filter: &str, report: &mut Report) {
        let Implementation { name, language, program, with_faults } = implementation;
        let (role, mut subject) = match program {
            Program::Host { binary, transport } => (Role::Host, Subject::Host(binary, transport)),
            Program::Peer { role, command, scratch } => {
                (role, Subject::Peer(Box::new(Peer::new(role, command, scratch, &self.parts))))
            }
        };
        let is_wanted = |case: &&Case| case.role == role && (case.name.contains(filter) || case.rule == filter);
        let mut results = Vec::new();
        for case in self.cases.iter().filter(is_wanted) {
            let (mut scene, started) = (Scene::default(), Instant::now());
            let result =
                CaseResult::new(case, &self.rules[&case.rule], subject.play(case, &mut scene).await, started.elapsed());
            let status = result.status;
            results.push(result);
            match status {
                Status::Passed => report.covered.extend(scene.covered),
                // Every other case would wait as long, to say the same.
                Status::Broken => break,
                _ => {}
            }
        }
        let passed =
            |case: &&Case| results.iter().any(|result| result.name == case.name && result.status == Status::Passed);
        for fault in FAULTS.iter().filter(|fault| with_faults && fault.role == role) {
            let mut result =
                FaultResult { name: format!("{role} that {}", fault.name), rule: fault.rule.into(), caught_by: None };
            // A case that fails anyway proves nothing.
            for case in self.cases.iter().filter(passed).filter(|case| case.rule == fault.rule) {
                let mut scene = Scene::with_fault(Faulty::new(fault));
                if let Ending::Failed(_) = subject.play(case, &mut scene).await
                    && scene.fault.is_some_and(|fault| fault.has_struck)
                {
                    result.caught_by = Some(case.name.clone());
                    break;
                }
            }
            report.faults.push(result);
        }
        let transport = match &mut subject {
            Subject::Host(_, transport) => Some(*transport),
            Subject::Peer(peer) => {
                peer.stop().await;
                peer.transport
            }
        };
        report.runs.push(Run { name, role, language, transport, cases: results });
    }
}

impl Subject<'_> {
    async fn play(&mut self, case: &Case, scene: &mut Scene) -> Ending {
        match self {
            Subject::Host(binary, transport) => host::play(binary, *transport, case, scene).await,
            Subject::Peer(peer) => peer.play(case, scene).await,
        }
    }
}
