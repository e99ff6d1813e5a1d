/** A tab that may be shared: HTTP(S), not incognito, and neither DSH's nor the host's. */
export interface TabSummary {
  id: number;
  title: string;
  /** With its secrets masked. */
  url: string;
  /** The active tab of the panel's window. */
  current: boolean;
}

export interface ConnectionState {
  /**
   * `unpaired`: there is no secret yet. `offline`: no host answers. `rejected`: what answers on the port does not know
   * this browser's secret. `mismatch`: the host shares no protocol version.
   */
  status: 'unpaired' | 'connecting' | 'connected' | 'offline' | 'rejected' | 'mismatch';
  port: number;
}

/** What the panel gives the embedded DSH Web. A failure is a `BridgeFailure`. */
export interface PanelServices {
  /** The current tab first. */
  listTabs(): Promise<TabSummary[]>;
  currentTab(): Promise<TabSummary | undefined>;
  /** Tabs opened, closed, moved on or were switched. Each `on…` returns a function that stops it. */
  onTabsChange(listener: () => void): () => void;
  /**
   * Needs fresh user activation in the panel, which a click or key in its frame also gives. `seenUrl` is the address
   * that the person picked the tab by: if the tab has since moved to another origin, nothing is shared.
   */
  shareAsTicket(tabId: number, seenUrl?: string): Promise<{ ticket: string; tab: TabSummary }>;
  withdraw(ticket: string): Promise<void>;
  /** Resolves once connected. The first pairing needs a click in the panel's own UI, which is the caller's to ask for. */
  pairWithNonce(port: number, nonce: string): Promise<void>;
  connection(): ConnectionState;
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
