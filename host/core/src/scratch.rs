//! Scratch browsers: one for each agent that opens pages of its own.

use bridge_protocol::{BridgeError, ClosePage, EndReason, ErrorCode, NONCE_TTL_MS, PageInfo, PageOpened};

use crate::credentials::Holder;
use crate::exchanges::Purpose;
use crate::providers::Identity;
use crate::{ExchangeId, Hub, PageId, ProviderId, Settlement, Time, keys_where};

/// A browser that the driver must start, giving its extension the nonce.
#[derive(Debug)]
pub struct Launch {
    pub browser: ProviderId,
    pub nonce: String,
}

impl Hub {
    pub fn open_scratch_page(&mut self, agent: &str) -> Result<(ExchangeId, Option<Launch>), BridgeError> {
        if !self.agents.get(agent).is_some_and(|agent| agent.takes_pages_itself()) {
            return Err(BridgeError::new(
                ErrorCode::PermissionDenied,
                "Only MCP and command-line agents open scratch pages.",
            )
            .with_hint("Use the attached page."));
        }
        let (browser, launch) = match self.scratch_browser_of(agent) {
            Some(browser) => (browser, None),
            None => {
                let browser = self.add_provider(Identity::Scratch { owner: agent.to_owned() });
                let nonce = self.random_id();
                let expires = self.now + Time::from(NONCE_TTL_MS);
                self.credentials.add(nonce.clone(), Holder::OneTime { expires, scratch: Some(browser) });
                (browser, Some(Launch { browser, nonce }))
            }
        };
        Ok((self.start_exchange(vec![browser], Purpose::Open, NONCE_TTL_MS), launch))
    }

    /// `error` is for the calls that were waiting for it to start.
    pub fn browser_exited(&mut self, browser: ProviderId, error: &BridgeError) {
        for page in keys_where(&self.pages, |page| page.provider == browser) {
            self.remove_page(page, EndReason::TabClosed);
        }
        self.fail_exchanges_with(browser, error);
        self.remove_provider(browser, EndReason::TabClosed);
    }

    /// Closes one of the agent's scratch pages, or all. The browser goes with the last.
    pub fn close_scratch_pages(&mut self, agent: &str, alias: Option<&str>) -> Result<usize, BridgeError> {
        let own: Vec<_> = self.grants.values().filter(|grant| grant.scratch && grant.is_held_by(agent)).collect();
        let closing: Vec<PageId> = own
            .iter()
            .filter(|grant| alias.is_none_or(|alias| grant.alias() == alias))
            .map(|grant| grant.page)
            .collect();
        if let (Some(alias), []) = (alias, closing.as_slice()) {
            return Err(BridgeError::new(ErrorCode::NoPage, format!("{alias:?} is not one of your scratch pages."))
                .with_hint("`dsh-bridge pages` lists them; `dsh-bridge release` lets go of other pages."));
        }
        let is_opening = self.scratch_browser_of(agent).is_some_and(|browser| self.is_opening_page(browser));
        if closing.len() == own.len() && !is_opening {
            self.close_scratch_browser(agent);
        }
        for &page in &closing {
            self.close_scratch_page(page);
        }
        Ok(closing.len())
    }

    pub(crate) fn close_scratch_page(&mut self, id: PageId) {
        if let Some(page) = self.pages.get(&id) {
            self.tell(page.provider, ClosePage { page: page.info.id.clone() });
            self.remove_page(id, EndReason::TabClosed);
        }
    }

    pub(crate) fn close_scratch_browser(&mut self, agent: &str) {
        if let Some(browser) = self.scratch_browser_of(agent) {
            self.remove_provider(browser, EndReason::TabClosed);
        }
    }

    pub(crate) fn receive_opened(&mut self, browser: ProviderId, opened: PageOpened) {
        if let Some(id) =
            self.exchange_of(browser, &opened.id).filter(|id| matches!(self.exchanges[id].purpose, Purpose::Open))
        {
            let alias = self.adopt_scratch_page(browser, opened.page);
            self.settle(id, alias.map(Settlement::Opened).map_err(Into::into));
        }
    }

    /// Gives a page to the browser's owner, and returns its alias.
    pub(crate) fn adopt_scratch_page(&mut self, browser: ProviderId, info: PageInfo) -> Result<String, BridgeError> {
        let page = self.upsert_page(browser, info)?;
        if let Some(grant) = self.grants.values().find(|grant| grant.page == page && grant.scratch) {
            return Ok(grant.alias());
        }
        let (id, owner) = (self.random_id(), self.providers[&browser].scratch_owner().map(str::to_owned));
        self.add_grant(id.clone(), page, owner.as_deref())?;
        self.withdraw_page_requests(&owner.unwrap_or_default());
        self.grants.entry(id.clone()).and_modify(|grant| grant.scratch = true);
        Ok(self.grants[&id].alias())
    }

    fn scratch_browser_of(&self, agent: &str) -> Option<ProviderId> {
        keys_where(&self.providers, |provider| provider.scratch_owner() == Some(agent)).pop()
    }

    fn is_opening_page(&self, browser: ProviderId) -> bool {
        self.exchanges
            .values()
            .any(|exchange| matches!(exchange.purpose, Purpose::Open) && exchange.providers == [browser])
    }
}
