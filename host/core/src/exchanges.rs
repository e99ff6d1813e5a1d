//! What the host has asked of providers: its deadline, and what becomes of it when a connection breaks.

use bridge_protocol::{
    Ask, BridgeError, Call, CallResult, Cancel, ErrorCode, OpenPage, Operation, RECONNECT_WAIT_MS, ToProvider,
};

use crate::questions::Question;
use crate::{ExchangeId, Fault, Hub, Output, ProviderId, Settlement, Time, keys_where};

pub(crate) struct Exchange {
    /// Several only for a question that any panel may answer.
    pub providers: Vec<ProviderId>,
    pub purpose: Purpose,
    started: Time,
    deadline: Time,
    times_sent: u8,
}

pub(crate) enum Purpose {
    /// A write's operation is taken out when it is sent, so it can never be sent again.
    Call {
        grant: String,
        operation: Option<Box<(Operation, Vec<Operation>)>>,
        writes: bool,
        writes_next: bool,
    },
    Open,
    Ask(Box<Ask>, Question),
}

impl Exchange {
    fn grant(&self) -> Option<&str> {
        match &self.purpose {
            Purpose::Call { grant, .. } => Some(grant),
            Purpose::Ask(ask, _) => ask.grant.as_deref(),
            Purpose::Open => None,
        }
    }

    fn may_have_written(&self) -> bool {
        self.times_sent > 0 && matches!(self.purpose, Purpose::Call { writes: true, .. })
    }

    /// The provider has not said how far it got.
    fn given_up(&self, mut error: BridgeError) -> Fault {
        if self.times_sent > 0 && matches!(self.purpose, Purpose::Call { writes_next: true, .. }) {
            error.message.push_str(" The steps after it may have run too.");
        }
        error.into()
    }

    fn disconnection(&self) -> BridgeError {
        if self.may_have_written() {
            BridgeError::new(
                ErrorCode::OutcomeUnknown,
                "The connection to the page broke during the action, so it is unknown whether it ran.",
            )
        } else {
            BridgeError::new(ErrorCode::TargetDisconnected, "The page's browser or dev server is not connected.")
        }
    }
}

impl Hub {
    /// Sends an operation to a grant's page, with those that are to follow it. Its end comes as [`Output::Settled`].
    pub fn call(
        &mut self,
        grant: &str,
        operation: Operation,
        next: Vec<Operation>,
        timeout_ms: u32,
    ) -> Result<ExchangeId, BridgeError> {
        let provider = self.pages[&self.ensure_usable(grant)?.page].provider;
        let writes_next = next.iter().any(|later| later.policy().writes);
        let writes = writes_next || operation.policy().writes;
        let purpose = Purpose::Call {
            grant: grant.to_owned(),
            operation: Some(Box::new((operation, next))),
            writes,
            writes_next,
        };
        Ok(self.start_exchange(vec![provider], purpose, timeout_ms))
    }

    /// Gives up on an exchange, and tells the provider.
    pub fn withdraw(&mut self, id: ExchangeId) {
        self.take_back(id);
    }

    pub(crate) fn take_back(&mut self, id: ExchangeId) -> Option<Exchange> {
        let exchange = self.exchanges.remove(&id)?;
        for &provider in exchange.providers.iter().filter(|_| exchange.times_sent > 0) {
            self.tell(provider, Cancel { id: self.wire_id(id) });
        }
        Some(exchange)
    }

    pub(crate) fn start_exchange(
        &mut self,
        providers: Vec<ProviderId>,
        purpose: Purpose,
        timeout_ms: u32,
    ) -> ExchangeId {
        let id = ExchangeId(self.next_number());
        let deadline = self.now + Time::from(timeout_ms);
        self.exchanges
            .insert(id, Exchange { providers: providers.clone(), purpose, started: self.now, deadline, times_sent: 0 });
        for provider in providers {
            self.transmit(id, provider);
        }
        id
    }

    /// A provider may outlive a host, and must not take a new host's id for a repeat.
    fn wire_id(&self, id: ExchangeId) -> String {
        format!("{}{}", self.epoch, id.0)
    }

    pub(crate) fn exchange_of(&self, provider: ProviderId, wire_id: &str) -> Option<ExchangeId> {
        let id = ExchangeId(wire_id.strip_prefix(&self.epoch)?.parse().ok()?);
        self.exchanges
            .get(&id)
            .filter(|exchange| exchange.times_sent > 0 && exchange.providers.contains(&provider))
            .map(|_| id)
    }

    fn transmit(&mut self, id: ExchangeId, provider: ProviderId) {
        let wire_id = self.wire_id(id);
        let Some(exchange) = self.exchanges.get_mut(&id).filter(|_| self.providers[&provider].connection.is_some())
        else {
            return;
        };
        let frame: Option<ToProvider> = match &mut exchange.purpose {
            Purpose::Call { grant, operation, writes, .. } => {
                let last_try = *writes || exchange.times_sent > 0;
                let timeout_ms = exchange.deadline.saturating_sub(self.now).max(1) as u32;
                let operation = if last_try { operation.take() } else { operation.clone() };
                operation.map(|both| {
                    let (operation, next) = *both;
                    Call { id: wire_id, grant: grant.clone(), operation, timeout_ms, next }.into()
                })
            }
            Purpose::Open => Some(OpenPage { id: wire_id }.into()),
            Purpose::Ask(ask, _) => Some(Ask { id: wire_id, ..(**ask).clone() }.into()),
        };
        match frame {
            Some(frame) => {
                exchange.times_sent = exchange.times_sent.saturating_add(1);
                self.tell(provider, frame);
            }
            None => {
                let fault = exchange.given_up(exchange.disconnection());
                self.settle(id, Err(fault));
            }
        }
    }

    pub(crate) fn resume_exchanges(&mut self, provider: ProviderId, still_running: &[String]) {
        let running: Vec<ExchangeId> = still_running.iter().filter_map(|id| self.exchange_of(provider, id)).collect();
        for id in keys_where(&self.exchanges, |exchange| exchange.providers.contains(&provider)) {
            if !running.contains(&id) {
                self.transmit(id, provider);
            }
        }
    }

    pub(crate) fn receive_result(&mut self, provider: ProviderId, result: CallResult) {
        let Some(id) = self.exchange_of(provider, &result.id) else { return };
        let Purpose::Call { grant, .. } = &self.exchanges[&id].purpose else { return };
        if let Some(page) = self.grants.get(grant).and_then(|grant| self.pages.get_mut(&grant.page)) {
            page.info.title.clone_from(&result.page.title);
            page.info.url.clone_from(&result.page.url);
        }
        self.settle(id, Ok(Settlement::Called(Box::new(result))));
    }

    pub(crate) fn settle(&mut self, id: ExchangeId, result: Result<Settlement, Fault>) {
        if let Some(exchange) = self.exchanges.remove(&id) {
            self.report(id, exchange, result);
        }
    }

    pub(crate) fn fail(&mut self, id: ExchangeId, error: BridgeError) {
        if let Some(exchange) = self.take_back(id) {
            let fault = exchange.given_up(error);
            self.report(id, exchange, Err(fault));
        }
    }

    fn report(&mut self, id: ExchangeId, exchange: Exchange, result: Result<Settlement, Fault>) {
        match (exchange.purpose, result) {
            (Purpose::Ask(_, Question::Page(Some(caller)) | Question::Lend(caller)), Err(fault)) => {
                self.respond(&caller, Err(fault.error));
            }
            (Purpose::Ask(_, Question::Page(_) | Question::Lend(_)), _) => {}
            (_, result) => self.outputs.push_back(Output::Settled(id, result)),
        }
    }

    pub(crate) fn fail_exchange_of(&mut self, provider: ProviderId, wire_id: &str, fault: Fault) {
        if let Some(id) = self.exchange_of(provider, wire_id) {
            self.settle(id, Err(fault));
        }
    }

    pub(crate) fn fail_exchanges_under(&mut self, grant: &str, error: &BridgeError) {
        for id in keys_where(&self.exchanges, |exchange| exchange.grant() == Some(grant)) {
            let mut error = error.clone();
            if self.exchanges[&id].may_have_written() {
                error.message.push_str(" The action may have run first.");
            }
            self.fail(id, error);
        }
    }

    pub(crate) fn fail_exchanges_with(&mut self, provider: ProviderId, error: &BridgeError) {
        for id in keys_where(&self.exchanges, |exchange| exchange.providers == [provider]) {
            self.fail(id, error.clone());
        }
        for exchange in self.exchanges.values_mut() {
            exchange.providers.retain(|other| *other != provider);
        }
    }

    pub(crate) fn expire_exchanges(&mut self) {
        let overdue = self.exchanges.iter().filter_map(|(id, exchange)| Some((*id, self.why_overdue(exchange)?)));
        for (id, error) in overdue.collect::<Vec<_>>() {
            self.fail(id, error);
        }
    }

    fn why_overdue(&self, exchange: &Exchange) -> Option<BridgeError> {
        let late = self.now >= exchange.deadline;
        let seconds = (exchange.deadline - exchange.started).div_ceil(1000);
        let timeout = |message: String| BridgeError::new(ErrorCode::Timeout, message);
        match (&exchange.purpose, exchange.providers.first().map(|id| &self.providers[id])) {
            (Purpose::Call { .. }, Some(provider)) if provider.connection.is_none() => {
                let waited = self.has_passed(provider.offline_since.max(exchange.started), RECONNECT_WAIT_MS);
                (late || waited).then(|| exchange.disconnection())
            }
            _ if !late => None,
            (Purpose::Call { .. }, _) => {
                let doubt = if exchange.may_have_written() { " The action may have run." } else { "" };
                Some(timeout(format!("The page did not answer within {seconds} s.{doubt}")))
            }
            (Purpose::Open, _) => Some(BridgeError::new(
                ErrorCode::BrowserUnavailable,
                format!("The browser opened no page within {seconds} s."),
            )),
            (Purpose::Ask(..), _) => Some(
                timeout(format!("The person did not answer within {seconds} s."))
                    .with_hint("Ask them to open the dsh-bridge panel, then try again."),
            ),
        }
    }
}
