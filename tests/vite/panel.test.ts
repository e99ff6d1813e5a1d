// The panel on a dev page, and the client import.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentRow, cli, click, holds, makeProject, openOffered, serve, startAgent, startBrowser } from './support.ts';

await cli('serve', '--detach');
const browser = await startBrowser();
const project = await makeProject('plain');
await project.start();

test('the person shares, picks and stops; the agent neither sees nor operates the panel', async (t) => {
  const agent = await startAgent();
  await agent.fails('no_page', 'observe');
  const { tab } = await openOffered(browser, project.origin);
  t.after(() => Promise.all([tab.close(), agent.close()]));
  const panel = tab.getByRole('complementary', { name: 'DSH Bridge' });
  assert.equal(await panel.count(), 0);

  await tab.keyboard.press('Alt+Shift+D');
  await panel.getByText('dsh_unavailable').waitFor();
  const row = agentRow(tab);
  await row.getByRole('button', { name: 'Share' }).click();
  await row.getByText('has this page').waitFor();

  assert.doesNotMatch(await agent.ok('observe', { full: true }), /DSH|Stop|Pick/);
  await agent.fails('element_not_found', 'act', click('Stop'));
  holds(await agent.ok('act', click('Corner')), 'Corner clicked');
  await agent.ok('act', { action: { kind: 'press', key: 'Alt+Shift+D' } });
  await row.getByRole('button', { name: 'Stop' }).dispatchEvent('click');
  await agent.ok('navigate', { reload: true });

  await panel.getByRole('button', { name: 'Pick element' }).click();
  await tab.locator('dsh-bridge-ui[popover]').waitFor();
  await tab.locator('#fail').click({ force: true });
  const place = await project.placeOf('index.html', 'id="fail"');
  await panel.getByText(place).waitFor();
  const told = await agent.ok('console');
  assert.match(told, /button "Fail" \[e\d+\]/);
  holds(told, place);
  assert.doesNotMatch(told, /inline failure/);

  await row.getByRole('button', { name: 'Stop' }).click();
  await row.getByRole('button', { name: 'Share' }).waitFor();
  await agent.fails('grant_expired', 'observe', { page: 'page_1' });
});

test("DSH is framed under the page's own host name, and a frame that stays silent is explained", async (t) => {
  const { port } = await serve((_request, response) => response.writeHead(401).end('sign in'));
  const options = { dshOrigin: `http://localhost:${port}`, panel: { visible: true, queryParameter: 'agent' } };
  const other = await makeProject('plain', { options, config: "base: '/shop/'" });
  await other.start();
  const { tab } = await openOffered(browser, `${other.origin}/shop/?agent=1`);
  t.after(() => Promise.all([tab.close(), other.stop()]));
  assert.equal(await tab.getByTitle('DSH Web').getAttribute('src'), `http://127.0.0.1:${port}/`);
  await tab.getByText('embedding_blocked').waitFor();
  await tab.getByRole('link', { name: 'Open DSH in a new tab' }).waitFor();
  await tab.getByRole('button', { name: 'Close' }).click();
  await tab.getByRole('button', { name: 'DSH', exact: true }).waitFor();
});

test('the client import serves a server that writes its own HTML, with Vite as middleware', async (t) => {
  const own = await makeProject('plain', { options: { panel: { enabled: false } } });
  await own.edit('label.js', 'document.', "import 'dsh-bridge-vite/client';\ndocument.");
  await own.write(
    'server.js',
    `import { createServer } from 'node:http';
    import { createServer as createVite } from 'vite';
    const page = '<title>Own</title><p id="label"></p><script type="module" src="/label.js"></script>';
    const server = createServer((request, response) => vite.middlewares(request, response, () => response.end(page)));
    const vite = await createVite({ appType: 'custom', server: { middlewareMode: true, hmr: { server } } });
    server.listen(0, '127.0.0.1', () => console.log('127.0.0.1:' + server.address().port + '/'));`,
  );
  await own.start(['server.js']);
  const { tab, id } = await openOffered(browser, `${own.origin}/?dsh=1`);
  const agent = await startAgent();
  t.after(() => Promise.all([tab.close(), agent.close()]));
  holds(await agent.ok('observe', { page: id }), 'First label');
  assert.equal(await tab.locator('dsh-bridge-ui').count(), 0);
  await own.edit('label.js', 'First', 'Next');
  await agent.ok('wait', { condition: { kind: 'generation' }, timeoutMs: 30_000 });
  holds(await agent.ok('observe'), 'Next label');
});
