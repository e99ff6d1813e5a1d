// Navigating, and waiting for what a navigation or an action has set loading.
import { webUrl } from '@dsh-bridge/link';
import { clip, maskUrl } from '@dsh-bridge/page/secrets';
import { SETTLE_MS, type HistoryStep, type NavigateOperation, type NavigateOutcome } from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { within } from './cdp.ts';
import { failure } from './failure.ts';
import { FirstView } from './first-view.ts';
import type { Session } from './session.ts';

/** Left for the answer, when a page is still loading as the call's time runs out. */
const RESERVE_MS = 1000;
/** How long a page may take to parse before it is given as it is. */
const PARSE_MS = 10_000;
/** A script that runs for this long is taken to hang, when the page is to be left anyway. */
const BUSY_MS = { scratch: 2000, shared: 10_000 };
const JUST_NOW_MS = 200;

function quoted(url: string): string {
  return JSON.stringify(clip(maskUrl(url), 500));
}

export function stillLoading(session: Session, mark: number): string[] {
  const { destination } = session.loading;
  if (destination === undefined) return [...new Set(session.loading.inFlightSince(mark))].slice(0, 10);
  return [
    `navigation to ${session.refusal(false, destination) ? webUrl(destination)?.origin : clip(maskUrl(destination), 500)}`,
  ];
}

/** Waits for navigation and for the requests made since `mark`, until SETTLE_MS after `since`. */
export async function settle(session: Session, call: Call, mark: number, since: number): Promise<void> {
  const { loading, cdp, worlds } = session;
  const left = (): number => Math.min(since + SETTLE_MS - performance.now(), call.timeLeft - RESERVE_MS);
  const isQuiet = (): boolean => loading.isQuietSince(mark);
  // A new document starts its own requests a few tasks after it has loaded.
  for (let owesRest = loading.committedAfter(mark); owesRest || !isQuiet(); owesRest = false) {
    if (!(await cdp.until(isQuiet, left())) || loading.unreachable || session.refusal(false)) return;
    await within(
      Math.max(left(), 0),
      session.read(call, (main) => worlds.ask(call, main, 'rest', false)),
    );
  }
}

async function stepInHistory(session: Session, call: Call, step: HistoryStep): Promise<void> {
  const { currentIndex, entries } = await session.cdp.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + (step === 'back' ? -1 : 1)];
  if (!entry || !/^https?:/.test(entry.url)) {
    throw failure('navigation_failed', `There is no page to go ${step} to.`, 'Navigate by `url`.');
  }
  if (session.options.isForbidden(entry.url))
    throw failure('permission_denied', `The page ${step} is one that is never opened.`);
  await session.options.beforeHistoryStep?.(entry.url, call.limits);
  call.signal.throwIfAborted();
  call.wrote = true;
  await session.cdp.send('Page.navigateToHistoryEntry', { entryId: entry.id });
}

/** A page that blocks or hangs would hold up its own replacement. */
async function release(session: Session, call: Call): Promise<void> {
  if (session.crashed) return;
  if (session.dialog) await session.cdp.send('Page.handleJavaScriptDialog', { accept: false }).catch(() => {});
  if (session.loading.destination !== undefined) await session.cdp.send('Page.stopLoading').catch(() => {});
  const answered = performance.now() - session.worlds.answeredAt < JUST_NOW_MS;
  if (answered || (await session.responds(session.options.scratch ? BUSY_MS.scratch : BUSY_MS.shared)))
    return session.ready;
  await session.endProcess(call);
}

export async function navigate(
  session: Session,
  call: Call,
  { url, history }: NavigateOperation,
): Promise<NavigateOutcome> {
  const { cdp, loading } = session;
  if (url === undefined && history === undefined) session.check(true);
  await release(session, call);
  call.signal.throwIfAborted();
  const { moves, documents, refusals } = loading;
  const mark = loading.mark();
  if (!history) session.evidence.clear();
  if (history) {
    await stepInHistory(session, call, history);
  } else if (url === undefined) {
    call.wrote = true;
    await chrome.tabs.reload(cdp.tabId);
  } else {
    call.wrote = true;
    const { errorText, isDownload } = await cdp.send('Page.navigate', { url });
    if (isDownload) return session.openings.awaitDownload().then(() => ({ kind: 'navigate' }));
    // Choosing to stay on the page aborts the navigation too.
    if (errorText && loading.refusals === refusals) {
      await cdp.until(() => loading.destination === undefined, RESERVE_MS);
      throw failure('navigation_failed', `${quoted(url)} could not be loaded: ${errorText}.`);
    }
  }
  const stayed = (): boolean => loading.refusals !== refusals;
  await cdp.until(() => loading.moves !== moves || stayed(), call.timeLeft + RESERVE_MS);
  call.signal.throwIfAborted();
  if (loading.moves === moves) return { kind: 'navigate' };
  if (loading.unreachable) throw failure('navigation_failed', `${quoted(loading.url)} could not be loaded.`);
  const firstView = loading.documents === documents ? undefined : new FirstView(session, call, mark);
  if (firstView) await cdp.until(() => loading.stage !== 'parsing', Math.min(PARSE_MS, call.timeLeft - RESERVE_MS));
  else await session.read(call, (main) => session.worlds.ask(call, main, 'rest', true));
  const parsedAt = performance.now();
  await firstView?.finish(Math.min(SETTLE_MS, call.timeLeft - RESERVE_MS));
  if (loading.stage !== 'parsing' && !call.view) await settle(session, call, mark, parsedAt);
  return { kind: 'navigate', effects: { pending: stillLoading(session, mark) } };
}
