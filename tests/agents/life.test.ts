// How the host and its scratch browsers start and end.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test, type TestContext } from 'node:test';
import { BINARY, ROOT, newBridge, until } from '../support/bridge.ts';

function bridgeFor(context: TestContext, variables = {}) {
  const bridge = newBridge(ROOT, variables);
  context.after(bridge.close);
  return {
    ...bridge,
    profiles: () => readdirSync(join(bridge.home, 'scratch')),
    hasBrowser: () => execFileSync('ps', ['-Aww', '-o', 'args=']).includes(join(bridge.home, 'scratch')),
  };
}

test('several first uses at once start one host, whose files are private', async (context) => {
  const bridge = bridgeFor(context);
  const runs = await Promise.all(Array.from({ length: 8 }, (_, n) => bridge.run('pages', '--agent', `agent ${n}`)));
  for (const run of runs) assert.equal(run.status, 0, run.stderr);
  assert.equal((await bridge.status()).agents.length, 8);
  await bridge.run('pair', '--provider', 'third');
  for (const file of readdirSync(bridge.home)) assert.equal(statSync(join(bridge.home, file)).mode & 0o077, 0, file);
});

test('a killed host leaves no browser, and the next one removes the profile', async (context) => {
  const bridge = bridgeFor(context);
  assert.match((await bridge.run('demo', '--headless')).stdout, /heading "Your cart"/);
  assert.ok(bridge.hasBrowser());
  process.kill((await bridge.status()).pid, 'SIGKILL');
  await until('the browser quit', () => !bridge.hasBrowser());
  assert.equal(bridge.profiles().length, 1);
  await bridge.run('pages');
  assert.deepEqual(bridge.profiles(), []);
});

test("a scratch browser ends with its MCP server, and another agent's stays", async (context) => {
  const bridge = bridgeFor(context);
  const url = JSON.parse((await bridge.run('demo', '--headless', '--json')).stdout).state.url;
  const agent = await bridge.mcp('--open', url);
  assert.match((await agent.call('browser_observe')).text, /Your cart/);
  assert.equal(bridge.profiles().length, 2);
  await agent.close();
  await until('one profile went', () => bridge.profiles().length === 1);
  assert.match((await bridge.run('observe')).stdout, /Your cart/);

  assert.match((await bridge.run('open', url, '--headless')).stdout, /^page_2 /);
  assert.match((await bridge.run('observe')).stdout, /^invalid_value: .*page_1.*page_2/);
  await bridge.run('stop');
  assert.deepEqual(bridge.profiles(), []);
  assert.deepEqual(await bridge.status(), { running: false });
});

test('a host is no child of the MCP server that started it', async (context) => {
  const bridge = bridgeFor(context);
  await (await bridge.mcp()).call('browser_observe');
  const ps = (field: string, pid: number) => execFileSync('ps', ['-o', `${field}=`, '-p', String(pid)]).toString();
  assert.ok(!ps('args', Number(ps('ppid', (await bridge.status()).pid))).includes(`${BINARY} mcp`));
});

test('an MCP server outlives its host', async (context) => {
  const bridge = bridgeFor(context);
  const agent = await bridge.mcp();
  assert.match((await agent.call('browser_observe')).text, /^no_page/);
  await bridge.run('stop');
  await bridge.run('serve', '--detach');
  await until('it was listed again', async () => (await bridge.status()).agents?.length === 1);
});

test('a page that is given up on while it opens is closed again', async (context) => {
  const bridge = bridgeFor(context);
  const silent = createServer((socket) => socket.on('error', () => {}).unref());
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  context.after(() => void silent.close());
  const address = `127.0.0.1:${(silent.address() as AddressInfo).port}`;
  const opening = spawn(BINARY, ['open', address, '--headless'], { env: bridge.env });
  await once(silent, 'connection');
  assert.equal(bridge.profiles().length, 1);
  opening.kill('SIGINT');
  await until('its browser went', () => bridge.profiles().length === 0);
});

test('a port in use is named, and the program on it hears nothing', async (context) => {
  let connections = 0;
  const squatter = createServer((socket) => void (connections++, socket.destroy()));
  await once(squatter.listen(0, '127.0.0.1'), 'listening');
  context.after(() => squatter.close());
  const { port } = squatter.address() as AddressInfo;
  const { status, stdout } = await bridgeFor(context, { DSH_BRIDGE_PORT: String(port) }).run('observe');
  assert.deepEqual([status, connections], [1, 0]);
  assert.match(stdout, new RegExp(`^port_in_use: Port ${port} .*DSH_BRIDGE_PORT`));
});

test('a browser that is missing or quits at once is said so', async (context) => {
  for (const [program, cause] of [
    ['no-such-browser', 'is not a program'],
    ['false', 'quit before it opened a page'],
  ]) {
    const { stdout } = await bridgeFor(context, { DSH_BRIDGE_BROWSER: program }).run('demo', '--headless');
    assert.match(stdout, new RegExp(`^browser_unavailable: .*${cause}`));
  }
});

test('a damaged state file stops the host and is left as it is', async (context) => {
  const bridge = bridgeFor(context);
  writeFileSync(join(bridge.home, 'pairings.json'), '{\n"version": 1, "pairings": [oops');
  const { status, stderr } = await bridge.run('pair', '--provider', 'third');
  assert.equal(status, 1);
  assert.match(stderr, /pairings\.json: .* line 2/);
});

test('pairings of format 1 open whole', async (context) => {
  const bridge = bridgeFor(context);
  const pairings = [{ name: 'Chrome', secret: '0'.repeat(64), extension: true }];
  writeFileSync(join(bridge.home, 'pairings.json'), JSON.stringify({ version: 1, pairings }));
  assert.match((await bridge.run('pair', '--list')).stdout, /^\w{8} "Chrome" extension, not connected\n$/);
});

test('a closed pipe ends a command quietly', async (context) => {
  const command = spawn(BINARY, ['status'], { env: bridgeFor(context).env });
  command.stdout.destroy();
  assert.deepEqual(await Promise.all([text(command.stderr), once(command, 'exit')]), ['', [0, null]]);
});
