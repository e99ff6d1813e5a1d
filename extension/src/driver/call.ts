// One operation in progress.
import type { PageNode } from '@dsh-bridge/protocol';
import { failure, type DriverError } from './failure.ts';
import type { CallLimits } from './index.ts';

/** Left for the answer to reach the host. */
const MARGIN_MS = 400;

export class Call {
  /** Input or a navigation has been sent, so a dialog that opens now is its effect. */
  wrote = false;
  element: PageNode | undefined;
  limits: CallLimits;
  private deadline = 0;
  private readonly stopping = new AbortController();

  constructor(limits: CallLimits) {
    this.limits = limits;
    this.extend(limits);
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
