// `dsh-bridge mcp` with a host and a scratch browser of its own.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

const binary = resolve(process.env.DSH_BRIDGE_BINARY ?? join(import.meta.dirname, '../../target/debug/dsh-bridge'));

export interface Mcp {
  call(tool: string, args?: object): Promise<{ failed: boolean; text: string; image?: string }>;
  close(): Promise<void>;
}

/** Headless, unless `more` names a display. */
export async function startMcp(url: string, cwd: string, more: Record<string, string> = {}): Promise<Mcp> {
  const home = await mkdtemp(join(tmpdir(), 'cases-'));
  const env = { ...(process.env as Record<string, string>), ...more, DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0' };
  const client = new Client({ name: 'cases', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: binary,
      args: ['mcp', '--open', url, ...(more.DISPLAY ? [] : ['--headless'])],
      cwd,
      env,
    }),
  );
  return {
    async call(name, args = {}) {
      const result = await client.callTool({ name, arguments: { ...args } }, undefined, { timeout: 90_000 });
      const parts = result.content as { text?: string; data?: string }[];
      const image = parts.find((part) => part.data)?.data;
      return { failed: result.isError === true, text: parts.map((part) => part.text ?? '').join('\n'), image };
    },
    async close() {
      await client.close();
      await promisify(execFile)(binary, ['stop'], { env }).catch(() => {});
      await rm(home, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
