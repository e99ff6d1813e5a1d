// Runs the page engine in real Chromium, on pages given inline.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { checkFromProvider, type PageNode } from '@dsh-bridge/protocol';
import { chromium } from 'playwright-core';
import bundle from '../../page/bundle.ts';

const folder = mkdtempSync(join(tmpdir(), 'engine-'));
await bundle(folder);
const engine = readFileSync(join(folder, 'engine.js'), 'utf8');
rmSync(folder, { recursive: true });

let served = '';
const server = createServer((request, response) => {
  const [path, query = ''] = (request.url ?? '').split('?');
  response.setHeader('content-type', path === '/style.css' ? 'text/css' : 'text/html; charset=utf-8');
  response.end(path === '/' ? served : decodeURIComponent(query));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;
/** The same server under another origin. `/frame?HTML` and `/style.css?CSS` answer with their query. */
export const otherOrigin = `http://localhost:${port}`;

const browser = await chromium.launch({
  executablePath: process.env.DSH_BRIDGE_BROWSER ?? '/usr/bin/chromium',
  chromiumSandbox: false,
});
export const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
after(async () => {
  await browser.close();
  server.close();
});

export async function load(html: string) {
  served = `<!doctype html><title>Test</title><body style="margin:0;font:16px/20px sans-serif">${html}`;
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.evaluate(`${engine}; window.engine = dshBridgeEngine.createEngine({
    shadowRootOf: (element) => element.closedRoot ?? null,
  }); 0`);
}

/** The outcome, checked against the schema, or `{ error, nodes }`. */
export async function run(operation: object) {
  const result = JSON.parse(
    await page.evaluate(`engine.run(${JSON.stringify(operation)}, new AbortController().signal).then(
      (outcome) => JSON.stringify({ type: 'result', id: '1', page: engine.state(), outcome }),
      (failure) => {
        if (!failure.error) throw failure;
        return JSON.stringify({ type: 'failure', error: failure.error, nodes: failure.nodes });
      })`),
  );
  assert.equal(checkFromProvider(result), undefined);
  return result.outcome ?? result;
}

export const snapshot = (options: object = {}) => run({ kind: 'snapshot', scope: 'view', ...options });
export const inspect = (target: object) => run({ kind: 'inspect', target });

export function lines(nodes: PageNode[]) {
  const quoted = (label: string, text?: string) => (text ? `${label}${JSON.stringify(text)}` : []);
  return nodes.map(({ depth = 0, role, name, value, states = [], hint, context }) => {
    const parts = [
      role,
      quoted('', name),
      quoted('= ', value),
      states,
      quoted('hint ', hint),
      quoted('near ', context),
    ];
    return '  '.repeat(depth) + parts.flat().join(' ');
  });
}

export async function view(options: object = {}) {
  return lines((await snapshot(options)).nodes);
}

export async function whole() {
  const nodes: PageNode[] = [];
  let resume: string | undefined;
  do {
    const part = await snapshot({ scope: 'page', wholeText: true, resume });
    nodes.push(...part.nodes);
    resume = part.resume;
  } while (resume);
  return lines(nodes);
}

/** The id of the element that a target means, or the error's code. */
export async function located(target: object) {
  const { element, error } = await inspect(target);
  return error?.code ?? element.attributes.find(({ name }: { name: string }) => name === 'id')?.value;
}

export async function refOf(selector: string): Promise<{ ref: string }> {
  return { ref: (await inspect({ selector })).element.node.handle };
}

export function times(count: number, make: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => make(index)).join('');
}
