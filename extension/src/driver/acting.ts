// Actions. The page engine decides what to do; this delivers its input and waits for what a page can't see.
import {
  SETTLE_MS,
  TARGET_WAIT_MS,
  type ActOperation,
  type ActOutcome,
  type EmulateAction,
  type SnapshotOperation,
  type Target,
} from '@dsh-bridge/protocol';
import { asView, type Call } from './call.ts';
import { within } from './cdp.ts';
import { Delivery } from './delivery.ts';
import { failure } from './failure.ts';
import { Frames } from './frames.ts';
import { settle, stillLoading } from './navigation.ts';
import type { Session } from './session.ts';
import { DocumentGone, type World } from './worlds.ts';

const FRAME_POLL_MS = 50;
const RUN_AHEAD = new Set<string>(['fill', 'select', 'check', 'click', 'focus', 'press']);

async function emulate(
  session: Session,
  call: Call,
  { width, height, colorScheme }: EmulateAction,
): Promise<ActOutcome> {
  const main = await session.main(call, true);
  if (!width && !height && !colorScheme)
    throw failure('invalid_value', '`emulate` needs `width`, `height` or `colorScheme`.');
  if (width || height) {
    const present = session.viewport ?? (await session.worlds.ask(call, main, 'covers')).view;
    await session.resize({ width: width ?? present.width, height: height ?? present.height });
  }
  if (colorScheme) {
    await session.cdp.send('Emulation.setEmulatedMedia', {
      features: [{ name: 'prefers-color-scheme', value: colorScheme }],
    });
  }
  // The page hears of it in one frame, and has drawn its answer by the next.
  for (let frames = 0; frames < 2; frames++)
    await session.read(call, (world) => session.worlds.ask(call, world, 'rest', true));
  return { kind: 'act' };
}

/** Waits for a target that may turn up in any frame. */
async function worldOf(session: Session, call: Call, target: Target | undefined): Promise<World> {
  const frames = new Frames(session, call);
  const deadline = performance.now() + TARGET_WAIT_MS;
  for (;;) {
    const main = await session.main(call, true);
    const world = await (target ? frames.holding(main, target) : frames.focused(main));
    if (world) return world;
    if (target && performance.now() >= deadline) {
      // The top frame words the failure, with its near misses.
      await session.worlds.ask(call, main, 'reveal', target);
      return main;
    }
    await new Promise((resolve) => setTimeout(resolve, FRAME_POLL_MS));
  }
}

/** The actions that the top frame may go on to by itself, and the view after them. */
function ahead(world: World, { next }: Call): { actions: ActOperation[]; view: SnapshotOperation | null } {
  const actions: ActOperation[] = [];
  if (world.parent) return { actions, view: null };
  for (const operation of next) {
    if (operation.kind !== 'act' || !RUN_AHEAD.has(operation.action.kind)) break;
    actions.push(operation);
  }
  return { actions, view: asView(next[actions.length]) ?? null };
}

export async function act(session: Session, call: Call, first: ActOperation): Promise<ActOutcome> {
  if (first.action.kind === 'emulate') return emulate(session, call, first.action);
  const delivery = new Delivery(session, call, first);
  session.fileChooser = undefined;
  for (;;) {
    const { action } = delivery.operation;
    const target = 'target' in action ? action.target : undefined;
    let mayOpenChooser = false;
    let world: World | undefined;
    let outcome: ActOutcome | undefined;
    let early: Call['view'];
    try {
      world =
        action.kind === 'scroll' && !target ? await session.main(call, true) : await worldOf(session, call, target);
      if (action.kind === 'drag' && (await worldOf(session, call, action.to)) !== world) {
        throw failure('unsupported_operation', 'A drag can not cross into a frame of another origin.');
      }
      const then = ahead(world, call);
      const batch: [ActOperation, ...ActOperation[]] = [delivery.operation, ...then.actions];
      // The system's file chooser would block the tab, and nobody may be there to close it.
      mayOpenChooser = batch.some((step) => /click|press|upload/.test(step.action.kind));
      if (mayOpenChooser) session.catchFileChoosers(world, true);
      const answer = session.worlds.ask(delivery, world, 'act', batch, then.view);
      const acted = await session.loading.unlessStuck(answer, () => call.wrote);
      outcome = acted?.outcome;
      if (then.view && acted?.view) early = { world, operation: then.view, outcome: acted.view };
    } catch (thrown) {
      if (!(thrown instanceof DocumentGone)) throw thrown;
      // Nothing has been done yet, so the target may be in the new document.
      if (!call.wrote) continue;
    } finally {
      if (world && mayOpenChooser) session.catchFileChoosers(world, false);
    }
    if (!outcome && delivery.keysLeft > 0) {
      throw failure(
        'input_not_applied',
        `The page left with ${delivery.keysLeft} keys still to type.`,
        'Observe the page.',
      );
    }
    const result: ActOutcome = outcome ?? { kind: 'act', ...(call.element && { element: call.element }) };
    const { at, mark } = delivery.began;
    const isSettled = session.loading.isQuietSince(mark) && !session.loading.committedAfter(mark);
    if (isSettled) call.view = early;
    if (!call.wrote && call.done.length === 0) return result;
    if (session.fileChooser !== undefined) result.note = 'It asks for a file: use `upload` on it.';
    // A frame tells the page around it by a message, which has further to go.
    if (world?.parent && !delivery.operation.more)
      await within(
        SETTLE_MS,
        session.read(call, (main) => session.worlds.ask(call, main, 'rest', true)),
      );
    const gaveUp = outcome?.effects?.pending?.some((line) => !line.startsWith('timer')) ?? false;
    if (!gaveUp) await settle(session, call, mark, outcome ? performance.now() : at);
    const pending = gaveUp
      ? (outcome?.effects?.pending ?? [])
      : [...(outcome?.effects?.pending ?? []), ...stillLoading(session, mark)];
    return { ...result, effects: { pending: [...new Set(pending)].slice(0, 10) } };
  }
}
