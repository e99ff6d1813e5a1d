//! The protocol's types, limits and tools. Frames are read and written through `bridge_wire`, which checks them.

#![allow(clippy::large_enum_variant)]

#[rustfmt::skip]
mod constants;
#[rustfmt::skip]
mod convert;
#[rustfmt::skip]
mod enums;
#[rustfmt::skip]
pub mod grpc;
#[rustfmt::skip]
pub mod shapes;
#[rustfmt::skip]
mod structs;
#[rustfmt::skip]
mod unions;

pub use constants::*;
pub use enums::*;
pub use structs::*;
pub use unions::*;

/// What an operation, action, condition or tool needs and does.
#[derive(Debug, Clone, PartialEq)]
pub struct Policy {
    pub writes: bool,
    pub capability: Option<Capability>,
    pub deadline_ms: Option<u32>,
}

/// A tool as a model is shown it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ToolSpec {
    pub name: &'static str,
    pub description: &'static str,
    /// JSON.
    pub input_schema: &'static str,
    pub writes: bool,
}

impl BridgeError {
    /// An error with its code's `retryable` and hint.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { retryable: code.retryable(), hint: code.hint().into(), code, message: message.into() }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

impl std::fmt::Display for BridgeError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.code, self.message)?;
        if self.hint.is_empty() { Ok(()) } else { write!(f, " {}", self.hint) }
    }
}

impl std::error::Error for BridgeError {}
