// A walk of the view skips what lies outside it, so it needs to be told of the few elements that matter from
// anywhere: those placed away from their parents, dialogs, headings and fields. They are found once for a
// document, and after that only where it has changed.
import { rememberFieldSecrets } from '../secrets/fields.ts';
import { hasArea } from './boxes.ts';
import {
  attr,
  checkVisibility,
  childrenOf,
  documentOf,
  fromDocument,
  hasAttr,
  isConnected,
  isElement,
  parentElementOf,
  queryAll,
  rectOf,
  styleOf,
  tagOf,
  windowOf,
} from './dom.ts';
import { oncePerReading } from './reading.ts';
import { sheetsOf } from './sheets.ts';
import { isFrameTag, PLAIN_TAGS, type Root, shadowOf } from './tree.ts';

/** Up to this many elements, asking each for its style is quicker than reading the style sheets. */
const SMALL_TREE = 1500;
/** Past this many changed places the survey stops listening, and starts afresh when next asked. */
const MOST_CHANGES = 500;
/** A child list longer than this is bisected, and so must be in order. */
export const LONG_LIST = 48;
const NEAR_PX = 40;

const COMMON_TAGS = `div,span,${PLAIN_TAGS.replace(',input', '')},p,section`;
const NOTABLE = `:not(${COMMON_TAGS}),[role],[popover],[style*=fixed],[style*=absolute],[style*=sticky]`;
const LANDMARKS = new Set(['nav', 'main', 'aside', 'footer', 'form', 'table', 'search']);
const LANDMARK_ROLES = new Set(['heading', 'navigation', 'main', 'contentinfo', 'search', 'region', 'grid', 'table']);

let surveys = new WeakMap<Document, Survey>();
const observers = new Set<WeakRef<MutationObserver>>();

/** Stops listening to every document. */
export function endSurveys(): void {
  for (const observer of observers) observer.deref()?.disconnect();
  observers.clear();
  surveys = new WeakMap();
}

/** The survey of a document, brought up to date. */
export function surveyOf(document: Document): Survey {
  return refreshed(document);
}

const refreshed = oncePerReading((document: Document) => {
  const survey = surveys.get(document) ?? new Survey(document);
  surveys.set(document, survey);
  survey.refresh();
  return survey;
});

/** Tells the survey of a shadow root that a walk has met. Attaching one is no mutation, so nothing else does. */
export function meetHost(host: Element): void {
  surveys.get(documentOf(host))?.meet(host);
}

export class Survey {
  /** Fixed and sticky elements, and absolute ones that have left their place. */
  readonly floating = new Set<Element>();
  readonly dialogs = new Set<Element>();
  /** Headings and landmarks. */
  readonly signposts = new Set<Element>();
  readonly fields = new Set<Element>();
  readonly frames = new Set<Element>();
  readonly hosts = new Set<Element>();

  readonly #document: Document;
  readonly #sets = [this.floating, this.dialogs, this.signposts, this.fields, this.frames, this.hosts];
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #changed = new Set<Element>();
  #removals = false;
  /** What the survey was made under; empty when it must be made again. */
  #conditions = '';

  constructor(document: Document) {
    this.#document = document;
    observers.add(new WeakRef(this.#observer));
  }

  refresh(): void {
    this.#note(this.#observer.takeRecords());
    const { innerWidth, innerHeight } = windowOf(this.#document);
    const conditions = `${innerWidth} ${innerHeight} ${fromDocument(this.#document, 'styleSheets').length}`;
    if (conditions !== this.#conditions) {
      this.#conditions = conditions;
      for (const set of this.#sets) set.clear();
      this.#watch(this.#document);
      this.#scan(this.#document);
    } else {
      for (const element of this.#changed) if (this.#isOutermostChange(element)) this.#scan(element);
      if (this.#removals) this.#dropRemoved();
    }
    this.#changed.clear();
    this.#removals = false;
  }

  meet(host: Element): void {
    if (!this.hosts.has(host)) this.#scan(host);
  }

  #watch(root: Root): void {
    this.#observer.observe(root, { subtree: true, childList: true, attributeOldValue: true });
  }

  #note(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes, attributeName, oldValue } of records) {
      // Removing a class that is not there counts as a mutation too.
      if (attributeName && attr(target as Element, attributeName) !== oldValue) this.#changed.add(target as Element);
      // A password that is about to be revealed or taken away must be known as one first.
      if (attributeName === 'type' && this.fields.has(target as Element)) rememberFieldSecrets([target as Element]);
      if (type === 'childList') {
        this.#removals ||= removedNodes.length > 0;
        for (const node of addedNodes) if (isElement(node)) this.#changed.add(node);
      }
      const isRestyled = type === 'childList' && isElement(target) && tagOf(target) === 'style';
      if (isRestyled || this.#changed.size > MOST_CHANGES) {
        this.#observer.disconnect();
        this.#changed.clear();
        this.#conditions = '';
        return;
      }
    }
  }

  #isOutermostChange(element: Element): boolean {
    for (let parent = parentElementOf(element); parent; parent = parentElementOf(parent)) {
      if (this.#changed.has(parent)) return false;
    }
    return isConnected(element);
  }

  #dropRemoved(): void {
    for (const set of this.#sets) for (const element of set) if (!isConnected(element)) set.delete(element);
  }

  #scan(start: Element | Document): void {
    const pending: Node[] = [start];
    if (isElement(start)) this.#sort(start, true, pending);
    for (const root of pending) {
      // Reading a rule takes about as long as asking two elements.
      const sheets =
        root === start && isLarge(start) ? sheetsOf(this.#document, elementsIn(start).length / 2) : undefined;
      if (!sheets) {
        for (const element of queryAll(root, '*')) this.#sort(element, true, pending);
        continue;
      }
      for (const element of queryAll(root, NOTABLE)) this.#sort(element, placesItself(element), pending);
      for (const element of matchesOf(root, sheets.pinned)) this.#place(element);
      for (const element of matchesOf(root, sheets.absolute)) if (checkVisibility(element)) this.#place(element);
    }
  }

  #sort(element: Element, mayFloat: boolean, pending: Node[]): void {
    const tag = tagOf(element);
    const role = attr(element, 'role') ?? '';
    if (tag === 'dialog' || role.endsWith('dialog')) this.dialogs.add(element);
    else if (tag === 'input' || tag === 'textarea') this.fields.add(element);
    else if (isFrameTag(tag)) this.frames.add(element);
    else if (/^h[1-6]$/.test(tag) || LANDMARKS.has(tag) || LANDMARK_ROLES.has(role)) this.signposts.add(element);
    if (mayFloat) this.#place(element);
    const shadow = shadowOf(element, tag);
    if (!shadow) return;
    this.hosts.add(element);
    this.#watch(shadow);
    pending.push(shadow);
  }

  #place(element: Element): void {
    const { position } = styleOf(element);
    if (position === 'fixed' || position === 'sticky' || (position === 'absolute' && hasStrayed(element))) {
      this.floating.add(element);
    } else this.floating.delete(element);
  }
}

function matchesOf(root: Node, selectors: string[]): Set<Element> {
  return new Set(selectors.flatMap((selector) => [...queryAll(root, selector)]));
}

/** Its position may come from elsewhere than the document's style sheets. */
function placesItself(element: Element): boolean {
  const tag = tagOf(element);
  return tag === 'dialog' || tag.includes('-') || hasAttr(element, 'style') || hasAttr(element, 'popover');
}

export function elementsIn(root: Element | Document): HTMLCollection {
  return (isElement(root) ? Element.prototype : Document.prototype).getElementsByTagName.call(root, '*');
}

export function isLarge(root: Element | Document): boolean {
  return elementsIn(root).item(SMALL_TREE) !== null;
}

function hasStrayed(element: Element): boolean {
  const parent = parentElementOf(element);
  if (!parent || tagOf(parent) === 'body') return true;
  const box = rectOf(element);
  if (!hasArea(box)) return false;
  const home = rectOf(parent);
  const isNear =
    box.top > home.top - NEAR_PX &&
    box.bottom < home.bottom + NEAR_PX &&
    box.left > home.left - NEAR_PX &&
    box.right < home.right + NEAR_PX;
  return !isNear || childrenOf(parent).item(LONG_LIST) !== null;
}
