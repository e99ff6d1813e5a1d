// Written by `cargo codegen` from schema/. Do not edit.

use serde::{Deserialize, Serialize};
use crate::*;
/// One action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Action {
    #[serde(rename = "click")]
    Click(ClickAction),
    #[serde(rename = "type")]
    Type(TypeAction),
    #[serde(rename = "fill")]
    Fill(FillAction),
    #[serde(rename = "select")]
    Select(SelectAction),
    #[serde(rename = "check")]
    Check(CheckAction),
    #[serde(rename = "hover")]
    Hover(HoverAction),
    #[serde(rename = "focus")]
    Focus(FocusAction),
    #[serde(rename = "press")]
    Press(PressAction),
    #[serde(rename = "scroll")]
    Scroll(ScrollAction),
    #[serde(rename = "drag")]
    Drag(DragAction),
    #[serde(rename = "upload")]
    Upload(UploadAction),
    #[serde(rename = "dialog")]
    Dialog(DialogAction),
    #[serde(rename = "emulate")]
    Emulate(EmulateAction),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl Action {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Click(_) => "click",
            Self::Type(_) => "type",
            Self::Fill(_) => "fill",
            Self::Select(_) => "select",
            Self::Check(_) => "check",
            Self::Hover(_) => "hover",
            Self::Focus(_) => "focus",
            Self::Press(_) => "press",
            Self::Scroll(_) => "scroll",
            Self::Drag(_) => "drag",
            Self::Upload(_) => "upload",
            Self::Dialog(_) => "dialog",
            Self::Emulate(_) => "emulate",
            Self::Unknown => "unknown",
        }
    }
    pub fn policy(&self) -> Policy {
        match self {
            Self::Click(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Type(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Fill(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Select(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Check(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Hover(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Focus(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Press(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Scroll(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Drag(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Upload(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Files),
                    deadline_ms: None,
                }
            }
            Self::Dialog(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Dialogs),
                    deadline_ms: None,
                }
            }
            Self::Emulate(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Emulate),
                    deadline_ms: None,
                }
            }
            Self::Unknown => {
                Policy {
                    writes: true,
                    capability: None,
                    deadline_ms: None,
                }
            }
        }
    }
    /// The elements that it names.
    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        match self {
            Self::Click(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Type(inner) => inner.target.iter_mut().collect(),
            Self::Fill(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Select(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Check(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Hover(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Focus(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Press(inner) => inner.target.iter_mut().collect(),
            Self::Scroll(inner) => inner.target.iter_mut().collect(),
            Self::Drag(inner) => {
                std::iter::once(&mut inner.target)
                    .chain(std::iter::once(&mut inner.to))
                    .collect()
            }
            Self::Upload(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Dialog(_) => Vec::new(),
            Self::Emulate(_) => Vec::new(),
            Self::Unknown => Vec::new(),
        }
    }
}

impl From<ClickAction> for Action {
    fn from(value: ClickAction) -> Self {
        Self::Click(value)
    }
}

impl From<TypeAction> for Action {
    fn from(value: TypeAction) -> Self {
        Self::Type(value)
    }
}

impl From<FillAction> for Action {
    fn from(value: FillAction) -> Self {
        Self::Fill(value)
    }
}

impl From<SelectAction> for Action {
    fn from(value: SelectAction) -> Self {
        Self::Select(value)
    }
}

impl From<CheckAction> for Action {
    fn from(value: CheckAction) -> Self {
        Self::Check(value)
    }
}

impl From<HoverAction> for Action {
    fn from(value: HoverAction) -> Self {
        Self::Hover(value)
    }
}

impl From<FocusAction> for Action {
    fn from(value: FocusAction) -> Self {
        Self::Focus(value)
    }
}

impl From<PressAction> for Action {
    fn from(value: PressAction) -> Self {
        Self::Press(value)
    }
}

impl From<ScrollAction> for Action {
    fn from(value: ScrollAction) -> Self {
        Self::Scroll(value)
    }
}

impl From<DragAction> for Action {
    fn from(value: DragAction) -> Self {
        Self::Drag(value)
    }
}

impl From<UploadAction> for Action {
    fn from(value: UploadAction) -> Self {
        Self::Upload(value)
    }
}

impl From<DialogAction> for Action {
    fn from(value: DialogAction) -> Self {
        Self::Dialog(value)
    }
}

impl From<EmulateAction> for Action {
    fn from(value: EmulateAction) -> Self {
        Self::Emulate(value)
    }
}

/// Something to wait for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Condition {
    #[serde(rename = "selector")]
    Selector(SelectorCondition),
    #[serde(rename = "text")]
    Text(TextCondition),
    #[serde(rename = "url")]
    Url(UrlCondition),
    #[serde(rename = "ready")]
    Ready(ReadyCondition),
    #[serde(rename = "stable")]
    Stable(StableCondition),
    #[serde(rename = "generation")]
    Generation(GenerationCondition),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl Condition {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Selector(_) => "selector",
            Self::Text(_) => "text",
            Self::Url(_) => "url",
            Self::Ready(_) => "ready",
            Self::Stable(_) => "stable",
            Self::Generation(_) => "generation",
            Self::Unknown => "unknown",
        }
    }
    pub fn policy(&self) -> Policy {
        match self {
            Self::Selector(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Text(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Url(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Ready(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Stable(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Generation(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Hmr),
                    deadline_ms: None,
                }
            }
            Self::Unknown => {
                Policy {
                    writes: true,
                    capability: None,
                    deadline_ms: None,
                }
            }
        }
    }
}

impl From<SelectorCondition> for Condition {
    fn from(value: SelectorCondition) -> Self {
        Self::Selector(value)
    }
}

impl From<TextCondition> for Condition {
    fn from(value: TextCondition) -> Self {
        Self::Text(value)
    }
}

impl From<UrlCondition> for Condition {
    fn from(value: UrlCondition) -> Self {
        Self::Url(value)
    }
}

impl From<ReadyCondition> for Condition {
    fn from(value: ReadyCondition) -> Self {
        Self::Ready(value)
    }
}

impl From<StableCondition> for Condition {
    fn from(value: StableCondition) -> Self {
        Self::Stable(value)
    }
}

impl From<GenerationCondition> for Condition {
    fn from(value: GenerationCondition) -> Self {
        Self::Generation(value)
    }
}

/// DSH Web to the window around it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum FromDshFrame {
    #[serde(rename = "dshReady")]
    DshReady(DshReady),
    #[serde(rename = "dshListTabs")]
    DshListTabs(DshListTabs),
    #[serde(rename = "dshShareTab")]
    DshShareTab(DshShareTab),
    #[serde(rename = "dshWithdraw")]
    DshWithdraw(DshWithdraw),
    #[serde(rename = "dshHost")]
    DshHost(DshHost),
    #[serde(rename = "dshFailure")]
    DshFailure(DshFailure),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl FromDshFrame {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::DshReady(_) => "dshReady",
            Self::DshListTabs(_) => "dshListTabs",
            Self::DshShareTab(_) => "dshShareTab",
            Self::DshWithdraw(_) => "dshWithdraw",
            Self::DshHost(_) => "dshHost",
            Self::DshFailure(_) => "dshFailure",
            Self::Unknown => "unknown",
        }
    }
}

impl From<DshReady> for FromDshFrame {
    fn from(value: DshReady) -> Self {
        Self::DshReady(value)
    }
}

impl From<DshListTabs> for FromDshFrame {
    fn from(value: DshListTabs) -> Self {
        Self::DshListTabs(value)
    }
}

impl From<DshShareTab> for FromDshFrame {
    fn from(value: DshShareTab) -> Self {
        Self::DshShareTab(value)
    }
}

impl From<DshWithdraw> for FromDshFrame {
    fn from(value: DshWithdraw) -> Self {
        Self::DshWithdraw(value)
    }
}

impl From<DshHost> for FromDshFrame {
    fn from(value: DshHost) -> Self {
        Self::DshHost(value)
    }
}

impl From<DshFailure> for FromDshFrame {
    fn from(value: DshFailure) -> Self {
        Self::DshFailure(value)
    }
}

/// The window around DSH Web to it. Only `dshDevPage` is taken from an origin other than the extension's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum ToDshFrame {
    #[serde(rename = "dshDevPage")]
    DshDevPage(DshDevPage),
    #[serde(rename = "dshTabs")]
    DshTabs(DshTabs),
    #[serde(rename = "dshTicket")]
    DshTicket(DshTicket),
    #[serde(rename = "dshStartHost")]
    DshStartHost(DshStartHost),
    #[serde(rename = "dshFailure")]
    DshFailure(DshFailure),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl ToDshFrame {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::DshDevPage(_) => "dshDevPage",
            Self::DshTabs(_) => "dshTabs",
            Self::DshTicket(_) => "dshTicket",
            Self::DshStartHost(_) => "dshStartHost",
            Self::DshFailure(_) => "dshFailure",
            Self::Unknown => "unknown",
        }
    }
}

impl From<DshDevPage> for ToDshFrame {
    fn from(value: DshDevPage) -> Self {
        Self::DshDevPage(value)
    }
}

impl From<DshTabs> for ToDshFrame {
    fn from(value: DshTabs) -> Self {
        Self::DshTabs(value)
    }
}

impl From<DshTicket> for ToDshFrame {
    fn from(value: DshTicket) -> Self {
        Self::DshTicket(value)
    }
}

impl From<DshStartHost> for ToDshFrame {
    fn from(value: DshStartHost) -> Self {
        Self::DshStartHost(value)
    }
}

impl From<DshFailure> for ToDshFrame {
    fn from(value: DshFailure) -> Self {
        Self::DshFailure(value)
    }
}

/// Agent to host.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum FromAgent {
    #[serde(rename = "hello")]
    Hello(Hello),
    #[serde(rename = "authenticate")]
    Authenticate(Authenticate),
    #[serde(rename = "ping")]
    Ping(Ping),
    #[serde(rename = "request")]
    Request(AgentRequest),
    #[serde(rename = "cancel")]
    Cancel(Cancel),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl FromAgent {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Hello(_) => "hello",
            Self::Authenticate(_) => "authenticate",
            Self::Ping(_) => "ping",
            Self::Request(_) => "request",
            Self::Cancel(_) => "cancel",
            Self::Unknown => "unknown",
        }
    }
}

impl From<Hello> for FromAgent {
    fn from(value: Hello) -> Self {
        Self::Hello(value)
    }
}

impl From<Authenticate> for FromAgent {
    fn from(value: Authenticate) -> Self {
        Self::Authenticate(value)
    }
}

impl From<Ping> for FromAgent {
    fn from(value: Ping) -> Self {
        Self::Ping(value)
    }
}

impl From<AgentRequest> for FromAgent {
    fn from(value: AgentRequest) -> Self {
        Self::Request(value)
    }
}

impl From<Cancel> for FromAgent {
    fn from(value: Cancel) -> Self {
        Self::Cancel(value)
    }
}

/// Host to agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum ToAgent {
    #[serde(rename = "challenge")]
    Challenge(Challenge),
    #[serde(rename = "welcome")]
    Welcome(Welcome),
    #[serde(rename = "refusal")]
    Refusal(Refusal),
    #[serde(rename = "pong")]
    Pong(Pong),
    #[serde(rename = "response")]
    Response(AgentResponse),
    #[serde(rename = "failure")]
    Failure(Failure),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl ToAgent {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Challenge(_) => "challenge",
            Self::Welcome(_) => "welcome",
            Self::Refusal(_) => "refusal",
            Self::Pong(_) => "pong",
            Self::Response(_) => "response",
            Self::Failure(_) => "failure",
            Self::Unknown => "unknown",
        }
    }
}

impl From<Challenge> for ToAgent {
    fn from(value: Challenge) -> Self {
        Self::Challenge(value)
    }
}

impl From<Welcome> for ToAgent {
    fn from(value: Welcome) -> Self {
        Self::Welcome(value)
    }
}

impl From<Refusal> for ToAgent {
    fn from(value: Refusal) -> Self {
        Self::Refusal(value)
    }
}

impl From<Pong> for ToAgent {
    fn from(value: Pong) -> Self {
        Self::Pong(value)
    }
}

impl From<AgentResponse> for ToAgent {
    fn from(value: AgentResponse) -> Self {
        Self::Response(value)
    }
}

impl From<Failure> for ToAgent {
    fn from(value: Failure) -> Self {
        Self::Failure(value)
    }
}

/// Provider to host.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum FromProvider {
    #[serde(rename = "hello")]
    Hello(Hello),
    #[serde(rename = "authenticate")]
    Authenticate(Authenticate),
    #[serde(rename = "ping")]
    Ping(Ping),
    #[serde(rename = "offer")]
    Offer(Offer),
    #[serde(rename = "withdraw")]
    Withdraw(Withdraw),
    #[serde(rename = "share")]
    Share(Share),
    #[serde(rename = "revoke")]
    Revoke(Revoke),
    #[serde(rename = "answer")]
    Answer(Answer),
    #[serde(rename = "pageOpened")]
    PageOpened(PageOpened),
    #[serde(rename = "result")]
    Result(CallResult),
    #[serde(rename = "failure")]
    Failure(Failure),
    #[serde(rename = "interrupted")]
    Interrupted(Interrupted),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl FromProvider {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Hello(_) => "hello",
            Self::Authenticate(_) => "authenticate",
            Self::Ping(_) => "ping",
            Self::Offer(_) => "offer",
            Self::Withdraw(_) => "withdraw",
            Self::Share(_) => "share",
            Self::Revoke(_) => "revoke",
            Self::Answer(_) => "answer",
            Self::PageOpened(_) => "pageOpened",
            Self::Result(_) => "result",
            Self::Failure(_) => "failure",
            Self::Interrupted(_) => "interrupted",
            Self::Unknown => "unknown",
        }
    }
}

impl From<Hello> for FromProvider {
    fn from(value: Hello) -> Self {
        Self::Hello(value)
    }
}

impl From<Authenticate> for FromProvider {
    fn from(value: Authenticate) -> Self {
        Self::Authenticate(value)
    }
}

impl From<Ping> for FromProvider {
    fn from(value: Ping) -> Self {
        Self::Ping(value)
    }
}

impl From<Offer> for FromProvider {
    fn from(value: Offer) -> Self {
        Self::Offer(value)
    }
}

impl From<Withdraw> for FromProvider {
    fn from(value: Withdraw) -> Self {
        Self::Withdraw(value)
    }
}

impl From<Share> for FromProvider {
    fn from(value: Share) -> Self {
        Self::Share(value)
    }
}

impl From<Revoke> for FromProvider {
    fn from(value: Revoke) -> Self {
        Self::Revoke(value)
    }
}

impl From<Answer> for FromProvider {
    fn from(value: Answer) -> Self {
        Self::Answer(value)
    }
}

impl From<PageOpened> for FromProvider {
    fn from(value: PageOpened) -> Self {
        Self::PageOpened(value)
    }
}

impl From<CallResult> for FromProvider {
    fn from(value: CallResult) -> Self {
        Self::Result(value)
    }
}

impl From<Failure> for FromProvider {
    fn from(value: Failure) -> Self {
        Self::Failure(value)
    }
}

impl From<Interrupted> for FromProvider {
    fn from(value: Interrupted) -> Self {
        Self::Interrupted(value)
    }
}

/// Host to provider.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum ToProvider {
    #[serde(rename = "challenge")]
    Challenge(Challenge),
    #[serde(rename = "welcome")]
    Welcome(Welcome),
    #[serde(rename = "refusal")]
    Refusal(Refusal),
    #[serde(rename = "pong")]
    Pong(Pong),
    #[serde(rename = "granted")]
    Granted(Granted),
    #[serde(rename = "revoke")]
    Revoke(Revoke),
    #[serde(rename = "agents")]
    Agents(Agents),
    #[serde(rename = "forbid")]
    Forbid(Forbid),
    #[serde(rename = "ask")]
    Ask(Ask),
    #[serde(rename = "openPage")]
    OpenPage(OpenPage),
    #[serde(rename = "closePage")]
    ClosePage(ClosePage),
    #[serde(rename = "call")]
    Call(Call),
    #[serde(rename = "cancel")]
    Cancel(Cancel),
    #[serde(rename = "failure")]
    Failure(Failure),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl ToProvider {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Challenge(_) => "challenge",
            Self::Welcome(_) => "welcome",
            Self::Refusal(_) => "refusal",
            Self::Pong(_) => "pong",
            Self::Granted(_) => "granted",
            Self::Revoke(_) => "revoke",
            Self::Agents(_) => "agents",
            Self::Forbid(_) => "forbid",
            Self::Ask(_) => "ask",
            Self::OpenPage(_) => "openPage",
            Self::ClosePage(_) => "closePage",
            Self::Call(_) => "call",
            Self::Cancel(_) => "cancel",
            Self::Failure(_) => "failure",
            Self::Unknown => "unknown",
        }
    }
}

impl From<Challenge> for ToProvider {
    fn from(value: Challenge) -> Self {
        Self::Challenge(value)
    }
}

impl From<Welcome> for ToProvider {
    fn from(value: Welcome) -> Self {
        Self::Welcome(value)
    }
}

impl From<Refusal> for ToProvider {
    fn from(value: Refusal) -> Self {
        Self::Refusal(value)
    }
}

impl From<Pong> for ToProvider {
    fn from(value: Pong) -> Self {
        Self::Pong(value)
    }
}

impl From<Granted> for ToProvider {
    fn from(value: Granted) -> Self {
        Self::Granted(value)
    }
}

impl From<Revoke> for ToProvider {
    fn from(value: Revoke) -> Self {
        Self::Revoke(value)
    }
}

impl From<Agents> for ToProvider {
    fn from(value: Agents) -> Self {
        Self::Agents(value)
    }
}

impl From<Forbid> for ToProvider {
    fn from(value: Forbid) -> Self {
        Self::Forbid(value)
    }
}

impl From<Ask> for ToProvider {
    fn from(value: Ask) -> Self {
        Self::Ask(value)
    }
}

impl From<OpenPage> for ToProvider {
    fn from(value: OpenPage) -> Self {
        Self::OpenPage(value)
    }
}

impl From<ClosePage> for ToProvider {
    fn from(value: ClosePage) -> Self {
        Self::ClosePage(value)
    }
}

impl From<Call> for ToProvider {
    fn from(value: Call) -> Self {
        Self::Call(value)
    }
}

impl From<Cancel> for ToProvider {
    fn from(value: Cancel) -> Self {
        Self::Cancel(value)
    }
}

impl From<Failure> for ToProvider {
    fn from(value: Failure) -> Self {
        Self::Failure(value)
    }
}

/// What the host asks of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Operation {
    #[serde(rename = "snapshot")]
    Snapshot(SnapshotOperation),
    #[serde(rename = "inspect")]
    Inspect(InspectOperation),
    #[serde(rename = "screenshot")]
    Screenshot(ScreenshotOperation),
    #[serde(rename = "act")]
    Act(ActOperation),
    #[serde(rename = "navigate")]
    Navigate(NavigateOperation),
    #[serde(rename = "wait")]
    Wait(WaitOperation),
    #[serde(rename = "console")]
    Console(ConsoleOperation),
    #[serde(rename = "network")]
    Network(NetworkOperation),
    #[serde(rename = "source")]
    Source(SourceOperation),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl Operation {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Snapshot(_) => "snapshot",
            Self::Inspect(_) => "inspect",
            Self::Screenshot(_) => "screenshot",
            Self::Act(_) => "act",
            Self::Navigate(_) => "navigate",
            Self::Wait(_) => "wait",
            Self::Console(_) => "console",
            Self::Network(_) => "network",
            Self::Source(_) => "source",
            Self::Unknown => "unknown",
        }
    }
    pub fn policy(&self) -> Policy {
        match self {
            Self::Snapshot(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Snapshot),
                    deadline_ms: None,
                }
            }
            Self::Inspect(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Inspect),
                    deadline_ms: None,
                }
            }
            Self::Screenshot(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Screenshot),
                    deadline_ms: None,
                }
            }
            Self::Act(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: None,
                }
            }
            Self::Navigate(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Navigate),
                    deadline_ms: None,
                }
            }
            Self::Wait(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: None,
                }
            }
            Self::Console(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Console),
                    deadline_ms: None,
                }
            }
            Self::Network(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Network),
                    deadline_ms: None,
                }
            }
            Self::Source(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Sources),
                    deadline_ms: None,
                }
            }
            Self::Unknown => {
                Policy {
                    writes: true,
                    capability: None,
                    deadline_ms: None,
                }
            }
        }
    }
    /// The elements that it names.
    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        match self {
            Self::Snapshot(inner) => inner.target.iter_mut().collect(),
            Self::Inspect(inner) => std::iter::once(&mut inner.target).collect(),
            Self::Screenshot(inner) => inner.target.iter_mut().collect(),
            Self::Act(_) => Vec::new(),
            Self::Navigate(_) => Vec::new(),
            Self::Wait(_) => Vec::new(),
            Self::Console(_) => Vec::new(),
            Self::Network(_) => Vec::new(),
            Self::Source(_) => Vec::new(),
            Self::Unknown => Vec::new(),
        }
    }
}

impl From<SnapshotOperation> for Operation {
    fn from(value: SnapshotOperation) -> Self {
        Self::Snapshot(value)
    }
}

impl From<InspectOperation> for Operation {
    fn from(value: InspectOperation) -> Self {
        Self::Inspect(value)
    }
}

impl From<ScreenshotOperation> for Operation {
    fn from(value: ScreenshotOperation) -> Self {
        Self::Screenshot(value)
    }
}

impl From<ActOperation> for Operation {
    fn from(value: ActOperation) -> Self {
        Self::Act(value)
    }
}

impl From<NavigateOperation> for Operation {
    fn from(value: NavigateOperation) -> Self {
        Self::Navigate(value)
    }
}

impl From<WaitOperation> for Operation {
    fn from(value: WaitOperation) -> Self {
        Self::Wait(value)
    }
}

impl From<ConsoleOperation> for Operation {
    fn from(value: ConsoleOperation) -> Self {
        Self::Console(value)
    }
}

impl From<NetworkOperation> for Operation {
    fn from(value: NetworkOperation) -> Self {
        Self::Network(value)
    }
}

impl From<SourceOperation> for Operation {
    fn from(value: SourceOperation) -> Self {
        Self::Source(value)
    }
}

/// What an operation gave. Its kind is the operation's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Outcome {
    #[serde(rename = "snapshot")]
    Snapshot(SnapshotOutcome),
    #[serde(rename = "inspect")]
    Inspect(InspectOutcome),
    #[serde(rename = "screenshot")]
    Screenshot(ScreenshotOutcome),
    #[serde(rename = "act")]
    Act(ActOutcome),
    #[serde(rename = "navigate")]
    Navigate(NavigateOutcome),
    #[serde(rename = "wait")]
    Wait(WaitOutcome),
    #[serde(rename = "console")]
    Console(ConsoleOutcome),
    #[serde(rename = "network")]
    Network(NetworkOutcome),
    #[serde(rename = "source")]
    Source(SourceOutcome),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl Outcome {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Snapshot(_) => "snapshot",
            Self::Inspect(_) => "inspect",
            Self::Screenshot(_) => "screenshot",
            Self::Act(_) => "act",
            Self::Navigate(_) => "navigate",
            Self::Wait(_) => "wait",
            Self::Console(_) => "console",
            Self::Network(_) => "network",
            Self::Source(_) => "source",
            Self::Unknown => "unknown",
        }
    }
}

impl From<SnapshotOutcome> for Outcome {
    fn from(value: SnapshotOutcome) -> Self {
        Self::Snapshot(value)
    }
}

impl From<InspectOutcome> for Outcome {
    fn from(value: InspectOutcome) -> Self {
        Self::Inspect(value)
    }
}

impl From<ScreenshotOutcome> for Outcome {
    fn from(value: ScreenshotOutcome) -> Self {
        Self::Screenshot(value)
    }
}

impl From<ActOutcome> for Outcome {
    fn from(value: ActOutcome) -> Self {
        Self::Act(value)
    }
}

impl From<NavigateOutcome> for Outcome {
    fn from(value: NavigateOutcome) -> Self {
        Self::Navigate(value)
    }
}

impl From<WaitOutcome> for Outcome {
    fn from(value: WaitOutcome) -> Self {
        Self::Wait(value)
    }
}

impl From<ConsoleOutcome> for Outcome {
    fn from(value: ConsoleOutcome) -> Self {
        Self::Console(value)
    }
}

impl From<NetworkOutcome> for Outcome {
    fn from(value: NetworkOutcome) -> Self {
        Self::Network(value)
    }
}

impl From<SourceOutcome> for Outcome {
    fn from(value: SourceOutcome) -> Self {
        Self::Source(value)
    }
}

/// What an agent asks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum RequestBody {
    #[serde(rename = "tool")]
    Tool(ToolRequest),
    #[serde(rename = "listPages")]
    ListPages(ListPagesRequest),
    #[serde(rename = "attach")]
    Attach(AttachRequest),
    #[serde(rename = "reserve")]
    Reserve(ReserveRequest),
    #[serde(rename = "lend")]
    Lend(LendRequest),
    #[serde(rename = "release")]
    Release(ReleaseRequest),
    #[serde(rename = "close")]
    Close(CloseRequest),
    #[serde(rename = "pair")]
    Pair(PairRequest),
    #[serde(rename = "listPairings")]
    ListPairings(ListPairingsRequest),
    #[serde(rename = "unpair")]
    Unpair(UnpairRequest),
    #[serde(rename = "status")]
    Status(StatusRequest),
    #[serde(rename = "stop")]
    Stop(StopRequest),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl RequestBody {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Tool(_) => "tool",
            Self::ListPages(_) => "listPages",
            Self::Attach(_) => "attach",
            Self::Reserve(_) => "reserve",
            Self::Lend(_) => "lend",
            Self::Release(_) => "release",
            Self::Close(_) => "close",
            Self::Pair(_) => "pair",
            Self::ListPairings(_) => "listPairings",
            Self::Unpair(_) => "unpair",
            Self::Status(_) => "status",
            Self::Stop(_) => "stop",
            Self::Unknown => "unknown",
        }
    }
}

impl From<ToolRequest> for RequestBody {
    fn from(value: ToolRequest) -> Self {
        Self::Tool(value)
    }
}

impl From<ListPagesRequest> for RequestBody {
    fn from(value: ListPagesRequest) -> Self {
        Self::ListPages(value)
    }
}

impl From<AttachRequest> for RequestBody {
    fn from(value: AttachRequest) -> Self {
        Self::Attach(value)
    }
}

impl From<ReserveRequest> for RequestBody {
    fn from(value: ReserveRequest) -> Self {
        Self::Reserve(value)
    }
}

impl From<LendRequest> for RequestBody {
    fn from(value: LendRequest) -> Self {
        Self::Lend(value)
    }
}

impl From<ReleaseRequest> for RequestBody {
    fn from(value: ReleaseRequest) -> Self {
        Self::Release(value)
    }
}

impl From<CloseRequest> for RequestBody {
    fn from(value: CloseRequest) -> Self {
        Self::Close(value)
    }
}

impl From<PairRequest> for RequestBody {
    fn from(value: PairRequest) -> Self {
        Self::Pair(value)
    }
}

impl From<ListPairingsRequest> for RequestBody {
    fn from(value: ListPairingsRequest) -> Self {
        Self::ListPairings(value)
    }
}

impl From<UnpairRequest> for RequestBody {
    fn from(value: UnpairRequest) -> Self {
        Self::Unpair(value)
    }
}

impl From<StatusRequest> for RequestBody {
    fn from(value: StatusRequest) -> Self {
        Self::Status(value)
    }
}

impl From<StopRequest> for RequestBody {
    fn from(value: StopRequest) -> Self {
        Self::Stop(value)
    }
}

/// What the host answers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum ResponseBody {
    #[serde(rename = "tool")]
    Tool(ToolResponse),
    #[serde(rename = "pages")]
    Pages(PagesResponse),
    #[serde(rename = "attached")]
    Attached(AttachedResponse),
    #[serde(rename = "ticket")]
    Ticket(TicketResponse),
    #[serde(rename = "count")]
    Count(CountResponse),
    #[serde(rename = "secret")]
    Secret(SecretResponse),
    #[serde(rename = "pairings")]
    Pairings(PairingsResponse),
    #[serde(rename = "status")]
    Status(StatusResponse),
    /// A variant from a newer peer.
    #[serde(other, rename = "unknown")]
    Unknown,
}

impl ResponseBody {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Tool(_) => "tool",
            Self::Pages(_) => "pages",
            Self::Attached(_) => "attached",
            Self::Ticket(_) => "ticket",
            Self::Count(_) => "count",
            Self::Secret(_) => "secret",
            Self::Pairings(_) => "pairings",
            Self::Status(_) => "status",
            Self::Unknown => "unknown",
        }
    }
}

impl From<ToolResponse> for ResponseBody {
    fn from(value: ToolResponse) -> Self {
        Self::Tool(value)
    }
}

impl From<PagesResponse> for ResponseBody {
    fn from(value: PagesResponse) -> Self {
        Self::Pages(value)
    }
}

impl From<AttachedResponse> for ResponseBody {
    fn from(value: AttachedResponse) -> Self {
        Self::Attached(value)
    }
}

impl From<TicketResponse> for ResponseBody {
    fn from(value: TicketResponse) -> Self {
        Self::Ticket(value)
    }
}

impl From<CountResponse> for ResponseBody {
    fn from(value: CountResponse) -> Self {
        Self::Count(value)
    }
}

impl From<SecretResponse> for ResponseBody {
    fn from(value: SecretResponse) -> Self {
        Self::Secret(value)
    }
}

impl From<PairingsResponse> for ResponseBody {
    fn from(value: PairingsResponse) -> Self {
        Self::Pairings(value)
    }
}

impl From<StatusResponse> for ResponseBody {
    fn from(value: StatusResponse) -> Self {
        Self::Status(value)
    }
}

/// A tool and its arguments. Checked strictly, since a misspelt argument must not be ignored.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "tool")]
pub enum ToolCall {
    #[serde(rename = "browser_observe")]
    BrowserObserve(ObserveTool),
    #[serde(rename = "browser_inspect")]
    BrowserInspect(InspectTool),
    #[serde(rename = "browser_screenshot")]
    BrowserScreenshot(ScreenshotTool),
    #[serde(rename = "browser_act")]
    BrowserAct(ActTool),
    #[serde(rename = "browser_navigate")]
    BrowserNavigate(NavigateTool),
    #[serde(rename = "browser_wait")]
    BrowserWait(WaitTool),
    #[serde(rename = "browser_console")]
    BrowserConsole(ConsoleTool),
    #[serde(rename = "browser_network")]
    BrowserNetwork(NetworkTool),
}

impl ToolCall {
    pub fn tag(&self) -> &'static str {
        match self {
            Self::BrowserObserve(_) => "browser_observe",
            Self::BrowserInspect(_) => "browser_inspect",
            Self::BrowserScreenshot(_) => "browser_screenshot",
            Self::BrowserAct(_) => "browser_act",
            Self::BrowserNavigate(_) => "browser_navigate",
            Self::BrowserWait(_) => "browser_wait",
            Self::BrowserConsole(_) => "browser_console",
            Self::BrowserNetwork(_) => "browser_network",
        }
    }
    pub fn policy(&self) -> Policy {
        match self {
            Self::BrowserObserve(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Snapshot),
                    deadline_ms: Some(20000),
                }
            }
            Self::BrowserInspect(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Inspect),
                    deadline_ms: Some(20000),
                }
            }
            Self::BrowserScreenshot(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Screenshot),
                    deadline_ms: Some(30000),
                }
            }
            Self::BrowserAct(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Act),
                    deadline_ms: Some(55000),
                }
            }
            Self::BrowserNavigate(_) => {
                Policy {
                    writes: true,
                    capability: Some(Capability::Navigate),
                    deadline_ms: Some(55000),
                }
            }
            Self::BrowserWait(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Wait),
                    deadline_ms: Some(58000),
                }
            }
            Self::BrowserConsole(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Console),
                    deadline_ms: Some(20000),
                }
            }
            Self::BrowserNetwork(_) => {
                Policy {
                    writes: false,
                    capability: Some(Capability::Network),
                    deadline_ms: Some(20000),
                }
            }
        }
    }
    /// The elements that it names.
    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        match self {
            Self::BrowserObserve(inner) => inner.target.iter_mut().collect(),
            Self::BrowserInspect(inner) => {
                inner.target.iter_mut().chain(inner.targets.iter_mut()).collect()
            }
            Self::BrowserScreenshot(inner) => inner.target.iter_mut().collect(),
            Self::BrowserAct(_) => Vec::new(),
            Self::BrowserNavigate(_) => Vec::new(),
            Self::BrowserWait(_) => Vec::new(),
            Self::BrowserConsole(_) => Vec::new(),
            Self::BrowserNetwork(_) => Vec::new(),
        }
    }
}

impl From<ObserveTool> for ToolCall {
    fn from(value: ObserveTool) -> Self {
        Self::BrowserObserve(value)
    }
}

impl From<InspectTool> for ToolCall {
    fn from(value: InspectTool) -> Self {
        Self::BrowserInspect(value)
    }
}

impl From<ScreenshotTool> for ToolCall {
    fn from(value: ScreenshotTool) -> Self {
        Self::BrowserScreenshot(value)
    }
}

impl From<ActTool> for ToolCall {
    fn from(value: ActTool) -> Self {
        Self::BrowserAct(value)
    }
}

impl From<NavigateTool> for ToolCall {
    fn from(value: NavigateTool) -> Self {
        Self::BrowserNavigate(value)
    }
}

impl From<WaitTool> for ToolCall {
    fn from(value: WaitTool) -> Self {
        Self::BrowserWait(value)
    }
}

impl From<ConsoleTool> for ToolCall {
    fn from(value: ConsoleTool) -> Self {
        Self::BrowserConsole(value)
    }
}

impl From<NetworkTool> for ToolCall {
    fn from(value: NetworkTool) -> Self {
        Self::BrowserNetwork(value)
    }
}
