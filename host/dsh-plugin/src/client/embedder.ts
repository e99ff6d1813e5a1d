// What holds DSH Web: the side panel, a dev page's panel, or nothing.
import { WindowChannel } from '@dsh-bridge/link/embedding';
import { EXTENSION_ID, checkToDshFrame, type DshReady, type FromDshFrame, type ToDshFrame } from '@dsh-bridge/protocol';
import { call, keepCookie } from './plugin.ts';

const PANEL_ORIGIN = `chrome-extension://${EXTENSION_ID}`;

export type PanelChannel = WindowChannel<ToDshFrame, FromDshFrame>;

/** What the page around the frame says that it is. Only the host's list can confirm it. */
export interface DevPageClaim {
  offerId: string;
  origin: string;
}

export class Embedder {
  readonly panel: PanelChannel | undefined;
  readonly #listeners = new Set<() => void>();
  #devPage: DevPageClaim | undefined;

  constructor(signal: AbortSignal) {
    if (window.parent === window) return;
    if (location.ancestorOrigins?.[0] === PANEL_ORIGIN) this.panel = joinPanel(signal);
    else window.addEventListener('message', (event) => this.#hearDevPage(event), { signal });
    // Any parent may hear this: it says nothing that loading the frame has not.
    window.parent.postMessage({ type: 'dshReady' } satisfies DshReady, '*');
  }

  readonly devPage = (): DevPageClaim | undefined => this.#devPage;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  #hearDevPage({ source, origin, data }: MessageEvent): void {
    if (source !== window.parent || checkToDshFrame(data) !== undefined) return;
    const message = data as ToDshFrame;
    if (message.type !== 'dshDevPage') return;
    this.#devPage = { offerId: message.offerId, origin };
    for (const listener of this.#listeners) listener();
  }
}

function joinPanel(signal: AbortSignal): PanelChannel {
  keepCookie(signal);
  const panel: PanelChannel = new WindowChannel({
    peer: window.parent,
    origin: PANEL_ORIGIN,
    check: checkToDshFrame,
    signal,
    onMessage(message: ToDshFrame) {
      if (message.type !== 'dshStartHost') return;
      const { id, pair } = message;
      const started = call('host', { pair }).then((host): FromDshFrame => ({ type: 'dshHost', id, ...host }));
      panel.answer(id, started);
    },
  });
  return panel;
}
