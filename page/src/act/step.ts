// One action in progress: waiting for its target, and following what its input sets off.
import { TARGET_WAIT_MS, type ErrorCode, type PageNode, type Target } from '@dsh-bridge/protocol';
import { EngineError } from '../errors.ts';
import { attr, isConnected, tagOf, windowOf } from '../see/dom.ts';
import type { Sight } from '../see/sight.ts';
import { checkCancelled, now, pauseAfterTry } from '../wait/clock.ts';
import { Work } from '../wait/work.ts';
import type { Input } from './input.ts';

export interface ActContext {
  sight: Sight;
  input: Input;
  /** Set when the work probe was put into the page from outside. */
  probeChannel?: string | undefined;
  /** Looks for closed shadow roots among the elements just read; true if it found any. */
  discover?: (() => Promise<boolean>) | undefined;
  /** Input is about to reach the page, which may then leave or block before the action can answer. */
  onInput?: ((element: PageNode | undefined) => void) | undefined;
  /** The input that was announced did not reach the target after all. */
  onMiss?: (() => void) | undefined;
}

/** Failures that time may cure. */
const PASSING = new Set<string>([
  'element_not_found',
  'element_not_visible',
  'element_covered',
  'element_disabled',
  'element_unstable',
]);

export class Step {
  readonly sight: Sight;
  readonly input: Input;
  readonly signal: AbortSignal;
  /** The target as it was before the input. */
  described: PageNode | undefined;
  note: string | undefined;
  pending: string[] = [];
  private readonly context: ActContext;
  private readonly hurried: boolean;
  private deadline = now() + TARGET_WAIT_MS;
  private work: Work | undefined;

  constructor(context: ActContext, signal: AbortSignal, hurried: boolean) {
    this.context = context;
    this.sight = context.sight;
    this.input = context.input;
    this.signal = signal;
    this.hurried = hurried;
  }

  get timeLeft(): number {
    return this.deadline - now();
  }

  /** Whether the page has changed since the input began. */
  get changed(): boolean {
    return this.work?.changed ?? false;
  }

  /** Tries until the target is ready. The target is looked up afresh each time, as a page may render it again. */
  async whenReady<T>(attempt: () => T | Promise<T>): Promise<T> {
    for (;;) {
      checkCancelled(this.signal);
      const triedAt = now();
      const { work } = this;
      try {
        return await attempt();
      } catch (thrown) {
        if (!(thrown instanceof EngineError) || !PASSING.has(thrown.error.code)) throw thrown;
        if (this.work !== work) this.missed();
        const pausedAt = now();
        if (await this.context.discover?.()) continue;
        if (triedAt >= this.deadline) throw thrown;
        await pauseAfterTry(this.sight.window.document, now() - (pausedAt - triedAt), this.deadline);
      }
    }
  }

  locate(target: Target): Element {
    return this.sight.locate(target);
  }

  /** Call this just before the input. A later call begins a further gesture of the same action. */
  begin(element: Element | undefined): Work {
    this.described = element && this.sight.describe(element);
    this.context.onInput?.(this.described);
    this.sight.beforeAction();
    this.work?.stop();
    this.work = new Work(this.sight, (element && windowOf(element)) ?? this.sight.window, this.context.probeChannel);
    return this.work;
  }

  /** The input that `begin` announced has not reached the target. */
  missed(): void {
    this.context.onMiss?.();
  }

  async settle(): Promise<void> {
    this.pending = (await this.work?.settle(this.signal, this.hurried)) ?? [];
    this.deadline = now() + TARGET_WAIT_MS;
  }

  /** The element to check after the input: a page that renders a field anew decides what the new one holds. */
  successorOf<T extends Element>(element: T, byName: boolean): T {
    if (isConnected(element)) return element;
    const { role, name } = this.described ?? {};
    const id = attr(element, 'id');
    const target = id ? { selector: `#${CSS.escape(id)}` } : byName && role && name ? { role, name } : undefined;
    const found = target ? this.sight.match(target).elements.filter((other) => tagOf(other) === tagOf(element)) : [];
    return found.length === 1 ? (found[0] as T) : element;
  }

  end(): void {
    this.work?.stop();
  }

  /** An error whose message starts with the element's role and name. */
  refusal(code: ErrorCode, element: Element, problem: string, hint?: string): EngineError {
    return new EngineError(code, `${this.sight.label(element)} ${problem}.`, hint ? { hint } : {});
  }
}
