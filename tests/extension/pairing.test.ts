// Who gets in: codes, origins and what is kept on disk.
import { EXTENSION_ID, MAX_FAILED_PAIRINGS_PER_MINUTE } from '@dsh-bridge/protocol';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { EXTENSION, assertFails, openDesk, type Desk } from './support/desk.ts';
import { assertNothingShared, eventually } from './support/inside.ts';

describe('pairing', () => {
  let desk: Desk;
  let spentCode: string;
  before(async () => (desk = await openDesk({ paired: false })));
  after(() => desk?.close());

  const newCode = async (): Promise<string> => JSON.parse(await desk.run('pair', '--json')).code;

  async function statusOfUpgrade(path: string, headers: Record<string, string>) {
    const upgrade = { connection: 'Upgrade', upgrade: 'websocket', 'sec-websocket-version': '13' };
    const key = { 'sec-websocket-key': Buffer.alloc(16).toString('base64') };
    const request = get({
      host: '127.0.0.1',
      port: desk.port,
      path,
      agent: false,
      headers: { ...upgrade, ...key, ...headers },
    });
    const [response] = await Promise.race([once(request, 'response'), once(request, 'upgrade')]);
    response.socket.destroy();
    return response.statusCode;
  }

  test('the panel tells a cut code from a wrong one, and takes the right one', async () => {
    const { browser } = desk;
    spentCode = await newCode();
    await browser.enterCode(spentCode.slice(5));
    await browser.panel.getByText('That is not a whole code').waitFor();
    await browser.enterCode((spentCode.startsWith('0') ? '1' : '0') + spentCode.slice(1));
    await browser.panel.getByText('That code is wrong, used or expired').waitFor();
    await browser.enterCode(spentCode);
    await browser.waitForStatus('connected');
  });

  test("a code works once and only from the extension, which can't use the local token", async () => {
    assert.equal(await desk.tryProvider(spentCode, EXTENSION), 'permission_denied');
    assert.equal(await desk.tryProvider(await newCode()), 'permission_denied');
    assert.equal(await desk.tryProvider(desk.hostFile().token, EXTENSION), 'permission_denied');
    assert.equal(await desk.tryProvider(desk.hostFile().token), 'welcome');
  });

  test('a foreign Host or Origin gets 403', async () => {
    assert.equal(await statusOfUpgrade('/provider', { origin: EXTENSION }), 101);
    const hosts = ['evil.test', '127.0.0.1.evil.test', 'localhost.evil.test'].map((name) => ({
      host: `${name}:${desk.port}`,
    }));
    const origins = ['https://evil.test', 'http://localhost.evil.test', 'null', `chrome-extension://${'a'.repeat(32)}`];
    for (const path of ['/provider', '/agent', '/page', '/health']) {
      for (const headers of [...hosts, ...origins.map((origin) => ({ origin }))]) {
        assert.equal(await statusOfUpgrade(path, headers), 403, `${path} ${JSON.stringify(headers)}`);
      }
    }
    assert.equal(await statusOfUpgrade('/agent', { origin: EXTENSION }), 403);
  });

  test('a web page, even a local one, opens no socket as an agent or a browser', async () => {
    const tab = await desk.browser.openTab(desk.site.url('hostile', {}, 'localhost'));
    const open = (path: string) =>
      tab.evaluate(`new Promise((resolve) => {
        const socket = new WebSocket('ws://127.0.0.1:${desk.port}${path}');
        socket.onopen = socket.onerror = (event) => resolve(event.type);
      })`);
    assert.deepEqual([await open('/agent'), await open('/provider'), await open('/page')], ['error', 'error', 'open']);
  });

  test('another extension reaches neither this one nor the host', async () => {
    const tab = await desk.browser.openTab(desk.site.url('cart'));
    await eventually(async () => {
      assert.ok(
        await tab.evaluate(`dispatchEvent(new Event('show-neighbour')), document.getElementById('neighbour') !== null`),
      );
    });
    await tab.goto((await tab.getAttribute('#neighbour', 'src'))!);
    const outcomes = await tab.evaluate(`Promise.all([
      new Promise((resolve) => {
        const port = chrome.runtime.connect('${EXTENSION_ID}');
        port.onMessage.addListener(() => resolve('heard'));
        port.onDisconnect.addListener(() => resolve('refused'));
      }),
      ...['/agent', '/provider', '/page'].map((path) => new Promise((resolve) => {
        const socket = new WebSocket('ws://127.0.0.1:${desk.port}' + path);
        socket.onopen = socket.onerror = (event) => resolve(event.type);
      })),
    ])`);
    assert.deepEqual(outcomes, ['refused', 'error', 'error', 'error']);
  });

  test('state files are private, and hold nothing of a page; the log holds no secret', async () => {
    const { agent } = await desk.sharedTab(desk.site.url('confidential'));
    assertFails(await agent.click('#confidential'), 'element_not_found');
    assert.equal(statSync(desk.home).mode & 0o777, 0o700);
    const files = readdirSync(desk.home).filter((name) => statSync(join(desk.home, name)).isFile());
    assert.ok(files.includes('host.log') && files.includes('pairings.json'), files.join());
    for (const name of files) {
      assert.equal(statSync(join(desk.home, name)).mode & 0o777, 0o600, name);
      assert.doesNotMatch(readFileSync(join(desk.home, name), 'utf8'), /confidential|shop\.test/, name);
    }
    assert.doesNotMatch(readFileSync(join(desk.home, 'host.log'), 'utf8'), /[\da-f]{32}/);
  });

  test('removing the pairing ends its grants, and the panel says what to do', async () => {
    const [id] = /\b[\da-f]{8}\b/.exec(await desk.run('pair', '--list'))!;
    await desk.browser.panel.locator('[data-grant]').waitFor();
    await desk.run('pair', '--remove', id);
    await desk.browser.waitForStatus('rejected');
    await assertNothingShared(desk.browser);
    await desk.browser.pair(desk.env);
  });

  test('guesses are rate-limited, without locking out a paired browser', async () => {
    const code = await newCode();
    const guesses = Array.from({ length: MAX_FAILED_PAIRINGS_PER_MINUTE + 1 }, (_, n) => String(n).padStart(32, '0'));
    const answers = await Promise.all(guesses.map((guess) => desk.tryProvider(guess, EXTENSION)));
    assert.ok(answers.includes('limit_exceeded') && !answers.includes('welcome'));
    assert.equal(await desk.tryProvider(code, EXTENSION), 'limit_exceeded');
    await desk.browser.close();
    await desk.relaunchBrowser();
    await desk.browser.waitForStatus('connected');
  });

  test('Unpair in the panel ends the grants and forgets the secret', async () => {
    await desk.dismissAgents();
    const { agent } = await desk.sharedTab();
    await desk.browser.panel.locator('#settings summary').click();
    await desk.browser.panel.locator('#forget').click();
    await assertNothingShared(desk.browser);
    await desk.browser.waitForStatus('unpaired');
    assertFails(await agent.tool('observe'), 'grant_expired');
    assert.doesNotMatch(JSON.stringify(await desk.browser.panel.evaluate('chrome.storage.local.get()')), /[\da-f]{32}/);
  });
});
