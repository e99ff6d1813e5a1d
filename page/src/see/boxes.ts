import { fromDocument, htmlOf, rectOf, styleOf, windowOf } from './dom.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
}

export function holds(outer: Box | undefined, inner: Box | undefined): boolean {
  if (!outer || !inner) return false;
  return (
    inner.top >= outer.top && inner.bottom <= outer.bottom && inner.left >= outer.left && inner.right <= outer.right
  );
}

export function intersect(a: Box, b: Box): Box {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const right = Math.min(a.right, b.right);
  const bottom = Math.min(a.bottom, b.bottom);
  return right > left && bottom > top ? { left, top, right, bottom } : NOWHERE;
}

/** Overlaps nothing. */
export const NOWHERE: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

export function hasArea(box: Box): boolean {
  return box.right > box.left && box.bottom > box.top;
}

export function viewportOf(document: Document): Box {
  const view = windowOf(document);
  return { left: 0, top: 0, right: view.innerWidth, bottom: view.innerHeight };
}

export function textBox(node: Node, start?: number, end?: number): DOMRect {
  range.selectNodeContents(node);
  if (start !== undefined) range.setStart(node, start);
  if (end !== undefined) range.setEnd(node, end);
  const box = range.getBoundingClientRect();
  // A range left in the page would have to be updated on each of its mutations.
  range.selectNodeContents(parking);
  return box;
}

const range = new Range();
const parking = new DocumentFragment();

/** Where a frame's own viewport starts in the viewport around it, and how it is scaled. */
export function frameOrigin(frame: Element): { x: number; y: number; scaleX: number; scaleY: number } {
  const box = rectOf(frame);
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = frame as HTMLElement;
  const { paddingLeft, paddingTop } = styleOf(frame);
  const scaleX = box.width / offsetWidth || 1;
  const scaleY = box.height / offsetHeight || 1;
  const x = box.left + (clientLeft + parseFloat(paddingLeft)) * scaleX;
  return { x, y: box.top + (clientTop + parseFloat(paddingTop)) * scaleY, scaleX, scaleY };
}

/** The element whose scroll position is the window's. */
export function scrollerOf(document: Document): Element | null {
  return fromDocument(document, 'scrollingElement') ?? htmlOf(document);
}
