// `dsh-bridge mcp` as bare JSON-RPC, with no SDK to smooth anything over.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { BINARY, type User } from './user.ts';

export function startServer(user: User) {
  const child = spawn(BINARY, ['mcp', '--headless'], {
    env: user.env,
    cwd: user.home,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'close');
  const waiting = new Map<number, (line: string) => void>();
  createInterface(child.stdout).on('line', (line) => waiting.get(JSON.parse(line).id)?.(line));
  const notify = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  return {
    notify,
    async request(method: string, params?: object) {
      const id = waiting.size;
      const answered = new Promise<string>((resolve) => waiting.set(id, resolve));
      notify({ id, method, params });
      const line = await Promise.race([answered, exited.then(() => '{"unanswered": true}')]);
      return JSON.parse(line);
    },
    /** Gives the exit code. */
    async close() {
      child.stdin.end();
      return (await exited)[0];
    },
  };
}
