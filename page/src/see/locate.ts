// From a target to the one element that it means, or to an error that shows the way.
import type { PageNode, Target } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import { tellApart } from './context.ts';
import { attr, documentOf } from './dom.ts';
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
/** What is added to a fit for each way of being in the background; more than any fit. */
const BACKGROUND = 10;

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
    const all = select(document, target.selector);
    const rankOf = (element: Element): number => (!isVisible(element) ? 2 : isInert(element) ? 1 : 0) * BACKGROUND;
    return best(all.map((element) => ({ element, fit: rankOf(element) })));
  }
  const usable = candidatesFor(document, target).filter(({ element }) => isVisible(element) && !isInert(element));
  const layers = new Map<Document, Element[] | undefined>();
  const isBehindModal = (element: Element): boolean => {
    const owner = documentOf(element);
    if (!layers.has(owner)) layers.set(owner, modalLayers(owner));
    return layers.get(owner)?.every((layer) => !containsFlat(layer, element)) ?? false;
  };
  const top = Math.min(...new Set(usable.map(({ fit }) => fit)));
  const ranked = usable.map(({ element, fit }) => {
    const isBackground = isBehindModal(element) || isAriaHidden(element) || !isSeen(element);
    // An exact name in the background still beats a partial one in front, which would be another control.
    const tier = fit === Fit.part && top < Fit.part ? 2 : isBackground ? 1 : 0;
    return { element, fit: fit + tier * BACKGROUND };
  });
  return best(ranked);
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

function best(candidates: Candidate[]): Match {
  const rank = candidates.reduce((least, { fit }) => Math.min(least, fit), Infinity);
  return { elements: [...new Set(candidates.filter(({ fit }) => fit === rank).map(({ element }) => element))], rank };
}

export function locate(sight: Sight, target: Target): Element {
  const { elements } = match(sight, target);
  const [first] = elements;
  if (first && elements.length === 1) return first;
  if (!first) throw notFound(sight, target);
  const listed = elements.length > LISTED_CANDIDATES ? `; these are the first ${LISTED_CANDIDATES}` : '';
  throw new EngineError('ambiguous_target', `${elements.length} elements match ${say(target)}${listed}.`, {
    nodes: candidateNodes(
      sight,
      elements.slice(0, LISTED_CANDIDATES).map((element) => sight.entryOf(element)),
    ),
  });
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
  if (unusable) {
    return new EngineError('element_not_found', `${message} The page has one that is hidden.`, {
      hint: 'Open the menu, tab or section that holds it.',
    });
  }
  const near = target.selector ? [] : nearMisses(sight, target);
  return new EngineError('element_not_found', near.length > 0 ? `${message} These come close.` : message, {
    nodes: candidateNodes(sight, near),
  });
}

function say({ selector, role, name, text }: Target): string {
  if (selector !== undefined) return `the selector ${quote(selector)}`;
  if (role === undefined) return `the text ${quote(text ?? name ?? '')}`;
  return `the role ${quote(role)}${name === undefined ? '' : ` with the name ${quote(name)}`}`;
}
