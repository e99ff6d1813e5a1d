import { BridgeFailure, fail, toFailure } from '@dsh-bridge/link';
import { maskText, maskUrl } from '@dsh-bridge/page/secrets';
import type { PanelCommands, PanelState, ToPanel, ToWorker } from '../state.ts';
import { unsupported } from '../worker/origin-guard.ts';
import { text } from './dom.ts';
import type { TabSummary } from './services.ts';

type Result<Command extends keyof PanelCommands> = Promise<Awaited<ReturnType<PanelCommands[Command]>>>;

/** What the panel shows: the worker's state, and the browser's tabs. */
export class PanelModel {
  /** Set before `open` resolves. */
  state!: PanelState;
  tabs: TabSummary[] = [];
  /** Why the person's last step failed, in their language. */
  problem: string | undefined;
  readonly #listeners = new Set<() => void>();
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(failure: BridgeFailure): void }>();
  #port: chrome.runtime.Port | undefined;
  #lastId = 0;

  static async open(): Promise<PanelModel> {
    const model = new PanelModel();
    await new Promise<void>((resolve) => model.#connect(resolve));
    const refresh = (): void => void model.refreshTabs();
    for (const event of [chrome.tabs.onActivated, chrome.tabs.onRemoved, chrome.tabs.onAttached]) {
      event.addListener(refresh);
    }
    chrome.tabs.onUpdated.addListener((_tabId, { url, title }) => (url ?? title) && refresh());
    model.watch(() => model.state.forbiddenPorts, refresh);
    await model.refreshTabs();
    return model;
  }

  /** Calls `listener` whenever what `select` gives has changed. Returns a function that stops it. */
  watch<Value>(select: () => Value, listener: (value: Value) => void): () => void {
    let last = JSON.stringify(select());
    const compare = (): void => {
      const value = select();
      const next = JSON.stringify(value);
      if (next === last) return;
      last = next;
      listener(value);
    };
    this.#listeners.add(compare);
    return () => this.#listeners.delete(compare);
  }

  /** `watch`, beginning with the present value. */
  show<Value>(select: () => Value, draw: (value: Value) => void): void {
    draw(select());
    this.watch(select, draw);
  }

  notify(): void {
    for (const listener of this.#listeners) listener();
  }

  async refreshTabs(): Promise<TabSummary[]> {
    const [all, window] = await Promise.all([chrome.tabs.query({}), chrome.windows.getCurrent()]);
    this.tabs = all
      .flatMap(({ id, url = '', title = '', active, windowId, incognito }) => {
        if (id === undefined || incognito || unsupported(url, this.state.forbiddenPorts)) return [];
        return { id, title: maskText(title), url: maskUrl(url), current: active && windowId === window.id };
      })
      .sort((a, b) => Number(b.current) - Number(a.current));
    this.notify();
    return this.tabs;
  }

  send<Command extends keyof PanelCommands>(
    command: Command,
    ...parameters: Parameters<PanelCommands[Command]>
  ): Result<Command> {
    const message: ToWorker = { id: ++this.#lastId, command, parameters };
    return new Promise((resolve, reject) => {
      this.#waiting.set(message.id, { resolve, reject });
      this.#port?.postMessage(message);
    }) as Result<Command>;
  }

  /** For a command that gives access: only a click or key press of the last few seconds may send it. */
  async sendOnGesture<Command extends 'share' | 'answer'>(
    command: Command,
    ...parameters: Parameters<PanelCommands[Command]>
  ): Result<Command> {
    if (!navigator.userActivation.isActive) {
      throw fail('permission_denied', 'A tab is shared only on a click or key press in the panel.', 'Try again.');
    }
    return await this.send(command, ...parameters);
  }

  /** Shows the person why a step of theirs failed. */
  report(step: Promise<unknown>): void {
    this.setProblem(undefined);
    step.catch((thrown) => {
      const { code, message } = toFailure(thrown).error;
      this.setProblem(text(`error_${code}`) || message);
    });
  }

  setProblem(problem: string | undefined): void {
    this.problem = problem;
    this.notify();
  }

  /** Connecting wakes the worker, so an open panel brings a stopped one straight back. */
  #connect(onState?: () => void): void {
    const port = (this.#port = chrome.runtime.connect());
    port.onMessage.addListener((message: ToPanel) => {
      if ('state' in message) {
        this.state = message.state;
        onState?.();
        return this.notify();
      }
      const waiter = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.error) waiter?.reject(new BridgeFailure(message.error));
      else waiter?.resolve(message.value);
    });
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      for (const waiter of this.#waiting.values()) waiter.reject(fail('bridge_disconnected', 'The worker stopped.'));
      this.#waiting.clear();
      this.#connect(onState);
    });
  }
}
