// What lies above and below the view.
import type { Outline } from '@dsh-bridge/protocol';
import { shortened } from '../secrets/mask.ts';
import { hasArea, scrollerOf } from './boxes.ts';
import { attr, checkVisibility, contains, rectOf, styleOf, tagOf, windowOf } from './dom.ts';
import type { Entry } from './entries.ts';
import type { Listing } from './listing.ts';
import { nameOf } from './names.ts';
import { roleOf } from './roles.ts';
import type { Sight } from './sight.ts';
import { surveyOf } from './survey.ts';
import { visibleText } from './text.ts';
import { isSeen } from './visibility.ts';

const MOST_SIGNPOSTS = { above: 4, below: 8 };
const NAME_CHARS = 60;
const MAIN_PANE_SHARE = 0.4;
/** Landmarks rank with second-level headings. */
const LANDMARK_LEVEL = 2;

type Side = 'above' | 'below';

export function outlines(sight: Sight, listing: Listing): Partial<Record<Side, Outline>> {
  const { document, innerWidth, innerHeight } = sight.window;
  const page = scrollerOf(document);
  const pageScrolls = page !== null && page.scrollHeight > innerHeight + 1;
  // An app's shell often stays put while its largest pane scrolls.
  const pane = listing.largestPane?.element;
  const isMain = pane && pane.clientWidth * pane.clientHeight > innerWidth * innerHeight * MAIN_PANE_SHARE;
  const scroller = pageScrolls ? page : isMain && pane;
  if (!scroller || innerHeight === 0) return {};
  const bounds = pageScrolls ? { top: 0, bottom: innerHeight } : rectOf(scroller);
  const spare = scroller.scrollHeight - (pageScrolls ? innerHeight : scroller.clientHeight);
  const above =
    !pageScrolls && styleOf(scroller).flexDirection === 'column-reverse'
      ? spare + scroller.scrollTop
      : scroller.scrollTop;
  const reach = { above, below: spare - above };

  const otherPanes = listing.panes.filter((pane) => pane !== scroller && !contains(pane, scroller));
  const levels: Element[][] = [];
  for (const post of surveyOf(document).signposts) (levels[levelOf(post)] ??= []).push(post);

  const result: Partial<Record<Side, Outline>> = {};
  for (const side of ['above', 'below'] as const) {
    const isOnSide = (post: Element): boolean => {
      const box = rectOf(post);
      const isBeyond = side === 'above' ? box.bottom <= bounds.top : box.top >= bounds.bottom;
      return isBeyond && hasArea(box) && box.width > 2 && !otherPanes.some((pane) => contains(pane, post));
    };
    if (reach[side] < 8) continue;
    const { entries, more } = signposts(levels, side, isOnSide);
    const screens = Math.max(0.1, Math.round((reach[side] / windowOf(scroller).innerHeight) * 10) / 10);
    result[side] = { screens, nodes: sight.toNodes(entries), more };
  }
  return result;
}

function levelOf(post: Element): number {
  const level = Number(attr(post, 'aria-level') ?? /^h(\d)$/.exec(tagOf(post))?.[1] ?? LANDMARK_LEVEL);
  return Number.isInteger(level) && level >= 1 && level <= 6 ? level : 6;
}

/** The highest headings, which span the most; of the lowest level that is reached, those nearest the view. */
function signposts(
  levels: Element[][],
  side: Side,
  isOnSide: (post: Element) => boolean,
): { entries: Entry[]; more: boolean } {
  const entries: Entry[] = [];
  const inPageOrder = (): Entry[] => entries.toSorted((a, b) => rectOf(a.element).top - rectOf(b.element).top);
  for (const level of levels) {
    for (const element of (side === 'above' ? level?.toReversed() : level) ?? []) {
      if (!isOnSide(element) || !checkVisibility(element, { visibilityProperty: true })) continue;
      const role = roleOf(element);
      if (role === 'heading' && (!isSeen(element) || !visibleText(element))) continue;
      const name = nameOf(element, role);
      if (!name && !/^(?:navigation|contentinfo|form|search)$/.test(role)) continue;
      if (entries.length === MOST_SIGNPOSTS[side]) return { entries: inPageOrder(), more: true };
      entries.push({ element, depth: 0, role, name: shortened(name, NAME_CHARS), actionable: true });
    }
  }
  return { entries: inPageOrder(), more: false };
}
