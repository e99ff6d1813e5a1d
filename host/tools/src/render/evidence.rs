//! Console entries and failed requests.

use bridge_core::origin;
use bridge_protocol::{ConsoleEntry, FailedRequest, StackFrame};

use super::mask;
use super::text::{address, clip, one_line, quote, word};

pub fn mask_entry(entry: &mut ConsoleEntry) {
    entry.text = mask::log(&entry.text);
    entry.stack.iter_mut().for_each(|frame| mask::in_place(&mut frame.url));
}

pub fn console_entry(entry: &ConsoleEntry, page_url: &str, most_chars: usize) -> String {
    let generation =
        entry.generation.filter(|generation| *generation > 0).map(|generation| format!(" generation {generation}"));
    let frames: Vec<String> = entry.stack.iter().map(|frame| place(frame, page_url)).collect();
    let stack = if frames.is_empty() { String::new() } else { format!(" at {}", frames.join(" < ")) };
    let text = quote(&clip(&entry.text, most_chars));
    format!("{} {text}{}{stack}{}", word(entry.level.as_str()), times(entry.count), generation.unwrap_or_default())
}

pub fn failed_request(request: &FailedRequest, page_url: &str) -> String {
    let method = request.method.as_deref().map(|method| format!("{} ", word(method))).unwrap_or_default();
    let status = request.status.map(|status| format!(" {status}")).unwrap_or_default();
    let cause = request.cause.as_deref().map(|cause| format!(" {}", one_line(&clip(cause, 200)))).unwrap_or_default();
    format!("{method}{}{status}{cause}{}", address(local(&request.url, page_url)), times(request.count))
}

fn place(frame: &StackFrame, page_url: &str) -> String {
    let file = local(&frame.url, page_url).split(['?', '#']).next().unwrap_or_default();
    let file = file.strip_prefix("/@fs").or(file.strip_prefix('/')).unwrap_or(file);
    let file = if file.is_empty() { "(page)" } else { file };
    let function =
        frame.function.as_deref().filter(|name| !name.is_empty()).map(|name| format!(" {}", word(&clip(name, 80))));
    format!("{}:{}:{}{}", address(file), frame.line, frame.column, function.unwrap_or_default())
}

/// The address without its origin, if that is the page's.
fn local<'a>(url: &'a str, page_url: &str) -> &'a str {
    origin::of(page_url)
        .and_then(|origin| url.strip_prefix(&origin))
        .filter(|path| path.starts_with('/'))
        .unwrap_or(url)
}

fn times(count: Option<u32>) -> String {
    count.filter(|count| *count > 1).map(|count| format!(" ×{count}")).unwrap_or_default()
}
