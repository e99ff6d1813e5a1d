//! Compares our table of tools with what the service offers today.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{SEARCH_TOOL, TOOLS, Tool};
use crate::api::{Repeat, formula_path};
use crate::shape::{is_required, property_names, strings};
use crate::{CancellationToken, Code, Kimi, Result};

/// The service has no list of its formulas, so only those that it once documented can be seen to come back.
const WITHDRAWN: [&str; 2] = ["quickjs", "code-runner"];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Same,
    Changed,
    /// In our table, but not at the service.
    Gone,
    /// At the service, but not in our table.
    New,
    /// In neither.
    Absent,
}

#[derive(Serialize)]
pub struct Finding {
    pub formula: &'static str,
    pub standing: Standing,
    pub differences: Vec<String>,
}

#[derive(Deserialize)]
struct Listing {
    tools: Vec<Value>,
}

impl Kimi {
    /// Runs nothing, so it is free.
    pub async fn audit(&self, cancel: &CancellationToken) -> Result<Vec<Finding>> {
        let (api, budget) = (self.api().await?, self.tools_budget(cancel));
        let mut formulas: BTreeMap<&str, Vec<&Tool>> = WITHDRAWN.map(|formula| (formula, Vec::new())).into();
        for tool in TOOLS.iter().chain([&*SEARCH_TOOL]) {
            formulas.entry(&tool.formula).or_default().push(tool);
        }
        let mut findings = Vec::new();
        for (formula, ours) in formulas {
            let path = formula_path(formula, "tools");
            let (standing, differences) =
                match api.send(|| api.request(Method::GET, &path), Repeat::Freely, &budget).await {
                    Ok(listing) => match compare(&ours, &listing) {
                        differences if ours.is_empty() => (Standing::New, differences),
                        differences if differences.is_empty() => (Standing::Same, differences),
                        differences => (Standing::Changed, differences),
                    },
                    Err(error) if error.code != Code::UnknownFormula => return Err(error),
                    Err(_) => (if ours.is_empty() { Standing::Absent } else { Standing::Gone }, Vec::new()),
                };
            findings.push(Finding { formula, standing, differences });
        }
        Ok(findings)
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let standing = match self.standing {
            Standing::Same => "matches",
            Standing::Changed => "changed",
            Standing::Gone => "gone from the service",
            Standing::New => "new at the service, not offered here",
            Standing::Absent => "withdrawn, as expected",
        };
        write!(formatter, "{:<15}{standing}", self.formula)?;
        self.differences.iter().try_for_each(|difference| write!(formatter, "\n  {difference}"))
    }
}

fn compare(ours: &[&Tool], listing: &Listing) -> Vec<String> {
    let mut theirs = functions(listing);
    let mut differences = Vec::new();
    for tool in ours {
        let names: Vec<String> = match &tool.parameters["properties"]["function"]["enum"] {
            Value::Null => vec![tool.function.clone()],
            operators => strings(operators).map(|operator| format!("{}.{operator}", tool.function)).collect(),
        };
        for name in names {
            match theirs.remove(&name) {
                None => differences.push(format!("function {name} is gone")),
                Some(parameters) if name == tool.function => differences.extend(compare_parameters(tool, parameters)),
                // An operator's arguments pass through unchecked, so they cannot be out of date.
                Some(_) => {}
            }
        }
    }
    differences.extend(theirs.keys().map(|name| format!("function {name} is new")));
    differences
}

/// Each function's parameters, under the name that a fiber calls it by.
fn functions(listing: &Listing) -> BTreeMap<String, &Value> {
    let name = |entry: &Value| entry["name"].as_str().unwrap_or_default().to_owned();
    let mut functions = BTreeMap::new();
    for tool in &listing.tools {
        if let Some(function) = tool.get("function") {
            functions.insert(name(function), &function["parameters"]);
        }
        for function in tool["_plugin"]["functions"].as_array().into_iter().flatten() {
            functions.insert(format!("{}.{}", name(&tool["_plugin"]), name(function)), &function["parameters"]);
        }
    }
    functions
}

fn compare_parameters(tool: &Tool, theirs: &Value) -> Vec<String> {
    let ours = &tool.parameters;
    let choices = |field: &Value| strings(&field["enum"]).map(str::to_owned).collect::<BTreeSet<_>>();
    let names: BTreeSet<&str> = property_names(ours).chain(property_names(theirs)).collect();
    let difference = |name: &str| {
        let change = match (ours["properties"].get(name), theirs["properties"].get(name)) {
            // The search's filter by subject, which we leave at its default.
            (None, _) if name == "classes" && !is_required(theirs, name) => return None,
            (None, _) => "is new",
            (_, None) => "is gone",
            (Some(our), Some(their)) if our["type"] != their["type"] => "has another type",
            (Some(our), Some(their)) if choices(our) != choices(their) => "has other choices",
            _ if is_required(theirs, name) && !is_required(ours, name) => "is now required",
            _ => return None,
        };
        Some(format!("parameter {name} of {} {change}", tool.function))
    };
    names.into_iter().filter_map(difference).collect()
}
