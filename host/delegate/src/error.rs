pub type Result<T> = std::result::Result<T, Error>;

/// No variant ever holds a cookie, a token or a secret.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The caller's input is wrong, and nothing was sent.
    #[error("{0}")]
    Invalid(String),
    #[error("DSH has no conversation {0:?}. List them with `dsh-bridge delegate list`.")]
    NoSuchSession(String),
    #[error(
        "No running DSH was found on this machine. Open the desktop app or run `dsh web`; for another port, pass \
         --origin. If DSH is running, a sandbox may be blocking loopback connections."
    )]
    NotRunning,
    #[error("{0} does not answer as DSH, so no credential was sent. Check the port.")]
    NotDsh(String),
    #[error("The DSH at {0} is too old for delegation. Upgrade it to 0.2.1 or later.")]
    TooOld(String),
    #[error(
        "The DSH at {origin} did not let us in: {tried}. Set DSH_HOME to that DSH's home folder, or DSH_COOKIE to \
         its dsh-auth-… cookie."
    )]
    SignedOut { origin: String, tried: String },
    #[error("Could not reach DSH at {origin}: {cause}. Check that it is running.")]
    Unreachable { origin: String, cause: String },
    #[error(
        "DSH stopped answering ({cause}). Do not send the prompt again yet: once DSH is back, run `dsh-bridge \
         delegate wait --session {session_id} --request {request_id}`."
    )]
    LostTouch { session_id: String, request_id: String, cause: String },
    #[error("The model {0} does not take images. Choose a vision model for this conversation in DSH and send again.")]
    NoVision(String),
    #[error("DSH refused {method} ({code}): {message}")]
    Refused { method: String, code: String, message: String, details: Box<serde_json::Value> },
    #[error("DSH's answer to {0} has an unknown shape. Delegation needs DSH 0.2.1 or a compatible version.")]
    Unexpected(String),
}

impl Error {
    /// Whether the fault is in the arguments or the conversation, rather than in DSH or the way to it.
    pub fn is_usage(&self) -> bool {
        match self {
            Self::Invalid(_) | Self::NoSuchSession(_) | Self::NoVision(_) => true,
            Self::Refused { code, .. } => {
                code == "gateway/bad-request"
                    || ["session/", "workspace/", "agent-preset/"].iter().any(|area| code.starts_with(area))
            }
            _ => false,
        }
    }

    pub(crate) fn has_code(&self, wanted: &str) -> bool {
        matches!(self, Self::Refused { code, .. } if code == wanted)
    }
}
