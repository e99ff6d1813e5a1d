import assert from 'node:assert/strict';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { ROOT } from '../support/bridge.ts';
import { newUser, serve, type User } from './user.ts';

const published = (shape: string) => readFileSync(join(ROOT, `docs/${shape}.schema.json`), 'utf8');
const validator = (shape: string) => new Ajv2020({ validateFormats: false }).compile(JSON.parse(published(shape)));
const isReport = validator('doctor');

/** DSH is looked for only on a port of the test's own. Most tests spare themselves the browser's start. */
async function patient(t: TestContext, variables: NodeJS.ProcessEnv = { DSH_BRIDGE_BROWSER: '/no/browser' }) {
  const port = await serve(t, (_, response) => response.end('not DSH'));
  return newUser(t, { DSH_BRIDGE_DISCOVERY_PORTS: String(port), ...variables });
}

/** Each link as `state: detail fix`. */
async function doctor(user: User): Promise<Record<string, string>> {
  const { code, out } = await user.bridge('doctor', '--json');
  const report: { ok: boolean; checks: Record<string, string>[] } = JSON.parse(out);
  assert.ok(isReport(JSON.parse(out)), JSON.stringify(isReport.errors));
  assert.equal(code, report.checks.some((check) => check.state === 'broken') ? 1 : 0);
  assert.equal(report.ok, code === 0);
  return Object.fromEntries(report.checks.map(({ link, state, detail, fix }) => [link, `${state}: ${detail} ${fix}`]));
}

test('the published schemas are fresh', async (t) => {
  const user = newUser(t);
  for (const shape of ['settings', 'doctor']) {
    const fix = `Run: dsh-bridge schema ${shape} > docs/${shape}.schema.json`;
    assert.equal((await user.bridge('schema', shape)).out, published(shape), fix);
  }
  const areSettings = validator('settings');
  assert.ok(areSettings({ $schema: 'x', port: 0, uploadOrigins: ['https://example.com'] }));
  assert.ok(!areSettings({ prot: 1 }) && !areSettings({ port: 65536 }));
});

test('the troubleshooting page covers every error code', () => {
  const page = readFileSync(join(ROOT, 'docs/troubleshooting.md'), 'utf8');
  const codes: { const: string }[] = JSON.parse(readFileSync(join(ROOT, 'schema/errors.json'), 'utf8')).$defs.ErrorCode
    .oneOf;
  assert.deepEqual(
    codes.map((code) => code.const).filter((code) => !page.includes(`\`${code}\``)),
    [],
  );
});

test('a fresh machine with a browser is well, and a pipe gets no colour', async (t) => {
  const user = await patient(t, {});
  const { code, out } = await user.bridge('doctor');
  assert.equal(code, 0, out);
  assert.equal(
    out
      .replace(user.home, '~')
      .replace(/dsh-bridge \S+, process \d+, port \d+/, 'HOST')
      .replace(/\/.*(?= opened)/, 'BROWSER'),
    `ok     settings    The state folder is ~/.dsh-bridge
ok     host        HOST
ok     browser     BROWSER opened a scratch page.
off    extension   Not set up.
                   To share your own tabs, run \`dsh-bridge setup extension\`.
off    pairing     No browser is paired.
                   Run \`dsh-bridge pair\`, and paste the code into the extension's side panel.
off    dsh         No running DSH was found.
                   Start \`dsh web\` or the desktop app. For another port, set DSH_BRIDGE_URL.
off    vite        No Vite page is connected.
                   Run \`dsh-bridge setup vite\` in the project, start its dev server and open a page.
off    clients     No MCP client is set up.
                   Run \`dsh-bridge setup claude|codex|cursor|vscode|gemini\`.

Nothing is broken. What is off is optional.
`,
  );
});

test('a missing browser, and one that does not start, are broken', async (t) => {
  const user = await patient(t);
  assert.match((await doctor(user)).browser!, /^broken: .* is not a program.*DSH_BRIDGE_BROWSER/);
  user.env.DSH_BRIDGE_BROWSER = 'false';
  assert.match((await doctor(user)).browser!, /^broken: browser_unavailable/);
});

test('bad settings and a taken port are named, and what depends on them is not blamed', async (t) => {
  const user = await patient(t);
  user.write('.dsh-bridge/settings.json', '{\n"prot": 1}');
  let links = await doctor(user);
  assert.match(links.settings!, /^broken: .*unknown field `prot`.*line 2/);
  assert.match(links.host!, /^off: Not tried/);
  user.write('.dsh-bridge/settings.json', '');
  user.env.DSH_BRIDGE_PORT = user.env.DSH_BRIDGE_DISCOVERY_PORTS;
  user.env.DSH_BRIDGE_URL = `http://127.0.0.1:${user.env.DSH_BRIDGE_PORT}`;
  links = await doctor(user);
  assert.match(links.host!, /^broken: port_in_use.*DSH_BRIDGE_PORT/);
  assert.match(links.pairing!, /^off: Not tried/);
  assert.match(links.dsh!, /^broken: .*does not answer as DSH/);
});

test('what an upgrade leaves stale is found, and each fix works', async (t) => {
  const user = await patient(t);
  for (const args of ['setup extension', 'setup cursor', 'serve --detach']) await user.bridge(...args.split(' '));
  utimesSync(user.path('.dsh-bridge/host.json'), 0, 0);
  user.write('.dsh-bridge/extension/worker.js', 'older');
  user.write('.dsh-bridge/dsh-plugin/package.json', 'older');
  user.write('.dsh-bridge/dsh-kimi/bridge.json', '{"binary": "/gone/dsh-bridge"}');
  user.write('.dsh-bridge/vite/dist/index.js', 'older');
  user.write('.cursor/mcp.json', '{"mcpServers": {"dsh-bridge": {"command": "/gone/dsh-bridge", "args": ["mcp"]}}}');
  const stale = await doctor(user);
  assert.match(stale['dsh-plugin']!, /^broken: .*`dsh-bridge setup dsh`/);
  assert.match(stale['dsh-kimi']!, /^broken: .*which is gone.*`dsh-bridge setup dsh --kimi`/);
  assert.match(stale['vite-plugin']!, /^broken: .*`dsh-bridge setup vite`/);
  const mendable = ['host', 'extension', 'cursor'];
  for (const link of mendable) {
    const fix = /^broken: .*?`dsh-bridge (.*?)`/.exec(stale[link]!);
    assert.ok(fix, stale[link]);
    await user.bridge(...fix[1]!.split(' '));
  }
  const mended = await doctor(user);
  for (const link of mendable) assert.match(mended[link]!, /^ok/);
});
