// What an element is worth in a listing, and how it is said.
import { type NodeState, type PageNode, PROSE_CLIP_CHARS, SECRET_MASK } from '@dsh-bridge/protocol';
import { isSecretField } from '../secrets/fields.ts';
import { clip, maskText } from '../secrets/mask.ts';
import { attr, hasAttr, queryFirst, tagOf, textOf } from './dom.ts';
import { nameOf } from './names.ts';
import { CONTROL_ROLES, roleOf } from './roles.ts';
import { statesOf, valueOf } from './states.ts';
import { isVisible } from './visibility.ts';

const LISTED_OPTIONS = 12;
const OPTION_CHARS = 60;
/** Clipping saves nothing unless it drops more than the note that says so. */
const CLIP_SLACK = 40;

/** A node before it is masked, clipped and given a handle. */
export interface Entry {
  readonly element: Element;
  depth: number;
  role: string;
  name: string;
  actionable: boolean;
  value?: string | undefined;
  states?: NodeState[] | undefined;
  options?: string[] | undefined;
  context?: string | undefined;
}

/** The checkbox, radio or file input that is not drawn at all, and that this label stands in for. */
export function controlBehind(element: Element): Element | undefined {
  const control = tagOf(element) === 'label' ? (element as HTMLLabelElement).control : null;
  const isSwitchable = control && /^(?:checkbox|radio|file)$/.test((control as HTMLInputElement).type);
  return isSwitchable && !isVisible(control) ? control : undefined;
}

export function entryOf(element: Element, role = roleOf(element), tag = tagOf(element)): Entry {
  const control = tag === 'label' ? controlBehind(element) : undefined;
  if (control) return { ...entryOf(control), element };
  const states = statesOf(element, tag, role);
  const entry: Entry = {
    element,
    depth: 0,
    role,
    name: nameOf(element, role),
    actionable: CONTROL_ROLES.has(role),
    states,
  };
  if (role === 'link' || (role === 'button' && tag !== 'input')) return entry;
  entry.value = valueOf(element, role);
  if (isSecretField(element)) {
    entry.value &&= SECRET_MASK;
    states.push('secret');
  }
  if (tag === 'select') entry.options = choicesOf(element as HTMLSelectElement);
  if (tag === 'input') noteInputKind(entry, element as HTMLInputElement);
  return entry;
}

function choicesOf(select: HTMLSelectElement): string[] {
  return [...select.options].filter((option) => !option.disabled && !option.hidden).map(({ label }) => label);
}

const VALUE_FORMATS = new Map([
  ['date', 'YYYY-MM-DD'],
  ['time', 'HH:MM'],
  ['datetime-local', 'YYYY-MM-DDTHH:MM'],
  ['month', 'YYYY-MM'],
  ['week', 'YYYY-Www'],
  ['file', 'file input'],
  ['color', 'color input'],
]);

/** No role tells that a field takes a date or a file, and an agent can't fill it without knowing. */
function noteInputKind(entry: Entry, input: HTMLInputElement): void {
  if (!entry.value || input.type === 'color') entry.context = VALUE_FORMATS.get(input.type);
}

/** The best that can be said of a control or picture that has no name: what its icon or its author calls it. */
export function hintOf(element: Element): string | undefined {
  const icon = queryFirst(element, 'svg,i,img,[class*=icon]');
  for (const source of [element, icon]) {
    if (!source) continue;
    const use = queryFirst(source, 'use');
    const hint =
      attr(source, 'data-icon') ??
      attr(source, 'data-testid') ??
      (source === icon ? (attr(source, 'aria-label') ?? attr(source, 'alt')) : attr(source, 'name')) ??
      (use && (attr(use, 'href') ?? attr(use, 'xlink:href'))?.split('#')[1]) ??
      iconClass(source);
    if (hint) return hint;
  }
  const path = hasAttr(element, 'href') ? attr(element, 'href')?.replace(/^#$|^javascript:.*/, '') : undefined;
  return (icon && textOf(icon).trim()) || path || attr(element, 'id')?.match(/^[a-z][a-z_-]{2,30}$/i)?.[0];
}

function iconClass(element: Element): string | undefined {
  const names = (attr(element, 'class') ?? '').matchAll(
    /(?:^|[\s-])(?:fa|bi|mdi|ti|pi|lucide|[a-z]*icon)-([a-z][a-z-]+)/g,
  );
  return Array.from(names, ([, name]) => name).find(
    (name) => !/^(?:solid|regular|fw|[a-z]{2}|only|button|wrapper)$/.test(name ?? ''),
  );
}

/** An entry as it leaves the page. Masking comes before clipping, which could cut a secret past recognition. */
export function toNode(entry: Entry, handle: string | undefined, whole: boolean): PageNode {
  const node: PageNode = { role: entry.role };
  const shorten = (text: string): string => {
    const masked = maskText(text);
    if (whole || masked.length <= PROSE_CLIP_CHARS + CLIP_SLACK) return masked.toWellFormed();
    const kept = clip(masked, PROSE_CLIP_CHARS);
    node.clipped = (node.clipped ?? 0) + masked.length - kept.length;
    return kept;
  };
  if (entry.depth > 0) node.depth = Math.min(entry.depth, 1000);
  if (entry.name) node.name = shorten(entry.name);
  if (handle) node.handle = handle;
  if (entry.actionable) node.actionable = true;
  if (entry.value) node.value = shorten(entry.value);
  if (entry.states?.length) node.states = entry.states;
  if (entry.context) node.context = clip(maskText(entry.context), PROSE_CLIP_CHARS);
  if (entry.options?.length) {
    node.options = entry.options
      .slice(0, whole ? 50 : LISTED_OPTIONS)
      .map((label) => clip(maskText(label), OPTION_CHARS));
    if (entry.options.length > node.options.length) node.moreOptions = entry.options.length - node.options.length;
  }
  return node;
}
