//! Making and ending grants.

use bridge_protocol::{
    BridgeError, EndReason, ErrorCode, GRANT_IDLE_MS, GRANT_LIFE_MS, Grant, Granted, MAX_GRANTS, ResponseBody, Revoke,
    TicketResponse,
};

use crate::{Hub, Output, PageId, ProviderId, Time, keys_where};

const REMEMBERED_ENDINGS: usize = 32;

pub(crate) struct LiveGrant {
    pub id: String,
    pub page: PageId,
    /// Nothing while the grant is a ticket.
    pub agent: Option<String>,
    /// The number in the agent's alias for the page.
    pub number: u32,
    pub used: bool,
    /// The owner's hold on a scratch page, which outlives turns.
    pub scratch: bool,
    pub running_calls: u32,
    /// The grant that pauses while this one lives.
    pub borrowed_from: Option<String>,
    created: Time,
    last_used: Time,
}

impl LiveGrant {
    pub fn is_held_by(&self, agent: &str) -> bool {
        self.agent.as_deref() == Some(agent)
    }

    pub fn alias(&self) -> String {
        format!("page_{}", self.number)
    }
}

/// What a call on an ended grant is told.
pub(crate) fn ending_error(alias: &str, reason: &EndReason) -> BridgeError {
    let (code, cause) = match reason {
        EndReason::TabClosed => (ErrorCode::TabClosed, "it was closed"),
        EndReason::Disconnected => (ErrorCode::GrantExpired, "its browser or dev server went away"),
        EndReason::Released => (ErrorCode::GrantExpired, "the turn ended"),
        EndReason::Stopped => (ErrorCode::GrantExpired, "the person stopped it"),
        EndReason::Idle => (ErrorCode::GrantExpired, "it was idle too long"),
        EndReason::Expired => (ErrorCode::GrantExpired, "it reached its longest life"),
        EndReason::Navigated => (ErrorCode::GrantExpired, "it left the granted origin"),
        EndReason::Other(_) => (ErrorCode::GrantExpired, "its provider ended it"),
    };
    BridgeError::new(code, format!("Access to {alias} has ended: {cause}."))
}

impl Hub {
    pub(crate) fn add_grant(&mut self, id: String, page: PageId, agent: Option<&str>) -> Result<(), BridgeError> {
        if self.grants.len() >= MAX_GRANTS as usize {
            return Err(BridgeError::new(ErrorCode::LimitExceeded, format!("{MAX_GRANTS} grants are already live."))
                .with_hint("Release some."));
        }
        let grant = LiveGrant {
            id: id.clone(),
            page,
            agent: None,
            number: 0,
            used: false,
            scratch: false,
            running_calls: 0,
            borrowed_from: None,
            created: self.now,
            last_used: self.now,
        };
        self.grants.insert(id.clone(), grant);
        self.assign(&id, agent);
        Ok(())
    }

    fn assign(&mut self, id: &str, agent: Option<&str>) {
        if let Some((grant, agent)) = self.grants.get_mut(id).zip(agent.and_then(|agent| self.agents.get_mut(agent))) {
            agent.aliases_given += 1;
            (grant.agent, grant.number) = (Some(agent.info.id.clone()), agent.aliases_given);
        }
        let grant = &self.grants[id];
        self.tell(self.pages[&grant.page].provider, Granted { grant: self.grant_as_shown(grant) });
    }

    pub(crate) fn grant_as_shown(&self, grant: &LiveGrant) -> Grant {
        let page = &self.pages[&grant.page];
        let agent = grant.agent.as_ref().and_then(|agent| self.agents.get(agent));
        let agent = agent.map(|agent| self.agent_as_shown_to(page.provider, agent));
        Grant { id: grant.id.clone(), page: page.info.id.clone(), agent }
    }

    pub(crate) fn redeem(&mut self, agent: &str, ticket: &str) -> Result<String, BridgeError> {
        if self.grants.get(ticket).is_none_or(|grant| grant.agent.is_some()) {
            return Err(BridgeError::new(ErrorCode::GrantExpired, "The ticket is unknown, spent or expired."));
        }
        self.assign(ticket, Some(agent));
        Ok(ticket.to_owned())
    }

    pub(crate) fn start_loan(&mut self, lender: &str, ticket: String) -> Result<ResponseBody, BridgeError> {
        let page = self.grants.get(lender).map(|grant| grant.page);
        let loan = self.grants.get_mut(&ticket).filter(|loan| Some(loan.page) == page && loan.agent.is_none());
        let loan =
            loan.ok_or_else(|| BridgeError::new(ErrorCode::GrantExpired, "The page to lend is no longer shared."))?;
        loan.borrowed_from = Some(lender.to_owned());
        Ok(TicketResponse { ticket }.into())
    }

    pub(crate) fn is_lent(&self, id: &str) -> bool {
        self.grants.values().any(|loan| loan.borrowed_from.as_deref() == Some(id))
    }

    pub(crate) fn touch(&mut self, id: &str) {
        if let Some(grant) = self.grants.get_mut(id) {
            (grant.used, grant.last_used) = (true, self.now);
        }
    }

    pub(crate) fn grants_of(&self, agent: &str) -> Vec<String> {
        keys_where(&self.grants, |grant| grant.is_held_by(agent))
    }

    pub(crate) fn expire_grants(&mut self) {
        let is_old = |grant: &LiveGrant| !grant.scratch && self.has_passed(grant.created, GRANT_LIFE_MS);
        for id in keys_where(&self.grants, is_old) {
            self.end_grant(&id, EndReason::Expired);
        }
        let is_idle = |grant: &LiveGrant| {
            !grant.scratch
                && grant.running_calls == 0
                && self.has_passed(grant.last_used, GRANT_IDLE_MS)
                && !self.is_lent(&grant.id)
        };
        for id in keys_where(&self.grants, is_idle) {
            self.end_grant(&id, EndReason::Idle);
        }
    }

    pub(crate) fn end_grants_where(&mut self, reason: EndReason, wanted: impl Fn(&LiveGrant) -> bool) -> usize {
        let ending = keys_where(&self.grants, wanted);
        for id in &ending {
            self.end_grant(id, reason.clone());
        }
        ending.len()
    }

    /// A provider may end only the grants on its own pages.
    pub(crate) fn end_grant_of(&mut self, provider: ProviderId, id: &str, reason: EndReason) {
        match self.grants.get(id).filter(|grant| self.pages[&grant.page].provider == provider) {
            Some(grant) if grant.scratch => self.close_scratch_page(grant.page),
            Some(_) => self.end_grant(id, reason),
            None => {}
        }
    }

    pub(crate) fn end_grant(&mut self, id: &str, reason: EndReason) {
        // A loan is never wider or longer than what the lender holds.
        self.end_grants_where(reason.clone(), |loan| loan.borrowed_from.as_deref() == Some(id));
        let Some(grant) = self.grants.remove(id) else { return };
        self.fail_exchanges_under(id, &ending_error(&grant.alias(), &reason));
        self.tell(self.pages[&grant.page].provider, Revoke { grant: id.to_owned(), reason: reason.clone() });
        if let Some(lender) = &grant.borrowed_from {
            self.touch(lender);
        }
        if let Some(agent) = grant.agent.as_ref().and_then(|agent| self.agents.get_mut(agent)) {
            agent.ended.push_front((grant.alias(), reason));
            agent.ended.truncate(REMEMBERED_ENDINGS);
        }
        self.outputs.push_back(Output::GrantEnded(id.to_owned()));
        self.forget_unshared(grant.page);
    }
}
