import {
  MAX_FIND_MATCHES,
  type PageNode,
  SNAPSHOT_CHUNK_NODES,
  type SnapshotOperation,
  type SnapshotOutcome,
} from '@dsh-bridge/protocol';
import { EngineError } from '../errors.ts';
import { closest, documentOf, isElement } from './dom.ts';
import type { Entry } from './entries.ts';
import { find, present } from './find.ts';
import { modalLayers } from './modal.ts';
import { outlines } from './outline.ts';
import { Likenesses } from './recycling.ts';
import type { Sight } from './sight.ts';
import { containsFlat, frameOf } from './tree.ts';
import { isInView, isVisible } from './visibility.ts';
import { Walk } from './walk.ts';

/** About what one reply holds, so that a first look at a long page is cheap. */
const FIRST_PART_NODES = 1200;
const REMEMBERED_PARTS = 8;
const MOST_OFFSCREEN_NODES = 12;

/** Gives the next part of a listing, and whether more follows. */
type Continuation = () => { outcome: SnapshotOutcome; more: boolean };

export class Snapshots {
  readonly #sight: Sight;
  /** An answer is kept under its token too, so that asking twice gives the same part. */
  readonly #parts = new Map<string, Continuation | SnapshotOutcome>();
  #count = 0;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  take(operation: SnapshotOperation): SnapshotOutcome {
    if (operation.resume !== undefined) return this.#resume(operation.resume);
    const sight = this.#sight;
    const whole = operation.wholeText ?? false;
    const start = operation.target ? sight.locate(operation.target) : sight.window.document;
    if (isElement(start) && !isVisible(start)) {
      throw new EngineError('element_not_visible', `${sight.label(start)} is not shown.`);
    }
    if (operation.find !== undefined) return this.#next(this.#search(start, operation.find, whole));
    if (operation.scope === 'page' || isElement(start)) return this.#next(this.#read(start, whole));
    return this.#view(operation);
  }

  clear(): void {
    this.#parts.clear();
  }

  #resume(token: string): SnapshotOutcome {
    const part = this.#parts.get(token);
    if (!part) throw lostPlace();
    const outcome = typeof part === 'function' ? this.#next(part) : part;
    this.#parts.set(token, outcome);
    return outcome;
  }

  #next(continuation: Continuation): SnapshotOutcome {
    const { outcome, more } = continuation();
    if (!more) return outcome;
    const resume = `${this.#sight.id}-r${++this.#count}`;
    this.#parts.set(resume, continuation);
    for (const token of [...this.#parts.keys()].slice(0, -REMEMBERED_PARTS)) this.#parts.delete(token);
    return { ...outcome, resume };
  }

  #read(start: Document | Element, whole: boolean): Continuation {
    const sight = this.#sight;
    const listing = sight.newListing();
    const walk = new Walk(start, listing, { aboveModal: true });
    listing.limitTo(FIRST_PART_NODES);
    let isFirst = true;
    return () => {
      if (!walk.recover()) throw lostPlace();
      const isDone = walk.run();
      const entries = listing.take(isDone);
      listing.limitTo(SNAPSHOT_CHUNK_NODES);
      if (isFirst && entries.length === 0 && isElement(start))
        entries.push({ ...sight.entryOf(start), actionable: true });
      isFirst = false;
      return { outcome: { kind: 'snapshot', nodes: sight.toNodes(entries, { whole, sparse: true }) }, more: !isDone };
    };
  }

  #search(start: Document | Element, query: string, whole: boolean): Continuation {
    const found = find(this.#sight, start, query);
    const matches = found.length;
    const isInside = (frame: Element): boolean => {
      const outer = frameOf(documentOf(frame));
      return !isElement(start) || containsFlat(start, frame) || (outer !== null && isInside(outer));
    };
    const unsearchedFrames = this.#sight.foreignFrames().filter(isInside).length;
    return () => {
      const entries = present(found.splice(0, MAX_FIND_MATCHES), query, whole);
      return {
        outcome: { kind: 'snapshot', nodes: this.#sight.toNodes(entries, { whole }), matches, unsearchedFrames },
        more: found.length > 0,
      };
    };
  }

  #view(operation: SnapshotOperation): SnapshotOutcome {
    const { wholeText, changes, watch } = operation;
    const sight = this.#sight;
    const { document } = sight.window;
    const listing = sight.newListing();
    new Walk(document, listing, { inView: true, aboveModal: true }).run();
    const entries = listing.take(true);
    const [modal] = modalLayers(document) ?? [];
    const isModal = modal !== undefined;
    const states = entries.find(({ element }) => element === modal)?.states;
    if (states && !states.includes('modal')) states.push('modal');
    if (changes && !isModal) entries.push(...this.#offscreen(sight.changes.outOfView()));
    const nodes = sight.toNodes(entries, { whole: wholeText ?? false });
    const outcome: SnapshotOutcome = { kind: 'snapshot', nodes, ...(isModal ? {} : outlines(sight, listing)) };
    if (watch?.length) outcome.outOfView = this.#outOfView(watch, nodes, isModal);
    return outcome;
  }

  #offscreen(changed: Element[]): Entry[] {
    const entries: Entry[] = [];
    // Messages first: there may be room for only a few.
    const isMessage = (element: Element): number =>
      Number(closest(element, '[role=alert],[role=status],[aria-live],output') !== null);
    for (const element of changed.toSorted((a, b) => isMessage(b) - isMessage(a))) {
      const room = MOST_OFFSCREEN_NODES - entries.length;
      if (room <= 0) break;
      const listing = this.#sight.newListing();
      listing.limitTo(room);
      entries.push(...listing.take(new Walk(element, listing).run()));
    }
    for (const entry of entries) if (entry.depth === 0) entry.states = [...(entry.states ?? []), 'offscreen'];
    return entries;
  }

  /** What has only scrolled away, or gone behind a modal, is not gone. */
  #outOfView(watch: string[], nodes: PageNode[], isModal: boolean): string[] {
    const listed = new Set(nodes.map(({ handle }) => handle));
    const likenesses = new Likenesses();
    return [...new Set(watch)].filter((handle) => {
      const element = listed.has(handle) ? undefined : this.#sight.handles.find(handle, likenesses);
      return element && isVisible(element) && (isModal || !isInView(element));
    });
  }
}

function lostPlace(): EngineError {
  return new EngineError('stale_element', 'The page has changed where this listing stopped.', {
    hint: 'Observe again without the cursor.',
  });
}
