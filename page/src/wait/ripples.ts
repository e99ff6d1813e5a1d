// A kit draws a ripple under each press, and sets a timer to take it away. That timer is often the longest of a click.
import { styleOf, textOf } from '../see/dom.ts';
import { holdsContent, subjectOf } from './motion.ts';

const STATE_ATTRIBUTE = /^(?:aria-|open$|hidden$|disabled$)/;

function lengthOf(animation: Animation): number {
  return Math.round(Number(animation.effect?.getComputedTiming().endTime));
}

function isRipple(animation: Animation): boolean {
  const subject = subjectOf(animation);
  return subject !== null && !holdsContent(subject) && styleOf(subject).pointerEvents === 'none';
}

/** Whether the change could be the page's answer to an action, which a ripple's never is. */
export function isAnswer({ type, attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
  if (type === 'attributes') return STATE_ATTRIBUTE.test(attributeName ?? '');
  return type === 'characterData' || [...addedNodes, ...removedNodes].some((node) => /\S/.test(textOf(node)));
}

/** The length of the longest ripple, unless some other motion is as long, and so may be what a timer waits for. */
export function rippleLength(animations: Animation[]): number | undefined {
  const length = Math.max(...animations.filter(isRipple).map(lengthOf));
  return length > 0 && animations.every((other) => lengthOf(other) !== length || isRipple(other)) ? length : undefined;
}
