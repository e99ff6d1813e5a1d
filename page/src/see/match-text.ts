// Finds the innermost elements that show a text, however it is split among them.
import { isInline } from './looks.ts';
import { Fit, type Candidate, fitOf, standsAlone } from './match.ts';
import type { Place } from './place.ts';
import { CONTROL_ROLES, roleOf } from './roles.ts';
import { type Sieve, sifting } from './sieve.ts';
import { fold, inputLabel } from './text.ts';
import { type Visitor, Walk } from './walk.ts';

/** An element's share of the page's text. */
interface Span {
  readonly element: Element;
  readonly parent: Span | undefined;
  readonly first: number;
  readonly cursor: string;
  end: number;
}

interface Piece {
  readonly text: string;
  readonly span: Span | undefined;
  /** Where it starts in the page's folded text. */
  readonly offset: number;
}

interface Search {
  /** Also match inside a word. */
  inWords?: boolean;
  aboveModal?: boolean;
}

const WRAPPERS = 4;
const LONGEST_COMPARED = 500;

class TextMap implements Visitor {
  readonly pieces: Piece[] = [];
  folded = '';
  #span: Span | undefined;
  #endsInSpace = true;

  enter(place: Place): boolean {
    this.#separate(place);
    this.#span = {
      element: place.element,
      parent: this.#span,
      first: this.pieces.length,
      cursor: place.look.cursor,
      end: 0,
    };
    this.text(inputLabel(place));
    return place.tag !== 'select' || roleOf(place.element) === 'listbox';
  }

  text(text: string): void {
    if (/^\s/.test(text)) this.#space();
    const folded = fold(text);
    if (!folded) return;
    this.pieces.push({ text: text.trim(), span: this.#span, offset: this.folded.length });
    this.folded += folded;
    this.#endsInSpace = false;
    if (/\s$/.test(text)) this.#space();
  }

  leave(place: Place): void {
    if (this.#span) this.#span.end = this.pieces.length;
    this.#span = this.#span?.parent;
    this.#separate(place);
  }

  #separate({ look: { display }, tag }: Place): void {
    if (tag === 'br' || !isInline(display)) this.#space();
  }

  #space(): void {
    if (this.#endsInSpace) return;
    this.pieces.push({ text: ' ', span: undefined, offset: this.folded.length });
    this.folded += ' ';
    this.#endsInSpace = true;
  }
}

export function withText(start: Document | Element, wanted: string, search: Search = {}): Candidate[] {
  const folded = fold(wanted);
  const attempt = (text: string, sieve?: Sieve): Candidate[] =>
    occurrences(start, text === folded ? wanted : text, search, sieve);
  return folded ? sifting(start, folded, attempt) : [];
}

function occurrences(
  start: Document | Element,
  wanted: string,
  { inWords, aboveModal = false }: Search,
  sieve?: Sieve,
): Candidate[] {
  const folded = fold(wanted);
  const map = new TextMap();
  new Walk(start, map, { aboveModal, sieve }).run();
  const { pieces } = map;
  const textOf = (first: number, end: number): string =>
    end - first > LONGEST_COMPARED
      ? ''
      : pieces
          .slice(first, end)
          .map(({ text }) => text)
          .join('');

  const fits = new Map<Element, number>();
  let first = 0;
  for (let at = map.folded.indexOf(folded); at >= 0; at = map.folded.indexOf(folded, at + folded.length)) {
    while ((pieces[first + 1]?.offset ?? Infinity) <= at) first++;
    let end = first + 1;
    while ((pieces[end]?.offset ?? Infinity) < at + folded.length) end++;
    let span = pieces[first]?.span;
    while (span && span.end < end) span = span.parent;
    // Where one element's text ends and another's begins there is an edge too, though no space.
    const stop = at + folded.length;
    const isAlone = standsAlone(
      map.folded,
      pieces[first]?.offset === at ? 0 : at,
      (pieces[end]?.offset ?? stop) === stop ? 0 : stop,
    );
    if (!span || (!isAlone && !inWords)) continue;
    const control = controlAround(span);
    const owner = control ?? span;
    // Text beside a control, as in `Old laptop <button>`, is whole too, though its element has more.
    const isWhole = (fitOf(textOf(first, end), wanted, folded) ?? Fit.part) < Fit.part;
    const fit = Math.min(
      fitOf(textOf(owner.first, owner.end), wanted, folded) ?? Fit.part,
      isWhole ? Fit.nearly : Fit.part,
    );
    fits.set(owner.element, Math.min(fit, fits.get(owner.element) ?? Fit.part));
  }
  return Array.from(fits, ([element, fit]) => ({ element, fit }));
}

/** Text in a button means the button. */
function controlAround(span: Span): Span | undefined {
  for (let at: Span | undefined = span, climbed = 0; at && climbed <= WRAPPERS; at = at.parent, climbed++) {
    const role = roleOf(at.element);
    if (CONTROL_ROLES.has(role)) return /listbox|textbox|treeitem/.test(role) ? undefined : at;
  }
  // So does text in something that is listed as clickable, if it is all of its text.
  for (
    let at: Span | undefined = span;
    at?.cursor === 'pointer' && at.first >= span.first - 1 && at.end <= span.end + 1;
    at = at.parent
  ) {
    if (at.parent?.cursor !== 'pointer') return at;
  }
  return undefined;
}
