// Frames that the engine around them can't enter have engines of their own. This joins them into one page.
import { webUrl } from '@dsh-bridge/link';
import type { Point } from '@dsh-bridge/page/src/act/input.ts';
import {
  bridgeError,
  MAX_FIND_MATCHES,
  type PageNode,
  type SnapshotOperation,
  type SnapshotOutcome,
  type Target,
} from '@dsh-bridge/protocol';
import { within } from './cdp.ts';
import { DriverError } from './failure.ts';
import type { Session } from './session.ts';
import type { Asker, World } from './worlds.ts';

/** A frame that hangs must not take the page with it. */
const FRAME_ANSWER_MS = 2000;
const MAX_CANDIDATES = 20;

export class Frames {
  private readonly session: Session;
  private readonly asker: Asker;
  private static readonly frameIds = new WeakMap<World, Map<string, string | undefined>>();

  constructor(session: Session, asker: Asker) {
    this.session = session;
    this.asker = asker;
  }

  /** The world inside a frame element, unless it may not be read or does not answer. */
  enter(world: World, handle: string): Promise<World | undefined> {
    const { worlds, options } = this.session;
    const entering = async (): Promise<World | undefined> => {
      const known = Frames.frameIds.get(world) ?? new Map<string, string | undefined>();
      Frames.frameIds.set(world, known);
      if (!known.get(handle)) known.set(handle, await worlds.frameIdOf(world, handle));
      const inner = worlds.inFrame(known.get(handle) ?? '');
      if (!inner || worlds.isStuck(inner, FRAME_ANSWER_MS / 2)) return undefined;
      if (inner.address === undefined) await worlds.ask(this.asker, inner, 'mask', []);
      const address = inner.address ?? '';
      if (/^https?:/.test(address) ? options.isForbidden(address) : !/^(about|data|blob):/.test(address))
        return undefined;
      inner.parent = { world, handle };
      return inner;
    };
    return within(FRAME_ANSWER_MS, entering());
  }

  /** Every readable world below one, in document order. */
  async below(world: World): Promise<World[]> {
    if (this.session.worlds.count === 1) return [];
    const handles = await this.session.worlds.ask(this.asker, world, 'frames');
    const branches = handles.map(async (handle) => {
      const inner = await this.enter(world, handle);
      const deeper = inner && (await within(FRAME_ANSWER_MS, this.below(inner)));
      return inner && deeper ? [inner, ...deeper] : [];
    });
    return (await Promise.all(branches)).flat();
  }

  /** The world that made a handle. The top one is left to say that an unknown handle is stale. */
  ofHandle(main: World, handle: string): World {
    const world = this.session.worlds.ofHandle(handle);
    return world?.parent ? world : main;
  }

  /** The world that holds a target, or none if there are several worlds and it is in none of them. */
  async holding(main: World, target: Target): Promise<World | undefined> {
    if (target.ref !== undefined) return this.ofHandle(main, target.ref);
    const others = await this.below(main);
    if (others.length === 0) return main;
    const match = (world: World): Promise<{ world: World; rank: number; nodes: PageNode[] }> =>
      this.session.worlds.ask(this.asker, world, 'match', target).then((found) => ({ world, ...found }));
    const answers = await Promise.all([match(main), ...others.map((world) => within(FRAME_ANSWER_MS, match(world)))]);
    const found = answers.flatMap((answer) => (answer && answer.nodes.length > 0 ? [answer] : []));
    const best = found.filter(({ rank }) => rank === Math.min(...found.map((other) => other.rank)));
    if (best.length <= 1) return best[0]?.world;
    const candidates = best.flatMap(({ world, nodes }) =>
      nodes.map((node) =>
        world === main ? node : { ...node, context: `in a frame from ${webUrl(world.address ?? '')?.host}` },
      ),
    );
    const error = bridgeError('ambiguous_target', 'Elements in several frames match equally well.');
    throw new DriverError(error, candidates.slice(0, MAX_CANDIDATES));
  }

  async focused(world: World): Promise<World> {
    const handle = this.session.worlds.count > 1 && (await this.session.worlds.ask(this.asker, world, 'focusedFrame'));
    if (!handle) return world;
    const inner = await this.enter(world, handle);
    if (inner) return this.focused(inner);
    throw new DriverError(
      bridgeError('unsupported_page', 'The focus is in a frame that is never operated.', 'Give a target.'),
    );
  }

  /** A point as the world's debugger target counts it. With `hit`, each frame around it must be uncovered there. */
  async lift(world: World, inner: Point, hit: boolean): Promise<Point> {
    let point = inner;
    let inTarget = inner;
    for (let { parent } = world; parent; parent = parent.world.parent) {
      point = await this.session.worlds.ask(this.asker, parent.world, 'liftPoint', parent.handle, point, hit);
      if (parent.world.session === world.session) inTarget = point;
    }
    return inTarget;
  }

  async snapshot(world: World, operation: SnapshotOperation): Promise<SnapshotOutcome> {
    const outcome = (await this.session.worlds.ask(this.asker, world, 'run', operation)) as SnapshotOutcome;
    return this.complete(world, operation, outcome);
  }

  /** Adds what the frames show to a world's own snapshot, which is on its way to the host. */
  async complete(world: World, operation: SnapshotOperation, outcome: SnapshotOutcome): Promise<SnapshotOutcome> {
    if (operation.changes) world.changesAreTold = true;
    if (this.session.worlds.count === 1) return outcome;
    const { target, resume, ...inner } = operation;
    if (operation.find !== undefined) return target || resume ? outcome : this.addMatches(world, inner, outcome);
    const outOfView = [...(outcome.outOfView ?? [])];
    const parts = (outcome.nodes ?? []).map(async (node) => {
      if (!node.handle || !node.states?.includes('unreachable')) return [node];
      const frame = await this.enter(world, node.handle);
      const held = frame && (await within(FRAME_ANSWER_MS, this.whole(frame, inner)));
      if (!held) return [node];
      outOfView.push(...(held.outOfView ?? []));
      const states = node.states.filter((state) => state !== 'unreachable');
      if (held.above) states.push('more-above');
      if (held.below) states.push('more-below');
      const deeper = (held.nodes ?? []).map((child) => ({
        ...child,
        depth: (child.depth ?? 0) + (node.depth ?? 0) + 1,
      }));
      return [{ ...node, states, actionable: node.actionable || states.length > 0 }, ...deeper];
    });
    const nodes = (await Promise.all(parts)).flat();
    // What was seen in a frame that has scrolled out of view is not gone.
    const framesOutOfView = new Set(outOfView);
    for (const handle of operation.watch ?? []) {
      const parent = this.session.worlds.ofHandle(handle)?.parent;
      if (parent?.world === world && framesOutOfView.has(parent.handle)) outOfView.push(handle);
    }
    return { ...outcome, nodes, outOfView };
  }

  private async whole(world: World, operation: SnapshotOperation): Promise<SnapshotOutcome> {
    const outcome = await this.snapshot(world, operation);
    if (!outcome.resume) return outcome;
    const rest = await this.whole(world, { ...operation, resume: outcome.resume });
    return { ...rest, nodes: [...(outcome.nodes ?? []), ...(rest.nodes ?? [])] };
  }

  private async addMatches(world: World, operation: SnapshotOperation, own: SnapshotOutcome): Promise<SnapshotOutcome> {
    const searches = (await this.below(world)).map((inner) =>
      within(FRAME_ANSWER_MS, this.session.worlds.ask(this.asker, inner, 'run', operation) as Promise<SnapshotOutcome>),
    );
    const others = (await Promise.all(searches)).flatMap((outcome) => outcome ?? []);
    return {
      ...own,
      nodes: [...(own.nodes ?? []), ...others.flatMap(({ nodes }) => nodes ?? []).slice(0, MAX_FIND_MATCHES)],
      matches: others.reduce((sum, { matches }) => sum + (matches ?? 0), own.matches ?? 0),
      // Each engine counts the frames that it can't enter, and some of those have now searched themselves.
      unsearchedFrames: Math.max(
        0,
        others.reduce((sum, inner) => sum + (inner.unsearchedFrames ?? 0) - 1, own.unsearchedFrames ?? 0),
      ),
    };
  }
}
