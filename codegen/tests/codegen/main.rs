mod breaking;
mod mistakes;
mod output;

use bridge_codegen::schema::{Mistake, Protocol};

const SAMPLE: &str = include_str!("sample/sample.json");

/// The sample with each `before` turned into its `after`.
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(SAMPLE.to_owned(), |text, (before, after)| {
        assert!(text.contains(before), "the sample has no {before}");
        text.replace(before, after)
    })
}

fn parse(text: &str) -> Result<Protocol, Mistake> {
    Protocol::parse(&[("sample.json".into(), text.into())])
}
