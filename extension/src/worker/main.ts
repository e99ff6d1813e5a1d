// The service worker. Chrome wakes it only for listeners that are added before its first await.
import { toFailure } from '@dsh-bridge/link';
import { PANEL_PAGE, type PanelState, type ToPanel, type ToWorker } from '../state.ts';
import { setAlarm, showBadge } from './outward.ts';
import { Provider } from './provider.ts';
import { load } from './storage.ts';

const panels = new Set<chrome.runtime.Port>();

function post(port: chrome.runtime.Port, message: ToPanel): void {
  if (panels.has(port)) port.postMessage(message);
}

function publish(state: PanelState): void {
  for (const port of panels) post(port, { state });
  setAlarm(state);
  if (!state.scratch) showBadge(state);
}

const ready = load().then(async (saved) => {
  const provider = new Provider(saved, publish);
  await provider.start(saved);
  if (!saved.launch) void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  return provider;
});

function whenReady(use: (provider: Provider) => void): void {
  void ready.then(use);
}

async function obey(port: chrome.runtime.Port, { id, command, parameters }: ToWorker): Promise<void> {
  const run = (await ready).commands[command] as (...parameters: unknown[]) => unknown;
  try {
    post(port, { id, value: await run(...parameters) });
  } catch (thrown) {
    post(port, { id, error: toFailure(thrown).error });
  }
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.sender?.url !== chrome.runtime.getURL(PANEL_PAGE)) return port.disconnect();
  panels.add(port);
  port.onDisconnect.addListener(() => panels.delete(port));
  port.onMessage.addListener((message: ToWorker) => void obey(port, message));
  whenReady(({ state }) => post(port, { state }));
});

chrome.runtime.onStartup.addListener(() => undefined);
chrome.alarms.onAlarm.addListener(() => whenReady((provider) => provider.tick()));
chrome.tabs.onRemoved.addListener((tabId) => whenReady(({ grants }) => grants.closed(tabId)));
chrome.tabs.onReplaced.addListener((_added, removed) => whenReady(({ grants }) => grants.closed(removed)));
chrome.tabs.onUpdated.addListener((tabId, { url, title }, tab) => {
  if (url ?? title) whenReady((provider) => provider.updated(tabId, tab));
});
chrome.webNavigation.onCommitted.addListener((move) => {
  if (move.frameId === 0) whenReady(({ grants }) => grants.tab(move.tabId)?.arrive(move.url, move));
});
// The driver that attached hears this too, unless the worker has been stopped since.
chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
  if (tabId !== undefined && reason === 'canceled_by_user') whenReady(({ grants }) => grants.tab(tabId)?.dismissed());
});
