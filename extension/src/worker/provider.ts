import { fail, isLoopback, toFailure, webUrl } from '@dsh-bridge/link';
import {
  DSH_DESKTOP_PORT,
  RECONNECT_GRACE_MS,
  type AgentInfo,
  type Capability,
  type FromProvider,
  type ProviderDetails,
  type ToProvider,
  type Welcome,
} from '@dsh-bridge/protocol';
import type { PanelCommands, PanelState } from '../state.ts';
import { ActivityLog } from './activity.ts';
import { Consent } from './consent.ts';
import { Grants } from './grants.ts';
import { HostLink } from './host-link.ts';
import { Questions } from './questions.ts';
import { closePage, openPage } from './scratch.ts';
import { saveLedger, saveSettings, type Saved } from './storage.ts';

// prettier-ignore
const CAPABILITIES: Capability[] = [
  'snapshot', 'inspect', 'screenshot', 'act', 'navigate', 'wait', 'console', 'network',
  'trustedInput', 'dialogs', 'files', 'emulate', 'closedShadow', 'crossOriginFrames', 'sources', 'runsAhead',
];

/** Calls are told to the ledger and the panel in batches, off their own path. */
const ACTIVITY_DELAY_MS = 100;

/** The browser as the host and the panel see it. */
export class Provider {
  readonly grants: Grants;
  readonly #scratch: boolean;
  readonly #link: HostLink;
  readonly #consent: Consent;
  readonly #activity: ActivityLog;
  readonly #onChange: (state: PanelState) => void;
  #agents: AgentInfo[] = [];
  #hostsForbiddenPorts: number[] = [];
  #forbiddenPorts: number[] = [];
  #dshOrigin: string;
  #onlineAt: number;
  #isChanging = false;
  #activityTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(saved: Saved, onChange: (state: PanelState) => void) {
    this.#scratch = saved.launch !== undefined;
    this.#dshOrigin = saved.dshOrigin;
    this.#onlineAt = saved.onlineAt ?? Date.now();
    this.#onChange = onChange;
    const changed = (): void => this.#changed();
    const send = (frame: FromProvider): boolean => this.#link.send(frame);
    this.#activity = new ActivityLog(saved.activity ?? [], () => {
      this.#activityTimer ??= setTimeout(changed, ACTIVITY_DELAY_MS);
    });
    this.grants = new Grants({
      scratch: this.#scratch,
      questions: new Questions(changed),
      activity: this.#activity,
      forbiddenPorts: () => this.#forbiddenPorts,
      send,
      onChange: changed,
    });
    this.#consent = new Consent(this.grants, send);
    this.#link = new HostLink(saved, {
      introduce: (fresh) => this.#introduce(fresh),
      onOpen: (welcome) => this.#opened(welcome),
      onFrame: (frame) => this.#receive(frame),
      onClose: (final) => this.#closed(final),
      onChange: changed,
    });
    this.#forbid([]);
  }

  async start(saved: Saved): Promise<void> {
    if (saved.tabs) await this.grants.restore(saved.tabs);
    void (saved.launch && !saved.pairing ? this.#link.pair(saved.launch) : this.#link.reconnect());
    this.tick();
  }

  /** Runs on the alarm. */
  tick(): void {
    if (this.#link.state.status === 'connected') this.#onlineAt = Date.now();
    else if (Date.now() - this.#onlineAt > RECONNECT_GRACE_MS) this.#endAll();
    this.grants.sweep();
    this.#changed();
  }

  /** Keeps a tab's title fresh. The host hears of it in answers to calls, or before any if it is a scratch popup. */
  updated(tabId: number, live: chrome.tabs.Tab): void {
    const tab = this.grants.tab(tabId);
    if (!tab) return;
    tab.describe(live);
    if (!this.#scratch) this.#changed();
    else if (tab.isUntouched) this.#link.send({ type: 'offer', page: tab.info });
  }

  get state(): PanelState {
    return {
      scratch: this.#scratch,
      connection: this.#link.state,
      dshOrigin: this.#dshOrigin,
      forbiddenPorts: this.#forbiddenPorts,
      agents: this.#agents,
      grants: this.grants.tabs.flatMap((tab) =>
        tab.saved.grants.map((grant) => ({
          id: grant.id,
          tabId: tab.saved.id,
          title: tab.saved.title,
          origin: webUrl(tab.saved.url)?.origin ?? '',
          agent: grant.agent,
          used: grant.usedAt !== undefined,
          paused: tab.paused,
          pick: tab.pickState(grant),
        })),
      ),
      questions: this.grants.questions.list(),
      activity: this.#activity.entries,
    };
  }

  readonly commands: PanelCommands = {
    pair: (port, secret) => this.#link.pair({ port, secret }),
    forget: () => this.#link.forget(),
    reconnect: (port) => this.#link.reconnect(port ?? undefined),
    setDshOrigin: async (text) => {
      const url = webUrl(text.trim());
      if (!url || !isLoopback(url) || url.username || url.password) {
        throw fail('invalid_value', "DSH's address must be on this machine.", 'Use one like http://127.0.0.1:3080.');
      }
      this.#dshOrigin = url.origin;
      this.#forbid(this.#hostsForbiddenPorts);
      await saveSettings({ dshOrigin: url.origin }, this.#scratch);
    },
    share: async (tabId, seenUrl, agentId) => {
      const agent = this.#agents.find(({ id }) => id === agentId);
      if (agentId && !agent) throw fail('invalid_value', 'That agent has gone.', 'Pick another agent.');
      const id = await this.grants.share(tabId, seenUrl, agent);
      this.grants.questions.drop((question) => question.about === 'share' && question.agent.id === agentId);
      return id;
    },
    stop: (grant) => this.grants.end(grant, 'stopped'),
    withdraw: (ticket) => this.grants.end(ticket, 'released'),
    answer: (question, allowed) => this.grants.questions.answer(question, allowed),
    togglePick: async (tabId) => this.grants.tab(tabId)?.togglePick(),
  };

  #introduce(fresh: boolean): Omit<ProviderDetails, 'instance'> {
    const name = this.#scratch ? 'Scratch browser' : 'Chrome';
    const capabilities: Capability[] = this.#scratch ? CAPABILITIES : [...CAPABILITIES, 'panel'];
    if (fresh) return { name, capabilities };
    const { tabs, endedOffline: ended, calls } = this.grants;
    return { name, capabilities, pages: tabs.map(({ info }) => info), ended, calls: calls.unanswered().slice(0, 256) };
  }

  #opened(welcome: Welcome): void {
    this.#onlineAt = Date.now();
    this.#forbid(welcome.forbiddenPorts ?? []);
    this.grants.reconcile(welcome.grants ?? []);
  }

  #closed(final: boolean): void {
    this.#onlineAt = Date.now();
    this.#agents = [];
    this.#consent.cancelAll();
    if (final) this.#endAll();
  }

  #endAll(): void {
    for (const tab of this.grants.tabs) this.grants.endGrants(tab, 'disconnected');
  }

  #receive(frame: ToProvider): void {
    switch (frame.type) {
      case 'call':
        return this.grants.calls.call(frame);
      case 'cancel':
        this.#consent.cancel(frame.id);
        return this.grants.calls.cancel(frame.id);
      case 'granted':
        return this.grants.granted(frame.grant);
      case 'revoke':
        return this.grants.revoked(frame.grant, frame.reason);
      case 'agents':
        this.#agents = frame.agents ?? [];
        return this.#changed();
      case 'forbid':
        return this.#forbid(frame.ports ?? []);
      case 'ask':
        return this.#consent.ask(frame);
      case 'openPage':
        return void openPage(this.grants).then(
          (page) => this.#link.send({ type: 'pageOpened', id: frame.id, page }),
          (thrown) => this.#link.send({ ...toFailure(thrown), id: frame.id }),
        );
      case 'closePage':
        return void closePage(this.grants, frame.page);
    }
  }

  /** The host can add to the ports that this browser forbids by itself, but take none away. */
  #forbid(ports: number[]): void {
    this.#hostsForbiddenPorts = ports;
    const dsh = new URL(this.#dshOrigin);
    const own = this.#scratch ? [] : [Number(dsh.port || (dsh.protocol === 'https:' ? 443 : 80)), DSH_DESKTOP_PORT];
    this.#forbiddenPorts = [...ports, ...own, this.#link.state.port];
    this.#changed();
  }

  /** Saves the ledger as soon as the present step is over: a grant that has ended must not return with the worker. */
  #changed(): void {
    if (this.#isChanging) return;
    this.#isChanging = true;
    queueMicrotask(() => {
      this.#isChanging = false;
      clearTimeout(this.#activityTimer);
      this.#activityTimer = undefined;
      const tabs = this.grants.tabs.map(({ saved }) => saved);
      saveLedger({ tabs, activity: this.#activity.entries, onlineAt: this.#onlineAt });
      this.#onChange(this.state);
    });
  }
}
