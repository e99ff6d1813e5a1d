//! Asking the person, through a provider's panel.

use bridge_protocol::{Answer, Ask, BridgeError, CONSENT_WAIT_MS, Capability, ConsentKind, ErrorCode, GRANT_IDLE_MS};

use crate::exchanges::{Exchange, Purpose};
use crate::providers::Identity;
use crate::{Caller, ExchangeId, Hub, ProviderId, Settlement, keys_where};

#[derive(Clone)]
pub(crate) enum Question {
    /// With no caller, the question stands after the tool call that raised it has failed.
    Page(Option<Caller>),
    Lend(Caller),
    Upload,
}

fn asks_for_page(exchange: &Exchange, agent: &str) -> bool {
    matches!(&exchange.purpose, Purpose::Ask(ask, Question::Page(_)) if ask.agent.id == agent)
}

fn is_standing(exchange: &Exchange) -> bool {
    matches!(exchange.purpose, Purpose::Ask(_, Question::Page(None)))
}

impl Hub {
    /// Its end comes as [`crate::Output::Settled`].
    pub fn ask_to_upload(
        &mut self,
        grant: &str,
        origin: String,
        files: Vec<String>,
    ) -> Result<ExchangeId, BridgeError> {
        let (provider, ask) = self.question_about(grant, ConsentKind::Upload).map_err(|error| {
            let hint = format!("Ask the person to add {origin:?} to `uploadOrigins` in dsh-bridge's settings.json.");
            BridgeError {
                message: format!("Files go to {origin} only with the person's consent. {}", error.message),
                ..error
            }
            .with_hint(hint)
        })?;
        let ask = Box::new(Ask { origin: Some(origin), files, ..ask });
        Ok(self.start_exchange(vec![provider], Purpose::Ask(ask, Question::Upload), CONSENT_WAIT_MS))
    }

    pub(crate) fn ask_to_lend(&mut self, caller: Caller, grant: &str) -> Result<(), BridgeError> {
        let (provider, ask) = self.question_about(grant, ConsentKind::Lend)?;
        self.start_exchange(vec![provider], Purpose::Ask(Box::new(ask), Question::Lend(caller)), CONSENT_WAIT_MS);
        Ok(())
    }

    fn question_about(&self, grant: &str, about: ConsentKind) -> Result<(ProviderId, Ask), BridgeError> {
        let held = self.ensure_usable(grant)?;
        let id = self.pages[&held.page].provider;
        let provider = &self.providers[&id];
        // A web page could answer for the person, and a scratch browser has nobody at it.
        let can_ask = provider.capabilities.contains(&Capability::Panel)
            && match provider.identity {
                Identity::Scratch { .. } => false,
                Identity::WebPage { .. } => about != ConsentKind::Upload,
                _ => true,
            };
        let Some(agent) = self.grant_as_shown(held).agent.filter(|_| can_ask) else {
            return Err(BridgeError::new(ErrorCode::PermissionDenied, "This page has no panel in which to ask."));
        };
        Ok((
            id,
            Ask { id: String::new(), about, agent, grant: Some(grant.to_owned()), origin: None, files: Vec::new() },
        ))
    }

    pub(crate) fn ask_for_page(&mut self, agent: &str, caller: Option<Caller>) -> Result<(), BridgeError> {
        let panels = keys_where(&self.providers, |provider| {
            matches!(provider.identity, Identity::Paired { .. })
                && provider.connection.is_some()
                && provider.capabilities.contains(&Capability::Panel)
        });
        if panels.is_empty() || !self.agents[agent].takes_pages_itself() {
            return Err(BridgeError::new(ErrorCode::NoPage, "No paired browser is connected, so the person can't be asked.")
                .with_hint("Run `dsh-bridge setup extension` and `dsh-bridge pair`, or open a scratch page with `dsh-bridge open URL`."));
        }
        if caller.is_none() && self.exchanges.values().any(|exchange| asks_for_page(exchange, agent)) {
            return Ok(());
        }
        self.withdraw_page_requests(agent);
        let agent = self.agents[agent].info.clone();
        let ask =
            Ask { id: String::new(), about: ConsentKind::Share, agent, grant: None, origin: None, files: Vec::new() };
        let timeout_ms = if caller.is_some() { CONSENT_WAIT_MS } else { GRANT_IDLE_MS };
        self.start_exchange(panels, Purpose::Ask(Box::new(ask), Question::Page(caller)), timeout_ms);
        Ok(())
    }

    /// Takes down the agent's standing request for a page.
    pub(crate) fn withdraw_page_requests(&mut self, agent: &str) {
        for id in keys_where(&self.exchanges, |exchange| asks_for_page(exchange, agent) && is_standing(exchange)) {
            self.withdraw(id);
        }
    }

    pub(crate) fn withdraw_questions_of(&mut self, caller: &Caller) {
        let is_theirs = |exchange: &Exchange| matches!(&exchange.purpose, Purpose::Ask(_, Question::Page(Some(asker)) | Question::Lend(asker)) if asker == caller);
        for id in keys_where(&self.exchanges, is_theirs) {
            self.withdraw(id);
        }
    }

    pub(crate) fn settle_page_requests(&mut self, agent: &str, grant: &str) {
        for id in keys_where(&self.exchanges, |exchange| asks_for_page(exchange, agent)) {
            if let Some(Purpose::Ask(_, Question::Page(Some(caller)))) =
                self.take_back(id).map(|exchange| exchange.purpose)
            {
                let attached = self.attached(grant);
                self.respond(&caller, Ok(attached));
            }
        }
    }

    pub(crate) fn receive_answer(&mut self, provider: ProviderId, answer: Answer) {
        let Some(id) = self.exchange_of(provider, &answer.id) else { return };
        let Purpose::Ask(ask, question) = &self.exchanges[&id].purpose else { return };
        match (question.clone(), answer.allowed) {
            (_, false) => self.fail(
                id,
                BridgeError::new(ErrorCode::PermissionDenied, "The person said no.")
                    .with_hint("Ask them how to go on."),
            ),
            (Question::Upload, true) => self.settle(id, Ok(Settlement::Allowed)),
            (Question::Lend(caller), true) => {
                let lender = ask.grant.clone().unwrap_or_default();
                self.exchanges.remove(&id);
                let ticket = self.start_loan(&lender, answer.ticket.unwrap_or_default());
                self.respond(&caller, ticket);
            }
            // Only a `share` is a yes to this.
            (Question::Page(_), true) => {}
        }
    }
}
