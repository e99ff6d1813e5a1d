//! `browser_observe`, and the view or its changes with which other tools end.

use bridge_core::Fault;
use bridge_protocol::{Capability, ObserveTool, RESULT_TOKENS, SnapshotOperation, SnapshotScope, VIEW_TOKENS};

use crate::PageLink;
use crate::memory::SeenView;
use crate::pager::Budget;
use crate::render::lines::{self, Line};
use crate::render::{diff, page, text};
use crate::visit::Visit;

/// The bound on `SnapshotOperation::watch`.
const MOST_WATCHED: usize = 5000;
const FOLLOW_UP_LIMIT_MS: u32 = 10_000;

pub(super) fn listing(scope: SnapshotScope) -> SnapshotOperation {
    SnapshotOperation {
        scope,
        target: None,
        find: None,
        whole_text: false,
        resume: None,
        changes: false,
        watch: Vec::new(),
    }
}

/// What a tool wants said of the page when it is done.
#[derive(Clone, Copy)]
pub(super) enum Report<'a> {
    View,
    Changes { acted_on: Option<&'a str> },
}

impl<L: PageLink> Visit<'_, L> {
    pub(super) async fn observe(&mut self, mut tool: ObserveTool) -> Result<(), Fault> {
        let wants_much =
            tool.full || tool.text || tool.cursor.is_some() || tool.target.is_some() || tool.max_nodes.is_some();
        let budget = Budget::of_tokens(if wants_much { RESULT_TOKENS } else { VIEW_TOKENS });
        let budget = budget.limited_to(tool.max_nodes, tool.max_chars);
        if let Some(cursor) = &tool.cursor {
            return self.go_on(cursor, budget).await;
        }
        if !tool.full && tool.find.is_none() && tool.target.is_none() {
            let operation = SnapshotOperation { whole_text: tool.text, ..listing(SnapshotScope::View) };
            return self.show(operation, Report::View, budget).await;
        }

        tool.target.iter_mut().try_for_each(|target| self.memory.refs.resolve(target))?;
        let operation = SnapshotOperation {
            target: tool.target,
            find: tool.find,
            whole_text: tool.text,
            ..listing(SnapshotScope::Page)
        };
        let snapshot = self.snapshot(operation.clone()).await?;
        self.lines.push(self.header());
        if let Some(query) = &operation.find {
            self.lines.push(match snapshot.matches.unwrap_or(snapshot.nodes.len() as u32) {
                0 => format!("no visible match for {}", text::quote(query)),
                1 => "1 match".to_owned(),
                count => format!("{count} matches"),
            });
            self.lines.extend(match snapshot.unsearched_frames {
                0 => None,
                1 => Some("1 frame could not be searched".to_owned()),
                count => Some(format!("{count} frames could not be searched")),
            });
        }
        let backlog = self.backlog_of(operation, snapshot.nodes, snapshot.resume, budget);
        self.page_out(backlog, budget, Vec::new()).await
    }

    pub(super) async fn go_on(&mut self, cursor: &str, budget: Budget) -> Result<(), Fault> {
        let backlog = self.memory.cursors.find(cursor)?;
        self.page_out(backlog, budget, Vec::new()).await
    }

    /// What `follow_up` asks for.
    pub(super) fn view_for(&self, with_changes: bool) -> SnapshotOperation {
        let mut operation = listing(SnapshotScope::View);
        if let Some(view) = self.memory.view.as_ref().filter(|_| with_changes) {
            operation.changes = true;
            operation.watch = view
                .lines
                .iter()
                .chain(&view.behind_modal)
                .filter_map(|line| line.identity.as_ref()?.handle.clone())
                .take(MOST_WATCHED)
                .collect();
        }
        operation
    }

    /// Ends a write that has already happened, so a page that can't be read now is news and not a failure.
    pub(super) async fn follow_up(&mut self, report: Report<'_>) {
        if self.is_blocked_by_dialog() || !self.can(&Capability::Snapshot) {
            return;
        }
        let operation = self.view_for(matches!(report, Report::Changes { .. }));
        self.shorten_deadline(FOLLOW_UP_LIMIT_MS);
        if let Err(fault) = self.show(operation, report, Budget::of_tokens(VIEW_TOKENS)).await {
            self.lines.push(format!("then {}", text::error_line(&text::clean_error(fault.error))));
        }
    }

    async fn show(&mut self, operation: SnapshotOperation, report: Report<'_>, budget: Budget) -> Result<(), Fault> {
        let whole_text = operation.whole_text;
        let mut snapshot = match self.early_view.take() {
            Some(view) => view,
            None => self.snapshot(operation.clone()).await?,
        };
        while let Some(resume) = snapshot.resume.take() {
            let part = self.snapshot(SnapshotOperation { resume: Some(resume), ..operation.clone() }).await?;
            snapshot.nodes.extend(part.nodes);
            (snapshot.resume, snapshot.below) = (part.resume, part.below.or(snapshot.below));
        }
        let header = self.header();
        let view = lines::render_view(snapshot.nodes, &mut self.memory.refs, budget.longest_run(), self.data.is_some());
        let changes = match (report, &self.memory.view) {
            (Report::Changes { acted_on }, Some(seen)) => {
                diff::changes(&seen.baseline(&view), &view, &snapshot.out_of_view, acted_on)
            }
            _ => None,
        };

        if changes.is_none() || self.memory.view.as_ref().is_some_and(|seen| seen.header != header) {
            self.lines.push(header.clone());
        } else if changes.as_ref().is_some_and(Vec::is_empty) {
            self.lines.push("no change in view".to_owned());
        }
        let mut footer = Vec::new();
        if changes.is_none() || !snapshot.out_of_view.is_empty() {
            let sides = [("above", snapshot.above), ("below", snapshot.below)];
            footer.extend(
                sides
                    .into_iter()
                    .filter_map(|(side, outline)| Some(page::outline(side, outline?, &mut self.memory.refs))),
            );
        }
        let shown = changes.unwrap_or_else(|| view.clone());

        self.memory.generation = self.memory.state.as_ref().and_then(|state| state.generation);
        // Later views are clipped, and would differ from an unclipped one in every long text.
        if !whole_text || self.memory.view.is_none() {
            let is_in_view = |line: &Line| line.identity.as_ref().is_some_and(|identity| !identity.offscreen);
            let lines = view.into_iter().filter(is_in_view).collect();
            self.memory.view = Some(SeenView::after(self.memory.view.take(), header, lines));
        }
        self.page_out(shown.into_iter().collect(), budget, footer).await
    }
}
