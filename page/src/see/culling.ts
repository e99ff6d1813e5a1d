// Decides what a walk of the view can skip.
import { type Box, hasArea, overlaps, textBox } from './boxes.ts';
import { childrenOf, firstElementOf, isElement, nextOf, previousOf, rectOf, tagOf } from './dom.ts';
import { LONG_LIST, surveyOf } from './survey.ts';
import { flatParent, inPageOrder } from './tree.ts';

const ORDER_SAMPLES = 8;
/** Items that share a line differ in height, so this many beyond each end of the view are looked at too. */
const SLACK = 12;
const BOXLESS_PROBES = 16;
const MOST_PULLED_PX = 400;
const PULLED_DEPTH = 3;

/** For each element that holds something afloat in the view, the children that lead to it. */
export type Pins = Map<Element, Set<Element>>;

export function pinFloating(document: Document, view: Box, pins: Pins): void {
  for (const element of surveyOf(document).floating) {
    if (!overlaps(rectOf(element), view)) continue;
    if (!pins.has(element)) pins.set(element, new Set());
    for (let child = element, parent = flatParent(child); parent; child = parent, parent = flatParent(child)) {
      const known = pins.get(parent);
      if (known?.has(child)) break;
      pins.set(parent, (known ?? new Set<Element>()).add(child));
    }
  }
}

/** Whether the element, or content that spills out of it, may lie in the clip. */
export function mayShow(element: Element, box: DOMRect, clip: Box): boolean {
  if (overlaps(box, clip) || (box.width === 0 && box.height === 0)) return true;
  if (box.left >= clip.right) return false;
  if (box.top >= clip.bottom) return box.top < clip.bottom + MOST_PULLED_PX && pullsUp(element, clip);
  const bottom = box.top + Math.max(box.height, element.scrollHeight);
  return bottom > clip.top && box.left + Math.max(box.width, element.scrollWidth) > clip.left;
}

/** A transform or a negative margin often lifts a section's first block over the section before it. */
function pullsUp(element: Element, clip: Box): boolean {
  let first = tagOf(element) === 'tr' ? null : firstElementOf(element);
  for (let depth = 0; first && depth < PULLED_DEPTH; depth++, first = firstElementOf(first)) {
    if (overlaps(rectOf(first), clip)) return true;
  }
  return false;
}

/** The part of a long child list that may be in view, found by bisection. Undefined if all must be looked at. */
export function childrenInView(parent: Element, clip: Box, pinned: Set<Element> | undefined): Node[] | undefined {
  const children = childrenOf(parent);
  if (children.item(LONG_LIST) === null) return undefined;
  const count = children.length;
  const boxFrom = (start: number): DOMRect | undefined => {
    for (let index = start; index < Math.min(count, start + BOXLESS_PROBES); index++) {
      const child = children[index] as Element;
      const box = pinned?.has(child) ? undefined : rectOf(child);
      if (box && hasArea(box)) return box;
    }
    return undefined;
  };

  // Columns, reversed lists and items placed by hand are not in order from top to bottom.
  let low = 0;
  let high = count;
  let above = -Infinity;
  for (let sample = 0; sample <= ORDER_SAMPLES; sample++) {
    const index = Math.floor(((count - BOXLESS_PROBES) * sample) / ORDER_SAMPLES);
    const box = boxFrom(index);
    if (!box || box.top < above) return undefined;
    above = box.top;
    if (box.bottom <= clip.top) low = index;
    else high = Math.min(high, index);
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const box = boxFrom(middle);
    if (!box) return undefined;
    if (box.bottom <= clip.top) low = middle;
    else high = middle;
  }

  const nodes: Node[] = [];
  const first = children[Math.max(0, low - SLACK)] as Element;
  let beyond = 0;
  for (let node: Node | null = previousOf(first) ?? first; node && beyond < SLACK; node = nextOf(node)) {
    nodes.push(node);
    if (isElement(node) && rectOf(node).top >= clip.bottom) beyond++;
  }
  const strays = [...(pinned ?? [])].filter((child) => !nodes.includes(child));
  if (strays.length === 0) return nodes;
  return inPageOrder([...nodes, ...strays]);
}

/** The lines of a text that lie in the clip. */
export function textInView(node: Text, clip: Box): string {
  const whole = textBox(node);
  if (!overlaps(whole, clip)) return node.data.trim() ? '' : node.data;
  if (whole.height <= clip.bottom - clip.top) return node.data;
  const firstOffset = (isReached: (box: DOMRect) => boolean): number => {
    let low = 0;
    let high = node.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isReached(textBox(node, middle, Math.min(node.length, middle + 2)))) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return node.data.slice(
    firstOffset((box) => box.bottom > clip.top),
    firstOffset((box) => box.top >= clip.bottom),
  );
}
