// Reading a computed style costs about a microsecond for each property, which on a long page is most of a read.
// But two elements of the same tag, classes and ancestry look the same unless a selector such as `:hover` or
// `[open]` tells them apart. So within one reading they share a look, and those selectors alone are tried on each.
import {
  attr,
  attrNames,
  documentOf,
  firstElementOf,
  fromDocument,
  hasAttrs,
  htmlOf,
  matches,
  parentElementOf,
  styleOf,
  tagOf,
} from './dom.ts';
import { extentOfReading, keptForReading } from './reading.ts';
import { words } from './roles.ts';
import { anyOf, type Sheets, sheetsOf } from './sheets.ts';
import { elementsIn } from './survey.ts';
import { shadowOf } from './tree.ts';

/** Tags whose built-in style depends on no state. */
const SHARING_TAGS = words(`a abbr article aside b blockquote body br button caption cite code dd details div dl dt em
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header i img kbd label li main mark nav ol p pre s section small span
  strong sub summary sup table tbody td tfoot th thead time tr u ul var wbr`);
/** Attributes that bring no style by their value. */
const PLAIN_ATTRIBUTE =
  /^(?:class|id|style|href|title|role|open|tabindex|colspan|rowspan|scope|lang|rel|target|type|name|src|alt|for|(?:data|aria)-.*|_ng.*)$/;
/** Reading more rules than this for a view, or than a page has elements, costs more than it saves. */
const FEW_RULES = 200;
const ERASURE = /^matrix\((?:0, 0,|[^,]*, [^,]*, 0, 0,)|\|(?:inset\((?:50|100)%\)|circle\(0(?:px|%)[ )])|opacity\(0\)/;
const MOST_CLIMBED = 200;

export function isInline(display: string): boolean {
  return display.startsWith('inline') || display === 'contents' || display.startsWith('ruby') || display === 'math';
}

/** The computed styles that a reading needs, each read at most once. */
export class Look {
  readonly #element: Element;
  readonly #style: CSSStyleDeclaration;
  readonly display: string;
  #position: string | undefined;
  #opacity: number | undefined;
  #overflow: string | undefined;
  #visible: boolean | undefined;
  #skipsContent: boolean | undefined;
  #cursor: string | undefined;
  #color: string | undefined;
  #background: string | undefined;
  #fontSize: number | undefined;
  #textIndent: number | undefined;
  #textTransform: string | undefined;
  #keepsSpaces: boolean | undefined;
  #generates: boolean | undefined;
  #isShifted: boolean | undefined;
  #isErased: boolean | undefined;

  constructor(element: Element, kind?: Kind) {
    if (kind?.mayGenerate === false) this.#generates = false;
    if (kind?.mayErase === false) this.#isErased = false;
    this.#element = element;
    this.#style = styleOf(element);
    this.display = this.#style.display;
  }

  get position(): string {
    return (this.#position ??= this.#style.position);
  }
  get opacity(): number {
    return (this.#opacity ??= Number(this.#style.opacity));
  }
  get overflow(): string {
    return (this.#overflow ??= this.#style.overflow);
  }
  get visible(): boolean {
    return (this.#visible ??= this.#style.visibility === 'visible');
  }
  get skipsContent(): boolean {
    return (this.#skipsContent ??= this.display !== 'inline' && this.#style.contentVisibility === 'hidden');
  }
  get cursor(): string {
    return (this.#cursor ??= this.#style.cursor);
  }
  get color(): string {
    return (this.#color ??= this.#style.color);
  }
  get background(): string {
    return (this.#background ??= this.#style.backgroundColor);
  }
  get fontSize(): number {
    return (this.#fontSize ??= parseFloat(this.#style.fontSize));
  }
  get textIndent(): number {
    return (this.#textIndent ??= parseFloat(this.#style.textIndent));
  }
  get textTransform(): string {
    return (this.#textTransform ??= this.#style.textTransform);
  }
  get keepsSpaces(): boolean {
    return (this.#keepsSpaces ??= this.#style.whiteSpaceCollapse !== 'collapse');
  }
  /** Its offsets or margins may take it off the page. */
  get isShifted(): boolean {
    const isFar = (length: string): boolean => parseFloat(length) < -100;
    const style = this.#style;
    return (this.#isShifted ??=
      this.position === 'relative'
        ? isFar(style.left) || isFar(style.top)
        : this.display === 'block' && isFar(style.marginLeft));
  }
  /** Scaled, clipped or filtered down to nothing. */
  get isErased(): boolean {
    const style = this.#style;
    return (this.#isErased ??=
      this.display !== 'inline' && ERASURE.test(`${style.transform}|${style.clipPath}|${style.filter}`));
  }
  /** It has a `::before` or an `::after`. */
  get generates(): boolean {
    const has = (pseudo: string): boolean => !/^(?:none|normal)$/.test(styleOf(this.#element, pseudo).content);
    return (this.#generates ??= has('::before') || has('::after'));
  }
  /** All that the looks of its children can depend on. */
  get legacy(): string {
    const { display, visible, cursor, color, fontSize, textIndent, textTransform, keepsSpaces } = this;
    return [display, visible, cursor, color, fontSize, textIndent, textTransform, keepsSpaces].join();
  }
}

/** The kinds of children that elements of one ancestry have. */
interface Lineage {
  readonly sheets: Sheets;
  /** Animated elements, which no selector tells of. */
  readonly animated: Set<Element | null>;
  readonly kinds: Map<string, Kind>;
}

interface Known {
  readonly look: Look;
  /** Undefined where the rules are not known, as in a shadow tree. */
  readonly lineage: Lineage | undefined;
}

/** Elements of one tag, class, inline style, set of attributes and ancestry. */
interface Kind {
  readonly shares: boolean;
  readonly mayGenerate: boolean;
  readonly mayErase: boolean;
  readonly distinguished: string;
  readonly givenVariables: string;
  usual: Known | undefined;
  readonly unusual: Map<string, Lineage>;
}

const knownNow = keptForReading<Element, Known>();

export function lookOf(element: Element): Look {
  const all = knownNow();
  return all && extentOfReading() !== 'element' ? knownOf(element, all, 0).look : new Look(element);
}

function knownOf(element: Element, all: Map<Element, Known>, climbed: number): Known {
  let known = all.get(element);
  if (known) return known;
  const parent = parentElementOf(element);
  const lineage = parent && climbed < MOST_CLIMBED ? knownOf(parent, all, climbed + 1).lineage : undefined;
  known = lineage
    ? within(lineage, element)
    : { look: new Look(element), lineage: parent ? undefined : founded(element) };
  all.set(element, known);
  return known;
}

function founded(top: Element): Lineage | undefined {
  const document = documentOf(top);
  if (top !== htmlOf(document)) return undefined;
  const elements = extentOfReading() === 'page' ? elementsIn(document).length : 0;
  const sheets = sheetsOf(document, Math.max(FEW_RULES, elements));
  if (!sheets) return undefined;
  const animated = new Set(
    fromDocument(document, 'getAnimations')().map(({ effect }) => (effect as KeyframeEffect | null)?.target ?? null),
  );
  return { sheets, animated, kinds: new Map() };
}

function within(lineage: Lineage, element: Element): Known {
  const tag = tagOf(element);
  if (shadowOf(element, tag)) return { look: new Look(element), lineage: undefined };
  const names = hasAttrs(element) ? attrNames(element) : undefined;
  let key = tag;
  let id = '';
  for (const name of names ?? []) {
    key += name === 'class' || name === 'style' ? ` ${name}=${attr(element, name)}\0` : ` ${name}`;
    if (name === 'id') id = `#${attr(element, name)?.toLowerCase()}`;
  }
  const { distinctions, generators, erasers } = lineage.sheets;
  if (id && (distinctions.has(id) || generators.has(id) || erasers.has(id))) key += id;
  let kind = lineage.kinds.get(key);
  if (!kind) lineage.kinds.set(key, (kind = kindOf(element, tag, names ?? [], id, lineage.sheets)));

  const fresh = (): Lineage => ({ ...lineage, kinds: new Map() });
  const isAnimated = lineage.animated.size > 0 && lineage.animated.has(element);
  if (isAnimated || (kind.givenVariables && matches(element, kind.givenVariables))) {
    return { look: new Look(element), lineage: fresh() };
  }
  if (kind.shares && !(kind.distinguished && matches(element, kind.distinguished))) {
    return (kind.usual ??= { look: new Look(element, kind), lineage: fresh() });
  }
  const look = new Look(element, kind);
  if (!firstElementOf(element) || look.display === 'none') return { look, lineage: undefined };
  const { legacy } = look;
  const own = kind.unusual.get(legacy) ?? fresh();
  kind.unusual.set(legacy, own);
  return { look, lineage: own };
}

function kindOf(element: Element, tag: string, names: string[], id: string, sheets: Sheets): Kind {
  const classes = attr(element, 'class')?.toLowerCase().split(/\s+/) ?? [];
  const subjects = ['*', tag, id, ...classes.map((name) => `.${name}`), ...names.map((name) => `[${name}`)];
  const distinctions = subjects.flatMap((subject) => sheets.distinctions.get(subject) ?? []);
  const selectorFor = (variables: boolean): string =>
    anyOf(
      new Set(distinctions.filter(({ setsVariables }) => setsVariables === variables).map(({ selector }) => selector)),
    );
  return {
    shares: SHARING_TAGS.has(tag) && names.every((name) => PLAIN_ATTRIBUTE.test(name)),
    mayGenerate: subjects.some((subject) => sheets.generators.has(subject)),
    mayErase: names.includes('style') || subjects.some((subject) => sheets.erasers.has(subject)),
    distinguished: selectorFor(false),
    givenVariables: selectorFor(true),
    usual: undefined,
    unusual: new Map(),
  };
}
