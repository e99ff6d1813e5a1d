import assert from 'node:assert/strict';
import { it } from 'node:test';
import type { Dsh } from '../support/dsh/index.ts';
import { conversation, relay } from './support.ts';

export function recovery(dsh: Dsh) {
  it('polls when the stream will not open', async () => {
    const { send } = await conversation(dsh);
    const { flags } = await relay(dsh, (sent) => sent.includes('/api/remote.mux') && 'drop');
    const { text, via, streamError } = await send('#say polled', ...flags);
    assert.deepEqual([text, via], ['polled', 'poll']);
    assert.match(streamError, /did not open/);
  });

  it('polls when the stream is cut in the middle of the answer', async () => {
    const { occupy, prompts } = await conversation(dsh);
    const { flags, cutStreams } = await relay(dsh);
    const { sender, release } = await occupy('#say whole answer', ...flags);
    cutStreams();
    release();
    const { text, via, streamError } = await sender;
    assert.deepEqual([text, via, streamError], ['whole answer', 'poll', 'the event stream was cut']);
    assert.equal((await prompts()).length, 1);
  });

  it('polls when the stream goes silent', async () => {
    const { occupy } = await conversation(dsh);
    const { flags, muteStreams } = await relay(dsh);
    const { sender, release } = await occupy('#say unheard', ...flags);
    muteStreams();
    release();
    const { text, via, streamError } = await sender;
    assert.deepEqual([text, via, streamError], ['unheard', 'poll', 'the event stream missed events']);
  });

  for (const [loss, posts] of [
    ['drop', 2],
    ['lose the answer', 1],
  ] as const) {
    it(`delivers a prompt once when the connection is made to ${loss}`, async () => {
      const { send, prompts } = await conversation(dsh);
      let posted = 0;
      const { flags } = await relay(dsh, (sent) => sent.includes('POST /api/session/prompt') && ++posted === 1 && loss);
      assert.equal((await send('#say once', ...flags)).text, 'once');
      assert.deepEqual([posted, await prompts()], [posts, ['#say once']]);
    });
  }

  it('outlives a restart: the killed turn is an error, and the prompts behind it are answered once', async () => {
    const finished = await conversation(dsh);
    await finished.send('#say from before');
    const waits = [];
    for (const how of [[], ['--poll']]) {
      const talk = await conversation(dsh);
      const { sender } = await talk.occupy('#say never', ...how);
      waits.push({ talk, sender, behind: talk.send('#say behind', ...how) });
      await talk.queued(1);
    }
    await dsh.restart();
    for (const { talk, sender, behind } of waits) {
      const killed = await sender;
      assert.deepEqual([killed.code, killed.status, killed.reason], [1, 'error', { kind: 'interrupted' }]);
      assert.equal((await behind).text, 'behind');
      assert.equal((await talk.prompts()).length, 2);
    }
    assert.equal((await finished.run('wait')).text, 'from before');
    assert.equal((await finished.run('cancel')).cancelled, false);
  });
}
