// Reference pages link a term each time that they use it. One ref for it is enough, and the rest read better as text.
import { attr, closest, isText, nextOf, previousOf, textOf } from './dom.ts';
import type { Entry } from './entries.ts';

/** Any other link may be a button in disguise, with a handler of its own. */
const LEADS_SOMEWHERE = /^(?!\s*javascript:).*[\p{L}1-9]/isu;

/** The links since the last entry that was neither a link nor text. */
export class RecentLinks {
  readonly #byName = new Map<string, Element>();

  /** Takes each entry in turn. `isSaid` means that the name of something around it already holds its text. */
  isRepeat({ element, role, name, states }: Entry, isSaid: boolean): boolean {
    if (role !== 'link') {
      if (this.#byName.size > 0) this.#byName.clear();
      return false;
    }
    const isRepeat =
      this.#byName.get(name)?.isEqualNode(element) === true &&
      !states?.length &&
      textOf(element).trim() === name &&
      LEADS_SOMEWHERE.test(attr(element, 'href') ?? '') &&
      (isSaid || isInSentence(element));
    if (!isRepeat) this.#byName.set(name, element);
    return isRepeat;
  }
}

function isInSentence(link: Element): boolean {
  const hasText = (node: Node | null): boolean => node !== null && isText(node) && /\S/.test(node.data);
  return hasText(previousOf(link)) && hasText(nextOf(link)) && closest(link, 'p') !== null;
}
