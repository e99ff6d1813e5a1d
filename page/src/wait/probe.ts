// The one piece of ours that runs among the page's own scripts. It imports nothing at run time, since the extension
// sends it as source text.

/** What the engine tells the probe: input begins, input has ended, list the work, stop, and leave for good. */
export type ProbeCommand = 'arm' | 'delivered' | 'ask' | 'disarm' | 'remove';

/** Starts a line of the probe's answer that is worth saying but not worth waiting for. */
export const NOT_AWAITED = '~';
/** A line of the probe's answer: the page scrolled by script, perhaps smoothly. */
export const SCROLLED = '~scrolled';

/**
 * Follows the timers, frames, messages and requests that an action sets off, and those that they set off in turn. It
 * wraps the page's functions only between `arm` and `disarm`. It talks through events, as these cross between worlds:
 * commands come on `channel`, and the running work goes out on `channel:work`, a line each.
 */
export function installProbe(win: Window & typeof globalThis, channel: string): void {
  type Callable = (...parameters: unknown[]) => unknown;
  type Trap = (original: Callable, self: unknown, parameters: unknown[]) => unknown;
  interface Job {
    label: string;
    key: string;
  }
  const SHORT_TIMER_MS = 1000;
  const NOTABLE_TIMER_MS = 5000;
  const HISTORY_STEP_MS = 300;
  const ROUNDS = 2;
  const FRAMES_PER_RENDERING = 6;
  const MOST_RENDERINGS = 4;
  const { apply } = Reflect;
  const { CustomEvent, MessageChannel, Proxy, setTimeout } = win;
  const { addEventListener, removeEventListener, dispatchEvent } = win.EventTarget.prototype;
  const { postMessage } = win.MessagePort.prototype;
  const sourceOf = Function.prototype.toString;

  function follow(): { delivered(): void; report(): void; stop(): void } {
    const jobs = new Set<Job>();
    const runs = new Map<string, number>();
    const undo: (() => void)[] = [];
    let stopped = false;
    let scrolled = false;
    // While this is above zero, what the page starts is put down to the action.
    let causes = 1;

    function report(): void {
      let detail = scrolled ? '~scrolled\n' : '';
      jobs.forEach((job) => (detail += `${job.label}\n`));
      apply(dispatchEvent, win, [new CustomEvent(`${channel}:work`, { detail })]);
    }

    /** Work that comes round again and again is polling or animation, and is let go. */
    function begin(label: string, key: string, rounds = ROUNDS): Job | undefined {
      if (stopped || causes === 0 || (runs.get(key) ?? 0) >= rounds) return undefined;
      const job = { label, key };
      jobs.add(job);
      return job;
    }

    function drop(job: Job | undefined): void {
      if (job && jobs.delete(job) && jobs.size < 20) report();
    }

    /** The job's continuations run now, so it stays a cause until the tasks queued so far have run. */
    function finish(job: Job): void {
      if (stopped) return;
      runs.set(job.key, (runs.get(job.key) ?? 0) + 1);
      causes++;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        causes--;
        drop(job);
      };
      apply(postMessage, port2, [0]);
    }

    function wrap(owner: object, name: string, trap: Trap): void {
      const slots = owner as Record<string, unknown>;
      const original = slots[name];
      if (typeof original !== 'function') return;
      const wrapper = new Proxy(original as Callable, { apply: trap });
      if (!Reflect.set(slots, name, wrapper)) return;
      undo.push(() => slots[name] === wrapper && Reflect.set(slots, name, original));
    }

    function wrapScheduler(
      start: string,
      cancel: string,
      labelOf: (delay: number) => string | undefined,
      rounds = (): number => ROUNDS,
    ): void {
      const scheduled = new Map<unknown, Job>();
      wrap(win, start, (original, self, parameters) => {
        const callback = parameters[0];
        const label = typeof callback === 'function' && labelOf(Number(parameters[1]) || 0);
        const job = label && begin(label, label + apply(sourceOf, callback, []), rounds());
        if (!job) return apply(original, self, parameters);
        parameters[0] = function (this: unknown, ...given: unknown[]): unknown {
          finish(job);
          return apply(callback as Callable, this, given);
        };
        const id = apply(original, self, parameters);
        scheduled.set(id, job);
        return id;
      });
      wrap(win, cancel, (original, self, parameters) => {
        drop(scheduled.get(parameters[0]));
        return apply(original, self, parameters);
      });
    }

    function beginRequest(method: unknown, url: unknown): Job | undefined {
      const label = `${String(method ?? 'GET').toUpperCase()} ${String(url).split(/[?#\n]/)[0]}`;
      return begin(label, label, 3);
    }

    function until(result: unknown, job: Job | undefined): unknown {
      if (job && result instanceof win.Promise) return result.finally(() => finish(job));
      drop(job);
      return result;
    }

    wrapScheduler('setTimeout', 'clearTimeout', (delay) =>
      delay > NOTABLE_TIMER_MS ? undefined : `${delay < SHORT_TIMER_MS ? '' : '~'}timer of ${Math.round(delay)} ms`,
    );
    // A kit steps a dialog in by frames and renderings in turn, with one callback for all of its frames.
    const frameRounds = (): number =>
      ROUNDS + FRAMES_PER_RENDERING * Math.min(runs.get('message') ?? 0, MOST_RENDERINGS);
    wrapScheduler('requestAnimationFrame', 'cancelAnimationFrame', () => 'animation frame', frameRounds);
    wrap(win.MessagePort.prototype, 'postMessage', (original, self, parameters) => {
      const result = apply(original, self, parameters);
      const job = begin('rendering', 'message', 100);
      if (job) finish(job);
      return result;
    });
    wrap(win, 'fetch', (original, self, parameters) => {
      const request = parameters[0] as Partial<Request> | undefined;
      const method = (parameters[1] as RequestInit | undefined)?.method ?? request?.method;
      return until(apply(original, self, parameters), beginRequest(method, request?.url ?? request));
    });
    for (const reader of ['json', 'text', 'blob', 'arrayBuffer']) {
      for (const owner of [win.Response.prototype, win.Blob.prototype]) {
        wrap(owner, reader, (original, self, parameters) =>
          until(apply(original, self, parameters), begin('reading a response or file', 'body', 20)),
        );
      }
    }
    const opened = new WeakMap<object, unknown[]>();
    wrap(win.XMLHttpRequest.prototype, 'open', (original, self, parameters) => {
      opened.set(self as object, parameters);
      return apply(original, self, parameters);
    });
    wrap(win.XMLHttpRequest.prototype, 'send', (original, self, parameters) => {
      const given = opened.get(self as object);
      if (given) followLoad(self as XMLHttpRequest, beginRequest(given[0], given[1]));
      return apply(original, self, parameters);
    });
    for (const reader of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
      wrap(win.FileReader.prototype, reader, (original, self, parameters) => {
        followLoad(self as FileReader, begin('reading a file', 'file', 20));
        return apply(original, self, parameters);
      });
    }
    /** Capturing listeners run before the page's own handlers, whose work must count. */
    function followLoad(source: XMLHttpRequest | FileReader, job: Job | undefined): void {
      if (!job) return;
      const done = source instanceof win.FileReader ? 2 : 4;
      const onEvent = (): void => {
        if (source.readyState === done && !ended) finish(job);
        ended ||= source.readyState === done;
      };
      let ended = false;
      for (const type of ['readystatechange', 'load', 'loadend'])
        apply(addEventListener, source, [type, onEvent, true]);
    }
    for (const step of ['back', 'forward', 'go']) {
      wrap(win.History.prototype, step, (original, self, parameters) => {
        const job = begin('history', 'history');
        const end = (): unknown => job && jobs.has(job) && finish(job);
        // At the end of the history nothing happens, and nothing says so.
        apply(setTimeout, win, [end, HISTORY_STEP_MS]);
        apply(addEventListener, win, ['popstate', end, { once: true, capture: true }]);
        return apply(original, self, parameters);
      });
    }
    // A dialog often leaves in stages, each begun as the last one's motion ends.
    const moved = new WeakSet<EventTarget>();
    function onMotion({ type, target }: Event): void {
      if (!target) return;
      if (!type.endsWith('end')) moved.add(target);
      else if (moved.has(target)) finish({ label: type, key: type });
    }
    for (const type of ['transitionstart', 'transitionend', 'animationstart', 'animationend']) {
      apply(addEventListener, win, [type, onMotion, true]);
      undo.push(() => apply(removeEventListener, win, [type, onMotion, true]));
    }
    for (const scroller of ['scrollIntoView', 'scrollTo', 'scrollBy', 'scroll']) {
      for (const owner of [win, win.Element.prototype]) {
        wrap(owner, scroller, (original, self, parameters) => {
          scrolled ||= causes > 0;
          return apply(original, self, parameters);
        });
      }
    }

    return {
      report,
      delivered: () => void causes--,
      stop(): void {
        stopped = true;
        undo.forEach((restore) => restore());
      },
    };
  }

  let current: ReturnType<typeof follow> | undefined;
  function onCommand(event: Event): void {
    const command = (event as CustomEvent<ProbeCommand>).detail;
    if (command === 'delivered') return current?.delivered();
    if (command === 'ask') return current?.report();
    current?.stop();
    current = undefined;
    if (command === 'remove') apply(removeEventListener, win, [channel, onCommand]);
    try {
      if (command === 'arm') current = follow();
    } catch {
      // A page that has broken its own built-ins gets no waiting, and no error of ours in its console.
    }
  }
  apply(addEventListener, win, [channel, onCommand]);
}
