// A search of a long page need not read the blocks whose raw text lacks the word that it is looking for.
import { documentOf, isShadowRoot, matches, queryAll, textOf } from './dom.ts';
import { surveyOf, isLarge } from './survey.ts';
import { allRoots, flatParent } from './tree.ts';

const MOST_WORDS = 2;
/** A block with less text is read whole, so that a match comes with all that stands beside it. */
const SHORT_BLOCK = 400;
/** Each level reads its text again, so the sieve stops here to stay linear. */
const MOST_LEVELS = 24;
const NAMING_ATTRIBUTES = ['aria-label', 'aria-valuetext', 'alt', 'title', 'class', 'data-icon'];

/** `skip`: nothing inside can match. `sift`: ask again for each child. `read`: read all of it. */
export type Verdict = 'skip' | 'sift' | 'read';
export type Sieve = (element: Element, level: number) => Verdict;

/** The longest plain words of a folded text, longest first. */
export function keyWords(folded: string): string[] {
  const words = folded.match(/[a-z\d_]+|\p{sc=Han}+/gu) ?? [];
  return words.toSorted((a, b) => b.length - a.length).slice(0, MOST_WORDS);
}

/** Undefined where sifting would save little. */
export function sieveFor(start: Document | Element, folded: string): Sieve | undefined {
  const words = keyWords(folded).filter(({ length }) => length > 1);
  if (words.length === 0 || !isLarge(start)) return undefined;
  const patterns = words.map((word) => new RegExp([...word].join('[\\u00ad\\u200b\\u2060]?'), 'i'));

  // These may show the word though it is not in their own text.
  const document = documentOf(start);
  const selector = NAMING_ATTRIBUTES.flatMap((name) => words.map((word) => `[${name}*="${word}" i]`)).join();
  const opaque = new Set([
    ...queryAll(start, `${selector},[aria-labelledby],input,select,textarea,button[id]`),
    ...allRoots(document).flatMap((root) => (isShadowRoot(root) ? root.host : [])),
    ...surveyOf(document).frames,
  ]);
  const around = new Set<Element>();
  for (const element of opaque) {
    for (let at = flatParent(element); at && !around.has(at); at = flatParent(at)) around.add(at);
  }

  return (element, level) => {
    if (opaque.has(element) || level > MOST_LEVELS) return 'read';
    // The wrappers around a long page would each have all of its text read, to no end.
    if (around.has(element) && isLarge(element)) return 'sift';
    const text = textOf(element);
    if (!around.has(element) && !patterns.every((pattern) => pattern.test(text))) return 'skip';
    const isRow = matches(element, 'tr,[role=row]');
    return text.length < SHORT_BLOCK || isRow ? 'read' : 'sift';
  };
}

/** Searches with a sieve. That misses a text that runs over several blocks, so if its words are there, all is read. */
export function sifting<T>(
  start: Document | Element,
  folded: string,
  search: (text: string, sieve?: Sieve) => T[],
): T[] {
  const sieve = sieveFor(start, folded);
  const found = search(folded, sieve);
  if (!sieve || found.length > 0) return found;
  const [word = ''] = keyWords(folded);
  return word !== folded && search(word, sieveFor(start, word)).length > 0 ? search(folded) : [];
}
