import {
  checkToAgent,
  type AgentDetails,
  type BridgeError,
  type FromAgent,
  type RequestBody,
  type ResponseBody,
  type ToAgent,
} from '@dsh-bridge/protocol';
import { connect, type SocketLike } from './connection.ts';
import { BridgeFailure, fail } from './failure.ts';
import { randomId } from './secrets.ts';

export interface AgentOptions {
  socket: SocketLike;
  credentials: { secret: string; port: number };
  software: string;
  agent: AgentDetails;
  onClose?(error: BridgeError): void;
}

export interface AgentConnection {
  /** Rejects with a `BridgeFailure`. An abort cancels the request in the host as well. */
  request(body: RequestBody, signal?: AbortSignal): Promise<ResponseBody>;
  close(): void;
}

interface Waiter {
  resolve(body: ResponseBody): void;
  reject(failure: BridgeFailure): void;
}

/** Connects as an agent, and pairs each request with its answer. */
export async function connectAgent(options: AgentOptions): Promise<AgentConnection> {
  const waiters = new Map<string, Waiter>();
  const connection = await connect<ToAgent, FromAgent>({
    ...options,
    check: checkToAgent,
    introduce: () => ({ agent: options.agent }),
    onFrame(frame) {
      if (frame.type === 'response') waiters.get(frame.id)?.resolve(frame.body);
      else if (frame.type === 'failure' && frame.id) waiters.get(frame.id)?.reject(new BridgeFailure(frame.error));
    },
    onClose(error) {
      for (const waiter of waiters.values()) waiter.reject(new BridgeFailure(error));
      options.onClose?.(error);
    },
  });

  async function request(body: RequestBody, signal?: AbortSignal): Promise<ResponseBody> {
    if (signal?.aborted) throw fail('cancelled', 'The request was cancelled before it was sent.');
    const id = randomId();
    const cancel = (): void => {
      connection.send({ type: 'cancel', id });
      waiters.get(id)?.reject(fail('cancelled', 'The request was cancelled.'));
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        waiters.set(id, { resolve, reject });
        if (!connection.send({ type: 'request', id, body })) reject(fail('bridge_disconnected', 'The host went away.'));
      });
    } finally {
      waiters.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  return { request, close: connection.close };
}
