//! The tools, each a short script of operations.

mod act;
mod evidence;
mod expect;
mod inspect;
mod navigate;
mod observe;

use bridge_core::Fault;
use bridge_protocol::ToolCall;

use crate::PageLink;
use crate::visit::Visit;

pub(crate) async fn run(visit: &mut Visit<'_, impl PageLink>, call: ToolCall) -> Result<(), Fault> {
    visit.require(call.policy().capability)?;
    match call {
        ToolCall::BrowserObserve(tool) => visit.observe(tool).await,
        ToolCall::BrowserInspect(tool) => visit.inspect(tool).await,
        ToolCall::BrowserScreenshot(tool) => visit.screenshot(tool).await,
        ToolCall::BrowserAct(tool) => visit.act(tool).await,
        ToolCall::BrowserNavigate(tool) => visit.navigate(tool).await,
        ToolCall::BrowserWait(tool) => visit.wait(tool).await,
        ToolCall::BrowserConsole(tool) => visit.console(tool).await,
        ToolCall::BrowserNetwork(tool) => visit.network(tool).await,
    }
}
