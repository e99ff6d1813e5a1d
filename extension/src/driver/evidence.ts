// What the page logged and which requests failed, including what the browser replays from before the attach.
import { clip, maskText, maskUrl } from '@dsh-bridge/page/secrets';
import { EVIDENCE_ENTRIES, type ConsoleEntry, type ConsoleLevel, type FailedRequest } from '@dsh-bridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { within, type Cdp, type SessionId } from './cdp.ts';
import { deepValue, lineOf, needsReading, shallowValue, stackOf } from './logged.ts';

const MAX_TEXT = 2000;
/** Masking sees more than is kept, so that a cut never leaves half a secret. */
const MAX_RAW_TEXT = 20_000;
const MAX_OPEN_REQUESTS = 5000;
const READING_MS = 500;
const LEVELS: Record<string, ConsoleLevel> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  debug: 'debug',
  verbose: 'debug',
};
const SILENT = new Set(['endGroup', 'clear', 'profile', 'profileEnd']);

/** The latest entries, with repeats folded. */
class Ledger<T> {
  dropped = 0;
  private readonly entries = new Map<string, { item: T; count: number; unreported: number; isOld?: boolean }>();

  add(key: string, item: T): void {
    const entry = this.entries.get(key) ?? { item, count: 0, unreported: 0 };
    entry.item = item;
    entry.isOld = false;
    entry.count++;
    entry.unreported++;
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size <= EVIDENCE_ENTRIES) return;
    this.entries.delete(this.entries.keys().next().value ?? '');
    this.dropped++;
  }

  /** A new document begins. What nobody has heard of yet is kept through one change, and handed to `mark`. */
  turnPage(mark?: (item: T) => void): void {
    this.dropped = 0;
    for (const [key, entry] of this.entries) {
      if (entry.unreported === 0 || entry.isOld) this.entries.delete(key);
      else mark?.(entry.item);
      entry.isOld = true;
      entry.count = entry.unreported;
    }
  }

  clear(): void {
    this.dropped = 0;
    this.entries.clear();
  }

  /** Everything, or only what no action has reported yet. */
  read(which: 'all' | 'new'): { item: T; count: number }[] {
    return [...this.entries.values()].flatMap((entry) => {
      const count = which === 'all' ? entry.count : entry.unreported;
      entry.unreported = 0;
      return count > 0 ? [{ item: entry.item, count }] : [];
    });
  }
}

interface Logged {
  entry: ConsoleEntry;
  /** Objects that are read in depth when the entry is first wanted. */
  unread?: { values: Protocol.Runtime.RemoteObject[]; session: SessionId } | undefined;
}

export interface EvidenceRules {
  /** Whether what comes from a frame at this address may be kept now. */
  mayKeep(url: string): boolean;
}

export class Evidence {
  private readonly cdp: Cdp;
  private readonly rules: EvidenceRules;
  private readonly logs = new Ledger<Logged>();
  private readonly failures = new Ledger<FailedRequest>();
  private readonly origins = new Map<string, string>();
  private readonly open = new Map<string, { method: string; url: string; frame: string; failed?: boolean }>();
  private readonly attachedAt = Date.now();

  constructor(cdp: Cdp, rules: EvidenceRules) {
    this.cdp = cdp;
    this.rules = rules;
    cdp.on('Runtime.executionContextCreated', ({ context }, session) => {
      if (context.auxData?.isDefault) this.origins.set(`${session}/${context.id}`, context.origin);
    });
    cdp.on('Runtime.executionContextDestroyed', (event, session) =>
      this.origins.delete(`${session}/${event.executionContextId}`),
    );
    cdp.on('Runtime.consoleAPICalled', ({ type, args, stackTrace, executionContextId }, session) => {
      if (SILENT.has(type) || !this.isPages(session, executionContextId)) return;
      const level = LEVELS[type] ?? 'info';
      this.log(
        level,
        args,
        stackOf(args, stackTrace).slice(0, level === 'error' || type === 'trace' ? undefined : 3),
        session,
      );
    });
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: thrown }, session) => {
      if (thrown.executionContextId !== undefined && !this.isPages(session, thrown.executionContextId)) return;
      const prefix = thrown.exception
        ? (/^Uncaught( \(in promise\))?/.exec(thrown.text)?.[0] ?? thrown.text)
        : thrown.text;
      const values = [{ type: 'string', value: prefix } as const, ...(thrown.exception ? [thrown.exception] : [])];
      const stack = stackOf(values, thrown.stackTrace);
      if (stack.length === 0 && thrown.url)
        stack.push({ url: thrown.url, line: thrown.lineNumber + 1, column: thrown.columnNumber + 1 });
      this.log('error', values, stack, session);
    });
    cdp.on('Page.frameNavigated', ({ frame }, session) => {
      if (session || frame.parentId) return;
      this.failures.turnPage();
      this.logs.turnPage((logged) => {
        logged.entry.text = `(previous page) ${logged.entry.text}`;
        logged.unread = undefined;
      });
    });
    cdp.on('Log.entryAdded', ({ entry }, session) => this.onBrowserMessage(entry, session));

    cdp.on('Network.requestWillBeSent', ({ requestId, request, documentURL }) => {
      if (this.open.size >= MAX_OPEN_REQUESTS) this.open.delete(this.open.keys().next().value ?? '');
      this.open.set(requestId, { method: request.method.slice(0, 32), url: request.url, frame: documentURL });
    });
    cdp.on('Network.responseReceived', ({ requestId, response: { status } }) => {
      if (status >= 400) this.failRequest(requestId, { status });
    });
    cdp.on('Network.loadingFailed', ({ requestId, canceled, errorText, blockedReason, corsErrorStatus }) => {
      const cause = corsErrorStatus
        ? `CORS: ${corsErrorStatus.corsError}`
        : blockedReason
          ? `blocked: ${blockedReason}`
          : errorText;
      if (!canceled) this.failRequest(requestId, { cause });
      this.open.delete(requestId);
    });
    cdp.on('Network.loadingFinished', ({ requestId }) => this.open.delete(requestId));
  }

  /** The agent loads a page afresh, as after a fix, and old errors would pass for new ones. */
  clear(): void {
    this.logs.clear();
    this.failures.clear();
  }

  get droppedLogs(): number {
    return this.logs.dropped;
  }

  get droppedRequests(): number {
    return this.failures.dropped;
  }

  /** `maskInPage` also hides what the page's secret fields hold. */
  async console(which: 'all' | 'new', maskInPage?: (texts: string[]) => Promise<string[]>): Promise<ConsoleEntry[]> {
    const found = this.logs.read(which).filter(({ item }) => which === 'all' || /error|warning/.test(item.entry.level));
    if (found.length === 0) return [];
    if (maskInPage) await within(READING_MS, Promise.allSettled(found.map(({ item }) => this.readObjects(item))));
    const texts = found.map(({ item }) => item.entry.text);
    const masked = (maskInPage && (await within(READING_MS * 4, maskInPage(texts)))) ?? texts;
    return found.map(({ item: { entry } }, index) => {
      entry.text = masked[index] ?? '';
      const count = found[index]?.count ?? 1;
      const stack = entry.stack?.map((frame) => ({ ...frame, url: clip(maskUrl(frame.url), MAX_TEXT) }));
      return {
        ...entry,
        text: clip(maskText(entry.text), MAX_TEXT),
        ...(stack && { stack }),
        ...(count > 1 && { count }),
      };
    });
  }

  requests(which: 'all' | 'new'): FailedRequest[] {
    return this.failures.read(which).map(({ item, count }) => ({ ...item, ...(count > 1 && { count }) }));
  }

  /** Other extensions' scripts log from worlds of their own. */
  private isPages(session: SessionId, context: number): boolean {
    const origin = this.origins.get(`${session}/${context}`);
    return origin !== undefined && this.rules.mayKeep(origin);
  }

  private log(
    level: ConsoleLevel,
    values: Protocol.Runtime.RemoteObject[],
    stack: ConsoleEntry['stack'] & object,
    session: SessionId,
  ): void {
    const text = clip(lineOf(values.map(shallowValue)), MAX_RAW_TEXT);
    const unread = values.some(needsReading) ? { values, session } : undefined;
    // Replayed objects have no previews, and so all look alike.
    const unseen = values.find((value) => needsReading(value) && !value.preview)?.objectId;
    const key = [level, stack[0]?.url, stack[0]?.line, unseen, text].join();
    this.logs.add(key, { entry: { level, text, ...(stack.length > 0 && { stack }) }, unread });
  }

  private async readObjects(logged: Logged): Promise<void> {
    if (!logged.unread) return;
    const { values, session } = logged.unread;
    logged.unread = undefined;
    const propertiesOf = async (objectId: string): Promise<Protocol.Runtime.PropertyDescriptor[]> =>
      (await this.cdp.send('Runtime.getProperties', { objectId, ownProperties: true, generatePreview: true }, session))
        .result;
    const isHuge = (value: Protocol.Runtime.RemoteObject): boolean => /\(\d{4,}\)$/.test(value.description ?? '');
    const read = values.map((value) => (isHuge(value) ? shallowValue(value) : deepValue(value, propertiesOf)));
    logged.entry.text = clip(lineOf(await Promise.all(read)), MAX_RAW_TEXT);
  }

  private onBrowserMessage(entry: Protocol.Log.LogEntry, session: SessionId): void {
    const { source, level, text, url = '', timestamp, stackTrace } = entry;
    if (!this.rules.mayKeep(url)) return;
    if (source !== 'network' || !text.startsWith('Failed to load resource')) {
      if (level === 'verbose' || level === 'info') return;
      return this.log(level, [{ type: 'string', value: text }], stackOf([], stackTrace), session);
    }
    if (timestamp >= this.attachedAt) return;
    const status = /status of (\d+)/.exec(text)?.[1];
    this.fail(status ? { url, status: Number(status) } : { url, cause: text.replace(/^.*?: /, '') });
  }

  private failRequest(requestId: string, how: Pick<FailedRequest, 'status' | 'cause'>): void {
    const request = this.open.get(requestId);
    this.open.delete(requestId);
    if (request && this.rules.mayKeep(request.frame)) this.fail({ method: request.method, url: request.url, ...how });
  }

  private fail(request: FailedRequest): void {
    // The browser asks for this by itself, and few dev servers have it.
    if (request.url.endsWith('/favicon.ico')) return;
    const masked = { ...request, url: clip(maskUrl(request.url), MAX_TEXT) };
    this.failures.add(JSON.stringify(masked), masked);
  }
}
