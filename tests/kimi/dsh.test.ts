// The plugin inside the real DSH.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test, type TestContext } from 'node:test';
import { chromium } from 'playwright-core';
import bundle from '../../host/dsh-kimi/bundle.ts';
import { type Dsh, type ModelRequest, startDsh, toolNames, toolResults } from '../support/dsh/index.ts';
import { installDsh } from '../support/dsh/install.ts';
import { KEY, MockKimi } from './mock/index.ts';
import { BINARY } from '../support/bridge.ts';
import { lowestTierLearnt, SALES, startMock, SUM_OF_SALES } from './support.ts';

let dsh: Dsh;
let scratch: string;
let home: string;
let deadEnd: MockKimi;

before(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'kimi-dsh-'));
  home = join(scratch, 'state');
  const plugin = join(scratch, 'plugin');
  await mkdir(plugin);
  await bundle(plugin);
  await writeFile(join(plugin, 'bridge.json'), JSON.stringify({ binary: BINARY, home }));
  await installDsh();
  // As a proxy it lets nothing through, so not even a broken plugin could reach the real service.
  deadEnd = await new MockKimi().start();
  const proxy = new URL(deadEnd.base).origin;
  for (const name of Object.keys(process.env)) if (/^(MOONSHOT|KIMI_)|_proxy$/i.test(name)) delete process.env[name];
  dsh = await startDsh({
    plugins: [plugin],
    env: { HTTPS_PROXY: proxy, FROM_THE_SHELL: 'sk-from-the-shell' },
    prepare: ({ project }) => writeFile(join(project, 'sales.csv'), SALES),
  });
  await dsh.rpc('credentials/set', { ref: 'MOONSHOTAI_CN_API_KEY', value: KEY });
});

after(async () => {
  await dsh?.stop();
  await deadEnd.stop();
  await rm(scratch, { recursive: true, force: true });
});

const configure = (patch: object) => dsh.rpc('settings/update', { ns: 'kimi-formula', patch });

/** Points the running plugin at a fresh mock, with the given settings until the test ends. */
async function useMock(t: TestContext, settings: object = {}): Promise<MockKimi> {
  const mock = await startMock(t);
  // A mock may get the port of an earlier one, and must not inherit its rate limit.
  await rm(home, { recursive: true, force: true });
  await configure({ baseURL: mock.base, ...settings });
  const ops = Object.keys(settings).map((name) => ({ op: 'unset', path: [name] }));
  if (ops.length > 0) t.after(() => dsh.rpc('settings/mutate', { ns: 'kimi-formula', ops }));
  return mock;
}

async function prompt(): Promise<string> {
  const sessionId = await dsh.createSession();
  const content = [{ type: 'text', text: 'Go.' }];
  await dsh.rpc('session/prompt', { request: { requestId: crypto.randomUUID(), sessionId, mode: 'queue', content } });
  return sessionId;
}

/** Has the model call a tool, and gives its next request. */
async function afterCall(name: string, input: object): Promise<ModelRequest> {
  const gate = dsh.model.gate(crypto.randomUUID());
  gate.release();
  dsh.model.script({ calls: [{ name, arguments: input }] }, { text: 'ok', gate });
  await prompt();
  return gate.reached;
}

const call = async (name: string, input: object) => toolResults(await afterCall(name, input)).join('\n');

test("the key comes from DSH's credentials, then the environment, without a restart", async (t) => {
  const mock = await useMock(t, { apiKeyEnv: 'SAVED_LATER' });
  assert.match(await call('web_search', { queries: ['a', 'b'] }), /^Error: missing_key: .*Models page/);
  await dsh.rpc('credentials/set', { ref: 'SAVED_LATER', value: KEY });
  assert.equal(await call('kimi_date', { operation: 'between', date1: '2026-01-01', date2: '2026-08-13' }), '224 days');
  mock.key = 'sk-from-the-shell';
  await configure({ apiKeyEnv: 'FROM_THE_SHELL' });
  assert.match(await call('kimi_mew', {}), /喵/);
});

test('web_search goes through Kimi, in either mode', async (t) => {
  await useMock(t, { searchMode: 'formula' });
  const answer = await call('web_search', { queries: ['moon'] });
  assert.match(answer, /About moon.*search calls 1, model calls 2.*- \[Page\]\(https:\/\/news.example\/moon\)/s);
  await configure({ searchMode: 'rest' });
  assert.match(
    await call('web_search', { queries: ['moon'] }),
    /\[On moon\]\(https:\/\/news.example\/1\) — Two lines \(2026-09-01\)/,
  );
});

test('on the lowest tier, the one paid answer survives the three refused queries', async (t) => {
  const mock = await useMock(t, { searchTimeoutMs: 30_000 });
  mock.lowestTier = true;
  const first = mock.hold('chat');
  const result = call('web_search', { queries: ['a', 'b', 'c', 'd'] });
  await first.reached;
  await lowestTierLearnt(home);
  first.release();
  assert.equal((await result).match(/not billed.*searchMode: rest/g)?.length, 3);
  assert.match(await result, /About [a-d]: /);
  assert.equal(mock.formulas.envelopes.length, 1);
});

test("kimi_excel reads the conversation's folder, and Stop ends the call and removes the upload", async (t) => {
  const mock = await useMock(t);
  assert.equal(await call('kimi_excel', SUM_OF_SALES), '42');
  assert.match(await call('kimi_excel', { function: 'mean' }), /^Error: invalid_value: /);
  const [running, removing] = [mock.hold('fiber'), mock.hold('remove')];
  dsh.model.script({ calls: [{ name: 'kimi_excel', arguments: SUM_OF_SALES }] });
  const sessionId = await prompt();
  await running.reached;
  await dsh.rpc('session/cancel', { request: { sessionId } });
  await Promise.all([running.closed, removing.reached]);
  removing.release();
  assert.equal(mock.formulas.files.size, 0);
});

test('the search and the tools can be turned off and on while DSH runs', async (t) => {
  await useMock(t, { searchProvider: false, formulaTools: false });
  const kimiTools = (request: ModelRequest) => toolNames(request).filter((name) => name.startsWith('kimi_')).length;
  const off = await afterCall('web_search', { queries: ['moon'] });
  assert.match(toolResults(off).join(), /"kimi-official" is not registered/);
  await configure({ searchProvider: true, formulaTools: true });
  const on = await afterCall('web_search', { queries: ['moon'] });
  assert.match(toolResults(on).join(), /About moon/);
  assert.deepEqual([kimiTools(off), kimiTools(on)], [0, 10]);
});

test("settings saved on the plugin's page apply to the next call", async (t) => {
  const mock = await useMock(t, { searchModel: 'kimi-k3', searchMaxTokens: 8192 });
  mock.key = 'sk-typed-into-the-page';
  const browser = await chromium.launch({ executablePath: process.env.DSH_BRIDGE_BROWSER ?? '/usr/bin/chromium' });
  t.after(() => browser.close());
  const page = await browser.newPage({ locale: 'en-US' });
  page.setDefaultTimeout(90_000);
  await page.goto(dsh.launchUrl);
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByRole('button', { name: 'Plugins' }).click();
  await page.getByText('dsh-kimi').first().click();
  const form = page.getByRole('form', { name: 'Kimi settings' });
  await form.getByLabel('apiKey', { exact: true }).fill(mock.key);
  await form.getByLabel('searchModel').fill('kimi-k3.1-pro');
  await form.getByLabel('searchMaxTokens').fill('16000');
  await form.getByRole('button', { name: 'Save' }).click();
  await form.getByText('Saved. It applies').waitFor();
  assert.match(await call('web_search', { queries: ['moon'] }), /About moon/);
  const { model, max_completion_tokens } = mock.sent('chat')[0]!;
  assert.deepEqual([model, max_completion_tokens], ['kimi-k3.1-pro', 16000]);
  assert.ok(!JSON.stringify(await dsh.rpc('settings/describe')).includes(mock.key));

  await form.getByRole('button', { name: 'Remove apiKey' }).click();
  await form.getByText('No apiKey is saved now.').waitFor();
  mock.key = KEY;
  assert.match(await call('kimi_mew', {}), /喵/);
});

test("a project's .env cannot choose where the key goes", async (t) => {
  const [users, projects] = [await startMock(t), await startMock(t)];
  await dsh.rpc('settings/mutate', { ns: 'kimi-formula', ops: [{ op: 'unset', path: ['baseURL'] }] });
  await writeFile(join(dsh.home, '.env'), `KIMI_FORMULA_BASE_URL=${users.base}\n`);
  await writeFile(join(dsh.project, '.env'), `KIMI_FORMULA_BASE_URL=${projects.base}\n`);
  await dsh.restart();
  assert.match(await call('kimi_mew', {}), /喵/);
  assert.deepEqual([users.requests.length, projects.requests.length], [1, 0]);
});
