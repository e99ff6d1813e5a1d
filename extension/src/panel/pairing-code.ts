import { DEFAULT_PORT } from '@dsh-bridge/protocol';

/** Reads a code as people paste or type it: in any case, in groups or not, and in an input method's wide forms. */
export function parseCode(typed: string): { secret: string; port: number } | undefined {
  const plain = typed
    .normalize('NFKC')
    .replace(/[\s\p{Pd}\p{Cf}]/gu, '')
    .toLowerCase();
  const [, secret, digits] = /^([\da-f]{32,128})(?:@(\d{1,5}))?$/.exec(plain) ?? [];
  const port = digits ? Number(digits) : DEFAULT_PORT;
  return secret && port >= 1 && port <= 65535 ? { secret, port } : undefined;
}
