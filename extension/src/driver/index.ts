// Everything that touches `chrome.debugger` lies behind this interface.
import type { BridgeError, ElementDetail, OpenedTab, Operation, Outcome, PageState } from '@dsh-bridge/protocol';
import { DebuggerDriver } from './tab.ts';

export { DriverError } from './failure.ts';

export interface DriverOptions {
  /** A scratch tab gets the standard viewport, and may be read while it is blank. */
  scratch: boolean;
  /** An address that is never read, captured or operated, as a page or as a frame. */
  isForbidden(url: string): boolean;
  /**
   * Why the tab may not be read (or, with `writes`, operated) while it is at `url`. Asked before every step in the page
   * and before every answer, since a page can move in mid-call. Evidence is kept only while reading is allowed.
   */
  refusalAt(url: string, writes: boolean): BridgeError | undefined;
  /** The page opened a tab. Offer it if it is a scratch one, and say what the agent may know of it. */
  onPopup(tab: chrome.tabs.Tab, url: string): OpenedTab | Promise<OpenedTab>;
  /** Asked before going back or forward to `url`; it throws to refuse. */
  beforeHistoryStep?(url: string, limits: CallLimits): Promise<void>;
  /** The debugger was taken away, with Chrome's reason: `canceled_by_user` or `target_closed`. */
  onDetach?(reason: string): void;
  onCrash?(): void;
}

export interface CallLimits {
  signal: AbortSignal;
  /** The driver answers a little before this. */
  timeoutMs: number;
}

export interface CallOrders extends CallLimits {
  /** What the host will ask for next. Before the driver goes on to one of these, it adds an outcome to `done`. */
  next?: readonly Operation[];
  done?: Outcome[];
}

export interface Answer {
  page: PageState;
  outcome: Outcome;
}

/** One tab. It attaches at the first call, and again after a detach. Failures are thrown as `DriverError`. */
export interface TabDriver {
  /** One operation at a time. `navigate` loads what it is given: ask the person first. */
  run(operation: Operation, orders: CallOrders): Promise<Answer>;
  /** Lets the person pick an element. */
  pick(signal: AbortSignal): Promise<ElementDetail>;
  /** Undoes all emulation, takes our code out of the page, detaches and drops the evidence. Never throws. */
  detach(): Promise<void>;
}

export function createTabDriver(tabId: number, options: DriverOptions): TabDriver {
  return new DebuggerDriver(tabId, options);
}
