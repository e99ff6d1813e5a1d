import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { type Dsh, type DshInstallation, textOf } from '../support/dsh/index.ts';
import { ROOT } from '../support/dsh/install.ts';

export const BINARY = process.env.DSH_BRIDGE_BINARY ?? join(ROOT, 'target/debug/dsh-bridge');

export function hostEnvironment({ home }: DshInstallation): Record<string, string> {
  return { DSH_BRIDGE_HOME: join(home, 'bridge'), DSH_BRIDGE_PORT: '0' };
}

export function environment(dsh: Dsh): Record<string, string> {
  const DSH_BRIDGE_DISCOVERY_PORTS = new URL(dsh.origin).port;
  return { HOME: dsh.project, DSH_HOME: dsh.home, DSH_BRIDGE_DISCOVERY_PORTS, ...hostEnvironment(dsh) };
}

/** Starts `dsh-bridge delegate`. Await it for the result, or `said` for a text on standard error. */
export function delegate(dsh: Dsh, words: string[], { env = {}, input = '' as string | Buffer } = {}) {
  const child = spawn(BINARY, ['delegate', ...words], { cwd: dsh.project, env: { ...environment(dsh), ...env } });
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const result = once(child, 'close').then(([code]) => {
    const json = words.includes('--json') && stdout ? JSON.parse(stdout) : {};
    return { ...json, json, code, stdout, stderr };
  });
  const said = (text: string) =>
    new Promise<void>((resolve, reject) => {
      const check = () => stderr.includes(text) && resolve();
      child.stderr.on('data', check);
      check();
      result.then(() => reject(new Error(`It ended without saying "${text}": ${stdout}${stderr}`)));
    });
  return Object.assign(result, { said });
}

/** A new conversation, with the commands that take one. */
export async function conversation(dsh: Dsh) {
  const sessionId = await dsh.createSession();
  const run = (command: string, ...flags: string[]) =>
    delegate(dsh, [command, '--session', sessionId, '--json', ...flags]);
  const inbox = async () =>
    (
      await dsh.rpc<{ values: { inbox: Record<string, { id: string }[]> } }>('session/projections', {
        request: { sessionId },
      })
    ).values.inbox;
  return {
    sessionId,
    run,
    inbox,
    send: (prompt: string, ...flags: string[]) => run('send', '--prompt', prompt, ...flags),
    /** Starts a turn that runs until it is released. */
    async occupy(then = '#say first', ...flags: string[]) {
      const name = crypto.randomUUID();
      const sender = run('send', '--prompt', `#hold ${name}\n${then}`, ...flags);
      await dsh.model.gate(name).reached;
      return { sender, release: dsh.model.gate(name).release };
    },
    async queued(count: number) {
      while (Object.values(await inbox()).flat().length < count);
    },
    readOnly: () =>
      dsh.rpc('commands/execute', { agentId: sessionId, line: '/permission read-only', submittedAttachments: [] }),
    async prompts() {
      const { messages } = await run('messages');
      return (messages as { role: string; text: string }[])
        .filter(({ role }) => role === 'user')
        .map(({ text }) => text);
    },
  };
}

/** The user messages of the model's newest request. */
export function promptsSeen(dsh: Dsh): string[] {
  return dsh.model.requests
    .at(-1)!
    .messages.filter(({ role }) => role === 'user')
    .map(textOf);
}

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return (server.address() as AddressInfo).port;
}

/** A relay in front of DSH that can lose things. `fate` sees each piece that a client sends. */
export async function relay(dsh: Dsh, fate: (sent: string) => 'drop' | 'lose the answer' | false = () => false) {
  const streams = new Set<Socket>();
  const muted = new Set<Socket>();
  const sent: string[] = [];
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(dsh.origin).port), '127.0.0.1');
    let losing = false;
    client.on('data', (bytes) => {
      const text = bytes.toString('latin1');
      sent.push(text);
      if (text.startsWith('GET /api/remote.mux')) streams.add(client);
      const verdict = fate(text);
      losing ||= verdict === 'lose the answer';
      if (verdict === 'drop') client.destroy();
      else upstream.write(bytes);
    });
    upstream.on('data', (bytes) => (losing ? client.destroy() : muted.has(client) || client.write(bytes)));
    client.on('error', () => {}).on('close', () => upstream.destroy());
    upstream.on('error', () => {}).on('close', () => muted.has(client) || client.end());
  });
  const origin = `http://127.0.0.1:${await listen(server)}`;
  return {
    flags: ['--origin', origin],
    sent,
    cutStreams: () => streams.forEach((stream) => stream.destroy()),
    muteStreams: () => streams.forEach((stream) => muted.add(stream)),
  };
}

export function png(width: number, height: number): Buffer {
  const uint32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.alloc((width + 1) * height))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
