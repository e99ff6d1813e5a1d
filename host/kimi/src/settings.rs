use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};
use url::{Host, Url};

use crate::{Code, Error, Result, shape};

/// Every setting's name, type, default and help. The flags and DSH's form are made from it.
pub static SETTINGS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../settings.json")).expect("settings.json is JSON"));

const BASE_VARIABLE: &str = "KIMI_FORMULA_BASE_URL";
/// The name in Moonshot's own documentation.
const USUAL_KEY_VARIABLE: &str = "MOONSHOT_API_KEY";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SearchMode {
    Formula,
    Rest,
}

/// Has no `Debug`, which would print the key.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    api_key: Option<String>,
    api_key_env: String,
    #[serde(rename = "baseURL")]
    base_url: String,
    pub(crate) search_provider: bool,
    pub(crate) search_mode: SearchMode,
    pub(crate) search_model: String,
    pub(crate) search_reasoning_effort: String,
    pub(crate) search_max_tokens: u32,
    pub(crate) search_max_rounds: u32,
    pub(crate) search_timeout_ms: u64,
    pub(crate) formula_tools: bool,
    pub(crate) tools_timeout_ms: u64,
}

impl Settings {
    /// What the user chose, then the environment, then the defaults. Blank text counts as not chosen.
    pub fn resolve(mut chosen: Map<String, Value>) -> Result<Self> {
        for value in chosen.values_mut() {
            if let Value::String(text) = value {
                *value = tidy(text).into();
            }
        }
        let mut fields = shape::check(&SETTINGS, chosen.into()).map_err(invalid)?;
        if let Some(base) = variable(BASE_VARIABLE) {
            fields.entry("baseURL").or_insert(base.into());
        }
        for name in shape::property_names(&SETTINGS) {
            fields.entry(name).or_insert_with(|| default_of(name).clone());
        }
        serde_json::from_value(fields.into()).map_err(invalid)
    }

    pub(crate) fn base(&self) -> Result<Url> {
        let base = Url::parse(&self.base_url).map_err(|problem| invalid(format!("baseURL is no URL ({problem})")))?;
        if !(base.scheme() == "https" || base.scheme() == "http" && is_loopback(&base)) {
            let message = "baseURL must use HTTPS unless it is a loopback address, since the key is sent to it.";
            return Err(Error::new(Code::PermissionDenied, message, "Give an https:// address."));
        }
        if !base.username().is_empty() || base.password().or(base.query()).or(base.fragment()).is_some() {
            return Err(invalid("baseURL must have no user, query or fragment"));
        }
        Ok(base)
    }

    pub(crate) fn key(&self) -> Result<String> {
        let name = self.api_key_env.as_str();
        if !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_') {
            return Err(invalid("apiKeyEnv must be the name of a variable, not the key itself"));
        }
        let mut names = vec![name];
        if default_of("apiKeyEnv") == name {
            names.push(USUAL_KEY_VARIABLE);
        }
        let key = self.api_key.clone().or_else(|| names.iter().copied().find_map(variable)).ok_or_else(|| {
            Error::new(
                Code::MissingKey,
                format!("There is no Kimi API key in {}.", names.join(" or ")),
                "Export it, or in DSH add Moonshot on the Models page; apiKeyEnv names another variable. \
                 An MCP client may need it in the server's env entry.",
            )
        })?;
        if !key.chars().all(|letter| letter.is_ascii_graphic() && !matches!(letter, '"' | '\'')) {
            return Err(invalid("the API key holds a space, a quotation mark or a character that no key has"));
        }
        Ok(key)
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn default_of(name: &str) -> &'static Value {
    &SETTINGS["properties"][name]["default"]
}

fn variable(name: &str) -> Option<String> {
    tidy(&std::env::var(name).ok()?)
}

/// A value read from a file often keeps its byte-order mark or line ending.
fn tidy(text: &str) -> Option<String> {
    Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|text| !text.is_empty())
}

fn invalid(problem: impl std::fmt::Display) -> Error {
    Error::new(Code::InvalidValue, format!("In Kimi's settings, {problem}."), "Correct it and try again.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, value: &str) -> Settings {
        Settings::resolve(Map::from_iter([(name.to_owned(), value.into())])).unwrap()
    }

    #[test]
    fn plain_http_is_for_loopback_only() {
        for base in ["https://kimi.example/v1", "http://localhost:1/v1", "http://127.0.0.2/v1", "http://[::1]/v1"] {
            assert!(with("baseURL", base).base().is_ok(), "{base}");
        }
        for base in ["http://kimi.example/v1", "http://localhost.example/", "http://127.0.0.1@a.example", "ftp://[::1]"]
        {
            assert_eq!(with("baseURL", base).base().unwrap_err().code, Code::PermissionDenied, "{base}");
        }
        for base in ["kimi.example/v1", "https://ada:secret@kimi.example/v1", "https://kimi.example/v1?a=b"] {
            assert_eq!(with("baseURL", base).base().unwrap_err().code, Code::InvalidValue, "{base}");
        }
    }

    #[test]
    fn a_key_saved_by_an_editor_is_the_same_key() {
        assert_eq!(with("apiKey", "\u{feff}sk-abc\r\n").key().unwrap(), "sk-abc");
    }

    #[test]
    fn a_misplaced_or_mangled_key_is_refused_and_not_shown() {
        for (name, value) in [("apiKeyEnv", "sk-abc"), ("apiKey", "Bearer sk-abc"), ("apiKey", "“sk-abc”")] {
            let error = with(name, value).key().unwrap_err();
            assert_eq!(error.code, Code::InvalidValue);
            assert!(!error.to_string().contains("sk-abc"));
        }
    }
}
