// Fill and type.
import type { FillAction, Target, TypeAction } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import { isSecretField } from '../secrets/fields.ts';
import { attr, documentOf, isConnected, matches } from '../see/dom.ts';
import { isReadOnly } from '../see/states.ts';
import { showsText } from '../see/text.ts';
import { activeElement } from '../see/tree.ts';
import { nextFrame } from '../wait/clock.ts';
import {
  announceChange,
  controlIn,
  isPicker,
  isReformatted,
  isTextControl,
  setValue,
  takesText,
  textOf,
  wordsOf,
  type TextControl,
} from './fields.ts';
import { moveFocusTo } from './focus.ts';
import { focusedElement, sendKeys, takeFocus } from './keyboard.ts';
import { chord, strokesOf, TO_THE_END } from './keys.ts';
import { fieldSpot, isStandIn } from './ready.ts';
import { select } from './select.ts';
import { isDrawnSlider, slideTo } from './slider.ts';
import type { Step } from './step.ts';

/** Longer text is inserted at once, as keys would outlast the call. */
const MAX_KEYS = 1000;
/** The browser inserts text a line at a time, and takes seconds over a long one. */
const MAX_INSERTED_LINES = 100;
/** An editor may draw only part of a long text, so its end is what is looked for. */
const TAIL = 40;
const FORMATS: Record<string, string> = {
  date: '2031-03-09',
  time: '18:30',
  'datetime-local': '2031-03-09T18:30',
  month: '2031-03',
  week: '2031-W10',
  color: '#3366cc',
  number: '12.5',
};

interface Entry {
  text: string;
  byKey: boolean;
  /** Where the text goes. */
  place: 'replace' | 'end' | 'caret';
}

interface Entered {
  before: string;
  wanted: string;
  /** Every field that had the focus for a key. */
  typedInto: Element[];
}

function readyField(step: Step, target: Target | undefined): Promise<Element> {
  return step.whenReady(async () => {
    const found = target ? step.locate(target) : focusedElement(step);
    const fits = (node: Element): boolean =>
      takesText(node) || isPicker(node) || matches(node, 'select') || isDrawnSlider(node);
    const field = target ? controlIn(found, fits) : fits(found) ? found : undefined;
    if (!field && !target) {
      throw new EngineError('input_not_applied', 'No text field has the focus.', { hint: 'Give `type` a target.' });
    }
    if (!field && isReadOnly(found)) throw step.refusal('element_disabled', found, 'is read-only');
    if (!field)
      throw step.refusal(
        'invalid_value',
        found,
        'takes no text',
        'Target a text field, or use `click`, `check` or `press`.',
      );
    const spot = fieldSpot(step, field);
    if (isReadOnly(field)) throw step.refusal('element_disabled', field, 'is read-only');
    await step.input.reach(spot);
    return field;
  });
}

export async function fill(step: Step, action: FillAction): Promise<void> {
  const field = await readyField(step, action.target);
  if (matches(field, 'select')) return select(step, { kind: 'select', target: action.target, values: [action.value] });
  if (isPicker(field)) return pick(step, field, action.value);
  if (isDrawnSlider(field)) return slideTo(step, field, action.value);
  if (matches(field, 'input[type=number i]')) checkFormat(step, field as HTMLInputElement, action.value);
  const limit = isTextControl(field) ? field.maxLength : -1;
  if (limit >= 0 && action.value.length > limit) {
    const problem = `takes at most ${limit} characters, not ${action.value.length}, and was left as it was`;
    throw step.refusal('input_not_applied', field, problem, 'Shorten the value; for a row of boxes, use `type`.');
  }
  return enter(step, field, { text: action.value, byKey: false, place: 'replace' });
}

export async function type(step: Step, action: TypeAction): Promise<void> {
  const field = await readyField(step, action.target);
  if (matches(field, 'select')) throw step.refusal('invalid_value', field, 'takes no text', 'Use `select`.');
  if (isPicker(field)) return pick(step, field, action.text);
  if (isDrawnSlider(field)) return slideTo(step, field, action.text);
  const place = action.replace ? 'replace' : action.target ? 'end' : 'caret';
  return enter(step, field, { text: action.text, byKey: action.text.length <= MAX_KEYS, place });
}

/** Gives the value as the input would keep it. A spare input is tried, so that a bad value destroys nothing. */
function checkFormat(step: Step, field: HTMLInputElement, value: string): string {
  const spare = documentOf(field).createElement('input');
  for (const name of ['type', 'min', 'max', 'step']) spare.setAttribute(name, attr(field, name) ?? '');
  spare.value = value.trim();
  const kept = spare.value;
  if (field.type === 'range') {
    if (value.trim() !== '' && Number(kept) === Number(value)) return kept;
    const range = `${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
    throw step.refusal('invalid_value', field, `goes from ${range}, so it can not be ${quote(value)}`);
  }
  if (field.type === 'color' ? kept === value.trim().toLowerCase() : kept !== '' || value === '') return kept;
  throw step.refusal('invalid_value', field, `takes a valid ${field.type}, written like ${FORMATS[field.type]}`);
}

async function pick(step: Step, field: HTMLInputElement, value: string): Promise<void> {
  const wanted = checkFormat(step, field, value);
  step.begin(field);
  moveFocusTo(field);
  setValue(field, wanted);
  announceChange(field);
  await step.settle();
  const kept = step.successorOf(field, true);
  if (kept.value !== wanted) throw notApplied(step, kept);
}

/** A mask that shows its blanks, as in `(555) ___-____`, goes on at the first of them. */
function endOf(value: string): number {
  return value.includes('__') && !/\p{L}/u.test(value) ? value.indexOf('_') : value.length;
}

async function placeCaret(step: Step, field: Element, place: Entry['place']): Promise<void> {
  if (place === 'caret') return;
  const selection = documentOf(field).getSelection();
  if (isTextControl(field) && !isStandIn(field)) {
    field.select();
    // Email and number inputs have no selection range of their own to set.
    if (place === 'end' && field.selectionStart === null) selection?.modify('move', 'forward', 'documentboundary');
    else if (place === 'end') field.setSelectionRange(endOf(field.value), endOf(field.value));
    return;
  }
  // An editor keeps its own selection: it takes a frame to follow the focus, and knows its keys best.
  await nextFrame();
  await sendKeys(step, field, () => step.input.press([chord(place === 'replace' ? 'Mod+a' : TO_THE_END)]));
  await nextFrame();
}

async function enter(step: Step, target: Element, entry: Entry): Promise<void> {
  const { text, byKey, place } = entry;
  step.begin(target);
  const field = takeFocus(step, target);
  const before = textOf(field);
  await placeCaret(step, field, place);
  const wanted = isTextControl(field) ? valueAfter(field, entry) : text;
  const typedInto = new Set([field]);
  const doc = documentOf(field);
  const onKey = (): void => void typedInto.add(activeElement(doc) ?? field);
  doc.addEventListener('keydown', onKey, true);
  try {
    if (!byKey && text.split('\n', MAX_INSERTED_LINES).length === MAX_INSERTED_LINES && paste(field, text, wanted)) {
      await nextFrame();
    } else if (text !== '') {
      await sendKeys(step, field, () => (byKey ? step.input.press(strokesOf(text)) : step.input.insertText(text)));
    } else if (place === 'replace' && (before !== '' || isStandIn(field))) {
      await sendKeys(step, field, () => step.input.press([chord('Backspace')]));
    }
  } finally {
    doc.removeEventListener('keydown', onKey, true);
  }
  await step.settle();

  checkEntered(step, step.successorOf(field, true), entry, {
    before,
    wanted,
    typedInto: [...typedInto].filter(isConnected),
  });
}

function checkEntered(step: Step, field: Element, entry: Entry, { before, wanted, typedInto }: Entered): void {
  const after = textOf(field);
  if (!isTextControl(field)) {
    if (!editorTook(field, entry, before, after)) throw notApplied(step, field);
  } else if (after !== wanted && !controlTook(field, entry, wanted, typedInto)) {
    throw notApplied(step, field);
  } else if (after !== wanted && after !== '' && typedInto.length <= 1 && !isSecretField(field) && !isStandIn(field)) {
    step.note = `The page made it ${quote(after)}.`;
  }
}

/** False if the field does not take text this way. */
function paste(field: Element, text: string, wanted: string): boolean {
  if (isTextControl(field) && !isStandIn(field)) {
    if (field.maxLength >= 0 && wanted.length > field.maxLength) return false;
    setValue(field, wanted);
    announceChange(field);
    return true;
  }
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return !field.dispatchEvent(
    new ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true, clipboardData }),
  );
}

function valueAfter(field: TextControl, { text, byKey }: Entry): string {
  const { value, selectionStart, selectionEnd } = field;
  const lineBreak = matches(field, 'textarea') ? '\n' : byKey ? '' : ' ';
  const inserted = text.replace(/\r\n?|\n/g, lineBreak);
  if (selectionStart !== null) return value.slice(0, selectionStart) + inserted + value.slice(selectionEnd ?? 0);
  return documentOf(field).getSelection()?.toString() ? inserted : value + inserted;
}

/** The ways in which a field may rightly hold something other than what was entered. */
function controlTook(field: TextControl, { text, byKey }: Entry, wanted: string, typedInto: Element[]): boolean {
  const { value, selectionStart, selectionEnd } = field;
  if (isReformatted(wanted, value)) return true;
  const completedInline = selectionStart === wanted.length && selectionEnd === value.length;
  if (completedInline && wanted !== '' && value.toLowerCase().startsWith(wanted.toLowerCase())) return true;
  if (typedInto.length > 1) return isReformatted(wanted, typedInto.map(textOf).join(''));
  // Enter sends a message and a comma makes a tag, and either empties the field.
  if (byKey && /[\r\n]/.test(text) && (value === '' || isReformatted(text.split(/[\r\n]/).at(-1) ?? '', value)))
    return true;
  const lastWord = text.match(/[\p{L}\p{N}]+/gu)?.at(-1);
  const movedIntoPage = isStandIn(field) || (value === '' && /[,; ]$/.test(text));
  return movedIntoPage && (lastWord === undefined || showsText(documentOf(field), lastWord));
}

function editorTook(field: Element, { text, byKey, place }: Entry, before: string, after: string): boolean {
  const [wanted, had, has] = [wordsOf(text), wordsOf(before), wordsOf(after)];
  if ((field as { editContext?: unknown }).editContext && after === '') {
    return showsText(documentOf(field), text.match(/[\p{L}\p{N}]+/gu)?.at(-1) ?? '');
  }
  if (!isConnected(field) || (byKey && /[\r\n]$/.test(text) && has === '')) return true;
  const isShown = has.includes(wanted) || (text.length > MAX_KEYS && has.includes(wanted.slice(-TAIL)));
  if (place !== 'replace') return isShown && (after !== before || text.trim() === '');
  return isShown && (had === '' || wanted.includes(had) || !has.includes(had));
}

function notApplied(step: Step, field: Element): EngineError {
  const held = textOf(field);
  const holds = isSecretField(field) ? `${held.length} characters` : quote(held);
  return step.refusal('input_not_applied', field, `did not keep the value; it holds ${holds}`);
}
