// Scroll.
import type { ScrollAction } from '@dsh-bridge/protocol';
import { EngineError } from '../errors.ts';
import { documentOf, rectOf, styleOf } from '../see/dom.ts';
import { containsFlat, elementAt, frameDocument } from '../see/tree.ts';
import { nextFrame } from '../wait/clock.ts';
import { scrollTo, spotOver } from './aim.ts';
import { framesAround, lineage, overlap, viewportOf } from './geometry.ts';
import type { Point } from './input.ts';
import { checkShown } from './ready.ts';
import type { Step } from './step.ts';

const SAMPLES = [0.5, 0.25, 0.75];

function rootPane(doc: Document): Element {
  return doc.scrollingElement ?? doc.documentElement;
}

function scrolls(element: Element, delta: Point): boolean {
  const doc = documentOf(element);
  const isRoot = element === rootPane(doc);
  // The body's overflow is the viewport's, unless the root element has its own.
  const bodyLends = styleOf(doc.documentElement).overflow === 'visible';
  if (!isRoot && element === doc.body && bodyLends) return false;
  const style = styleOf(isRoot && bodyLends ? (doc.body ?? element) : element);
  const allows = (overflow: string): boolean => (isRoot ? !/hidden|clip/.test(overflow) : /auto|scroll/.test(overflow));
  return (
    (delta.y !== 0 && allows(style.overflowY) && element.scrollHeight > element.clientHeight + 1) ||
    (delta.x !== 0 && allows(style.overflowX) && element.scrollWidth > element.clientWidth + 1)
  );
}

/** The largest pane that shows inside an element. */
function paneWithin(holder: Element, delta: Point): Element | undefined {
  const doc = documentOf(holder);
  const inner = frameDocument(holder);
  if (inner) return paneOf(rootPane(inner), delta);
  const box = holder === rootPane(doc) ? viewportOf(doc) : overlap(rectOf(holder), viewportOf(doc));
  if (!box) return undefined;
  const area = (pane: Element): number => pane.clientWidth * pane.clientHeight;
  return SAMPLES.flatMap((x) =>
    SAMPLES.map((y) => elementAt(doc, box.left + (box.right - box.left) * x, box.top + (box.bottom - box.top) * y)),
  )
    .flatMap((hit) => (hit && containsFlat(holder, hit) ? [hit] : []))
    .map((hit) =>
      frameDocument(hit) ? paneWithin(hit, delta) : [...lineage(hit)].find((node) => scrolls(node, delta)),
    )
    .filter((pane): pane is Element => pane !== undefined && (documentOf(pane) !== doc || containsFlat(holder, pane)))
    .sort((a, b) => area(b) - area(a))[0];
}

function paneOf(element: Element, delta: Point): Element | undefined {
  if (scrolls(element, delta)) return element;
  return paneWithin(element, delta) ?? [...lineage(element)].find((node) => scrolls(node, delta));
}

function edgeOf(delta: Point): string {
  if (delta.y !== 0) return delta.y > 0 ? 'bottom' : 'top';
  return delta.x > 0 ? 'right end' : 'left end';
}

/** A hidden tab draws no frames, and so sends no scroll events. Gives a function that sends them for what has moved. */
function watchUnheardScrolls(element: Element): () => void {
  const doc = documentOf(element);
  const positionOf = (pane: Element): string => `${pane.scrollLeft} ${pane.scrollTop}`;
  const before = new Map([...(doc.hidden ? lineage(element) : [])].map((pane) => [pane, positionOf(pane)]));
  return () => {
    for (const [pane, position] of before) {
      const bubbles = pane === rootPane(doc);
      if (positionOf(pane) !== position) (bubbles ? doc : pane).dispatchEvent(new Event('scroll', { bubbles }));
    }
  };
}

export async function scroll(step: Step, action: ScrollAction): Promise<void> {
  const { target } = action;
  const top = step.sight.window;
  const delta = { x: action.deltaX ?? 0, y: action.deltaY ?? 0 };
  const hasDelta = delta.x !== 0 || delta.y !== 0;
  if (!target && !hasDelta) throw new EngineError('invalid_value', '`scroll` needs a target, `deltaX` or `deltaY`.');
  const element =
    target &&
    (await step.whenReady(() => {
      const found = step.locate(target);
      checkShown(step, found);
      return found;
    }));
  const start = element ?? rootPane(top.document);
  const announceReveal = watchUnheardScrolls(start);
  if (element && (!hasDelta || !overlap(rectOf(element), viewportOf(documentOf(element))))) {
    if (!hasDelta || scrolls(element, delta)) scrollTo(element, 'center');
  }
  const pane = hasDelta
    ? [start, ...framesAround(start, top)].reduce<Element | undefined>(
        (found, node) => found ?? paneOf(node, delta),
        undefined,
      )
    : undefined;
  step.begin(element);
  announceReveal();
  if (pane) {
    const announceScroll = watchUnheardScrolls(pane);
    const from = { x: pane.scrollLeft, y: pane.scrollTop };
    pane.scrollBy({ left: delta.x, top: delta.y, behavior: 'instant' });
    const moved = Math.abs(pane.scrollLeft - from.x) + Math.abs(pane.scrollTop - from.y);
    announceScroll();
    if (moved === 0) step.note = `Nothing moved: it was already at the ${edgeOf(delta)}.`;
    else if (moved < Math.abs(delta.x) + Math.abs(delta.y) - 1) step.note = `It stopped after ${Math.round(moved)} px.`;
  } else if (hasDelta) {
    // Maps, grids and editors may move their content themselves.
    await step.input.wheel(spotOver(start, top), delta);
  }
  // The page hears of a scroll in the next frame, and its observers of what came into view just after it.
  await nextFrame();
  await nextFrame();
  await step.settle();
  if (hasDelta && !pane && !step.changed && start.localName !== 'canvas') {
    throw new EngineError('input_not_applied', 'Nothing there scrolls that way.', {
      hint: 'All of it may be in view; else target the pane that has more.',
    });
  }
}
