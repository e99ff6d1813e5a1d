import { isLoopback, reachesLocalPort, webUrl } from '@dsh-bridge/link';
import { bridgeError, type BridgeError } from '@dsh-bridge/protocol';

export function isForbidden(address: string, ports: readonly number[]): boolean {
  // A blob belongs to the origin that made it.
  const url = webUrl(address.replace(/^(?:blob|filesystem):/, ''));
  return url !== undefined && reachesLocalPort(url, ports);
}

/** Why nobody may share, read or operate this address, if that is so. */
export function unsupported(address: string, ports: readonly number[]): BridgeError | undefined {
  if (!webUrl(address)) return bridgeError('unsupported_page', 'The tab is not on an HTTP(S) page.');
  if (!isForbidden(address, ports)) return undefined;
  return bridgeError('unsupported_page', "The tab is on DSH's or the bridge's own page, which is never read.");
}

/** Why a person's tab may not be read, or with `writes` operated, at this address. It tells the origin and no more. */
export function unconfirmed(url: URL, confirmed: readonly string[], writes: boolean): BridgeError | undefined {
  if (confirmed.includes(url.origin)) return undefined;
  if (!writes && isLoopback(url) && confirmed.some((origin) => isLoopback(new URL(origin)))) return undefined;
  return bridgeError(
    'navigation_requires_confirmation',
    `The page moved to ${url.origin}, which the person has not confirmed. An action that led there did run.`,
    'Ask the person to allow it in the side panel, or navigate back.',
  );
}

const PERSONS_TRANSITIONS = ['typed', 'auto_bookmark', 'generated', 'keyword', 'keyword_generated', 'auto_toplevel'];

/** Whether the browser's own controls began this navigation. A click on a link counts as the page's doing. */
export function byBrowserControls(move: { transitionType: string; transitionQualifiers: string[] }): boolean {
  const has = (qualifier: string): boolean => move.transitionQualifiers.includes(qualifier);
  if (has('client_redirect')) return false;
  return has('from_address_bar') || has('forward_back') || PERSONS_TRANSITIONS.includes(move.transitionType);
}
