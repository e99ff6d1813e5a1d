import { DSH_PLUGIN_ROUTES, type BridgeError } from '@dsh-bridge/protocol';
import { COOKIE_LIFE_S, COOKIE_ROUTE, type Routes } from '../routes.ts';

function post(route: string, body: object): Promise<Response> {
  const headers = { 'content-type': 'application/json' };
  return fetch(`${DSH_PLUGIN_ROUTES}/${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Calls the plugin's host half. */
export async function call<Name extends keyof Routes>(
  route: Name,
  body: Parameters<Routes[Name]>[0],
): Promise<Awaited<ReturnType<Routes[Name]>>> {
  const response = await post(route, body);
  if (response.ok) return response.json();
  const { error }: { error?: BridgeError } = await response.json().catch(() => ({}));
  throw new Error(error ? `${error.message} ${error.hint}` : `DSH answered with HTTP ${response.status}. Reload it.`);
}

/** Keeps the frame's WebSocket signed in for as long as the side panel shows it. */
export function keepCookie(signal: AbortSignal): void {
  const refresh = (): void => void post(COOKIE_ROUTE, {}).catch(() => {});
  const timer = setInterval(refresh, (COOKIE_LIFE_S * 1000) / 6);
  signal.addEventListener('abort', () => clearInterval(timer));
  refresh();
}
