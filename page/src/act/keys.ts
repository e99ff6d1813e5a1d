// Keys of a US keyboard, by the names that agents write.
import { EngineError, quote } from '../errors.ts';

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  /** What it types. */
  text?: string;
}

export interface Keystroke extends Key {
  /** Pressed before it and released after it, in this order. */
  held: Key[];
  shifted: boolean;
}

/** The key code of text that comes from an input method, having no key. */
export const COMPOSED_KEY_CODE = 229;

const NAMED: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Pause: 19,
  CapsLock: 20,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const MODIFIERS = new Set(['Alt', 'Control', 'Meta', 'Shift']);
const SHORTCUT_MODIFIER = /Mac|iP/.test(navigator.platform) ? 'Meta' : 'Control';
export const TO_THE_END = SHORTCUT_MODIFIER === 'Meta' ? 'Meta+ArrowDown' : 'Control+End';
const ALIASES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  option: 'Alt',
  mod: SHORTCUT_MODIFIER,
  controlormeta: SHORTCUT_MODIFIER,
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  plus: '+',
};
/** Code, key code, and the characters without and with Shift. */
const PRINTING: [string, number, string][] = [
  ['Space', 32, '  '],
  ['Semicolon', 186, ';:'],
  ['Equal', 187, '=+'],
  ['Comma', 188, ',<'],
  ['Minus', 189, '-_'],
  ['Period', 190, '.>'],
  ['Slash', 191, '/?'],
  ['Backquote', 192, '`~'],
  ['BracketLeft', 219, '[{'],
  ['Backslash', 220, '\\|'],
  ['BracketRight', 221, ']}'],
  ['Quote', 222, `'"`],
  ...[...')!@#$%^&*('].map((sign, digit): [string, number, string] => [`Digit${digit}`, 48 + digit, digit + sign]),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter): [string, number, string] => [
    `Key${letter}`,
    letter.charCodeAt(0),
    letter.toLowerCase() + letter,
  ]),
];

function graphemes(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

function namedKey(key: string): Key {
  const code = MODIFIERS.has(key) ? `${key}Left` : key;
  return { key, code, keyCode: NAMED[key] ?? 0, ...(key === 'Enter' && { text: '\r' }) };
}

function characterStroke(character: string, shift = false): Keystroke {
  const row = character.length === 1 ? PRINTING.find(([, , pair]) => pair.includes(character)) : undefined;
  if (!row) return { key: character, code: '', keyCode: COMPOSED_KEY_CODE, text: character, held: [], shifted: false };
  const [code, keyCode, pair] = row;
  const key = shift ? pair.charAt(1) : character;
  return { key, code, keyCode, text: key, held: [], shifted: key !== pair[0] };
}

export function strokesOf(text: string): Keystroke[] {
  return graphemes(text).map((character) =>
    /^[\r\n]+$/.test(character) ? chord('Enter') : characterStroke(character),
  );
}

function canonicalName(name: string): string {
  const lower = name.toLowerCase();
  return (
    (Object.hasOwn(ALIASES, lower) ? ALIASES[lower] : undefined) ??
    Object.keys(NAMED).find((known) => known.toLowerCase() === lower) ??
    PRINTING.find(([code]) => code.toLowerCase() === lower)?.[2][0] ??
    name
  );
}

/** Reads `Enter`, `a` or `Control+Shift+K`. */
export function chord(written: string): Keystroke {
  const names = written.split(/(?<=[^+])\+(?=.)/).map((name) => canonicalName(name.trim() || name));
  const last = names.pop() ?? '';
  const isNamed = Object.hasOwn(NAMED, last);
  if (names.some((name) => !MODIFIERS.has(name)) || (!isNamed && graphemes(last).length !== 1)) {
    throw new EngineError('invalid_value', `${quote(written)} is not a key.`, {
      hint: 'Write one key or chord, such as Enter, ArrowDown, a or Control+Shift+K. For text, use `type`.',
    });
  }
  const isShortcut = names.some((name) => name !== 'Shift');
  const stroke = isNamed
    ? { ...namedKey(last), shifted: false }
    : characterStroke(isShortcut ? last.toLowerCase() : last, names.includes('Shift'));
  if (isShortcut) delete stroke.text;
  return { ...stroke, held: [...new Set(names)].map(namedKey) };
}
