import { bridgeError, type BridgeError, type ErrorCode, type PageNode } from '@dsh-bridge/protocol';
import { shortened } from './secrets/mask.ts';

const QUOTE_CHARS = 200;

/** A failure that the agent can act on, with the elements that explain it. */
export class EngineError extends Error {
  readonly error: BridgeError;
  readonly nodes: PageNode[];

  constructor(code: ErrorCode, message: string, details: { hint?: string; nodes?: PageNode[] } = {}) {
    super(message);
    this.error = bridgeError(code, message, details.hint);
    this.nodes = details.nodes ?? [];
  }
}

/** Page text as it may stand in a message. */
export function quote(text: string): string {
  return JSON.stringify(shortened(text, QUOTE_CHARS));
}
