import { webUrl } from '@dsh-bridge/link';
import { h, prose } from '../dom.ts';
import type { PanelServices } from '../services.ts';
import { signIn, type Diagnosis } from './diagnosis.ts';

/** The only hosts that the manifest has permission for, without which DSH's cookie is not sent. */
const HOSTS = ['127.0.0.1', 'localhost'];

export interface TroubleCard {
  element: HTMLElement;
  show(diagnosis: Diagnosis | undefined): void;
}

/** Names what keeps DSH out of the panel, and offers the way on. */
export function troubleCard(services: PanelServices, retry: () => void): TroubleCard {
  const { text } = services;
  const heading = h('h2');
  const help = h('p');
  const address = h('input', { id: 'dsh-address', autocomplete: 'off', spellcheck: 'false' });
  const problem = h('p', { class: 'problem', role: 'alert' });
  const link = h('a', { target: '_blank', rel: 'noreferrer' }, text('dshOpenInTab'));

  async function connect(typed: string): Promise<string> {
    // The whole line that DSH prints may be pasted, or a bare host and port.
    const url = webUrl(/https?:\/\/\S+/i.exec(typed)?.[0] ?? `http://${typed.trim()}`);
    if (!url || !HOSTS.includes(url.hostname)) return text('dshBadAddress');
    const token = url.searchParams.get('token');
    address.value = url.origin;
    if (token && !(await signIn(url.origin, token))) return text('dshBadToken');
    await services.setDshOrigin(url.origin);
    retry();
    return '';
  }

  async function onsubmit(event: Event): Promise<void> {
    event.preventDefault();
    problem.textContent = await connect(address.value).catch((error: Error) => error.message);
  }

  const form = h(
    'form',
    { onsubmit },
    h('label', { for: address.id }, text('dshAddress')),
    h('div', { class: 'row' }, address, h('button', { class: 'primary' }, text('dshConnect'))),
    problem,
  );
  const element = h('section', { id: 'dsh-trouble', class: 'card', hidden: true }, heading, help, form, link);

  function show(diagnosis: Diagnosis | undefined): void {
    const origin = services.dshOrigin();
    element.hidden = !diagnosis;
    if (element.dataset.diagnosis === diagnosis && element.dataset.origin === origin) return;
    if (element.dataset.origin !== origin) address.value = link.href = element.dataset.origin = origin;
    element.dataset.diagnosis = diagnosis ?? '';
    if (!diagnosis) return;
    heading.textContent = text(`dsh${diagnosis}Title`);
    help.replaceChildren(h('span', null, ...prose(text(`dsh${diagnosis}Help`, origin))));
    link.hidden = diagnosis !== 'Blocked' && diagnosis !== 'NoPlugin';
  }

  return { element, show };
}
