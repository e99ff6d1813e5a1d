// Which elements the page listens to for clicks. Only the debugger can tell, and it must go through the whole document
// to do so, so it is asked only about a document of modest size, and only when that has gained or lost elements.
import { attr, childrenOf, tagOf } from '@dsh-bridge/page/src/see/dom.ts';
import { elementsIn } from '@dsh-bridge/page/src/see/survey.ts';

const MAX_ELEMENTS = 3000;
const MAX_DESCENDANTS = 12;
const NATIVE = /^(a|button|input|select|textarea|summary|label|form|ul|ol|table|tbody|main|nav|dialog)$/;

export class Listeners {
  private readonly listening = new WeakSet<Element>();
  private elements = -1;

  readonly has = (element: Element): boolean => this.listening.has(element);

  /** Whether the debugger should be asked now. With `hasNewElements`, even if there are as many as before. */
  claimSearch(hasNewElements: boolean): boolean {
    const all = elementsIn(document);
    if (all.item(MAX_ELEMENTS) || (all.length === this.elements && !hasNewElements)) return false;
    this.elements = all.length;
    return true;
  }

  /** True if a read would now list the element differently. */
  adopt(element: Element): boolean {
    if (NATIVE.test(tagOf(element)) || attr(element, 'role') || listensForOthers(element)) return false;
    this.listening.add(element);
    return true;
  }
}

/** A listener on a part of the page, or on a list of like things, is there for what it holds. */
function listensForOthers(element: Element): boolean {
  if (tagOf(element) === 'tr') return false;
  if (elementsIn(element).item(MAX_DESCENDANTS)) return true;
  const kinds = [...childrenOf(element)].map((child) => `${tagOf(child)}.${attr(child, 'class')}`);
  return kinds.length > 1 && new Set(kinds).size === 1;
}
