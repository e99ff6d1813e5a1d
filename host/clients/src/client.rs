//! What differs from one client to the next.

use std::path::{Path, PathBuf};

use bridge_system::FileError;
use bridge_system::user::{Shell, config_folder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    VsCode,
    Gemini,
}

/// The files that apply to all of the user's projects.
pub(crate) struct Layout {
    pub servers: PathBuf,
    pub hooks: PathBuf,
    pub skills: PathBuf,
}

impl Client {
    pub const ALL: [Self; 5] = [Self::Claude, Self::Codex, Self::Cursor, Self::VsCode, Self::Gemini];

    /// The word after `setup`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::VsCode => "vscode",
            Self::Gemini => "gemini",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::Gemini => "Gemini CLI",
        }
    }

    pub fn next_step(self) -> &'static str {
        match self {
            Self::Claude => "Restart Claude Code. In a trusted folder, `claude mcp list` should show dsh-bridge.",
            Self::Codex => "Restart Codex, and trust the two hooks in /hooks: it skips them until you do.",
            Self::Cursor => "Restart Cursor, and check that dsh-bridge is on in its MCP settings.",
            Self::VsCode => "In VS Code, run \"MCP: List Servers\" and start dsh-bridge.",
            Self::Gemini => "Restart Gemini CLI. In a trusted folder, `gemini mcp list` should show dsh-bridge.",
        }
    }

    pub(crate) fn layout(self) -> Result<Layout, FileError> {
        let homeless = || FileError::new(Path::new("~"), "no home folder. Set HOME.");
        let home = std::env::home_dir().ok_or_else(homeless)?;
        let chosen = |variable| std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let shared_skills = |home: &Path| home.join(".agents").join("skills");
        let (servers, hooks, skills) = match self {
            Self::Claude => {
                let chosen = chosen("CLAUDE_CONFIG_DIR");
                let servers = chosen.as_ref().unwrap_or(&home).join(".claude.json");
                let folder = chosen.unwrap_or_else(|| home.join(".claude"));
                (servers, folder.join("settings.json"), folder.join("skills"))
            }
            Self::Codex => {
                let folder = chosen("CODEX_HOME").unwrap_or_else(|| home.join(".codex"));
                (folder.join("config.toml"), folder.join("hooks.json"), shared_skills(&home))
            }
            Self::Cursor => {
                let folder = home.join(".cursor");
                (folder.join("mcp.json"), folder.join("hooks.json"), shared_skills(&home))
            }
            Self::VsCode => (
                config_folder().ok_or_else(homeless)?.join("Code").join("User").join("mcp.json"),
                home.join(".copilot").join("hooks").join("dsh-bridge.json"),
                shared_skills(&home),
            ),
            Self::Gemini => {
                let home = chosen("GEMINI_CLI_HOME").unwrap_or(home);
                let settings = home.join(".gemini").join("settings.json");
                (settings.clone(), settings, shared_skills(&home))
            }
        };
        Ok(Layout { servers, hooks, skills })
    }

    pub(crate) fn servers_key(self) -> &'static str {
        match self {
            Self::Codex => "mcp_servers",
            Self::VsCode => "servers",
            _ => "mcpServers",
        }
    }

    /// The next prompt is among them, since an interrupted turn fires no end.
    pub(crate) fn hook_events(self) -> &'static [&'static str] {
        match self {
            Self::Claude => &["UserPromptSubmit", "Stop", "StopFailure"],
            Self::Codex | Self::VsCode => &["UserPromptSubmit", "Stop"],
            Self::Cursor => &["beforeSubmitPrompt", "stop"],
            Self::Gemini => &["BeforeAgent", "AfterAgent"],
        }
    }

    /// Claude Code runs hooks in Git Bash on Windows.
    pub(crate) fn hook_shell(self) -> Shell {
        if self == Self::Claude { Shell::Posix } else { Shell::NATIVE }
    }

    /// What starts a variable in the client's settings. None of them has a way to escape it.
    pub(crate) fn variable_mark(self) -> Option<&'static str> {
        match self {
            Self::Codex => None,
            Self::Gemini => Some("$"),
            _ => Some("${"),
        }
    }
}
