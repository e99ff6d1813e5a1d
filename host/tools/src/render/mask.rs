//! The last pass over secrets. Providers mask in the page, where they know the fields; this catches the plain
//! shapes that a third party's provider let through.

use std::borrow::Cow;
use std::sync::LazyLock;

use bridge_protocol::{NodeState, PageNode, PageState, SECRET_MASK};
use regex_lite::Regex;

const SECRET_NAME: &str = r"(?:[\w.-]*(?:token|secret|passw(?:or)?d|api[_-]?key|signature|credential|session[_-]?id))";

/// The first group of each pattern stays. A pattern runs only on text that holds one of its cues.
struct Rule {
    cues: &'static [&'static str],
    pattern: LazyLock<Regex>,
}

fn compile(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("NAME", SECRET_NAME)).expect("the pattern is valid")
}

static IN_ANY_TEXT: [Rule; 4] = [
    Rule {
        cues: &["?", "&", "#"],
        pattern: LazyLock::new(|| compile(r#"(?i)([?&#](?:NAME|sig|jwt|otp|pwd)=)[^&#\s"']+"#)),
    },
    Rule { cues: &["@"], pattern: LazyLock::new(|| compile(r"(://[^/\s:@]*:)[^/\s@]+(@)")) },
    Rule { cues: &["Bearer ", "bearer "], pattern: LazyLock::new(|| compile(r"([Bb]earer )[\w.~+/=-]{16,}")) },
    Rule { cues: &["eyJ"], pattern: LazyLock::new(|| compile(r"()\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*")) },
];
/// A short word after `token:` is a parser's complaint, not a secret; a password may be short.
static IN_LOGS: [Rule; 2] = [
    Rule {
        cues: &[":", "="],
        pattern: LazyLock::new(|| compile(r#"(?i)(\bNAME["']?\s*[:=]\s*["']?)[^\s"',;&#}]{12,}"#)),
    },
    Rule {
        cues: &["assw", "ASSW"],
        pattern: LazyLock::new(|| compile(r#"(?i)(passw(?:or)?d["']?\s*[:=]\s*["']?)[^\s"',;&#}]+"#)),
    },
];

fn apply<'a>(text: Cow<'a, str>, rule: &Rule) -> Cow<'a, str> {
    if !rule.cues.iter().any(|cue| text.contains(cue)) || !rule.pattern.is_match(&text) {
        return text;
    }
    Cow::Owned(rule.pattern.replace_all(&text, format!("${{1}}{SECRET_MASK}${{2}}")).into_owned())
}

pub fn text(text: &str) -> Cow<'_, str> {
    // The first rule needs an `=`; most text with its cues has none.
    let rules = if text.contains('=') { &IN_ANY_TEXT[..] } else { &IN_ANY_TEXT[1..] };
    rules.iter().fold(Cow::Borrowed(text), apply)
}

pub fn log(line: &str) -> String {
    IN_LOGS.iter().fold(text(line), apply).into_owned()
}

pub fn in_place(value: &mut String) {
    if let Cow::Owned(masked) = text(value) {
        *value = masked;
    }
}

pub fn node(node: &mut PageNode) {
    [&mut node.name, &mut node.value, &mut node.context, &mut node.hint]
        .into_iter()
        .flatten()
        .chain(&mut node.options)
        .for_each(in_place);
    if let Some(value) =
        node.value.as_mut().filter(|value| !value.is_empty() && node.states.contains(&NodeState::Secret))
    {
        SECRET_MASK.clone_into(value);
    }
}

pub fn state(state: &mut PageState) {
    let dialog = state.dialog.iter_mut().flat_map(|dialog| [Some(&mut dialog.message), dialog.default_text.as_mut()]);
    dialog.flatten().chain([&mut state.title, &mut state.url]).for_each(in_place);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_the_text_around_them_stays() {
        for (leak, masked) in [
            (
                "http://a/?tab=b&Access_Token=abc#id_token=def",
                "http://a/?tab=b&Access_Token=[hidden]#id_token=[hidden]",
            ),
            ("at https://ada:hunter2@example.com/", "at https://ada:[hidden]@example.com/"),
            ("Refused: Bearer abcdefghijklmnop123", "Refused: Bearer [hidden]"),
            ("got eyJhbGciOiJI.eyJzdWIiOiIx.c2ln!", "got [hidden]!"),
            (r#"{user: "ada", password: "hunter2"}"#, r#"{user: "ada", password: "[hidden]"}"#),
        ] {
            assert_eq!(log(leak), masked);
            assert_eq!(log(masked), masked);
        }
        for innocent in ["Bearer of news", "ada@example.com", "http://a/?page=2&q=token", "Unexpected token: return"] {
            assert_eq!(log(innocent), innocent);
        }
    }
}
