// The example provider as its guide sets it up, used by an agent over MCP.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { ROOT, newBridge, until } from '../support/bridge.ts';

const example = join(ROOT, 'conformance/firefox');
const engine = resolve(process.env.DSH_BRIDGE_BUNDLES ?? join(ROOT, 'generated/bundles'), 'engine/engine.js');
const environment = join(ROOT, 'target/firefox-provider');
const python = join(environment, 'bin/python');
const run = promisify(execFile);

test('an MCP agent operates a Firefox tab through the Python provider', async (t) => {
  await run('python3', ['-m', 'venv', environment]);
  await run(python, ['-m', 'pip', 'install', '-r', join(example, 'requirements.txt')]);
  const html = await readFile(join(ROOT, 'conformance/cases/page.html'));
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;

  const bridge = newBridge();
  const pairing = (await bridge.run('pair', '--provider', 'firefox')).stdout.trim().split('\n');
  const provider = spawn(python, [join(example, 'provider.py'), '--headless', '--engine', engine, url], {
    env: { ...bridge.env, ...Object.fromEntries(pairing.map((line) => line.split('='))) },
    stdio: 'ignore',
  });
  const ended = once(provider, 'exit');
  t.after(async () => {
    provider.kill();
    await ended;
    await bridge.close();
    site.close();
  });

  const { call } = await bridge.mcp();
  const offered = async () => /offer_\w+/.exec((await call('browser_observe')).text)?.[0];
  const view = await call('browser_observe', { page: await until('the tab is offered', offered) });
  assert.doesNotMatch(view.text, /correct-horse/);
  const ref = /textbox "Name" \[(e\d+)\]/.exec(view.text)?.[1];
  const actions = [
    { kind: 'fill', ref, value: 'Ada' },
    { kind: 'press', ref, key: 'Enter' },
  ];
  const reply = await call('browser_act', { actions });
  assert.match(reply.text, /= "Ada"/);
  assert.match(reply.text, /entered/);
});
