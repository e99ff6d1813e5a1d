//! What commands print.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::time::Duration;

const QUIET_WAIT: Duration = Duration::from_secs(2);

/// A reader that has gone, as after `| head`, is not an error.
pub fn print(line: impl Display) {
    let _ = writeln!(std::io::stdout().lock(), "{line}");
}

pub fn print_json(value: &impl serde::Serialize) {
    print(serde_json::to_string(value).expect("results have only string keys"));
}

/// Tells a person at a terminal what a long wait is for.
pub async fn with_progress<T>(waiting_for: &str, work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    if std::io::stderr().is_terminal() {
        match tokio::time::timeout(QUIET_WAIT, &mut work).await {
            Ok(done) => return done,
            Err(_) => eprintln!("Waiting for {waiting_for}…"),
        }
    }
    work.await
}

/// Text from a model or the web must not drive the terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        match letter {
            '\n' | '\t' => printable.push(letter),
            _ if letter.is_control() => printable.extend(letter.escape_default()),
            _ => printable.push(letter),
        }
    }
    printable
}
