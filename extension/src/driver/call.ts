// One operation in progress.
import type { Operation, Outcome, PageNode, SnapshotOperation, SnapshotOutcome } from '@dsh-bridge/protocol';
import { failure, type DriverError } from './failure.ts';
import type { CallLimits, CallOrders } from './index.ts';
import type { World } from './worlds.ts';

/** Left for the answer to reach the host. */
const MARGIN_MS = 400;

export function asView(operation: Operation | undefined): SnapshotOperation | undefined {
  if (operation?.kind !== 'snapshot' || operation.scope !== 'view') return undefined;
  return (operation.target ?? operation.find ?? operation.resume) === undefined ? operation : undefined;
}

export class Call {
  /** Input or a navigation has been sent, so a dialog that opens now is its effect. */
  wrote = false;
  element: PageNode | undefined;
  limits: CallLimits;
  /** The outcomes before the operation that runs now. */
  readonly done: Outcome[];
  /** The view that is to follow, if the page took it as it finished and nothing was left to wait for. */
  view: { world: World; operation: SnapshotOperation; outcome: SnapshotOutcome } | undefined;
  private readonly announced: readonly Operation[];
  private deadline = 0;
  private readonly stopping = new AbortController();

  constructor({ next = [], done = [], ...limits }: CallOrders) {
    this.limits = limits;
    this.announced = next;
    this.done = done;
    this.extend(limits);
  }

  /** What the host will ask for after the operation that runs now. */
  get next(): Operation[] {
    return this.announced.slice(this.done.length);
  }

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  get timeLeft(): number {
    return this.deadline - performance.now();
  }

  /** A call that a dialog held up goes on under the limits of the call that answers the dialog. */
  extend(limits: CallLimits): void {
    this.limits = limits;
    this.deadline = performance.now() + limits.timeoutMs - Math.min(MARGIN_MS, limits.timeoutMs / 10);
  }

  stop(reason: DriverError): void {
    this.stopping.abort(reason);
  }

  /** Gives the work's result, unless the call is cancelled, stopped or out of time first. */
  async bound<T>(work: Promise<T>, onTimeout: () => DriverError): Promise<T> {
    const done = new AbortController();
    const timer = setTimeout(() => this.stop(onTimeout()), this.timeLeft);
    const cancel = (): void => this.stop(failure('cancelled', 'The call was cancelled.'));
    const stopped = new Promise<never>((_, reject) => {
      if (this.signal.aborted) reject(this.signal.reason);
      this.signal.addEventListener('abort', () => reject(this.signal.reason), { signal: done.signal });
    });
    this.limits.signal.addEventListener('abort', cancel, { signal: done.signal });
    if (this.limits.signal.aborted) cancel();
    try {
      return await Promise.race([stopped, work]);
    } finally {
      clearTimeout(timer);
      done.abort('ended');
    }
  }
}
