// Which animations are worth waiting for. Endless ones never are.
import { isElement, matches, queryFirst, rootOf, textOf } from '../see/dom.ts';
import { containsFlat, flatParent, frameOf } from '../see/tree.ts';

const MOVES =
  /^(transform|translate|scale|rotate|left|right|top|bottom|inset|margin|padding|offset[A-Z]|flex|grid)|width$|height$/i;
const FADES = /^(opacity|visibility|display|clipPath)$/;

export function subjectOf(animation: Animation): Element | null {
  const effect = animation.effect as KeyframeEffect | null;
  return effect && !effect.pseudoElement ? effect.target : null;
}

function changes(animation: Animation, ...kinds: RegExp[]): boolean {
  const frames = (animation.effect as KeyframeEffect).getKeyframes();
  return frames.some((frame) => Object.keys(frame).some((name) => kinds.some((kind) => kind.test(name))));
}

/** Milliseconds until it ends; infinite if it never will, or if scrolling drives it. */
export function timeLeft(animation: Animation): number {
  const end = animation.effect?.getComputedTiming().endTime;
  const time = animation.currentTime;
  if (typeof end !== 'number' || typeof time !== 'number') return Infinity;
  return (animation.playbackRate < 0 ? time : end - time) / Math.abs(animation.playbackRate);
}

export function runningAnimations(roots: Iterable<Node>): Animation[] {
  return [...roots]
    .flatMap((root) => (root as Document | ShadowRoot).getAnimations?.() ?? [])
    .filter((animation) => animation.playState === 'running' && Number.isFinite(timeLeft(animation)));
}

export function holdsContent(element: Element): boolean {
  return /\S/.test(textOf(element)) || queryFirst(element, 'input,button,img,iframe,slot') !== null;
}

/** Does it move, show or hide content? A ripple, a change of colour or a label that floats up does not. */
export function affectsContent(animation: Animation): boolean {
  const subject = subjectOf(animation);
  if (!subject) return false;
  const kinds = matches(subject, 'label,legend') && !queryFirst(subject, 'input') ? [FADES] : [MOVES, FADES];
  return changes(animation, ...kinds) && holdsContent(subject);
}

/** Will an animation that ends within `ms` move the element? */
export function isMoving(element: Element, ms: number): boolean {
  const roots = new Set<Node>();
  let outermost: Node = element;
  for (let node: Node | null = element; node && isElement(node); node = flatParent(node)) {
    roots.add((outermost = rootOf(node)));
  }
  const moved = runningAnimations(roots).some((animation) => {
    const subject = subjectOf(animation);
    return subject && containsFlat(subject, element) && timeLeft(animation) < ms && changes(animation, MOVES);
  });
  const frame = frameOf(outermost as Document);
  return moved || (frame !== null && isMoving(frame, ms));
}
