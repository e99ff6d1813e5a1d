//! Holds the core, gives it the time, and carries out what it decides.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use bridge_core::{Caller, ConnectionId, ExchangeId, Fault, Hub, Lease, Output, PageId, ProviderId, Settlement};
use bridge_protocol::{BridgeError, ErrorCode, ToAgent, ToProvider};
use bridge_system::{FileError, Home, Settings};
use bridge_tools::{Memory, RefCounter};
use bridge_wire::trace::Recorder;
use tokio::sync::{Mutex as TaskMutex, Notify, mpsc, oneshot, watch};
use tokio::task::AbortHandle;

use crate::{jobs, pairings};

pub struct Host {
    pub home: Home,
    pub settings: Settings,
    pub port: u16,
    pub recorder: Option<Recorder>,
    state: Mutex<State>,
    stop: Notify,
    /// Each connection and each browser holds a receiver until it has finished.
    peers: watch::Sender<()>,
    browsers: watch::Sender<()>,
}

pub enum Outbox {
    Agent(mpsc::Sender<ToAgent>),
    Provider(mpsc::Sender<ToProvider>),
}

/// Dropped to tell a task that it should end.
pub type Leash = oneshot::Sender<()>;

#[derive(Default)]
struct SharedPage {
    /// Held for a whole tool call, so that two agents never interleave.
    turn: Arc<TaskMutex<()>>,
    refs: RefCounter,
}

pub struct State {
    pub hub: Hub,
    pub connections: HashMap<ConnectionId, (Outbox, Leash)>,
    pub browsers: HashMap<ProviderId, Leash>,
    pub jobs: HashMap<Caller, AbortHandle>,
    waiting: HashMap<ExchangeId, oneshot::Sender<Result<Settlement, Fault>>>,
    pages: HashMap<PageId, SharedPage>,
    agent_refs: HashMap<String, RefCounter>,
    memories: HashMap<String, Arc<TaskMutex<Memory>>>,
}

impl State {
    /// The page's lock, and the grant's memory.
    pub fn workspace(&mut self, agent: &str, lease: &Lease) -> (Arc<TaskMutex<()>>, Arc<TaskMutex<Memory>>) {
        let page = self.pages.entry(lease.page).or_default();
        let memory = self.memories.entry(lease.grant.clone()).or_insert_with(|| {
            let agent_refs = self.agent_refs.entry(agent.to_owned()).or_default();
            Arc::new(TaskMutex::new(Memory::new(agent_refs.clone(), page.refs.clone())))
        });
        (page.turn.clone(), memory.clone())
    }

    /// A peer that has stopped reading is dropped, so that it holds up nobody.
    fn deliver(&mut self, id: ConnectionId, send: impl FnOnce(&Outbox) -> bool) {
        if self.connections.get(&id).is_some_and(|(outbox, _)| !send(outbox)) {
            self.connections.remove(&id);
            self.hub.disconnect(id);
        }
    }
}

impl Host {
    pub fn new(hub: Hub, home: Home, settings: Settings, port: u16) -> Result<Self, FileError> {
        let trace = std::env::var_os("DSH_BRIDGE_RECORD").map(std::path::PathBuf::from);
        let recorder =
            trace.map(|path| Recorder::create(&path).map_err(|error| FileError::new(&path, error))).transpose()?;
        let (connections, browsers, jobs, waiting, pages, agent_refs, memories) = Default::default();
        let state = Mutex::new(State { hub, connections, browsers, jobs, waiting, pages, agent_refs, memories });
        let (peers, browsers) = Default::default();
        Ok(Self { home, settings, port, recorder, state, stop: Notify::new(), peers, browsers })
    }

    /// The one way to the core.
    pub fn with<T>(self: &Arc<Self>, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        state.hub.advance(since_epoch.as_millis() as u64);
        let result = change(&mut state);
        while let Some(output) = state.hub.poll() {
            self.carry_out(&mut state, output);
        }
        result
    }

    /// Starts an exchange and waits for its end. Dropping the future withdraws it.
    pub async fn exchange(
        self: &Arc<Self>,
        start: impl FnOnce(&mut State) -> Result<ExchangeId, BridgeError>,
    ) -> Result<Settlement, Fault> {
        let (settle, settled) = oneshot::channel();
        let id = self.with(|state| start(state).inspect(|id| _ = state.waiting.insert(*id, settle)))?;
        let _withdrawal = OnDrop::new(self, |state| {
            state.waiting.remove(&id);
            state.hub.withdraw(id);
        });
        settled
            .await
            .unwrap_or_else(|_| Err(BridgeError::new(ErrorCode::BridgeDisconnected, "The host is stopping.").into()))
    }

    pub async fn stopped(&self) {
        self.stop.notified().await;
    }

    pub fn peer_presence(&self) -> watch::Receiver<()> {
        self.peers.subscribe()
    }

    pub fn browser_presence(&self) -> watch::Receiver<()> {
        self.browsers.subscribe()
    }

    pub async fn wind_down(self: &Arc<Self>, farewell: Duration) {
        self.with(|state| state.hub.end_all());
        self.with(|state| state.connections.clear());
        let (_, ()) = tokio::join!(tokio::time::timeout(farewell, self.peers.closed()), self.browsers.closed());
    }

    fn carry_out(self: &Arc<Self>, state: &mut MutexGuard<State>, output: Output) {
        match output {
            Output::ToAgent(id, frame) => {
                state.deliver(id, |outbox| matches!(outbox, Outbox::Agent(peer) if peer.try_send(frame).is_ok()))
            }
            Output::ToProvider(id, frame) => {
                state.deliver(id, |outbox| matches!(outbox, Outbox::Provider(peer) if peer.try_send(frame).is_ok()));
            }
            Output::Close(id) => drop(state.connections.remove(&id)),
            Output::RunTool(job) => {
                let caller = job.caller.clone();
                state.jobs.insert(caller, tokio::spawn(jobs::run(self.clone(), job)).abort_handle());
            }
            Output::AbortTool(caller) => state.jobs.remove(&caller).iter().for_each(AbortHandle::abort),
            Output::Settled(id, result) => drop(state.waiting.remove(&id).map(|waiter| waiter.send(result))),
            Output::SavePairings(list) => {
                if let Err(error) = pairings::save(&self.home, list) {
                    eprintln!("The pairings were not saved: {error}");
                }
            }
            Output::CloseBrowser(id) => drop(state.browsers.remove(&id)),
            Output::GrantEnded(grant) => drop(state.memories.remove(&grant)),
            Output::PageGone(page) => drop(state.pages.remove(&page)),
            Output::AgentGone(agent) => drop(state.agent_refs.remove(&agent)),
            Output::Stop => self.stop.notify_one(),
        }
    }
}

/// Tidies the core's state however a task ends, an abort included.
pub struct OnDrop<'a, F: FnOnce(&mut State)>(&'a Arc<Host>, Option<F>);

impl<'a, F: FnOnce(&mut State)> OnDrop<'a, F> {
    pub fn new(host: &'a Arc<Host>, tidy: F) -> Self {
        Self(host, Some(tidy))
    }

    pub fn call_off(mut self) {
        self.1 = None;
    }
}

impl<F: FnOnce(&mut State)> Drop for OnDrop<'_, F> {
    fn drop(&mut self) {
        if let Some(tidy) = self.1.take() {
            self.0.with(tidy);
        }
    }
}
