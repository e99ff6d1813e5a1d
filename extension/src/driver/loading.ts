// Where the tab is, and what it is still loading.
import { webUrl } from '@dsh-bridge/link';
import { maskUrl } from '@dsh-bridge/page/secrets';
import { SETTLE_MS } from '@dsh-bridge/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Cdp } from './cdp.ts';

/** Requests whose answers change what a page shows. */
const AWAITED = new Set(['Document', 'Script', 'Stylesheet', 'Fetch', 'XHR']);
/** An address that is asked for this often between two actions is being polled. */
const POLLING = 3;
const MAX_TRACKED = 2000;

interface Flight {
  label: string;
  type: string;
  order: number;
}

export class Loading {
  mainFrame = '';
  url = '';
  /** Set while the tab shows the browser's error page. */
  unreachable = false;
  /** Where the tab is going, until it gets there or gives up. */
  destination: string | undefined;
  leftAt = 0;
  stage: 'parsing' | 'parsed' | 'loaded' = 'loaded';
  /** The document has fetched no data, and nothing at all beyond what its `load` event waited for. */
  isSelfContained = false;
  /** Counts new documents. */
  documents = 0;
  /** Counts moves of any kind. */
  moves = 0;
  /** Counts the times that leaving was refused in a dialog. */
  refusals = 0;
  private readonly cdp: Cdp;
  private committedAt = 0;
  private readonly flights = new Map<string, Flight>();
  private readonly asked = new Map<string, number>();
  private requests = 0;

  constructor(cdp: Cdp) {
    this.cdp = cdp;
    const leave = (frameId: string, url: string): void => {
      if (frameId !== this.mainFrame || !url.startsWith('http')) return;
      this.destination = url;
      this.leftAt = performance.now();
    };
    cdp.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
      if (disposition === 'currentTab') leave(frameId, url);
    });
    cdp.on('Page.frameStartedNavigating', ({ frameId, url }) => leave(frameId, url));
    cdp.on('Page.frameNavigated', ({ frame, type }, session) => {
      if (session || frame.parentId) return;
      this.arriveAt(frame);
      this.stage = type === 'BackForwardCacheRestore' ? 'loaded' : 'parsing';
      this.isSelfContained = this.stage === 'parsing';
      this.destination = undefined;
      this.committedAt = ++this.requests;
      this.documents++;
      this.moves++;
      this.flights.clear();
      this.asked.clear();
    });
    cdp.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (frameId !== this.mainFrame) return;
      if (url === this.destination) this.destination = undefined;
      this.url = url;
      this.moves++;
    });
    cdp.on('Page.domContentEventFired', (_, session) => session || (this.stage = 'parsed'));
    cdp.on('Page.loadEventFired', (_, session) => {
      if (session) return;
      this.stage = 'loaded';
      this.isSelfContained &&= this.flights.size === 0;
    });
    cdp.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== this.mainFrame) return;
      this.stage = 'loaded';
      this.destination = undefined;
    });
    let asksToLeave = false;
    cdp.on('Page.javascriptDialogOpening', ({ type }) => (asksToLeave = type === 'beforeunload'));
    cdp.on('Page.javascriptDialogClosed', ({ result }) => {
      if (result || !asksToLeave) return;
      this.destination = undefined;
      this.refusals++;
    });

    cdp.on('Network.requestWillBeSent', ({ requestId, request, type = 'Other' }) => {
      if (!AWAITED.has(type) || !request.url.startsWith('http') || this.flights.size >= MAX_TRACKED) return;
      if (type === 'Fetch' || type === 'XHR' || this.stage === 'loaded') this.isSelfContained = false;
      const label = `${request.method} ${request.url.split('?')[0]}`;
      if (this.asked.size >= MAX_TRACKED) this.asked.clear();
      this.asked.set(label, (this.asked.get(label) ?? 0) + 1);
      this.flights.set(requestId, { label, type, order: ++this.requests });
    });
    cdp.on('Network.responseReceived', ({ requestId, type }) => {
      // A body that nobody reads, or that streams, may never finish.
      if (type === 'Fetch' || type === 'XHR') this.flights.delete(requestId);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.flights.delete(requestId));
    cdp.on('Network.loadingFailed', ({ requestId }) => this.flights.delete(requestId));
  }

  arriveAt(frame: Protocol.Page.Frame): void {
    this.mainFrame = frame.id;
    this.unreachable = frame.unreachableUrl !== undefined;
    this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? '');
  }

  /** Marks the present, for `inFlightSince`. */
  mark(): number {
    return this.requests;
  }

  committedAfter(mark: number): boolean {
    return this.committedAt > mark;
  }

  /** No navigation is under way, nor any request made since the mark. */
  isQuietSince(mark: number): boolean {
    if (this.destination !== undefined || (this.committedAfter(mark) && this.stage !== 'loaded')) return false;
    return this.flights.size === 0 || this.inFlightSince(mark).length === 0;
  }

  /** The browser holds back our messages to a page that is leaving, so an action's answer may never come. */
  async unlessStuck<T>(answer: Promise<T>, hasActed: () => boolean): Promise<T | undefined> {
    let answered = false;
    const watch = async (): Promise<undefined> => {
      while (!answered) {
        await this.cdp.until(() => answered || (this.destination !== undefined && hasActed()), SETTLE_MS);
        if (this.destination === undefined || !hasActed()) continue;
        if (!(await this.cdp.until(() => answered || this.destination === undefined, SETTLE_MS))) return undefined;
      }
      return answer.then(() => undefined);
    };
    try {
      return await Promise.race([answer, watch()]);
    } finally {
      answered = true;
      this.cdp.notify();
    }
  }

  /** The requests begun after a mark that are still running, but for polling. */
  inFlightSince(mark: number): string[] {
    const origin = `${webUrl(this.url)?.origin}/`;
    return [...this.flights.values()]
      .filter(({ order, label }) => order > mark && (this.asked.get(label) ?? 0) < POLLING)
      .map(({ label }) => label.replace(/ (.*)/, (_, url: string) => ` ${maskUrl(url).replace(origin, '/')}`));
  }
}
