// Production builds: empty by default, dormant when injected, and granted only by the person.
import { connectAgent } from '@dsh-bridge/link';
import { findHost, openSocket } from '@dsh-bridge/link/node';
import assert from 'node:assert/strict';
import { readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { beforeEach, test, type TestContext } from 'node:test';
import { until } from '../support/bridge.ts';
import {
  agentRow,
  cli,
  click,
  env,
  holds,
  makeProject,
  offered,
  serve,
  startAgent,
  startBrowser,
  status,
} from './support.ts';

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };
let folder = '';
let policy = '';
const serveBuild = () =>
  serve(async (request, response) => {
    const path = new URL(request.url!, 'http://site').pathname.replace(/\/$/, '/index.html');
    const body = await readFile(join(folder, path)).catch(() => '');
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/html', 'content-security-policy': policy });
    response.end(body);
  });
const { port } = await serveBuild();
// A closed tab may stay on offer for a while, so each test has an origin of its own.
let site = '';
beforeEach(async () => void (site = `http://127.0.0.1:${(await serveBuild()).port}`));
const allowedSite = `http://allowed.test:${port}`;
await writeFile(join(env.DSH_BRIDGE_HOME, 'settings.json'), JSON.stringify({ viteAllowedOrigins: [allowedSite] }));
await cli('serve', '--detach');
const hostOrigin = `http://127.0.0.1:${(await status()).port}`;
const browser = await startBrowser(['--host-resolver-rules=MAP *.test 127.0.0.1']);
const project = await makeProject('plain');
await project.edit('label.js', 'document.', "import 'dsh-bridge-vite/client';\ndocument.");

async function build(name: string, bridge: object, panel = {}): Promise<string> {
  await project.configure({ options: { bridge: { hostOrigin, ...bridge }, panel } });
  await project.build();
  await rename(join(project.folder, 'dist'), join(project.folder, name));
  return join(project.folder, name);
}
const dormant = await build('dormant', { injectInBuild: true });

async function visit(t: TestContext, built: string, url: string) {
  folder = built;
  const tab = await browser.newPage();
  const local: string[] = [];
  tab.on('request', (request) => request.url().startsWith(new URL(url).origin) || local.push(request.url()));
  tab.on('websocket', (socket) => local.push(socket.url()));
  t.after(async () => {
    policy = '';
    await tab.close();
  });
  await tab.goto(url, { waitUntil: 'networkidle' });
  return { tab, local };
}

test('a build holds nothing of ours unless it is asked to', async () => {
  for (const [name, bridge] of Object.entries({
    usual: { autoConnectInBuild: true },
    off: { enabled: false, injectInBuild: true },
  })) {
    const built = await build(name, bridge);
    for (const file of (await readdir(built, { recursive: true })).filter(extname)) {
      assert.doesNotMatch(await readFile(join(built, file), 'utf8'), /dsh/i, file);
    }
  }
});

test('an injected build sleeps until the shortcut, and only the person grants it', async (t) => {
  const agent = await startAgent();
  await agent.fails('no_page', 'observe');
  const { tab, local } = await visit(t, dormant, site);
  assert.deepEqual(local, []);
  assert.equal(await tab.locator('dsh-bridge-ui, [data-dsh-source]').count(), 0);

  await tab.keyboard.press('Alt+Shift+D');
  const page = await until('the offer', async () => (await offered(site))[0]);
  await agent.fails('permission_denied', 'observe', { page });
  await agentRow(tab).getByRole('button', { name: 'Share' }).click();
  await tab.getByText('has this page').waitFor();
  holds(await agent.ok('navigate', { reload: true }), 'heading "Home"');
  holds(await agent.ok('act', click('Corner')), 'Corner clicked');
  await agent.fails('unsupported_operation', 'wait', { condition: { kind: 'generation' } });
  assert.equal(await tab.evaluate(() => localStorage.length + sessionStorage.length), 0);

  await tab.getByLabel('Always connect').check();
  const next = await visit(t, dormant, site);
  await until('the second offer', async () => (await offered(site)).length === 2);
  await tab.getByLabel('Always connect').uncheck();
  await next.tab.close();
});

test('lending the page to DSH waits for the person', async (t) => {
  const { port, token } = (await findHost({ home: env.DSH_BRIDGE_HOME }))!;
  const lender = await connectAgent({
    socket: openSocket(port, '/agent'),
    credentials: { secret: token, port },
    software: 'tests',
    agent: { info: { id: 'lender', kind: 'mcp', name: 'Lender <b>' } },
  });
  t.after(() => lender.close());
  const { tab } = await visit(t, dormant, `${site}/?dsh=1`);
  await tab.locator('.row', { hasText: 'Lender <b>' }).getByRole('button', { name: 'Share' }).click();
  await tab.getByText('has this page').waitFor();
  await tab.getByRole('button', { name: 'Close' }).click();
  const declined = assert.rejects(lender.request({ kind: 'lend', page: 'page_1' }), /permission_denied/);
  await tab.getByRole('button', { name: 'An agent is asking' }).click();
  await tab.getByRole('button', { name: 'Decline' }).click();
  await declined;
  const lending = lender.request({ kind: 'lend', page: 'page_1' });
  await tab.getByRole('button', { name: 'Allow' }).click();
  assert.equal((await lending).kind, 'ticket');
});

test('`visible` only asks whether the host is there; `autoConnectInBuild` connects', async (t) => {
  const { tab, local } = await visit(t, await build('visible', { injectInBuild: true }, { visible: true }), site);
  await tab.getByRole('button', { name: 'DSH' }).waitFor();
  assert.deepEqual(local, [`${hostOrigin}/health`]);
  const eager = await visit(t, await build('eager', { injectInBuild: true, autoConnectInBuild: true }), site);
  await until('the offer', async () => (await offered(site)).length === 1);
  assert.equal(await eager.tab.locator('dsh-bridge-ui').count(), 0);
  await eager.tab.close();
});

test('a site beyond loopback connects only if it is listed', async (t) => {
  const listed = await visit(t, dormant, `${allowedSite}/?dsh=1`);
  await listed.tab.getByText('Connected', { exact: true }).waitFor();
  const unlisted = await visit(t, dormant, `http://other.test:${port}/?dsh=1`);
  await unlisted.tab.getByText('viteAllowedOrigins').waitFor();
});

test("a policy that blocks the host or DSH's frame is named", async (t) => {
  policy = "default-src 'self' 'unsafe-inline' data:; require-trusted-types-for 'script'";
  const { tab } = await visit(t, dormant, `${site}/?dsh=1`);
  await tab.getByRole('alert').filter({ hasText: 'local_access_blocked' }).getByText('connect-src').waitFor();
  await tab.getByRole('alert').filter({ hasText: 'embedding_blocked' }).getByText('frame-src').waitFor();
});
