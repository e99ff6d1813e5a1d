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
  let watching = new AbortController();
  let embedded: AbortController | undefined;

  function restart(): void {
    watching.abort();
    watching = new AbortController();
    removeFrame();
    void watch(watching.signal);
  }

  /** Goes on while DSH is showing, since a stopped or signed-out DSH leaves its page up, empty. */
  async function watch(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const diagnosis = await diagnose(services.dshOrigin(), embedded !== undefined);
    if (signal.aborted) return;
    setTimeout(() => void watch(signal), RECHECK_MS);
    if (embedded && !diagnosis) return;
    checking.remove();
    trouble.show(diagnosis);
    services.reportDsh(diagnosis === undefined || diagnosis === 'SignedOut');
    if (diagnosis) removeFrame();
    else embed();
  }

  function embed(): void {
    const { signal } = (embedded = new AbortController());
    const frame = new DshFrame(container, services, onReady, signal);
    let isReady = false;

    function onReady(): void {
      isReady = true;
      trouble.show(undefined);
      pairing.use(frame);
    }

    function onSilence(): void {
      if (!isReady && !signal.aborted) trouble.show('Blocked');
    }

    frame.element.addEventListener('load', () => setTimeout(onSilence, READY_MS));
  }

  function removeFrame(): void {
    embedded?.abort();
    embedded = undefined;
    pairing.use(undefined);
  }

  container.append(checking, trouble.element, pairing.element);
  services.onDshOriginChange(restart);
  restart();
}
