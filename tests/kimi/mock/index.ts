// Kimi's API on loopback, as strict as its documentation. Every Kimi test talks to this and to nothing else.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Chat, type ChatRequest } from './chat.ts';
import { Formulas } from './formulas.ts';
import { demand, demandOnly, failure, rateLimit, type Reply, Violation } from './replies.ts';

export * from './replies.ts';

export const KEY = 'sk-mock-0123456789abcdef';

type Route = 'chat' | 'fiber' | 'listing' | 'rest' | 'upload' | 'remove';
type Body = Record<string, unknown>;

const ROUTES: [Route, RegExp][] = [
  ['chat', /^POST \/v1\/chat\/completions$/],
  ['fiber', /^POST \/v1\/formulas\/moonshot\/([\w-]+):latest\/fibers$/],
  ['listing', /^GET \/v1\/formulas\/moonshot\/([\w-]+):latest\/tools$/],
  ['rest', /^POST \/v1\/tools\/search$/],
  ['upload', /^POST \/v1\/files$/],
  ['remove', /^DELETE \/v1\/files\/(\w+)$/],
];

export class Hold {
  release!: () => void;
  arrive!: () => void;
  abandon!: () => void;
  readonly released = new Promise<void>((resolve) => (this.release = resolve));
  readonly reached = new Promise<void>((resolve) => (this.arrive = resolve));
  /** The client hung up, or was answered. */
  readonly closed = new Promise<void>((resolve) => (this.abandon = resolve));
}

export class MockKimi {
  key = KEY;
  base = '';
  /** One model request at a time, and three a minute. */
  lowestTier = false;
  formulas = new Formulas();
  chat = new Chat(this.formulas);
  requests: { route: Route; body: Body; time: number }[] = [];
  violations: string[] = [];
  private upcoming: { route: Route; step: Reply | Hold | 'hang up' | 'as usual' }[] = [];
  private acceptedChats: number[] = [];
  private openChats = 0;
  private server = createServer((request, response) => void this.serve(request, response));

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.base = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  /** What the next requests to a route get, in place of the usual answer. */
  next(route: Route, ...steps: (Reply | 'hang up' | 'as usual')[]): void {
    this.upcoming.push(...steps.map((step) => ({ route, step })));
  }

  /** The next request to a route is served, but its reply waits. */
  hold(route: Route): Hold {
    const step = new Hold();
    this.upcoming.push({ route, step });
    return step;
  }

  sent(route: Route): Body[] {
    return this.requests.filter((request) => request.route === route).map(({ body }) => body);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const reply = await this.answer(request, bytes, response).catch((problem: Error) => {
      this.violations.push(problem.message);
      return failure(problem instanceof Violation ? 400 : 500, 'invalid_request_error', problem.message);
    });
    if (reply === 'hang up') return void response.destroy();
    const { status = 200, headers, body = '' } = reply;
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  private async answer(request: IncomingMessage, bytes: Buffer, response: ServerResponse): Promise<Reply | 'hang up'> {
    const line = `${request.method} ${request.url}`;
    const [route, pattern] = ROUTES.find(([, candidate]) => candidate.test(line)) ?? [];
    demand(route && pattern, `no such endpoint: ${line}`);
    const body = await parseBody(route, request, bytes);
    this.requests.push({ route, body, time: Date.now() });
    if (request.headers.authorization !== `Bearer ${this.key}`) {
      return route === 'rest'
        ? { status: 401 }
        : failure(401, 'invalid_authentication_error', 'Invalid Authentication');
    }
    const refusal = route === 'chat' && this.limitChat();
    if (refusal) return refusal;
    const index = this.upcoming.findIndex((entry) => entry.route === route);
    const step = index < 0 ? 'as usual' : this.upcoming.splice(index, 1)[0]!.step;
    if (step !== 'as usual' && !(step instanceof Hold)) return step;
    const reply = this.usual(route, pattern.exec(line)?.[1] ?? '', body);
    if (step instanceof Hold) {
      response.once('close', step.abandon);
      this.openChats += Number(route === 'chat');
      step.arrive();
      await Promise.race([step.released, step.closed]);
      this.openChats -= Number(route === 'chat');
    }
    return reply;
  }

  private limitChat(): Reply | undefined {
    if (!this.lowestTier) return undefined;
    if (this.openChats > 0) return rateLimit('max concurrency: 1', 1);
    if (this.acceptedChats.filter((time) => time > Date.now() - 60_000).length >= 3) return rateLimit('max RPM: 3', 1);
    this.acceptedChats.push(Date.now());
    return undefined;
  }

  private usual(route: Route, name: string, body: Body): Reply {
    switch (route) {
      case 'chat':
        return this.chat.answer(body as unknown as ChatRequest);
      case 'fiber':
        return this.formulas.answer(name, body);
      case 'listing':
        return this.formulas.answer(name);
      case 'rest':
        return directSearch(body);
      case 'upload': {
        demand(body.purpose === 'file-extract' && body.filename && body.text, 'a file and its purpose are needed');
        const id = `file_${this.requests.length}`;
        this.formulas.files.set(id, String(body.text));
        return { body: { id, object: 'file', filename: body.filename, purpose: body.purpose, status: 'ok' } };
      }
      case 'remove':
        demand(this.formulas.files.delete(name), 'no such file');
        return { body: { id: name, object: 'file', deleted: true } };
    }
  }
}

async function parseBody(route: Route, request: IncomingMessage, bytes: Buffer): Promise<Body> {
  if (request.method !== 'POST') return {};
  const type = request.headers['content-type'] ?? '';
  const content = new Response(new Uint8Array(bytes), { headers: { 'content-type': type } });
  if (route !== 'upload') {
    demand(type === 'application/json', 'the body must be JSON');
    return (await content.json()) as Body;
  }
  const form = await content.formData();
  const file = form.get('file') as File;
  return { purpose: form.get('purpose'), filename: file.name, text: await file.text() };
}

function directSearch(body: Body): Reply {
  demandOnly(body, ['text_query', 'limit', 'timeout_seconds', 'include_content']);
  const { text_query: query, limit = 5, timeout_seconds: seconds = 60 } = body;
  const isWithin = (value: unknown, most: number) =>
    Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;
  demand(typeof query === 'string' && query && isWithin(limit, 20) && isWithin(seconds, 60), 'invalid_request');
  const blank = { title: '', snippet: '', site_name: '', date: '', authority: '', icon: '', mime: '', text: '' };
  const first = {
    ...blank,
    url: 'https://news.example/1',
    title: `On ${query}`,
    snippet: 'Two\nlines',
    date: '2026-09-01',
  };
  return { body: { search_results: [first, first, { ...blank, url: 'https://other.example/2' }] } };
}
