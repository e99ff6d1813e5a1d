// Names by the Accessible Name Computation and HTML-AAM.
import { isSecretField } from '../secrets/fields.ts';
import {
  attr,
  childrenOf,
  firstElementOf,
  hasAttr,
  isElement,
  isText,
  queryAll,
  referencedBy,
  tagOf,
  textOf,
} from './dom.ts';
import { generatedText } from './generated.ts';
import { labelsOf } from './labels.ts';
import { type Look, lookOf } from './looks.ts';
import { roleOf, words } from './roles.ts';
import { closestFlat, flatChildren, isOwnUi, shadowOf } from './tree.ts';

export const NAMED_BY_CONTENT = words(`button cell checkbox columnheader comment gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem`);
const RANGE_ROLES = words('meter progressbar scrollbar slider spinbutton');
/** What a tree item or menu item opens is not part of its name. */
const NESTED_ROLES = words('menu menubar tree treegrid');
const NO_TEXT = words('script style noscript template head iframe video audio object desc title');
const CAPTION_TAGS = new Map([
  ['fieldset', 'legend'],
  ['figure', 'figcaption'],
  ['table', 'caption'],
  ['svg', 'title'],
]);
const DEFAULT_LABELS = new Map([
  ['submit', 'Submit'],
  ['reset', 'Reset'],
]);
/** Content nested deeper adds nothing to a name, which keeps the recursion within the stack. */
const MAX_DEPTH = 400;

interface Naming {
  readonly target: Element;
  readonly visited: Set<Element>;
  /** Inside an `aria-labelledby` reference, where no further one is followed. */
  readonly referenced: boolean;
  /** Inside a label that is itself hidden, all of whose content counts. */
  readonly withHidden: boolean;
}

/** Collapses ASCII white space, as the standard asks; a no-break space is text. */
export function collapse(text: string): string {
  return /[\t\n\f\r]| {2}|^ | $/.test(text) ? text.replace(/[ \t\n\f\r]+/g, ' ').replace(/^ | $/g, '') : text;
}

function isBlank(text: string | null): boolean {
  return !text || !/[^ \t\n\f\r]/.test(text);
}

function filled(text: string | null): string | undefined {
  return text === null || isBlank(text) ? undefined : text;
}

/** The accessible name, unmasked. */
export function nameOf(element: Element, role = roleOf(element)): string {
  const naming: Naming = { target: element, visited: new Set([element]), referenced: false, withHidden: false };
  const tag = tagOf(element);
  const name =
    fromReferences(element, naming, 0) ??
    filled(attr(element, 'aria-label')) ??
    fromMarkup(element, tag, role, naming, 0) ??
    (NAMED_BY_CONTENT.has(role) || tag === 'summary'
      ? filled(fromContent(element, lookOf(element), naming, 0))
      : undefined) ??
    (role === 'none' ? undefined : filled(attr(element, 'title'))) ??
    attr(element, 'placeholder') ??
    attr(element, 'aria-placeholder');
  return collapse(name ?? '');
}

function isHidden(element: Element): boolean {
  const isGone = (at: Element): boolean => attr(at, 'aria-hidden') === 'true' || lookOf(at).display === 'none';
  return !lookOf(element).visible || closestFlat(element, isGone) !== null;
}

function fromReferences(element: Element, naming: Naming, depth: number): string | undefined {
  if (naming.referenced || !hasAttr(element, 'aria-labelledby')) return undefined;
  const parts = referencedBy(element, 'aria-labelledby').map((label) => {
    const inner = { ...naming, visited: new Set([label]), referenced: true, withHidden: isHidden(label) };
    naming.visited.add(label);
    return contribution(label, lookOf(label), inner, depth + 1);
  });
  return filled(parts.join(' '));
}

/** What an element adds to the name of another. */
function contribution(element: Element, look: Look, naming: Naming, depth: number): string {
  if (!naming.withHidden && !look.visible) return fromContent(element, look, naming, depth);
  const tag = tagOf(element);
  const role = roleOf(element, tag);
  const own =
    fromReferences(element, naming, depth) ??
    (element === naming.target ? undefined : embeddedValue(element, tag, role)) ??
    (tag === 'slot' ? undefined : filled(attr(element, 'aria-label'))) ??
    fromMarkup(element, tag, role, naming, depth);
  if (own !== undefined) return look.display === 'inline' && tag !== 'img' && tag !== 'svg' ? own : ` ${own} `;
  const content = fromContent(element, look, naming, depth);
  return isBlank(content) && role !== 'none' ? (filled(attr(element, 'title')) ?? content) : content;
}

function embeddedValue(element: Element, tag: string, role: string): string | undefined {
  const { value } = element as HTMLInputElement;
  const isField = tag === 'input' || tag === 'textarea';
  if (isField && isSecretField(element)) return '';
  if (RANGE_ROLES.has(role))
    return attr(element, 'aria-valuetext') ?? attr(element, 'aria-valuenow') ?? String(value ?? '');
  if (role === 'textbox' || role === 'searchbox') return isField ? value : textOf(element);
  if (role !== 'combobox' && role !== 'listbox') return undefined;
  if (isField) return value;
  if (tag === 'select')
    return Array.from((element as HTMLSelectElement).selectedOptions, ({ label }) => label).join(' ');
  const chosen = Array.from(queryAll(element, '[aria-selected=true]'), (option) => textOf(option));
  return chosen.length > 0 || role === 'listbox' ? chosen.join(' ') : textOf(element);
}

function fromMarkup(element: Element, tag: string, role: string, naming: Naming, depth: number): string | undefined {
  if (role === 'none') return undefined;
  const read = (label: Element): string => {
    if (naming.visited.has(label)) return '';
    naming.visited.add(label);
    return contribution(label, lookOf(label), { ...naming, withHidden: isHidden(label) }, depth + 1);
  };
  const labels = labelsOf(element, tag);
  const labelled = labels.length > 0 ? filled(labels.map(read).join(' ')) : undefined;
  if (labelled) return labelled;
  if (tag === 'input') return buttonLabel(element as HTMLInputElement);
  if (tag === 'img' || tag === 'area') return filled(attr(element, 'alt'));
  if (tag === 'option' || tag === 'optgroup') return filled(attr(element, 'label'));
  const captionTag = CAPTION_TAGS.get(tag) ?? ('ownerSVGElement' in element ? 'title' : undefined);
  const caption = captionTag && [...childrenOf(element)].find((child) => tagOf(child) === captionTag);
  if (!caption) return undefined;
  return filled(captionTag === 'title' ? textOf(caption) : read(caption));
}

function buttonLabel(input: HTMLInputElement): string | undefined {
  const { type } = input;
  if (type === 'image')
    return filled(attr(input, 'alt')) ?? filled(attr(input, 'value')) ?? filled(input.title) ?? 'Submit';
  if (type !== 'button' && !DEFAULT_LABELS.has(type)) return undefined;
  return filled(attr(input, 'value')) ?? DEFAULT_LABELS.get(type);
}

function fromContent(element: Element, look: Look, naming: Naming, depth: number): string {
  if (depth > MAX_DEPTH) return '';
  const showsText = naming.withHidden || look.visible;
  let text = '';
  for (const child of contentOf(element)) {
    if (typeof child === 'string' || isText(child)) {
      text += showsText ? transformed(typeof child === 'string' ? child : child.data, look.textTransform) : '';
    } else if (isElement(child)) text += fromChild(child, naming, depth + 1);
  }
  return showsText && look.generates
    ? generatedText(element, '::before') + text + generatedText(element, '::after')
    : text;
}

function contentOf(element: Element): (Node | string)[] {
  const tag = tagOf(element);
  if (tag === 'textarea') return [];
  if (tag === 'details' && !hasAttr(element, 'open'))
    return flatChildren(element).filter((child) => isElement(child) && tagOf(child) === 'summary');
  const isLeaf = !firstElementOf(element) && tag !== 'slot' && !shadowOf(element, tag);
  const children = isLeaf ? [textOf(element)] : flatChildren(element);
  return hasAttr(element, 'aria-owns') ? [...children, ...referencedBy(element, 'aria-owns')] : children;
}

function fromChild(child: Element, naming: Naming, depth: number): string {
  const tag = tagOf(child);
  if (tag === 'br') return ' ';
  if (tag === 'wbr' || naming.visited.has(child) || NO_TEXT.has(tag) || isOwnUi(child)) return '';
  const look = lookOf(child);
  const { display } = look;
  if (!naming.withHidden && (display === 'none' || attr(child, 'aria-hidden') === 'true')) return '';
  const role = attr(child, 'role');
  if (
    role &&
    !naming.referenced &&
    (NESTED_ROLES.has(role) || (role === 'group' && roleOf(naming.target) === 'treeitem'))
  ) {
    return '';
  }
  naming.visited.add(child);
  const text = contribution(child, look, naming, depth);
  return display === 'inline' || display === 'contents' ? text : ` ${text} `;
}

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase()) : text;
}
