import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, mcp } from '../lib/clients.ts';
import { FORM } from '../lib/pages.ts';
import type { Setting } from '../lib/workbench.ts';
import { installed, type Peer, PROBES, refIn, type Variants } from './peer.ts';

/** The native binary, as a global install runs it. An install without scripts leaves it without its execute bit. */
function binary(): string {
  const path = installed(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
  chmodSync(path, 0o755);
  return path;
}

function configured(setting: Setting): Setting {
  const env = {
    ...setting.env,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_EXECUTABLE_PATH: setting.browser,
    AGENT_BROWSER_SOCKET_DIR: setting.folder,
    AGENT_BROWSER_IDLE_TIMEOUT_MS: '900000',
  };
  return { ...setting, env };
}

function overCli(setting: Setting, lean: boolean): Peer {
  const program = binary();
  const run = (...words: string[]): Promise<string> => cli(setting, 'agent-browser', program, words);
  const peer: Peer = {
    // A command line has no tool list. This is the guide that its help tells an agent to read first.
    manual: () => readFileSync(installed('agent-browser/skill-data/core/SKILL.md'), 'utf8'),
    pids: () => [Number(readFileSync(join(setting.folder, 'default.pid'), 'utf8'))],
    stop: () => run('close'),
    navigate: (url) => run('open', url),
    snapshot: () => run('snapshot', ...(lean ? ['-i', '-c'] : [])),
    ref: (snapshot, role, name) => `@${refIn(snapshot, role, name, /ref=(\w+)/)}`,
    click: (ref) => run('click', ref),
    fill: (ref, text) => run('fill', ref, text),
    screenshot: () => run('screenshot', ...(lean ? ['--screenshot-format', 'jpeg'] : [])),
    probe: (what) => run('eval', PROBES[what]),
    async formTask(url) {
      const snapshot = await run('batch', `open ${url}`, lean ? 'snapshot -i -c' : 'snapshot');
      const ref = (role: string, name: string): string => peer.ref(snapshot, role, name);
      return run(
        'batch',
        '--bail',
        ...FORM.fields.map(({ label, value }) => `fill ${ref('textbox', label)} '${value}'`),
        `select ${ref('combobox', FORM.select.label)} ${FORM.select.value}`,
        `check ${ref('checkbox', FORM.check.label)}`,
        `click ${ref('button', FORM.submit)}`,
        `wait --text '${FORM.confirmation}'`,
        lean ? `find text '${FORM.confirmation}' text` : 'snapshot',
      );
    },
    async findTask(url, name) {
      if (lean) return run('batch', '--bail', `open ${url}`, `find text ${name} click --exact`);
      return peer.click(peer.ref(await run('batch', `open ${url}`, 'snapshot'), 'link', name));
    },
  };
  return peer;
}

async function overMcp(setting: Setting): Promise<Peer> {
  const shell = overCli(setting, false);
  const server = await mcp(setting, binary(), ['mcp']);
  const call = (tool: string, input?: object): Promise<string> => server.call(`agent_browser_${tool}`, input);
  const peer: Peer = {
    manual: () => server.manual,
    pids: () => [server.pid, ...shell.pids()],
    stop: () => shell.stop().finally(server.stop),
    navigate: (url) => call('open', { url }),
    snapshot: () => call('snapshot'),
    ref: shell.ref,
    click: (selector) => call('click', { selector }),
    fill: (selector, text) => call('fill', { selector, text }),
    screenshot: () => call('screenshot'),
    probe: (what) => call('eval', { script: PROBES[what] }),
    // Its default profile has neither `batch` nor `find`.
    async formTask(url) {
      await peer.navigate(url);
      const snapshot = await peer.snapshot();
      const ref = (role: string, name: string): string => peer.ref(snapshot, role, name);
      for (const { label, value } of FORM.fields) await peer.fill(ref('textbox', label), value);
      await call('select', { selector: ref('combobox', FORM.select.label), values: [FORM.select.value] });
      await call('check', { selector: ref('checkbox', FORM.check.label) });
      await peer.click(ref('button', FORM.submit));
      await call('wait_for_text', { text: FORM.confirmation });
      return call('get_text', { selector: 'body' });
    },
    async findTask(url, name) {
      await peer.navigate(url);
      return peer.click(peer.ref(await peer.snapshot(), 'link', name));
    },
  };
  return peer;
}

export const agentBrowser: Variants = {
  'agent-browser': async (setting) => overCli(configured(setting), false),
  'agent-browser-lean': async (setting) => overCli(configured(setting), true),
  'agent-browser-mcp': (setting) => overMcp(configured(setting)),
};
