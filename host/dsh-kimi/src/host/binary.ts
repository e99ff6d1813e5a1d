import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';

export type Job =
  | { kind: 'search'; query: string; limit?: number }
  | { kind: 'call'; tool: string; arguments: unknown; folder: string };

export interface Order {
  settings: object;
  job: Job;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

interface Failure {
  error?: { code: string; message: string; hint: string };
}

/** Runs one job. It goes over standard input, which keeps the key off the command line; closing that cancels it. */
export async function runBinary<Reply>(order: Order): Promise<Reply> {
  const reply = await exchange(order).catch((problem: Error) => {
    throw new Error(`dsh-bridge did not run (${problem.message}). Run \`dsh-bridge setup dsh --kimi\` again.`);
  });
  if (reply.error) throw new Error(`${reply.error.code}: ${reply.error.message} ${reply.error.hint}`);
  return reply as Reply;
}

async function exchange({ settings, job, env, signal }: Order): Promise<Failure> {
  const location = await readFile(new URL('bridge.json', import.meta.url), 'utf8');
  const { binary, home } = JSON.parse(location) as { binary: string; home: string };
  if (signal.aborted)
    return { error: { code: 'cancelled', message: 'The call was cancelled.', hint: 'Nothing was sent.' } };
  const child = spawn(binary, ['kimi', 'plugin'], { env: { ...env, DSH_BRIDGE_HOME: home }, windowsHide: true });
  const cancel = (): void => void child.stdin.end();
  signal.addEventListener('abort', cancel);
  // A child that ends before it has read is reported below, by what it printed.
  child.stdin.on('error', () => {});
  child.stdin.write(`${JSON.stringify({ settings, job })}\n`);
  try {
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    if (!output) throw new Error(errors.trim() || 'it ended without a reply');
    return JSON.parse(output) as Failure;
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
