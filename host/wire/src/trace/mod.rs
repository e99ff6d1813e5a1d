//! Records traffic in the text format that the conformance suite replays; `docs/conformance.md` describes it.

mod placeholders;

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use placeholders::Placeholders;

use crate::Frame;

/// A trace's first line.
pub const HEADER: &str = "dsh-bridge-trace 1";

/// One trace file, shared by all connections.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Trace>>);

struct Trace {
    file: File,
    placeholders: Placeholders,
    agents: usize,
    providers: usize,
}

/// One connection's part of a trace. Its verbs are from the peer's point of view.
pub struct Track {
    recorder: Recorder,
    peer: String,
    is_agent: bool,
}

impl Recorder {
    /// Only the user may read the file, since it holds what pages showed.
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(path)?;
        writeln!(file, "{HEADER}")?;
        let trace = Trace { file, placeholders: Placeholders::default(), agents: 0, providers: 0 };
        Ok(Recorder(Arc::new(Mutex::new(trace))))
    }

    /// `route` is `/agent`, `/provider` or `/page`, on either transport.
    pub fn opens(&self, route: &str) -> Track {
        let is_agent = route == "/agent";
        let mut peer = String::new();
        self.write(|trace| {
            let (role, count) =
                if is_agent { ("agent", &mut trace.agents) } else { ("provider", &mut trace.providers) };
            *count += 1;
            peer = format!("{role}{count}");
            format!("{peer} opens {route}")
        });
        Track { recorder: self.clone(), peer, is_agent }
    }

    fn write(&self, line: impl FnOnce(&mut Trace) -> String) {
        let mut trace = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let line = line(&mut trace) + "\n";
        // A full disk must not take the host down with it.
        if let Err(error) = trace.file.write_all(line.as_bytes()) {
            eprintln!("can't write the recording: {error}");
        }
    }
}

impl Track {
    pub fn sends(&self, frame: &impl Frame) {
        self.frame("sends", frame);
    }

    pub fn gets(&self, frame: &impl Frame) {
        self.frame("gets", frame);
    }

    pub fn closes(&self) {
        self.recorder.write(|_| format!("{} closes", self.peer));
    }

    /// The host ended the connection.
    pub fn is_dropped(&self) {
        self.recorder.write(|_| format!("{} is dropped", self.peer));
    }

    fn frame(&self, verb: &str, frame: &impl Frame) {
        let mut frame = serde_json::json!(frame);
        // Heartbeats come by the clock, so no replay could expect them.
        if frame["type"] != "ping" && frame["type"] != "pong" {
            self.recorder.write(|trace| {
                trace.placeholders.replace(&mut frame, self.is_agent.then_some(&self.peer));
                format!("{} {verb} {frame}", self.peer)
            });
        }
    }
}
