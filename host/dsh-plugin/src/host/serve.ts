// The plugin's routes. DSH lets only its own signed-in pages and clients reach them.
import { fail, toFailure } from '@dsh-bridge/link';
import { DSH_PLUGIN_ROUTES } from '@dsh-bridge/protocol';
import { COOKIE_LIFE_S, COOKIE_ROUTE, type Routes } from '../routes.ts';
import type { Bridge } from './bridge.ts';
import type { Context } from './dsh.ts';
import type { Markers } from './markers.ts';

type Body = Record<string, unknown>;
type Handlers = { [Name in keyof Routes]: (body: Body) => ReturnType<Routes[Name]> };

const STATUS: Record<string, number> = { invalid_value: 400, internal: 500, bridge_disconnected: 503 };

function idIn(body: Body, field: string): string {
  const value = body[field];
  if (typeof value === 'string' && /^.{1,128}$/.test(value)) return value;
  throw fail('invalid_value', `The JSON body needs \`${field}\`, a string of 1 to 128 characters.`);
}

async function respond(request: Request, handle: (body: Body) => Promise<object>): Promise<Response> {
  try {
    return Response.json(await handle(Object(await request.json().catch(() => undefined))));
  } catch (thrown) {
    const { error } = toFailure(thrown);
    return Response.json({ error }, { status: STATUS[error.code] ?? 409 });
  }
}

/** Chrome sends DSH's Strict cookie with a framed page's requests in the panel, but not with its WebSocket. */
async function copyCookie(request: Request): Promise<Response> {
  const attributes = `Max-Age=${COOKIE_LIFE_S}; Path=/; HttpOnly; Secure; SameSite=None; Partitioned`;
  const cookies = request.headers.get('cookie')?.match(/(?<=^|; )dsh-auth-[\w-]+=[\w.-]+/g) ?? [];
  // Of two with one name, DSH accepted the first, so that one is set last.
  const headers = cookies.toReversed().map((cookie): [string, string] => ['set-cookie', `${cookie}; ${attributes}`]);
  return Response.json({}, { headers });
}

export function serveRoutes(ctx: Context, bridge: Bridge, markers: Markers): void {
  const handlers: Handlers = {
    markers: async (body) => ({ marker: markers.issue(idIn(body, 'sessionId'), idIn(body, 'ticket')) }),
    pages: async () => ({ pages: await bridge.pages() }),
    reserve: async (body) => ({ ticket: await bridge.reserve(idIn(body, 'page')) }),
    release: (body) => bridge.release([idIn(body, 'ticket')]).then(() => ({})),
    host: async ({ pair }) => ({ port: await bridge.start(), nonce: pair === true ? await bridge.nonce() : undefined }),
  };
  const serve = (name: string, fetch: (request: Request) => Promise<Response>): void =>
    ctx.connection.fetch.register({
      path: `${DSH_PLUGIN_ROUTES}/${name}`,
      methods: ['POST'],
      requestBody: 'buffered',
      fetch,
    });
  for (const [name, handle] of Object.entries(handlers)) serve(name, (request) => respond(request, handle));
  serve(COOKIE_ROUTE, copyCookie);
}
