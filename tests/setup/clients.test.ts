import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/bridge.ts';
import { BINARY, newUser, run, type User } from './user.ts';

const VS_CODE = process.platform === 'darwin' ? 'Library/Application Support/Code' : '.config/Code';
const CLIENTS = {
  claude: { servers: '.claude.json', hooks: '.claude/settings.json', skills: '.claude/skills' },
  codex: { servers: '.codex/config.toml', hooks: '.codex/hooks.json', skills: '.agents/skills' },
  cursor: { servers: '.cursor/mcp.json', hooks: '.cursor/hooks.json', skills: '.agents/skills' },
  vscode: { servers: `${VS_CODE}/User/mcp.json`, hooks: '.copilot/hooks/dsh-bridge.json', skills: '.agents/skills' },
  gemini: { servers: '.gemini/settings.json', hooks: '.gemini/settings.json', skills: '.agents/skills' },
};

const JSON_FILE = `// mine
{
\t"mcpServers": {
\t\t/* keep */ "other": { "command": "x", "n": 1.50 } // this too
\t},
\t"servers": {
\t\t"other": { "command": "é" }
\t},
\t"version": 1,
\t"hooks": {
\t\t"Stop": [
\t\t\t{ "hooks": [{ "type": "command", "command": "say done && dsh-bridge release --hook" }] }
\t\t]
\t}
}
`;
const TOML_FILE = `# mine
model = 'x' # this too

[mcp_servers.other]
command = "x"

[tui]
# animations = false
`;

async function setup(user: User, ...args: string[]): Promise<string> {
  const { code, out, err } = await user.bridge('setup', ...args);
  assert.equal(code, 0, err);
  return out.replaceAll(user.home, '~');
}

async function assertRefused(user: User, client: string, message: RegExp) {
  const before = user.files();
  const { code, err } = await user.bridge('setup', client);
  assert.equal(code, 1);
  assert.match(err, message);
  assert.deepEqual(user.files(), before);
}

for (const [client, { servers, hooks, skills }] of Object.entries(CLIENTS)) {
  test(`${client}: a dry run writes nothing, a second run changes nothing, and removal leaves nothing of ours`, async (t) => {
    const user = newUser(t);
    assert.match(await setup(user, client, '--remove'), /is not set up/);
    assert.ok((await setup(user, client, '--dry-run')).includes(`~/${servers}`));
    assert.deepEqual(user.files(), {});
    await setup(user, client);
    for (const skill of ['dsh-browser', 'dsh-delegation']) {
      assert.equal(
        user.read(`${skills}/${skill}/SKILL.md`),
        readFileSync(join(ROOT, 'skills', skill, 'SKILL.md'), 'utf8'),
      );
    }
    const installed = user.files();
    assert.match(await setup(user, client), /set up already/);
    assert.match(await setup(user, client, '--remove', '--dry-run'), /^Would remove/);
    assert.deepEqual(user.files(), installed);
    await setup(user, client, '--remove');
    assert.doesNotMatch(JSON.stringify(user.files()), /dsh-|hooks"/);
  });

  for (const [form, save] of Object.entries({
    plain: (text: string) => text,
    'with a BOM and CRLF': (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  })) {
    test(`${client}: the user's files, ${form}, come back byte for byte`, async (t) => {
      const user = newUser(t);
      for (const name of [servers, hooks]) user.write(name, save(name.endsWith('.toml') ? TOML_FILE : JSON_FILE));
      const before = user.files();
      await setup(user, client);
      for (const name of [servers, hooks]) {
        const text = user.read(name);
        assert.ok(text.includes(BINARY) && text.includes('mine') && text.includes('this too'), text);
        assert.equal(save(text.replace('\ufeff', '').replaceAll('\r\n', '\n')), text);
      }
      await setup(user, client, '--remove');
      assert.deepEqual(user.files(), before);
    });
  }
}

test('each client gets the shapes that it documents', async (t) => {
  const user = newUser(t);
  assert.equal(
    await setup(user, 'claude'),
    `Wrote the MCP server to ~/.claude.json
Wrote the hooks to ~/.claude/settings.json
Wrote the skill to ~/.claude/skills/dsh-browser/SKILL.md
Wrote the skill to ~/.claude/skills/dsh-delegation/SKILL.md

Restart Claude Code. In a trusted folder, \`claude mcp list\` should show dsh-bridge.
`,
  );
  for (const client of ['codex', 'cursor', 'vscode', 'gemini']) await setup(user, client);
  const { command, args, type } = user.json('.claude.json').mcpServers['dsh-bridge'];
  assert.deepEqual({ command, args, type }, { command: BINARY, args: ['mcp'], type: 'stdio' });
  const { mcpServers } = user.json('.claude.json');
  assert.equal(mcpServers['dsh-bridge'].env.DSH_BRIDGE_PORT, '0');
  assert.deepEqual(user.json(CLIENTS.cursor.servers), { mcpServers });
  assert.deepEqual(user.json(CLIENTS.vscode.servers), { servers: mcpServers });
  assert.match(
    user.read(CLIENTS.codex.servers),
    /^\[mcp_servers.dsh-bridge\]\ncommand = ".*"\nargs = \["mcp"\]\nenv_vars = \["DISPLAY"/,
  );

  const line = user.json(CLIENTS.cursor.hooks).hooks.stop[0].command;
  assert.ok(line.includes(BINARY) && line.endsWith(' release --hook'));
  const flat = (timeout = 10) => [{ type: 'command', command: line, timeout }];
  const nested = (timeout?: number) => [{ hooks: flat(timeout) }];
  assert.deepEqual(user.json(CLIENTS.claude.hooks), {
    hooks: { UserPromptSubmit: nested(), Stop: nested(), StopFailure: nested() },
  });
  assert.deepEqual(user.json(CLIENTS.codex.hooks), { hooks: { UserPromptSubmit: nested(), Stop: nested() } });
  assert.deepEqual(user.json(CLIENTS.cursor.hooks), {
    version: 1,
    hooks: { beforeSubmitPrompt: flat(), stop: flat() },
  });
  assert.deepEqual(user.json(CLIENTS.vscode.hooks), { hooks: { UserPromptSubmit: flat(), Stop: flat() } });
  assert.deepEqual(user.json(CLIENTS.gemini.hooks), {
    mcpServers,
    hooks: { BeforeAgent: nested(10_000), AfterAgent: nested(10_000) },
  });
});

test('a file that cannot be understood is named with its line, and no file changes', async (t) => {
  for (const [client, name, text, message] of [
    ['claude', '.claude/settings.json', '{\n"a": 1\n"b": 2}', /settings.json: .* line [23] /],
    ['cursor', '.cursor/mcp.json', '{\n\n"mcpServers": [] }', /"mcpServers" must be an object on line 3/],
    ['cursor', '.cursor/hooks.json', '{"hooks": {\n"stop": {}}}', /"stop" must be a list on line 2/],
    ['gemini', '.gemini/settings.json', '{"hooks": {},\n"hooks": {}}', /second time on line 2/],
    ['gemini', '.gemini/settings.json', '{"mcpServers": {},\n"hooks": 1}', /must be an object on line 2/],
    ['gemini', '.gemini/settings.json', '\n[]', /must hold an object on line 2/],
    ['claude', '.claude.json', '{"mcpServers":\n{"dsh-bridge": {"url": "x"}}}', /Another server .* line 2/],
    ['claude', '.claude.json', Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
    ['codex', '.codex/config.toml', 'a = 1\r\n\r\nb = \r\n', /config.toml: .* line 3/],
    ['codex', '.codex/config.toml', '\nmcp_servers = 1', /must be a table on line 2/],
    ['codex', '.codex/config.toml', '\n[mcp_servers.dsh-bridge]\nurl = "x"', /Another server .* line 2/],
  ] as const) {
    const user = newUser(t);
    user.write(name, text);
    await assertRefused(user, client, message);
  }
});

test('a file that is blank, or holds only a comment or a null, is filled', async (t) => {
  for (const text of ['', '\r\n', '\ufeff', '// soon', '{"mcpServers": null}']) {
    const user = newUser(t);
    user.write('.cursor/mcp.json', text);
    await setup(user, 'cursor');
    const filled = user.read('.cursor/mcp.json');
    assert.equal(JSON.parse(filled.replace(/^(\ufeff|\/\/ soon)/, '')).mcpServers['dsh-bridge'].command, BINARY);
    assert.equal(filled.includes('soon'), text.includes('soon'));
  }
});

test('TOML keeps its other forms of a table, and the comments above ours', async (t) => {
  const user = newUser(t);
  for (const text of ['mcp_servers = { a = { command = "x" } }\n', 'mcp_servers.a.command = "x"\n', '# only\n']) {
    user.write('.codex/config.toml', text);
    await setup(user, 'codex');
    assert.match(await setup(user, 'codex'), /set up already/);
    await setup(user, 'codex', '--remove');
    assert.equal(user.read('.codex/config.toml').replaceAll(' ', ''), text.replaceAll(' ', ''));
  }
  user.write('.codex/config.toml', '[a]\n# b = 1\n[mcp_servers.dsh-bridge]\nargs = ["mcp"]\n\n[c]\n');
  await setup(user, 'codex', '--remove');
  assert.equal(user.read('.codex/config.toml'), '[a]\n# b = 1\n\n[c]\n');
});

test('a link stays a link, permissions stay, and a read-only file or a dead link is refused', async (t) => {
  const user = newUser(t);
  user.write('dotfiles/claude.json', '{}');
  chmodSync(user.path('dotfiles/claude.json'), 0o440);
  symlinkSync('dotfiles/claude.json', user.path('.claude.json'));
  await assertRefused(user, 'claude', /read-only/);
  chmodSync(user.path('dotfiles/claude.json'), 0o640);
  await setup(user, 'claude');
  assert.ok(lstatSync(user.path('.claude.json')).isSymbolicLink());
  assert.ok(user.json('dotfiles/claude.json').mcpServers['dsh-bridge']);
  assert.equal(statSync(user.path('.claude.json')).mode & 0o777, 0o640);
  mkdirSync(user.path('.cursor'));
  symlinkSync('nowhere', user.path('.cursor/mcp.json'));
  await assertRefused(user, 'cursor', /leads nowhere/);
});

test('awkward paths stay text in a hook, and a move of the binary updates the entries in place', async (t) => {
  const user = newUser(t);
  const folder = user.path(`a "b" it's $(touch x) \`touch x\`; \\ 桥`);
  const moved = join(folder, 'dsh-bridge');
  mkdirSync(folder);
  copyFileSync(BINARY, moved);
  const options = { env: { ...user.env, DSH_BRIDGE_HOME: join(folder, 'state') }, cwd: user.home };
  assert.equal((await run(moved, ['setup', 'claude'], options)).code, 0);
  assert.match((await run(moved, ['setup', 'gemini'], options)).err, /would read \$ as a variable/);
  const hookOf = () =>
    user.json('.claude/settings.json').hooks.Stop.flatMap((group: { hooks: object[] }) => group.hooks);
  const inShell = () => run('sh', ['-c', hookOf()[0].command], { env: user.env, cwd: user.home });
  assert.deepEqual(await inShell(), { code: 0, out: '', err: '' });
  user.write(join(folder, 'dsh-bridge').slice(user.home.length), '#!/bin/sh\nprintf "%s|%s" "$DSH_BRIDGE_HOME" "$*"');
  assert.equal((await inShell()).out, `${join(folder, 'state')}|release --hook`);
  assert.equal(existsSync(user.path('x')), false);

  const settings = user.json('.claude.json');
  Object.assign(settings.mcpServers['dsh-bridge'], { args: ['mcp', '--headless'], timeout: 5 });
  user.write('.claude.json', JSON.stringify(settings));
  await setup(user, 'claude');
  assert.deepEqual(user.json('.claude.json').mcpServers['dsh-bridge'], {
    ...settings.mcpServers['dsh-bridge'],
    command: BINARY,
  });
  assert.equal(hookOf().length, 1);
  assert.match(hookOf()[0].command, /^DSH_BRIDGE_HOME=/);
  assert.ok(hookOf()[0].command.includes(BINARY));
});

test('an older skill is replaced, an edited one is kept, and shared ones go with their last client', async (t) => {
  const user = newUser(t);
  const [browser, delegation] = ['.agents/skills/dsh-browser', '.agents/skills/dsh-delegation'];
  await setup(user, 'codex');
  user.write(`${browser}/SKILL.md`, 'older');
  user.write(`${browser}/.dsh-bridge.sha256`, createHash('sha256').update('older').digest('hex'));
  user.write(`${delegation}/SKILL.md`, 'edited');
  assert.match(await setup(user, 'gemini'), /Kept .*dsh-delegation.*your own version/);
  assert.match(user.read(`${browser}/SKILL.md`), /^---\nname: dsh-browser\n/);
  assert.match(await setup(user, 'codex', '--remove'), /Gemini CLI may use the skills too/);
  assert.ok(existsSync(user.path(browser)));
  await setup(user, 'gemini', '--remove');
  assert.equal(existsSync(user.path(browser)), false);
  assert.equal(user.read(`${delegation}/SKILL.md`), 'edited');
});

test('Gemini CLI is told to hand on the key to the display, if there is one', async (t) => {
  const user = newUser(t, { XAUTHORITY: '/run/key' });
  await setup(user, 'gemini');
  assert.equal(user.json('.gemini/settings.json').mcpServers['dsh-bridge'].env.XAUTHORITY, '${XAUTHORITY}');
});

test("the clients' own variables move their files", async (t) => {
  const user = newUser(t);
  Object.assign(user.env, {
    CLAUDE_CONFIG_DIR: user.path('a'),
    CODEX_HOME: user.path('b'),
    GEMINI_CLI_HOME: user.path('c'),
  });
  for (const client of ['claude', 'codex', 'gemini']) await setup(user, client);
  assert.deepEqual(
    Object.keys(user.files())
      .filter((name) => !name.includes('skills'))
      .toSorted(),
    ['a/.claude.json', 'a/settings.json', 'b/config.toml', 'b/hooks.json', 'c/.gemini/settings.json'],
  );
});
