"use strict";
(() => {
  // src/panel/dom.ts
  function h(tag, props = null, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(props ?? {})) {
      if (typeof value === "function") element.addEventListener(name.slice(2).toLowerCase(), value);
      else if (value === void 0 || value === false) continue;
      else element.setAttribute(name === "className" ? "class" : name, value === true ? "" : String(value));
    }
    element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
    return element;
  }
  function text(key, ...substitutions) {
    return chrome.i18n.getMessage(key, substitutions);
  }
  function prose(message) {
    return message.split("`").map((part, index) => index % 2 ? h("code", null, part) : part);
  }
  var drawnFrom = /* @__PURE__ */ new WeakMap();
  function drawList(container, items, draw) {
    const focus = container.querySelector(":focus")?.dataset.focus;
    const old = new Map([...container.children].map((child) => [drawnFrom.get(child), child]));
    const next = items.map((item) => {
      const signature = JSON.stringify(item);
      const element = old.get(signature) ?? draw(item);
      old.delete(signature);
      drawnFrom.set(element, signature);
      return element;
    });
    for (const element of old.values()) element.remove();
    next.forEach((element, index) => {
      if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
    });
    if (focus) container.querySelector(`[data-focus="${CSS.escape(focus)}"]`)?.focus();
  }

  // src/panel/activity.ts
  function activityRow({ time, agent, kind, subject, error, count }) {
    const clock = new Date(time).toLocaleTimeString(document.documentElement.lang, { hourCycle: "h23" });
    return h(
      "li",
      { class: "row", "data-activity": kind },
      h(
        "span",
        { class: "label grow" },
        h(
          "span",
          { class: "step", title: subject },
          text(`did_${kind}`) || kind,
          subject && h("b", null, ` ${subject}`),
          count > 1 && ` \xD7${count}`
        ),
        h("span", { class: "step muted" }, error && h("span", { class: "failed" }, `${text("failed", error)} \xB7 `), agent)
      ),
      h("time", { class: "muted" }, clock)
    );
  }
  function activityList(model) {
    const list2 = h("ol", { class: "list" });
    const section = h("section", { id: "activity" }, h("h2", null, text("activityTitle")), list2);
    model.show(
      () => model.state.activity,
      (entries) => {
        section.hidden = entries.length === 0;
        drawList(list2, entries, activityRow);
      }
    );
    return section;
  }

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
        return typeof value === "string" ? text2(value, shape.min ?? 0, shape.max) : unless(false, "must be a string");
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
  function text2(value, min, max = Infinity) {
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
  var DshReady = { is: "object", fields: [] };
  var Id = { is: "text", min: 1, max: 128 };
  var DshListTabs = { is: "object", fields: [
    ["id", Id, true]
  ] };
  var DshShareTab = { is: "object", fields: [
    ["id", Id, true],
    ["tab", Id, true],
    ["origin", { is: "text", max: 2048 }, true]
  ] };
  var DshWithdraw = { is: "object", fields: [
    ["ticket", Id, true]
  ] };
  var DshHost = { is: "object", fields: [
    ["id", Id, true],
    ["port", { is: "integer", max: 65535 }, true],
    ["nonce", { is: "text", min: 16, max: 128 }]
  ] };
  var DshFailure = { is: "object", fields: [
    ["id", Id, true],
    ["message", { is: "text", max: 4e3 }, true]
  ] };
  var FromDshFrame = { is: "union", tag: "type", open: true, strict: false, variants: [
    ["dshReady", DshReady],
    ["dshListTabs", DshListTabs],
    ["dshShareTab", DshShareTab],
    ["dshWithdraw", DshWithdraw],
    ["dshHost", DshHost],
    ["dshFailure", DshFailure]
  ] };
  function checkFromDshFrame(value) {
    return check(FromDshFrame, value);
  }

  // ../generated/typescript/src/types.ts
  var DEFAULT_PORT = 19388;
  var SECRET_MASK = "[hidden]";
  var HANDSHAKE_TIMEOUT_MS = 1e4;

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

  // src/panel/pairing-code.ts
  function parseCode(typed) {
    const plain = typed.normalize("NFKC").replace(/[\s\p{Pd}\p{Cf}]/gu, "").toLowerCase();
    const [, secret, digits] = /^([\da-f]{32,128})(?:@(\d{1,5}))?$/.exec(plain) ?? [];
    const port = digits ? Number(digits) : DEFAULT_PORT;
    return secret && port >= 1 && port <= 65535 ? { secret, port } : void 0;
  }

  // src/panel/connection.ts
  var PAIRING_PROBLEMS = {
    permission_denied: "pairWrong",
    limit_exceeded: "pairLimited",
    protocol_mismatch: "mismatchHelp"
  };
  function statusPill(model) {
    const pill = h("span", { id: "status", role: "status" });
    model.show(
      () => model.state.connection.status,
      (status) => {
        pill.dataset.status = status;
        pill.textContent = text(`status_${status}`);
      }
    );
    return pill;
  }
  function fieldForm(input, labels, submit) {
    const problem = h("p", { id: `${input.id}-problem`, class: "problem", role: "alert" });
    const button = h("button", { class: labels.primary && "primary" }, text(labels.button));
    input.setAttribute("aria-describedby", problem.id);
    const onsubmit = async (event) => {
      event.preventDefault();
      if (button.disabled) return;
      problem.replaceChildren();
      button.disabled = true;
      const refusal = await submit(input.value);
      button.disabled = false;
      input.ariaInvalid = String(refusal !== void 0);
      if (refusal) problem.append(h("span", null, ...prose(text(refusal))));
    };
    const label = h("label", { for: input.id }, text(labels.field));
    return h("form", { id: `${input.id}-form`, onsubmit }, label, h("div", { class: "row" }, input, button), problem);
  }
  function pairingForm(model) {
    const input = h("input", { id: "code", autocomplete: "off", spellcheck: "false", placeholder: "xxxx-xxxx-\u2026" });
    return fieldForm(input, { field: "pairField", button: "pairButton", primary: true }, async (typed) => {
      const code = parseCode(typed);
      if (!code) return "pairMalformed";
      try {
        await model.send("pair", code.port, code.secret);
        input.value = "";
        return void 0;
      } catch (thrown) {
        return PAIRING_PROBLEMS[toFailure(thrown).error.code] ?? "pairUnreachable";
      }
    });
  }
  function connectionCard(model) {
    const heading = h("h2");
    const help = h("div");
    const form = pairingForm(model);
    const retry = h("button", { id: "retry", onclick: () => model.report(model.send("reconnect")) }, text("retry"));
    const card = h("section", { id: "connection", class: "card" }, heading, help, form, h("div", null, retry));
    model.show(
      () => model.state.connection,
      ({ status, port }) => {
        card.hidden = status === "connected" || status === "connecting";
        heading.textContent = text(`${status}Title`);
        help.replaceChildren(h("p", null, ...prose(text(`${status}Help`, String(port)))));
        form.hidden = status === "mismatch";
        retry.parentElement?.toggleAttribute("hidden", status === "unpaired");
      }
    );
    return card;
  }
  function settings(model) {
    const origin = h("input", { id: "dsh-origin", spellcheck: "false" });
    const form = fieldForm(
      origin,
      { field: "originField", button: "save", primary: false },
      (value) => model.send("setDshOrigin", value).then(
        () => void 0,
        () => "originInvalid"
      )
    );
    const paired = h("span", { class: "muted grow" });
    const forget = h("button", { id: "forget", onclick: () => model.report(model.send("forget")) }, text("forget"));
    const pairing = h("div", { class: "row" }, paired, forget);
    model.show(
      () => model.state.dshOrigin,
      (value) => origin.value = value
    );
    model.show(
      () => model.state.connection,
      ({ status, port }) => {
        pairing.hidden = status === "unpaired";
        paired.textContent = text("pairedWith", String(port));
      }
    );
    const body = h("div", { class: "card" }, form, pairing);
    return h("details", { id: "settings" }, h("summary", null, text("settings")), body);
  }

  // src/panel/dsh/diagnosis.ts
  var PLUGIN = "@dsh-bridge/dsh-plugin";
  var PROBE_MS = 1e4;
  function get(url) {
    return fetch(url, { credentials: "include", cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
  }
  async function isDsh(origin) {
    const response = await get(`${origin}/manifest.webmanifest`);
    const manifest = await response.json().catch(() => null);
    return manifest?.short_name === "DSH";
  }
  function refusesFrames({ headers }) {
    const ancestors = /frame-ancestors([^;,]*)/i.exec(headers.get("content-security-policy") ?? "")?.[1];
    return ancestors === void 0 ? headers.has("x-frame-options") : !ancestors.includes("chrome-extension:");
  }
  async function diagnose(origin, isShowing) {
    try {
      if (!await isDsh(origin)) return "Other";
      const page = await get(`${origin}/`);
      if (page.status === 401) return "SignedOut";
      if (!page.ok || refusesFrames(page)) return "Blocked";
      return (await page.text()).includes(PLUGIN) ? void 0 : "NoPlugin";
    } catch (error) {
      return isShowing && !(error instanceof TypeError) ? void 0 : "Down";
    }
  }
  async function signIn(origin, token) {
    try {
      return !await isDsh(origin) || (await get(`${origin}/?${new URLSearchParams({ token })}`)).status !== 401;
    } catch {
      return true;
    }
  }

  // ../link/src/embedding.ts
  var ANSWER_WAIT_MS = 3 * HANDSHAKE_TIMEOUT_MS;
  var WindowChannel = class {
    #options;
    #waiting = /* @__PURE__ */ new Map();
    constructor(options) {
      this.#options = options;
      window.addEventListener("message", (event) => this.#receive(event), { signal: options.signal });
    }
    post(message) {
      this.#options.peer.postMessage(message, this.#options.origin);
    }
    /** Posts a question and waits for its answer. A refusal is thrown with the other side's words. */
    async ask(expected, question) {
      const id = randomId();
      let timer;
      const answer = await new Promise((resolve) => {
        this.#waiting.set(id, resolve);
        timer = setTimeout(() => resolve(void 0), ANSWER_WAIT_MS);
        this.post(question(id));
      });
      clearTimeout(timer);
      this.#waiting.delete(id);
      if (answer?.type === expected) return answer;
      throw new Error(answer?.type === "dshFailure" ? answer.message : "No answer came. Reopen the side panel.");
    }
    /** Posts what `work` gives, or its error as a refusal. */
    answer(id, work) {
      work.then(
        (message) => this.post(message),
        (error) => this.post({ type: "dshFailure", id, message: error.message.slice(0, 1e3) })
      );
    }
    #receive({ source, origin, data }) {
      const options = this.#options;
      if (source !== options.peer || origin !== options.origin || options.check(data) !== void 0) return;
      const message = data;
      (this.#waiting.get(message.id ?? "") ?? options.onMessage)(message);
    }
  };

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
  var echoes;
  function isSecretName(name) {
    const words = name.slice(-100).replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z\d]+/g, " ");
    return SECRET_WORDS.test(words.trim());
  }
  function maskText(text3) {
    const plain = echoes ? text3.replace(echoes, SECRET_MASK) : text3;
    if (plain.length < 6 || !SUSPECT.test(plain)) return plain;
    const masked = plain.replace(PRIVATE_KEY, SECRET_MASK).replace(ISSUED_TOKEN, SECRET_MASK).replace(HEADER, `$1${SECRET_MASK}`).replace(SCHEME_TOKEN, (all, scheme, token) => isWord(token) ? all : `${scheme} ${SECRET_MASK}`).replace(USER_INFO, `$1${SECRET_MASK}@`).replace(SECRET_PATH, `$1${SECRET_MASK}`).replace(PARAMETER, maskParameter).replace(CARD, (digits) => isCardNumber(digits.replace(/\D/g, "")) ? SECRET_MASK : digits);
    return maskAssignments(masked);
  }
  function maskUrl(url) {
    const origin = /^https?:\/\/[^/?#@\s]+(?=[/?#]|$)/.exec(url)?.[0] ?? "";
    return origin + maskText(url.slice(origin.length)).replace(/#(?=[\w-]*\d)(?=[\w-]*[A-Z])[A-Za-z\d]{32,}$/, `#${SECRET_MASK}`);
  }
  function clip(text3, max) {
    if (text3.length <= max) return text3.toWellFormed();
    return text3.slice(0, max).replace(/[\ud800-\udbff]$/, "").toWellFormed();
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
  function maskAssignments(text3) {
    let result = "";
    let copied = 0;
    for (const { 0: head, 1: name = "", 2: quoted, 3: sign = "", index } of text3.matchAll(ASSIGNMENT)) {
      const called = /^(?:key|code|number)$/i.test(name) ? text3.slice(Math.max(0, index - 16), index) + name : name;
      if (index < copied || !isSecretName(called)) continue;
      const start = index + head.length;
      ASSIGNED.lastIndex = start;
      const value = ASSIGNED.exec(text3)?.[0];
      if (!value || /^[:=>{[]/.test(value)) continue;
      const mark = /^\\?["']/.exec(value)?.[0] ?? "";
      if (!mark && !quoted && sign !== "=" && isProse(name, value)) continue;
      result += text3.slice(copied, start) + mark + SECRET_MASK + mark;
      copied = start + value.length;
    }
    return result + text3.slice(copied);
  }
  function isProse(name, value) {
    return isWord(value) || /^[\w.:]+\(/.test(value) || name.toLowerCase() === "pass" && value.length < 6;
  }
  function isWord(text3) {
    return new RegExp("^(?:\\p{Lu}?[\\p{Ll}\\p{Lo}]{1,16}(?:-\\p{Ll}+)?|\\p{Lu}{1,10}|\\d{1,2}|[^\\p{L}\\d]+)[.!?:]*$", "u").test(text3);
  }
  function isCardNumber(digits) {
    if (!CARD_ISSUER.test(digits)) return false;
    const luhn = [...digits].toReversed().reduce((sum, digit, place) => {
      const weighted = Number(digit) * (1 + place % 2);
      return sum + (weighted > 9 ? weighted - 9 : weighted);
    }, 0);
    return luhn % 10 === 0;
  }

  // src/panel/dsh/frame.ts
  async function browserRun() {
    const { dshBrowserRun = randomId() } = await chrome.storage.session.get("dshBrowserRun");
    await chrome.storage.session.set({ dshBrowserRun });
    return dshBrowserRun;
  }
  var DshFrame = class {
    element;
    #services;
    #channel;
    #run = browserRun();
    /** The frame may withdraw these, and no other grant. */
    #tickets = /* @__PURE__ */ new Set();
    constructor(container, services, onReady, signal) {
      const origin = services.dshOrigin();
      this.#services = services;
      this.element = h("iframe", { id: "dsh-frame", title: "DSH", src: `${origin}/`, allow: "clipboard-write" });
      container.append(this.element);
      signal.addEventListener("abort", () => this.element.remove());
      this.#channel = new WindowChannel({
        peer: this.element.contentWindow,
        origin,
        check: checkFromDshFrame,
        onMessage: (message) => message.type === "dshReady" ? onReady() : this.#handle(message),
        signal
      });
    }
    /** Only for a click in the panel's own UI: whatever answers on DSH's port must not pair by itself. */
    async pair() {
      const host = await this.#channel.ask("dshHost", (id) => ({ type: "dshStartHost", id, pair: true }));
      await this.#services.pairWithNonce(host.port, host.nonce ?? "");
    }
    /** Has DSH start the host for a browser that is paired already. */
    async wakeHost() {
      if (!["offline", "connecting", "rejected"].includes(this.#services.connection().status)) return;
      const { port } = await this.#channel.ask("dshHost", (id) => ({ type: "dshStartHost", id, pair: false }));
      await this.#services.reconnect(port);
    }
    #handle(message) {
      if (message.type === "dshListTabs") this.#channel.answer(message.id, this.#list(message.id));
      else if (message.type === "dshShareTab") this.#channel.answer(message.id, this.#share(message));
      else if (message.type === "dshWithdraw" && this.#tickets.delete(message.ticket)) {
        void this.#services.withdraw(message.ticket);
      }
    }
    async #tabs() {
      const [run, tabs] = await Promise.all([this.#run, this.#services.listTabs()]);
      return new Map(tabs.map((tab) => [`${run}-${tab.id}`, tab]));
    }
    /** Any program may answer on DSH's port, so titles go only to a frame that the person has paired with and is using. */
    async #list(id) {
      if (this.#services.connection().status === "unpaired") throw new Error(this.#services.text("dshNotPaired"));
      if (!navigator.userActivation.isActive) throw new Error(this.#services.text("dshNoGesture"));
      const tabs = [...await this.#tabs()].map(([tabId, { title, url, current }]) => {
        return { id: tabId, title: clip(title, 200), url: clip(url, 1e3), current };
      });
      return { type: "dshTabs", id, tabs };
    }
    async #share({ id, tab: picked, origin }) {
      const services = this.#services;
      await this.wakeHost();
      if (services.connection().status !== "connected") throw new Error(services.text("dshNotPaired"));
      const tab = (await this.#tabs()).get(picked);
      if (!tab || webUrl(tab.url)?.origin !== origin) throw new Error(services.text("dshTabGone"));
      const { ticket } = await services.shareAsTicket(tab.id, origin).catch((thrown) => {
        throw thrown instanceof BridgeFailure ? new Error(`${thrown.error.message} ${thrown.error.hint}`) : thrown;
      });
      this.#tickets.add(ticket);
      return { type: "dshTicket", id, ticket };
    }
  };

  // src/panel/dsh/pair-bar.ts
  function pairBar(services) {
    const { text: text3 } = services;
    const message = h("span", { class: "grow", role: "status" }, text3("dshPairHelp"));
    const button = h("button", { id: "dsh-pair", class: "primary", onclick: pair }, text3("dshPair"));
    const element = h("div", { id: "dsh-pairing", class: "notice row", hidden: true }, message, button);
    let frame;
    function draw() {
      const { status } = services.connection();
      if (status !== "connecting" || !frame) element.hidden = !frame || status === "connected";
      if (element.hidden) message.textContent = text3("dshPairHelp");
    }
    function report(error) {
      message.textContent = error.message;
    }
    async function pair() {
      button.disabled = true;
      await frame?.pair().catch(report);
      button.disabled = false;
    }
    services.onConnectionChange(draw);
    return {
      element,
      use(next) {
        frame = next;
        if (frame) void frame.wakeHost().catch(report).finally(draw);
        else draw();
      }
    };
  }

  // src/panel/dsh/trouble.ts
  var HOSTS = ["127.0.0.1", "localhost"];
  function troubleCard(services, retry) {
    const { text: text3 } = services;
    const heading = h("h2");
    const help = h("p");
    const address = h("input", { id: "dsh-address", autocomplete: "off", spellcheck: "false" });
    const problem = h("p", { class: "problem", role: "alert" });
    const link = h("a", { target: "_blank", rel: "noreferrer" }, text3("dshOpenInTab"));
    async function connect2(typed) {
      const url = webUrl(/https?:\/\/\S+/i.exec(typed)?.[0] ?? `http://${typed.trim()}`);
      if (!url || !HOSTS.includes(url.hostname)) return text3("dshBadAddress");
      const token = url.searchParams.get("token");
      address.value = url.origin;
      if (token && !await signIn(url.origin, token)) return text3("dshBadToken");
      await services.setDshOrigin(url.origin);
      retry();
      return "";
    }
    async function onsubmit(event) {
      event.preventDefault();
      problem.textContent = await connect2(address.value).catch((error) => error.message);
    }
    const form = h(
      "form",
      { onsubmit },
      h("label", { for: address.id }, text3("dshAddress")),
      h("div", { class: "row" }, address, h("button", { class: "primary" }, text3("dshConnect"))),
      problem
    );
    const element = h("section", { id: "dsh-trouble", class: "card", hidden: true }, heading, help, form, link);
    function show(diagnosis) {
      const origin = services.dshOrigin();
      element.hidden = !diagnosis;
      if (element.dataset.diagnosis === diagnosis && element.dataset.origin === origin) return;
      if (element.dataset.origin !== origin) address.value = link.href = element.dataset.origin = origin;
      element.dataset.diagnosis = diagnosis ?? "";
      if (!diagnosis) return;
      heading.textContent = text3(`dsh${diagnosis}Title`);
      help.replaceChildren(h("span", null, ...prose(text3(`dsh${diagnosis}Help`, origin))));
      link.hidden = diagnosis !== "Blocked" && diagnosis !== "NoPlugin";
    }
    return { element, show };
  }

  // src/panel/dsh/index.ts
  var RECHECK_MS = 2e3;
  var READY_MS = 2e4;
  function mountDsh(container, services) {
    const checking = h("p", { id: "dsh-checking", class: "muted" }, services.text("dshChecking"));
    const trouble = troubleCard(services, restart);
    const pairing = pairBar(services);
    let watching = new AbortController();
    let embedded;
    function restart() {
      watching.abort();
      watching = new AbortController();
      removeFrame();
      void watch(watching.signal);
    }
    async function watch(signal) {
      if (signal.aborted) return;
      const diagnosis = await diagnose(services.dshOrigin(), embedded !== void 0);
      if (signal.aborted) return;
      setTimeout(() => void watch(signal), RECHECK_MS);
      if (embedded && !diagnosis) return;
      checking.remove();
      trouble.show(diagnosis);
      services.reportDsh(diagnosis === void 0 || diagnosis === "SignedOut");
      if (diagnosis) removeFrame();
      else embed();
    }
    function embed() {
      const { signal } = embedded = new AbortController();
      const frame = new DshFrame(container, services, onReady, signal);
      let isReady = false;
      function onReady() {
        isReady = true;
        trouble.show(void 0);
        pairing.use(frame);
      }
      function onSilence() {
        if (!isReady && !signal.aborted) trouble.show("Blocked");
      }
      frame.element.addEventListener("load", () => setTimeout(onSilence, READY_MS));
    }
    function removeFrame() {
      embedded?.abort();
      embedded = void 0;
      pairing.use(void 0);
    }
    container.append(checking, trouble.element, pairing.element);
    services.onDshOriginChange(restart);
    restart();
  }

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

  // src/panel/model.ts
  var PanelModel = class _PanelModel {
    /** Set before `open` resolves. */
    state;
    tabs = [];
    /** Why the person's last step failed, in their language. */
    problem;
    #listeners = /* @__PURE__ */ new Set();
    #waiting = /* @__PURE__ */ new Map();
    #port;
    #lastId = 0;
    static async open() {
      const model = new _PanelModel();
      await new Promise((resolve) => model.#connect(resolve));
      const refresh = () => void model.refreshTabs();
      for (const event of [chrome.tabs.onActivated, chrome.tabs.onRemoved, chrome.tabs.onAttached]) {
        event.addListener(refresh);
      }
      chrome.tabs.onUpdated.addListener((_tabId, { url, title }) => (url ?? title) && refresh());
      model.watch(() => model.state.forbiddenPorts, refresh);
      await model.refreshTabs();
      return model;
    }
    /** Calls `listener` whenever what `select` gives has changed. Returns a function that stops it. */
    watch(select, listener) {
      let last = JSON.stringify(select());
      const compare = () => {
        const value = select();
        const next = JSON.stringify(value);
        if (next === last) return;
        last = next;
        listener(value);
      };
      this.#listeners.add(compare);
      return () => this.#listeners.delete(compare);
    }
    /** `watch`, beginning with the present value. */
    show(select, draw) {
      draw(select());
      this.watch(select, draw);
    }
    notify() {
      for (const listener of this.#listeners) listener();
    }
    async refreshTabs() {
      const [all, window2] = await Promise.all([chrome.tabs.query({}), chrome.windows.getCurrent()]);
      this.tabs = all.flatMap(({ id, url = "", title = "", active, windowId, incognito }) => {
        if (id === void 0 || incognito || unsupported(url, this.state.forbiddenPorts)) return [];
        return { id, title: maskText(title), url: maskUrl(url), current: active && windowId === window2.id };
      }).sort((a, b) => Number(b.current) - Number(a.current));
      this.notify();
      return this.tabs;
    }
    send(command, ...parameters) {
      const message = { id: ++this.#lastId, command, parameters };
      return new Promise((resolve, reject) => {
        this.#waiting.set(message.id, { resolve, reject });
        this.#port?.postMessage(message);
      });
    }
    /** For a command that gives access: only a click or key press of the last few seconds may send it. */
    async sendOnGesture(command, ...parameters) {
      if (!navigator.userActivation.isActive) {
        throw fail("permission_denied", "A tab is shared only on a click or key press in the panel.", "Try again.");
      }
      return await this.send(command, ...parameters);
    }
    /** Shows the person why a step of theirs failed. */
    report(step) {
      this.setProblem(void 0);
      step.catch((thrown) => {
        const { code, message } = toFailure(thrown).error;
        this.setProblem(text(`error_${code}`) || message);
      });
    }
    setProblem(problem) {
      this.problem = problem;
      this.notify();
    }
    /** Connecting wakes the worker, so an open panel brings a stopped one straight back. */
    #connect(onState) {
      const port = this.#port = chrome.runtime.connect();
      port.onMessage.addListener((message) => {
        if ("state" in message) {
          this.state = message.state;
          onState?.();
          return this.notify();
        }
        const waiter = this.#waiting.get(message.id);
        this.#waiting.delete(message.id);
        if (message.error) waiter?.reject(new BridgeFailure(message.error));
        else waiter?.resolve(message.value);
      });
      port.onDisconnect.addListener(() => {
        void chrome.runtime.lastError;
        for (const waiter of this.#waiting.values()) waiter.reject(fail("bridge_disconnected", "The worker stopped."));
        this.#waiting.clear();
        this.#connect(onState);
      });
    }
  };

  // src/panel/labels.ts
  function twoLines(name, detail) {
    return h(
      "span",
      { class: "label grow" },
      h("span", { class: "name", title: name }, name),
      // The end of a folder or a host name is the part that tells it from others, so the start is what gets cut.
      !!detail && h("span", { class: "detail", title: detail }, h("bdi", { dir: "ltr" }, detail))
    );
  }
  function agentLabel({ name, folder }) {
    return twoLines(name, folder);
  }
  function tabLabel(title, address) {
    const { origin } = new URL(address);
    return twoLines(title || origin, origin);
  }

  // src/panel/questions.ts
  var ARMING_MS = 500;
  function details({ question, tab }) {
    const origin = (value) => h("p", { class: "origin" }, value);
    switch (question.about) {
      case "share":
        return [
          h("div", { class: "row" }, agentLabel(question.agent)),
          tab ? h("div", { class: "row" }, tabLabel(tab.title, tab.url)) : h("p", null, text("tabUnshareable"))
        ];
      case "upload":
        return [origin(question.origin), h("ul", { class: "files" }, ...question.files.map((f) => h("li", null, f)))];
      case "lend":
        return [h("p", null, text("lendHelp", question.title))];
      case "move":
      case "moved":
        return [origin(question.origin), h("p", { class: "muted" }, text(`${question.about}Help`, question.title))];
    }
  }
  function questionCard(model, asked) {
    const { question, tab } = asked;
    const { id, about } = question;
    const agree = () => question.about === "share" && tab ? model.sendOnGesture("share", tab.id, tab.url, question.agent.id) : model.sendOnGesture("answer", id, true);
    const yes = h(
      "button",
      { class: "primary", "data-action": "allow", disabled: true, onclick: () => model.report(agree()) },
      text(about === "share" ? "shareThis" : "allow")
    );
    const no = h(
      "button",
      { "data-action": "deny", "data-focus": `deny${id}`, onclick: () => model.report(model.send("answer", id, false)) },
      text(about === "moved" ? "stop" : "deny")
    );
    if (about !== "share" || tab) setTimeout(() => yes.disabled = false, ARMING_MS);
    return h(
      "section",
      { class: "card question", "data-question": about, "aria-labelledby": `question-${id}` },
      h("h2", { id: `question-${id}` }, text(`question_${about}`, question.agent?.name ?? "")),
      ...details(asked),
      h("div", { class: "row end" }, no, yes)
    );
  }
  function questionList(model) {
    const list2 = h("div", { id: "questions", class: "stack", "aria-live": "assertive" });
    model.show(
      () => model.state.questions.map((question, position) => {
        const tab = question.about === "share" ? model.tabs.find(({ current }) => current) : void 0;
        return { question, tab, position };
      }),
      (asked) => drawList(list2, asked, (one) => questionCard(model, one))
    );
    return list2;
  }

  // src/panel/services.ts
  function createServices(model, reportDsh) {
    return {
      listTabs: () => model.refreshTabs(),
      async shareAsTicket(tabId, seenUrl) {
        const tab = (await model.refreshTabs()).find(({ id }) => id === tabId);
        if (!tab) throw fail("tab_closed", "The tab is closed, or no longer on a page to share.", "Pick another tab.");
        return { ticket: await model.sendOnGesture("share", tabId, seenUrl ?? tab.url), tab };
      },
      withdraw: (ticket) => model.send("withdraw", ticket),
      pairWithNonce: (port, nonce) => model.send("pair", port, nonce),
      reconnect: (port) => model.send("reconnect", port),
      connection: () => model.state.connection,
      onConnectionChange: (listener) => model.watch(() => model.state.connection, listener),
      dshOrigin: () => model.state.dshOrigin,
      setDshOrigin: (origin) => model.send("setDshOrigin", origin),
      onDshOriginChange: (listener) => model.watch(() => model.state.dshOrigin, listener),
      reportDsh,
      text
    };
  }

  // src/panel/sharing.ts
  function grantCard(model, grant) {
    const phase = grant.paused ? "paused" : grant.used ? "active" : "waiting";
    const button = (action, label, run, disabled = false) => h(
      "button",
      { "data-action": action, "data-focus": action + grant.id, disabled, onclick: () => model.report(run()) },
      text(label)
    );
    const stop = button("stop", "stop", () => model.send("stop", grant.id));
    stop.className = "danger";
    stop.ariaLabel = text("stopSharing", grant.title);
    const pickLabel = grant.pick === "picking" ? "pickCancel" : "pick";
    return h(
      "li",
      { class: "card", "data-grant": phase, "data-tab": grant.tabId },
      h("div", { class: "row" }, tabLabel(grant.title, grant.origin), stop),
      h(
        "div",
        { class: "row" },
        h("span", { class: "phase grow" }, text(`grant_${phase}`, grant.agent?.name ?? "DSH")),
        button("pick", pickLabel, () => model.send("togglePick", grant.tabId), grant.paused)
      ),
      grant.pick && h("p", { class: "muted", role: "status", "data-pick": grant.pick }, text(`pick_${grant.pick}`))
    );
  }
  function grantList(model) {
    const list2 = h("ul", { class: "stack" });
    const section = h("section", { id: "grants" }, h("h2", null, text("grantsTitle")), list2);
    model.show(
      () => model.state.grants,
      (grants) => {
        section.hidden = grants.length === 0;
        drawList(list2, grants, (grant) => grantCard(model, grant));
      }
    );
    return section;
  }
  function tabRow(model, tab, agent, shared) {
    const share = h(
      "button",
      {
        class: tab.current && "primary",
        "data-action": "share",
        "data-focus": `share${tab.id}`,
        "aria-label": agent && !shared && text("shareWith", tab.title, agent.name),
        disabled: !agent || shared,
        onclick: () => agent && model.report(model.sendOnGesture("share", tab.id, tab.url, agent.id))
      },
      text(shared ? "shared" : "share")
    );
    return h("li", { class: "row", "data-tab": tab.id }, tabLabel(tab.title, tab.url), share);
  }
  function shareSection(model) {
    let chosenId;
    const agents = () => model.state.agents.filter(({ kind }) => kind !== "dsh");
    const chosen = () => agents().length === 1 ? agents()[0] : agents().find(({ id }) => id === chosenId);
    const choose = (id) => {
      chosenId = id;
      model.notify();
    };
    const agentList = h("div", { id: "agents", class: "list", role: "radiogroup", "aria-label": text("agentsTitle") });
    const noAgents = h("p", { id: "no-agents", class: "empty" }, ...prose(text("agentsNone")));
    const chooseFirst = h("p", { class: "muted" }, text("agentsChoose"));
    const currentList = h("ul", { id: "current-tab", class: "list" });
    const noCurrent = h("p", { class: "empty" }, text("tabUnshareable"));
    const otherList = h("ul", { class: "list" });
    const otherSummary = h("summary");
    const others = h("details", { id: "other-tabs" }, otherSummary, otherList);
    const view = h(
      "div",
      { class: "sections" },
      h("section", null, h("h2", null, text("agentsTitle")), agentList, noAgents, chooseFirst),
      h("section", null, h("h2", null, text("tabTitle")), currentList, noCurrent, others)
    );
    model.show(
      () => model.state.connection.status === "connected",
      (connected) => view.hidden = !connected
    );
    model.show(
      () => ({ all: agents(), agent: chosen() }),
      ({ all, agent }) => {
        noAgents.hidden = all.length > 0;
        chooseFirst.hidden = all.length === 0 || agent !== void 0;
        drawList(agentList, all, (info) => {
          const radio = h("input", { type: "radio", name: "agent", value: info.id, onchange: () => choose(info.id) });
          return h("label", { class: "row" }, radio, agentLabel(info));
        });
        for (const radio of agentList.querySelectorAll("input")) radio.checked = radio.value === agent?.id;
      }
    );
    model.show(
      () => {
        const agent = chosen();
        const held = model.state.grants.filter((grant) => agent && grant.agent?.id === agent.id && !grant.paused);
        return model.tabs.map((tab) => ({ tab, agent, shared: held.some(({ tabId }) => tabId === tab.id) }));
      },
      (rows) => {
        const draw = (list2, current) => {
          const items = rows.filter(({ tab }) => tab.current === current);
          drawList(list2, items, ({ tab, agent, shared }) => tabRow(model, tab, agent, shared));
          return items.length;
        };
        noCurrent.hidden = draw(currentList, true) > 0;
        const count = draw(otherList, false);
        others.hidden = count === 0;
        otherSummary.textContent = text("tabsOther", String(count));
      }
    );
    return view;
  }

  // src/panel/main.ts
  var VIEWS = ["share", "dsh"];
  function problemBar(model) {
    const message = h("span", { class: "grow", role: "alert" });
    const dismiss = h("button", { onclick: () => model.setProblem(void 0) }, text("dismiss"));
    const bar = h("div", { id: "problem", class: "notice row" }, message, dismiss);
    model.show(
      () => model.problem,
      (problem) => {
        bar.hidden = !problem;
        message.textContent = problem ?? "";
      }
    );
    return bar;
  }
  function mount(model) {
    const count = h("span", { class: "count" });
    const tab = (view, ...label) => h("button", { id: `tab-${view}`, role: "tab", "aria-controls": view, onclick: () => choose(view) }, ...label);
    const pane = (view) => h("div", { id: view, role: "tabpanel", "aria-labelledby": `tab-${view}` });
    const tabs = { share: tab("share", text("viewShare"), count), dsh: tab("dsh", "DSH") };
    const panes = { share: pane("share"), dsh: pane("dsh") };
    let hasChosen = false;
    function show(shown) {
      for (const view of VIEWS) {
        tabs[view].ariaSelected = String(view === shown);
        tabs[view].tabIndex = view === shown ? 0 : -1;
        panes[view].hidden = view !== shown;
      }
    }
    function choose(view) {
      hasChosen = true;
      show(view);
      tabs[view].focus();
    }
    const onkeydown = ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") choose(panes.share.hidden ? "share" : "dsh");
    };
    panes.share.className = "sections";
    panes.share.append(
      connectionCard(model),
      grantList(model),
      shareSection(model),
      activityList(model),
      settings(model)
    );
    panes.share.addEventListener("focusin", () => hasChosen = true);
    document.body.append(
      h("header", null, h("div", { role: "tablist", onkeydown }, tabs.share, tabs.dsh), statusPill(model)),
      h("main", null, problemBar(model), questionList(model), panes.share, panes.dsh)
    );
    model.show(
      () => model.state.grants.length,
      (grants) => count.textContent = grants > 0 ? String(grants) : ""
    );
    show("share");
    mountDsh(
      panes.dsh,
      createServices(model, (available) => available && !hasChosen && show("dsh"))
    );
  }
  document.documentElement.lang = text("language");
  void PanelModel.open().then((model) => {
    if (model.state.scratch) document.body.append(h("p", { class: "notice" }, text("scratchHelp")));
    else mount(model);
  });
})();
