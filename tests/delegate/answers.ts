import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import type { Dsh } from '../support/dsh/index.ts';
import { conversation, promptsSeen } from './support.ts';

const WRITE = { file_path: 'guarded.txt', content: 'a' };
const ESCALATED = JSON.stringify({ ...WRITE, sandbox_permissions: 'workspace-write', justification: 'to save it' });
const QUESTION = '#call ask_user_question {"questions":[{"id":"a","question":"Which colour?"}]}';

export function answers(dsh: Dsh) {
  for (const [via, how] of [
    ['stream', []],
    ['poll', ['--poll']],
  ] as const) {
    it(`${via}: gives only the final answer, and the text as it comes on standard error`, async () => {
      const { send } = await conversation(dsh);
      dsh.model.script(
        { text: 'Let me look. ', calls: [{ name: 'todo_write', arguments: { todos: [] } }] },
        { reasoning: 'private', text: 'Found it.' },
      );
      const reply = await send('look', '--progress', ...how);
      assert.deepEqual([reply.text, reply.via, reply.streamError], ['Found it.', via, undefined]);
      assert.match(reply.stderr, /^Let me look. ?Found it.\n$/);
    });

    it(`${via}: gives each of several senders its own answer`, async () => {
      const { send } = await conversation(dsh);
      const words = ['a', 'b', 'c', 'd', 'e'];
      const replies = await Promise.all(words.map((word) => send(`#say ${word}`, ...how)));
      assert.deepEqual(
        replies.map(({ text }) => text),
        words,
      );
      assert.deepEqual(replies.map(({ turn }) => turn).toSorted(), [1, 2, 3, 4, 5]);
    });

    it(`${via}: tells a steer's answer from the one that it followed, and from the queue's`, async () => {
      const { send, occupy, queued } = await conversation(dsh);
      const { sender, release } = await occupy('#say first', ...how);
      const senders = [sender, send('#say steered', '--steer', ...how), send('#say queued', '--queue', ...how)];
      await queued(2);
      release();
      assert.deepEqual(
        (await Promise.all(senders)).map(({ text, turn, mode, afterSteer }) => [text, turn, mode, afterSteer]),
        [
          ['first', 1, 'queue', 'steered'],
          ['steered', 1, 'steer', undefined],
          ['queued', 2, 'queue', undefined],
        ],
      );
    });

    it(`${via}: joins a truncated answer, up to the limit`, async () => {
      const { send, run, prompts } = await conversation(dsh);
      const whole = await send('#length cut in the mid\n#length dle of \n#say a word', ...how);
      assert.deepEqual([whole.text, whole.continued, whole.truncated], ['cut in the middle of a word', 2, false]);
      const part = await send('#length 1\n#length 2\n#say 3', '--max-continues', '1', ...how);
      assert.deepEqual([part.code, part.status, part.text, part.truncated], [0, 'done', '12', true]);
      assert.equal((await run('wait', '--no-auto-continue', ...how)).text, '1');
      assert.equal((await run('wait', ...how)).text, '123');
      assert.equal((await prompts()).length, 6);
    });

    it(`${via}: reports an approval at once, also from behind it, and leaves it to the person`, async () => {
      const { send, run, readOnly } = await conversation(dsh);
      await readOnly();
      const asked = await send(`#call write ${ESCALATED}`, ...how);
      const behind = await send('#say behind', ...how);
      for (const { code, status, permission } of [asked, behind]) {
        assert.deepEqual([code, status, permission.kind, permission.toolName], [1, 'blocked', 'approval', 'write']);
        assert.match(permission.evidence, /to save it/);
      }
      const patient = run('wait', '--request', asked.requestId, '--wait-for-person', ...how);
      await patient.said('waiting for the person to approve "write"');
      assert.equal((await run('cancel')).cancelled, true);
      assert.equal((await patient).status, 'cancelled');
      assert.ok(!existsSync(join(dsh.project, WRITE.file_path)));
    });
  }

  it('gives the corrected answer when a steer comes in the middle of the work', async () => {
    const { send, occupy } = await conversation(dsh);
    const { sender, release } = await occupy('#call todo_write {"todos":[]}');
    await send('#say corrected', '--steer', '--no-wait');
    release();
    const reply = await sender;
    assert.deepEqual([reply.text, reply.afterSteer], ['corrected', undefined]);
  });

  it('continues the right answer when a steer has followed the cut', async () => {
    const { send, occupy, queued } = await conversation(dsh);
    const { sender, release } = await occupy('#length The begin');
    const steer = send('aside', '--steer');
    await queued(1);
    dsh.model.script({ text: 'noted' }, { text: 'ning' });
    release();
    assert.equal((await sender).text, 'The beginning');
    assert.ok(promptsSeen(dsh).some((prompt) => /^Continue.*"The begin"/.test(prompt)));
    const { text, continued, truncated } = await steer;
    assert.deepEqual([text, continued, truncated], ['noted', 0, false]);
  });

  it('follows a queued prompt that the person edits and moves', async () => {
    const { sessionId, send, occupy, queued, inbox } = await conversation(dsh);
    const { release } = await occupy();
    const sender = send('#say draft');
    await queued(1);
    const itemId = (await inbox())['next-turn'][0].id;
    for (const action of [{ kind: 'edit', content: [{ type: 'text', text: '#say edited' }] }, { kind: 'steer' }]) {
      await dsh.rpc('session/updateQueue', { request: { sessionId, itemId, action } });
    }
    release();
    const { text, turn } = await sender;
    assert.deepEqual([text, turn], ['edited', 1]);
  });

  it('reports a model error, and still answers the prompts behind it', async () => {
    const { send, occupy, queued, prompts } = await conversation(dsh);
    const { sender, release } = await occupy('#http 401');
    const behind = [send('#say one'), send('#say two', '--poll')];
    await queued(2);
    release();
    const failed = await sender;
    assert.deepEqual([failed.code, failed.status, failed.reason.error.code], [1, 'error', 'AUTH']);
    assert.deepEqual(
      (await Promise.all(behind)).map(({ text }) => text),
      ['one', 'two'],
    );
    assert.equal((await prompts()).length, 3);
  });

  it('reports an empty answer and a rejected prompt, never an earlier answer', async () => {
    const { send } = await conversation(dsh);
    await send('#say earlier');
    const empty = await send('#think');
    assert.deepEqual([empty.code, empty.status, empty.text], [4, 'empty', '']);
    const rejected = await send('REJECT-ME');
    assert.deepEqual([rejected.code, rejected.status, rejected.text, rejected.turn], [1, 'blocked', '', 3]);
  });

  it('reports a question at once', async () => {
    const { send, run } = await conversation(dsh);
    const { code, status, permission } = await send(QUESTION);
    assert.deepEqual([code, status, permission.kind, permission.evidence], [1, 'blocked', 'question', 'Which colour?']);
    assert.equal((await run('cancel')).cancelled, true);
  });

  it('reports a denied action while the turn goes on', async () => {
    const { send, readOnly } = await conversation(dsh);
    await readOnly();
    const sender = send(`#call write ${JSON.stringify(WRITE)}\n#hold denied\n#say I could not`);
    await sender.said('DSH was denied "write"');
    dsh.model.gate('denied').release();
    const { code, text, permission } = await sender;
    assert.deepEqual([code, text], [0, 'I could not']);
    assert.deepEqual(permission, {
      blocked: true,
      kind: 'denied',
      toolName: 'write',
      evidence: 'Error: [sandbox: file access denied under read-only mode]',
      count: 1,
    });
  });

  it('survives half an emoji in the log', async () => {
    const { send } = await conversation(dsh);
    dsh.model.script({ text: 'half \ud83d' });
    const { text, via } = await send('go');
    assert.deepEqual([text, via], ['half \ufffd', 'stream']);
  });
}
