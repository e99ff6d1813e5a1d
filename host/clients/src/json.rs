//! Edits JSON in place, keeping comments and layout.

use bridge_system::JSON_DIALECT;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};

/// Runs `edit` on the file's top-level object. A file without one gains it only if something is put there.
pub fn edit<T>(text: &mut String, edit: impl FnOnce(&CstObject) -> Result<T, String>) -> Result<T, String> {
    let root = CstRootNode::parse(text, &JSON_DIALECT).map_err(|error| format!("{error}. Correct it."))?;
    let existing = root.value();
    let top = match &existing {
        Some(value) => value.as_object().ok_or_else(|| mistake(value, "The file must hold an object"))?,
        None => root.object_value_or_set(),
    };
    let outcome = edit(&top)?;
    if existing.is_some() || !top.properties().is_empty() {
        *text = root.to_string();
    }
    Ok(outcome)
}

pub fn mistake(node: &CstNode, problem: &str) -> String {
    let upward = std::iter::once(node.clone()).chain(node.ancestors().map(CstNode::from));
    let breaks_before = |node: CstNode| -> usize {
        node.previous_siblings().map(|sibling| sibling.to_string().matches('\n').count()).sum()
    };
    format!("{problem} on line {}. Correct it.", 1 + upward.map(breaks_before).sum::<usize>())
}

/// Clients read the last of two equal keys, and an edit to either could surprise.
pub fn property(object: &CstObject, name: &str) -> Result<Option<CstObjectProp>, String> {
    let mut named = object.properties().into_iter().filter(|found| found.decoded_name().as_deref() == Some(name));
    match (named.next(), named.next()) {
        (_, Some(second)) => Err(mistake(&second.into(), &format!("{name:?} is given a second time"))),
        (first, None) => Ok(first),
    }
}

/// `null` counts as absent.
fn value(object: &CstObject, name: &str) -> Result<Option<CstNode>, String> {
    Ok(property(object, name)?.and_then(|found| found.value()).filter(|value| value.as_null_keyword().is_none()))
}

pub fn object(parent: &CstObject, name: &str) -> Result<Option<CstObject>, String> {
    let cast =
        |value: CstNode| value.as_object().ok_or_else(|| mistake(&value, &format!("{name:?} must be an object")));
    value(parent, name)?.map(cast).transpose()
}

pub fn array(parent: &CstObject, name: &str) -> Result<Option<CstArray>, String> {
    let cast = |value: CstNode| value.as_array().ok_or_else(|| mistake(&value, &format!("{name:?} must be a list")));
    value(parent, name)?.map(cast).transpose()
}

pub fn object_or_new(parent: &CstObject, name: &str) -> Result<CstObject, String> {
    Ok(object(parent, name)?.unwrap_or_else(|| parent.object_value_or_set(name)))
}

pub fn text_of(node: &CstNode) -> Option<String> {
    node.as_string_lit()?.decoded_value().ok()
}

pub fn text(object: &CstObject, name: &str) -> Option<String> {
    text_of(&object.get(name)?.value()?)
}

pub fn set_text(object: &CstObject, name: &str, wanted: &str) -> Result<(), String> {
    match property(object, name)? {
        Some(_) if text(object, name).as_deref() == Some(wanted) => {}
        Some(existing) => existing.set_value(wanted.into()),
        None => drop(object.append(name, wanted.into())),
    }
    Ok(())
}

pub fn record<const N: usize>(fields: [(&str, CstInputValue); N]) -> CstInputValue {
    CstInputValue::Object(fields.map(|(name, value)| (name.to_owned(), value)).into())
}

/// Whether an object or list holds neither values nor comments.
pub fn is_hollow(node: &CstNode) -> bool {
    node.children().iter().all(|child| child.is_token() || child.is_whitespace() || child.is_newline())
}

/// Takes a property out if its value is hollow, unless a comment would go with it.
pub fn prune(parent: &CstObject, name: &str) {
    if let Some(property) = parent.get(name).filter(|found| found.value().is_some_and(|value| is_hollow(&value))) {
        let node = CstNode::from(property);
        if node.leading_comments_same_line().chain(node.trailing_comments_same_line()).next().is_none() {
            node.remove();
        }
    }
}
