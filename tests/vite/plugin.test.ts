// The plugin with no browser: options, stamps, the relay's door, and set-up.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { WebSocket } from 'ws';
import { resolveOptions } from '../../vite/src/plugin/options.ts';
import { realignHtml, stampHtml } from '../../vite/src/stamp/html.ts';
import { stampModule } from '../../vite/src/stamp/index.ts';
import { BINARY, ROOT } from '../support/bridge.ts';
import { env, holds, makeProject, run, scratch } from './support.ts';

test('a bad option is refused by name, and its value is not repeated', () => {
  const refusals: [object, RegExp][] = [
    [{ colour: 'canary' }, /"colour" is unknown/],
    [{ panel: { visble: true } }, /"panel.visble" is unknown/],
    [{ bridge: { apiKey: 'canary' } }, /"bridge.apiKey" looks like a secret/],
    [{ dshOrigin: 'http://canary.example' }, /"dshOrigin" must be a loopback/],
    [{ dshOrigin: 'http://127.0.0.1.canary.example' }, /"dshOrigin" must be a loopback/],
    [{ dshOrigin: 'http://me:canary@localhost' }, /"dshOrigin" must be an origin alone/],
    [{ dshOrigin: 'http://localhost/?token=canary' }, /"dshOrigin" must be an origin alone/],
    [{ bridge: { hostOrigin: 'ws://localhost' } }, /"bridge.hostOrigin" must be an HTTP/],
    [{ bridge: { enabled: 'no' } }, /"bridge.enabled" must be a boolean/],
    [{ panel: false }, /"panel" must be an object/],
    [{ panel: { shortcut: 'Shift+D' } }, /"panel.shortcut"/],
    [{ panel: { queryParameter: 'a=b' } }, /"panel.queryParameter"/],
  ];
  for (const [options, expected] of refusals) {
    assert.throws(
      () => resolveOptions(options),
      ({ message }: Error) => expected.test(message) && !message.includes('canary'),
    );
  }
  for (const origin of ['http://localhost:1', 'https://app.localhost', 'http://127.9.9.9:2', 'http://[::1]:3']) {
    assert.equal(resolveOptions({ dshOrigin: `${origin}/` }).dshOrigin, origin);
  }
});

async function stampsOf(file: string, code: string): Promise<string[]> {
  const stamped = (await stampModule(code, join(ROOT, file), ROOT))?.code ?? code;
  const stamp = /(<[\w-]+) data-dsh-source="[^"]*:(\d+)"(?: data-dsh-component="(\w+)")?/g;
  assert.equal(stamped.replace(stamp, '$1'), code);
  return [...stamped.matchAll(stamp)].map((parts) => parts.slice(1).join(' ').trim());
}

test('only real elements are stamped, however the file was saved', async () => {
  const files: [string, string, string[]][] = [
    [
      'a.tsx',
      'const id = <T,>(a: T) => "<b>";\nconst Row = memo(() => {\n const cell = <td />;\n return <Box><mesh /><my-tag /></Box>;\n});',
      ['<td 3 Row', '<my-tag 4 Row'],
    ],
    [
      'Card.vue',
      '<script>"<b>"</script>\n<template>\n<Box>{{ "<i>" }}\n<template #a><p v-if="a<b" /></template></Box></template>',
      ['<p 4 Card'],
    ],
    [
      'Card.svelte',
      '<script lang="ts">let a: 1</script>\n{@html "<b>"}\n{#if a<2}<Box><p>x</p></Box>{/if}\n<style lang="scss">$a: 1;</style>',
      ['<p 3 Card'],
    ],
    ['broken.jsx', '<p></b>', []],
  ];
  for (const [file, code, expected] of files) {
    assert.deepEqual(await stampsOf(file, code), expected);
    assert.deepEqual(await stampsOf(file, `\uFEFF${code.replaceAll('\n', '\r\n')}`), expected);
  }
});

test("an inline script keeps its line, whatever is added to the page's head", () => {
  const clean = '<!doctype html>\n<head>\n<title>a</title>\n</head>\n<BODY>\n<script>\nhere()\n</script>';
  for (const file of [clean, `\uFEFF${clean.replaceAll('\n', '\r\n')}`]) {
    const served = stampHtml(file, file, 'a.html').replace('<head>', '<head>\n<script src="a"></script>\n');
    const lines = realignHtml(served, '<ours>').split('\n');
    holds(lines[6]!, 'here()');
    assert.match(lines.join(''), /<head><ours>/);
  }
});

test('the dev server runs with no host, and lets only its own local pages in', async () => {
  const project = await makeProject('plain');
  await project.start();
  const { host } = new URL(project.origin);
  const knock = (headers: Record<string, string>) =>
    new WebSocket(`ws://${host}/@dsh-bridge/relay`, { headers }).on('error', () => {});
  const strangers: Record<string, string>[] = [
    {},
    { origin: 'https://site.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'http://rebound.example', host: 'rebound.example' },
    { origin: project.origin, 'x-forwarded-for': '192.0.2.1' },
  ];
  for (const headers of strangers) {
    const [, response] = await once(knock(headers), 'unexpected-response');
    assert.equal(response.statusCode, 403, JSON.stringify(headers));
  }

  async function answerTo(url: string): Promise<string> {
    const socket = knock({ origin: project.origin });
    await once(socket, 'open');
    const pages = [{ id: 'a', title: '', url, access: 'open' }];
    socket.send(JSON.stringify({ type: 'authenticate', provider: { instance: 'a', name: 'a', pages } }));
    const answer = await new Promise<string>((resolve) =>
      socket.on('message', (data) => String(data).includes('"code"') && resolve(String(data))),
    );
    socket.close();
    return answer;
  }
  holds(await answerTo('https://site.example/'), 'permission_denied');
  holds(await answerTo(project.origin), 'bridge_disconnected');

  const runtime = await (await fetch(`${project.origin}/node_modules/.dsh-bridge/runtime.js`)).text();
  holds(runtime, 'dshOrigin');
  assert.ok(gzipSync(runtime).length < 40_000);
});

test('`setup vite` installs a package that loads, and shows the line to add', async () => {
  const cwd = join(scratch, 'newcomer');
  await mkdir(cwd);
  await assert.rejects(run(BINARY, ['setup', 'vite'], { cwd, env }), /has no package\.json/);
  await writeFile(join(cwd, 'package.json'), '{"name":"newcomer"}');
  const offline = { ...env, npm_config_offline: 'true', npm_config_legacy_peer_deps: 'true' };
  holds((await run(BINARY, ['setup', 'vite'], { cwd, env: offline })).stdout, 'plugins: [dshBrowserBridge()]');
  holds(await readFile(join(cwd, 'package.json'), 'utf8'), '"file:.dsh-bridge/vite"');
  const script = "import('dsh-bridge-vite').then((plugin) => console.log(plugin.dshBrowserBridge()[0].name))";
  holds((await run(process.execPath, ['-e', script], { cwd })).stdout, 'dsh-bridge');
});
