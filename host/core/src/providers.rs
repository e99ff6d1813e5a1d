//! Providers, across their reconnects, and the pages that they offer.

use bridge_protocol::{
    BridgeError, Capability, EndReason, ErrorCode, FromProvider, MAX_ANONYMOUS_PAGES, MAX_PAGES_PER_PROVIDER,
    PageAccess, PageInfo, ProviderDetails, RECONNECT_GRACE_MS, Revoke, Share, ToProvider, Welcome,
};

use crate::handshake::{Stage, repeated_handshake};
use crate::{ConnectionId, Hub, Output, PageId, ProviderId, Time, failure, keys_where, origin};

/// What a provider has proved itself to be.
#[derive(Clone, PartialEq)]
pub(crate) enum Identity {
    LocalProgram,
    Paired { key: String, extension: bool },
    Scratch { owner: String },
    WebPage { origin: String },
}

pub(crate) struct Provider {
    pub identity: Identity,
    /// Empty for a scratch browser that has not connected yet.
    pub instance: String,
    pub name: String,
    pub software: String,
    pub capabilities: Vec<Capability>,
    pub connection: Option<ConnectionId>,
    pub offline_since: Time,
}

pub(crate) struct Page {
    pub provider: ProviderId,
    pub info: PageInfo,
    /// What agents attach it by.
    pub name: String,
}

impl Provider {
    pub fn scratch_owner(&self) -> Option<&str> {
        match &self.identity {
            Identity::Scratch { owner } => Some(owner),
            _ => None,
        }
    }

    pub fn is_paired_by(&self, wanted: &str) -> bool {
        matches!(&self.identity, Identity::Paired { key, .. } if key == wanted)
    }

    /// A provider's word on who may grant a page counts only as far as its identity allows.
    fn allowed_access(&self, page: &PageInfo) -> Result<PageAccess, BridgeError> {
        match (&self.identity, &page.access) {
            (Identity::Scratch { .. }, _) => Ok(PageAccess::Scratch),
            (Identity::WebPage { origin }, _) if origin::of(&page.url).as_ref() != Some(origin) => {
                Err(BridgeError::new(ErrorCode::PermissionDenied, "The page's origin is not its connection's.")
                    .with_hint("Offer only the page that connects."))
            }
            (Identity::WebPage { .. }, _) => Ok(PageAccess::Mention),
            (Identity::Paired { extension: true, .. }, _) | (_, PageAccess::Scratch | PageAccess::Other(_)) => {
                Ok(PageAccess::Person)
            }
            (_, declared) => Ok(declared.clone()),
        }
    }
}

impl Hub {
    pub(crate) fn add_provider(&mut self, identity: Identity) -> ProviderId {
        let id = ProviderId(self.next_number());
        let (instance, name, software, capabilities) = Default::default();
        self.providers.insert(
            id,
            Provider { identity, instance, name, software, capabilities, connection: None, offline_since: self.now },
        );
        id
    }

    pub(crate) fn admit_provider(
        &mut self,
        connection: ConnectionId,
        identity: Identity,
        software: String,
        details: ProviderDetails,
        paired: bool,
    ) -> Result<(), BridgeError> {
        let is_web_page = |identity: &Identity| matches!(identity, Identity::WebPage { .. });
        let known = keys_where(&self.providers, |known| {
            // A browser that was restarted comes back as a new instance, and its old tabs are gone.
            let restarted = matches!(identity, Identity::Paired { extension: true, .. }) && known.connection.is_none();
            known.identity == identity
                && (known.instance == details.instance || known.scratch_owner().is_some() || restarted)
        });
        let web_pages = self.providers.values().filter(|provider| is_web_page(&provider.identity)).count();
        let id = match known.first() {
            Some(&id) => id,
            None if is_web_page(&identity) && web_pages >= MAX_ANONYMOUS_PAGES as usize => {
                return Err(BridgeError::new(
                    ErrorCode::LimitExceeded,
                    format!("{web_pages} pages are already connected."),
                ));
            }
            None => self.add_provider(identity),
        };
        if let Some(replaced) = self.providers[&id].connection {
            self.disconnect(replaced);
        }

        // While the provider still counts as offline, so that all this comes before `welcome` and any call.
        for ended in details.ended {
            self.end_grant_of(id, &ended.grant, ended.reason);
        }
        let is_gone =
            |page: &Page| page.provider == id && !details.pages.iter().any(|offered| offered.id == page.info.id);
        for page in keys_where(&self.pages, is_gone) {
            self.remove_page(page, EndReason::TabClosed);
        }

        let Some(provider) = self.providers.get_mut(&id) else { return Err(repeated_handshake()) };
        (provider.instance, provider.name, provider.software) = (details.instance, details.name, software);
        (provider.capabilities, provider.connection) = (details.capabilities, Some(connection));
        self.enter(connection, Stage::Provider(id));
        let grants = self.grants.values().filter(|grant| self.pages[&grant.page].provider == id);
        let grants = grants.map(|grant| self.grant_as_shown(grant)).collect();
        self.send(connection, Welcome { paired, grants, forbidden_ports: self.forbidden_port_list() });
        for page in details.pages {
            if let Err(error) = self.offer(id, page) {
                self.send(connection, failure(None, error));
            }
        }
        self.send_agents(id);
        self.resume_exchanges(id, &details.calls);
        Ok(())
    }

    pub(crate) fn provider_disconnected(&mut self, id: ProviderId) {
        if let Some(provider) = self.providers.get_mut(&id) {
            (provider.connection, provider.offline_since) = (None, self.now);
        }
    }

    pub(crate) fn expire_providers(&mut self) {
        let is_gone = |provider: &Provider| {
            provider.connection.is_none() && self.has_passed(provider.offline_since, RECONNECT_GRACE_MS)
        };
        for id in keys_where(&self.providers, is_gone) {
            self.remove_provider(id, EndReason::Disconnected);
        }
    }

    pub(crate) fn remove_provider(&mut self, id: ProviderId, reason: EndReason) {
        for page in keys_where(&self.pages, |page| page.provider == id) {
            self.remove_page(page, reason.clone());
        }
        self.fail_exchanges_with(id, &BridgeError::new(ErrorCode::TargetDisconnected, "The browser went away."));
        let Some(provider) = self.providers.remove(&id) else { return };
        if let Some(connection) = provider.connection {
            self.refuse(
                connection,
                BridgeError::new(ErrorCode::PermissionDenied, "This pairing has ended.").with_hint("Pair again."),
            );
        }
        if provider.scratch_owner().is_some() {
            self.credentials.forget_scratch(id);
            self.outputs.push_back(Output::CloseBrowser(id));
        }
    }

    /// Sends a frame if the provider is connected, and says whether it is.
    pub(crate) fn tell(&mut self, id: ProviderId, frame: impl Into<ToProvider>) -> bool {
        let connection = self.providers.get(&id).and_then(|provider| provider.connection);
        self.outputs.extend(connection.map(|connection| Output::ToProvider(connection, frame.into())));
        connection.is_some()
    }

    pub(crate) fn serve_provider(&mut self, id: ProviderId, frame: FromProvider) -> Result<(), BridgeError> {
        match frame {
            FromProvider::Offer(offer) => self.offer(id, offer.page)?,
            FromProvider::Withdraw(withdraw) => {
                if let Some(page) = self.page_of(id, &withdraw.page) {
                    self.remove_page(page, EndReason::TabClosed);
                }
            }
            FromProvider::Share(share) => {
                let grant = share.grant.clone();
                if !self.grants.contains_key(&grant) {
                    self.share(id, share)
                        .inspect_err(|_| _ = self.tell(id, Revoke { grant, reason: EndReason::Disconnected }))?;
                }
            }
            FromProvider::Revoke(revoke) => self.end_grant_of(id, &revoke.grant, revoke.reason),
            FromProvider::Answer(answer) => self.receive_answer(id, answer),
            FromProvider::PageOpened(opened) => self.receive_opened(id, opened),
            FromProvider::Result(result) => self.receive_result(id, result),
            FromProvider::Failure(mut failed) => {
                self.fail_exchange_of(id, &failed.id.take().unwrap_or_default(), failed.into());
            }
            FromProvider::Interrupted(interrupted) => {
                self.fail_exchange_of(id, &interrupted.id.clone(), interrupted.into());
            }
            _ => return Err(repeated_handshake()),
        }
        Ok(())
    }

    pub(crate) fn page_of(&self, provider: ProviderId, offered_as: &str) -> Option<PageId> {
        self.pages.iter().find(|(_, page)| page.provider == provider && page.info.id == offered_as).map(|(id, _)| *id)
    }

    fn offer(&mut self, provider: ProviderId, info: PageInfo) -> Result<(), BridgeError> {
        let is_new = self.page_of(provider, &info.id).is_none();
        match self.providers[&provider].allowed_access(&info)? {
            // The host keeps nothing of a person's page that is not shared.
            PageAccess::Person if is_new => Ok(()),
            PageAccess::Scratch => self.adopt_scratch_page(provider, info).map(drop),
            _ => self.upsert_page(provider, info).map(drop),
        }
    }

    pub(crate) fn upsert_page(&mut self, provider: ProviderId, mut info: PageInfo) -> Result<PageId, BridgeError> {
        info.access = self.providers[&provider].allowed_access(&info)?;
        if let Some(id) = self.page_of(provider, &info.id) {
            self.pages.entry(id).and_modify(|page| (page.info.title, page.info.url) = (info.title, info.url));
            return Ok(id);
        }
        let is_web_page = matches!(self.providers[&provider].identity, Identity::WebPage { .. });
        let limit = if is_web_page { 1 } else { MAX_PAGES_PER_PROVIDER as usize };
        if self.pages.values().filter(|page| page.provider == provider).count() >= limit {
            return Err(BridgeError::new(
                ErrorCode::LimitExceeded,
                format!("This provider may offer {limit} pages at once."),
            ));
        }
        let id = PageId(self.next_number());
        // Random, so that a name from before a restart can't reach another page.
        let name = format!("offer_{}", &self.random_id()[..6]);
        self.pages.insert(id, Page { provider, info, name });
        Ok(id)
    }

    fn share(&mut self, provider: ProviderId, share: Share) -> Result<(), BridgeError> {
        let agent = share.agent.as_deref();
        if agent.is_some_and(|agent| !self.agents.get(agent).is_some_and(|agent| agent.takes_pages_itself())) {
            return Err(
                BridgeError::new(ErrorCode::InvalidValue, "That agent is gone.").with_hint("Pick one that is listed.")
            );
        }
        if self.providers[&provider].scratch_owner().is_some() {
            return Err(BridgeError::new(
                ErrorCode::PermissionDenied,
                "A scratch page belongs to the agent that opened it.",
            ));
        }
        let page = self.upsert_page(provider, share.page)?;
        self.add_grant(share.grant.clone(), page, agent).inspect_err(|_| self.forget_unshared(page))?;
        if let Some(agent) = agent {
            self.settle_page_requests(agent, &share.grant);
        }
        Ok(())
    }

    pub(crate) fn forget_unshared(&mut self, id: PageId) {
        let is_personal = self.pages.get(&id).is_some_and(|page| page.info.access == PageAccess::Person);
        if is_personal && !self.grants.values().any(|grant| grant.page == id) {
            self.remove_page(id, EndReason::Released);
        }
    }

    pub(crate) fn remove_page(&mut self, id: PageId, reason: EndReason) {
        self.end_grants_where(reason, |grant| grant.page == id);
        if self.pages.remove(&id).is_some() {
            self.outputs.push_back(Output::PageGone(id));
        }
    }
}
