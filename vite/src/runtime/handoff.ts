// How a page stays the same page across a reload. The note exists only between two documents, so a duplicated tab,
// which copies sessionStorage, finds none. It holds no token, grant or page content.
import { RECONNECT_GRACE_MS, type Operation, type Outcome } from '@dsh-bridge/protocol';

/** A call for the next document to finish. One with an `outcome` has already run, and only awaits the load. */
export interface CarriedCall {
  id: string;
  operation: Operation;
  outcome?: Outcome;
  /** As `Date.now()`. */
  deadline: number;
}

export interface Handoff {
  pageId: string;
  isShared: boolean;
  generation: number;
  panelOpen: boolean;
  call: CarriedCall | undefined;
}

const KEY = 'dsh-bridge:handoff';

// Storage throws where the person has blocked it. A reload then makes a new page.
export function leaveHandoff(handoff: Handoff): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...handoff, leftAt: Date.now() }));
  } catch {}
}

export function takeHandoff(): Handoff | undefined {
  try {
    const note: Handoff & { leftAt: number } = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
    sessionStorage.removeItem(KEY);
    return Date.now() - note.leftAt < RECONNECT_GRACE_MS ? note : undefined;
  } catch {
    return undefined;
  }
}

export type Departure = 'sameOrigin' | 'otherOrigin' | 'closed';

/** Reports once how each showing of this document ends. Without `pageswap`, every ending looks like a reload. */
export function onDeparture(report: (how: Departure) => void): void {
  let isReported = false;
  function depart(how: Departure): void {
    if (!isReported) report(how);
    isReported = true;
  }
  addEventListener('pageswap', ({ activation }) => depart(activation ? 'sameOrigin' : 'otherOrigin'));
  addEventListener('pagehide', () => depart('onpageswap' in window ? 'closed' : 'sameOrigin'));
  addEventListener('pageshow', () => (isReported = false));
}
