//! A target as a person types it.

use bridge_protocol::Target;

/// `e12`, `text=Sign in`, `button=Save` or `button "Save"` as an observation prints it; anything else is CSS.
pub fn parse(typed: &str) -> Result<Target, std::convert::Infallible> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_ref = typed.strip_prefix('e').is_some_and(|number| number.parse::<u32>().is_ok());
    let as_printed =
        typed.split_once(' ').and_then(|(role, name)| Some((role, serde_json::from_str::<String>(name).ok()?)));
    let labelled = typed.split_once('=').map(|(label, value)| (label, value.to_owned()));
    Ok(match as_printed.into_iter().chain(labelled).find(|(label, _)| is_word(label)) {
        _ if is_ref => Target { ref_: Some(typed.to_owned()), ..Target::default() },
        Some(("text", text)) => Target { text: Some(text), ..Target::default() },
        Some((role, name)) => Target {
            role: Some(role.to_owned()),
            name: Some(name).filter(|name| !name.is_empty()),
            ..Target::default()
        },
        None => Target { selector: Some(typed.to_owned()), ..Target::default() },
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_spelling_names_one_kind_of_target() {
        for (typed, meant) in [
            ("e12", json!({ "ref": "e12" })),
            ("button=Save = go", json!({ "role": "button", "name": "Save = go" })),
            (r#"link "a=\"b\"""#, json!({ "role": "link", "name": "a=\"b\"" })),
            ("dialog=", json!({ "role": "dialog" })),
            ("text=e12", json!({ "text": "e12" })),
            ("input[name=q]", json!({ "selector": "input[name=q]" })),
            ("em", json!({ "selector": "em" })),
        ] {
            assert_eq!(json!(super::parse(typed).unwrap()), meant);
        }
    }
}
