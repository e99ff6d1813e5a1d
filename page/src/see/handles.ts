import { EngineError } from '../errors.ts';
import { documentOf, isConnected, viewOf } from './dom.ts';
import { type Likeness, Likenesses } from './recycling.ts';

const FIRST_SWEEP = 20_000;

interface Registration {
  readonly handle: string;
  readonly element: WeakRef<Element>;
  likeness: Likeness | undefined;
}

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => (byte % 36).toString(36)).join('');
}

/** Names elements. A handle never comes to mean another element, nor another row in the same element. */
export class Handles {
  readonly id = randomId();
  #count = 0;
  #sweepAt = FIRST_SWEEP;
  #byElement = new WeakMap<Element, Registration>();
  readonly #byHandle = new Map<string, Registration>();

  /** Pass one `Likenesses` for all the elements of one reading. Only what gets a ref needs to be told from others. */
  of(element: Element, likenesses = new Likenesses(), getsRef = true): string {
    const known = this.#byElement.get(element);
    const likeness = getsRef || known?.likeness ? likenesses.of(element) : undefined;
    if (known && known.likeness !== likeness && known.likeness && likenesses.isRecycled(known.likeness)) {
      this.#byHandle.delete(known.handle);
    } else if (known && this.#byHandle.has(known.handle)) {
      known.likeness = likeness;
      return known.handle;
    }
    const registration = { handle: `${this.id}-${++this.#count}`, element: new WeakRef(element), likeness };
    this.#byElement.set(element, registration);
    this.#byHandle.set(registration.handle, registration);
    if (this.#byHandle.size > this.#sweepAt) this.#sweep();
    return registration.handle;
  }

  /** The element, if it is still in the page and still what it was. */
  find(handle: string, likenesses = new Likenesses()): Element | undefined {
    const known = this.#byHandle.get(handle);
    const element = known?.element.deref();
    if (!element || !isConnected(element) || !viewOf(documentOf(element))) return undefined;
    return known?.likeness && likenesses.isRecycled(known.likeness) ? undefined : element;
  }

  resolve(handle: string): Element {
    const element = this.find(handle);
    if (element) return element;
    const lingering = this.#byHandle.get(handle)?.element.deref();
    const isReused = lingering && isConnected(lingering) && viewOf(documentOf(lingering));
    throw new EngineError(
      'stale_element',
      isReused
        ? 'The page has reused this element for another item of its list.'
        : 'The element is no longer in the page.',
    );
  }

  clear(): void {
    this.#byHandle.clear();
    this.#byElement = new WeakMap();
  }

  #sweep(): void {
    for (const [handle, { element }] of this.#byHandle) if (!element.deref()) this.#byHandle.delete(handle);
    this.#sweepAt = Math.max(FIRST_SWEEP, this.#byHandle.size * 2);
  }
}
