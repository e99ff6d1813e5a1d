//! The rules on arguments that a schema can't state. They are checked before any page is touched.

use bridge_core::origin;
use bridge_protocol::{
    ActTool, Action, BridgeError, ErrorCode, ExpectKind, Expectation, NavigateTool, Target, ToolCall,
};
use url::Url;

use crate::quote;

/// The `page` that opens a scratch page.
pub const NEW_PAGE: &str = "new";

pub(crate) fn invalid(message: impl Into<String>) -> BridgeError {
    BridgeError::new(ErrorCode::InvalidValue, message)
}

fn require(holds: bool, message: &str) -> Result<(), BridgeError> {
    if holds { Ok(()) } else { Err(invalid(message)) }
}

fn count(given: &[bool]) -> usize {
    given.iter().filter(|given| **given).count()
}

pub fn page_argument(call: &ToolCall) -> Option<&str> {
    match call {
        ToolCall::BrowserObserve(tool) => &tool.page,
        ToolCall::BrowserInspect(tool) => &tool.page,
        ToolCall::BrowserScreenshot(tool) => &tool.page,
        ToolCall::BrowserAct(tool) => &tool.page,
        ToolCall::BrowserNavigate(tool) => &tool.page,
        ToolCall::BrowserWait(tool) => &tool.page,
        ToolCall::BrowserConsole(tool) => &tool.page,
        ToolCall::BrowserNetwork(tool) => &tool.page,
    }
    .as_deref()
}

pub fn check_arguments(call: &ToolCall, forbidden_ports: &[u16]) -> Result<(), BridgeError> {
    let opens = page_argument(call) == Some(NEW_PAGE);
    match call {
        ToolCall::BrowserNavigate(tool) => check_navigate(tool, opens, forbidden_ports),
        _ if opens => Err(invalid("Only browser_navigate takes page \"new\".")),
        ToolCall::BrowserObserve(tool) => tool.target.iter().try_for_each(check_target),
        ToolCall::BrowserInspect(tool) => {
            require(tool.target.is_some() == tool.targets.is_empty(), "Give either `target` or `targets`.")?;
            tool.target.iter().chain(&tool.targets).try_for_each(check_target)
        }
        ToolCall::BrowserScreenshot(tool) => {
            require(!(tool.full_page && tool.target.is_some()), "Give `target` or `fullPage`, not both.")?;
            tool.target.iter().try_for_each(check_target)
        }
        ToolCall::BrowserAct(tool) => check_act(tool),
        _ => Ok(()),
    }
}

fn check_navigate(tool: &NavigateTool, opens: bool, forbidden_ports: &[u16]) -> Result<(), BridgeError> {
    require(
        count(&[tool.url.is_some(), tool.history.is_some(), tool.reload]) == 1,
        "Give one of `url`, `history` and `reload`.",
    )?;
    match tool.url.as_deref() {
        Some(path) if is_relative(path) && !opens => Ok(()),
        Some(url) => destination(url, None, forbidden_ports).map(drop),
        None => require(!opens, "A new page needs a `url`."),
    }
}

fn is_relative(address: &str) -> bool {
    address.starts_with(['/', '#', '?', '.'])
}

/// The address as a person would mean it: `localhost:5173` and `/cart` both work.
pub(crate) fn destination(text: &str, current: Option<&str>, forbidden_ports: &[u16]) -> Result<Url, BridgeError> {
    let text = text.trim();
    let host_first = text.split_once(':').is_none_or(|(host, rest)| {
        host.contains(['/', '['])
            || rest.starts_with(|first: char| first.is_ascii_digit()) && !host.eq_ignore_ascii_case("javascript")
    });
    let parsed = match current.and_then(origin::web_url) {
        Some(base) if is_relative(text) => base.join(text).ok(),
        _ if is_relative(text) => None,
        _ if host_first => Url::parse(&format!("http://{text}")).ok().and_then(|plain| match plain.domain() {
            Some(_) if origin::is_loopback(&plain) => Some(plain),
            Some(name) if name.contains('.') && plain.port().is_none() => Url::parse(&format!("https://{text}")).ok(),
            Some(_) => plain.port().is_some().then_some(plain),
            None => Some(plain),
        }),
        _ => Url::parse(text).ok(),
    };
    let url = parsed.ok_or_else(|| {
        invalid(format!("{} is not an address.", quote(text))).with_hint("Give one such as http://localhost:5173/.")
    })?;
    let denied = |message: String, hint| Err(BridgeError::new(ErrorCode::PermissionDenied, message).with_hint(hint));
    if !matches!(url.scheme(), "http" | "https") {
        return denied(
            format!("Only HTTP(S) pages can be opened, not {}: ones.", url.scheme()),
            "Serve the page on localhost.",
        );
    }
    if origin::is_forbidden(&url, forbidden_ports) {
        let hint =
            "If that port is your own app's, set `dshOrigin` in dsh-bridge's settings.json to where DSH really is.";
        return denied("DSH's and the bridge's own pages are never opened.".to_owned(), hint);
    }
    Ok(url)
}

fn check_act(tool: &ActTool) -> Result<(), BridgeError> {
    require(tool.action.is_some() == tool.actions.is_empty(), "Give either `action` or `actions`.")?;
    let mut last_has_target = false;
    for mut action in tool.action.iter().chain(&tool.actions).cloned() {
        match &action {
            Action::Select(select) => require(
                select.value.is_some() == select.values.is_empty(),
                "`select` needs either `value` or `values`.",
            )?,
            Action::Upload(upload) => require(!upload.files.is_empty(), "`upload` needs `files`.")?,
            Action::Scroll(scroll) => {
                let given = [scroll.target.is_some(), scroll.delta_x.is_some(), scroll.delta_y.is_some()];
                require(count(&given) > 0, "`scroll` needs a target, `deltaX` or `deltaY`.")?;
            }
            Action::Emulate(emulate) => {
                let given = [emulate.width.is_some(), emulate.height.is_some(), emulate.color_scheme.is_some()];
                require(count(&given) > 0, "`emulate` needs `width`, `height` or `colorScheme`.")?;
            }
            _ => {}
        }
        let targets = action.targets_mut();
        last_has_target = !targets.is_empty();
        targets.into_iter().try_for_each(|target| check_target(target))?;
    }
    tool.expect.iter().try_for_each(|expect| check_expectation(expect, last_has_target))
}

fn check_expectation(expect: &Expectation, last_has_target: bool) -> Result<(), BridgeError> {
    let comparisons = count(&[expect.equals.is_some(), expect.contains.is_some()]);
    let compares = matches!(expect.kind, ExpectKind::Value | ExpectKind::Text | ExpectKind::Url);
    let problem = match expect.kind {
        _ if compares && comparisons != 1 => "needs either `equals` or `contains`",
        _ if !compares && comparisons != 0 => "takes neither `equals` nor `contains`",
        kind if kind != ExpectKind::Checked && expect.checked.is_some() => "takes no `checked`",
        ExpectKind::Value | ExpectKind::Checked | ExpectKind::Visible
            if expect.target.is_none() && !last_has_target =>
        {
            "needs a target, since the last action has none"
        }
        _ => return expect.target.iter().try_for_each(check_target),
    };
    Err(invalid(format!("`expect` of kind {} {problem}.", expect.kind)))
}

fn check_target(target: &Target) -> Result<(), BridgeError> {
    let ways = count(&[target.ref_.is_some(), target.selector.is_some(), target.role.is_some(), target.text.is_some()]);
    let holds = ways == 1 && (target.name.is_none() || target.role.is_some());
    require(holds, "A target is one of {ref}, {selector}, {role, name} and {text}.")?;
    match &target.ref_ {
        Some(text) if crate::refs::number_in(text).is_none() => {
            Err(invalid(format!("{} is not a ref.", quote(text)))
                .with_hint("Use one from an observation, such as e12."))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_mean_what_a_person_would() {
        let go = |text| {
            destination(text, Some("http://localhost:5173/shop/cart"), &[3080])
                .map(String::from)
                .map_err(|error| error.code)
        };
        for (typed, meant) in [
            ("localhost:5173", "http://localhost:5173/"),
            ("127.0.0.1:8000/a?b=c:d", "http://127.0.0.1:8000/a?b=c:d"),
            ("[::1]:8000", "http://[::1]:8000/"),
            ("example.com/a:b", "https://example.com/a:b"),
            (" HTTP://Example.com ", "http://example.com/"),
            ("/about", "http://localhost:5173/about"),
        ] {
            assert_eq!(go(typed).as_deref(), Ok(meant));
        }
        for forbidden in ["file:///a", "javascript:1", "chrome://version", "data:,a", "localhost:3080", "//127.1:3080"]
        {
            assert_eq!(go(forbidden), Err(ErrorCode::PermissionDenied), "{forbidden}");
        }
        for nonsense in ["not an address", "word", "http://"] {
            assert_eq!(go(nonsense), Err(ErrorCode::InvalidValue), "{nonsense}");
        }
    }
}
