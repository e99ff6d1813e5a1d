//! The one way in and out for frames. Whatever its transport, a frame becomes JSON, is checked against the schema,
//! and only then becomes a type.

mod arguments;
mod check;
pub mod trace;

use bridge_protocol::shapes::{self, Shape};
use bridge_protocol::{BridgeError, ErrorCode, FromAgent, FromProvider, ToAgent, ToProvider, grpc};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use arguments::parse_tool_call;

/// All that travels in one direction of one role.
pub trait Frame: Serialize + DeserializeOwned + std::fmt::Debug + Clone + Send + Sync + 'static {
    type Proto: prost::Message + Default + Into<Value> + for<'a> From<&'a Self> + 'static;

    fn shape() -> &'static Shape;

    /// Rewrites the shorthands that a sender may use, before the check.
    fn normalise(_frame: &mut Value) -> Result<(), String> {
        Ok(())
    }
}

impl Frame for FromAgent {
    type Proto = grpc::FromAgent;

    fn shape() -> &'static Shape {
        &shapes::FROM_AGENT
    }

    fn normalise(frame: &mut Value) -> Result<(), String> {
        let is_tool_request = frame["type"] == "request" && frame["body"]["kind"] == "tool";
        frame.pointer_mut("/body/call").filter(|_| is_tool_request).map_or(Ok(()), arguments::normalise)
    }
}

impl Frame for ToAgent {
    type Proto = grpc::ToAgent;

    fn shape() -> &'static Shape {
        &shapes::TO_AGENT
    }
}

impl Frame for FromProvider {
    type Proto = grpc::FromProvider;

    fn shape() -> &'static Shape {
        &shapes::FROM_PROVIDER
    }
}

impl Frame for ToProvider {
    type Proto = grpc::ToProvider;

    fn shape() -> &'static Shape {
        &shapes::TO_PROVIDER
    }
}

/// A frame that broke the schema.
#[derive(Debug, Clone, PartialEq)]
pub struct Rejected {
    /// The frame's id, if it had a usable one, so that its sender can be answered.
    pub id: Option<String>,
    pub error: BridgeError,
}

pub fn from_json<F: Frame>(text: &str) -> Result<F, Rejected> {
    // serde_json's syntax errors give a line and column, never the text.
    let not_json = |error| Rejected { id: None, error: invalid(format!("the frame is not JSON: {error}")) };
    from_value(serde_json::from_str(text).map_err(not_json)?)
}

pub fn from_protobuf<F: Frame>(message: F::Proto) -> Result<F, Rejected> {
    from_value(message.into())
}

pub fn from_value<F: Frame>(mut frame: Value) -> Result<F, Rejected> {
    let id = frame.get_mut("id").and_then(|id| check::check(&shapes::ID, id).ok().and(id.as_str()).map(str::to_owned));
    F::normalise(&mut frame)
        .and_then(|()| decode(F::shape(), frame))
        .map_err(|problem| Rejected { id, error: invalid(problem) })
}

pub fn to_json<F: Frame>(frame: &F) -> String {
    serde_json::to_string(frame).expect("frames have only string keys")
}

pub fn to_protobuf<F: Frame>(frame: &F) -> F::Proto {
    frame.into()
}

fn decode<T: DeserializeOwned>(shape: &Shape, mut value: Value) -> Result<T, String> {
    check::check(shape, &mut value)?;
    // serde's own message could quote a value.
    serde_json::from_value(value).map_err(|_| "the frame fits the schema but not its Rust type".to_owned())
}

fn invalid(problem: String) -> BridgeError {
    BridgeError::new(ErrorCode::InvalidValue, problem + ".")
}
