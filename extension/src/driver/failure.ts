import { bridgeError, type BridgeError, type ErrorCode, type PageNode } from '@dsh-bridge/protocol';

/** A failed operation, with what a `failure` frame needs. */
export class DriverError extends Error {
  readonly error: BridgeError;
  readonly nodes: PageNode[];

  constructor(error: BridgeError, nodes: PageNode[] = []) {
    super(error.message);
    this.error = error;
    this.nodes = nodes;
  }
}

export function failure(code: ErrorCode, message: string, hint?: string): DriverError {
  return new DriverError(bridgeError(code, message, hint));
}
