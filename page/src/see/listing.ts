// Turns a walk into entries: runs of text, controls, and the structure that explains them.
import { firstElementOf, hasAttr, queryFirst } from './dom.ts';
import type { Entry } from './entries.ts';
import { ICON_GLYPHS } from './generated.ts';
import { isInline } from './looks.ts';
import { collapse, NAMED_BY_CONTENT } from './names.ts';
import { boxAt, type Place } from './place.ts';
import { RecentLinks } from './recent-links.ts';
import { CELL_ROLES, CONTROL_ROLES, isEditingHost, words } from './roles.ts';
import { append, mayTidy, tidy } from './tidy.ts';
import { shadowOf } from './tree.ts';
import { isVisible } from './visibility.ts';
import type { Visitor } from './walk.ts';
import { type Context, worthOf } from './worth.ts';

const SHOWS_VALUE = words('textbox searchbox combobox slider spinbutton progressbar meter');
/** Controls that hold others, which are clicked one by one. */
const COMPOSITES = words('listbox treeitem combobox');
/** Blank, or the one mark between two links. */
const SAYS_NOTHING = /^[\s\u200b\ufeff]*[.,·•|]?$/;
const NEEDS_CLEANING = /[\n\ue000-\uf8ff\udb80-\udbff]| {2}/;
/** A part may grow by this many entries to end outside a row. */
const OVERRUN = 500;

/** An element that is listed, or that changes how its content is. */
interface Open extends Context {
  readonly place: Place | undefined;
  readonly entry: Entry | undefined;
  /** The depth of its content. */
  readonly depth: number;

  /** The name around, which its text need not repeat. */
  readonly said: string;
  /** Where its entry stands, once it does. */
  index: number;
}

export class Listing implements Visitor {
  /** The pane in view that shows the most, if any scrolls. */
  largestPane: Place | undefined;
  readonly panes: Element[] = [];
  #entries: Entry[] = [];
  #limit = Infinity;
  readonly #open: Open[];
  #top: Open;
  /** How many of the open entries, from the outermost, are listed. */
  #listed = 1;
  #unfinished = 0;
  #run = '';
  #runPlace: Place | undefined;
  #runIsVerbatim = false;
  #lastInlineBox: Place | undefined;
  readonly #links = new RecentLinks();

  constructor(hasListener?: (element: Element) => boolean) {
    this.#top = {
      place: undefined,
      entry: undefined,
      depth: 0,
      muted: false,
      said: '',
      index: -1,
      inControl: false,
      inNamedControl: false,
      inLayout: false,
      hasListener,
    };
    this.#open = [this.#top];
  }

  /** Has the walk pause after about this many entries. */
  limitTo(count: number): void {
    this.#limit = count;
  }

  wantsPause(): boolean {
    const count = this.#entries.length;
    return count >= this.#limit && (this.#unfinished === 0 || count >= this.#limit + OVERRUN);
  }

  /** The entries since the last call. */
  take(isLast: boolean): Entry[] {
    if (isLast) this.#endRun();
    for (const open of this.#open) open.index = -1;
    const entries = this.#entries;
    this.#entries = [];
    return entries;
  }

  enter(place: Place): boolean {
    const outer = this.#top;
    const { element, tag } = place;
    if (tag === 'br') this.#run += '\n';
    const isLayout = tag === 'table' ? isLayoutTable(element as HTMLTableElement) : outer.inLayout;
    const worth = worthOf(place, isLayout === outer.inLayout ? outer : { ...outer, inLayout: isLayout });
    const entry = worth && this.#links.isRepeat(worth.entry, outer.muted) ? undefined : worth?.entry;
    if (entry || !isInline(place.look.display)) this.#endRun();
    else if (place.look.display !== 'inline') this.#spaceFrom(place);
    if (entry?.states?.some((state) => state === 'more-above' || state === 'more-below')) this.#notePane(place);

    const isSaid = entry ? saysItsText(entry) : tag === 'label' && namesItsControl(element as HTMLLabelElement);
    if (!entry && !isSaid && isLayout === outer.inLayout) return true;
    if (entry) entry.depth = outer.depth;
    const isClicked =
      entry?.actionable &&
      !COMPOSITES.has(entry.role) &&
      (CONTROL_ROLES.has(entry.role) || entry.states?.includes('clickable'));
    this.#top = {
      place,
      entry,
      depth: outer.depth + (entry ? 1 : 0),
      muted: isSaid || (outer.muted && !entry),
      said: entry?.name ? entry.name.toLowerCase() : outer.said,
      index: -1,
      inControl: outer.inControl || tag === 'label' || Boolean(isClicked && entry?.role !== 'row'),
      inNamedControl: entry ? Boolean(isClicked && entry.name) : outer.inNamedControl,
      inLayout: isLayout,
      hasListener: outer.hasListener,
    };
    this.#open.push(this.#top);
    if (entry && mayTidy(entry)) this.#unfinished++;
    if (entry && !worth?.ifFilled) this.#listOpen();
    if (tag === 'select' || (entry?.role === 'image' && entry.name)) return false;
    return !isSaid || firstElementOf(element) !== null || shadowOf(element, tag) !== null;
  }

  text(text: string, place: Place): void {
    if (this.#top.muted) return;
    const hasLayout = /[\n\t\r]| {2}/.test(text);
    const isVerbatim = hasLayout && place.look.keepsSpaces;
    this.#runIsVerbatim ||= isVerbatim;
    this.#run += hasLayout && !isVerbatim ? text.replace(/[ \t\n\f\r]+/g, ' ') : text;
    if (!this.#runPlace && /\S/.test(text)) this.#runPlace = place;
  }

  leave(place: Place): void {
    const top = this.#top;
    if ((top.place === place && top.entry) || !isInline(place.look.display)) this.#endRun();
    else if (place.look.display !== 'inline' && place.look.display !== 'contents') this.#lastInlineBox = place;
    if (top.place !== place) return;
    this.#open.pop();
    this.#top = this.#open.at(-1) as Open;
    this.#listed = Math.min(this.#listed, this.#open.length);
    if (top.entry && mayTidy(top.entry)) {
      this.#unfinished--;
      if (top.index >= 0) tidy(this.#entries, top.index);
    }
  }

  /** Badges and chips stand apart with no white space between them; the letters of an animated word do not. */
  #spaceFrom(place: Place): void {
    if (place.look.display === 'contents' || !this.#runPlace) return;
    const previous = this.#lastInlineBox && boxAt(this.#lastInlineBox);
    const isLetter = previous && previous.width < previous.height && Math.abs(boxAt(place).left - previous.right) < 1;
    if (!isLetter) this.#run += ' ';
  }

  #notePane(place: Place): void {
    const area = (pane: Place): number => boxAt(pane).width * boxAt(pane).height;
    this.panes.push(place.element);
    if (!this.largestPane || area(place) > area(this.largestPane)) this.largestPane = place;
  }

  #listOpen(): void {
    for (; this.#listed < this.#open.length; this.#listed++) {
      const open = this.#open[this.#listed] as Open;
      if (!open.entry) continue;
      append(this.#entries, open.entry);
      open.index = this.#entries.length - 1;
    }
  }

  #endRun(): void {
    const place = this.#runPlace;
    const run = this.#run;
    if (!run) return;
    const isVerbatim = this.#runIsVerbatim;
    this.#run = '';
    this.#runPlace = this.#lastInlineBox = undefined;
    this.#runIsVerbatim = false;
    if (!place) return;
    const name = cleaned(run, isVerbatim);
    const { said, depth } = this.#top;
    if (
      (SAYS_NOTHING.test(name) && !CELL_ROLES.has(this.#top.entry?.role ?? '')) ||
      (said && isPartOf(name, said, this.#top.entry))
    )
      return;
    this.#listOpen();
    append(this.#entries, { element: place.element, depth, role: 'text', name, actionable: false });
  }
}

function cleaned(run: string, isVerbatim: boolean): string {
  if (!NEEDS_CLEANING.test(run)) return isVerbatim ? run.trimEnd() : run.trim();
  const plain = /[\ue000-\uf8ff\udb80-\udbff]/.test(run) ? run.replace(ICON_GLYPHS, '') : run;
  if (isVerbatim) return plain.replace(/^\s*\n|\n[ \t]*(?=\n)/g, '').trimEnd();
  return plain
    .replace(/ *\n[\n ]*/g, '\n')
    .replace(/ {2,}/g, ' ')
    .trim();
}

function saysItsText({ element, role, name, value }: Entry): boolean {
  if (SHOWS_VALUE.has(role)) return Boolean(value) || isEditingHost(element);
  const isByContent = NAMED_BY_CONTENT.has(role) && role !== 'row' && role !== 'treeitem' && !CELL_ROLES.has(role);
  return name !== '' && isByContent && !hasAttr(element, 'aria-label') && !hasAttr(element, 'aria-labelledby');
}

function namesItsControl({ control }: HTMLLabelElement): boolean {
  return (
    control !== null && !hasAttr(control, 'aria-label') && !hasAttr(control, 'aria-labelledby') && isVisible(control)
  );
}

/** A control's name often holds its text; a container's name only repeats its title. */
function isPartOf(text: string, said: string, around: Entry | undefined): boolean {
  const lower = collapse(text).toLowerCase();
  return around?.actionable &&
    around.name &&
    !around.states?.some((state) => state.startsWith('more-')) &&
    !/^(?:region|list|listbox)$/.test(around.role)
    ? said.includes(lower)
    : said === lower && around?.role !== 'row';
}

/** A table of tables with no header lays the page out. A long one is not searched, since it is surely data. */
function isLayoutTable(table: HTMLTableElement): boolean {
  return !hasAttr(table, 'role') && !table.tHead && !table.rows.item(200) && queryFirst(table, 'table') !== null;
}
