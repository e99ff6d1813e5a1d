// Written by `cargo codegen` from schema/. Do not edit.

//! Frames as protobuf, and the gRPC service.
#![allow(clippy::all)]
/// One element: by `ref`, by `selector`, by `role` with an optional `name`, or by `text`. Toward a provider, `ref` holds its own handle.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Target {
    #[prost(string, optional, tag = "1")]
    pub r#ref: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub selector: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "3")]
    pub role: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "4")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "5")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
}

/// Clicks.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ClickAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// MouseButton: left, right, middle.
    #[prost(string, optional, tag = "2")]
    pub button: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(uint32, optional, tag = "3")]
    pub click_count: ::core::option::Option<u32>,
}

/// Types key by key, after the present text unless `replace` is set. With no target, into the focused element.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct TypeAction {
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(bool, optional, tag = "3")]
    pub replace: ::core::option::Option<bool>,
}

/// Replaces a field's value at once.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct FillAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub value: ::core::option::Option<::prost::alloc::string::String>,
}

/// Chooses options by value or label. Toward a provider, always as `values`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SelectAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    #[prost(string, optional, tag = "2")]
    pub value: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, repeated, tag = "3")]
    pub values: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// Sets a checkbox, radio or switch; to checked unless said otherwise.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct CheckAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    #[prost(bool, optional, tag = "2")]
    pub checked: ::core::option::Option<bool>,
}

/// Moves the pointer onto the target.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct HoverAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
}

/// Focuses the target.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct FocusAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
}

/// Presses a key or chord; with no target, on the focused element.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct PressAction {
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// Required. e.g. Control+K
    #[prost(string, optional, tag = "2")]
    pub key: ::core::option::Option<::prost::alloc::string::String>,
}

/// Scrolls the target's pane, or the page. With a target and no delta, brings it into view.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ScrollAction {
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    #[prost(double, optional, tag = "2")]
    pub delta_x: ::core::option::Option<f64>,
    #[prost(double, optional, tag = "3")]
    pub delta_y: ::core::option::Option<f64>,
}

/// Drags the target onto `to`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DragAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub to: ::core::option::Option<Target>,
}

/// Sets files on an input, or on the one that the target opens.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct UploadAction {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    #[prost(string, repeated, tag = "2")]
    pub files: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// Answers the open dialog.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DialogAction {
    /// Required.
    #[prost(bool, optional, tag = "1")]
    pub accept: ::core::option::Option<bool>,
    #[prost(string, optional, tag = "2")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
}

/// Sets the viewport or the colour scheme, until the grant ends.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct EmulateAction {
    #[prost(uint32, optional, tag = "1")]
    pub width: ::core::option::Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub height: ::core::option::Option<u32>,
    /// ColorScheme: light, dark.
    #[prost(string, optional, tag = "3")]
    pub color_scheme: ::core::option::Option<::prost::alloc::string::String>,
}

/// One action.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Action {
    #[prost(oneof = "action::Kind", tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13")]
    pub kind: ::core::option::Option<action::Kind>,
}

/// Nested message and enum types in `Action`.
pub mod action {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Click(super::ClickAction),
        #[prost(message, tag = "2")]
        Type(super::TypeAction),
        #[prost(message, tag = "3")]
        Fill(super::FillAction),
        #[prost(message, tag = "4")]
        Select(super::SelectAction),
        #[prost(message, tag = "5")]
        Check(super::CheckAction),
        #[prost(message, tag = "6")]
        Hover(super::HoverAction),
        #[prost(message, tag = "7")]
        Focus(super::FocusAction),
        #[prost(message, tag = "8")]
        Press(super::PressAction),
        #[prost(message, tag = "9")]
        Scroll(super::ScrollAction),
        #[prost(message, tag = "10")]
        Drag(super::DragAction),
        #[prost(message, tag = "11")]
        Upload(super::UploadAction),
        #[prost(message, tag = "12")]
        Dialog(super::DialogAction),
        #[prost(message, tag = "13")]
        Emulate(super::EmulateAction),
    }
}

/// An element is in a state.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SelectorCondition {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub selector: ::core::option::Option<::prost::alloc::string::String>,
    /// SelectorState: attached, visible, hidden.
    #[prost(string, optional, tag = "2")]
    pub state: ::core::option::Option<::prost::alloc::string::String>,
}

/// The page shows a text, or does not.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct TextCondition {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
    /// TextState: present, absent.
    #[prost(string, optional, tag = "2")]
    pub state: ::core::option::Option<::prost::alloc::string::String>,
}

/// The address holds `pattern`, in which `*` stands for any text.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct UrlCondition {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub pattern: ::core::option::Option<::prost::alloc::string::String>,
}

/// The document has loaded.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ReadyCondition {
    /// ReadyState: interactive, complete.
    #[prost(string, optional, tag = "1")]
    pub state: ::core::option::Option<::prost::alloc::string::String>,
}

/// The page has not changed for `quietMs`, 300 by default.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct StableCondition {
    #[prost(uint32, optional, tag = "1")]
    pub quiet_ms: ::core::option::Option<u32>,
}

/// The generation is above `after`. When an agent leaves that out, the host puts in the last one that the agent saw.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct GenerationCondition {
    #[prost(uint32, optional, tag = "1")]
    pub after: ::core::option::Option<u32>,
}

/// Something to wait for.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Condition {
    #[prost(oneof = "condition::Kind", tags = "1, 2, 3, 4, 5, 6")]
    pub kind: ::core::option::Option<condition::Kind>,
}

/// Nested message and enum types in `Condition`.
pub mod condition {
    #[derive(Clone, PartialEq, Eq, Hash, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Selector(super::SelectorCondition),
        #[prost(message, tag = "2")]
        Text(super::TextCondition),
        #[prost(message, tag = "3")]
        Url(super::UrlCondition),
        #[prost(message, tag = "4")]
        Ready(super::ReadyCondition),
        #[prost(message, tag = "5")]
        Stable(super::StableCondition),
        #[prost(message, tag = "6")]
        Generation(super::GenerationCondition),
    }
}

/// A tab that the person may attach.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct EmbeddedTab {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub title: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. It is beside the panel now.
    #[prost(bool, optional, tag = "4")]
    pub current: ::core::option::Option<bool>,
}

/// The plugin has loaded in the frame, which is therefore signed in. Sent once for each load.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshReady {}
/// Asks the side panel for `dshTabs`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshListTabs {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
}

/// The person sent a prompt that names this tab. Asks the side panel for `dshTicket`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshShareTab {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub tab: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. The tab's origin when it was picked. A tab that has left it is not shared.
    #[prost(string, optional, tag = "3")]
    pub origin: ::core::option::Option<::prost::alloc::string::String>,
}

/// The prompt was not sent, so this ticket ends.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshWithdraw {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub ticket: ::core::option::Option<::prost::alloc::string::String>,
}

/// Answers `dshStartHost`: the host runs.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshHost {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(uint32, optional, tag = "2")]
    pub port: ::core::option::Option<u32>,
    #[prost(string, optional, tag = "3")]
    pub nonce: ::core::option::Option<::prost::alloc::string::String>,
}

/// Answers any message with an id that could not be done.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshFailure {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. For the person.
    #[prost(string, optional, tag = "2")]
    pub message: ::core::option::Option<::prost::alloc::string::String>,
}

/// A dev page's answer to `dshReady`, sent again if the id changes. DSH believes it only if the host lists a page with this `offerId` on the message's origin.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshDevPage {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub offer_id: ::core::option::Option<::prost::alloc::string::String>,
}

/// The tabs that may be attached.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct DshTabs {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, repeated, tag = "2")]
    pub tabs: ::prost::alloc::vec::Vec<EmbeddedTab>,
}

/// The tab is shared, with no agent yet.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshTicket {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub ticket: ::core::option::Option<::prost::alloc::string::String>,
}

/// The side panel asks for `dshHost`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct DshStartHost {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. The person asked to pair, so a nonce is wanted.
    #[prost(bool, optional, tag = "2")]
    pub pair: ::core::option::Option<bool>,
}

/// DSH Web to the window around it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct FromDshFrame {
    #[prost(oneof = "from_dsh_frame::Type", tags = "1, 2, 3, 4, 5, 6")]
    pub r#type: ::core::option::Option<from_dsh_frame::Type>,
}

/// Nested message and enum types in `FromDshFrame`.
pub mod from_dsh_frame {
    #[derive(Clone, PartialEq, Eq, Hash, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        DshReady(super::DshReady),
        #[prost(message, tag = "2")]
        DshListTabs(super::DshListTabs),
        #[prost(message, tag = "3")]
        DshShareTab(super::DshShareTab),
        #[prost(message, tag = "4")]
        DshWithdraw(super::DshWithdraw),
        #[prost(message, tag = "5")]
        DshHost(super::DshHost),
        #[prost(message, tag = "6")]
        DshFailure(super::DshFailure),
    }
}

/// The window around DSH Web to it. Only `dshDevPage` is taken from an origin other than the extension's.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToDshFrame {
    #[prost(oneof = "to_dsh_frame::Type", tags = "1, 2, 3, 4, 5")]
    pub r#type: ::core::option::Option<to_dsh_frame::Type>,
}

/// Nested message and enum types in `ToDshFrame`.
pub mod to_dsh_frame {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        DshDevPage(super::DshDevPage),
        #[prost(message, tag = "2")]
        DshTabs(super::DshTabs),
        #[prost(message, tag = "3")]
        DshTicket(super::DshTicket),
        #[prost(message, tag = "4")]
        DshStartHost(super::DshStartHost),
        #[prost(message, tag = "5")]
        DshFailure(super::DshFailure),
    }
}

/// A failure.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct BridgeError {
    /// Required. ErrorCode: bridge_disconnected, grant_expired, tab_closed, unsupported_page, debugger_busy, debugger_detached, navigation_requires_confirmation, stale_element, timeout, protocol_mismatch, permission_denied, internal, dsh_unavailable, local_access_blocked, embedding_blocked, target_disconnected, unsupported_operation, postcondition_failed, input_not_applied, invalid_value, element_not_found, ambiguous_target, element_covered, element_disabled, element_not_visible, element_unstable, no_page, dialog_open, page_crashed, navigation_failed, outcome_unknown, cancelled, limit_exceeded, port_in_use, browser_unavailable, build_failed.
    #[prost(string, optional, tag = "1")]
    pub code: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. The cause. Text from the page is quoted as a JSON string.
    #[prost(string, optional, tag = "2")]
    pub message: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. Whether the same call may succeed later.
    #[prost(bool, optional, tag = "3")]
    pub retryable: ::core::option::Option<bool>,
    /// Required. The next step.
    #[prost(string, optional, tag = "4")]
    pub hint: ::core::option::Option<::prost::alloc::string::String>,
}

/// A place in a script, as the browser ran it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct StackFrame {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. From 1.
    #[prost(uint32, optional, tag = "2")]
    pub line: ::core::option::Option<u32>,
    /// Required. From 1.
    #[prost(uint32, optional, tag = "3")]
    pub column: ::core::option::Option<u32>,
    #[prost(string, optional, tag = "4")]
    pub function: ::core::option::Option<::prost::alloc::string::String>,
}

/// A log line or an uncaught error.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ConsoleEntry {
    /// Required. ConsoleLevel: error, warning, info, debug.
    #[prost(string, optional, tag = "1")]
    pub level: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, repeated, tag = "3")]
    pub stack: ::prost::alloc::vec::Vec<StackFrame>,
    /// How often it came, if more than once.
    #[prost(uint32, optional, tag = "4")]
    pub count: ::core::option::Option<u32>,
    #[prost(uint32, optional, tag = "5")]
    pub generation: ::core::option::Option<u32>,
}

/// A request that failed or got a status of 400 or more.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct FailedRequest {
    /// Unknown for a request from before the attach.
    #[prost(string, optional, tag = "1")]
    pub method: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(uint32, optional, tag = "3")]
    pub status: ::core::option::Option<u32>,
    #[prost(string, optional, tag = "4")]
    pub cause: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(uint32, optional, tag = "5")]
    pub count: ::core::option::Option<u32>,
}

/// A tab that the page opened.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct OpenedTab {
    /// For a person's page, only its origin.
    #[prost(string, optional, tag = "1")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// A scratch popup's id, already offered.
    #[prost(string, optional, tag = "2")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// What else happened since the previous action or navigation began to report.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Effects {
    /// New errors and warnings.
    #[prost(message, repeated, tag = "1")]
    pub console: ::prost::alloc::vec::Vec<ConsoleEntry>,
    #[prost(message, repeated, tag = "2")]
    pub requests: ::prost::alloc::vec::Vec<FailedRequest>,
    /// File names.
    #[prost(string, repeated, tag = "3")]
    pub downloads: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    #[prost(message, repeated, tag = "4")]
    pub tabs: ::prost::alloc::vec::Vec<OpenedTab>,
    /// Work that was still running when the wait ended, such as `GET /api/slow`.
    #[prost(string, repeated, tag = "5")]
    pub pending: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// A screenshot.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Picture {
    /// Required. ImageType: image/jpeg, image/png.
    #[prost(string, optional, tag = "1")]
    pub media_type: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(bytes = "vec", optional, tag = "2")]
    pub data: ::core::option::Option<::prost::alloc::vec::Vec<u8>>,
    /// Required.
    #[prost(uint32, optional, tag = "3")]
    pub width: ::core::option::Option<u32>,
    /// Required.
    #[prost(uint32, optional, tag = "4")]
    pub height: ::core::option::Option<u32>,
    /// What the image leaves out.
    #[prost(string, optional, tag = "5")]
    pub note: ::core::option::Option<::prost::alloc::string::String>,
}

/// Agent to host.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct FromAgent {
    #[prost(oneof = "from_agent::Type", tags = "1, 2, 3, 4, 5")]
    pub r#type: ::core::option::Option<from_agent::Type>,
}

/// Nested message and enum types in `FromAgent`.
pub mod from_agent {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        Hello(super::Hello),
        #[prost(message, tag = "2")]
        Authenticate(super::Authenticate),
        #[prost(message, tag = "3")]
        Ping(super::Ping),
        #[prost(message, tag = "4")]
        Request(super::AgentRequest),
        #[prost(message, tag = "5")]
        Cancel(super::Cancel),
    }
}

/// Host to agent.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToAgent {
    #[prost(oneof = "to_agent::Type", tags = "1, 2, 3, 4, 5, 6")]
    pub r#type: ::core::option::Option<to_agent::Type>,
}

/// Nested message and enum types in `ToAgent`.
pub mod to_agent {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        Challenge(super::Challenge),
        #[prost(message, tag = "2")]
        Welcome(super::Welcome),
        #[prost(message, tag = "3")]
        Refusal(super::Refusal),
        #[prost(message, tag = "4")]
        Pong(super::Pong),
        #[prost(message, tag = "5")]
        Response(super::AgentResponse),
        #[prost(message, tag = "6")]
        Failure(super::Failure),
    }
}

/// Provider to host.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct FromProvider {
    #[prost(
        oneof = "from_provider::Type",
        tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12"
    )]
    pub r#type: ::core::option::Option<from_provider::Type>,
}

/// Nested message and enum types in `FromProvider`.
pub mod from_provider {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        Hello(super::Hello),
        #[prost(message, tag = "2")]
        Authenticate(super::Authenticate),
        #[prost(message, tag = "3")]
        Ping(super::Ping),
        #[prost(message, tag = "4")]
        Offer(super::Offer),
        #[prost(message, tag = "5")]
        Withdraw(super::Withdraw),
        #[prost(message, tag = "6")]
        Share(super::Share),
        #[prost(message, tag = "7")]
        Revoke(super::Revoke),
        #[prost(message, tag = "8")]
        Answer(super::Answer),
        #[prost(message, tag = "9")]
        PageOpened(super::PageOpened),
        #[prost(message, tag = "10")]
        Result(super::CallResult),
        #[prost(message, tag = "11")]
        Failure(super::Failure),
        #[prost(message, tag = "12")]
        Interrupted(super::Interrupted),
    }
}

/// Host to provider.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToProvider {
    #[prost(
        oneof = "to_provider::Type",
        tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14"
    )]
    pub r#type: ::core::option::Option<to_provider::Type>,
}

/// Nested message and enum types in `ToProvider`.
pub mod to_provider {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Type {
        #[prost(message, tag = "1")]
        Challenge(super::Challenge),
        #[prost(message, tag = "2")]
        Welcome(super::Welcome),
        #[prost(message, tag = "3")]
        Refusal(super::Refusal),
        #[prost(message, tag = "4")]
        Pong(super::Pong),
        #[prost(message, tag = "5")]
        Granted(super::Granted),
        #[prost(message, tag = "6")]
        Revoke(super::Revoke),
        #[prost(message, tag = "7")]
        Agents(super::Agents),
        #[prost(message, tag = "8")]
        Forbid(super::Forbid),
        #[prost(message, tag = "9")]
        Ask(super::Ask),
        #[prost(message, tag = "10")]
        OpenPage(super::OpenPage),
        #[prost(message, tag = "11")]
        ClosePage(super::ClosePage),
        #[prost(message, tag = "12")]
        Call(super::Call),
        #[prost(message, tag = "13")]
        Cancel(super::Cancel),
        #[prost(message, tag = "14")]
        Failure(super::Failure),
    }
}

/// A live grant.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Grant {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    /// Left out while it is a ticket.
    #[prost(message, optional, tag = "3")]
    pub agent: ::core::option::Option<AgentInfo>,
}

/// A grant that has ended.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct EndedGrant {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub grant: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. EndReason: released, stopped, idle, expired, tabClosed, navigated, disconnected.
    #[prost(string, optional, tag = "2")]
    pub reason: ::core::option::Option<::prost::alloc::string::String>,
}

/// The person shared a page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Share {
    /// Required. Random, at least 128 bits, chosen by the provider.
    #[prost(string, optional, tag = "1")]
    pub grant: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub page: ::core::option::Option<PageInfo>,
    /// The agent that the person picked. Left out for a ticket.
    #[prost(string, optional, tag = "3")]
    pub agent: ::core::option::Option<::prost::alloc::string::String>,
}

/// A grant exists, or has got its agent. For a `person` page, a provider honours only ids from its own `share`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Granted {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub grant: ::core::option::Option<Grant>,
}

/// Ends a grant. Either side may send it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Revoke {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub grant: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. EndReason: released, stopped, idle, expired, tabClosed, navigated, disconnected.
    #[prost(string, optional, tag = "2")]
    pub reason: ::core::option::Option<::prost::alloc::string::String>,
}

/// The agents that a person may share with. Sent to `panel` providers on each change.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Agents {
    #[prost(message, repeated, tag = "1")]
    pub agents: ::prost::alloc::vec::Vec<AgentInfo>,
}

/// Replaces `welcome`'s forbidden ports.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Forbid {
    #[prost(uint32, repeated, tag = "1")]
    pub ports: ::prost::alloc::vec::Vec<u32>,
}

/// Asks the person. A `cancel` with the same id withdraws the question.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Ask {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. ConsentKind: share, upload, lend.
    #[prost(string, optional, tag = "2")]
    pub about: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "3")]
    pub agent: ::core::option::Option<AgentInfo>,
    #[prost(string, optional, tag = "4")]
    pub grant: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "5")]
    pub origin: ::core::option::Option<::prost::alloc::string::String>,
    /// Paths under the agent's folder.
    #[prost(string, repeated, tag = "6")]
    pub files: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// The person's answer.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Answer {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(bool, optional, tag = "2")]
    pub allowed: ::core::option::Option<bool>,
    /// For `lend`: the grant that was shared.
    #[prost(string, optional, tag = "3")]
    pub ticket: ::core::option::Option<::prost::alloc::string::String>,
}

/// A page that an agent holds or may ask for.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ListedPage {
    /// Required. The agent's alias if it holds the page, else the id to attach it by.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub title: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. PageAccess: person, mention, open, scratch.
    #[prost(string, optional, tag = "4")]
    pub access: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "5")]
    pub provider: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(bool, optional, tag = "6")]
    pub held: ::core::option::Option<bool>,
    /// The id that the provider gave the page.
    #[prost(string, optional, tag = "7")]
    pub offer_id: ::core::option::Option<::prost::alloc::string::String>,
}

/// Lists this agent's pages and those on offer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ListPagesRequest {}
/// Pages.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct PagesResponse {
    #[prost(message, repeated, tag = "1")]
    pub pages: ::prost::alloc::vec::Vec<ListedPage>,
}

/// Takes an offered page, or a ticket's. With neither, asks the person for a tab.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct AttachRequest {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub ticket: ::core::option::Option<::prost::alloc::string::String>,
}

/// The page is now this agent's.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct AttachedResponse {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub page: ::core::option::Option<ListedPage>,
}

/// DSH relays the person's `@` of an offered page, and gets a ticket.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ReserveRequest {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// Makes a ticket for a page that this agent holds. Its own grant pauses until the ticket's ends.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct LendRequest {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// A single-use ticket.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct TicketResponse {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub ticket: ::core::option::Option<::prost::alloc::string::String>,
}

/// Ends grants. Scratch pages stay.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ReleaseRequest {
    /// Ends all of this agent's grants.
    #[prost(bool, optional, tag = "1")]
    pub own: ::core::option::Option<bool>,
    /// Ends these tickets, attached or not.
    #[prost(string, repeated, tag = "2")]
    pub tickets: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    /// A hook's parent processes, nearest first. Ends the used grants of the agents whose `clientPid` comes first here.
    #[prost(uint32, repeated, tag = "3")]
    pub ancestors: ::prost::alloc::vec::Vec<u32>,
}

/// Closes this agent's scratch pages, or one of them.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct CloseRequest {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// How many things the request ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct CountResponse {
    /// Required.
    #[prost(uint32, optional, tag = "1")]
    pub count: ::core::option::Option<u32>,
}

/// An agent as the person sees it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct AgentInfo {
    /// Required. Connections with the same id are one agent.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. AgentKind: mcp, shell, dsh, control.
    #[prost(string, optional, tag = "2")]
    pub kind: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Its working folder.
    #[prost(string, optional, tag = "4")]
    pub folder: ::core::option::Option<::prost::alloc::string::String>,
}

/// What an agent says of itself.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct AgentDetails {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub info: ::core::option::Option<AgentInfo>,
    /// The program that runs the agent, so that its hooks can find it.
    #[prost(uint32, optional, tag = "2")]
    pub client_pid: ::core::option::Option<u32>,
    /// DSH Web's port, which no page may then be read from.
    #[prost(uint32, optional, tag = "3")]
    pub dsh_port: ::core::option::Option<u32>,
}

/// What a provider says of itself.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ProviderDetails {
    /// Required. Random, and the same after a reconnect, so that grants carry over.
    #[prost(string, optional, tag = "1")]
    pub instance: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Capability: snapshot, inspect, screenshot, act, navigate, wait, console, network, trustedInput, dialogs, files, emulate, closedShadow, crossOriginFrames, hmr, sources, panel, runsAhead.
    #[prost(string, repeated, tag = "3")]
    pub capabilities: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    /// Every page that it offers now, shared ones included.
    #[prost(message, repeated, tag = "4")]
    pub pages: ::prost::alloc::vec::Vec<PageInfo>,
    /// Grants that it ended while offline.
    #[prost(message, repeated, tag = "5")]
    pub ended: ::prost::alloc::vec::Vec<EndedGrant>,
    /// Calls from before the reconnect that it will still answer.
    #[prost(string, repeated, tag = "6")]
    pub calls: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// Opens a connection.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Hello {
    /// Required.
    #[prost(uint32, optional, tag = "1")]
    pub min_version: ::core::option::Option<u32>,
    /// Required.
    #[prost(uint32, optional, tag = "2")]
    pub max_version: ::core::option::Option<u32>,
    /// Required. Name and version, for messages.
    #[prost(string, optional, tag = "3")]
    pub software: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. Random, at least 128 bits.
    #[prost(string, optional, tag = "4")]
    pub nonce: ::core::option::Option<::prost::alloc::string::String>,
    /// Names the secret. Left out only on the `/page` route.
    #[prost(string, optional, tag = "5")]
    pub key_id: ::core::option::Option<::prost::alloc::string::String>,
}

/// The host proves itself. A peer whose check of `proof` fails closes without sending more.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Challenge {
    /// Required. The highest version that both speak.
    #[prost(uint32, optional, tag = "1")]
    pub version: ::core::option::Option<u32>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub software: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub nonce: ::core::option::Option<::prost::alloc::string::String>,
    /// Left out when `keyId` was.
    #[prost(string, optional, tag = "4")]
    pub proof: ::core::option::Option<::prost::alloc::string::String>,
}

/// The peer proves itself and says what it is.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Authenticate {
    #[prost(string, optional, tag = "1")]
    pub proof: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub agent: ::core::option::Option<AgentDetails>,
    #[prost(message, optional, tag = "3")]
    pub provider: ::core::option::Option<ProviderDetails>,
}

/// The connection is ready.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Welcome {
    /// The secret was a code or nonce, now spent: keep the derived secret in its place.
    #[prost(bool, optional, tag = "1")]
    pub paired: ::core::option::Option<bool>,
    /// This provider's grants that still hold. It drops any other.
    #[prost(message, repeated, tag = "2")]
    pub grants: ::prost::alloc::vec::Vec<Grant>,
    /// Loopback ports of DSH and the host: never read, captured or operated.
    #[prost(uint32, repeated, tag = "3")]
    pub forbidden_ports: ::prost::alloc::vec::Vec<u32>,
}

/// The host's last frame before it closes the connection.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Refusal {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub error: ::core::option::Option<BridgeError>,
}

/// Keeps a connection alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Ping {}
/// Answers `ping`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Pong {}
/// Lists nodes.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SnapshotOperation {
    /// Required. SnapshotScope: view, page.
    #[prost(string, optional, tag = "1")]
    pub scope: ::core::option::Option<::prost::alloc::string::String>,
    /// List only this element and what it holds.
    #[prost(message, optional, tag = "2")]
    pub target: ::core::option::Option<Target>,
    /// List only nodes whose name, text or value holds this, in any letter case, best matches first.
    #[prost(string, optional, tag = "3")]
    pub find: ::core::option::Option<::prost::alloc::string::String>,
    /// Do not clip prose.
    #[prost(bool, optional, tag = "4")]
    pub whole_text: ::core::option::Option<bool>,
    /// Go on where an earlier part stopped.
    #[prost(string, optional, tag = "5")]
    pub resume: ::core::option::Option<::prost::alloc::string::String>,
    /// Also list, marked `offscreen`, what the last actions changed out of view.
    #[prost(bool, optional, tag = "6")]
    pub changes: ::core::option::Option<bool>,
    /// Handles from the agent's last view, to be sorted into `outOfView` if they are not listed now.
    #[prost(string, repeated, tag = "7")]
    pub watch: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// Nodes.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct SnapshotOutcome {
    #[prost(message, repeated, tag = "1")]
    pub nodes: ::prost::alloc::vec::Vec<PageNode>,
    /// More follows.
    #[prost(string, optional, tag = "2")]
    pub resume: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "3")]
    pub above: ::core::option::Option<Outline>,
    #[prost(message, optional, tag = "4")]
    pub below: ::core::option::Option<Outline>,
    /// How many nodes `find` matched in all.
    #[prost(uint32, optional, tag = "5")]
    pub matches: ::core::option::Option<u32>,
    /// Watched elements that are still shown, but not in view.
    #[prost(string, repeated, tag = "6")]
    pub out_of_view: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    /// How many shown frames `find` could not look into.
    #[prost(uint32, optional, tag = "7")]
    pub unsearched_frames: ::core::option::Option<u32>,
}

/// Describes one element. A selector also matches a hidden one.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct InspectOperation {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    /// Computed styles to read.
    #[prost(string, repeated, tag = "2")]
    pub properties: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// An element.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct InspectOutcome {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub element: ::core::option::Option<ElementDetail>,
}

/// Captures the viewport, an element or the whole page, with secret fields covered.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ScreenshotOperation {
    #[prost(message, optional, tag = "1")]
    pub target: ::core::option::Option<Target>,
    #[prost(bool, optional, tag = "2")]
    pub full_page: ::core::option::Option<bool>,
}

/// An image.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ScreenshotOutcome {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub picture: ::core::option::Option<Picture>,
}

/// A file's content.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct UploadFile {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub media_type: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(bytes = "vec", optional, tag = "3")]
    pub data: ::core::option::Option<::prost::alloc::vec::Vec<u8>>,
}

/// Performs one action, checks that it took effect, and waits for the work that it set off.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ActOperation {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub action: ::core::option::Option<Action>,
    /// Another action follows at once.
    #[prost(bool, optional, tag = "2")]
    pub more: ::core::option::Option<bool>,
    /// For `upload`.
    #[prost(message, repeated, tag = "3")]
    pub files: ::prost::alloc::vec::Vec<UploadFile>,
    /// The origins beyond loopback that the files may go to. The input's own frame is checked against them.
    #[prost(string, repeated, tag = "4")]
    pub upload_origins: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// The action took effect.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ActOutcome {
    /// Its target, with a handle.
    #[prost(message, optional, tag = "1")]
    pub element: ::core::option::Option<PageNode>,
    /// The events came from script, so the page could tell and CSS hover did not apply.
    #[prost(bool, optional, tag = "2")]
    pub synthetic: ::core::option::Option<bool>,
    /// What the agent should know, such as that a pane is at its end.
    #[prost(string, optional, tag = "3")]
    pub note: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "4")]
    pub effects: ::core::option::Option<Effects>,
}

/// Loads `url`, moves in history, or with neither reloads.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct NavigateOperation {
    #[prost(string, optional, tag = "1")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// HistoryStep: back, forward.
    #[prost(string, optional, tag = "2")]
    pub history: ::core::option::Option<::prost::alloc::string::String>,
}

/// The page has loaded, or is still `loading`.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct NavigateOutcome {
    #[prost(message, optional, tag = "1")]
    pub effects: ::core::option::Option<Effects>,
}

/// Waits until the condition holds, across navigations. Fails with `timeout`, saying what was there instead.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct WaitOperation {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub condition: ::core::option::Option<Condition>,
    /// Required.
    #[prost(uint32, optional, tag = "2")]
    pub timeout_ms: ::core::option::Option<u32>,
}

/// The condition holds.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct WaitOutcome {
    /// For `generation`: what the new code logged.
    #[prost(message, optional, tag = "1")]
    pub effects: ::core::option::Option<Effects>,
}

/// Reads the console buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ConsoleOperation {}
/// Entries, oldest first.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ConsoleOutcome {
    #[prost(message, repeated, tag = "1")]
    pub entries: ::prost::alloc::vec::Vec<ConsoleEntry>,
    /// Older entries that no longer fit.
    #[prost(uint32, optional, tag = "2")]
    pub dropped: ::core::option::Option<u32>,
}

/// Reads the failed requests.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct NetworkOperation {}
/// Requests, oldest first.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct NetworkOutcome {
    #[prost(message, repeated, tag = "1")]
    pub requests: ::prost::alloc::vec::Vec<FailedRequest>,
    /// Older requests that no longer fit.
    #[prost(uint32, optional, tag = "2")]
    pub dropped: ::core::option::Option<u32>,
}

/// Reads a script or source map of the page's own origin. The host maps stacks with it; no agent sees it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SourceOperation {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
}

/// A file's text.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SourceOutcome {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
}

/// What the host asks of a page.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Operation {
    #[prost(oneof = "operation::Kind", tags = "1, 2, 3, 4, 5, 6, 7, 8, 9")]
    pub kind: ::core::option::Option<operation::Kind>,
}

/// Nested message and enum types in `Operation`.
pub mod operation {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Snapshot(super::SnapshotOperation),
        #[prost(message, tag = "2")]
        Inspect(super::InspectOperation),
        #[prost(message, tag = "3")]
        Screenshot(super::ScreenshotOperation),
        #[prost(message, tag = "4")]
        Act(super::ActOperation),
        #[prost(message, tag = "5")]
        Navigate(super::NavigateOperation),
        #[prost(message, tag = "6")]
        Wait(super::WaitOperation),
        #[prost(message, tag = "7")]
        Console(super::ConsoleOperation),
        #[prost(message, tag = "8")]
        Network(super::NetworkOperation),
        #[prost(message, tag = "9")]
        Source(super::SourceOperation),
    }
}

/// What an operation gave. Its kind is the operation's.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Outcome {
    #[prost(oneof = "outcome::Kind", tags = "1, 2, 3, 4, 5, 6, 7, 8, 9")]
    pub kind: ::core::option::Option<outcome::Kind>,
}

/// Nested message and enum types in `Outcome`.
pub mod outcome {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Snapshot(super::SnapshotOutcome),
        #[prost(message, tag = "2")]
        Inspect(super::InspectOutcome),
        #[prost(message, tag = "3")]
        Screenshot(super::ScreenshotOutcome),
        #[prost(message, tag = "4")]
        Act(super::ActOutcome),
        #[prost(message, tag = "5")]
        Navigate(super::NavigateOutcome),
        #[prost(message, tag = "6")]
        Wait(super::WaitOutcome),
        #[prost(message, tag = "7")]
        Console(super::ConsoleOutcome),
        #[prost(message, tag = "8")]
        Network(super::NetworkOutcome),
        #[prost(message, tag = "9")]
        Source(super::SourceOutcome),
    }
}

/// Runs an operation under a grant. A repeated id gets the first answer again, with nothing run.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Call {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub grant: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "3")]
    pub operation: ::core::option::Option<Operation>,
    /// Required. The host gives up after this long.
    #[prost(uint32, optional, tag = "4")]
    pub timeout_ms: ::core::option::Option<u32>,
    /// With `runsAhead`: what the host will ask for while all goes well. The provider may run the first so many, and saves a round trip for each.
    #[prost(message, repeated, tag = "5")]
    pub next: ::prost::alloc::vec::Vec<Operation>,
}

/// Answers `call`.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct CallResult {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub page: ::core::option::Option<PageState>,
    /// Required.
    #[prost(message, optional, tag = "3")]
    pub outcome: ::core::option::Option<Outcome>,
    /// If the provider went on to the call's `next`: the outcomes before the operation that `outcome` answers.
    #[prost(message, repeated, tag = "4")]
    pub done: ::prost::alloc::vec::Vec<Outcome>,
}

/// Answers a `call` whose operation succeeded, when the provider went on to its `next` and one of those failed.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Interrupted {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// The outcomes before the operation that failed.
    #[prost(message, repeated, tag = "2")]
    pub done: ::prost::alloc::vec::Vec<Outcome>,
    /// Required.
    #[prost(message, optional, tag = "3")]
    pub error: ::core::option::Option<BridgeError>,
    /// As in `failure`.
    #[prost(message, repeated, tag = "4")]
    pub nodes: ::prost::alloc::vec::Vec<PageNode>,
}

/// A call or request failed, or a frame was refused. The connection stays.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Failure {
    /// Left out if the frame had none.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub error: ::core::option::Option<BridgeError>,
    /// The candidates of `ambiguous_target`, the cover of `element_covered`, or near misses.
    #[prost(message, repeated, tag = "3")]
    pub nodes: ::prost::alloc::vec::Vec<PageNode>,
}

/// Stops a call, request or question. It may still be answered.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Cancel {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
}

/// A page on offer.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct PageInfo {
    /// Required. Unique within its provider.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub title: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. PageAccess: person, mention, open, scratch.
    #[prost(string, optional, tag = "4")]
    pub access: ::core::option::Option<::prost::alloc::string::String>,
}

/// Offers a page, or updates its title and address.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Offer {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub page: ::core::option::Option<PageInfo>,
}

/// The page is gone, and its grants with it.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Withdraw {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// Asks a scratch browser for a blank page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct OpenPage {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
}

/// Answers `openPage`.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct PageOpened {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub page: ::core::option::Option<PageInfo>,
}

/// Closes a scratch page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ClosePage {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
}

/// An element or a run of text.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct PageNode {
    /// Nesting among the listed nodes.
    #[prost(uint32, optional, tag = "1")]
    pub depth: ::core::option::Option<u32>,
    /// Required. An ARIA role, or `text` or `iframe`. A `row`'s `cell`, `gridcell`, `columnheader` and `rowheader` children print on its line.
    #[prost(string, optional, tag = "2")]
    pub role: ::core::option::Option<::prost::alloc::string::String>,
    /// The accessible name, or the text.
    #[prost(string, optional, tag = "3")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Names the element for as long as it lives, and no other element ever. The host turns it into a ref. A `text` node has that of the element around it.
    #[prost(string, optional, tag = "4")]
    pub handle: ::core::option::Option<::prost::alloc::string::String>,
    /// Print its ref.
    #[prost(bool, optional, tag = "5")]
    pub actionable: ::core::option::Option<bool>,
    #[prost(string, optional, tag = "6")]
    pub value: ::core::option::Option<::prost::alloc::string::String>,
    /// NodeState: disabled, readonly, required, invalid, checked, mixed, pressed, selected, current, expanded, collapsed, focused, busy, modal, secret, clickable, draggable, offscreen, unreachable, more-above, more-below, more-left, more-right.
    #[prost(string, repeated, tag = "7")]
    pub states: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    /// A closed list's first labels.
    #[prost(string, repeated, tag = "8")]
    pub options: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
    /// How many labels `options` leaves out.
    #[prost(uint32, optional, tag = "9")]
    pub more_options: ::core::option::Option<u32>,
    /// How many characters of `name` or `value` were left out.
    #[prost(uint32, optional, tag = "10")]
    pub clipped: ::core::option::Option<u32>,
    /// Nearby text that tells a match or candidate from its look-alikes.
    #[prost(string, optional, tag = "11")]
    pub context: ::core::option::Option<::prost::alloc::string::String>,
    /// What role and name leave unsaid, such as an unnamed button's icon or the format of an empty field.
    #[prost(string, optional, tag = "12")]
    pub hint: ::core::option::Option<::prost::alloc::string::String>,
}

/// What lies out of view on one side.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct Outline {
    /// Required. How far it reaches, in viewport heights.
    #[prost(double, optional, tag = "1")]
    pub screens: ::core::option::Option<f64>,
    /// Its first headings and landmarks.
    #[prost(message, repeated, tag = "2")]
    pub nodes: ::prost::alloc::vec::Vec<PageNode>,
    /// It has further headings.
    #[prost(bool, optional, tag = "3")]
    pub more: ::core::option::Option<bool>,
}

/// A name and its value.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Pair {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub value: ::core::option::Option<::prost::alloc::string::String>,
}

/// A box in CSS pixels, from the top left of the viewport.
#[derive(Clone, Copy, PartialEq, ::prost::Message)]
pub struct Rect {
    /// Required.
    #[prost(double, optional, tag = "1")]
    pub x: ::core::option::Option<f64>,
    /// Required.
    #[prost(double, optional, tag = "2")]
    pub y: ::core::option::Option<f64>,
    /// Required.
    #[prost(double, optional, tag = "3")]
    pub width: ::core::option::Option<f64>,
    /// Required.
    #[prost(double, optional, tag = "4")]
    pub height: ::core::option::Option<f64>,
}

/// One element, in full.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ElementDetail {
    /// Required. With its whole name and a handle.
    #[prost(message, optional, tag = "1")]
    pub node: ::core::option::Option<PageNode>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub tag: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, repeated, tag = "3")]
    pub attributes: ::prost::alloc::vec::Vec<Pair>,
    #[prost(string, optional, tag = "4")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
    /// How many characters of `text` were left out.
    #[prost(uint32, optional, tag = "5")]
    pub text_clipped: ::core::option::Option<u32>,
    #[prost(message, optional, tag = "6")]
    pub rect: ::core::option::Option<Rect>,
    /// Required.
    #[prost(bool, optional, tag = "7")]
    pub visible: ::core::option::Option<bool>,
    /// Required.
    #[prost(bool, optional, tag = "8")]
    pub in_view: ::core::option::Option<bool>,
    #[prost(message, repeated, tag = "9")]
    pub styles: ::prost::alloc::vec::Vec<Pair>,
    /// `file:line`.
    #[prost(string, optional, tag = "10")]
    pub source: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "11")]
    pub component: ::core::option::Option<::prost::alloc::string::String>,
}

/// A dialog that blocks the page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct OpenDialog {
    /// Required. DialogKind: alert, confirm, prompt, beforeunload.
    #[prost(string, optional, tag = "1")]
    pub kind: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub message: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "3")]
    pub default_text: ::core::option::Option<::prost::alloc::string::String>,
}

/// What keeps the dev server from building the page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct BuildError {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub message: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub file: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(uint32, optional, tag = "3")]
    pub line: ::core::option::Option<u32>,
}

/// The page after an operation.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct PageState {
    /// Required. Changes whenever all handles go stale: on a new document or a hot update.
    #[prost(string, optional, tag = "1")]
    pub document: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub title: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(bool, optional, tag = "4")]
    pub loading: ::core::option::Option<bool>,
    /// The count of hot updates and reloads.
    #[prost(uint32, optional, tag = "5")]
    pub generation: ::core::option::Option<u32>,
    #[prost(message, optional, tag = "6")]
    pub dialog: ::core::option::Option<OpenDialog>,
    #[prost(message, optional, tag = "7")]
    pub build_error: ::core::option::Option<BuildError>,
    /// An element that the person picked; sent once.
    #[prost(message, optional, tag = "8")]
    pub picked: ::core::option::Option<ElementDetail>,
}

/// A lasting pairing, without its secret.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Pairing {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Required. Bound to the extension's origin.
    #[prost(bool, optional, tag = "3")]
    pub extension: ::core::option::Option<bool>,
    /// Required.
    #[prost(bool, optional, tag = "4")]
    pub connected: ::core::option::Option<bool>,
}

/// Makes a secret.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct PairRequest {
    /// Required. SecretKind: code, nonce, provider.
    #[prost(string, optional, tag = "1")]
    pub purpose: ::core::option::Option<::prost::alloc::string::String>,
    /// The third party's name.
    #[prost(string, optional, tag = "2")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
}

/// A new secret.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct SecretResponse {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub secret: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(uint32, optional, tag = "2")]
    pub port: ::core::option::Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub expires_in_ms: ::core::option::Option<u32>,
}

/// Lists the pairings.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ListPairingsRequest {}
/// The pairings.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct PairingsResponse {
    #[prost(message, repeated, tag = "1")]
    pub pairings: ::prost::alloc::vec::Vec<Pairing>,
}

/// Removes a pairing and drops its connections.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct UnpairRequest {
    /// Required. Its id or name.
    #[prost(string, optional, tag = "1")]
    pub pairing: ::core::option::Option<::prost::alloc::string::String>,
}

/// Asks for the host's state.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct StatusRequest {}
/// A connected provider.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ProviderStatus {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub name: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(string, optional, tag = "2")]
    pub software: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(uint32, optional, tag = "3")]
    pub pages: ::core::option::Option<u32>,
    /// Required.
    #[prost(bool, optional, tag = "4")]
    pub scratch: ::core::option::Option<bool>,
    /// Required.
    #[prost(bool, optional, tag = "5")]
    pub extension: ::core::option::Option<bool>,
}

/// The host's state.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct StatusResponse {
    /// Required.
    #[prost(uint32, optional, tag = "1")]
    pub pid: ::core::option::Option<u32>,
    /// Required.
    #[prost(uint32, optional, tag = "2")]
    pub port: ::core::option::Option<u32>,
    /// Required.
    #[prost(string, optional, tag = "3")]
    pub software: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, repeated, tag = "4")]
    pub agents: ::prost::alloc::vec::Vec<AgentInfo>,
    #[prost(message, repeated, tag = "5")]
    pub providers: ::prost::alloc::vec::Vec<ProviderStatus>,
    /// Required.
    #[prost(uint32, optional, tag = "6")]
    pub grants: ::core::option::Option<u32>,
}

/// Ends every grant, closes the scratch browsers and stops the host.
#[derive(Clone, Copy, PartialEq, Eq, Hash, ::prost::Message)]
pub struct StopRequest {}
/// What an agent asks.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct RequestBody {
    #[prost(
        oneof = "request_body::Kind",
        tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12"
    )]
    pub kind: ::core::option::Option<request_body::Kind>,
}

/// Nested message and enum types in `RequestBody`.
pub mod request_body {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Tool(super::ToolRequest),
        #[prost(message, tag = "2")]
        ListPages(super::ListPagesRequest),
        #[prost(message, tag = "3")]
        Attach(super::AttachRequest),
        #[prost(message, tag = "4")]
        Reserve(super::ReserveRequest),
        #[prost(message, tag = "5")]
        Lend(super::LendRequest),
        #[prost(message, tag = "6")]
        Release(super::ReleaseRequest),
        #[prost(message, tag = "7")]
        Close(super::CloseRequest),
        #[prost(message, tag = "8")]
        Pair(super::PairRequest),
        #[prost(message, tag = "9")]
        ListPairings(super::ListPairingsRequest),
        #[prost(message, tag = "10")]
        Unpair(super::UnpairRequest),
        #[prost(message, tag = "11")]
        Status(super::StatusRequest),
        #[prost(message, tag = "12")]
        Stop(super::StopRequest),
    }
}

/// What the host answers.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ResponseBody {
    #[prost(oneof = "response_body::Kind", tags = "1, 2, 3, 4, 5, 6, 7, 8")]
    pub kind: ::core::option::Option<response_body::Kind>,
}

/// Nested message and enum types in `ResponseBody`.
pub mod response_body {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Kind {
        #[prost(message, tag = "1")]
        Tool(super::ToolResponse),
        #[prost(message, tag = "2")]
        Pages(super::PagesResponse),
        #[prost(message, tag = "3")]
        Attached(super::AttachedResponse),
        #[prost(message, tag = "4")]
        Ticket(super::TicketResponse),
        #[prost(message, tag = "5")]
        Count(super::CountResponse),
        #[prost(message, tag = "6")]
        Secret(super::SecretResponse),
        #[prost(message, tag = "7")]
        Pairings(super::PairingsResponse),
        #[prost(message, tag = "8")]
        Status(super::StatusResponse),
    }
}

/// A request. A repeated id gets the first answer again, with nothing run and no lease renewed.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct AgentRequest {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub body: ::core::option::Option<RequestBody>,
}

/// Answers `request`.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct AgentResponse {
    /// Required.
    #[prost(string, optional, tag = "1")]
    pub id: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub body: ::core::option::Option<ResponseBody>,
}

/// Read what is in view, with refs. find: search the whole page. full: all of it. text: unclipped prose. cursor: continue.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ObserveTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub find: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "3")]
    pub target: ::core::option::Option<Target>,
    #[prost(bool, optional, tag = "4")]
    pub full: ::core::option::Option<bool>,
    #[prost(bool, optional, tag = "5")]
    pub text: ::core::option::Option<bool>,
    #[prost(string, optional, tag = "6")]
    pub cursor: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(uint32, optional, tag = "7")]
    pub max_nodes: ::core::option::Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    pub max_chars: ::core::option::Option<u32>,
}

/// An element's state, attributes, box and source line. properties: CSS to compute.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct InspectTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub target: ::core::option::Option<Target>,
    #[prost(message, repeated, tag = "3")]
    pub targets: ::prost::alloc::vec::Vec<Target>,
    #[prost(string, repeated, tag = "4")]
    pub properties: ::prost::alloc::vec::Vec<::prost::alloc::string::String>,
}

/// Image of the view, an element or the full page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ScreenshotTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub target: ::core::option::Option<Target>,
    #[prost(bool, optional, tag = "3")]
    pub full_page: ::core::option::Option<bool>,
}

/// A check after the actions, on its own target or else the last action's.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct Expectation {
    /// Required. ExpectKind: value, text, url, checked, visible.
    #[prost(string, optional, tag = "1")]
    pub kind: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub target: ::core::option::Option<Target>,
    #[prost(string, optional, tag = "3")]
    pub equals: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "4")]
    pub contains: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(bool, optional, tag = "5")]
    pub checked: ::core::option::Option<bool>,
}

/// Run an action, or up to 20 actions. Waits and returns what changed, so no observe is needed. target and to: {ref}, {selector}, {role,name} or {text}. fill sets value; type sends text as keys; select takes value(s) or labels.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ActTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    /// One item of actions
    #[prost(message, optional, tag = "2")]
    pub action: ::core::option::Option<Action>,
    #[prost(message, repeated, tag = "3")]
    pub actions: ::prost::alloc::vec::Vec<Action>,
    #[prost(message, optional, tag = "4")]
    pub expect: ::core::option::Option<Expectation>,
}

/// Go to url, back, forward or reload; returns the view. page "new" opens a scratch page.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct NavigateTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub url: ::core::option::Option<::prost::alloc::string::String>,
    /// HistoryStep: back, forward.
    #[prost(string, optional, tag = "3")]
    pub history: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(bool, optional, tag = "4")]
    pub reload: ::core::option::Option<bool>,
}

/// Wait for a condition. generation: the next hot update.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct WaitTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    /// Required.
    #[prost(message, optional, tag = "2")]
    pub condition: ::core::option::Option<Condition>,
    #[prost(uint32, optional, tag = "3")]
    pub timeout_ms: ::core::option::Option<u32>,
}

/// Console entries, with source lines.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct ConsoleTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub cursor: ::core::option::Option<::prost::alloc::string::String>,
}

/// Failed requests.
#[derive(Clone, PartialEq, Eq, Hash, ::prost::Message)]
pub struct NetworkTool {
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(string, optional, tag = "2")]
    pub cursor: ::core::option::Option<::prost::alloc::string::String>,
}

/// A tool and its arguments. Checked strictly, since a misspelt argument must not be ignored.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToolCall {
    #[prost(oneof = "tool_call::Tool", tags = "1, 2, 3, 4, 5, 6, 7, 8")]
    pub tool: ::core::option::Option<tool_call::Tool>,
}

/// Nested message and enum types in `ToolCall`.
pub mod tool_call {
    #[derive(Clone, PartialEq, ::prost::Oneof)]
    pub enum Tool {
        #[prost(message, tag = "1")]
        BrowserObserve(super::ObserveTool),
        #[prost(message, tag = "2")]
        BrowserInspect(super::InspectTool),
        #[prost(message, tag = "3")]
        BrowserScreenshot(super::ScreenshotTool),
        #[prost(message, tag = "4")]
        BrowserAct(super::ActTool),
        #[prost(message, tag = "5")]
        BrowserNavigate(super::NavigateTool),
        #[prost(message, tag = "6")]
        BrowserWait(super::WaitTool),
        #[prost(message, tag = "7")]
        BrowserConsole(super::ConsoleTool),
        #[prost(message, tag = "8")]
        BrowserNetwork(super::NetworkTool),
    }
}

/// A tool's result as data. A node's `handle` holds its ref.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToolData {
    /// The alias.
    #[prost(string, optional, tag = "1")]
    pub page: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub state: ::core::option::Option<PageState>,
    #[prost(message, repeated, tag = "3")]
    pub nodes: ::prost::alloc::vec::Vec<PageNode>,
    #[prost(message, repeated, tag = "4")]
    pub elements: ::prost::alloc::vec::Vec<ElementDetail>,
    #[prost(message, repeated, tag = "5")]
    pub console: ::prost::alloc::vec::Vec<ConsoleEntry>,
    #[prost(message, repeated, tag = "6")]
    pub requests: ::prost::alloc::vec::Vec<FailedRequest>,
    #[prost(uint32, optional, tag = "7")]
    pub steps_done: ::core::option::Option<u32>,
    #[prost(string, optional, tag = "8")]
    pub cursor: ::core::option::Option<::prost::alloc::string::String>,
}

/// How to start a scratch browser, if the call needs one.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct LaunchOptions {
    #[prost(bool, optional, tag = "1")]
    pub headless: ::core::option::Option<bool>,
    /// The program; found by itself if left out.
    #[prost(string, optional, tag = "2")]
    pub browser: ::core::option::Option<::prost::alloc::string::String>,
    /// The caller's display variables.
    #[prost(message, repeated, tag = "3")]
    pub environment: ::prost::alloc::vec::Vec<Pair>,
}

/// Calls a tool.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToolRequest {
    /// Required.
    #[prost(message, optional, tag = "1")]
    pub call: ::core::option::Option<ToolCall>,
    /// The client's turn id. A new one ends the grants used under the old.
    #[prost(string, optional, tag = "2")]
    pub turn: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "3")]
    pub launch: ::core::option::Option<LaunchOptions>,
    /// Also return the result as data.
    #[prost(bool, optional, tag = "4")]
    pub with_data: ::core::option::Option<bool>,
}

/// A tool's result.
#[derive(Clone, PartialEq, ::prost::Message)]
pub struct ToolResponse {
    /// Required. What the model reads. After a failure it starts with the code.
    #[prost(string, optional, tag = "1")]
    pub text: ::core::option::Option<::prost::alloc::string::String>,
    #[prost(message, optional, tag = "2")]
    pub error: ::core::option::Option<BridgeError>,
    #[prost(message, optional, tag = "3")]
    pub picture: ::core::option::Option<Picture>,
    #[prost(message, optional, tag = "4")]
    pub data: ::core::option::Option<ToolData>,
}

/// Generated client implementations.
pub mod bridge_client {
    #![allow(
        unused_variables,
        dead_code,
        missing_docs,
        clippy::wildcard_imports,
        clippy::let_unit_value,
        clippy::double_must_use,
    )]
    use tonic::codegen::*;
    use tonic::codegen::http::Uri;
    #[derive(Debug, Clone)]
    pub struct BridgeClient<T> {
        inner: tonic::client::Grpc<T>,
    }
    impl<T> BridgeClient<T>
    where
        T: tonic::client::GrpcService<tonic::body::Body>,
        T::Error: Into<StdError>,
        T::ResponseBody: Body<Data = Bytes> + std::marker::Send + 'static,
        <T::ResponseBody as Body>::Error: Into<StdError> + std::marker::Send,
    {
        pub fn new(inner: T) -> Self {
            let inner = tonic::client::Grpc::new(inner);
            Self { inner }
        }
        pub fn with_origin(inner: T, origin: Uri) -> Self {
            let inner = tonic::client::Grpc::with_origin(inner, origin);
            Self { inner }
        }
        pub fn with_interceptor<F>(
            inner: T,
            interceptor: F,
        ) -> BridgeClient<InterceptedService<T, F>>
        where
            F: tonic::service::Interceptor,
            T::ResponseBody: Default,
            T: tonic::codegen::Service<
                http::Request<tonic::body::Body>,
                Response = http::Response<
                    <T as tonic::client::GrpcService<tonic::body::Body>>::ResponseBody,
                >,
            >,
            <T as tonic::codegen::Service<
                http::Request<tonic::body::Body>,
            >>::Error: Into<StdError> + std::marker::Send + std::marker::Sync,
        {
            BridgeClient::new(InterceptedService::new(inner, interceptor))
        }
        /// Compress requests with the given encoding.
        ///
        /// This requires the server to support it otherwise it might respond with an
        /// error.
        #[must_use]
        pub fn send_compressed(mut self, encoding: CompressionEncoding) -> Self {
            self.inner = self.inner.send_compressed(encoding);
            self
        }
        /// Enable decompressing responses.
        #[must_use]
        pub fn accept_compressed(mut self, encoding: CompressionEncoding) -> Self {
            self.inner = self.inner.accept_compressed(encoding);
            self
        }
        /// Limits the maximum size of a decoded message.
        ///
        /// Default: `4MB`
        #[must_use]
        pub fn max_decoding_message_size(mut self, limit: usize) -> Self {
            self.inner = self.inner.max_decoding_message_size(limit);
            self
        }
        /// Limits the maximum size of an encoded message.
        ///
        /// Default: `usize::MAX`
        #[must_use]
        pub fn max_encoding_message_size(mut self, limit: usize) -> Self {
            self.inner = self.inner.max_encoding_message_size(limit);
            self
        }
        pub async fn agent(
            &mut self,
            request: impl tonic::IntoStreamingRequest<Message = super::FromAgent>,
        ) -> std::result::Result<
            tonic::Response<tonic::codec::Streaming<super::ToAgent>>,
            tonic::Status,
        > {
            self.inner
                .ready()
                .await
                .map_err(|e| {
                    tonic::Status::unknown(
                        format!("Service was not ready: {}", e.into()),
                    )
                })?;
            let codec = tonic_prost::ProstCodec::default();
            let path = http::uri::PathAndQuery::from_static("/dsh_bridge.Bridge/Agent");
            let mut req = request.into_streaming_request();
            req.extensions_mut().insert(GrpcMethod::new("dsh_bridge.Bridge", "Agent"));
            self.inner.streaming(req, path, codec).await
        }
        pub async fn provider(
            &mut self,
            request: impl tonic::IntoStreamingRequest<Message = super::FromProvider>,
        ) -> std::result::Result<
            tonic::Response<tonic::codec::Streaming<super::ToProvider>>,
            tonic::Status,
        > {
            self.inner
                .ready()
                .await
                .map_err(|e| {
                    tonic::Status::unknown(
                        format!("Service was not ready: {}", e.into()),
                    )
                })?;
            let codec = tonic_prost::ProstCodec::default();
            let path = http::uri::PathAndQuery::from_static(
                "/dsh_bridge.Bridge/Provider",
            );
            let mut req = request.into_streaming_request();
            req.extensions_mut()
                .insert(GrpcMethod::new("dsh_bridge.Bridge", "Provider"));
            self.inner.streaming(req, path, codec).await
        }
    }
}

/// Generated server implementations.
pub mod bridge_server {
    #![allow(
        unused_variables,
        dead_code,
        missing_docs,
        clippy::wildcard_imports,
        clippy::let_unit_value,
        clippy::double_must_use,
    )]
    use tonic::codegen::*;
    /// Generated trait containing gRPC methods that should be implemented for use with BridgeServer.
    #[async_trait]
    pub trait Bridge: std::marker::Send + std::marker::Sync + 'static {
        /// Server streaming response type for the Agent method.
        type AgentStream: tonic::codegen::tokio_stream::Stream<
                Item = std::result::Result<super::ToAgent, tonic::Status>,
            >
            + std::marker::Send
            + 'static;
        async fn agent(
            &self,
            request: tonic::Request<tonic::Streaming<super::FromAgent>>,
        ) -> std::result::Result<tonic::Response<Self::AgentStream>, tonic::Status>;
        /// Server streaming response type for the Provider method.
        type ProviderStream: tonic::codegen::tokio_stream::Stream<
                Item = std::result::Result<super::ToProvider, tonic::Status>,
            >
            + std::marker::Send
            + 'static;
        async fn provider(
            &self,
            request: tonic::Request<tonic::Streaming<super::FromProvider>>,
        ) -> std::result::Result<tonic::Response<Self::ProviderStream>, tonic::Status>;
    }
    #[derive(Debug)]
    pub struct BridgeServer<T> {
        inner: Arc<T>,
        accept_compression_encodings: EnabledCompressionEncodings,
        send_compression_encodings: EnabledCompressionEncodings,
        max_decoding_message_size: Option<usize>,
        max_encoding_message_size: Option<usize>,
    }
    impl<T> BridgeServer<T> {
        pub fn new(inner: T) -> Self {
            Self::from_arc(Arc::new(inner))
        }
        pub fn from_arc(inner: Arc<T>) -> Self {
            Self {
                inner,
                accept_compression_encodings: Default::default(),
                send_compression_encodings: Default::default(),
                max_decoding_message_size: None,
                max_encoding_message_size: None,
            }
        }
        pub fn with_interceptor<F>(
            inner: T,
            interceptor: F,
        ) -> InterceptedService<Self, F>
        where
            F: tonic::service::Interceptor,
        {
            InterceptedService::new(Self::new(inner), interceptor)
        }
        /// Enable decompressing requests with the given encoding.
        #[must_use]
        pub fn accept_compressed(mut self, encoding: CompressionEncoding) -> Self {
            self.accept_compression_encodings.enable(encoding);
            self
        }
        /// Compress responses with the given encoding, if the client supports it.
        #[must_use]
        pub fn send_compressed(mut self, encoding: CompressionEncoding) -> Self {
            self.send_compression_encodings.enable(encoding);
            self
        }
        /// Limits the maximum size of a decoded message.
        ///
        /// Default: `4MB`
        #[must_use]
        pub fn max_decoding_message_size(mut self, limit: usize) -> Self {
            self.max_decoding_message_size = Some(limit);
            self
        }
        /// Limits the maximum size of an encoded message.
        ///
        /// Default: `usize::MAX`
        #[must_use]
        pub fn max_encoding_message_size(mut self, limit: usize) -> Self {
            self.max_encoding_message_size = Some(limit);
            self
        }
    }
    impl<T, B> tonic::codegen::Service<http::Request<B>> for BridgeServer<T>
    where
        T: Bridge,
        B: Body + std::marker::Send + 'static,
        B::Error: Into<StdError> + std::marker::Send + 'static,
    {
        type Response = http::Response<tonic::body::Body>;
        type Error = std::convert::Infallible;
        type Future = BoxFuture<Self::Response, Self::Error>;
        fn poll_ready(
            &mut self,
            _cx: &mut Context<'_>,
        ) -> Poll<std::result::Result<(), Self::Error>> {
            Poll::Ready(Ok(()))
        }
        fn call(&mut self, req: http::Request<B>) -> Self::Future {
            match req.uri().path() {
                "/dsh_bridge.Bridge/Agent" => {
                    #[allow(non_camel_case_types)]
                    struct AgentSvc<T: Bridge>(pub Arc<T>);
                    impl<T: Bridge> tonic::server::StreamingService<super::FromAgent>
                    for AgentSvc<T> {
                        type Response = super::ToAgent;
                        type ResponseStream = T::AgentStream;
                        type Future = BoxFuture<
                            tonic::Response<Self::ResponseStream>,
                            tonic::Status,
                        >;
                        fn call(
                            &mut self,
                            request: tonic::Request<tonic::Streaming<super::FromAgent>>,
                        ) -> Self::Future {
                            let inner = Arc::clone(&self.0);
                            let fut = async move {
                                <T as Bridge>::agent(&inner, request).await
                            };
                            Box::pin(fut)
                        }
                    }
                    let accept_compression_encodings = self.accept_compression_encodings;
                    let send_compression_encodings = self.send_compression_encodings;
                    let max_decoding_message_size = self.max_decoding_message_size;
                    let max_encoding_message_size = self.max_encoding_message_size;
                    let inner = self.inner.clone();
                    let fut = async move {
                        let method = AgentSvc(inner);
                        let codec = tonic_prost::ProstCodec::default();
                        let mut grpc = tonic::server::Grpc::new(codec)
                            .apply_compression_config(
                                accept_compression_encodings,
                                send_compression_encodings,
                            )
                            .apply_max_message_size_config(
                                max_decoding_message_size,
                                max_encoding_message_size,
                            );
                        let res = grpc.streaming(method, req).await;
                        Ok(res)
                    };
                    Box::pin(fut)
                }
                "/dsh_bridge.Bridge/Provider" => {
                    #[allow(non_camel_case_types)]
                    struct ProviderSvc<T: Bridge>(pub Arc<T>);
                    impl<T: Bridge> tonic::server::StreamingService<super::FromProvider>
                    for ProviderSvc<T> {
                        type Response = super::ToProvider;
                        type ResponseStream = T::ProviderStream;
                        type Future = BoxFuture<
                            tonic::Response<Self::ResponseStream>,
                            tonic::Status,
                        >;
                        fn call(
                            &mut self,
                            request: tonic::Request<
                                tonic::Streaming<super::FromProvider>,
                            >,
                        ) -> Self::Future {
                            let inner = Arc::clone(&self.0);
                            let fut = async move {
                                <T as Bridge>::provider(&inner, request).await
                            };
                            Box::pin(fut)
                        }
                    }
                    let accept_compression_encodings = self.accept_compression_encodings;
                    let send_compression_encodings = self.send_compression_encodings;
                    let max_decoding_message_size = self.max_decoding_message_size;
                    let max_encoding_message_size = self.max_encoding_message_size;
                    let inner = self.inner.clone();
                    let fut = async move {
                        let method = ProviderSvc(inner);
                        let codec = tonic_prost::ProstCodec::default();
                        let mut grpc = tonic::server::Grpc::new(codec)
                            .apply_compression_config(
                                accept_compression_encodings,
                                send_compression_encodings,
                            )
                            .apply_max_message_size_config(
                                max_decoding_message_size,
                                max_encoding_message_size,
                            );
                        let res = grpc.streaming(method, req).await;
                        Ok(res)
                    };
                    Box::pin(fut)
                }
                _ => {
                    Box::pin(async move {
                        let mut response = http::Response::new(
                            tonic::body::Body::default(),
                        );
                        let headers = response.headers_mut();
                        headers
                            .insert(
                                tonic::Status::GRPC_STATUS,
                                (tonic::Code::Unimplemented as i32).into(),
                            );
                        headers
                            .insert(
                                http::header::CONTENT_TYPE,
                                tonic::metadata::GRPC_CONTENT_TYPE,
                            );
                        Ok(response)
                    })
                }
            }
        }
    }
    impl<T> Clone for BridgeServer<T> {
        fn clone(&self) -> Self {
            let inner = self.inner.clone();
            Self {
                inner,
                accept_compression_encodings: self.accept_compression_encodings,
                send_compression_encodings: self.send_compression_encodings,
                max_decoding_message_size: self.max_decoding_message_size,
                max_encoding_message_size: self.max_encoding_message_size,
            }
        }
    }
    /// Generated gRPC service name
    pub const SERVICE_NAME: &str = "dsh_bridge.Bridge";
    impl<T> tonic::server::NamedService for BridgeServer<T> {
        const NAME: &'static str = SERVICE_NAME;
    }
}
