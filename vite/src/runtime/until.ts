const waiters = new Set<() => void>();

/** Has every pending `until` test again. Call it after any change that one may depend on. */
export function wake(): void {
  for (const waiter of waiters) waiter();
}

/** Whether `test` came to hold within the limit. It is tried now and at each `wake`, so nothing polls. */
export function until(test: () => boolean, limitMs: number, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => finish(test()), limitMs);
    function finish(held: boolean): void {
      clearTimeout(timer);
      waiters.delete(check);
      signal.removeEventListener('abort', check);
      if (signal.aborted) reject(signal.reason);
      else resolve(held);
    }
    function check(): void {
      if (signal.aborted || test()) finish(true);
    }
    waiters.add(check);
    signal.addEventListener('abort', check);
    check();
  });
}
