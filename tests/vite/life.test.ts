// A dev page across navigations, reloads, restarts and its end.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { BINARY, until } from '../support/bridge.ts';
import {
  cli,
  click,
  env,
  holds,
  makeProject,
  NEXT_UPDATE,
  offered,
  openOffered,
  startAgent,
  startBrowser,
} from './support.ts';

await writeFile(join(env.DSH_BRIDGE_HOME, 'binary'), BINARY);
const browser = await startBrowser();
const project = await makeProject('plain', { config: "appType: 'mpa'" });
await project.start();

async function attached(t: TestContext) {
  const { tab, id } = await openOffered(browser, project.origin);
  const agent = await startAgent();
  t.after(async () => {
    await Promise.all([tab.close(), agent.close()]);
    await until('the page to go', async () => (await offered(project.origin)).length === 0);
  });
  await agent.ok('observe', { page: id });
  return { tab, agent };
}

test('plain HTML has source lines, for its elements and its inline scripts', async (t) => {
  const { agent } = await attached(t);
  holds(await agent.ok('inspect', { selector: '#fail' }), await project.placeOf('index.html', 'id="fail"'));
  holds(await agent.ok('act', click('Fail')), await project.placeOf('index.html', 'inline failure'));
});

test('the next document answers a navigation, and a click that leads to one', async (t) => {
  const { agent } = await attached(t);
  holds(
    await agent.ok('act', click('Second', 'link')),
    'click link "Second"',
    'heading "Second page"',
    'logged while parsing',
  );
  holds(await agent.ok('navigate', { history: 'back' }), 'heading "Home"');
  holds(await agent.ok('navigate', { history: 'forward' }), 'heading "Second page"');
  holds(await agent.ok('navigate', { url: `${project.origin}/` }), 'heading "Home"');
  holds(await agent.ok('navigate', { url: `${project.origin}/#end` }), '/#end');
  holds(await agent.ok('navigate', { reload: true }), 'heading "Home"');
});

test('an error is not lost when its action ends the document', async (t) => {
  const { tab, agent } = await attached(t);
  await tab.locator('#fail').evaluate((button) => button.addEventListener('click', () => location.reload()));
  holds(await agent.ok('act', click('Fail')), '(previous page)', 'inline failure');
  holds(await agent.ok('console'), 'inline failure');
});

test('a move that would lose the page is refused before it happens', async (t) => {
  const { tab, agent } = await attached(t);
  const other = project.origin.replace('127.0.0.1', 'localhost');
  await tab.evaluate((href) => (document.links[1]!.href = href), other);
  await agent.fails('permission_denied', 'navigate', { url: other });
  await agent.fails('permission_denied', 'act', click('Elsewhere', 'link'));
  await agent.fails('permission_denied', 'navigate', { history: 'back' });
  await agent.fails('navigation_failed', 'navigate', { url: `${project.origin}/missing.html` });
  assert.equal(tab.url(), `${project.origin}/`);
});

test('what a page cannot do is unsupported, and its input is marked', async (t) => {
  const { agent } = await attached(t);
  await agent.fails('unsupported_operation', 'screenshot');
  await agent.fails('unsupported_operation', 'network');
  holds(await agent.ok('act', { action: { kind: 'hover', selector: '#fail' } }), 'synthetic');
});

test('an update that throws, or imports nothing that exists, is not applied', async (t) => {
  const { agent } = await attached(t);
  const original = await project.read('label.js');
  await project.write('label.js', `throw new Error('bad edit');\n${original}`);
  holds(await agent.fails('build_failed', 'wait', NEXT_UPDATE), 'bad edit');
  await project.write('label.js', `import './absent.js';\n${original}`);
  holds(await agent.fails('build_failed', 'wait', NEXT_UPDATE), 'label.js:1', 'absent.js');
  holds(await agent.ok('navigate', { reload: true }), 'label.js:1');
  await project.write('label.js', `console.warn('new code runs');\n${original.replace('First', 'Mended')}`);
  holds(await agent.ok('wait', NEXT_UPDATE), 'new code runs');
  const view = await agent.ok('observe');
  holds(view, 'Mended label');
  assert.doesNotMatch(view, /label\.js/);
});

test('a grant and a wait survive reloads, and a restart of the dev server', async (t) => {
  const { tab, agent } = await attached(t);
  const waiting = agent.ok('wait', { condition: { kind: 'text', text: 'Edited' }, timeoutMs: 30_000 });
  await tab.reload();
  await tab.reload();
  await project.edit('index.html', '<p id', '<p>Edited</p><p id');
  await waiting;
  await project.stop();
  await agent.fails('target_disconnected', 'observe');
  await Promise.all([tab.waitForEvent('load'), project.start()]);
  holds(await agent.ok('observe'), 'page_1', 'Edited');
  await project.edit('vite.config.js', 'export', '\nexport');
  holds(await agent.ok('wait', NEXT_UPDATE), 'page_1', 'Edited');
});

test('a copy of the tab is another page, and the page stores nothing', async (t) => {
  const { tab, agent } = await attached(t);
  await agent.ok('navigate', { reload: true });
  assert.equal(await tab.evaluate(() => sessionStorage.length + localStorage.length), 0);
  // Like Duplicate, `open` copies sessionStorage.
  const [copy] = await Promise.all([tab.waitForEvent('popup'), tab.evaluate(() => void open('/second.html'))]);
  await until('both pages', async () => (await offered(project.origin)).length === 2);
  holds(await agent.ok('observe'), 'heading "Home"');
  await copy.close();
});

test('the grant ends when the tab closes, or the person leaves the origin', async (t) => {
  const closed = await attached(t);
  await closed.tab.close();
  await until('the page to go', async () => (await offered(project.origin)).length === 0);
  await closed.agent.fails('tab_closed', 'observe');
  const left = await attached(t);
  await left.tab.goto('about:blank');
  await left.tab.goto(project.origin);
  await left.agent.fails('grant_expired', 'observe', { page: 'page_1' });
  // The first tab's clean-up runs first, and waits for every page to go.
  await left.tab.close();
});

test('a tab that crashes, or closes while it connects, is not left on offer', async (t) => {
  const { tab, agent } = await attached(t);
  await Promise.all([tab.waitForEvent('crash'), tab.goto('chrome://crash').catch(() => {})]);
  await until('the page to go', async () => (await offered(project.origin)).length === 0);
  await agent.fails('tab_closed', 'observe');
  const tabs = await Promise.all([1, 2, 3, 4].map(() => browser.newPage()));
  await Promise.all(tabs.map((tab) => tab.goto(project.origin).then(() => tab.close())));
  await until('the pages to go', async () => (await offered(project.origin)).length === 0);
});

test('a page with no grant loads no engine and does no work', async () => {
  const tab = await browser.newPage();
  const scripts: string[] = [];
  tab.on('request', (request) => scripts.push(request.url()));
  await tab.clock.install();
  const greeted = new Promise<void>((resolve) =>
    tab.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => payload.includes('"agents"') && resolve()),
    ),
  );
  await Promise.all([tab.goto(project.origin), greeted]);
  await tab.clock.runFor(1000);
  const session = await browser.newCDPSession(tab);
  await session.send('Profiler.enable');
  await session.send('Profiler.startPreciseCoverage', { callCount: true });
  async function hasRun() {
    const { result } = await session.send('Profiler.takePreciseCoverage');
    const ours = result.filter(({ url }) => url.includes('dsh-bridge')).flatMap(({ functions }) => functions);
    return ours.some(({ ranges }) => ranges[0]!.count > 0);
  }
  await tab.evaluate(() => document.body.append('changed'));
  await tab.clock.runFor(120_000);
  assert.equal(await hasRun(), false);
  await tab.evaluate(() => console.log('kept'));
  assert.equal(await hasRun(), true);
  assert.ok(scripts.every((url) => url.startsWith(project.origin) && !url.includes('engine')));
  assert.equal(await tab.locator('dsh-bridge-ui').count(), 0);
  await tab.close();
});

test('a stopped host stays stopped, and the page joins the next one', async () => {
  const { id } = await openOffered(browser, project.origin);
  await cli('stop');
  await cli('serve', '--detach');
  assert.notEqual(await until('the new offer', async () => (await offered(project.origin))[0]), id);
});
