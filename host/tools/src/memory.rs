//! What the host remembers between one agent's calls on one page. It is dropped with the grant.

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
