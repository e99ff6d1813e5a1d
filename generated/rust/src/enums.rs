// Written by `cargo codegen` from schema/. Do not edit.

use std::fmt;
use serde::{Deserialize, Serialize};
/// A mouse button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MouseButton {
    #[serde(rename = "left")]
    Left,
    #[serde(rename = "right")]
    Right,
    #[serde(rename = "middle")]
    Middle,
}

impl MouseButton {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Middle => "middle",
        }
    }
}

impl fmt::Display for MouseButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A colour scheme.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ColorScheme {
    #[serde(rename = "light")]
    Light,
    #[serde(rename = "dark")]
    Dark,
}

impl ColorScheme {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

impl fmt::Display for ColorScheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a selector's element must be; `visible` by default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SelectorState {
    #[serde(rename = "attached")]
    Attached,
    #[serde(rename = "visible")]
    Visible,
    #[serde(rename = "hidden")]
    Hidden,
}

impl SelectorState {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Attached => "attached",
            Self::Visible => "visible",
            Self::Hidden => "hidden",
        }
    }
}

impl fmt::Display for SelectorState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Whether visible text must be there; `present` by default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TextState {
    #[serde(rename = "present")]
    Present,
    #[serde(rename = "absent")]
    Absent,
}

impl TextState {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Present => "present",
            Self::Absent => "absent",
        }
    }
}

impl fmt::Display for TextState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How far the document must have loaded; `complete` by default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ReadyState {
    #[serde(rename = "interactive")]
    Interactive,
    #[serde(rename = "complete")]
    Complete,
}

impl ReadyState {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Interactive => "interactive",
            Self::Complete => "complete",
        }
    }
}

impl fmt::Display for ReadyState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A step in the tab's history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum HistoryStep {
    #[serde(rename = "back")]
    Back,
    #[serde(rename = "forward")]
    Forward,
}

impl HistoryStep {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Back => "back",
            Self::Forward => "forward",
        }
    }
}

impl fmt::Display for HistoryStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What went wrong. `x-hint` is the hint to use when the sender has no better one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ErrorCode {
    /// The host can't be reached, or went away.
    #[serde(rename = "bridge_disconnected")]
    BridgeDisconnected,
    /// The access to this page has ended.
    #[serde(rename = "grant_expired")]
    GrantExpired,
    /// The page was closed.
    #[serde(rename = "tab_closed")]
    TabClosed,
    /// The page is not HTTP(S), or is one that is never read.
    #[serde(rename = "unsupported_page")]
    UnsupportedPage,
    /// Another debugger holds the tab.
    #[serde(rename = "debugger_busy")]
    DebuggerBusy,
    /// The debugger was taken away during the call.
    #[serde(rename = "debugger_detached")]
    DebuggerDetached,
    /// The page is on, or would move to, an origin that the person has not confirmed.
    #[serde(rename = "navigation_requires_confirmation")]
    NavigationRequiresConfirmation,
    /// The element of this ref is gone.
    #[serde(rename = "stale_element")]
    StaleElement,
    /// The deadline passed.
    #[serde(rename = "timeout")]
    Timeout,
    /// The two sides share no protocol version.
    #[serde(rename = "protocol_mismatch")]
    ProtocolMismatch,
    /// The secret, path, address or request is not allowed.
    #[serde(rename = "permission_denied")]
    PermissionDenied,
    /// A fault in the bridge or a provider.
    #[serde(rename = "internal")]
    Internal,
    /// DSH is not running or not signed in.
    #[serde(rename = "dsh_unavailable")]
    DshUnavailable,
    /// The browser or the page's policy blocks requests to this machine.
    #[serde(rename = "local_access_blocked")]
    LocalAccessBlocked,
    /// DSH Web can't be shown in a frame here.
    #[serde(rename = "embedding_blocked")]
    EmbeddingBlocked,
    /// The page's provider lost its connection.
    #[serde(rename = "target_disconnected")]
    TargetDisconnected,
    /// This side does not offer the operation.
    #[serde(rename = "unsupported_operation")]
    UnsupportedOperation,
    /// The actions ran, but `expect` does not hold.
    #[serde(rename = "postcondition_failed")]
    PostconditionFailed,
    /// The page refused or reverted the input.
    #[serde(rename = "input_not_applied")]
    InputNotApplied,
    /// An argument or a frame is malformed.
    #[serde(rename = "invalid_value")]
    InvalidValue,
    /// Nothing visible matches the target.
    #[serde(rename = "element_not_found")]
    ElementNotFound,
    /// Several elements match equally well.
    #[serde(rename = "ambiguous_target")]
    AmbiguousTarget,
    /// Another element lies over the target.
    #[serde(rename = "element_covered")]
    ElementCovered,
    /// The target is disabled or read-only.
    #[serde(rename = "element_disabled")]
    ElementDisabled,
    /// The target exists but is not shown.
    #[serde(rename = "element_not_visible")]
    ElementNotVisible,
    /// The target kept moving.
    #[serde(rename = "element_unstable")]
    ElementUnstable,
    /// The agent holds no such page.
    #[serde(rename = "no_page")]
    NoPage,
    /// A dialog blocks the page.
    #[serde(rename = "dialog_open")]
    DialogOpen,
    /// The page's process crashed.
    #[serde(rename = "page_crashed")]
    PageCrashed,
    /// The address could not be loaded.
    #[serde(rename = "navigation_failed")]
    NavigationFailed,
    /// The connection broke during a write, which may or may not have run. It is never sent again.
    #[serde(rename = "outcome_unknown")]
    OutcomeUnknown,
    /// The caller cancelled the call.
    #[serde(rename = "cancelled")]
    Cancelled,
    /// A stated limit of size, count or rate was passed.
    #[serde(rename = "limit_exceeded")]
    LimitExceeded,
    /// Another program holds the host's port.
    #[serde(rename = "port_in_use")]
    PortInUse,
    /// No scratch browser could be started.
    #[serde(rename = "browser_unavailable")]
    BrowserUnavailable,
    /// The dev server could not build the edit, or the page could not apply it.
    #[serde(rename = "build_failed")]
    BuildFailed,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl ErrorCode {
    pub fn as_str(&self) -> &str {
        match self {
            Self::BridgeDisconnected => "bridge_disconnected",
            Self::GrantExpired => "grant_expired",
            Self::TabClosed => "tab_closed",
            Self::UnsupportedPage => "unsupported_page",
            Self::DebuggerBusy => "debugger_busy",
            Self::DebuggerDetached => "debugger_detached",
            Self::NavigationRequiresConfirmation => "navigation_requires_confirmation",
            Self::StaleElement => "stale_element",
            Self::Timeout => "timeout",
            Self::ProtocolMismatch => "protocol_mismatch",
            Self::PermissionDenied => "permission_denied",
            Self::Internal => "internal",
            Self::DshUnavailable => "dsh_unavailable",
            Self::LocalAccessBlocked => "local_access_blocked",
            Self::EmbeddingBlocked => "embedding_blocked",
            Self::TargetDisconnected => "target_disconnected",
            Self::UnsupportedOperation => "unsupported_operation",
            Self::PostconditionFailed => "postcondition_failed",
            Self::InputNotApplied => "input_not_applied",
            Self::InvalidValue => "invalid_value",
            Self::ElementNotFound => "element_not_found",
            Self::AmbiguousTarget => "ambiguous_target",
            Self::ElementCovered => "element_covered",
            Self::ElementDisabled => "element_disabled",
            Self::ElementNotVisible => "element_not_visible",
            Self::ElementUnstable => "element_unstable",
            Self::NoPage => "no_page",
            Self::DialogOpen => "dialog_open",
            Self::PageCrashed => "page_crashed",
            Self::NavigationFailed => "navigation_failed",
            Self::OutcomeUnknown => "outcome_unknown",
            Self::Cancelled => "cancelled",
            Self::LimitExceeded => "limit_exceeded",
            Self::PortInUse => "port_in_use",
            Self::BrowserUnavailable => "browser_unavailable",
            Self::BuildFailed => "build_failed",
            Self::Other(value) => value,
        }
    }
    pub fn retryable(&self) -> bool {
        match self {
            Self::BridgeDisconnected => true,
            Self::GrantExpired => false,
            Self::TabClosed => false,
            Self::UnsupportedPage => false,
            Self::DebuggerBusy => true,
            Self::DebuggerDetached => true,
            Self::NavigationRequiresConfirmation => true,
            Self::StaleElement => false,
            Self::Timeout => true,
            Self::ProtocolMismatch => false,
            Self::PermissionDenied => false,
            Self::Internal => false,
            Self::DshUnavailable => true,
            Self::LocalAccessBlocked => true,
            Self::EmbeddingBlocked => false,
            Self::TargetDisconnected => true,
            Self::UnsupportedOperation => false,
            Self::PostconditionFailed => false,
            Self::InputNotApplied => false,
            Self::InvalidValue => false,
            Self::ElementNotFound => true,
            Self::AmbiguousTarget => false,
            Self::ElementCovered => true,
            Self::ElementDisabled => true,
            Self::ElementNotVisible => true,
            Self::ElementUnstable => true,
            Self::NoPage => false,
            Self::DialogOpen => true,
            Self::PageCrashed => true,
            Self::NavigationFailed => true,
            Self::OutcomeUnknown => false,
            Self::Cancelled => true,
            Self::LimitExceeded => true,
            Self::PortInUse => false,
            Self::BrowserUnavailable => false,
            Self::BuildFailed => false,
            Self::Other(_) => false,
        }
    }
    pub fn hint(&self) -> &'static str {
        match self {
            Self::BridgeDisconnected => {
                "Try again; if it persists, run `dsh-bridge doctor`."
            }
            Self::GrantExpired => "Ask the person to share the page again.",
            Self::TabClosed => "Open or attach another page.",
            Self::UnsupportedPage => "Navigate to an HTTP(S) page.",
            Self::DebuggerBusy => {
                "Ask the person to close the other debugger, then try again."
            }
            Self::DebuggerDetached => "Observe the page to see its state, then go on.",
            Self::NavigationRequiresConfirmation => {
                "Ask the person to confirm the new origin in the side panel, then try again."
            }
            Self::StaleElement => "Observe again and use a new ref.",
            Self::Timeout => "Observe the page to see its state.",
            Self::ProtocolMismatch => "Upgrade the older side.",
            Self::PermissionDenied => "Ask the person for access.",
            Self::Internal => "Try again; if it persists, run `dsh-bridge doctor`.",
            Self::DshUnavailable => {
                "Start `dsh web` and open the address that it prints."
            }
            Self::LocalAccessBlocked => {
                "Allow local network access for the site, and the host's address in `connect-src`."
            }
            Self::EmbeddingBlocked => {
                "Open DSH in a tab, or allow its origin in `frame-src`."
            }
            Self::TargetDisconnected => {
                "Check that the browser or dev server is running, then try again."
            }
            Self::UnsupportedOperation => {
                "Use another tool, or a page from the extension or a scratch browser."
            }
            Self::PostconditionFailed => "Read the page's state before acting again.",
            Self::InputNotApplied => {
                "Inspect the element; it may need `type`, another format or another control."
            }
            Self::InvalidValue => "Correct it and call again.",
            Self::ElementNotFound => "Observe with `find` and use a ref.",
            Self::AmbiguousTarget => "Use one of the refs listed.",
            Self::ElementCovered => "Close or move what covers it, then try again.",
            Self::ElementDisabled => "Do what the page needs to enable it first.",
            Self::ElementNotVisible => "Open the menu, tab or section that holds it.",
            Self::ElementUnstable => "Wait for the motion to end, then try again.",
            Self::NoPage => "Open or attach a page.",
            Self::DialogOpen => "Answer it with the `dialog` action.",
            Self::PageCrashed => "Reload it with `browser_navigate`.",
            Self::NavigationFailed => {
                "Check the address, and that its server is running."
            }
            Self::OutcomeUnknown => "Observe the page before repeating the action.",
            Self::Cancelled => "Observe the page; steps that had started may have run.",
            Self::LimitExceeded => "Send less at once, or wait and try again.",
            Self::PortInUse => {
                "End that program, or choose another port with DSH_BRIDGE_PORT or `port` in settings.json."
            }
            Self::BrowserUnavailable => {
                "Install Chrome, Chromium or Edge, or set DSH_BRIDGE_BROWSER to its path."
            }
            Self::BuildFailed => "Fix the source, then wait for the next generation.",
            Self::Other(_) => "",
        }
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A console entry's level.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ConsoleLevel {
    #[serde(rename = "error")]
    Error,
    #[serde(rename = "warning")]
    Warning,
    #[serde(rename = "info")]
    Info,
    #[serde(rename = "debug")]
    Debug,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl ConsoleLevel {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
            Self::Debug => "debug",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for ConsoleLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// An image's media type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ImageType {
    #[serde(rename = "image/jpeg")]
    ImageJpeg,
    #[serde(rename = "image/png")]
    ImagePng,
}

impl ImageType {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::ImageJpeg => "image/jpeg",
            Self::ImagePng => "image/png",
        }
    }
}

impl fmt::Display for ImageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Why a grant ended.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EndReason {
    /// The turn ended, or the agent let go.
    #[serde(rename = "released")]
    Released,
    /// The person pressed Stop, or dismissed the debugger.
    #[serde(rename = "stopped")]
    Stopped,
    /// No call came in time.
    #[serde(rename = "idle")]
    Idle,
    /// It reached its longest life.
    #[serde(rename = "expired")]
    Expired,
    /// The page was closed.
    #[serde(rename = "tabClosed")]
    TabClosed,
    /// The page left the granted origin.
    #[serde(rename = "navigated")]
    Navigated,
    /// The agent or provider went away for good.
    #[serde(rename = "disconnected")]
    Disconnected,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl EndReason {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Released => "released",
            Self::Stopped => "stopped",
            Self::Idle => "idle",
            Self::Expired => "expired",
            Self::TabClosed => "tabClosed",
            Self::Navigated => "navigated",
            Self::Disconnected => "disconnected",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for EndReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What the person is asked.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ConsentKind {
    /// The agent has no page and wants one: a `share` with it is the yes.
    #[serde(rename = "share")]
    Share,
    /// The agent wants to send files to an origin.
    #[serde(rename = "upload")]
    Upload,
    /// The agent wants to lend its page to DSH. A yes is a `share` of that page with no agent, then an `answer` that names it.
    #[serde(rename = "lend")]
    Lend,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl ConsentKind {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Share => "share",
            Self::Upload => "upload",
            Self::Lend => "lend",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for ConsentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a provider can do. One that is left out is unsupported.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Capability {
    /// Lists the page's nodes.
    #[serde(rename = "snapshot")]
    Snapshot,
    /// Describes elements.
    #[serde(rename = "inspect")]
    Inspect,
    /// Captures images.
    #[serde(rename = "screenshot")]
    Screenshot,
    /// Performs actions.
    #[serde(rename = "act")]
    Act,
    /// Loads addresses and moves in history.
    #[serde(rename = "navigate")]
    Navigate,
    /// Waits for conditions.
    #[serde(rename = "wait")]
    Wait,
    /// Keeps console entries.
    #[serde(rename = "console")]
    Console,
    /// Keeps failed requests.
    #[serde(rename = "network")]
    Network,
    /// Input events are the browser's own, so CSS hover works.
    #[serde(rename = "trustedInput")]
    TrustedInput,
    /// Reports and answers alert, confirm and prompt.
    #[serde(rename = "dialogs")]
    Dialogs,
    /// Sets files on inputs.
    #[serde(rename = "files")]
    Files,
    /// Changes the viewport and colour scheme.
    #[serde(rename = "emulate")]
    Emulate,
    /// Sees into closed shadow roots.
    #[serde(rename = "closedShadow")]
    ClosedShadow,
    /// Sees into frames of other origins.
    #[serde(rename = "crossOriginFrames")]
    CrossOriginFrames,
    /// Counts hot updates.
    #[serde(rename = "hmr")]
    Hmr,
    /// Reads scripts and source maps.
    #[serde(rename = "sources")]
    Sources,
    /// Shows the person the agents, and asks for consent.
    #[serde(rename = "panel")]
    Panel,
    /// Gets a call's `next`, and may go on with it unasked.
    #[serde(rename = "runsAhead")]
    RunsAhead,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl Capability {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Snapshot => "snapshot",
            Self::Inspect => "inspect",
            Self::Screenshot => "screenshot",
            Self::Act => "act",
            Self::Navigate => "navigate",
            Self::Wait => "wait",
            Self::Console => "console",
            Self::Network => "network",
            Self::TrustedInput => "trustedInput",
            Self::Dialogs => "dialogs",
            Self::Files => "files",
            Self::Emulate => "emulate",
            Self::ClosedShadow => "closedShadow",
            Self::CrossOriginFrames => "crossOriginFrames",
            Self::Hmr => "hmr",
            Self::Sources => "sources",
            Self::Panel => "panel",
            Self::RunsAhead => "runsAhead",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How an agent lives.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AgentKind {
    /// An MCP server; ends with its connection.
    #[serde(rename = "mcp")]
    Mcp,
    /// The command line; outlives its connections until it is idle.
    #[serde(rename = "shell")]
    Shell,
    /// A DSH conversation; ends with its connection, and gets pages only through the person's `@`.
    #[serde(rename = "dsh")]
    Dsh,
    /// Set-up and status; holds no pages.
    #[serde(rename = "control")]
    Control,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl AgentKind {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Mcp => "mcp",
            Self::Shell => "shell",
            Self::Dsh => "dsh",
            Self::Control => "control",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How much to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SnapshotScope {
    /// What is in the viewport, with an outline of the rest.
    #[serde(rename = "view")]
    View,
    /// Everything that is rendered.
    #[serde(rename = "page")]
    Page,
}

impl SnapshotScope {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::View => "view",
            Self::Page => "page",
        }
    }
}

impl fmt::Display for SnapshotScope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Who may grant a page.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PageAccess {
    /// Only the provider's `share`. The host hears of the page only then.
    #[serde(rename = "person")]
    Person,
    /// Listed; granted by `share` or by the person's `@` in DSH.
    #[serde(rename = "mention")]
    Mention,
    /// Listed; any agent may also attach it.
    #[serde(rename = "open")]
    Open,
    /// The agent that launched the browser. Honoured only from a browser that the host launched.
    #[serde(rename = "scratch")]
    Scratch,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl PageAccess {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Person => "person",
            Self::Mention => "mention",
            Self::Open => "open",
            Self::Scratch => "scratch",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for PageAccess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A state, as it is printed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NodeState {
    #[serde(rename = "disabled")]
    Disabled,
    #[serde(rename = "readonly")]
    Readonly,
    #[serde(rename = "required")]
    Required,
    #[serde(rename = "invalid")]
    Invalid,
    #[serde(rename = "checked")]
    Checked,
    #[serde(rename = "mixed")]
    Mixed,
    #[serde(rename = "pressed")]
    Pressed,
    #[serde(rename = "selected")]
    Selected,
    #[serde(rename = "current")]
    Current,
    #[serde(rename = "expanded")]
    Expanded,
    #[serde(rename = "collapsed")]
    Collapsed,
    #[serde(rename = "focused")]
    Focused,
    #[serde(rename = "busy")]
    Busy,
    #[serde(rename = "modal")]
    Modal,
    #[serde(rename = "secret")]
    Secret,
    #[serde(rename = "clickable")]
    Clickable,
    #[serde(rename = "draggable")]
    Draggable,
    #[serde(rename = "offscreen")]
    Offscreen,
    #[serde(rename = "unreachable")]
    Unreachable,
    #[serde(rename = "more-above")]
    MoreAbove,
    #[serde(rename = "more-below")]
    MoreBelow,
    #[serde(rename = "more-left")]
    MoreLeft,
    #[serde(rename = "more-right")]
    MoreRight,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl NodeState {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Disabled => "disabled",
            Self::Readonly => "readonly",
            Self::Required => "required",
            Self::Invalid => "invalid",
            Self::Checked => "checked",
            Self::Mixed => "mixed",
            Self::Pressed => "pressed",
            Self::Selected => "selected",
            Self::Current => "current",
            Self::Expanded => "expanded",
            Self::Collapsed => "collapsed",
            Self::Focused => "focused",
            Self::Busy => "busy",
            Self::Modal => "modal",
            Self::Secret => "secret",
            Self::Clickable => "clickable",
            Self::Draggable => "draggable",
            Self::Offscreen => "offscreen",
            Self::Unreachable => "unreachable",
            Self::MoreAbove => "more-above",
            Self::MoreBelow => "more-below",
            Self::MoreLeft => "more-left",
            Self::MoreRight => "more-right",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for NodeState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A kind of blocking dialog.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DialogKind {
    #[serde(rename = "alert")]
    Alert,
    #[serde(rename = "confirm")]
    Confirm,
    #[serde(rename = "prompt")]
    Prompt,
    #[serde(rename = "beforeunload")]
    Beforeunload,
    /// A value from a newer peer.
    #[serde(untagged)]
    Other(String),
}

impl DialogKind {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Alert => "alert",
            Self::Confirm => "confirm",
            Self::Prompt => "prompt",
            Self::Beforeunload => "beforeunload",
            Self::Other(value) => value,
        }
    }
}

impl fmt::Display for DialogKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a new secret is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SecretKind {
    /// Typed into the panel, once.
    #[serde(rename = "code")]
    Code,
    /// Passed to the panel by DSH Web, once.
    #[serde(rename = "nonce")]
    Nonce,
    /// Kept by a third-party provider until it is removed.
    #[serde(rename = "provider")]
    Provider,
}

impl SecretKind {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Nonce => "nonce",
            Self::Provider => "provider",
        }
    }
}

impl fmt::Display for SecretKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What `expect` checks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ExpectKind {
    #[serde(rename = "value")]
    Value,
    #[serde(rename = "text")]
    Text,
    #[serde(rename = "url")]
    Url,
    #[serde(rename = "checked")]
    Checked,
    #[serde(rename = "visible")]
    Visible,
}

impl ExpectKind {
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Text => "text",
            Self::Url => "url",
            Self::Checked => "checked",
            Self::Visible => "visible",
        }
    }
}

impl fmt::Display for ExpectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
