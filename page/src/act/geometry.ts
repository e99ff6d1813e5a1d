// Points and boxes, through frames that may be bordered, zoomed or transformed.
import { documentOf, isElement, rectOf, styleOf } from '../see/dom.ts';
import { flatParent, frameOf } from '../see/tree.ts';
import type { Point } from './input.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function centreOf(box: Box): Point {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

export function overlap(a: Box, b: Box): Box | undefined {
  const box = {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
  return box.right > box.left && box.bottom > box.top ? box : undefined;
}

export function viewportOf(doc: Document): Box {
  const view = doc.defaultView;
  return { left: 0, top: 0, right: view?.innerWidth ?? 0, bottom: view?.innerHeight ?? 0 };
}

/** The element, and those around it within its document. */
export function* lineage(element: Element): Generator<Element> {
  for (let node: Node | null = element; node && isElement(node); node = flatParent(node)) yield node;
}

/** How the element is turned and stretched, leaving out where it is moved to. */
function distortionOf(element: Element): DOMMatrix {
  let matrix = new DOMMatrix();
  for (const ancestor of lineage(element)) {
    const { rotate, scale, transform, zoom } = styleOf(ancestor);
    const own = new DOMMatrix().scale(Number(zoom) || 1);
    if (/^\S+deg$/.test(rotate)) own.rotateSelf(parseFloat(rotate));
    if (scale && scale !== 'none') own.scaleSelf(...scale.split(' ').map(Number));
    matrix = own.multiply(new DOMMatrix(transform)).multiply(matrix);
  }
  return matrix;
}

/** Turns a point in a frame's viewport into one in the viewport around the frame. */
export function outOfFrame(frame: Element, inner: Point): Point {
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = frame as HTMLElement;
  const style = styleOf(frame);
  const x = inner.x + clientLeft + parseFloat(style.paddingLeft) - offsetWidth / 2;
  const y = inner.y + clientTop + parseFloat(style.paddingTop) - offsetHeight / 2;
  // A flat transform keeps the centre of a box at the centre of its bounds.
  const centre = centreOf(rectOf(frame));
  const { a, b, c, d } = distortionOf(frame);
  return { x: centre.x + a * x + c * y, y: centre.y + b * x + d * y };
}

/** The frames that lie between the element and `top`, innermost first. */
export function framesAround(element: Element, top: Window): Element[] {
  const doc = documentOf(element);
  const frame = doc === top.document ? null : frameOf(doc);
  return frame ? [frame, ...framesAround(frame, top)] : [];
}

export function boxOutOfFrames(box: Box, frames: Element[]): Box {
  const corners = [box.left, box.right]
    .flatMap((x) => [box.top, box.bottom].map((y) => ({ x, y })))
    .map((corner) => frames.reduce((point, frame) => outOfFrame(frame, point), corner));
  const xs = corners.map(({ x }) => x);
  const ys = corners.map(({ y }) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** The part of a box that the viewport and the panes around the element leave in view. */
export function unclipped(element: Element, box: Box): Box | undefined {
  const doc = documentOf(element);
  let shown = overlap(box, viewportOf(doc));
  for (const ancestor of lineage(element)) {
    if (!shown || ancestor === doc.body || ancestor === doc.documentElement) break;
    const style = styleOf(ancestor);
    // An element may escape a pane that clips others, so a pane that leaves nothing is for the hit test to judge.
    if (style.overflow !== 'visible') shown = overlap(shown, rectOf(ancestor)) ?? shown;
    if (style.position === 'fixed') break;
  }
  return shown;
}
