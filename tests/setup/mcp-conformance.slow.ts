// The official MCP suite speaks only HTTP, so a relay hands its messages to the stdio server.
// That tries the server's messages. The suite's scenarios about HTTP would try only the relay, and the rest need
// fixture tools or capabilities that the server does not declare.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { environmentWith } from './outside-tools.ts';
import { startServer } from './stdio.ts';
import { newUser, run, serve } from './user.ts';

const variables = environmentWith('conformance');

for (const scenario of ['server-initialize', 'ping', 'tools-list']) {
  test(scenario, async (t) => {
    const user = newUser(t, variables);
    const server = startServer(user);
    const port = await serve(t, async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = (await json(request)) as { id?: number; method: string; params?: object };
      if (id === undefined) {
        server.notify({ method, params });
        return response.writeHead(202).end();
      }
      const answer = { ...(await server.request(method, params)), id };
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    });
    const args = ['server', '--url', `http://127.0.0.1:${port}/`, '--scenario', scenario];
    const { code, out, err } = await run('conformance', args, { env: user.env, cwd: user.home });
    await server.close();
    assert.equal(code, 0, out + err);
    assert.match(out, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
}
