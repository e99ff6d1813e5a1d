// The panel's DSH view: DSH Web itself, or the reason why not.
import './dsh.css';
import { h } from '../dom.ts';
import type { PanelServices } from '../services.ts';
import { diagnose } from './diagnosis.ts';
import { DshFrame } from './frame.ts';
import { pairBar } from './pair-bar.ts';
import { troubleCard } from './trouble.ts';

const RECHECK_MS = 2000;
/** A frame that has loaded and still says nothing by then was blocked in a way that no header shows. */
const READY_MS = 20_000;

export function mountDsh(container: HTMLElement, services: PanelServices): void {
  const checking = h('p', { id: 'dsh-checking', class: 'muted' }, services.text('dshChecking'));
  const trouble = troubleCard(services, restart);
  const pairing = pairBar(services);
  let attempt = new AbortController();

  function restart(): void {
    attempt.abort();
    attempt = new AbortController();
    pairing.use(undefined);
    void check(attempt.signal);
  }

  async function check(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const diagnosis = await diagnose(services.dshOrigin());
    if (signal.aborted) return;
    checking.remove();
    trouble.show(diagnosis);
    services.reportDsh(diagnosis === undefined || diagnosis === 'SignedOut');
    if (diagnosis) setTimeout(() => void check(signal), RECHECK_MS);
    else embed(signal);
  }

  function embed(signal: AbortSignal): void {
    let isReady = false;
    const frame = new DshFrame(container, services, onReady, signal);

    function onReady(): void {
      isReady = true;
      trouble.show(undefined);
      pairing.use(frame);
    }

    function onSilence(): void {
      if (!isReady && !signal.aborted) trouble.show('Blocked');
    }

    frame.element.addEventListener('load', () => {
      setTimeout(onSilence, READY_MS);
      // A reload after DSH has stopped or signed out would leave the browser's error page here.
      void diagnose(services.dshOrigin()).then((diagnosis) => diagnosis && !signal.aborted && restart());
    });
  }

  container.append(checking, trouble.element, pairing.element);
  services.onDshOriginChange(restart);
  restart();
}
