// The loop through the real DSH, embedded in the page that it works on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDsh, toolResults, type Reply } from '../support/dsh/index.ts';
import { BINARY, until } from '../support/bridge.ts';
import { atEnd, click, env, holds, makeProject, NEXT_UPDATE, run, startBrowser, status } from './support.ts';

const dsh = await startDsh({
  env: { DSH_BRIDGE_HOME: env.DSH_BRIDGE_HOME, DSH_BRIDGE_PORT: '0' },
  prepare: async (installation) => void (await run(BINARY, ['setup', 'dsh'], { env: installation.env })),
});
atEnd(() => dsh.stop());
await dsh.createSession();
const browser = await startBrowser();
const use = (tool: string, input: object = {}): Reply => ({ calls: [{ name: `browser_${tool}`, arguments: input }] });

// The app on `localhost` needs DSH framed under another name than `dshOrigin`'s.
for (const [app, file, name] of [
  ['react', 'src/Cart.tsx', '127.0.0.1'],
  ['vue', 'src/Cart.vue', 'localhost'],
] as const) {
  test(`DSH finds and mends a fault in a ${app} app on ${name}, for one prompt`, async (t) => {
    const project = await makeProject(app, { options: { dshOrigin: dsh.origin } });
    await project.start();
    const tab = await browser.newPage();
    t.after(() => Promise.all([tab.close(), project.stop()]));
    await tab.goto(dsh.launchUrl.replace('127.0.0.1', name));
    await tab.goto(`${project.origin.replace('127.0.0.1', name)}/?dsh=1`);
    await tab.getByText('Nothing ordered').waitFor();

    const chat = tab.getByTitle('DSH Web').contentFrame();
    await tab.addLocatorHandler(chat.getByRole('button', { name: 'Continue' }), (welcome) => welcome.click());
    await chat.locator('[data-dsh-bridge="attach"]', { hasText: 'dev page' }).click();
    await chat.locator('[data-composer-chip]').waitFor();
    const before = dsh.model.requests.length;
    dsh.model.script(
      use('observe'),
      use('act', click('Order')),
      async () => (await project.edit(file, 'itemz', 'items'), use('wait', NEXT_UPDATE)),
      use('act', click('Order')),
      { text: `Mended the ${app} app.` },
    );
    await chat.locator('[data-composer-input]').press('Enter');
    await chat.getByText(`Mended the ${app} app.`).first().waitFor();

    const [observed, failed, waited, verified] = dsh.model.requests.slice(before).flatMap(toolResults);
    holds(observed!, 'button "Order"');
    holds(failed!, 'TypeError', await project.placeOf(file, 'items.length'));
    holds(waited!, 'done: wait', 'generation');
    holds(verified!, 'Ordered 2');
    await until('the grant to end', async () => (await status()).grants === 0);
    assert.equal(await tab.getByRole('alert').count(), 0);
  });
}
