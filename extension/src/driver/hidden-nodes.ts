// Nodes that only the debugger can find: closed shadow roots, elements with listeners, and a chooser's file input.
import type { Cdp } from './cdp.ts';
import { ENTRY, type Finding } from './messages.ts';
import type { World } from './worlds.ts';

const CLICKS = new Set(['click', 'dblclick', 'mousedown', 'pointerdown']);
/** A framework's root listens to everything. */
const MOST_LISTENERS = 12;
const MAX_NEW_LISTENERS = 200;
/** Each node is handed over by a command of its own, which takes as long as describing this many. */
const DESCRIBED_PER_HANDOVER = 6;
const FEW_NODES = 8;

interface Serialized {
  value?: { backendNodeId: number; shadowRoot?: Serialized | null };
}

const handedOver = new WeakMap<World, Set<number>>();

/** True if a read would now list the page differently. */
export async function handOver(cdp: Cdp, world: World, finding: Finding, nodes: number[]): Promise<boolean> {
  if (nodes.length === 0) return false;
  const { session, id: executionContextId } = world;
  const objectGroup = `dsh-bridge-${finding}`;
  const resolved = await Promise.allSettled(
    nodes.map((backendNodeId) =>
      cdp.send('DOM.resolveNode', { backendNodeId, executionContextId, objectGroup }, session),
    ),
  );
  const objects = resolved.flatMap((result) => (result.status === 'fulfilled' && result.value.object.objectId) || []);
  const functionDeclaration = `function (...nodes) { return ${ENTRY}.adopt('${finding}', nodes) }`;
  const given = objects.map((objectId) => ({ objectId }));
  const request = { functionDeclaration, executionContextId, arguments: given };
  const { result } = await cdp.send('Runtime.callFunctionOn', request, session);
  cdp.post('Runtime.releaseObjectGroup', { objectGroup }, session);
  return result.value === true;
}

/** The debugger's view of the elements that one of the entry's functions gives, all in one step. */
async function describe(cdp: Cdp, world: World, call: string): Promise<Serialized[]> {
  const { result } = await cdp.send(
    'Runtime.evaluate',
    {
      expression: `${ENTRY}.${call}`,
      uniqueContextId: world.uniqueId,
      serializationOptions: { serialization: 'deep', maxDepth: 1, additionalParameters: { maxNodeDepth: 0 } },
    },
    world.session,
  );
  if (result.objectId) cdp.post('Runtime.releaseObject', { objectId: result.objectId }, world.session);
  return result.deepSerializedValue?.value ?? [];
}

export async function findClosedRoots(cdp: Cdp, world: World): Promise<boolean> {
  const roots = (await describe(cdp, world, 'suspects()')).flatMap(
    (host) => host.value?.shadowRoot?.value?.backendNodeId ?? [],
  );
  return handOver(cdp, world, 'closedRoots', roots);
}

/**
 * `objectId` must be the document in the page's own world, and `pierce` left out: when Chromium reports a listener of
 * one world to another, the page crashes soon after.
 */
export async function findListeners(cdp: Cdp, world: World, objectId: string | undefined): Promise<boolean> {
  if (!objectId) return false;
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId, depth: -1 }, world.session);
  const counts = new Map<number | undefined, number>();
  for (const { backendNodeId } of listeners) counts.set(backendNodeId, (counts.get(backendNodeId) ?? 0) + 1);
  const known = handedOver.get(world) ?? new Set<number>();
  handedOver.set(world, known);
  const clicked = listeners.flatMap(({ type, backendNodeId: node }) =>
    node && CLICKS.has(type) && !known.has(node) && (counts.get(node) ?? 0) <= MOST_LISTENERS ? [node] : [],
  );
  // React listens on each button that has a handler.
  if (clicked.length > FEW_NODES) {
    const skipped = await describe(cdp, world, `selfEvident(${clicked.length * DESCRIBED_PER_HANDOVER})`);
    for (const { value } of skipped) if (value) known.add(value.backendNodeId);
  }
  const fresh = [...new Set(clicked)].filter((node) => !known.has(node)).slice(0, MAX_NEW_LISTENERS);
  for (const node of fresh) known.add(node);
  return handOver(cdp, world, 'listeners', fresh);
}
