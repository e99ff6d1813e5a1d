// The text that a person sees.
import { isInline } from './looks.ts';
import type { Place } from './place.ts';
import { inOneReading } from './reading.ts';
import { type Sieve, sifting } from './sieve.ts';
import { type Visitor, Walk } from './walk.ts';

/** The form in which texts are compared: one space between words, and nothing that has no width. */
export function normalize(text: string): string {
  if (!/[^!-~ ]| {2}/.test(text)) return text.trim();
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff\p{Co}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize();
}

/** The same, in any letter case and with any kind of quotation mark. */
export function fold(text: string): string {
  const lower = normalize(text).toLowerCase();
  return !/[‘’“”…]/.test(lower) ? lower : lower.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll('…', '...');
}

/** The label that a button made of `input` shows, which is in no text node. */
export function inputLabel(place: Place): string {
  const { type, value } = place.element as HTMLInputElement;
  const isButton = place.tag === 'input' && (type === 'submit' || type === 'button' || type === 'reset');
  return isButton && !place.around.veil && place.look.visible ? value : '';
}

class TextReader implements Visitor {
  readonly lines: string[] = [];
  #line = '';
  #isVerbatim = false;
  #endsInWord = false;

  enter(place: Place): boolean {
    if (place.tag === 'br') this.#endLine(true);
    else this.#separate(place);
    if (place.tag === 'select') this.#add((place.element as HTMLSelectElement).selectedOptions[0]?.label ?? '');
    this.#add(inputLabel(place));
    return place.tag !== 'select';
  }

  text(text: string, place: Place): void {
    const isVerbatim = /\s\s|[\n\t]|^ /.test(text) && place.look.keepsSpaces;
    this.#isVerbatim ||= isVerbatim;
    const spaced = isVerbatim ? text : text.replace(/[ \t\n\f\r]+/g, ' ');
    this.#add(!isVerbatim && spaced.startsWith(' ') && !this.#endsInWord ? spaced.slice(1) : spaced);
  }

  leave(place: Place): void {
    this.#separate(place);
  }

  finish(): string {
    this.#endLine(false);
    return this.lines.join('\n').replace(/^\n+/, '').trimEnd();
  }

  #add(text: string): void {
    this.#line += text;
    if (text) this.#endsInWord = !text.endsWith(' ');
  }

  #separate({ look: { display } }: Place): void {
    if (display === 'table-cell') this.#add(this.#endsInWord ? ' ' : '');
    else if (!isInline(display)) this.#endLine(false);
  }

  #endLine(evenIfEmpty: boolean): void {
    const line = this.#isVerbatim ? this.#line : this.#line.trimEnd();
    if (line || evenIfEmpty) this.lines.push(line);
    this.#line = '';
    this.#isVerbatim = this.#endsInWord = false;
  }
}

/** A line for each block. Unmasked. */
export function visibleText(start: Element | Document): string {
  return readText(start);
}

function readText(start: Element | Document, sieve?: Sieve): string {
  const reader = new TextReader();
  new Walk(start, reader, { sieve }).run();
  return reader.finish();
}

/** Whether the page shows this text anywhere, in view or not, in any letter case. */
export function showsText(start: Element | Document, text: string): boolean {
  const search = (wanted: string, sieve?: Sieve): string[] =>
    fold(readText(start, sieve)).includes(wanted) ? [wanted] : [];
  return inOneReading(() => sifting(start, fold(text), search).length > 0, 'page');
}
