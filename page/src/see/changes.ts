// Remembers where actions changed the page, so that a change out of view is reported too.
import { attr, closest, isConnected, isElement, isShadowRoot, parentElementOf, tagOf } from './dom.ts';
import { flatParent, type Root } from './tree.ts';
import { isInView, isVisible } from './visibility.ts';

const MOST_PLACES = 200;
/** If no snapshot asks by then, none will. */
const GIVE_UP_MS = 60_000;
const STATE_ATTRIBUTES = [
  'hidden',
  'open',
  'disabled',
  'aria-hidden',
  'aria-invalid',
  'aria-disabled',
  'aria-checked',
  'aria-expanded',
];

export class Changes {
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #places = new Set<Element>();
  /** Elements whose style or class changed, which matters only if that showed them. */
  readonly #restyled = new Set<Element>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Starts listening, or goes on. */
  watch(roots: Iterable<Root>): void {
    const attributeFilter = [...STATE_ATTRIBUTES, 'style', 'class'];
    for (const root of roots) {
      this.#observer.observe(root, {
        subtree: true,
        childList: true,
        characterData: true,
        attributeFilter,
        attributeOldValue: true,
      });
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), GIVE_UP_MS);
  }

  /** The outermost changed elements that are shown but out of view. */
  outOfView(): Element[] {
    this.#note(this.#observer.takeRecords());
    const places = new Set(
      [...this.#places, ...this.#restyled].filter(
        (place) => isConnected(place) && !isSpare(place) && isVisible(place) && !isInView(place),
      ),
    );
    const isOutermost = (place: Element): boolean => {
      for (let parent = flatParent(place); parent; parent = flatParent(parent)) if (places.has(parent)) return false;
      return true;
    };
    return [...places].filter(isOutermost);
  }

  /** Forgets the changes, and stops listening. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#observer.disconnect();
    this.#places.clear();
    this.#restyled.clear();
  }

  #note(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, attributeName, oldValue } of records) {
      if (this.#places.size + this.#restyled.size >= MOST_PLACES) return this.#observer.disconnect();
      if (type === 'attributes') {
        const element = target as Element;
        if (attr(element, attributeName ?? '') === oldValue) continue;
        if (STATE_ATTRIBUTES.includes(attributeName ?? '')) this.#places.add(element);
        else if (wasHidden(element, oldValue ?? '')) this.#restyled.add(element);
      }
      for (const node of type === 'characterData' ? [target] : addedNodes) {
        const holder = isElement(node) ? node : isShadowRoot(target) ? target.host : parentElementOf(node);
        if (holder && tagOf(holder) !== 'body' && this.#places.size < MOST_PLACES) this.#places.add(holder);
      }
    }
  }
}

/** A virtual list keeps a few rows ready beyond its edges. They are no news. */
function isSpare(element: Element): boolean {
  return closest(element, '[aria-rowindex],[role=option],[data-index]') !== null;
}

/** The old style is gone, so this goes by how pages commonly hide and show. */
function wasHidden(element: Element, before: string): boolean {
  const hiding = /display: ?none|\b(?:hidden|hide|d-none|invisible)\b/;
  const showing = /\b(?:show|shown|visible|open|error|invalid)\b/;
  const now = `${attr(element, 'class')} ${attr(element, 'style')}`;
  return (
    (hiding.test(before) && !hiding.test(now)) || (!showing.test(before) && showing.test(attr(element, 'class') ?? ''))
  );
}
