// The person is mostly in another window while an agent works. Chrome then delays the page's timers and draws no frames,
// so for as long as a hidden page is shared, this does what it can of their work.
import { startTimer } from '@dsh-bridge/page/src/wait/timer.ts';
import { FrameEvents } from './frame-events.ts';
import { FRAME_MS, hastenTimers } from './timers.ts';

let hasWrappedTimers = false;
let isTicking = false;

/** Call it whenever the page may have been shared or hidden. A page that is never both is left as it is. */
export function keepAwake(isShared: () => boolean): void {
  const isWanted = (): boolean => document.hidden && isShared();
  if (isTicking || !isWanted()) return;
  if (!hasWrappedTimers) hastenTimers(isWanted);
  hasWrappedTimers = isTicking = true;
  const events = new FrameEvents();
  const tick = (): void => {
    isTicking = isWanted();
    if (!isTicking) return;
    startTimer(tick, FRAME_MS);
    events.sendDue();
  };
  tick();
}
