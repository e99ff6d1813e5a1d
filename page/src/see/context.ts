// Nearby text that tells an element from its look-alikes.
import { attr, childCountOf, comparePosition, documentOf, isShadowRoot, rootOf, tagOf, textOf } from './dom.ts';
import { nameOf } from './names.ts';
import { roleOf } from './roles.ts';
import { surveyOf } from './survey.ts';
import { normalize, visibleText } from './text.ts';
import { flatParent } from './tree.ts';
import { isVisible } from './visibility.ts';
import { shortened } from '../secrets/mask.ts';

const CONTEXT_CHARS = 70;
/** An ancestor with more text than this is a part of the page, not the element's own row or card. */
const NEARBY_CHARS = 250;
const CLIMB = 8;

export function contextOf(element: Element, name: string): string | undefined {
  const said = (!isLong(element) && normalize(visibleText(element))) || normalize(name);
  let parent = flatParent(element);
  for (let climbed = 0; parent && climbed < CLIMB && tagOf(parent) !== 'body'; climbed++, parent = flatParent(parent)) {
    const label = attr(parent, 'aria-label')?.trim();
    if (label && label !== said) return shorten(label);
    if (isLong(parent)) break;
    const text = normalize(visibleText(parent));
    if (/[\p{L}\d]/u.test(text.replaceAll(said, '')))
      return shorten(text.endsWith(said) ? text.slice(0, text.length - said.length) : text);
  }
  const heading = headingBefore(element);
  return heading && shorten(`under ${nameOf(heading)}`);
}

function isLong(element: Element): boolean {
  return childCountOf(element) > 30 || normalize(textOf(element).slice(0, NEARBY_CHARS * 20)).length > NEARBY_CHARS;
}

function headingBefore(element: Element): Element | undefined {
  let anchor: Node = element;
  for (let root = rootOf(anchor); isShadowRoot(root); root = rootOf(anchor)) anchor = root.host;
  const precedes = (a: Node, b: Node): boolean => comparePosition(a, b) === Node.DOCUMENT_POSITION_FOLLOWING;
  let nearest: Element | undefined;
  for (const post of surveyOf(documentOf(element)).signposts) {
    const isCloser = precedes(post, anchor) && (!nearest || precedes(nearest, post));
    if (isCloser && roleOf(post) === 'heading' && isVisible(post)) nearest = post;
  }
  return nearest;
}

function shorten(text: string): string {
  return shortened(text.trim(), CONTEXT_CHARS);
}
