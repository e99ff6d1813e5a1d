//! What the host does for each of an agent's requests.

use bridge_protocol::{
    AgentKind, AgentRequest, AgentResponse, AttachRequest, AttachedResponse, BridgeError, CountResponse, EndReason,
    ErrorCode, PageAccess, PagesResponse, PairingsResponse, ProviderStatus, ReleaseRequest, RequestBody, ResponseBody,
    StatusResponse, TicketResponse, ToAgent,
};

use crate::agents::AgentLink;
use crate::handshake::{Stage, unknown_to_host};
use crate::providers::Identity;
use crate::replay::Arrival;
use crate::{Caller, ConnectionId, Hub, Output, ToolJob, failure, keys_where};

/// Nothing, if the answer comes later.
pub(crate) type Served = Result<Option<ResponseBody>, BridgeError>;

impl Hub {
    pub fn respond(&mut self, caller: &Caller, result: Result<ResponseBody, BridgeError>) {
        let id = caller.request.clone();
        let answer: ToAgent = match result {
            Ok(body) => AgentResponse { id, body }.into(),
            Err(error) => failure(Some(id), error).into(),
        };
        let owed = self.link(caller.connection).map_or(0, |link| link.replay.answer(&caller.request, &answer));
        self.outputs.extend(std::iter::repeat_n(answer, owed).map(|answer| Output::ToAgent(caller.connection, answer)));
    }

    pub(crate) fn receive_request(&mut self, connection: ConnectionId, request: AgentRequest) {
        let Some(link) = self.link(connection) else { return };
        match link.replay.arrive(&request.id) {
            Arrival::New => {}
            Arrival::StillRunning => return,
            Arrival::Answered(answer) => return self.outputs.push_back(Output::ToAgent(connection, *answer)),
        }
        let (agent, folder) = (link.agent.clone(), link.folder.clone());
        let caller = Caller { connection, request: request.id };
        if let Some(result) = self.serve(&caller, agent, folder, request.body).transpose() {
            self.respond(&caller, result);
        }
    }

    pub(crate) fn cancel_request(&mut self, connection: ConnectionId, request: String) {
        if self.link(connection).is_some_and(|link| link.replay.is_running(&request)) {
            let caller = Caller { connection, request };
            self.respond(&caller, Err(BridgeError::new(ErrorCode::Cancelled, "The call was cancelled.")));
            self.abandon(caller);
        }
    }

    /// Stops the work of a request that nobody waits for.
    pub(crate) fn abandon(&mut self, caller: Caller) {
        self.withdraw_questions_of(&caller);
        self.outputs.push_back(Output::AbortTool(caller));
    }

    fn link(&mut self, connection: ConnectionId) -> Option<&mut AgentLink> {
        match &mut self.connections.get_mut(&connection)?.stage {
            Stage::Agent(link) => Some(link),
            _ => None,
        }
    }

    fn serve(&mut self, caller: &Caller, agent: String, folder: Option<String>, body: RequestBody) -> Served {
        let count = |count: usize| CountResponse { count: count as u32 }.into();
        Ok(Some(match body {
            RequestBody::Tool(request) => {
                self.note_turn(&agent, request.turn.as_deref());
                self.outputs.push_back(Output::RunTool(ToolJob { caller: caller.clone(), agent, folder, request }));
                return Ok(None);
            }
            RequestBody::ListPages(_) => PagesResponse { pages: self.list_pages(&agent) }.into(),
            RequestBody::Attach(request) => return self.attach(caller, &agent, request),
            RequestBody::Reserve(request) => self.reserve(&agent, &request.page)?,
            RequestBody::Lend(request) => return self.lend(caller, &agent, &request.page),
            RequestBody::Release(request) => count(self.release(&agent, request)),
            RequestBody::Close(request) => count(self.close_scratch_pages(&agent, request.page.as_deref())?),
            RequestBody::Pair(request) => self.make_secret(request)?.into(),
            RequestBody::ListPairings(_) => PairingsResponse { pairings: self.list_pairings() }.into(),
            RequestBody::Unpair(request) => count(self.unpair(&request.pairing)?),
            RequestBody::Status(_) => self.status().into(),
            RequestBody::Stop(_) => {
                let ended = self.end_all();
                self.respond(caller, Ok(count(ended)));
                self.outputs.push_back(Output::Stop);
                return Ok(None);
            }
            RequestBody::Unknown => return Err(unknown_to_host("request")),
        }))
    }

    /// Ends every grant and scratch browser, as a host must before it leaves.
    pub fn end_all(&mut self) -> usize {
        let count = self.grants.len();
        for provider in keys_where(&self.providers, |provider| provider.scratch_owner().is_some()) {
            self.remove_provider(provider, EndReason::Disconnected);
        }
        self.end_grants_where(EndReason::Disconnected, |_| true);
        count
    }

    fn note_turn(&mut self, agent: &str, turn: Option<&str>) {
        let Some((record, turn)) = self.agents.get_mut(agent).zip(turn) else { return };
        if record.turn.replace(turn.to_owned()).is_some_and(|previous| previous != turn) {
            self.end_turn(agent);
        }
    }

    /// A share that has not been used yet is for the next prompt, and stays.
    fn end_turn(&mut self, agent: &str) -> usize {
        self.end_grants_where(EndReason::Released, |grant| grant.is_held_by(agent) && grant.used && !grant.scratch)
    }

    fn release(&mut self, agent: &str, request: ReleaseRequest) -> usize {
        let mut count = self.end_grants_where(EndReason::Released, |grant| {
            !grant.scratch && (request.tickets.contains(&grant.id) || request.own && grant.is_held_by(agent))
        });
        let of_client = |pid: &u32| keys_where(&self.agents, |agent| agent.client_pid == Some(*pid));
        for sibling in request.ancestors.iter().map(of_client).find(|agents| !agents.is_empty()).unwrap_or_default() {
            count += self.end_turn(&sibling);
        }
        count
    }

    fn attach(&mut self, caller: &Caller, agent: &str, request: AttachRequest) -> Served {
        let grant = match (request.page, request.ticket) {
            (None, Some(ticket)) => self.redeem(agent, &ticket)?,
            (Some(page), None) => self.find_or_take(agent, &page)?,
            (None, None) => {
                match self.grants.values().find(|grant| grant.is_held_by(agent) && !grant.used && !grant.scratch) {
                    Some(waiting) => waiting.id.clone(),
                    None => return self.ask_for_page(agent, Some(caller.clone())).map(|()| None),
                }
            }
            (Some(_), Some(_)) => {
                return Err(BridgeError::new(ErrorCode::InvalidValue, "Give a page or a ticket, not both."));
            }
        };
        Ok(Some(self.attached(&grant)))
    }

    pub(crate) fn attached(&mut self, grant: &str) -> ResponseBody {
        self.touch(grant);
        let grant = &self.grants[grant];
        AttachedResponse { page: self.describe_page(grant.page, Some(grant)) }.into()
    }

    fn reserve(&mut self, agent: &str, name: &str) -> Result<ResponseBody, BridgeError> {
        if !matches!(self.agents[agent].info.kind, AgentKind::Dsh | AgentKind::Control) {
            return Err(BridgeError::new(ErrorCode::PermissionDenied, "Only DSH relays the person's `@`.")
                .with_hint("Attach the page, or ask the person to share it."));
        }
        let page = self.offered_page(name).ok_or_else(|| self.no_such_page(agent, name))?;
        let ticket = self.random_id();
        self.add_grant(ticket.clone(), page, None)?;
        Ok(TicketResponse { ticket }.into())
    }

    fn lend(&mut self, caller: &Caller, agent: &str, name: &str) -> Served {
        let lease = self.lease(agent, Some(name))?;
        self.end_lease(&lease.grant);
        if matches!(lease.access, PageAccess::Open | PageAccess::Scratch) {
            let ticket = self.random_id();
            self.add_grant(ticket.clone(), lease.page, None)?;
            return self.start_loan(&lease.grant, ticket).map(Some);
        }
        self.ask_to_lend(caller.clone(), &lease.grant).map(|()| None)
    }

    fn status(&self) -> StatusResponse {
        let connected = self.providers.iter().filter(|(_, provider)| provider.connection.is_some());
        let providers = connected.map(|(id, provider)| ProviderStatus {
            name: provider.name.clone(),
            software: provider.software.clone(),
            pages: self.pages.values().filter(|page| page.provider == *id).count() as u32,
            scratch: provider.scratch_owner().is_some(),
            extension: matches!(provider.identity, Identity::Paired { extension: true, .. } | Identity::Scratch { .. }),
        });
        let agents = self.agents.values().filter(|agent| agent.info.kind != AgentKind::Control);
        StatusResponse {
            pid: self.pid,
            port: self.port.into(),
            software: self.software.clone(),
            agents: agents.map(|agent| agent.info.clone()).collect(),
            providers: providers.collect(),
            grants: self.grants.len() as u32,
        }
    }
}
