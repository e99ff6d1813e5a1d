// The call table, which every TypeScript provider shares.
import { CallTable, fail } from '@dsh-bridge/link';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';

/** Grants are named `PAGE:N`. An operation runs until the test finishes it. */
function provider() {
  const running = new Map<string, () => void>();
  const sent: string[] = [];
  const state = { online: true };
  const table = new CallTable({
    operations: ['console'],
    pageOf: (grant) => grant.split(':')[0],
    run: ({ id }) =>
      new Promise((resolve) => {
        running.set(id, () => resolve({ page: { document: 'd', title: '', url: '' }, outcome: { kind: 'console' } }));
      }),
    send: (frame) => state.online && sent.push(`${frame.id} ${'error' in frame ? frame.error.code : 'done'}`) > 0,
  });
  const call = (id: string, grant = 'a:1', timeoutMs = 50_000) =>
    table.call({ type: 'call', id, grant, operation: { kind: 'console' }, timeoutMs });
  const finish = (id: string) => settle(running.get(id)!());
  return { table, call, finish, sent, state, started: () => [...running.keys()] };
}

test('calls run in order on one page, whoever makes them, and side by side on two', async () => {
  const { call, finish, started } = provider();
  call('1');
  call('2', 'a:2');
  call('3', 'b:1');
  await settle();
  assert.deepEqual(started(), ['1', '3']);
  await finish('1');
  assert.deepEqual(started(), ['1', '3', '2']);
  await Promise.all([finish('2'), finish('3')]);
});

test('a waiting call that is cancelled, or whose grant ends, never runs', async () => {
  const { table, call, finish, started, sent } = provider();
  call('1');
  call('2');
  call('3', 'a:2');
  table.cancel('2');
  table.endGrant('a:2', fail('grant_expired', ''));
  await finish('1');
  assert.deepEqual([started(), sent], [['1'], ['2 cancelled', '3 grant_expired', '1 done']]);
});

test('an operation that hangs is answered by its deadline, and frees its page', async (context) => {
  context.mock.timers.enable({ apis: ['setTimeout'] });
  const { call, started, sent } = provider();
  call('1', 'a:1', 2000);
  call('2');
  context.mock.timers.tick(1999);
  assert.deepEqual(sent, ['1 timeout']);
  context.mock.timers.tick(1000);
  await settle();
  assert.deepEqual(started(), ['1', '2']);
});

test('an answer given while offline is sent once, after the reconnect', async () => {
  const { table, call, finish, sent, state } = provider();
  call('1');
  state.online = false;
  await finish('1');
  assert.deepEqual(table.unanswered(), ['1']);
  state.online = true;
  table.flush();
  table.flush();
  assert.deepEqual([sent, table.unanswered()], [['1 done'], []]);
});
