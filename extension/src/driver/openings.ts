// The tabs and downloads that the page starts.
import { clip, maskText } from '@dsh-bridge/page/secrets';
import type { OpenedTab } from '@dsh-bridge/protocol';
import type { Cdp } from './cdp.ts';
import type { DriverOptions } from './index.ts';

/** A tab's recorded opener is often the active tab and not the true one, so a request and a tab are paired by time. */
const PAIRING_MS = 1500;
const MAX_LISTED = 50;

export class Openings {
  private readonly cdp: Cdp;
  private readonly onPopup: DriverOptions['onPopup'];
  private asked: { url: string; at: number }[] = [];
  private created: { tab: chrome.tabs.Tab; at: number }[] = [];
  private readonly tabs: Promise<OpenedTab>[] = [];
  private readonly downloads: string[] = [];

  constructor(cdp: Cdp, onPopup: DriverOptions['onPopup']) {
    this.cdp = cdp;
    this.onPopup = onPopup;
    const ask = (url: string): void => {
      this.asked.push({ url, at: performance.now() });
      this.pair();
    };
    cdp.on('Page.windowOpen', ({ url }) => ask(url));
    cdp.on('Page.frameRequestedNavigation', ({ url, disposition }) => {
      if (disposition.startsWith('new') && !this.asked.some((other) => other.url === url)) ask(url);
    });
    cdp.on('Page.downloadWillBegin', ({ suggestedFilename }) => {
      if (this.downloads.length < MAX_LISTED) this.downloads.push(clip(maskText(suggestedFilename), 255));
    });
    chrome.tabs.onCreated.addListener(this.onCreated);
  }

  /** Waits a moment for a download that is known to be on its way. */
  async awaitDownload(): Promise<void> {
    await this.cdp.until(() => this.downloads.length > 0, PAIRING_MS);
  }

  async take(): Promise<{ tabs: OpenedTab[]; downloads: string[] }> {
    const latest = this.asked.at(-1);
    if (latest) await this.cdp.until(() => this.asked.length === 0, latest.at + PAIRING_MS - performance.now());
    this.asked = [];
    return { tabs: await Promise.all(this.tabs.splice(0).slice(-MAX_LISTED)), downloads: this.downloads.splice(0) };
  }

  close(): void {
    chrome.tabs.onCreated.removeListener(this.onCreated);
  }

  private readonly onCreated = (tab: chrome.tabs.Tab): void => {
    this.created.push({ tab, at: performance.now() });
    this.pair();
    this.cdp.notify();
  };

  private pair(): void {
    const isFresh = ({ at }: { at: number }): boolean => performance.now() - at < PAIRING_MS;
    this.asked = this.asked.filter(isFresh);
    // A tab that no page opened has no opener, and already shows where it is going.
    this.created = this.created.filter(
      (made) => isFresh(made) && (made.tab.openerTabId !== undefined || !made.tab.pendingUrl || this.asked.length > 0),
    );
    const request = this.asked[0];
    const made = request && this.created.pop();
    if (!made) return;
    this.asked.shift();
    this.tabs.push((async () => this.onPopup(made.tab, request.url))().catch(() => ({})));
  }
}
