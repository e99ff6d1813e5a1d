import { toFailure } from '@dsh-bridge/link';
import { h, prose, text } from './dom.ts';
import type { PanelModel } from './model.ts';
import { parseCode } from './pairing-code.ts';

const PAIRING_PROBLEMS: Record<string, string> = {
  permission_denied: 'pairWrong',
  limit_exceeded: 'pairLimited',
  protocol_mismatch: 'mismatchHelp',
};

export function statusPill(model: PanelModel): HTMLElement {
  const pill = h('span', { id: 'status', role: 'status' });
  model.show(
    () => model.state.connection.status,
    (status) => {
      pill.dataset.status = status;
      pill.textContent = text(`status_${status}`);
    },
  );
  return pill;
}

/** A one-field form. `submit` resolves with the key of a message if it refuses the value. */
function fieldForm(
  input: HTMLInputElement,
  labels: { field: string; button: string; primary: boolean },
  submit: (value: string) => Promise<string | undefined>,
): HTMLFormElement {
  const problem = h('p', { id: `${input.id}-problem`, class: 'problem', role: 'alert' });
  const button = h('button', { class: labels.primary && 'primary' }, text(labels.button));
  input.setAttribute('aria-describedby', problem.id);
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (button.disabled) return;
    problem.replaceChildren();
    button.disabled = true;
    const refusal = await submit(input.value);
    button.disabled = false;
    input.ariaInvalid = String(refusal !== undefined);
    if (refusal) problem.append(h('span', null, ...prose(text(refusal))));
  };
  const label = h('label', { for: input.id }, text(labels.field));
  return h('form', { id: `${input.id}-form`, onsubmit }, label, h('div', { class: 'row' }, input, button), problem);
}

function pairingForm(model: PanelModel): HTMLFormElement {
  const input = h('input', { id: 'code', autocomplete: 'off', spellcheck: 'false', placeholder: 'xxxx-xxxx-…' });
  return fieldForm(input, { field: 'pairField', button: 'pairButton', primary: true }, async (typed) => {
    const code = parseCode(typed);
    if (!code) return 'pairMalformed';
    try {
      await model.send('pair', code.port, code.secret);
      input.value = '';
      return undefined;
    } catch (thrown) {
      return PAIRING_PROBLEMS[toFailure(thrown).error.code] ?? 'pairUnreachable';
    }
  });
}

/** Says which link is broken and what to do. Hidden while connected. */
export function connectionCard(model: PanelModel): HTMLElement {
  const heading = h('h2');
  const help = h('div');
  const form = pairingForm(model);
  const retry = h('button', { id: 'retry', onclick: () => model.report(model.send('reconnect')) }, text('retry'));
  const card = h('section', { id: 'connection', class: 'card' }, heading, help, form, h('div', null, retry));
  model.show(
    () => model.state.connection,
    ({ status, port }) => {
      card.hidden = status === 'connected' || status === 'connecting';
      heading.textContent = text(`${status}Title`);
      help.replaceChildren(h('p', null, ...prose(text(`${status}Help`, String(port)))));
      form.hidden = status === 'mismatch';
      retry.parentElement?.toggleAttribute('hidden', status === 'unpaired');
    },
  );
  return card;
}

export function settings(model: PanelModel): HTMLElement {
  const origin = h('input', { id: 'dsh-origin', spellcheck: 'false' });
  const form = fieldForm(origin, { field: 'originField', button: 'save', primary: false }, (value) =>
    model.send('setDshOrigin', value).then(
      () => undefined,
      () => 'originInvalid',
    ),
  );
  const paired = h('span', { class: 'muted grow' });
  const forget = h('button', { id: 'forget', onclick: () => model.report(model.send('forget')) }, text('forget'));
  const pairing = h('div', { class: 'row' }, paired, forget);
  model.show(
    () => model.state.dshOrigin,
    (value) => (origin.value = value),
  );
  model.show(
    () => model.state.connection,
    ({ status, port }) => {
      pairing.hidden = status === 'unpaired';
      paired.textContent = text('pairedWith', String(port));
    },
  );
  const body = h('div', { class: 'card' }, form, pairing);
  return h('details', { id: 'settings' }, h('summary', null, text('settings')), body);
}
