// The two ways in which an agent reaches a tool, both metered.
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const CALL_TIMEOUT_MS = 90_000;

/** One turn of an agent: what it wrote, what it had to read, and how long it waited. */
export interface Turn {
  sent: string;
  text: string;
  /** In base64. */
  image?: string | undefined;
  ms: number;
}

export class Meter {
  readonly #turns: Turn[] = [];

  async record(sent: string, work: () => Promise<Pick<Turn, 'text' | 'image'> & { failed: boolean }>): Promise<string> {
    const start = performance.now();
    const { text, image, failed } = await work();
    this.#turns.push({ sent, text, image, ms: performance.now() - start });
    if (failed) throw new Error(text.slice(0, 300));
    return text;
  }

  take(): Turn[] {
    return this.#turns.splice(0);
  }
}

export interface Shell {
  env: NodeJS.ProcessEnv;
  folder: string;
  meter: Meter;
}

export interface McpServer {
  pid: number;
  /** What the agent reads before its first call. */
  manual: string;
  call(tool: string, input?: object): Promise<string>;
  stop(): Promise<void>;
}

interface Message {
  id?: number;
  method?: string;
  result?: unknown;
  error?: { message: string };
}

interface ToolList {
  tools: { name: string; description: string; inputSchema: unknown }[];
  nextCursor?: string;
}

/** A bare client, so that no SDK's own time is charged to a server. */
export async function mcp({ env, folder, meter }: Shell, command: string, words: string[]): Promise<McpServer> {
  const child = spawn(command, words, { env, cwd: folder, stdio: ['pipe', 'pipe', 'ignore'] });
  const waiting = new Map<number | undefined, (message: Message) => void>();
  const send = (message: object): unknown => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const exited = new Promise((resolve) => child.on('close', resolve));
  void exited.then(() => waiting.forEach((settle) => settle({ error: { message: 'The server exited.' } })));
  child.stdin.on('error', () => {});
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message: Message = JSON.parse(line);
    if (!message.method) waiting.get(message.id)?.(message);
    else if ('id' in message) send({ id: message.id, error: { code: -32601, message: 'Not supported.' } });
  });

  let lastId = 0;
  function request<T>(method: string, params: object): Promise<T> {
    return new Promise((resolve, reject) => {
      const id = ++lastId;
      const settle = ({ result, error }: Message): void => {
        clearTimeout(timer);
        waiting.delete(id);
        if (error) reject(new Error(error.message));
        else resolve(result as T);
      };
      const timer = setTimeout(settle, CALL_TIMEOUT_MS, { error: { message: 'No answer came.' } });
      waiting.set(id, settle);
      send({ id, method, params });
    });
  }

  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
  const { instructions = '' } = await request<{ instructions?: string }>('initialize', hello);
  send({ method: 'notifications/initialized' });
  const tools: ToolList['tools'] = [];
  let cursor: string | undefined;
  do {
    const page: ToolList = await request('tools/list', { cursor });
    tools.push(...page.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
    cursor = page.nextCursor;
  } while (cursor);

  return {
    pid: child.pid ?? 0,
    manual: instructions + JSON.stringify(tools),
    call: (name, input = {}) =>
      meter.record(name + JSON.stringify(input), async () => {
        type Result = { content: { text?: string; data?: string }[]; isError?: boolean };
        const { content, isError = false } = await request<Result>('tools/call', { name, arguments: input });
        const image = content.find((part) => part.data)?.data;
        return { text: content.flatMap((part) => part.text ?? []).join('\n'), image, failed: isError };
      }),
    async stop() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill(), 3000);
      await exited;
      clearTimeout(timer);
    },
  };
}

/** One command line as one turn. `label` is the command's name as the agent would type it. */
export function cli({ env, folder, meter }: Shell, label: string, command: string, words: string[]): Promise<string> {
  const typed = [label, ...words.map((word) => (/\s/.test(word) ? JSON.stringify(word) : word))].join(' ');
  const run = (): Promise<{ text: string; failed: boolean }> =>
    new Promise((resolve, reject) => {
      const options = { env, cwd: folder, timeout: CALL_TIMEOUT_MS };
      const child = spawn(command, words, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
      const chunks: Buffer[] = [];
      for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (chunk: Buffer) => chunks.push(chunk));
      child.on('error', reject);
      child.on('close', (code) => resolve({ text: Buffer.concat(chunks).toString(), failed: code !== 0 }));
    });
  return meter.record(typed, run);
}

/** Resident MiB of these processes and their descendants, leaving out the browser. */
export function residentMiB(roots: number[]): number {
  const listing = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss=,args='], { encoding: 'utf8' });
  const rows = listing.split('\n').map((line) => line.trim().split(/\s+/));
  const total = (pid: number): number => {
    const row = rows.find(([id]) => Number(id) === pid);
    if (!row || row.some((word) => /^--(user-data-dir|type)=/.test(word))) return 0;
    const children = rows.filter(([id, parent]) => Number(parent) === pid && !roots.includes(Number(id)));
    return children.reduce((sum, [id]) => sum + total(Number(id)), Number(row[2]));
  };
  return Math.round(roots.reduce((sum, pid) => sum + total(pid), 0) / 1024);
}
