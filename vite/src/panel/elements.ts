// Built node by node: an agent's name stays text, and a Trusted Types policy has nothing to refuse.
import type { BridgeError } from '@dsh-bridge/protocol';

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

/** It answers only the person: a click made by script, as an agent's is, does nothing. */
export function button(label: string, then: () => void, properties: Partial<HTMLButtonElement> = {}): HTMLElement {
  return element('button', { type: 'button', onclick: (event) => event.isTrusted && then(), ...properties }, label);
}

export function notice({ code, message, hint }: BridgeError, ...actions: Child[]): HTMLElement {
  return element(
    'div',
    { className: 'notice', role: 'alert' },
    element('strong', {}, message),
    element('p', {}, ...hint.split('`').map((part, index) => (index % 2 ? element('code', {}, part) : part))),
    element('div', { className: 'row' }, element('code', { className: 'grow muted' }, code), ...actions),
  );
}
