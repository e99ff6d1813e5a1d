// Text can be rendered and yet not be there to read: too small, pushed aside, or the colour of what is behind it.
import { styleOf } from './dom.ts';
import { FAR_OFF_PX, type Place } from './place.ts';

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

function isPaintedOtherwise(place: Place): boolean {
  const { textShadow, webkitTextStrokeWidth, webkitTextFillColor, color, colorScheme } = styleOf(place.element);
  if (textShadow !== 'none' || parseFloat(webkitTextStrokeWidth) > 0 || webkitTextFillColor !== color) return true;
  const isTransparent = isClear(color);
  for (let at: Place | undefined = place; at; at = at.parent) {
    const style = styleOf(at.element);
    if (at.tag === 'svg' || style.backgroundClip === 'text') return true;
    // Under a positioned or stacked element there may be a picture or a shape that is no ancestor.
    const mayLieOnAnother = style.backgroundImage !== 'none' || style.position !== 'static' || style.display === 'grid';
    if (!isTransparent && mayLieOnAnother) return true;
    if (!isTransparent && isAlike(style.backgroundColor, color)) return false;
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
