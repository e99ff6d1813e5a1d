//! The report for a person: each failure in full, then the table of implementations against cases.

use std::fmt::{self, Display};

use super::{CaseResult, Report, Run, Status};

impl Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  rule {}: {}", self.rule, self.rule_text)?;
        let Some(evidence) = &self.evidence else { return Ok(()) };
        let place = if evidence.place.is_empty() { "before the case" } else { &evidence.place };
        writeln!(f, "  {place}: {}", evidence.problem.trim_end().replace('\n', "\n    "))?;
        for (label, frame) in [("expected:", &evidence.expected), ("actual:  ", &evidence.actual)] {
            frame.iter().try_for_each(|frame| writeln!(f, "  {label} {frame}"))?;
        }
        if !evidence.frames.is_empty() {
            writeln!(f, "  last frames:\n    {}", evidence.frames.join("\n    "))?;
        }
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for run in &self.runs {
            for result in run.cases.iter().filter(|result| result.status.fails()) {
                writeln!(f, "FAILED {} in {}\n{result}", result.name, run.name)?;
            }
        }
        for runs in self.runs.chunk_by(|one, next| one.role == next.role) {
            table(f, runs)?;
        }
        for fault in &self.faults {
            writeln!(
                f,
                "{:4} {:56} caught by {}",
                fault.rule,
                fault.name,
                fault.caught_by.as_deref().unwrap_or("NOTHING")
            )?;
        }
        self.problems.iter().try_for_each(|problem| writeln!(f, "problem: {problem}"))?;
        writeln!(f, "conformance {}", if self.passed { "passed" } else { "FAILED" })
    }
}

fn table(f: &mut fmt::Formatter<'_>, runs: &[Run]) -> fmt::Result {
    let Some(fullest) = runs.iter().max_by_key(|run| run.cases.len()).filter(|run| !run.cases.is_empty()) else {
        return Ok(());
    };
    let width = fullest.cases.iter().map(|case| case.name.len()).max().unwrap_or(0);
    let mut row = |rule: &str, name: &str, cell: &dyn Fn(&Run) -> String| {
        let cells: String = runs.iter().map(|run| format!("  {:14}", cell(run))).collect();
        writeln!(f, "{}", format!("{rule:4} {name:width$}{cells}").trim_end())
    };
    row("", "", &|run| run.name.clone())?;
    row("", "", &|run| run.language.clone())?;
    row("rule", "case", &|run| run.transport.map(|transport| transport.to_string()).unwrap_or_default())?;
    for case in &fullest.cases {
        row(&case.rule, &case.name, &|run| {
            let status = run.cases.iter().find(|result| result.name == case.name).map(|result| result.status);
            String::from(match status {
                Some(Status::Passed) => "ok",
                Some(Status::Skipped) => "-",
                Some(Status::Failed) => "FAILED",
                Some(Status::KnownFailure) => "known failure",
                Some(Status::Broken) => "BROKEN",
                None => "not run",
            })
        })?;
    }
    row("", "passed", &|run| {
        let count = |wanted: fn(Status) -> bool| run.cases.iter().filter(|result| wanted(result.status)).count();
        format!("{} of {}", count(|status| status == Status::Passed), count(|status| status != Status::Skipped))
    })?;
    writeln!(f)
}
