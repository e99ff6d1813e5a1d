// One small site under several names. The browser is told that every `.test` name is this machine.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

function page(name: string, query: URLSearchParams): string {
  return `<!doctype html><meta charset="utf-8"><title>Title of ${name}</title>
    <h1>Content of ${name}</h1>
    <button id="add" onclick="count.value++">Add</button> <output id="count">0</output>
    <button id="slow" onclick="count.value++; fetch('/held')">Slow</button>
    <button id="linger" onclick="fetch('/held?' + Math.random())">Linger</button>
    <input id="field" aria-label="Field">
    <input id="file" type="file" aria-label="File">
    <a id="link" href="${query.get('link') ?? '/'}">Link</a>
    <a id="popup" href="${query.get('link') ?? '/'}" target="_blank">Popup</a>
    ${query.has('frame') ? `<iframe src="${query.get('frame')}"></iframe>` : ''}
    <script>console.error('Log of ${name}')</script>`;
}

export async function startSite() {
  const events = new EventEmitter();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url!, `http://${request.headers.host}`);
    requests.push(url.href);
    // Never answered, so the action that asked for it stays in flight.
    if (url.pathname === '/held') return void events.emit('held');
    if (url.pathname === '/redirect') response.writeHead(302, { location: url.searchParams.get('to')! });
    else if (url.pathname === '/missing') response.writeHead(404);
    else response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' });
    response.end(page(url.pathname.slice(1), url.searchParams), () => undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    requests,
    origin: (host = 'shop.test') => `http://${host}:${port}`,
    /** The page's title, heading and log all hold `name`. */
    url: (name: string, query: Record<string, string> = {}, host = 'shop.test') =>
      `http://${host}:${port}/${name}?${new URLSearchParams(query)}`,
    /** Resolves when a page next asks for `/held`. */
    held: () => once(events, 'held'),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
