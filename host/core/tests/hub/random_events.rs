//! Whatever happens, in whatever order: no call runs outside a live grant, no write is sent twice, and none hangs.

use std::collections::{HashMap, HashSet};

use bridge_core::{ConnectionId, ExchangeId, Output};
use bridge_protocol::{GRANT_IDLE_MS, GRANT_LIFE_MS};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::bench::{Bench, MINUTE, operation, page};

const AGENTS: [&str; 2] = ["a", "b"];
const TABS: [&str; 2] = ["left", "right"];

#[derive(Clone, Debug)]
enum Event {
    Share {
        agent: Option<usize>,
        tab: usize,
    },
    Redeem {
        agent: usize,
        grant: usize,
    },
    Stop {
        grant: usize,
    },
    CloseTab {
        tab: usize,
    },
    Release {
        agent: usize,
    },
    RestartAgent {
        agent: usize,
    },
    UseAlias {
        agent: usize,
        alias: Option<u32>,
        writes: bool,
    },
    /// A later step of a tool call that began under this grant.
    GoOn {
        grant: usize,
        writes: bool,
    },
    Answer {
        call: usize,
    },
    Cut,
    Reconnect {
        still_running: bool,
    },
    Pass(u64),
    SetClockBack(u64),
}

fn event() -> impl Strategy<Value = Event> {
    let (two, some) = (|| 0..2_usize, || 0..64_usize);
    prop_oneof![
        4 => (prop::option::weighted(0.8, two()), two()).prop_map(|(agent, tab)| Event::Share { agent, tab }),
        2 => (two(), some()).prop_map(|(agent, grant)| Event::Redeem { agent, grant }),
        1 => some().prop_map(|grant| Event::Stop { grant }),
        1 => two().prop_map(|tab| Event::CloseTab { tab }),
        1 => two().prop_map(|agent| Event::Release { agent }),
        1 => two().prop_map(|agent| Event::RestartAgent { agent }),
        8 => (two(), prop::option::of(1..4_u32), any::<bool>()).prop_map(|(agent, alias, writes)| Event::UseAlias { agent, alias, writes }),
        3 => (some(), any::<bool>()).prop_map(|(grant, writes)| Event::GoOn { grant, writes }),
        3 => some().prop_map(|call| Event::Answer { call }),
        1 => Just(Event::Cut),
        3 => any::<bool>().prop_map(|still_running| Event::Reconnect { still_running }),
        3 => prop_oneof![0..6000_u64, 0..12 * MINUTE, Just(400 * MINUTE)].prop_map(Event::Pass),
        1 => (0..60 * MINUTE).prop_map(Event::SetClockBack),
    ]
}

/// A grant as the rules have it, kept without looking at the hub.
struct Expected {
    agent: Option<usize>,
    tab: usize,
    ended: bool,
    created: u64,
    used: u64,
}

struct World {
    bench: Bench,
    agents: [ConnectionId; 2],
    browser: Option<ConnectionId>,
    grants: Vec<Expected>,
    stopped_offline: Vec<Value>,
    elapsed: u64,
    calls: Vec<Value>,
    exchanges: Vec<ExchangeId>,
}

impl World {
    fn new() -> Self {
        let mut bench = Bench::new();
        let (agents, browser) = (AGENTS.map(|name| bench.agent(name, "mcp", 1)), Some(bench.browser(json!({}))));
        let (grants, stopped_offline, elapsed, calls, exchanges) = Default::default();
        Self { bench, agents, browser, grants, stopped_offline, elapsed, calls, exchanges }
    }

    fn end(&mut self, wanted: impl Fn(&Expected) -> bool) {
        self.grants.iter_mut().for_each(|grant| grant.ended |= wanted(grant));
    }

    fn apply(&mut self, event: Event) {
        let (now, count) = (self.elapsed, self.grants.len().max(1));
        match (event, self.browser) {
            (Event::Share { agent, tab }, Some(browser)) => {
                self.bench.share(browser, &self.grants.len().to_string(), TABS[tab], agent.map(|agent| AGENTS[agent]));
                self.grants.push(Expected { agent, tab, ended: false, created: now, used: now });
            }
            (Event::Redeem { agent, grant }, _) => {
                self.bench
                    .request(self.agents[agent], json!({ "kind": "attach", "ticket": (grant % count).to_string() }));
                if let Some(ticket) = self.grants.get_mut(grant % count).filter(|grant| grant.agent.is_none()) {
                    (ticket.agent, ticket.used) = (Some(agent), now);
                }
            }
            (Event::Stop { grant }, browser) if !self.grants.is_empty() => {
                self.grants[grant % count].ended = true;
                let revocation = json!({ "type": "revoke", "grant": (grant % count).to_string(), "reason": "stopped" });
                match browser {
                    Some(browser) => self.bench.send(browser, revocation),
                    None => self.stopped_offline.push(revocation),
                }
            }
            (Event::CloseTab { tab }, Some(browser)) => {
                self.bench.send(browser, json!({ "type": "withdraw", "page": TABS[tab] }));
                self.end(|grant| grant.tab == tab);
            }
            (Event::Release { agent }, _) => {
                self.bench.request(self.agents[agent], json!({ "kind": "release", "own": true }));
                self.end(|grant| grant.agent == Some(agent));
            }
            (Event::RestartAgent { agent }, _) => {
                self.bench.hub.disconnect(self.agents[agent]);
                self.agents[agent] = self.bench.agent(AGENTS[agent], "mcp", 1);
                self.end(|grant| grant.agent == Some(agent));
            }
            (Event::UseAlias { agent, alias, writes }, _) => {
                let Ok(lease) =
                    self.bench.hub.lease(AGENTS[agent], alias.map(|alias| format!("page_{alias}")).as_deref())
                else {
                    return;
                };
                let grant = &mut self.grants[lease.grant.parse::<usize>().unwrap()];
                assert_eq!(grant.agent, Some(agent), "an agent got another's grant");
                grant.used = now;
                self.exchanges.extend(self.bench.hub.call(&lease.grant, operation(writes), Vec::new(), 20_000));
                self.bench.hub.end_lease(&lease.grant);
            }
            (Event::GoOn { grant, writes }, _) => self.exchanges.extend(self.bench.hub.call(
                &(grant % count).to_string(),
                operation(writes),
                Vec::new(),
                20_000,
            )),
            (Event::Answer { call }, Some(browser)) if !self.calls.is_empty() => {
                self.bench.answer(browser, &self.calls[call % self.calls.len()])
            }
            (Event::Cut, Some(browser)) => {
                self.bench.hub.disconnect(browser);
                self.browser = None;
            }
            (Event::Reconnect { still_running }, _) => {
                let calls: Vec<_> = self.calls.iter().filter(|_| still_running).map(|call| &call["id"]).collect();
                let details = json!({ "pages": TABS.map(|tab| page(tab, "person")), "ended": self.stopped_offline, "calls": calls });
                self.browser = Some(self.bench.browser(details));
            }
            (Event::Pass(ms), _) => {
                self.bench.pass(ms);
                self.elapsed += ms;
                self.end(|grant| {
                    now + ms >= (grant.used + u64::from(GRANT_IDLE_MS)).min(grant.created + u64::from(GRANT_LIFE_MS))
                });
            }
            (Event::SetClockBack(ms), _) => {
                self.bench.clock -= ms;
                self.bench.pass(0);
            }
            _ => {}
        }
    }

    fn check_new_calls(&mut self) {
        for call in self.browser.map(|browser| self.bench.read(browser, "call")).unwrap_or_default() {
            let grant = &self.grants[call["grant"].as_str().unwrap().parse::<usize>().unwrap()];
            assert!(!grant.ended && grant.agent.is_some(), "a call outside a live grant: {call}");
            let earlier = self.calls.iter().filter(|sent| sent["id"] == call["id"]).count();
            assert!(earlier <= usize::from(call["operation"]["kind"] == "console"), "sent too often: {call}");
            self.calls.push(call);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_call_runs_outside_a_live_grant(events in prop::collection::vec(event(), 20..120)) {
        let mut world = World::new();
        for event in events {
            world.apply(event);
            world.check_new_calls();
        }
        world.bench.pass(MINUTE);
        let mut settled = HashMap::<_, usize>::new();
        for output in &world.bench.outputs {
            if let Output::Settled(id, _) = output {
                *settled.entry(*id).or_default() += 1;
            }
        }
        prop_assert!(settled.values().all(|times| *times == 1));
        prop_assert_eq!(settled.into_keys().collect::<HashSet<_>>(), world.exchanges.into_iter().collect());
    }
}
