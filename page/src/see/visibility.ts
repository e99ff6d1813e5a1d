import { type Box, frameOrigin, hasArea, overlaps, textBox, viewportOf } from './boxes.ts';
import {
  attr,
  fromDocument,
  checkVisibility,
  closest,
  documentOf,
  hasAttr,
  isConnected,
  isElement,
  isText,
  parentElementOf,
  rectOf,
  styleOf,
  tagOf,
  windowOf,
} from './dom.ts';
import { nativeModal } from './modal.ts';
import { closestFlat, containsFlat, flatChildren, flatParent, frameOf, isOwnUi } from './tree.ts';

/** How many descendants are looked at for the box of an element that has none of its own. */
const CONTENT_PROBES = 200;

/** The element's box in its own frame's viewport, or that of its content if it has none. */
export function boxOf(element: Element): DOMRect {
  const own = rectOf(element);
  if (hasArea(own)) return own;
  const boxes: DOMRect[] = [];
  const pending = showsOverflow(element) ? flatChildren(element) : [];
  for (const node of pending) {
    const box = isElement(node) ? rectOf(node) : isText(node) ? textBox(node) : undefined;
    if (box && hasArea(box)) boxes.push(box);
    else if (isElement(node) && pending.length < CONTENT_PROBES && showsOverflow(node)) {
      pending.push(...flatChildren(node).slice(0, CONTENT_PROBES));
    }
    if (boxes.length === CONTENT_PROBES) break;
  }
  if (boxes.length === 0) return own;
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  const right = Math.max(...boxes.map((box) => box.right));
  return new DOMRect(left, top, right - left, Math.max(...boxes.map((box) => box.bottom)) - top);
}

function showsOverflow(element: Element): boolean {
  const { display, overflow } = styleOf(element);
  return display === 'contents' || (display !== 'none' && overflow === 'visible');
}

/** The element's box in the viewport of the engine's own window. */
export function boxInWindow(element: Element): DOMRect {
  let box = boxOf(element);
  for (let frame = frameOf(documentOf(element)); frame; frame = frameOf(documentOf(frame))) {
    const { x, y, scaleX, scaleY } = frameOrigin(frame);
    box = new DOMRect(x + box.x * scaleX, y + box.y * scaleY, box.width * scaleX, box.height * scaleY);
  }
  return box;
}

/** Rendered, with a box. A transparent or clipped control counts, since pages style their own on top of one. */
export function isVisible(element: Element): boolean {
  if (!isConnected(element)) return false;
  if (tagOf(element) === 'area') return imageOfArea(element) !== undefined;
  const boxed = closestFlat(element, (candidate) => styleOf(candidate).display !== 'contents');
  if (!boxed || !checkVisibility(boxed) || styleOf(element).visibility !== 'visible') return false;
  if (!hasArea(boxOf(element)) || isFoldedAway(element)) return false;
  const frame = frameOf(documentOf(element));
  return !frame || isVisible(frame);
}

function imageOfArea(area: Element): Element | undefined {
  const name = attr(closest(area, 'map') ?? area, 'name');
  return [...fromDocument(documentOf(area), 'images')].find((image) => image.useMap === `#${name}` && isVisible(image));
}

/** Whether a pane that has shrunk to nothing, such as a closed accordion, cuts the element off. */
function isFoldedAway(element: Element): boolean {
  return clippersOf(element).some((pane) => !hasArea(rectOf(pane)));
}

/** The ancestors that cut off what the element shows outside them. */
function clippersOf(element: Element): Element[] {
  const clippers: Element[] = [];
  let { position } = styleOf(element);
  for (let parent = flatParent(element); parent && position !== 'fixed'; parent = flatParent(parent)) {
    const style = styleOf(parent);
    if (position === 'absolute' && style.position === 'static' && style.transform === 'none') continue;
    position = style.position;
    if (clipsContent(parent, tagOf(parent), style)) clippers.push(parent);
  }
  return clippers;
}

/** The overflow of `html` and `body` is the window's, so it cuts nothing off at their own edges. */
export function clipsContent(element: Element, tag: string, style: { display: string; overflow: string }): boolean {
  const { display } = style;
  if (display === 'inline' || display === 'contents' || tag === 'html' || style.overflow === 'visible') return false;
  return tag !== 'body' || styleOf(parentElementOf(element) ?? element).overflow !== 'visible';
}

/** Whether some of the element lies in the window, and in every pane and frame around it. */
export function isInView(element: Element): boolean {
  const box = boxOf(element);
  const bounds: Box[] = [viewportOf(documentOf(element)), ...clippersOf(element).map((pane) => rectOf(pane))];
  if (!bounds.every((bound) => overlaps(box, bound))) return false;
  const frame = frameOf(documentOf(element));
  return !frame || (isInView(frame) && overlaps(boxInWindow(element), viewportOf(document)));
}

/** The `showModal` dialog that keeps input from the element. */
export function modalOver(element: Element): Element | null {
  const owner = documentOf(element);
  const modal = nativeModal(owner);
  if (modal && !containsFlat(modal, element)) return modal;
  const frame = frameOf(owner);
  return frame && modalOver(frame);
}

export function isInert(element: Element): boolean {
  const modal = nativeModal(documentOf(element));
  const barrier = closestFlat(
    element,
    (ancestor) => ancestor === modal || hasAttr(ancestor, 'inert') || isOwnUi(ancestor),
  );
  if (barrier !== modal) return true;
  const frame = frameOf(documentOf(element));
  return frame !== null && isInert(frame);
}

/** Whether a visible element is also to be seen: not transparent, and not parked beside the page. */
export function isSeen(element: Element): boolean {
  if (tagOf(element) === 'input') return true;
  const { right, width } = boxOf(element);
  const isFaded = closestFlat(element, (ancestor) => styleOf(ancestor).opacity === '0') !== null;
  const isParked = right + windowOf(element).scrollX <= 0 && clippersOf(element).length === 0;
  return width > 1 && !isFaded && !isParked;
}

export function isAriaHidden(element: Element): boolean {
  return closestFlat(element, (ancestor) => attr(ancestor, 'aria-hidden') === 'true') !== null;
}
