//! Where other programs keep the user's settings, and how their shells read a command.

use std::path::PathBuf;

/// `~/.config`, `~/Library/Application Support` or `%APPDATA%`.
pub fn config_folder() -> Option<PathBuf> {
    dirs::config_dir()
}

#[derive(Clone, Copy, Debug)]
pub enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    pub const NATIVE: Self = if cfg!(windows) { Self::PowerShell } else { Self::Posix };

    /// The start of a line that runs `program` with one variable set. Nothing if a text holds a NUL.
    pub fn invocation(self, program: &str, variable: Option<(&str, &str)>) -> Option<String> {
        let program = self.quote(program)?;
        Some(match (self, variable) {
            (Self::Posix, None) => program,
            (Self::Posix, Some((name, value))) => format!("{name}={} {program}", self.quote(value)?),
            (Self::PowerShell, None) => format!("& {program}"),
            (Self::PowerShell, Some((name, value))) => format!("$env:{name}={}; & {program}", self.quote(value)?),
        })
    }

    fn quote(self, text: &str) -> Option<String> {
        match self {
            Self::Posix => shlex::try_quote(text).ok().map(Into::into),
            // PowerShell ends a string at a curly quote too.
            Self::PowerShell => {
                let doubled = |letter| std::iter::repeat_n(letter, if "'‘’‚‛".contains(letter) { 2 } else { 1 });
                Some(format!("'{}'", text.chars().flat_map(doubled).collect::<String>()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell;

    #[test]
    fn quotes_in_a_powershell_path_are_doubled() {
        let line = Shell::PowerShell.invocation(r"C:\Ada's\b.exe", Some(("HOME", r"C:\Ada’s $x")));
        assert_eq!(line.unwrap(), r"$env:HOME='C:\Ada’’s $x'; & 'C:\Ada''s\b.exe'");
    }
}
