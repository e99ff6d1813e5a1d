// Puts the runtime together, and follows the document's life.
import type { Capability } from '@dsh-bridge/protocol';
import type { ViteHotContext } from 'vite/types/hot.js';
import { Panel } from '../panel/panel.ts';
import { RUNTIME_KEY, type PageSettings, type Shortcut } from '../shared.ts';
import { keepAwake } from './awake/index.ts';
import { ConsoleBuffer } from './console.ts';
import { isReload, whenStarted } from './document.ts';
import { leaveHandoff, onDeparture, takeHandoff, type Departure } from './handoff.ts';
import type { HotUpdates } from './hot.ts';
import { navigationApi } from './navigation.ts';
import { Operations } from './operations.ts';
import { Provider, type Route } from './provider.ts';
import { wake } from './until.ts';

export const CAPABILITIES: Capability[] = ['snapshot', 'inspect', 'act', 'navigate', 'wait', 'console', 'sources'];

/** What differs between a dev server's page and a production build's. */
export interface Flavour {
  route: Route;
  hot?: HotUpdates;
  maxSourceBytes: number;
  /** Whether to connect with no word from the person. */
  connectsAtOnce: boolean;
  /** For a dormant build: whether the host answers, so that the launcher may show. */
  probe?(): Promise<boolean>;
  /** The person's lasting choice to connect on this site. */
  activation?: { isOn(): boolean; set(isOn: boolean): void };
}

interface RuntimeHandle {
  watch(hot: ViteHotContext): void;
  capture(frame: Window & typeof globalThis): void;
}

const HANDLE = Symbol.for(RUNTIME_KEY);
/** Apps set their title a moment after they load or change route. */
const TITLE_MS = 500;

function handleOf(view: Window | null): RuntimeHandle | undefined {
  try {
    return Reflect.get(view ?? {}, HANDLE);
  } catch {
    // The window is of another origin.
    return undefined;
  }
}

export function start(settings: PageSettings, makeFlavour: (buffer: ConsoleBuffer) => Flavour): void {
  if (typeof window === 'undefined' || handleOf(window)) return;
  if (window !== top) {
    // A frame is part of the page around it.
    Reflect.set(window, HANDLE, { watch() {}, capture() {} } satisfies RuntimeHandle);
    return handleOf(top)?.capture(window);
  }
  const buffer = new ConsoleBuffer();
  buffer.capture(window);
  const flavour = makeFlavour(buffer);
  const handle: RuntimeHandle = { watch: (hot) => flavour.hot?.watch(hot), capture: (frame) => buffer.capture(frame) };
  Reflect.set(window, HANDLE, handle);
  run(settings, flavour, new Operations(buffer, flavour.hot, flavour.maxSourceBytes));
}

function run(settings: PageSettings, flavour: Flavour, operations: Operations): void {
  const { route, hot } = flavour;
  const panel = settings.panel.enabled ? new Panel(settings, flavour, operations, activate) : undefined;
  if (panel) route.capabilities.push('panel');
  /** Absent while the page is dormant. */
  let provider: Provider | undefined;

  const stayAwake = (): void => keepAwake(() => provider?.isShared ?? false);

  function use(made: Provider): Provider {
    provider = made;
    made.onShared = stayAwake;
    stayAwake();
    panel?.follow(made);
    return made;
  }

  function activate(): void {
    (provider ?? use(new Provider(route, operations))).connect(true);
  }

  function summon(): void {
    activate();
    panel?.open();
  }

  function arrive(): void {
    const handoff = takeHandoff();
    hot?.countFrom(handoff ? handoff.generation + 1 : 0);
    // A call may be waiting, so a page that goes on connects before it has loaded.
    if (handoff) use(new Provider(route, operations, handoff)).connect(false);
    const isAskedFor = new URLSearchParams(location.search).get(settings.panel.queryParameter) === '1';
    whenStarted(() => {
      // A panel that the person closed stays closed over a reload.
      if (handoff?.panelOpen || (isAskedFor && !(handoff && isReload()))) panel?.open();
      if (provider) return;
      if (isAskedFor || flavour.connectsAtOnce || flavour.activation?.isOn()) activate();
      else if (panel && settings.panel.visible) void flavour.probe?.().then((isUp) => isUp && panel.showLauncher());
    });
  }

  function depart(how: Departure): void {
    if (!provider) return;
    if (how === 'sameOrigin' && provider.mayContinue) {
      const panelOpen = panel?.isOpen ?? false;
      const { id: pageId, isShared, carried: call } = provider;
      leaveHandoff({ pageId, isShared, generation: hot?.generation ?? 0, panelOpen, call });
    }
    provider.leave(how === 'sameOrigin' ? undefined : how === 'closed' ? 'tabClosed' : 'navigated');
    provider = undefined;
    // The browser may keep this document, and show it again.
    operations.invalidate();
  }

  let titleTimer: ReturnType<typeof setTimeout> | undefined;
  function offer(): void {
    wake();
    if (!provider) return;
    provider.offer();
    clearTimeout(titleTimer);
    titleTimer = setTimeout(() => provider?.offer(), TITLE_MS);
  }

  if (hot) {
    hot.onApplied = () => {
      operations.invalidate();
      offer();
    };
  }
  for (const type of ['DOMContentLoaded', 'load', 'blur', 'visibilitychange']) addEventListener(type, offer);
  addEventListener('visibilitychange', stayAwake);
  navigationApi?.addEventListener('currententrychange', offer);
  addEventListener('pageshow', ({ persisted }) => persisted && arrive());
  onDeparture(depart);
  onShortcut(settings.panel.shortcut, () => (panel?.isOpen ? panel.close() : summon()));
  arrive();
}

function onShortcut(shortcut: Shortcut, then: () => void): void {
  const keys = Object.keys(shortcut) as (keyof Shortcut)[];
  const listener = (event: KeyboardEvent): void => {
    // An agent's keys are synthetic, and the panel is the person's.
    if (!event.isTrusted || event.repeat || keys.some((key) => event[key] !== shortcut[key])) return;
    event.preventDefault();
    then();
  };
  addEventListener('keydown', listener, true);
}
