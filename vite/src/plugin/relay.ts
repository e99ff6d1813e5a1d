// The dev server's door to the host. It holds the token, so the page never does.
import type { IncomingMessage, Server } from 'node:http';
import { BlockList, isIPv6, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { isLoopback, webUrl } from '@dsh-bridge/link';
import { ensureHost } from '@dsh-bridge/link/node';
import { MAX_FRAME_BYTES, MAX_PAGES_PER_PROVIDER } from '@dsh-bridge/protocol';
import type { ViteDevServer } from 'vite';
import { WebSocketServer } from 'ws';
import { BuildErrors } from './build-errors.ts';
import { notify, relayPage } from './relayed-page.ts';

export interface Relay {
  /** In middleware mode Vite has no HTTP server of its own, so the relay joins the one that a request came by. */
  listenBeside(request: IncomingMessage): void;
  close(): void;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function attachRelay(vite: ViteDevServer, path: string): Relay {
  const pages = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  let isClosed = false;
  const servers = new Set<Pick<Server, 'on' | 'off'>>();
  const buildErrors = new BuildErrors(vite, (error) => {
    for (const page of pages.clients) notify(page, { type: 'build', error });
  });

  function upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const [pathname, query] = (request.url ?? '').split('?');
    if (pathname !== path) return;
    socket.on('error', () => socket.destroy());
    const origin = localOrigin(request);
    if (!origin) return void socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    if (pages.clients.size >= MAX_PAGES_PER_PROVIDER) {
      return void socket.end('HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n\r\n');
    }
    pages.handleUpgrade(request, socket, head, (page) => {
      relayPage(page, origin, query === 'start', () => isClosed || vite.httpServer?.listening === false);
      notify(page, { type: 'build', error: buildErrors.current });
    });
  }

  function listenOn(server: Pick<Server, 'on' | 'off'> | null | undefined): void {
    if (!server || servers.has(server)) return;
    servers.add(server);
    server.on('upgrade', upgrade);
  }

  listenOn(vite.httpServer as Server | null);
  vite.httpServer?.once('listening', () => {
    ensureHost().catch((error: Error) => {
      vite.config.logger.info(`[dsh-bridge] ${error.message} Pages will connect once a host runs.`);
    });
  });

  return {
    listenBeside(request) {
      if (!vite.httpServer) listenOn((request.socket as Socket & { server?: Server }).server);
    },
    close() {
      isClosed = true;
      for (const server of servers) server.off('upgrade', upgrade);
      for (const page of pages.clients) page.terminate();
    },
  };
}

/** The origin of a request that one of this dev server's own pages made from this machine. */
function localOrigin({ socket, headers }: IncomingMessage): string | undefined {
  const address = socket.remoteAddress;
  if (!address || !LOOPBACK.check(address, isIPv6(address) ? 'ipv6' : 'ipv4')) return undefined;
  // A tunnel or a reverse proxy makes a remote client look local.
  if (headers['forwarded'] ?? headers['x-forwarded-for']) return undefined;
  const url = webUrl(headers.origin ?? '');
  return url && isLoopback(url) && url.host === headers.host ? url.origin : undefined;
}
