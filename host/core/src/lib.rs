//! Pairing, grants and routing, with no I/O and no clock.
//!
//! A driver tells the [`Hub`] the time with [`Hub::advance`], hands it what peers send, and then carries out
//! everything that [`Hub::poll`] gives.

mod agents;
mod credentials;
mod exchanges;
mod grants;
mod handshake;
mod leases;
pub mod origin;
mod pairings;
pub mod proof;
mod providers;
mod questions;
mod replay;
mod requests;
mod scratch;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bridge_protocol::{BridgeError, CallResult, Failure, HOST_IDLE_MS, Interrupted, ToAgent, ToProvider, ToolRequest};

pub use credentials::StoredPairing;
pub use handshake::{Route, common_version};
pub use leases::Lease;
pub use scratch::Launch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProviderId(u64);
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(u64);
/// Something that the host has asked of a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExchangeId(u64);

/// A request that awaits its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Caller {
    pub connection: ConnectionId,
    pub request: String,
}

pub struct Config {
    pub pid: u32,
    pub port: u16,
    pub software: String,
    /// The secret of local programs.
    pub token: String,
    /// All of the hub's randomness comes from this.
    pub entropy: String,
    pub pairings: Vec<StoredPairing>,
    pub dsh_ports: Vec<u16>,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "most outputs are frames, and each is polled at once")]
pub enum Output {
    ToAgent(ConnectionId, ToAgent),
    ToProvider(ConnectionId, ToProvider),
    /// Close the connection once the frames before this are sent.
    Close(ConnectionId),
    /// Run the tool, and give its result to [`Hub::respond`].
    RunTool(ToolJob),
    AbortTool(Caller),
    Settled(ExchangeId, Result<Settlement, Fault>),
    SavePairings(Vec<StoredPairing>),
    CloseBrowser(ProviderId),
    GrantEnded(String),
    PageGone(PageId),
    AgentGone(String),
    Stop,
}

#[derive(Debug)]
pub struct ToolJob {
    pub caller: Caller,
    pub agent: String,
    pub folder: Option<String>,
    pub request: ToolRequest,
}

/// How an exchange that the driver started came out.
#[derive(Debug)]
pub enum Settlement {
    Called(Box<CallResult>),
    /// The alias of the new scratch page.
    Opened(String),
    Allowed,
}

/// An error, with the nodes that explain it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub error: BridgeError,
    pub nodes: Vec<bridge_protocol::PageNode>,
    /// The outcomes before the operation that failed, if the provider ran ahead.
    pub done: Box<[bridge_protocol::Outcome]>,
}

impl From<BridgeError> for Fault {
    fn from(error: BridgeError) -> Self {
        Self { error, nodes: Vec::new(), done: Box::default() }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self { nodes: failure.nodes, ..failure.error.into() }
    }
}

impl From<Interrupted> for Fault {
    fn from(Interrupted { error, nodes, done, .. }: Interrupted) -> Self {
        Self { error, nodes, done: done.into() }
    }
}

/// Milliseconds since the hub began. It never runs backwards.
type Time = u64;

pub struct Hub {
    pid: u32,
    port: u16,
    software: String,
    entropy: String,
    /// Starts every id that this hub gives a provider.
    epoch: String,
    counter: u64,
    now: Time,
    last_reading: Option<u64>,
    last_busy: Time,
    forbidden_ports: BTreeSet<u16>,
    credentials: credentials::Credentials,
    connections: BTreeMap<ConnectionId, handshake::Connection>,
    agents: BTreeMap<String, agents::Agent>,
    providers: BTreeMap<ProviderId, providers::Provider>,
    pages: BTreeMap<PageId, providers::Page>,
    grants: BTreeMap<String, grants::LiveGrant>,
    exchanges: BTreeMap<ExchangeId, exchanges::Exchange>,
    outputs: VecDeque<Output>,
}

impl Hub {
    pub fn new(config: Config) -> Self {
        Self {
            pid: config.pid,
            port: config.port,
            software: config.software,
            epoch: format!("{}-", &proof::mac(&config.entropy, &["epoch"])[..8]),
            entropy: config.entropy,
            counter: 0,
            now: 0,
            last_reading: None,
            last_busy: 0,
            forbidden_ports: config.dsh_ports.into_iter().chain([config.port]).collect(),
            credentials: credentials::Credentials::new(config.token, config.pairings),
            connections: BTreeMap::new(),
            agents: BTreeMap::new(),
            providers: BTreeMap::new(),
            pages: BTreeMap::new(),
            grants: BTreeMap::new(),
            exchanges: BTreeMap::new(),
            outputs: VecDeque::new(),
        }
    }

    /// Takes a wall clock's reading in milliseconds, so that time asleep counts. A jump back extends nothing.
    pub fn advance(&mut self, reading: u64) {
        let elapsed = reading.saturating_sub(self.last_reading.replace(reading).unwrap_or(reading));
        if elapsed == 0 {
            return;
        }
        self.now += elapsed;
        if !(self.connections.is_empty() && self.grants.is_empty() && self.providers.is_empty()) {
            self.last_busy = self.now;
        }
        self.credentials.expire(self.now);
        self.expire_handshakes();
        self.expire_exchanges();
        self.expire_grants();
        self.expire_providers();
        self.expire_agents();
        if self.has_passed(self.last_busy, HOST_IDLE_MS) {
            self.outputs.push_back(Output::Stop);
        }
    }

    pub fn poll(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn has_passed(&self, since: Time, duration_ms: u32) -> bool {
        self.now >= since + Time::from(duration_ms)
    }

    fn next_number(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }

    /// 128 bits that can't be told from random without the entropy.
    fn random_id(&mut self) -> String {
        let number = self.next_number().to_string();
        proof::mac(&self.entropy, &["random", &number])[..32].to_owned()
    }
}

fn failure(id: Option<String>, error: BridgeError) -> Failure {
    Failure { id, error, nodes: Vec::new() }
}

fn keys_where<K: Clone, V>(map: &BTreeMap<K, V>, wanted: impl Fn(&V) -> bool) -> Vec<K> {
    map.iter().filter(|(_, value)| wanted(value)).map(|(key, _)| key.clone()).collect()
}
