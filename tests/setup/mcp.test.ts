import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { startServer } from './stdio.ts';
import { newUser, serve } from './user.ts';

const REVISION = '2026-07-28';
const meta = (version = REVISION) => ({
  _meta: { 'io.modelcontextprotocol/protocolVersion': version, 'io.modelcontextprotocol/clientCapabilities': {} },
});

test(`revision ${REVISION} needs no initialize`, async (t) => {
  const server = startServer(newUser(t));
  const { result: discovered } = await server.request('server/discover', meta());
  const { result: listed } = await server.request('tools/list', meta());
  const unknown = await server.request('no/such', meta());
  const future = await server.request('tools/list', meta('2999-01-01'));
  assert.equal(await server.close(), 0);
  assert.ok(discovered.supportedVersions.includes(REVISION));
  for (const { resultType, ttlMs, cacheScope } of [discovered, listed]) {
    assert.deepEqual([resultType, typeof ttlMs, typeof cacheScope], ['complete', 'number', 'string']);
  }
  assert.equal(listed.tools.length, 8);
  assert.deepEqual([unknown.error.code, future.error.code], [-32601, -32022]);
});

test('an older client gets an error for what it probes, and may then initialize', async (t) => {
  const server = startServer(newUser(t));
  const probes = [await server.request('server/discover'), await server.request('no/such')];
  const clientInfo = { name: 'test', version: '1' };
  const { result } = await server.request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo,
  });
  server.notify({ method: 'notifications/initialized' });
  const unknown = await server.request('no/such');
  await server.close();
  assert.ok(probes.every((answer) => answer.error));
  assert.deepEqual([result.protocolVersion, unknown.error.code], ['2025-06-18', -32601]);
});

test('closing standard input cancels a running call', async (t) => {
  const site = new EventEmitter();
  const port = await serve(t, () => site.emit('asked'));
  const server = startServer(newUser(t));
  const navigation = { name: 'browser_navigate', arguments: { page: 'new', url: `http://127.0.0.1:${port}/` } };
  const call = server.request('tools/call', { ...navigation, ...meta() });
  await Promise.race([once(site, 'asked'), call]);
  assert.equal(await server.close(), 0);
  assert.equal((await call).result.content[0].text, 'cancelled: The client closed standard input.');
});
