//! The report for a CI system.

use super::{Report, Status};

impl Report {
    pub fn to_junit(&self) -> String {
        let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
        for run in &self.runs {
            let cases = run.cases.iter().map(|result| {
                let element = match result.status {
                    Status::Passed => None,
                    Status::Skipped | Status::KnownFailure => Some("skipped"),
                    Status::Failed => Some("failure"),
                    Status::Broken => Some("error"),
                };
                (result.name.as_str(), result.seconds, element, result.to_string())
            });
            out += &suite(&run.name, cases.collect());
        }
        if !self.problems.is_empty() {
            out += &suite(
                "run",
                self.problems.iter().map(|text| (text.as_str(), 0.0, Some("failure"), text.clone())).collect(),
            );
        }
        out + "</testsuites>\n"
    }
}

/// Each case is its name, its time, the element that says how it didn't pass, and why.
fn suite(name: &str, cases: Vec<(&str, f64, Option<&str>, String)>) -> String {
    let count = |wanted| cases.iter().filter(|(_, _, element, _)| *element == Some(wanted)).count();
    let (name, tests) = (escaped(name), cases.len());
    let (failures, errors, skipped) = (count("failure"), count("error"), count("skipped"));
    let mut out = format!(
        "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{skipped}\">\n"
    );
    for (case, seconds, element, why) in &cases {
        let inner = element.map(|element| format!("<{element}>{}</{element}>", escaped(why))).unwrap_or_default();
        out += &format!(
            "    <testcase classname=\"{name}\" name=\"{}\" time=\"{seconds:.3}\">{inner}</testcase>\n",
            escaped(case)
        );
    }
    out + "  </testsuite>\n"
}

fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
