// Finds a point at which the pointer really hits an element, scrolling if it must.
import { documentOf, isElement, matches, rectOf, rectsOf, styleOf, tagOf } from '../see/dom.ts';
import { containsFlat, elementAt, flatChildren } from '../see/tree.ts';
import { centreOf, framesAround, lineage, outOfFrame, overlap, unclipped, viewportOf, type Box } from './geometry.ts';
import type { Point, Spot } from './input.ts';

const CONTROLS =
  'a[href],button,input,select,textarea,summary,label,iframe,[onclick],[role=button],[role=link],[role=checkbox],' +
  '[role=switch],[role=radio],[role=menuitem],[role=tab],[role=option],[role=treeitem]';
/** Where to try within a box, as shares of its width and height: the centre, then further and further out. */
const SHARES = [0.5, 0.3, 0.7, 0.1, 0.9, 0.02, 0.98];
const TRIES = SHARES.flatMap((x, i) => SHARES.map((y, j) => ({ x, y, rank: Math.max(i, j) }))).sort(
  (a, b) => a.rank - b.rank,
);
const MAX_BOXES = 8;
/** A sticky bar at one edge is cleared by putting the element at another. */
const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'end', 'start'];

/** A spot; or else what lies over the element, if anything does. */
export type Aim = { spot: Spot; cover?: undefined } | { spot?: undefined; cover: Element | undefined };

export function labelsOf(element: Element): Element[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}

/** Would a click on `hit` count as a click on `element`? */
export function belongsTo(hit: Element, element: Element): boolean {
  if (containsFlat(element, hit)) return true;
  if (labelsOf(element).some((label) => containsFlat(label, hit) && !controlBetween(hit, label))) return true;
  if (matches(element, 'input[role=combobox]') && showsChoiceOf(hit, element)) return true;
  // The text or icon of a control often lets the pointer through to the control.
  return styleOf(element).pointerEvents === 'none' && !matches(element, CONTROLS) && isHolder(hit, element);
}

/** A kit's dropdown draws its choice over its input, inside the one box that takes the click. */
function showsChoiceOf(hit: Element, input: Element): boolean {
  const box = [...lineage(input)].slice(1, 5).find((node) => containsFlat(node, hit));
  return box !== undefined && rectOf(box).height < rectOf(input).height * 3 && !controlBetween(hit, box);
}

function isHolder(hit: Element, element: Element): boolean {
  return containsFlat(hit, element) && (matches(hit, CONTROLS) || styleOf(hit).cursor === 'pointer');
}

/** A control of its own inside `outer`, such as the Delete button of a card, that would take the click. */
function controlBetween(hit: Element, outer: Element): Element | undefined {
  if (!containsFlat(outer, hit)) return undefined;
  for (const node of lineage(hit)) {
    if (node === outer) break;
    if (!matches(node, CONTROLS) || node === (outer as HTMLLabelElement).control) continue;
    if (node.textContent?.trim() !== outer.textContent?.trim()) return node;
  }
  return undefined;
}

function imageOf(area: Element): Element | null {
  const name = area.closest('map')?.name ?? '';
  return documentOf(area).querySelector(`img[usemap="#${CSS.escape(name)}"]`);
}

function regionOf(area: HTMLAreaElement): Box[] {
  const image = imageOf(area);
  if (!image) return [];
  const bounds = rectOf(image);
  const scale = bounds.width / (image as HTMLElement).offsetWidth;
  const numbers = area.coords.split(/[\s,]+/).map((number) => Number(number) * scale);
  if (numbers.length < 3) return [bounds];
  const [x = 0, y = 0, radius = 0] = numbers;
  const points = numbers.length === 3 ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = points.filter((_, index) => index % 2 === 0).map((offset) => bounds.left + offset);
  const ys = points.filter((_, index) => index % 2 === 1).map((offset) => bounds.top + offset);
  return [{ left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }];
}

/** Its line boxes; with none, those of what it holds. */
function boxesOf(node: Node): Box[] {
  if (isElement(node) && tagOf(node) === 'area') return regionOf(node as HTMLAreaElement);
  const range = documentOf(node).createRange();
  if (!isElement(node)) range.selectNode(node);
  const rects = isElement(node) ? rectsOf(node) : range.getClientRects();
  const own = [...rects].filter(({ width, height }) => width > 0 && height > 0);
  return (own.length > 0 || !isElement(node) ? own : [...flatChildren(node)].flatMap(boxesOf)).slice(0, MAX_BOXES);
}

/** Carries a point out through frames. Fails where something lies over one of them. */
export function throughFrames(local: Point, frames: Element[]): { point: Point } | { cover: Element | undefined } {
  let point = local;
  for (const frame of frames) {
    point = outOfFrame(frame, point);
    const hit = elementAt(documentOf(frame), point.x, point.y);
    if (hit !== frame) return { cover: hit && !containsFlat(hit, frame) ? hit : undefined };
  }
  return { point };
}

function aimWithoutScrolling(element: Element, surface: Element, top: Window): Aim {
  const doc = documentOf(element);
  const frames = framesAround(element, top);
  let cover: Element | undefined;
  let lastResort: Spot | undefined;
  const tryAt = (local: Point): Spot | undefined => {
    const hit = elementAt(doc, local.x, local.y);
    if (!hit) return undefined;
    if (!belongsTo(hit, element)) {
      if (!cover || containsFlat(cover, surface)) cover = hit;
      return undefined;
    }
    const outer = throughFrames(local, frames);
    if ('cover' in outer) return void (cover = outer.cover ?? cover);
    const spot = { hit, local, point: outer.point };
    if (!controlBetween(hit, surface)) return spot;
    lastResort ??= spot;
    return undefined;
  };
  for (const whole of boxesOf(surface)) {
    const atCentre = tryAt(centreOf(whole));
    if (atCentre) return { spot: atCentre };
    const box = unclipped(surface, whole);
    if (!box) continue;
    for (const { x, y } of TRIES) {
      const spot = tryAt({ x: box.left + (box.right - box.left) * x, y: box.top + (box.bottom - box.top) * y });
      if (spot) return { spot };
    }
  }
  return lastResort ? { spot: lastResort } : { cover };
}

export function scrollTo(element: Element, block: ScrollLogicalPosition): void {
  const image = tagOf(element) === 'area' && imageOf(element);
  if (image) return scrollTo(image, block);
  const boxed = rectsOf(element).length > 0 ? element : ([...flatChildren(element)].find(isElement) ?? element);
  const target = rectsOf(boxed).length > 0 ? boxed : [...lineage(element)].find((node) => rectsOf(node).length > 0);
  target?.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : block, behavior: 'instant' });
}

/** Remembers the scroll positions around an element, and gives a function that restores them. */
function markScroll(element: Element, top: Window): () => void {
  const marks = [element, ...framesAround(element, top)]
    .flatMap((inner) => [...lineage(inner)])
    .map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  return () => marks.forEach(({ pane, ...position }) => pane.scrollTo({ ...position, behavior: 'instant' }));
}

function isTiny(element: Element): boolean {
  const { width, height } = rectOf(element);
  return tagOf(element) === 'input' && (width <= 2 || height <= 2);
}

function isRoomy(element: Element): boolean {
  const { width, height } = rectOf(element);
  return width > 20 && height > 10;
}

/** A styled checkbox is often hidden, and then its label is what a person clicks. */
export function aim(element: Element, top: Window): Aim {
  const labels = labelsOf(element);
  // A dropdown that can't be typed into keeps its input only for the focus.
  const box = isTiny(element) && matches(element, '[role=combobox]') && [...lineage(element)].find(isRoomy);
  if (box) return aim(box, top);
  const surfaces = isTiny(element) ? [...labels, element] : [element, ...labels.filter(() => isToggle(element))];
  const first = (): Aim => {
    let cover: Element | undefined;
    for (const surface of surfaces) {
      const result = aimWithoutScrolling(element, surface, top);
      if (result.spot) return result;
      cover ??= result.cover;
    }
    return { cover };
  };
  let result = first();
  if (result.spot) return result;
  const wasInView = result.cover !== undefined && !containsFlat(result.cover, element);
  const restore = markScroll(element, top);
  let centred: Aim | undefined;
  for (const block of ALIGNMENTS) {
    scrollTo(surfaces[0] ?? element, block);
    result = first();
    if (result.spot) return result;
    centred ??= result;
  }
  if (wasInView) restore();
  else scrollTo(surfaces[0] ?? element, 'center');
  return centred ?? result;
}

export function isToggle(element: Element): element is HTMLInputElement {
  return matches(element, 'input[type=checkbox i],input[type=radio i]');
}

/** The middle of what shows of the element, whatever lies over it. */
export function spotOver(element: Element, top: Window): Spot {
  const doc = documentOf(element);
  const whole = boxesOf(element)[0] ?? rectOf(element);
  const local = centreOf(unclipped(element, whole) ?? overlap(whole, viewportOf(doc)) ?? whole);
  const point = framesAround(element, top).reduce((inner, frame) => outOfFrame(frame, inner), local);
  return { hit: elementAt(doc, local.x, local.y) ?? element, local, point };
}
