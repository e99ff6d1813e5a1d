// One page's connection to the host. The page is the provider; the dev server only vouches for it.
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { connect, fail, toFailure, type Connection, type ConnectOptions } from '@dsh-bridge/link';
import { ensureHost, findHost, openSocket, type HostAddress } from '@dsh-bridge/link/node';
import {
  HANDSHAKE_TIMEOUT_MS,
  RECONNECT_WAIT_MS,
  bridgeError,
  checkFromProvider,
  checkToProvider,
  type FromProvider,
  type PageInfo,
  type ProviderDetails,
  type ToProvider,
} from '@dsh-bridge/protocol';
import type { WebSocket } from 'ws';
import { SOFTWARE, type LeftBehind, type RelayNotice } from '../shared.ts';

const HOST_POLL_MS = 200;

/** A tab that crashes, or is closed in haste, says no goodbye. It is taken for closed after this long. */
const SILENT_EXIT_MS = 3000;

/** By page id: what is known of a page between two of its connections, and what happens if no other comes. */
const absent = new Map<string, { left?: LeftBehind; timer: NodeJS.Timeout }>();
/** By page id. An old document's socket may close after the next one's has opened. */
const newest = new Map<string, WebSocket>();

export function notify(page: WebSocket, frame: ToProvider | RelayNotice): void {
  if (page.readyState === page.OPEN) page.send(JSON.stringify(frame));
}

/** The page sends `authenticate` with no proof, and from `welcome` on both sides' frames pass through. */
export function relayPage(page: WebSocket, origin: string, mayStartHost: boolean, isClosing: () => boolean): void {
  const gone = new AbortController();
  let isExplained = false;
  page.on('close', () => gone.abort());
  page.on('error', () => page.terminate());

  function refuse(thrown: unknown): void {
    if (page.readyState === page.OPEN) isExplained = true;
    notify(page, { type: 'refusal', error: toFailure(thrown).error });
    page.close();
  }

  async function open(): Promise<void> {
    const [first] = await once(page, 'message', { signal: AbortSignal.timeout(HANDSHAKE_TIMEOUT_MS) });
    const opening = parse(first);
    const problem = checkFromProvider(opening);
    const provider = !problem && opening.type === 'authenticate' && opening.provider;
    if (!provider) throw fail('invalid_value', problem ?? 'A page must first say what it is.');
    const { instance, name } = provider;
    const vouchFor = (offered: PageInfo): void => {
      if (offered.id === instance && new URL(offered.url).origin === origin) return;
      throw fail('permission_denied', 'A page may offer only itself, at the origin that it connected from.');
    };
    provider.pages?.forEach(vouchFor);
    const left = claim(instance, page);

    let connection: Connection | undefined;
    page.on('message', (data) => {
      try {
        const frame = parse(data);
        if (frame.type === 'offer' || frame.type === 'share') vouchFor(frame.page);
        if (frame.type === 'leftBehind') awaitReturn(instance, RECONNECT_WAIT_MS, frame);
        else if (!connection?.send(frame)) return;
        if (frame.type === 'leftBehind' || frame.type === 'withdraw') isExplained = true;
      } catch (thrown) {
        refuse(thrown);
      }
    });
    page.on('close', () => {
      connection?.close();
      if (newest.get(instance) !== page) return;
      newest.delete(instance);
      if (!isExplained && !isClosing())
        awaitReturn(instance, SILENT_EXIT_MS, undefined, () => withdraw({ instance, name }));
    });

    await dial(await awaitHost(page, mayStartHost, gone.signal), {
      introduce() {
        gone.signal.throwIfAborted();
        return { provider };
      },
      onOpen(opened) {
        if (gone.signal.aborted) return opened.close();
        connection = opened;
        if (left) notify(page, left);
        notify(page, opened.welcome);
      },
      onFrame: (frame) => notify(page, frame),
      onClose: (error) => refuse({ error }),
    });
  }

  open().catch(refuse);
}

type Handlers = Pick<ConnectOptions<ToProvider, FromProvider>, 'introduce' | 'onOpen' | 'onFrame' | 'onClose'>;

function dial({ port, token }: HostAddress, handlers: Handlers): Promise<Connection> {
  const socket = openSocket(port, '/provider');
  return connect({
    socket,
    credentials: { secret: token, port },
    software: SOFTWARE,
    check: checkToProvider,
    ...handlers,
  });
}

/** To the host, a provider that comes back with no page has closed it. */
async function withdraw(provider: ProviderDetails): Promise<void> {
  const host = await findHost();
  if (host) (await dial(host, { introduce: () => ({ provider }), onFrame() {} })).close();
}

function claim(instance: string, page: WebSocket): LeftBehind | undefined {
  const { left, timer } = absent.get(instance) ?? {};
  clearTimeout(timer);
  absent.delete(instance);
  newest.set(instance, page);
  return left;
}

function awaitReturn(instance: string, ms: number, left?: LeftBehind, otherwise?: () => Promise<void>): void {
  clearTimeout(absent.get(instance)?.timer);
  const timer = setTimeout(() => {
    absent.delete(instance);
    // Failing that, the host drops the page after its own grace.
    otherwise?.().catch(() => undefined);
  }, ms);
  absent.set(instance, { left, timer: timer.unref() });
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
