// Written by `cargo codegen` from schema/. Do not edit.

use serde::{Deserialize, Serialize};
use crate::*;
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One element: by `ref`, by `selector`, by `role` with an optional `name`, or by `text`. Toward a provider, `ref` holds its own handle.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    pub ref_: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// Clicks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClickAction {
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub button: Option<MouseButton>,
    #[serde(rename = "clickCount", skip_serializing_if = "Option::is_none")]
    pub click_count: Option<u32>,
}

/// Types key by key, after the present text unless `replace` is set. With no target, into the focused element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TypeAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub replace: bool,
}

/// Replaces a field's value at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FillAction {
    pub target: Target,
    pub value: String,
}

/// Chooses options by value or label. Toward a provider, always as `values`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SelectAction {
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

/// Sets a checkbox, radio or switch; to checked unless said otherwise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckAction {
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
}

/// Moves the pointer onto the target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HoverAction {
    pub target: Target,
}

/// Focuses the target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FocusAction {
    pub target: Target,
}

/// Presses a key or chord; with no target, on the focused element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PressAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// e.g. Control+K
    pub key: String,
}

/// Scrolls the target's pane, or the page. With a target and no delta, brings it into view.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScrollAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(rename = "deltaX", skip_serializing_if = "Option::is_none")]
    pub delta_x: Option<f64>,
    #[serde(rename = "deltaY", skip_serializing_if = "Option::is_none")]
    pub delta_y: Option<f64>,
}

/// Drags the target onto `to`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DragAction {
    pub target: Target,
    pub to: Target,
}

/// Sets files on an input, or on the one that the target opens.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UploadAction {
    pub target: Target,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// Answers the open dialog.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DialogAction {
    pub accept: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// Sets the viewport or the colour scheme, until the grant ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct EmulateAction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
    #[serde(rename = "colorScheme", skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<ColorScheme>,
}

/// An element is in a state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SelectorCondition {
    pub selector: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<SelectorState>,
}

/// The page shows a text, or does not.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextCondition {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<TextState>,
}

/// The address holds `pattern`, in which `*` stands for any text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UrlCondition {
    pub pattern: String,
}

/// The document has loaded.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadyCondition {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<ReadyState>,
}

/// The page has not changed for `quietMs`, 300 by default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StableCondition {
    #[serde(rename = "quietMs", skip_serializing_if = "Option::is_none")]
    pub quiet_ms: Option<u32>,
}

/// The generation is above `after`. When an agent leaves that out, the host puts in the last one that the agent saw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GenerationCondition {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<u32>,
}

/// A tab that the person may attach.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EmbeddedTab {
    pub id: String,
    pub title: String,
    pub url: String,
    /// It is beside the panel now.
    pub current: bool,
}

/// The plugin has loaded in the frame, which is therefore signed in. Sent once for each load.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DshReady {}
/// Asks the side panel for `dshTabs`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshListTabs {
    pub id: String,
}

/// The person sent a prompt that names this tab. Asks the side panel for `dshTicket`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshShareTab {
    pub id: String,
    pub tab: String,
    /// The tab's origin when it was picked. A tab that has left it is not shared.
    pub origin: String,
}

/// The prompt was not sent, so this ticket ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshWithdraw {
    pub ticket: String,
}

/// Answers `dshStartHost`: the host runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshHost {
    pub id: String,
    pub port: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nonce: Option<String>,
}

/// Answers any message with an id that could not be done.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshFailure {
    pub id: String,
    /// For the person.
    pub message: String,
}

/// A dev page's answer to `dshReady`, sent again if the id changes. DSH believes it only if the host lists a page with this `offerId` on the message's origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshDevPage {
    #[serde(rename = "offerId")]
    pub offer_id: String,
}

/// The tabs that may be attached.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshTabs {
    pub id: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tabs: Vec<EmbeddedTab>,
}

/// The tab is shared, with no agent yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshTicket {
    pub id: String,
    pub ticket: String,
}

/// The side panel asks for `dshHost`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DshStartHost {
    pub id: String,
    /// The person asked to pair, so a nonce is wanted.
    pub pair: bool,
}

/// A failure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BridgeError {
    pub code: ErrorCode,
    /// The cause. Text from the page is quoted as a JSON string.
    pub message: String,
    /// Whether the same call may succeed later.
    pub retryable: bool,
    /// The next step.
    pub hint: String,
}

/// A place in a script, as the browser ran it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StackFrame {
    pub url: String,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
}

/// A log line or an uncaught error.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ConsoleEntry {
    pub level: ConsoleLevel,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackFrame>,
    /// How often it came, if more than once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<u32>,
}

/// A request that failed or got a status of 400 or more.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailedRequest {
    /// Unknown for a request from before the attach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
}

/// A tab that the page opened.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenedTab {
    /// For a person's page, only its origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// A scratch popup's id, already offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

/// What else happened since the previous action or navigation began to report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    /// New errors and warnings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub console: Vec<ConsoleEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<FailedRequest>,
    /// File names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub downloads: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tabs: Vec<OpenedTab>,
    /// Work that was still running when the wait ended, such as `GET /api/slow`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pending: Vec<String>,
}

/// A screenshot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    #[serde(rename = "mediaType")]
    pub media_type: ImageType,
    pub data: String,
    pub width: u32,
    pub height: u32,
    /// What the image leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A live grant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub id: String,
    pub page: String,
    /// Left out while it is a ticket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<AgentInfo>,
}

/// A grant that has ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EndedGrant {
    pub grant: String,
    pub reason: EndReason,
}

/// The person shared a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Share {
    /// Random, at least 128 bits, chosen by the provider.
    pub grant: String,
    pub page: PageInfo,
    /// The agent that the person picked. Left out for a ticket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
}

/// A grant exists, or has got its agent. For a `person` page, a provider honours only ids from its own `share`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Granted {
    pub grant: Grant,
}

/// Ends a grant. Either side may send it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Revoke {
    pub grant: String,
    pub reason: EndReason,
}

/// The agents that a person may share with. Sent to `panel` providers on each change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Agents {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<AgentInfo>,
}

/// Replaces `welcome`'s forbidden ports.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Forbid {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<u32>,
}

/// Asks the person. A `cancel` with the same id withdraws the question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub id: String,
    pub about: ConsentKind,
    pub agent: AgentInfo,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    /// Paths under the agent's folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// The person's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub id: String,
    pub allowed: bool,
    /// For `lend`: the grant that was shared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
}

/// A page that an agent holds or may ask for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedPage {
    /// The agent's alias if it holds the page, else the id to attach it by.
    pub id: String,
    pub title: String,
    pub url: String,
    pub access: PageAccess,
    pub provider: String,
    pub held: bool,
    /// The id that the provider gave the page.
    #[serde(rename = "offerId", skip_serializing_if = "Option::is_none")]
    pub offer_id: Option<String>,
}

/// Lists this agent's pages and those on offer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ListPagesRequest {}
/// Pages.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PagesResponse {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<ListedPage>,
}

/// Takes an offered page, or a ticket's. With neither, asks the person for a tab.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AttachRequest {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
}

/// The page is now this agent's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AttachedResponse {
    pub page: ListedPage,
}

/// DSH relays the person's `@` of an offered page, and gets a ticket.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReserveRequest {
    pub page: String,
}

/// Makes a ticket for a page that this agent holds. Its own grant pauses until the ticket's ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LendRequest {
    pub page: String,
}

/// A single-use ticket.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TicketResponse {
    pub ticket: String,
}

/// Ends grants. Scratch pages stay.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ReleaseRequest {
    /// Ends all of this agent's grants.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub own: bool,
    /// Ends these tickets, attached or not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tickets: Vec<String>,
    /// A hook's parent processes, nearest first. Ends the used grants of the agents whose `clientPid` comes first here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ancestors: Vec<u32>,
}

/// Closes this agent's scratch pages, or one of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CloseRequest {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

/// How many things the request ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CountResponse {
    pub count: u32,
}

/// An agent as the person sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentInfo {
    /// Connections with the same id are one agent.
    pub id: String,
    pub kind: AgentKind,
    pub name: String,
    /// Its working folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

/// What an agent says of itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentDetails {
    pub info: AgentInfo,
    /// The program that runs the agent, so that its hooks can find it.
    #[serde(rename = "clientPid", skip_serializing_if = "Option::is_none")]
    pub client_pid: Option<u32>,
    /// DSH Web's port, which no page may then be read from.
    #[serde(rename = "dshPort", skip_serializing_if = "Option::is_none")]
    pub dsh_port: Option<u32>,
}

/// What a provider says of itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProviderDetails {
    /// Random, and the same after a reconnect, so that grants carry over.
    pub instance: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub capabilities: Vec<Capability>,
    /// Every page that it offers now, shared ones included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pages: Vec<PageInfo>,
    /// Grants that it ended while offline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ended: Vec<EndedGrant>,
    /// Calls from before the reconnect that it will still answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
}

/// Opens a connection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    #[serde(rename = "minVersion")]
    pub min_version: u32,
    #[serde(rename = "maxVersion")]
    pub max_version: u32,
    /// Name and version, for messages.
    pub software: String,
    /// Random, at least 128 bits.
    pub nonce: String,
    /// Names the secret. Left out only on the `/page` route.
    #[serde(rename = "keyId", skip_serializing_if = "Option::is_none")]
    pub key_id: Option<String>,
}

/// The host proves itself. A peer whose check of `proof` fails closes without sending more.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    /// The highest version that both speak.
    pub version: u32,
    pub software: String,
    pub nonce: String,
    /// Left out when `keyId` was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
}

/// The peer proves itself and says what it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Authenticate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<AgentDetails>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<ProviderDetails>,
}

/// The connection is ready.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// The secret was a code or nonce, now spent: keep the derived secret in its place.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub paired: bool,
    /// This provider's grants that still hold. It drops any other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grants: Vec<Grant>,
    /// Loopback ports of DSH and the host: never read, captured or operated.
    #[serde(rename = "forbiddenPorts", default, skip_serializing_if = "Vec::is_empty")]
    pub forbidden_ports: Vec<u32>,
}

/// The host's last frame before it closes the connection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub error: BridgeError,
}

/// Keeps a connection alive.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ping {}
/// Answers `ping`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pong {}
/// Lists nodes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SnapshotOperation {
    pub scope: SnapshotScope,
    /// List only this element and what it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// List only nodes whose name, text or value holds this, in any letter case, best matches first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub find: Option<String>,
    /// Do not clip prose.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "wholeText", default)]
    pub whole_text: bool,
    /// Go on where an earlier part stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<String>,
    /// Also list, marked `offscreen`, what the last actions changed out of view.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub changes: bool,
    /// Handles from the agent's last view, to be sorted into `outOfView` if they are not listed now.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watch: Vec<String>,
}

/// Nodes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SnapshotOutcome {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<PageNode>,
    /// More follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub above: Option<Outline>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub below: Option<Outline>,
    /// How many nodes `find` matched in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matches: Option<u32>,
    /// Watched elements that are still shown, but not in view.
    #[serde(rename = "outOfView", default, skip_serializing_if = "Vec::is_empty")]
    pub out_of_view: Vec<String>,
    /// How many shown frames `find` could not look into.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "unsearchedFrames", default)]
    pub unsearched_frames: u32,
}

/// Describes one element. A selector also matches a hidden one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InspectOperation {
    pub target: Target,
    /// Computed styles to read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<String>,
}

/// An element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InspectOutcome {
    pub element: ElementDetail,
}

/// Captures the viewport, an element or the whole page, with secret fields covered.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScreenshotOperation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "fullPage", default)]
    pub full_page: bool,
}

/// An image.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ScreenshotOutcome {
    pub picture: Picture,
}

/// A file's content.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UploadFile {
    pub name: String,
    #[serde(rename = "mediaType")]
    pub media_type: String,
    pub data: String,
}

/// Performs one action, checks that it took effect, and waits for the work that it set off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ActOperation {
    pub action: Action,
    /// Another action follows at once.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub more: bool,
    /// For `upload`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<UploadFile>,
    /// The origins beyond loopback that the files may go to. The input's own frame is checked against them.
    #[serde(rename = "uploadOrigins", default, skip_serializing_if = "Vec::is_empty")]
    pub upload_origins: Vec<String>,
}

/// The action took effect.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ActOutcome {
    /// Its target, with a handle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<PageNode>,
    /// The events came from script, so the page could tell and CSS hover did not apply.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub synthetic: bool,
    /// What the agent should know, such as that a pane is at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Effects>,
}

/// Loads `url`, moves in history, or with neither reloads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NavigateOperation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<HistoryStep>,
}

/// The page has loaded, or is still `loading`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NavigateOutcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Effects>,
}

/// Waits until the condition holds, across navigations. Fails with `timeout`, saying what was there instead.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaitOperation {
    pub condition: Condition,
    #[serde(rename = "timeoutMs")]
    pub timeout_ms: u32,
}

/// The condition holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WaitOutcome {
    /// For `generation`: what the new code logged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Effects>,
}

/// Reads the console buffer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ConsoleOperation {}
/// Entries, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ConsoleOutcome {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<ConsoleEntry>,
    /// Older entries that no longer fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u32>,
}

/// Reads the failed requests.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkOperation {}
/// Requests, oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkOutcome {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<FailedRequest>,
    /// Older requests that no longer fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<u32>,
}

/// Reads a script or source map of the page's own origin. The host maps stacks with it; no agent sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceOperation {
    pub url: String,
}

/// A file's text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceOutcome {
    pub text: String,
}

/// Runs an operation under a grant. A repeated id gets the first answer again, with nothing run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub id: String,
    pub grant: String,
    pub operation: Operation,
    /// The host gives up after this long.
    #[serde(rename = "timeoutMs")]
    pub timeout_ms: u32,
    /// With `runsAhead`: what the host will ask for while all goes well. The provider may run the first so many, and saves a round trip for each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub next: Vec<Operation>,
}

/// Answers `call`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CallResult {
    pub id: String,
    pub page: PageState,
    pub outcome: Outcome,
    /// If the provider went on to the call's `next`: the outcomes before the operation that `outcome` answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub done: Vec<Outcome>,
}

/// Answers a `call` whose operation succeeded, when the provider went on to its `next` and one of those failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Interrupted {
    pub id: String,
    /// The outcomes before the operation that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub done: Vec<Outcome>,
    pub error: BridgeError,
    /// As in `failure`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<PageNode>,
}

/// A call or request failed, or a frame was refused. The connection stays.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// Left out if the frame had none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub error: BridgeError,
    /// The candidates of `ambiguous_target`, the cover of `element_covered`, or near misses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<PageNode>,
}

/// Stops a call, request or question. It may still be answered.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cancel {
    pub id: String,
}

/// A page on offer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageInfo {
    /// Unique within its provider.
    pub id: String,
    pub title: String,
    pub url: String,
    pub access: PageAccess,
}

/// Offers a page, or updates its title and address.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub page: PageInfo,
}

/// The page is gone, and its grants with it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Withdraw {
    pub page: String,
}

/// Asks a scratch browser for a blank page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenPage {
    pub id: String,
}

/// Answers `openPage`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageOpened {
    pub id: String,
    pub page: PageInfo,
}

/// Closes a scratch page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClosePage {
    pub page: String,
}

/// An element or a run of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageNode {
    /// Nesting among the listed nodes.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub depth: u32,
    /// An ARIA role, or `text` or `iframe`. A `row`'s `cell`, `gridcell`, `columnheader` and `rowheader` children print on its line.
    pub role: String,
    /// The accessible name, or the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Names the element for as long as it lives, and no other element ever. The host turns it into a ref. A `text` node has that of the element around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handle: Option<String>,
    /// Print its ref.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub actionable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<NodeState>,
    /// A closed list's first labels.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// How many labels `options` leaves out.
    #[serde(rename = "moreOptions", skip_serializing_if = "Option::is_none")]
    pub more_options: Option<u32>,
    /// How many characters of `name` or `value` were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clipped: Option<u32>,
    /// Nearby text that tells a match or candidate from its look-alikes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    /// What role and name leave unsaid, such as an unnamed button's icon or the format of an empty field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

/// What lies out of view on one side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// How far it reaches, in viewport heights.
    pub screens: f64,
    /// Its first headings and landmarks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<PageNode>,
    /// It has further headings.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub more: bool,
}

/// A name and its value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

/// A box in CSS pixels, from the top left of the viewport.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// One element, in full.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ElementDetail {
    /// With its whole name and a handle.
    pub node: PageNode,
    pub tag: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// How many characters of `text` were left out.
    #[serde(rename = "textClipped", skip_serializing_if = "Option::is_none")]
    pub text_clipped: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    pub visible: bool,
    #[serde(rename = "inView")]
    pub in_view: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub styles: Vec<Pair>,
    /// `file:line`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
}

/// A dialog that blocks the page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OpenDialog {
    pub kind: DialogKind,
    pub message: String,
    #[serde(rename = "defaultText", skip_serializing_if = "Option::is_none")]
    pub default_text: Option<String>,
}

/// What keeps the dev server from building the page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BuildError {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// The page after an operation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PageState {
    /// Changes whenever all handles go stale: on a new document or a hot update.
    pub document: String,
    pub title: String,
    pub url: String,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub loading: bool,
    /// The count of hot updates and reloads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<OpenDialog>,
    #[serde(rename = "buildError", skip_serializing_if = "Option::is_none")]
    pub build_error: Option<BuildError>,
    /// An element that the person picked; sent once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picked: Option<ElementDetail>,
}

/// A lasting pairing, without its secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub id: String,
    pub name: String,
    /// Bound to the extension's origin.
    pub extension: bool,
    pub connected: bool,
}

/// Makes a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PairRequest {
    pub purpose: SecretKind,
    /// The third party's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A new secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SecretResponse {
    pub secret: String,
    pub port: u32,
    #[serde(rename = "expiresInMs", skip_serializing_if = "Option::is_none")]
    pub expires_in_ms: Option<u32>,
}

/// Lists the pairings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ListPairingsRequest {}
/// The pairings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PairingsResponse {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pairings: Vec<Pairing>,
}

/// Removes a pairing and drops its connections.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UnpairRequest {
    /// Its id or name.
    pub pairing: String,
}

/// Asks for the host's state.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StatusRequest {}
/// A connected provider.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProviderStatus {
    pub name: String,
    pub software: String,
    pub pages: u32,
    pub scratch: bool,
    pub extension: bool,
}

/// The host's state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StatusResponse {
    pub pid: u32,
    pub port: u32,
    pub software: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<AgentInfo>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub providers: Vec<ProviderStatus>,
    pub grants: u32,
}

/// Ends every grant, closes the scratch browsers and stops the host.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StopRequest {}
/// A request. A repeated id gets the first answer again, with nothing run and no lease renewed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentRequest {
    pub id: String,
    pub body: RequestBody,
}

/// Answers `request`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AgentResponse {
    pub id: String,
    pub body: ResponseBody,
}

/// Read what is in view, with refs. find: search the whole page. full: all of it. text: unclipped prose. cursor: continue.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ObserveTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub find: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub full: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub text: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
    #[serde(rename = "maxNodes", skip_serializing_if = "Option::is_none")]
    pub max_nodes: Option<u32>,
    #[serde(rename = "maxChars", skip_serializing_if = "Option::is_none")]
    pub max_chars: Option<u32>,
}

/// An element's state, attributes, box and source line. properties: CSS to compute.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct InspectTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<String>,
}

/// Image of the view, an element or the full page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ScreenshotTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "fullPage", default)]
    pub full_page: bool,
}

/// A check after the actions, on its own target or else the last action's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    pub kind: ExpectKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equals: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contains: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
}

/// Run an action, or up to 20 actions. Waits and returns what changed, so no observe is needed. target and to: {ref}, {selector}, {role,name} or {text}. fill sets value; type sends text as keys; select takes value(s) or labels.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ActTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// One item of actions
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expectation>,
}

/// Go to url, back, forward or reload; returns the view. page "new" opens a scratch page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NavigateTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<HistoryStep>,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub reload: bool,
}

/// Wait for a condition. generation: the next hot update.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaitTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    pub condition: Condition,
    #[serde(rename = "timeoutMs", skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u32>,
}

/// Console entries, with source lines.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ConsoleTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

/// Failed requests.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkTool {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

/// A tool's result as data. A node's `handle` holds its ref.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolData {
    /// The alias.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<PageState>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<PageNode>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub elements: Vec<ElementDetail>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub console: Vec<ConsoleEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<FailedRequest>,
    #[serde(rename = "stepsDone", skip_serializing_if = "Option::is_none")]
    pub steps_done: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

/// How to start a scratch browser, if the call needs one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LaunchOptions {
    #[serde(skip_serializing_if = "is_default")]
    #[serde(default)]
    pub headless: bool,
    /// The program; found by itself if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser: Option<String>,
    /// The caller's display variables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub environment: Vec<Pair>,
}

/// Calls a tool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolRequest {
    pub call: ToolCall,
    /// The client's turn id. A new one ends the grants used under the old.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<LaunchOptions>,
    /// Also return the result as data.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "withData", default)]
    pub with_data: bool,
}

/// A tool's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolResponse {
    /// What the model reads. After a failure it starts with the code.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<BridgeError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<ToolData>,
}
