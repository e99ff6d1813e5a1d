import type { PageNode, Target } from '@dsh-bridge/protocol';
import { quote } from '../errors.ts';
import { rememberFieldSecrets } from '../secrets/fields.ts';
import { Changes } from './changes.ts';
import { childCountOf, tagOf } from './dom.ts';
import { type Entry, entryOf, standInFor, toNode } from './entries.ts';
import { Handles } from './handles.ts';
import { Listing } from './listing.ts';
import { locate, type Match, match } from './locate.ts';
import { select } from './match.ts';
import { type Extent, inOneReading } from './reading.ts';
import { Likenesses } from './recycling.ts';
import { CELL_ROLES } from './roles.ts';
import type { Sieve } from './sieve.ts';
import { isLarge, surveyOf } from './survey.ts';
import { normalize, visibleText } from './text.ts';
import { frameDocument, type Root, shadowOf } from './tree.ts';
import { isInert, isVisible } from './visibility.ts';
import { Walk } from './walk.ts';

/** An element with more children than this is a part of the page, and its text is no name for it. */
const MOST_CHILDREN_TO_QUOTE = 40;

const HOLDS_OTHERS = /^(?:grid|table|tree|treegrid|list|listbox|menu|tablist|main|form|navigation|iframe)$/;

/** The engine's reading half: it finds, names and describes the elements of one window and its same-origin frames. */
export class Sight {
  readonly window: Window;
  readonly handles = new Handles();
  readonly changes = new Changes();
  /** What each of its handles starts with. */
  readonly id = this.handles.id;
  readonly #hasListener: ((element: Element) => boolean) | undefined;

  constructor(view: Window, hasListener?: (element: Element) => boolean) {
    this.window = view;
    this.#hasListener = hasListener;
  }

  handleOf(element: Element): string {
    return this.handles.of(element);
  }

  /** One try. A ref, or a selector's only match, is returned even if it is hidden. */
  locate(target: Target): Element {
    return inOneReading(() => locate(this, target), extentOf(target));
  }

  /** The best matches, with a rank by which those of several frames can be compared. */
  match(target: Target): Match {
    return inOneReading(() => match(this, target), extentOf(target));
  }

  select(selector: string): Element[] {
    return select(this.window.document, selector);
  }

  describe(element: Element): PageNode {
    const read = (): PageNode[] => this.toNodes([{ ...this.entryOf(standInFor(element)), actionable: true }]);
    return inOneReading(read, isLarge(element) ? 'view' : 'element')[0] as PageNode;
  }

  /** An element as a message names it: `button "Save"`. */
  label(element: Element): string {
    this.rememberSecrets();
    const { role, name } = this.entryOf(element);
    return name ? `${role} ${quote(name)}` : role;
  }

  /** An element on its own, where one with no name goes by its text. */
  entryOf(element: Element): Entry {
    const entry = entryOf(element);
    const goesByText =
      !entry.name &&
      !HOLDS_OTHERS.test(entry.role) &&
      entry.value === undefined &&
      childCountOf(element) <= MOST_CHILDREN_TO_QUOTE;
    if (goesByText && !/^(?:html|body)$/.test(tagOf(element))) entry.name = normalize(visibleText(element));
    return entry;
  }

  newListing(): Listing {
    return new Listing(this.#hasListener);
  }

  /** All that is rendered and not behind a modal. */
  list(start: Document | Element, sieve?: Sieve): Entry[] {
    this.rememberSecrets();
    const listing = this.newListing();
    return listing.take(new Walk(start, listing, { aboveModal: true, sieve }).run());
  }

  /** With `sparse`, only what can be acted on gets a handle. */
  toNodes(entries: Entry[], { whole = false, sparse = false } = {}): PageNode[] {
    this.rememberSecrets();
    const likenesses = new Likenesses();
    return entries.map((entry) => {
      const needsHandle = entry.actionable || entry.role === 'iframe' || (!sparse && !CELL_ROLES.has(entry.role));
      return toNode(
        entry,
        needsHandle ? this.handles.of(entry.element, likenesses, entry.actionable) : undefined,
        whole,
      );
    });
  }

  /** Notes what the secret fields hold now, so that `maskText` hides it wherever the page repeats it. */
  rememberSecrets(): void {
    inOneReading(() => this.#documents().forEach((document) => rememberFieldSecrets(surveyOf(document).fields)));
  }

  shownFrames(): Element[] {
    return this.#frames().filter(isShown);
  }

  /** The frames in sight whose content this engine can't read. */
  foreignFrames(): Element[] {
    return this.#frames().filter((frame) => !frameDocument(frame) && isShown(frame));
  }

  /** The documents and shadow roots met so far. */
  knownRoots(): Root[] {
    return this.#documents().flatMap((document) => [
      document,
      ...[...surveyOf(document).hosts].flatMap((host) => shadowOf(host) ?? []),
    ]);
  }

  /** Call just before delivering input: what changes from now on goes into the next snapshot that asks for changes. */
  beforeAction(): void {
    inOneReading(() => {
      this.rememberSecrets();
      this.changes.watch(this.knownRoots());
    });
  }

  #frames(): Element[] {
    return this.#documents().flatMap((document) => [...surveyOf(document).frames]);
  }

  #documents(): Document[] {
    const documents = [this.window.document];
    for (const document of documents) {
      for (const frame of surveyOf(document).frames) {
        const inner = frameDocument(frame);
        if (inner) documents.push(inner);
      }
    }
    return documents;
  }
}

function isShown(frame: Element): boolean {
  return isVisible(frame) && !isInert(frame);
}

/** Only a role or a text has the page searched element by element. */
export function extentOf({ ref, selector }: Target): Extent {
  return ref === undefined && selector === undefined ? 'page' : 'view';
}
