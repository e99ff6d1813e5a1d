// Which frame has which isolated world of ours, as the browser's events tell it.
import type { PageState } from '@dsh-bridge/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Cdp, SessionId } from './cdp.ts';

export interface World {
  /** Its place among the worlds. */
  slot: string;
  frameId: string;
  session: SessionId;
  id: number;
  uniqueId: string;
  gone: boolean;
  /** Known once it has answered. */
  engine?: string;
  address?: string;
  page?: PageState;
  documentObject?: Promise<string | undefined>;
  changesAreTold?: boolean | undefined;
  /** For a frame that the engine around it can't enter: that engine, and its handle for the frame. */
  parent?: { world: World; handle: string };
}

const ownSlot = (frameId: string): string => `${frameId} apart`;

export abstract class WorldRegister {
  /** Random, so that neither a page nor an earlier attachment knows it. */
  protected readonly name = crypto.randomUUID();
  /**
   * A frame that moves to another process is in two sessions for a moment, and their events come in any order. So it
   * has a slot in its parent's session and one in its own, which counts first.
   */
  private readonly bySlot = new Map<string, World>();
  /** The page's own world in each slot. */
  private readonly pageContexts = new Map<string, Protocol.Runtime.ExecutionContextDescription>();
  /** The top frame of each cross-process session. */
  private readonly topFrames = new Map<SessionId, string>();

  constructor(cdp: Cdp) {
    cdp.on('Runtime.executionContextCreated', ({ context }, session) => {
      const frameId = String(context.auxData?.frameId);
      const slot = this.topFrames.get(session) === frameId ? ownSlot(frameId) : frameId;
      if (context.auxData?.isDefault) this.pageContexts.set(slot, context);
      if (context.name !== this.name) return;
      this.drop((world) => world.slot === slot && world.uniqueId !== context.uniqueId);
      if (this.bySlot.has(slot)) return;
      this.bySlot.set(slot, { slot, frameId, session, id: context.id, uniqueId: context.uniqueId, gone: false });
    });
    cdp.on('Runtime.executionContextDestroyed', (event) =>
      this.drop((world) => world.uniqueId === event.executionContextUniqueId),
    );
    cdp.on('Runtime.executionContextsCleared', (_, session) => this.drop((world) => world.session === session));
    cdp.on('Page.frameDetached', ({ frameId, reason }, session) => {
      this.drop((world) => world.slot === frameId && world.session === session);
      if (reason === 'remove') for (const slot of [frameId, ownSlot(frameId)]) this.pageContexts.delete(slot);
    });
    cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo }) =>
      this.topFrames.set(sessionId, targetInfo.targetId),
    );
    cdp.on('Target.detachedFromTarget', ({ sessionId }) => {
      this.topFrames.delete(sessionId);
      this.drop((world) => world.session === sessionId);
    });
  }

  get count(): number {
    return this.bySlot.size;
  }

  inFrame(frameId: string): World | undefined {
    return this.bySlot.get(ownSlot(frameId)) ?? this.bySlot.get(frameId);
  }

  withOrigin(fits: (origin: string) => boolean): World[] {
    return this.all.filter((world) => fits(this.pageContextOf(world)?.origin ?? ''));
  }

  /** The world whose engine made a handle. */
  ofHandle(handle: string): World | undefined {
    return this.all.find(({ engine }) => engine && handle.startsWith(`${engine}-`));
  }

  forgetAll(): void {
    this.drop(() => true);
  }

  protected get all(): World[] {
    return [...this.bySlot.values()];
  }

  protected pageContextOf({ slot }: World): Protocol.Runtime.ExecutionContextDescription | undefined {
    return this.pageContexts.get(slot);
  }

  protected drop(isGone: (world: World) => boolean): void {
    for (const world of this.all.filter(isGone)) {
      world.gone = true;
      this.bySlot.delete(world.slot);
      this.onGone(world);
    }
  }

  protected abstract onGone(world: World): void;
}
