// From a target to the one element that it means, or to an error that shows the way.

import type { PageNode, Target } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import { tellApart } from './context.ts';
import { attr, closest, documentOf } from './dom.ts';
import { type Entry, entryOf } from './entries.ts';
import { nearMisses } from './find.ts';
import { withText } from './match-text.ts';
import { type Candidate, Fit, fitOf, select, withRole } from './match.ts';
import { modalLayers } from './modal.ts';
import { nameOf } from './names.ts';
import { canonicalRole } from './roles.ts';
import type { Sight } from './sight.ts';
import { containsFlat } from './tree.ts';
import { isAriaHidden, isInert, isSeen, isVisible, modalOver } from './visibility.ts';

const LISTED_CANDIDATES = 10;
/** Matches are counted up to here; checking that each of thousands is visible would tell the agent nothing. */
const MOST_COUNTED = 100;
/** A match in the background ranks after any as whole in front, but before a partial one, which is another control. */
const BACKGROUND = Fit.part;
const PARTIAL = Fit.part * 2;

export interface Match {
  /** All that fit best, and equally well. */
  elements: Element[];
  /** Lower is better. */
  rank: number;
}

export function match(sight: Sight, target: Target): Match {
  const { document } = sight.window;
  if (target.ref !== undefined) return { elements: [sight.handles.resolve(target.ref)], rank: 0 };
  if (target.selector !== undefined) {
    const all = select(document, target.selector).map((element) => ({ element, fit: Fit.exact }));
    return best(all, ({ element }) => (!isVisible(element) ? PARTIAL : isInert(element) ? BACKGROUND : Fit.exact));
  }
  const layers = new Map<Document, Element[] | undefined>();
  const isBehindModal = (element: Element): boolean => {
    const owner = documentOf(element);
    if (!layers.has(owner)) layers.set(owner, modalLayers(owner));
    return layers.get(owner)?.every((layer) => !containsFlat(layer, element)) ?? false;
  };
  return best(candidatesFor(document, target), ({ element, fit }) => {
    if (!isVisible(element) || isInert(element)) return Infinity;
    const isBackground = isBehindModal(element) || isAriaHidden(element) || !isSeen(element);
    return (fit === Fit.part ? PARTIAL : fit) + (isBackground ? BACKGROUND : 0);
  });
}

function candidatesFor(document: Document, { role, name, text }: Target): Candidate[] {
  if (role !== undefined && canonicalRole(role) !== 'text') {
    const named = withRole(document, role, name ?? text);
    // A plain element is listed under its text, which is no name by the standard.
    const byText = named.length === 0 && name && /^(?:generic|listitem|status|alert)$/.test(role);
    return byText ? withText(document, name) : named;
  }
  const wanted = text ?? name;
  if (wanted === undefined) {
    throw new EngineError('invalid_value', 'A target needs a ref, a selector, a role or a text.');
  }
  const shown = withText(document, wanted);
  if (shown.some(({ fit }) => fit < Fit.part)) return shown;
  // A placeholder reads as text too, and an icon's name is listed like one.
  const labelled = select(document, '[placeholder],[aria-label],[title],img[alt]').flatMap((element) => {
    const fit = fitOf(attr(element, 'placeholder') ?? nameOf(element), wanted);
    return fit === undefined || fit === Fit.part ? [] : { element, fit: Fit.nearly };
  });
  return [...shown, ...labelled];
}

/** A rank is never better than its fit, so most candidates need none. */
function best(candidates: Candidate[], rankOf: (candidate: Candidate) => number): Match {
  let rank = Infinity;
  let elements = new Set<Element>();
  for (const candidate of candidates.toSorted((a, b) => a.fit - b.fit)) {
    const atBest = candidate.fit === Fit.part ? PARTIAL : candidate.fit;
    if (atBest > rank || (atBest === rank && elements.size === MOST_COUNTED)) break;
    const own = rankOf(candidate);
    if (own < rank) [rank, elements] = [own, new Set()];
    if (own === rank && own < Infinity) elements.add(candidate.element);
  }
  return { elements: [...elements], rank };
}

export function locate(sight: Sight, target: Target): Element {
  const { elements } = match(sight, target);
  const [first] = elements;
  if (first && elements.length === 1) return first;
  if (!first) throw notFound(sight, target);
  const listed = elements.length > LISTED_CANDIDATES ? `; these are the first ${LISTED_CANDIDATES}` : '';
  throw new EngineError(
    'ambiguous_target',
    `${elements.length}${elements.length === MOST_COUNTED ? ' or more' : ''} elements match ${say(target)}${listed}.`,
    {
      nodes: candidateNodes(
        sight,
        elements.slice(0, LISTED_CANDIDATES).map((element) => sight.entryOf(element)),
      ),
    },
  );
}

function candidateNodes(sight: Sight, entries: Entry[]): PageNode[] {
  const candidates = entries.map((entry) => ({ ...entry, depth: 0, actionable: true }));
  tellApart(candidates);
  return sight.toNodes(candidates);
}

function notFound(sight: Sight, target: Target): EngineError {
  const { document } = sight.window;
  const message = `Nothing ${target.selector ? '' : 'visible '}matches ${say(target)}.`;
  const unusable = target.role
    ? withRole(document, target.role, target.name).find(({ fit }) => fit < Fit.part)
    : undefined;
  const modal = unusable ? modalOver(unusable.element) : target.text ? modalLayers(document)?.[0] : undefined;
  if (modal) {
    return new EngineError('element_not_found', `${message} A modal dialog hides the rest of the page.`, {
      hint: 'Finish or close the dialog first.',
      nodes: sight.toNodes([{ ...entryOf(modal), actionable: true }]),
    });
  }
  const list = unusable && closest(unusable.element, 'select');
  if (list && isVisible(list)) {
    return new EngineError('element_not_found', `${message} It is in a closed list.`, {
      hint: 'Use the `select` action on the list.',
      nodes: [sight.describe(list)],
    });
  }
  if (unusable) {
    return new EngineError('element_not_found', `${message} The page has one that is hidden.`, {
      hint: 'Open the menu, tab or section that holds it.',
    });
  }
  const near = target.selector ? [] : nearMisses(sight, target);
  const hint = 'If it is one of these, use its ref; else observe with `find`.';
  return new EngineError(
    'element_not_found',
    message,
    near.length > 0 ? { hint, nodes: candidateNodes(sight, near) } : {},
  );
}

function say({ selector, role, name, text }: Target): string {
  if (selector !== undefined) return `the selector ${quote(selector)}`;
  if (role === undefined) return `the text ${quote(text ?? name ?? '')}`;
  return `the role ${quote(role)}${name === undefined ? '' : ` with the name ${quote(name)}`}`;
}
