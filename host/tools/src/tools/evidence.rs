//! `browser_console`, `browser_network`, and the side effects with which a write is reported.

use bridge_core::Fault;
use bridge_protocol::{
    ConsoleEntry, ConsoleOperation, ConsoleTool, Effects, FailedRequest, NetworkOperation, NetworkTool, Outcome,
    RESULT_TOKENS,
};

use crate::PageLink;
use crate::pager::Budget;
use crate::render::text::{address, clip, one_line, quote};
use crate::render::{evidence, mask, tokens};
use crate::visit::{Visit, wrong_outcome};

const LONGEST_ENTRY: usize = 2000;
const LONGEST_ENTRY_IN_A_REPLY: usize = 300;
const MOST_OF_A_KIND_IN_A_REPLY: usize = 5;

impl<L: PageLink> Visit<'_, L> {
    pub(super) async fn console(&mut self, tool: ConsoleTool) -> Result<(), Fault> {
        if let Some(cursor) = &tool.cursor {
            return self.go_on(cursor, Budget::of_tokens(RESULT_TOKENS)).await;
        }
        let Outcome::Console(console) = self.run(ConsoleOperation {}).await? else { return Err(wrong_outcome()) };
        let lines = self.console_lines(console.entries, LONGEST_ENTRY).await;
        self.list(lines, console.dropped, "console entries").await
    }

    pub(super) async fn network(&mut self, tool: NetworkTool) -> Result<(), Fault> {
        if let Some(cursor) = &tool.cursor {
            return self.go_on(cursor, Budget::of_tokens(RESULT_TOKENS)).await;
        }
        let Outcome::Network(network) = self.run(NetworkOperation {}).await? else { return Err(wrong_outcome()) };
        let lines = self.request_lines(network.requests);
        self.list(lines, network.dropped, "failed requests").await
    }

    pub(super) async fn report_effects(&mut self, steps: Vec<Effects>) {
        let mut all = Effects::default();
        for effects in steps {
            all.console.extend(effects.console);
            all.requests.extend(effects.requests);
            all.downloads.extend(effects.downloads);
            all.tabs.extend(effects.tabs);
            all.pending = effects.pending;
        }
        let (entries, requests) = (all.console.len(), all.requests.len());
        all.console.sort_by_key(|entry| entry.level != bridge_protocol::ConsoleLevel::Error);
        all.console.truncate(MOST_OF_A_KIND_IN_A_REPLY);
        all.requests.truncate(MOST_OF_A_KIND_IN_A_REPLY);
        let console = self.console_lines(all.console, LONGEST_ENTRY_IN_A_REPLY).await;
        self.add_some("console", console, entries, "browser_console");
        let failed = self.request_lines(all.requests);
        self.add_some("failed", failed, requests, "browser_network");

        self.lines.extend(all.downloads.iter().map(|name| format!("download {}", quote(&clip(name, 200)))));
        for tab in all.tabs {
            let alias = tab.page.and_then(|page| self.link.popup_alias(&page));
            let url = tab.url.map(|url| format!(" {}", address(&url))).unwrap_or_default();
            self.lines.push(
                alias.map_or_else(|| format!("new tab{url}, not shared"), |alias| format!("new tab {alias}{url}")),
            );
        }
        if !all.pending.is_empty() {
            self.lines.push(format!("still pending: {}", clip(&one_line(&mask::text(&all.pending.join(", "))), 400)));
        }
    }

    fn add_some(&mut self, label: &str, lines: Vec<String>, total: usize, tool: &str) {
        let left_out = total - lines.len();
        self.lines.extend(lines.into_iter().map(|line| format!("{label} {line}")));
        self.lines.extend((left_out > 0).then(|| format!("{left_out} more in {tool}")));
    }

    async fn console_lines(&mut self, mut entries: Vec<ConsoleEntry>, most_chars: usize) -> Vec<String> {
        for entry in entries.iter_mut().rev() {
            self.map_stack(entry).await;
            evidence::mask_entry(entry);
        }
        let lines = entries.iter().map(|entry| evidence::console_entry(entry, self.url(), most_chars)).collect();
        if let Some(data) = &mut self.data {
            data.console = entries;
        }
        lines
    }

    fn request_lines(&mut self, mut requests: Vec<FailedRequest>) -> Vec<String> {
        requests.iter_mut().for_each(|request| mask::in_place(&mut request.url));
        let lines = requests.iter().map(|request| evidence::failed_request(request, self.url())).collect();
        if let Some(data) = &mut self.data {
            data.requests = requests;
        }
        lines
    }

    /// Oldest first, unless that would leave the newest behind a cursor.
    async fn list(&mut self, mut lines: Vec<String>, dropped: Option<u32>, what: &str) -> Result<(), Fault> {
        if lines.is_empty() {
            self.lines.push(format!("no {what}"));
        }
        self.lines.extend(
            dropped.filter(|dropped| *dropped > 0).map(|dropped| format!("{dropped} older {what} were dropped")),
        );
        if lines.iter().map(|line| tokens::estimate(line) + 1).sum::<usize>() * 10 > RESULT_TOKENS as usize * 9 {
            self.lines.push("newest first".to_owned());
            lines.reverse();
        }
        self.page_out(lines.into_iter().collect(), Budget::of_tokens(RESULT_TOKENS), Vec::new()).await
    }
}
