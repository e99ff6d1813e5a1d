// Finding out why something on this machine can't be reached.
import { isLoopback } from '@dsh-bridge/link';
import { HANDSHAKE_TIMEOUT_MS } from '@dsh-bridge/protocol';
import { nativeFetch } from '../runtime/navigation.ts';

export function isLocalPage(): boolean {
  return isLoopback(new URL(location.href));
}

/** Whether any server answers there. The answer is opaque, so this needs no CORS. */
export async function answers(url: string): Promise<boolean> {
  const signal = AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS);
  const response = await nativeFetch(url, { mode: 'no-cors', credentials: 'omit', signal }).catch(() => undefined);
  // A policy's violation is reported in a later task than the request's failure.
  if (!response) await new Promise((resolve) => setTimeout(resolve, 50));
  return response !== undefined;
}

/** Collects the directives by which the page's Content Security Policy blocks an origin. */
export function watchPolicy(origin: string): { blocked: Set<string>; stop: () => void } {
  const blocked = new Set<string>();
  const listener = ({ blockedURI, effectiveDirective, disposition }: SecurityPolicyViolationEvent): void => {
    if (disposition === 'enforce' && URL.parse(blockedURI)?.origin === origin) blocked.add(effectiveDirective);
  };
  addEventListener('securitypolicyviolation', listener, true);
  return { blocked, stop: () => removeEventListener('securitypolicyviolation', listener, true) };
}
