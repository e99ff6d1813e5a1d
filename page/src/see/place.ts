// What a walk knows of an element: how it is drawn, and what it inherits from those around it.
import { type Box, hasArea, holds, intersect, NOWHERE, overlaps, viewportOf } from './boxes.ts';
import { attr, documentOf, hasAttr, hasAttrs, rectOf, styleOf, windowOf } from './dom.ts';
import { type Look, lookOf } from './looks.ts';
import { containsFlat, elementAt } from './tree.ts';
import { clipsContent } from './visibility.ts';

/** A box no larger than this shows nothing; it is how text is kept for screen readers alone. */
const SPECK_PX = 2;
const TALLEST_ROW_PX = 200;
export const FAR_OFF_PX = 500;

/** What an element hands down. One object is shared for as long as nothing in it changes. */
export interface Surroundings {
  /** What can be seen of this document. Undefined in a walk of the whole page. */
  readonly view: Box | undefined;
  /** The same, within the panes around. */
  readonly clip: Box | undefined;
  /** The same for an absolute child, which only its positioned ancestors cut off. */
  readonly absoluteClip: Box | undefined;
  /** How far the window and the panes around have scrolled. */
  readonly scrollX: number;
  readonly scrollY: number;
  /** Rendered but not to be seen. Its text is left out; a control may still be usable. */
  readonly veil: 'transparent' | 'clipped' | undefined;
  readonly ariaHidden: boolean;
}

export interface Place {
  readonly element: Element;
  readonly tag: string;
  readonly look: Look;
  readonly parent: Place | undefined;
  readonly around: Surroundings;
  /** Its content overflows into a scrollbar. */
  readonly scrolls: boolean;
  /** It lies wholly in view, and so does its content: a table row, and what is in one. */
  readonly isWithin: boolean;
  box: DOMRect | undefined;
  legible: boolean | undefined;
  backdrop: string | undefined;
}

export function surroundingsOf(document: Document, view: Box | undefined, outer?: Surroundings): Surroundings {
  const { scrollX, scrollY } = windowOf(document);
  return {
    view,
    clip: view,
    absoluteClip: view,
    scrollX,
    scrollY,
    veil: outer?.veil,
    ariaHidden: outer?.ariaHidden ?? false,
  };
}

export function boxAt(place: Place): DOMRect {
  return (place.box ??= rectOf(place.element));
}

/** Undefined if nothing in the element can be seen or used. */
export function placeOf(
  element: Element,
  tag: string,
  parent: Place | undefined,
  outer: Surroundings,
  measured?: DOMRect,
): Place | undefined {
  const look = lookOf(element);
  const { display } = look;
  if (display === 'none') return undefined;
  let { clip, absoluteClip, scrollX, scrollY, veil, ariaHidden } = outer;
  let box = measured;
  let scrolls = false;

  if (hasAttrs(element)) {
    if (hasAttr(element, 'inert')) veil = 'clipped';
    ariaHidden ||= attr(element, 'aria-hidden') === 'true';
  }
  if (display !== 'contents') {
    const { position } = look;
    if (position === 'absolute' || position === 'fixed' || look.isShifted) {
      const style = styleOf(element);
      box ??= rectOf(element);
      if (position === 'fixed') [clip, scrollX, scrollY] = [outer.view, 0, 0];
      else if (position === 'absolute') clip = absoluteClip;
      if (isOutOfReach(element, style, box, scrollX, scrollY) || (position !== 'relative' && isCutAway(style)))
        veil = 'clipped';
    }
    if (look.isErased && !isAppearing(element, styleOf(element))) veil = 'clipped';
    if (!veil && look.opacity < 0.05 && !isAppearing(element, styleOf(element))) veil = 'transparent';
    if (clipsContent(element, tag, look)) {
      box ??= rectOf(element);
      if (box.width <= SPECK_PX || box.height <= SPECK_PX) {
        // An absolute or fixed child may yet escape, so the walk goes on.
        veil ??= 'clipped';
      } else {
        scrolls = /auto|scroll/.test(look.overflow) || (clip !== undefined && isScrolledByScript(element, box));
        scrollX += element.scrollLeft;
        scrollY += element.scrollTop;
        clip &&= intersect(clip, box);
      }
    }
    if (position !== 'static') absoluteClip = clip;
    if (veil === 'clipped' && outer.veil && escapes(element, look)) veil = undefined;
  }

  let isWithin = parent?.isWithin === true && clip === outer.clip && look.position === 'static';
  if (
    clip &&
    box &&
    box.height < TALLEST_ROW_PX &&
    (tag === 'tr' || attr(element, 'role') === 'row') &&
    overlaps(box, clip)
  ) {
    // Half a row tells nothing, so one that shows at all is read from its top to its bottom.
    const { left, right, top, bottom } = clip;
    if (box.top < top || box.bottom > bottom)
      clip = absoluteClip = { left, right, top: Math.min(top, box.top), bottom: Math.max(bottom, box.bottom) };
    isWithin = tag === 'tr' && holds(clip, box);
  }

  const isSame =
    clip === outer.clip &&
    absoluteClip === outer.absoluteClip &&
    scrollX === outer.scrollX &&
    scrollY === outer.scrollY &&
    veil === outer.veil &&
    ariaHidden === outer.ariaHidden;
  const around = isSame ? outer : { view: outer.view, clip, absoluteClip, scrollX, scrollY, veil, ariaHidden };
  return { element, tag, look, parent, around, scrolls, isWithin, box, legible: undefined, backdrop: undefined };
}

/** Pages that draw their own scrollbars hide the overflow and move it themselves. */
function isScrolledByScript(element: Element, box: DOMRect): boolean {
  return (
    box.height >= 100 &&
    element.scrollHeight > box.height * 1.5 &&
    /scroll|\bps\b|virtual/i.test(attr(element, 'class') ?? '')
  );
}

/** Placed where no scrolling leads: left of or above the page, or fixed outside the window. */
function isOutOfReach(
  element: Element,
  style: CSSStyleDeclaration,
  box: DOMRect,
  scrollX: number,
  scrollY: number,
): boolean {
  if (!hasArea(box)) return false;
  if (style.position === 'fixed' && !(element as HTMLElement).offsetParent) {
    return !overlaps(box, viewportOf(documentOf(element))) && !isAppearing(element, style);
  }
  const isLeft = box.right + scrollX <= 0 && style.direction === 'ltr';
  return isLeft || box.bottom + Math.abs(scrollY) <= (style.position === 'absolute' ? 0 : -FAR_OFF_PX);
}

function isCutAway({ clip }: CSSStyleDeclaration): boolean {
  return /^rect\((?:[01]px,? ?){4}\)$/.test(clip);
}

/** Whether a positioned element shows although an ancestor of it was cut away, as a menu in an empty wrapper does. */
function escapes(element: Element, { position, opacity }: Look): boolean {
  if (position !== 'fixed' && position !== 'absolute') return false;
  const box = intersect(rectOf(element), viewportOf(documentOf(element)));
  if (box === NOWHERE || box.right - box.left <= SPECK_PX || opacity === 0) return false;
  const hit = elementAt(documentOf(element), (box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return hit !== null && containsFlat(element, hit);
}

/** On its way in, or waiting out of view to fade in when it is scrolled to. */
function isAppearing(element: Element, style: CSSStyleDeclaration): boolean {
  const isRunning = (animation: Animation): boolean =>
    animation.playState === 'running' && animation.effect?.getComputedTiming().iterations === 1;
  if (Element.prototype.getAnimations.call(element).some(isRunning)) return true;
  const fades = parseFloat(style.transitionDuration) > 0 && /all|opacity/.test(style.transitionProperty);
  return fades && /static|relative/.test(style.position) && rectOf(element).top >= windowOf(element).innerHeight;
}
