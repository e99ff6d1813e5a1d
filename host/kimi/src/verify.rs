//! The opt-in check of everything against the real service.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use crate::error::quote;
use crate::settings::SearchMode;
use crate::{CancellationToken, Code, Error, Kimi, Result, Standing};

#[derive(Serialize)]
pub struct Step {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

/// Each tool's arguments, and what a right output holds.
fn samples() -> [(&'static str, Value, &'static str); 12] {
    let key = "dsh-bridge-verify";
    [
        ("kimi_convert", json!({ "value": 72, "from_unit": "°F", "to_unit": "°C" }), "22.2"),
        ("kimi_date", json!({ "operation": "between", "date1": "2026-01-01", "date2": "2026-08-13" }), "224"),
        ("kimi_base64_encode", json!({ "data": "bridge" }), "YnJpZGdl"),
        ("kimi_base64_decode", json!({ "data": "YnJpZGdl" }), "bridge"),
        ("kimi_random_choice", json!({ "candidates": ["apple"] }), "apple"),
        ("kimi_memory", json!({ "action": "store", "key": key, "data": { "word": "heron" }, "ttl": 300 }), ""),
        ("kimi_memory", json!({ "action": "retrieve", "key": key }), "heron"),
        ("kimi_memory", json!({ "action": "delete", "key": key }), ""),
        ("kimi_excel", json!({ "function": "sum", "arguments": { "column": "sold" }, "file": "sales.csv" }), "42"),
        ("kimi_fetch", json!({ "url": "https://example.com/" }), "Example Domain"),
        ("kimi_rethink", json!({ "thought": "Check each tool once." }), "thought"),
        ("kimi_mew", json!({ "mood": "happy" }), "happy"),
    ]
}

impl Kimi {
    /// Runs every tool and both kinds of search, which are billed. Stops early only for what would fail every step.
    pub async fn verify(&self, cancel: &CancellationToken, mut report: impl FnMut(Step)) -> Result<()> {
        let mut record = |name, outcome: Result<(bool, String)>| {
            let (passed, detail) = match outcome {
                Err(error) if is_fatal(error.code) => return Err(error),
                Err(error) => (false, error.to_string()),
                Ok(verdict) => verdict,
            };
            report(Step { name, passed, detail });
            Ok(())
        };
        record("table of tools", self.verify_table(cancel).await)?;
        let folder = sample_folder().map_err(|problem| {
            Error::new(Code::Internal, format!("No sample file could be written: {problem}."), "Check TMPDIR.")
        })?;
        for (name, arguments, expected) in samples() {
            record(name, self.verify_tool(name, arguments, expected, folder.path(), cancel).await)?;
        }
        for (name, mode) in [("formula search", SearchMode::Formula), ("rest search", SearchMode::Rest)] {
            let verdict = self.search_by(mode, "Moonshot AI Kimi latest model", None, cancel).await.map(|search| {
                let passed = search.usage.search_calls > 0 && !search.sources.is_empty();
                (passed, format!("Sources: {}. {}", search.sources.len(), search.usage))
            });
            record(name, verdict)?;
        }
        Ok(())
    }

    async fn verify_table(&self, cancel: &CancellationToken) -> Result<(bool, String)> {
        let mut findings = self.audit(cancel).await?;
        findings.retain(|finding| matches!(finding.standing, Standing::Changed | Standing::Gone));
        let formulas: Vec<&str> = findings.iter().map(|finding| finding.formula).collect();
        Ok(match formulas.as_slice() {
            [] => (true, "It matches the service's.".to_owned()),
            _ => (false, format!("It differs in {}; see `dsh-bridge kimi tools`.", formulas.join(", "))),
        })
    }

    async fn verify_tool(
        &self,
        name: &str,
        arguments: Value,
        expected: &str,
        folder: &Path,
        cancel: &CancellationToken,
    ) -> Result<(bool, String)> {
        let output = self.call(name, arguments, folder, cancel).await?;
        let passed = output.contains(expected) && !output.contains("could not be removed");
        Ok((passed, if passed { quote(&output) } else { format!("Expected {expected:?}, got {}", quote(&output)) }))
    }
}

fn is_fatal(code: Code) -> bool {
    matches!(code, Code::MissingKey | Code::KeyRejected | Code::BalanceEmpty | Code::Unreachable | Code::Cancelled)
}

fn sample_folder() -> std::io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("dsh-bridge-").tempdir()?;
    std::fs::write(folder.path().join("sales.csv"), "fruit,sold\napple,30\npear,12\n")?;
    Ok(folder)
}
