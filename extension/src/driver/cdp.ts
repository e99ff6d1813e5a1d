// Typed commands and events for one attached tab and its cross-process frames.
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;
/** Names a cross-process frame's target; the tab's own has none. */
export type SessionId = string | undefined;

export class Cdp {
  readonly tabId: number;
  private readonly listeners = new Map<string, ((parameters: never, session: SessionId) => void)[]>();
  private readonly watchers = new Set<() => void>();

  constructor(tabId: number) {
    this.tabId = tabId;
    chrome.debugger.onEvent.addListener(this.onEvent);
  }

  send<M extends keyof Commands>(
    method: M,
    parameters?: Commands[M]['paramsType'][0],
    sessionId?: SessionId,
  ): Promise<Commands[M]['returnType']> {
    const target = sessionId ? { tabId: this.tabId, sessionId } : { tabId: this.tabId };
    return chrome.debugger.sendCommand(target, method, parameters as Record<string, unknown>) as Promise<never>;
  }

  /** For a command whose failure changes nothing, as when its frame has just gone. */
  post<M extends keyof Commands>(method: M, parameters?: Commands[M]['paramsType'][0], sessionId?: SessionId): void {
    this.send(method, parameters, sessionId).catch(() => {});
  }

  on<E extends keyof Events>(event: E, listener: (parameters: Events[E][0], session: SessionId) => void): void {
    this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener]);
  }

  /** Waits until `holds`, which is asked after each event. Gives false if the time runs out first. */
  until(holds: () => boolean, ms: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const end = (held: boolean): void => {
        clearTimeout(timer);
        this.watchers.delete(watch);
        resolve(held);
      };
      const watch = (): void => void (holds() && end(true));
      const timer = setTimeout(end, ms, false);
      this.watchers.add(watch);
    });
  }

  /** Has the waiting conditions asked again. */
  notify(): void {
    for (const watch of this.watchers) watch();
  }

  close(): void {
    chrome.debugger.onEvent.removeListener(this.onEvent);
  }

  private readonly onEvent = (source: chrome.debugger.DebuggerSession, method: string, parameters?: object): void => {
    const listeners = source.tabId === this.tabId && this.listeners.get(method);
    if (!listeners) return;
    for (const listener of listeners) listener(parameters as never, source.sessionId);
    this.notify();
  };
}

/** Gives nothing if the promise fails or takes longer than `ms`. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, undefined);
    promise.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}
