// One pass over what is rendered, in document order. It keeps its own stack, so it can pause, and no page is too deep.
import { OWN_UI_TAG } from '@dsh-bridge/protocol';
import { type Box, frameOrigin, holds, intersect, viewportOf } from './boxes.ts';
import { childrenInView, mayShow, pinFloating, type Pins, textInView } from './culling.ts';
import {
  attr,
  childrenOf,
  documentOf,
  firstChildOf,
  firstElementOf,
  hasAttr,
  htmlOf,
  isConnected,
  isElement,
  nextOf,
  parentOf,
  rectOf,
  tagOf,
  textOf,
  typeOf,
} from './dom.ts';
import { isLegible } from './legible.ts';
import { isInline, lookOf } from './looks.ts';
import { modalLayers } from './modal.ts';
import { boxAt, type Place, placeOf, type Surroundings, surroundingsOf } from './place.ts';
import { inOneReading } from './reading.ts';
import { words } from './roles.ts';
import type { Sieve } from './sieve.ts';
import { meetHost } from './survey.ts';
import { assignedTo, flatChildren, frameDocument, isFrameTag, isIgnoredTag, shadowOf } from './tree.ts';

const NEVER_SHOWN = words(
  `script style template noscript head link meta title desc defs symbol metadata ${OWN_UI_TAG}`,
);
/** Their children are a fallback or a value, and are not drawn as content. */
const OPAQUE = words('textarea canvas video audio object img input progress meter');

/** Their boxes say nothing of where they show: a styled input may be parked far from its label. */
const NEVER_CULLED = words('html body input');

export interface Visitor {
  /** Returns whether to go inside. `leave` follows either way. */
  enter(place: Place): boolean;
  /** Legible text, or white space, directly in `place`. */
  text(text: string, place: Place): void;
  leave(place: Place): void;
  /** Asked between nodes. */
  wantsPause?(): boolean;
}

export interface WalkOptions {
  /** Skip what lies outside the viewport. */
  inView?: boolean;
  /** Skip what lies behind a modal. */
  aboveModal?: boolean;
  /** Skip the blocks that can't hold what is searched for. */
  sieve?: Sieve | undefined;
}

/** The children of one element that are still to come. */
interface Level {
  readonly place: Place | undefined;
  readonly around: Surroundings;
  /** The node whose children are followed one by one, unless they are listed. */
  readonly holder: Node | undefined;
  readonly list: Node[] | undefined;
  /** The sieve is asked about each child. */
  sifts: boolean;
  index: number;
  last: Node | null;
  next: Node | null;
}

export class Walk {
  readonly #visitor: Visitor;
  readonly #options: WalkOptions;
  readonly #isWholePage: boolean;
  readonly #stack: Level[] = [];
  readonly #pins: Pins = new Map();

  constructor(start: Document | Element, visitor: Visitor, options: WalkOptions = {}) {
    this.#visitor = visitor;
    this.#options = options;
    this.#isWholePage = !options.inView && !isElement(start);
    const document = documentOf(start);
    const view = options.inView ? viewportOf(document) : undefined;
    this.#openDocument(document, undefined, view, isElement(start) ? start : undefined);
  }

  /** Goes on until the end, or until the visitor wants a pause. Returns whether it reached the end. */
  run(): boolean {
    return inOneReading(() => this.#advance(), this.#isWholePage ? 'page' : 'view');
  }

  #advance(): boolean {
    const stack = this.#stack;
    const visitor = this.#visitor;
    for (let level = stack.at(-1); level; level = stack[stack.length - 1]) {
      if (visitor.wantsPause?.()) return false;
      const node = level.list ? level.list[level.index++] : level.next;
      if (!node) {
        stack.pop();
        if (level.place) visitor.leave(level.place);
        continue;
      }
      if (level.holder) {
        level.last = node;
        level.next = nextOf(node);
      }
      const type = typeOf(node);
      if (type === 1) this.#visit(node as Element, level);
      else if (type === 3 && level.place) this.#read(node as Text, level.place);
    }
    return true;
  }

  /** Finds its footing after a pause. False if the page has replaced the part where it stood. */
  recover(): boolean {
    return this.#stack.every((level) => {
      if (level.place && !isConnected(level.place.element)) return false;
      if (!level.holder || !level.last) return true;
      if (parentOf(level.last) !== level.holder) return !level.next || parentOf(level.next) === level.holder;
      level.next = nextOf(level.last);
      return true;
    });
  }

  #read(node: Text, place: Place): void {
    const { data } = node;
    if (/\S/.test(data) && !isLegible(place)) return;
    const clip = clipOfText(place);
    this.#visitor.text(clip ? textInView(node, clip) : data, place);
  }

  /** Most elements hold only text, and reading it at once spares the browser an object for each text node. */
  #readLeaf(place: Place): boolean {
    if (firstElementOf(place.element) || clipOfText(place)) return false;
    const text = textOf(place.element);
    if (text && (isLegible(place) || !/\S/.test(text))) this.#visitor.text(text, place);
    return true;
  }

  #visit(element: Element, level: Level): void {
    const tag = tagOf(element);
    if (NEVER_SHOWN.has(tag) || isIgnoredTag(tag)) return;
    const { clip } = level.around;
    const box = clip && !level.place?.isWithin ? rectOf(element) : undefined;
    const isCulled = clip && box && !NEVER_CULLED.has(tag) && !mayShow(element, box, clip);
    if (isCulled && !this.#pins.has(element)) return;
    const place = placeOf(element, tag, level.place, level.around, box);
    if (!place) return;
    const verdict = level.sifts ? this.#options.sieve?.(element, this.#stack.length) : undefined;
    const isSkipped = verdict === 'skip' && !isInline(place.look.display);
    if (!this.#visitor.enter(place) || isSkipped || !this.#open(place)) this.#visitor.leave(place);
    else (this.#stack.at(-1) as Level).sifts = verdict === 'sift';
  }

  #open(place: Place): boolean {
    const { element, tag, around } = place;
    if (isFrameTag(tag)) return this.#openFrame(place);
    if (OPAQUE.has(tag) || place.look.skipsContent) return false;
    const shadow = shadowOf(element, tag);
    if (shadow && around.view) meetHost(element);
    const isFolded = tag === 'details' && !hasAttr(element, 'open');
    if (!shadow && !isFolded && tag !== 'slot' && this.#readLeaf(place)) return false;
    const children = isFolded
      ? flatChildren(element)
          .filter((child) => isElement(child) && tagOf(child) === 'summary')
          .slice(0, 1)
      : (shadow ??
        assignedTo(element, tag) ??
        rowsInOrder(element, tag) ??
        (around.clip && !place.isWithin ? childrenInView(element, around.clip, this.#pins.get(element)) : undefined) ??
        element);
    this.#push(place, around, children);
    return true;
  }

  #openFrame(place: Place): boolean {
    const document = frameDocument(place.element);
    if (!document || !place.look.visible) return false;
    const { clip } = place.around;
    let view: Box | undefined;
    if (clip) {
      const { x, y, scaleX, scaleY } = frameOrigin(place.element);
      view = intersect(viewportOf(document), {
        left: (clip.left - x) / scaleX,
        top: (clip.top - y) / scaleY,
        right: (clip.right - x) / scaleX,
        bottom: (clip.bottom - y) / scaleY,
      });
    }
    this.#openDocument(document, place, view);
    return true;
  }

  #openDocument(document: Document, frame: Place | undefined, view: Box | undefined, start?: Element): void {
    if (view) pinFloating(document, view, this.#pins);
    const layers = !start && this.#options.aboveModal ? modalLayers(document) : undefined;
    this.#push(
      frame,
      surroundingsOf(document, view, frame?.around),
      layers ?? [start ?? htmlOf(document) ?? []].flat(),
    );
  }

  #push(place: Place | undefined, around: Surroundings, children: Node | Node[]): void {
    const list = Array.isArray(children) ? children : undefined;
    const holder = list ? undefined : (children as Node);
    this.#stack.push({
      place,
      around,
      holder,
      list,
      sifts: !place,
      index: 0,
      last: null,
      next: holder ? firstChildOf(holder) : null,
    });
  }
}

/** The clip, if it may cut off some of the element's own text. */
function clipOfText(place: Place): Box | undefined {
  const { clip } = place.around;
  return clip && !place.isWithin && !holds(clip, boxAt(place)) ? clip : undefined;
}

/** A virtual grid reuses its rows, and leaves them in the tree in any order. */
function rowsInOrder(parent: Element, tag: string): Element[] | undefined {
  const first = tag === 'div' ? firstElementOf(parent) : null;
  if (!first || !hasAttr(first, 'aria-rowindex') || lookOf(first).position !== 'absolute') return undefined;
  const indexOf = (row: Element): number => Number(attr(row, 'aria-rowindex'));
  return [...childrenOf(parent)].toSorted((a, b) => indexOf(a) - indexOf(b));
}
