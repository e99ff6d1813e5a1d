// The operations that change nothing: snapshot, inspect, wait and source.
import { webUrl } from '@dsh-bridge/link';
import {
  MAX_SOURCE_BYTES,
  type InspectOperation,
  type Outcome,
  type SnapshotOperation,
  type SourceOutcome,
  type WaitOperation,
} from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { within } from './cdp.ts';
import { DriverError, failure } from './failure.ts';
import { Frames } from './frames.ts';
import type { Session } from './session.ts';
import type { World } from './worlds.ts';

/** A wait stays in the top frame for this long before the other frames are looked at again. */
const SLICE_MS = 100;
const FRAME_CHECK_MS = 1000;

export function snapshot(session: Session, call: Call, operation: SnapshotOperation): Promise<Outcome> {
  const frames = new Frames(session, call);
  return session.read(call, async (main) => {
    const { target, resume } = operation;
    const world = resume ? frames.ofHandle(main, resume) : target && (await frames.holding(main, target));
    return frames.snapshot(world ?? main, operation);
  });
}

export function inspect(session: Session, call: Call, operation: InspectOperation): Promise<Outcome> {
  return session.read(call, async (main) => {
    const world = await new Frames(session, call).holding(main, operation.target);
    return session.worlds.ask(call, world ?? main, 'run', operation);
  });
}

function isTimeout(thrown: unknown): thrown is DriverError {
  return thrown instanceof DriverError && thrown.error.code === 'timeout';
}

export async function wait(session: Session, call: Call, operation: WaitOperation): Promise<Outcome> {
  const { condition } = operation;
  if (condition.kind === 'generation') {
    throw failure('unsupported_operation', 'Hot updates are only counted on a page of the Vite plugin.');
  }
  const deadline = performance.now() + Math.min(operation.timeoutMs, call.timeLeft - SLICE_MS);
  const spansFrames = condition.kind === 'text' || condition.kind === 'selector';
  const inEveryFrame = spansFrames && (condition.state === 'absent' || condition.state === 'hidden');
  /** Nothing if it holds there. */
  const problemIn = (world: World, timeoutMs: number): Promise<DriverError | undefined> =>
    session.worlds.ask(call, world, 'run', { ...operation, timeoutMs }).then(
      () => undefined,
      (thrown: unknown) => (isTimeout(thrown) ? thrown : Promise.reject(thrown)),
    );

  for (let slice = 0; ; slice = SLICE_MS) {
    const problem = await session.read(call, async (main) => {
      const left = Math.max(0, Math.round(deadline - performance.now()));
      const own = await problemIn(main, spansFrames ? Math.min(slice, left) : left);
      if (!spansFrames || (own === undefined) !== inEveryFrame) return own;
      const checks = (await new Frames(session, call).below(main)).map((world) =>
        within(
          FRAME_CHECK_MS,
          problemIn(world, 0).then((found) => ({ found })),
        ),
      );
      const others = await Promise.all(checks);
      if (!inEveryFrame) return others.some((other) => other && !other.found) ? undefined : own;
      const found = others.find((other) => other?.found)?.found;
      if (found) await new Promise((resolve) => setTimeout(resolve, slice));
      return found;
    });
    if (!problem) return { kind: 'wait' };
    if (performance.now() < deadline - 1) continue;
    throw failure('timeout', problem.error.message.replace(/^After \d+/, `After ${operation.timeoutMs}`));
  }
}

/** Loaded beside the page, so that it shows in neither its requests nor its console. */
export async function source(session: Session, call: Call, url: string): Promise<SourceOutcome> {
  const { cdp, loading } = session;
  await session.main(call);
  if (webUrl(url)?.origin !== webUrl(loading.url)?.origin) {
    throw failure('permission_denied', "Only files of the page's own origin are read.");
  }
  const options = { disableCache: false, includeCredentials: true };
  const { resource } = await cdp.send('Network.loadNetworkResource', { frameId: loading.mainFrame, url, options });
  const handle = resource.stream;
  if (!resource.success || !handle) throw failure('navigation_failed', 'The file could not be loaded.');
  try {
    const decoder = new TextDecoder();
    for (let text = ''; text.length <= MAX_SOURCE_BYTES;) {
      const { data, base64Encoded, eof } = await cdp.send('IO.read', { handle, size: 1 << 20 });
      text += base64Encoded
        ? decoder.decode(
            Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
            { stream: true },
          )
        : data;
      if (eof) return { kind: 'source', text };
    }
    throw failure('limit_exceeded', `The file is larger than ${MAX_SOURCE_BYTES} bytes.`);
  } finally {
    cdp.post('IO.close', { handle });
  }
}
