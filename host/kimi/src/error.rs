use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidValue,
    PermissionDenied,
    MissingKey,
    KeyRejected,
    BalanceEmpty,
    RateLimited,
    UnknownFormula,
    NotFound,
    RequestRefused,
    FiberFailed,
    ToolFailed,
    NoAnswer,
    ServiceFailed,
    BadReply,
    Unreachable,
    Timeout,
    Cancelled,
    Internal,
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// `message` is the cause and `hint` the next step.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{code}: {message} {hint}")]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub hint: String,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: hint.into() }
    }

    pub(crate) fn bad_reply(problem: impl std::fmt::Display) -> Self {
        let hint = "Check that baseURL is Kimi's API, ending in /v1, and that no proxy answers in its place.";
        Self::new(Code::BadReply, format!("The reply {problem}."), hint)
    }
}

/// Someone else's text as one short quoted line, so that it cannot pass for ours.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 400;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
