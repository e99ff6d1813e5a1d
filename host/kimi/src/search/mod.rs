mod formula;
mod rest;
mod sources;

use std::fmt;

use serde::Serialize;

use crate::budget::Budget;
use crate::settings::SearchMode;
use crate::{CancellationToken, Code, Error, Kimi, Result};

const LONGEST_QUERY: usize = 8000;
const DEFAULT_RESULTS: u32 = 8;

#[derive(Serialize)]
pub struct Search {
    /// The answer, followed by a note on anything that it lacks.
    pub content: String,
    pub sources: Vec<Source>,
    /// Whether a limit or a failure cut the search short.
    pub truncated: bool,
    pub usage: Usage,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub url: String,
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub snippet: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub published_at: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub search_calls: u32,
    pub model_calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Kimi {
    /// `limit` is the number of results that a direct search asks for.
    pub async fn search(&self, query: &str, limit: Option<u32>, cancel: &CancellationToken) -> Result<Search> {
        self.search_by(self.settings.search_mode, query, limit, cancel).await
    }

    pub(crate) async fn search_by(
        &self,
        mode: SearchMode,
        query: &str,
        limit: Option<u32>,
        cancel: &CancellationToken,
    ) -> Result<Search> {
        let query = query.trim();
        if !(1..=LONGEST_QUERY).contains(&query.chars().count()) {
            let message = format!("The query must have 1 to {LONGEST_QUERY} characters.");
            return Err(Error::new(Code::InvalidValue, message, "Say in a sentence what to look for."));
        }
        let budget = Budget::new(self.settings.search_timeout_ms, "searchTimeoutMs", cancel);
        let api = self.api().await?;
        match mode {
            SearchMode::Formula => formula::search(self, api, query, &budget).await,
            SearchMode::Rest => rest::search(api, query, limit.unwrap_or(DEFAULT_RESULTS), &budget).await,
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { search_calls, model_calls, input_tokens, output_tokens } = self;
        write!(
            formatter,
            "Usage: search calls {search_calls}, model calls {model_calls}, tokens {input_tokens} in, {output_tokens} out."
        )
    }
}

impl fmt::Display for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}\n", self.content)?;
        if !self.sources.is_empty() {
            writeln!(formatter, "Sources:")?;
        }
        for Source { url, title, snippet, published_at } in &self.sources {
            let date = if published_at.is_empty() { String::new() } else { format!(" ({published_at})") };
            writeln!(formatter, "- {title}{date} {url}")?;
            if !snippet.is_empty() {
                writeln!(formatter, "  {snippet}")?;
            }
        }
        write!(formatter, "{}", self.usage)
    }
}
