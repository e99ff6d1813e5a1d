// The extension against a host that says whatever it likes.
import { EXTENSION_ID, GRANT_IDLE_MS, GRANT_LIFE_MS, RECONNECT_GRACE_MS } from '@dsh-bridge/protocol';
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { startOrdinaryBrowser, type OrdinaryBrowser } from '../support/ordinary-browser.ts';
import { assertNothingShared, attachedTabs, closeTabs, currentTabId, eventually } from './support/inside.ts';
import { inWorker, wander } from './support/inside.ts';
import { AGENT, startScriptedHost } from './support/scripted-host.ts';
import { startSite } from './support/site.ts';

const SNAPSHOT = { kind: 'snapshot', scope: 'page' };
const ADD = { kind: 'act', action: { kind: 'click', target: { selector: '#add' } } };
const READS = [
  SNAPSHOT,
  { kind: 'inspect', target: { selector: 'h1' } },
  { kind: 'screenshot' },
  { kind: 'console' },
  { kind: 'network' },
  { kind: 'wait', condition: { kind: 'url', pattern: 'never' }, timeoutMs: 1 },
];

describe('a host that is not trusted', () => {
  let browser: OrdinaryBrowser;
  let host: Awaited<ReturnType<typeof startScriptedHost>>;
  let site: Awaited<ReturnType<typeof startSite>>;

  before(async () => {
    [host, site] = await Promise.all([startScriptedHost(), startSite()]);
    browser = await startOrdinaryBrowser();
  });
  after(async () => {
    await browser?.close();
    await host.close();
    site.close();
  });
  afterEach(() => closeTabs(browser));

  async function shareNewTab(url: string) {
    const tab = await browser.openTab(url);
    const [{ grant, page }] = await Promise.all([host.next('share'), browser.share(tab)]);
    return { tab, grant, page };
  }

  async function withClockAhead(ms: number, run: () => Promise<unknown>) {
    await inWorker(browser, `globalThis.trueNow ??= Date.now; Date.now = () => trueNow() + ${ms}; 0`);
    await run().finally(() => inWorker(browser, 'Date.now = trueNow; 0'));
  }

  test('an impostor on the port gets neither the code nor a proof of it', async () => {
    for (const behaviour of ['wrong proof', 'no proof', 'skips the challenge'] as const) {
      host.behaviour = behaviour;
      await Promise.all([host.next('closed'), browser.enterCode(host.code)]);
      await browser.panel.getByText('No host that knows this code').waitFor();
    }
    assert.deepEqual(
      host.received.map(({ type }) => type),
      ['hello', 'hello', 'hello'],
    );
    assert.ok(!JSON.stringify(host.received).includes(host.code.slice(0, 8)));
    await browser.waitForStatus('unpaired');
  });

  test('a code pairs however it is grouped, cased or padded', async () => {
    host.behaviour = 'honest';
    await browser.enterCode(
      ` ${host.code
        .toUpperCase()
        .replace(/\w{4}(?=\w*@)/g, '$& ')
        .replace('@', '＠')}\u00a0`,
    );
    await browser.waitForStatus('connected');
  });

  test('nothing about a tab leaves without a gesture, whatever the host sends', async () => {
    const tab = await browser.openTab(site.url('private'));
    const page = `tab${await currentTabId(browser)}`;
    host.grants = [{ id: 'welcomed', page, agent: AGENT }];
    await Promise.all([host.next('revoke'), host.cut()]);
    host.grants = [];
    host.send({ type: 'granted', grant: { id: 'forged', page, agent: AGENT } });
    host.send({ type: 'closePage', page });
    host.send({ type: 'ask', id: 'question', about: 'share', agent: AGENT });
    for (const grant of ['welcomed', 'forged', page]) {
      for (const operation of [...READS, ADD])
        assert.equal((await host.call(grant, operation)).error.code, 'grant_expired');
    }
    assert.equal((await host.ask({ type: 'openPage' })).error.code, 'permission_denied');
    assert.equal((await host.ask({ type: 'ask', about: 'lend', agent: AGENT, grant: 'forged' })).allowed, false);
    const [answer] = await Promise.all([host.next('answer'), browser.answer('share', 'deny')]);

    assert.deepEqual(answer, { type: 'answer', id: 'question', allowed: false });
    assert.doesNotMatch(JSON.stringify(host.received), /private|shop\.test/);
    assert.deepEqual(await attachedTabs(browser), []);
    assert.equal(await tab.locator('#count').textContent(), '0');
  });

  test('a click that script makes in the panel shares nothing', async () => {
    await browser.openTab(site.url('private'));
    await browser.panel.locator('#current-tab button:enabled').waitFor();
    // Playwright's own evaluations count as gestures, so the page must be left alone until they wear off.
    const session = await browser.context.newCDPSession(browser.panel);
    const expression = `new Promise((resolve) => {
      const timer = setInterval(() => {
        if (navigator.userActivation.isActive) return;
        clearInterval(timer);
        resolve(document.querySelector('#current-tab button').click());
      }, 50);
    })`;
    await session.send('Runtime.evaluate', { expression, awaitPromise: true });
    await browser.panel.getByText('That needs a click or a key press').waitFor();
    await browser.panel.getByRole('button', { name: 'Dismiss' }).click();
    assert.doesNotMatch(JSON.stringify(host.received), /private/);
  });

  test('a web page can neither message the extension nor load its files', async () => {
    const tab = await browser.openTab(site.url('hostile'));
    assert.equal(await tab.evaluate('typeof chrome.runtime'), 'undefined');
    const load = `fetch('chrome-extension://${EXTENSION_ID}/panel.html').then(() => 'loaded', () => 'refused')`;
    assert.equal(await tab.evaluate(load), 'refused');
  });

  test('a grant is not moved to another agent or another tab', async () => {
    for (const change of [{ agent: { ...AGENT, id: 'agent-2' } }, { page: 'tab1' }]) {
      const { grant, page } = await shareNewTab(site.url('cart'));
      host.send({ type: 'granted', grant: { id: grant, page: page.id, agent: AGENT, ...change } });
      assert.equal((await host.call(grant, SNAPSHOT)).error.code, 'grant_expired');
    }
  });

  test('a repeated call runs once, and is forgotten with its grant', async () => {
    const { tab, grant } = await shareNewTab(site.url('cart'));
    assert.deepEqual(await attachedTabs(browser), [], 'the debugger waits for the first call');
    const first = await host.call(grant, ADD, 'same');
    assert.equal(first.type, 'result');
    assert.deepEqual(await host.call(grant, ADD, 'same'), first);
    assert.equal((await host.call(grant, { kind: 'evaluate' })).error.code, 'unsupported_operation');
    assert.equal((await host.call(grant, { kind: 'snapshot' })).error.code, 'invalid_value');
    host.send({ type: 'revoke', grant, reason: 'released' });
    assert.equal((await host.call(grant, ADD, 'same')).error.code, 'grant_expired');
    assert.equal(await tab.locator('#count').textContent(), '1');
    await assertNothingShared(browser);
  });

  test('on another origin every operation gives that origin and nothing else', async () => {
    const { tab, grant, page } = await shareNewTab(site.url('cart'));
    await host.call(grant, SNAPSHOT);
    // Each begins or ends like the shared origin.
    for (const name of ['shop.test.evil.test', 'evil-shop.test', 'www.shop.test']) {
      await wander(tab, site.url('private', {}, name));
      const source = { kind: 'source', url: site.url('private', {}, name) };
      for (const operation of [...READS, source, ADD, { kind: 'navigate' }]) {
        const { error } = await host.call(grant, operation);
        assert.equal(error?.code, 'navigation_requires_confirmation', `${operation.kind} on ${name}`);
        assert.ok(error.message.includes(site.origin(name)));
      }
    }
    host.grants = [{ id: grant, page: page.id }];
    await Promise.all([host.next('authenticate'), host.cut()]);
    host.grants = [];
    await browser.waitForStatus('connected');
    await wander(tab, site.url('cart'));
    for (const operation of READS.slice(0, 5)) assert.equal((await host.call(grant, operation)).type, 'result');
    assert.doesNotMatch(JSON.stringify(host.received), /private/);
  });

  test('the host cannot steer a tab to what is never read', async () => {
    const { tab, grant } = await shareNewTab(site.url('cart'));
    host.send({ type: 'forbid', ports: [] });
    const own = ['127.0.0.1', 'localhost', '0x7f.1', '0.0.0.0', '[::ffff:127.0.0.1]'].map(
      (name) => `http://${name}:${host.port}/`,
    );
    for (const url of [...own, 'file:///', 'chrome://version', 'javascript:count.value++', 'data:text/html,hello']) {
      assert.equal((await host.call(grant, { kind: 'navigate', url })).error.code, 'permission_denied', url);
    }
    assert.equal(tab.url(), site.url('cart'));
  });

  for (const [reason, ms] of [
    ['idle', GRANT_IDLE_MS],
    ['expired', GRANT_LIFE_MS],
  ] as const) {
    test(`the browser's own clock ends a grant that is ${reason}`, async () => {
      const { grant } = await shareNewTab(site.url('cart'));
      assert.equal((await host.call(grant, SNAPSHOT)).type, 'result');
      const revoked = host.next('revoke');
      await withClockAhead(ms, async () =>
        assert.equal((await host.call(grant, SNAPSHOT)).error.code, 'grant_expired'),
      );
      assert.deepEqual(await revoked, { type: 'revoke', grant, reason });
      await assertNothingShared(browser);
    });
  }

  test('each call starts the idle time again', async () => {
    const { grant } = await shareNewTab(site.url('cart'));
    for (const share of [0.7, 1.4]) {
      await inWorker(browser, `Date.now = () => trueNow() + ${share * GRANT_IDLE_MS}; 0`);
      assert.equal((await host.call(grant, SNAPSHOT)).type, 'result');
    }
    await inWorker(browser, 'Date.now = trueNow; 0');
  });

  test('a Stop while offline is the first thing that the host hears', async () => {
    const { grant } = await shareNewTab(site.url('cart'));
    host.behaviour = 'wrong proof';
    host.cut();
    await browser.waitForStatus('offline');
    await browser.panel.locator('#grants [data-action="stop"]').click();
    await assertNothingShared(browser);
    host.behaviour = 'honest';
    const { provider } = await host.next('authenticate');
    assert.deepEqual([provider.ended, provider.pages], [[{ grant, reason: 'stopped' }], []]);
    await browser.waitForStatus('connected');
  });

  test('grants end when the host stays away', async () => {
    const { grant } = await shareNewTab(site.url('cart'));
    await host.call(grant, SNAPSHOT);
    host.behaviour = 'wrong proof';
    host.cut();
    await browser.waitForStatus('offline');
    await withClockAhead(RECONNECT_GRACE_MS + 1, () => assertNothingShared(browser));
    host.behaviour = 'honest';
    await browser.waitForStatus('connected');
  });

  test('a refusal from whatever holds the port does not erase the pairing', async () => {
    for (const [behaviour, status] of [
      ['refuses', 'rejected'],
      ['too new', 'mismatch'],
    ] as const) {
      host.behaviour = behaviour;
      host.cut();
      await browser.waitForStatus(status);
      host.behaviour = 'honest';
      await browser.panel.locator('#retry').click();
      await browser.waitForStatus('connected');
    }
  });

  test("the host's and the pages' words stay text in the panel", async () => {
    const name = '<img src=x> `code` $2';
    host.send({ type: 'ask', id: 'markup', about: 'upload', agent: { ...AGENT, name }, origin: name, files: [name] });
    const question = browser.panel.locator('[data-question="upload"]');
    assert.equal(await question.locator('h2').textContent(), `${name} wants to upload files to`);
    assert.equal(await question.locator('img, code').count(), 0);
    host.send({ type: 'cancel', id: 'markup' });
    await eventually(async () => assert.equal(await question.count(), 0));
  });
});
