import type { AgentInfo } from '@dsh-bridge/protocol';
import { h } from './dom.ts';

/** A name over its detail, each cut to one line. */
function twoLines(name: string, detail: string | undefined): HTMLElement {
  return h(
    'span',
    { class: 'label grow' },
    h('span', { class: 'name', title: name }, name),
    // The end of a folder or a host name is the part that tells it from others, so the start is what gets cut.
    !!detail && h('span', { class: 'detail', title: detail }, h('bdi', { dir: 'ltr' }, detail)),
  );
}

export function agentLabel({ name, folder }: AgentInfo): HTMLElement {
  return twoLines(name, folder);
}

export function tabLabel(title: string, address: string): HTMLElement {
  const { origin } = new URL(address);
  return twoLines(title || origin, origin);
}
