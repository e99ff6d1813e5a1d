use bridge_system::browser::DISPLAY_VARIABLES;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value, value};

use super::{NAME, NAME_IS_TAKEN, SUBCOMMAND};
use crate::Launch;
use crate::launch::HOME_VARIABLE;

pub fn add(text: &mut String, key: &str, launch: &Launch) -> Result<Option<String>, String> {
    let parsed = parse(text, key)?;
    let existing = parsed.get(key).and_then(|servers| servers.get(NAME));
    if let Some(other) = existing.filter(|entry| !is_ours(entry)) {
        return Err(mistake(text, other.span(), NAME_IS_TAKEN));
    }
    let is_new = existing.is_none();
    Ok(edit(text, parsed.into_mut(), |document| {
        if is_new {
            append_entry(document, key, launch);
        }
        let entry = document[key][NAME].as_table_like_mut()?;
        set_text(entry, "command", &launch.binary);
        for (name, wanted) in &launch.variables {
            set_text(entry.entry("env").or_insert(value(InlineTable::new())).as_table_like_mut()?, name, wanted);
        }
        Some(entry.get("env")?.get(HOME_VARIABLE)?.as_str()?.to_owned())
    }))
}

pub fn remove(text: &mut String, key: &str) -> Result<bool, String> {
    let parsed = parse(text, key)?;
    if !parsed.get(key).and_then(|servers| servers.get(NAME)).is_some_and(is_ours) {
        return Ok(false);
    }
    Ok(edit(text, parsed.into_mut(), |document| {
        if let Some(Item::Table(entry)) = document[key].as_table_like_mut().and_then(|servers| servers.remove(NAME)) {
            keep_comments_above(&entry, document);
        }
        true
    }))
}

fn parse(text: &str, key: &str) -> Result<Document<String>, String> {
    let parsed =
        Document::parse(text.to_owned()).map_err(|error| mistake(text, error.span(), error.message().trim_end()))?;
    let servers = parsed.get(key);
    let variables = servers.and_then(|servers| servers.get(NAME)?.get("env"));
    for (name, item) in [(key, servers), ("env", variables)] {
        if let Some(item) = item.filter(|item| !item.is_table_like()) {
            return Err(mistake(text, item.span(), &format!("{name:?} must be a table")));
        }
    }
    Ok(parsed)
}

fn mistake(text: &str, span: Option<std::ops::Range<usize>>, problem: &str) -> String {
    let before = &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len())];
    format!("{problem} on line {}. Correct it.", 1 + before.iter().filter(|&&byte| byte == b'\n').count())
}

/// The library ends every line with LF alone.
fn edit<T>(text: &mut String, mut document: DocumentMut, edit: impl FnOnce(&mut DocumentMut) -> T) -> T {
    let before = document.to_string();
    let outcome = edit(&mut document);
    let after = document.to_string();
    if after != before {
        *text = if text.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after };
    }
    outcome
}

fn is_ours(entry: &Item) -> bool {
    entry.get("args").and_then(|arguments| arguments.as_array()?.get(0)?.as_str()) == Some(SUBCOMMAND)
}

fn append_entry(document: &mut DocumentMut, key: &str, launch: &Launch) {
    let mut entry = Table::new();
    entry["command"] = value(&launch.binary);
    entry["args"] = value(Array::from_iter([SUBCOMMAND]));
    // Codex hands a server few variables, and without these a scratch page has no window.
    entry["env_vars"] = value(Array::from_iter(DISPLAY_VARIABLES));
    if !document.get(key).is_some_and(Item::is_inline_table) {
        // Below the file's last comments, which may be settings of the table above that are turned off.
        let last_comments = raw(Some(document.trailing())).trim_end().to_owned();
        let gap = if document.is_empty() && last_comments.is_empty() { "" } else { "\n" };
        let line_end = if last_comments.is_empty() { "" } else { "\n" };
        entry.decor_mut().set_prefix([&last_comments, line_end, gap].concat());
        entry.set_position(Some(isize::MAX));
        document.set_trailing("");
    }
    let mut unnamed = Table::new();
    unnamed.set_implicit(true);
    if let Some(servers) = document.entry(key).or_insert(Item::Table(unnamed)).as_table_like_mut() {
        servers.insert(NAME, Item::Table(entry));
    }
}

fn set_text(table: &mut dyn TableLike, name: &str, wanted: &str) {
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(existing) if existing.as_str() == Some(wanted) => {}
        Some(existing) => {
            let comments = existing.decor().clone();
            *existing = Value::from(wanted);
            *existing.decor_mut() = comments;
        }
        None => drop(table.insert(name, value(wanted))),
    }
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The library counts all comments above a header as that table's, so they are handed to what follows it.
fn keep_comments_above(removed: &Table, document: &mut DocumentMut) {
    let comments = raw(removed.decor().prefix()).trim_end();
    if comments.is_empty() {
        return;
    }
    let mut next = None;
    EachTable(|table: &mut Table| {
        next = next.into_iter().chain(table.position().filter(|&position| Some(position) > removed.position())).min();
    })
    .visit_document_mut(document);
    if next.is_none() {
        let trailing = format!("{comments}\n{}", raw(Some(document.trailing())));
        return document.set_trailing(trailing);
    }
    EachTable(|table: &mut Table| {
        if table.position() == next {
            let prefix = format!("{comments}\n{}", raw(table.decor().prefix()));
            table.decor_mut().set_prefix(prefix);
        }
    })
    .visit_document_mut(document);
}

struct EachTable<F>(F);

impl<F: FnMut(&mut Table)> VisitMut for EachTable<F> {
    fn visit_table_mut(&mut self, table: &mut Table) {
        (self.0)(table);
        visit_mut::visit_table_mut(self, table);
    }
}
