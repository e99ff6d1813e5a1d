// Real parts for the plugin's tests: the packed package, Vite, Chromium without the extension, and an MCP agent.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { chromium, type BrowserContext, type Page } from 'playwright-core';
import { newBridge, ROOT, until } from '../support/bridge.ts';

export const run = promisify(execFile);
export const scratch = await realpath(await mkdtemp(join(tmpdir(), 'vite-')));
const bridge = newBridge(scratch);
export const { env, status } = bridge;

const cleanUps: (() => unknown)[] = [];
export const atEnd = (cleanUp: () => unknown) => void cleanUps.unshift(cleanUp);
after(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
  await bridge.close();
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
});

export const cli = async (...args: string[]) => (await bridge.run(...args)).stdout;

export async function serve(listener: RequestListener): Promise<{ port: number; close(): void }> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  atEnd(close);
  return { port: (server.address() as AddressInfo).port, close };
}

/** A port that is ours and hangs up on everyone: a DSH or host that is not running. */
export const deadPort = (await serve((request) => request.destroy())).port;

let packing: Promise<string> | undefined;
function packed(): Promise<string> {
  return (packing ??= run('npm', ['pack', '--silent', join(ROOT, 'vite')], { cwd: scratch }).then(({ stdout }) =>
    join(scratch, stdout.trim()),
  ));
}

const FRAMEWORK_PLUGINS: Record<string, string> = {
  react: "import framework from '@vitejs/plugin-react';",
  vue: "import framework from '@vitejs/plugin-vue';",
  svelte: "import { svelte as framework } from '@sveltejs/vite-plugin-svelte';",
};

export interface ProjectOptions {
  /** The package that stands in as `vite`. */
  vite?: 'vite' | 'vite7';
  options?: object;
  /** More of Vite's config, as source. */
  config?: string;
}

/** A copy of a folder in `apps`, with the packed plugin and the workspace's frameworks. */
export async function makeProject(app: string, { vite = 'vite', ...given }: ProjectOptions = {}) {
  const folder = await mkdtemp(join(scratch, 'app-'));
  const modules = join(folder, 'node_modules');
  await cp(resolve(import.meta.dirname, 'apps', app), folder, { recursive: true });
  await mkdir(join(modules, 'dsh-bridge-vite'), { recursive: true });
  await run('tar', ['-xzf', await packed(), '--strip-components=1', '-C', join(modules, 'dsh-bridge-vite')]);
  await symlink(join(ROOT, 'node_modules', vite), join(modules, 'vite'));
  for (const name of ['@vitejs', '@sveltejs', 'react', 'react-dom', 'vue', 'svelte']) {
    await symlink(join(ROOT, 'node_modules', name), join(modules, name));
  }
  await writeFile(join(folder, 'package.json'), '{"type":"module"}');
  const viteCommand = join(modules, 'vite/bin/vite.js');
  const read = (file: string) => readFile(join(folder, file), 'utf8');
  const spare = await serve(() => {});
  spare.close();
  let { port } = spare;

  const project = {
    folder,
    origin: '',
    read,
    write: (file: string, text: string) => writeFile(join(folder, file), text),
    async edit(file: string, from: string, to: string) {
      const text = await read(file);
      assert.ok(text.includes(from), `${file} lacks ${from}`);
      await project.write(file, text.replace(from, to));
    },
    /** As `file:line`. */
    placeOf: async (file: string, text: string) =>
      `${file}:${(await read(file)).split('\n').findIndex((line) => line.includes(text)) + 1}`,
    configure({ options, config = '' }: ProjectOptions) {
      const all = JSON.stringify({ dshOrigin: `http://127.0.0.1:${deadPort}`, ...options });
      return project.write(
        'vite.config.js',
        `import { dshBrowserBridge } from 'dsh-bridge-vite';
        ${FRAMEWORK_PLUGINS[app] ?? 'const framework = () => [];'}
        export default { plugins: [framework(), dshBrowserBridge(${all})], ${config} };`,
      );
    },
    build: () => run(process.execPath, [viteCommand, 'build'], { cwd: folder, env }),
    /** A second start takes the first one's port. */
    async start(args = [viteCommand, '--host', '127.0.0.1', '--port', String(port)]) {
      // With no PATH, the plugin finds the binary only if a test has recorded it.
      const child = spawn(process.execPath, args, { cwd: folder, env: { ...env, NO_COLOR: '1', PATH: '' } });
      const exited = once(child, 'exit');
      project.stop = async () => void (child.kill('SIGKILL'), await exited);
      atEnd(project.stop);
      let output = '';
      port = await new Promise((listening, failed) => {
        for (const pipe of [child.stdout, child.stderr]) {
          pipe.on('data', (text) => {
            const found = /127\.0\.0\.1:(\d+)\//.exec((output += text));
            if (found) listening(Number(found[1]));
          });
        }
        void exited.then(() => failed(new Error(output)));
      });
      project.origin = `http://127.0.0.1:${port}`;
    },
    async stop() {},
  };
  await project.configure(given);
  return project;
}

export async function startBrowser(args: string[] = []): Promise<BrowserContext> {
  const executablePath = process.env.DSH_BRIDGE_BROWSER ?? '/usr/bin/chromium';
  const browser = await chromium.launch({ executablePath, args: ['--no-proxy-server', ...args] });
  atEnd(() => browser.close());
  return browser.newContext({ viewport: { width: 1280, height: 720 } });
}

/** The ids of the pages on offer at an origin. */
export async function offered(origin: string): Promise<string[]> {
  const lines = (await cli('pages')).split('\n').filter((line) => line.includes(`${origin}/`));
  return lines.map((line) => line.split(/\s/)[0]!);
}

export async function openOffered(browser: BrowserContext, url: string): Promise<{ tab: Page; id: string }> {
  const { origin } = new URL(url);
  const known = await offered(origin);
  const tab = await browser.newPage();
  await tab.goto(url);
  const id = await until('the offer', async () => (await offered(origin)).find((id) => !known.includes(id)));
  return { tab, id };
}

export async function startAgent() {
  const { call, close } = await bridge.mcp();
  return {
    call,
    close,
    async ok(tool: string, args: object = {}): Promise<string> {
      const { failed, text } = await call(`browser_${tool}`, args);
      assert.ok(!failed, text);
      return text;
    },
    async fails(code: string, tool: string, args: object = {}): Promise<string> {
      const { failed, text } = await call(`browser_${tool}`, args);
      assert.ok(failed && text.startsWith(code), `expected ${code}, got: ${text}`);
      return text;
    },
  };
}

export function holds(text: string, ...parts: string[]): void {
  for (const part of parts) assert.ok(text.includes(part), `missing ${part} in:\n${text}`);
}

/** The panel's row for the agent of `startAgent`. */
export const agentRow = (tab: Page) => tab.locator('.row', { has: tab.getByText('test', { exact: true }) });

export const click = (name: string, role = 'button') => ({ action: { kind: 'click', target: { role, name } } });
export const NEXT_UPDATE = { condition: { kind: 'generation' }, timeoutMs: 30_000 };
