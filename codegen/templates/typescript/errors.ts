import { ERROR_CODE_ADVICE } from './tables.ts';
import type { BridgeError, ErrorCode } from './types.ts';

/** An error with its code's `retryable`, and its code's hint unless a better one is given. */
export function bridgeError(code: ErrorCode, message: string, hint?: string): BridgeError {
  const [retryable, usualHint] = ERROR_CODE_ADVICE[code] ?? [false, ''];
  return { code, message, retryable, hint: hint ?? usualHint };
}
