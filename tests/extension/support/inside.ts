// Looks into the extension, and does to it what Chrome or the network might.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { OrdinaryBrowser } from '../../support/ordinary-browser.ts';

/** Retries `check` until it passes, for what the browser has no event for. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + 45_000; ; await pause(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The tabs that the extension's debugger is attached to. */
export function attachedTabs({ panel }: OrdinaryBrowser): Promise<number[]> {
  return panel.evaluate(`chrome.tabs.query({}).then(async (tabs) => {
    const probe = ({ id }) => chrome.debugger.sendCommand({ tabId: id }, 'Page.getNavigationHistory').then(() => [id], () => []);
    return (await Promise.all(tabs.map(probe))).flat();
  })`);
}

export async function assertNothingShared(browser: OrdinaryBrowser) {
  await browser.panel.locator('#grants').waitFor({ state: 'hidden' });
  await eventually(async () => assert.deepEqual(await attachedTabs(browser), []));
}

export function badge({ panel }: OrdinaryBrowser): Promise<string> {
  return panel.evaluate('chrome.action.getBadgeText({})');
}

export function inWorker({ context }: OrdinaryBrowser, script: string) {
  return eventually(() => context.serviceWorkers().at(-1)!.evaluate(script));
}

export async function currentTabId({ panel }: OrdinaryBrowser): Promise<number> {
  return panel.evaluate('chrome.tabs.query({ active: true, currentWindow: true }).then(([tab]) => tab.id)');
}

export async function stopWorker({ context }: OrdinaryBrowser, anyPage: Page) {
  const session = await context.newCDPSession(anyPage);
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await session.detach();
}

/** A navigation as the address bar makes it. */
export async function typeAddress(tab: Page, url: string) {
  const session = await tab.context().newCDPSession(tab);
  await session.send('Page.navigate', { url, transitionType: 'typed' });
  await session.detach();
}

/** A navigation that the page's own script makes. */
export async function wander(tab: Page, url: string) {
  await Promise.all([tab.waitForEvent('load'), tab.evaluate(`location.href = ${JSON.stringify(url)}`)]);
}

/** Closes all but the first tab, which ends their grants. */
export async function closeTabs(browser: OrdinaryBrowser) {
  await browser.panel.evaluate(
    'chrome.tabs.query({}).then((tabs) => chrome.tabs.remove(tabs.slice(1).map(({ id }) => id)))',
  );
  await assertNothingShared(browser);
}
