// Judges input at the moment that it arrives, since a page can move between aiming and delivery.
import { attr, documentOf, isConnected, rectOf, windowOf } from '../see/dom.ts';
import { activeElement, containsFlat, elementAt } from '../see/tree.ts';
import { ENDED } from '../wait/clock.ts';
import { belongsTo } from './aim.ts';
import { framesAround } from './geometry.ts';
import type { Step } from './step.ts';

const POINTER_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
const KEY_EVENTS = ['keydown', 'keypress', 'beforeinput', 'keyup'];

export type Verdict =
  /** Nothing arrived. */
  | 'lost'
  | 'hit'
  /** It would have reached something else, and was kept from the page. */
  | 'missed'
  /** The button went down on the target, which moved away before it came up. That click was kept from the page. */
  | 'slipped';

interface Watch {
  element: Element;
  types: string[];
  judge(event: Event, verdict: Verdict): Verdict;
}

async function guard(step: Step, { element, types, judge }: Watch, deliver: () => Promise<void>): Promise<Verdict> {
  let verdict = 'lost' as Verdict;
  const listening = new AbortController();
  const own = windowOf(element);
  const onEvent = (event: Event): void => {
    if (!event.isTrusted && !step.input.synthetic) return;
    if (verdict === 'lost' && event.currentTarget !== own) verdict = 'missed';
    else if (verdict === 'lost' || verdict === 'hit') verdict = judge(event, verdict);
    if (verdict === 'hit') return;
    step.missed();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const inner of [element, ...framesAround(element, step.sight.window)]) {
    for (const type of types) {
      windowOf(inner)?.addEventListener(type, onEvent, { capture: true, signal: listening.signal });
    }
  }
  try {
    await deliver();
    return verdict;
  } finally {
    listening.abort(ENDED);
  }
}

/** `surface` is what the pointer was aimed at, which may be a decoration of the element's widget. */
export function guardPointer(
  step: Step,
  element: Element,
  surface: Element,

  deliver: () => Promise<void>,
): Promise<Verdict> {
  const isOurs = (event: Event): boolean => {
    const { clientX, clientY } = event as MouseEvent;
    const reached = event.composedPath()[0] as Element;
    // From outside a closed shadow root, an event seems to end at its host.
    const hit = containsFlat(reached, element)
      ? (elementAt(documentOf(element), clientX, clientY) ?? reached)
      : reached;
    return hit === surface || belongsTo(hit, element);
  };
  const expanded = attr(element, 'aria-expanded');
  const aimedAt = rectOf(element);
  let wasAtRest = true;
  let pressedAt: DOMRect | undefined;
  const judge = (event: Event, verdict: Verdict): Verdict => {
    if (verdict === 'lost') {
      pressedAt = rectOf(element);
      wasAtRest = pressedAt.x === aimedAt.x && pressedAt.y === aimedAt.y;
      return isOurs(event) ? 'hit' : 'missed';
    }
    if (event.type !== 'pointerup' || !pressedAt) return verdict;
    const { x, y, width } = rectOf(element);
    const moved = isConnected(element) && width > 0 && (x !== pressedAt.x || y !== pressedAt.y);
    pressedAt = undefined;
    // A menu that opens on the press has had all that it needs.
    if (!moved || isOurs(event) || attr(element, 'aria-expanded') !== expanded) return 'hit';
    return wasAtRest ? 'slipped' : 'missed';
  };
  return guard(step, { element, types: POINTER_EVENTS, judge }, deliver);
}

/** Only the first key is judged: a page may rightly move the focus as it is typed into. */
export function guardKeys(
  step: Step,
  focused: Element,

  deliver: () => Promise<void>,
): Promise<Verdict> {
  const judge = (_: Event, verdict: Verdict): Verdict =>
    verdict === 'hit' || activeElement(documentOf(focused)) === focused ? 'hit' : 'missed';
  return guard(step, { element: focused, types: KEY_EVENTS, judge }, deliver);
}
