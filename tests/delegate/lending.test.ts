// `delegate --page`, with the real host, extension, DSH and plugin.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { after, before, it } from 'node:test';
import { type Dsh, startDsh, toolNames } from '../support/dsh/index.ts';
import { ROOT, run } from '../support/dsh/install.ts';
import { startOrdinaryBrowser } from '../support/ordinary-browser.ts';
import { BINARY, conversation, delegate, hostEnvironment, listen } from './support.ts';

const PAGE = `<title>Shop</title><button onclick="this.textContent = 'Paid'">Pay</button>`;
const PAY = '#call browser_act {"action":{"kind":"click","target":{"role":"button","name":"Pay"}}}';

let dsh: Dsh;
let url: string;

const bridge = (...words: string[]) =>
  run(BINARY, words, { env: { ...process.env, ...hostEnvironment(dsh) } }).then(
    ({ stdout }) => stdout,
    ({ stdout, stderr }) => `failed: ${stdout}${stderr}`,
  );

before(async () => {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(PAGE));
  url = `http://127.0.0.1:${await listen(site)}/`;
  const plugin = resolve(process.env.DSH_BRIDGE_BUNDLES ?? join(ROOT, 'generated/bundles'), 'dsh-plugin');
  dsh = await startDsh({
    plugins: [plugin],
    prepare: async (installation) => void Object.assign(installation.env, hostEnvironment(installation)),
  });
});

after(async () => {
  await bridge('stop');
  await dsh.stop();
});

it('lends a scratch page for one prompt, and has it back after any ending', async (test) => {
  const observe = () => bridge('observe', '--agent', 'lender');
  assert.match(await bridge('open', url, '--headless', '--agent', 'lender'), /button "Pay"/);
  test.after(() => bridge('close', '--agent', 'lender'));
  const lent = ['--page', 'page_1', '--agent', 'lender'];
  const { send, run: command } = await conversation(dsh);

  const stranger = await delegate(dsh, ['new', '--prompt', 'look', '--page', 'page_1']);
  assert.equal(stranger.code, 3);
  assert.equal((await delegate(dsh, ['list', '--json'])).total, 1);

  const sender = send(`#hold lent\n${PAY}`, ...lent);
  await dsh.model.gate('lent').reached;
  assert.match(await observe(), /^failed: permission_denied/);
  dsh.model.gate('lent').release();
  assert.match((await sender).text, /button "Paid"/);
  assert.match(await observe(), /button "Paid"/);
  await send('#say no page now');
  assert.ok(!toolNames(dsh.model.requests.at(-1)!).includes('browser_observe'));

  assert.equal((await send('#http 401', ...lent)).status, 'error');
  assert.match(await observe(), /button "Paid"/);
  assert.equal((await delegate(dsh, ['send', '--session', 'nope', '--prompt', 'look', ...lent])).code, 3);
  assert.match(await observe(), /button "Paid"/);

  assert.equal((await send('#hold unattended\n#call browser_observe', '--no-wait', ...lent)).status, 'sent');
  dsh.model.gate('unattended').release();
  assert.match((await command('wait')).text, /button "Paid"/);
  const deadline = Date.now() + 60_000;
  while ((await observe()).startsWith('failed')) assert.ok(Date.now() < deadline, 'the plugin gives the page back');
});

it("lends the person's tab only when they confirm", async (test) => {
  const browser = await startOrdinaryBrowser();
  test.after(() => browser.close());
  await browser.pair(hostEnvironment(dsh));
  const tab = await browser.openTab(url);
  await Promise.all([bridge('attach'), browser.answer('share', 'allow')]);
  const { send, prompts } = await conversation(dsh);

  const [refused] = await Promise.all([send(PAY, '--page', 'page_1'), browser.answer('lend', 'deny')]);
  assert.equal(refused.code, 3);
  assert.match(refused.stderr, /^permission_denied/);
  assert.deepEqual(await prompts(), []);

  await browser.panel.locator('[data-question]').waitFor({ state: 'detached' });
  const [allowed] = await Promise.all([send(PAY, '--page', 'page_1'), browser.answer('lend', 'allow')]);
  assert.equal(allowed.status, 'done');
  assert.equal(await tab.locator('button').textContent(), 'Paid');
  assert.match(await bridge('observe'), /button "Paid"/);
});
