//! A fiber is one run of one function of a formula.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Api, Repeat};
use crate::budget::Budget;
use crate::error::quote;
use crate::{Code, Error, Result};

pub(crate) enum Output {
    Plain(String),
    /// Only a Kimi model can read it.
    Encrypted(String),
}

pub(crate) fn formula_path(formula: &str, leaf: &str) -> String {
    format!("formulas/moonshot/{formula}:latest/{leaf}")
}

impl Api {
    /// `arguments` is JSON text, and travels as a string.
    pub async fn fiber(
        &self,
        formula: &str,
        function: &str,
        arguments: &str,
        repeat: Repeat,
        budget: &Budget,
    ) -> Result<Output> {
        let (path, body) = (formula_path(formula, "fibers"), json!({ "name": function, "arguments": arguments }));
        let fiber: Value = self.send(|| self.request(Method::POST, &path).json(&body), repeat, budget).await?;
        if reason(&fiber).is_some() || fiber["status"].as_str().is_some_and(|status| status != "succeeded") {
            return Err(failed(&fiber));
        }
        match (fiber["context"]["output"].as_str(), fiber["context"]["encrypted_output"].as_str()) {
            (None | Some(""), Some(envelope)) if !envelope.is_empty() => Ok(Output::Encrypted(envelope.to_owned())),
            (Some(text), _) => Ok(Output::Plain(text.to_owned())),
            _ => Err(Error::bad_reply("is not a fiber with an output")),
        }
    }
}

/// Quotes only the reason: the rest of a fiber holds the account's identifiers.
pub(super) fn failed(fiber: &Value) -> Error {
    let status = quote(fiber["status"].as_str().unwrap_or("unknown"));
    let reason = reason(fiber).or_else(|| describe(&fiber["context"]["output"]));
    let reason = reason.map_or("no reason was given".to_owned(), |reason| quote(&reason));
    let message = format!("The formula's fiber failed (status {status}): {reason}.");
    Error::new(Code::FiberFailed, message, "Check the arguments, or try again later.")
}

fn reason(fiber: &Value) -> Option<String> {
    describe(&fiber["error"]).or_else(|| describe(&fiber["context"]["error"]))
}

fn describe(error: &Value) -> Option<String> {
    match error.get("message").unwrap_or(error) {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}
