// The built binary, with a state folder and a host of the test's own.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

export const ROOT = resolve(import.meta.dirname, '../..');
export const BINARY = resolve(process.env.DSH_BRIDGE_BINARY ?? join(ROOT, 'target/debug/dsh-bridge'));

export interface Mcp {
  client: Client;
  call(tool: string, args?: object): Promise<{ failed: boolean; text: string; image?: string }>;
  close(): Promise<void>;
}

export function newBridge(cwd = ROOT, variables: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), 'bridge-'));
  const env = { ...(process.env as Record<string, string>), DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0', ...variables };
  const servers: Mcp[] = [];

  function run(...args: string[]) {
    return new Promise<{ status: number; stdout: string; stderr: string }>((done) =>
      execFile(BINARY, args, { env, cwd }, (error, stdout, stderr) =>
        done({ status: error ? Number(error.code) : 0, stdout, stderr }),
      ),
    );
  }

  /** `dsh-bridge mcp` under the official client. */
  async function mcp(...args: string[]): Promise<Mcp> {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: BINARY, args: ['mcp', '--headless', ...args], cwd, env }));
    async function call(name: string, args = {}) {
      const result = await client.callTool({ name, arguments: args }, undefined, { timeout: 90_000 });
      const parts = result.content as { text?: string; data?: string }[];
      const text = parts.flatMap((part) => part.text ?? []).join('\n');
      return { failed: result.isError === true, text, image: parts.find((part) => part.data)?.data };
    }
    servers.push({ client, call, close: () => client.close() });
    return servers.at(-1)!;
  }

  async function close() {
    await Promise.all(servers.map((server) => server.close()));
    await run('stop');
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  }

  return { home, env, run, mcp, close, status: async () => JSON.parse((await run('status', '--json')).stdout) };
}

/** An MCP server on a scratch page, whose `close` also ends its host. */
export async function startMcp(url: string, cwd?: string): Promise<Mcp> {
  const bridge = newBridge(cwd);
  return { ...(await bridge.mcp('--open', url)), close: bridge.close };
}

/** For what gives no event, such as another program's child ending. */
export async function until<Value>(what: string, holds: () => Value | Promise<Value>) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await pause(25)) {
    const value = await holds();
    if (value) return value;
  }
  throw new Error(`Never happened: ${what}`);
}
