import { fail } from '@dsh-bridge/link';
import type { ConnectionState } from '../state.ts';
import { text } from './dom.ts';
import type { PanelModel } from './model.ts';

export type { ConnectionState };

/** A tab that may be shared: HTTP(S), not incognito, and neither DSH's nor the host's. */
export interface TabSummary {
  id: number;
  title: string;
  /** With its secrets masked. */
  url: string;
  /** The active tab of the panel's window. */
  current: boolean;
}

/** What the panel gives the embedded DSH Web. A failure is a `BridgeFailure`. */
export interface PanelServices {
  /** The current tab first. */
  listTabs(): Promise<TabSummary[]>;
  /**
   * Needs fresh user activation in the panel, which a click or key in its frame also gives. `seenUrl` is the address
   * that the person picked the tab by: if the tab has since moved to another origin, nothing is shared.
   */
  shareAsTicket(tabId: number, seenUrl?: string): Promise<{ ticket: string; tab: TabSummary }>;
  withdraw(ticket: string): Promise<void>;
  /** Resolves once connected. The first pairing needs a click in the panel's own UI, which is the caller's to ask for. */
  pairWithNonce(port: number, nonce: string): Promise<void>;
  /** Tries the lasting secret now, on `port` if given. Resolves when the attempt is over; `connection` tells how. */
  reconnect(port?: number): Promise<void>;
  connection(): ConnectionState;
  /** Each `on…` returns a function that stops it. */
  onConnectionChange(listener: (state: ConnectionState) => void): () => void;
  dshOrigin(): string;
  /** Fails with `invalid_value` unless it is a loopback HTTP(S) origin. */
  setDshOrigin(origin: string): Promise<void>;
  onDshOriginChange(listener: (origin: string) => void): () => void;
  /** Tells the panel whether DSH Web is showing, so that it can open on the view that is of use. */
  reportDsh(available: boolean): void;
  /** A message from `_locales`. */
  text(key: string, ...substitutions: string[]): string;
}

export function createServices(model: PanelModel, reportDsh: (available: boolean) => void): PanelServices {
  return {
    listTabs: () => model.refreshTabs(),
    async shareAsTicket(tabId, seenUrl) {
      const tab = (await model.refreshTabs()).find(({ id }) => id === tabId);
      if (!tab) throw fail('tab_closed', 'The tab is closed, or no longer on a page to share.', 'Pick another tab.');
      return { ticket: await model.sendOnGesture('share', tabId, seenUrl ?? tab.url), tab };
    },
    withdraw: (ticket) => model.send('withdraw', ticket),
    pairWithNonce: (port, nonce) => model.send('pair', port, nonce),
    reconnect: (port) => model.send('reconnect', port),
    connection: () => model.state.connection,
    onConnectionChange: (listener) => model.watch(() => model.state.connection, listener),
    dshOrigin: () => model.state.dshOrigin,
    setDshOrigin: (origin) => model.send('setDshOrigin', origin),
    onDshOriginChange: (listener) => model.watch(() => model.state.dshOrigin, listener),
    reportDsh,
    text,
  };
}
