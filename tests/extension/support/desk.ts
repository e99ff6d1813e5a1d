// A developer's desk: a real host with its own state folder, their browser paired with it, and a site to share.
import { connect, connectAgent, randomId } from '@dsh-bridge/link';
import { EXTENSION_ID, checkToProvider } from '@dsh-bridge/protocol';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { BINARY, until } from '../../support/bridge.ts';
import { startOrdinaryBrowser } from '../../support/ordinary-browser.ts';
import { startSite } from './site.ts';

const NEIGHBOUR = join(import.meta.dirname, 'neighbour');
export const EXTENSION = `chrome-extension://${EXTENSION_ID}`;

export interface Reply {
  text: string;
  error?: { code: string; hint: string };
}

export function assertFails({ text, error }: Reply, ...codes: string[]) {
  assert.ok(codes.includes(error?.code ?? ''), `Expected ${codes.join(' or ')}, got: ${text}`);
  assert.ok(error?.hint, `No hint in: ${text}`);
}

export function assertShows({ text, error }: Reply, expected: RegExp) {
  assert.equal(error, undefined, text);
  assert.match(text, expected);
}

/** A port below the range that the system hands out, so that nothing takes it while the host is down. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(20_000 + Math.floor(Math.random() * 10_000), '127.0.0.1');
  if (!(await once(server, 'listening').catch(() => undefined))) return freePort();
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function openDesk({ paired = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'desk-'));
  const [home, project, profile] = [join(folder, 'home'), join(folder, 'project'), join(folder, 'profile')];
  mkdirSync(project);
  const port = await freePort();
  const env = { ...process.env, DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: String(port) } as Record<string, string>;
  const agents = new Set<{ close(): unknown }>();

  function exec(program: string, args: string[], input = '') {
    return new Promise<{ status: number; stdout: string; stderr: string }>((done) => {
      const child = execFile(program, args, { env, cwd: project }, (error, stdout, stderr) =>
        done({ status: error ? Number(error.code) : 0, stdout, stderr }),
      );
      child.stdin!.on('error', () => undefined).end(input);
    });
  }

  async function run(...args: string[]) {
    const { status, stdout, stderr } = await exec(BINARY, args);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  const hostFile = () => JSON.parse(readFileSync(join(home, 'host.json'), 'utf8'));
  const launch = () => startOrdinaryBrowser({ extension: `${join(home, 'extension')},${NEIGHBOUR}`, profile });

  /** An agent on a connection of its own, which the panel lists as `name`. */
  async function agent(name = 'Tester', kind: 'mcp' | 'dsh' = 'mcp', dshPort?: number) {
    const connection = await connectAgent({
      socket: new WebSocket(`ws://127.0.0.1:${port}/agent`),
      credentials: { secret: hostFile().token, port },
      software: 'test',
      agent: { info: { id: randomId(), kind, name, folder: project }, dshPort },
    });
    agents.add(connection);
    const tool = (tool: string, parameters = {}, turn?: string) =>
      connection.request({
        kind: 'tool',
        call: { tool: `browser_${tool}`, ...parameters },
        turn,
      } as never) as Promise<Reply>;
    const click = (selector: string) => tool('act', { action: { kind: 'click', target: { selector } } });
    return { ...connection, name, tool, click };
  }

  /** `dsh-bridge mcp` under the official client. With `apart`, another process is the one that runs it. */
  async function mcp(name: string, { apart = false } = {}) {
    const relay = `require('child_process').spawn(${JSON.stringify(BINARY)}, ['mcp'], { stdio: 'inherit' })`;
    const [command, ...args] = apart ? [process.execPath, '-e', relay] : [BINARY, 'mcp'];
    const client = new Client({ name, version: '1' });
    await client.connect(new StdioClientTransport({ command: command!, args, env, cwd: project }));
    agents.add(client);
    async function tool(tool: string, parameters = {}): Promise<Reply> {
      const { content, isError } = await client.callTool({ name: `browser_${tool}`, arguments: parameters });
      const { text } = (content as { text: string }[])[0]!;
      return { text, error: isError ? { code: /^\w+/.exec(text)![0], hint: text } : undefined };
    }
    return { name, tool };
  }

  /** How the host answers a provider with this secret or code and Origin: `welcome`, or an error's code. */
  function tryProvider(secret: string, origin?: string) {
    return connect({
      socket: new WebSocket(`ws://127.0.0.1:${port}/provider`, { origin }),
      credentials: { secret: secret.replace(/@.*|[^\da-f]/gi, '').toLowerCase(), port },
      software: 'test',
      check: checkToProvider,
      introduce: () => ({ provider: { instance: 'other', name: 'Other' } }),
      onOpen: (connection) => connection.close(),
      onFrame: () => undefined,
    }).then(
      () => 'welcome',
      ({ error }) => error.code,
    );
  }

  await run('setup', 'extension');
  const desk = {
    home,
    project,
    port,
    env,
    site: await startSite(),
    browser: await launch(),
    exec,
    run,
    hostFile,
    agent,
    mcp,
    tryProvider,
    /** Opens a tab, and shares it with a new agent, which reads it. */
    async sharedTab(url?: string) {
      const [tab, holder] = await Promise.all([desk.browser.openTab(url ?? desk.site.url('cart')), agent()]);
      await desk.share(tab, holder);
      assertShows(await holder.tool('observe'), /Content of/);
      return { tab, agent: holder };
    },
    /** Resolves once the host, too, has heard of the share. */
    async share(tab, holder: { name: string }) {
      const grants = async () => JSON.parse(await run('status', '--json')).grants;
      const before = await grants();
      await desk.browser.share(tab, holder.name);
      await until('the host hears of the share', async () => (await grants()) > before);
    },
    async relaunchBrowser() {
      desk.browser = await launch();
    },
    async dismissAgents() {
      await Promise.all([...agents].map((each) => each.close()));
      agents.clear();
      await desk.browser.panel
        .locator('#agents label', { hasText: /Tester|Second/ })
        .first()
        .waitFor({ state: 'detached' });
    },
    async close() {
      await Promise.all([...agents].map((each) => each.close()));
      await Promise.all([desk.browser.close(), exec(BINARY, ['stop'])]);
      desk.site.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  if (paired) await desk.browser.pair(env).catch((error) => desk.close().then(() => Promise.reject(error)));
  return desk;
}

export type Desk = Awaited<ReturnType<typeof openDesk>>;
