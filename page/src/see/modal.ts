import { hasArea, intersect, viewportOf } from './boxes.ts';
import { attr, childrenOf, bodyOf, checkVisibility, childCountOf, htmlOf, matches, rectOf, styleOf } from './dom.ts';
import { surveyOf } from './survey.ts';
import { closestFlat, containsFlat, elementAt, inPageOrder } from './tree.ts';

/** The topmost dialog opened by `showModal`. The browser makes all else inert. */
export function nativeModal(document: Document): Element | null {
  const open = [...surveyOf(document).dialogs].filter((dialog) => matches(dialog, ':modal'));
  return open.length > 1 ? (open.findLast((dialog) => isOnTop(dialog, document)) ?? null) : (open[0] ?? null);
}

/**
 * What a person can still use while a modal is open: the modal, and the menus and toasts that float above it.
 * Undefined when there is no modal.
 */
export function modalLayers(document: Document): Element[] | undefined {
  const native = nativeModal(document);
  if (native) return [native];
  const { dialogs, floating } = surveyOf(document);
  const modals = [...dialogs].filter((dialog) => claimsToBeModal(dialog, document) && blocksPage(dialog, document));
  const modal = modals.findLast((dialog) => isOnTop(dialog, document)) ?? modals.at(-1);
  if (!modal) return undefined;
  const layers = [modal];
  for (const element of inPageOrder(floating)) {
    const isApart = layers.every((layer) => !containsFlat(layer, element) && !containsFlat(element, layer));
    if (isApart && isOnTop(element, document)) layers.push(element);
  }
  return layers;
}

function claimsToBeModal(dialog: Element, document: Document): boolean {
  if (!checkVisibility(dialog, { visibilityProperty: true }) || attr(dialog, 'aria-hidden') === 'true') return false;
  if (attr(dialog, 'aria-modal') === 'true') return true;
  // Some kits say it by hiding all the rest from assistive technology.
  const body = bodyOf(document);
  const isHiddenPage = (part: Element): boolean => attr(part, 'aria-hidden') === 'true' && childCountOf(part) > 0;
  return body !== null && [...childrenOf(body)].some((part) => isHiddenPage(part) && hasArea(rectOf(part)));
}

/** Banners often claim to be modal and leave the page usable, so the corners are asked what lies on them. */
function blocksPage(dialog: Element, document: Document): boolean {
  const view = viewportOf(document);
  if (!hasArea(intersect(rectOf(dialog), view))) return false;
  const body = bodyOf(document);
  if (body && styleOf(body).pointerEvents === 'none') return true;
  const isBackdrop = (element: Element): boolean => {
    const box = rectOf(element);
    const fillsView = box.width >= view.right * 0.9 && box.height >= view.bottom * 0.9;
    return element === dialog || (fillsView && /fixed|absolute/.test(styleOf(element).position));
  };
  const corners = [0.02, 0.97].flatMap((x) =>
    [0.02, 0.97].map((y) => elementAt(document, x * view.right, y * view.bottom)),
  );
  const blocked = corners.filter((hit) => hit && hit !== htmlOf(document) && closestFlat(hit, isBackdrop));
  return blocked.length >= 3;
}

function isOnTop(element: Element, document: Document): boolean {
  const box = intersect(rectOf(element), viewportOf(document));
  const hit = hasArea(box) && elementAt(document, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return Boolean(hit && containsFlat(element, hit));
}
