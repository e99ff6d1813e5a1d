// Written by `cargo codegen` from schema/. Do not edit.

import { check, type Shape } from './check.ts';

const DshReady: Shape & { is: "object" } = { is: "object", fields: [
] };
const Id: Shape = { is: "text", min: 1, max: 128 };
const DshListTabs: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
] };
const DshShareTab: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["tab", Id, true],
  ["origin", { is: "text", max: 2048 }, true],
] };
const DshWithdraw: Shape & { is: "object" } = { is: "object", fields: [
  ["ticket", Id, true],
] };
const DshHost: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["port", { is: "integer", max: 65535 }, true],
  ["nonce", { is: "text", min: 16, max: 128 }],
] };
const DshFailure: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["message", { is: "text", max: 4000 }, true],
] };
const FromDshFrame: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["dshReady", DshReady],
  ["dshListTabs", DshListTabs],
  ["dshShareTab", DshShareTab],
  ["dshWithdraw", DshWithdraw],
  ["dshHost", DshHost],
  ["dshFailure", DshFailure],
] };
const DshDevPage: Shape & { is: "object" } = { is: "object", fields: [
  ["offerId", Id, true],
] };
const EmbeddedTab: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["title", { is: "text", max: 1000 }, true],
  ["url", { is: "text", max: 4096 }, true],
  ["current", { is: "boolean" }, true],
] };
const DshTabs: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["tabs", { is: "list", item: EmbeddedTab }],
] };
const DshTicket: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["ticket", Id, true],
] };
const DshStartHost: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["pair", { is: "boolean" }, true],
] };
const ToDshFrame: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["dshDevPage", DshDevPage],
  ["dshTabs", DshTabs],
  ["dshTicket", DshTicket],
  ["dshStartHost", DshStartHost],
  ["dshFailure", DshFailure],
] };
const Hello: Shape & { is: "object" } = { is: "object", fields: [
  ["minVersion", { is: "integer", min: 1 }, true],
  ["maxVersion", { is: "integer", min: 1 }, true],
  ["software", { is: "text", max: 200 }, true],
  ["nonce", { is: "text", min: 16, max: 128 }, true],
  ["keyId", Id],
] };
const AgentKind: Shape = { is: "enum", open: true, values: ["mcp", "shell", "dsh", "control"] };
const AgentInfo: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["kind", AgentKind, true],
  ["name", { is: "text", max: 200 }, true],
  ["folder", { is: "text", max: 4096 }],
] };
const AgentDetails: Shape & { is: "object" } = { is: "object", fields: [
  ["info", AgentInfo, true],
  ["clientPid", { is: "integer" }],
  ["dshPort", { is: "integer", max: 65535 }],
] };
const Capability: Shape = { is: "enum", open: true, values: ["snapshot", "inspect", "screenshot", "act", "navigate", "wait", "console", "network", "trustedInput", "dialogs", "files", "emulate", "closedShadow", "crossOriginFrames", "hmr", "sources", "panel", "runsAhead"] };
const PageAccess: Shape = { is: "enum", open: true, values: ["person", "mention", "open", "scratch"] };
const PageInfo: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["title", { is: "text", max: 1000 }, true],
  ["url", { is: "text", max: 4096 }, true],
  ["access", PageAccess, true],
] };
const EndReason: Shape = { is: "enum", open: true, values: ["released", "stopped", "idle", "expired", "tabClosed", "navigated", "disconnected"] };
const EndedGrant: Shape & { is: "object" } = { is: "object", fields: [
  ["grant", Id, true],
  ["reason", EndReason, true],
] };
const ProviderDetails: Shape & { is: "object" } = { is: "object", fields: [
  ["instance", Id, true],
  ["name", { is: "text", max: 200 }, true],
  ["capabilities", { is: "list", item: Capability, max: 64 }],
  ["pages", { is: "list", item: PageInfo, max: 256 }],
  ["ended", { is: "list", item: EndedGrant, max: 1024 }],
  ["calls", { is: "list", item: Id, max: 256 }],
] };
const Authenticate: Shape & { is: "object" } = { is: "object", fields: [
  ["proof", Id],
  ["agent", AgentDetails],
  ["provider", ProviderDetails],
] };
const Ping: Shape & { is: "object" } = { is: "object", fields: [
] };
const Target: Shape & { is: "object" } = { is: "object", fields: [
  ["ref", { is: "text", min: 1, max: 128 }],
  ["selector", { is: "text", min: 1, max: 4000 }],
  ["role", { is: "text", min: 1, max: 64 }],
  ["name", { is: "text", max: 4000 }],
  ["text", { is: "text", min: 1, max: 4000 }],
] };
const ObserveTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["find", { is: "text", min: 1, max: 1000 }],
  ["target", Target],
  ["full", { is: "boolean" }],
  ["text", { is: "boolean" }],
  ["cursor", { is: "text", min: 1, max: 128 }],
  ["maxNodes", { is: "integer", min: 1, max: 100000 }],
  ["maxChars", { is: "integer", min: 200, max: 2000000 }],
] };
const InspectTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["target", Target],
  ["targets", { is: "list", item: Target, max: 20 }],
  ["properties", { is: "list", item: { is: "text", min: 1, max: 200 }, max: 100 }],
] };
const ScreenshotTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["target", Target],
  ["fullPage", { is: "boolean" }],
] };
const MouseButton: Shape = { is: "enum", open: false, values: ["left", "right", "middle"] };
const ClickAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["button", MouseButton],
  ["clickCount", { is: "integer", min: 1, max: 3 }],
] };
const TypeAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target],
  ["text", { is: "text", max: 1000000 }, true],
  ["replace", { is: "boolean" }],
] };
const FillAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["value", { is: "text", max: 1000000 }, true],
] };
const SelectAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["value", { is: "text", max: 4000 }],
  ["values", { is: "list", item: { is: "text", max: 4000 }, max: 1000 }],
] };
const CheckAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["checked", { is: "boolean" }],
] };
const HoverAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
] };
const FocusAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
] };
const PressAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target],
  ["key", { is: "text", min: 1, max: 100 }, true],
] };
const ScrollAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target],
  ["deltaX", { is: "number" }],
  ["deltaY", { is: "number" }],
] };
const DragAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["to", Target, true],
] };
const UploadAction: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["files", { is: "list", item: { is: "text", min: 1, max: 4096 }, max: 20 }],
] };
const DialogAction: Shape & { is: "object" } = { is: "object", fields: [
  ["accept", { is: "boolean" }, true],
  ["text", { is: "text", max: 1000000 }],
] };
const ColorScheme: Shape = { is: "enum", open: false, values: ["light", "dark"] };
const EmulateAction: Shape & { is: "object" } = { is: "object", fields: [
  ["width", { is: "integer", min: 100, max: 8000 }],
  ["height", { is: "integer", min: 100, max: 8000 }],
  ["colorScheme", ColorScheme],
] };
const Action: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["click", ClickAction],
  ["type", TypeAction],
  ["fill", FillAction],
  ["select", SelectAction],
  ["check", CheckAction],
  ["hover", HoverAction],
  ["focus", FocusAction],
  ["press", PressAction],
  ["scroll", ScrollAction],
  ["drag", DragAction],
  ["upload", UploadAction],
  ["dialog", DialogAction],
  ["emulate", EmulateAction],
] };
const ExpectKind: Shape = { is: "enum", open: false, values: ["value", "text", "url", "checked", "visible"] };
const Expectation: Shape & { is: "object" } = { is: "object", fields: [
  ["kind", ExpectKind, true],
  ["target", Target],
  ["equals", { is: "text", max: 1000000 }],
  ["contains", { is: "text", max: 1000000 }],
  ["checked", { is: "boolean" }],
] };
const ActTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["action", Action],
  ["actions", { is: "list", item: Action, max: 20 }],
  ["expect", Expectation],
] };
const HistoryStep: Shape = { is: "enum", open: false, values: ["back", "forward"] };
const NavigateTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["url", { is: "text", min: 1, max: 8192 }],
  ["history", HistoryStep],
  ["reload", { is: "boolean" }],
] };
const SelectorState: Shape = { is: "enum", open: false, values: ["attached", "visible", "hidden"] };
const SelectorCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["selector", { is: "text", min: 1, max: 4000 }, true],
  ["state", SelectorState],
] };
const TextState: Shape = { is: "enum", open: false, values: ["present", "absent"] };
const TextCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["text", { is: "text", min: 1, max: 4000 }, true],
  ["state", TextState],
] };
const UrlCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["pattern", { is: "text", min: 1, max: 4000 }, true],
] };
const ReadyState: Shape = { is: "enum", open: false, values: ["interactive", "complete"] };
const ReadyCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["state", ReadyState],
] };
const StableCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["quietMs", { is: "integer", max: 30000 }],
] };
const GenerationCondition: Shape & { is: "object" } = { is: "object", fields: [
  ["after", { is: "integer" }],
] };
const Condition: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["selector", SelectorCondition],
  ["text", TextCondition],
  ["url", UrlCondition],
  ["ready", ReadyCondition],
  ["stable", StableCondition],
  ["generation", GenerationCondition],
] };
const WaitTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["condition", Condition, true],
  ["timeoutMs", { is: "integer", max: 55000 }],
] };
const ConsoleTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["cursor", { is: "text", min: 1, max: 128 }],
] };
const NetworkTool: Shape & { is: "object" } = { is: "object", fields: [
  ["page", { is: "text", min: 1, max: 128 }],
  ["cursor", { is: "text", min: 1, max: 128 }],
] };
const ToolCall: Shape = { is: "union", tag: "tool", open: false, strict: true, variants: [
  ["browser_observe", ObserveTool],
  ["browser_inspect", InspectTool],
  ["browser_screenshot", ScreenshotTool],
  ["browser_act", ActTool],
  ["browser_navigate", NavigateTool],
  ["browser_wait", WaitTool],
  ["browser_console", ConsoleTool],
  ["browser_network", NetworkTool],
] };
const Pair: Shape & { is: "object" } = { is: "object", fields: [
  ["name", { is: "text" }, true],
  ["value", { is: "text" }, true],
] };
const LaunchOptions: Shape & { is: "object" } = { is: "object", fields: [
  ["headless", { is: "boolean" }],
  ["browser", { is: "text", max: 4096 }],
  ["environment", { is: "list", item: Pair, max: 16 }],
] };
const ToolRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["call", ToolCall, true],
  ["turn", Id],
  ["launch", LaunchOptions],
  ["withData", { is: "boolean" }],
] };
const ListPagesRequest: Shape & { is: "object" } = { is: "object", fields: [
] };
const AttachRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id],
  ["ticket", Id],
] };
const ReserveRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id, true],
] };
const LendRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id, true],
] };
const ReleaseRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["own", { is: "boolean" }],
  ["tickets", { is: "list", item: Id, max: 1024 }],
  ["ancestors", { is: "list", item: { is: "integer" }, max: 64 }],
] };
const CloseRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id],
] };
const SecretKind: Shape = { is: "enum", open: false, values: ["code", "nonce", "provider"] };
const PairRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["purpose", SecretKind, true],
  ["name", { is: "text", min: 1, max: 200 }],
] };
const ListPairingsRequest: Shape & { is: "object" } = { is: "object", fields: [
] };
const UnpairRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["pairing", { is: "text", min: 1, max: 200 }, true],
] };
const StatusRequest: Shape & { is: "object" } = { is: "object", fields: [
] };
const StopRequest: Shape & { is: "object" } = { is: "object", fields: [
] };
const RequestBody: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["tool", ToolRequest],
  ["listPages", ListPagesRequest],
  ["attach", AttachRequest],
  ["reserve", ReserveRequest],
  ["lend", LendRequest],
  ["release", ReleaseRequest],
  ["close", CloseRequest],
  ["pair", PairRequest],
  ["listPairings", ListPairingsRequest],
  ["unpair", UnpairRequest],
  ["status", StatusRequest],
  ["stop", StopRequest],
] };
const AgentRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["body", RequestBody, true],
] };
const Cancel: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
] };
const FromAgent: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["hello", Hello],
  ["authenticate", Authenticate],
  ["ping", Ping],
  ["request", AgentRequest],
  ["cancel", Cancel],
] };
const Challenge: Shape & { is: "object" } = { is: "object", fields: [
  ["version", { is: "integer", min: 1 }, true],
  ["software", { is: "text", max: 200 }, true],
  ["nonce", { is: "text", min: 16, max: 128 }, true],
  ["proof", Id],
] };
const Grant: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["page", Id, true],
  ["agent", AgentInfo],
] };
const Welcome: Shape & { is: "object" } = { is: "object", fields: [
  ["paired", { is: "boolean" }],
  ["grants", { is: "list", item: Grant }],
  ["forbiddenPorts", { is: "list", item: { is: "integer" } }],
] };
const ErrorCode: Shape = { is: "enum", open: true, values: ["bridge_disconnected", "grant_expired", "tab_closed", "unsupported_page", "debugger_busy", "debugger_detached", "navigation_requires_confirmation", "stale_element", "timeout", "protocol_mismatch", "permission_denied", "internal", "dsh_unavailable", "local_access_blocked", "embedding_blocked", "target_disconnected", "unsupported_operation", "postcondition_failed", "input_not_applied", "invalid_value", "element_not_found", "ambiguous_target", "element_covered", "element_disabled", "element_not_visible", "element_unstable", "no_page", "dialog_open", "page_crashed", "navigation_failed", "outcome_unknown", "cancelled", "limit_exceeded", "port_in_use", "browser_unavailable", "build_failed"] };
const BridgeError: Shape & { is: "object" } = { is: "object", fields: [
  ["code", ErrorCode, true],
  ["message", { is: "text", max: 4000 }, true],
  ["retryable", { is: "boolean" }, true],
  ["hint", { is: "text", max: 4000 }, true],
] };
const Refusal: Shape & { is: "object" } = { is: "object", fields: [
  ["error", BridgeError, true],
] };
const Pong: Shape & { is: "object" } = { is: "object", fields: [
] };
const ImageType: Shape = { is: "enum", open: false, values: ["image/jpeg", "image/png"] };
const Bytes: Shape = { is: "bytes" };
const Picture: Shape & { is: "object" } = { is: "object", fields: [
  ["mediaType", ImageType, true],
  ["data", Bytes, true],
  ["width", { is: "integer" }, true],
  ["height", { is: "integer" }, true],
  ["note", { is: "text" }],
] };
const DialogKind: Shape = { is: "enum", open: true, values: ["alert", "confirm", "prompt", "beforeunload"] };
const OpenDialog: Shape & { is: "object" } = { is: "object", fields: [
  ["kind", DialogKind, true],
  ["message", { is: "text" }, true],
  ["defaultText", { is: "text" }],
] };
const BuildError: Shape & { is: "object" } = { is: "object", fields: [
  ["message", { is: "text" }, true],
  ["file", { is: "text" }],
  ["line", { is: "integer" }],
] };
const NodeState: Shape = { is: "enum", open: true, values: ["disabled", "readonly", "required", "invalid", "checked", "mixed", "pressed", "selected", "current", "expanded", "collapsed", "focused", "busy", "modal", "secret", "clickable", "draggable", "offscreen", "unreachable", "more-above", "more-below", "more-left", "more-right"] };
const PageNode: Shape & { is: "object" } = { is: "object", fields: [
  ["depth", { is: "integer", max: 1000 }],
  ["role", { is: "text", min: 1, max: 64 }, true],
  ["name", { is: "text" }],
  ["handle", Id],
  ["actionable", { is: "boolean" }],
  ["value", { is: "text" }],
  ["states", { is: "list", item: NodeState, max: 32 }],
  ["options", { is: "list", item: { is: "text" }, max: 50 }],
  ["moreOptions", { is: "integer" }],
  ["clipped", { is: "integer" }],
  ["context", { is: "text" }],
  ["hint", { is: "text" }],
] };
const Rect: Shape & { is: "object" } = { is: "object", fields: [
  ["x", { is: "number" }, true],
  ["y", { is: "number" }, true],
  ["width", { is: "number" }, true],
  ["height", { is: "number" }, true],
] };
const ElementDetail: Shape & { is: "object" } = { is: "object", fields: [
  ["node", PageNode, true],
  ["tag", { is: "text" }, true],
  ["attributes", { is: "list", item: Pair }],
  ["text", { is: "text" }],
  ["textClipped", { is: "integer" }],
  ["rect", Rect],
  ["visible", { is: "boolean" }, true],
  ["inView", { is: "boolean" }, true],
  ["styles", { is: "list", item: Pair }],
  ["source", { is: "text" }],
  ["component", { is: "text" }],
] };
const PageState: Shape & { is: "object" } = { is: "object", fields: [
  ["document", Id, true],
  ["title", { is: "text", max: 1000 }, true],
  ["url", { is: "text", max: 4096 }, true],
  ["loading", { is: "boolean" }],
  ["generation", { is: "integer" }],
  ["dialog", OpenDialog],
  ["buildError", BuildError],
  ["picked", ElementDetail],
] };
const ConsoleLevel: Shape = { is: "enum", open: true, values: ["error", "warning", "info", "debug"] };
const StackFrame: Shape & { is: "object" } = { is: "object", fields: [
  ["url", { is: "text" }, true],
  ["line", { is: "integer" }, true],
  ["column", { is: "integer" }, true],
  ["function", { is: "text" }],
] };
const ConsoleEntry: Shape & { is: "object" } = { is: "object", fields: [
  ["level", ConsoleLevel, true],
  ["text", { is: "text" }, true],
  ["stack", { is: "list", item: StackFrame, max: 20 }],
  ["count", { is: "integer" }],
  ["generation", { is: "integer" }],
] };
const FailedRequest: Shape & { is: "object" } = { is: "object", fields: [
  ["method", { is: "text", max: 32 }],
  ["url", { is: "text" }, true],
  ["status", { is: "integer" }],
  ["cause", { is: "text" }],
  ["count", { is: "integer" }],
] };
const ToolData: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id],
  ["state", PageState],
  ["nodes", { is: "list", item: PageNode }],
  ["elements", { is: "list", item: ElementDetail }],
  ["console", { is: "list", item: ConsoleEntry }],
  ["requests", { is: "list", item: FailedRequest }],
  ["stepsDone", { is: "integer" }],
  ["cursor", { is: "text" }],
] };
const ToolResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["text", { is: "text" }, true],
  ["error", BridgeError],
  ["picture", Picture],
  ["data", ToolData],
] };
const ListedPage: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["title", { is: "text" }, true],
  ["url", { is: "text" }, true],
  ["access", PageAccess, true],
  ["provider", { is: "text" }, true],
  ["held", { is: "boolean" }, true],
  ["offerId", Id],
] };
const PagesResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["pages", { is: "list", item: ListedPage }],
] };
const AttachedResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["page", ListedPage, true],
] };
const TicketResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["ticket", Id, true],
] };
const CountResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["count", { is: "integer" }, true],
] };
const SecretResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["secret", { is: "text" }, true],
  ["port", { is: "integer" }, true],
  ["expiresInMs", { is: "integer" }],
] };
const Pairing: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["name", { is: "text" }, true],
  ["extension", { is: "boolean" }, true],
  ["connected", { is: "boolean" }, true],
] };
const PairingsResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["pairings", { is: "list", item: Pairing }],
] };
const ProviderStatus: Shape & { is: "object" } = { is: "object", fields: [
  ["name", { is: "text" }, true],
  ["software", { is: "text" }, true],
  ["pages", { is: "integer" }, true],
  ["scratch", { is: "boolean" }, true],
  ["extension", { is: "boolean" }, true],
] };
const StatusResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["pid", { is: "integer" }, true],
  ["port", { is: "integer" }, true],
  ["software", { is: "text" }, true],
  ["agents", { is: "list", item: AgentInfo }],
  ["providers", { is: "list", item: ProviderStatus }],
  ["grants", { is: "integer" }, true],
] };
const ResponseBody: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["tool", ToolResponse],
  ["pages", PagesResponse],
  ["attached", AttachedResponse],
  ["ticket", TicketResponse],
  ["count", CountResponse],
  ["secret", SecretResponse],
  ["pairings", PairingsResponse],
  ["status", StatusResponse],
] };
const AgentResponse: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["body", ResponseBody, true],
] };
const Failure: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id],
  ["error", BridgeError, true],
  ["nodes", { is: "list", item: PageNode, max: 50 }],
] };
const ToAgent: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["challenge", Challenge],
  ["welcome", Welcome],
  ["refusal", Refusal],
  ["pong", Pong],
  ["response", AgentResponse],
  ["failure", Failure],
] };
const Offer: Shape & { is: "object" } = { is: "object", fields: [
  ["page", PageInfo, true],
] };
const Withdraw: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id, true],
] };
const Share: Shape & { is: "object" } = { is: "object", fields: [
  ["grant", { is: "text", min: 16, max: 128 }, true],
  ["page", PageInfo, true],
  ["agent", Id],
] };
const Revoke: Shape & { is: "object" } = { is: "object", fields: [
  ["grant", Id, true],
  ["reason", EndReason, true],
] };
const Answer: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["allowed", { is: "boolean" }, true],
  ["ticket", Id],
] };
const PageOpened: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["page", PageInfo, true],
] };
const Outline: Shape & { is: "object" } = { is: "object", fields: [
  ["screens", { is: "number" }, true],
  ["nodes", { is: "list", item: PageNode, max: 50 }],
  ["more", { is: "boolean" }],
] };
const SnapshotOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["nodes", { is: "list", item: PageNode }],
  ["resume", Id],
  ["above", Outline],
  ["below", Outline],
  ["matches", { is: "integer" }],
  ["outOfView", { is: "list", item: Id }],
  ["unsearchedFrames", { is: "integer" }],
] };
const InspectOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["element", ElementDetail, true],
] };
const ScreenshotOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["picture", Picture, true],
] };
const OpenedTab: Shape & { is: "object" } = { is: "object", fields: [
  ["url", { is: "text" }],
  ["page", Id],
] };
const Effects: Shape & { is: "object" } = { is: "object", fields: [
  ["console", { is: "list", item: ConsoleEntry, max: 200 }],
  ["requests", { is: "list", item: FailedRequest, max: 200 }],
  ["downloads", { is: "list", item: { is: "text" }, max: 50 }],
  ["tabs", { is: "list", item: OpenedTab, max: 50 }],
  ["pending", { is: "list", item: { is: "text" }, max: 50 }],
] };
const ActOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["element", PageNode],
  ["synthetic", { is: "boolean" }],
  ["note", { is: "text" }],
  ["effects", Effects],
] };
const NavigateOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["effects", Effects],
] };
const WaitOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["effects", Effects],
] };
const ConsoleOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["entries", { is: "list", item: ConsoleEntry, max: 200 }],
  ["dropped", { is: "integer" }],
] };
const NetworkOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["requests", { is: "list", item: FailedRequest, max: 200 }],
  ["dropped", { is: "integer" }],
] };
const SourceOutcome: Shape & { is: "object" } = { is: "object", fields: [
  ["text", { is: "text" }, true],
] };
const Outcome: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["snapshot", SnapshotOutcome],
  ["inspect", InspectOutcome],
  ["screenshot", ScreenshotOutcome],
  ["act", ActOutcome],
  ["navigate", NavigateOutcome],
  ["wait", WaitOutcome],
  ["console", ConsoleOutcome],
  ["network", NetworkOutcome],
  ["source", SourceOutcome],
] };
const CallResult: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["page", PageState, true],
  ["outcome", Outcome, true],
  ["done", { is: "list", item: Outcome, max: 20 }],
] };
const Interrupted: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["done", { is: "list", item: Outcome, max: 20 }],
  ["error", BridgeError, true],
  ["nodes", { is: "list", item: PageNode, max: 50 }],
] };
const FromProvider: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["hello", Hello],
  ["authenticate", Authenticate],
  ["ping", Ping],
  ["offer", Offer],
  ["withdraw", Withdraw],
  ["share", Share],
  ["revoke", Revoke],
  ["answer", Answer],
  ["pageOpened", PageOpened],
  ["result", CallResult],
  ["failure", Failure],
  ["interrupted", Interrupted],
] };
const Granted: Shape & { is: "object" } = { is: "object", fields: [
  ["grant", Grant, true],
] };
const Agents: Shape & { is: "object" } = { is: "object", fields: [
  ["agents", { is: "list", item: AgentInfo }],
] };
const Forbid: Shape & { is: "object" } = { is: "object", fields: [
  ["ports", { is: "list", item: { is: "integer" } }],
] };
const ConsentKind: Shape = { is: "enum", open: true, values: ["share", "upload", "lend"] };
const Ask: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["about", ConsentKind, true],
  ["agent", AgentInfo, true],
  ["grant", Id],
  ["origin", { is: "text", max: 2048 }],
  ["files", { is: "list", item: { is: "text", max: 4096 }, max: 20 }],
] };
const OpenPage: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
] };
const ClosePage: Shape & { is: "object" } = { is: "object", fields: [
  ["page", Id, true],
] };
const SnapshotScope: Shape = { is: "enum", open: false, values: ["view", "page"] };
const SnapshotOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["scope", SnapshotScope, true],
  ["target", Target],
  ["find", { is: "text" }],
  ["wholeText", { is: "boolean" }],
  ["resume", Id],
  ["changes", { is: "boolean" }],
  ["watch", { is: "list", item: Id, max: 5000 }],
] };
const InspectOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target, true],
  ["properties", { is: "list", item: { is: "text" } }],
] };
const ScreenshotOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["target", Target],
  ["fullPage", { is: "boolean" }],
] };
const UploadFile: Shape & { is: "object" } = { is: "object", fields: [
  ["name", { is: "text" }, true],
  ["mediaType", { is: "text" }, true],
  ["data", Bytes, true],
] };
const ActOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["action", Action, true],
  ["more", { is: "boolean" }],
  ["files", { is: "list", item: UploadFile }],
  ["uploadOrigins", { is: "list", item: { is: "text" } }],
] };
const NavigateOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["url", { is: "text" }],
  ["history", HistoryStep],
] };
const WaitOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["condition", Condition, true],
  ["timeoutMs", { is: "integer" }, true],
] };
const ConsoleOperation: Shape & { is: "object" } = { is: "object", fields: [
] };
const NetworkOperation: Shape & { is: "object" } = { is: "object", fields: [
] };
const SourceOperation: Shape & { is: "object" } = { is: "object", fields: [
  ["url", { is: "text" }, true],
] };
const Operation: Shape = { is: "union", tag: "kind", open: true, strict: false, variants: [
  ["snapshot", SnapshotOperation],
  ["inspect", InspectOperation],
  ["screenshot", ScreenshotOperation],
  ["act", ActOperation],
  ["navigate", NavigateOperation],
  ["wait", WaitOperation],
  ["console", ConsoleOperation],
  ["network", NetworkOperation],
  ["source", SourceOperation],
] };
const Call: Shape & { is: "object" } = { is: "object", fields: [
  ["id", Id, true],
  ["grant", Id, true],
  ["operation", Operation, true],
  ["timeoutMs", { is: "integer", min: 1, max: 59999 }, true],
  ["next", { is: "list", item: Operation, max: 20 }],
] };
const ToProvider: Shape = { is: "union", tag: "type", open: true, strict: false, variants: [
  ["challenge", Challenge],
  ["welcome", Welcome],
  ["refusal", Refusal],
  ["pong", Pong],
  ["granted", Granted],
  ["revoke", Revoke],
  ["agents", Agents],
  ["forbid", Forbid],
  ["ask", Ask],
  ["openPage", OpenPage],
  ["closePage", ClosePage],
  ["call", Call],
  ["cancel", Cancel],
  ["failure", Failure],
] };

/** DSH Web to the window around it. Gives the frame's first problem, if it has one. */
export function checkFromDshFrame(value: unknown): string | undefined {
  return check(FromDshFrame, value);
}

/** The window around DSH Web to it. Only `dshDevPage` is taken from an origin other than the extension's. Gives the frame's first problem, if it has one. */
export function checkToDshFrame(value: unknown): string | undefined {
  return check(ToDshFrame, value);
}

/** Agent to host. Gives the frame's first problem, if it has one. */
export function checkFromAgent(value: unknown): string | undefined {
  return check(FromAgent, value);
}

/** Host to agent. Gives the frame's first problem, if it has one. */
export function checkToAgent(value: unknown): string | undefined {
  return check(ToAgent, value);
}

/** Provider to host. Gives the frame's first problem, if it has one. */
export function checkFromProvider(value: unknown): string | undefined {
  return check(FromProvider, value);
}

/** Host to provider. Gives the frame's first problem, if it has one. */
export function checkToProvider(value: unknown): string | undefined {
  return check(ToProvider, value);
}
