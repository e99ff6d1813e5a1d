//! `browser_navigate` and `browser_wait`.

use bridge_core::Fault;
use bridge_protocol::{
    Condition, DEFAULT_WAIT_MS, NavigateOperation, NavigateTool, Outcome, WaitOperation, WaitOutcome, WaitTool,
};

use super::observe::Report;
use crate::PageLink;
use crate::arguments::destination;
use crate::visit::{Visit, wrong_outcome};

/// Time for the provider to say what was there instead, before the host gives up on it.
const WAIT_MARGIN_MS: u32 = 2500;

impl<L: PageLink> Visit<'_, L> {
    pub(super) async fn navigate(&mut self, tool: NavigateTool) -> Result<(), Fault> {
        let url = tool.url.map(|url| destination(&url, Some(self.url()), &self.lease.forbidden_ports)).transpose()?;
        let operation = NavigateOperation { url: url.map(String::from), history: tool.history };
        let mut outcomes = self.run_ahead(operation.into(), vec![self.view_for(false).into()], u32::MAX).await?;
        let Some(Outcome::Navigate(arrived)) = outcomes.pop() else { return Err(wrong_outcome()) };
        self.report_effects(arrived.effects.into_iter().collect()).await;
        self.follow_up(Report::View).await;
        Ok(())
    }

    pub(super) async fn wait(&mut self, tool: WaitTool) -> Result<(), Fault> {
        let mut condition = tool.condition;
        self.require(condition.policy().capability)?;
        if let Condition::Generation(generation) = &mut condition {
            // From what the agent last saw, so that an update that came just before this call still counts.
            generation.after = generation.after.or(self.memory.generation);
        }
        let waited = self.wait_for(condition, tool.timeout_ms.unwrap_or(DEFAULT_WAIT_MS)).await?;
        self.lines.push("done: wait".to_owned());
        self.report_effects(waited.effects.into_iter().collect()).await;
        self.follow_up(Report::Changes { acted_on: None }).await;
        Ok(())
    }

    pub(super) async fn wait_for(&mut self, condition: Condition, timeout_ms: u32) -> Result<WaitOutcome, Fault> {
        match self.run_within(WaitOperation { condition, timeout_ms }, timeout_ms + WAIT_MARGIN_MS).await? {
            Outcome::Wait(waited) => Ok(waited),
            _ => Err(wrong_outcome()),
        }
    }
}
