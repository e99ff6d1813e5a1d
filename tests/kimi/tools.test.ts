import assert from 'node:assert/strict';
import { symlink, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { failure, fiber, KEY } from './mock/index.ts';
import { SALES, setUp, startMock, SUM_OF_SALES } from './support.ts';

const excel = (more: object = {}) => ['call', 'kimi_excel', JSON.stringify({ ...SUM_OF_SALES, ...more })];

test('verify runs every tool and both searches, only when asked to, and can fail', async (t) => {
  const { mock, start, succeed, fail } = await setUp(t);
  assert.equal((await start('verify').done).code, 2);
  assert.equal(mock.requests.length, 0);
  assert.match(await succeed('verify', '--live'), /All 15 checks passed\.$/);
  assert.equal(new Set(mock.sent('fiber').map(({ name }) => name)).size, 11);
  mock.next('fiber', fiber({ output: '99 °C' }));
  assert.match(await fail('verify', '--live'), /1 of 15 checks failed\.\nkimi_convert: Expected "22.2"/);
});

test('the table is listed without a key, and compared with one', async (t) => {
  const { mock, env, json, succeed } = await setUp(t);
  const news = async () =>
    (await json('tools')).formulas.filter(({ standing }: { standing: string }) => !/same|absent/.test(standing));
  assert.deepEqual(await news(), []);
  const { offered } = mock.formulas;
  delete offered.mew;
  delete offered.excel!.head;
  offered.quickjs = { run: 'code*' };
  offered.fetch = { fetch: 'url* max_length start_index*:integer proxy' };
  assert.deepEqual(await news(), [
    { formula: 'excel', standing: 'changed', differences: ['function excel.head is gone'] },
    {
      formula: 'fetch',
      standing: 'changed',
      differences: [
        'parameter max_length of fetch has another type',
        'parameter proxy of fetch is new',
        'parameter raw of fetch is gone',
        'parameter start_index of fetch is now required',
      ],
    },
    { formula: 'mew', standing: 'gone', differences: [] },
    { formula: 'quickjs', standing: 'new', differences: ['function run is new'] },
  ]);
  delete env.MOONSHOTAI_CN_API_KEY;
  const listing = await succeed('tools');
  assert.equal(listing.match(/^kimi_\w+\(/gm)?.length, 10);
  assert.match(listing, /Not compared with the service/);
});

test('bad arguments and settings are refused before anything is sent', async (t) => {
  const { mock, fail } = await setUp(t);
  const cases: [string[], RegExp][] = [
    [['call', 'kimi_quickjs'], /No tool is named.*kimi_convert/],
    [['call', 'kimi_date', '{'], /not JSON/],
    [['call', 'kimi_date', '[]'], /a JSON object is needed/],
    [['call', 'kimi_date', '{}'], /operation is required/],
    [['call', 'kimi_date', '{"operation":"now"}'], /operation must be one of time, /],
    [['call', 'kimi_mew', '{"mod":"happy"}'], /"mod" is not one of mood/],
    [['call', 'kimi_random_choice', '{"candidates":[1]}'], /a list, each item a string/],
    [['call', 'kimi_fetch', '{"url":"u","max_length":0}'], /from 1 to 999999/],
    [excel({ file: null }), /exactly one of file and arguments.file_id/],
    [excel({ arguments: { file_id: 'file_1' } }), /exactly one of/],
    [['search', ' '], /query must have/],
    [['search', 'q', '--search-max-rounds', 'many'], /searchMaxRounds must be a whole number from 1 to 100/],
  ];
  for (const [words, expected] of cases) {
    assert.match(await fail(...words), new RegExp(`^invalid_value: .*${expected.source}`));
  }
  assert.equal(mock.requests.length, 0);
});

test('each failure of a call names its cause, and only a fault is tried again', async (t) => {
  const { mock, fail, succeed, json } = await setUp(t);
  const cases = [
    [failure(429, 'exceeded_current_quota_error', 'suspended'), /^balance_empty: .*Top it up/],
    [failure(404, 'resource_not_found_error', 'formula not found'), /^unknown_formula: .*kimi tools/],
    [fiber({}, { status: 'failed', error: { message: 'out of yarn' } }), /^fiber_failed: .*out of yarn/],
    [{ ...fiber({ error: 'out of yarn' }, { status: 'failed' }), status: 500 }, /^fiber_failed: .*out of yarn/],
    [fiber({ output: '', error: 'out of yarn' }), /^fiber_failed: .*out of yarn/],
    [fiber({ output: 'ERROR: no cat' }), /^tool_failed: .*no cat/],
    [fiber({ encrypted_output: 'x' }), /^tool_failed: .*encrypted/],
    [fiber({}), /^bad_reply: /],
    [{ body: '<html>Sign in to the Wi-Fi</html>' }, /^bad_reply: .*not JSON.*Wi-Fi.*baseURL/],
    [failure(400, 'invalid_request_error', `bad header Bearer ${KEY}`), /^request_refused: .*Bearer \[key\]/],
  ] as const;
  for (const [reply, expected] of cases) {
    mock.next('fiber', reply);
    const error = await fail('call', 'kimi_mew');
    assert.match(error, expected);
    assert.doesNotMatch(error, /ak-private/);
  }
  assert.equal(mock.requests.length, cases.length);
  mock.next('fiber', failure(500, 'server_error', 'oops'));
  assert.match(await succeed('call', 'mew', '{"mood":null}'), /喵/);
  mock.hold('fiber');
  const { error } = await json('call', 'kimi_mew', '--tools-timeout-ms', '200');
  assert.deepEqual([error.code, error.hint], ['timeout', 'Try again, or raise toolsTimeoutMs.']);
});

test('decoded text is a result whatever it says, and cannot drive the terminal', async (t) => {
  const { succeed, json } = await setUp(t);
  const words = ['call', 'kimi_base64_decode', JSON.stringify({ data: btoa('ERROR: \x1b[2J') })];
  assert.equal(await succeed(...words), 'ERROR: \\u{1b}[2J');
  assert.deepEqual(await json(...words), { text: 'ERROR: \x1b[2J' });
});

test('the key is found where the settings say, and goes only to the base', async (t) => {
  const { mock, env, fail, succeed } = await setUp(t);
  const elsewhere = await startMock(t);
  delete env.MOONSHOTAI_CN_API_KEY;
  assert.match(await fail('search', 'q'), /^missing_key: .*MOONSHOTAI_CN_API_KEY or MOONSHOT_API_KEY/);
  env.MOONSHOT_API_KEY = `${KEY}\r\n`;
  env.http_proxy = env.ALL_PROXY = new URL(elsewhere.base).origin;
  await succeed('call', 'kimi_mew');
  assert.match(await fail('call', 'kimi_mew', '--api-key-env', 'MINE'), /^missing_key: .* in MINE\./);
  mock.next('fiber', { status: 307, headers: { location: `${elsewhere.base}/tools/search` } });
  assert.match(await fail('call', 'kimi_mew'), /redirect/);
  assert.equal(elsewhere.requests.length, 0);
  elsewhere.key = 'sk-of-the-other-region';
  for (const mode of ['formula', 'rest']) {
    const error = await fail('search', 'q', '--search-mode', mode, '--base-url', `${elsewhere.base}/`);
    assert.match(error, /^key_rejected: .*region.*api\.moonshot\.ai/);
  }
});

test('a local sheet is uploaded, and removed however the call ends', async (t) => {
  const { mock, succeed, fail, start } = await setUp(t);
  assert.equal(await succeed(...excel()), '42');
  assert.deepEqual(mock.sent('upload'), [{ purpose: 'file-extract', filename: 'sales.csv', text: SALES }]);
  assert.match(await fail(...excel({ arguments: { column: 'lost' } })), /^tool_failed: .*no column lost/);
  for (const route of ['fiber', 'upload'] as const) {
    const hold = mock.hold(route);
    const { child, done } = start(...excel());
    await hold.reached;
    child.kill('SIGTERM');
    if (route === 'upload') hold.release();
    await done;
  }
  assert.deepEqual([mock.sent('remove').length, mock.formulas.files.size], [4, 0]);
  mock.next('remove', failure(403, 'permission_denied_error', 'no'));
  assert.match(await succeed(...excel()), /^42\n\nWarning: the upload "file_\d+" could not be removed/);
});

test('a file given by its ID is used and left alone', async (t) => {
  const { mock, succeed, fail } = await setUp(t);
  mock.formulas.files.set('file_mine', SALES);
  const byId = (file_id: string) => excel({ file: null, arguments: { file_id, column: 'sold' } });
  assert.equal(await succeed(...byId('file_mine')), '42');
  assert.match(await fail(...byId('old')), /^tool_failed: .*starts with file_/);
  assert.equal(mock.formulas.files.size, 1);
});

test('only a spreadsheet under the working folder is uploaded', async (t) => {
  const { mock, project, fail, succeed } = await setUp(t);
  for (const name of ['../outside.csv', '.hidden.csv', 'key.pem', 'huge.csv', '销售 1.CSV']) {
    await writeFile(join(project, name), SALES);
  }
  await truncate(join(project, 'huge.csv'), 101 << 20);
  await symlink('../outside.csv', join(project, 'link.csv'));
  for (const file of ['../outside.csv', 'link.csv', '.hidden.csv']) {
    assert.match(await fail(...excel({ file })), /^permission_denied: /);
  }
  for (const file of ['key.pem', 'huge.csv', 'absent.csv'])
    assert.match(await fail(...excel({ file })), /^invalid_value: /);
  assert.equal(mock.requests.length, 0);
  assert.equal(await succeed(...excel({ file: '销售 1.CSV' })), '42');
});
