// Ways to let time pass. The natives are taken at load, so that the work probe never counts our own waits.
import { EngineError } from '../errors.ts';
import { fromDocument } from '../see/dom.ts';
import { startTimer } from './timer.ts';

const requestFrame = requestAnimationFrame.bind(globalThis);
const postMessage: (this: MessagePort, message: unknown) => void = MessagePort.prototype.postMessage;
export const now: () => number = performance.now.bind(performance);

/** A reason to abort with, where nobody reads it. Without one the browser makes an error, stack and all. */
export const ENDED = 'ended';

/** A throttled page draws few frames, and a hidden one none. */
const FRAME_LIMIT_MS = 100;
const POLL_MS = 16;
const IDLE_TURN_MS = 1;
const IDLE_LIMIT_MS = 250;

/** Resolves after `ms`, or as soon as `listen`'s callback is called. */
export function sleep(ms: number, listen?: (wake: () => void) => void): Promise<void> {
  return new Promise((resolve) => {
    // A task in between ends the chain of timers, which a hidden tab with no worker would hold up for a minute.
    const cancel = startTimer(() => resolve(document.hidden ? nextTask() : undefined), ms);
    listen?.(() => {
      cancel();
      resolve();
    });
  });
}

const turns = new MessageChannel();
const waitingForTurns: (() => void)[] = [];
turns.port1.onmessage = () => waitingForTurns.shift()?.();

/** Lets the tasks that are already queued run. Unlike a timer, this is never throttled. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waitingForTurns.push(resolve);
    postMessage.call(turns.port2, 0);
  });
}

/** Lets tasks run, and those that they queue, until a turn passes in which the page did next to nothing. */
export async function untilIdle(): Promise<void> {
  const deadline = now() + IDLE_LIMIT_MS;
  await nextTask();
  for (let turnAt = -Infinity; now() - turnAt > IDLE_TURN_MS && now() < deadline;) {
    turnAt = now();
    await nextTask();
  }
}

/** Ends in the task that fires the `load` event, or when the call is cancelled. */
export async function loaded(signal: AbortSignal): Promise<void> {
  while (fromDocument(document, 'readyState') !== 'complete' && !signal.aborted) {
    await new Promise((resolve) => {
      addEventListener('readystatechange', resolve, { once: true, capture: true, signal });
      signal.addEventListener('abort', resolve);
    });
  }
}

export async function nextFrame(): Promise<void> {
  await sleep(document.hidden ? POLL_MS : FRAME_LIMIT_MS, requestFrame);
  await nextTask();
}

export function checkCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new EngineError('cancelled', 'The call was cancelled.');
}

/** Pauses between two tries, for long enough that trying takes a quarter of the page's time at most. */
export async function pauseAfterTry(doc: Document, triedAt: number, deadline: number): Promise<void> {
  const rest = (now() - triedAt) * 3;
  let observer: MutationObserver | undefined;
  await sleep(Math.min(Math.max(POLL_MS, rest), deadline - now()), (wake) => {
    if (rest > POLL_MS) return;
    observer = observeChanges([doc], wake);
  });
  observer?.disconnect();
}

export function observeChanges(roots: Iterable<Node>, onChange: MutationCallback): MutationObserver {
  const observer = new MutationObserver(onChange);
  for (const root of roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return observer;
}
