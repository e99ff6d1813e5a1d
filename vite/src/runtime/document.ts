// How this document was loaded, and how far it has come.
function timing(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
}

/** As it was before any router changed it. */
export function loadedAddress(): string {
  return timing()?.name ?? location.href;
}

export function isReload(): boolean {
  return timing()?.type === 'reload';
}

/** Whether the page's module scripts have run. `readyState` turns `interactive` before they do. */
export function hasStarted(): boolean {
  return hasLoaded() || Boolean(timing()?.domContentLoadedEventStart);
}

export function hasLoaded(): boolean {
  return document.readyState === 'complete';
}

export function whenStarted(then: () => void): void {
  if (hasStarted()) then();
  else document.addEventListener('DOMContentLoaded', then, { once: true });
}
