// Which elements the page listens to for clicks. Only the debugger can tell, and it must go through the whole document
// to do so, so it is asked only about a document of modest size, and only when that has gained or lost elements.
import { attr, childrenOf, matches, queryAll, rootOf, tagOf } from '@dsh-bridge/page/src/see/dom.ts';
import { elementsIn } from '@dsh-bridge/page/src/see/survey.ts';
import type { Search } from '../messages.ts';

const MAX_ELEMENTS = 3000;
const MAX_DESCENDANTS = 12;
/** These are listed, or not, whatever listens to them. */
const SELF_EVIDENT = 'a,button,input,select,textarea,summary,label,form,ul,ol,table,tbody,main,nav,dialog,[role]';

export class Listeners {
  private readonly listening = new WeakSet<Element>();
  /** The elements that were there at the last search. */
  private searched: WeakSet<Element> | undefined;
  private count = 0;
  private hasMetStranger = false;

  readonly has = (element: Element): boolean => {
    this.hasMetStranger ||= this.searched?.has(element) === false && mayMatter(element);
    return this.listening.has(element);
  };

  get hasSearched(): boolean {
    return this.searched !== undefined;
  }

  /** An action seldom gives a listener to an old element, so its view waits for the search only if it met a new one. */
  claimSearch(followsAction = false): Search['listeners'] {
    const isUrgent = this.hasMetStranger || !this.searched;
    this.hasMetStranger = false;
    const all = elementsIn(document);
    if (all.item(MAX_ELEMENTS) || (all.length === this.count && !isUrgent)) return undefined;
    this.count = all.length;
    this.searched = new WeakSet(all);
    return isUrgent || !followsAction ? 'now' : 'later';
  }

  /** The elements that need no handing over, unless there are more than `most`. */
  selfEvident(most: number): Element[] {
    const elements = queryAll(document, SELF_EVIDENT);
    return elements.length > most ? [] : [...elements];
  }

  /** True if a read would now list the element differently. */
  adopt(element: Element): boolean {
    if (!mayMatter(element)) return false;
    this.listening.add(element);
    return true;
  }
}

/** The search enters no shadow root and no frame. */
function mayMatter(element: Element): boolean {
  return rootOf(element) === document && !matches(element, SELF_EVIDENT) && !listensForOthers(element);
}

/** A listener on a part of the page, or on a list of like things, is there for what it holds. */
function listensForOthers(element: Element): boolean {
  if (tagOf(element) === 'tr') return false;
  if (elementsIn(element).item(MAX_DESCENDANTS)) return true;
  const kinds = [...childrenOf(element)].map((child) => `${tagOf(child)}.${attr(child, 'class')}`);
  return kinds.length > 1 && new Set(kinds).size === 1;
}
