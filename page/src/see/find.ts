// Searches the whole page.
import type { Target } from '@dsh-bridge/protocol';
import { maskText } from '../secrets/mask.ts';
import { tellApart } from './context.ts';
import type { Entry } from './entries.ts';
import { withText } from './match-text.ts';
import { Fit, fitOf } from './match.ts';
import { canonicalRole, CELL_ROLES } from './roles.ts';
import { keyWords, sieveFor } from './sieve.ts';
import type { Sight } from './sight.ts';
import { fold, normalize } from './text.ts';

const EXCERPT_BEFORE = 60;
const SELF_EXPLAINING = 80;
const NEAR_MISSES = 5;
const NEAR_ENOUGH = 0.4;
const LONGEST_NEAR_NAME = 120;

/** A match, with the row that it stands in. */
export type Found = Entry[];

/** Every match, best first: whole names before parts, and controls and headings before prose. */
export function find(sight: Sight, start: Document | Element, query: string): Found[] {
  const folded = fold(query);
  const [probe = ''] = keyWords(folded);
  // The search is made on masked text, or it would spell out a secret letter by letter.
  const fitIn = (text: string | undefined): number =>
    text && fold(text).includes(probe) ? (fitOf(maskText(text), query, folded) ?? Infinity) : Infinity;
  const entries = sight.list(start, sieveFor(start, folded));
  const ranked = new Map<number, number>();
  let row = -1;
  entries.forEach((entry, index) => {
    if (row >= 0 && entry.depth <= (entries[row] as Entry).depth) row = -1;
    if (entry.role === 'row') row = index;
    const inOptions = entry.options?.some((label) => fitIn(label) < Infinity) ? Fit.part : Infinity;
    const isSecret = entry.states?.includes('secret');
    const fit = Math.min(fitIn(entry.name), isSecret ? Infinity : fitIn(entry.value), fitIn(entry.hint), inOptions);
    if (fit === Infinity) return;
    const at = row >= 0 && index - row < 60 && !entry.actionable ? row : index;
    const rank = (fit < Fit.part ? 0 : 2) + (entry.actionable || entry.role === 'heading' ? 0 : 1);
    ranked.set(at, Math.min(rank, ranked.get(at) ?? rank));
  });
  if (ranked.size === 0) return acrossElements(sight, start, query);
  return [...ranked]
    .toSorted(([a, rankA], [b, rankB]) => rankA - rankB || a - b)
    .map(([index]) => withCells(entries, index));
}

/** A phrase with a link in the middle of it is in no one entry. */
function acrossElements(sight: Sight, start: Document | Element, query: string): Found[] {
  if (!/\W/.test(query.trim())) return [];
  const entries = withText(start, query, { inWords: true, aboveModal: true }).map(({ element }) =>
    sight.entryOf(element),
  );
  return entries.filter(({ name }) => fold(maskText(name)).includes(fold(query))).map((entry) => [entry]);
}

function withCells(entries: Entry[], index: number): Found {
  const head = entries[index] as Entry;
  let end = index + 1;
  while (head.role === 'row' && end - index < 100 && (entries[end]?.depth ?? 0) > head.depth) end++;
  return entries.slice(index, end);
}

/** Matches as they are listed: with a ref, with the matching part of long text, and told from their look-alikes. */
export function present(matches: Found[], query: string, whole: boolean): Entry[] {
  const needContext: Entry[] = [];
  const entries = matches.flatMap((found) => {
    const copies = found.map((entry) => ({ ...entry, depth: entry.depth - (found[0]?.depth ?? 0) }));
    const head = copies[0] as Entry;
    head.actionable ||= copies.every(({ actionable }) => !actionable);
    if (head.role !== 'row' && head.role !== 'heading' && head.name.length < SELF_EXPLAINING) needContext.push(head);
    head.options &&= head.options.toSorted((a, b) => Number(holds(b, query)) - Number(holds(a, query)));
    return copies;
  });
  tellApart(needContext);
  for (const entry of whole ? [] : entries) {
    entry.name = excerpt(entry.name, query);
    entry.value &&= excerpt(entry.value, query);
  }
  return entries;
}

function holds(text: string, query: string): boolean {
  return fold(text).includes(fold(query));
}

function excerpt(text: string, query: string): string {
  if (text.length < EXCERPT_BEFORE * 3) return text;
  const plain = normalize(maskText(text));
  const at = plain.toLowerCase().indexOf(normalize(query).toLowerCase());
  return at > EXCERPT_BEFORE * 1.5 ? `…${plain.slice(at - EXCERPT_BEFORE)}` : text;
}

/** What the agent may have meant: the same name under another role, or a name that is nearly the same. */
export function nearMisses(sight: Sight, target: Target): Entry[] {
  const role = target.role && canonicalRole(target.role);
  const wanted = fold(target.name ?? target.text ?? '');
  const pairs = letterPairs(wanted);
  const entries = sight.list(sight.window.document);
  const scored = entries.flatMap((entry) => {
    if (!entry.name || entry.name.length > LONGEST_NEAR_NAME) return [];
    const name = fold(maskText(entry.name));
    const shared = [...letterPairs(name)].filter((pair) => pairs.has(pair)).length;
    const likeness = wanted && name.includes(wanted) ? 0.8 : (2 * shared) / (pairs.size + name.length + 1);
    const bonus =
      (entry.role === role ? 0.2 : 0) + (entry.actionable ? 0.1 : 0) - (CELL_ROLES.has(entry.role) ? 0.1 : 0);
    return likeness >= NEAR_ENOUGH ? { entry, score: (name === wanted ? 1 : likeness) + bonus } : [];
  });
  if (scored.length > 0)
    return scored
      .toSorted((a, b) => b.score - a.score)
      .slice(0, NEAR_MISSES)
      .map(({ entry }) => entry);
  const sameRole = entries.filter((entry) => entry.role === role);
  return sameRole.length <= NEAR_MISSES ? sameRole : [];
}

function letterPairs(text: string): Set<string> {
  const padded = ` ${text} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}
