// No script can see a closed shadow root, but the debugger can. The engine notes each possible host that it passes, the
// worker has the debugger look at them all in one step, and a read that met a new root is done again.
import { firstElementOf, rectOf, tagOf } from '@dsh-bridge/page/src/see/dom.ts';

/** Up to this many new elements are all looked at; among more, only those that look like hosts. */
const MAX_UNSIFTED = 120;
const MAX_SUSPECTS = 5000;

export class ClosedRoots {
  private readonly roots = new WeakMap<Element, ShadowRoot>();
  /** How each element looked when it had no root. One that is given a root later looks different. */
  private readonly cleared = new WeakMap<Element, number>();
  private readonly passed = new Set<Element>();
  private readonly suspects: Element[] = [];
  private adopted = 0;

  readonly rootOf = (element: Element): ShadowRoot | null => {
    const root = this.roots.get(element);
    if (!root) this.passed.add(element);
    return root ?? null;
  };

  /** Picks the suspects among the elements passed. True if there are any. */
  gather(): boolean {
    const unsure: Element[] = [];
    const likely: Element[] = [];
    for (const element of this.passed) {
      const look = lookOf(element);
      if (this.cleared.get(element) !== look) (look > 0 ? likely : unsure).push(element);
    }
    this.passed.clear();
    for (const element of likely.slice(0, MAX_SUSPECTS).concat(unsure.length <= MAX_UNSIFTED ? unsure : [])) {
      this.cleared.set(element, lookOf(element));
      this.suspects.push(element);
    }
    return this.suspects.length > 0;
  }

  /** True if `lookAtSuspects` found a root. */
  async discover(lookAtSuspects: () => Promise<void>): Promise<boolean> {
    const known = this.adopted;
    if (this.gather()) await lookAtSuspects();
    return this.adopted > known;
  }

  takeSuspects(): Element[] {
    return this.suspects.splice(0);
  }

  adopt(root: ShadowRoot): boolean {
    this.roots.set(root.host, root);
    this.adopted++;
    return true;
  }

  /** Of those passed so far, keeps only the custom elements. */
  forgetPlain(): void {
    for (const element of this.passed) if (!tagOf(element).includes('-')) this.passed.delete(element);
  }

  forgetPassed(): void {
    this.passed.clear();
  }
}

/** Above zero for a likely host: a custom element, or an empty one that yet takes up room. */
function lookOf(element: Element): number {
  if (tagOf(element).includes('-')) return element.matches(':defined') ? 2 : 1;
  if (firstElementOf(element) || /\S/.test(element.textContent ?? '')) return 0;
  const { width, height } = rectOf(element);
  return width > 0 && height > 0 ? 3 + Math.round(Math.log2(1 + height)) : 0;
}
