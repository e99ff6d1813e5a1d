// What an element is worth in a listing, and how it is said.
import { type NodeState, type PageNode, PROSE_CLIP_CHARS, SECRET_MASK } from '@dsh-bridge/protocol';
import { isSecretField } from '../secrets/fields.ts';
import { clip, maskText, shortened } from '../secrets/mask.ts';
import { tagOf } from './dom.ts';
import { formatOf } from './hints.ts';
import { labelsOf } from './labels.ts';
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
  hint?: string | undefined;
}

/** The checkbox, radio or file input that is not drawn at all, and that this label stands in for. */
export function controlBehind(element: Element): Element | undefined {
  const control = tagOf(element) === 'label' ? (element as HTMLLabelElement).control : null;
  const isSwitchable = control && /^(?:checkbox|radio|file)$/.test((control as HTMLInputElement).type);
  return isSwitchable && !isVisible(control) ? control : undefined;
}

/** The label that is listed for a control that is not drawn; else the control. */
export function standInFor(control: Element): Element {
  return (
    (tagOf(control) === 'input' && labelsOf(control).find((label) => controlBehind(label) && isVisible(label))) ||
    control
  );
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
  if (!entry.value && (tag === 'input' || tag === 'textarea'))
    entry.hint = formatOf(element as HTMLInputElement, entry.name);
  return entry;
}

function choicesOf(select: HTMLSelectElement): string[] {
  return [...select.options].filter((option) => !option.disabled && !option.hidden).map(({ label }) => label);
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
  if (entry.hint) node.hint = shortened(entry.hint, OPTION_CHARS);
  if (entry.options?.length) {
    node.options = entry.options
      .slice(0, whole ? 50 : LISTED_OPTIONS)
      .map((label) => clip(maskText(label), OPTION_CHARS));
    if (entry.options.length > node.options.length) node.moreOptions = entry.options.length - node.options.length;
  }
  return node;
}
