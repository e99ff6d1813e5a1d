// The drawer and its launcher. Until one of them is shown, nothing of it is in the document.
import { OWN_UI_TAG, type ElementDetail } from '@dsh-bridge/protocol';
import type { Operations } from '../runtime/operations.ts';
import type { Provider } from '../runtime/provider.ts';
import type { Flavour } from '../runtime/start.ts';
import { hasStarted, whenStarted } from '../runtime/document.ts';
import type { PageSettings } from '../shared.ts';
import { DshFrame } from './dsh-frame.ts';
import { button, element, fill, notice } from './elements.ts';
import styles from './panel.css';
import { sharingRows } from './sharing.ts';

/** Kept from the page, whose menus would take them for a click outside. */
const CONTAINED_EVENTS = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'keydown', 'keyup', 'focusin'];

interface View {
  host: HTMLElement;
  launcher: HTMLElement;
  pickingHint: HTMLElement;
  drawer: HTMLElement;
  status: HTMLElement;
  controls: HTMLElement;
}

export class Panel {
  isOpen = false;
  readonly #settings: PageSettings;
  readonly #flavour: Flavour;
  readonly #operations: Operations;
  readonly #activate: () => void;
  #provider: Provider | undefined;
  #view: View | undefined;
  #dsh: DshFrame | undefined;
  #hasLauncher = false;
  #shown = '';
  #picking: AbortController | undefined;
  #picked: ElementDetail | undefined;

  constructor(settings: PageSettings, flavour: Flavour, operations: Operations, activate: () => void) {
    this.#settings = settings;
    this.#flavour = flavour;
    this.#operations = operations;
    this.#activate = activate;
  }

  follow(provider: Provider): void {
    this.#provider = provider;
    this.#shown = '';
    provider.onChange = () => {
      this.#hasLauncher ||= provider.isConnected && this.#settings.panel.visible;
      this.#render();
    };
  }

  showLauncher(): void {
    this.#hasLauncher = true;
    this.#render();
  }

  open(): void {
    this.isOpen = true;
    this.#render();
  }

  close(): void {
    this.isOpen = false;
    this.#picking?.abort();
    this.#render();
  }

  #render(): void {
    const provider = this.#provider;
    // A question needs the person's eye even where there is no launcher otherwise.
    const isAsked = Boolean(provider?.questions.size);
    if (!this.#view && !this.isOpen && !this.#hasLauncher && !isAsked) return;
    if (!hasStarted()) return whenStarted(() => this.#render());
    const { host, launcher, pickingHint, drawer, status, controls } = (this.#view ??= this.#build());
    // A framework that owns the whole document may have removed it.
    if (!host.isConnected) document.documentElement.append(host);
    launcher.hidden = this.isOpen || !(this.#hasLauncher || isAsked);
    launcher.textContent = isAsked ? 'An agent is asking' : provider?.grants.size ? 'DSH · shared' : 'DSH';
    pickingHint.hidden = !this.#picking;
    drawer.hidden = !this.isOpen || Boolean(this.#picking);
    if (!this.isOpen) return;

    const state = provider?.isConnected ? 'Connected' : provider?.problem ? 'Not connected' : 'Connecting';
    status.textContent = state;
    status.dataset['state'] = state;
    // Drawing the same rows again would take a button from under the person's finger.
    const shown = JSON.stringify([
      state,
      provider?.problem,
      provider?.agents,
      this.#picked,
      ...(provider?.grants ?? []),
      ...(provider?.questions.keys() ?? []),
    ]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    fill(
      controls,
      provider?.problem && notice(provider.problem, button('Retry', this.#activate)),
      ...(provider ? sharingRows(provider) : []),
      this.#picked && pickedLine(this.#picked),
      this.#activationSwitch(),
    );
    this.#dsh ??= new DshFrame(this.#settings.dshOrigin);
    if (!this.#dsh.container.parentNode) drawer.append(this.#dsh.container);
    this.#dsh.setPage(provider?.isConnected ? provider.id : undefined);
  }

  #build(): View {
    const summon = (): void => {
      this.#activate();
      this.open();
    };
    const launcher = button('DSH', summon, { className: 'pill launcher', title: 'Open the DSH Bridge panel' });
    const pickingHint = element('div', { className: 'pill hint' }, 'Click an element, or press Esc');
    const status = element('span', { className: 'status grow', role: 'status' });
    const controls = element('section', { className: 'controls' });
    const header = element(
      'header',
      { className: 'row' },
      element('strong', {}, 'DSH Bridge'),
      status,
      button('Pick element', () => void this.#pick()),
      button('×', () => this.close(), { className: 'close', ariaLabel: 'Close' }),
    );
    const drawer = element('aside', { ariaLabel: 'DSH Bridge' }, header, controls);
    const host = document.createElement(OWN_UI_TAG);
    const root = host.attachShadow({ mode: 'open' });
    // A constructed sheet needs no `style-src`.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(launcher, pickingHint, drawer);
    for (const type of CONTAINED_EVENTS) root.addEventListener(type, (event) => event.stopPropagation());
    return { host, launcher, pickingHint, drawer, status, controls };
  }

  async #pick(): Promise<void> {
    this.#picking = new AbortController();
    this.#render();
    // It rejects when the person gives up.
    this.#picked = await this.#operations.pick(this.#picking.signal).catch(() => this.#picked);
    this.#picking = undefined;
    this.#render();
  }

  #activationSwitch(): HTMLElement | undefined {
    const { activation } = this.#flavour;
    if (!activation) return undefined;
    const box = element('input', { type: 'checkbox', checked: activation.isOn() });
    box.onclick = (event) => (event.isTrusted ? activation.set(box.checked) : event.preventDefault());
    return element('label', { className: 'row muted' }, box, 'Always connect on this site');
  }
}

function pickedLine({ node, tag, source }: ElementDetail): HTMLElement {
  const name = node.name ? ` “${node.name}”` : '';
  return element(
    'div',
    { className: 'picked' },
    element('div', { className: 'clipped' }, element('strong', {}, 'Picked '), `<${tag}>${name}`),
    element('div', { className: 'muted' }, source && `${source} · `, 'sent with the agent’s next result'),
  );
}
