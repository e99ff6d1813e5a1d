// Which elements earn a line. Every line costs tokens, so a wrapper that tells a model nothing gets none.
import type { NodeState } from '@dsh-bridge/protocol';
import { hasArea, overlaps } from './boxes.ts';
import { attr, childCountOf, closest, firstElementOf, hasAttr, hasAttrs, queryFirst, styleOf, textOf } from './dom.ts';
import { controlBehind, type Entry, entryOf } from './entries.ts';
import { hintOf, iconOf } from './hints.ts';
import { labelsOf } from './labels.ts';
import { isLegible } from './legible.ts';
import { boxAt, type Place } from './place.ts';
import { CELL_ROLES, CONTROL_ROLES, roleOf, words } from './roles.ts';
import { statesOf } from './states.ts';
import { frameDocument } from './tree.ts';
import { boxOf } from './visibility.ts';

/** Listed whenever they hold something. */
const CONTAINERS = words(`alert alertdialog dialog grid log menu menubar navigation radiogroup row search status table
  tablist tooltip tree treegrid`);
/** Listed only under a name. */
const NAMED_CONTAINERS = words(`application article banner complementary contentinfo feed figure form group list main
  region tabpanel toolbar`);
const GAUGES = words('meter progressbar');
const MEDIA = words('video audio canvas');
const CELL_TAGS = words('td th');
const FORM_FIELDS = words('input select textarea');
const CONTROLS =
  'a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=option],[role=menuitem],[role=tab],[tabindex="0"]';
/** Less overflow than this is rounding or padding, not content. */
const OVERFLOW_PX = 4;

export interface Context {
  /** The text here is already said, as the name or value of something around it. */
  muted: boolean;
  /** Inside something that is already listed as clickable. */
  inControl: boolean;
  inNamedControl: boolean;
  /** Inside a table that only lays the page out. */
  inLayout: boolean;
  /** Whether the page listens for clicks on an element, where the provider can tell. */
  hasListener: ((element: Element) => boolean) | undefined;
}

export interface Worth {
  entry: Entry;
  /** Listed only once something inside it is. */
  ifFilled: boolean;
}

export function worthOf(place: Place, context: Context): Worth | undefined {
  const { element, tag } = place;
  let role = roleOf(element, tag);
  if (CONTROL_ROLES.has(role) || (tag === 'label' && controlBehind(element))) return control(place, role);
  if (place.around.veil || (context.muted && context.inControl && role !== 'iframe')) return undefined;
  if (context.inLayout && (role === 'row' || role === 'table' || CELL_ROLES.has(role))) role = 'generic';

  const states = place.scrolls ? scrollStates(place) : [];
  if (!context.inControl) states.push(...gestures(place, role, context));
  const isSaid = role === 'image' ? context.muted || context.inNamedControl : context.muted && role !== 'iframe';
  const worth =
    (isSaid ? undefined : structure(place, role)) ??
    (states.length > 0 ? { ...plain(place, role), ifFilled: true } : undefined);
  if (!worth || !place.look.visible) return undefined;
  if (states.length > 0) {
    worth.entry.states = [...(worth.entry.states ?? []), ...states];
    worth.entry.actionable = true;
    worth.ifFilled &&= states.every((state) => state.startsWith('more-'));
  }
  return worth.ifFilled || isOnShow(place) ? worth : undefined;
}

function control(place: Place, role: string): Worth | undefined {
  if (!isUsable(place) || !isOnShow(place)) return undefined;
  const entry = entryOf(place.element, role, place.tag);
  entry.name = entry.name.trim();
  if (!entry.name) entry.hint ??= hintOf(place.element);
  // A bell with a count on it is named "3".
  else if (/^\d+\+?$/.test(entry.name) && firstElementOf(place.element)) entry.hint ??= iconOf(place.element);
  if (place.scrolls && place.tag !== 'select') entry.states?.push(...scrollStates(place));
  return { entry, ifFilled: false };
}

/** A control that is not to be seen still counts if it is drawn over by its own styling, or shows on hover. */
export function isUsable(place: Place): boolean {
  const { veil, ariaHidden } = place.around;
  if (!place.look.visible) return false;
  if (!veil) return true;
  if (ariaHidden || closest(place.element, '[inert]')) return false;
  if (veil === 'transparent' && styleOf(place.element).pointerEvents !== 'none') return true;
  return FORM_FIELDS.has(place.tag) && isVeiledAlone(place);
}

function isVeiledAlone({ parent }: Place): boolean {
  if (!parent?.around.veil) return true;
  return !parent.parent?.around.veil && childCountOf(parent.element) === 1 && boxAt(parent).width <= 2;
}

function isOnShow(place: Place): boolean {
  // Text takes room, and measuring is slow.
  const needsNoPlace = place.isWithin || !place.around.clip;
  if (needsNoPlace && (CELL_TAGS.has(place.tag) || (place.look.fontSize > 0 && /\S/.test(textOf(place.element)))))
    return true;
  const own = boxAt(place);
  const box = hasArea(own) ? own : boxOf(place.element);
  const { clip, veil } = place.around;
  if (!hasArea(box)) return false;
  // A styled field may be parked far away, and is then where its label is.
  const isParked = veil && FORM_FIELDS.has(place.tag) && labelsOf(place.element).length > 0;
  return !clip || overlaps(isParked && place.parent ? boxAt(place.parent) : box, clip);
}

function structure(place: Place, role: string): Worth | undefined {
  const { element, tag } = place;
  if (role === 'generic' && !MEDIA.has(tag)) return undefined;
  if (role === 'columnheader') {
    const worth = plain(place, role);
    worth.entry.hint = attr(element, 'aria-sort')?.match(/^(?:a|de)scending$/)?.[0];
    return worth;
  }
  if (role === 'row' || CELL_ROLES.has(role)) return { ...plain(place, role), ifFilled: role === 'row' };
  if ((role === 'heading' && isLegible(place)) || GAUGES.has(role))
    return { entry: entryOf(element, role, tag), ifFilled: false };
  if (role === 'iframe') {
    const entry = entryOf(element, role, tag);
    const isForeign = !frameDocument(element);
    if (isForeign) entry.states?.push('unreachable');
    return { entry, ifFilled: !isForeign };
  }
  if (role === 'image' || MEDIA.has(tag)) {
    if (place.around.ariaHidden) return undefined;
    const entry = entryOf(element, role === 'image' ? role : tag, tag);
    entry.actionable = role !== 'image';
    return entry.name || entry.actionable ? { entry, ifFilled: false } : undefined;
  }
  if (CONTAINERS.has(role)) return { entry: entryOf(element, role, tag), ifFilled: !role.endsWith('dialog') };
  const mayBeNamed = tag === 'fieldset' || hasAttr(element, 'aria-label') || hasAttr(element, 'aria-labelledby');
  const entry = mayBeNamed && NAMED_CONTAINERS.has(role) ? entryOf(element, role, tag) : undefined;
  if (!entry?.name) return undefined;
  // A named region is where things are dropped or scrolled to, even while it is empty.
  entry.actionable = role === 'region' || role === 'list';
  return { entry, ifFilled: !entry.actionable };
}

function plain({ element, tag }: Place, role: string): Worth {
  const isTablePart = role === 'row' || CELL_ROLES.has(role);
  const label = hasAttrs(element) && !isTablePart ? (attr(element, 'aria-label') ?? attr(element, 'title')) : null;
  const states = statesOf(element, tag, role);
  const shown = role === 'none' || role === 'paragraph' ? 'generic' : role;
  return {
    entry: { element, depth: 0, role: shown, name: label?.trim() ?? '', actionable: false, states },
    ifFilled: false,
  };
}

function scrollStates({ element, around, tag }: Place): NodeState[] {
  const style = styleOf(element);
  const states: NodeState[] = [];
  const spareY = element.scrollHeight - element.clientHeight;
  if (spareY > OVERFLOW_PX && (/auto|scroll/.test(style.overflowY) || style.overflowX === 'hidden')) {
    const { scrollTop } = element;
    // A reversed column counts from its bottom, and right-to-left text from its right.
    const above = style.flexDirection === 'column-reverse' ? spareY + scrollTop : scrollTop;
    if (above > OVERFLOW_PX) states.push('more-above');
    if (spareY - above > OVERFLOW_PX) states.push('more-below');
  }
  const listsAllOfIt = !around.view || tag === 'pre' || tag === 'code';
  const spareX = listsAllOfIt ? 0 : element.scrollWidth - element.clientWidth;
  if (spareX > OVERFLOW_PX && /auto|scroll/.test(style.overflowX)) {
    const { scrollLeft } = element;
    const left = style.direction === 'rtl' ? spareX + scrollLeft : scrollLeft;
    if (left > OVERFLOW_PX) states.push('more-left');
    if (spareX - left > OVERFLOW_PX) states.push('more-right');
  }
  return states;
}

/** What can be done to an element whose role does not say so. */
function gestures(place: Place, role: string, context: Context): NodeState[] {
  const { element, tag, parent } = place;
  if (tag === 'html' || tag === 'body' || (tag === 'label' && (element as HTMLLabelElement).control)) return [];
  const { cursor } = place.look;
  const isOwnCursor = cursor !== 'auto' && cursor !== 'default' && cursor !== parent?.look.cursor;
  const isMarked = hasAttrs(element);
  if ((isOwnCursor && /grab|move/.test(cursor)) || (isMarked && attr(element, 'draggable') === 'true'))
    return ['draggable'];
  if (isOwnCursor && cursor === 'pointer') return ['clickable'];
  const isHandled =
    (isMarked &&
      (hasAttr(element, 'onclick') || (attr(element, 'tabindex') === '0' && role === 'generic' && !place.scrolls))) ||
    context.hasListener?.(element);
  // A handler around controls is most often there for them.
  return isHandled && (role === 'row' || !queryFirst(element, CONTROLS)) ? ['clickable'] : [];
}
