//! Who the agents are, and how long they live.

use std::collections::VecDeque;

use bridge_protocol::{
    AgentDetails, AgentInfo, AgentKind, Agents, Capability, EndReason, Forbid, SHELL_AGENT_IDLE_MS, Welcome,
};

use crate::handshake::Stage;
use crate::providers::Identity;
use crate::replay::Replay;
use crate::{Caller, ConnectionId, Hub, Output, ProviderId, Time, keys_where};

pub(crate) struct Agent {
    pub info: AgentInfo,
    pub client_pid: Option<u32>,
    pub turn: Option<String>,
    pub aliases_given: u32,
    /// Its latest ended grants, so that a late call hears why.
    pub ended: VecDeque<(String, EndReason)>,
    connections: usize,
    last_seen: Time,
}

/// One of an agent's connections.
pub(crate) struct AgentLink {
    pub agent: String,
    /// A shell agent's folder differs from command to command.
    pub folder: Option<String>,
    pub replay: Replay,
}

impl Agent {
    /// DSH gets pages only through the person's `@`.
    pub fn takes_pages_itself(&self) -> bool {
        matches!(self.info.kind, AgentKind::Mcp | AgentKind::Shell)
    }
}

impl Hub {
    pub(crate) fn admit_agent(&mut self, connection: ConnectionId, details: AgentDetails) {
        let AgentDetails { info, client_pid, dsh_port } = details;
        let is_new = !self.agents.get(&info.id).is_some_and(|known| known.info == info);
        let link = AgentLink { agent: info.id.clone(), folder: info.folder.clone(), replay: Replay::default() };
        let agent = self.agents.entry(info.id.clone()).or_insert_with(|| Agent {
            info: info.clone(),
            client_pid,
            turn: None,
            aliases_given: 0,
            ended: VecDeque::new(),
            connections: 0,
            last_seen: 0,
        });
        agent.connections += 1;
        (agent.info, agent.client_pid) = (info, client_pid);
        let listed = agent.takes_pages_itself();
        self.enter(connection, Stage::Agent(link));

        if dsh_port.and_then(|port| port.try_into().ok()).is_some_and(|port| self.forbidden_ports.insert(port)) {
            for provider in keys_where(&self.providers, |_| true) {
                self.tell(provider, Forbid { ports: self.forbidden_port_list() });
            }
        }
        self.send(connection, Welcome { forbidden_ports: self.forbidden_port_list(), ..Welcome::default() });
        if is_new && listed {
            self.announce_agents();
        }
    }

    pub(crate) fn forbidden_port_list(&self) -> Vec<u32> {
        self.forbidden_ports.iter().map(|&port| port.into()).collect()
    }

    pub(crate) fn agent_disconnected(&mut self, connection: ConnectionId, link: AgentLink) {
        for request in link.replay.into_unanswered() {
            self.abandon(Caller { connection, request });
        }
        let Some(agent) = self.agents.get_mut(&link.agent) else { return };
        agent.connections -= 1;
        agent.last_seen = self.now;
        if agent.connections == 0 && agent.info.kind != AgentKind::Shell {
            self.remove_agent(&link.agent);
        }
    }

    pub(crate) fn expire_agents(&mut self) {
        let is_idle = |agent: &Agent| agent.connections == 0 && self.has_passed(agent.last_seen, SHELL_AGENT_IDLE_MS);
        for id in keys_where(&self.agents, is_idle) {
            // A share that came late in the idle time still gets its own ten minutes.
            self.close_scratch_browser(&id);
            if self.grants_of(&id).is_empty() {
                self.remove_agent(&id);
            }
        }
    }

    fn remove_agent(&mut self, id: &str) {
        self.close_scratch_browser(id);
        for grant in self.grants_of(id) {
            self.end_grant(&grant, EndReason::Disconnected);
        }
        self.withdraw_page_requests(id);
        if self.agents.remove(id).is_some_and(|agent| agent.takes_pages_itself()) {
            self.announce_agents();
        }
        self.outputs.push_back(Output::AgentGone(id.to_owned()));
    }

    fn announce_agents(&mut self) {
        for provider in keys_where(&self.providers, |_| true) {
            self.send_agents(provider);
        }
    }

    pub(crate) fn send_agents(&mut self, provider: ProviderId) {
        if self.providers[&provider].capabilities.contains(&Capability::Panel) {
            let listed = self.agents.values().filter(|agent| agent.takes_pages_itself());
            let agents = listed.map(|agent| self.agent_as_shown_to(provider, agent)).collect();
            self.tell(provider, Agents { agents });
        }
    }

    /// A page that proved nothing learns no paths.
    pub(crate) fn agent_as_shown_to(&self, provider: ProviderId, agent: &Agent) -> AgentInfo {
        let is_web_page = matches!(self.providers[&provider].identity, Identity::WebPage { .. });
        let shorten = |folder: &String| folder.rsplit(['/', '\\']).next().map(str::to_owned);
        let folder = if is_web_page { agent.info.folder.as_ref().and_then(shorten) } else { agent.info.folder.clone() };
        AgentInfo { folder, ..agent.info.clone() }
    }
}
