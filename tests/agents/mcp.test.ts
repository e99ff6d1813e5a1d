// The main job over MCP, with the official SDK's client, in real Chromium.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { ROOT, newBridge } from '../support/bridge.ts';

const RUST_DOCS = join(execFileSync('rustc', ['--print', 'sysroot']).toString().trim(), 'share/doc/rust/html');
const TYPES = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
const orders: string[] = [];
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url!, 'http://site');
  if (pathname === '/order') return void response.end(`Order ${orders.push(await readBody(request))} is paid`);
  if (pathname === '/visit') {
    const headers = { 'content-type': 'text/html', 'set-cookie': 'seen=yes' };
    return void response.writeHead(200, headers).end(request.headers.cookie ? 'Welcome back' : 'First visit');
  }
  const file = pathname === '/' ? join(ROOT, 'examples/checkout.html') : join(RUST_DOCS, pathname);
  const body = await readFile(file).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(file)] ?? 'text/html' }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const bridge = newBridge();
const agent = await bridge.mcp('--open', site);
after(async () => {
  await bridge.close();
  server.close().closeAllConnections();
});

async function call(tool: string, args = {}) {
  const { failed, text } = await agent.call(`browser_${tool}`, args);
  assert.equal(failed, false, text);
  return text;
}

function refOf(reply: string, node: string) {
  const line = reply.split('\n').find((line) => line.includes(node));
  assert.ok(line, `No ${node} in:\n${reply}`);
  return /\[(e\d+)\]/.exec(line)![1];
}

test('the eight tools are listed, flat and small', async () => {
  const { tools } = await agent.client.listTools();
  const names = 'observe inspect screenshot act navigate wait console network'.split(' ');
  assert.deepEqual(
    tools.map((tool) => tool.name),
    names.map((name) => `browser_${name}`),
  );
  const listed = JSON.stringify(
    tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  );
  assert.doesNotMatch(listed, /"(\$ref|oneOf|anyOf|allOf|const)"/);
  assert.ok(countTokens(agent.client.getInstructions() + listed) < 1300);
});

test('a form is filled and sent, and the reply to that holds the confirmation', async () => {
  const view = await call('observe', { wait_for_previous: true });
  const actions = [
    { kind: 'fill', ref: refOf(view, 'textbox "Email"'), value: 'ada@example.com' },
    { kind: 'select', selector: 'select', value: 'Express' },
    { kind: 'check', target: { role: 'checkbox', name: 'terms' }, checked: true },
    { kind: 'click', target: { text: 'Pay' } },
  ];
  assert.match(await call('act', { actions }), /^\+ status "Order 1 is paid"$/m);
  assert.deepEqual(orders, ['email=ada%40example.com&delivery=Express&terms=on']);
});

test('`expect` passes on what is so, and fails on what is not', async () => {
  await call('navigate', { reload: true });
  const fill = { kind: 'fill', selector: '[name=email]', value: 'a@b.test' };
  const holds = [
    { kind: 'value', equals: 'a@b.test' },
    { kind: 'text', selector: 'table', contains: 'Teapot' },
    { kind: 'url', equals: `${site}/` },
    { kind: 'checked', selector: '[name=terms]', checked: false },
    { kind: 'visible' },
  ];
  for (const expect of holds) await call('act', { action: fill, expect });
  const fails = [
    [{ kind: 'value', contains: 'other' }, 'the value is "a@b.test"'],
    [{ kind: 'checked', selector: '[name=terms]', checked: true }, 'it is not checked'],
    [{ kind: 'visible', selector: '#absent' }, 'nothing matches its target'],
    [{ kind: 'url', contains: '/done' }, `the address is ${site}/`],
  ] as const;
  for (const [expect, found] of fails) {
    const { text } = await agent.call('browser_act', { action: fill, expect });
    assert.ok(text.startsWith(`postcondition_failed: The actions ran, but ${found}.`), text);
  }
});

test('a screenshot is an image', async () => {
  const { text, image } = await agent.call('browser_screenshot');
  assert.equal(text, 'page_1 screenshot 1280x720');
  assert.equal(Buffer.from(image!, 'base64').toString('hex', 0, 3), 'ffd8ff');
});

test('an upload takes nothing from outside the working folder, whatever its target', async () => {
  for (const file of ['../outside.txt', '.gitignore', process.execPath]) {
    const { text } = await agent.call('browser_act', { action: { kind: 'upload', ref: 'e9999', files: [file] } });
    assert.match(text, /^permission_denied/);
  }
});

test('a cancelled call frees its page', async () => {
  const wait = { name: 'browser_wait', arguments: { condition: { kind: 'text', text: 'Never' }, timeoutMs: 55_000 } };
  const stop = new AbortController();
  const waiting = agent.client.callTool(wait, undefined, { signal: stop.signal });
  await agent.client.ping();
  stop.abort();
  await assert.rejects(waiting);
  await agent.client.callTool({ name: 'browser_observe' }, undefined, { timeout: 40_000 });
});

test('a method far down a large page is reached in short replies', async () => {
  const opened = await call('navigate', { url: `${site}/std/vec/struct.Vec.html` });
  const found = await call('observe', { find: 'rsplitn_mut' });
  const clicked = await call('act', { action: { kind: 'click', ref: refOf(found, 'link "rsplitn_mut"') } });
  const arrived = await call('observe');
  assert.match(arrived, /^page_1 .*#method\.rsplitn_mut$/m);
  assert.match(arrived, /s\.rsplitn_mut\(2/);
  for (const reply of [opened, found, clicked, arrived]) assert.ok(countTokens(reply) < 1500, reply);
  assert.ok(countTokens(await call('observe', { full: true, text: true })) < 8000);
});

test("agents don't share cookies, and an MCP server's pages are its own", async () => {
  await call('navigate', { url: `${site}/visit` });
  assert.match(await call('navigate', { reload: true }), /Welcome back/);
  assert.match((await bridge.run('observe', '--page', 'page_1')).stdout, /^no_page/);
  assert.match((await bridge.run('open', `${site}/visit`, '--headless')).stdout, /First visit/);
});
