// A screen for a browser with a window. Only such a browser slows its hidden tabs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

export async function startDisplay(): Promise<{ name: string; stop(): void }> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return { name: `:${String(await once(server.stdout, 'data')).trim()}`, stop: () => void server.kill() };
}
