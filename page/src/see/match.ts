// Finds the elements that a selector, a role and name, or a text may mean.
import { EngineError, quote } from '../errors.ts';
import { blindToSecrets } from '../secrets/attributes.ts';
import { secretFields } from '../secrets/fields.ts';
import { attr, firstElementOf, hasAttr, queryAll, textOf } from './dom.ts';
import { standInFor } from './entries.ts';
import { labelsOf } from './labels.ts';
import { NAMED_BY_CONTENT, nameOf } from './names.ts';
import { canonicalRole, roleOf, tagsWithRole } from './roles.ts';
import { fold, normalize } from './text.ts';
import { allRoots, shadowOf } from './tree.ts';

/** How well a name or text fits. Lower is better. */
export const Fit = { exact: 0, anyCase: 1, nearly: 2, part: 3 } as const;

export interface Candidate {
  element: Element;
  fit: number;
}

export function fitOf(text: string, wanted: string, folded = fold(wanted)): number | undefined {
  const have = fold(text);
  if (have === folded) return normalize(text) === normalize(wanted) ? Fit.exact : Fit.anyCase;

  if (!folded || !have.includes(folded)) return undefined;
  // A required field's mark is not part of what a person calls it.
  return have.replace(/^\* ?|[ *:]+$/g, '') === folded ? Fit.nearly : Fit.part;
}

/** `[value^=…]` and the like, also with the attribute's name escaped. */
const PROBES_A_VALUE = /\[[^\]=]*(?:value|\\)[^\]=]*[~|^$*]=/i;

/** Scripts that put spaces between words. */
const INSIDE_A_WORD = /^[\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]{2}$/u;

/** "Save" may mean "Save draft". But "Edit" never means "Credit", nor "Row 5" "Row 50". */
export function standsAlone(text: string, start: number, end: number): boolean {
  return [start, end].every((edge) => edge === 0 || !INSIDE_A_WORD.test(text.slice(edge - 1, edge + 1)));
}

export function holdsWords(text: string, part: string): boolean {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (standsAlone(text, at, at + part.length)) return true;
  }
  return false;
}

/** Every match in the document, its shadow roots and its same-origin frames. */
export function select(document: Document, selector: string): Element[] {
  if (PROBES_A_VALUE.test(selector) && secretFields(document).some((field) => attr(field, 'value'))) {
    throw new EngineError(
      'permission_denied',
      'A selector for part of a `value` could spell out a secret on this page.',
      {
        hint: 'Match the whole value, or another attribute.',
      },
    );
  }
  try {
    const roots = allRoots(document);
    const blind = blindToSecrets(selector, roots);
    return roots.flatMap((root) => [...queryAll(root, blind)]);
  } catch (error) {
    if ((error as Error).name !== 'SyntaxError') throw error;
    throw new EngineError('invalid_value', `${quote(selector)} is not a CSS selector.`, {
      hint: 'Use standard CSS, or target by role and name, or by text.',
    });
  }
}

/** Elements of a role, shown or not. A checkbox that is not drawn is stood in for by its label. */
export function withRole(document: Document, wantedRole: string, name: string | undefined): Candidate[] {
  const role = canonicalRole(wantedRole);
  const folded = fold(name ?? '');
  const candidates: Candidate[] = [];
  for (const element of select(document, tagsWithRole(role))) {
    if ((name && !mayBeNamed(element, role, folded)) || roleOf(element) !== role) continue;
    const own = name === undefined ? '' : nameOf(element, role);
    const fit = fitOf(own, name ?? '', folded);
    if (fit === undefined || (fit === Fit.part && !holdsWords(fold(own), folded))) continue;
    candidates.push({ element: standInFor(element), fit });
  }
  return candidates;
}

/** Rules out, without reading any style, an element whose name is plainly its own and other text. */
function mayBeNamed(element: Element, role: string, folded: string): boolean {
  if (firstElementOf(element) || !NAMED_BY_CONTENT.has(role) || shadowOf(element)) return true;
  if (attr(element, 'aria-label') || hasAttr(element, 'aria-labelledby') || labelsOf(element).length > 0) return true;
  const text = fold(textOf(element));
  return text.includes(folded) || folded.includes(text);
}
