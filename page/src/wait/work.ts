// Waits for the work that one action set off, and for nothing else.
import { SETTLE_MS } from '@dsh-bridge/protocol';
import { styleOf } from '../see/dom.ts';
import type { Sight } from '../see/sight.ts';
import { maskText } from '../secrets/index.ts';
import { ENDED, nextFrame, nextTask, now, observeChanges, sleep } from './clock.ts';
import { affectsContent, runningAnimations, timeLeft } from './motion.ts';
import { installProbe, NOT_AWAITED, SCROLLED, type ProbeCommand } from './probe.ts';
import { Ripples } from './ripples.ts';

const MAX_PENDING_LINES = 10;
/** How often a cancelled call is noticed while nothing else happens. */
const RECHECK_MS = 100;

export function tellProbe(win: Window, channel: string, command: ProbeCommand): void {
  win.dispatchEvent(new CustomEvent(channel, { detail: command }));
}

export class Work {
  /** Whether the document has changed since the input began. */
  changed = false;
  private readonly channel: string;
  private readonly ownsProbe: boolean;
  private readonly windows: Window[];
  private readonly roots: Node[];
  private readonly address: string;
  private readonly earlier: Set<Animation>;
  private readonly observer: MutationObserver;
  private readonly listening = new AbortController();
  private readonly reports = new Map<Window, string[]>();
  private readonly ripples = new Ripples();
  private needsFrame = false;
  private mayScroll = false;
  private scrolls = 0;
  private wake: (() => void) | undefined;

  /** Starts following. With no `channel`, the engine shares the page's world and brings its own probe. */
  constructor(sight: Sight, inner: Window, channel: string | undefined) {
    this.ownsProbe = channel === undefined;
    this.channel = channel ?? `probe-${sight.id}`;
    this.windows = [...new Set([inner, sight.window])];
    this.roots = [...new Set<Node>([inner.document, ...sight.knownRoots()])];
    this.address = inner.location.href;
    this.earlier = new Set(runningAnimations(this.windows.map((win) => win.document)));
    this.observer = observeChanges(this.roots, (records) => this.noteChanges(records));
    const { signal } = this.listening;
    for (const win of this.windows) {
      if (this.ownsProbe) installProbe(win as Window & typeof globalThis, this.channel);
      win.addEventListener(`${this.channel}:work`, (event) => this.noteReport(win, event), { signal });
      win.addEventListener('scroll', () => this.scrolls++, { signal, capture: true, passive: true });
      win.addEventListener('input', (event) => this.ripples.noteInput(event), { signal, capture: true });
    }
    this.tell('arm');
  }

  /** The input may have started a smooth scroll. */
  expectScroll(): void {
    this.mayScroll = true;
  }

  /** Gives what is still running. With `hurried`, the next action waits for its own target, so motion is let be. */
  async settle(signal: AbortSignal, hurried: boolean): Promise<string[]> {
    const deadline = now() + SETTLE_MS;
    await this.letEventsFire();
    this.tell('delivered');
    for (;;) {
      this.tell('ask');
      const lines = this.excuseRipple([...this.reports.values()].flat());
      const jobs = lines.filter((line) => !line.startsWith(NOT_AWAITED));
      const left = deadline - now();
      const motion = hurried || jobs.length > 0 ? [] : this.newAnimations().filter(affectsContent);
      const ending = motion.find((animation) => timeLeft(animation) < left);
      if (left <= 0 || signal.aborted || (jobs.length === 0 && !ending)) {
        if (this.mayScroll || lines.includes(SCROLLED)) await this.scrollEnd(deadline);
        const pending = lines.filter((line) => line !== SCROLLED).map((line) => maskText(line.replace(/^~/, '')));
        if (motion.length > 0) pending.push('animation');
        return [...new Set(pending)].slice(0, MAX_PENDING_LINES);
      }
      await sleep(Math.min(left, RECHECK_MS), (wake) => {
        this.wake = wake;
        ending?.addEventListener('finish', wake, { once: true });
      });
      // The page hears of an animation's end in the next frame, and often only then removes what faded.
      if (ending && ending.playState !== 'running') await nextFrame();
    }
  }

  stop(): void {
    this.tell(this.ownsProbe ? 'remove' : 'disarm');
    this.observer.disconnect();
    this.listening.abort(ENDED);
  }

  private tell(command: ProbeCommand): void {
    for (const win of this.windows) {
      try {
        tellProbe(win, this.channel, command);
      } catch {
        // The frame has moved to another origin, and its work went with its document.
        this.reports.delete(win);
      }
    }
  }

  private noteReport(win: Window, event: Event): void {
    this.reports.set(
      win,
      String((event as CustomEvent).detail)
        .split('\n')
        .filter(Boolean),
    );
    win.addEventListener('pagehide', this.forgetFrame, { signal: this.listening.signal });
    this.wake?.();
  }

  private readonly forgetFrame = (event: Event): void => {
    this.reports.delete(event.currentTarget as Window);
    this.wake?.();
  };

  private noteChanges(records: MutationRecord[]): void {
    this.changed ||= records.length > 0;
    this.ripples.noteChanges(records);
    this.needsFrame ||= records.some((record) => record.attributeName === 'open');
  }

  /** An unhandled rejection, `hashchange`, `toggle` and `close` all come later than the input that causes them. */
  private async letEventsFire(): Promise<void> {
    this.noteChanges(this.observer.takeRecords());
    const doc = this.roots[0] as Document;
    if (doc.URL !== this.address) this.mayScroll ||= styleOf(doc.documentElement).scrollBehavior === 'smooth';
    await nextTask();
    if (this.needsFrame) await nextFrame();
  }

  private newAnimations(): Animation[] {
    const roots = this.changed ? this.roots : this.roots.slice(0, 1);
    return runningAnimations(roots).filter((animation) => !this.earlier.has(animation));
  }

  /** One timer that is exactly as long as a ripple is taken for its own. */
  private excuseRipple(lines: string[]): string[] {
    if (!lines.some((line) => line.startsWith('timer'))) return lines;
    const at = lines.indexOf(`timer of ${this.ripples.lengthAmong(this.newAnimations())} ms`);
    return at < 0 ? lines : lines.with(at, `${NOT_AWAITED}timer of a ripple`);
  }

  private async scrollEnd(deadline: number): Promise<void> {
    for (let stillFrames = 0; stillFrames < 3 && now() < deadline;) {
      const before = this.scrolls;
      await nextFrame();
      stillFrames = this.scrolls === before ? stillFrames + 1 : 0;
    }
  }
}
