//! The text format of scenarios and recordings, which `docs/conformance.md` describes.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use bridge_wire::trace::HEADER;
use serde::Serialize;
use serde_json::Value;

/// The side under test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Provider,
    Agent,
}

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub role: Role,
    pub rule: String,
    /// Capabilities beyond those that its calls imply. A leading `!` asks for one's absence.
    pub needs: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone)]
pub struct Step {
    /// `file:line`.
    pub place: String,
    pub peer: String,
    pub verb: Verb,
}

/// From the peer's point of view, whichever side the runner plays.
#[derive(Debug, Clone)]
pub enum Verb {
    Opens { route: String, secret: Option<String>, origin: Option<String> },
    Sends(Value),
    Gets(Value),
    Closes,
    IsDropped,
    IsQuiet,
    NeverShows(String),
    TriesInvalidVectors,
    IsTold(Value),
    Reports(Value),
}

/// Reusable steps: the names of a part's arguments, and its lines.
#[derive(Default)]
pub struct Parts(HashMap<String, (Vec<String>, Vec<Line>)>);

#[derive(Clone)]
struct Line {
    place: String,
    text: String,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Parts {
    /// Reads a file of `part` and `case` blocks. A part may be used from its definition on.
    pub fn read(&mut self, file: &str, text: &str) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        let starts_block = |line: &Line| line.text.starts_with("case ") || line.text.starts_with("part ");
        for block in lines(file, text)?.chunk_by(|_, next| !starts_block(next)) {
            let (head, body) = (&block[0], &block[1..]);
            match head.text.split_whitespace().collect::<Vec<_>>()[..] {
                ["part", name, ref arguments @ ..] => {
                    self.0.insert(
                        name.into(),
                        (arguments.iter().map(|name| format!("<{name}>")).collect(), body.to_vec()),
                    );
                }
                ["case", name, rule, ref needs @ ..] if needs.first().is_none_or(|word| *word == "needs") => cases
                    .push(Case {
                        role: match name.split_once('/') {
                            Some(("host", _)) => Role::Host,
                            Some(("provider", _)) => Role::Provider,
                            Some(("agent", _)) => Role::Agent,
                            _ => bail!("{}: a case's name starts with host/, provider/ or agent/", head.place),
                        },
                        name: name.into(),
                        rule: rule.into(),
                        needs: needs.iter().skip(1).map(|need| need.to_string()).collect(),
                        steps: self.steps(body)?,
                    }),
                _ => bail!(
                    "{}: expected `case ROLE/NAME RULE [needs CAPABILITY...]` or `part NAME ARGUMENT...`",
                    head.place
                ),
            }
        }
        Ok(cases)
    }

    /// A recording is steps alone.
    pub fn read_recording(&self, file: &str, text: &str) -> Result<Vec<Step>> {
        self.steps(&lines(file, text)?)
    }

    /// The steps of `use USAGE`.
    pub fn expand(&self, place: &str, usage: &str) -> Result<Vec<Step>> {
        let (name, rest) = usage.split_once(' ').unwrap_or((usage, ""));
        let (arguments, body) = self.0.get(name).with_context(|| format!("{place}: there is no part `{name}`"))?;
        // The last argument takes the rest of the line, so it may hold spaces.
        let values: Vec<_> = rest.splitn(arguments.len(), ' ').filter(|value| !value.is_empty()).collect();
        ensure!(values.len() == arguments.len(), "{place}: `{name}` takes {}", arguments.join(" "));
        let filled = |line: &Line| Line {
            place: place.into(),
            text: arguments
                .iter()
                .zip(&values)
                .fold(line.text.clone(), |text, (name, value)| text.replace(name, value)),
        };
        self.steps(&body.iter().map(filled).collect::<Vec<_>>())
    }

    fn steps(&self, lines: &[Line]) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for Line { place, text } in lines {
            match text.split_once(' ').with_context(|| format!("{place}: expected `PEER VERB` or `use PART`"))? {
                ("use", usage) => steps.extend(self.expand(place, usage)?),
                (peer, rest) => {
                    let verb = verb(rest).with_context(|| place.clone())?;
                    steps.push(Step { place: place.clone(), peer: peer.into(), verb });
                }
            }
        }
        Ok(steps)
    }
}

/// Without the header, comments and blank lines.
fn lines(file: &str, text: &str) -> Result<Vec<Line>> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    ensure!(lines.next().is_some_and(|(first, _)| first == HEADER), "{file}:1: the first line must be `{HEADER}`");
    let content = lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'));
    Ok(content.map(|(text, number)| Line { place: format!("{file}:{number}"), text: text.into() }).collect())
}

fn verb(text: &str) -> Result<Verb> {
    let with_json = [
        ("sends ", Verb::Sends as fn(_) -> _),
        ("gets ", Verb::Gets),
        ("is told ", Verb::IsTold),
        ("reports ", Verb::Reports),
    ];
    if let Some((json, make)) = with_json.iter().find_map(|(words, make)| Some((text.strip_prefix(words)?, make))) {
        return Ok(make(serde_json::from_str(json)?));
    }
    Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["opens", route, ref options @ ..] => {
            let option = |word| options.chunks_exact(2).find(|pair| pair[0] == word).map(|pair| pair[1].to_owned());
            Verb::Opens { route: route.into(), secret: option("with"), origin: option("from") }
        }
        ["closes"] => Verb::Closes,
        ["is", "dropped"] => Verb::IsDropped,
        ["is", "quiet"] => Verb::IsQuiet,
        ["never", "shows", secret] => Verb::NeverShows(secret.into()),
        ["tries", "invalid", "vectors"] => Verb::TriesInvalidVectors,
        _ => bail!("unknown step `{text}`"),
    })
}
