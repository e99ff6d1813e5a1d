// `wait`: tries a condition until it holds.
import type { Condition, PageState, WaitOperation, WaitOutcome } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import type { Sight } from '../see/sight.ts';
import { showsText, visibleText } from '../see/text.ts';
import { isVisible } from '../see/visibility.ts';
import { checkCancelled, now, observeChanges, pauseAfterTry } from './clock.ts';

const DEFAULT_QUIET_MS = 300;
const LIVE_REGIONS = '[role=alert],[role=status],[aria-live],output,h1';

export interface WaitContext {
  sight: Sight;
  state(): PageState;
  /** Looks for closed shadow roots among the elements just read; true if it found any. */
  discover?: (() => Promise<boolean>) | undefined;
}

export async function wait(context: WaitContext, operation: WaitOperation, signal: AbortSignal): Promise<WaitOutcome> {
  const { condition, timeoutMs } = operation;
  const { sight } = context;
  const deadline = now() + timeoutMs;
  let changedAt = now();
  const observer =
    condition.kind === 'stable'
      ? observeChanges([sight.window.document, ...sight.knownRoots()], () => (changedAt = now()))
      : undefined;
  try {
    for (;;) {
      checkCancelled(signal);
      const triedAt = now();
      const instead = whatIsThereInstead(context, condition, triedAt - changedAt);
      if (await context.discover?.()) continue;
      if (instead === undefined) return { kind: 'wait' };
      if (triedAt >= deadline) throw new EngineError('timeout', `After ${timeoutMs} ms, ${instead()}.`);
      await pauseAfterTry(sight.window.document, triedAt, deadline);
    }
  } finally {
    observer?.disconnect();
  }
}

/** Nothing if the condition holds. The words are only worked out when the wait fails. */
function whatIsThereInstead(context: WaitContext, condition: Condition, quietMs: number): (() => string) | undefined {
  const { sight } = context;
  const doc = sight.window.document;
  switch (condition.kind) {
    case 'selector': {
      const all = sight.select(condition.selector);
      const shown = all.find(isVisible);
      const selector = quote(condition.selector);
      if (condition.state === 'hidden') return shown && (() => `${selector} still shows ${sight.label(shown)}`);
      if (all.length === 0) return () => `nothing matches ${selector}`;
      if (shown || condition.state === 'attached') return undefined;
      return () => `${selector} matches ${all.length}, all hidden`;
    }
    case 'text': {
      const wanted = condition.state !== 'absent';
      if (showsText(doc, condition.text) === wanted) return undefined;
      if (!wanted) return () => `the page still shows ${quote(condition.text)}`;
      return () => `the page does not show ${quote(condition.text)}; it shows ${quote(gist(sight))}`;
    }
    case 'url':
      // Matching the masked address keeps a pattern from spelling out a secret.
      return matchesPattern(context.state().url, condition.pattern)
        ? undefined
        : () => `the address is ${quote(context.state().url)}`;
    case 'ready': {
      const ready = doc.readyState === 'complete' || doc.readyState === condition.state;
      return ready ? undefined : () => `the document is still ${doc.readyState}`;
    }
    case 'stable':
      if (quietMs >= (condition.quietMs ?? DEFAULT_QUIET_MS)) return undefined;
      return () => `the page last changed ${Math.round(quietMs)} ms ago`;
    case 'generation': {
      const generation = context.state().generation ?? 0;
      return generation > (condition.after ?? 0) ? undefined : () => `the generation is still ${generation}`;
    }
    default:
      throw new EngineError('unsupported_operation', 'This page does not know that kind of condition.');
  }
}

/** What a page is telling its reader just now: all of a short page, else its messages and title. */
function gist(sight: Sight): string {
  const whole = visibleText(sight.window.document.documentElement);
  if (whole.length <= 200) return whole;
  return (
    sight
      .select(LIVE_REGIONS)
      .filter(isVisible)
      .map((region) => visibleText(region))
      .filter(Boolean)
      .reverse()
      .join(' | ') || whole
  );
}

function matchesPattern(text: string, pattern: string): boolean {
  let from = 0;
  return pattern.split('*').every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}
