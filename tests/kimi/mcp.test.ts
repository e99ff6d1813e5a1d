import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BINARY, until } from '../support/bridge.ts';
import { setUp, SUM_OF_SALES } from './support.ts';

async function connect(
  t: TestContext,
  { env, project }: { env: Record<string, string>; project: string },
  ...flags: string[]
) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ['kimi', 'mcp', ...flags], env, cwd: project }),
  );
  t.after(() => client.close());
  return client;
}

test('an MCP client lists and calls the search and the ten tools', async (t) => {
  const client = await connect(t, await setUp(t));
  const { tools } = await client.listTools();
  assert.equal(tools.length, 11);
  const needApproval = tools.filter((tool) => !tool.annotations?.readOnlyHint).map(({ name }) => name);
  assert.deepEqual(needApproval, ['kimi_memory', 'kimi_excel']);
  const encoded = await client.callTool({
    name: 'kimi_base64_encode',
    arguments: { data: '月', wait_for_previous: true },
  });
  assert.deepEqual(encoded.content, [{ type: 'text', text: '5pyI' }]);
  const found = await client.callTool({ name: 'kimi_search', arguments: { query: 'moon' } });
  assert.match(JSON.stringify(found.content), /- Page https:\/\/news.example\/moon/);
});

test('without a key the server starts, and a call says what is missing', async (t) => {
  const user = await setUp(t);
  delete user.env.MOONSHOTAI_CN_API_KEY;
  const client = await connect(t, user, '--formula-tools', 'false');
  assert.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    ['kimi_search'],
  );
  const { isError, content } = await client.callTool({ name: 'kimi_search', arguments: { query: 'moon' } });
  assert.equal(isError, true);
  assert.match(JSON.stringify(content), /missing_key: /);
});

test('a cancelled call, and one whose server is ended, stop and remove their upload', async (t) => {
  const user = await setUp(t);
  const client = await connect(t, user);
  const cancel = new AbortController();
  for (const signal of [cancel.signal, undefined]) {
    const hold = user.mock.hold('fiber');
    const ended = client
      .callTool({ name: 'kimi_excel', arguments: SUM_OF_SALES }, undefined, { signal })
      .catch(() => {});
    await hold.reached;
    assert.equal(user.mock.formulas.files.size, 1);
    if (signal) cancel.abort();
    else process.kill((client.transport as StdioClientTransport).pid!, 'SIGTERM');
    await Promise.all([
      ended,
      hold.closed,
      until('the upload to be removed', () => user.mock.formulas.files.size === 0),
    ]);
  }
});
