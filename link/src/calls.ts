import {
  REMEMBERED_RESULTS,
  type Call,
  type CallResult,
  type Failure,
  type Interrupted,
  type Operation,
  type Outcome,
  type PageState,
} from '@dsh-bridge/protocol';
import { fail, toFailure, type BridgeFailure } from './failure.ts';

type CallAnswer = CallResult | Failure | Interrupted;

export interface CallReply {
  page: PageState;
  outcome: Outcome;
}

export interface CallContext {
  /** Aborted on cancel, at the deadline and when the grant ends; its reason is a `BridgeFailure`. */
  signal: AbortSignal;
  /** What is left of the call's time, less a margin for the answer to travel. */
  timeoutMs: number;
  /** The call's `next`. A provider that goes on to one of them first adds the outcome of the one before to `done`. */
  next: readonly Operation[];
  done: Outcome[];
}

export interface CallHandlers {
  /** The kinds that `run` handles. Any other gets `unsupported_operation`. */
  operations: readonly Operation['kind'][];
  /** The page that a live grant is for, or undefined if there is no such grant. */
  pageOf(grant: string): string | undefined;
  run(call: Call, context: CallContext): Promise<CallReply>;
  /** False if there is no connection; the answer is then kept for `flush`. */
  send(frame: CallAnswer): boolean;
}

interface Entry {
  readonly id: string;
  readonly grant: string;
  readonly controller: AbortController;
  readonly done: Outcome[];
  answer?: CallAnswer;
  /** How many `call` frames with this id are still to be answered. */
  owed: number;
}

/** The table's own timeout beats the host's, and an operation's more telling one beats both. */
const MARGIN_MS = 150;
/** How long an aborted operation may keep the next one on its page waiting. */
const WIND_DOWN_MS = 1000;

/** A provider's calls: one at a time on each page, each run at most once, each answered by its deadline. */
export class CallTable {
  readonly #handlers: CallHandlers;
  readonly #running = new Map<string, Entry>();
  readonly #answered = new Map<string, Entry>();
  readonly #lastOnPage = new Map<string, Promise<void>>();

  constructor(handlers: CallHandlers) {
    this.#handlers = handlers;
  }

  call(call: Call): void {
    const known = this.#running.get(call.id) ?? this.#answered.get(call.id);
    // A restarted host may use an id again, but never under the same grant.
    if (known?.grant === call.grant) {
      known.owed++;
      return this.#deliver(known);
    }
    const page = this.#handlers.pageOf(call.grant);
    if (page === undefined) return this.#refuse(call, fail('grant_expired', 'No live grant covers this call.'));
    if (!this.#handlers.operations.includes(call.operation.kind)) {
      const kind = JSON.stringify(call.operation.kind.slice(0, 100));
      return this.#refuse(call, fail('unsupported_operation', `This page's provider has no ${kind} operation.`));
    }
    const entry: Entry = { id: call.id, grant: call.grant, controller: new AbortController(), done: [], owed: 1 };
    this.#running.set(call.id, entry);
    const done = this.#run(call, entry, this.#lastOnPage.get(page)).then(() => {
      if (this.#lastOnPage.get(page) === done) this.#lastOnPage.delete(page);
    });
    this.#lastOnPage.set(page, done);
  }

  cancel(id: string): void {
    this.#running.get(id)?.controller.abort(fail('cancelled', 'The call was cancelled.'));
  }

  /** Fails a grant's running calls, and forgets what its earlier ones returned. */
  endGrant(grant: string, failure: BridgeFailure): void {
    for (const entry of this.#running.values()) if (entry.grant === grant) entry.controller.abort(failure);
    for (const entry of this.#answered.values()) if (entry.grant === grant) this.#answered.delete(entry.id);
  }

  /** For `ProviderDetails.calls`. */
  unanswered(): string[] {
    return [...this.#running.values(), ...this.#answered.values()].filter(({ owed }) => owed > 0).map(({ id }) => id);
  }

  /** Sends what was answered while offline. Call it when a connection opens. */
  flush(): void {
    for (const entry of this.#answered.values()) this.#deliver(entry);
  }

  async #run(call: Call, entry: Entry, previous: Promise<void> | undefined): Promise<void> {
    const { controller } = entry;
    const { signal } = controller;
    const margin = Math.min(MARGIN_MS, call.timeoutMs / 10);
    const deadline = performance.now() + call.timeoutMs - 2 * margin;
    const timer = setTimeout(
      () => controller.abort(fail('timeout', `The page did not finish within ${call.timeoutMs} ms.`)),
      call.timeoutMs - margin,
    );
    const givenUp = new Promise<void>((resolve) => {
      signal.addEventListener('abort', () => {
        this.#settle(entry, { ...toFailure(signal.reason), id: call.id });
        setTimeout(resolve, WIND_DOWN_MS);
      });
    });
    if (previous) await previous;
    try {
      signal.throwIfAborted();
      const timeoutMs = Math.max(1, Math.floor(deadline - performance.now()));
      const context = { signal, timeoutMs, next: call.next ?? [], done: entry.done };
      const reply = await Promise.race([this.#handlers.run(call, context), givenUp]);
      if (reply) this.#settle(entry, { type: 'result', id: call.id, page: reply.page, outcome: reply.outcome });
    } catch (thrown) {
      this.#settle(entry, { ...toFailure(thrown), id: call.id });
    } finally {
      clearTimeout(timer);
    }
  }

  #refuse(call: Call, failure: BridgeFailure): void {
    this.#handlers.send({ type: 'failure', id: call.id, error: failure.error });
  }

  #settle(entry: Entry, answer: CallResult | Failure): void {
    if (entry.answer) return;
    const done = [...entry.done];
    if (done.length === 0) entry.answer = answer;
    else if (answer.type === 'result') entry.answer = { ...answer, done };
    else entry.answer = { ...answer, type: 'interrupted', id: entry.id, done };
    if (this.#running.get(entry.id) === entry) this.#running.delete(entry.id);
    this.#answered.set(entry.id, entry);
    for (const id of this.#answered.keys()) {
      if (this.#answered.size <= REMEMBERED_RESULTS) break;
      this.#answered.delete(id);
    }
    this.#deliver(entry);
  }

  #deliver(entry: Entry): void {
    while (entry.answer && entry.owed > 0 && this.#handlers.send(entry.answer)) entry.owed--;
  }
}
