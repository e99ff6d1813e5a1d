//! How a client starts this program.

use std::ffi::OsString;
use std::path::Path;

use bridge_system::{FileError, Home};

use crate::Client;

pub(crate) const HOME_VARIABLE: &str = "DSH_BRIDGE_HOME";
const HOOK_ARGUMENTS: &str = "release --hook";

pub struct Launch {
    /// In full, since an editor started from the desktop has not the shell's PATH.
    pub(crate) binary: String,
    pub(crate) variables: Vec<(&'static str, String)>,
}

impl Launch {
    pub fn this_binary() -> Result<Self, FileError> {
        let binary = std::env::current_exe().map_err(|error| FileError::new(Path::new("dsh-bridge"), error))?;
        Ok(Self { binary: unicode(binary.into())?, variables: Vec::new() })
    }

    /// Passes on those of our variables that are set now, which the client may not have or may not hand down.
    pub fn with_environment(mut self, home: &Home) -> Result<Self, FileError> {
        for name in [HOME_VARIABLE, "DSH_BRIDGE_PORT", "DSH_BRIDGE_BROWSER"] {
            if let Some(value) = std::env::var_os(name).filter(|value| !value.is_empty()) {
                self.variables.push((name, unicode(if name == HOME_VARIABLE { home.path().into() } else { value })?));
            }
        }
        Ok(self)
    }

    pub(crate) fn check_for(&self, client: Client) -> Result<(), FileError> {
        let Some(mark) = client.variable_mark() else { return Ok(()) };
        let mut texts = self.variables.iter().map(|(_, value)| value).chain([&self.binary]);
        texts.find(|text| text.contains(mark)).map_or(Ok(()), |path| {
            let problem = format!("{} would read {mark} as a variable. Use a path without it.", client.title());
            Err(FileError::new(Path::new(path), problem))
        })
    }

    pub(crate) fn hook_command(&self, client: Client, home: Option<&str>) -> Result<String, FileError> {
        let invocation = client.hook_shell().invocation(&self.binary, home.map(|home| (HOME_VARIABLE, home)));
        let invocation = invocation.ok_or_else(|| FileError::new(Path::new(HOME_VARIABLE), "this is not a path."))?;
        Ok(format!("{invocation} {HOOK_ARGUMENTS}"))
    }
}

/// Whether a hook does nothing but ours, wherever the binary was then. A line that does more is the user's.
pub(crate) fn is_our_hook(command: &str) -> bool {
    let words = command.trim_end().strip_suffix(HOOK_ARGUMENTS).and_then(shlex::split).unwrap_or_default();
    let Some((program, before)) = words.split_last() else { return false };
    let sets_home = |word: &str| word.trim_start_matches("$env:").starts_with(HOME_VARIABLE);
    let is_named_so = program.rsplit(['/', '\\']).next().is_some_and(|name| name.starts_with("dsh-bridge"));
    (is_named_so || std::env::current_exe().is_ok_and(|binary| binary == Path::new(program)))
        && before.iter().all(|word| word == "&" || sets_home(word))
}

fn unicode(text: OsString) -> Result<String, FileError> {
    text.into_string().map_err(|text| FileError::new(Path::new(&text), "a client's settings need a path in Unicode."))
}
