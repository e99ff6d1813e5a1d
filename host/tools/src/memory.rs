//! What the host remembers between one agent's calls on one page. It is dropped with the grant.

use std::borrow::Cow;

use bridge_protocol::PageState;

use crate::pager::Cursors;
use crate::refs::{RefCounter, Refs};
use crate::render::lines::Line;
use crate::stacks::SourceMaps;

pub struct Memory {
    pub(crate) refs: Refs,
    pub(crate) cursors: Cursors,
    pub(crate) source_maps: SourceMaps,
    /// The page as of the last answer.
    pub(crate) state: Option<PageState>,
    /// The view that the agent last read, which changes are measured from.
    pub(crate) view: Option<SeenView>,
    /// The generation of the last view, or of the first answer.
    pub(crate) generation: Option<u32>,
}

pub(crate) struct SeenView {
    pub header: String,
    pub lines: Vec<Line>,
    /// The view before a modal hid it. It is no news when the modal closes.
    pub behind_modal: Vec<Line>,
}

impl SeenView {
    pub fn after(previous: Option<Self>, header: String, lines: Vec<Line>) -> Self {
        let previous = previous.filter(|_| lines.iter().any(Line::is_modal));
        let behind_modal =
            previous.map(|seen| if seen.lines.iter().any(Line::is_modal) { seen.behind_modal } else { seen.lines });
        Self { header, lines, behind_modal: behind_modal.unwrap_or_default() }
    }

    /// What a new view is compared with.
    pub fn baseline(&self, view: &[Line]) -> Cow<'_, [Line]> {
        if self.behind_modal.is_empty() || view.iter().any(Line::is_modal) {
            return Cow::Borrowed(&self.lines);
        }
        self.behind_modal.iter().chain(self.lines.iter().filter(|line| line.is_modal())).cloned().collect()
    }
}

impl Memory {
    pub fn new(agent: RefCounter, page: RefCounter) -> Self {
        Self {
            refs: Refs::new([agent, page]),
            cursors: Cursors::default(),
            source_maps: SourceMaps::default(),
            state: None,
            view: None,
            generation: None,
        }
    }

    pub(crate) fn note(&mut self, state: PageState) {
        if self.state.as_ref().is_some_and(|known| known.document != state.document) {
            self.refs.forget_document();
            self.cursors.clear();
            self.source_maps = SourceMaps::default();
            self.view = None;
        }
        self.generation = self.generation.or(state.generation);
        self.state = Some(state);
    }
}
