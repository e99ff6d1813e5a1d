// Each fault gives its own error, no write runs twice, and work goes on without pairing again.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, afterEach, before, describe, test } from 'node:test';
import type { Page } from 'playwright-core';
import { BINARY } from '../support/bridge.ts';
import { assertFails, assertShows, openDesk, type Desk } from './support/desk.ts';
import { assertNothingShared, closeTabs, currentTabId, eventually, inWorker } from './support/inside.ts';
import { stopWorker, typeAddress } from './support/inside.ts';

const SLOW_CLICK = { action: { kind: 'click', selector: '#slow' } };
/** A batch that lasts: after the click that tells the test it has begun, each step waits for work that never ends. */
const LONG_WRITE = { actions: [SLOW_CLICK.action, ...Array(10).fill({ kind: 'click', selector: '#linger' })] };

describe('faults', () => {
  let desk: Desk;
  before(async () => (desk = await openDesk()));
  after(() => desk?.close());
  afterEach(async () => {
    await closeTabs(desk.browser);
    await desk.dismissAgents();
  });

  /** Brings about `fault` while a write is in flight, and gives the write's reply. */
  async function duringWrite(agent, fault: () => unknown, write: object = LONG_WRITE) {
    const held = desk.site.held();
    const reply = agent.tool('act', write);
    await held;
    await fault();
    return reply;
  }

  const assertRanOnce = async (tab: Page) => assert.equal(await tab.locator('#count').textContent(), '1');

  test('a cut socket is mended in mid-call, and the write still runs once', async () => {
    await inWorker(
      desk.browser,
      `{ const { send } = WebSocket.prototype;
         WebSocket.prototype.send = function (text) { globalThis.socket = this; send.call(this, text); }; 0 }`,
    );
    const { agent, tab } = await desk.sharedTab();
    assertShows(await duringWrite(agent, () => inWorker(desk.browser, 'socket.close()'), SLOW_CLICK), /1/);
    await assertRanOnce(tab);

    const waiting = agent.tool('wait', { condition: { kind: 'text', text: 'Arrived' }, timeoutMs: 50_000 });
    await inWorker(desk.browser, 'socket.close()');
    await tab.evaluate(`document.body.append('Arrived')`);
    assertShows(await waiting, /./);
  });

  test('a stopped worker leaves the outcome unknown, and comes back by itself with the grant', async () => {
    const { agent, tab } = await desk.sharedTab();
    await desk.browser.panel.close();
    assertFails(await duringWrite(agent, () => stopWorker(desk.browser, tab)), 'outcome_unknown');
    await eventually(async () => assertShows(await agent.tool('observe'), /Content of cart/));
    await assertRanOnce(tab);
    await desk.browser.openPanel();
  });

  test('a grant that was stopped does not return with the worker', async () => {
    const { agent, tab } = await desk.sharedTab();
    await desk.browser.panel.locator('[data-action="stop"]').click();
    await assertNothingShared(desk.browser);
    await stopWorker(desk.browser, tab);
    assertFails(await agent.tool('observe'), 'grant_expired');
    await assertNothingShared(desk.browser);
  });

  test('Stop ends a call in flight', async () => {
    const { agent, tab } = await desk.sharedTab();
    const stop = () => desk.browser.panel.locator('[data-action="stop"]').click();
    assertFails(await duringWrite(agent, stop), 'grant_expired');
    await assertNothingShared(desk.browser);
    await assertRanOnce(tab);
  });

  test('dismissing the debugger ends the call and the grant', async () => {
    const { agent } = await desk.sharedTab();
    const tabId = await currentTabId(desk.browser);
    // A headless browser has no debugging bar to press Cancel on, so its event is raised here.
    const cancel = `{ const tab = { tabId: ${tabId} };
      chrome.debugger.detach(tab); chrome.debugger.onDetach.dispatch(tab, 'canceled_by_user'); 0 }`;
    assertFails(await duringWrite(agent, () => inWorker(desk.browser, cancel)), 'debugger_detached');
    await assertNothingShared(desk.browser);
    assertFails(await agent.tool('observe'), 'grant_expired');
  });

  test("another extension's frame takes the debugger away, for as long as it is there", async () => {
    const { agent, tab } = await desk.sharedTab();
    const intrude = () => tab.evaluate(`dispatchEvent(new Event('show-neighbour'))`);
    assertFails(await duringWrite(agent, intrude), 'debugger_detached', 'debugger_busy');
    await tab.frameLocator('#neighbour').getByText('Another extension').waitFor();
    assertFails(await agent.tool('observe'), 'debugger_busy');
    await tab.evaluate('neighbour.remove()');
    await eventually(async () => assertShows(await agent.tool('observe'), /Content of cart/));
    await assertRanOnce(tab);
  });

  test("the person's move ends the grant even if the worker was stopped at the time", async () => {
    const { agent, tab } = await desk.sharedTab();
    await desk.browser.panel.close();
    await stopWorker(desk.browser, tab);
    await typeAddress(tab, desk.site.url('private', {}, 'bank.test'));
    await eventually(async () => assertFails(await agent.tool('observe'), 'grant_expired'));
    await desk.browser.openPanel();
  });

  test('a tab that closes says so, in the call and after it', async () => {
    const { agent, tab } = await desk.sharedTab();
    assertFails(await duringWrite(agent, () => tab.close()), 'tab_closed');
    await assertNothingShared(desk.browser);
    assertFails(await agent.tool('observe'), 'tab_closed');
  });

  test('a tab that crashes says so, and a reload brings it back', async () => {
    const { agent, tab } = await desk.sharedTab();
    const session = await desk.browser.context.newCDPSession(tab);
    const crash = () => void session.send('Page.crash').catch(() => undefined);
    assertFails(await duringWrite(agent, crash), 'page_crashed');
    assertFails(await agent.tool('observe'), 'page_crashed');
    assertShows(await agent.tool('navigate', { reload: true }), /Content of cart/);
  });

  test('a killed host fails the write, drops its grants, and is found again', async () => {
    const [agent, tab] = await Promise.all([desk.mcp('Tester'), desk.browser.openTab(desk.site.url('cart'))]);
    await desk.share(tab, agent);
    const { pid } = desk.hostFile();
    assertFails(await duringWrite(agent, () => process.kill(pid, 'SIGKILL')), 'outcome_unknown');
    assertFails(await agent.tool('observe'), 'no_page', 'grant_expired');
    assert.notEqual(desk.hostFile().pid, pid);
    await assertNothingShared(desk.browser);
    await desk.share(tab, agent);
    assertShows(await agent.tool('observe'), /Content of cart/);
    await assertRanOnce(tab);
  });

  test('a port in use is named and left to its owner', async () => {
    await desk.run('stop');
    await desk.browser.waitForStatus('offline');
    await desk.browser.panel.getByText(`No host answers on port ${desk.port}`).waitFor();
    const owner = createServer((_request, response) => response.end('mine')).listen(desk.port, '127.0.0.1');
    await once(owner, 'listening');
    try {
      const { status, stdout, stderr } = await desk.exec(BINARY, ['observe']);
      assert.equal(status, 1);
      assert.match(stdout + stderr, new RegExp(`port_in_use[^]*${desk.port}[^]*DSH_BRIDGE_PORT`));
      assert.equal(await (await fetch(`http://127.0.0.1:${desk.port}`)).text(), 'mine');
    } finally {
      owner.closeAllConnections();
      await once(owner.close(), 'close');
    }
    await desk.run('serve', '--detach');
    await desk.browser.waitForStatus('connected');
  });

  test('a browser that quits fails the write; restarted, it is still paired and holds no grant', async () => {
    const { agent } = await desk.sharedTab();
    assertFails(
      await duringWrite(agent, () => desk.browser.close()),
      'outcome_unknown',
      'tab_closed',
      'debugger_detached',
    );
    await desk.relaunchBrowser();
    await desk.browser.waitForStatus('connected');
    await assertNothingShared(desk.browser);
    assertFails(await agent.tool('observe'), 'grant_expired', 'tab_closed');
    await desk.share(await desk.browser.openTab(desk.site.url('next')), agent);
    assertShows(await agent.tool('observe'), /Content of next/);
  });
});
