// What takes minutes of real time. Run it with `npm run test:idle`.
import { GRANT_IDLE_MS, PAIRING_CODE_TTL_MS } from '@dsh-bridge/protocol';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { EXTENSION, assertFails, assertShows, openDesk } from './support/desk.ts';
import { eventually } from './support/inside.ts';

const MINUTE = 60_000;

test('a browser left alone keeps its share, loses an idle one, and finds a new host', async (context) => {
  const desk = await openDesk();
  context.after(desk.close);
  const { code } = JSON.parse(await desk.run('pair', '--json'));
  const [late, absent] = await Promise.all([desk.agent('Tester'), desk.agent('Second')]);
  const tab = await desk.browser.openTab(desk.site.url('cart'));
  await desk.share(tab, late);
  await desk.share(tab, absent);
  await desk.browser.panel.close();
  await desk.browser.disconnect();

  await pause(PAIRING_CODE_TTL_MS);
  assertShows(await late.click('#add'), /1/);
  assert.equal(await desk.tryProvider(code, EXTENSION), 'permission_denied');
  await pause(GRANT_IDLE_MS - PAIRING_CODE_TTL_MS + 5000);
  assertFails(await absent.tool('observe'), 'grant_expired');
  assertShows(await late.click('#add'), /2/);

  await desk.run('stop');
  await pause(3 * MINUTE);
  await desk.run('serve', '--detach');
  const startedAt = Date.now();
  await eventually(async () => assert.equal(JSON.parse(await desk.run('status', '--json')).providers?.length, 1));
  context.diagnostic(`Found the host after ${Date.now() - startedAt} ms.`);
  assert.ok(Date.now() - startedAt < 30_000);
});
