import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import { BINARY, until } from '../support/bridge.ts';
import { KEY, MockKimi } from './mock/index.ts';

export const SALES = 'fruit,sold\napple,30\npear,12\n';
export const SUM_OF_SALES = { function: 'sum', arguments: { column: 'sold' }, file: 'sales.csv' };

/** A mock that fails its test if any request broke the service's rules. */
export async function startMock(test: TestContext): Promise<MockKimi> {
  const mock = await new MockKimi().start();
  test.after(async () => {
    await mock.stop();
    assert.deepEqual(mock.violations, []);
  });
  return mock;
}

/** A user with a key, a project and a mock. Nothing is inherited, so a real key cannot take part. */
export async function setUp(test: TestContext) {
  const mock = await startMock(test);
  const scratch = await mkdtemp(join(tmpdir(), 'kimi-'));
  test.after(() => rm(scratch, { recursive: true, force: true }));
  const [project, home] = [join(scratch, 'project'), join(scratch, 'state')];
  await mkdir(project);
  await writeFile(join(project, 'sales.csv'), SALES);
  const env: Record<string, string> = {
    HOME: scratch,
    DSH_BRIDGE_HOME: home,
    DSH_BRIDGE_PORT: '0',
    KIMI_FORMULA_BASE_URL: mock.base,
    MOONSHOTAI_CN_API_KEY: KEY,
  };
  const start = (...words: string[]) => {
    const child = spawn(BINARY, ['kimi', ...words], { cwd: project, env });
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
      ([out, err, [code]]) => {
        assert.ok(!(out + err).includes(KEY), 'the key was printed');
        return { out: out.trimEnd(), err: err.trimEnd(), code };
      },
    );
    return { child, done };
  };
  const succeed = async (...words: string[]) => {
    const { out, err, code } = await start(...words).done;
    assert.deepEqual([code, err], [0, '']);
    return out;
  };
  const fail = async (...words: string[]) => {
    const { err, code } = await start(...words).done;
    assert.equal(code, 1);
    return err;
  };
  const json = async (...words: string[]) => JSON.parse((await start(...words, '--json').done).out);
  return { mock, project, home, env, start, succeed, fail, json };
}

/** Waits until a refused search has told the others in `home` that the account is on the lowest tier. */
export function lowestTierLearnt(home: string) {
  return until('the tier to be learnt', async () => {
    const accounts = await readdir(join(home, 'kimi'));
    const ledgers = accounts.map((account) => readFile(join(home, 'kimi', account, 'ledger.json'), 'utf8'));
    return (await Promise.all(ledgers)).some((ledger) => ledger.includes('"per_minute":3'));
  });
}
