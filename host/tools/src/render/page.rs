//! The lines about a page as a whole.

use bridge_protocol::{BuildError, ElementDetail, OpenDialog, Outline, PageState};

use super::text::{address, clip, quote, word};
use super::{element, lines, mask};
use crate::refs::Refs;

pub fn header(alias: &str, state: Option<&PageState>) -> String {
    let Some(state) = state else { return alias.to_owned() };
    let generation =
        state.generation.filter(|generation| *generation > 0).map(|generation| format!(" generation {generation}"));
    let loading = if state.loading { " still loading" } else { "" };
    format!(
        "{alias} {} {}{}{loading}",
        quote(&clip(&state.title, 200)),
        address(&state.url),
        generation.unwrap_or_default()
    )
}

pub fn build_error(error: &BuildError) -> String {
    let line = error.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = error.file.as_ref().map(|file| format!(" at {}{line}", address(file))).unwrap_or_default();
    format!("build error{place}: {}", quote(&clip(&mask::log(&error.message), 600)))
}

pub fn dialog(dialog: &OpenDialog) -> String {
    let default = dialog
        .default_text
        .as_ref()
        .filter(|text| !text.is_empty())
        .map(|text| format!(" = {}", quote(&clip(text, 200))));
    let (kind, message) = (word(dialog.kind.as_str()), quote(&clip(&dialog.message, 1000)));
    format!("{kind} dialog {message}{} blocks the page: answer with the dialog action", default.unwrap_or_default())
}

pub fn picked(element: ElementDetail, refs: &mut Refs) -> String {
    let source = element::source(&element).map(|source| format!(", {source}")).unwrap_or_default();
    format!("the person picked: {}{source}", lines::with_ref(element.node, refs))
}

pub fn outline(side: &str, outline: Outline, refs: &mut Refs) -> String {
    let screens = outline.screens.ceil().max(1.0);
    let reach = format!("{side}, {screens} more screen{}", if screens > 1.0 { "s" } else { "" });
    let mut landmarks: Vec<String> = outline.nodes.into_iter().map(|node| lines::with_ref(node, refs)).collect();
    landmarks.extend(outline.more.then(|| "…".to_owned()));
    let listed = if landmarks.is_empty() { String::new() } else { format!(": {}", landmarks.join(", ")) };
    format!("{reach}{listed}")
}
