import assert from 'node:assert/strict';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { it } from 'node:test';
import type { Dsh } from '../support/dsh/index.ts';
import { conversation, delegate, promptsSeen, relay } from './support.ts';

export function commands(dsh: Dsh) {
  it('starts a conversation in a workspace, and goes on with it', async () => {
    const first = await delegate(dsh, ['new', '--prompt', '#think 你好', '--json']);
    const { sessionId, workspaceId, requestId, elapsedMs, ...rest } = first.json;
    assert.deepEqual(rest, {
      status: 'done',
      text: '你好',
      turn: 1,
      reason: { kind: 'completed' },
      via: 'stream',
      mode: 'queue',
      imageCount: 0,
      continued: 0,
      truncated: false,
    });
    assert.deepEqual([first.code, first.stderr, typeof requestId, typeof elapsedMs], [0, '', 'string', 'number']);
    const { workspace } = await dsh.rpc<{ workspace }>('workspace/create', { request: { path: dsh.project } });
    assert.equal(workspace.workspaceId, workspaceId);
    assert.ok(workspace.sessionIds.includes(sessionId));

    const second = await delegate(dsh, ['send', '--session', sessionId, '--prompt', '- #say a\x1b[2Jb']);
    assert.match(second.stdout, new RegExp(`^done: session ${sessionId}, request \\w+\n\na\\\\u\\{1b\\}\\[2Jb\n$`));
    assert.ok(promptsSeen(dsh).includes('#think 你好'));
  });

  it('creates an empty conversation with a preset, and lists it', async () => {
    await mkdir(join(dsh.project, 'other place'));
    const cwd = ['--cwd', './other place/', '--json'];
    const created = await delegate(dsh, ['new', '--preset', 'minimal', ...cwd]);
    assert.deepEqual([created.status, created.agentPreset], ['created', 'minimal']);
    const { sessions } = await delegate(dsh, ['list', ...cwd]);
    assert.deepEqual(
      sessions.map(({ sessionId, blank }) => [sessionId, blank]),
      [[created.sessionId, true]],
    );
    await dsh.createSession();
    assert.match((await delegate(dsh, ['list', '--limit', '1'])).stdout, /^session-\S+ idle .*\n\d+ more/);
  });

  it('exits 3 for bad arguments and unknown conversations', async () => {
    const { sessionId } = await conversation(dsh);
    for (const [words, why] of [
      [['send', '--prompt', 'a'], /--session/],
      [['send', '--session', sessionId], /nothing to send/],
      [['send', '--session', sessionId, '--prompt', ' \n'], /empty/],
      [['new', '--prompt', 'a', '--prompt-file', 'b'], /cannot be used with/],
      [['new', '--colour'], /--colour/],
      [['new', '--cwd', 'missing'], /not a folder/],
      [['new', '--preset', 'grand'], /no preset "grand".*minimal/],
      [['messages', '--session', sessionId, '--limit', '0'], /--limit/],
      [['wait', '--session', sessionId], /no prompt yet/],
      [['wait', '--session', sessionId, '--request', 'x'], /no prompt with/],
      [['send', '--session', 'nope', '--prompt', 'a'], /no conversation "nope"/],
      ...['messages', 'wait', 'cancel'].map((command) => [[command, '--session', 'nope'], /no conversation "nope"/]),
    ] as [string[], RegExp][]) {
      const { code, stderr } = await delegate(dsh, words);
      assert.match(stderr, why);
      assert.equal(code, 3, words.join(' '));
    }
    const status = await delegate(dsh, ['status', '--session', 'nope', '--json']);
    assert.deepEqual([status.code, status.json], [3, { sessionId: 'nope', found: false }]);
  });

  it('reads the last messages, without context, reasoning or tools, and no further back than it must', async () => {
    const { send, run } = await conversation(dsh);
    for (const word of ['one', 'two']) await send(`#think ${word}`);
    await send('#call todo_write {"todos":[]}\n#say three');
    const { count, messages } = await run('messages', '--limit', '3');
    assert.equal(count, 3);
    assert.deepEqual(Object.keys(messages[0]), ['role', 'text', 'seq', 'time']);
    assert.deepEqual(
      messages.map(({ role, text }) => `${role} ${text.slice(0, 5)}`),
      ['assistant two', 'user #call', 'assistant three'],
    );
    assert.equal((await run('messages')).count, 6);
    const { flags, sent } = await relay(dsh);
    await run('messages', '--limit', '1', ...flags);
    assert.equal(sent.join('').match(/POST \/api\/session\/page/g)?.length, 1);
  });

  it('picks an answer up after --no-wait and after a timeout', async () => {
    const { send, run, occupy, prompts } = await conversation(dsh);
    const { sender, release } = await occupy('#say first', '--timeout-ms', '1');
    const late = await sender;
    assert.deepEqual([late.code, late.status, late.text], [5, 'timeout', '']);
    const sent = await send('#say second', '--no-wait');
    assert.deepEqual([sent.code, sent.status, sent.mode], [0, 'sent', 'queue']);
    const busy = await run('status');
    assert.deepEqual([busy.found, busy.running, busy.agentAvailable, busy.queued], [true, true, true, 1]);
    const newest = run('wait');
    release();
    assert.equal((await newest).text, 'second');
    const older = await run('wait', '--request', late.requestId);
    assert.deepEqual([older.code, older.text, older.turn], [0, 'first', 1]);
    assert.equal((await run('status')).running, false);
    assert.equal((await prompts()).length, 2);
  });

  it('cancels one prompt or the running turn', async () => {
    const { send, run, occupy, queued } = await conversation(dsh);
    const { sender } = await occupy('#say half|rest!', '--progress');
    await sender.said('half|');
    const { requestId } = await send('#say withdrawn', '--no-wait');
    const behind = send('#say behind');
    await queued(2);
    assert.equal((await run('cancel', '--request', requestId)).cancelled, true);
    const withdrawn = await run('wait', '--request', requestId);
    assert.deepEqual([withdrawn.code, withdrawn.status], [1, 'cancelled']);
    assert.equal((await run('status')).running, true);

    assert.equal((await run('cancel')).cancelled, true);
    const stopped = await sender;
    assert.deepEqual([stopped.code, stopped.status, stopped.text], [1, 'cancelled', 'half|']);
    const paused = await behind;
    assert.deepEqual([paused.code, paused.status], [1, 'blocked']);
    assert.match(paused.note, /paused its queue/);
    assert.equal((await run('cancel')).cancelled, false);
    assert.equal((await send('#say next')).text, 'next');
    assert.equal((await run('wait', '--request', paused.requestId)).text, 'behind');

    const own = await occupy('#say never', '--no-wait');
    assert.equal((await run('cancel', '--request', paused.requestId)).cancelled, false);
    assert.equal((await run('cancel', '--request', (await own.sender).requestId)).cancelled, true);
    assert.equal((await run('wait')).status, 'cancelled');
  });
}
