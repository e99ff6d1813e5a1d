// Nearby text that tells an element from its look-alikes.
import { shortened } from '../secrets/mask.ts';
import {
  attr,
  closest,
  childCountOf,
  comparePosition,
  documentOf,
  isShadowRoot,
  rootOf,
  tagOf,
  textOf,
} from './dom.ts';
import type { Entry } from './entries.ts';
import { nameOf } from './names.ts';
import { roleOf } from './roles.ts';
import { surveyOf } from './survey.ts';
import { normalize, visibleText } from './text.ts';
import { flatParent } from './tree.ts';
import { isVisible } from './visibility.ts';

const CONTEXT_CHARS = 70;
/** An ancestor with more text than this is a part of the page, not the element's own row or card. */
const NEARBY_CHARS = 250;
const CLIMB = 8;
const MOST_CHOICES = 3;

/** For each entry, the nearest text around it that none of the others has. */
export function tellApart(entries: Entry[]): void {
  const choices = entries.map(({ element, name }) => textsAround(element, name));
  entries.forEach((entry, index) => {
    const own = choices[index] ?? [];
    const isOwn = (text: string): boolean =>
      choices.every((other, at) => at === index || entries[at]?.name !== entry.name || !other.includes(text));
    const heading = own.some(isOwn) ? undefined : headingBefore(entry.element);
    entry.context = own.find(isOwn) ?? (heading ? shorten(`under ${nameOf(heading)}`) : own[0]);
  });
}

/** What its ancestors say besides, the nearest first. A cell says too little, so its row speaks for it. */
function textsAround(element: Element, name: string): string[] {
  const said = (!isLong(element) && normalize(visibleText(element))) || normalize(name);
  const texts: string[] = [];
  let isPastNearby = false;
  let parent = closest(element, 'tr,[role=row]') ?? flatParent(element);
  for (let climbed = 0; parent && climbed < CLIMB && tagOf(parent) !== 'body'; climbed++, parent = flatParent(parent)) {
    const label = attr(parent, 'aria-label')?.trim();
    if (label && label !== said) texts.push(shorten(label));
    isPastNearby ||= isLong(parent);
    if (isPastNearby) continue;
    const text = normalize(visibleText(parent));
    const rest = text.endsWith(said) ? text.slice(0, text.length - said.length) : text;
    if (/[\p{L}\d]/u.test(text.replaceAll(said, ''))) texts.push(shorten(rest));
    if (texts.length >= MOST_CHOICES) break;
  }
  return texts;
}

function isLong(element: Element): boolean {
  return childCountOf(element) > 30 || normalize(textOf(element).slice(0, NEARBY_CHARS * 20)).length > NEARBY_CHARS;
}

function headingBefore(element: Element): Element | undefined {
  let anchor: Node = element;
  for (let root = rootOf(anchor); isShadowRoot(root); root = rootOf(anchor)) anchor = root.host;
  const precedes = (a: Node, b: Node): boolean => comparePosition(a, b) === Node.DOCUMENT_POSITION_FOLLOWING;
  let nearest: Element | undefined;
  for (const post of [...surveyOf(documentOf(element)).signposts].toReversed()) {
    const isCloser = (!nearest || precedes(nearest, post)) && precedes(post, anchor);
    if (isCloser && roleOf(post) === 'heading' && isVisible(post)) nearest = post;
  }
  return nearest;
}

function shorten(text: string): string {
  return shortened(text.trim(), CONTEXT_CHARS);
}
