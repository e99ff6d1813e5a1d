// The events that come only with a frame, and on which pages wait to remove a dialog or a menu.
import { runningAnimations, timeLeft } from '@dsh-bridge/page/src/wait/motion.ts';

/** The browser's own copies of the events come in the first frames that it draws again. */
let untilDrawn: AbortController | undefined;

function sendEarly(target: EventTarget, event: Event): void {
  if (!untilDrawn) {
    const waiting = (untilDrawn = new AbortController());
    const end = (): void => {
      waiting.abort();
      untilDrawn = undefined;
    };
    const onShown = (): unknown => document.hidden || requestAnimationFrame(() => requestAnimationFrame(end));
    document.addEventListener('visibilitychange', onShown, { signal: waiting.signal });
  }
  const dropCopy = (copy: Event): unknown => copy.isTrusted && copy.stopImmediatePropagation();
  target.addEventListener(event.type, dropCopy, { capture: true, signal: untilDrawn.signal });
  target.dispatchEvent(event);
}

function announce(animation: Animation, phase: 'start' | 'end'): void {
  const effect = animation.effect as KeyframeEffect;
  const { target, pseudoElement } = effect;
  const elapsedTime = phase === 'end' ? Number(effect.getComputedTiming().activeDuration) / 1000 : 0;
  const init = { bubbles: true, elapsedTime, pseudoElement: pseudoElement ?? '' };
  if (phase === 'end') sendEarly(animation, new AnimationPlaybackEvent('finish'));
  if (target && animation instanceof CSSTransition) {
    const propertyName = animation.transitionProperty;
    sendEarly(target, new TransitionEvent(`transition${phase}`, { ...init, propertyName }));
  } else if (target && animation instanceof CSSAnimation) {
    sendEarly(target, new AnimationEvent(`animation${phase}`, { ...init, animationName: animation.animationName }));
  }
}

export class FrameEvents {
  readonly #endsAt = new Map<Animation, number>();
  readonly #dialogs = document.getElementsByTagName('dialog');
  #open: HTMLDialogElement[] = [];

  sendDue(): void {
    const now = performance.now();
    for (const animation of runningAnimations([document])) {
      if (this.#endsAt.has(animation)) continue;
      this.#endsAt.set(animation, now + timeLeft(animation));
      announce(animation, 'start');
    }
    for (const [animation, endsAt] of this.#endsAt) {
      const isStopped = animation.playState === 'paused' || !Number.isFinite(timeLeft(animation));
      if (!isStopped && endsAt > now) continue;
      this.#endsAt.delete(animation);
      if (isStopped) continue;
      animation.finish();
      announce(animation, 'end');
    }
    const closed = this.#open.filter(({ open }) => !open);
    this.#open = [...this.#dialogs].filter(({ open }) => open);
    for (const dialog of closed) sendEarly(dialog, new Event('close'));
  }
}
