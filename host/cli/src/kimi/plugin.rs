//! The DSH plugin's way in: one line of JSON on standard input, since it holds the key. Closing that input cancels.

use std::path::PathBuf;

use bridge_kimi::{CancellationToken, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Chosen, internal, open};

#[derive(Deserialize)]
struct Request {
    settings: Chosen,
    job: Job,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Job {
    Search { query: String, limit: Option<u32> },
    Call { tool: String, arguments: Value, folder: PathBuf },
}

pub async fn answer(cancel: &CancellationToken) -> Result<Value> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).map_err(internal)?;
    // The parser's own message could quote the key.
    let Request { settings, job } = serde_json::from_str(&line)
        .map_err(|_| internal("The plugin does not match this binary. Run `dsh-bridge setup dsh --kimi` again."))?;
    let on_close = cancel.clone();
    // A thread of its own, because the runtime would wait for this read before it let the process end.
    std::thread::spawn(move || {
        let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
        on_close.cancel();
    });
    let kimi = open(settings)?;
    Ok(match job {
        Job::Search { query, limit } => {
            let search = kimi.search(&query, limit, cancel).await?;
            // DSH's `truncated` means that sources were left off, which DSH itself does.
            json!({ "content": format!("{}\n\n{}", search.content, search.usage), "sources": search.sources, "truncated": false })
        }
        Job::Call { tool, arguments, folder } => json!({ "text": kimi.call(&tool, arguments, &folder, cancel).await? }),
    })
}
