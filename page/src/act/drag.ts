// Drag, for pages that use the browser's drag and drop and for those that follow the pointer themselves.
import type { DragAction } from '@dsh-bridge/protocol';
import { documentOf, isConnected, matches, rectOf } from '../see/dom.ts';
import { elementAt } from '../see/tree.ts';
import { checkCancelled, nextFrame, sleep } from '../wait/clock.ts';
import { aim, spotOver } from './aim.ts';
import { textOf } from './fields.ts';
import { guardPointer } from './guard.ts';
import type { Point, Spot } from './input.ts';
import { enabledSpot } from './pointer.ts';
import { pointerSpot } from './ready.ts';
import type { Step } from './step.ts';

/** Past the distance at which browsers and libraries take a press for a drag. */
const START_DISTANCE = 12;
const MOVES = 6;
/** Some lists begin a drag only after the button has been held, and some look under the pointer on a timer. */
const HOLD_MS = 300;
const DWELL_MS = 80;

function between(from: Spot, to: Spot, share: number): Spot {
  const mix = (a: Point, b: Point): Point => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
  const local = mix(from.local, to.local);
  const hit = elementAt(documentOf(from.hit), local.x, local.y) ?? from.hit;
  return { hit, local, point: mix(from.point, to.point) };
}

function placeOf(element: Element): string {
  const { x, y, width, height } = rectOf(element);
  const view = documentOf(element).defaultView;
  return [x + (view?.scrollX ?? 0), y + (view?.scrollY ?? 0), width, height, textOf(element)].join();
}

export async function drag(step: Step, action: DragAction): Promise<void> {
  const { input } = step;
  const top = step.sight.window;
  const { source, goal, from, place } = await step.whenReady(async () => {
    const source = step.locate(action.target);
    const goal = step.locate(action.to);
    if (goal === source) throw step.refusal('invalid_value', source, 'can not be dragged onto itself');
    pointerSpot(step, goal);
    const from = enabledSpot(step, source);
    const place = placeOf(source);
    step.begin(source);
    const verdict = await guardPointer(step, source, from.hit, async () => input.hold(from));
    if (verdict === 'hit') return { source, goal, from, place };
    await guardPointer(step, source, from.hit, () => input.release(from));
    throw step.refusal('element_unstable', source, 'keeps moving from under the pointer');
  });

  const seen = new Set<string>();
  const listening = new AbortController();
  for (const type of ['dragstart', 'drop']) {
    for (const doc of [documentOf(source), documentOf(goal)]) {
      doc.defaultView?.addEventListener(type, () => seen.add(type), { capture: true, signal: listening.signal });
    }
  }
  let at = from;
  const moveTo = async (spot: Spot): Promise<void> => {
    checkCancelled(step.signal);
    await input.move((at = spot));
    await nextFrame();
  };
  try {
    // The goal is measured before the drag begins, since a list makes room by moving it.
    let to = spotOver(goal, top);
    const distance = Math.hypot(to.point.x - from.point.x, to.point.y - from.point.y);
    if (!step.changed && !from.hit.closest('[draggable=true]')) await sleep(HOLD_MS);
    for (const part of [0.5, 1]) await moveTo(between(from, to, Math.min(1, (START_DISTANCE * part) / distance)));
    const doc = documentOf(goal);
    if (!elementAt(doc, to.local.x, to.local.y) || doc !== documentOf(source) || seen.has('dragstart')) {
      to = (isConnected(goal) && aim(goal, top).spot) || (isConnected(goal) ? spotOver(goal, top) : to);
    }
    const start = at;
    for (let move = 1; move < MOVES; move++) await moveTo(between(start, to, move / MOVES));
    await moveTo(to);
    await sleep(DWELL_MS);
    await moveTo(to);
  } finally {
    await input.release(at).finally(() => listening.abort());
  }
  await nextFrame();
  await step.settle();

  const stayed = isConnected(source) && placeOf(source) === place;
  if (!stayed || seen.has('drop') || matches(from.hit, 'canvas')) return;
  if (seen.has('dragstart'))
    throw step.refusal('input_not_applied', goal, 'did not accept the drop', 'Drop it elsewhere.');
  if (!step.changed)
    throw step.refusal('input_not_applied', source, 'did not follow the drag', 'Drag it by its handle.');
  step.note = 'The dragged element is where it began.';
}
