//! What a reply with an error status means.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;
use url::Url;

use super::fiber;
use crate::error::quote;
use crate::{Code, Error};

pub(crate) const LOWEST_TIER_PER_MINUTE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Retry {
    Never,
    /// Turned away before it ran, which is never billed.
    Refused,
    /// The service failed while running it, and says to try again.
    Faulted,
}

pub(crate) struct Failure {
    pub(super) error: Error,
    pub(super) retry: Retry,
    pub(super) wait: Option<Duration>,
    /// The account's requests a minute, where the refusal gives that away.
    pub per_minute: Option<usize>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, retry: Retry::Never, wait: None, per_minute: None }
    }
}

impl Failure {
    pub(super) fn of(status: StatusCode, headers: &HeaderMap, url: &Url, body: &str) -> Self {
        let reply: Value = serde_json::from_str(body).unwrap_or_default();
        if reply["object"] == "fiber" {
            return fiber::failed(&reply).into();
        }
        let kind = reply["error"]["type"].as_str().unwrap_or_default();
        let said = reply["error"]["message"].as_str().unwrap_or(body);
        let status = status.as_u16();
        let (code, cause, hint) = diagnose(status, kind, said, url);
        let form = if reply.is_null() && !body.trim().is_empty() { ", not JSON" } else { "" };
        let detail = if said.trim().is_empty() { String::new() } else { format!(": {}", quote(said)) };
        let retry = match (code, status) {
            (Code::RateLimited, _) if !is_daily(said) => Retry::Refused,
            (_, 500 | 503) => Retry::Faulted,
            // From a gateway these leave the outcome unknown. The direct search reports its own, unbilled.
            (_, 502 | 504) if matches!(kind, "upstream_failed" | "timeout") => Retry::Faulted,
            _ => Retry::Never,
        };
        // Only the lowest tier is held to one request at a time.
        let lowest_tier = (number_after(said, "max concurrency:") == Some(1.0)).then_some(LOWEST_TIER_PER_MINUTE);
        Self {
            error: Error::new(code, format!("{cause} (HTTP {status}{form}{detail})."), hint),
            retry,
            wait: stated_wait(headers, said, retry),
            per_minute: number_after(said, "max RPM:").map(|limit| limit as usize).or(lowest_tier),
        }
    }
}

fn diagnose(status: u16, kind: &str, said: &str, url: &Url) -> (Code, &'static str, &'static str) {
    match (status, kind) {
        (_, "exceeded_current_quota_error") => (
            Code::BalanceEmpty,
            "The account's balance is used up, or the account is disabled",
            "Top it up in Kimi's console.",
        ),
        (401, _) => (Code::KeyRejected, "Kimi rejected the API key", other_region(url)),
        (403, _) => (
            Code::PermissionDenied,
            "Kimi does not allow this account to do that",
            "Check the account's balance, access and IP allow-list in Kimi's console.",
        ),
        (404, "resource_not_found_error") if url.path().contains("/formulas/") => (
            Code::UnknownFormula,
            "Kimi does not have this formula",
            "Run `dsh-bridge kimi tools` to see which formulas have come or gone.",
        ),
        (404, "resource_not_found_error") if url.path().ends_with("/chat/completions") => (
            Code::NotFound,
            "The model does not exist, or this account may not use it",
            "Choose another searchModel, or set `searchMode: rest`, which needs none.",
        ),
        (404, _) => (Code::NotFound, "There is no such endpoint", "Check that baseURL is Kimi's API, ending in /v1."),
        (429, "engine_overloaded_error") => (Code::RateLimited, "Kimi is overloaded", "Try again later."),
        (429, _) if is_daily(said) => (
            Code::RateLimited,
            "The account's daily rate limit of tokens is reached",
            "Wait until tomorrow, or top up to a higher tier.",
        ),
        (429, _) => {
            (Code::RateLimited, "The account's rate limit is reached", "Try again later, or top up to a higher tier.")
        }
        (_, "content_filter") => (Code::RequestRefused, "Kimi's content filter refused the request", "Reword it."),
        (300..400, _) => (
            Code::RequestRefused,
            "The service answered with a redirect, which the key does not follow",
            "Set baseURL to the final address.",
        ),
        (400..500, _) => (Code::RequestRefused, "Kimi refused the request", "Correct what it names and try again."),
        _ => (Code::ServiceFailed, "The service failed", "Try again later."),
    }
}

fn other_region(url: &Url) -> &'static str {
    match url.host_str() {
        Some("api.moonshot.cn") => {
            "A key works only in its own region: for an international key set baseURL to https://api.moonshot.ai/v1."
        }
        Some("api.moonshot.ai") => {
            "A key works only in its own region: for a key from China set baseURL to https://api.moonshot.cn/v1."
        }
        _ => {
            "A key works only in its own region: baseURL is https://api.moonshot.cn/v1 for a key from China, \
             and https://api.moonshot.ai/v1 for an international one."
        }
    }
}

/// The daily limit has the same error type as the others; only the message differs.
fn is_daily(said: &str) -> bool {
    said.contains("TPD")
}

/// The longest of the waits that the reply states.
fn stated_wait(headers: &HeaderMap, said: &str, retry: Retry) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |time: SystemTime| time.duration_since(SystemTime::now()).ok();
    let after =
        header("retry-after").and_then(|text| seconds(text).or_else(|| until(httpdate::parse_http_date(text).ok()?)));
    let reset = header("x-ratelimit-reset").and_then(|text| until(UNIX_EPOCH.checked_add(seconds(text)?)?));
    let written = number_after(said, "try again after").and_then(|count| Duration::try_from_secs_f64(count).ok());
    after.max(written).max(reset.filter(|_| retry == Retry::Refused))
}

fn number_after(text: &str, label: &str) -> Option<f64> {
    let rest = text.split_once(label)?.1.trim_start();
    rest.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_documented_error_names_its_cause_and_next_step() {
        let (chat, limit) = ("chat/completions", "rate_limit_reached_error");
        let cases = [
            (chat, 400, "invalid_request_error", "Invalid request"),
            (chat, 400, "content_filter", "high risk"),
            (chat, 401, "invalid_authentication_error", "Invalid Authentication"),
            (chat, 403, "permission_denied_error", "not open"),
            (chat, 404, "resource_not_found_error", "Not found the model"),
            ("formulas/moonshot/mew:latest/fibers", 404, "resource_not_found_error", "formula not found"),
            (chat, 429, "engine_overloaded_error", "overloaded"),
            (chat, 429, limit, "max concurrency: 1, please try again after 2 seconds"),
            (chat, 429, limit, "max concurrency: 50, please try again after 1 seconds"),
            (chat, 429, limit, "max RPM: 200, please try again after 0.5 seconds"),
            (chat, 429, limit, "reached organization TPD rate limit"),
            (chat, 429, "exceeded_current_quota_error", "check your balance"),
            (chat, 503, "server_unavailable", "later"),
            (chat, 504, "", "Gateway Time-out"),
            ("tools/search", 504, "timeout", "timed out"),
        ];
        let lines = cases.map(|(path, status, kind, message)| {
            let url = Url::parse(&format!("https://api.moonshot.cn/v1/{path}")).unwrap();
            let body = json!({ "error": { "type": kind, "message": message } }).to_string();
            let failure = Failure::of(StatusCode::from_u16(status).unwrap(), &HeaderMap::new(), &url, &body);
            let Failure { error, retry, wait, per_minute } = failure;
            format!("{error}\n  retry {retry:?}, wait {wait:?}, per minute {per_minute:?}")
        });
        insta::assert_snapshot!(lines.join("\n"));
    }
}
