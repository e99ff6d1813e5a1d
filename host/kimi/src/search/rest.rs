//! The service's direct search: one request, structured results, no model.

use reqwest::Method;
use serde::Deserialize;
use serde_json::json;

use super::sources::{self, one_line};
use super::{Search, Source, Usage};
use crate::Result;
use crate::api::{Api, Repeat};
use crate::budget::Budget;

#[derive(Deserialize)]
struct Reply {
    search_results: Vec<Hit>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hit {
    url: String,
    title: String,
    snippet: String,
    date: String,
}

pub(super) async fn search(api: &Api, query: &str, limit: u32, budget: &Budget) -> Result<Search> {
    let request = || {
        // The service should give up first: a search that it fails is not billed, one that we abandon may be.
        let seconds = budget.left().as_secs().saturating_sub(1).clamp(1, 60);
        let body = json!({ "text_query": query, "limit": limit.clamp(1, 20), "timeout_seconds": seconds });
        api.request(Method::POST, "tools/search").json(&body)
    };
    let reply: Reply = api.send(request, Repeat::Freely, budget).await?;
    let sources = sources::distinct(reply.search_results.into_iter().map(|hit| Source {
        url: hit.url,
        title: hit.title,
        snippet: one_line(&hit.snippet),
        published_at: one_line(&hit.date),
    }));
    let content = match sources.len() {
        0 => "Kimi's direct search found no results.".to_owned(),
        count => format!("Results of Kimi's direct search: {count}."),
    };
    Ok(Search { content, sources, truncated: false, usage: Usage { search_calls: 1, ..Usage::default() } })
}
