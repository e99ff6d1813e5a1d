//! Which page a tool call means, and whether its agent may use it now.

use bridge_protocol::{BridgeError, Capability, ErrorCode, ListedPage, PageAccess};

use crate::grants::{LiveGrant, ending_error};
use crate::{Hub, PageId};

/// A running tool call's hold on a grant, which keeps it from counting as idle until [`Hub::end_lease`].
#[derive(Clone, Debug)]
pub struct Lease {
    pub grant: String,
    pub page: PageId,
    pub alias: String,
    pub url: String,
    pub access: PageAccess,
    pub capabilities: Vec<Capability>,
    pub forbidden_ports: Vec<u16>,
}

impl Hub {
    pub fn lease(&mut self, agent: &str, page: Option<&str>) -> Result<Lease, BridgeError> {
        if !self.agents.contains_key(agent) {
            return Err(BridgeError::new(ErrorCode::GrantExpired, "The agent has gone."));
        }
        let id = match page {
            Some(name) => self.find_or_take(agent, name)?,
            None => self.only_grant(agent)?,
        };
        self.ensure_usable(&id)?;
        self.touch(&id);
        self.grants.entry(id.clone()).and_modify(|grant| grant.running_calls += 1);
        let grant = &self.grants[&id];
        let page = &self.pages[&grant.page];
        Ok(Lease {
            page: grant.page,
            alias: grant.alias(),
            url: page.info.url.clone(),
            access: page.info.access.clone(),
            capabilities: self.providers[&page.provider].capabilities.clone(),
            forbidden_ports: self.forbidden_ports(),
            grant: id,
        })
    }

    pub fn end_lease(&mut self, grant: &str) {
        self.touch(grant);
        self.grants.entry(grant.to_owned()).and_modify(|grant| grant.running_calls -= 1);
    }

    pub fn forbidden_ports(&self) -> Vec<u16> {
        self.forbidden_ports.iter().copied().collect()
    }

    pub(crate) fn ensure_usable(&self, id: &str) -> Result<&LiveGrant, BridgeError> {
        let grant = self.grants.get(id).filter(|grant| grant.agent.is_some());
        let grant = grant
            .ok_or_else(|| BridgeError::new(ErrorCode::GrantExpired, "Access to the page ended during the call."))?;
        if self.is_lent(id) {
            return Err(BridgeError::new(ErrorCode::PermissionDenied, format!("{} is lent to DSH.", grant.alias()))
                .with_hint("Wait for DSH's answer, or cancel its turn."));
        }
        Ok(grant)
    }

    /// The grant that a name stands for. Naming an open page takes it.
    pub(crate) fn find_or_take(&mut self, agent: &str, name: &str) -> Result<String, BridgeError> {
        let is_named = |grant: &&LiveGrant| grant.alias() == name || self.pages[&grant.page].name == name;
        if let Some(grant) = self.held_by(agent).into_iter().rfind(is_named) {
            return Ok(grant.id.clone());
        }
        let page = self.offered_page(name).ok_or_else(|| self.no_such_page(agent, name))?;
        if self.pages[&page].info.access != PageAccess::Open || !self.agents[agent].takes_pages_itself() {
            return Err(BridgeError::new(ErrorCode::PermissionDenied, format!("Only the person can grant {name}."))
                .with_hint("Ask them to press Share in the page's panel, or to attach it with @ in DSH."));
        }
        let id = self.random_id();
        self.add_grant(id.clone(), page, Some(agent))?;
        self.withdraw_page_requests(agent);
        Ok(id)
    }

    fn only_grant(&mut self, agent: &str) -> Result<String, BridgeError> {
        let mut held = self.held_by(agent);
        // A popup that the agent has never turned to does not make its calls ambiguous.
        let is_in_play = |grant: &&LiveGrant| grant.used || !grant.scratch;
        if held.iter().any(is_in_play) {
            held.retain(is_in_play);
        }
        match held.last() {
            Some(newest) if held.iter().all(|grant| grant.page == newest.page) => Ok(newest.id.clone()),
            Some(_) => Err(BridgeError::new(ErrorCode::InvalidValue, "You hold several pages, so `page` is needed.")
                .with_hint(self.ways_to_a_page(agent, false))),
            None => {
                let asked = self.ask_for_page(agent, None).is_ok();
                let error = match self.agents[agent].ended.front() {
                    Some((alias, reason)) => ending_error(alias, reason),
                    None => BridgeError::new(ErrorCode::NoPage, "You hold no page."),
                };
                Err(error.with_hint(self.ways_to_a_page(agent, asked)))
            }
        }
    }

    pub(crate) fn no_such_page(&self, agent: &str, name: &str) -> BridgeError {
        let error = match self.agents[agent].ended.iter().find(|(alias, _)| alias == name) {
            Some((alias, reason)) => ending_error(alias, reason),
            None => BridgeError::new(
                ErrorCode::NoPage,
                format!("You hold no page {name:?}, and none is offered by that id."),
            ),
        };
        error.with_hint(self.ways_to_a_page(agent, false))
    }

    fn ways_to_a_page(&self, agent: &str, asked: bool) -> String {
        const LISTED: usize = 10;
        let takes_pages = self.agents[agent].takes_pages_itself();
        let usable = self
            .list_pages(agent)
            .into_iter()
            .filter(|page| page.held || takes_pages && page.access == PageAccess::Open);
        let clip = |text: &str| text.chars().take(120).collect::<String>();
        let lines: Vec<String> =
            usable.map(|page| format!("{} {:?} {:?}", page.id, clip(&page.title), clip(&page.url))).collect();
        let mut ways = Vec::new();
        if !lines.is_empty() {
            let more = if lines.len() > LISTED { "; more in `dsh-bridge pages`" } else { "" };
            ways.push(format!("Set `page` to one of: {}{more}.", lines[..lines.len().min(LISTED)].join("; ")));
        }
        if self.held_by(agent).is_empty() {
            ways.push(match (takes_pages, asked) {
                (false, _) => "Ask the person to attach a page with @ in their next prompt.",
                (true, false) => "Open a scratch page with browser_navigate {page: \"new\", url} (`dsh-bridge open URL`), or ask the person to Share a tab in the side panel.",
                (true, true) => "The side panel now asks the person to Share a tab: try again once they have. Or open a scratch page with browser_navigate {page: \"new\", url} (`dsh-bridge open URL`).",
            }.to_owned());
        }
        ways.join(" ")
    }

    /// Oldest first.
    fn held_by(&self, agent: &str) -> Vec<&LiveGrant> {
        let mut held: Vec<&LiveGrant> = self.grants.values().filter(|grant| grant.is_held_by(agent)).collect();
        held.sort_by_key(|grant| grant.number);
        held
    }

    fn offered_pages(&self) -> impl Iterator<Item = PageId> {
        let offered = self.pages.iter().filter(|(_, page)| {
            matches!(page.info.access, PageAccess::Open | PageAccess::Mention)
                && self.providers[&page.provider].connection.is_some()
        });
        offered.map(|(id, _)| *id)
    }

    pub(crate) fn offered_page(&self, name: &str) -> Option<PageId> {
        self.offered_pages().find(|id| self.pages[id].name == name)
    }

    pub(crate) fn list_pages(&self, agent: &str) -> Vec<ListedPage> {
        let held = self.held_by(agent);
        let others = self.offered_pages().filter(|page| !held.iter().any(|grant| grant.page == *page));
        let own = held.iter().map(|grant| self.describe_page(grant.page, Some(grant)));
        own.chain(others.map(|page| self.describe_page(page, None))).collect()
    }

    pub(crate) fn describe_page(&self, id: PageId, grant: Option<&LiveGrant>) -> ListedPage {
        let page = &self.pages[&id];
        ListedPage {
            id: grant.map_or_else(|| page.name.clone(), LiveGrant::alias),
            title: page.info.title.clone(),
            url: page.info.url.clone(),
            access: page.info.access.clone(),
            provider: self.providers[&page.provider].name.clone(),
            held: grant.is_some(),
            offer_id: Some(page.info.id.clone()),
        }
    }

    /// The alias under which a lease's agent holds another page of the same provider, such as a scratch popup.
    pub fn sibling_alias(&self, lease: &Lease, offered_as: &str) -> Option<String> {
        let agent = self.grants.get(&lease.grant)?.agent.as_ref()?;
        let page = self.page_of(self.pages.get(&lease.page)?.provider, offered_as)?;
        self.held_by(agent).into_iter().find(|grant| grant.page == page).map(LiveGrant::alias)
    }
}
