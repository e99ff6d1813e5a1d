// Text can be rendered and yet not be there to read: too small, pushed aside, or the colour of what is behind it.
import { holds } from './boxes.ts';
import { documentOf, rectOf, styleOf, tagOf } from './dom.ts';
import { lookOf } from './looks.ts';
import { FAR_OFF_PX, type Place } from './place.ts';
import { surveyOf } from './survey.ts';
import { closestFlat, flatParent } from './tree.ts';

const NO_COLOUR = 'rgba(0, 0, 0, 0)';
/** Colours whose channels, out of 255, are all this close can't be told apart. */
const SAME_SHADE = 6;
const MOST_COLOURS = 500;
const parsed = new Map<string, number[]>();

/** Whether a person could read the element's own text. */
export function isLegible(place: Place): boolean {
  return (place.legible ??= !place.around.veil && place.look.visible && isDrawnLegibly(place));
}

function isDrawnLegibly(place: Place): boolean {
  const { fontSize, textIndent, color } = place.look;
  if (fontSize < 3 || textIndent < -FAR_OFF_PX) return false;
  return (!isClear(color) && !isAlike(color, backdropOf(place))) || isPaintedOtherwise(place);
}

/** Whether text in a colour that would not show is drawn some other way, or may lie on something else. */
function isPaintedOtherwise({ element }: Place): boolean {
  const { textShadow, webkitTextStrokeWidth, webkitTextFillColor, color, colorScheme } = styleOf(element);
  if (textShadow !== 'none' || parseFloat(webkitTextStrokeWidth) > 0 || webkitTextFillColor !== color) return true;
  const isTransparent = isClear(color);
  for (let at: Element | null = element; at; at = flatParent(at)) {
    const style = styleOf(at);
    if (tagOf(at) === 'svg' || style.backgroundClip === 'text') return true;
    if (isTransparent) continue;
    if (style.backgroundImage !== 'none' || style.mixBlendMode !== 'normal' || lookOf(at).generates) return true;
    if (at === element && isAlike(style.backgroundColor, color)) return false;
    if (style.position !== 'static' || style.display === 'grid' || parseFloat(style.marginTop) < 0) return true;
    if (isAlike(style.backgroundColor, color)) break;
  }
  const box = rectOf(element);
  const mayLieOn = (floating: Element): boolean => holds(rectOf(floating), box);
  return !isTransparent && (/dark/.test(colorScheme) || [...surveyOf(documentOf(element)).floating].some(mayLieOn));
}

/** The nearest background colour. */
function backdropOf(place: Place): string {
  if (place.parent?.backdrop && place.look.background === NO_COLOUR) return place.parent.backdrop;
  const unknown: Place[] = [];
  let colour = NO_COLOUR;
  for (let at: Place | undefined = place; at && colour === NO_COLOUR; at = at.parent) {
    unknown.push(at);
    colour = at.backdrop ?? at.look.background;
  }
  if (colour === NO_COLOUR) {
    // The walk may have begun below the element that has one.
    const painted = closestFlat((unknown.at(-1) ?? place).element, (at) => lookOf(at).background !== NO_COLOUR);
    colour = painted ? lookOf(painted).background : 'rgb(255, 255, 255)';
  }
  for (const at of unknown) at.backdrop = colour;
  return colour;
}

/** Red, green, blue and alpha; none for a colour in another notation. */
function channelsOf(colour: string): number[] {
  let channels = parsed.get(colour);
  if (channels) return channels;
  channels = colour.startsWith('rgb') ? [...(colour.match(/[\d.]+/g) ?? []), '1'].slice(0, 4).map(Number) : [];
  if (parsed.size < MOST_COLOURS) parsed.set(colour, channels);
  return channels;
}

function isClear(colour: string): boolean {
  return (channelsOf(colour)[3] ?? 1) < 0.05;
}

function isAlike(colour: string, behind: string): boolean {
  const [a, b] = [channelsOf(colour), channelsOf(behind)];
  const isClose = (at: number): boolean => Math.abs((a[at] ?? NaN) - (b[at] ?? NaN)) <= SAME_SHADE;
  return a[3] === 1 && b[3] === 1 && isClose(0) && isClose(1) && isClose(2);
}
