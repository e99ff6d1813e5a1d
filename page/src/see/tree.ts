// The tree as it is rendered: through shadow roots, slots and same-origin frames.
import { OWN_UI_TAG } from '@dsh-bridge/protocol';
import {
  comparePosition,
  firstChildOf,
  focusOf,
  fromDocument,
  isElement,
  isShadowRoot,
  nextOf,
  openShadowOf,
  parentOf,
  queryAll,
  tagOf,
  windowOf,
} from './dom.ts';

export type Root = Document | ShadowRoot;

/** What the provider lets the engine reach. */
export interface Reach {
  /** Opens closed shadow roots too. */
  shadowRootOf?: (element: Element) => ShadowRoot | null;
  /** Whether a same-origin frame at this address may be read. */
  mayReadFrame?: (url: string) => boolean;
  /** A custom element that is never read or hit, like our own UI: a dev server's error overlay. */
  ignoredTag?: string;
}

const BUILT_IN_HOSTS = new Set(
  'article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span'.split(' '),
);
/** Elements that host no shadow root, commonest first. Selecting all others finds the hosts without a script loop. */
export const PLAIN_TAGS =
  'td,a,tr,li,code,button,img,path,svg,input,option,th,i,b,em,strong,br,ul,label,pre,summary,details';

let reach: Reach = {};

export function setReach(provided: Reach): void {
  reach = provided;
}

export function isOwnUi(element: Element): boolean {
  return isIgnoredTag(tagOf(element));
}

export function isIgnoredTag(tag: string): boolean {
  return tag === OWN_UI_TAG || tag === reach.ignoredTag;
}

export function isFrameTag(tag: string): boolean {
  return tag === 'iframe' || tag === 'frame';
}

export function shadowOf(element: Element, tag = tagOf(element)): ShadowRoot | null {
  if (!BUILT_IN_HOSTS.has(tag) && (!tag.includes('-') || isIgnoredTag(tag))) return null;
  return openShadowOf(element) ?? reach.shadowRootOf?.(element) ?? null;
}

/** The element that a node is rendered in; null at the top of a document. */
export function flatParent(node: Node): Element | null {
  const parent = parentOf(node);
  if (!parent) return null;
  if (!isElement(parent)) return isShadowRoot(parent) ? parent.host : null;
  const shadow = shadowOf(parent);
  if (!shadow) return parent;
  if (shadow.mode === 'open') return (node as Element | Text).assignedSlot ?? parent;
  const slots = [...queryAll(shadow, 'slot')] as HTMLSlotElement[];
  return slots.find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** What a slot shows in place of its own children, if anything. */
export function assignedTo(element: Element, tag: string): Node[] | undefined {
  const assigned = tag === 'slot' ? (element as Partial<HTMLSlotElement>).assignedNodes?.() : undefined;
  return assigned?.length ? assigned : undefined;
}

export function flatChildren(node: Node): Node[] {
  const assigned = isElement(node) && assignedTo(node, tagOf(node));
  if (assigned) return assigned;
  const children: Node[] = [];
  const holder = (isElement(node) && shadowOf(node)) || node;
  for (let child = firstChildOf(holder); child; child = nextOf(child)) children.push(child);
  return children;
}

/** The nearest element that passes, from the node itself up to the top of its document. */
export function closestFlat(node: Node, test: (element: Element) => boolean): Element | null {
  for (let current = isElement(node) ? node : flatParent(node); current; current = flatParent(current)) {
    if (test(current)) return current;
  }
  return null;
}

export function containsFlat(ancestor: Node, node: Node): boolean {
  return ancestor === node || closestFlat(node, (element) => element === ancestor) !== null;
}

export function inPageOrder<T extends Node>(nodes: Iterable<T>): T[] {
  return [...nodes].toSorted((a, b) => (comparePosition(a, b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** The same-origin frame element that shows a document. */
export function frameOf(document: Document): Element | null {
  const view = windowOf(document);
  return view === window ? null : view.frameElement;
}

/** The document in a frame element, if it may be read from here. */
export function frameDocument(element: Element): Document | null {
  const inner = isFrameTag(tagOf(element)) ? (element as HTMLIFrameElement).contentDocument : null;
  return inner && (reach.mayReadFrame?.(inner.location.href) ?? true) ? inner : null;
}

/** The focused element, however deep in shadow roots and same-origin frames. */
export function activeElement(document: Document): Element | null {
  let active = focusOf(document);
  while (active) {
    const frame = frameDocument(active);
    const inner = frame ? focusOf(frame) : shadowOf(active)?.activeElement;
    if (!inner) break;
    active = inner;
  }
  return active;
}

/** The topmost element at a point of a document's viewport, through shadow roots but not frames. */
export function elementAt(document: Document, x: number, y: number): Element | null {
  let hit = fromDocument(document, 'elementFromPoint')(x, y);
  if (hit && isOwnUi(hit))
    hit = fromDocument(document, 'elementsFromPoint')(x, y).find((element) => !isOwnUi(element)) ?? null;
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || containsFlat(inner, hit)) break;
    hit = inner;
  }
  return hit;
}

/** A document, and every shadow root and same-origin document in it. */
export function allRoots(document: Document): Root[] {
  const roots: Root[] = [document];
  for (const root of roots) {
    const candidates = queryAll(root, `:not(${PLAIN_TAGS})`);
    for (let index = 0, count = candidates.length; index < count; index++) {
      const element = candidates[index] as Element;
      const tag = tagOf(element);
      const inner = isFrameTag(tag) ? frameDocument(element) : shadowOf(element, tag);
      if (inner) roots.push(inner);
    }
  }
  return roots;
}
