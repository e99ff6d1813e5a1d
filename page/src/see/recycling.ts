// Frameworks reuse a row's elements for another row when a list is sorted, filtered or scrolled. The element
// lives on, but "Delete" in it now means something else. This tells that from a row that was merely edited.
import {
  attr,
  childrenOf,
  childCountOf,
  firstChildOf,
  firstElementOf,
  hasAttrs,
  isElement,
  isText,
  nextElementOf,
  nextOf,
  parentElementOf,
  parentOf,
  previousElementOf,
  tagOf,
  textOf,
} from './dom.ts';
import { holdsWords } from './match.ts';
import { words } from './roles.ts';
import { flatParent } from './tree.ts';

const ITEM_TAGS = words('li tr article');
const ITEM_ROLES = words('row option listitem treeitem article');
const KEY_ATTRIBUTES = ['data-id', 'data-key', 'data-row-key', 'data-row-id', 'row-id'];
const CLIMB = 6;
const TEXTS = 8;
const NODES = 60;
const SIBLINGS = 2000;

/** How a list item and its neighbours read when a handle was given out. */
export interface Likeness {
  readonly item: WeakRef<Element>;
  readonly key: string | undefined;
  readonly placement: string | null;
  readonly texts: string[];
  readonly before: string[];
  readonly after: string[];
}

/** Reads likenesses, each once. It must not outlive a change of the page. */
export class Likenesses {
  readonly #texts = new Map<Element, string[]>();
  readonly #byElement = new Map<Element, Likeness>();

  /** Undefined for an element that is in no list. */
  of(element: Element): Likeness | undefined {
    let at: Element | null = element;
    for (let climbed = 0; at && climbed < CLIMB; climbed++, at = parentElementOf(at) ?? flatParent(at)) {
      const likeness = this.#byElement.get(at) ?? (isItem(at) && this.#read(at));
      if (likeness) return likeness;
    }
    return undefined;
  }

  isRecycled(then: Likeness): boolean {
    const item = then.item.deref();
    if (!item) return false;
    const now = this.#byElement.get(item) ?? this.#read(item);
    if (then.key !== undefined && now.key !== then.key) return true;
    if (isSame(now.texts, then.texts)) return false;
    const own = then.texts.filter((text) => !then.before.includes(text) && !then.after.includes(text));
    const mark = own.find((text) => /\p{L}/u.test(text)) ?? own[0];
    if (mark === undefined || now.texts.some((text) => holdsWords(text, mark))) return false;
    // "Total: 5" is still itself as "Total: 6", unless its neighbours are totals too.
    const hasWording = (text: string): boolean => wordingOf(text) === wordingOf(mark);
    if (/\p{L}/u.test(mark) && now.texts.some(hasWording) && ![...then.before, ...then.after].some(hasWording))
      return false;
    // An edit changes one row where it stands. Recycling moves it, changes its neighbours or shows it elsewhere.
    if (now.placement !== then.placement || !isSame(now.before, then.before) || !isSame(now.after, then.after))
      return true;
    const parent = parentElementOf(item);
    const siblings = parent ? [...childrenOf(parent)].slice(0, SIBLINGS) : [];
    return siblings.some((sibling) => isSame(this.#textsOf(sibling), then.texts));
  }

  #read(item: Element): Likeness {
    const isMarked = hasAttrs(item);
    const likeness = {
      item: new WeakRef(item),
      key: isMarked ? (KEY_ATTRIBUTES.map((name) => attr(item, name)).find(Boolean) ?? undefined) : undefined,
      placement: isMarked ? (attr(item, 'style')?.match(/translate[^;]*|\btop:[^;]*/)?.[0] ?? null) : null,
      texts: this.#textsOf(item),
      before: this.#textsOf(previousElementOf(item)),
      after: this.#textsOf(nextElementOf(item)),
    };
    this.#byElement.set(item, likeness);
    return likeness;
  }

  #textsOf(item: Element | null): string[] {
    if (!item) return [];
    const texts = this.#texts.get(item) ?? leadingTexts(item);
    this.#texts.set(item, texts);
    return texts;
  }
}

function isItem(element: Element): boolean {
  const tag = tagOf(element);
  if (ITEM_TAGS.has(tag) || ITEM_ROLES.has(attr(element, 'role') ?? '')) return true;
  if (tag !== 'div' && !tag.includes('-')) return false;
  const first = firstElementOf(element);
  const isAlike = (other: Element | null): boolean =>
    other !== null &&
    tagOf(other) === tag &&
    attr(other, 'class') === attr(element, 'class') &&
    childCountOf(other) === childCountOf(element) &&
    tagOf(firstElementOf(other) ?? other) === tagOf(first ?? element);
  // A cell is alike to its neighbours too, but the row is what gets recycled.
  const isCell = /cell|header/.test(attr(element, 'role') ?? '');
  return first !== null && !isCell && (isAlike(nextElementOf(element)) || isAlike(previousElementOf(element)));
}

function leadingTexts(item: Element): string[] {
  const texts: string[] = [];
  let node = firstChildOf(item);
  for (let seen = 0; node && seen < NODES && texts.length < TEXTS; seen++) {
    const isBranch = isElement(node) && firstElementOf(node) !== null;
    const text = !isBranch && (isElement(node) || isText(node)) ? textOf(node).trim() : '';
    if (text) texts.push(text);
    let next = isBranch ? firstChildOf(node) : null;
    for (let at: Node | null = node; !next && at && at !== item; at = parentOf(at)) next = nextOf(at);
    node = next;
  }
  return texts;
}

function wordingOf(text: string): string {
  return text.replace(/[\d.,]*\d/g, '0');
}

function isSame(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((text, index) => text === b[index]);
}
