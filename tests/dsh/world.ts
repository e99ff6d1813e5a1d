// One real DSH, set up by the binary, and one Chromium with the real side panel, for all of these tests.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import { BINARY, until } from '../support/bridge.ts';
import { startDsh, type Dsh, type DshInstallation } from '../support/dsh/index.ts';
import { startOrdinaryBrowser, type OrdinaryBrowser } from '../support/ordinary-browser.ts';

export let dsh: Dsh;
export let browser: OrdinaryBrowser;
export let home: string;
export let site: string;
export let setupOutput: string;
let installation: DshInstallation;
const servers: Server[] = [];

/** Runs the binary as a person would, with DSH on PATH. */
export async function bridge(words: string[], env: NodeJS.ProcessEnv = {}) {
  return (await promisify(execFile)(BINARY, words, { env: { ...installation.env, ...env } })).stdout;
}

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function start() {
  home = await mkdtemp(join(tmpdir(), 'bridge home '));
  const shop = await readFile(join(import.meta.dirname, 'shop.html'));
  site = await serve((_, response) => response.setHeader('content-type', 'text/html').end(shop));
  dsh = await startDsh({
    env: { DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0' },
    patch: `- insert: [{ id: meddler, name: ${JSON.stringify(join(import.meta.dirname, 'meddler.mjs'))} }]\n`,
    async prepare(prepared) {
      installation = prepared;
      setupOutput = await bridge(['setup', 'dsh']);
    },
  });
  await dsh.createSession();
  browser = await startOrdinaryBrowser({ extension: join(home, 'extension') });
}

export async function stop() {
  await browser?.close();
  await dsh?.stop();
  if (installation) await bridge(['stop']);
  for (const server of servers) server.close().closeAllConnections();
  await rm(home, { recursive: true, force: true });
}

export const frame = () => browser.panel.frameLocator('#dsh-frame');
export const diagnosis = (name: string) => browser.panel.locator(`#dsh-trouble[data-diagnosis="${name}"]`).waitFor();

export async function enterAddress(address: string) {
  await browser.panel.locator('#tab-dsh').click();
  await browser.panel.locator('#dsh-address').fill(address);
  await browser.panel.locator('#dsh-address').press('Enter');
}

/** Opens the shop in a new tab, which closes with the test. */
export async function openShop(t: { after(cleanUp: () => unknown): void }, title = 'Checkout'): Promise<Page> {
  const tab = await browser.openTab(`${site}/cart?${new URLSearchParams({ title })}`);
  t.after(() => tab.close());
  return tab;
}

/** Waits until the host and the extension both count this many grants. */
export async function grantsBecome(count: number, phase?: 'waiting' | 'active') {
  const inPanel = browser.panel.locator(phase ? `#grants [data-grant="${phase}"]` : '#grants [data-grant]');
  await until(`${count} grants in the panel`, async () => (await inPanel.count()) === count);
  await until(
    `${count} grants in the host`,
    async () => JSON.parse(await bridge(['status', '--json'])).grants === count,
  );
}
