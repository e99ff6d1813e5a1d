// For Node programs: finds the host through the state folder, starts it, and opens sockets to it.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { HANDSHAKE_TIMEOUT_MS, MAX_FRAME_BYTES } from '@dsh-bridge/protocol';
import { WebSocket } from 'ws';

/** Where to look. Both are optional, since the state folder remembers the binary. */
export interface HostLocation {
  home?: string;
  binary?: string;
}

/** A running host. `token` is the secret for the handshake; it is never sent. */
export interface HostAddress {
  port: number;
  token: string;
}

export function stateFolder(location: HostLocation = {}): string {
  return location.home || process.env['DSH_BRIDGE_HOME'] || join(homedir(), '.dsh-bridge');
}

/** The host that runs now, if any. Starts nothing. */
export async function findHost(location: HostLocation = {}): Promise<HostAddress | undefined> {
  try {
    const { port, token }: HostAddress = JSON.parse(await readFile(join(stateFolder(location), 'host.json'), 'utf8'));
    if (!Number.isInteger(port) || typeof token !== 'string') return undefined;
    // A killed host leaves its file behind, and another program may have its port by now.
    const health = await fetch(`http://127.0.0.1:${port}/health`, {
      signal: AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS),
    });
    const { name } = (await health.json()) as { name?: unknown };
    return name === 'dsh-bridge' ? { port, token } : undefined;
  } catch {
    return undefined;
  }
}

/** The running host, started first if there is none. The error names the cause and the next step. */
export async function ensureHost(location: HostLocation = {}): Promise<HostAddress> {
  const running = await findHost(location);
  if (running) return running;
  await startHost(location);
  const started = await findHost(location);
  if (!started) throw new Error('The dsh-bridge host started but does not answer. Run `dsh-bridge doctor`.');
  return started;
}

/** A socket to one of the host's routes. It sends no Origin, which marks it as a local program. */
export function openSocket(port: number, route: '/agent' | '/provider'): WebSocket {
  return new WebSocket(`ws://127.0.0.1:${port}${route}`, {
    maxPayload: MAX_FRAME_BYTES,
    perMessageDeflate: false,
    handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
  });
}

async function startHost(location: HostLocation): Promise<void> {
  const home = stateFolder(location);
  const remembered = await readFile(join(home, 'binary'), 'utf8').catch(() => '');
  for (const binary of [location.binary, remembered.trim(), 'dsh-bridge']) {
    if (!binary) continue;
    try {
      await promisify(execFile)(binary, ['serve', '--detach'], {
        env: { ...process.env, DSH_BRIDGE_HOME: home },
        timeout: 3 * HANDSHAKE_TIMEOUT_MS,
        windowsHide: true,
      });
      return;
    } catch (error) {
      const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
      if (code !== 'ENOENT') throw new Error(`The dsh-bridge host did not start: ${stderr?.trim() || message}`);
    }
  }
  throw new Error('The dsh-bridge program was not found. Put it on PATH, or run `dsh-bridge setup` with it once.');
}
