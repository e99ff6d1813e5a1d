// Chromium as a person has it: the extension in its ordinary mode, and the real side panel open.
import { DEFAULT_DSH_ORIGIN, EXTENSION_ID } from '@dsh-bridge/protocol';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { chromium, type Browser, type BrowserContext, type Page } from 'playwright-core';
import { BINARY, ROOT } from './bridge.ts';

const PANEL_URL = `chrome-extension://${EXTENSION_ID}/panel.html`;
// The side panel starts life as a target of the type "other", which Playwright would ignore.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export interface BrowserOptions {
  /** The unpacked extension. By default, the bundle in DSH_BRIDGE_BUNDLES or the committed one. */
  extension?: string;
  /** A profile to keep between launches. By default a throwaway one. */
  profile?: string;
  args?: string[];
  env?: NodeJS.ProcessEnv;
  headed?: boolean;
}

export interface OrdinaryBrowser {
  context: BrowserContext;
  /** The real side panel. Note that `evaluate` counts as a user gesture. */
  panel: Page;
  /** Opens a tab and makes it the current one. */
  openTab(url: string): Promise<Page>;
  /** Types a code into the panel and presses Enter. */
  enterCode(code: string): Promise<void>;
  /** Runs `dsh-bridge pair` with these variables (DSH_BRIDGE_HOME above all), and enters its code. */
  pair(env: NodeJS.ProcessEnv): Promise<void>;
  waitForStatus(status: string): Promise<void>;
  /** Presses Share for the tab, having chosen the agent whose name or folder holds `agent`. */
  share(tab: Page, agent?: string): Promise<void>;
  /** Presses a button of the question about `share`, `upload`, `lend`, `move` or `moved`. */
  answer(about: string, action: 'allow' | 'deny'): Promise<void>;
  /** Opens the panel again after `panel.close()`. */
  openPanel(): Promise<Page>;
  /** Lets go of the browser, which stays open. An attached tool would keep the worker from ever going idle. */
  disconnect(): Promise<void>;
  close(): Promise<void>;
}

function launch(profile: string, options: BrowserOptions) {
  const bundles = process.env.DSH_BRIDGE_BUNDLES ?? join(ROOT, 'generated/bundles');
  const args = [
    `--user-data-dir=${profile}`,
    `--load-extension=${options.extension ?? resolve(bundles, 'extension')}`,
    '--remote-debugging-port=0',
    // The browser leaves when this pipe closes, so a killed test leaves none behind.
    '--remote-debugging-pipe',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-breakpad',
    '--password-store=basic',
    '--no-proxy-server',
    // The panel looks for DSH at its default address, where the developer's own may be running.
    // Names under `.test` give tests origins that are not loopback ones.
    `--host-resolver-rules=MAP ${new URL(DEFAULT_DSH_ORIGIN).host} ~NOTFOUND, MAP *.test 127.0.0.1`,
    '--window-size=1400,900',
    ...(options.headed ? [] : ['--headless']),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(options.args ?? []),
    'about:blank',
  ];
  return spawn(process.env.DSH_BRIDGE_BROWSER ?? '/usr/bin/chromium', args, {
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
}

async function endpointOf(log: NodeJS.ReadableStream): Promise<string> {
  const lines = [];
  for await (const line of createInterface(log)) {
    const endpoint = /^DevTools listening on (\S+)/.exec(line)?.[1];
    if (endpoint) return endpoint;
    lines.push(line);
  }
  throw new Error(`Chromium did not start:\n${lines.join('\n')}`);
}

/** The panel opens only on a gesture in one of the extension's pages; its icon is a page that runs nothing. */
async function openSidePanel(context: BrowserContext): Promise<Page> {
  const opener = await context.newPage();
  await opener.goto(`chrome-extension://${EXTENSION_ID}/icons/16.png`);
  const windowId = await opener.evaluate('chrome.windows.getCurrent().then(({ id }) => id)');
  const [panel] = await Promise.all([
    context.waitForEvent('page', (page) => !page.url().startsWith('chrome://')),
    opener.evaluate(`chrome.sidePanel.open({ windowId: ${windowId} })`),
  ]);
  await panel.waitForURL(PANEL_URL);
  await panel.locator('#status').waitFor();
  await opener.close();
  return panel;
}

export async function startOrdinaryBrowser(options: BrowserOptions = {}): Promise<OrdinaryBrowser> {
  const profile = options.profile ?? (await mkdtemp(join(tmpdir(), 'ordinary-browser-')));
  const child = launch(profile, options);
  const exited = once(child, 'exit');
  let browser: Browser | undefined;

  async function close(): Promise<void> {
    child.stdio[3]?.destroy();
    child.stdio[4]?.destroy();
    await exited;
    await browser?.close();
    if (!options.profile) await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    browser = await chromium.connectOverCDP(await endpointOf(child.stderr!), { timeout: 120_000 });
    child.stderr!.resume();
    const context = browser.contexts()[0]!;
    context.setDefaultTimeout(60_000);
    // With a listener, Playwright leaves dialogs for the extension to answer.
    context.on('dialog', () => undefined);
    if (context.serviceWorkers().length === 0) await context.waitForEvent('serviceworker');
    const self: OrdinaryBrowser = {
      context,
      panel: await openSidePanel(context),
      async openTab(url) {
        const tab = await context.newPage();
        await tab.goto(url);
        await tab.bringToFront();
        return tab;
      },
      async enterCode(code) {
        await self.panel.locator('#tab-share').click();
        await self.panel.locator('#code').fill(code);
        await self.panel.locator('#code').press('Enter');
      },
      async pair(env) {
        const { stdout } = await promisify(execFile)(BINARY, ['pair', '--json'], { env: { ...process.env, ...env } });
        await self.enterCode(JSON.parse(stdout).code);
        await self.waitForStatus('connected');
      },
      waitForStatus: (status) => self.panel.locator(`#status[data-status="${status}"]`).waitFor(),
      async share(tab, agent) {
        const { panel } = self;
        await tab.bringToFront();
        await panel.locator('#tab-share').click();
        if (agent) await panel.locator('#agents label', { hasText: agent }).click();
        const tabId = await panel.evaluate(
          'chrome.tabs.query({ active: true, currentWindow: true }).then(([t]) => t.id)',
        );
        const grants = panel.locator(`#grants [data-tab="${tabId}"]`);
        const row = panel.locator(`#current-tab [data-tab="${tabId}"]`, { hasText: new URL(tab.url()).origin });
        await row.locator('button:enabled').click();
        await row.locator('button:disabled').waitFor();
        await grants.first().waitFor();
      },
      answer: (about, action) => self.panel.locator(`[data-question="${about}"] [data-action="${action}"]`).click(),
      openPanel: async () => (self.panel = await openSidePanel(context)),
      disconnect: async () => browser?.close(),
      close,
    };
    return self;
  } catch (error) {
    await close();
    throw error;
  }
}
