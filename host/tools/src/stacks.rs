//! Maps stack frames to the lines that the developer wrote.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use bridge_core::origin;
use bridge_protocol::{Capability, ConsoleEntry, ConsoleLevel, Outcome, SourceOperation, StackFrame};
use sourcemap::DecodedMap;
use url::Url;

use crate::PageLink;
use crate::visit::Visit;

const FRAMES_OF_AN_ERROR: usize = 4;
const FETCH_LIMIT_MS: u32 = 2000;
const MAX_SCRIPTS: usize = 32;

/// By script address; nothing for a script with no map.
#[derive(Default)]
pub(crate) struct SourceMaps(HashMap<String, Option<(Url, DecodedMap)>>);

fn is_library(frame: &StackFrame) -> bool {
    frame.url.contains("/node_modules/")
}

impl<L: PageLink> Visit<'_, L> {
    /// Keeps the few frames worth reading, the page's own before libraries', and maps them.
    pub async fn map_stack(&mut self, entry: &mut ConsoleEntry) {
        if !entry.stack.iter().all(is_library) {
            entry.stack.retain(|frame| !is_library(frame));
        }
        entry.stack.truncate(if entry.level == ConsoleLevel::Error { FRAMES_OF_AN_ERROR } else { 1 });
        for frame in entry.stack.iter_mut().filter(|frame| !is_library(frame)) {
            let known = &self.memory.source_maps.0;
            if !known.contains_key(&frame.url) && known.len() < MAX_SCRIPTS {
                let map = self.load_map(&frame.url).await;
                self.memory.source_maps.0.insert(frame.url.clone(), map);
            }
            if let Some(Some((base, map))) = self.memory.source_maps.0.get(&frame.url) {
                *frame = original(frame, base, map).unwrap_or_else(|| frame.clone());
            }
        }
    }

    async fn load_map(&mut self, script: &str) -> Option<(Url, DecodedMap)> {
        let (script, page) = (origin::web_url(script)?, origin::web_url(self.url())?);
        // An inline script's address is the page's, and fetching a page again is not harmless.
        if !self.can(&Capability::Sources)
            || self.is_blocked_by_dialog()
            || script.path() == page.path() && script.query() == page.query()
        {
            return None;
        }
        let source = self.fetch(&script).await?;
        let reference = source.rsplit_once("# sourceMappingURL=")?.1.split_whitespace().next()?;
        if let Some((_, inline)) = reference.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            return Some((script, sourcemap::decode_slice(&BASE64_STANDARD.decode(inline).ok()?).ok()?));
        }
        let location = script.join(reference).ok()?;
        let map = sourcemap::decode_slice(self.fetch(&location).await?.as_bytes()).ok()?;
        Some((location, map))
    }

    async fn fetch(&mut self, url: &Url) -> Option<String> {
        origin::web_url(self.url()).filter(|page| page.origin() == url.origin())?;
        match self.run_within(SourceOperation { url: url.to_string() }, FETCH_LIMIT_MS).await {
            Ok(Outcome::Source(source)) => Some(source.text),
            _ => None,
        }
    }
}

fn original(frame: &StackFrame, base: &Url, map: &DecodedMap) -> Option<StackFrame> {
    let line = frame.line.checked_sub(1)?;
    let token = map.lookup_token(line, frame.column.saturating_sub(1))?;
    // The nearest token on an earlier line would be a wrong answer.
    let is_exact = !matches!(map, DecodedMap::Regular(_)) || token.get_dst_line() == line;
    let source = token.get_source().filter(|_| is_exact)?;
    let url = base.join(source).map_or_else(|_| source.to_owned(), String::from);
    Some(StackFrame {
        url,
        line: token.get_src_line() + 1,
        column: token.get_src_col() + 1,
        function: frame.function.clone(),
    })
}
