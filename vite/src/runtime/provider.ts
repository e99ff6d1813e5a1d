// The page as a provider: its identity, its connection and its grants.
import { CallTable, fail, randomId, reachesLocalPort } from '@dsh-bridge/link';
import { clip, maskUrl } from '@dsh-bridge/page/secrets';
import {
  RECONNECT_GRACE_MS,
  type AgentInfo,
  type Ask,
  type BridgeError,
  type Capability,
  type EndReason,
  type EndedGrant,
  type FromProvider,
  type Grant,
  type PageAccess,
  type PageInfo,
  type ProviderDetails,
  type ToProvider,
} from '@dsh-bridge/protocol';
import type { LeftBehind } from '../shared.ts';
import type { CarriedCall, Handoff } from './handoff.ts';
import { OPERATIONS, type Operations } from './operations.ts';

export interface Line {
  /** False if the frame was not sent. It works from the introduction on. */
  send(frame: FromProvider): boolean;
  /** Only a dev server can keep this for the next document. */
  leaveBehind?(left: LeftBehind): void;
  close(): void;
}

export interface LineHandlers {
  introduce(): ProviderDetails;
  /** The host's frames, from `welcome` on. */
  onFrame(frame: ToProvider | LeftBehind): void;
  /** There is no host yet, but the line stays open. */
  onWaiting(error: BridgeError): void;
  onClose(error: BridgeError): void;
}

/** How this kind of page reaches the host. */
export interface Route {
  name: string;
  access: PageAccess;
  capabilities: Capability[];
  /** Whether to keep trying when there has been no connection for a while. */
  persists: boolean;
  dial(handlers: LineHandlers, mayStartHost: boolean): Line;
}

const QUICK_RETRY_MS = 500;
const SLOW_RETRY_MS = 10_000;

export class Provider {
  readonly id: string;
  readonly grants = new Map<string, Grant>();
  readonly questions = new Map<string, Ask>();
  agents: AgentInfo[] = [];
  isConnected = false;
  /** Why it is not connected. */
  problem: BridgeError | undefined;
  onChange: (() => void) | undefined;
  onShared: (() => void) | undefined;
  readonly #route: Route;
  readonly #operations: Operations;
  readonly #calls: CallTable;
  /** Grants that the person stopped while there was no connection. */
  #ended: EndedGrant[] = [];
  #carried: CarriedCall | undefined;
  /** The previous document had a grant, and the host has not yet said whether it holds. */
  #expectsGrant: boolean;
  #line: Line | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #lostAt: number;
  #offered = '';
  #forbiddenPorts: number[] = [];

  /** With `earlier`, it goes on as the page that the previous document was. */
  constructor(route: Route, operations: Operations, earlier?: Pick<Handoff, 'pageId' | 'call' | 'isShared'>) {
    this.id = earlier?.pageId ?? randomId();
    this.#route = route;
    this.#operations = operations;
    this.#carried = earlier?.call;
    this.#expectsGrant = earlier?.isShared ?? false;
    this.#lostAt = earlier ? performance.now() : -Infinity;
    this.#calls = new CallTable({
      operations: OPERATIONS,
      pageOf: (grant) => (this.grants.get(grant)?.agent ? this.id : undefined),
      run: async (call, context) => {
        if (reachesLocalPort(new URL(location.href), this.#forbiddenPorts)) {
          throw fail('permission_denied', "This page is on DSH's port, which is never read.", 'Serve it on another.');
        }
        return operations.run(call, context).finally(() => this.offer());
      },
      send: (frame) => this.#send(frame),
    });
  }

  /** Whether the next document may take this page's place, and so its grants. */
  get mayContinue(): boolean {
    return this.#ended.length === 0;
  }

  get isShared(): boolean {
    return this.grants.size > 0 || this.#expectsGrant;
  }

  /** The call that the next document should finish. */
  get carried(): CarriedCall | undefined {
    return this.#carried ?? this.#operations.carry();
  }

  connect(mayStartHost: boolean): void {
    if (this.isConnected) return;
    this.#hangUp();
    const line: Line = this.#route.dial(
      {
        introduce: () => this.#introduce(),
        onFrame: (frame) => this.#line === line && this.#receive(frame),
        onWaiting: (error) => this.#line === line && this.#setProblem(error),
        onClose: (error) => this.#line === line && this.#lose(error),
      },
      mayStartHost,
    );
    this.#line = line;
  }

  /** With a reason, the page is gone for good. Without, the next document takes over. */
  leave(reason?: EndReason): void {
    if (reason) {
      for (const grant of this.grants.keys()) this.#send({ type: 'revoke', grant, reason });
      // The host may list the page before its welcome has come.
      this.#line?.send({ type: 'withdraw', page: this.id });
    } else this.#line?.leaveBehind?.(this.#operations.leftBehind());
    this.#hangUp();
    for (const grant of this.grants.keys()) this.#forget(grant);
  }

  /** Tells the host of a new title or address. */
  offer(): void {
    if (!this.isConnected) return;
    const page = this.#describe();
    const text = JSON.stringify(page);
    if (text !== this.#offered) this.#send({ type: 'offer', page });
    this.#offered = text;
  }

  /** With no agent, it makes a ticket. */
  share(agent?: string): string {
    const grant = randomId();
    this.#send({ type: 'share', grant, page: this.#describe(), agent });
    return grant;
  }

  stop(grant: string): void {
    if (!this.#send({ type: 'revoke', grant, reason: 'stopped' })) this.#ended.push({ grant, reason: 'stopped' });
    this.#forget(grant);
    this.onChange?.();
  }

  /** The only question that a page is asked is whether an agent may lend it to DSH. */
  answer(id: string, allowed: boolean): void {
    this.questions.delete(id);
    this.#send({ type: 'answer', id, allowed, ticket: allowed ? this.share() : undefined });
    this.onChange?.();
  }

  #describe(): PageInfo {
    const { mask } = this.#operations;
    const title = clip(mask(document.title), 1000);
    return { id: this.id, title, url: clip(mask(maskUrl(location.href)), 4096), access: this.#route.access };
  }

  #introduce(): ProviderDetails {
    const { name, capabilities } = this.#route;
    const calls = [...this.#calls.unanswered(), ...(this.#carried ? [this.#carried.id] : [])];
    return { instance: this.id, name, capabilities, pages: [this.#describe()], ended: this.#ended, calls };
  }

  #send(frame: FromProvider): boolean {
    return this.isConnected && this.#line !== undefined && this.#line.send(frame);
  }

  #receive(frame: ToProvider | LeftBehind): void {
    if (frame.type === 'leftBehind') return this.#operations.inherit(frame);
    if (frame.type === 'call') return this.#calls.call(frame);
    if (frame.type === 'welcome') {
      this.#forbiddenPorts = frame.forbiddenPorts ?? [];
      this.#begin(frame.grants ?? []);
    } else if (frame.type === 'forbid') this.#forbiddenPorts = frame.ports ?? [];
    else if (frame.type === 'granted') this.grants.set(frame.grant.id, frame.grant);
    else if (frame.type === 'revoke') this.#forget(frame.grant);
    else if (frame.type === 'agents') this.agents = frame.agents ?? [];
    else if (frame.type === 'ask' && frame.about === 'lend') this.questions.set(frame.id, frame);
    else if (frame.type === 'ask') this.answer(frame.id, false);
    else if (frame.type === 'cancel') {
      this.#calls.cancel(frame.id);
      this.questions.delete(frame.id);
    }
    if (this.isShared) {
      this.onShared?.();
      // A call is likely to follow, and will report a failure.
      this.#operations.load().catch(() => undefined);
    }
    this.onChange?.();
  }

  #begin(held: Grant[]): void {
    this.isConnected = true;
    this.#expectsGrant = false;
    this.problem = undefined;
    for (const grant of this.grants.keys()) if (!held.some(({ id }) => id === grant)) this.#forget(grant);
    for (const grant of held) this.grants.set(grant.id, grant);
    // The person may have pressed Stop after the introduction was sent.
    for (const { grant } of this.#ended.splice(0)) if (this.grants.has(grant)) this.stop(grant);
    this.#calls.flush();
    this.#offered = '';
    this.offer();
    this.#resume();
  }

  /** Grants are not stored, so a carried call runs under one that the host has just confirmed. */
  #resume(): void {
    const call = this.#carried;
    this.#carried = undefined;
    const grant = [...this.grants.values()].find(({ agent }) => agent)?.id;
    if (!call || !grant) return;
    const timeoutMs = Math.max(1, call.deadline - Date.now());
    const { id, operation } = call;
    if (operation.kind === 'wait') operation.timeoutMs = Math.min(operation.timeoutMs, Math.floor(timeoutMs * 0.9));
    this.#operations.resume(call);
    this.#calls.call({ type: 'call', id, grant, operation, timeoutMs });
  }

  #forget(grant: string): void {
    this.grants.delete(grant);
    this.#calls.endGrant(grant, fail('grant_expired', 'The access to this page has ended.'));
  }

  #lose(error: BridgeError): void {
    if (this.isConnected) this.#lostAt = performance.now();
    this.#expectsGrant = false;
    this.#hangUp();
    const isRecent = performance.now() - this.#lostAt < RECONNECT_GRACE_MS;
    if (!isRecent) for (const grant of this.grants.keys()) this.#forget(grant);
    if (error.retryable && (isRecent || this.#route.persists)) {
      this.#retry = setTimeout(() => this.connect(false), isRecent ? QUICK_RETRY_MS : SLOW_RETRY_MS);
    }
    this.#setProblem(error);
  }

  #hangUp(): void {
    const line = this.#line;
    this.#line = undefined;
    this.isConnected = false;
    this.agents = [];
    this.questions.clear();
    clearTimeout(this.#retry);
    line?.close();
  }

  #setProblem(error: BridgeError): void {
    this.problem = error;
    this.onChange?.();
  }
}
