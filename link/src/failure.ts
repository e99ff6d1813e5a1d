import { bridgeError, type BridgeError, type ErrorCode, type Failure, type PageNode } from '@dsh-bridge/protocol';

/** A protocol error that can be thrown. */
export class BridgeFailure extends Error {
  readonly error: BridgeError;

  constructor(error: BridgeError) {
    super(`${error.code}: ${error.message}`);
    this.error = error;
  }
}

export function fail(code: ErrorCode, message: string, hint?: string): BridgeFailure {
  return new BridgeFailure(bridgeError(code, message, hint));
}

/** Reads any thrown value. One that carries a protocol `error`, as the page engine's do, keeps it and its `nodes`. */
export function toFailure(thrown: unknown): Failure {
  const { error, nodes } = Object(thrown) as { error?: BridgeError; nodes?: PageNode[] };
  if (typeof error?.code === 'string') return { type: 'failure', error, ...(nodes?.length ? { nodes } : {}) };
  return { type: 'failure', error: bridgeError('internal', JSON.stringify(String(thrown).slice(0, 500))) };
}
