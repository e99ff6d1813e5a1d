// Written by `cargo codegen` from schema/. Do not edit.

import type * as types from './types.ts';

/** What an operation, action, condition or tool needs and does. */
export interface Policy {
  writes: boolean;
  capability?: types.Capability;
  deadlineMs?: number;
}

/** A tool as a model is shown it. */
export interface ToolSpec {
  name: types.ToolCall['tool'];
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required?: string[] };
  writes: boolean;
  deadlineMs: number;
}

export const TOOLS: readonly ToolSpec[] = [
  {
    name: "browser_observe",
    description: "Read what is in view, with refs. find: search the whole page. full: all of it. text: unclipped prose. cursor: continue.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"find":{"type":"string"},"ref":{"type":"string"},"selector":{"type":"string"},"target":{"type":"object"},"full":{"type":"boolean"},"text":{"type":"boolean"},"cursor":{"type":"string"},"maxNodes":{"type":"integer"},"maxChars":{"type":"integer"}}},
    writes: false,
    deadlineMs: 20000,
  },
  {
    name: "browser_inspect",
    description: "An element's state, attributes, box and source line. properties: CSS to compute.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"ref":{"type":"string"},"selector":{"type":"string"},"target":{"type":"object"},"targets":{"type":"array","items":{"type":"object"}},"properties":{"type":"array","items":{"type":"string"}}}},
    writes: false,
    deadlineMs: 20000,
  },
  {
    name: "browser_screenshot",
    description: "Image of the view, an element or the full page.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"ref":{"type":"string"},"selector":{"type":"string"},"target":{"type":"object"},"fullPage":{"type":"boolean"}}},
    writes: false,
    deadlineMs: 30000,
  },
  {
    name: "browser_act",
    description: "Run an action, or up to 20 actions. Waits and returns what changed, so no observe is needed. target and to: {ref}, {selector}, {role,name} or {text}. fill sets value; type sends text as keys; select takes value(s) or labels.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"action":{"type":"object","description":"One item of actions"},"actions":{"type":"array","items":{"type":"object","properties":{"kind":{"type":"string","enum":["click","type","fill","select","check","hover","focus","press","scroll","drag","upload","dialog","emulate"]},"ref":{"type":"string"},"selector":{"type":"string"},"target":{"type":"object"},"button":{"type":"string","enum":["left","right","middle"]},"clickCount":{"type":"integer"},"text":{"type":"string"},"replace":{"type":"boolean"},"value":{"type":"string"},"values":{"type":"array","items":{"type":"string"}},"checked":{"type":"boolean"},"key":{"type":"string","description":"e.g. Control+K"},"deltaX":{"type":"number"},"deltaY":{"type":"number"},"to":{"type":"object"},"files":{"type":"array","items":{"type":"string"}},"accept":{"type":"boolean"},"width":{"type":"integer"},"height":{"type":"integer"},"colorScheme":{"type":"string","enum":["light","dark"]}},"required":["kind"]}},"expect":{"type":"object","properties":{"kind":{"type":"string","enum":["value","text","url","checked","visible"]},"ref":{"type":"string"},"selector":{"type":"string"},"target":{"type":"object"},"equals":{"type":"string"},"contains":{"type":"string"},"checked":{"type":"boolean"}},"required":["kind"]}}},
    writes: true,
    deadlineMs: 55000,
  },
  {
    name: "browser_navigate",
    description: "Go to url, back, forward or reload; returns the view. page \"new\" opens a scratch page.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"url":{"type":"string"},"history":{"type":"string","enum":["back","forward"]},"reload":{"type":"boolean"}}},
    writes: true,
    deadlineMs: 55000,
  },
  {
    name: "browser_wait",
    description: "Wait for a condition. generation: the next hot update.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"condition":{"type":"object","properties":{"kind":{"type":"string","enum":["selector","text","url","ready","stable","generation"]},"selector":{"type":"string"},"state":{"type":"string","enum":["attached","visible","hidden","present","absent","interactive","complete"]},"text":{"type":"string"},"pattern":{"type":"string"},"quietMs":{"type":"integer"},"after":{"type":"integer"}},"required":["kind"]},"timeoutMs":{"type":"integer"}},"required":["condition"]},
    writes: false,
    deadlineMs: 58000,
  },
  {
    name: "browser_console",
    description: "Console entries, with source lines.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"cursor":{"type":"string"}}},
    writes: false,
    deadlineMs: 20000,
  },
  {
    name: "browser_network",
    description: "Failed requests.",
    inputSchema: {"type":"object","properties":{"page":{"type":"string"},"cursor":{"type":"string"}}},
    writes: false,
    deadlineMs: 20000,
  },
];

export const ACTION_POLICY: Readonly<Record<types.Action["kind"], Policy>> = {
  "click": { writes: true, capability: "act" },
  "type": { writes: true, capability: "act" },
  "fill": { writes: true, capability: "act" },
  "select": { writes: true, capability: "act" },
  "check": { writes: true, capability: "act" },
  "hover": { writes: true, capability: "act" },
  "focus": { writes: true, capability: "act" },
  "press": { writes: true, capability: "act" },
  "scroll": { writes: true, capability: "act" },
  "drag": { writes: true, capability: "act" },
  "upload": { writes: true, capability: "files" },
  "dialog": { writes: true, capability: "dialogs" },
  "emulate": { writes: true, capability: "emulate" },
};

export const CONDITION_POLICY: Readonly<Record<types.Condition["kind"], Policy>> = {
  "selector": { writes: false, capability: "wait" },
  "text": { writes: false, capability: "wait" },
  "url": { writes: false, capability: "wait" },
  "ready": { writes: false, capability: "wait" },
  "stable": { writes: false, capability: "wait" },
  "generation": { writes: false, capability: "hmr" },
};

export const ERROR_CODE_ADVICE: Readonly<Record<types.ErrorCode, [retryable: boolean, hint: string]>> = {
  "bridge_disconnected": [true,"Try again; if it persists, run `dsh-bridge doctor`."],
  "grant_expired": [false,"Ask the person to share the page again."],
  "tab_closed": [false,"Open or attach another page."],
  "unsupported_page": [false,"Navigate to an HTTP(S) page."],
  "debugger_busy": [true,"Ask the person to close the other debugger, then try again."],
  "debugger_detached": [true,"Observe the page to see its state, then go on."],
  "navigation_requires_confirmation": [true,"Ask the person to confirm the new origin in the side panel, then try again."],
  "stale_element": [false,"Observe again and use a new ref."],
  "timeout": [true,"Observe the page to see its state."],
  "protocol_mismatch": [false,"Upgrade the older side."],
  "permission_denied": [false,"Ask the person for access."],
  "internal": [false,"Try again; if it persists, run `dsh-bridge doctor`."],
  "dsh_unavailable": [true,"Start `dsh web` and open the address that it prints."],
  "local_access_blocked": [true,"Allow local network access for the site, and the host's address in `connect-src`."],
  "embedding_blocked": [false,"Open DSH in a tab, or allow its origin in `frame-src`."],
  "target_disconnected": [true,"Check that the browser or dev server is running, then try again."],
  "unsupported_operation": [false,"Use another tool, or a page from the extension or a scratch browser."],
  "postcondition_failed": [false,"Read the page's state before acting again."],
  "input_not_applied": [false,"Inspect the element; it may need `type`, another format or another control."],
  "invalid_value": [false,"Correct it and call again."],
  "element_not_found": [true,"Observe with `find` and use a ref."],
  "ambiguous_target": [false,"Use one of the refs listed."],
  "element_covered": [true,"Close or move what covers it, then try again."],
  "element_disabled": [true,"Do what the page needs to enable it first."],
  "element_not_visible": [true,"Open the menu, tab or section that holds it."],
  "element_unstable": [true,"Wait for the motion to end, then try again."],
  "no_page": [false,"Open or attach a page."],
  "dialog_open": [true,"Answer it with the `dialog` action."],
  "page_crashed": [true,"Reload it with `browser_navigate`."],
  "navigation_failed": [true,"Check the address, and that its server is running."],
  "outcome_unknown": [false,"Observe the page before repeating the action."],
  "cancelled": [true,"Observe the page; steps that had started may have run."],
  "limit_exceeded": [true,"Send less at once, or wait and try again."],
  "port_in_use": [false,"End that program, or choose another port with DSH_BRIDGE_PORT or `port` in settings.json."],
  "browser_unavailable": [false,"Install Chrome, Chromium or Edge, or set DSH_BRIDGE_BROWSER to its path."],
  "build_failed": [false,"Fix the source, then wait for the next generation."],
};

export const OPERATION_POLICY: Readonly<Record<types.Operation["kind"], Policy>> = {
  "snapshot": { writes: false, capability: "snapshot" },
  "inspect": { writes: false, capability: "inspect" },
  "screenshot": { writes: false, capability: "screenshot" },
  "act": { writes: true, capability: "act" },
  "navigate": { writes: true, capability: "navigate" },
  "wait": { writes: false, capability: "wait" },
  "console": { writes: false, capability: "console" },
  "network": { writes: false, capability: "network" },
  "source": { writes: false, capability: "sources" },
};

export const TOOL_CALL_POLICY: Readonly<Record<types.ToolCall["tool"], Policy>> = {
  "browser_observe": { writes: false, capability: "snapshot", deadlineMs: 20000 },
  "browser_inspect": { writes: false, capability: "inspect", deadlineMs: 20000 },
  "browser_screenshot": { writes: false, capability: "screenshot", deadlineMs: 30000 },
  "browser_act": { writes: true, capability: "act", deadlineMs: 55000 },
  "browser_navigate": { writes: true, capability: "navigate", deadlineMs: 55000 },
  "browser_wait": { writes: false, capability: "wait", deadlineMs: 58000 },
  "browser_console": { writes: false, capability: "console", deadlineMs: 20000 },
  "browser_network": { writes: false, capability: "network", deadlineMs: 20000 },
};
