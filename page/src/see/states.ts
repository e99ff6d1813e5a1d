import type { NodeState } from '@dsh-bridge/protocol';
import { attr, documentOf, focusOf, hasAttr, hasAttrs, matches, parentElementOf, rootOf, tagOf } from './dom.ts';
import { CONTROL_ROLES, isEditingHost, roleOf, words } from './roles.ts';
import { visibleText } from './text.ts';
import { closestFlat, shadowOf } from './tree.ts';

export { isEditingHost };

const CHECKABLE = words('checkbox radio switch menuitemcheckbox menuitemradio option treeitem');
const NO_VALUE_TYPES = words('button checkbox image radio reset submit');
const RANGES = words('slider spinbutton progressbar meter');
const FIELDS = words('input select textarea');
const FLAGS: [attribute: string, state: NodeState][] = [
  ['aria-pressed', 'pressed'],
  ['aria-selected', 'selected'],
  ['aria-busy', 'busy'],
];

export function isDisabled(element: Element): boolean {
  if (matches(element, ':disabled')) return true;
  const says = closestFlat(element, (at) => hasAttr(at, 'aria-disabled'));
  return says !== null && attr(says, 'aria-disabled') === 'true';
}

export function isReadOnly(element: Element): boolean {
  return (element as HTMLInputElement).readOnly === true || attr(element, 'aria-readonly') === 'true';
}

/** Undefined for an element that can't be checked. */
export function checkedOf(element: Element, role = roleOf(element)): boolean | 'mixed' | undefined {
  const { type, checked, indeterminate } = element as HTMLInputElement;
  if (tagOf(element) === 'input' && (type === 'checkbox' || type === 'radio')) {
    return indeterminate && type === 'checkbox' ? 'mixed' : checked;
  }
  if (!CHECKABLE.has(role)) return undefined;
  const said = attr(element, 'aria-checked');
  if (said === null && (role === 'option' || role === 'treeitem')) return undefined;
  return said === 'mixed' ? 'mixed' : said === 'true';
}

/** What a control holds, unmasked. A list gives the labels of its chosen options. */
export function valueOf(element: Element, role = roleOf(element)): string | undefined {
  const tag = tagOf(element);
  const input = element as HTMLInputElement;
  if (tag === 'select')
    return Array.from((element as HTMLSelectElement).selectedOptions, ({ label }) => label).join(', ');
  if (tag === 'input' && input.type === 'file') return Array.from(input.files ?? [], ({ name }) => name).join(', ');
  if (tag === 'input' || tag === 'textarea') return NO_VALUE_TYPES.has(input.type) ? undefined : input.value;
  if (RANGES.has(role)) {
    const native = hasAttr(element, 'value') ? String(input.value ?? attr(element, 'value')) : undefined;
    return attr(element, 'aria-valuetext') ?? attr(element, 'aria-valuenow') ?? native;
  }
  const showsValue = role === 'textbox' || role === 'searchbox' || role === 'combobox' || isEditingHost(element);
  return showsValue ? visibleText(element) : undefined;
}

export function statesOf(element: Element, tag: string, role: string): NodeState[] {
  const states: NodeState[] = [];
  const isControl = CONTROL_ROLES.has(role);
  if (!isControl && !hasAttrs(element)) return states;
  if (isControl ? looksDisabled(element) : attr(element, 'aria-disabled') === 'true') states.push('disabled');
  if (isControl && role !== 'link') states.push(...controlStates(element, tag, role));
  for (const [attribute, state] of FLAGS) if (attr(element, attribute) === 'true') states.push(state);
  if (tag === 'option' && (element as HTMLOptionElement).selected && !states.includes('selected'))
    states.push('selected');
  if (!/^(?:false)?$/.test(attr(element, 'aria-current') ?? '')) states.push('current');
  const expanded =
    tag === 'summary' ? String(hasAttr(parentElementOf(element) ?? element, 'open')) : attr(element, 'aria-expanded');
  if (expanded === 'true' || expanded === 'false') states.push(expanded === 'true' ? 'expanded' : 'collapsed');
  if (role.endsWith('dialog') && matches(element, ':modal,[aria-modal=true]')) states.push('modal');
  if (isControl && isFocused(element)) states.push('focused');
  return states;
}

/** As `isDisabled`, but with the browser's own search, which is quick enough for every link of a long page. */
function looksDisabled(element: Element): boolean {
  return matches(element, ':disabled,[aria-disabled=true],[aria-disabled=true] :not([aria-disabled=false])');
}

function controlStates(element: Element, tag: string, role: string): NodeState[] {
  const states: NodeState[] = [];
  const checked = checkedOf(element, role);
  if (checked) states.push(checked === 'mixed' ? 'mixed' : 'checked');
  if (role === 'button' && tag !== 'input') return states;
  const isField = FIELDS.has(tag);
  if (isReadOnly(element)) states.push('readonly');
  if ((isField && hasAttr(element, 'required')) || attr(element, 'aria-required') === 'true') states.push('required');
  const saysInvalid = !/^(?:false)?$/.test(attr(element, 'aria-invalid') ?? '');
  // An empty required field is not wrong until someone has tried to send it.
  const { validity, willValidate } = element as HTMLInputElement;
  const isRefused =
    isField && willValidate && !validity.valid && (!validity.valueMissing || matches(element, ':user-invalid'));
  if (saysInvalid || isRefused) states.push('invalid');
  return states;
}

function isFocused(element: Element): boolean {
  const active = focusOf(documentOf(element));
  if (active === element) return true;
  return active !== null && shadowOf(active) !== null && rootOf(element).activeElement === element;
}
