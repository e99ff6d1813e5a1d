// Hard pages, and the calls that must handle them. Any provider's tests can run these.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const PAGES = join(import.meta.dirname, 'pages');
const CASES = join(import.meta.dirname, 'cases');
const TYPES: Record<string, string> = { '.html': 'text/html; charset=utf-8', '.js': 'text/javascript' };
const TITLE_WAIT_MS = 5000;

export interface Step {
  tool: string;
  /** `$NAME` stands for a ref that an earlier step took, and `$ORIGIN` for the server's. */
  args: object;
  /** The call must fail with this code. */
  error?: string;
  /** Text that the reply must, or must not, hold. */
  has?: string[];
  lacks?: string[];
  /** Takes the ref from the first line that holds `line`. */
  ref?: { as: string; line: string };
}

/** Its page is `pages/NAME.html`. */
export interface Case {
  name: string;
  why: string;
  /** What a provider inside the page lacks; `server` is the routes of `answerSpecially`. */
  needs: string[];
  /** The page sets its title to PASS only when the interaction really happened. */
  title?: 'PASS';
  /** It leaves the agent with a second page, so no other case may follow it. */
  alone?: boolean;
  steps: Step[];
}

export type CallTool = (tool: string, args: object) => Promise<{ failed: boolean; text: string }>;

export function loadCases(): Case[] {
  return readdirSync(CASES).flatMap((file) => JSON.parse(readFileSync(join(CASES, file), 'utf8')));
}

/** Slow, endless and broken answers. False if the request is for none of them. */
export function answerSpecially(request: IncomingMessage, response: ServerResponse): boolean {
  const { pathname, searchParams } = new URL(request.url ?? '/', 'http://pages');
  const to = searchParams.get('to');
  if (pathname === '/delay') {
    setTimeout(
      () => response.writeHead(to ? 302 : 200, to ? { location: to } : {}).end(),
      Number(searchParams.get('ms')),
    );
  } else if (pathname === '/download') {
    response.writeHead(200, { 'content-disposition': 'attachment; filename=report.csv' }).end('a,b\n');
  } else if (pathname === '/drop') {
    response.destroy();
  } else if (pathname !== '/never') return false;
  return true;
}

export async function servePages(folder = PAGES): Promise<{ origin: string; close(): void }> {
  const server = createServer(async (request, response) => {
    if (answerSpecially(request, response)) return;
    const name = basename(new URL(request.url ?? '/', 'http://pages').pathname);
    const body = await readFile(join(folder, name)).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'text/plain' })
      .end(body ?? 'not found');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  };
}

/** Navigates to `url`, makes the case's calls, and throws at the first wrong reply. */
export async function runCase(call: CallTool, url: string, { steps, title }: Case): Promise<void> {
  const names: Record<string, string> = { $ORIGIN: new URL(url).origin };
  for (const step of [{ tool: 'browser_navigate', args: { url } } as Step, ...steps]) {
    const args = JSON.stringify(step.args).replace(/\$[A-Za-z]+/g, (name) => names[name] ?? name);
    const { failed, text } = await call(step.tool, JSON.parse(args));
    const expect = (holds: unknown, problem: string) => assert.ok(holds, `${step.tool} ${args}: ${problem}\n${text}`);
    if (step.error) expect(failed && text.startsWith(step.error), `expected ${step.error}`);
    else expect(!failed, 'the call failed');
    for (const wanted of step.has ?? []) expect(text.includes(wanted), `missing: ${wanted}`);
    for (const unwanted of step.lacks ?? []) expect(!text.includes(unwanted), `must not appear: ${unwanted}`);
    if (!step.ref) continue;
    const { as, line } = step.ref;
    const ref = text
      .split('\n')
      .find((candidate) => candidate.includes(line))
      ?.match(/\[(e\d+)\]/)?.[1];
    expect(ref, `no ref on a line with: ${line}`);
    names[`$${as}`] = ref ?? '';
  }
  if (title) assert.equal(await verdict(call), title);
}

async function verdict(call: CallTool): Promise<string | undefined> {
  for (const deadline = Date.now() + TITLE_WAIT_MS; ; await sleep(50)) {
    const title = (await call('browser_observe', {})).text.match(/^page_\d+ "(.*?)"/m)?.[1];
    if (title === 'PASS' || title === 'FAIL' || Date.now() > deadline) return title;
  }
}
