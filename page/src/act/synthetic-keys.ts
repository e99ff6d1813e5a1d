// Key events made by script. The browser does nothing in answer to these, so its commonest answers are done here.
import { documentOf, matches, queryAll, realmOf } from '../see/dom.ts';
import { isInert, isVisible } from '../see/visibility.ts';
import { isTextControl, setValue, takesText } from './fields.ts';
import { moveFocusTo } from './focus.ts';
import type { Key, Keystroke } from './keys.ts';

const COMMANDS: Record<string, string> = {
  insertText: 'insertText',
  insertLineBreak: 'insertLineBreak',
  insertParagraph: 'insertParagraph',
  deleteContentBackward: 'delete',
  deleteContentForward: 'forwardDelete',
  historyUndo: 'undo',
};
const CARET_MOVES: Record<string, [direction: string, unit: string]> = {
  ArrowLeft: ['left', 'character'],
  ArrowRight: ['right', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
};
const TABBABLE = 'a[href],button,input,select,textarea,summary,iframe,[tabindex],[contenteditable]';
const BUTTONS = 'button,summary,input:is([type=button],[type=submit],[type=reset],[type=image])';

export function edit(field: Element, inputType: string, data: string | null = null): void {
  if (!takesText(field)) return;
  const { InputEvent } = realmOf(field);
  const init = { inputType, data, bubbles: true, composed: true };
  if (!field.dispatchEvent(new InputEvent('beforeinput', { ...init, cancelable: true }))) return;
  if (documentOf(field).execCommand(COMMANDS[inputType] ?? '', false, data ?? undefined)) return;
  // A browser may refuse editing commands in a window that lacks the focus.
  if (!isTextControl(field) || field.readOnly || data === null) return;
  const { value, selectionStart, selectionEnd } = field;
  setValue(field, value.slice(0, selectionStart ?? 0) + data + value.slice(selectionEnd ?? value.length));
  field.dispatchEvent(new InputEvent('input', init));
}

export function pressKey(focused: () => Element, stroke: Keystroke): void {
  const down = new Set<string>();
  const fire = (type: string, { key, code, keyCode }: Key): boolean => {
    const target = focused();
    const charCode = type === 'keypress' ? (stroke.text?.codePointAt(0) ?? 0) : 0;
    const init = {
      key,
      code,
      charCode,
      keyCode: charCode || keyCode,
      which: charCode || keyCode,
      altKey: down.has('Alt'),
      ctrlKey: down.has('Control'),
      metaKey: down.has('Meta'),
      shiftKey: down.has('Shift') || stroke.shifted,
      bubbles: true,
      cancelable: true,
      composed: true,
    };
    return target.dispatchEvent(new (realmOf(target).KeyboardEvent)(type, init));
  };
  for (const modifier of stroke.held) {
    down.add(modifier.key);
    fire('keydown', modifier);
  }
  if (fire('keydown', stroke) && (stroke.text === undefined || fire('keypress', stroke))) {
    answer(focused(), stroke, down);
  }
  fire('keyup', stroke);
  for (const modifier of stroke.held.toReversed()) {
    down.delete(modifier.key);
    fire('keyup', modifier);
  }
}

function answer(target: Element, { key, text }: Keystroke, down: Set<string>): void {
  const doc = documentOf(target);
  if (down.has('Control') || down.has('Meta')) {
    if (key === 'a') doc.execCommand('selectAll');
    if (key === 'End' || key === 'ArrowDown') doc.getSelection()?.modify('move', 'forward', 'documentboundary');
    if (key === 'z') edit(target, 'historyUndo');
    return;
  }
  if (key === 'Tab') return moveFocus(target, down.has('Shift') ? -1 : 1);
  if (key === 'Escape') return dismiss(doc);
  if (key === 'Enter') return enter(target, down.has('Shift'));
  if (key === ' ' && matches(target, `${BUTTONS},input:is([type=checkbox],[type=radio])`)) {
    return (target as HTMLElement).click();
  }
  if (key === 'Backspace') return edit(target, 'deleteContentBackward');
  if (key === 'Delete') return edit(target, 'deleteContentForward');
  if (text !== undefined) return edit(target, 'insertText', text);
  const move = CARET_MOVES[key];
  if (move && takesText(target)) doc.getSelection()?.modify(down.has('Shift') ? 'extend' : 'move', ...move);
}

function enter(target: Element, shift: boolean): void {
  if (matches(target, `${BUTTONS},a[href]`)) return (target as HTMLElement).click();
  if (!matches(target, 'input')) {
    return edit(target, shift || matches(target, 'textarea') ? 'insertLineBreak' : 'insertParagraph');
  }
  const { form } = target as HTMLInputElement;
  if (!form) return;
  const submitter = [...queryAll(form, 'button,input')].find((node) => (node as HTMLButtonElement).type === 'submit');
  if (submitter) (submitter as HTMLElement).click();
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

function moveFocus(from: Element, direction: number): void {
  const stops = ([...queryAll(from.getRootNode(), TABBABLE)] as HTMLElement[])
    .filter((node) => node === from || ((node.tabIndex >= 0 || takesText(node)) && !matches(node, ':disabled')))
    .filter((node) => isVisible(node) && !isInert(node))
    .sort((a, b) => (a.tabIndex > 0 ? a.tabIndex : 1e6) - (b.tabIndex > 0 ? b.tabIndex : 1e6));
  const next = stops.at((stops.indexOf(from as HTMLElement) + direction) % stops.length);
  if (next) moveFocusTo(next, {});
}

function dismiss(doc: Document): void {
  const layer = [...queryAll(doc, 'dialog:modal,[popover]:not([popover=manual]):popover-open')].at(-1);
  if (!layer) return;
  if (!matches(layer, ':modal')) (layer as HTMLElement).hidePopover();
  else if (layer.dispatchEvent(new Event('cancel', { cancelable: true }))) (layer as HTMLDialogElement).close();
}
