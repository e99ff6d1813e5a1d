// Our isolated world in each frame: putting the engine there, and asking it things.
import { installProbe } from '@dsh-bridge/page/src/wait/probe.ts';
import { bridgeError } from '@dsh-bridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { within, type Cdp, type SessionId } from './cdp.ts';
import { DriverError } from './failure.ts';
import { findClosedRoots, findListeners } from './hidden-nodes.ts';
import { BINDING, ENTRY, PROBE_CHANNEL, PROBE_URL } from './messages.ts';
import type { Acted, Asking, Failed, PageMethods, Question, Reply, Request, Search } from './messages.ts';
import { WorldRegister, type World } from './world-register.ts';

export type { World };

const FAREWELL_MS = 300;
/** By then the reply has left the browser. */
const AFTER_REPLY_MS = 20;
/** A closed root shows its own suspects only to the next read. */
const MAX_ROOT_DEPTH = 32;
/** A page that has seen its input arrive has mostly gone on by then, and is spared the answer. */
const WATCHED_MS = 10;
/** A function that stays the same is compiled once; an expression would be compiled for each question. */
const ASK = `(question) => ${ENTRY}.ask(question)`;

/** The document went away before it answered. */
export class DocumentGone extends Error {}

export interface Asker {
  signal: AbortSignal;
  /** Serves what the page asks for while it answers. */
  serve?(request: Request, world: World): Promise<void> | void;
}

interface Waiting {
  world: World;
  asker: Asker;
  at: number;
  /** The page's latest request that has a ticket. */
  ticket?: number;
  /** True if it found anything. */
  search?: Promise<boolean>;
  onGone(): void;
}

let engineSource: Promise<string> | undefined;

export class Worlds extends WorldRegister {
  /** When a page last answered. */
  answeredAt = -Infinity;
  private readonly cdp: Cdp;
  private readonly askers = new Map<number, Waiting>();
  private lastCall = 0;

  constructor(cdp: Cdp) {
    super(cdp);
    this.cdp = cdp;
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && void this.serve(JSON.parse(payload)));
  }

  /** Has every document of a target, now and later, start with our code. The engine is compiled at its first use. */
  async install(session: SessionId): Promise<void> {
    const { engine, probe } = await this.sources();
    await Promise.all([
      this.cdp.send('Runtime.addBinding', { name: BINDING, executionContextName: this.name }, session),
      ...[{ source: engine, worldName: this.name }, { source: probe }].map((script) =>
        this.cdp.send('Page.addScriptToEvaluateOnNewDocument', { ...script, runImmediately: true }, session),
      ),
    ]);
  }

  /** A document that comes back from the back-forward cache may be older than the attachment. */
  async createIn(frameId: string): Promise<World> {
    const { engine, probe } = await this.sources();
    await this.cdp.send('Page.createIsolatedWorld', { frameId, worldName: this.name }).catch(() => {});
    const world = this.inFrame(frameId);
    if (!world) throw new DocumentGone();
    this.cdp.post('Runtime.evaluate', { expression: probe });
    await this.evaluate(world, engine);
    return world;
  }

  /** Whether a question has lain unanswered there for longer than `ms`. */
  isStuck(world: World, ms: number): boolean {
    return [...this.askers.values()].some((asked) => asked.world === world && performance.now() - asked.at > ms);
  }

  async ask<M extends keyof PageMethods>(
    asker: Asker,
    world: World,
    method: M,
    ...given: Parameters<PageMethods[M]>
  ): Promise<ReturnType<PageMethods[M]>> {
    for (let depth = 0; ; depth++) {
      const { reply, isOutdated } = await this.askOnce(asker, world, method, given);
      if (isOutdated && method !== 'act' && depth < MAX_ROOT_DEPTH) continue;
      if (reply.failed) throw new DriverError(reply.failed.error, reply.failed.nodes);
      // Actions are never repeated, so their view is left to a question of its own.
      if (isOutdated && method === 'act') delete (reply.value as Acted).view;
      return reply.value as ReturnType<PageMethods[M]>;
    }
  }

  /** The frame that an `iframe` element shows. */
  async frameIdOf(world: World, handle: string): Promise<string | undefined> {
    const { objectId } = await this.evaluate(world, `${ENTRY}.element(${JSON.stringify(handle)})`);
    if (!objectId) return undefined;
    const { node } = await this.cdp.send('DOM.describeNode', { objectId }, world.session);
    this.cdp.post('Runtime.releaseObject', { objectId }, world.session);
    return node.frameId;
  }

  /** The document as the page's own world knows it. */
  documentOf(world: World): Promise<string | undefined> {
    const uniqueContextId = this.pageContextOf(world)?.uniqueId;
    if (!uniqueContextId) return Promise.resolve(undefined);
    return (world.documentObject ??= this.cdp
      .send('Runtime.evaluate', { expression: 'document', uniqueContextId }, world.session)
      .then(
        ({ result }) => result.objectId,
        () => undefined,
      ));
  }

  /** Has the pages end their batches with the steps that they are at. */
  haltAll(): void {
    for (const [call, { world }] of this.askers) void this.evaluate(world, `${ENTRY}.halt(${call})`).catch(() => {});
  }

  async remove(): Promise<void> {
    const farewell = `${ENTRY}.leave()`;
    await within(FAREWELL_MS, Promise.allSettled(this.all.map((world) => this.evaluate(world, farewell))));
  }

  protected onGone(gone: World): void {
    for (const { world, onGone } of this.askers.values()) if (world === gone) onGone();
  }

  private async askOnce(
    asker: Asker,
    world: World,
    method: keyof PageMethods,
    given: unknown[],
  ): Promise<{ reply: Reply; isOutdated: boolean }> {
    asker.signal.throwIfAborted();
    if (world.gone) throw new DocumentGone();
    const call = ++this.lastCall;
    const cancel = (): void => void this.evaluate(world, `${ENTRY}.cancel(${call})`).catch(() => {});
    asker.signal.addEventListener('abort', cancel);
    const question: Question = { call, method, given, changesAreTold: world.changesAreTold };
    world.changesAreTold = undefined;
    const request = {
      functionDeclaration: ASK,
      arguments: [{ value: JSON.stringify(question) }],
      uniqueContextId: world.uniqueId,
      awaitPromise: true,
      silent: true,
    };
    let onGone = (): void => {};
    const gone = new Promise<undefined>((resolve) => (onGone = () => resolve(undefined)));
    const waiting: Waiting = { world, asker, at: performance.now(), onGone };
    this.askers.set(call, waiting);
    try {
      const sent = this.cdp.send('Runtime.callFunctionOn', request, world.session);
      const answer = await Promise.race([this.resultOf(world, sent), gone]);
      if (!answer) throw new DocumentGone();
      const reply: Reply = JSON.parse(answer.value);
      this.answeredAt = performance.now();
      Object.assign(world, { engine: reply.engine, address: reply.address, page: reply.page });
      const found = reply.needs && (await Promise.race([(waiting.search ??= this.search(world, reply.needs)), gone]));
      return { reply, isOutdated: found === true || (reply.needs !== undefined && world.gone) };
    } finally {
      this.askers.delete(call);
      asker.signal.removeEventListener('abort', cancel);
    }
  }

  /** A search that the browser refuses leaves the read as it is. */
  private async search(world: World, { closedRoots, listeners }: Search): Promise<boolean> {
    const forListeners = async (): Promise<boolean> => findListeners(this.cdp, world, await this.documentOf(world));
    if (listeners === 'later') setTimeout(() => void forListeners().catch(() => {}), AFTER_REPLY_MS);
    const searches = [closedRoots && findClosedRoots(this.cdp, world), listeners === 'now' && forListeners()];
    return (await Promise.allSettled(searches)).some((search) => search.status === 'fulfilled' && search.value);
  }

  private async sources(): Promise<{ engine: string; probe: string }> {
    engineSource ??= fetch(chrome.runtime.getURL('in-page.js')).then((response) => response.text());
    const channel = JSON.stringify(this.name);
    return {
      engine: `globalThis.${PROBE_CHANNEL} = ${channel};
        globalThis.${ENTRY} = {
          ask(question) { (() => { ${await engineSource}\n})(); return ${ENTRY}.ask(question); },
          leave() { dispatchEvent(new CustomEvent(${channel}, { detail: 'remove' })); },
        }; undefined`,
      probe: `(${installProbe})(window, ${channel})\n//# sourceURL=${PROBE_URL}`,
    };
  }

  private evaluate(world: World, expression: string): Promise<Protocol.Runtime.RemoteObject> {
    const request = { expression, uniqueContextId: world.uniqueId, silent: true };
    return this.resultOf(world, this.cdp.send('Runtime.evaluate', request, world.session));
  }

  private async resultOf(
    world: World,
    sent: Promise<Protocol.Runtime.EvaluateResponse>,
  ): Promise<Protocol.Runtime.RemoteObject> {
    const { result, exceptionDetails } = await sent.catch((thrown) => {
      if (!/context|navigated|closed|session|collected/i.test(String(thrown))) throw thrown;
      if (/uniqueContextId|find context/.test(String(thrown))) this.drop((other) => other === world);
      throw new DocumentGone();
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result;
  }

  private async serve({ call, ticket, request, isWatched }: Asking): Promise<void> {
    const waiting = this.askers.get(call);
    if (!waiting) return;
    const { world, asker } = waiting;
    if (ticket) waiting.ticket = ticket;
    let failed: Failed | undefined;
    try {
      if (request.kind === 'closedRoots') await findClosedRoots(this.cdp, world);
      else if (request.kind === 'search') waiting.search ??= this.search(world, request.search);
      else await asker.serve?.(request, world);
    } catch (thrown) {
      failed =
        thrown instanceof DriverError
          ? { error: thrown.error, nodes: thrown.nodes }
          : { error: bridgeError('internal', `The browser refused a step: ${String(thrown)}`), nodes: [] };
    }
    if (isWatched && !failed) await new Promise((resolve) => setTimeout(resolve, WATCHED_MS));
    if (!ticket || (isWatched && this.askers.get(call)?.ticket !== ticket)) return;
    await this.evaluate(world, `${ENTRY}.answer(${ticket}, ${JSON.stringify(failed)})`).catch(() => {});
  }
}
