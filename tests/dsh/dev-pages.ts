import assert from 'node:assert/strict';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import type { ListedPage } from '@dsh-bridge/protocol';
import type { Page } from 'playwright-core';
import { createServer, type ViteDevServer } from 'vite';
import { dshBrowserBridge } from '../../vite/dist/index.js';
import { until } from '../support/bridge.ts';
import { toolResults } from '../support/dsh/index.ts';
import { button, chips, pickFromMenu, pressButton, sendDraft, use } from './composer.ts';
import { post } from './conversation.ts';
import { browser, dsh, home, serve } from './world.ts';

export function devPageTests() {
  let vite: ViteDevServer;
  let page: Page;
  let listed: ListedPage;

  before(async () => {
    Object.assign(process.env, { DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0' });
    await copyFile(join(import.meta.dirname, 'shop.html'), join(dsh.project, 'index.html'));
    const plugins = [dshBrowserBridge({ dshOrigin: dsh.origin })];
    const server = { host: '127.0.0.1', port: 0 };
    vite = await (await createServer({ root: dsh.project, logLevel: 'error', plugins, server })).listen();
    page = await browser.openTab(`${vite.resolvedUrls!.local[0]}?dsh=1&title=Dev`);
    listed = await until('the dev page', async () => (await (await post('pages', {})).json()).pages[0]);
  });

  after(async () => {
    await page?.close();
    await vite?.close();
  });

  test('inside a dev page, the button attaches that page', async () => {
    const embedded = page.frameLocator('iframe');
    await button(embedded).getByText('@Current dev page').waitFor();
    await pressButton(embedded);
    const [, observed] = await sendDraft([use('browser_observe')], embedded);
    assert.match(toolResults(observed!)[0]!, /^page_1 "Dev".*Your cart/ms);
  });

  test('a page can’t pass for a dev page of another origin, nor get a pairing nonce', async (t) => {
    const claim = JSON.stringify({ type: 'dshDevPage', offerId: listed.offerId });
    const html = `<script>
        var heard = [];
        onmessage = ({ data, source }) => {
          heard.push(data.type);
          source.postMessage({ type: 'dshStartHost', id: 'nonce', pair: true }, '*');
          source.postMessage(${claim}, '*');
        };
      </script>
      <iframe src="${dsh.origin}" width="800" height="600"></iframe>`;
    const tab = await browser.openTab(
      await serve((_, reply) => reply.setHeader('content-type', 'text/html').end(html)),
    );
    t.after(() => tab.close());
    const embedded = tab.frameLocator('iframe');
    await button(embedded).getByText('@Current dev page').click();
    await embedded.getByText('This page is not connected').waitFor();
    assert.equal(await chips(embedded).count(), 0);
    assert.deepEqual(await tab.evaluate('heard'), ['dshReady']);
  });

  // Last, since DSH's windows share their draft: one that loaded now would open with this menu over its button.
  test('`@` lists a dev page, and attaches it at send', async () => {
    await pickFromMenu('pages', /^Dev 127/);
    const [, observed] = await sendDraft([use('browser_observe')]);
    assert.match(toolResults(observed!)[0]!, /^page_1 "Dev".*Your cart/ms);
  });
}
