// The example provider as its guide sets it up, used by an agent over MCP.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const inRepository = (path: string) => resolve(import.meta.dirname, '../..', path);
const binary = resolve(process.env.DSH_BRIDGE_BINARY ?? inRepository('target/debug/dsh-bridge'));
const engine = resolve(process.env.DSH_BRIDGE_BUNDLES ?? inRepository('generated/bundles'), 'engine/engine.js');
const environment = inRepository('target/firefox-provider');
const python = join(environment, 'bin/python');
const run = promisify(execFile);

test('an MCP agent operates a Firefox tab through the Python provider', { timeout: 300_000 }, async (t) => {
  await run('python3', ['-m', 'venv', environment]);
  await run(python, ['-m', 'pip', 'install', '-r', inRepository('conformance/firefox/requirements.txt')]);
  const html = await readFile(inRepository('conformance/cases/page.html'));
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;

  const home = await mkdtemp(join(tmpdir(), 'firefox-'));
  const env = { ...(process.env as Record<string, string>), DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0' };
  const bridge = async (...words: string[]) => (await run(binary, words, { env })).stdout.trim();
  const pairing = (await bridge('pair', '--provider', 'firefox')).split('\n').map((line) => line.split('='));
  const provider = spawn(
    python,
    [inRepository('conformance/firefox/provider.py'), '--headless', '--engine', engine, url],
    {
      env: { ...env, ...Object.fromEntries(pairing) },
      stdio: 'ignore',
    },
  );
  const ended = once(provider, 'exit');
  const client = new Client({ name: 'test', version: '1' });
  t.after(async () => {
    provider.kill();
    await Promise.all([ended, client.close()]);
    await bridge('stop');
    site.close();
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  });
  await client.connect(new StdioClientTransport({ command: binary, args: ['mcp'], env }));
  const call = async (name: string, input: Record<string, unknown>) => {
    const { content } = await client.callTool({ name, arguments: input });
    return (content as { text: string }[])[0]!.text;
  };

  // Nothing tells an agent of a new page, so it asks until there is one.
  let page: string | undefined;
  while (!(page = /offer_\w+/.exec(await call('browser_observe', {}))?.[0])) {
    assert.equal(provider.exitCode, null);
    await setTimeout(100);
  }
  const view = await call('browser_observe', { page });
  assert.doesNotMatch(view, /correct-horse/);
  const ref = /textbox "Name" \[(e\d+)\]/.exec(view)?.[1];
  const actions = [
    { kind: 'fill', ref, value: 'Ada' },
    { kind: 'press', ref, key: 'Enter' },
  ];
  const reply = await call('browser_act', { actions });
  assert.match(reply, /= "Ada"/);
  assert.match(reply, /entered/);
});
