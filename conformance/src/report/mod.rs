//! What a run found, and whether that is a pass.

mod junit;
mod text;

use std::collections::BTreeSet;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cases::{Case, Role};
use crate::play::Ending;
use crate::transport::Transport;

/// The result of a conformance run.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub passed: bool,
    pub runs: Vec<Run>,
    pub faults: Vec<FaultResult>,
    /// What fails the run, apart from failed cases.
    pub problems: Vec<String>,
    #[serde(skip)]
    pub covered: BTreeSet<String>,
}

/// One implementation's cases.
#[derive(Serialize, JsonSchema)]
pub struct Run {
    pub name: String,
    pub role: Role,
    pub language: String,
    pub transport: Option<Transport>,
    pub cases: Vec<CaseResult>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaseResult {
    pub name: String,
    pub rule: String,
    pub rule_text: String,
    pub status: Status,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Passed,
    /// It needs a capability that the implementation does not declare.
    Skipped,
    Failed,
    /// It failed, and the known-failing list says so.
    KnownFailure,
    /// The case could not begin. No list excuses that.
    Broken,
}

/// Why a case failed.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Evidence {
    /// The step, as `file:line` under conformance/.
    pub place: String,
    pub problem: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The last frames, oldest first.
    pub frames: Vec<String>,
}

/// A deliberately faulty implementation.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FaultResult {
    pub name: String,
    pub rule: String,
    pub caught_by: Option<String>,
}

impl CaseResult {
    pub fn new(case: &Case, rule_text: &str, ending: Ending, took: Duration) -> Self {
        let (status, evidence) = match ending {
            Ending::Passed => (Status::Passed, None),
            Ending::Skipped => (Status::Skipped, None),
            Ending::Failed(evidence) => (Status::Failed, Some(evidence)),
            Ending::Broken(problem) => (Status::Broken, Some(Evidence { problem, ..Evidence::default() })),
        };
        let (name, rule) = (case.name.clone(), case.rule.clone());
        CaseResult { name, rule, rule_text: rule_text.into(), status, seconds: took.as_secs_f64(), evidence }
    }
}

impl Status {
    pub fn fails(self) -> bool {
        matches!(self, Status::Failed | Status::Broken)
    }
}

impl Report {
    /// Takes a list of case names, one a line, with `#` comments. An entry that is no longer true fails the run.
    pub fn excuse(&mut self, known_failing: &str, all_cases: &[Case]) {
        let entries = known_failing.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split('#').next());
        for name in entries.map(str::trim).filter(|name| !name.is_empty()) {
            if all_cases.iter().all(|case| case.name != name) {
                self.problems.push(format!("the known-failing list names {name}, and there is no such case"));
            }
            for result in self.runs.iter_mut().flat_map(|run| &mut run.cases).filter(|result| result.name == name) {
                match result.status {
                    Status::Failed => result.status = Status::KnownFailure,
                    Status::Passed | Status::Skipped => {
                        self.problems.push(format!("{name} no longer fails; take it off the known-failing list"));
                    }
                    Status::KnownFailure | Status::Broken => {}
                }
            }
        }
    }

    pub fn conclude(&mut self) {
        let statuses: Vec<_> = self.runs.iter().flat_map(|run| &run.cases).map(|result| result.status).collect();
        if statuses.iter().all(|status| *status == Status::Skipped) {
            self.problems.push("nothing was checked: no case fits the filter and the declared capabilities".into());
        }
        for fault in self.faults.iter().filter(|fault| fault.caught_by.is_none()) {
            self.problems.push(format!("no case of rule {} caught the {}", fault.rule, fault.name));
        }
        self.passed = self.problems.is_empty() && !statuses.iter().any(|status| status.fails());
    }
}
