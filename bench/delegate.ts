// Delegation's own cost, on the real DSH with a scripted model that answers at once.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { BINARY, environment } from '../tests/delegate/support.ts';
import { startDsh } from '../tests/support/dsh/index.ts';
import { run } from '../tests/support/dsh/install.ts';

const ROUNDS = 40;
const SHORT_TURNS = 20;

interface Logged {
  event: { type: string; time: number; data: { inserted?: { source: { rpcId?: string } }[] } };
}

const dsh = await startDsh();

async function timed(...words: string[]): Promise<{ ms: number; result: Record<string, unknown> }> {
  const started = performance.now();
  const { stdout } = await run(resolve(BINARY), ['delegate', ...words, '--json'], { env: environment(dsh) });
  return { ms: performance.now() - started, result: JSON.parse(stdout) };
}

/** From the prompt's entering DSH's inbox to the end of its turn, by DSH's own log. */
async function dshTime(sessionId: string, requestId: unknown): Promise<number> {
  const { asOfSeq } = await dsh.rpc<{ asOfSeq: number }>('session/projections', { request: { sessionId } });
  const request = { address: { kind: 'session', sessionId }, throughSeq: asOfSeq, maxMessages: 8 };
  const events = (await dsh.rpc<{ records: Logged[] }>('session/page', { request })).records.map(({ event }) => event);
  const queued = events.find(({ data }) => data.inserted?.[0]?.source.rpcId === requestId);
  const ended = events.findLast(({ type }) => type === 'turn/end');
  assert.ok(queued && ended);
  return ended.time - queued.time;
}

async function conversationOf(turns: number): Promise<string> {
  const sessionId = await dsh.createSession();
  for (let turn = 0; turn < turns; turn++) await timed('send', '--session', sessionId, '--prompt', `#say ${turn}`);
  return sessionId;
}

function summary(samples: number[]): Record<string, number> {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => Number(sorted[Math.floor(share * sorted.length)]?.toFixed(1));
  return { 'median ms': at(0.5), 'p90 ms': at(0.9) };
}

try {
  const samples: Record<string, number[]> = {};
  const record = (name: string, ms: number): number => (samples[name] ??= []).push(ms);
  const lengths = [SHORT_TURNS, SHORT_TURNS * 10];
  const histories = [await conversationOf(SHORT_TURNS), await conversationOf(SHORT_TURNS * 10)];
  const sessionId = await conversationOf(1);
  for (let round = 0; round < ROUNDS; round++) {
    const { ms, result } = await timed('send', '--session', sessionId, '--prompt', `#say answer ${round}`);
    assert.equal(result.text, `answer ${round}`);
    record('send: process start to exit', ms);
    record("send: less DSH's turn", ms - (await dshTime(sessionId, result.requestId)));
    for (const [index, history] of histories.entries()) {
      const read = await timed('messages', '--session', history, '--limit', '20');
      assert.equal(read.result.count, 20);
      record(`messages --limit 20, of ${lengths[index]} turns`, read.ms);
    }
  }
  console.table(Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, summary(values)])));
} finally {
  await dsh.stop();
}
