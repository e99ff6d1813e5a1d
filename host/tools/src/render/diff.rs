//! What changed between two views: `+` is new, `~` changed, `-` gone.

use std::collections::HashSet;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::lines::{Identity, Line};

const MOST_GONE_LINES: usize = 5;

/// Nothing, if so much is new that the view itself is the shorter answer.
///
/// `out_of_view` holds what is still on the page but scrolled away. Focus is news unless it is on `acted_on`.
pub fn changes(before: &[Line], after: &[Line], out_of_view: &[String], acted_on: Option<&str>) -> Option<Vec<Line>> {
    let (old, new) = (identities(before), identities(after));
    let (mut gone, mut fresh) = (Vec::new(), vec![false; new.len()]);
    for operation in capture_diff_slices(Algorithm::Myers, &contents(&old), &contents(&new)) {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        if tag != DiffTag::Equal {
            gone.extend(old_range);
            fresh[new_range].fill(true);
        }
    }
    if fresh.iter().filter(|fresh| **fresh).count() * 5 > new.len() * 4 && new.len() > MOST_GONE_LINES {
        return None;
    }

    let replaced: HashSet<_> = gone.iter().filter_map(|&index| element(old[index])).collect();
    let old_focus = old.iter().find_map(|line| line.focused.as_deref());
    let mut lines = Vec::new();
    let mut top = u32::MAX;
    for (index, (line, identity)) in after.iter().zip(&new).enumerate() {
        let took_focus =
            identity.focused.as_deref().is_some_and(|focus| Some(focus) != old_focus && Some(focus) != acted_on);
        if !fresh[index] && !took_focus {
            top = u32::MAX;
            continue;
        }
        top = top.min(line.depth);
        let is_new = fresh[index] && !element(identity).is_some_and(|element| replaced.contains(&element));
        let indent = " ".repeat((line.depth - top) as usize);
        lines.push(Line {
            text: format!("{} {indent}{}", if is_new { '+' } else { '~' }, line.text.trim_start()),
            ..line.clone()
        });
    }

    // What a modal hides is not gone.
    if !new.iter().zip(&fresh).any(|(line, fresh)| *fresh && line.modal) {
        let arrived = new.iter().zip(&fresh).filter(|(_, fresh)| **fresh).map(|(line, _)| *line);
        let (elements, texts): (HashSet<_>, HashSet<_>) = arrived.map(|line| (element(line), label(line))).unzip();
        gone.retain(|&index| {
            let line = old[index];
            let scrolled_away = line.handle.as_ref().is_some_and(|handle| out_of_view.contains(handle));
            let is_replaced =
                element(line).is_some() && elements.contains(&element(line)) || texts.contains(&label(line));
            // A container with no name is only listed for what it holds.
            !scrolled_away && !is_replaced && line.content != line.role
        });
        lines.extend(gone.iter().take(MOST_GONE_LINES).map(|&index| format!("- {}", label(old[index])).into()));
        lines.extend(
            gone.get(MOST_GONE_LINES..)
                .filter(|rest| !rest.is_empty())
                .map(|rest| format!("- and {} more", rest.len()).into()),
        );
    }
    Some(lines)
}

fn identities(lines: &[Line]) -> Vec<&Identity> {
    lines.iter().filter_map(|line| line.identity.as_ref()).collect()
}

fn contents<'a>(lines: &[&'a Identity]) -> Vec<&'a str> {
    lines.iter().map(|line| line.content.as_str()).collect()
}

fn element(line: &Identity) -> Option<(&str, &str)> {
    Some((line.handle.as_deref()?, &line.role))
}

/// The line without its refs, which would only invite a stale call.
fn label(line: &Identity) -> String {
    let mut parts = line.content.split(" [e");
    let mut label = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once(']').filter(|(number, _)| number.parse::<u32>().is_ok()) {
            Some((_, rest)) => label.push_str(rest),
            None => label.extend([" [e", part]),
        }
    }
    label
}
