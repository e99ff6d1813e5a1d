// DSH Web in its frame, and the panel's side of their messages.
import { BridgeFailure, randomId, webUrl } from '@dsh-bridge/link';
import { WindowChannel } from '@dsh-bridge/link/embedding';
import { clip } from '@dsh-bridge/page/secrets';
import { checkFromDshFrame, type DshShareTab, type FromDshFrame, type ToDshFrame } from '@dsh-bridge/protocol';
import { h } from '../dom.ts';
import type { PanelServices, TabSummary } from '../services.ts';

/** Chrome numbers tabs afresh at each start, while a draft's chips last, so a tab's id names the run as well. */
async function browserRun(): Promise<string> {
  const { dshBrowserRun = randomId() } = await chrome.storage.session.get<{ dshBrowserRun?: string }>('dshBrowserRun');
  await chrome.storage.session.set({ dshBrowserRun });
  return dshBrowserRun;
}

export class DshFrame {
  readonly element: HTMLIFrameElement;
  readonly #services: PanelServices;
  readonly #channel: WindowChannel<FromDshFrame, ToDshFrame>;
  readonly #run = browserRun();
  /** The frame may withdraw these, and no other grant. */
  readonly #tickets = new Set<string>();

  constructor(container: HTMLElement, services: PanelServices, onReady: () => void, signal: AbortSignal) {
    const origin = services.dshOrigin();
    this.#services = services;
    this.element = h('iframe', { id: 'dsh-frame', title: 'DSH', src: `${origin}/`, allow: 'clipboard-write' });
    container.append(this.element);
    signal.addEventListener('abort', () => this.element.remove());
    this.#channel = new WindowChannel({
      peer: this.element.contentWindow as Window,
      origin,
      check: checkFromDshFrame,
      onMessage: (message: FromDshFrame) => (message.type === 'dshReady' ? onReady() : this.#handle(message)),
      signal,
    });
  }

  /** Only for a click in the panel's own UI: whatever answers on DSH's port must not pair by itself. */
  async pair(): Promise<void> {
    const host = await this.#channel.ask('dshHost', (id) => ({ type: 'dshStartHost', id, pair: true }));
    await this.#services.pairWithNonce(host.port, host.nonce ?? '');
  }

  /** Has DSH start the host for a browser that is paired already. */
  async wakeHost(): Promise<void> {
    if (!['offline', 'connecting', 'rejected'].includes(this.#services.connection().status)) return;
    const { port } = await this.#channel.ask('dshHost', (id) => ({ type: 'dshStartHost', id, pair: false }));
    await this.#services.reconnect(port);
  }

  #handle(message: FromDshFrame): void {
    if (message.type === 'dshListTabs') this.#channel.answer(message.id, this.#list(message.id));
    else if (message.type === 'dshShareTab') this.#channel.answer(message.id, this.#share(message));
    else if (message.type === 'dshWithdraw' && this.#tickets.delete(message.ticket)) {
      void this.#services.withdraw(message.ticket);
    }
  }

  async #tabs(): Promise<Map<string, TabSummary>> {
    const [run, tabs] = await Promise.all([this.#run, this.#services.listTabs()]);
    return new Map(tabs.map((tab) => [`${run}-${tab.id}`, tab]));
  }

  /** Any program may answer on DSH's port, so titles go only to a frame that the person has paired with and is using. */
  async #list(id: string): Promise<ToDshFrame> {
    if (this.#services.connection().status === 'unpaired') throw new Error(this.#services.text('dshNotPaired'));
    if (!navigator.userActivation.isActive) throw new Error(this.#services.text('dshNoGesture'));
    const tabs = [...(await this.#tabs())].map(([tabId, { title, url, current }]) => {
      return { id: tabId, title: clip(title, 200), url: clip(url, 1000), current };
    });
    return { type: 'dshTabs', id, tabs };
  }

  async #share({ id, tab: picked, origin }: DshShareTab): Promise<ToDshFrame> {
    const services = this.#services;
    await this.wakeHost();
    if (services.connection().status !== 'connected') throw new Error(services.text('dshNotPaired'));
    const tab = (await this.#tabs()).get(picked);
    if (!tab || webUrl(tab.url)?.origin !== origin) throw new Error(services.text('dshTabGone'));
    const { ticket } = await services.shareAsTicket(tab.id, origin).catch((thrown: unknown) => {
      throw thrown instanceof BridgeFailure ? new Error(`${thrown.error.message} ${thrown.error.hint}`) : thrown;
    });
    this.#tickets.add(ticket);
    return { type: 'dshTicket', id, ticket };
  }
}
