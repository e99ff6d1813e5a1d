// One page's connection to the host. The page is the provider; the dev server only vouches for it.
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { connect, fail, toFailure, type Connection } from '@dsh-bridge/link';
import { ensureHost, findHost, openSocket, type HostAddress } from '@dsh-bridge/link/node';
import {
  HANDSHAKE_TIMEOUT_MS,
  RECONNECT_WAIT_MS,
  bridgeError,
  checkFromProvider,
  checkToProvider,
  type FromProvider,
  type PageInfo,
  type ToProvider,
} from '@dsh-bridge/protocol';
import type { WebSocket } from 'ws';
import { SOFTWARE, type LeftBehind, type RelayNotice } from '../shared.ts';

const HOST_POLL_MS = 200;

/** By page id, until the page's next document connects. */
const leftBehind = new Map<string, LeftBehind>();

export function notify(page: WebSocket, frame: ToProvider | RelayNotice): void {
  if (page.readyState === page.OPEN) page.send(JSON.stringify(frame));
}

/** The page sends `authenticate` with no proof, and from `welcome` on both sides' frames pass through. */
export function relayPage(page: WebSocket, origin: string, mayStartHost: boolean): void {
  const gone = new AbortController();
  page.on('close', () => gone.abort());
  page.on('error', () => page.terminate());

  function refuse(thrown: unknown): void {
    notify(page, { type: 'refusal', error: toFailure(thrown).error });
    page.close();
  }

  async function open(): Promise<void> {
    const [first] = await once(page, 'message', { signal: AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS) });
    const opening = parse(first);
    const problem = checkFromProvider(opening);
    const provider = !problem && opening.type === 'authenticate' && opening.provider;
    if (!provider) throw fail('invalid_value', problem ?? 'A page must first say what it is.');
    const { instance } = provider;
    // A page that closes during the handshake still withdraws, and that must reach the host.
    let early: unknown;
    let receive = (data: unknown): void => void (early = data);
    page.on('message', (data) => receive(data));
    const vouchFor = (offered: PageInfo): void => {
      if (offered.id === instance && new URL(offered.url).origin === origin) return;
      throw fail('permission_denied', 'A page may offer only itself, at the origin that it connected from.');
    };
    provider.pages?.forEach(vouchFor);

    function forward(connection: Connection, data: unknown): void {
      try {
        const frame = parse(data);
        if (frame.type === 'leftBehind') return keep(instance, frame);
        if (frame.type === 'offer' || frame.type === 'share') vouchFor(frame.page);
        connection.send(frame);
      } catch (thrown) {
        refuse(thrown);
      }
    }

    const { port, token } = await awaitHost(page, mayStartHost, gone.signal);
    gone.signal.throwIfAborted();
    await connect({
      socket: openSocket(port, '/provider'),
      credentials: { secret: token, port },
      software: SOFTWARE,
      check: checkToProvider,
      introduce() {
        gone.signal.throwIfAborted();
        return { provider };
      },
      onOpen(connection) {
        receive = (data) => forward(connection, data);
        if (early) receive(early);
        if (gone.signal.aborted) return connection.close();
        gone.signal.addEventListener('abort', connection.close);
        const left = leftBehind.get(instance);
        if (left) notify(page, left);
        leftBehind.delete(instance);
        notify(page, connection.welcome);
      },
      onFrame: (frame) => notify(page, frame),
      onClose: (error) => refuse({ error }),
    });
  }

  open().catch(refuse);
}

function keep(instance: string, frame: LeftBehind): void {
  leftBehind.set(instance, frame);
  setTimeout(() => leftBehind.get(instance) === frame && leftBehind.delete(instance), RECONNECT_WAIT_MS).unref();
}

function parse(data: unknown): FromProvider | LeftBehind {
  try {
    return JSON.parse(String(data));
  } catch {
    throw fail('invalid_value', 'A frame must be JSON.');
  }
}

/** The waiting is done here, so that a page with no host has nothing to do. */
async function awaitHost(page: WebSocket, mayStart: boolean, signal: AbortSignal): Promise<HostAddress> {
  const report = (message: string): undefined => {
    const hint = 'The page connects as soon as a host runs; any `dsh-bridge` agent starts one.';
    notify(page, { type: 'noHost', error: bridgeError('bridge_disconnected', message, hint) });
  };
  let host = mayStart
    ? await ensureHost().catch((error: Error) => report(error.message))
    : ((await findHost()) ?? report('The dsh-bridge host is not running.'));
  while (!host) {
    await delay(HOST_POLL_MS, undefined, { signal, ref: false });
    host = await findHost();
  }
  return host;
}
