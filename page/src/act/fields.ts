// What kind of field an element is, and whether it took a value.
import { isElement, matches, tagOf } from '../see/dom.ts';
import { isEditingHost } from '../see/states.ts';
import { visibleText } from '../see/text.ts';
import { flatChildren, frameDocument } from '../see/tree.ts';
import { isVisible } from '../see/visibility.ts';
import { lineage } from './geometry.ts';

const TEXT_TYPES = new Set(['text', 'search', 'url', 'tel', 'email', 'password', 'number']);
const PICKER_TYPES = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'range', 'color']);
/** What masks add and take away without changing the meaning. */
const SEPARATORS = /[\s\-‐–().,/:_+%\p{Sc}\u200b\ufeff]/gu;
const MAX_SEARCHED = 2000;

export type TextControl = HTMLInputElement | HTMLTextAreaElement;

export function isTextControl(element: Element): element is TextControl {
  const tag = tagOf(element);
  return tag === 'textarea' || (tag === 'input' && TEXT_TYPES.has((element as HTMLInputElement).type));
}

/** An input whose value is picked, and which ignores inserted text. */
export function isPicker(element: Element): element is HTMLInputElement {
  return tagOf(element) === 'input' && PICKER_TYPES.has((element as HTMLInputElement).type);
}

export function isEditor(element: Element): boolean {
  const isDesigned = tagOf(element) === 'body' && (element as HTMLElement).isContentEditable;
  return isEditingHost(element) || isDesigned || Boolean((element as { editContext?: unknown }).editContext);
}

export function takesText(element: Element): boolean {
  return isTextControl(element) || isEditor(element);
}

export function textOf(field: Element): string {
  return matches(field, 'input,textarea') ? (field as TextControl).value : visibleText(field);
}

/** The control that an element stands for: itself, that of its label, one around it, or the only one inside it. */
export function controlIn(element: Element, fits: (candidate: Element) => boolean): Element | undefined {
  for (const node of lineage(element)) {
    if (fits(node)) return node;
    const control = tagOf(node) === 'label' ? (node as HTMLLabelElement).control : null;
    if (control && fits(control)) return control;
  }
  const found: Element[] = [];
  const queue = [element];
  for (const node of queue) {
    if (queue.length > MAX_SEARCHED) return undefined;
    const body = frameDocument(node)?.body;
    if (fits(node)) found.push(node);
    else queue.push(...(body ? [body] : [...flatChildren(node)].filter(isElement)));
  }
  const candidates = found.length > 1 ? found.filter(isVisible) : found;
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** Sets a value past any tracker that a framework has put on the element, so that its `input` event counts. */
export function setValue(field: TextControl, value: string): void {
  let owner: object | null = Object.getPrototypeOf(field);
  while (owner && !Object.hasOwn(owner, 'value')) owner = Object.getPrototypeOf(owner);
  Reflect.set(owner ?? field, 'value', value, field);
}

export function announceChange(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

function bare(text: string): string {
  return text.normalize('NFKC').replace(SEPARATORS, '').toLowerCase();
}

/** Is `actual` the wanted value in the page's own format? */
export function isReformatted(wanted: string, actual: string): boolean {
  if (/^-?\d*\.?\d+$/.test(wanted)) {
    const digits = actual.replace(/[^\d.,-]/g, '');
    const readings = [digits.replaceAll(',', ''), digits.replaceAll('.', '').replace(',', '.')];
    if (digits && readings.some((reading) => Number(reading) === Number(wanted))) return true;
    // Without its sign or point it is another number.
    if (/[-.]/.test(wanted)) return false;
  }
  const [want, have] = [bare(wanted), bare(actual)];
  if (want === '') return have === '' ? wanted.trim() === '' || actual !== '' : /^\+\d{1,3}\D*$/.test(actual);
  const hasCountryCode = actual.startsWith('+') && have.endsWith(want) && have.length - want.length <= 3;
  return have === want || hasCountryCode;
}

/** Editors turn marks into formatting and close brackets themselves, so only their words are compared. */
export function wordsOf(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]/gu, '')
    .toLowerCase();
}
