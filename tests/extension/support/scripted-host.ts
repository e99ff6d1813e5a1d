// A server that speaks the host's side of the protocol and sends whatever a test tells it to.
import { mac, randomId } from '@dsh-bridge/link';
import { checkFromProvider } from '@dsh-bridge/protocol';
import assert from 'node:assert/strict';
import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';

export type Behaviour = 'honest' | 'wrong proof' | 'no proof' | 'skips the challenge' | 'refuses' | 'too new';

export const AGENT = { id: 'agent-1', kind: 'mcp', name: 'Scripted agent', folder: '/home/dev/shop' };

export async function startScriptedHost(port = 0) {
  const server = createServer((_request, response) => response.end('{"name":"dsh-bridge"}'));
  const sockets = new WebSocketServer({ server });
  const events = new EventEmitter();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  port = (server.address() as AddressInfo).port;
  let secret = randomId();
  let isPaired = false;
  let current: WebSocket | undefined;

  const host = {
    port,
    code: `${secret}@${port}`,
    behaviour: 'honest' as Behaviour,
    /** What the next `welcome` says still holds. */
    grants: [] as object[],
    /** Every frame from the extension, in order. */
    received: [] as Record<string, never>[],
    send: (frame: object) => current!.send(JSON.stringify(frame)),
    cut: () => current!.terminate(),
    /** The next frame that passes `test`; `closed` stands for the end of a connection. Call it before the cause. */
    async next(test: string | ((frame) => boolean)) {
      for await (const [frame] of on(events, 'frame', { signal: AbortSignal.timeout(60_000) })) {
        if (typeof test === 'string' ? frame.type === test : test(frame)) return frame;
      }
    },
    /** Sends a frame that has an id, and gives its answer. */
    ask(frame: object, id = randomId()) {
      const answer = host.next((reply) => reply.id === id);
      host.send({ ...frame, id });
      return answer;
    },
    call: (grant: string, operation: object, id?: string) =>
      host.ask({ type: 'call', grant, operation, timeoutMs: 50_000 }, id),
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };

  sockets.on('connection', (socket) => {
    const send = (frame: object) => socket.send(JSON.stringify(frame));
    const refuse = (code: string) =>
      send({ type: 'refusal', error: { code, message: '', hint: '', retryable: false } });
    const nonce = randomId();
    let sign: (role: string) => Promise<string>;
    socket.on('close', () => events.emit('frame', { type: 'closed' }));
    socket.on('message', async (data) => {
      const frame = JSON.parse(String(data));
      assert.equal(checkFromProvider(frame), undefined);
      host.received.push(frame);
      if (frame.type === 'ping') send({ type: 'pong' });
      if (frame.type === 'hello') {
        sign = (role) => mac(secret, role, String(port), frame.nonce, nonce);
        const challenge = { type: 'challenge', version: 1, software: 'scripted', nonce };
        if (host.behaviour === 'honest') send({ ...challenge, proof: await sign('host') });
        if (host.behaviour === 'wrong proof') send({ ...challenge, proof: frame.keyId });
        if (host.behaviour === 'no proof') send(challenge);
        if (host.behaviour === 'skips the challenge') send({ type: 'welcome', paired: true });
        if (host.behaviour === 'refuses') refuse('permission_denied');
        if (host.behaviour === 'too new') refuse('protocol_mismatch');
      }
      if (frame.type === 'authenticate' && host.behaviour === 'honest') {
        assert.equal(frame.proof, await sign('peer'));
        if (!isPaired) secret = await sign('pairing');
        current = socket;
        send({ type: 'welcome', paired: !isPaired, grants: host.grants });
        send({ type: 'agents', agents: [AGENT] });
        isPaired = true;
      }
      events.emit('frame', frame);
    });
  });
  return host;
}
