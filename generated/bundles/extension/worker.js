"use strict";
(() => {
  // ../generated/typescript/src/tables.ts
  var ERROR_CODE_ADVICE = {
    "bridge_disconnected": [true, "Try again; if it persists, run `dsh-bridge doctor`."],
    "grant_expired": [false, "Ask the person to share the page again."],
    "tab_closed": [false, "Open or attach another page."],
    "unsupported_page": [false, "Navigate to an HTTP(S) page."],
    "debugger_busy": [true, "Ask the person to close the other debugger, then try again."],
    "debugger_detached": [true, "Observe the page to see its state, then go on."],
    "navigation_requires_confirmation": [true, "Ask the person to confirm the new origin in the side panel, then try again."],
    "stale_element": [false, "Observe again and use a new ref."],
    "timeout": [true, "Observe the page to see its state."],
    "protocol_mismatch": [false, "Upgrade the older side."],
    "permission_denied": [false, "Ask the person for access."],
    "internal": [false, "Try again; if it persists, run `dsh-bridge doctor`."],
    "dsh_unavailable": [true, "Start `dsh web` and open the address that it prints."],
    "local_access_blocked": [true, "Allow local network access for the site, and the host's address in `connect-src`."],
    "embedding_blocked": [false, "Open DSH in a tab, or allow its origin in `frame-src`."],
    "target_disconnected": [true, "Check that the browser or dev server is running, then try again."],
    "unsupported_operation": [false, "Use another tool, or a page from the extension or a scratch browser."],
    "postcondition_failed": [false, "Read the page's state before acting again."],
    "input_not_applied": [false, "Inspect the element; it may need `type`, another format or another control."],
    "invalid_value": [false, "Correct it and call again."],
    "element_not_found": [true, "Observe with `find` and use a ref."],
    "ambiguous_target": [false, "Use one of the refs listed."],
    "element_covered": [true, "Close or move what covers it, then try again."],
    "element_disabled": [true, "Do what the page needs to enable it first."],
    "element_not_visible": [true, "Open the menu, tab or section that holds it."],
    "element_unstable": [true, "Wait for the motion to end, then try again."],
    "no_page": [false, "Open or attach a page."],
    "dialog_open": [true, "Answer it with the `dialog` action."],
    "page_crashed": [true, "Reload it with `browser_navigate`."],
    "navigation_failed": [true, "Check the address, and that its server is running."],
    "outcome_unknown": [false, "Observe the page before repeating the action."],
    "cancelled": [true, "Observe the page; steps that had started may have run."],
    "limit_exceeded": [true, "Send less at once, or wait and try again."],
    "port_in_use": [false, "End that program, or choose another port with DSH_BRIDGE_PORT or `port` in settings.json."],
    "browser_unavailable": [false, "Install Chrome, Chromium or Edge, or set DSH_BRIDGE_BROWSER to its path."],
    "build_failed": [false, "Fix the source, then wait for the next generation."]
  };

  // ../generated/typescript/src/errors.ts
  function bridgeError(code, message, hint) {
    const [retryable, usualHint] = ERROR_CODE_ADVICE[code] ?? [false, ""];
    return { code, message, retryable, hint: hint ?? usualHint };
  }

  // ../generated/typescript/src/check.ts
  function check(shape, value) {
    const found = visit(shape, value, false);
    return found && (found.path ? `${found.path.replace(/^\./, "")}: ${found.message}` : found.message);
  }
  function unless(holds, message) {
    return holds ? void 0 : { path: "", message };
  }
  function under(step, found) {
    return found && !found.rooted ? { ...found, path: step + found.path } : found;
  }
  function visit(shape, value, strict) {
    switch (shape.is) {
      case "text":
        return typeof value === "string" ? text(value, shape.min ?? 0, shape.max) : unless(false, "must be a string");
      case "bytes":
        return unless(typeof value === "string" && isBase64(value), "must be base64");
      case "integer": {
        const { min = 0, max = 4294967295 } = shape;
        if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return void 0;
        return unless(false, `must be a whole number from ${min} to ${max}`);
      }
      case "number":
        return unless(Number.isFinite(value), "must be a number");
      case "boolean":
        return unless(typeof value === "boolean", "must be true or false");
      case "list":
        return Array.isArray(value) ? list(shape.item, shape.max, value, strict) : unless(false, "must be an array");
      case "enum":
        if (shape.open && !strict) return visit({ is: "text" }, value, strict);
        return shape.values.includes(value) ? void 0 : oneOf(shape.values);
      case "object":
      case "union": {
        if (typeof value !== "object" || !value || Array.isArray(value)) return unless(false, "must be an object");
        const record = value;
        if (shape.is === "object") return object(shape, record, strict);
        const found = union(shape, record, strict || shape.strict);
        return found && shape.strict ? { ...found, rooted: true } : found;
      }
    }
  }
  function oneOf(values) {
    return unless(false, `must be one of ${values.join(", ")}`);
  }
  function text(value, min, max = Infinity) {
    if (new RegExp("\\p{Surrogate}", "u").test(value)) return unless(false, "must be well-formed Unicode");
    if (value.length >= 2 * min && value.length <= max) return void 0;
    const length = value.replace(/[\ud800-\udbff]/g, "").length;
    if (length < min) return unless(false, min === 1 ? "must not be empty" : `must have at least ${min} characters`);
    return unless(length <= max, `must have at most ${max} characters`);
  }
  function isBase64(value) {
    const digits = value.length - (value.endsWith("==") ? 2 : value.endsWith("=") ? 1 : 0);
    const last = ["", "AEIMQUYcgkosw048", "AQgw"][value.length - digits];
    return value.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(value.slice(0, digits)) && (!last || last.includes(value.charAt(digits - 1)));
  }
  function list(item, max = Infinity, values, strict) {
    if (values.length > max) return unless(false, `must have at most ${max} items`);
    for (let index = 0; index < values.length; index++) {
      const found = visit(item, values[index], strict);
      if (found) return under(`[${index}]`, found);
    }
    return void 0;
  }
  function object(shape, record, strict, tag) {
    if (strict) {
      const names = shape.fields.map(([name]) => name);
      const stray = Object.keys(record).find((key) => key !== tag && record[key] !== void 0 && !names.includes(key));
      if (stray !== void 0) {
        const name = JSON.stringify(Array.from(stray).slice(0, 40).join(""));
        const owner = tag ? ` for ${record[tag]}` : "";
        return unless(false, `unknown argument ${name}${owner}; it takes ${names.join(", ") || "none"}`);
      }
    }
    for (const [name, field, required] of shape.fields) {
      const value = record[name];
      const found = value === void 0 ? unless(!required, "is required") : visit(field, value, strict);
      if (found) return under(`.${name}`, found);
    }
    return void 0;
  }
  function union(shape, record, strict) {
    const tag = record[shape.tag];
    const variant = shape.variants.find(([name]) => name === tag);
    if (variant) return object(variant[1], record, strict, shape.tag);
    if (shape.open && !strict && typeof tag === "string") return void 0;
    return under(`.${shape.tag}`, oneOf(shape.variants.map(([name]) => name)));
  }

  // ../generated/typescript/src/frames.ts
  var Id = { is: "text", min: 1, max: 128 };
  var AgentKind = { is: "enum", open: true, values: ["mcp", "shell", "dsh", "control"] };
  var AgentInfo = { is: "object", fields: [
    ["id", Id, true],
    ["kind", AgentKind, true],
    ["name", { is: "text", max: 200 }, true],
    ["folder", { is: "text", max: 4096 }]
  ] };
  var EndReason = { is: "enum", open: true, values: ["released", "stopped", "idle", "expired", "tabClosed", "navigated", "disconnected"] };
  var Target = { is: "object", fields: [
    ["ref", { is: "text", min: 1, max: 128 }],
    ["selector", { is: "text", min: 1, max: 4e3 }],
    ["role", { is: "text", min: 1, max: 64 }],
    ["name", { is: "text", max: 4e3 }],
    ["text", { is: "text", min: 1, max: 4e3 }]
  ] };
  var MouseButton = { is: "enum", open: false, values: ["left", "right", "middle"] };
  var ClickAction = { is: "object", fields: [
    ["target", Target, true],
    ["button", MouseButton],
    ["clickCount", { is: "integer", min: 1, max: 3 }]
  ] };
  var TypeAction = { is: "object", fields: [
    ["target", Target],
    ["text", { is: "text", max: 1e6 }, true],
    ["replace", { is: "boolean" }]
  ] };
  var FillAction = { is: "object", fields: [
    ["target", Target, true],
    ["value", { is: "text", max: 1e6 }, true]
  ] };
  var SelectAction = { is: "object", fields: [
    ["target", Target, true],
    ["value", { is: "text", max: 4e3 }],
    ["values", { is: "list", item: { is: "text", max: 4e3 }, max: 1e3 }]
  ] };
  var CheckAction = { is: "object", fields: [
    ["target", Target, true],
    ["checked", { is: "boolean" }]
  ] };
  var HoverAction = { is: "object", fields: [
    ["target", Target, true]
  ] };
  var FocusAction = { is: "object", fields: [
    ["target", Target, true]
  ] };
  var PressAction = { is: "object", fields: [
    ["target", Target],
    ["key", { is: "text", min: 1, max: 100 }, true]
  ] };
  var ScrollAction = { is: "object", fields: [
    ["target", Target],
    ["deltaX", { is: "number" }],
    ["deltaY", { is: "number" }]
  ] };
  var DragAction = { is: "object", fields: [
    ["target", Target, true],
    ["to", Target, true]
  ] };
  var UploadAction = { is: "object", fields: [
    ["target", Target, true],
    ["files", { is: "list", item: { is: "text", min: 1, max: 4096 }, max: 20 }]
  ] };
  var DialogAction = { is: "object", fields: [
    ["accept", { is: "boolean" }, true],
    ["text", { is: "text", max: 1e6 }]
  ] };
  var ColorScheme = { is: "enum", open: false, values: ["light", "dark"] };
  var EmulateAction = { is: "object", fields: [
    ["width", { is: "integer", min: 100, max: 8e3 }],
    ["height", { is: "integer", min: 100, max: 8e3 }],
    ["colorScheme", ColorScheme]
  ] };
  var Action = { is: "union", tag: "kind", open: true, strict: false, variants: [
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
    ["emulate", EmulateAction]
  ] };
  var HistoryStep = { is: "enum", open: false, values: ["back", "forward"] };
  var SelectorState = { is: "enum", open: false, values: ["attached", "visible", "hidden"] };
  var SelectorCondition = { is: "object", fields: [
    ["selector", { is: "text", min: 1, max: 4e3 }, true],
    ["state", SelectorState]
  ] };
  var TextState = { is: "enum", open: false, values: ["present", "absent"] };
  var TextCondition = { is: "object", fields: [
    ["text", { is: "text", min: 1, max: 4e3 }, true],
    ["state", TextState]
  ] };
  var UrlCondition = { is: "object", fields: [
    ["pattern", { is: "text", min: 1, max: 4e3 }, true]
  ] };
  var ReadyState = { is: "enum", open: false, values: ["interactive", "complete"] };
  var ReadyCondition = { is: "object", fields: [
    ["state", ReadyState]
  ] };
  var StableCondition = { is: "object", fields: [
    ["quietMs", { is: "integer", max: 3e4 }]
  ] };
  var GenerationCondition = { is: "object", fields: [
    ["after", { is: "integer" }]
  ] };
  var Condition = { is: "union", tag: "kind", open: true, strict: false, variants: [
    ["selector", SelectorCondition],
    ["text", TextCondition],
    ["url", UrlCondition],
    ["ready", ReadyCondition],
    ["stable", StableCondition],
    ["generation", GenerationCondition]
  ] };
  var Cancel = { is: "object", fields: [
    ["id", Id, true]
  ] };
  var Challenge = { is: "object", fields: [
    ["version", { is: "integer", min: 1 }, true],
    ["software", { is: "text", max: 200 }, true],
    ["nonce", { is: "text", min: 16, max: 128 }, true],
    ["proof", Id]
  ] };
  var Grant = { is: "object", fields: [
    ["id", Id, true],
    ["page", Id, true],
    ["agent", AgentInfo]
  ] };
  var Welcome = { is: "object", fields: [
    ["paired", { is: "boolean" }],
    ["grants", { is: "list", item: Grant }],
    ["forbiddenPorts", { is: "list", item: { is: "integer" } }]
  ] };
  var ErrorCode = { is: "enum", open: true, values: ["bridge_disconnected", "grant_expired", "tab_closed", "unsupported_page", "debugger_busy", "debugger_detached", "navigation_requires_confirmation", "stale_element", "timeout", "protocol_mismatch", "permission_denied", "internal", "dsh_unavailable", "local_access_blocked", "embedding_blocked", "target_disconnected", "unsupported_operation", "postcondition_failed", "input_not_applied", "invalid_value", "element_not_found", "ambiguous_target", "element_covered", "element_disabled", "element_not_visible", "element_unstable", "no_page", "dialog_open", "page_crashed", "navigation_failed", "outcome_unknown", "cancelled", "limit_exceeded", "port_in_use", "browser_unavailable", "build_failed"] };
  var BridgeError = { is: "object", fields: [
    ["code", ErrorCode, true],
    ["message", { is: "text", max: 4e3 }, true],
    ["retryable", { is: "boolean" }, true],
    ["hint", { is: "text", max: 4e3 }, true]
  ] };
  var Refusal = { is: "object", fields: [
    ["error", BridgeError, true]
  ] };
  var Pong = { is: "object", fields: [] };
  var Bytes = { is: "bytes" };
  var NodeState = { is: "enum", open: true, values: ["disabled", "readonly", "required", "invalid", "checked", "mixed", "pressed", "selected", "current", "expanded", "collapsed", "focused", "busy", "modal", "secret", "clickable", "draggable", "offscreen", "unreachable", "more-above", "more-below", "more-left", "more-right"] };
  var PageNode = { is: "object", fields: [
    ["depth", { is: "integer", max: 1e3 }],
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
    ["hint", { is: "text" }]
  ] };
  var Failure = { is: "object", fields: [
    ["id", Id],
    ["error", BridgeError, true],
    ["nodes", { is: "list", item: PageNode, max: 50 }]
  ] };
  var Revoke = { is: "object", fields: [
    ["grant", Id, true],
    ["reason", EndReason, true]
  ] };
  var Granted = { is: "object", fields: [
    ["grant", Grant, true]
  ] };
  var Agents = { is: "object", fields: [
    ["agents", { is: "list", item: AgentInfo }]
  ] };
  var Forbid = { is: "object", fields: [
    ["ports", { is: "list", item: { is: "integer" } }]
  ] };
  var ConsentKind = { is: "enum", open: true, values: ["share", "upload", "lend"] };
  var Ask = { is: "object", fields: [
    ["id", Id, true],
    ["about", ConsentKind, true],
    ["agent", AgentInfo, true],
    ["grant", Id],
    ["origin", { is: "text", max: 2048 }],
    ["files", { is: "list", item: { is: "text", max: 4096 }, max: 20 }]
  ] };
  var OpenPage = { is: "object", fields: [
    ["id", Id, true]
  ] };
  var ClosePage = { is: "object", fields: [
    ["page", Id, true]
  ] };
  var SnapshotScope = { is: "enum", open: false, values: ["view", "page"] };
  var SnapshotOperation = { is: "object", fields: [
    ["scope", SnapshotScope, true],
    ["target", Target],
    ["find", { is: "text" }],
    ["wholeText", { is: "boolean" }],
    ["resume", Id],
    ["changes", { is: "boolean" }],
    ["watch", { is: "list", item: Id, max: 5e3 }]
  ] };
  var InspectOperation = { is: "object", fields: [
    ["target", Target, true],
    ["properties", { is: "list", item: { is: "text" } }]
  ] };
  var ScreenshotOperation = { is: "object", fields: [
    ["target", Target],
    ["fullPage", { is: "boolean" }]
  ] };
  var UploadFile = { is: "object", fields: [
    ["name", { is: "text" }, true],
    ["mediaType", { is: "text" }, true],
    ["data", Bytes, true]
  ] };
  var ActOperation = { is: "object", fields: [
    ["action", Action, true],
    ["more", { is: "boolean" }],
    ["files", { is: "list", item: UploadFile }],
    ["uploadOrigins", { is: "list", item: { is: "text" } }]
  ] };
  var NavigateOperation = { is: "object", fields: [
    ["url", { is: "text" }],
    ["history", HistoryStep]
  ] };
  var WaitOperation = { is: "object", fields: [
    ["condition", Condition, true],
    ["timeoutMs", { is: "integer" }, true]
  ] };
  var ConsoleOperation = { is: "object", fields: [] };
  var NetworkOperation = { is: "object", fields: [] };
  var SourceOperation = { is: "object", fields: [
    ["url", { is: "text" }, true]
  ] };
  var Operation = { is: "union", tag: "kind", open: true, strict: false, variants: [
    ["snapshot", SnapshotOperation],
    ["inspect", InspectOperation],
    ["screenshot", ScreenshotOperation],
    ["act", ActOperation],
    ["navigate", NavigateOperation],
    ["wait", WaitOperation],
    ["console", ConsoleOperation],
    ["network", NetworkOperation],
    ["source", SourceOperation]
  ] };
  var Call = { is: "object", fields: [
    ["id", Id, true],
    ["grant", Id, true],
    ["operation", Operation, true],
    ["timeoutMs", { is: "integer", min: 1, max: 59999 }, true],
    ["next", { is: "list", item: Operation, max: 20 }]
  ] };
  var ToProvider = { is: "union", tag: "type", open: true, strict: false, variants: [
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
    ["failure", Failure]
  ] };
  function checkToProvider(value) {
    return check(ToProvider, value);
  }

  // ../generated/typescript/src/types.ts
  var MIN_VERSION = 1;
  var MAX_VERSION = 1;
  var DEFAULT_PORT = 19388;
  var DEFAULT_DSH_ORIGIN = "http://127.0.0.1:3080";
  var DSH_DESKTOP_PORT = 19387;
  var SECRET_MASK = "[hidden]";
  var REMEMBERED_RESULTS = 64;
  var HANDSHAKE_TIMEOUT_MS = 1e4;
  var HEARTBEAT_MS = 2e4;
  var GRANT_IDLE_MS = 6e5;
  var GRANT_LIFE_MS = 216e5;
  var RECONNECT_GRACE_MS = 45e3;
  var CONSENT_WAIT_MS = 45e3;
  var TARGET_WAIT_MS = 2e3;
  var SETTLE_MS = 2e3;
  var EVIDENCE_ENTRIES = 200;
  var MAX_FIND_MATCHES = 20;
  var MAX_IMAGE_SIDE = 1568;
  var MAX_SOURCE_BYTES = 16777216;
  var SCRATCH_WIDTH = 1280;
  var SCRATCH_HEIGHT = 720;

  // ../link/src/failure.ts
  var BridgeFailure = class extends Error {
    error;
    constructor(error) {
      super(`${error.code}: ${error.message}`);
      this.error = error;
    }
  };
  function fail(code, message, hint) {
    return new BridgeFailure(bridgeError(code, message, hint));
  }
  function toFailure(thrown) {
    const { error, nodes } = Object(thrown);
    if (typeof error?.code === "string") return { type: "failure", error, ...nodes?.length ? { nodes } : {} };
    return { type: "failure", error: bridgeError("internal", JSON.stringify(String(thrown).slice(0, 500))) };
  }

  // ../link/src/secrets.ts
  var encoder = new TextEncoder();
  function hex(bytes) {
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  function randomId() {
    return hex(crypto.getRandomValues(new Uint8Array(16)));
  }
  async function mac(secret, ...parts) {
    const algorithm = { name: "HMAC", hash: "SHA-256" };
    const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, ["sign"]);
    const message = encoder.encode(["dsh-bridge", ...parts].join("\n"));
    return hex(new Uint8Array(await crypto.subtle.sign(algorithm, key, message)));
  }

  // ../link/src/connection.ts
  var OPEN = 1;
  function connect(options) {
    return new Promise((resolve, reject) => {
      const { socket, credentials } = options;
      const nonce = randomId();
      let stage = "hello";
      let software = "";
      let lastingSecret;
      let silentBeats = 0;
      let heartbeat;
      const deadline = setTimeout(() => drop("The host did not finish the handshake in time."), HANDSHAKE_TIMEOUT_MS);
      function send(frame) {
        if (stage === "closed" || socket.readyState !== OPEN) return false;
        socket.send(JSON.stringify(frame));
        return true;
      }
      function end(error) {
        if (stage === "closed") return;
        const wasOpen = stage === "open";
        stage = "closed";
        clearTimeout(deadline);
        clearInterval(heartbeat);
        socket.close();
        if (wasOpen) options.onClose?.(error);
        else reject(new BridgeFailure(error));
      }
      function drop(message) {
        end(bridgeError("bridge_disconnected", message));
      }
      function distrust() {
        const hint = "Stop that program, or give the host another port with DSH_BRIDGE_PORT.";
        end(bridgeError("bridge_disconnected", "The program on the port did not prove that it is the host.", hint));
      }
      async function greet() {
        const keyId = credentials && await mac(credentials.secret, "id");
        const versions = { minVersion: MIN_VERSION, maxVersion: MAX_VERSION };
        send({ type: "hello", ...versions, software: options.software, nonce, keyId });
      }
      async function answer(challenge) {
        stage = "checking";
        let proof;
        if (credentials) {
          const sign = (role) => mac(credentials.secret, role, String(credentials.port), nonce, challenge.nonce);
          let expected;
          [expected, proof, lastingSecret] = await Promise.all([sign("host"), sign("peer"), sign("pairing")]);
          if (challenge.proof !== expected) return distrust();
        }
        if (challenge.version < MIN_VERSION || challenge.version > MAX_VERSION) {
          const message = `The host chose version ${challenge.version}; this side speaks ${MIN_VERSION} to ${MAX_VERSION}.`;
          return end(bridgeError("protocol_mismatch", message));
        }
        software = challenge.software;
        if (send({ type: "authenticate", proof, ...options.introduce() })) stage = "authenticate";
      }
      function open(welcome) {
        stage = "open";
        clearTimeout(deadline);
        heartbeat = setInterval(() => {
          if (++silentBeats > 2) drop("The host stopped answering.");
          else send({ type: "ping" });
        }, HEARTBEAT_MS);
        const connection = {
          welcome,
          software,
          lastingSecret: welcome.paired ? lastingSecret : void 0,
          send,
          close: () => drop("The connection was closed by this side.")
        };
        options.onOpen?.(connection);
        resolve(connection);
      }
      function refuse(value, problem) {
        if (stage !== "open") return distrust();
        const { id, type } = Object(value);
        if (type !== "call" || typeof id !== "string") return;
        send({ type: "failure", id, error: bridgeError("invalid_value", problem) });
      }
      function receive(data) {
        if (stage === "closed") return;
        silentBeats = 0;
        let value;
        try {
          value = JSON.parse(String(data));
        } catch {
          return refuse(void 0, "The frame is not JSON.");
        }
        const problem = options.check(value);
        if (problem !== void 0) return refuse(value, problem);
        const frame = value;
        if (frame.type === "refusal") end(frame.error);
        else if (stage === "hello" && frame.type === "challenge") answer(frame).catch(crash);
        else if (stage === "authenticate" && frame.type === "welcome") open(frame);
        else if (stage !== "open") distrust();
        else if (frame.type !== "pong") options.onFrame(frame);
      }
      function crash(thrown) {
        end(toFailure(thrown).error);
      }
      const lost = () => drop(stage === "open" ? "The host went away." : "The host could not be reached.");
      socket.addEventListener("message", (event) => receive(event.data));
      socket.addEventListener("close", lost);
      socket.addEventListener("error", lost);
      if (socket.readyState === OPEN) greet().catch(crash);
      else socket.addEventListener("open", () => void greet().catch(crash));
    });
  }

  // ../link/src/calls.ts
  var MARGIN_MS = 150;
  var WIND_DOWN_MS = 1e3;
  var CallTable = class {
    #handlers;
    #running = /* @__PURE__ */ new Map();
    #answered = /* @__PURE__ */ new Map();
    #lastOnPage = /* @__PURE__ */ new Map();
    constructor(handlers) {
      this.#handlers = handlers;
    }
    call(call) {
      const known = this.#running.get(call.id) ?? this.#answered.get(call.id);
      if (known?.grant === call.grant) {
        known.owed++;
        return this.#deliver(known);
      }
      const page = this.#handlers.pageOf(call.grant);
      if (page === void 0) return this.#refuse(call, fail("grant_expired", "No live grant covers this call."));
      if (!this.#handlers.operations.includes(call.operation.kind)) {
        const kind = JSON.stringify(call.operation.kind.slice(0, 100));
        return this.#refuse(call, fail("unsupported_operation", `This page's provider has no ${kind} operation.`));
      }
      const entry = { id: call.id, grant: call.grant, controller: new AbortController(), done: [], owed: 1 };
      this.#running.set(call.id, entry);
      const done = this.#run(call, entry, this.#lastOnPage.get(page)).then(() => {
        if (this.#lastOnPage.get(page) === done) this.#lastOnPage.delete(page);
      });
      this.#lastOnPage.set(page, done);
    }
    cancel(id) {
      this.#running.get(id)?.controller.abort(fail("cancelled", "The call was cancelled."));
    }
    /** Fails a grant's running calls, and forgets what its earlier ones returned. */
    endGrant(grant, failure2) {
      for (const entry of this.#running.values()) if (entry.grant === grant) entry.controller.abort(failure2);
      for (const entry of this.#answered.values()) if (entry.grant === grant) this.#answered.delete(entry.id);
    }
    /** For `ProviderDetails.calls`. */
    unanswered() {
      return [...this.#running.values(), ...this.#answered.values()].filter(({ owed }) => owed > 0).map(({ id }) => id);
    }
    /** Sends what was answered while offline. Call it when a connection opens. */
    flush() {
      for (const entry of this.#answered.values()) this.#deliver(entry);
    }
    async #run(call, entry, previous) {
      const { controller } = entry;
      const { signal } = controller;
      const margin = Math.min(MARGIN_MS, call.timeoutMs / 10);
      const deadline = performance.now() + call.timeoutMs - 2 * margin;
      const timer = setTimeout(
        () => controller.abort(fail("timeout", `The page did not finish within ${call.timeoutMs} ms.`)),
        call.timeoutMs - margin
      );
      const givenUp = new Promise((resolve) => {
        signal.addEventListener("abort", () => {
          this.#settle(entry, { ...toFailure(signal.reason), id: call.id });
          setTimeout(resolve, WIND_DOWN_MS);
        });
      });
      if (previous) await previous;
      try {
        signal.throwIfAborted();
        const timeoutMs = Math.max(1, Math.floor(deadline - performance.now()));
        const context = { signal, timeoutMs, next: call.next ?? [], done: entry.done };
        const reply = await Promise.race([this.#handlers.run(call, context), givenUp]);
        if (reply) this.#settle(entry, { type: "result", id: call.id, page: reply.page, outcome: reply.outcome });
      } catch (thrown) {
        this.#settle(entry, { ...toFailure(thrown), id: call.id });
      } finally {
        clearTimeout(timer);
      }
    }
    #refuse(call, failure2) {
      this.#handlers.send({ type: "failure", id: call.id, error: failure2.error });
    }
    #settle(entry, answer) {
      if (entry.answer) return;
      const done = [...entry.done];
      if (done.length === 0) entry.answer = answer;
      else if (answer.type === "result") entry.answer = { ...answer, done };
      else entry.answer = { ...answer, type: "interrupted", id: entry.id, done };
      if (this.#running.get(entry.id) === entry) this.#running.delete(entry.id);
      this.#answered.set(entry.id, entry);
      for (const id of this.#answered.keys()) {
        if (this.#answered.size <= REMEMBERED_RESULTS) break;
        this.#answered.delete(id);
      }
      this.#deliver(entry);
    }
    #deliver(entry) {
      while (entry.answer && entry.owed > 0 && this.#handlers.send(entry.answer)) entry.owed--;
    }
  };

  // ../link/src/origins.ts
  function webUrl(address) {
    try {
      const url = new URL(address);
      return url.protocol === "http:" || url.protocol === "https:" ? url : void 0;
    } catch {
      return void 0;
    }
  }
  function isLoopback(url) {
    return /^(?:(?:.+\.)?localhost\.?|127\.\d+\.\d+\.\d+|\[::1\])$/.test(url.hostname);
  }
  function reachesLocalPort(url, ports) {
    const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
    const alias = /^(?:0\.0\.0\.0|\[::\]|\[::ffff:(?:7f[\da-f]{2}:[\da-f]+|0:0)\])$/;
    return ports.includes(port) && (isLoopback(url) || alias.test(url.hostname));
  }

  // src/state.ts
  var PANEL_PAGE = "panel.html";

  // src/worker/outward.ts
  var BUSY_ALARM_S = 3;
  var IDLE_ALARM_S = 20;
  var shownBadge;
  var alarmSeconds;
  function showBadge({ grants, questions }) {
    const shared = new Set(grants.map(({ tabId }) => tabId)).size;
    const text2 = questions.length > 0 ? "?" : shared > 0 ? String(shared) : "";
    if (text2 === shownBadge) return;
    shownBadge = text2;
    const title = text2 === "?" ? "badgeQuestion" : text2 ? "badgeShared" : "badgeIdle";
    void chrome.action.setBadgeText({ text: text2 });
    void chrome.action.setBadgeBackgroundColor({ color: text2 === "?" ? "#b45309" : "#15803d" });
    void chrome.action.setBadgeTextColor({ color: "#ffffff" });
    void chrome.action.setTitle({ title: chrome.i18n.getMessage(title, text2) });
  }
  function setAlarm({ connection, grants }) {
    const seconds = grants.length > 0 ? BUSY_ALARM_S : connection.status === "unpaired" ? 0 : IDLE_ALARM_S;
    if (seconds === alarmSeconds) return;
    alarmSeconds = seconds;
    void (seconds > 0 ? chrome.alarms.create({ periodInMinutes: seconds / 60 }) : chrome.alarms.clearAll());
  }

  // ../page/src/secrets/mask.ts
  var SECRET_WORDS = /(?:^| )(?:pass(?:word|wd|phrase|code)?|pwd|secrets?|token|jwt|bearer|authorization|credentials?|cookies?|[ht]?otp|cv[vc]2?|csc|ssn|csrf|xsrf|signature|(?:api|access|private|secret|signing|license|encryption|auth) ?key|session ?(?:id|key)|(?:card|cc) ?(?:number|num|no)|(?:auth|security|verification|recovery|backup|one time|mfa|2fa) ?code|pin(?: code)?)(?: (?:value|hash|confirm(?:ation)?|again|repeat|\d+))?$|(?:password|token|secret|apikey|sessid|sessionid)$/;
  var SECRET_PARAMETERS = /^(?:code|key|sig|auth|sid|session|ticket|nonce|hmac|assertion|saml(?:response|request))$/i;
  var ISSUED_TOKEN = /\b(?:eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*|[sr]k[-_](?=[\w-]{0,60}\d)[\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|npm_[A-Za-z\d]{30,})/g;
  var PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g;
  var SCHEME_TOKEN = /\b(Bearer|Basic) +([\w.~+/-]{8,}=*)/gi;
  var HEADER = /\b((?:set-)?cookie: *(?=[\w.-]{1,64}=)|authorization: *(?=(?:bearer|basic|digest|token) ))[^\n"']+/gi;
  var USER_INFO = /(:\/\/)[^\s/?#@"']{1,512}@/g;
  var PARAMETER = /([?&#;])([\w.%[\]-]{1,64})=([^\s&#"'<>?]+)/g;
  var ASSIGNMENT = /(?<![\w-])([\w-]{2,64})(\\?["']?)( ?[:=] ?)(?=\S)/g;
  var ASSIGNED = /\\"[^"\n]*?\\"|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,;&"'<>)}]+/y;
  var CARD = /(?<![\w.-])[2-6]\d{3}(?:[ -]?\d){9,15}(?![\w-]|\.\d)/g;
  var CARD_ISSUER = /^(?:4(?:\d{12}|\d{15}|\d{18})|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6[0245])\d{14,17})$/;
  var SECRET_PATH = /(\/(?:reset|verify|confirm|invit|magic|token|activat|unsubscribe|password)[\w-]{0,20}\/)(?=[\w.-]{0,80}\d)[\w.-]{16,}/gi;
  var SUSPECT = /[=:_/]|\d{4}(?:[ -]?\d){9}|eyJ|[sr]k-|glpat|xox|A[KS]IA|AIza|bearer|basic|-----/i;
  var SHORTEST_REMEMBERED = 4;
  var SHORTEST_INSIDE_A_WORD = 8;
  var MOST_REMEMBERED = 200;
  var remembered = /* @__PURE__ */ new Set();
  var echoes;
  function isSecretName(name) {
    const words = name.slice(-100).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z\d]+/g, " ");
    return SECRET_WORDS.test(words.trim());
  }
  function rememberSecret(value) {
    if (value.trim().length < SHORTEST_REMEMBERED || value.length > 4096 || remembered.has(value)) return;
    remembered.add(value);
    if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.values().next().value ?? "");
    const forms = [...remembered].flatMap((secret) => [
      secret,
      secret.trim().replace(/\s+/g, " "),
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1)
    ]);
    const patterns = [...new Set(forms)].toSorted((a, b) => b.length - a.length).map((form) => {
      const literal = form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return form.length < SHORTEST_INSIDE_A_WORD ? `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])` : literal;
    });
    echoes = new RegExp(patterns.join("|"), "g");
  }
  function maskText(text2) {
    const plain = echoes ? text2.replace(echoes, SECRET_MASK) : text2;
    if (plain.length < 6 || !SUSPECT.test(plain)) return plain;
    const masked = plain.replace(PRIVATE_KEY, SECRET_MASK).replace(ISSUED_TOKEN, SECRET_MASK).replace(HEADER, `$1${SECRET_MASK}`).replace(SCHEME_TOKEN, (all, scheme, token) => isWord(token) ? all : `${scheme} ${SECRET_MASK}`).replace(USER_INFO, `$1${SECRET_MASK}@`).replace(SECRET_PATH, `$1${SECRET_MASK}`).replace(PARAMETER, maskParameter).replace(CARD, (digits) => isCardNumber(digits.replace(/\D/g, "")) ? SECRET_MASK : digits);
    return maskAssignments(masked);
  }
  function maskUrl(url) {
    const origin = /^https?:\/\/[^/?#@\s]+(?=[/?#]|$)/.exec(url)?.[0] ?? "";
    return origin + maskText(url.slice(origin.length)).replace(/#(?=[\w-]*\d)(?=[\w-]*[A-Z])[A-Za-z\d]{32,}$/, `#${SECRET_MASK}`);
  }
  function clip(text2, max) {
    if (text2.length <= max) return text2.toWellFormed();
    return text2.slice(0, max).replace(/[\ud800-\udbff]$/, "").toWellFormed();
  }
  function maskParameter(all, separator, name, value) {
    if (isSecretName(name.replace(/%5[bd]/gi, " ")) || SECRET_PARAMETERS.test(name) && value.length > 3) {
      return `${separator}${name}=${SECRET_MASK}`;
    }
    const inner = value.replace(
      /%(?:25)*(2[36f]|3[adf]|40)/gi,
      (_, hex2) => String.fromCharCode(parseInt(hex2, 16))
    );
    return inner !== value && maskText(inner) !== inner ? `${separator}${name}=${SECRET_MASK}` : all;
  }
  function maskAssignments(text2) {
    let result = "";
    let copied = 0;
    for (const { 0: head, 1: name = "", 2: quoted2, 3: sign = "", index } of text2.matchAll(ASSIGNMENT)) {
      const called = /^(?:key|code|number)$/i.test(name) ? text2.slice(Math.max(0, index - 16), index) + name : name;
      if (index < copied || !isSecretName(called)) continue;
      const start = index + head.length;
      ASSIGNED.lastIndex = start;
      const value = ASSIGNED.exec(text2)?.[0];
      if (!value || /^[:=>{[]/.test(value)) continue;
      const mark = /^\\?["']/.exec(value)?.[0] ?? "";
      if (!mark && !quoted2 && sign !== "=" && isProse(name, value)) continue;
      result += text2.slice(copied, start) + mark + SECRET_MASK + mark;
      copied = start + value.length;
    }
    return result + text2.slice(copied);
  }
  function isProse(name, value) {
    return isWord(value) || /^[\w.:]+\(/.test(value) || name.toLowerCase() === "pass" && value.length < 6;
  }
  function isWord(text2) {
    return new RegExp("^(?:\\p{Lu}?[\\p{Ll}\\p{Lo}]{1,16}(?:-\\p{Ll}+)?|\\p{Lu}{1,10}|\\d{1,2}|[^\\p{L}\\d]+)[.!?:]*$", "u").test(text2);
  }
  function isCardNumber(digits) {
    if (!CARD_ISSUER.test(digits)) return false;
    const luhn = [...digits].toReversed().reduce((sum, digit, place) => {
      const weighted = Number(digit) * (1 + place % 2);
      return sum + (weighted > 9 ? weighted - 9 : weighted);
    }, 0);
    return luhn % 10 === 0;
  }

  // ../page/src/secrets/values.ts
  var MAX_DEPTH = 3;
  var MAX_ENTRIES = 20;
  var MAX_VALUES = 200;
  var MAX_STRING = 2e3;
  function showValue(value) {
    try {
      return clip(maskText(typeof value === "string" ? value : show(value, [], { left: MAX_VALUES })), MAX_STRING * 2);
    } catch {
      return "[unreadable]";
    }
  }
  function show(value, path, budget) {
    budget.left--;
    if (typeof value === "string") return JSON.stringify(clip(maskText(value), MAX_STRING));
    if (typeof value === "function") return `function ${value.name}()`;
    if (typeof value !== "object" || value === null) return String(value);
    if (path.includes(value)) return "[circular]";
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind === "Error" || kind === "DOMException") return `${value.name}: ${value.message}`;
    if (kind === "Date" || kind === "RegExp" || kind === "URL") return String(value);
    if (/^(?:HTML|SVG)\w*Element$/.test(kind)) return `<${value.localName}>`;
    if (path.length >= MAX_DEPTH || budget.left <= 0) return Array.isArray(value) ? "[\u2026]" : "{\u2026}";
    const inner = (item) => show(item, [...path, value], budget);
    const entry = (key, item) => `${key}: ${isSecretName(key) ? SECRET_MASK : inner(item)}`;
    if (Array.isArray(value)) {
      const isSecretPair = value.length === 2 && typeof value[0] === "string" && isSecretName(value[0]);
      return isSecretPair ? `[${inner(value[0])}, ${SECRET_MASK}]` : `[${list2(value, inner)}]`;
    }
    if (kind === "Set") return `Set {${list2(value, inner)}}`;
    if (kind === "Map") return `Map {${list2(value, ([key, item]) => entry(String(key), item))}}`;
    if (ArrayBuffer.isView(value)) return `${kind}(${value.byteLength} bytes)`;
    const fields = list2(Object.keys(value), (key) => {
      const field = Object.getOwnPropertyDescriptor(value, key);
      return field?.get ? `${key}: [getter]` : entry(key, field?.value);
    });
    return `${kind === "Object" ? "" : `${kind} `}{${fields}}`;
  }
  function list2(items, showItem) {
    const shown = [];
    for (const item of items) {
      if (shown.length === MAX_ENTRIES) return `${shown.join(", ")}, \u2026`;
      shown.push(showItem(item));
    }
    return shown.join(", ");
  }

  // src/worker/activity.ts
  var KEPT_ENTRIES = 50;
  function subjectOf(operation, outcome) {
    if (operation.kind === "navigate") return webUrl(operation.url ?? "")?.origin;
    const node = outcome?.kind === "act" ? outcome.element : outcome?.kind === "inspect" ? outcome.element.node : null;
    return node ? clip(node.name || node.role, 80) : void 0;
  }
  var ActivityLog = class {
    entries;
    #onChange;
    #hasJustActed = false;
    constructor(entries, onChange) {
      this.entries = entries;
      this.#onChange = onChange;
    }
    add(agent, operation, outcome, error) {
      const kind = operation.kind === "act" ? operation.action.kind : operation.kind;
      const subject = subjectOf(operation, outcome);
      const [last] = this.entries;
      const isFollowUp = operation.kind === "snapshot" && operation.changes && this.#hasJustActed;
      this.#hasJustActed = operation.kind === "act";
      if (!isFollowUp) {
        const isRepeat = last?.agent === agent && last.kind === kind && last.subject === subject && last.error === error;
        const entry = { time: Date.now(), agent, kind, subject, error, count: isRepeat ? last.count + 1 : 1 };
        this.entries.splice(0, isRepeat ? 1 : 0, entry);
        this.entries.splice(KEPT_ENTRIES);
      }
      this.#onChange();
    }
  };

  // src/worker/consent.ts
  var Consent = class {
    #grants;
    #send;
    /** From the host's id to the question's. */
    #open = /* @__PURE__ */ new Map();
    constructor(grants, send) {
      this.#grants = grants;
      this.#send = send;
    }
    ask(ask) {
      const { id, about, agent } = ask;
      if (this.#open.has(id)) return;
      const { questions } = this.#grants;
      const held = this.#grants.find(ask.grant);
      const reply = (allowed, ticket) => void this.#send({ type: "answer", id, allowed, ticket });
      const settle2 = (allowed) => {
        this.#open.delete(id);
        if (allowed === void 0) return;
        if (!allowed || about === "share") reply(false);
        else reply(true, about === "lend" && held ? this.#grants.lend(held) : void 0);
      };
      let question;
      if (about === "share") question = questions.ask({ about, agent }, settle2);
      else if (about === "upload" && ask.origin) {
        question = questions.ask({ about, agent, origin: ask.origin, files: ask.files ?? [] }, settle2);
      } else if (about === "lend" && held?.grant.agent) {
        const { grant, tab } = held;
        question = questions.ask({ about, agent: held.grant.agent, grant: grant.id, title: tab.saved.title }, settle2);
      } else return reply(false);
      this.#open.set(id, question);
    }
    cancel(id) {
      const question = this.#open.get(id);
      if (question) this.#grants.questions.answer(question, void 0);
    }
    cancelAll() {
      for (const id of this.#open.keys()) this.cancel(id);
    }
  };

  // src/worker/origin-guard.ts
  function isForbidden(address, ports) {
    const url = webUrl(address.replace(/^(?:blob|filesystem):/, ""));
    return url !== void 0 && reachesLocalPort(url, ports);
  }
  function unsupported(address, ports) {
    if (!webUrl(address)) return bridgeError("unsupported_page", "The tab is not on an HTTP(S) page.");
    if (!isForbidden(address, ports)) return void 0;
    return bridgeError("unsupported_page", "The tab is on DSH's or the bridge's own page, which is never read.");
  }
  function unconfirmed(url, confirmed, writes) {
    if (confirmed.includes(url.origin)) return void 0;
    if (!writes && isLoopback(url) && confirmed.some((origin) => isLoopback(new URL(origin)))) return void 0;
    return bridgeError(
      "navigation_requires_confirmation",
      `The page moved to ${url.origin}, which the person has not confirmed. An action that led there did run.`,
      "Ask the person to allow it in the side panel, or navigate back."
    );
  }
  var PERSONS_TRANSITIONS = ["typed", "auto_bookmark", "generated", "keyword", "keyword_generated", "auto_toplevel"];
  function byBrowserControls(move) {
    const has = (qualifier) => move.transitionQualifiers.includes(qualifier);
    if (has("client_redirect")) return false;
    return has("from_address_bar") || has("forward_back") || PERSONS_TRANSITIONS.includes(move.transitionType);
  }

  // src/driver/failure.ts
  var DriverError = class extends Error {
    error;
    nodes;
    constructor(error, nodes = []) {
      super(error.message);
      this.error = error;
      this.nodes = nodes;
    }
  };
  function failure(code, message, hint) {
    return new DriverError(bridgeError(code, message, hint));
  }

  // src/driver/call.ts
  var MARGIN_MS2 = 400;
  function asView(operation) {
    if (operation?.kind !== "snapshot" || operation.scope !== "view") return void 0;
    return (operation.target ?? operation.find ?? operation.resume) === void 0 ? operation : void 0;
  }
  var Call2 = class {
    /** Input or a navigation has been sent, so a dialog that opens now is its effect. */
    wrote = false;
    element;
    limits;
    /** The outcomes before the operation that runs now. */
    done;
    /** The view that is to follow, if the page took it as it finished and nothing was left to wait for. */
    view;
    announced;
    deadline = 0;
    stopping = new AbortController();
    constructor({ next = [], done = [], ...limits }) {
      this.limits = limits;
      this.announced = next;
      this.done = done;
      this.extend(limits);
    }
    /** What the host will ask for after the operation that runs now. */
    get next() {
      return this.announced.slice(this.done.length);
    }
    get signal() {
      return this.stopping.signal;
    }
    get timeLeft() {
      return this.deadline - performance.now();
    }
    /** A call that a dialog held up goes on under the limits of the call that answers the dialog. */
    extend(limits) {
      this.limits = limits;
      this.deadline = performance.now() + limits.timeoutMs - Math.min(MARGIN_MS2, limits.timeoutMs / 10);
    }
    stop(reason) {
      this.stopping.abort(reason);
    }
    /** Gives the work's result, unless the call is cancelled, stopped or out of time first. */
    async bound(work, onTimeout) {
      const done = new AbortController();
      const timer = setTimeout(() => this.stop(onTimeout()), this.timeLeft);
      const cancel = () => this.stop(failure("cancelled", "The call was cancelled."));
      const stopped = new Promise((_, reject) => {
        if (this.signal.aborted) reject(this.signal.reason);
        this.signal.addEventListener("abort", () => reject(this.signal.reason), { signal: done.signal });
      });
      this.limits.signal.addEventListener("abort", cancel, { signal: done.signal });
      if (this.limits.signal.aborted) cancel();
      try {
        return await Promise.race([stopped, work]);
      } finally {
        clearTimeout(timer);
        done.abort("ended");
      }
    }
  };

  // src/driver/cdp.ts
  var Cdp = class {
    tabId;
    listeners = /* @__PURE__ */ new Map();
    watchers = /* @__PURE__ */ new Set();
    constructor(tabId) {
      this.tabId = tabId;
      chrome.debugger.onEvent.addListener(this.onEvent);
    }
    send(method, parameters, sessionId) {
      const target = sessionId ? { tabId: this.tabId, sessionId } : { tabId: this.tabId };
      return chrome.debugger.sendCommand(target, method, parameters);
    }
    /** For a command whose failure changes nothing, as when its frame has just gone. */
    post(method, parameters, sessionId) {
      this.send(method, parameters, sessionId).catch(() => {
      });
    }
    on(event, listener) {
      this.listeners.set(event, [...this.listeners.get(event) ?? [], listener]);
    }
    /** Waits until `holds`, which is asked after each event. Gives false if the time runs out first. */
    until(holds, ms) {
      if (holds()) return Promise.resolve(true);
      return new Promise((resolve) => {
        const end = (held) => {
          clearTimeout(timer);
          this.watchers.delete(watch);
          resolve(held);
        };
        const watch = () => void (holds() && end(true));
        const timer = setTimeout(end, ms, false);
        this.watchers.add(watch);
      });
    }
    /** Has the waiting conditions asked again. */
    notify() {
      for (const watch of this.watchers) watch();
    }
    close() {
      chrome.debugger.onEvent.removeListener(this.onEvent);
    }
    onEvent = (source2, method, parameters) => {
      const listeners = source2.tabId === this.tabId && this.listeners.get(method);
      if (!listeners) return;
      for (const listener of listeners) listener(parameters, source2.sessionId);
      this.notify();
    };
  };
  function within(ms, promise) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms, void 0);
      promise.then(resolve, () => resolve(void 0)).finally(() => clearTimeout(timer));
    });
  }

  // src/driver/frames.ts
  var FRAME_ANSWER_MS = 2e3;
  var MAX_CANDIDATES = 20;
  var Frames = class _Frames {
    session;
    asker;
    static frameIds = /* @__PURE__ */ new WeakMap();
    constructor(session, asker) {
      this.session = session;
      this.asker = asker;
    }
    /** The world inside a frame element, unless it may not be read or does not answer. */
    enter(world, handle) {
      const { worlds, options } = this.session;
      const entering = async () => {
        const known = _Frames.frameIds.get(world) ?? /* @__PURE__ */ new Map();
        _Frames.frameIds.set(world, known);
        if (!known.get(handle)) known.set(handle, await worlds.frameIdOf(world, handle));
        const inner = worlds.inFrame(known.get(handle) ?? "");
        if (!inner || worlds.isStuck(inner, FRAME_ANSWER_MS / 2)) return void 0;
        if (inner.address === void 0) await worlds.ask(this.asker, inner, "mask", []);
        const address = inner.address ?? "";
        if (/^https?:/.test(address) ? options.isForbidden(address) : !/^(about|data|blob):/.test(address))
          return void 0;
        inner.parent = { world, handle };
        return inner;
      };
      return within(FRAME_ANSWER_MS, entering());
    }
    /** Every readable world below one, in document order. */
    async below(world) {
      if (this.session.worlds.count === 1) return [];
      const handles = await this.session.worlds.ask(this.asker, world, "frames");
      const branches = handles.map(async (handle) => {
        const inner = await this.enter(world, handle);
        const deeper = inner && await within(FRAME_ANSWER_MS, this.below(inner));
        return inner && deeper ? [inner, ...deeper] : [];
      });
      return (await Promise.all(branches)).flat();
    }
    /** The world that made a handle. The top one is left to say that an unknown handle is stale. */
    ofHandle(main, handle) {
      const world = this.session.worlds.ofHandle(handle);
      return world?.parent ? world : main;
    }
    /** The world that holds a target, or none if there are several worlds and it is in none of them. */
    async holding(main, target) {
      if (target.ref !== void 0) return this.ofHandle(main, target.ref);
      const others = await this.below(main);
      if (others.length === 0) return main;
      const match = (world) => this.session.worlds.ask(this.asker, world, "match", target).then((found2) => ({ world, ...found2 }));
      const answers = await Promise.all([match(main), ...others.map((world) => within(FRAME_ANSWER_MS, match(world)))]);
      const found = answers.flatMap((answer) => answer && answer.nodes.length > 0 ? [answer] : []);
      const best = found.filter(({ rank }) => rank === Math.min(...found.map((other) => other.rank)));
      if (best.length <= 1) return best[0]?.world;
      const candidates = best.flatMap(
        ({ world, nodes }) => nodes.map(
          (node) => world === main ? node : { ...node, context: `in a frame from ${webUrl(world.address ?? "")?.host}` }
        )
      );
      const error = bridgeError("ambiguous_target", "Elements in several frames match equally well.");
      throw new DriverError(error, candidates.slice(0, MAX_CANDIDATES));
    }
    async focused(world) {
      const handle = this.session.worlds.count > 1 && await this.session.worlds.ask(this.asker, world, "focusedFrame");
      if (!handle) return world;
      const inner = await this.enter(world, handle);
      if (inner) return this.focused(inner);
      throw new DriverError(
        bridgeError("unsupported_page", "The focus is in a frame that is never operated.", "Give a target.")
      );
    }
    /** A point as the world's debugger target counts it. With `hit`, each frame around it must be uncovered there. */
    async lift(world, inner, hit) {
      let point = inner;
      let inTarget = inner;
      for (let { parent } = world; parent; parent = parent.world.parent) {
        point = await this.session.worlds.ask(this.asker, parent.world, "liftPoint", parent.handle, point, hit);
        if (parent.world.session === world.session) inTarget = point;
      }
      return inTarget;
    }
    async snapshot(world, operation) {
      const outcome = await this.session.worlds.ask(this.asker, world, "run", operation);
      return this.complete(world, operation, outcome);
    }
    /** Adds what the frames show to a world's own snapshot, which is on its way to the host. */
    async complete(world, operation, outcome) {
      if (operation.changes) world.changesAreTold = true;
      if (this.session.worlds.count === 1) return outcome;
      const { target, resume, ...inner } = operation;
      if (operation.find !== void 0) return target || resume ? outcome : this.addMatches(world, inner, outcome);
      const outOfView = [...outcome.outOfView ?? []];
      const parts = (outcome.nodes ?? []).map(async (node) => {
        if (!node.handle || !node.states?.includes("unreachable")) return [node];
        const frame = await this.enter(world, node.handle);
        const held = frame && await within(FRAME_ANSWER_MS, this.whole(frame, inner));
        if (!held) return [node];
        outOfView.push(...held.outOfView ?? []);
        const states = node.states.filter((state) => state !== "unreachable");
        if (held.above) states.push("more-above");
        if (held.below) states.push("more-below");
        const deeper = (held.nodes ?? []).map((child) => ({
          ...child,
          depth: (child.depth ?? 0) + (node.depth ?? 0) + 1
        }));
        return [{ ...node, states, actionable: node.actionable || states.length > 0 }, ...deeper];
      });
      const nodes = (await Promise.all(parts)).flat();
      const framesOutOfView = new Set(outOfView);
      for (const handle of operation.watch ?? []) {
        const parent = this.session.worlds.ofHandle(handle)?.parent;
        if (parent?.world === world && framesOutOfView.has(parent.handle)) outOfView.push(handle);
      }
      return { ...outcome, nodes, outOfView };
    }
    async whole(world, operation) {
      const outcome = await this.snapshot(world, operation);
      if (!outcome.resume) return outcome;
      const rest = await this.whole(world, { ...operation, resume: outcome.resume });
      return { ...rest, nodes: [...outcome.nodes ?? [], ...rest.nodes ?? []] };
    }
    async addMatches(world, operation, own) {
      const searches = (await this.below(world)).map(
        (inner) => within(FRAME_ANSWER_MS, this.session.worlds.ask(this.asker, inner, "run", operation))
      );
      const others = (await Promise.all(searches)).flatMap((outcome) => outcome ?? []);
      return {
        ...own,
        nodes: [...own.nodes ?? [], ...others.flatMap(({ nodes }) => nodes ?? []).slice(0, MAX_FIND_MATCHES)],
        matches: others.reduce((sum, { matches }) => sum + (matches ?? 0), own.matches ?? 0),
        // Each engine counts the frames that it can't enter, and some of those have now searched themselves.
        unsearchedFrames: Math.max(
          0,
          others.reduce((sum, inner) => sum + (inner.unsearchedFrames ?? 0) - 1, own.unsearchedFrames ?? 0)
        )
      };
    }
  };

  // src/driver/messages.ts
  var ENTRY = "dshBridgeEntry";
  var BINDING = "dshBridgeBinding";
  var PROBE_CHANNEL = "dshBridgeProbeChannel";
  var PROBE_URL = "dsh-bridge-probe";

  // src/driver/hidden-nodes.ts
  var CLICKS = /* @__PURE__ */ new Set(["click", "dblclick", "mousedown", "pointerdown"]);
  var MOST_LISTENERS = 12;
  var MAX_NEW_LISTENERS = 200;
  var DESCRIBED_PER_HANDOVER = 6;
  var FEW_NODES = 8;
  var handedOver = /* @__PURE__ */ new WeakMap();
  async function handOver(cdp, world, finding, nodes) {
    if (nodes.length === 0) return false;
    const { session, id: executionContextId } = world;
    const objectGroup = `dsh-bridge-${finding}`;
    const resolved = await Promise.allSettled(
      nodes.map(
        (backendNodeId) => cdp.send("DOM.resolveNode", { backendNodeId, executionContextId, objectGroup }, session)
      )
    );
    const objects = resolved.flatMap((result2) => result2.status === "fulfilled" && result2.value.object.objectId || []);
    const functionDeclaration = `function (...nodes) { return ${ENTRY}.adopt('${finding}', nodes) }`;
    const given = objects.map((objectId) => ({ objectId }));
    const request = { functionDeclaration, executionContextId, arguments: given };
    const { result } = await cdp.send("Runtime.callFunctionOn", request, session);
    cdp.post("Runtime.releaseObjectGroup", { objectGroup }, session);
    return result.value === true;
  }
  async function describe(cdp, world, call) {
    const { result } = await cdp.send(
      "Runtime.evaluate",
      {
        expression: `${ENTRY}.${call}`,
        uniqueContextId: world.uniqueId,
        serializationOptions: { serialization: "deep", maxDepth: 1, additionalParameters: { maxNodeDepth: 0 } }
      },
      world.session
    );
    if (result.objectId) cdp.post("Runtime.releaseObject", { objectId: result.objectId }, world.session);
    return result.deepSerializedValue?.value ?? [];
  }
  async function findClosedRoots(cdp, world) {
    const roots = (await describe(cdp, world, "suspects()")).flatMap(
      (host) => host.value?.shadowRoot?.value?.backendNodeId ?? []
    );
    return handOver(cdp, world, "closedRoots", roots);
  }
  async function findListeners(cdp, world, objectId) {
    if (!objectId) return false;
    const { listeners } = await cdp.send("DOMDebugger.getEventListeners", { objectId, depth: -1 }, world.session);
    const counts = /* @__PURE__ */ new Map();
    for (const { backendNodeId } of listeners) counts.set(backendNodeId, (counts.get(backendNodeId) ?? 0) + 1);
    const known = handedOver.get(world) ?? /* @__PURE__ */ new Set();
    handedOver.set(world, known);
    const clicked = listeners.flatMap(
      ({ type, backendNodeId: node }) => node && CLICKS.has(type) && !known.has(node) && (counts.get(node) ?? 0) <= MOST_LISTENERS ? [node] : []
    );
    if (clicked.length > FEW_NODES) {
      const skipped = await describe(cdp, world, `selfEvident(${clicked.length * DESCRIBED_PER_HANDOVER})`);
      for (const { value } of skipped) if (value) known.add(value.backendNodeId);
    }
    const fresh = [...new Set(clicked)].filter((node) => !known.has(node)).slice(0, MAX_NEW_LISTENERS);
    for (const node of fresh) known.add(node);
    return handOver(cdp, world, "listeners", fresh);
  }

  // src/driver/shield.ts
  var SHIELD_MS = 1500;
  function dropInput(ms) {
    const types = "pointerdown pointerup mousedown mouseup click auxclick dblclick drop keydown keypress keyup beforeinput";
    const signal = AbortSignal.timeout(ms);
    const drop = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of types.split(" ")) addEventListener(type, drop, { capture: true, signal });
  }
  async function shieldForbiddenFrames({ worlds, cdp, options }) {
    const forbidden = worlds.withOrigin((origin) => origin.startsWith("http") && options.isForbidden(origin));
    const expression = `(${dropInput})(${SHIELD_MS})`;
    await Promise.allSettled(
      forbidden.map(
        ({ uniqueId, session }) => cdp.send("Runtime.evaluate", { expression, uniqueContextId: uniqueId }, session)
      )
    );
  }

  // ../page/src/wait/probe.ts
  function installProbe(win, channel) {
    const SHORT_TIMER_MS = 1e3;
    const NOTABLE_TIMER_MS = 5e3;
    const HISTORY_STEP_MS = 300;
    const ROUNDS = 2;
    const FRAMES_PER_RENDERING = 6;
    const MOST_RENDERINGS = 4;
    const { apply } = Reflect;
    const { CustomEvent, MessageChannel, Proxy, setTimeout: setTimeout2 } = win;
    const { addEventListener: addEventListener2, removeEventListener, dispatchEvent } = win.EventTarget.prototype;
    const { postMessage } = win.MessagePort.prototype;
    const sourceOf = Function.prototype.toString;
    function follow() {
      const jobs = /* @__PURE__ */ new Set();
      const runs = /* @__PURE__ */ new Map();
      const undo = [];
      let stopped = false;
      let scrolled = false;
      let causes = 1;
      function report() {
        let detail = scrolled ? "~scrolled\n" : "";
        jobs.forEach((job) => detail += `${job.label}
`);
        apply(dispatchEvent, win, [new CustomEvent(`${channel}:work`, { detail })]);
      }
      function begin(label, key, rounds = ROUNDS) {
        if (stopped || causes === 0 || (runs.get(key) ?? 0) >= rounds) return void 0;
        const job = { label, key };
        jobs.add(job);
        return job;
      }
      function drop(job) {
        if (job && jobs.delete(job) && jobs.size < 20) report();
      }
      function finish(job) {
        if (stopped) return;
        runs.set(job.key, (runs.get(job.key) ?? 0) + 1);
        causes++;
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          port1.close();
          causes--;
          drop(job);
        };
        apply(postMessage, port2, [0]);
      }
      function wrap(owner, name, trap) {
        const slots = owner;
        const original = slots[name];
        if (typeof original !== "function") return;
        const wrapper = new Proxy(original, { apply: trap });
        if (!Reflect.set(slots, name, wrapper)) return;
        undo.push(() => slots[name] === wrapper && Reflect.set(slots, name, original));
      }
      function wrapScheduler(start, cancel, labelOf, rounds = () => ROUNDS) {
        const scheduled = /* @__PURE__ */ new Map();
        wrap(win, start, (original, self, parameters) => {
          const callback = parameters[0];
          const label = typeof callback === "function" && labelOf(Number(parameters[1]) || 0);
          const job = label && begin(label, label + apply(sourceOf, callback, []), rounds());
          if (!job) return apply(original, self, parameters);
          parameters[0] = function(...given) {
            finish(job);
            return apply(callback, this, given);
          };
          const id = apply(original, self, parameters);
          scheduled.set(id, job);
          return id;
        });
        wrap(win, cancel, (original, self, parameters) => {
          drop(scheduled.get(parameters[0]));
          return apply(original, self, parameters);
        });
      }
      function beginRequest(method, url) {
        const label = `${String(method ?? "GET").toUpperCase()} ${String(url).split(/[?#\n]/)[0]}`;
        return begin(label, label, 3);
      }
      function until(result, job) {
        if (job && result instanceof win.Promise) return result.finally(() => finish(job));
        drop(job);
        return result;
      }
      wrapScheduler(
        "setTimeout",
        "clearTimeout",
        (delay) => delay > NOTABLE_TIMER_MS ? void 0 : `${delay < SHORT_TIMER_MS ? "" : "~"}timer of ${Math.round(delay)} ms`
      );
      const frameRounds = () => ROUNDS + FRAMES_PER_RENDERING * Math.min(runs.get("message") ?? 0, MOST_RENDERINGS);
      wrapScheduler("requestAnimationFrame", "cancelAnimationFrame", () => "animation frame", frameRounds);
      wrap(win.MessagePort.prototype, "postMessage", (original, self, parameters) => {
        const result = apply(original, self, parameters);
        const job = begin("rendering", "message", 100);
        if (job) finish(job);
        return result;
      });
      wrap(win, "fetch", (original, self, parameters) => {
        const request = parameters[0];
        const method = parameters[1]?.method ?? request?.method;
        return until(apply(original, self, parameters), beginRequest(method, request?.url ?? request));
      });
      for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
        for (const owner of [win.Response.prototype, win.Blob.prototype]) {
          wrap(
            owner,
            reader,
            (original, self, parameters) => until(apply(original, self, parameters), begin("reading a response or file", "body", 20))
          );
        }
      }
      const opened = /* @__PURE__ */ new WeakMap();
      wrap(win.XMLHttpRequest.prototype, "open", (original, self, parameters) => {
        opened.set(self, parameters);
        return apply(original, self, parameters);
      });
      wrap(win.XMLHttpRequest.prototype, "send", (original, self, parameters) => {
        const given = opened.get(self);
        if (given) followLoad(self, beginRequest(given[0], given[1]));
        return apply(original, self, parameters);
      });
      for (const reader of ["readAsText", "readAsDataURL", "readAsArrayBuffer"]) {
        wrap(win.FileReader.prototype, reader, (original, self, parameters) => {
          followLoad(self, begin("reading a file", "file", 20));
          return apply(original, self, parameters);
        });
      }
      function followLoad(source2, job) {
        if (!job) return;
        const done = source2 instanceof win.FileReader ? 2 : 4;
        const onEvent = () => {
          if (source2.readyState === done && !ended) finish(job);
          ended ||= source2.readyState === done;
        };
        let ended = false;
        for (const type of ["readystatechange", "load", "loadend"])
          apply(addEventListener2, source2, [type, onEvent, true]);
      }
      for (const step of ["back", "forward", "go"]) {
        wrap(win.History.prototype, step, (original, self, parameters) => {
          const job = begin("history", "history");
          const end = () => job && jobs.has(job) && finish(job);
          apply(setTimeout2, win, [end, HISTORY_STEP_MS]);
          apply(addEventListener2, win, ["popstate", end, { once: true, capture: true }]);
          return apply(original, self, parameters);
        });
      }
      const moved = /* @__PURE__ */ new WeakSet();
      function onMotion({ type, target }) {
        if (!target) return;
        if (!type.endsWith("end")) moved.add(target);
        else if (moved.has(target)) finish({ label: type, key: type });
      }
      for (const type of ["transitionstart", "transitionend", "animationstart", "animationend"]) {
        apply(addEventListener2, win, [type, onMotion, true]);
        undo.push(() => apply(removeEventListener, win, [type, onMotion, true]));
      }
      for (const scroller of ["scrollIntoView", "scrollTo", "scrollBy", "scroll"]) {
        for (const owner of [win, win.Element.prototype]) {
          wrap(owner, scroller, (original, self, parameters) => {
            scrolled ||= causes > 0;
            return apply(original, self, parameters);
          });
        }
      }
      return {
        report,
        delivered: () => void causes--,
        stop() {
          stopped = true;
          undo.forEach((restore) => restore());
        }
      };
    }
    let current;
    function onCommand(event) {
      const command = event.detail;
      if (command === "delivered") return current?.delivered();
      if (command === "ask") return current?.report();
      current?.stop();
      current = void 0;
      if (command === "remove") apply(removeEventListener, win, [channel, onCommand]);
      try {
        if (command === "arm") current = follow();
      } catch {
      }
    }
    apply(addEventListener2, win, [channel, onCommand]);
  }

  // src/driver/world-register.ts
  var ownSlot = (frameId) => `${frameId} apart`;
  var WorldRegister = class {
    /** Random, so that neither a page nor an earlier attachment knows it. */
    name = crypto.randomUUID();
    /**
     * A frame that moves to another process is in two sessions for a moment, and their events come in any order. So it
     * has a slot in its parent's session and one in its own, which counts first.
     */
    bySlot = /* @__PURE__ */ new Map();
    /** The page's own world in each slot. */
    pageContexts = /* @__PURE__ */ new Map();
    /** The top frame of each cross-process session. */
    topFrames = /* @__PURE__ */ new Map();
    constructor(cdp) {
      cdp.on("Runtime.executionContextCreated", ({ context }, session) => {
        const frameId = String(context.auxData?.frameId);
        const slot = this.topFrames.get(session) === frameId ? ownSlot(frameId) : frameId;
        if (context.auxData?.isDefault) this.pageContexts.set(slot, context);
        if (context.name !== this.name) return;
        this.drop((world) => world.slot === slot && world.uniqueId !== context.uniqueId);
        if (this.bySlot.has(slot)) return;
        this.bySlot.set(slot, { slot, frameId, session, id: context.id, uniqueId: context.uniqueId, gone: false });
      });
      cdp.on(
        "Runtime.executionContextDestroyed",
        (event) => this.drop((world) => world.uniqueId === event.executionContextUniqueId)
      );
      cdp.on("Runtime.executionContextsCleared", (_, session) => this.drop((world) => world.session === session));
      cdp.on("Page.frameDetached", ({ frameId, reason }, session) => {
        this.drop((world) => world.slot === frameId && world.session === session);
        if (reason === "remove") for (const slot of [frameId, ownSlot(frameId)]) this.pageContexts.delete(slot);
      });
      cdp.on(
        "Target.attachedToTarget",
        ({ sessionId, targetInfo }) => this.topFrames.set(sessionId, targetInfo.targetId)
      );
      cdp.on("Target.detachedFromTarget", ({ sessionId }) => {
        this.topFrames.delete(sessionId);
        this.drop((world) => world.session === sessionId);
      });
    }
    get count() {
      return this.bySlot.size;
    }
    inFrame(frameId) {
      return this.bySlot.get(ownSlot(frameId)) ?? this.bySlot.get(frameId);
    }
    withOrigin(fits) {
      return this.all.filter((world) => fits(this.pageContextOf(world)?.origin ?? ""));
    }
    /** The world whose engine made a handle. */
    ofHandle(handle) {
      return this.all.find(({ engine }) => engine && handle.startsWith(`${engine}-`));
    }
    forgetAll() {
      this.drop(() => true);
    }
    get all() {
      return [...this.bySlot.values()];
    }
    pageContextOf({ slot }) {
      return this.pageContexts.get(slot);
    }
    drop(isGone) {
      for (const world of this.all.filter(isGone)) {
        world.gone = true;
        this.bySlot.delete(world.slot);
        this.onGone(world);
      }
    }
  };

  // src/driver/worlds.ts
  var FAREWELL_MS = 300;
  var AFTER_REPLY_MS = 20;
  var MAX_ROOT_DEPTH = 32;
  var WATCHED_MS = 10;
  var ASK = `(question) => ${ENTRY}.ask(question)`;
  var DocumentGone = class extends Error {
  };
  var engineSource;
  var Worlds = class extends WorldRegister {
    /** When a page last answered. */
    answeredAt = -Infinity;
    cdp;
    askers = /* @__PURE__ */ new Map();
    lastCall = 0;
    constructor(cdp) {
      super(cdp);
      this.cdp = cdp;
      cdp.on("Runtime.bindingCalled", ({ name, payload }) => name === BINDING && void this.serve(JSON.parse(payload)));
    }
    /** Has every document of a target, now and later, start with our code. The engine is compiled at its first use. */
    async install(session) {
      const { engine, probe } = await this.sources();
      await Promise.all([
        this.cdp.send("Runtime.addBinding", { name: BINDING, executionContextName: this.name }, session),
        ...[{ source: engine, worldName: this.name }, { source: probe }].map(
          (script) => this.cdp.send("Page.addScriptToEvaluateOnNewDocument", { ...script, runImmediately: true }, session)
        )
      ]);
    }
    /** A document that comes back from the back-forward cache may be older than the attachment. */
    async createIn(frameId) {
      const { engine, probe } = await this.sources();
      await this.cdp.send("Page.createIsolatedWorld", { frameId, worldName: this.name }).catch(() => {
      });
      const world = this.inFrame(frameId);
      if (!world) throw new DocumentGone();
      this.cdp.post("Runtime.evaluate", { expression: probe });
      await this.evaluate(world, engine);
      return world;
    }
    /** Whether a question has lain unanswered there for longer than `ms`. */
    isStuck(world, ms) {
      return [...this.askers.values()].some((asked) => asked.world === world && performance.now() - asked.at > ms);
    }
    async ask(asker, world, method, ...given) {
      for (let depth = 0; ; depth++) {
        const { reply, isOutdated } = await this.askOnce(asker, world, method, given);
        if (isOutdated && method !== "act" && depth < MAX_ROOT_DEPTH) continue;
        if (reply.failed) throw new DriverError(reply.failed.error, reply.failed.nodes);
        if (isOutdated && method === "act") delete reply.value.view;
        return reply.value;
      }
    }
    /** The frame that an `iframe` element shows. */
    async frameIdOf(world, handle) {
      const { objectId } = await this.evaluate(world, `${ENTRY}.element(${JSON.stringify(handle)})`);
      if (!objectId) return void 0;
      const { node } = await this.cdp.send("DOM.describeNode", { objectId }, world.session);
      this.cdp.post("Runtime.releaseObject", { objectId }, world.session);
      return node.frameId;
    }
    /** The document as the page's own world knows it. */
    documentOf(world) {
      const uniqueContextId = this.pageContextOf(world)?.uniqueId;
      if (!uniqueContextId) return Promise.resolve(void 0);
      return world.documentObject ??= this.cdp.send("Runtime.evaluate", { expression: "document", uniqueContextId }, world.session).then(
        ({ result }) => result.objectId,
        () => void 0
      );
    }
    /** Has the pages end their batches with the steps that they are at. */
    haltAll() {
      for (const [call, { world }] of this.askers) void this.evaluate(world, `${ENTRY}.halt(${call})`).catch(() => {
      });
    }
    async remove() {
      const farewell = `${ENTRY}.leave()`;
      await within(FAREWELL_MS, Promise.allSettled(this.all.map((world) => this.evaluate(world, farewell))));
    }
    onGone(gone) {
      for (const { world, onGone } of this.askers.values()) if (world === gone) onGone();
    }
    async askOnce(asker, world, method, given) {
      asker.signal.throwIfAborted();
      if (world.gone) throw new DocumentGone();
      const call = ++this.lastCall;
      const cancel = () => void this.evaluate(world, `${ENTRY}.cancel(${call})`).catch(() => {
      });
      asker.signal.addEventListener("abort", cancel);
      const question = { call, method, given, changesAreTold: world.changesAreTold };
      world.changesAreTold = void 0;
      const request = {
        functionDeclaration: ASK,
        arguments: [{ value: JSON.stringify(question) }],
        uniqueContextId: world.uniqueId,
        awaitPromise: true,
        silent: true
      };
      let onGone = () => {
      };
      const gone = new Promise((resolve) => onGone = () => resolve(void 0));
      const waiting = { world, asker, at: performance.now(), onGone };
      this.askers.set(call, waiting);
      try {
        const sent = this.cdp.send("Runtime.callFunctionOn", request, world.session);
        const answer = await Promise.race([this.resultOf(world, sent), gone]);
        if (!answer) throw new DocumentGone();
        const reply = JSON.parse(answer.value);
        this.answeredAt = performance.now();
        Object.assign(world, { engine: reply.engine, address: reply.address, page: reply.page });
        const found = reply.needs && await Promise.race([waiting.search ??= this.search(world, reply.needs), gone]);
        return { reply, isOutdated: found === true || reply.needs !== void 0 && world.gone };
      } finally {
        this.askers.delete(call);
        asker.signal.removeEventListener("abort", cancel);
      }
    }
    /** A search that the browser refuses leaves the read as it is. */
    async search(world, { closedRoots, listeners }) {
      const forListeners = async () => findListeners(this.cdp, world, await this.documentOf(world));
      if (listeners === "later") setTimeout(() => void forListeners().catch(() => {
      }), AFTER_REPLY_MS);
      const searches = [closedRoots && findClosedRoots(this.cdp, world), listeners === "now" && forListeners()];
      return (await Promise.allSettled(searches)).some((search) => search.status === "fulfilled" && search.value);
    }
    async sources() {
      engineSource ??= fetch(chrome.runtime.getURL("in-page.js")).then((response) => response.text());
      const channel = JSON.stringify(this.name);
      return {
        engine: `globalThis.${PROBE_CHANNEL} = ${channel};
        globalThis.${ENTRY} = {
          ask(question) { (() => { ${await engineSource}
})(); return ${ENTRY}.ask(question); },
          leave() { dispatchEvent(new CustomEvent(${channel}, { detail: 'remove' })); },
        }; undefined`,
        probe: `(${installProbe})(window, ${channel})
//# sourceURL=${PROBE_URL}`
      };
    }
    evaluate(world, expression) {
      const request = { expression, uniqueContextId: world.uniqueId, silent: true };
      return this.resultOf(world, this.cdp.send("Runtime.evaluate", request, world.session));
    }
    async resultOf(world, sent) {
      const { result, exceptionDetails } = await sent.catch((thrown) => {
        if (!/context|navigated|closed|session|collected/i.test(String(thrown))) throw thrown;
        if (/uniqueContextId|find context/.test(String(thrown))) this.drop((other) => other === world);
        throw new DocumentGone();
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result;
    }
    async serve({ call, ticket, request, isWatched }) {
      const waiting = this.askers.get(call);
      if (!waiting) return;
      const { world, asker } = waiting;
      if (ticket) waiting.ticket = ticket;
      let failed;
      try {
        if (request.kind === "closedRoots") await findClosedRoots(this.cdp, world);
        else if (request.kind === "search") waiting.search ??= this.search(world, request.search);
        else await asker.serve?.(request, world);
      } catch (thrown) {
        failed = thrown instanceof DriverError ? { error: thrown.error, nodes: thrown.nodes } : { error: bridgeError("internal", `The browser refused a step: ${String(thrown)}`), nodes: [] };
      }
      if (isWatched && !failed) await new Promise((resolve) => setTimeout(resolve, WATCHED_MS));
      if (!ticket || isWatched && this.askers.get(call)?.ticket !== ticket) return;
      await this.evaluate(world, `${ENTRY}.answer(${ticket}, ${JSON.stringify(failed)})`).catch(() => {
      });
    }
  };

  // src/driver/delivery.ts
  var FILE_CHOOSER_MS = 300;
  var Delivery = class {
    signal;
    operation;
    /** When input last began, and the requests that had been made before any of it. */
    began;
    keysLeft = 0;
    session;
    call;
    constructor(session, call, operation) {
      this.session = session;
      this.call = call;
      this.operation = operation;
      this.signal = call.signal;
      this.began = { at: performance.now(), mark: session.loading.mark() };
    }
    async serve(request, world) {
      const { session, call } = this;
      if (request.kind === "miss") return void (call.wrote = false);
      if (request.kind === "done") return this.goOn(request.outcome);
      if (request.kind === "begin") {
        call.wrote = true;
        call.element = request.element;
        const mark = call.done.length > 0 ? this.began.mark : session.loading.mark();
        this.began = { at: performance.now(), mark };
        const { action } = this.operation;
        const entered = action.kind === "fill" ? action.value : action.kind === "type" ? action.text : "";
        if (entered && request.element?.states?.includes("secret")) rememberSecret(entered);
        return;
      }
      if (request.kind !== "release" && request.kind !== "press") await this.clearWay(world);
      switch (request.kind) {
        case "press":
          this.keysLeft = request.strokes.length;
          for (const stroke of request.strokes) {
            await this.clearWay(world);
            this.keysLeft--;
            await session.input.press(stroke);
          }
          return;
        case "insertText":
          return session.input.insertText(request.text);
        case "fileChooser":
          await session.cdp.until(() => session.fileChooser !== void 0, FILE_CHOOSER_MS);
          if (session.fileChooser !== void 0) await handOver(session.cdp, world, "fileChooser", [session.fileChooser]);
          session.fileChooser = void 0;
          return;
        case "closedRoots":
        case "search":
          return;
        default: {
          const mustHit = request.kind !== "release" && !(request.kind === "move" && this.operation.action.kind === "drag");
          const point = await new Frames(session, call).lift(world, request.point, mustHit);
          return session.input.point(request, point, world.session);
        }
      }
    }
    goOn(outcome) {
      const { call } = this;
      this.operation = call.next[0];
      call.done.push(outcome);
      call.wrote = false;
      call.element = void 0;
    }
    /** Input goes to the tab, whatever it shows by then. */
    async clearWay(world) {
      await shieldForbiddenFrames(this.session);
      this.signal.throwIfAborted();
      if (world.gone) throw new DocumentGone();
      this.session.check(true);
    }
  };

  // src/driver/first-view.ts
  var AFTER_LOAD_MS = 300;
  var WORLD_WAIT_MS = 1e3;
  var FirstView = class {
    session;
    asking = new AbortController();
    isOver = false;
    /** Sets `call.view`, if all goes well. */
    constructor(session, call, mark) {
      this.session = session;
      void this.ask(call, mark).catch(() => {
      }).finally(() => {
        this.isOver = true;
        session.cdp.notify();
      });
    }
    /** Waits up to `ms` for the document to load, and then for its view. */
    async finish(ms) {
      const { cdp, loading } = this.session;
      const hasEnded = () => this.isOver || !this.mayCount;
      if (loading.stage !== "parsing" && await cdp.until(() => hasEnded() || loading.stage === "loaded", ms)) {
        await cdp.until(hasEnded, AFTER_LOAD_MS);
      }
      this.asking.abort();
    }
    get mayCount() {
      const { loading } = this.session;
      return loading.isSelfContained && loading.destination === void 0;
    }
    async ask(call, mark) {
      const { cdp, loading, worlds } = this.session;
      const view = asView(call.next[0]);
      if (!view) return;
      await cdp.until(() => worlds.inFrame(loading.mainFrame) !== void 0, WORLD_WAIT_MS);
      const world = worlds.inFrame(loading.mainFrame);
      if (!world || !this.mayCount || this.session.refusal(false)) return;
      const answer = worlds.ask(this.asking, world, "firstView", view);
      void worlds.documentOf(world);
      const outcome = await answer;
      if (this.asking.signal.aborted || !this.mayCount || !loading.isQuietSince(mark)) return;
      call.view = { world, operation: view, outcome };
    }
  };

  // src/driver/navigation.ts
  var RESERVE_MS = 1e3;
  var PARSE_MS = 1e4;
  var BUSY_MS = { scratch: 2e3, shared: 1e4 };
  var JUST_NOW_MS = 200;
  function quoted(url) {
    return JSON.stringify(clip(maskUrl(url), 500));
  }
  function stillLoading(session, mark) {
    const { destination } = session.loading;
    if (destination === void 0) return [...new Set(session.loading.inFlightSince(mark))].slice(0, 10);
    return [
      `navigation to ${session.refusal(false, destination) ? webUrl(destination)?.origin : clip(maskUrl(destination), 500)}`
    ];
  }
  async function settle(session, call, mark, since) {
    const { loading, cdp, worlds } = session;
    const left = () => Math.min(since + SETTLE_MS - performance.now(), call.timeLeft - RESERVE_MS);
    const isQuiet = () => loading.isQuietSince(mark);
    for (let owesRest = loading.committedAfter(mark); owesRest || !isQuiet(); owesRest = false) {
      if (!await cdp.until(isQuiet, left()) || loading.unreachable || session.refusal(false)) return;
      await within(
        Math.max(left(), 0),
        session.read(call, (main) => worlds.ask(call, main, "rest", false))
      );
    }
  }
  async function stepInHistory(session, call, step) {
    const { currentIndex, entries } = await session.cdp.send("Page.getNavigationHistory");
    const entry = entries[currentIndex + (step === "back" ? -1 : 1)];
    if (!entry || !/^https?:/.test(entry.url)) {
      throw failure("navigation_failed", `There is no page to go ${step} to.`, "Navigate by `url`.");
    }
    if (session.options.isForbidden(entry.url))
      throw failure("permission_denied", `The page ${step} is one that is never opened.`);
    await session.options.beforeHistoryStep?.(entry.url, call.limits);
    call.signal.throwIfAborted();
    call.wrote = true;
    await session.cdp.send("Page.navigateToHistoryEntry", { entryId: entry.id });
  }
  async function release(session, call) {
    if (session.crashed) return;
    if (session.dialog) await session.cdp.send("Page.handleJavaScriptDialog", { accept: false }).catch(() => {
    });
    if (session.loading.destination !== void 0) await session.cdp.send("Page.stopLoading").catch(() => {
    });
    const answered = performance.now() - session.worlds.answeredAt < JUST_NOW_MS;
    if (answered || await session.responds(session.options.scratch ? BUSY_MS.scratch : BUSY_MS.shared))
      return session.ready;
    await session.endProcess(call);
  }
  async function navigate(session, call, { url, history }) {
    const { cdp, loading } = session;
    if (url === void 0 && history === void 0) session.check(true);
    await release(session, call);
    call.signal.throwIfAborted();
    const { moves, documents, refusals } = loading;
    const mark = loading.mark();
    if (!history) session.evidence.clear();
    if (history) {
      await stepInHistory(session, call, history);
    } else if (url === void 0) {
      call.wrote = true;
      await chrome.tabs.reload(cdp.tabId);
    } else {
      call.wrote = true;
      const { errorText, isDownload } = await cdp.send("Page.navigate", { url });
      if (isDownload) return session.openings.awaitDownload().then(() => ({ kind: "navigate" }));
      if (errorText && loading.refusals === refusals) {
        await cdp.until(() => loading.destination === void 0, RESERVE_MS);
        throw failure("navigation_failed", `${quoted(url)} could not be loaded: ${errorText}.`);
      }
    }
    const stayed = () => loading.refusals !== refusals;
    await cdp.until(() => loading.moves !== moves || stayed(), call.timeLeft + RESERVE_MS);
    call.signal.throwIfAborted();
    if (loading.moves === moves) return { kind: "navigate" };
    if (loading.unreachable) throw failure("navigation_failed", `${quoted(loading.url)} could not be loaded.`);
    const firstView = loading.documents === documents ? void 0 : new FirstView(session, call, mark);
    if (firstView) await cdp.until(() => loading.stage !== "parsing", Math.min(PARSE_MS, call.timeLeft - RESERVE_MS));
    else await session.read(call, (main) => session.worlds.ask(call, main, "rest", true));
    const parsedAt = performance.now();
    await firstView?.finish(Math.min(SETTLE_MS, call.timeLeft - RESERVE_MS));
    if (loading.stage !== "parsing" && !call.view) await settle(session, call, mark, parsedAt);
    return { kind: "navigate", effects: { pending: stillLoading(session, mark) } };
  }

  // src/driver/acting.ts
  var FRAME_POLL_MS = 50;
  var RUN_AHEAD = /* @__PURE__ */ new Set(["fill", "select", "check", "click", "focus", "press"]);
  async function emulate(session, call, { width, height, colorScheme }) {
    const main = await session.main(call, true);
    if (!width && !height && !colorScheme)
      throw failure("invalid_value", "`emulate` needs `width`, `height` or `colorScheme`.");
    if (width || height) {
      const present = session.viewport ?? (await session.worlds.ask(call, main, "covers")).view;
      await session.resize({ width: width ?? present.width, height: height ?? present.height });
    }
    if (colorScheme) {
      await session.cdp.send("Emulation.setEmulatedMedia", {
        features: [{ name: "prefers-color-scheme", value: colorScheme }]
      });
    }
    for (let frames = 0; frames < 2; frames++)
      await session.read(call, (world) => session.worlds.ask(call, world, "rest", true));
    return { kind: "act" };
  }
  async function worldOf(session, call, target) {
    const frames = new Frames(session, call);
    const deadline = performance.now() + TARGET_WAIT_MS;
    for (; ; ) {
      const main = await session.main(call, true);
      const world = await (target ? frames.holding(main, target) : frames.focused(main));
      if (world) return world;
      if (target && performance.now() >= deadline) {
        await session.worlds.ask(call, main, "reveal", target);
        return main;
      }
      await new Promise((resolve) => setTimeout(resolve, FRAME_POLL_MS));
    }
  }
  function ahead(world, { next }) {
    const actions = [];
    if (world.parent) return { actions, view: null };
    for (const operation of next) {
      if (operation.kind !== "act" || !RUN_AHEAD.has(operation.action.kind)) break;
      actions.push(operation);
    }
    return { actions, view: asView(next[actions.length]) ?? null };
  }
  async function act(session, call, first) {
    if (first.action.kind === "emulate") return emulate(session, call, first.action);
    const delivery = new Delivery(session, call, first);
    session.fileChooser = void 0;
    for (; ; ) {
      const { action } = delivery.operation;
      const target = "target" in action ? action.target : void 0;
      let mayOpenChooser = false;
      let world;
      let outcome;
      let early;
      try {
        world = action.kind === "scroll" && !target ? await session.main(call, true) : await worldOf(session, call, target);
        if (action.kind === "drag" && await worldOf(session, call, action.to) !== world) {
          throw failure("unsupported_operation", "A drag can not cross into a frame of another origin.");
        }
        const then = ahead(world, call);
        const batch = [delivery.operation, ...then.actions];
        mayOpenChooser = batch.some((step) => /click|press|upload/.test(step.action.kind));
        if (mayOpenChooser) session.catchFileChoosers(world, true);
        const answer = session.worlds.ask(delivery, world, "act", batch, then.view);
        const acted = await session.loading.unlessStuck(answer, () => call.wrote);
        outcome = acted?.outcome;
        if (then.view && acted?.view) early = { world, operation: then.view, outcome: acted.view };
      } catch (thrown) {
        if (!(thrown instanceof DocumentGone)) throw thrown;
        if (!call.wrote) continue;
      } finally {
        if (world && mayOpenChooser) session.catchFileChoosers(world, false);
      }
      if (!outcome && delivery.keysLeft > 0) {
        throw failure(
          "input_not_applied",
          `The page left with ${delivery.keysLeft} keys still to type.`,
          "Observe the page."
        );
      }
      const result = outcome ?? { kind: "act", ...call.element && { element: call.element } };
      const { at, mark } = delivery.began;
      const isSettled = session.loading.isQuietSince(mark) && !session.loading.committedAfter(mark);
      if (isSettled) call.view = early;
      if (!call.wrote && call.done.length === 0) return result;
      if (session.fileChooser !== void 0) result.note = "It asks for a file: use `upload` on it.";
      if (world?.parent && !delivery.operation.more)
        await within(
          SETTLE_MS,
          session.read(call, (main) => session.worlds.ask(call, main, "rest", true))
        );
      const gaveUp = outcome?.effects?.pending?.some((line) => !line.startsWith("timer")) ?? false;
      if (!gaveUp) await settle(session, call, mark, outcome ? performance.now() : at);
      const pending = gaveUp ? outcome?.effects?.pending ?? [] : [...outcome?.effects?.pending ?? [], ...stillLoading(session, mark)];
      return { ...result, effects: { pending: [...new Set(pending)].slice(0, 10) } };
    }
  }

  // src/driver/reading.ts
  var SLICE_MS = 100;
  var FRAME_CHECK_MS = 1e3;
  function snapshot(session, call, operation) {
    const frames = new Frames(session, call);
    return session.read(call, async (main) => {
      const { target, resume } = operation;
      const world = resume ? frames.ofHandle(main, resume) : target && await frames.holding(main, target);
      return frames.snapshot(world ?? main, operation);
    });
  }
  function inspect(session, call, operation) {
    return session.read(call, async (main) => {
      const world = await new Frames(session, call).holding(main, operation.target);
      return session.worlds.ask(call, world ?? main, "run", operation);
    });
  }
  function isTimeout(thrown) {
    return thrown instanceof DriverError && thrown.error.code === "timeout";
  }
  async function wait(session, call, operation) {
    const { condition } = operation;
    if (condition.kind === "generation") {
      throw failure("unsupported_operation", "Hot updates are only counted on a page of the Vite plugin.");
    }
    const deadline = performance.now() + Math.min(operation.timeoutMs, call.timeLeft - SLICE_MS);
    const spansFrames = condition.kind === "text" || condition.kind === "selector";
    const inEveryFrame = spansFrames && (condition.state === "absent" || condition.state === "hidden");
    const problemIn = (world, timeoutMs) => session.worlds.ask(call, world, "run", { ...operation, timeoutMs }).then(
      () => void 0,
      (thrown) => isTimeout(thrown) ? thrown : Promise.reject(thrown)
    );
    for (let slice = 0; ; slice = SLICE_MS) {
      const problem = await session.read(call, async (main) => {
        const left = Math.max(0, Math.round(deadline - performance.now()));
        const own = await problemIn(main, spansFrames ? Math.min(slice, left) : left);
        if (!spansFrames || own === void 0 !== inEveryFrame) return own;
        const checks = (await new Frames(session, call).below(main)).map(
          (world) => within(
            FRAME_CHECK_MS,
            problemIn(world, 0).then((found2) => ({ found: found2 }))
          )
        );
        const others = await Promise.all(checks);
        if (!inEveryFrame) return others.some((other) => other && !other.found) ? void 0 : own;
        const found = others.find((other) => other?.found)?.found;
        if (found) await new Promise((resolve) => setTimeout(resolve, slice));
        return found;
      });
      if (!problem) return { kind: "wait" };
      if (performance.now() < deadline - 1) continue;
      throw failure("timeout", problem.error.message.replace(/^After \d+/, `After ${operation.timeoutMs}`));
    }
  }
  async function source(session, call, url) {
    const { cdp, loading } = session;
    await session.main(call);
    if (webUrl(url)?.origin !== webUrl(loading.url)?.origin) {
      throw failure("permission_denied", "Only files of the page's own origin are read.");
    }
    const options = { disableCache: false, includeCredentials: true };
    const { resource } = await cdp.send("Network.loadNetworkResource", { frameId: loading.mainFrame, url, options });
    const handle = resource.stream;
    if (!resource.success || !handle) throw failure("navigation_failed", "The file could not be loaded.");
    try {
      const decoder = new TextDecoder();
      for (let text2 = ""; text2.length <= MAX_SOURCE_BYTES; ) {
        const { data, base64Encoded, eof } = await cdp.send("IO.read", { handle, size: 1 << 20 });
        text2 += base64Encoded ? decoder.decode(
          Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
          { stream: true }
        ) : data;
        if (eof) return { kind: "source", text: text2 };
      }
      throw failure("limit_exceeded", `The file is larger than ${MAX_SOURCE_BYTES} bytes.`);
    } finally {
      cdp.post("IO.close", { handle });
    }
  }

  // src/driver/capture.ts
  var PICTURE_FORMAT = { format: "jpeg", quality: 70, optimizeForSpeed: true };
  var TINY_SCREENCAST = { format: "jpeg", quality: 1, maxWidth: 16, maxHeight: 16, everyNthFrame: 60 };

  // src/driver/screenshot.ts
  var MIN_SCALE = 0.4;
  var COVER_MARGIN = 2;
  var FRAME_ANSWER_MS2 = 1e3;
  function sizeOf(box) {
    return { width: box.right - box.left, height: box.bottom - box.top };
  }
  async function coversIn(session, call, world) {
    const { worlds } = session;
    const { boxes, frames, view } = await worlds.ask(call, world, "covers");
    const inFrames = frames.map(async ({ handle, box }) => {
      const inner = await new Frames(session, call).enter(world, handle);
      const held = inner && await within(FRAME_ANSWER_MS2, coversIn(session, call, inner));
      if (!held) return [box];
      return held.boxes.length === 0 ? [] : worlds.ask(call, world, "liftBoxes", handle, held.boxes);
    });
    return { boxes: boxes.concat(...await Promise.all(inFrames)), view };
  }
  async function boxOfTarget(session, call, main, { target }) {
    if (!target) return void 0;
    const world = await new Frames(session, call).holding(main, target) ?? main;
    let boxes = [await session.worlds.ask(call, world, "reveal", target)];
    for (let { parent } = world; parent; parent = parent.world.parent) {
      await session.worlds.ask(call, parent.world, "reveal", { ref: parent.handle });
      boxes = await session.worlds.ask(call, parent.world, "liftBoxes", parent.handle, boxes);
    }
    return boxes[0];
  }
  async function retouch(data, shown, area, scale, covers) {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
    const width = Math.max(1, Math.round(sizeOf(area).width * scale));
    const height = Math.max(1, Math.round(sizeOf(area).height * scale));
    const canvas = new OffscreenCanvas(width, height);
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen.imageSmoothingQuality = "high";
    pen.setTransform(scale, 0, 0, scale, -area.left * scale, -area.top * scale);
    pen.drawImage(image, shown.left, shown.top, sizeOf(shown).width, sizeOf(shown).height);
    image.close();
    pen.fillStyle = "#444";
    for (const box of covers) {
      const size = sizeOf(box);
      pen.fillRect(
        box.left - COVER_MARGIN,
        box.top - COVER_MARGIN,
        size.width + 2 * COVER_MARGIN,
        size.height + 2 * COVER_MARGIN
      );
    }
    const blob = await canvas.convertToBlob({ type: "image/jpeg", quality: PICTURE_FORMAT.quality / 100 });
    const url = await new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.readAsDataURL(blob);
    });
    return { mediaType: "image/jpeg", data: url.slice(url.indexOf(",") + 1), width, height };
  }
  async function unlessGone({ cdp }, call, world, capture) {
    let isOver = false;
    const gone = cdp.until(() => isOver || world.gone, call.timeLeft);
    try {
      const result = await Promise.race([capture, gone]);
      if (typeof result === "boolean") throw new DocumentGone();
      return result;
    } finally {
      isOver = true;
      cdp.notify();
    }
  }
  async function bringScrollbarsBack(session, { width, height }) {
    const { viewport } = session;
    await session.cdp.send("Emulation.setDeviceMetricsOverride", {
      width,
      height: height + 1,
      deviceScaleFactor: 0,
      mobile: false
    });
    await (viewport ? session.resize(viewport) : session.cdp.send("Emulation.clearDeviceMetricsOverride"));
  }
  function screenshot(session, call, operation) {
    return session.read(call, (main) => shoot(session, call, main, operation));
  }
  async function shoot(session, call, main, operation) {
    const { cdp } = session;
    const target = await boxOfTarget(session, call, main, operation);
    const early = target || operation.fullPage ? void 0 : cdp.send("Page.captureScreenshot", PICTURE_FORMAT);
    early?.catch(() => {
    });
    const { boxes, view } = await coversIn(session, call, main);
    const viewport = { left: 0, top: 0, right: view.width, bottom: view.height };
    const [left, top] = [-view.scroll.x, -view.scroll.y];
    const page = { left, top, right: left + view.document.width, bottom: top + view.document.height };
    const wanted = target ?? (operation.fullPage ? page : viewport);
    const reach = MAX_IMAGE_SIDE / MIN_SCALE;
    const area = early ? viewport : {
      ...wanted,
      right: Math.min(wanted.right, wanted.left + reach),
      bottom: Math.min(wanted.bottom, wanted.top + reach)
    };
    const { width, height } = sizeOf(area);
    if (width < 1 || height < 1) throw failure("element_not_visible", "The target has no size.");
    const scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(width, height));
    const isInView = area.left > -1 && area.top > -1 && area.right < view.width + 1 && area.bottom < view.height + 1;
    let capture = early;
    if (!capture && isInView) capture = cdp.send("Page.captureScreenshot", PICTURE_FORMAT);
    if (!capture) {
      const zoom = (await cdp.send("Page.getLayoutMetrics")).cssVisualViewport.zoom ?? 1;
      const place = {
        x: (area.left - left) * zoom,
        y: (area.top - top) * zoom,
        width: width * zoom,
        height: height * zoom
      };
      const clip2 = { ...place, scale: scale / view.pixelRatio };
      capture = cdp.send("Page.captureScreenshot", { ...PICTURE_FORMAT, clip: clip2, captureBeyondViewport: true });
    }
    const { data } = await unlessGone(session, call, main, capture);
    const covers = [...boxes, ...(await coversIn(session, call, main)).boxes].filter(
      (box) => box.right > area.left && box.left < area.right && box.bottom > area.top && box.top < area.bottom
    );
    if (!isInView) await bringScrollbarsBack(session, view);
    const isExact = covers.length === 0 && (!isInView || area === viewport && scale === 1 && view.pixelRatio === 1);
    const picture = isExact ? { mediaType: "image/jpeg", data, width: Math.round(width * scale), height: Math.round(height * scale) } : await retouch(data, isInView ? viewport : area, area, scale, covers);
    const notes = [
      area.bottom < wanted.bottom && `Only the top ${Math.round(height)} of ${Math.round(sizeOf(wanted).height)} px; scroll for the rest.`,
      area.right < wanted.right && `Only the left ${Math.round(width)} of ${Math.round(sizeOf(wanted).width)} px.`,
      covers.length > 0 && "Grey boxes hide secret fields and frames that may not be read."
    ].filter(Boolean);
    return { kind: "screenshot", picture: notes.length > 0 ? { ...picture, note: notes.join(" ") } : picture };
  }

  // src/driver/logged.ts
  var MAX_FRAMES = 20;
  var MAX_PROPERTIES = 30;
  var STACK_LINE = /^\s+at (?:(?:async )?(.*?) \()?(?:async )?([^\s()]+):(\d+):(\d+)\)?$/;
  function headOf(description) {
    return description.split(/\n\s+at /)[0] ?? "";
  }
  function isPlain({ type, subtype }) {
    return type === "object" && (subtype === void 0 || subtype === "array");
  }
  function fromEntries(subtype, entries) {
    if (subtype !== "array") return Object.fromEntries(entries);
    return entries.filter(([name]) => /^\d+$/.test(name)).map(([, value]) => value);
  }
  function fromPreview(preview) {
    if (preview.entries) {
      const pairs = preview.entries.map(({ key, value }) => [
        key && fromPreview(key),
        fromPreview(value)
      ]);
      return preview.subtype === "map" ? new Map(pairs) : new Set(pairs.map(([, value]) => value));
    }
    if (!isPlain(preview)) return headOf(preview.description ?? preview.type);
    const entries = preview.properties.map(({ name, type, subtype, value, valuePreview }) => {
      if (valuePreview) return [name, fromPreview(valuePreview)];
      if (type === "number") return [name, Number(value)];
      if (type === "boolean") return [name, value === "true"];
      return [name, subtype === "null" ? null : headOf(value || (type === "string" ? "" : type))];
    });
    return fromEntries(preview.subtype, entries);
  }
  function shallowValue(remote) {
    if (remote.type === "undefined" || "value" in remote) return remote.value;
    if (remote.type === "function") return "function";
    return remote.preview ? fromPreview(remote.preview) : headOf(remote.description ?? remote.type);
  }
  function needsReading(remote) {
    const { preview } = remote;
    return isPlain(remote) && (!preview || preview.overflow || preview.properties.some(isPlain));
  }
  async function deepValue(remote, propertiesOf, depth = 2) {
    if (!remote.objectId || depth === 0 || !needsReading(remote)) return shallowValue(remote);
    const own = (await propertiesOf(remote.objectId)).filter(({ enumerable, value }) => enumerable && value);
    const entries = own.slice(0, MAX_PROPERTIES).map(async ({ name, value }) => [
      name,
      value && await deepValue(value, propertiesOf, depth - 1)
    ]);
    const rest = own.length > MAX_PROPERTIES ? [[`${MAX_PROPERTIES}`, `${own.length - MAX_PROPERTIES} more`]] : [];
    return fromEntries(remote.subtype, [...await Promise.all(entries), ...rest]);
  }
  function lineOf(values) {
    const show2 = (value) => typeof value === "string" ? value : showValue(value);
    const [first, ...rest] = values;
    if (typeof first !== "string") return values.map(show2).join(" ");
    const head = first.replace(/%[sdifoOc]/g, (mark) => {
      if (rest.length === 0) return mark;
      const value = rest.shift();
      return mark === "%c" ? "" : show2(value);
    });
    return [head, ...rest.map(show2)].join(" ");
  }
  function stackOf(values, trace) {
    const written = (values.find(({ subtype }) => subtype === "error")?.description ?? "").split("\n").flatMap((line) => {
      const [, name, url, row, column] = STACK_LINE.exec(line) ?? [];
      return url ? [{ url, line: Number(row), column: Number(column), name }] : [];
    });
    const called = (trace?.callFrames ?? []).map(({ url, lineNumber, columnNumber, functionName }) => ({
      url,
      line: lineNumber + 1,
      column: columnNumber + 1,
      name: functionName
    }));
    return (written.length > 0 ? written : called).filter(({ url, line }) => url !== "" && url !== PROBE_URL && line > 0).slice(0, MAX_FRAMES).map(({ name, ...place }) => name ? { ...place, function: name } : place);
  }

  // src/driver/evidence.ts
  var MAX_TEXT = 2e3;
  var MAX_RAW_TEXT = 2e4;
  var MAX_OPEN_REQUESTS = 5e3;
  var READING_MS = 500;
  var LEVELS = {
    error: "error",
    assert: "error",
    warning: "warning",
    debug: "debug",
    verbose: "debug"
  };
  var SILENT = /* @__PURE__ */ new Set(["endGroup", "clear", "profile", "profileEnd"]);
  var Ledger = class {
    dropped = 0;
    entries = /* @__PURE__ */ new Map();
    add(key, item) {
      const entry = this.entries.get(key) ?? { item, count: 0, unreported: 0 };
      entry.item = item;
      entry.isOld = false;
      entry.count++;
      entry.unreported++;
      this.entries.delete(key);
      this.entries.set(key, entry);
      if (this.entries.size <= EVIDENCE_ENTRIES) return;
      this.entries.delete(this.entries.keys().next().value ?? "");
      this.dropped++;
    }
    /** A new document begins. What nobody has heard of yet is kept through one change, and handed to `mark`. */
    turnPage(mark) {
      this.dropped = 0;
      for (const [key, entry] of this.entries) {
        if (entry.unreported === 0 || entry.isOld) this.entries.delete(key);
        else mark?.(entry.item);
        entry.isOld = true;
        entry.count = entry.unreported;
      }
    }
    clear() {
      this.dropped = 0;
      this.entries.clear();
    }
    /** Everything, or only what no action has reported yet. */
    read(which) {
      return [...this.entries.values()].flatMap((entry) => {
        const count = which === "all" ? entry.count : entry.unreported;
        entry.unreported = 0;
        return count > 0 ? [{ item: entry.item, count }] : [];
      });
    }
  };
  var Evidence = class {
    cdp;
    rules;
    logs = new Ledger();
    failures = new Ledger();
    origins = /* @__PURE__ */ new Map();
    open = /* @__PURE__ */ new Map();
    attachedAt = Date.now();
    constructor(cdp, rules) {
      this.cdp = cdp;
      this.rules = rules;
      cdp.on("Runtime.executionContextCreated", ({ context }, session) => {
        if (context.auxData?.isDefault) this.origins.set(`${session}/${context.id}`, context.origin);
      });
      cdp.on(
        "Runtime.executionContextDestroyed",
        (event, session) => this.origins.delete(`${session}/${event.executionContextId}`)
      );
      cdp.on("Runtime.consoleAPICalled", ({ type, args, stackTrace, executionContextId }, session) => {
        if (SILENT.has(type) || !this.isPages(session, executionContextId)) return;
        const level = LEVELS[type] ?? "info";
        this.log(
          level,
          args,
          stackOf(args, stackTrace).slice(0, level === "error" || type === "trace" ? void 0 : 3),
          session
        );
      });
      cdp.on("Runtime.exceptionThrown", ({ exceptionDetails: thrown }, session) => {
        if (thrown.executionContextId !== void 0 && !this.isPages(session, thrown.executionContextId)) return;
        const prefix = thrown.exception ? /^Uncaught( \(in promise\))?/.exec(thrown.text)?.[0] ?? thrown.text : thrown.text;
        const values = [{ type: "string", value: prefix }, ...thrown.exception ? [thrown.exception] : []];
        const stack = stackOf(values, thrown.stackTrace);
        if (stack.length === 0 && thrown.url)
          stack.push({ url: thrown.url, line: thrown.lineNumber + 1, column: thrown.columnNumber + 1 });
        this.log("error", values, stack, session);
      });
      cdp.on("Page.frameNavigated", ({ frame }, session) => {
        if (session || frame.parentId) return;
        this.failures.turnPage();
        this.logs.turnPage((logged) => {
          logged.entry.text = `(previous page) ${logged.entry.text}`;
          logged.unread = void 0;
        });
      });
      cdp.on("Log.entryAdded", ({ entry }, session) => this.onBrowserMessage(entry, session));
      cdp.on("Network.requestWillBeSent", ({ requestId, request, documentURL }) => {
        if (this.open.size >= MAX_OPEN_REQUESTS) this.open.delete(this.open.keys().next().value ?? "");
        this.open.set(requestId, { method: request.method.slice(0, 32), url: request.url, frame: documentURL });
      });
      cdp.on("Network.responseReceived", ({ requestId, response: { status } }) => {
        if (status >= 400) this.failRequest(requestId, { status });
      });
      cdp.on("Network.loadingFailed", ({ requestId, canceled, errorText, blockedReason, corsErrorStatus }) => {
        const cause = corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : blockedReason ? `blocked: ${blockedReason}` : errorText;
        if (!canceled) this.failRequest(requestId, { cause });
        this.open.delete(requestId);
      });
      cdp.on("Network.loadingFinished", ({ requestId }) => this.open.delete(requestId));
    }
    /** The agent loads a page afresh, as after a fix, and old errors would pass for new ones. */
    clear() {
      this.logs.clear();
      this.failures.clear();
    }
    get droppedLogs() {
      return this.logs.dropped;
    }
    get droppedRequests() {
      return this.failures.dropped;
    }
    /** `maskInPage` also hides what the page's secret fields hold. */
    async console(which, maskInPage) {
      const found = this.logs.read(which).filter(({ item }) => which === "all" || /error|warning/.test(item.entry.level));
      if (found.length === 0) return [];
      if (maskInPage) await within(READING_MS, Promise.allSettled(found.map(({ item }) => this.readObjects(item))));
      const texts = found.map(({ item }) => item.entry.text);
      const masked = (maskInPage && await within(READING_MS * 4, maskInPage(texts))) ?? texts;
      return found.map(({ item: { entry } }, index) => {
        entry.text = masked[index] ?? "";
        const count = found[index]?.count ?? 1;
        const stack = entry.stack?.map((frame) => ({ ...frame, url: clip(maskUrl(frame.url), MAX_TEXT) }));
        return {
          ...entry,
          text: clip(maskText(entry.text), MAX_TEXT),
          ...stack && { stack },
          ...count > 1 && { count }
        };
      });
    }
    requests(which) {
      return this.failures.read(which).map(({ item, count }) => ({ ...item, ...count > 1 && { count } }));
    }
    /** Other extensions' scripts log from worlds of their own. */
    isPages(session, context) {
      const origin = this.origins.get(`${session}/${context}`);
      return origin !== void 0 && this.rules.mayKeep(origin);
    }
    log(level, values, stack, session) {
      const text2 = clip(lineOf(values.map(shallowValue)), MAX_RAW_TEXT);
      const unread = values.some(needsReading) ? { values, session } : void 0;
      const unseen = values.find((value) => needsReading(value) && !value.preview)?.objectId;
      const key = [level, stack[0]?.url, stack[0]?.line, unseen, text2].join();
      this.logs.add(key, { entry: { level, text: text2, ...stack.length > 0 && { stack } }, unread });
    }
    async readObjects(logged) {
      if (!logged.unread) return;
      const { values, session } = logged.unread;
      logged.unread = void 0;
      const propertiesOf = async (objectId) => (await this.cdp.send("Runtime.getProperties", { objectId, ownProperties: true, generatePreview: true }, session)).result;
      const isHuge = (value) => /\(\d{4,}\)$/.test(value.description ?? "");
      const read = values.map((value) => isHuge(value) ? shallowValue(value) : deepValue(value, propertiesOf));
      logged.entry.text = clip(lineOf(await Promise.all(read)), MAX_RAW_TEXT);
    }
    onBrowserMessage(entry, session) {
      const { source: source2, level, text: text2, url = "", timestamp, stackTrace } = entry;
      if (!this.rules.mayKeep(url)) return;
      if (source2 !== "network" || !text2.startsWith("Failed to load resource")) {
        if (level === "verbose" || level === "info") return;
        return this.log(level, [{ type: "string", value: text2 }], stackOf([], stackTrace), session);
      }
      if (timestamp >= this.attachedAt) return;
      const status = /status of (\d+)/.exec(text2)?.[1];
      this.fail(status ? { url, status: Number(status) } : { url, cause: text2.replace(/^.*?: /, "") });
    }
    failRequest(requestId, how) {
      const request = this.open.get(requestId);
      this.open.delete(requestId);
      if (request && this.rules.mayKeep(request.frame)) this.fail({ method: request.method, url: request.url, ...how });
    }
    fail(request) {
      if (request.url.endsWith("/favicon.ico")) return;
      const masked = { ...request, url: clip(maskUrl(request.url), MAX_TEXT) };
      this.failures.add(JSON.stringify(masked), masked);
    }
  };

  // src/driver/foreground.ts
  var Foreground = class {
    cdp;
    scratch;
    casting = false;
    constructor(cdp, scratch) {
      this.cdp = cdp;
      this.scratch = scratch;
      cdp.on("Page.screencastFrame", ({ sessionId }) => cdp.post("Page.screencastFrameAck", { sessionId }));
      chrome.tabs.onActivated.addListener(this.update);
      chrome.windows.onFocusChanged.addListener(this.update);
    }
    update = async () => {
      try {
        const tab = await chrome.tabs.get(this.cdp.tabId);
        const { state, focused } = await chrome.windows.get(tab.windowId);
        const hidden = !tab.active || state === "minimized" || !this.scratch && !focused;
        if (hidden === this.casting) return;
        this.casting = hidden;
        if (hidden) this.cdp.post("Page.startScreencast", TINY_SCREENCAST);
        else this.cdp.post("Page.stopScreencast");
      } catch {
      }
    };
    close() {
      chrome.tabs.onActivated.removeListener(this.update);
      chrome.windows.onFocusChanged.removeListener(this.update);
    }
  };

  // src/driver/input.ts
  var BUTTON_BITS = { left: 1, right: 2, middle: 4 };
  var MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
  var SHIFT = 8;
  var META = 4;
  var LEFT_HELD = { button: "left", buttons: 1, force: 0.5 };
  var MAC_COMMANDS = {
    a: "selectAll",
    c: "copy",
    x: "cut",
    v: "paste",
    ArrowUp: "moveToBeginningOfDocument",
    ArrowDown: "moveToEndOfDocument",
    z: "undo",
    Z: "redo"
  };
  var InputDevice = class {
    cdp;
    isHeld = false;
    /** The browser's own drag would follow the real mouse, so it is taken over. */
    drag;
    constructor(cdp) {
      this.cdp = cdp;
      cdp.on("Input.dragIntercepted", ({ data }) => this.drag = { data, entered: false });
    }
    async point(request, point, session) {
      const send = (...events) => Promise.all(events.map((event) => this.cdp.send("Input.dispatchMouseEvent", { ...point, ...event }, session)));
      const move = { type: "mouseMoved" };
      switch (request.kind) {
        case "click": {
          const { button, count } = request;
          const clicks = Array.from({ length: count }, (_, index) => [
            { type: "mousePressed", button, buttons: BUTTON_BITS[button], force: 0.5, clickCount: index + 1 },
            { type: "mouseReleased", button, buttons: 0, clickCount: index + 1 }
          ]);
          return void await send(move, ...clicks.flat());
        }
        case "hold":
          this.isHeld = true;
          this.drag = void 0;
          this.cdp.post("Input.setInterceptDrags", { enabled: true }, session);
          return void await send(move, { type: "mousePressed", ...LEFT_HELD, clickCount: 1 });
        case "move":
          if (this.drag) return this.dragTo("dragOver", point, session);
          return void await send(this.isHeld ? { ...move, ...LEFT_HELD } : move);
        case "release":
          this.isHeld = false;
          if (this.drag) await this.dragTo("drop", point, session);
          else await send({ type: "mouseReleased", button: "left", buttons: 0, clickCount: 1 });
          this.drag = void 0;
          return this.cdp.post("Input.setInterceptDrags", { enabled: false }, session);
        case "wheel":
          return void await send(move, { type: "mouseWheel", deltaX: request.delta.x, deltaY: request.delta.y });
        case "reach":
      }
    }
    async press(stroke) {
      const sent = [];
      let modifiers = stroke.shifted ? SHIFT : 0;
      const send = (type, { key, code, keyCode }, more = {}) => {
        const location = key in MODIFIER_BITS ? 1 : 0;
        const event = { type, key, code, windowsVirtualKeyCode: keyCode, modifiers, location, ...more };
        sent.push(this.cdp.send("Input.dispatchKeyEvent", event));
      };
      for (const held of stroke.held) {
        modifiers |= MODIFIER_BITS[held.key] ?? 0;
        send("rawKeyDown", held);
      }
      const { text: text2 } = stroke;
      const command = modifiers & META && /Mac/.test(navigator.platform) ? MAC_COMMANDS[stroke.key] : void 0;
      if (text2 !== void 0 && stroke.code !== "") send("keyDown", stroke, { text: text2, unmodifiedText: text2 });
      else send("rawKeyDown", stroke, command ? { commands: [command] } : {});
      if (text2 !== void 0 && stroke.code === "") {
        await Promise.all(sent);
        await this.insertText(text2);
      }
      send("keyUp", stroke);
      for (const held of stroke.held.toReversed()) {
        modifiers &= ~(MODIFIER_BITS[held.key] ?? 0);
        send("keyUp", held);
      }
      await Promise.all(sent);
    }
    async insertText(text2) {
      await this.cdp.send("Input.insertText", { text: text2 });
    }
    async dragTo(type, point, session) {
      if (!this.drag) return;
      const { data, entered } = this.drag;
      this.drag.entered = true;
      if (!entered) await this.cdp.send("Input.dispatchDragEvent", { type: "dragEnter", data, ...point }, session);
      await this.cdp.send("Input.dispatchDragEvent", { type, data, ...point }, session);
    }
  };

  // src/driver/loading.ts
  var AWAITED = /* @__PURE__ */ new Set(["Document", "Script", "Stylesheet", "Fetch", "XHR"]);
  var POLLING = 3;
  var MAX_TRACKED = 2e3;
  var Loading = class {
    mainFrame = "";
    url = "";
    /** Set while the tab shows the browser's error page. */
    unreachable = false;
    /** Where the tab is going, until it gets there or gives up. */
    destination;
    leftAt = 0;
    stage = "loaded";
    /** The document has fetched no data, and nothing at all beyond what its `load` event waited for. */
    isSelfContained = false;
    /** Counts new documents. */
    documents = 0;
    /** Counts moves of any kind. */
    moves = 0;
    /** Counts the times that leaving was refused in a dialog. */
    refusals = 0;
    cdp;
    committedAt = 0;
    flights = /* @__PURE__ */ new Map();
    asked = /* @__PURE__ */ new Map();
    requests = 0;
    constructor(cdp) {
      this.cdp = cdp;
      const leave = (frameId, url) => {
        if (frameId !== this.mainFrame || !url.startsWith("http")) return;
        this.destination = url;
        this.leftAt = performance.now();
      };
      cdp.on("Page.frameRequestedNavigation", ({ frameId, url, disposition }) => {
        if (disposition === "currentTab") leave(frameId, url);
      });
      cdp.on("Page.frameStartedNavigating", ({ frameId, url }) => leave(frameId, url));
      cdp.on("Page.frameNavigated", ({ frame, type }, session) => {
        if (session || frame.parentId) return;
        this.arriveAt(frame);
        this.stage = type === "BackForwardCacheRestore" ? "loaded" : "parsing";
        this.isSelfContained = this.stage === "parsing";
        this.destination = void 0;
        this.committedAt = ++this.requests;
        this.documents++;
        this.moves++;
        this.flights.clear();
        this.asked.clear();
      });
      cdp.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
        if (frameId !== this.mainFrame) return;
        if (url === this.destination) this.destination = void 0;
        this.url = url;
        this.moves++;
      });
      cdp.on("Page.domContentEventFired", (_, session) => session || (this.stage = "parsed"));
      cdp.on("Page.loadEventFired", (_, session) => {
        if (session) return;
        this.stage = "loaded";
        this.isSelfContained &&= this.flights.size === 0;
      });
      cdp.on("Page.frameStoppedLoading", ({ frameId }) => {
        if (frameId !== this.mainFrame) return;
        this.stage = "loaded";
        this.destination = void 0;
      });
      let asksToLeave = false;
      cdp.on("Page.javascriptDialogOpening", ({ type }) => asksToLeave = type === "beforeunload");
      cdp.on("Page.javascriptDialogClosed", ({ result }) => {
        if (result || !asksToLeave) return;
        this.destination = void 0;
        this.refusals++;
      });
      cdp.on("Network.requestWillBeSent", ({ requestId, request, type = "Other" }) => {
        if (!AWAITED.has(type) || !request.url.startsWith("http") || this.flights.size >= MAX_TRACKED) return;
        if (type === "Fetch" || type === "XHR" || this.stage === "loaded") this.isSelfContained = false;
        const label = `${request.method} ${request.url.split("?")[0]}`;
        if (this.asked.size >= MAX_TRACKED) this.asked.clear();
        this.asked.set(label, (this.asked.get(label) ?? 0) + 1);
        this.flights.set(requestId, { label, type, order: ++this.requests });
      });
      cdp.on("Network.responseReceived", ({ requestId, type }) => {
        if (type === "Fetch" || type === "XHR") this.flights.delete(requestId);
      });
      cdp.on("Network.loadingFinished", ({ requestId }) => this.flights.delete(requestId));
      cdp.on("Network.loadingFailed", ({ requestId }) => this.flights.delete(requestId));
    }
    arriveAt(frame) {
      this.mainFrame = frame.id;
      this.unreachable = frame.unreachableUrl !== void 0;
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? "");
    }
    /** Marks the present, for `inFlightSince`. */
    mark() {
      return this.requests;
    }
    committedAfter(mark) {
      return this.committedAt > mark;
    }
    /** No navigation is under way, nor any request made since the mark. */
    isQuietSince(mark) {
      if (this.destination !== void 0 || this.committedAfter(mark) && this.stage !== "loaded") return false;
      return this.flights.size === 0 || this.inFlightSince(mark).length === 0;
    }
    /** The browser holds back our messages to a page that is leaving, so an action's answer may never come. */
    async unlessStuck(answer, hasActed) {
      let answered = false;
      const watch = async () => {
        while (!answered) {
          await this.cdp.until(() => answered || this.destination !== void 0 && hasActed(), SETTLE_MS);
          if (this.destination === void 0 || !hasActed()) continue;
          if (!await this.cdp.until(() => answered || this.destination === void 0, SETTLE_MS)) return void 0;
        }
        return answer.then(() => void 0);
      };
      try {
        return await Promise.race([answer, watch()]);
      } finally {
        answered = true;
        this.cdp.notify();
      }
    }
    /** The requests begun after a mark that are still running, but for polling. */
    inFlightSince(mark) {
      const origin = `${webUrl(this.url)?.origin}/`;
      return [...this.flights.values()].filter(({ order, label }) => order > mark && (this.asked.get(label) ?? 0) < POLLING).map(({ label }) => label.replace(/ (.*)/, (_, url) => ` ${maskUrl(url).replace(origin, "/")}`));
    }
  };

  // src/driver/openings.ts
  var PAIRING_MS = 1500;
  var MAX_LISTED = 50;
  var Openings = class {
    cdp;
    onPopup;
    asked = [];
    created = [];
    tabs = [];
    downloads = [];
    constructor(cdp, onPopup) {
      this.cdp = cdp;
      this.onPopup = onPopup;
      const ask = (url) => {
        this.asked.push({ url, at: performance.now() });
        this.pair();
      };
      cdp.on("Page.windowOpen", ({ url }) => ask(url));
      cdp.on("Page.frameRequestedNavigation", ({ url, disposition }) => {
        if (disposition.startsWith("new") && !this.asked.some((other) => other.url === url)) ask(url);
      });
      cdp.on("Page.downloadWillBegin", ({ suggestedFilename }) => {
        if (this.downloads.length < MAX_LISTED) this.downloads.push(clip(maskText(suggestedFilename), 255));
      });
      chrome.tabs.onCreated.addListener(this.onCreated);
    }
    /** Waits a moment for a download that is known to be on its way. */
    async awaitDownload() {
      await this.cdp.until(() => this.downloads.length > 0, PAIRING_MS);
    }
    async take() {
      const latest = this.asked.at(-1);
      if (latest) await this.cdp.until(() => this.asked.length === 0, latest.at + PAIRING_MS - performance.now());
      this.asked = [];
      return { tabs: await Promise.all(this.tabs.splice(0).slice(-MAX_LISTED)), downloads: this.downloads.splice(0) };
    }
    close() {
      chrome.tabs.onCreated.removeListener(this.onCreated);
    }
    onCreated = (tab) => {
      this.created.push({ tab, at: performance.now() });
      this.pair();
      this.cdp.notify();
    };
    pair() {
      const isFresh = ({ at }) => performance.now() - at < PAIRING_MS;
      this.asked = this.asked.filter(isFresh);
      this.created = this.created.filter(
        (made2) => isFresh(made2) && (made2.tab.openerTabId !== void 0 || !made2.tab.pendingUrl || this.asked.length > 0)
      );
      const request = this.asked[0];
      const made = request && this.created.pop();
      if (!made) return;
      this.asked.shift();
      this.tabs.push((async () => this.onPopup(made.tab, request.url))().catch(() => ({})));
    }
  };

  // src/driver/session.ts
  var MAX_DIALOG_TEXT = 2e3;
  var WORLD_WAIT_MS2 = 100;
  var REACHES_FRAMES = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? Infinity) >= 125;
  var Session = class {
    options;
    cdp;
    worlds;
    loading;
    evidence;
    openings;
    input;
    /** It waits for the page, so it hangs while the page does. */
    ready;
    dialog;
    /** What the open prompt holds, unmasked. */
    promptDefault = "";
    crashed = false;
    /** The crash is our own doing. */
    isBeingEnded = false;
    viewport;
    fileChooser;
    foreground;
    id = crypto.randomUUID().slice(0, 8);
    dialogSource = "";
    constructor(tabId, url, options) {
      this.options = options;
      const cdp = this.cdp = new Cdp(tabId);
      this.loading = new Loading(cdp);
      this.loading.url = url;
      this.worlds = new Worlds(cdp);
      this.input = new InputDevice(cdp);
      this.openings = new Openings(cdp, options.onPopup);
      this.foreground = new Foreground(cdp, options.scratch);
      this.evidence = new Evidence(cdp, {
        mayKeep: (source2) => !this.refusal(false) && !(source2.startsWith("http") && options.isForbidden(source2))
      });
      cdp.on("Page.javascriptDialogOpening", ({ type, message, defaultPrompt, url: source2 }) => {
        const shown = (text2) => options.isForbidden(source2) && source2.startsWith("http") ? "" : clip(maskText(text2), MAX_DIALOG_TEXT);
        this.dialogSource = source2;
        this.promptDefault = defaultPrompt ?? "";
        this.dialog = {
          kind: type,
          message: shown(message),
          ...defaultPrompt && { defaultText: shown(defaultPrompt) }
        };
      });
      cdp.on("Page.javascriptDialogClosed", () => this.dialog = void 0);
      cdp.on("Page.fileChooserOpened", ({ backendNodeId }) => this.fileChooser = backendNodeId);
      cdp.on("Page.frameNavigated", ({ frame }, child) => child || frame.parentId || (this.crashed = false));
      cdp.on("Target.attachedToTarget", ({ sessionId }) => {
        void this.prepare(sessionId).catch(() => {
        });
      });
      this.ready = this.start();
      this.ready.catch(() => {
      });
    }
    get isDialogForbidden() {
      return this.dialogSource.startsWith("http") && this.options.isForbidden(this.dialogSource);
    }
    /** Why the tab may not be used where it is now. */
    refusal(writes, url = this.loading.url) {
      if (this.options.scratch && (url === "about:blank" || url === "")) return void 0;
      if (!/^https?:/.test(url) || this.options.isForbidden(url)) {
        return failure("unsupported_page", "The tab shows a page that is never read or operated.");
      }
      const error = this.options.refusalAt(url, writes);
      return error && new DriverError(error);
    }
    check(writes) {
      const refusal = this.refusal(writes);
      if (refusal) throw refusal;
    }
    /** The top frame's world, once there is a document that may be used. */
    async main(call, writes = false) {
      await this.ready;
      const { loading, worlds } = this;
      const present = () => worlds.inFrame(loading.mainFrame);
      await this.cdp.until(() => present() !== void 0, WORLD_WAIT_MS2);
      call.signal.throwIfAborted();
      this.check(writes);
      if (loading.unreachable) {
        throw failure("navigation_failed", `The tab shows the browser's error page for ${JSON.stringify(this.address)}.`);
      }
      return present() ?? worlds.createIn(loading.mainFrame);
    }
    /** Reads from the top frame, and again from the next document if this one goes away first. */
    async read(call, reader) {
      for (; ; ) {
        try {
          return await reader(await this.main(call));
        } catch (thrown) {
          if (!(thrown instanceof DocumentGone)) throw thrown;
          await this.cdp.until(() => this.loading.stage !== "parsing", WORLD_WAIT_MS2);
        }
      }
    }
    get address() {
      return clip(maskUrl(this.loading.url), 4e3);
    }
    /** As the page last described itself, with what only the browser knows. */
    state() {
      const { loading, dialog } = this;
      const told = this.worlds.inFrame(loading.mainFrame)?.page;
      return {
        ...told ?? { document: `${this.id}-${loading.documents}`, title: "", url: this.address },
        ...loading.destination !== void 0 && !dialog && { loading: true },
        ...dialog && { dialog }
      };
    }
    async resize(size) {
      this.viewport = size;
      const deviceScaleFactor = this.options.scratch ? 1 : 0;
      await this.cdp.send("Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor, mobile: false });
    }
    /** The person's own clicks must still open a chooser, so on their page it is only caught during an action. */
    catchFileChoosers({ session }, enabled) {
      if (!this.options.scratch) this.cdp.post("Page.setInterceptFileChooserDialog", { enabled }, session);
    }
    /** Whether the page's thread gets to our question in time. */
    async responds(ms) {
      const asked = this.cdp.send("Runtime.evaluate", { expression: "0" }).catch(() => true);
      return await within(ms, asked) !== void 0;
    }
    /** An extension may not stop a script, so a page that hangs can only be ended with its process. */
    async endProcess(call) {
      this.isBeingEnded = true;
      this.cdp.post("Page.crash");
      await this.cdp.until(() => this.crashed, call.timeLeft);
      this.isBeingEnded = false;
    }
    close() {
      this.worlds.forgetAll();
      this.cdp.close();
      this.openings.close();
      this.foreground.close();
    }
    async start() {
      const { cdp } = this;
      cdp.post("Inspector.enable");
      await Promise.all([
        cdp.send("Page.getFrameTree").then(({ frameTree }) => this.loading.arriveAt(frameTree.frame)),
        this.options.scratch && this.resize({ width: SCRATCH_WIDTH, height: SCRATCH_HEIGHT }),
        this.foreground.update(),
        this.prepare(void 0)
      ]);
    }
    /** A cross-process frame is held at its start until this has been sent. */
    async prepare(session) {
      const { cdp } = this;
      const frames = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: "iframe" }] };
      const sent = Promise.all([
        cdp.send("Page.enable", {}, session),
        cdp.send("Runtime.enable", void 0, session),
        cdp.send("Log.enable", void 0, session),
        cdp.send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }, session),
        cdp.send("Emulation.setFocusEmulationEnabled", { enabled: true }, session),
        REACHES_FRAMES && cdp.send("Target.setAutoAttach", frames, session),
        this.options.scratch && cdp.send("Page.setInterceptFileChooserDialog", { enabled: true }, session),
        this.worlds.install(session)
      ]);
      if (session) await within(WORLD_WAIT_MS2, sent);
      if (session) cdp.post("Runtime.runIfWaitingForDebugger", void 0, session);
      await sent;
    }
  };

  // src/driver/tab.ts
  var PATIENCE_MS = 4e3;
  var STATE_MS = 500;
  function attachFailure(thrown) {
    const message = thrown instanceof Error ? thrown.message : String(thrown);
    if (/No tab with/i.test(message)) return failure("tab_closed", "The tab was closed.");
    if (/already attached/i.test(message)) return failure("debugger_busy", "Another debugger is attached to the tab.");
    if (/chrome-extension:/.test(message)) {
      return failure(
        "debugger_busy",
        "Another extension has put a frame in the page, so Chrome refuses the debugger.",
        "Ask the person to close that extension's pop-up or turn it off for this site."
      );
    }
    return failure("unsupported_page", `Chrome does not allow the debugger on this tab: ${message}`);
  }
  function dialogOpen({ dialog }) {
    return failure("dialog_open", `A dialog blocks the page: ${dialog?.kind} ${JSON.stringify(dialog?.message)}.`);
  }
  var crashed = () => failure("page_crashed", "The page has crashed.");
  var DebuggerDriver = class {
    tabId;
    options;
    attaching;
    session;
    current;
    /** Ends the current call early, with success, when its input opens a dialog. */
    onBlocked;
    /** The action or navigation that the open dialog interrupted. */
    blocked;
    constructor(tabId, options) {
      this.tabId = tabId;
      this.options = options;
    }
    async run(operation, orders) {
      const answersDialog = operation.kind === "act" && operation.action.kind === "dialog";
      const call = new Call2(orders);
      this.current = call;
      const watchdog = setInterval(() => void this.checkAlive(call, operation), PATIENCE_MS);
      try {
        return await call.bound(this.answer(operation, call, answersDialog), () => this.timedOut());
      } catch (thrown) {
        await this.reportOnDone(call);
        throw await this.explain(thrown, operation);
      } finally {
        clearInterval(watchdog);
        if (this.current === call) this.current = this.onBlocked = void 0;
      }
    }
    async pick(signal) {
      const session = await this.attach();
      return session.read({ signal }, (main) => session.worlds.ask({ signal }, main, "pick"));
    }
    async detach() {
      const session = await this.attaching?.catch(() => void 0);
      this.current?.stop(failure("grant_expired", "The access to this page has ended."));
      if (session && !session.dialog) await session.worlds.remove();
      this.forget();
      await chrome.debugger.detach({ tabId: this.tabId }).catch(() => {
      });
    }
    async answer(operation, call, answersDialog) {
      const session = this.session ?? await this.attach();
      const { kind } = operation;
      const usesPage = kind !== "console" && kind !== "network" && kind !== "navigate";
      if (usesPage && session.crashed) throw crashed();
      if (usesPage && session.dialog && !answersDialog) throw dialogOpen(session);
      const askedBefore = session.worlds.answeredAt;
      const blocked = new Promise((resolve) => this.onBlocked = () => resolve(void 0));
      const work = this.perform(session, call, operation);
      let outcome = await Promise.race([work, blocked]);
      if (!outcome) {
        this.blocked = { call, work };
        outcome = kind === "navigate" ? { kind } : { kind: "act", ...call.element && { element: call.element } };
      }
      session.check(false);
      if (outcome.kind === "act" || outcome.kind === "navigate") {
        outcome.effects = await this.effects(session, call, outcome.effects?.pending ?? [], mayAsk(session));
      }
      const isDescribed = session.worlds.answeredAt !== askedBefore && session.worlds.inFrame(session.loading.mainFrame)?.page;
      if (!isDescribed && mayAsk(session))
        await within(
          STATE_MS,
          session.read(call, (main) => session.worlds.ask(call, main, "mask", []))
        );
      const early = call.view?.world.gone === false && mayAsk(session) ? call.view : void 0;
      const view = early && await new Frames(session, call).complete(early.world, early.operation, early.outcome);
      session.check(false);
      if (!view || early.world.gone) return { page: session.state(), outcome };
      call.done.push(outcome);
      return { page: session.state(), outcome: view };
    }
    /** What the steps before a failed one set off is still news. */
    async reportOnDone(call) {
      const { session } = this;
      const last = call.done.at(-1);
      if (last?.kind !== "act" || !session || session.refusal(false) || call.signal.aborted || !mayAsk(session)) return;
      const effects = await this.effects(session, call, [], true);
      if (!session.refusal(false)) last.effects = effects;
    }
    async perform(session, call, operation) {
      const { evidence } = session;
      switch (operation.kind) {
        case "snapshot":
          return snapshot(session, call, operation);
        case "inspect":
          return inspect(session, call, operation);
        case "screenshot":
          return screenshot(session, call, operation);
        case "act":
          if (operation.action.kind === "dialog") return this.answerDialog(session, call, operation.action);
          return act(session, call, operation);
        case "navigate":
          return navigate(session, call, operation);
        case "wait":
          return wait(session, call, operation);
        case "console": {
          await within(PATIENCE_MS, session.ready);
          const entries = await evidence.console(
            "all",
            session.dialog || session.crashed ? void 0 : maskerOf(session, call)
          );
          return { kind: "console", entries, ...evidence.droppedLogs > 0 && { dropped: evidence.droppedLogs } };
        }
        case "network": {
          await within(PATIENCE_MS, session.ready);
          const dropped = evidence.droppedRequests;
          return { kind: "network", requests: evidence.requests("all"), ...dropped > 0 && { dropped } };
        }
        case "source":
          return source(session, call, operation.url);
        default:
          throw failure("unsupported_operation", "The extension does not know this operation.");
      }
    }
    async answerDialog(session, call, { accept, text: text2 }) {
      const { dialog } = session;
      if (!dialog)
        throw failure("invalid_value", "No dialog is open.", "A dialog drawn by the page is answered with `click`.");
      if (dialog.kind !== "beforeunload") session.check(true);
      if (session.isDialogForbidden)
        throw failure("unsupported_page", "The dialog belongs to a frame that is never operated.");
      const { blocked } = this;
      this.blocked = void 0;
      blocked?.call.extend(call.limits);
      call.wrote = true;
      const promptText = text2 ?? session.promptDefault;
      await session.cdp.send("Page.handleJavaScriptDialog", { accept, promptText });
      await session.cdp.until(() => session.dialog !== dialog, STATE_MS);
      const resumed = await blocked?.work.catch(() => void 0);
      const pending = resumed && "effects" in resumed ? resumed.effects?.pending : void 0;
      if (!blocked) await session.read(call, (main) => session.worlds.ask(call, main, "rest", false));
      return { kind: "act", effects: { pending: pending ?? [] } };
    }
    async effects(session, call, pending, canAsk) {
      const opened = await session.openings.take();
      const console = await session.evidence.console("new", canAsk ? maskerOf(session, call) : void 0);
      const lists = { ...opened, console, requests: session.evidence.requests("new"), pending };
      return Object.fromEntries(Object.entries(lists).filter(([, list3]) => list3.length > 0));
    }
    attach() {
      this.attaching ??= this.open().catch((thrown) => {
        this.attaching = void 0;
        throw attachFailure(thrown);
      });
      return this.attaching;
    }
    async open() {
      const target = { tabId: this.tabId };
      const attach = () => chrome.debugger.attach(target, "1.3");
      const [tab] = await Promise.all([
        chrome.tabs.get(this.tabId),
        // Only our own attachment, left by an earlier worker, can be detached.
        attach().catch((thrown) => chrome.debugger.detach(target).then(attach, () => Promise.reject(thrown)))
      ]);
      const session = new Session(this.tabId, tab.url ?? "", this.options);
      chrome.debugger.onDetach.addListener(this.onDetach);
      session.cdp.on("Page.javascriptDialogOpening", () => {
        session.worlds.haltAll();
        if (this.current?.wrote) this.onBlocked?.();
        else this.current?.stop(dialogOpen(session));
      });
      session.cdp.on("Inspector.targetCrashed", (_, frame) => {
        if (frame) return;
        session.crashed = true;
        session.dialog = void 0;
        if (!session.isBeingEnded) this.current?.stop(crashed());
        session.worlds.forgetAll();
        if (!session.isBeingEnded) this.options.onCrash?.();
      });
      return this.session = session;
    }
    onDetach = ({ tabId }, reason) => {
      if (tabId !== this.tabId) return;
      this.current?.stop(failure("debugger_detached", `The debugger was detached from the tab (${reason}).`));
      this.forget();
      this.options.onDetach?.(reason);
    };
    forget() {
      chrome.debugger.onDetach.removeListener(this.onDetach);
      this.blocked?.call.stop(failure("debugger_detached", "The debugger was detached from the tab."));
      this.session?.close();
      this.session = this.attaching = this.blocked = void 0;
    }
    async checkAlive(call, { kind }) {
      const { session } = this;
      if (kind === "navigate") return;
      const isWaiting = session?.loading.destination && performance.now() - session.loading.leftAt > SETTLE_MS;
      if (isWaiting && kind !== "wait" && !call.wrote) return call.stop(this.timedOut());
      const isHeld = () => !session || session.dialog !== void 0 || session.loading.destination !== void 0;
      if (!session || isHeld() || await session.responds(PATIENCE_MS) || isHeld() || this.current !== call) return;
      const message = "The page does not respond: a script keeps it busy, or a dialog was open before it was shared.";
      call.stop(
        failure("timeout", message, "Try again, or reload it with `browser_navigate`, which ends a page that hangs.")
      );
    }
    timedOut() {
      const [waitingFor] = this.session?.loading.destination ? stillLoading(this.session, 0) : [];
      if (waitingFor)
        return failure("timeout", `The server has not answered the ${waitingFor}.`, "Wait, or navigate elsewhere.");
      return failure("timeout", "The page did not answer in time.");
    }
    async explain(thrown, operation) {
      const code = thrown instanceof DriverError ? thrown.error.code : void 0;
      if (code === void 0 || code === "debugger_detached") {
        const isOpen = await chrome.tabs.get(this.tabId).then(Boolean, () => false);
        if (!isOpen) return failure("tab_closed", "The tab was closed.");
      }
      const refusal = operation.kind === "navigate" ? void 0 : this.session?.refusal(false);
      if (refusal) return refusal;
      if (thrown instanceof Error && "error" in thrown) return thrown;
      if (this.session?.crashed) return crashed();
      if (/Detached while|not attached|chrome-extension:/.test(String(thrown))) {
        return failure("debugger_detached", "The debugger was detached from the tab.");
      }
      return failure("internal", `The browser refused a step: ${String(thrown).slice(0, 500)}`);
    }
  };
  function mayAsk({ dialog, crashed: crashed2, loading }) {
    return !dialog && !crashed2 && loading.destination === void 0;
  }
  function maskerOf(session, call) {
    return (texts) => session.read(call, (main) => session.worlds.ask(call, main, "mask", texts));
  }

  // src/driver/index.ts
  function createTabDriver(tabId, options) {
    return new DebuggerDriver(tabId, options);
  }

  // src/worker/tabs.ts
  function pageId(tabId) {
    return `tab${tabId}`;
  }
  var ControlledTab = class {
    saved;
    #around;
    #driver;
    /** Settles when the tab's previous driver has let go of the debugger. */
    #free;
    #address;
    /** Navigations that commit up to this time are the agent's own. */
    #steeredUntil = 0;
    #caller;
    #picking;
    #picked = /* @__PURE__ */ new Map();
    constructor(saved, around, free) {
      this.saved = saved;
      this.#around = around;
      this.#free = free;
      this.#address = saved.url;
      this.#driver = createTabDriver(saved.id, {
        scratch: around.scratch,
        isForbidden: (url) => isForbidden(url, around.forbiddenPorts()),
        refusalAt: (url, writes) => this.#refusalAt(url, writes),
        beforeHistoryStep: (url, limits) => this.#approveMove(url, limits),
        onPopup: (popup, url) => around.onPopup(popup, url),
        onDetach: (reason) => reason === "canceled_by_user" && this.dismissed()
      });
    }
    get info() {
      const { id, title, url } = this.saved;
      return { id: pageId(id), title, url, access: this.#around.scratch ? "scratch" : "person" };
    }
    get paused() {
      return this.#refusalAt(this.#address, true) !== void 0;
    }
    get isUntouched() {
      return !this.#caller && this.saved.grants.every(({ usedAt }) => usedAt === void 0);
    }
    isBusyFor(grant) {
      return this.#caller === grant;
    }
    pickState(grant) {
      return this.#picking ? "picking" : this.#picked.has(grant) ? "picked" : void 0;
    }
    /** Takes note of the tab's title and address, unless they are not the host's to know. */
    describe({ url = "", title = "" }) {
      if (this.#refusalAt(url, true)) return;
      this.saved.url = clip(maskUrl(url), 4e3);
      this.saved.title = clip(maskText(title), 900);
    }
    /** The tab now shows `address`. `move` is how it got there, where the browser says. */
    arrive(address, move) {
      const before = webUrl(this.#address)?.origin;
      this.#address = address;
      const origin = webUrl(address)?.origin;
      if (this.#around.scratch) return;
      if (this.paused && move && move.timeStamp > this.#steeredUntil && byBrowserControls(move)) {
        return this.#around.endGrants(this, "navigated");
      }
      if (origin === before) return;
      this.#picking?.abort();
      this.#dropQuestions("moved");
      if (origin && this.#refusalAt(address, true)?.code === "navigation_requires_confirmation") {
        const { id: tabId, title } = this.saved;
        this.#around.questions.ask({ about: "moved", tabId, title, origin }, (allowed) => {
          if (allowed) this.#confirm(origin);
          else if (allowed === false) this.#around.endGrants(this, "stopped");
        });
      }
      this.#around.onChange();
    }
    async run(grant, operation, limits) {
      this.#caller = grant;
      try {
        if (this.#free) await this.#waitUntilFree(limits.signal);
        const reply = await (operation.kind === "navigate" ? this.#navigate(operation, limits) : this.#driver.run(operation, limits));
        const picked = this.#picked.get(grant);
        if (!picked) return reply;
        this.#picked.delete(grant);
        return { ...reply, page: { ...reply.page, picked } };
      } finally {
        if (this.#caller === grant) this.#caller = void 0;
        grant.usedAt = Date.now();
      }
    }
    /** Starts the picker, or stops it. The element goes to each agent with its next answer. */
    async togglePick() {
      if (this.#picking) return this.#picking.abort();
      const refusal = this.#refusalAt(this.#address, false);
      if (refusal) throw new BridgeFailure(refusal);
      const { signal } = this.#picking = new AbortController();
      this.#around.onChange();
      try {
        await this.#waitUntilFree(signal);
        await chrome.tabs.update(this.saved.id, { active: true });
        signal.throwIfAborted();
        const element = await this.#driver.pick(signal);
        if (!signal.aborted) for (const grant of this.saved.grants) this.#picked.set(grant, element);
      } catch (thrown) {
        if (!signal.aborted && toFailure(thrown).error.code !== "cancelled") throw thrown;
      } finally {
        this.#picking = void 0;
        this.#around.onChange();
      }
    }
    /** The person pressed Cancel on Chrome's debugging bar, which means Stop. */
    dismissed() {
      if (this.#around.scratch) return;
      const hint = "That ended the access. Ask the person to share the page again.";
      this.#around.endGrants(this, "stopped", fail("debugger_detached", "The person dismissed the debugger.", hint));
    }
    /** Detaches the debugger and drops the evidence. */
    async dispose() {
      this.#picking?.abort();
      this.#dropQuestions("moved");
      this.#dropQuestions("move");
      await this.#free;
      await this.#driver.detach();
    }
    /** Lets go of a debugger session that an earlier life of the worker left behind. */
    reset() {
      this.#free = this.#driver.detach();
    }
    async #waitUntilFree(signal) {
      await this.#free;
      this.#free = void 0;
      signal.throwIfAborted();
    }
    #refusalAt(address, writes) {
      const ports = this.#around.forbiddenPorts();
      if (this.#around.scratch) return address === "about:blank" ? void 0 : unsupported(address, ports);
      return unsupported(address, ports) ?? unconfirmed(new URL(address), this.saved.origins, writes);
    }
    async #navigate(operation, limits) {
      const deadline = performance.now() + limits.timeoutMs;
      if (operation.url !== void 0) await this.#approveMove(operation.url, limits);
      this.#steeredUntil = Infinity;
      try {
        return await this.#driver.run(operation, { ...limits, timeoutMs: Math.max(1, deadline - performance.now()) });
      } finally {
        this.#steeredUntil = Date.now() + 1;
      }
    }
    /** Resolves if the agent may take the tab to `address`, asking the person where that is another origin. */
    async #approveMove(address, { signal, timeoutMs }) {
      const refusal = this.#refusalAt(address, true);
      if (!refusal) return;
      if (refusal.code === "unsupported_page") {
        throw fail("permission_denied", "That address is never opened.", "Use an HTTP(S) address that is not DSH's.");
      }
      const { origin } = new URL(address);
      const { id: tabId, title } = this.saved;
      this.#dropQuestions("move");
      const allowed = await new Promise((resolve) => {
        setTimeout(() => resolve(void 0), Math.min(CONSENT_WAIT_MS, timeoutMs * 0.8));
        signal.addEventListener("abort", () => resolve(void 0));
        this.#around.questions.ask({ about: "move", tabId, title, origin, agent: this.#caller?.agent }, (answer) => {
          if (answer) this.#confirm(origin);
          resolve(answer);
        });
      });
      signal.throwIfAborted();
      if (allowed === false) {
        throw fail("permission_denied", "The person refused the move to another origin.", "Stay on the shared origin.");
      }
      if (!allowed) throw fail("navigation_requires_confirmation", "The person has not yet allowed the other origin.");
    }
    #confirm(origin) {
      if (!this.saved.origins.includes(origin)) this.saved.origins.push(origin);
      if (!this.paused) this.#dropQuestions("moved");
      void chrome.tabs.get(this.saved.id).then(
        (live) => this.describe(live),
        () => void 0
      ).then(this.#around.onChange);
    }
    #dropQuestions(about) {
      this.#around.questions.drop((question) => question.about === about && question.tabId === this.saved.id);
    }
  };

  // src/worker/grants.ts
  var ENDINGS = {
    released: "The turn ended.",
    stopped: "The person stopped the access.",
    idle: "The access went unused for too long.",
    expired: "The access reached its longest life.",
    tabClosed: "The tab was closed.",
    navigated: "The person took the tab to another origin.",
    disconnected: "The connection was lost."
  };
  function endFailure(reason) {
    return fail(reason === "tabClosed" ? "tab_closed" : "grant_expired", ENDINGS[reason] ?? "The access has ended.");
  }
  var Grants = class {
    scratch;
    questions;
    forbiddenPorts;
    onChange;
    calls;
    #around;
    #tabs = /* @__PURE__ */ new Map();
    #held = /* @__PURE__ */ new Map();
    #detaching = /* @__PURE__ */ new Map();
    #endedOffline = [];
    constructor(around) {
      this.#around = around;
      this.scratch = around.scratch;
      this.questions = around.questions;
      this.forbiddenPorts = around.forbiddenPorts;
      this.onChange = around.onChange;
      this.calls = new CallTable({
        operations: ["snapshot", "inspect", "screenshot", "act", "navigate", "wait", "console", "network", "source"],
        pageOf: (id) => this.#usable(id)?.tab.info.id,
        run: (call, context) => this.#run(call, context),
        send: around.send
      });
    }
    get tabs() {
      return [...this.#tabs.values()];
    }
    get endedOffline() {
      return this.#endedOffline.slice(-1024);
    }
    tab(tabId) {
      return this.#tabs.get(tabId);
    }
    find(id) {
      return id === void 0 ? void 0 : this.#held.get(id);
    }
    /** Takes up the ledger of a worker that was stopped. */
    async restore(saved) {
      for (const record of saved) {
        const tab = this.#control(record);
        tab.reset();
        for (const grant of record.grants) this.#held.set(grant.id, { grant, tab });
        const live = await chrome.tabs.get(record.id).catch(() => void 0);
        if (live) tab.arrive(live.url ?? "");
        else this.closed(record.id);
      }
    }
    /** The person's gesture. `seenUrl` is what they saw, in case the tab has moved on since. */
    async share(tabId, seenUrl, agent) {
      const live = await chrome.tabs.get(tabId).catch(() => void 0);
      if (!live) throw fail("tab_closed", ENDINGS.tabClosed, "Pick another tab.");
      if (this.scratch || live.incognito) throw fail("unsupported_page", "This tab is not one that can be shared.");
      const address = live.url ?? "";
      const refusal = unsupported(address, this.forbiddenPorts());
      if (refusal) throw new BridgeFailure(refusal);
      const { origin } = new URL(address);
      if (origin !== webUrl(seenUrl)?.origin) {
        throw fail("navigation_requires_confirmation", `The tab has moved to ${origin}.`, "Pick the tab again.");
      }
      const earlier = this.#tabs.get(tabId);
      if (earlier && !earlier.saved.origins.includes(origin)) this.endGrants(earlier, "navigated");
      const tab = this.#tabs.get(tabId) ?? this.#control({ id: tabId, title: "", url: address, origins: [], grants: [] });
      tab.saved.origins = [origin];
      tab.describe(live);
      return this.#offerShare(tab, agent);
    }
    /** The person agreed that a grant's page be lent to DSH. Gives the ticket. */
    lend({ grant, tab }) {
      return grant.lentAs = this.#offerShare(tab, void 0);
    }
    /** Starts to offer a tab of a scratch browser. */
    adopt(tabId, url) {
      const tab = this.#tabs.get(tabId) ?? this.#control({ id: tabId, title: "", url: "about:blank", origins: [], grants: [] });
      tab.describe({ url });
      this.onChange();
      return tab;
    }
    onPopup(popup, url) {
      if (!this.scratch || popup.id === void 0) return { url: webUrl(url)?.origin };
      const page = this.adopt(popup.id, url).info;
      this.#around.send({ type: "offer", page });
      return { url: page.url, page: page.id };
    }
    /** The host says that a grant exists, or has got its agent. */
    granted({ id, page, agent }) {
      const scratchTab = this.scratch && !this.#held.has(id) && this.tabs.find(({ info }) => info.id === page);
      if (scratchTab) this.#add(scratchTab, { id, sharedAt: Date.now() });
      const held = this.#held.get(id);
      if (!held) return void this.#around.send({ type: "revoke", grant: id, reason: "stopped" });
      const { grant, tab } = held;
      const isAnotherAgent = agent && grant.agent && agent.id !== grant.agent.id;
      if (page !== tab.info.id || isAnotherAgent) return this.end(id, "stopped");
      grant.agent ??= agent;
      this.onChange();
    }
    /** After a reconnect, only what both sides still hold goes on. */
    reconcile(atHost) {
      this.#endedOffline = [];
      for (const id of this.#held.keys()) if (!atHost.some((grant) => grant.id === id)) this.revoked(id, "disconnected");
      for (const grant of atHost) this.granted(grant);
      this.calls.flush();
    }
    /** Ends a grant, and tells the host. */
    end(id, reason, failure2 = endFailure(reason)) {
      if (!this.#held.has(id)) return;
      this.calls.endGrant(id, failure2);
      if (!this.#around.send({ type: "revoke", grant: id, reason })) this.#endedOffline.push({ grant: id, reason });
      this.revoked(id, reason);
    }
    endGrants(tab, reason, failure2) {
      for (const { id } of tab.saved.grants) this.end(id, reason, failure2);
    }
    /** Ends a grant that the host knows to have ended. */
    revoked(id, reason) {
      const held = this.#held.get(id);
      if (!held) return;
      const { saved } = held.tab;
      this.#held.delete(id);
      saved.grants = saved.grants.filter((grant) => grant.id !== id);
      this.calls.endGrant(id, endFailure(reason));
      for (const { grant } of this.#held.values()) if (grant.lentAs === id) grant.usedAt = Date.now();
      this.questions.drop((question) => question.about === "lend" && question.grant === id);
      if (saved.grants.length === 0 && !this.scratch) this.#release(held.tab);
      this.onChange();
    }
    closed(tabId) {
      const tab = this.#tabs.get(tabId);
      if (!tab) return;
      this.endGrants(tab, "tabClosed");
      this.#release(tab);
      this.onChange();
    }
    /** Ends what has run out, by this browser's own clock. */
    sweep() {
      for (const id of this.#held.keys()) this.#usable(id);
    }
    #usable(id) {
      const held = this.#held.get(id);
      if (!held || this.scratch) return held;
      const { grant, tab } = held;
      const now = Date.now();
      const isAtWork = tab.isBusyFor(grant) || this.find(grant.lentAs) !== void 0;
      if (now - grant.sharedAt >= GRANT_LIFE_MS) this.end(id, "expired");
      else if (!isAtWork && now - (grant.usedAt ?? grant.sharedAt) >= GRANT_IDLE_MS) this.end(id, "idle");
      else if (grant.agent) return held;
      return void 0;
    }
    async #run({ grant: id, operation }, context) {
      const held = this.#usable(id);
      if (!held) throw endFailure("released");
      const running = held.tab.run(held.grant, operation, context);
      if (this.scratch) return running;
      const agent = held.grant.agent?.name ?? "";
      const log = (last, error) => {
        const { next, done } = context;
        [operation, ...next.slice(0, done.length)].forEach(
          (ran, index) => this.#around.activity.add(agent, ran, done[index] ?? last, index === done.length ? error : void 0)
        );
      };
      running.then(
        ({ outcome }) => log(outcome),
        (thrown) => log(void 0, toFailure(thrown).error.code)
      );
      return running;
    }
    #offerShare(tab, agent) {
      const id = randomId();
      this.#add(tab, { id, agent, sharedAt: Date.now() });
      if (this.#around.send({ type: "share", grant: id, page: tab.info, agent: agent?.id })) return id;
      this.revoked(id, "disconnected");
      throw fail("bridge_disconnected", "The extension is not connected to the host.");
    }
    #add(tab, grant) {
      tab.saved.grants = [...tab.saved.grants, grant];
      this.#held.set(grant.id, { grant, tab });
      this.onChange();
    }
    #control(saved) {
      const tab = new ControlledTab(saved, this, this.#detaching.get(saved.id));
      this.#tabs.set(saved.id, tab);
      return tab;
    }
    #release(tab) {
      const { id } = tab.saved;
      if (!this.#tabs.delete(id)) return;
      this.#around.send({ type: "withdraw", page: pageId(id) });
      const detached = tab.dispose().then(() => {
        if (this.#detaching.get(id) === detached) this.#detaching.delete(id);
      });
      this.#detaching.set(id, detached);
    }
  };

  // src/worker/storage.ts
  async function readLaunchFile() {
    const response = await fetch(chrome.runtime.getURL("scratch.json")).catch(() => void 0);
    if (!response) return void 0;
    const { port, nonce } = await response.json();
    return { port, secret: nonce };
  }
  async function load() {
    const [launch, ledger] = await Promise.all([readLaunchFile(), chrome.storage.session.get(null)]);
    const settings = launch ? {} : await chrome.storage.local.get(null);
    return { dshOrigin: DEFAULT_DSH_ORIGIN, ...settings, ...ledger, launch };
  }
  function saveSettings(settings, scratch) {
    return chrome.storage[scratch ? "session" : "local"].set(settings);
  }
  function saveLedger(ledger) {
    void chrome.storage.session.set(ledger);
  }

  // src/worker/host-link.ts
  var FIRST_RETRY_MS = 50;
  var LONGEST_RETRY_MS = 2e3;
  var REJECTED_RETRY_MS = 2e4;
  function statusAfter(error) {
    return error.code === "protocol_mismatch" ? "mismatch" : error.code === "bridge_disconnected" ? "offline" : "rejected";
  }
  async function listens(port) {
    const options = { credentials: "omit", redirect: "manual", signal: AbortSignal.timeout(5e3) };
    return fetch(`http://127.0.0.1:${port}/health`, options).then(Boolean, () => false);
  }
  var HostLink = class {
    #events;
    #scratch;
    #pairing;
    #instance;
    #connection;
    #status;
    #retryMs = FIRST_RETRY_MS;
    #retryTimer;
    /** Attempts run one after another, so that a slow retry can't replace a new pairing. */
    #attempts = Promise.resolve();
    constructor(saved, events) {
      this.#events = events;
      this.#scratch = saved.launch !== void 0;
      this.#pairing = saved.pairing ?? void 0;
      this.#instance = saved.instance ?? randomId();
      this.#status = this.#pairing ? "connecting" : "unpaired";
    }
    get state() {
      return { status: this.#status, port: this.#pairing?.port ?? DEFAULT_PORT };
    }
    send(frame) {
      return this.#connection?.send(frame) ?? false;
    }
    /** Trades a code or nonce for a lasting secret. If that fails, the present pairing stays. */
    pair(code) {
      return this.#inTurn(() => this.#open(code, true));
    }
    forget() {
      this.#remember(void 0);
      this.#drop();
      this.#setStatus("unpaired");
    }
    /** Never rejects. Any port may be tried, since the host must prove itself before it is told anything. */
    reconnect(port) {
      return this.#inTurn(async () => {
        if (!this.#pairing || this.#connection) return;
        clearTimeout(this.#retryTimer);
        const credentials = { ...this.#pairing, port: port ?? this.#pairing.port };
        if (!await listens(credentials.port)) return this.#retryLater("offline");
        try {
          await this.#open(credentials, false);
        } catch (thrown) {
          this.#retryLater(statusAfter(toFailure(thrown).error));
        }
      });
    }
    #inTurn(attempt) {
      const result = this.#attempts.then(attempt);
      this.#attempts = result.catch(() => void 0);
      return result;
    }
    async #open(credentials, fresh) {
      const instance = fresh ? randomId() : this.#instance;
      const { name, version } = chrome.runtime.getManifest();
      let opened;
      await connect({
        socket: new WebSocket(`ws://127.0.0.1:${credentials.port}/provider`),
        credentials,
        software: `${name} extension ${version}`,
        check: checkToProvider,
        introduce: () => ({ provider: { instance, ...this.#events.introduce(fresh) } }),
        onOpen: (connection) => {
          opened = connection;
          if (!fresh && !this.#pairing) return connection.close();
          if (fresh) this.#drop();
          this.#connection = connection;
          this.#instance = instance;
          this.#retryMs = FIRST_RETRY_MS;
          this.#remember({ port: credentials.port, secret: connection.lastingSecret ?? credentials.secret });
          saveLedger({ instance });
          this.#events.onOpen(connection.welcome);
          this.#setStatus("connected");
        },
        onFrame: (frame) => this.#events.onFrame(frame),
        onClose: (error) => {
          if (this.#connection !== opened) return;
          this.#connection = void 0;
          this.#events.onClose(error.code === "permission_denied");
          this.#retryLater(statusAfter(error));
        }
      });
      if (!this.#connection) throw fail("bridge_disconnected", "The host went away.");
    }
    #drop() {
      const connection = this.#connection;
      this.#events.onClose(true);
      this.#connection = void 0;
      connection?.close();
    }
    #remember(pairing) {
      if (pairing?.port === this.#pairing?.port && pairing?.secret === this.#pairing?.secret) return;
      this.#pairing = pairing;
      void saveSettings({ pairing: pairing ?? null }, this.#scratch);
    }
    /** A refusal never erases the secret: whoever refused has not proved to be the host. */
    #retryLater(status) {
      if (!this.#pairing) return;
      this.#setStatus(status);
      clearTimeout(this.#retryTimer);
      const delay = status === "offline" ? this.#retryMs : REJECTED_RETRY_MS;
      this.#retryTimer = setTimeout(() => void this.reconnect(), delay);
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    }
    #setStatus(status) {
      if (status === this.#status) return;
      this.#status = status;
      this.#events.onChange();
    }
  };

  // src/worker/questions.ts
  var MAX_QUESTIONS = 32;
  var Questions = class {
    #open = /* @__PURE__ */ new Map();
    #onChange;
    constructor(onChange) {
      this.#onChange = onChange;
    }
    list() {
      return [...this.#open.values()].map(({ question }) => question);
    }
    /**
     * `settle` runs once: with the person's answer, or undefined if the question was dropped. The id is ours and never
     * comes again, so a click meant for one question can't answer another.
     */
    ask(question, settle2) {
      const id = randomId();
      const [oldest] = this.#open.keys();
      if (oldest && this.#open.size >= MAX_QUESTIONS) this.answer(oldest, void 0);
      this.#open.set(id, { question: { ...question, id }, settle: settle2 });
      this.#onChange();
      return id;
    }
    answer(id, allowed) {
      const open = this.#open.get(id);
      if (!open) return;
      this.#open.delete(id);
      open.settle(allowed);
      this.#onChange();
    }
    drop(test) {
      for (const question of this.list().filter(test)) this.answer(question.id, void 0);
    }
  };

  // src/worker/scratch.ts
  var BLANK = "about:blank";
  var IS_HEADLESS_ON_LINUX = /Linux.*HeadlessChrome/.test(navigator.userAgent);
  async function openPage(grants) {
    if (!grants.scratch) throw fail("permission_denied", "The person's browser opens no pages for agents.");
    const tabs = await chrome.tabs.query({});
    const isSpare = ({ id, url, pendingUrl, openerTabId }) => id !== void 0 && !grants.tab(id) && openerTabId === void 0 && (pendingUrl ?? url) === BLANK;
    const tab = tabs.find(isSpare) ?? (tabs.length > 0 ? await chrome.tabs.create({ url: BLANK }) : (await chrome.windows.create({ url: BLANK }))?.tabs?.[0]);
    if (tab?.id === void 0) throw fail("browser_unavailable", "The scratch browser opened no tab.");
    if (IS_HEADLESS_ON_LINUX) await chrome.windows.update(tab.windowId, { state: "minimized" }).catch(() => {
    });
    return grants.adopt(tab.id, BLANK).info;
  }
  async function closePage(grants, page) {
    const tab = grants.scratch && grants.tabs.find(({ info }) => info.id === page);
    if (!tab) return;
    const { id } = tab.saved;
    if ((await chrome.tabs.query({})).length === 1) await chrome.tabs.create({ url: BLANK });
    await chrome.tabs.remove(id).catch(() => grants.closed(id));
  }

  // src/worker/provider.ts
  var CAPABILITIES = [
    "snapshot",
    "inspect",
    "screenshot",
    "act",
    "navigate",
    "wait",
    "console",
    "network",
    "trustedInput",
    "dialogs",
    "files",
    "emulate",
    "closedShadow",
    "crossOriginFrames",
    "sources",
    "runsAhead"
  ];
  var ACTIVITY_DELAY_MS = 100;
  var Provider = class {
    grants;
    #scratch;
    #link;
    #consent;
    #activity;
    #onChange;
    #agents = [];
    #hostsForbiddenPorts = [];
    #forbiddenPorts = [];
    #dshOrigin;
    #onlineAt;
    #isChanging = false;
    #activityTimer;
    constructor(saved, onChange) {
      this.#scratch = saved.launch !== void 0;
      this.#dshOrigin = saved.dshOrigin;
      this.#onlineAt = saved.onlineAt ?? Date.now();
      this.#onChange = onChange;
      const changed = () => this.#changed();
      const send = (frame) => this.#link.send(frame);
      this.#activity = new ActivityLog(saved.activity ?? [], () => {
        this.#activityTimer ??= setTimeout(changed, ACTIVITY_DELAY_MS);
      });
      this.grants = new Grants({
        scratch: this.#scratch,
        questions: new Questions(changed),
        activity: this.#activity,
        forbiddenPorts: () => this.#forbiddenPorts,
        send,
        onChange: changed
      });
      this.#consent = new Consent(this.grants, send);
      this.#link = new HostLink(saved, {
        introduce: (fresh) => this.#introduce(fresh),
        onOpen: (welcome) => this.#opened(welcome),
        onFrame: (frame) => this.#receive(frame),
        onClose: (final) => this.#closed(final),
        onChange: changed
      });
      this.#forbid([]);
    }
    async start(saved) {
      if (saved.tabs) await this.grants.restore(saved.tabs);
      void (saved.launch && !saved.pairing ? this.#link.pair(saved.launch) : this.#link.reconnect());
      this.tick();
    }
    /** Runs on the alarm. */
    tick() {
      if (this.#link.state.status === "connected") this.#onlineAt = Date.now();
      else if (Date.now() - this.#onlineAt > RECONNECT_GRACE_MS) this.#endAll();
      this.grants.sweep();
      this.#changed();
    }
    /** Keeps a tab's title fresh. The host hears of it in answers to calls, or before any if it is a scratch popup. */
    updated(tabId, live) {
      const tab = this.grants.tab(tabId);
      if (!tab) return;
      tab.describe(live);
      if (!this.#scratch) this.#changed();
      else if (tab.isUntouched) this.#link.send({ type: "offer", page: tab.info });
    }
    get state() {
      return {
        scratch: this.#scratch,
        connection: this.#link.state,
        dshOrigin: this.#dshOrigin,
        forbiddenPorts: this.#forbiddenPorts,
        agents: this.#agents,
        grants: this.grants.tabs.flatMap(
          (tab) => tab.saved.grants.map((grant) => ({
            id: grant.id,
            tabId: tab.saved.id,
            title: tab.saved.title,
            origin: webUrl(tab.saved.url)?.origin ?? "",
            agent: grant.agent,
            used: grant.usedAt !== void 0,
            paused: tab.paused,
            pick: tab.pickState(grant)
          }))
        ),
        questions: this.grants.questions.list(),
        activity: this.#activity.entries
      };
    }
    commands = {
      pair: (port, secret) => this.#link.pair({ port, secret }),
      forget: () => this.#link.forget(),
      reconnect: (port) => this.#link.reconnect(port ?? void 0),
      setDshOrigin: async (text2) => {
        const url = webUrl(text2.trim());
        if (!url || !isLoopback(url) || url.username || url.password) {
          throw fail("invalid_value", "DSH's address must be on this machine.", "Use one like http://127.0.0.1:3080.");
        }
        this.#dshOrigin = url.origin;
        this.#forbid(this.#hostsForbiddenPorts);
        await saveSettings({ dshOrigin: url.origin }, this.#scratch);
      },
      share: async (tabId, seenUrl, agentId) => {
        const agent = this.#agents.find(({ id: id2 }) => id2 === agentId);
        if (agentId && !agent) throw fail("invalid_value", "That agent has gone.", "Pick another agent.");
        const id = await this.grants.share(tabId, seenUrl, agent);
        this.grants.questions.drop((question) => question.about === "share" && question.agent.id === agentId);
        return id;
      },
      stop: (grant) => this.grants.end(grant, "stopped"),
      withdraw: (ticket) => this.grants.end(ticket, "released"),
      answer: (question, allowed) => this.grants.questions.answer(question, allowed),
      togglePick: async (tabId) => this.grants.tab(tabId)?.togglePick()
    };
    #introduce(fresh) {
      const name = this.#scratch ? "Scratch browser" : "Chrome";
      const capabilities = this.#scratch ? CAPABILITIES : [...CAPABILITIES, "panel"];
      if (fresh) return { name, capabilities };
      const { tabs, endedOffline: ended, calls } = this.grants;
      return { name, capabilities, pages: tabs.map(({ info }) => info), ended, calls: calls.unanswered().slice(0, 256) };
    }
    #opened(welcome) {
      this.#onlineAt = Date.now();
      this.#forbid(welcome.forbiddenPorts ?? []);
      this.grants.reconcile(welcome.grants ?? []);
    }
    #closed(final) {
      this.#onlineAt = Date.now();
      this.#agents = [];
      this.#consent.cancelAll();
      if (final) this.#endAll();
    }
    #endAll() {
      for (const tab of this.grants.tabs) this.grants.endGrants(tab, "disconnected");
    }
    #receive(frame) {
      switch (frame.type) {
        case "call":
          return this.grants.calls.call(frame);
        case "cancel":
          this.#consent.cancel(frame.id);
          return this.grants.calls.cancel(frame.id);
        case "granted":
          return this.grants.granted(frame.grant);
        case "revoke":
          return this.grants.revoked(frame.grant, frame.reason);
        case "agents":
          this.#agents = frame.agents ?? [];
          return this.#changed();
        case "forbid":
          return this.#forbid(frame.ports ?? []);
        case "ask":
          return this.#consent.ask(frame);
        case "openPage":
          return void openPage(this.grants).then(
            (page) => this.#link.send({ type: "pageOpened", id: frame.id, page }),
            (thrown) => this.#link.send({ ...toFailure(thrown), id: frame.id })
          );
        case "closePage":
          return void closePage(this.grants, frame.page);
      }
    }
    /** The host can add to the ports that this browser forbids by itself, but take none away. */
    #forbid(ports) {
      this.#hostsForbiddenPorts = ports;
      const dsh = new URL(this.#dshOrigin);
      const own = this.#scratch ? [] : [Number(dsh.port || (dsh.protocol === "https:" ? 443 : 80)), DSH_DESKTOP_PORT];
      this.#forbiddenPorts = [...ports, ...own, this.#link.state.port];
      this.#changed();
    }
    /** Saves the ledger as soon as the present step is over: a grant that has ended must not return with the worker. */
    #changed() {
      if (this.#isChanging) return;
      this.#isChanging = true;
      queueMicrotask(() => {
        this.#isChanging = false;
        clearTimeout(this.#activityTimer);
        this.#activityTimer = void 0;
        const tabs = this.grants.tabs.map(({ saved }) => saved);
        saveLedger({ tabs, activity: this.#activity.entries, onlineAt: this.#onlineAt });
        this.#onChange(this.state);
      });
    }
  };

  // src/worker/main.ts
  var panels = /* @__PURE__ */ new Set();
  function post(port, message) {
    if (panels.has(port)) port.postMessage(message);
  }
  function publish(state) {
    for (const port of panels) post(port, { state });
    setAlarm(state);
    if (!state.scratch) showBadge(state);
  }
  var ready = load().then(async (saved) => {
    const provider = new Provider(saved, publish);
    await provider.start(saved);
    if (!saved.launch) void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
    return provider;
  });
  function whenReady(use) {
    void ready.then(use);
  }
  async function obey(port, { id, command, parameters }) {
    const run = (await ready).commands[command];
    try {
      post(port, { id, value: await run(...parameters) });
    } catch (thrown) {
      post(port, { id, error: toFailure(thrown).error });
    }
  }
  chrome.runtime.onConnect.addListener((port) => {
    if (port.sender?.url !== chrome.runtime.getURL(PANEL_PAGE)) return port.disconnect();
    panels.add(port);
    port.onDisconnect.addListener(() => panels.delete(port));
    port.onMessage.addListener((message) => void obey(port, message));
    whenReady(({ state }) => post(port, { state }));
  });
  chrome.runtime.onStartup.addListener(() => void 0);
  chrome.alarms.onAlarm.addListener(() => whenReady((provider) => provider.tick()));
  chrome.tabs.onRemoved.addListener((tabId) => whenReady(({ grants }) => grants.closed(tabId)));
  chrome.tabs.onReplaced.addListener((_added, removed) => whenReady(({ grants }) => grants.closed(removed)));
  chrome.tabs.onUpdated.addListener((tabId, { url, title }, tab) => {
    if (url ?? title) whenReady((provider) => provider.updated(tabId, tab));
  });
  chrome.webNavigation.onCommitted.addListener((move) => {
    if (move.frameId === 0) whenReady(({ grants }) => grants.tab(move.tabId)?.arrive(move.url, move));
  });
  chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
    if (tabId !== void 0 && reason === "canceled_by_user") whenReady(({ grants }) => grants.tab(tabId)?.dismissed());
  });
})();
