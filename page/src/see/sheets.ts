// What a document's style sheets may do, so that a long page need not be asked about each of its elements.
import { fromDocument } from './dom.ts';

/** The properties that a `Look` holds. */
const READ_PROPERTY =
  /^(?:all|display|float|position|opacity|transform$|clip-path|filter|overflow|visibility|content|cursor|color|background-color|font-size|text-indent|text-transform|white-space)/;
const INNERMOST_GROUP = /\([^()]*\)/;

/** A selector that tells apart elements of the same tag, class and ancestry, such as `li:hover` or `a + b`. */
export interface Distinction {
  readonly selector: string;
  /** What its subject must have: a class, else an id, else an attribute, else a tag. */
  readonly subject: string;
  /** It sets variables, through which it can restyle anything inside. */
  readonly setsVariables: boolean;
}

export interface Sheets {
  /** The selectors of all that may be fixed or sticky. The browser finds each alone quicker than all in a list. */
  readonly pinned: string[];
  /** The same for absolute. */
  readonly absolute: string[];
  readonly distinctions: Map<string, Distinction[]>;
  /** The subjects of the rules that give `content`. */
  readonly generators: Set<string>;
  /** The subjects of the rules that transform, clip or filter. */
  readonly erasers: Set<string>;
}

const known = new WeakMap<Document, { lists: CSSRuleList[]; count: number; sheets: Sheets }>();

/** Undefined if they can't be read, as when one comes from another origin, or have more than `mostRules` rules. */
export function sheetsOf(document: Document, mostRules: number): Sheets | undefined {
  try {
    const lists = [...fromDocument(document, 'styleSheets'), ...fromDocument(document, 'adoptedStyleSheets')].map(
      (sheet) => sheet.cssRules,
    );
    const count = lists.reduce((sum, list) => sum + list.length, 0);
    const last = known.get(document);
    if (count > mostRules) return undefined;
    if (last?.count === count && lists.every((list, index) => list === last.lists[index])) return last.sheets;
    const sheets = read(lists);
    known.set(document, { lists, count, sheets });
    return sheets;
  } catch {
    return undefined;
  }
}

function read(lists: CSSRuleList[]): Sheets {
  const pinned = new Set<string>();
  const absolute = new Set<string>();
  const generators = new Set<string>();
  const erasers = new Set<string>();
  const styled: [selector: string, style: CSSStyleDeclaration, isConditional: boolean][] = [];
  const visit = (rules: CSSRuleList, outer: string, isConditional: boolean): void => {
    for (const rule of rules) {
      const { selectorText, style, cssRules, styleSheet } = rule as CSSStyleRule & CSSImportRule;
      const own = selectorText?.replace(/&|:scope/g, outer ? `:is(${outer})` : '*') ?? outer;
      if (own && style) {
        const { position } = style;
        const subjects = /fixed|sticky|var|inherit/.test(position)
          ? pinned
          : position === 'absolute'
            ? absolute
            : undefined;
        if (subjects) for (const part of parts(own)) if (!part.includes('::')) subjects.add(part);
        if (style.content) for (const part of parts(own)) generators.add(subjectOf(part));
        if (style.transform || style.clipPath || style.filter)
          for (const part of parts(own)) erasers.add(subjectOf(part));
        styled.push([own, style, isConditional]);
      }
      const inner = styleSheet?.cssRules ?? cssRules;
      // Container queries and scopes depend on more than the selector says.
      if (inner?.length) visit(inner, own, isConditional || 'containerQuery' in rule || 'start' in rule);
    }
  };
  for (const list of lists) visit(list, '', false);
  let distinctions: Map<string, Distinction[]> | undefined;
  return {
    pinned: [...pinned].filter(isUsable),
    absolute: [...absolute].filter(isUsable),
    generators,
    erasers,
    get distinctions() {
      return (distinctions ??= Map.groupBy(styled.flatMap(distinctionsIn), ({ subject }) => subject));
    },
  };
}

function isUsable(selector: string): boolean {
  return CSS.supports(`selector(${selector})`);
}

/** `:is` forgives a part that this browser can't parse. */
export function anyOf(selectors: Iterable<string>): string {
  const list = [...selectors].join(',');
  return list && `:is(${list})`;
}

function distinctionsIn([selectors, style, isConditional]: [string, CSSStyleDeclaration, boolean]): Distinction[] {
  if (!isConditional && isStructural(selectors)) return [];
  const properties = [...style];
  const setsVariables = properties.some((name) => name.startsWith('--'));
  if (!setsVariables && !properties.some((name) => READ_PROPERTY.test(name))) return [];
  return parts(selectors).flatMap((part) => {
    const selector = part.replace(/(^|[ >+~])?::(?:before|after)$/, (_, lead?: string) =>
      lead === undefined ? '' : `${lead}*`,
    );
    // There is only one root, so there is none to tell it from.
    const isPlain =
      /^(?::root|html)(?::not\([^)]*\)|\[[^\]]*\])*$/.test(selector) || (!isConditional && isStructural(selector));
    return isPlain || selector.includes('::') ? [] : { selector, subject: subjectOf(selector), setsVariables };
  });
}

/** Whether it asks only for the tags, classes and attribute names of an element and its ancestors. */
function isStructural(selector: string): boolean {
  return !/[:[+~#]/.test(selector.replace(/\\.|:(?:not|is|where)\(|\[[\w-]+\]/g, ''));
}

/** The selector with its escapes, strings and groups blanked, so that what is left can be split. */
function skeleton(selector: string): string {
  const blank = (text: string): string => '%'.repeat(text.length);
  let bare = selector.replace(/\\[\da-f]{1,6} ?|\\./gi, blank).replace(/"[^"]*"|[~|^$*]?=(?=")/g, blank);
  while (INNERMOST_GROUP.test(bare)) bare = bare.replace(INNERMOST_GROUP, (group) => '!'.repeat(group.length));
  return bare;
}

function parts(selectors: string): string[] {
  if (!selectors.includes(',')) return [selectors];
  let start = 0;
  return skeleton(selectors)
    .split(',')
    .map(({ length }) => selectors.slice(start, (start += length + 1) - 1).trim());
}

function subjectOf(selector: string): string {
  const compound =
    skeleton(selector)
      .split(/[ >+~](?![^[]*\])/)
      .at(-1) ?? '';
  const escaped = selector.slice(-compound.length);
  const named = /\.[^.#:[]+/.exec(compound) ?? /#[^.#:[]+/.exec(compound);
  const name = named && escaped.slice(named.index, named.index + named[0].length);
  if (name && !/\\[\da-f]/i.test(name)) return name.replace(/\\(.)/g, '$1').toLowerCase();
  return (/\[[\w-]+(?=[\]%])/.exec(compound) ?? /^[\w-]+(?![\w|%-])/.exec(compound))?.[0].toLowerCase() ?? '*';
}
