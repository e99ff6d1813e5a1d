// The text of `::before` and `::after`.
import { attr, documentOf, queryAll, styleOf } from './dom.ts';

const TOKEN = /"((?:[^"\\]|\\.)*)"|([\w-]+)\(((?:"(?:[^"\\]|\\.)*"|\([^)]*\)|[^)"])*)\)|\//gs;
/** Icon fonts draw their glyphs at code points that mean nothing as text. */
export const ICON_GLYPHS = /\p{Co}/gu;

export function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const style = styleOf(element, pseudo);
  const { content } = style;
  if (content === 'none' || content === 'normal' || content === '""' || style.display === 'none') return '';
  let text = '';
  let isAlternative = false;
  for (const [token, literal, call, argument = ''] of content.matchAll(TOKEN)) {
    if (token === '/') [text, isAlternative] = ['', true];
    else if (literal !== undefined) text += unescape(literal);
    else if (call === 'attr') text += attr(element, argument.trim()) ?? '';
    else if (call === 'counter' && isAlternative)
      text += counterAt(element, pseudo, argument.split(',')[0]?.trim() ?? '');
  }
  // `content: '\0'` is a way to make an empty box, and reads as U+FFFD.
  text = text.replace(ICON_GLYPHS, '').replaceAll('\ufffd', '');
  return text && (isAlternative || style.display !== 'inline') ? ` ${text} ` : text;
}

function unescape(literal: string): string {
  return literal.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, hex?: string, plain?: string) =>
    hex ? String.fromCodePoint(parseInt(hex, 16)) : (plain ?? ''),
  );
}

/** How many elements are replayed to learn a counter's value, which the DOM does not give. */
const COUNTER_REACH = 2000;

function counterAt(target: Element, pseudo: string, name: string): string {
  const elements = [...queryAll(documentOf(target), '*')];
  const end = elements.indexOf(target);
  if (end < 0 || end > COUNTER_REACH) return '';
  let value = 0;
  const apply = (style: CSSStyleDeclaration): void => {
    value = amountIn(style.counterReset, name) ?? value;
    value += amountIn(style.counterIncrement, name) ?? 0;
    value = amountIn(style.counterSet, name) ?? value;
  };
  for (const element of elements.slice(0, end + 1)) {
    apply(styleOf(element));
    apply(styleOf(element, '::before'));
    if (element !== target || pseudo === '::after') apply(styleOf(element, '::after'));
  }
  return String(value);
}

function amountIn(declaration: string, name: string): number | undefined {
  const parts = declaration.split(' ');
  return parts.includes(name) ? Number(parts[parts.indexOf(name) + 1]) : undefined;
}
