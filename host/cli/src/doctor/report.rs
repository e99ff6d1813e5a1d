//! What `doctor` finds, for programs and for people.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use bridge_protocol::BridgeError;
use schemars::JsonSchema;
use serde::Serialize;

/// The output of `dsh-bridge doctor --json`.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    /// Whether no link is broken. The exit code is then 0, and otherwise 1.
    pub ok: bool,
    /// This binary's name and version.
    pub software: &'static str,
    pub checks: Vec<Check>,
}

#[derive(Serialize, JsonSchema)]
pub struct Check {
    /// settings, host, browser, extension, pairing, dsh, dsh-plugin, dsh-kimi, vite, vite-plugin, clients, or a
    /// client's name in `setup`.
    link: &'static str,
    pub state: State,
    detail: String,
    /// What mends a broken link, or turns on one that is off.
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It works.
    Ok,
    /// It is optional and not in use, or could not be tried because of another link.
    Off,
    /// It needs the fix.
    Broken,
}

impl Check {
    pub fn ok(link: &'static str, detail: impl Display) -> Self {
        Self { link, state: State::Ok, detail: detail.to_string(), fix: None }
    }

    pub fn off(link: &'static str, detail: impl Display, fix: impl Display) -> Self {
        Self { link, state: State::Off, detail: detail.to_string(), fix: Some(fix.to_string()) }
    }

    pub fn broken(link: &'static str, detail: impl Display, fix: impl Display) -> Self {
        Self { state: State::Broken, ..Self::off(link, detail, fix) }
    }

    pub fn failed(link: &'static str, error: &BridgeError) -> Self {
        Self::broken(link, format!("{}: {}", error.code, error.message), &error.hint)
    }

    pub fn untried(link: &'static str, needs: &str) -> Self {
        Self::off(link, "Not tried.", format!("Mend the {needs} first."))
    }
}

/// With colour codes, which the stream drops where they are not wanted.
impl Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Check { link, state, detail, fix } in &self.checks {
            let (word, style) = match state {
                State::Ok => ("ok", AnsiColor::Green.on_default()),
                State::Off => ("off", Style::new().dimmed()),
                State::Broken => ("broken", AnsiColor::Red.on_default().bold()),
            };
            writeln!(formatter, "{style}{word:<7}{style:#}{link:<12}{}", plain(detail))?;
            if let Some(fix) = fix {
                writeln!(formatter, "{:19}{}", "", plain(fix))?;
            }
        }
        match self.checks.iter().filter(|check| check.state == State::Broken).count() {
            0 => writeln!(formatter, "\nNothing is broken. What is off is optional."),
            1 => writeln!(formatter, "\n1 link is broken."),
            count => writeln!(formatter, "\n{count} links are broken."),
        }
    }
}

/// Paths and other programs' words must not steer the terminal.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
