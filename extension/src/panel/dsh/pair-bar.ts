import { h } from '../dom.ts';
import type { PanelServices } from '../services.ts';
import type { DshFrame } from './frame.ts';

export interface PairBar {
  element: HTMLElement;
  /** The frame to pair through, once it is ready. */
  use(frame: DshFrame | undefined): void;
}

/** The one click that pairs this browser, shown above DSH for as long as the host is not connected. */
export function pairBar(services: PanelServices): PairBar {
  const { text } = services;
  const message = h('span', { class: 'grow', role: 'status' }, text('dshPairHelp'));
  const button = h('button', { id: 'dsh-pair', class: 'primary', onclick: pair }, text('dshPair'));
  const element = h('div', { id: 'dsh-pairing', class: 'notice row', hidden: true }, message, button);
  let frame: DshFrame | undefined;

  function draw(): void {
    const { status } = services.connection();
    if (status !== 'connecting' || !frame) element.hidden = !frame || status === 'connected';
    if (element.hidden) message.textContent = text('dshPairHelp');
  }

  function report(error: Error): void {
    message.textContent = error.message;
  }

  async function pair(): Promise<void> {
    button.disabled = true;
    await frame?.pair().catch(report);
    button.disabled = false;
  }

  services.onConnectionChange(draw);
  return {
    element,
    use(next) {
      frame = next;
      if (frame) void frame.wakeHost().catch(report).finally(draw);
      else draw();
    },
  };
}
