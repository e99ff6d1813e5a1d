// Runs the host's operations: the engine's, with what only the runtime knows around them.
import { fail, toFailure, type CallContext, type CallReply } from '@dsh-bridge/link';
import type { Engine } from '@dsh-bridge/page';
import { maskText } from '@dsh-bridge/page/secrets';
import {
  SETTLE_MS,
  type ActOperation,
  type ActOutcome,
  type Call,
  type ConsoleEntry,
  type Effects,
  type ElementDetail,
  type NavigateOperation,
  type NavigateOutcome,
  type Operation,
  type Outcome,
  type PageNode,
  type PageState,
  type WaitOperation,
} from '@dsh-bridge/protocol';
import type { LeftBehind } from '../shared.ts';
import type { ConsoleBuffer } from './console.ts';
import { hasLoaded, hasStarted } from './document.ts';
import type { CarriedCall } from './handoff.ts';
import { describeBuildError, type HotUpdates } from './hot.ts';
import { NavigationWatch, nativeFetch, prepareMove } from './navigation.ts';
import { until } from './until.ts';

/** Supplied by the plugin, which knows where the module is served. */
declare function importEngine(): Promise<typeof import('./engine.ts')>;

export const OPERATIONS: Operation['kind'][] = ['snapshot', 'inspect', 'act', 'navigate', 'wait', 'console', 'source'];

/** How long an answer waits for a document to arrive or to load, before it says that it is still loading. */
const LOAD_MS = 15_000;
/** A loaded app gets this long at most to draw itself, and is done after this long without a change. */
const DRAW_MS = 500;
const QUIET_MS = 50;

type Carry = () => Pick<CarriedCall, 'operation' | 'outcome'> | undefined;

export class Operations {
  /** Once the engine has loaded, this also hides what the page's secret fields hold. */
  mask = maskText;
  readonly #console: ConsoleBuffer;
  readonly #hot: HotUpdates | undefined;
  readonly #maxSourceBytes: number;
  #loading: Promise<void> | undefined;
  /** There once `load` is done, as it is in every call. */
  #engine!: Engine;
  #nextTask!: () => Promise<void>;
  #picked: ElementDetail | undefined;
  /** The call that runs now, and what of it the next document may finish. */
  #running: { id: string; deadline: number; carry?: Carry } | undefined;
  #resumed: CarriedCall | undefined;
  /** Set once the running action's input is on its way, or by the document in which that happened. */
  #input: { element: PageNode | undefined } | undefined;

  constructor(buffer: ConsoleBuffer, hot: HotUpdates | undefined, maxSourceBytes: number) {
    this.#console = buffer;
    this.#hot = hot;
    this.#maxSourceBytes = maxSourceBytes;
  }

  load(): Promise<void> {
    return (this.#loading ??= importEngine().then(
      (module) => {
        // An answer gives a build error in a line; the overlay would repeat it at length.
        this.#engine = module.createEngine({
          ignoredTag: 'vite-error-overlay',
          onInput: (element) => (this.#input = { element }),
        });
        this.#nextTask = module.nextTask;
        this.mask = module.maskText;
      },
      () => {
        this.#loading = undefined;
        throw fail('target_disconnected', "The page could not load the bridge's engine.", 'Have the person reload it.');
      },
    ));
  }

  invalidate(): void {
    this.#picked = undefined;
    this.#engine?.invalidate();
  }

  /** The agent gets the element with its next answer. */
  async pick(signal: AbortSignal): Promise<ElementDetail> {
    await this.load();
    return (this.#picked = await this.#engine.pick(signal));
  }

  carry(): CarriedCall | undefined {
    const { id, deadline, carry } = this.#running ?? {};
    const rest = carry?.();
    return id && deadline && rest ? { id, deadline, ...rest } : undefined;
  }

  /** What a carried action's answer needs, but the page must not store. */
  leftBehind(): LeftBehind {
    if (this.carry()?.outcome?.kind !== 'act') return { type: 'leftBehind', entries: [] };
    const element = this.#input?.element && { ...this.#input.element, handle: undefined };
    return { type: 'leftBehind', entries: this.#takeProblems(), element };
  }

  inherit({ entries, element }: LeftBehind): void {
    this.#console.inherit(entries);
    this.#input = { element };
  }

  /** Makes the call with this id finish what the previous document began. */
  resume(call: CarriedCall): void {
    this.#resumed = call;
  }

  async run({ id, operation }: Call, context: CallContext): Promise<CallReply> {
    const running = { id, deadline: Date.now() + context.timeoutMs };
    this.#running = running;
    try {
      const resumed = this.#resumed?.id === id ? this.#resumed : undefined;
      // The page may move on again, as after a redirect by script.
      if (resumed) this.#carryAs(() => resumed);
      await this.load();
      const outcome = await (resumed?.outcome ? this.#arrive(resumed, context) : this.#perform(operation, context));
      return { page: this.#state(operation), outcome };
    } catch (thrown) {
      // A failure carries no page state, and a build error is the likeliest cause.
      const buildError = this.#hot?.reportError();
      if (!buildError) throw thrown;
      const failure = toFailure(thrown);
      const message = `${describeBuildError(buildError)} ${failure.error.message}`.slice(0, 4000).toWellFormed();
      throw { ...failure, error: { ...failure.error, message } };
    } finally {
      if (this.#running === running) this.#running = undefined;
    }
  }

  #state({ kind }: Operation): PageState {
    // No agent sees the answer to `source`, so nothing that is told once goes with it.
    if (kind === 'source') return { ...this.#engine.state(), generation: this.#hot?.generation };
    const picked = this.#picked;
    this.#picked = undefined;
    return { ...this.#engine.state(), generation: this.#hot?.generation, buildError: this.#hot?.reportError(), picked };
  }

  #takeProblems(): ConsoleEntry[] {
    return this.#console.takeProblems(this.mask);
  }

  #carryAs(carry: Carry): void {
    if (this.#running) this.#running.carry = carry;
  }

  async #perform(operation: Operation, context: CallContext): Promise<Outcome> {
    const { signal, timeoutMs } = context;
    if (operation.kind === 'console') {
      // A log line may repeat what the person typed into a secret field.
      this.#engine.sight.rememberSecrets();
      return this.#console.read(this.mask);
    }
    if (operation.kind === 'source') return { kind: 'source', text: await this.#readSource(operation.url, signal) };
    if (operation.kind === 'navigate') return this.#navigate(operation, context);
    if (operation.kind === 'wait') return this.#wait(operation, context);
    await until(hasStarted, Math.min(LOAD_MS, timeoutMs / 2), signal);
    await until(() => !this.#hot?.isUpdating, SETTLE_MS, signal);
    return operation.kind === 'act' ? this.#act(operation, context) : this.#engine.run(operation, signal);
  }

  async #act(operation: ActOperation, context: CallContext): Promise<ActOutcome> {
    const watch = new NavigationWatch();
    let outcome: ActOutcome | undefined;
    this.#input = undefined;
    this.#carryAs(() => {
      // An action that a reload for an edit cut short may not have run; the host then says so.
      if (!outcome && !(this.#input && watch.isLeaving && !this.#hot?.isReloading)) return undefined;
      return { operation: { kind: 'navigate' }, outcome: { kind: 'act', synthetic: true } };
    });
    try {
      outcome = (await this.#engine.run(operation, context.signal)) as ActOutcome;
      // The browser queues its report of an unhandled rejection as this task ends, so behind the first of these.
      await this.#nextTask();
      await this.#nextTask();
      if (watch.refusal) throw watch.refusal;
      return { ...outcome, effects: await this.#effects(watch, context, outcome.effects) };
    } finally {
      watch.stop();
    }
  }

  async #navigate(operation: NavigateOperation, context: CallContext): Promise<NavigateOutcome> {
    const move = await prepareMove(operation, context.signal);
    const watch = new NavigationWatch();
    this.#carryAs(() => ({ operation: { kind: 'navigate' }, outcome: { kind: 'navigate' } }));
    try {
      move();
      if (!(await until(() => watch.hasStayed && !watch.isLeaving, this.#loadLimit(context), context.signal))) {
        const hint = 'The server may be slow, or the page may be asking the person whether to leave.';
        throw fail('timeout', 'The page has not moved yet.', hint);
      }
      await this.#drawn(context.signal);
      return { kind: 'navigate', effects: await this.#effects(watch, context) };
    } finally {
      watch.stop();
    }
  }

  /** If the page is leaving, this does not return: the next document answers in its place. */
  async #effects(watch: NavigationWatch, context: CallContext, own: Effects = {}): Promise<Effects> {
    const hasStayed = await until(() => !watch.isLeaving, this.#loadLimit(context), context.signal);
    const pending = hasStayed ? own.pending : ['a navigation or download', ...(own.pending ?? []).slice(1)];
    const { downloads, tabs } = watch.effects;
    const console = this.#takeProblems();
    return { console, pending, downloads: downloads.slice(0, 50), tabs: tabs.slice(0, 50) };
  }

  async #arrive(call: CarriedCall, context: CallContext): Promise<Outcome> {
    await until(hasLoaded, this.#loadLimit(context), context.signal);
    await this.#drawn(context.signal);
    const effects = { console: this.#takeProblems() };
    if (call.outcome?.kind !== 'act') return { kind: 'navigate', effects };
    return { ...call.outcome, element: this.#input?.element, effects };
  }

  async #wait(operation: WaitOperation, { signal }: CallContext): Promise<Outcome> {
    const { condition } = operation;
    const end = performance.now() + operation.timeoutMs;
    const rest = (): WaitOperation => ({ ...operation, timeoutMs: Math.max(0, Math.floor(end - performance.now())) });
    this.#carryAs(() => ({ operation: rest() }));
    if (condition.kind !== 'generation') {
      // In a document that is still empty, anything would be absent.
      await until(hasStarted, rest().timeoutMs, signal);
      return this.#engine.run(rest().timeoutMs < operation.timeoutMs - QUIET_MS ? rest() : operation, signal);
    }
    if (!this.#hot) throw fail('unsupported_operation', 'A production build has no hot updates.');
    await this.#hot.awaitGeneration(condition.after ?? this.#hot.generation, operation.timeoutMs, signal);
    await this.#drawn(signal);
    return { kind: 'wait', effects: { console: this.#takeProblems() } };
  }

  #loadLimit({ timeoutMs }: CallContext): number {
    const left = this.#running ? this.#running.deadline - Date.now() : timeoutMs;
    return Math.min(LOAD_MS, left - 2 * DRAW_MS);
  }

  async #drawn(signal: AbortSignal): Promise<void> {
    const condition = { kind: 'stable', quietMs: QUIET_MS } as const;
    // A page that never rests is still a page.
    await this.#engine.run({ kind: 'wait', condition, timeoutMs: DRAW_MS }, signal).catch(() => undefined);
  }

  async #readSource(url: string, signal: AbortSignal): Promise<string> {
    if (URL.parse(url)?.origin !== location.origin) throw fail('permission_denied', "It is not of the page's origin.");
    const response = await nativeFetch(url, { mode: 'same-origin', signal });
    if (!response.ok) throw fail('navigation_failed', `The server answered ${response.status}.`);
    const body = await response.blob();
    if (body.size > this.#maxSourceBytes) throw fail('limit_exceeded', `It has ${body.size} bytes.`);
    return body.text();
  }
}
