// A kit draws a ripple under each press, and sets a timer to take it away. That timer is often the longest of a click.
import { parentOf, styleOf, textOf } from '../see/dom.ts';
import { holdsContent, subjectOf } from './motion.ts';

const STATE_ATTRIBUTE = /^(?:aria-|open$|hidden$|disabled$)/;

/** Tells one action's ripples from its results. */
export class Ripples {
  private readonly added = new WeakSet<Node>();
  private hasAnswered = false;

  noteChanges(records: MutationRecord[]): void {
    this.hasAnswered ||= records.some(isAnswer);
    for (const { addedNodes } of records) for (const node of addedNodes) this.added.add(node);
  }

  /** A toggled box is an answer. Entered text is not: a search may follow it. */
  noteInput(event: Event): void {
    const { type } = event.composedPath()[0] as Partial<HTMLInputElement>;
    this.hasAnswered ||= type === 'checkbox' || type === 'radio';
  }

  /** The longest ripple's length, once the page has answered otherwise, and unless other motion is as long. */
  lengthAmong(animations: Animation[]): number | undefined {
    const ripples = this.hasAnswered ? animations.filter((animation) => this.isRipple(animation)) : [];
    const length = Math.max(0, ...ripples.map(lengthOf));
    const isAlone = animations.every((other) => lengthOf(other) !== length || ripples.includes(other));
    return length > 0 && isAlone ? length : undefined;
  }

  private isRipple(animation: Animation): boolean {
    const subject = subjectOf(animation);
    if (!subject || !(this.added.has(subject) || this.added.has(parentOf(subject) ?? subject))) return false;
    return !holdsContent(subject) && styleOf(subject).pointerEvents === 'none';
  }
}

function lengthOf(animation: Animation): number {
  return Math.round(Number(animation.effect?.getComputedTiming().endTime));
}

function isAnswer({ type, attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
  if (type === 'attributes') return STATE_ATTRIBUTE.test(attributeName ?? '');
  return type === 'characterData' || [...addedNodes, ...removedNodes].some((node) => /\S/.test(textOf(node)));
}
