//! The eight browser tools and the text that agents read.
//!
//! All that can be done once for every provider is done here: batches, `expect`, the diff after an action,
//! budgets, refs, source maps and a last pass of masking. A provider only runs single operations.

mod arguments;
mod memory;
mod pager;
mod refs;
mod render;
mod stacks;
mod tools;
mod visit;

use bridge_core::{Fault, Lease};
use bridge_protocol::{BridgeError, CallResult, Operation, ToolCall, ToolResponse, UploadFile};

pub use arguments::{NEW_PAGE, check_arguments, page_argument};
pub use memory::Memory;
pub use refs::RefCounter;
pub use render::text::{address, one_line, quote};

/// What a tool needs from the host.
pub trait PageLink: Sync {
    /// The provider may go on with `next`, and then says what it has `done` on the way.
    fn run(
        &self,
        operation: Operation,
        next: Vec<Operation>,
        timeout_ms: u32,
    ) -> impl Future<Output = Result<CallResult, Fault>> + Send;
    /// Reads files from under the agent's working folder.
    fn read_files(&self, paths: &[String]) -> Result<Vec<UploadFile>, BridgeError>;
    /// The origins beyond loopback that these files may go to, once the person has agreed to the page's.
    fn upload_origins(
        &self,
        page_url: &str,
        paths: &[String],
    ) -> impl Future<Output = Result<Vec<String>, BridgeError>> + Send;
    /// The agent's alias for a popup, if it holds it.
    fn popup_alias(&self, page: &str) -> Option<String>;
}

/// Runs a tool whose arguments have passed [`check_arguments`]. The caller has the page to itself meanwhile.
pub async fn run(
    call: ToolCall,
    lease: &Lease,
    link: &impl PageLink,
    memory: &mut Memory,
    with_data: bool,
) -> ToolResponse {
    let mut visit = visit::Visit::new(lease, link, memory, &call, with_data);
    let outcome = tools::run(&mut visit, call).await;
    visit.into_response(outcome)
}

/// The result of a call that never reached a page.
pub fn refusal(error: BridgeError) -> ToolResponse {
    let error = render::text::clean_error(error);
    ToolResponse { text: render::text::error_line(&error), error: Some(error), picture: None, data: None }
}
