import { BridgeFailure, fail, toFailure, webUrl, type CallContext, type CallReply } from '@dsh-bridge/link';
import { clip, maskText, maskUrl } from '@dsh-bridge/page/secrets';
import {
  CONSENT_WAIT_MS,
  type AgentInfo,
  type BridgeError,
  type ElementDetail,
  type EndReason,
  type OpenedTab,
  type Operation,
  type PageInfo,
} from '@dsh-bridge/protocol';
import { createTabDriver, type CallLimits, type TabDriver } from '../driver/index.ts';
import { byBrowserControls, isForbidden, unconfirmed, unsupported } from './origin-guard.ts';
import type { Questions } from './questions.ts';

export interface Grant {
  id: string;
  /** Left out while it is a ticket. */
  agent?: AgentInfo;
  sharedAt: number;
  /** When its last call ended. */
  usedAt?: number;
  /** The ticket that it was lent as. While that lives, this one is not idle. */
  lentAs?: string;
}

export interface SavedTab {
  id: number;
  /** As last seen on a confirmed origin, with secrets masked: all that the host may be told of the tab. */
  title: string;
  url: string;
  /** The origins that the person shared or confirmed. */
  origins: string[];
  grants: Grant[];
}

export interface TabSurroundings {
  readonly scratch: boolean;
  readonly questions: Questions;
  forbiddenPorts(): readonly number[];
  endGrants(tab: ControlledTab, reason: EndReason, failure?: BridgeFailure): void;
  onPopup(tab: chrome.tabs.Tab, url: string): OpenedTab;
  onChange(): void;
}

export function pageId(tabId: number): string {
  return `tab${tabId}`;
}

/** A tab that agents may hold, with the guard between them and its driver. */
export class ControlledTab {
  readonly saved: SavedTab;
  readonly #around: TabSurroundings;
  readonly #driver: TabDriver;
  /** Settles when the tab's previous driver has let go of the debugger. */
  #free: Promise<void> | undefined;
  #address: string;
  /** Navigations that commit up to this time are the agent's own. */
  #steeredUntil = 0;
  #caller: Grant | undefined;
  #picking: AbortController | undefined;
  readonly #picked = new Map<Grant, ElementDetail>();

  constructor(saved: SavedTab, around: TabSurroundings, free?: Promise<void>) {
    this.saved = saved;
    this.#around = around;
    this.#free = free;
    this.#address = saved.url;
    this.#driver = createTabDriver(saved.id, {
      scratch: around.scratch,
      isForbidden: (url) => isForbidden(url, around.forbiddenPorts()),
      refusalAt: (url, writes) => this.#refusalAt(url, writes),
      beforeHistoryStep: (url, limits) => this.#approveMove(url, limits),
      onPopup: (popup, url) => around.onPopup(popup, url),
      onDetach: (reason) => reason === 'canceled_by_user' && this.dismissed(),
    });
  }

  get info(): PageInfo {
    const { id, title, url } = this.saved;
    return { id: pageId(id), title, url, access: this.#around.scratch ? 'scratch' : 'person' };
  }

  get paused(): boolean {
    return this.#refusalAt(this.#address, true) !== undefined;
  }

  get isUntouched(): boolean {
    return !this.#caller && this.saved.grants.every(({ usedAt }) => usedAt === undefined);
  }

  isBusyFor(grant: Grant): boolean {
    return this.#caller === grant;
  }

  pickState(grant: Grant): 'picking' | 'picked' | undefined {
    return this.#picking ? 'picking' : this.#picked.has(grant) ? 'picked' : undefined;
  }

  /** Takes note of the tab's title and address, unless they are not the host's to know. */
  describe({ url = '', title = '' }: { url?: string; title?: string }): void {
    if (this.#refusalAt(url, true)) return;
    this.saved.url = clip(maskUrl(url), 4000);
    this.saved.title = clip(maskText(title), 900);
  }

  /** The tab now shows `address`. `move` is how it got there, where the browser says. */
  arrive(address: string, move?: chrome.webNavigation.WebNavigationTransitionCallbackDetails): void {
    const before = webUrl(this.#address)?.origin;
    this.#address = address;
    const origin = webUrl(address)?.origin;
    if (this.#around.scratch) return;
    if (this.paused && move && move.timeStamp > this.#steeredUntil && byBrowserControls(move)) {
      return this.#around.endGrants(this, 'navigated');
    }
    if (origin === before) return;
    this.#picking?.abort();
    this.#dropQuestions('moved');
    if (origin && this.#refusalAt(address, true)?.code === 'navigation_requires_confirmation') {
      const { id: tabId, title } = this.saved;
      this.#around.questions.ask({ about: 'moved', tabId, title, origin }, (allowed) => {
        if (allowed) this.#confirm(origin);
        else if (allowed === false) this.#around.endGrants(this, 'stopped');
      });
    }
    this.#around.onChange();
  }

  async run(grant: Grant, operation: Operation, limits: CallContext): Promise<CallReply> {
    this.#caller = grant;
    try {
      if (this.#free) await this.#waitUntilFree(limits.signal);
      const reply = await (operation.kind === 'navigate'
        ? this.#navigate(operation, limits)
        : this.#driver.run(operation, limits));
      const picked = this.#picked.get(grant);
      if (!picked) return reply;
      this.#picked.delete(grant);
      return { ...reply, page: { ...reply.page, picked } };
    } finally {
      if (this.#caller === grant) this.#caller = undefined;
      grant.usedAt = Date.now();
    }
  }

  /** Starts the picker, or stops it. The element goes to each agent with its next answer. */
  async togglePick(): Promise<void> {
    if (this.#picking) return this.#picking.abort();
    const refusal = this.#refusalAt(this.#address, false);
    if (refusal) throw new BridgeFailure(refusal);
    const { signal } = (this.#picking = new AbortController());
    this.#around.onChange();
    try {
      await this.#waitUntilFree(signal);
      await chrome.tabs.update(this.saved.id, { active: true });
      signal.throwIfAborted();
      const element = await this.#driver.pick(signal);
      if (!signal.aborted) for (const grant of this.saved.grants) this.#picked.set(grant, element);
    } catch (thrown) {
      if (!signal.aborted && toFailure(thrown).error.code !== 'cancelled') throw thrown;
    } finally {
      this.#picking = undefined;
      this.#around.onChange();
    }
  }

  /** The person pressed Cancel on Chrome's debugging bar, which means Stop. */
  dismissed(): void {
    if (this.#around.scratch) return;
    const hint = 'That ended the access. Ask the person to share the page again.';
    this.#around.endGrants(this, 'stopped', fail('debugger_detached', 'The person dismissed the debugger.', hint));
  }

  /** Detaches the debugger and drops the evidence. */
  async dispose(): Promise<void> {
    this.#picking?.abort();
    this.#dropQuestions('moved');
    this.#dropQuestions('move');
    await this.#free;
    await this.#driver.detach();
  }

  /** Lets go of a debugger session that an earlier life of the worker left behind. */
  reset(): void {
    this.#free = this.#driver.detach();
  }

  async #waitUntilFree(signal: AbortSignal): Promise<void> {
    await this.#free;
    this.#free = undefined;
    signal.throwIfAborted();
  }

  #refusalAt(address: string, writes: boolean): BridgeError | undefined {
    const ports = this.#around.forbiddenPorts();
    if (this.#around.scratch) return address === 'about:blank' ? undefined : unsupported(address, ports);
    return unsupported(address, ports) ?? unconfirmed(new URL(address), this.saved.origins, writes);
  }

  async #navigate(operation: Operation & { kind: 'navigate' }, limits: CallContext): Promise<CallReply> {
    const deadline = performance.now() + limits.timeoutMs;
    if (operation.url !== undefined) await this.#approveMove(operation.url, limits);
    this.#steeredUntil = Infinity;
    try {
      return await this.#driver.run(operation, { ...limits, timeoutMs: Math.max(1, deadline - performance.now()) });
    } finally {
      this.#steeredUntil = Date.now() + 1;
    }
  }

  /** Resolves if the agent may take the tab to `address`, asking the person where that is another origin. */
  async #approveMove(address: string, { signal, timeoutMs }: CallLimits): Promise<void> {
    const refusal = this.#refusalAt(address, true);
    if (!refusal) return;
    if (refusal.code === 'unsupported_page') {
      throw fail('permission_denied', 'That address is never opened.', "Use an HTTP(S) address that is not DSH's.");
    }
    const { origin } = new URL(address);
    const { id: tabId, title } = this.saved;
    this.#dropQuestions('move');
    // The question outlasts the call, so that the person can answer late and the agent try again.
    const allowed = await new Promise<boolean | undefined>((resolve) => {
      setTimeout(() => resolve(undefined), Math.min(CONSENT_WAIT_MS, timeoutMs * 0.8));
      signal.addEventListener('abort', () => resolve(undefined));
      this.#around.questions.ask({ about: 'move', tabId, title, origin, agent: this.#caller?.agent }, (answer) => {
        if (answer) this.#confirm(origin);
        resolve(answer);
      });
    });
    signal.throwIfAborted();
    // These name no origin: after a step in history, that would tell the agent where the person has been.
    if (allowed === false) {
      throw fail('permission_denied', 'The person refused the move to another origin.', 'Stay on the shared origin.');
    }
    if (!allowed) throw fail('navigation_requires_confirmation', 'The person has not yet allowed the other origin.');
  }

  #confirm(origin: string): void {
    if (!this.saved.origins.includes(origin)) this.saved.origins.push(origin);
    if (!this.paused) this.#dropQuestions('moved');
    void chrome.tabs
      .get(this.saved.id)
      .then(
        (live) => this.describe(live),
        () => undefined,
      )
      .then(this.#around.onChange);
  }

  #dropQuestions(about: 'moved' | 'move'): void {
    this.#around.questions.drop((question) => question.about === about && question.tabId === this.saved.id);
  }
}
