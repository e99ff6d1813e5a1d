export type Child = Node | string | false | null | undefined;
export type Props = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

/** Makes an element. A prop is an attribute, or a listener such as `onclick`. Strings only ever become text. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Props | null = null,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (typeof value === 'function') element.addEventListener(name.slice(2).toLowerCase(), value as EventListener);
    else if (value === undefined || value === false) continue;
    else element.setAttribute(name === 'className' ? 'class' : name, value === true ? '' : String(value));
  }
  element.append(...children.filter((child) => typeof child === 'string' || child instanceof Node));
  return element;
}

export function text(key: string, ...substitutions: string[]): string {
  return chrome.i18n.getMessage(key, substitutions);
}

/** One of our own messages, with what stands between backticks set as code. */
export function prose(message: string): Child[] {
  return message.split('`').map((part, index) => (index % 2 ? h('code', null, part) : part));
}

const drawnFrom = new WeakMap<Element, string>();

/**
 * Shows `items` in `container`. An element whose item is unchanged stays, so that an update takes away neither the
 * focus nor a click in progress. In one that is drawn again, the focus returns to the same `data-focus`.
 */
export function drawList<Item>(container: HTMLElement, items: Item[], draw: (item: Item) => HTMLElement): void {
  const focus = container.querySelector<HTMLElement>(':focus')?.dataset.focus;
  const old = new Map([...container.children].map((child) => [drawnFrom.get(child), child]));
  const next = items.map((item) => {
    const signature = JSON.stringify(item);
    const element = old.get(signature) ?? draw(item);
    old.delete(signature);
    drawnFrom.set(element, signature);
    return element;
  });
  for (const element of old.values()) element.remove();
  next.forEach((element, index) => {
    if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
  });
  if (focus) container.querySelector<HTMLElement>(`[data-focus="${CSS.escape(focus)}"]`)?.focus();
}
