// Goes from one action of a batch to the next without the worker, which saves a round trip through the browser for each.
// The worker alone sees navigations, frames and loading scripts, so this goes on only where those are not to be expected.
import type { Sight } from '@dsh-bridge/page';
import { act, type ActContext } from '@dsh-bridge/page/src/act/index.ts';
import { documentOf } from '@dsh-bridge/page/src/see/dom.ts';
import { now } from '@dsh-bridge/page/src/wait/clock.ts';
import type { ActOperation, ActOutcome } from '@dsh-bridge/protocol';

const ENTERS_A_VALUE = new Set<string>(['fill', 'select', 'check']);
/** A step that begins later than this gets a call, and so a time limit, of its own. */
const LATEST_START_MS = 2000;

export interface BatchControl {
  signal: AbortSignal;
  isHalted(): boolean;
  /** Hears of each action that another one follows. */
  onDone(outcome: ActOutcome): void;
}

/** Whether the action's target is surely in this document. A frame may still be loading what the last step asked for. */
function staysHere(sight: Sight, { action }: ActOperation): boolean {
  const ref = 'target' in action ? action.target?.ref : undefined;
  if (ref === undefined) return sight.shownFrames().length === 0;
  const element = sight.handles.find(ref);
  return element !== undefined && documentOf(element) === document;
}

/** Gives the outcome of the last action that ran. `isComplete` means that all did, and that the page is staying. */
export async function runBatch(
  context: ActContext,
  [first, ...rest]: [ActOperation, ...ActOperation[]],
  { signal, isHalted, onDone }: BatchControl,
): Promise<{ outcome: ActOutcome; isComplete: boolean }> {
  const latestStart = now() + LATEST_START_MS;
  // A document with an opaque origin is not told when it leaves.
  let mayBeLeaving = navigation.currentEntry === null;
  const onMove = (move: NavigateEvent): void => void (mayBeLeaving ||= !move.destination.sameDocument);
  navigation.addEventListener('navigate', onMove);
  try {
    for (let operation = first; ;) {
      const outcome = await act(context, operation, signal);
      const next = rest.shift();
      const mustStop = mayBeLeaving || isHalted() || signal.aborted;
      if (mustStop || !next) return { outcome, isComplete: !mustStop };
      const isPlain = ENTERS_A_VALUE.has(operation.action.kind) && !outcome.effects;
      if (!isPlain || now() > latestStart || !staysHere(context.sight, next)) return { outcome, isComplete: false };
      onDone(outcome);
      operation = next;
    }
  } finally {
    navigation.removeEventListener('navigate', onMove);
  }
}
