//! One inspected element.

use bridge_protocol::{ElementDetail, NodeState, Pair, SECRET_MASK};

use super::text::{address, clip, quote, word};
use super::{lines, mask};
use crate::refs::Refs;

const LONGEST_ATTRIBUTE: usize = 300;

pub fn mask(element: &mut ElementDetail) {
    mask::node(&mut element.node);
    let is_secret = element.node.states.contains(&NodeState::Secret);
    for Pair { name, value } in element.attributes.iter_mut().chain(&mut element.styles) {
        if is_secret && name == "value" {
            SECRET_MASK.clone_into(value);
        }
        mask::in_place(value);
    }
    element.text.iter_mut().for_each(mask::in_place);
}

pub fn source(element: &ElementDetail) -> Option<String> {
    let component = element.component.as_ref().map(|component| format!(" in {}", word(component)));
    Some(format!("source {}{}", address(element.source.as_ref()?), component.unwrap_or_default()))
}

pub fn describe(element: &ElementDetail, refs: &mut Refs) -> Vec<String> {
    let attribute = |pair: &Pair| format!(" {}={}", word(&pair.name), quote(&clip(&pair.value, LONGEST_ATTRIBUTE)));
    let mut details =
        vec![format!("<{}{}>", word(&element.tag), element.attributes.iter().map(attribute).collect::<String>())];
    if let Some(text) =
        element.text.as_ref().filter(|text| !text.is_empty() && element.node.name.as_ref() != Some(text))
    {
        let rest = element.text_clipped.map(|clipped| format!(" +{clipped}: observe this target with `text` for all"));
        details.push(format!("text {}{}", quote(text), rest.unwrap_or_default()));
    }
    let visibility = match (element.visible, element.in_view) {
        (false, _) => "hidden",
        (true, true) => "visible",
        (true, false) => "visible, out of view",
    };
    let round = |length: f64| (length * 10.0).round() / 10.0;
    details.push(match &element.rect {
        Some(rect) => {
            format!("box {},{} {}x{} {visibility}", round(rect.x), round(rect.y), round(rect.width), round(rect.height))
        }
        None => visibility.to_owned(),
    });
    details.extend(source(element));
    details.extend(
        element.styles.iter().map(|style| format!("{}: {}", word(&style.name), quote(&clip(&style.value, 1000)))),
    );
    let details = details.into_iter().map(|detail| format!("  {detail}"));
    std::iter::once(lines::with_ref(element.node.clone(), refs)).chain(details).collect()
}
