// Once an element's content is listed, folds it into as few lines as say the same.
import { attr, parentOf } from './dom.ts';
import type { Entry } from './entries.ts';
import { hintOf } from './hints.ts';
import { CELL_ROLES, words } from './roles.ts';

/** Their text is their name, when it is all that they hold. */
const MESSAGES = words('alert status tooltip');
const SHORT_TEXT = 3;

function isGestured({ states }: Entry): boolean {
  return states !== undefined && (states.includes('clickable') || states.includes('draggable'));
}

/** Whether `tidy` may change the entry or its content, which must then stay in one part. */
export function mayTidy(entry: Entry): boolean {
  return entry.role === 'row' || CELL_ROLES.has(entry.role) || MESSAGES.has(entry.role) || isGestured(entry);
}

/** Tidies the entry at `index`, whose content is all that follows it. */
export function tidy(entries: Entry[], index: number): void {
  const entry = entries[index] as Entry;
  if (entry.role === 'row') return;
  const inside = entries.slice(index + 1);
  const [first] = inside;
  if (isGestured(entry) && !CELL_ROLES.has(entry.role)) {
    if (isMereWrapper(entry, inside)) return unwrap(entries, index);
    if (entry.name) return;
    if (!first) entry.hint ??= hintOf(entry.element);
    else if (first.role === 'text' || (first.role === 'image' && inside.length === 1)) {
      entry.name = first.name;
      entries.splice(index + 1, 1);
    }
  } else if (!entry.name && inside.every(({ role }) => role === 'text')) {
    entry.name = inside.map(({ name }) => name).join(' ');
    entries.length = index + 1;
  }
}

/** Kits put a pointer cursor on the box around a control, and draw a dropdown's choice beside its empty input. */
function isMereWrapper(wrapper: Entry, inside: Entry[]): boolean {
  if (wrapper.states?.some((state) => state !== 'clickable')) return false;
  const controls = inside.filter(({ actionable }) => actionable);
  return controls.length > 0 && (controls.length === inside.length || dropdownAmong(controls) !== undefined);
}

function dropdownAmong(controls: Entry[]): Entry | undefined {
  const [only] = controls;
  return controls.length === 1 && only?.role === 'combobox' && !only.value && !only.options ? only : undefined;
}

function unwrap(entries: Entry[], index: number): void {
  const [wrapper, ...inside] = entries.splice(index);
  for (const entry of inside) entry.depth--;
  const dropdown = dropdownAmong(inside.filter(({ actionable }) => actionable));
  if (dropdown) {
    const shown = inside.filter(
      ({ role, element }) => role === 'text' && !attr(element, 'class')?.includes('placeholder'),
    );
    dropdown.value = shown.map(({ name }) => name).join(', ');
  }
  const kept = dropdown ? [dropdown] : inside;
  const [only] = kept;
  if (only && kept.length === 1 && !only.name) only.name = wrapper?.name ?? '';
  for (const entry of kept) append(entries, entry);
}

/** Adds an entry, unless the one before it says the same. */
export function append(entries: Entry[], entry: Entry): void {
  const previous = entries.at(-1);
  if (previous?.depth === entry.depth) {
    if (previous.role === 'text' && entry.role === 'text' && continues(previous, entry)) {
      previous.name += ` ${entry.name}`;
      return;
    }
    if (entry.role === 'text' && previous.actionable && labels(entry, previous)) return;
    if (previous.role === 'text' && labels(previous, entry)) entries.pop();
  }
  entries.push(entry);
}

/** Weekdays, line numbers and the like: tiny texts side by side. */
function continues(previous: Entry, next: Entry): boolean {
  const isShort = next.name.length <= SHORT_TEXT && /(?:^| )\S{1,3}$/.test(previous.name) && previous.name.length < 120;
  return (
    isShort &&
    !/\S{4}/.test(previous.name) &&
    previous.element !== next.element &&
    parentOf(previous.element) === parentOf(next.element)
  );
}

function labels(text: Entry, named: Entry): boolean {
  return text.name === named.name && !/^(?:text|heading|link|button|image|generic)$/.test(named.role);
}
