// Written by `cargo codegen` from schema/. Do not edit.

//! The schema as static data, for `bridge_wire` to check frames against with no start-up cost.
#[derive(Debug)]
pub enum Shape {
    Text { min: u32, max: u32 },
    Bytes,
    Integer { min: u32, max: u32 },
    Number,
    Boolean,
    List { item: &'static Shape, max: u32 },
    Enum { open: bool, values: &'static [&'static str] },
    Object(&'static [Field]),
    Union(Union),
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub required: bool,
}

#[derive(Debug)]
pub struct Union {
    pub tag: &'static str,
    pub open: bool,
    pub strict: bool,
    pub ignored_arguments: &'static [&'static str],
    pub variants: &'static [(&'static str, &'static Shape)],
}

pub static DSH_READY: Shape = Shape::Object(&[]);
pub static ID: Shape = Shape::Text { min: 1, max: 128 };
pub static DSH_LIST_TABS: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
    ],
);
pub static DSH_SHARE_TAB: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "tab",
            shape: &ID,
            required: true,
        },
        Field {
            name: "origin",
            shape: &Shape::Text { min: 0, max: 2048 },
            required: true,
        },
    ],
);
pub static DSH_WITHDRAW: Shape = Shape::Object(
    &[
        Field {
            name: "ticket",
            shape: &ID,
            required: true,
        },
    ],
);
pub static DSH_HOST: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "port",
            shape: &Shape::Integer {
                min: 0,
                max: 65535,
            },
            required: true,
        },
        Field {
            name: "nonce",
            shape: &Shape::Text { min: 16, max: 128 },
            required: false,
        },
    ],
);
pub static DSH_FAILURE: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "message",
            shape: &Shape::Text { min: 0, max: 4000 },
            required: true,
        },
    ],
);
pub static FROM_DSH_FRAME: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("dshReady", &DSH_READY),
        ("dshListTabs", &DSH_LIST_TABS),
        ("dshShareTab", &DSH_SHARE_TAB),
        ("dshWithdraw", &DSH_WITHDRAW),
        ("dshHost", &DSH_HOST),
        ("dshFailure", &DSH_FAILURE),
    ],
});
pub static DSH_DEV_PAGE: Shape = Shape::Object(
    &[
        Field {
            name: "offerId",
            shape: &ID,
            required: true,
        },
    ],
);
pub static EMBEDDED_TAB: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "title",
            shape: &Shape::Text { min: 0, max: 1000 },
            required: true,
        },
        Field {
            name: "url",
            shape: &Shape::Text { min: 0, max: 4096 },
            required: true,
        },
        Field {
            name: "current",
            shape: &Shape::Boolean,
            required: true,
        },
    ],
);
pub static DSH_TABS: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "tabs",
            shape: &Shape::List {
                item: &EMBEDDED_TAB,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static DSH_TICKET: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "ticket",
            shape: &ID,
            required: true,
        },
    ],
);
pub static DSH_START_HOST: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "pair",
            shape: &Shape::Boolean,
            required: true,
        },
    ],
);
pub static TO_DSH_FRAME: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("dshDevPage", &DSH_DEV_PAGE),
        ("dshTabs", &DSH_TABS),
        ("dshTicket", &DSH_TICKET),
        ("dshStartHost", &DSH_START_HOST),
        ("dshFailure", &DSH_FAILURE),
    ],
});
pub static HELLO: Shape = Shape::Object(
    &[
        Field {
            name: "minVersion",
            shape: &Shape::Integer {
                min: 1,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "maxVersion",
            shape: &Shape::Integer {
                min: 1,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "software",
            shape: &Shape::Text { min: 0, max: 200 },
            required: true,
        },
        Field {
            name: "nonce",
            shape: &Shape::Text { min: 16, max: 128 },
            required: true,
        },
        Field {
            name: "keyId",
            shape: &ID,
            required: false,
        },
    ],
);
pub static AGENT_KIND: Shape = Shape::Enum {
    open: true,
    values: &["mcp", "shell", "dsh", "control"],
};
pub static AGENT_INFO: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "kind",
            shape: &AGENT_KIND,
            required: true,
        },
        Field {
            name: "name",
            shape: &Shape::Text { min: 0, max: 200 },
            required: true,
        },
        Field {
            name: "folder",
            shape: &Shape::Text { min: 0, max: 4096 },
            required: false,
        },
    ],
);
pub static AGENT_DETAILS: Shape = Shape::Object(
    &[
        Field {
            name: "info",
            shape: &AGENT_INFO,
            required: true,
        },
        Field {
            name: "clientPid",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "dshPort",
            shape: &Shape::Integer {
                min: 0,
                max: 65535,
            },
            required: false,
        },
    ],
);
pub static CAPABILITY: Shape = Shape::Enum {
    open: true,
    values: &[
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
        "hmr",
        "sources",
        "panel",
        "runsAhead",
    ],
};
pub static PAGE_ACCESS: Shape = Shape::Enum {
    open: true,
    values: &["person", "mention", "open", "scratch"],
};
pub static PAGE_INFO: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "title",
            shape: &Shape::Text { min: 0, max: 1000 },
            required: true,
        },
        Field {
            name: "url",
            shape: &Shape::Text { min: 0, max: 4096 },
            required: true,
        },
        Field {
            name: "access",
            shape: &PAGE_ACCESS,
            required: true,
        },
    ],
);
pub static END_REASON: Shape = Shape::Enum {
    open: true,
    values: &[
        "released",
        "stopped",
        "idle",
        "expired",
        "tabClosed",
        "navigated",
        "disconnected",
    ],
};
pub static ENDED_GRANT: Shape = Shape::Object(
    &[
        Field {
            name: "grant",
            shape: &ID,
            required: true,
        },
        Field {
            name: "reason",
            shape: &END_REASON,
            required: true,
        },
    ],
);
pub static PROVIDER_DETAILS: Shape = Shape::Object(
    &[
        Field {
            name: "instance",
            shape: &ID,
            required: true,
        },
        Field {
            name: "name",
            shape: &Shape::Text { min: 0, max: 200 },
            required: true,
        },
        Field {
            name: "capabilities",
            shape: &Shape::List {
                item: &CAPABILITY,
                max: 64,
            },
            required: false,
        },
        Field {
            name: "pages",
            shape: &Shape::List {
                item: &PAGE_INFO,
                max: 256,
            },
            required: false,
        },
        Field {
            name: "ended",
            shape: &Shape::List {
                item: &ENDED_GRANT,
                max: 1024,
            },
            required: false,
        },
        Field {
            name: "calls",
            shape: &Shape::List { item: &ID, max: 256 },
            required: false,
        },
    ],
);
pub static AUTHENTICATE: Shape = Shape::Object(
    &[
        Field {
            name: "proof",
            shape: &ID,
            required: false,
        },
        Field {
            name: "agent",
            shape: &AGENT_DETAILS,
            required: false,
        },
        Field {
            name: "provider",
            shape: &PROVIDER_DETAILS,
            required: false,
        },
    ],
);
pub static PING: Shape = Shape::Object(&[]);
pub static TARGET: Shape = Shape::Object(
    &[
        Field {
            name: "ref",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "selector",
            shape: &Shape::Text { min: 1, max: 4000 },
            required: false,
        },
        Field {
            name: "role",
            shape: &Shape::Text { min: 1, max: 64 },
            required: false,
        },
        Field {
            name: "name",
            shape: &Shape::Text { min: 0, max: 4000 },
            required: false,
        },
        Field {
            name: "text",
            shape: &Shape::Text { min: 1, max: 4000 },
            required: false,
        },
    ],
);
pub static OBSERVE_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "find",
            shape: &Shape::Text { min: 1, max: 1000 },
            required: false,
        },
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "full",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "text",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "cursor",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "maxNodes",
            shape: &Shape::Integer {
                min: 1,
                max: 100000,
            },
            required: false,
        },
        Field {
            name: "maxChars",
            shape: &Shape::Integer {
                min: 200,
                max: 2000000,
            },
            required: false,
        },
    ],
);
pub static INSPECT_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "targets",
            shape: &Shape::List {
                item: &TARGET,
                max: 20,
            },
            required: false,
        },
        Field {
            name: "properties",
            shape: &Shape::List {
                item: &Shape::Text { min: 1, max: 200 },
                max: 100,
            },
            required: false,
        },
    ],
);
pub static SCREENSHOT_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "fullPage",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static MOUSE_BUTTON: Shape = Shape::Enum {
    open: false,
    values: &["left", "right", "middle"],
};
pub static CLICK_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "button",
            shape: &MOUSE_BUTTON,
            required: false,
        },
        Field {
            name: "clickCount",
            shape: &Shape::Integer { min: 1, max: 3 },
            required: false,
        },
    ],
);
pub static TYPE_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: 1000000,
            },
            required: true,
        },
        Field {
            name: "replace",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static FILL_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "value",
            shape: &Shape::Text {
                min: 0,
                max: 1000000,
            },
            required: true,
        },
    ],
);
pub static SELECT_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "value",
            shape: &Shape::Text { min: 0, max: 4000 },
            required: false,
        },
        Field {
            name: "values",
            shape: &Shape::List {
                item: &Shape::Text { min: 0, max: 4000 },
                max: 1000,
            },
            required: false,
        },
    ],
);
pub static CHECK_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "checked",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static HOVER_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
    ],
);
pub static FOCUS_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
    ],
);
pub static PRESS_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "key",
            shape: &Shape::Text { min: 1, max: 100 },
            required: true,
        },
    ],
);
pub static SCROLL_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "deltaX",
            shape: &Shape::Number,
            required: false,
        },
        Field {
            name: "deltaY",
            shape: &Shape::Number,
            required: false,
        },
    ],
);
pub static DRAG_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "to",
            shape: &TARGET,
            required: true,
        },
    ],
);
pub static UPLOAD_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "files",
            shape: &Shape::List {
                item: &Shape::Text { min: 1, max: 4096 },
                max: 20,
            },
            required: false,
        },
    ],
);
pub static DIALOG_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "accept",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: 1000000,
            },
            required: false,
        },
    ],
);
pub static COLOR_SCHEME: Shape = Shape::Enum {
    open: false,
    values: &["light", "dark"],
};
pub static EMULATE_ACTION: Shape = Shape::Object(
    &[
        Field {
            name: "width",
            shape: &Shape::Integer {
                min: 100,
                max: 8000,
            },
            required: false,
        },
        Field {
            name: "height",
            shape: &Shape::Integer {
                min: 100,
                max: 8000,
            },
            required: false,
        },
        Field {
            name: "colorScheme",
            shape: &COLOR_SCHEME,
            required: false,
        },
    ],
);
pub static ACTION: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("click", &CLICK_ACTION),
        ("type", &TYPE_ACTION),
        ("fill", &FILL_ACTION),
        ("select", &SELECT_ACTION),
        ("check", &CHECK_ACTION),
        ("hover", &HOVER_ACTION),
        ("focus", &FOCUS_ACTION),
        ("press", &PRESS_ACTION),
        ("scroll", &SCROLL_ACTION),
        ("drag", &DRAG_ACTION),
        ("upload", &UPLOAD_ACTION),
        ("dialog", &DIALOG_ACTION),
        ("emulate", &EMULATE_ACTION),
    ],
});
pub static EXPECT_KIND: Shape = Shape::Enum {
    open: false,
    values: &["value", "text", "url", "checked", "visible"],
};
pub static EXPECTATION: Shape = Shape::Object(
    &[
        Field {
            name: "kind",
            shape: &EXPECT_KIND,
            required: true,
        },
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "equals",
            shape: &Shape::Text {
                min: 0,
                max: 1000000,
            },
            required: false,
        },
        Field {
            name: "contains",
            shape: &Shape::Text {
                min: 0,
                max: 1000000,
            },
            required: false,
        },
        Field {
            name: "checked",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static ACT_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "action",
            shape: &ACTION,
            required: false,
        },
        Field {
            name: "actions",
            shape: &Shape::List {
                item: &ACTION,
                max: 20,
            },
            required: false,
        },
        Field {
            name: "expect",
            shape: &EXPECTATION,
            required: false,
        },
    ],
);
pub static HISTORY_STEP: Shape = Shape::Enum {
    open: false,
    values: &["back", "forward"],
};
pub static NAVIGATE_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "url",
            shape: &Shape::Text { min: 1, max: 8192 },
            required: false,
        },
        Field {
            name: "history",
            shape: &HISTORY_STEP,
            required: false,
        },
        Field {
            name: "reload",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static SELECTOR_STATE: Shape = Shape::Enum {
    open: false,
    values: &["attached", "visible", "hidden"],
};
pub static SELECTOR_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "selector",
            shape: &Shape::Text { min: 1, max: 4000 },
            required: true,
        },
        Field {
            name: "state",
            shape: &SELECTOR_STATE,
            required: false,
        },
    ],
);
pub static TEXT_STATE: Shape = Shape::Enum {
    open: false,
    values: &["present", "absent"],
};
pub static TEXT_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "text",
            shape: &Shape::Text { min: 1, max: 4000 },
            required: true,
        },
        Field {
            name: "state",
            shape: &TEXT_STATE,
            required: false,
        },
    ],
);
pub static URL_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "pattern",
            shape: &Shape::Text { min: 1, max: 4000 },
            required: true,
        },
    ],
);
pub static READY_STATE: Shape = Shape::Enum {
    open: false,
    values: &["interactive", "complete"],
};
pub static READY_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "state",
            shape: &READY_STATE,
            required: false,
        },
    ],
);
pub static STABLE_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "quietMs",
            shape: &Shape::Integer {
                min: 0,
                max: 30000,
            },
            required: false,
        },
    ],
);
pub static GENERATION_CONDITION: Shape = Shape::Object(
    &[
        Field {
            name: "after",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static CONDITION: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("selector", &SELECTOR_CONDITION),
        ("text", &TEXT_CONDITION),
        ("url", &URL_CONDITION),
        ("ready", &READY_CONDITION),
        ("stable", &STABLE_CONDITION),
        ("generation", &GENERATION_CONDITION),
    ],
});
pub static WAIT_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "condition",
            shape: &CONDITION,
            required: true,
        },
        Field {
            name: "timeoutMs",
            shape: &Shape::Integer {
                min: 0,
                max: 55000,
            },
            required: false,
        },
    ],
);
pub static CONSOLE_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "cursor",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
    ],
);
pub static NETWORK_TOOL: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
        Field {
            name: "cursor",
            shape: &Shape::Text { min: 1, max: 128 },
            required: false,
        },
    ],
);
pub static TOOL_CALL: Shape = Shape::Union(Union {
    tag: "tool",
    open: false,
    strict: true,
    ignored_arguments: &["wait_for_previous"],
    variants: &[
        ("browser_observe", &OBSERVE_TOOL),
        ("browser_inspect", &INSPECT_TOOL),
        ("browser_screenshot", &SCREENSHOT_TOOL),
        ("browser_act", &ACT_TOOL),
        ("browser_navigate", &NAVIGATE_TOOL),
        ("browser_wait", &WAIT_TOOL),
        ("browser_console", &CONSOLE_TOOL),
        ("browser_network", &NETWORK_TOOL),
    ],
});
pub static PAIR: Shape = Shape::Object(
    &[
        Field {
            name: "name",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "value",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static LAUNCH_OPTIONS: Shape = Shape::Object(
    &[
        Field {
            name: "headless",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "browser",
            shape: &Shape::Text { min: 0, max: 4096 },
            required: false,
        },
        Field {
            name: "environment",
            shape: &Shape::List {
                item: &PAIR,
                max: 16,
            },
            required: false,
        },
    ],
);
pub static TOOL_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "call",
            shape: &TOOL_CALL,
            required: true,
        },
        Field {
            name: "turn",
            shape: &ID,
            required: false,
        },
        Field {
            name: "launch",
            shape: &LAUNCH_OPTIONS,
            required: false,
        },
        Field {
            name: "withData",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static LIST_PAGES_REQUEST: Shape = Shape::Object(&[]);
pub static ATTACH_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: false,
        },
        Field {
            name: "ticket",
            shape: &ID,
            required: false,
        },
    ],
);
pub static RESERVE_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: true,
        },
    ],
);
pub static LEND_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: true,
        },
    ],
);
pub static RELEASE_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "own",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "tickets",
            shape: &Shape::List {
                item: &ID,
                max: 1024,
            },
            required: false,
        },
        Field {
            name: "ancestors",
            shape: &Shape::List {
                item: &Shape::Integer {
                    min: 0,
                    max: u32::MAX,
                },
                max: 64,
            },
            required: false,
        },
    ],
);
pub static CLOSE_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: false,
        },
    ],
);
pub static SECRET_KIND: Shape = Shape::Enum {
    open: false,
    values: &["code", "nonce", "provider"],
};
pub static PAIR_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "purpose",
            shape: &SECRET_KIND,
            required: true,
        },
        Field {
            name: "name",
            shape: &Shape::Text { min: 1, max: 200 },
            required: false,
        },
    ],
);
pub static LIST_PAIRINGS_REQUEST: Shape = Shape::Object(&[]);
pub static UNPAIR_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "pairing",
            shape: &Shape::Text { min: 1, max: 200 },
            required: true,
        },
    ],
);
pub static STATUS_REQUEST: Shape = Shape::Object(&[]);
pub static STOP_REQUEST: Shape = Shape::Object(&[]);
pub static REQUEST_BODY: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("tool", &TOOL_REQUEST),
        ("listPages", &LIST_PAGES_REQUEST),
        ("attach", &ATTACH_REQUEST),
        ("reserve", &RESERVE_REQUEST),
        ("lend", &LEND_REQUEST),
        ("release", &RELEASE_REQUEST),
        ("close", &CLOSE_REQUEST),
        ("pair", &PAIR_REQUEST),
        ("listPairings", &LIST_PAIRINGS_REQUEST),
        ("unpair", &UNPAIR_REQUEST),
        ("status", &STATUS_REQUEST),
        ("stop", &STOP_REQUEST),
    ],
});
pub static AGENT_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "body",
            shape: &REQUEST_BODY,
            required: true,
        },
    ],
);
pub static CANCEL: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
    ],
);
pub static FROM_AGENT: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("hello", &HELLO),
        ("authenticate", &AUTHENTICATE),
        ("ping", &PING),
        ("request", &AGENT_REQUEST),
        ("cancel", &CANCEL),
    ],
});
pub static CHALLENGE: Shape = Shape::Object(
    &[
        Field {
            name: "version",
            shape: &Shape::Integer {
                min: 1,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "software",
            shape: &Shape::Text { min: 0, max: 200 },
            required: true,
        },
        Field {
            name: "nonce",
            shape: &Shape::Text { min: 16, max: 128 },
            required: true,
        },
        Field {
            name: "proof",
            shape: &ID,
            required: false,
        },
    ],
);
pub static GRANT: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "page",
            shape: &ID,
            required: true,
        },
        Field {
            name: "agent",
            shape: &AGENT_INFO,
            required: false,
        },
    ],
);
pub static WELCOME: Shape = Shape::Object(
    &[
        Field {
            name: "paired",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "grants",
            shape: &Shape::List {
                item: &GRANT,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "forbiddenPorts",
            shape: &Shape::List {
                item: &Shape::Integer {
                    min: 0,
                    max: u32::MAX,
                },
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static ERROR_CODE: Shape = Shape::Enum {
    open: true,
    values: &[
        "bridge_disconnected",
        "grant_expired",
        "tab_closed",
        "unsupported_page",
        "debugger_busy",
        "debugger_detached",
        "navigation_requires_confirmation",
        "stale_element",
        "timeout",
        "protocol_mismatch",
        "permission_denied",
        "internal",
        "dsh_unavailable",
        "local_access_blocked",
        "embedding_blocked",
        "target_disconnected",
        "unsupported_operation",
        "postcondition_failed",
        "input_not_applied",
        "invalid_value",
        "element_not_found",
        "ambiguous_target",
        "element_covered",
        "element_disabled",
        "element_not_visible",
        "element_unstable",
        "no_page",
        "dialog_open",
        "page_crashed",
        "navigation_failed",
        "outcome_unknown",
        "cancelled",
        "limit_exceeded",
        "port_in_use",
        "browser_unavailable",
        "build_failed",
    ],
};
pub static BRIDGE_ERROR: Shape = Shape::Object(
    &[
        Field {
            name: "code",
            shape: &ERROR_CODE,
            required: true,
        },
        Field {
            name: "message",
            shape: &Shape::Text { min: 0, max: 4000 },
            required: true,
        },
        Field {
            name: "retryable",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "hint",
            shape: &Shape::Text { min: 0, max: 4000 },
            required: true,
        },
    ],
);
pub static REFUSAL: Shape = Shape::Object(
    &[
        Field {
            name: "error",
            shape: &BRIDGE_ERROR,
            required: true,
        },
    ],
);
pub static PONG: Shape = Shape::Object(&[]);
pub static IMAGE_TYPE: Shape = Shape::Enum {
    open: false,
    values: &["image/jpeg", "image/png"],
};
pub static BYTES: Shape = Shape::Bytes;
pub static PICTURE: Shape = Shape::Object(
    &[
        Field {
            name: "mediaType",
            shape: &IMAGE_TYPE,
            required: true,
        },
        Field {
            name: "data",
            shape: &BYTES,
            required: true,
        },
        Field {
            name: "width",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "height",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "note",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static DIALOG_KIND: Shape = Shape::Enum {
    open: true,
    values: &["alert", "confirm", "prompt", "beforeunload"],
};
pub static OPEN_DIALOG: Shape = Shape::Object(
    &[
        Field {
            name: "kind",
            shape: &DIALOG_KIND,
            required: true,
        },
        Field {
            name: "message",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "defaultText",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static BUILD_ERROR: Shape = Shape::Object(
    &[
        Field {
            name: "message",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "file",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "line",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static NODE_STATE: Shape = Shape::Enum {
    open: true,
    values: &[
        "disabled",
        "readonly",
        "required",
        "invalid",
        "checked",
        "mixed",
        "pressed",
        "selected",
        "current",
        "expanded",
        "collapsed",
        "focused",
        "busy",
        "modal",
        "secret",
        "clickable",
        "draggable",
        "offscreen",
        "unreachable",
        "more-above",
        "more-below",
        "more-left",
        "more-right",
    ],
};
pub static PAGE_NODE: Shape = Shape::Object(
    &[
        Field {
            name: "depth",
            shape: &Shape::Integer {
                min: 0,
                max: 1000,
            },
            required: false,
        },
        Field {
            name: "role",
            shape: &Shape::Text { min: 1, max: 64 },
            required: true,
        },
        Field {
            name: "name",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "handle",
            shape: &ID,
            required: false,
        },
        Field {
            name: "actionable",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "value",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "states",
            shape: &Shape::List {
                item: &NODE_STATE,
                max: 32,
            },
            required: false,
        },
        Field {
            name: "options",
            shape: &Shape::List {
                item: &Shape::Text {
                    min: 0,
                    max: u32::MAX,
                },
                max: 50,
            },
            required: false,
        },
        Field {
            name: "moreOptions",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "clipped",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "context",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "hint",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static RECT: Shape = Shape::Object(
    &[
        Field {
            name: "x",
            shape: &Shape::Number,
            required: true,
        },
        Field {
            name: "y",
            shape: &Shape::Number,
            required: true,
        },
        Field {
            name: "width",
            shape: &Shape::Number,
            required: true,
        },
        Field {
            name: "height",
            shape: &Shape::Number,
            required: true,
        },
    ],
);
pub static ELEMENT_DETAIL: Shape = Shape::Object(
    &[
        Field {
            name: "node",
            shape: &PAGE_NODE,
            required: true,
        },
        Field {
            name: "tag",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "attributes",
            shape: &Shape::List {
                item: &PAIR,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "textClipped",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "rect",
            shape: &RECT,
            required: false,
        },
        Field {
            name: "visible",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "inView",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "styles",
            shape: &Shape::List {
                item: &PAIR,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "source",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "component",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static PAGE_STATE: Shape = Shape::Object(
    &[
        Field {
            name: "document",
            shape: &ID,
            required: true,
        },
        Field {
            name: "title",
            shape: &Shape::Text { min: 0, max: 1000 },
            required: true,
        },
        Field {
            name: "url",
            shape: &Shape::Text { min: 0, max: 4096 },
            required: true,
        },
        Field {
            name: "loading",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "generation",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "dialog",
            shape: &OPEN_DIALOG,
            required: false,
        },
        Field {
            name: "buildError",
            shape: &BUILD_ERROR,
            required: false,
        },
        Field {
            name: "picked",
            shape: &ELEMENT_DETAIL,
            required: false,
        },
    ],
);
pub static CONSOLE_LEVEL: Shape = Shape::Enum {
    open: true,
    values: &["error", "warning", "info", "debug"],
};
pub static STACK_FRAME: Shape = Shape::Object(
    &[
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "line",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "column",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "function",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static CONSOLE_ENTRY: Shape = Shape::Object(
    &[
        Field {
            name: "level",
            shape: &CONSOLE_LEVEL,
            required: true,
        },
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "stack",
            shape: &Shape::List {
                item: &STACK_FRAME,
                max: 20,
            },
            required: false,
        },
        Field {
            name: "count",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "generation",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static FAILED_REQUEST: Shape = Shape::Object(
    &[
        Field {
            name: "method",
            shape: &Shape::Text { min: 0, max: 32 },
            required: false,
        },
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "status",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "cause",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "count",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static TOOL_DATA: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: false,
        },
        Field {
            name: "state",
            shape: &PAGE_STATE,
            required: false,
        },
        Field {
            name: "nodes",
            shape: &Shape::List {
                item: &PAGE_NODE,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "elements",
            shape: &Shape::List {
                item: &ELEMENT_DETAIL,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "console",
            shape: &Shape::List {
                item: &CONSOLE_ENTRY,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "requests",
            shape: &Shape::List {
                item: &FAILED_REQUEST,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "stepsDone",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "cursor",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static TOOL_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "error",
            shape: &BRIDGE_ERROR,
            required: false,
        },
        Field {
            name: "picture",
            shape: &PICTURE,
            required: false,
        },
        Field {
            name: "data",
            shape: &TOOL_DATA,
            required: false,
        },
    ],
);
pub static LISTED_PAGE: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "title",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "access",
            shape: &PAGE_ACCESS,
            required: true,
        },
        Field {
            name: "provider",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "held",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "offerId",
            shape: &ID,
            required: false,
        },
    ],
);
pub static PAGES_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "pages",
            shape: &Shape::List {
                item: &LISTED_PAGE,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static ATTACHED_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &LISTED_PAGE,
            required: true,
        },
    ],
);
pub static TICKET_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "ticket",
            shape: &ID,
            required: true,
        },
    ],
);
pub static COUNT_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "count",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static SECRET_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "secret",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "port",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "expiresInMs",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static PAIRING: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "name",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "extension",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "connected",
            shape: &Shape::Boolean,
            required: true,
        },
    ],
);
pub static PAIRINGS_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "pairings",
            shape: &Shape::List {
                item: &PAIRING,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static PROVIDER_STATUS: Shape = Shape::Object(
    &[
        Field {
            name: "name",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "software",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "pages",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "scratch",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "extension",
            shape: &Shape::Boolean,
            required: true,
        },
    ],
);
pub static STATUS_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "pid",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "port",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "software",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "agents",
            shape: &Shape::List {
                item: &AGENT_INFO,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "providers",
            shape: &Shape::List {
                item: &PROVIDER_STATUS,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "grants",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static RESPONSE_BODY: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("tool", &TOOL_RESPONSE),
        ("pages", &PAGES_RESPONSE),
        ("attached", &ATTACHED_RESPONSE),
        ("ticket", &TICKET_RESPONSE),
        ("count", &COUNT_RESPONSE),
        ("secret", &SECRET_RESPONSE),
        ("pairings", &PAIRINGS_RESPONSE),
        ("status", &STATUS_RESPONSE),
    ],
});
pub static AGENT_RESPONSE: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "body",
            shape: &RESPONSE_BODY,
            required: true,
        },
    ],
);
pub static FAILURE: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: false,
        },
        Field {
            name: "error",
            shape: &BRIDGE_ERROR,
            required: true,
        },
        Field {
            name: "nodes",
            shape: &Shape::List {
                item: &PAGE_NODE,
                max: 50,
            },
            required: false,
        },
    ],
);
pub static TO_AGENT: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("challenge", &CHALLENGE),
        ("welcome", &WELCOME),
        ("refusal", &REFUSAL),
        ("pong", &PONG),
        ("response", &AGENT_RESPONSE),
        ("failure", &FAILURE),
    ],
});
pub static OFFER: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &PAGE_INFO,
            required: true,
        },
    ],
);
pub static WITHDRAW: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: true,
        },
    ],
);
pub static SHARE: Shape = Shape::Object(
    &[
        Field {
            name: "grant",
            shape: &Shape::Text { min: 16, max: 128 },
            required: true,
        },
        Field {
            name: "page",
            shape: &PAGE_INFO,
            required: true,
        },
        Field {
            name: "agent",
            shape: &ID,
            required: false,
        },
    ],
);
pub static REVOKE: Shape = Shape::Object(
    &[
        Field {
            name: "grant",
            shape: &ID,
            required: true,
        },
        Field {
            name: "reason",
            shape: &END_REASON,
            required: true,
        },
    ],
);
pub static ANSWER: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "allowed",
            shape: &Shape::Boolean,
            required: true,
        },
        Field {
            name: "ticket",
            shape: &ID,
            required: false,
        },
    ],
);
pub static PAGE_OPENED: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "page",
            shape: &PAGE_INFO,
            required: true,
        },
    ],
);
pub static OUTLINE: Shape = Shape::Object(
    &[
        Field {
            name: "screens",
            shape: &Shape::Number,
            required: true,
        },
        Field {
            name: "nodes",
            shape: &Shape::List {
                item: &PAGE_NODE,
                max: 50,
            },
            required: false,
        },
        Field {
            name: "more",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static SNAPSHOT_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "nodes",
            shape: &Shape::List {
                item: &PAGE_NODE,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "resume",
            shape: &ID,
            required: false,
        },
        Field {
            name: "above",
            shape: &OUTLINE,
            required: false,
        },
        Field {
            name: "below",
            shape: &OUTLINE,
            required: false,
        },
        Field {
            name: "matches",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "outOfView",
            shape: &Shape::List {
                item: &ID,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "unsearchedFrames",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static INSPECT_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "element",
            shape: &ELEMENT_DETAIL,
            required: true,
        },
    ],
);
pub static SCREENSHOT_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "picture",
            shape: &PICTURE,
            required: true,
        },
    ],
);
pub static OPENED_TAB: Shape = Shape::Object(
    &[
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "page",
            shape: &ID,
            required: false,
        },
    ],
);
pub static EFFECTS: Shape = Shape::Object(
    &[
        Field {
            name: "console",
            shape: &Shape::List {
                item: &CONSOLE_ENTRY,
                max: 200,
            },
            required: false,
        },
        Field {
            name: "requests",
            shape: &Shape::List {
                item: &FAILED_REQUEST,
                max: 200,
            },
            required: false,
        },
        Field {
            name: "downloads",
            shape: &Shape::List {
                item: &Shape::Text {
                    min: 0,
                    max: u32::MAX,
                },
                max: 50,
            },
            required: false,
        },
        Field {
            name: "tabs",
            shape: &Shape::List {
                item: &OPENED_TAB,
                max: 50,
            },
            required: false,
        },
        Field {
            name: "pending",
            shape: &Shape::List {
                item: &Shape::Text {
                    min: 0,
                    max: u32::MAX,
                },
                max: 50,
            },
            required: false,
        },
    ],
);
pub static ACT_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "element",
            shape: &PAGE_NODE,
            required: false,
        },
        Field {
            name: "synthetic",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "note",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "effects",
            shape: &EFFECTS,
            required: false,
        },
    ],
);
pub static NAVIGATE_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "effects",
            shape: &EFFECTS,
            required: false,
        },
    ],
);
pub static WAIT_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "effects",
            shape: &EFFECTS,
            required: false,
        },
    ],
);
pub static CONSOLE_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "entries",
            shape: &Shape::List {
                item: &CONSOLE_ENTRY,
                max: 200,
            },
            required: false,
        },
        Field {
            name: "dropped",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static NETWORK_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "requests",
            shape: &Shape::List {
                item: &FAILED_REQUEST,
                max: 200,
            },
            required: false,
        },
        Field {
            name: "dropped",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static SOURCE_OUTCOME: Shape = Shape::Object(
    &[
        Field {
            name: "text",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static OUTCOME: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("snapshot", &SNAPSHOT_OUTCOME),
        ("inspect", &INSPECT_OUTCOME),
        ("screenshot", &SCREENSHOT_OUTCOME),
        ("act", &ACT_OUTCOME),
        ("navigate", &NAVIGATE_OUTCOME),
        ("wait", &WAIT_OUTCOME),
        ("console", &CONSOLE_OUTCOME),
        ("network", &NETWORK_OUTCOME),
        ("source", &SOURCE_OUTCOME),
    ],
});
pub static CALL_RESULT: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "page",
            shape: &PAGE_STATE,
            required: true,
        },
        Field {
            name: "outcome",
            shape: &OUTCOME,
            required: true,
        },
        Field {
            name: "done",
            shape: &Shape::List {
                item: &OUTCOME,
                max: 20,
            },
            required: false,
        },
    ],
);
pub static INTERRUPTED: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "done",
            shape: &Shape::List {
                item: &OUTCOME,
                max: 20,
            },
            required: false,
        },
        Field {
            name: "error",
            shape: &BRIDGE_ERROR,
            required: true,
        },
        Field {
            name: "nodes",
            shape: &Shape::List {
                item: &PAGE_NODE,
                max: 50,
            },
            required: false,
        },
    ],
);
pub static FROM_PROVIDER: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("hello", &HELLO),
        ("authenticate", &AUTHENTICATE),
        ("ping", &PING),
        ("offer", &OFFER),
        ("withdraw", &WITHDRAW),
        ("share", &SHARE),
        ("revoke", &REVOKE),
        ("answer", &ANSWER),
        ("pageOpened", &PAGE_OPENED),
        ("result", &CALL_RESULT),
        ("failure", &FAILURE),
        ("interrupted", &INTERRUPTED),
    ],
});
pub static GRANTED: Shape = Shape::Object(
    &[
        Field {
            name: "grant",
            shape: &GRANT,
            required: true,
        },
    ],
);
pub static AGENTS: Shape = Shape::Object(
    &[
        Field {
            name: "agents",
            shape: &Shape::List {
                item: &AGENT_INFO,
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static FORBID: Shape = Shape::Object(
    &[
        Field {
            name: "ports",
            shape: &Shape::List {
                item: &Shape::Integer {
                    min: 0,
                    max: u32::MAX,
                },
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static CONSENT_KIND: Shape = Shape::Enum {
    open: true,
    values: &["share", "upload", "lend"],
};
pub static ASK: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "about",
            shape: &CONSENT_KIND,
            required: true,
        },
        Field {
            name: "agent",
            shape: &AGENT_INFO,
            required: true,
        },
        Field {
            name: "grant",
            shape: &ID,
            required: false,
        },
        Field {
            name: "origin",
            shape: &Shape::Text { min: 0, max: 2048 },
            required: false,
        },
        Field {
            name: "files",
            shape: &Shape::List {
                item: &Shape::Text { min: 0, max: 4096 },
                max: 20,
            },
            required: false,
        },
    ],
);
pub static OPEN_PAGE: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
    ],
);
pub static CLOSE_PAGE: Shape = Shape::Object(
    &[
        Field {
            name: "page",
            shape: &ID,
            required: true,
        },
    ],
);
pub static SNAPSHOT_SCOPE: Shape = Shape::Enum {
    open: false,
    values: &["view", "page"],
};
pub static SNAPSHOT_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "scope",
            shape: &SNAPSHOT_SCOPE,
            required: true,
        },
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "find",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "wholeText",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "resume",
            shape: &ID,
            required: false,
        },
        Field {
            name: "changes",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "watch",
            shape: &Shape::List {
                item: &ID,
                max: 5000,
            },
            required: false,
        },
    ],
);
pub static INSPECT_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: true,
        },
        Field {
            name: "properties",
            shape: &Shape::List {
                item: &Shape::Text {
                    min: 0,
                    max: u32::MAX,
                },
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static SCREENSHOT_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "target",
            shape: &TARGET,
            required: false,
        },
        Field {
            name: "fullPage",
            shape: &Shape::Boolean,
            required: false,
        },
    ],
);
pub static UPLOAD_FILE: Shape = Shape::Object(
    &[
        Field {
            name: "name",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "mediaType",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
        Field {
            name: "data",
            shape: &BYTES,
            required: true,
        },
    ],
);
pub static ACT_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "action",
            shape: &ACTION,
            required: true,
        },
        Field {
            name: "more",
            shape: &Shape::Boolean,
            required: false,
        },
        Field {
            name: "files",
            shape: &Shape::List {
                item: &UPLOAD_FILE,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "uploadOrigins",
            shape: &Shape::List {
                item: &Shape::Text {
                    min: 0,
                    max: u32::MAX,
                },
                max: u32::MAX,
            },
            required: false,
        },
    ],
);
pub static NAVIGATE_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: false,
        },
        Field {
            name: "history",
            shape: &HISTORY_STEP,
            required: false,
        },
    ],
);
pub static WAIT_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "condition",
            shape: &CONDITION,
            required: true,
        },
        Field {
            name: "timeoutMs",
            shape: &Shape::Integer {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static CONSOLE_OPERATION: Shape = Shape::Object(&[]);
pub static NETWORK_OPERATION: Shape = Shape::Object(&[]);
pub static SOURCE_OPERATION: Shape = Shape::Object(
    &[
        Field {
            name: "url",
            shape: &Shape::Text {
                min: 0,
                max: u32::MAX,
            },
            required: true,
        },
    ],
);
pub static OPERATION: Shape = Shape::Union(Union {
    tag: "kind",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("snapshot", &SNAPSHOT_OPERATION),
        ("inspect", &INSPECT_OPERATION),
        ("screenshot", &SCREENSHOT_OPERATION),
        ("act", &ACT_OPERATION),
        ("navigate", &NAVIGATE_OPERATION),
        ("wait", &WAIT_OPERATION),
        ("console", &CONSOLE_OPERATION),
        ("network", &NETWORK_OPERATION),
        ("source", &SOURCE_OPERATION),
    ],
});
pub static CALL: Shape = Shape::Object(
    &[
        Field {
            name: "id",
            shape: &ID,
            required: true,
        },
        Field {
            name: "grant",
            shape: &ID,
            required: true,
        },
        Field {
            name: "operation",
            shape: &OPERATION,
            required: true,
        },
        Field {
            name: "timeoutMs",
            shape: &Shape::Integer {
                min: 1,
                max: 59999,
            },
            required: true,
        },
        Field {
            name: "next",
            shape: &Shape::List {
                item: &OPERATION,
                max: 20,
            },
            required: false,
        },
    ],
);
pub static TO_PROVIDER: Shape = Shape::Union(Union {
    tag: "type",
    open: true,
    strict: false,
    ignored_arguments: &[],
    variants: &[
        ("challenge", &CHALLENGE),
        ("welcome", &WELCOME),
        ("refusal", &REFUSAL),
        ("pong", &PONG),
        ("granted", &GRANTED),
        ("revoke", &REVOKE),
        ("agents", &AGENTS),
        ("forbid", &FORBID),
        ("ask", &ASK),
        ("openPage", &OPEN_PAGE),
        ("closePage", &CLOSE_PAGE),
        ("call", &CALL),
        ("cancel", &CANCEL),
        ("failure", &FAILURE),
    ],
});
