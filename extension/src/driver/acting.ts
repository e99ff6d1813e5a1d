// Actions. The page engine decides what to do; this delivers its input and waits for what a page can't see.
import { rememberSecret } from '@dsh-bridge/page/secrets';
import {
  SETTLE_MS,
  TARGET_WAIT_MS,
  type ActOperation,
  type ActOutcome,
  type EmulateAction,
  type Target,
} from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { within } from './cdp.ts';
import { failure } from './failure.ts';
import { Frames } from './frames.ts';
import { handOver } from './hidden-nodes.ts';
import type { Request } from './messages.ts';
import { settle, stillLoading } from './navigation.ts';
import type { Session } from './session.ts';
import { shieldForbiddenFrames } from './shield.ts';
import { DocumentGone, type World } from './worlds.ts';

const FRAME_POLL_MS = 50;
const FILE_CHOOSER_MS = 300;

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

class Delivery {
  readonly signal: AbortSignal;
  /** When input last began, and the requests that had been made by then. */
  began = { at: performance.now(), mark: 0 };
  keysLeft = 0;
  private readonly session: Session;
  private readonly call: Call;
  private readonly operation: ActOperation;

  constructor(session: Session, call: Call, operation: ActOperation) {
    this.session = session;
    this.call = call;
    this.operation = operation;
    this.signal = call.signal;
  }

  async serve(request: Request, world: World): Promise<void> {
    const { session, call } = this;
    if (request.kind === 'miss') return void (call.wrote = false);
    if (request.kind === 'begin') {
      call.wrote = true;
      call.element = request.element;
      this.began = { at: performance.now(), mark: session.loading.mark() };
      const { action } = this.operation;
      const entered = action.kind === 'fill' ? action.value : action.kind === 'type' ? action.text : '';
      if (entered && request.element?.states?.includes('secret')) rememberSecret(entered);
      return;
    }
    // A held button is always let go.
    if (request.kind !== 'release' && request.kind !== 'press') await this.clearWay(world);
    switch (request.kind) {
      case 'press':
        this.keysLeft = request.strokes.length;
        for (const stroke of request.strokes) {
          await this.clearWay(world);
          this.keysLeft--;
          await session.input.press(stroke);
        }
        return;
      case 'insertText':
        return session.input.insertText(request.text);
      case 'fileChooser':
        await session.cdp.until(() => session.fileChooser !== undefined, FILE_CHOOSER_MS);
        if (session.fileChooser !== undefined) await handOver(session.cdp, world, 'fileChooser', [session.fileChooser]);
        session.fileChooser = undefined;
        return;
      case 'closedRoots':
      case 'listeners':
        return;
      default: {
        const mustHit =
          request.kind !== 'release' && !(request.kind === 'move' && this.operation.action.kind === 'drag');
        const point = await new Frames(session, call).lift(world, request.point, mustHit);
        return session.input.point(request, point, world.session);
      }
    }
  }

  /** Input goes to the tab, whatever it shows by then. */
  private async clearWay(world: World): Promise<void> {
    await shieldForbiddenFrames(this.session);
    this.signal.throwIfAborted();
    if (world.gone) throw new DocumentGone();
    this.session.check(true);
  }
}

export async function act(session: Session, call: Call, operation: ActOperation): Promise<ActOutcome> {
  const { action } = operation;
  if (action.kind === 'emulate') return emulate(session, call, action);
  const target = 'target' in action ? action.target : undefined;
  const delivery = new Delivery(session, call, operation);
  // The system's file chooser would block the tab, and nobody may be there to close it.
  const mayOpenChooser = /click|press|upload/.test(action.kind);
  session.fileChooser = undefined;
  for (;;) {
    let world: World | undefined;
    let outcome: ActOutcome | undefined;
    try {
      world =
        action.kind === 'scroll' && !target ? await session.main(call, true) : await worldOf(session, call, target);
      if (action.kind === 'drag' && (await worldOf(session, call, action.to)) !== world) {
        throw failure('unsupported_operation', 'A drag can not cross into a frame of another origin.');
      }
      if (mayOpenChooser) session.catchFileChoosers(world, true);
      const answer = session.worlds.ask(delivery, world, 'run', operation) as Promise<ActOutcome>;
      outcome = await session.loading.unlessStuck(answer, () => call.wrote);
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
    if (!call.wrote) return result;
    if (session.fileChooser !== undefined) result.note = 'It asks for a file: use `upload` on it.';
    // A frame tells the page around it by a message, which has further to go.
    if (world?.parent && !operation.more)
      await within(
        SETTLE_MS,
        session.read(call, (main) => session.worlds.ask(call, main, 'rest', true)),
      );
    const { at, mark } = delivery.began;
    const gaveUp = outcome?.effects?.pending?.some((line) => !line.startsWith('timer')) ?? false;
    if (!gaveUp) await settle(session, call, mark, outcome ? performance.now() : at);
    const pending = gaveUp
      ? (outcome?.effects?.pending ?? [])
      : [...(outcome?.effects?.pending ?? []), ...stillLoading(session, mark)];
    return { ...result, effects: { pending: [...new Set(pending)].slice(0, 10) } };
  }
}
