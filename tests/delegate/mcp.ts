import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Dsh } from '../support/dsh/index.ts';
import { BINARY, environment } from './support.ts';

export function mcp(dsh: Dsh) {
  const client = new Client({ name: 'test', version: '1' });
  before(() => {
    const server = { command: BINARY, args: ['delegate', 'mcp'], env: environment(dsh), cwd: dsh.project };
    return client.connect(new StdioClientTransport(server));
  });
  after(() => client.close());

  async function call(name: string, input = {}) {
    const { content, isError } = await client.callTool({ name: `delegate_${name}`, arguments: input });
    return `${isError ? '! ' : ''}${content[0].text}`;
  }

  it('lists flat tools', async () => {
    const { tools } = await client.listTools();
    const names = tools.map(({ name }) => name.replace('delegate_', ''));
    assert.deepEqual(names, ['doctor', 'new', 'send', 'wait', 'status', 'messages', 'cancel', 'list']);
    const { properties, required } = tools[3].inputSchema;
    assert.deepEqual(
      Object.entries(properties).map(([name, { type }]) => `${name} ${type}`),
      ['session string', 'request string', 'timeoutMs integer', 'maxContinues integer', 'waitForPerson boolean'],
    );
    assert.deepEqual(required, ['session']);
    assert.match(properties.timeoutMs.description, /default 50000/);
  });

  it('does every operation', async () => {
    assert.match(await call('doctor'), /mock\/mock-vision/);
    const first = await call('new', { prompt: '--json #say hello', noWait: false, wait_for_previous: true });
    const session = /^done: session (\S+), request \w+\n\nhello$/.exec(first)![1];
    assert.match(await call('send', { session, prompt: '#hold mcp\n#say later', timeoutMs: 1 }), /^timeout: /);
    await dsh.model.gate('mcp').reached;
    const waiting = call('wait', { session });
    assert.match(await call('status', { session }), / running /);
    dsh.model.gate('mcp').release();
    assert.match(await waiting, /^done: .*\n\nlater$/);
    assert.equal(await call('messages', { session, limit: 2 }), '[user] #hold mcp\n  #say later\n[DSH] later');
    assert.match(await call('cancel', { session }), /^nothing to cancel/);
    assert.ok((await call('list')).startsWith(session));
    assert.match(await call('send', { session, prompt: '#http 401' }), /^! error: /);
  });

  it('refuses bad arguments', async () => {
    assert.match(await call('new', { promptFile: '-' }), /^! invalid_value: There is no argument "promptFile"/);
    assert.match(await call('new', { image: 'a.png' }), /^! invalid_value: image must be of type array/);
    assert.match(await call('status'), /^! invalid_value: .*session/);
    assert.match(await call('list', { limit: -1 }), /^! invalid_value: .*limit/);
  });
}
