// A tab that the person had open before the debugger came, and keeps after it has gone.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { assertFails, assertShows, openDesk } from '../extension/support/desk.ts';
import { assertNothingShared, closeTabs } from '../extension/support/inside.ts';
import { startSite } from '../extension/support/site.ts';

const desk = await openDesk();
after(() => desk.close());
afterEach(async () => {
  await closeTabs(desk.browser);
  await desk.dismissAgents();
});

test('what was logged and what failed before the first call is there to read', async () => {
  const tab = await desk.browser.openTab(desk.site.url('cart'));
  await tab.evaluate(
    `console.warn('Early', { order: { total: 42 } }); fetch('/missing').then((reply) => reply.text())`,
  );
  const agent = await desk.agent();
  await desk.share(tab, agent);
  const logged = await agent.tool('console');
  assertShows(logged, /Log of cart/);
  assertShows(logged, /Early \{order: \{total: 42\}\}/);
  assertShows(await agent.tool('network'), /404.*\/missing|\/missing.*404/);
});

test('nothing of ours is left once the access has ended', async () => {
  const { tab, agent } = await desk.sharedTab();
  const session = await tab.context().newCDPSession(tab);
  async function traces() {
    const { result } = await session.send('Runtime.evaluate', { expression: 'window' });
    const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId! });
    return {
      listeners: listeners.filter(({ type }) => /^[\da-f-]{36}$/.test(type)).length,
      width: await tab.evaluate('innerWidth'),
    };
  }
  const { width } = await traces();
  assertShows(await agent.click('#add'), /1/);
  assertShows(await agent.tool('act', { action: { kind: 'emulate', width: 400 } }), /done/);
  assert.deepEqual(await traces(), { listeners: 1, width: 400 });
  await desk.dismissAgents();
  await assertNothingShared(desk.browser);
  await tab.waitForFunction(`innerWidth === ${width}`);
  assert.deepEqual(await traces(), { listeners: 0, width });
});

test('keys never reach a forbidden frame that takes the focus as they are typed', async (context) => {
  const dsh = await startSite();
  context.after(dsh.close);
  await desk.agent('DSH', 'dsh', dsh.port);
  const frame = dsh.url('conversation', {}, '127.0.0.1');
  const { tab, agent } = await desk.sharedTab(desk.site.url('cart', { frame }, '127.0.0.1'));
  const inner = tab.frames()[1]!;
  await inner.evaluate(`onfocus = () => setTimeout(() => field.focus()); 0`);
  await tab.evaluate(`field.oninput = () => frames[0].focus(); 0`);
  const typing = { kind: 'type', selector: '#field', text: 'meant for the shop '.repeat(5) };
  assertFails(await agent.tool('act', { action: typing }), 'input_not_applied');
  assert.equal(await inner.evaluate('document.activeElement.id'), 'field');
  assert.equal(await inner.locator('#field').inputValue(), '');
});
