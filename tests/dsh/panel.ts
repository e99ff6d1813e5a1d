import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { askPanel, listedTab, post } from './conversation.ts';
import { bridge, browser, diagnosis, dsh, enterAddress, frame, grantsBecome, home } from './world.ts';
import { openShop, serve, site } from './world.ts';

export function panelTests() {
  test('says that DSH is down, or is another program, and takes only a loopback address', async () => {
    await enterAddress('https://example.com');
    await diagnosis('Down');
    await browser.panel.getByText('Use an address on 127.0.0.1').waitFor();
    await enterAddress(site);
    await diagnosis('Other');
  });

  test('offers a tab when a proxy forbids frames', async () => {
    const proxy = await serve(async (request, response) => {
      const answer = await fetch(dsh.origin + request.url, { headers: { cookie: dsh.cookie } });
      response.writeHead(answer.status, { 'x-frame-options': 'DENY' }).end(await answer.text());
    });
    await enterAddress(proxy);
    await diagnosis('Blocked');
    assert.equal(await browser.panel.getByRole('link', { name: 'Open DSH in a tab' }).getAttribute('href'), proxy);
  });

  test('signs in with the line that DSH prints, and keeps no token', async () => {
    await enterAddress(dsh.origin.replace('http://', ' '));
    await diagnosis('SignedOut');
    await enterAddress(`${dsh.origin}/?token=old`);
    await browser.panel.getByText('DSH refused that token').waitFor();
    await enterAddress(`dsh web: ${dsh.launchUrl}`);
    await frame().getByRole('button', { name: 'Continue' }).click();
    // DSH learns of its workspaces only over its WebSocket.
    await frame().getByRole('button', { name: 'Choose workspace' }).getByText('project').waitFor();
    assert.deepEqual(await browser.panel.evaluate('chrome.storage.local.get()'), { dshOrigin: dsh.origin });
  });

  test('pairs with one click, which starts the host; DSH cannot pair by itself', async () => {
    assert.match((await askPanel({ type: 'dshListTabs' })).message!, /Press Pair/);
    await browser.panel.locator('#dsh-pair').waitFor();
    assert.equal(existsSync(join(home, 'host.json')), false);
    const host = await (await post('host', { pair: true })).json();
    await frame()
      .locator('body')
      .evaluate((_, offer) => parent.postMessage({ type: 'dshHost', id: 'unasked', ...offer }, '*'), host);
    await askPanel({ type: 'dshListTabs' });
    assert.equal(await browser.panel.locator('#status').getAttribute('data-status'), 'unpaired');
    await bridge(['stop']);

    await browser.panel.locator('#dsh-pair').click();
    await browser.waitForStatus('connected');
    await browser.panel.locator('#dsh-pair').waitFor({ state: 'hidden' });
  });

  test('does not answer its frame once that shows another origin', async (t) => {
    await openShop(t);
    const share = { type: 'dshShareTab', id: 'away', tab: (await listedTab('Checkout')).id, origin: site };
    await browser.panel.locator('#dsh-frame').evaluate((element, url) => element.setAttribute('src', url), site);
    await frame()
      .locator('#coupon')
      .evaluate((_, message) => parent.postMessage(message, '*'), share);
    await browser.panel.locator('#dsh-frame').evaluate((element, url) => element.setAttribute('src', url), dsh.origin);
    await frame().locator('[data-composer-input]').waitFor();
    await grantsBecome(0);
  });

  test('has DSH start a stopped host again, with no second click', async () => {
    await bridge(['stop']);
    await browser.waitForStatus('offline');
    await browser.panel.reload();
    await browser.waitForStatus('connected');
    await frame().locator('[data-composer-input]').waitFor();
  });

  test('answers only DSH’s own frame: not another window, even of DSH’s origin', async (t) => {
    await openShop(t);
    const tab = await listedTab('Checkout');
    const share = { type: 'dshShareTab', id: 'other', tab: tab.id, origin: site };
    await frame()
      .locator('body')
      .evaluate((body, message) => {
        const inner = body.appendChild(document.createElement('iframe')).contentWindow as typeof window;
        new inner.Function('message', 'top.postMessage(message, "*")')(message);
        inner.frameElement!.id = 'inner';
      }, share);
    await browser.panel.evaluate((message) => postMessage(message, '*'), share);
    const { ticket } = await askPanel(share);
    await grantsBecome(1);
    await post('release', { ticket });
    await grantsBecome(0);
    await frame()
      .locator('#inner')
      .evaluate((inner) => inner.remove());
  });

  test('lists and shares tabs only on a fresh click or key press', async (t) => {
    await openShop(t);
    const share = { type: 'dshShareTab', id: 'share', tab: (await listedTab('Checkout')).id, origin: site };
    const answers = await frame()
      .locator('body')
      .evaluate(
        async (_, questions) => {
          while (navigator.userActivation.isActive) await new Promise((later) => setTimeout(later, 250));
          // The panel hears of a gesture in its frame a moment later, so it also forgets it later.
          const refused: string[] = [];
          for (const question of questions) {
            for (let tries = 0, type = ''; type !== 'dshFailure' && tries < 20; tries++) {
              parent.postMessage(question, '*');
              const answer = await new Promise<MessageEvent>((heard) => addEventListener('message', heard));
              type = answer.data.type;
              if (type === 'dshFailure') refused.push(question.id);
              else await new Promise((later) => setTimeout(later, 250));
            }
          }
          return refused;
        },
        [{ type: 'dshListTabs', id: 'list' }, share],
      );
    assert.deepEqual(answers, ['list', 'share']);
    await grantsBecome(0);
  });

  test('the plugin’s routes need DSH’s sign-in and origin, and name a bad field', async () => {
    for (const route of ['markers', 'pages', 'reserve', 'release', 'host', 'cookie']) {
      assert.equal((await post(route, {}, {})).status, 401, route);
      assert.equal((await post(route, {}, { cookie: dsh.cookie, origin: site })).status, 403, route);
    }
    const refusal = await post('markers', { sessionId: 'one', ticket: 7 });
    assert.equal(refusal.status, 400);
    assert.match((await refusal.json()).error.message, /`ticket`/);
  });
}
