// The entry of `in-page.js`, which runs in an isolated world of each frame that the worker talks to.
import { createEngine } from '@dsh-bridge/page';
import type { ActContext } from '@dsh-bridge/page/src/act/index.ts';
import { EngineError } from '@dsh-bridge/page/src/errors.ts';
import { isElement, isShadowRoot } from '@dsh-bridge/page/src/see/dom.ts';
import { activeElement, allRoots } from '@dsh-bridge/page/src/see/tree.ts';
import { checkCancelled, loaded, nextFrame, nextTask, untilIdle } from '@dsh-bridge/page/src/wait/clock.ts';
import { wait } from '@dsh-bridge/page/src/wait/index.ts';
import { tellProbe } from '@dsh-bridge/page/src/wait/work.ts';
import { maskText } from '@dsh-bridge/page/secrets';
import { bridgeError, type Outcome, type SnapshotOperation, type SnapshotOutcome } from '@dsh-bridge/protocol';
import { BINDING, ENTRY, PROBE_CHANNEL } from './messages.ts';
import type { Asking, Entry, Failed, PageMethods, Question, Reply, Request } from './messages.ts';
import { runBatch } from './page/batch.ts';
import { ClosedRoots } from './page/closed-roots.ts';
import { covers, liftBoxes, liftPoint, reveal } from './page/layout.ts';
import { Listeners } from './page/listeners.ts';
import { TrustedInput, type AskWorker } from './page/trusted-input.ts';

type Methods = {
  [M in keyof PageMethods]: (
    ...given: Parameters<PageMethods[M]>
  ) => ReturnType<PageMethods[M]> | Promise<ReturnType<PageMethods[M]>>;
};

/** Counted in ticks, since a dialog may stop the page for any time. Running out means that the debugger is gone. */
const TICK_MS = 500;
const PATIENCE_TICKS = 30;

const world = globalThis as unknown as { [BINDING](message: string): void; [PROBE_CHANNEL]: string; [ENTRY]?: Entry };
const closedRoots = new ClosedRoots();
const listeners = new Listeners();
const engine = createEngine({ shadowRootOf: closedRoots.rootOf, hasListener: listeners.has });
const { sight } = engine;
const calls = new Map<number, AbortController>();
const tickets = new Map<number, (failed?: Failed) => void>();
let lastTicket = 0;
let halted: number | undefined;
let fileInput: HTMLInputElement | undefined;
/** Reading the next part of a long page would hold up a search, so it follows that. */
let afterSearch: (() => void) | undefined;

function tell(asking: Asking): void {
  world[BINDING](JSON.stringify(asking));
}

function askWorker(call: number, request: Request, arrival?: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const ticket = ++lastTicket;
    let ticks = PATIENCE_TICKS + (request.kind === 'press' ? request.strokes.length / 10 : 0);
    const end = (failed?: Failed): void => {
      clearInterval(timer);
      tickets.delete(ticket);
      if (!failed) return resolve();
      reject(
        new EngineError(failed.error.code, failed.error.message, { hint: failed.error.hint, nodes: failed.nodes }),
      );
    };
    tell({ call, ticket, request, isWatched: arrival !== undefined });
    void arrival?.then(() => end());
    const timer = setInterval(() => {
      if (--ticks < 0) end({ error: bridgeError('timeout', 'The browser did not deliver the input.'), nodes: [] });
    }, TICK_MS);
    tickets.set(ticket, end);
  });
}

function takeFileInput(): HTMLInputElement | undefined {
  const taken = fileInput;
  fileInput = undefined;
  return taken;
}

function methodsFor(call: number, signal: AbortSignal, reply: Pick<Reply, 'needs'>): Methods {
  const request: AskWorker = (asked, arrival) => askWorker(call, asked, arrival);
  const notify = (news: Request): void => tell({ call, ticket: 0, request: news });
  const discover = (): Promise<boolean> => closedRoots.discover(() => request({ kind: 'closedRoots' }));
  const element = (handle: string): Element => sight.locate({ ref: handle });

  /** Has the worker search for what the read could not see, and ask again if it finds any. */
  async function thoroughly<T>(read: () => T | Promise<T>, snapshot?: SnapshotOperation): Promise<T> {
    const first = snapshot && !listeners.hasSearched ? listeners.claimSearch() : undefined;
    if (first) notify({ kind: 'search', search: { closedRoots: true, listeners: first } });
    try {
      return await read();
    } finally {
      const needs = {
        closedRoots: closedRoots.gather(),
        listeners: first ?? (snapshot && listeners.claimSearch(snapshot.changes)),
      };
      if (needs.closedRoots || needs.listeners) reply.needs = needs;
    }
  }

  function look(operation: SnapshotOperation): Promise<SnapshotOutcome> {
    return thoroughly(() => {
      // What a survey or a search has passed would crowd the view's own elements out of the search for closed roots.
      if (operation.scope === 'view') {
        sight.rememberSecrets();
        closedRoots.forgetPlain();
      }
      const outcome = engine.peek(operation);
      // A later part can't be read again, so its possible hosts are passed now.
      if (outcome.resume && operation.find === undefined) allRoots(document);
      return outcome;
    }, operation);
  }

  /** The next part of a long page is read while this one travels. The engine keeps it for when it is asked for. */
  async function snapshot(operation: SnapshotOperation): Promise<Outcome> {
    const outcome = operation.resume === undefined ? await look(operation) : engine.peek(operation);
    const resume = operation.find === undefined && outcome.resume;
    if (resume) {
      const readOn = (): void =>
        void nextTask()
          .then(() => world[ENTRY] && engine.peek({ ...operation, resume }))
          .catch(() => {});
      if (reply.needs?.closedRoots) afterSearch = readOn;
      else readOn();
    }
    return outcome;
  }

  return {
    run(operation) {
      if (operation.kind === 'wait') return wait({ sight, state: () => engine.state(), discover }, operation, signal);
      return operation.kind === 'snapshot' ? snapshot(operation) : thoroughly(() => engine.run(operation, signal));
    },
    async act(batch, view) {
      const context: ActContext = {
        sight,
        discover,
        input: new TrustedInput(request, takeFileInput),
        probeChannel: world[PROBE_CHANNEL],
        onMiss: () => notify({ kind: 'miss' }),
        onInput: (target) => notify({ kind: 'begin', element: target }),
      };
      const { outcome, isComplete } = await runBatch(context, batch, {
        signal,
        isHalted: () => halted === call,
        onDone: (done) => notify({ kind: 'done', outcome: done }),
      });
      // The actions have happened, whatever becomes of the view.
      return { outcome, view: view && isComplete ? await look(view).catch(() => undefined) : undefined };
    },
    async firstView(operation) {
      await loaded(signal);
      await untilIdle();
      checkCancelled(signal);
      return look(operation);
    },
    pick: () => engine.pick(signal),
    async rest(frame) {
      if (frame) await nextFrame();
      await untilIdle();
      return null;
    },
    mask: (texts) => texts.map((text) => maskText(text)),
    frames: () => sight.foreignFrames().map((frame) => sight.handleOf(frame)),
    focusedFrame() {
      const focused = activeElement(document);
      return focused && sight.foreignFrames().includes(focused) ? sight.handleOf(focused) : null;
    },
    match: (target) =>
      thoroughly(() => {
        const { elements, rank } = sight.match(target);
        return { rank, nodes: elements.slice(0, 10).map((found) => sight.describe(found)) };
      }),
    liftPoint: (handle, point, hit) => liftPoint(sight, element(handle), point, hit),
    liftBoxes: (handle, boxes) => liftBoxes(element(handle), boxes),
    covers: () => thoroughly(() => covers(sight)),
    reveal: (target) => thoroughly(() => reveal(sight, target)),
  };
}

async function ask(question: string): Promise<string> {
  const { call, method, given, changesAreTold }: Question = JSON.parse(question);
  if (changesAreTold) sight.changes.stop();
  const running = new AbortController();
  calls.set(call, running);
  const result: Pick<Reply, 'value' | 'failed' | 'needs'> = {};
  try {
    const methods = methodsFor(call, running.signal, result);
    result.value = await (methods[method] as (...given: unknown[]) => unknown)(...given);
  } catch (thrown) {
    result.failed =
      thrown instanceof EngineError
        ? { error: thrown.error, nodes: thrown.nodes ?? [] }
        : {
            error: bridgeError('internal', `The page engine failed: ${maskText(String(thrown)).slice(0, 500)}`),
            nodes: [],
          };
  }
  calls.delete(call);
  closedRoots.forgetPassed();
  const reply: Reply = { engine: sight.id, address: addressOf(), page: engine.state(), ...result };
  return JSON.stringify(reply);
}

/** A blank or blob frame goes by the origin that made it. */
function addressOf(): string {
  return /^(about|blob):/.test(location.href) && origin !== 'null' ? origin : location.href;
}

world[ENTRY] = {
  ask,
  answer: (ticket, failed) => tickets.get(ticket)?.(failed),
  cancel: (call) => calls.get(call)?.abort(),
  halt: (call) => void (halted = call),
  element: (handle) => sight.locate({ ref: handle }),
  suspects() {
    afterSearch?.();
    afterSearch = undefined;
    return closedRoots.takeSuspects();
  },
  selfEvident: (most) => listeners.selfEvident(most),
  leave() {
    for (const running of calls.values()) running.abort();
    for (const end of tickets.values()) end({ error: bridgeError('cancelled', 'The access has ended.'), nodes: [] });
    tellProbe(window, world[PROBE_CHANNEL], 'remove');
    engine.dispose();
    delete world[ENTRY];
  },
  adopt(finding, nodes) {
    if (finding === 'fileChooser') fileInput = nodes[0] as HTMLInputElement;
    const isNews = (node: Node): boolean =>
      isShadowRoot(node)
        ? closedRoots.adopt(node)
        : finding === 'listeners' && isElement(node) && listeners.adopt(node);
    return nodes.filter(isNews).length > 0;
  },
};
