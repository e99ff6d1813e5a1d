// What a walk knows of an element: how it is drawn, and what it inherits from those around it.
import { type Look, lookOf } from './looks.ts';
import { type Box, hasArea, holds, intersect, NOWHERE, overlaps, viewportOf } from './boxes.ts';
import { attr, documentOf, hasAttr, hasAttrs, rectOf, styleOf, windowOf } from './dom.ts';
import { clipsContent } from './visibility.ts';

/** A box no larger than this shows nothing; it is how text is kept for screen readers alone. */
const SPECK_PX = 2;
const FAR_OFF_PX = 500;
const NO_COLOUR = 'rgba(0, 0, 0, 0)';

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
    if (position === 'absolute' || position === 'fixed' || (position === 'relative' && look.isShifted)) {
      const style = styleOf(element);
      box ??= rectOf(element);
      if (position === 'fixed') [clip, scrollX, scrollY] = [outer.view, 0, 0];
      else if (position === 'absolute') clip = absoluteClip;
      if (isOutOfReach(element, style, box, scrollX, scrollY) || (position !== 'relative' && isCutAway(style)))
        veil = 'clipped';
    }
    if (!veil && look.opacity < 0.05 && !isAppearing(element, styleOf(element))) veil = 'transparent';
    if (clipsContent(tag, look)) {
      box ??= rectOf(element);
      if (box.width <= SPECK_PX || box.height <= SPECK_PX) {
        // An absolute or fixed child may yet escape, so the walk goes on.
        veil ??= 'clipped';
      } else {
        scrolls = /auto|scroll/.test(look.overflow);
        scrollX += element.scrollLeft;
        scrollY += element.scrollTop;
        clip &&= intersect(clip, box);
      }
    }
    if (position !== 'static') absoluteClip = clip;
    if (veil === 'clipped' && outer.veil && escapes(element, look)) veil = undefined;
  }

  const isSame =
    clip === outer.clip &&
    absoluteClip === outer.absoluteClip &&
    scrollX === outer.scrollX &&
    scrollY === outer.scrollY &&
    veil === outer.veil &&
    ariaHidden === outer.ariaHidden;
  const around = isSame ? outer : { view: outer.view, clip, absoluteClip, scrollX, scrollY, veil, ariaHidden };
  const isWithin =
    clip === outer.clip && (parent?.isWithin ? look.position === 'static' : tag === 'tr' && holds(clip, box));
  return { element, tag, look, parent, around, scrolls, isWithin, box, legible: undefined, backdrop: undefined };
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

function isCutAway({ clip, clipPath }: CSSStyleDeclaration): boolean {
  return /^rect\((?:[01]px,? ?){4}\)$/.test(clip) || /^(?:inset\((?:50|100)%|circle\(0)/.test(clipPath);
}

/** Whether a positioned element shows although an ancestor of it was cut away, as a menu in an empty wrapper does. */
function escapes(element: Element, { position, opacity }: Look): boolean {
  if (position !== 'fixed' && position !== 'absolute') return false;
  const box = intersect(rectOf(element), viewportOf(documentOf(element)));
  if (box === NOWHERE || box.right - box.left <= SPECK_PX || opacity === 0) return false;
  const root = element.getRootNode() as Document | ShadowRoot;
  return element.contains(root.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2));
}

/** On its way in, or waiting out of view to fade in when it is scrolled to. */
function isAppearing(element: Element, style: CSSStyleDeclaration): boolean {
  const isRunning = (animation: Animation): boolean =>
    animation.playState === 'running' && animation.effect?.getComputedTiming().iterations === 1;
  if (Element.prototype.getAnimations.call(element).some(isRunning)) return true;
  const fades = parseFloat(style.transitionDuration) > 0 && /all|opacity/.test(style.transitionProperty);
  return fades && /static|relative/.test(style.position) && rectOf(element).top >= windowOf(element).innerHeight;
}

/** Whether a person could read the element's own text. */
export function isLegible(place: Place): boolean {
  return (place.legible ??= !place.around.veil && place.look.visible && isDrawnLegibly(place));
}

function isDrawnLegibly(place: Place): boolean {
  const { fontSize, display, color } = place.look;
  if (fontSize < 3 || (display !== 'inline' && place.look.textIndent < -FAR_OFF_PX)) return false;
  if (color.startsWith('rgba') && color.endsWith(', 0)')) return isPaintedOtherwise(place);
  return color !== backdropOf(place) || isPaintedOtherwise(place);
}

function isPaintedOtherwise(place: Place): boolean {
  const { textShadow, webkitTextStrokeWidth, webkitTextFillColor, color, colorScheme } = styleOf(place.element);
  if (textShadow !== 'none' || parseFloat(webkitTextStrokeWidth) > 0 || webkitTextFillColor !== color) return true;
  const isTransparent = color.endsWith(', 0)');
  for (let at: Place | undefined = place; at; at = at.parent) {
    const style = styleOf(at.element);
    if (at.tag === 'svg' || style.backgroundClip === 'text') return true;
    // Under a positioned or stacked element there may be a picture or a shape that is no ancestor.
    const mayLieOnAnother = style.backgroundImage !== 'none' || style.position !== 'static' || style.display === 'grid';
    if (!isTransparent && mayLieOnAnother) return true;
    if (!isTransparent && style.backgroundColor === color) return false;
  }
  return !isTransparent && /dark/.test(colorScheme);
}

/** The nearest background colour. */
function backdropOf(place: Place): string {
  if (place.parent?.backdrop && place.look.background === NO_COLOUR) return place.parent.backdrop;
  const unknown: Place[] = [];
  let colour: string | undefined;
  for (let at: Place | undefined = place; at && !colour; at = at.parent) {
    unknown.push(at);
    colour = at.backdrop ?? at.look.background;
    if (colour === NO_COLOUR) colour = undefined;
  }
  colour ??= 'rgb(255, 255, 255)';
  for (const at of unknown) at.backdrop = colour;
  return colour;
}
