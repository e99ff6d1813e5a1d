// Runs a hidden page's timeouts and animation frame callbacks on time.
import { startTimer } from '@dsh-bridge/page/src/wait/timer.ts';

type Callable = (...parameters: unknown[]) => unknown;

export const FRAME_MS = 16;
/** The browser's own least delay in a chain of timeouts. */
const LEAST_DELAY_MS = 4;

function wrap(name: string, trap: (original: Callable, parameters: unknown[]) => unknown): void {
  const apply = (original: Callable, _: unknown, parameters: unknown[]): unknown => trap(original, parameters);
  Reflect.set(window, name, new Proxy(Reflect.get(window, name) as Callable, { apply }));
}

/** The browser keeps its own copy of each callback, and whichever is due first cancels the other. */
function hasten(
  [start, ...cancels]: [string, string, ...string[]],
  isWanted: () => boolean,
  plan: (rest: unknown[]) => { ms: number; given(): unknown[] },
): void {
  const running = new Map<unknown, () => void>();
  const cancelInBrowser = Reflect.get(window, cancels[0]) as Callable;
  const forget = (id: unknown): void => {
    running.get(id)?.();
    running.delete(id);
  };
  wrap(start, (original, parameters) => {
    const [callback, ...rest] = parameters;
    if (typeof callback !== 'function' || !isWanted()) return original(...parameters);
    const { ms, given } = plan(rest);
    const run = (...passed: unknown[]): void => {
      forget(id);
      cancelInBrowser(id);
      callback.apply(window, passed);
    };
    const id = original(run, ...rest);
    running.set(
      id,
      startTimer(() => run(...given()), ms),
    );
    return id;
  });
  for (const cancel of cancels) {
    wrap(cancel, (original, parameters) => {
      forget(Number(parameters[0]));
      return original(...parameters);
    });
  }
}

export function hastenTimers(isWanted: () => boolean): void {
  hasten(['setTimeout', 'clearTimeout', 'clearInterval'], isWanted, ([delay, ...given]) => ({
    ms: Math.max(0, Number(delay) | 0) + LEAST_DELAY_MS,
    given: () => given,
  }));
  hasten(['requestAnimationFrame', 'cancelAnimationFrame'], isWanted, () => ({
    ms: FRAME_MS,
    given: () => [performance.now()],
  }));
}
