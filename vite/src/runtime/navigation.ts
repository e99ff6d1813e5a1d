// Moves within the page's origin. The runtime can't follow the page anywhere else, so such a move is refused.
import { fail, type BridgeFailure } from '@dsh-bridge/link';
import { maskUrl } from '@dsh-bridge/page/secrets';
import type { Effects, HistoryStep, NavigateOperation } from '@dsh-bridge/protocol';
import { wake } from './until.ts';

/** Taken early, before an app or a mock wraps it. */
export const nativeFetch = fetch.bind(globalThis);

/** Absent from browsers without the Navigation API. */
export const navigationApi: Navigation | undefined = window.navigation;

const ELSEWHERE_HINT = 'This page can only move within its origin. Open other addresses in a scratch page.';

/** Watches the navigations that start while one operation runs. */
export class NavigationWatch {
  /** Set when the page was kept from leaving its origin. */
  refusal: BridgeFailure | undefined;
  /** The navigation ended in this document. */
  hasStayed = false;
  readonly effects: Required<Pick<Effects, 'downloads' | 'tabs'>> = { downloads: [], tabs: [] };
  readonly #listening = new AbortController();
  readonly #open = window.open;
  #leaving: NavigateEvent | undefined;

  constructor() {
    const options = { signal: this.#listening.signal };
    navigationApi?.addEventListener('navigate', (event) => this.#begin(event), options);
    navigationApi?.addEventListener('currententrychange', () => this.#stay(), options);
    navigationApi?.addEventListener('navigateerror', wake, options);
    addEventListener('click', (event) => this.#noteNewTabLink(event), options);
    window.open = (...parts) => {
      const opened = this.#open.apply(window, parts);
      if (opened) this.#noteTab(String(parts[0] ?? ''));
      return opened;
    };
  }

  /** Another document is on its way. */
  get isLeaving(): boolean {
    return this.#leaving !== undefined && !this.#leaving.defaultPrevented && !this.#leaving.signal.aborted;
  }

  stop(): void {
    this.#listening.abort();
    window.open = this.#open;
  }

  #begin(event: NavigateEvent): void {
    const url = new URL(event.destination.url);
    if (event.downloadRequest !== null) {
      this.effects.downloads.push(event.downloadRequest || (url.pathname.split('/').at(-1) ?? ''));
    } else if (url.origin === location.origin) {
      if (!event.destination.sameDocument) this.#leaving = event;
    } else if (event.cancelable) {
      event.preventDefault();
      this.refusal = refusalOf(url);
    }
    wake();
  }

  #stay(): void {
    // A router that intercepts a navigation makes it one within this document.
    if (this.#leaving?.destination.url === location.href) this.#leaving = undefined;
    this.hasStayed = true;
    wake();
  }

  #noteNewTabLink(event: MouseEvent): void {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link?.target === '_blank' && !event.defaultPrevented) this.#noteTab(link.href);
  }

  #noteTab(url: string): void {
    this.effects.tabs.push({ url: URL.parse(url, location.href)?.origin });
  }
}

function refusalOf(url: URL): BridgeFailure {
  const destination = JSON.stringify(url.origin === 'null' ? url.protocol : url.origin);
  return fail('permission_denied', `The move to ${destination} was refused: it is another origin.`, ELSEWHERE_HINT);
}

/** Checks the move, and returns what starts it. */
export async function prepareMove({ url, history }: NavigateOperation, signal: AbortSignal): Promise<() => void> {
  if (history) return historyMove(history);
  if (url === undefined) return () => location.reload();
  const destination = URL.parse(url, location.href);
  if (!destination) throw fail('invalid_value', `${JSON.stringify(maskUrl(url))} is not an address.`);
  if (destination.origin !== location.origin) throw refusalOf(destination);
  const isHere = destination.pathname === location.pathname && destination.search === location.search;
  if (!isHere) await checkIsPage(destination, signal);
  return () => location.assign(destination);
}

function historyMove(step: HistoryStep): () => void {
  if (!navigationApi) throw fail('unsupported_operation', "This browser can't tell where a history step leads.");
  if (!(step === 'back' ? navigationApi.canGoBack : navigationApi.canGoForward)) {
    throw fail('permission_denied', `There is no page of this origin to go ${step} to.`, ELSEWHERE_HINT);
  }
  return () => history[step]();
}

/** A redirect to another origin, or anything but HTML, would leave the tab where no agent can bring it back from. */
async function checkIsPage(url: URL, signal: AbortSignal): Promise<void> {
  const quoted = JSON.stringify(maskUrl(url.href));
  const request = { method: 'HEAD', mode: 'same-origin', headers: { accept: 'text/html' }, signal } as const;
  const { status, headers } = await nativeFetch(url, request).catch(() => {
    throw fail('navigation_failed', `${quoted} does not answer, or redirects to another origin.`, ELSEWHERE_HINT);
  });
  const refusesHead = status === 405 || status === 501;
  if (refusesHead || headers.get('content-type')?.includes('html')) return;
  const message = `${quoted} is not an HTML page (status ${status}), so the page stayed where it was.`;
  throw fail('navigation_failed', message, 'Check the address.');
}
