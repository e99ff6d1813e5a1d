// A user with an empty home folder, who runs the binary.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { BINARY as LINKED_BINARY } from '../support/bridge.ts';

/** As the binary sees its own path. */
export const BINARY = realpathSync(LINKED_BINARY);

export interface Scope {
  after(cleanUp: () => unknown): void;
}

export function run(program: string, args: string[], options: { env: NodeJS.ProcessEnv; cwd: string }) {
  return new Promise<{ code: number; out: string; err: string }>((done) => {
    const child = execFile(program, args, options, (_, out, err) => done({ code: child.exitCode ?? -1, out, err }));
    child.stdin?.end();
  });
}

/** Gives the port. */
export async function serve(scope: Scope, listener: RequestListener): Promise<number> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  scope.after(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

export function newUser(scope: Scope, variables: NodeJS.ProcessEnv = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'setup-')));
  const { PATH, DSH_BRIDGE_BUNDLES, DSH_BRIDGE_BROWSER } = process.env;
  const env: NodeJS.ProcessEnv = {
    PATH,
    DSH_BRIDGE_BUNDLES,
    DSH_BRIDGE_BROWSER,
    HOME: home,
    DSH_BRIDGE_PORT: '0',
    ...variables,
  };
  const path = (name: string) => join(home, name);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  const bridge = (...args: string[]) => run(BINARY, args, { env, cwd: home });
  scope.after(async () => {
    await bridge('stop');
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return {
    home,
    env,
    path,
    read,
    bridge,
    json: (name: string) => JSON.parse(read(name)),
    write(name: string, content: string | Buffer) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },
    /** Every file's text, by its path in the home. */
    files(): Record<string, string> {
      const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const names = files.map((file) => relative(home, join(file.parentPath, file.name)));
      return Object.fromEntries(names.map((name) => [name, read(name)]));
    },
  };
}

export type User = ReturnType<typeof newUser>;
