// The clients that install from npm read what `setup` wrote. None needs an account or the network.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test, type TestContext } from 'node:test';
import { startOrdinaryBrowser } from '../support/ordinary-browser.ts';
import { runTurn } from './claude-turn.ts';
import { environmentWith } from './outside-tools.ts';
import { newUser, run, serve } from './user.ts';

const variables = environmentWith('claude', 'codex', 'gemini');

async function setUp(t: TestContext, client: string, file: string, settings: (project: string) => string) {
  const user = newUser(t, variables);
  user.write(file, settings(user.path('project')));
  mkdirSync(user.path('project'));
  assert.equal((await user.bridge('setup', client)).code, 0);
  const options = { env: user.env, cwd: user.path('project') };
  const say = async (...args: string[]) => {
    const { out, err } = await run(client, args, options);
    return out + err;
  };
  t.diagnostic(await say('--version'));
  return { user, say, options };
}

const trusting = (project: string) => JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } });

test('Claude Code connects', async (t) => {
  const { say } = await setUp(t, 'claude', '.claude.json', trusting);
  assert.match(await say('mcp', 'list'), /dsh-bridge: .* mcp - . Connected/);
});

test("Claude Code's hook ends a shared tab's grant with the turn", async (t) => {
  const browser = await startOrdinaryBrowser();
  t.after(() => browser.close());
  const { user, options } = await setUp(t, 'claude', '.claude.json', trusting);
  await browser.pair({ DSH_BRIDGE_HOME: user.path('.dsh-bridge'), DSH_BRIDGE_PORT: '0' });
  const port = await serve(t, (_, response) => response.setHeader('content-type', 'text/html').end('<h1>Teapots</h1>'));
  const tab = await browser.openTab(`http://127.0.0.1:${port}/`);
  const status = async () => JSON.parse((await user.bridge('status', '--json')).out);
  let grantsOnceRead;
  const claude = await runTurn(t, options, async (request) => {
    if (request.includes('"tool_result"')) {
      grantsOnceRead = request.includes('Teapots') && (await status()).grants;
      return undefined;
    }
    await browser.share(tab);
    return 'mcp__dsh-bridge__browser_observe';
  });
  const { grants, agents } = await status();
  await claude.leave();
  assert.deepEqual({ grantsOnceRead, grants, agents: agents.length }, { grantsOnceRead: 1, grants: 0, agents: 1 });
});

test('Gemini CLI connects, and finds the skills', async (t) => {
  const settings = {
    privacy: { usageStatisticsEnabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    security: { folderTrust: { enabled: false } },
  };
  const { say } = await setUp(t, 'gemini', '.gemini/settings.json', () => JSON.stringify(settings));
  assert.match(await say('mcp', 'list'), /dsh-bridge: .* - Connected/);
  assert.match(await say('skills', 'list'), /dsh-browser[^]*dsh-delegation/);
});

test('Codex connects, and finds the hooks and the skills', async (t) => {
  const settings = 'check_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n';
  const { say, options } = await setUp(t, 'codex', '.codex/config.toml', () => settings);
  assert.match(await say('mcp', 'list'), /dsh-bridge .* mcp .* enabled/);

  // That listing starts no server; the one that Codex's own apps use does.
  const server = spawn('codex', ['app-server'], { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  t.after(() => server.stdin.end());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function ask(method: string, params: object = {}): Promise<string> {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { value: line } = await lines.next();
      if (JSON.parse(line).id === method) return line;
    }
  }
  await ask('initialize', { clientInfo: { name: 'test', version: '1' } });
  assert.match(await ask('mcpServerStatus/list'), /browser_observe/);
  assert.equal((await ask('hooks/list')).match(/release --hook/g)?.length, 2);
  assert.match(await ask('skills/list'), /dsh-browser/);
});
