import { BridgeFailure, CallTable, fail, randomId, toFailure, webUrl } from '@dsh-bridge/link';
import type { CallContext, CallReply } from '@dsh-bridge/link';
import {
  GRANT_IDLE_MS,
  GRANT_LIFE_MS,
  type AgentInfo,
  type Call,
  type EndReason,
  type EndedGrant,
  type ErrorCode,
  type FromProvider,
  type Grant as HostGrant,
  type OpenedTab,
  type Outcome,
} from '@dsh-bridge/protocol';
import type { ActivityLog } from './activity.ts';
import { unsupported } from './origin-guard.ts';
import type { Questions } from './questions.ts';
import { ControlledTab, pageId, type Grant, type SavedTab, type TabSurroundings } from './tabs.ts';

export interface GrantSurroundings {
  scratch: boolean;
  questions: Questions;
  activity: ActivityLog;
  forbiddenPorts(): readonly number[];
  send(frame: FromProvider): boolean;
  onChange(): void;
}

interface Held {
  grant: Grant;
  tab: ControlledTab;
}

const ENDINGS: Record<EndReason, string> = {
  released: 'The turn ended.',
  stopped: 'The person stopped the access.',
  idle: 'The access went unused for too long.',
  expired: 'The access reached its longest life.',
  tabClosed: 'The tab was closed.',
  navigated: 'The person took the tab to another origin.',
  disconnected: 'The connection was lost.',
};

function endFailure(reason: EndReason): BridgeFailure {
  return fail(reason === 'tabClosed' ? 'tab_closed' : 'grant_expired', ENDINGS[reason] ?? 'The access has ended.');
}

/**
 * Who may touch which tab. In the person's browser only `share` makes a grant; the host can end one, and name the
 * agent of a ticket, but nothing more. In a scratch browser the host's word is enough.
 */
export class Grants implements TabSurroundings {
  readonly scratch: boolean;
  readonly questions: Questions;
  readonly forbiddenPorts: () => readonly number[];
  readonly onChange: () => void;
  readonly calls: CallTable;
  readonly #around: GrantSurroundings;
  readonly #tabs = new Map<number, ControlledTab>();
  readonly #held = new Map<string, Held>();
  readonly #detaching = new Map<number, Promise<void>>();
  #endedOffline: EndedGrant[] = [];

  constructor(around: GrantSurroundings) {
    this.#around = around;
    this.scratch = around.scratch;
    this.questions = around.questions;
    this.forbiddenPorts = around.forbiddenPorts;
    this.onChange = around.onChange;
    this.calls = new CallTable({
      operations: ['snapshot', 'inspect', 'screenshot', 'act', 'navigate', 'wait', 'console', 'network', 'source'],
      pageOf: (id) => this.#usable(id)?.tab.info.id,
      run: (call, context) => this.#run(call, context),
      send: around.send,
    });
  }

  get tabs(): ControlledTab[] {
    return [...this.#tabs.values()];
  }

  get endedOffline(): EndedGrant[] {
    return this.#endedOffline.slice(-1024);
  }

  tab(tabId: number): ControlledTab | undefined {
    return this.#tabs.get(tabId);
  }

  find(id: string | undefined): Held | undefined {
    return id === undefined ? undefined : this.#held.get(id);
  }

  /** Takes up the ledger of a worker that was stopped. */
  async restore(saved: SavedTab[]): Promise<void> {
    for (const record of saved) {
      const tab = this.#control(record);
      tab.reset();
      for (const grant of record.grants) this.#held.set(grant.id, { grant, tab });
      const live = await chrome.tabs.get(record.id).catch(() => undefined);
      if (live) tab.arrive(live.url ?? '');
      else this.closed(record.id);
    }
  }

  /** The person's gesture. `seenUrl` is what they saw, in case the tab has moved on since. */
  async share(tabId: number, seenUrl: string, agent: AgentInfo | undefined): Promise<string> {
    const live = await chrome.tabs.get(tabId).catch(() => undefined);
    if (!live) throw fail('tab_closed', ENDINGS.tabClosed, 'Pick another tab.');
    if (this.scratch || live.incognito) throw fail('unsupported_page', 'This tab is not one that can be shared.');
    const address = live.url ?? '';
    const refusal = unsupported(address, this.forbiddenPorts());
    if (refusal) throw new BridgeFailure(refusal);
    const { origin } = new URL(address);
    if (origin !== webUrl(seenUrl)?.origin) {
      throw fail('navigation_requires_confirmation', `The tab has moved to ${origin}.`, 'Pick the tab again.');
    }
    const earlier = this.#tabs.get(tabId);
    // Sharing the tab where it is now must not carry older grants along to an origin that they were not given.
    if (earlier && !earlier.saved.origins.includes(origin)) this.endGrants(earlier, 'navigated');
    const tab = this.#tabs.get(tabId) ?? this.#control({ id: tabId, title: '', url: address, origins: [], grants: [] });
    tab.saved.origins = [origin];
    tab.describe(live);
    return this.#offerShare(tab, agent);
  }

  /** The person agreed that a grant's page be lent to DSH. Gives the ticket. */
  lend({ grant, tab }: Held): string {
    return (grant.lentAs = this.#offerShare(tab, undefined));
  }

  /** Starts to offer a tab of a scratch browser. */
  adopt(tabId: number, url: string): ControlledTab {
    const tab =
      this.#tabs.get(tabId) ?? this.#control({ id: tabId, title: '', url: 'about:blank', origins: [], grants: [] });
    tab.describe({ url });
    this.onChange();
    return tab;
  }

  onPopup(popup: chrome.tabs.Tab, url: string): OpenedTab {
    if (!this.scratch || popup.id === undefined) return { url: webUrl(url)?.origin };
    const page = this.adopt(popup.id, url).info;
    this.#around.send({ type: 'offer', page });
    return { url: page.url, page: page.id };
  }

  /** The host says that a grant exists, or has got its agent. */
  granted({ id, page, agent }: HostGrant): void {
    const scratchTab = this.scratch && !this.#held.has(id) && this.tabs.find(({ info }) => info.id === page);
    if (scratchTab) this.#add(scratchTab, { id, sharedAt: Date.now() });
    const held = this.#held.get(id);
    if (!held) return void this.#around.send({ type: 'revoke', grant: id, reason: 'stopped' });
    const { grant, tab } = held;
    const isAnotherAgent = agent && grant.agent && agent.id !== grant.agent.id;
    if (page !== tab.info.id || isAnotherAgent) return this.end(id, 'stopped');
    grant.agent ??= agent;
    this.onChange();
  }

  /** After a reconnect, only what both sides still hold goes on. */
  reconcile(atHost: HostGrant[]): void {
    this.#endedOffline = [];
    for (const id of this.#held.keys()) if (!atHost.some((grant) => grant.id === id)) this.revoked(id, 'disconnected');
    for (const grant of atHost) this.granted(grant);
    this.calls.flush();
  }

  /** Ends a grant, and tells the host. */
  end(id: string, reason: EndReason, failure = endFailure(reason)): void {
    if (!this.#held.has(id)) return;
    // A running call's own failure goes first: it says more than the host could tell from the revocation.
    this.calls.endGrant(id, failure);
    if (!this.#around.send({ type: 'revoke', grant: id, reason })) this.#endedOffline.push({ grant: id, reason });
    this.revoked(id, reason);
  }

  endGrants(tab: ControlledTab, reason: EndReason, failure?: BridgeFailure): void {
    for (const { id } of tab.saved.grants) this.end(id, reason, failure);
  }

  /** Ends a grant that the host knows to have ended. */
  revoked(id: string, reason: EndReason): void {
    const held = this.#held.get(id);
    if (!held) return;
    const { saved } = held.tab;
    this.#held.delete(id);
    saved.grants = saved.grants.filter((grant) => grant.id !== id);
    this.calls.endGrant(id, endFailure(reason));
    for (const { grant } of this.#held.values()) if (grant.lentAs === id) grant.usedAt = Date.now();
    this.questions.drop((question) => question.about === 'lend' && question.grant === id);
    if (saved.grants.length === 0 && !this.scratch) this.#release(held.tab);
    this.onChange();
  }

  closed(tabId: number): void {
    const tab = this.#tabs.get(tabId);
    if (!tab) return;
    this.endGrants(tab, 'tabClosed');
    this.#release(tab);
    this.onChange();
  }

  /** Ends what has run out, by this browser's own clock. */
  sweep(): void {
    for (const id of this.#held.keys()) this.#usable(id);
  }

  #usable(id: string): Held | undefined {
    const held = this.#held.get(id);
    if (!held || this.scratch) return held;
    const { grant, tab } = held;
    const now = Date.now();
    const isAtWork = tab.isBusyFor(grant) || this.find(grant.lentAs) !== undefined;
    if (now - grant.sharedAt >= GRANT_LIFE_MS) this.end(id, 'expired');
    else if (!isAtWork && now - (grant.usedAt ?? grant.sharedAt) >= GRANT_IDLE_MS) this.end(id, 'idle');
    else if (grant.agent) return held;
    return undefined;
  }

  async #run({ grant: id, operation }: Call, context: CallContext): Promise<CallReply> {
    const held = this.#usable(id);
    if (!held) throw endFailure('released');
    const running = held.tab.run(held.grant, operation, context);
    if (this.scratch) return running;
    const agent = held.grant.agent?.name ?? '';
    const log = (last: Outcome | undefined, error?: ErrorCode): void => {
      const { next, done } = context;
      [operation, ...next.slice(0, done.length)].forEach((ran, index) =>
        this.#around.activity.add(agent, ran, done[index] ?? last, index === done.length ? error : undefined),
      );
    };
    running.then(
      ({ outcome }) => log(outcome),
      (thrown) => log(undefined, toFailure(thrown).error.code),
    );
    return running;
  }

  #offerShare(tab: ControlledTab, agent: AgentInfo | undefined): string {
    const id = randomId();
    this.#add(tab, { id, agent, sharedAt: Date.now() });
    if (this.#around.send({ type: 'share', grant: id, page: tab.info, agent: agent?.id })) return id;
    this.revoked(id, 'disconnected');
    throw fail('bridge_disconnected', 'The extension is not connected to the host.');
  }

  #add(tab: ControlledTab, grant: Grant): void {
    tab.saved.grants = [...tab.saved.grants, grant];
    this.#held.set(grant.id, { grant, tab });
    this.onChange();
  }

  #control(saved: SavedTab): ControlledTab {
    const tab = new ControlledTab(saved, this, this.#detaching.get(saved.id));
    this.#tabs.set(saved.id, tab);
    return tab;
  }

  #release(tab: ControlledTab): void {
    const { id } = tab.saved;
    if (!this.#tabs.delete(id)) return;
    this.#around.send({ type: 'withdraw', page: pageId(id) });
    const detached = tab.dispose().then(() => {
      if (this.#detaching.get(id) === detached) this.#detaching.delete(id);
    });
    this.#detaching.set(id, detached);
  }
}
