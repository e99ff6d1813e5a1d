//! Kimi's official search and tools. The command line, the MCP server and the DSH plugin are shells around [`Kimi`].

mod api;
mod budget;
mod error;
mod queue;
mod search;
mod settings;
mod shape;
mod tools;
mod verify;

use bridge_system::Home;
use tokio::sync::OnceCell;
pub use tokio_util::sync::CancellationToken;

use crate::api::Api;
pub use crate::error::{Code, Error, Result};
pub use crate::search::{Search, Source, Usage};
pub use crate::settings::{SETTINGS, Settings};
pub use crate::tools::{Finding, SEARCH_TOOL, Standing, TOOLS, Tool};
pub use crate::verify::Step;

/// One account of the service. A cancelled call still has uploads to remove: await it rather than drop it.
pub struct Kimi {
    settings: Settings,
    home: Home,
    api: OnceCell<Api>,
}

impl Kimi {
    /// Processes that share `home` share one queue of searches.
    pub fn new(settings: Settings, home: Home) -> Self {
        Self { settings, home, api: OnceCell::new() }
    }

    /// Made on first use, so that tools can be listed and arguments checked without a key.
    async fn api(&self) -> Result<&Api> {
        self.api.get_or_try_init(|| async { Api::new(self.settings.base()?, self.settings.key()?) }).await
    }
}
