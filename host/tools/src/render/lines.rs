//! A flat list of nodes as lines: one for each node, and one for a whole table row.

use std::fmt::Write;

use bridge_protocol::{NodeState, PageNode};

use super::mask;
use super::text::{quote, word};
use crate::refs::Refs;

const CELL_ROLES: [&str; 4] = ["cell", "gridcell", "columnheader", "rowheader"];
/// A row with more in it is a layout, and reads better as a tree.
const MOST_NODES_IN_A_ROW: usize = 120;
const DEEPEST_INDENT: u32 = 12;

#[derive(Clone, Default)]
pub struct Line {
    pub text: String,
    pub depth: u32,
    pub clipped: bool,
    /// The line's nodes with refs for handles, if the caller wants data.
    pub nodes: Vec<PageNode>,
    /// Set for the lines of a view, so that the next view can be compared with it.
    pub identity: Option<Identity>,
}

#[derive(Clone)]
pub struct Identity {
    pub handle: Option<String>,
    pub role: String,
    /// The line without what comes and goes as the agent moves about: indent, focus and being out of view.
    pub content: String,
    pub focused: Option<String>,
    pub offscreen: bool,
    pub modal: bool,
}

impl Line {
    pub fn is_modal(&self) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.modal)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

pub fn render(nodes: Vec<PageNode>, refs: &mut Refs, longest_run: usize, with_data: bool) -> Vec<Line> {
    groups(&prepare(nodes, longest_run), longest_run).map(|group| line(group, refs, with_data)).collect()
}

pub fn render_view(nodes: Vec<PageNode>, refs: &mut Refs, longest_run: usize, with_data: bool) -> Vec<Line> {
    let nodes = prepare(nodes, longest_run);
    groups(&nodes, longest_run)
        .map(|group| Line { identity: Some(identify(group, refs)), ..line(group, refs, with_data) })
        .collect()
}

pub fn bare_node(role: &str, name: Option<String>, handle: Option<String>) -> PageNode {
    let (depth, actionable, value, states, options, more_options, clipped, context) = Default::default();
    PageNode {
        depth,
        role: role.to_owned(),
        name,
        handle,
        actionable,
        value,
        states,
        options,
        more_options,
        clipped,
        context,
        hint: None,
    }
}

/// One node's line, with a ref even if it is not a control.
pub fn with_ref(mut node: PageNode, refs: &mut Refs) -> String {
    mask::node(&mut node);
    let mut out = String::new();
    write_node(&mut out, &PageNode { actionable: true, ..node }, refs, &[]);
    out
}

/// The node as an agent may have it: with its ref where the provider's handle was.
pub fn as_data(node: &PageNode, refs: &mut Refs) -> PageNode {
    let handle = node.handle.as_ref().filter(|_| node.actionable).map(|handle| format!("e{}", refs.number(handle)));
    PageNode { handle, ..node.clone() }
}

/// Where the last row starts if it may go on past these nodes, else their end.
pub fn start_of_open_row(nodes: &[PageNode]) -> usize {
    let tail = nodes.len().saturating_sub(MOST_NODES_IN_A_ROW);
    let row = (tail..nodes.len()).rfind(|&index| nodes[index].role == "row");
    row.filter(|&row| nodes[row + 1..].iter().all(|node| node.depth > nodes[row].depth)).unwrap_or(nodes.len())
}

/// Masks the nodes, and lets a very long text or value go on in `text` nodes of its own.
fn prepare(nodes: Vec<PageNode>, longest_run: usize) -> Vec<PageNode> {
    let mut prepared = Vec::with_capacity(nodes.len());
    for mut node in nodes {
        mask::node(&mut node);
        let depth = node.depth + u32::from(node.role != "text");
        let long = if node.value.is_some() { &mut node.value } else { &mut node.name };
        let Some(whole) = long.take_if(|text| text.len() > longest_run) else {
            prepared.push(node);
            continue;
        };
        let mut runs = split_runs(&whole, longest_run).map(str::to_owned);
        *long = runs.next();
        let (clipped, handle) = (node.clipped.take(), node.handle.clone());
        prepared.push(node);
        prepared.extend(runs.map(|run| PageNode { depth, ..bare_node("text", Some(run), handle.clone()) }));
        if let Some(last) = prepared.last_mut() {
            last.clipped = clipped;
        }
    }
    prepared
}

fn split_runs(mut text: &str, longest: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let limit = text.char_indices().nth(longest.max(1)).map(|(end, _)| end);
        let end = limit.map_or(text.len(), |limit| text[..limit].rfind([' ', '\n']).map_or(limit, |space| space + 1));
        let (run, rest) = text.split_at(end);
        text = rest;
        (!run.is_empty()).then_some(run)
    })
}

fn groups(mut nodes: &[PageNode], longest_run: usize) -> impl Iterator<Item = &[PageNode]> {
    std::iter::from_fn(move || {
        let (first, after) = nodes.split_first()?;
        let (group, rest) =
            nodes.split_at(1 + if first.role == "row" { inline_length(first, after, longest_run) } else { 0 });
        nodes = rest;
        Some(group)
    })
}

fn inline_length(row: &PageNode, after: &[PageNode], longest_run: usize) -> usize {
    let inside = &after[..after.iter().take(MOST_NODES_IN_A_ROW).take_while(|node| node.depth > row.depth).count()];
    let bytes: usize = inside.iter().flat_map(|node| [&node.name, &node.value]).flatten().map(String::len).sum();
    let fits = inside.len() < MOST_NODES_IN_A_ROW && bytes <= longest_run;
    if fits && inside.iter().all(|node| node.role != "row") { inside.len() } else { 0 }
}

fn line(group: &[PageNode], refs: &mut Refs, with_data: bool) -> Line {
    let depth = group[0].depth;
    // One space joins the word after it in a token; a second would cost one on every line.
    let mut text = " ".repeat(depth.min(DEEPEST_INDENT) as usize);
    write_group(&mut text, group, refs, &[]);
    let nodes = if with_data { group.iter().map(|node| as_data(node, refs)).collect() } else { Vec::new() };
    Line { text, depth, clipped: group.iter().any(|node| node.clipped.is_some()), nodes, identity: None }
}

fn identify(group: &[PageNode], refs: &mut Refs) -> Identity {
    let mut content = String::new();
    write_group(&mut content, group, refs, &[NodeState::Focused, NodeState::Offscreen]);
    let first = &group[0];
    Identity {
        handle: first.handle.clone(),
        role: first.role.clone(),
        content,
        focused: group
            .iter()
            .find(|node| node.states.contains(&NodeState::Focused))
            .and_then(|node| node.handle.clone()),
        offscreen: first.states.contains(&NodeState::Offscreen),
        modal: first.states.contains(&NodeState::Modal),
    }
}

fn write_group(out: &mut String, group: &[PageNode], refs: &mut Refs, omitted: &[NodeState]) {
    write_node(out, &group[0], refs, omitted);
    for (index, node) in group.iter().enumerate().skip(1) {
        let is_cell = CELL_ROLES.contains(&node.role.as_str());
        if is_cell && index > 1 {
            out.push_str(" |");
        }
        // Inside a row, `cell` and `text` go without saying.
        if !is_cell && node.role != "text" {
            out.push(' ');
            out.push_str(&word(&node.role));
        }
        write_details(out, node, refs, omitted);
    }
}

fn write_node(out: &mut String, node: &PageNode, refs: &mut Refs, omitted: &[NodeState]) {
    out.push_str(&word(&node.role));
    write_details(out, node, refs, omitted);
}

fn write_details(out: &mut String, node: &PageNode, refs: &mut Refs, omitted: &[NodeState]) {
    if let Some(name) = node.name.as_ref().filter(|name| !name.is_empty()) {
        _ = write!(out, " {}", quote(name));
    }
    if let Some(handle) = node.handle.as_ref().filter(|_| node.actionable) {
        _ = write!(out, " [e{}]", refs.number(handle));
    }
    if let Some(value) = node.value.as_ref().filter(|value| !value.is_empty()) {
        _ = write!(out, " = {}", quote(value));
    }
    if let Some(clipped) = node.clipped {
        _ = write!(out, " +{clipped}");
    }
    for state in node.states.iter().filter(|state| !omitted.contains(state)) {
        _ = write!(out, " {}", word(state.as_str()));
    }
    if !node.options.is_empty() {
        _ = write!(out, " options {}", node.options.iter().map(|label| quote(label)).collect::<Vec<_>>().join(","));
    }
    if let Some(more) = node.more_options.filter(|more| *more > 0) {
        _ = write!(out, " and {more} more");
    }
    if let Some(hint) = &node.hint {
        _ = write!(out, " hint {}", quote(hint));
    }
    if let Some(context) = &node.context {
        _ = write!(out, " near {}", quote(context));
    }
}
