import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failure, fiber, rateLimit } from './mock/index.ts';
import { until } from '../support/bridge.ts';
import { lowestTierLearnt, setUp } from './support.ts';

const SEARCH = { searches: ['{"query":"more"}'] };

test('a search gives the answer, its sources and its usage', async (t) => {
  const { mock, succeed, json } = await setUp(t);
  assert.equal(
    await succeed('search', 'kimi', 'k3'),
    `About kimi k3: [Page](https://news.example/kimi%20k3)。

Sources:
- Page https://news.example/kimi%20k3
Usage: search calls 1, model calls 2, tokens 200 in, 40 out.`,
  );
  const { model, reasoning_effort, max_completion_tokens } = mock.sent('chat')[0]!;
  assert.deepEqual([model, reasoning_effort, max_completion_tokens], ['kimi-k3', 'low', 8192]);
  assert.deepEqual(await json('search', 'moon', '--search-model', 'kimi-k2.6'), {
    content: 'About moon: [Page](https://news.example/moon)。',
    sources: [{ url: 'https://news.example/moon', title: 'Page' }],
    truncated: false,
    usage: { searchCalls: 1, modelCalls: 2, inputTokens: 200, outputTokens: 40 },
  });
});

test('parallel calls pass untouched, and each gets its own envelope', async (t) => {
  const { mock, json } = await setUp(t);
  const searches = ['{ "query" : "\\u6708" }', '{"classes":["code"],"query":"b"}'];
  mock.chat.script.push({ searches }, SEARCH);
  assert.equal((await json('search', 'q')).usage.searchCalls, 3);
  assert.deepEqual(
    mock
      .sent('fiber')
      .slice(0, 2)
      .map((body) => body.arguments)
      .sort(),
    searches,
  );
  const answers = (mock.sent('chat')[1]!.messages as { content: string }[]).slice(-2).map(({ content }) => content);
  const envelopeOf = (query: string) => mock.formulas.envelopes.find((entry) => entry.query === query)?.envelope;
  assert.deepEqual(answers, ['月', 'b'].map(envelopeOf));
});

test('the last round asks for an answer, and no search is bought after it', async (t) => {
  const { mock, json, fail } = await setUp(t);
  mock.chat.script.push(SEARCH, SEARCH);
  const { content, truncated } = await json('search', 'q', '--search-max-rounds', '3');
  assert.match(content, /^About q.*may be incomplete.*round limit of 3/s);
  assert.equal(truncated, true);
  assert.deepEqual(
    mock.sent('chat').map((body) => body.tool_choice),
    [undefined, undefined, 'none'],
  );

  mock.chat.script.push(SEARCH, SEARCH);
  assert.match(await fail('search', 'q', '--search-max-rounds', '2'), /^no_answer: .*searchMaxRounds.*search calls 1/);
  assert.equal(mock.formulas.envelopes.length, 3);
});

test('a truncated, empty or unsearched answer says so', async (t) => {
  const { mock, succeed, fail } = await setUp(t);
  mock.chat.script.push({ searches: ['{"que'], finish: 'length' });
  assert.match(await fail('search', 'q'), /^no_answer: .*truncated at 8192 tokens \(searchMaxTokens\)/);
  assert.equal(mock.sent('fiber').length, 0);
  mock.chat.script.push(SEARCH, { text: 'Half an', finish: 'length' }, SEARCH, {}, { text: 'I recall.' });
  assert.match(await succeed('search', 'q'), /^Half an\n\nNote: .*incomplete.*searchMaxTokens/);
  assert.match(await fail('search', 'q'), /^no_answer: .*empty/);
  assert.match(await succeed('search', 'q'), /answered without searching/);
});

test('an address that truncation cut in half is not a source', async (t) => {
  const { mock, json } = await setUp(t);
  mock.chat.script.push(SEARCH, { text: '[A](https://a.example/1) and [B](https://b.example/hal', finish: 'length' });
  assert.deepEqual((await json('search', 'q')).sources, [{ url: 'https://a.example/1', title: 'A' }]);
});

test('one failed call does not lose the results of the others', async (t) => {
  const { mock, json } = await setUp(t);
  mock.chat.script.push({ searches: ['{"query":"a"}', '{"query":"b"}'] });
  mock.next('fiber', fiber({ error: 'engine down' }, { status: 'failed' }));
  const { content, usage } = await json('search', 'q');
  assert.match(content, /^About q.*one of its searches failed.*engine down/s);
  assert.equal(usage.searchCalls, 1);
});

test('a search that may have run is never sent again', async (t) => {
  const { mock, fail } = await setUp(t);
  mock.next('fiber', failure(500, 'server_error', 'oops'), 'hang up');
  assert.match(await fail('search', 'q'), /^service_failed: /);
  assert.match(await fail('search', 'q'), /^unreachable: .*not repeated/);
  assert.equal(mock.sent('fiber').length, 2);
  mock.next('rest', 'hang up', { status: 504, body: '<html>Gateway Time-out</html>' });
  assert.match(await fail('search', 'q', '--search-mode', 'rest'), /^unreachable: /);
  assert.match(await fail('search', 'q', '--search-mode', 'rest'), /^service_failed: .*not JSON/);
  assert.equal(mock.sent('rest').length, 2);
});

test('refusals are waited out as told, and the search is billed once', async (t) => {
  const { mock, succeed } = await setUp(t);
  mock.next('chat', failure(429, 'engine_overloaded_error', 'busy', { 'retry-after': '1' }), 'as usual');
  mock.next('chat', failure(503, 'server_unavailable', 'later'));
  mock.next('fiber', rateLimit('max concurrency: 50', 1));
  await succeed('search', 'q');
  assert.deepEqual(
    mock.requests.map(({ route }) => route),
    ['chat', 'chat', 'fiber', 'fiber', 'chat', 'chat'],
  );
  for (const index of [0, 2]) assert.ok(mock.requests[index + 1]!.time - mock.requests[index]!.time >= 990);
  assert.equal(mock.formulas.envelopes.length, 1);
});

test('a wait past the deadline, or for tomorrow, fails at once and names the direct search', async (t) => {
  const { mock, fail } = await setUp(t);
  mock.next('chat', rateLimit('max RPM: 200', 600), rateLimit('TPD rate limit', 1));
  assert.match(await fail('search', 'q'), /^rate_limited: .*600 s.*searchMode: rest/);
  assert.match(await fail('search', 'q'), /^rate_limited: .*daily.*searchMode: rest/);
  assert.equal(mock.requests.length, 2);
});

test('of four searches at once on the lowest tier, one finishes and three fail unbilled', async (t) => {
  const { mock, home, start } = await setUp(t);
  mock.lowestTier = true;
  const first = mock.hold('chat');
  const searches = ['a', 'b', 'c', 'd'].map((query) => start('search', query, '--search-timeout-ms', '30000').done);
  await first.reached;
  await lowestTierLearnt(home);
  first.release();
  const refused = (await Promise.all(searches)).filter(({ code }) => code !== 0);
  assert.equal(refused.length, 3);
  for (const { err } of refused)
    assert.match(err, /^rate_limited: .*not billed.*3 requests a minute.*searchMode: rest/);
  assert.equal(mock.formulas.envelopes.length, 1);
  assert.equal(mock.sent('chat').length, 3);
});

test('while the tier is unknown, a search does not slip in between the requests of another', async (t) => {
  const { mock, start, fail } = await setUp(t);
  const searching = mock.hold('fiber');
  const first = start('search', 'a');
  await searching.reached;
  assert.match(await fail('search', 'b', '--search-timeout-ms', '500'), /^(rate_limited|timeout): .*searchMode: rest/);
  assert.equal(mock.sent('chat').length, 1);
  searching.release();
  assert.equal((await first.done).code, 0);
});

test('on the lowest tier the third request is made the last', async (t) => {
  const { mock, succeed } = await setUp(t);
  mock.next('chat', rateLimit('max concurrency: 1', 0));
  mock.chat.script.push(SEARCH, SEARCH);
  assert.match(
    await succeed('search', 'q', '--search-timeout-ms', '30000'),
    /rate limit left no time for another round/,
  );
  assert.equal(mock.sent('chat').at(-1)!.tool_choice, 'none');
});

test('on a higher tier four searches run side by side', async (t) => {
  const { mock, succeed } = await setUp(t);
  const asking = [mock.hold('chat'), mock.hold('chat')];
  const fibers = Array.from({ length: 4 }, () => mock.hold('fiber'));
  const searches = ['a', 'b', 'c', 'd'].map((query) => succeed('search', query));
  for (const holds of [asking, fibers]) {
    await Promise.all(holds.map((hold) => hold.reached));
    // The queue sees an overlap only if it lasts for a tick of its clock.
    const reached = Date.now();
    await until('the clock to move on', () => Date.now() > reached);
    holds.forEach((hold) => hold.release());
  }
  for (const output of await Promise.all(searches)) assert.match(output, /search calls 1, model calls 2/);
});

test('a killed search frees its turn, and an interrupted one sends nothing more', async (t) => {
  const { mock, start, succeed } = await setUp(t);
  for (const signal of ['SIGKILL', 'SIGKILL', 'SIGINT'] as const) {
    const hold = mock.hold('chat');
    const { child, done } = start('search', 'q');
    await hold.reached;
    child.kill(signal);
    assert.match((await done).err, signal === 'SIGINT' ? /^cancelled: / : /^$/);
  }
  assert.equal(mock.sent('fiber').length, 0);
  await succeed('search', 'q');
});

test('the direct search gives structured sources and uses no model', async (t) => {
  const { mock, json } = await setUp(t);
  const reset = Math.ceil(Date.now() / 1000) + 1;
  mock.next('rest', failure(429, 'rate_limited', 'slow down', { 'x-ratelimit-reset': String(reset) }));
  mock.next('rest', failure(502, 'upstream_failed', 'no upstream'));
  assert.deepEqual(await json('search', 'moon', '--search-mode', 'rest'), {
    content: "Results of Kimi's direct search: 2.",
    sources: [
      { url: 'https://news.example/1', title: 'On moon', snippet: 'Two lines', publishedAt: '2026-09-01' },
      { url: 'https://other.example/2', title: 'other.example' },
    ],
    truncated: false,
    usage: { searchCalls: 1, modelCalls: 0, inputTokens: 0, outputTokens: 0 },
  });
  assert.deepEqual(
    mock.requests.map(({ route }) => route),
    ['rest', 'rest', 'rest'],
  );
  assert.ok(mock.requests[1]!.time >= reset * 1000 - 10);
});
