// Serves the page while it acts: delivers its input, and keeps track of the action that it is at.
import { rememberSecret } from '@dsh-bridge/page/secrets';
import type { ActOperation, ActOutcome } from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { Frames } from './frames.ts';
import { handOver } from './hidden-nodes.ts';
import type { Request } from './messages.ts';
import type { Session } from './session.ts';
import { shieldForbiddenFrames } from './shield.ts';
import { DocumentGone, type World } from './worlds.ts';

const FILE_CHOOSER_MS = 300;

export class Delivery {
  readonly signal: AbortSignal;
  operation: ActOperation;
  /** When input last began, and the requests that had been made before any of it. */
  began: { at: number; mark: number };
  keysLeft = 0;
  private readonly session: Session;
  private readonly call: Call;

  constructor(session: Session, call: Call, operation: ActOperation) {
    this.session = session;
    this.call = call;
    this.operation = operation;
    this.signal = call.signal;
    this.began = { at: performance.now(), mark: session.loading.mark() };
  }

  async serve(request: Request, world: World): Promise<void> {
    const { session, call } = this;
    if (request.kind === 'miss') return void (call.wrote = false);
    if (request.kind === 'done') return this.goOn(request.outcome);
    if (request.kind === 'begin') {
      call.wrote = true;
      call.element = request.element;
      const mark = call.done.length > 0 ? this.began.mark : session.loading.mark();
      this.began = { at: performance.now(), mark };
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
      case 'search':
        return;
      default: {
        const mustHit =
          request.kind !== 'release' && !(request.kind === 'move' && this.operation.action.kind === 'drag');
        const point = await new Frames(session, call).lift(world, request.point, mustHit);
        return session.input.point(request, point, world.session);
      }
    }
  }

  private goOn(outcome: ActOutcome): void {
    const { call } = this;
    this.operation = call.next[0] as ActOperation;
    call.done.push(outcome);
    call.wrote = false;
    call.element = undefined;
  }

  /** Input goes to the tab, whatever it shows by then. */
  private async clearWay(world: World): Promise<void> {
    await shieldForbiddenFrames(this.session);
    this.signal.throwIfAborted();
    if (world.gone) throw new DocumentGone();
    this.session.check(true);
  }
}
