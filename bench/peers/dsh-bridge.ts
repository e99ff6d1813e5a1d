import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BINARY } from '../../tests/support/bridge.ts';
import { cli, mcp } from '../lib/clients.ts';
import { FORM } from '../lib/pages.ts';
import type { Setting } from '../lib/workbench.ts';
import { type Peer, refIn, type Variants } from './peer.ts';

export interface Bridge extends Peer {
  call(tool: string, input?: object): Promise<string>;
  /** The whole page with its text, a cursor at a time. */
  readAll(): Promise<string>;
}

export async function startBridge(base: Setting, { overCli = false, full = false } = {}): Promise<Bridge> {
  const home = join(base.folder, 'bridge');
  const env = { ...base.env, DSH_BRIDGE_HOME: home, DSH_BRIDGE_PORT: '0', DSH_BRIDGE_BROWSER: base.browser };
  const setting = { ...base, env: { ...env, DSH_BRIDGE_BUNDLES: process.env.DSH_BRIDGE_BUNDLES } };
  const unmetered = (...words: string[]): string => execFileSync(BINARY, words, { env, encoding: 'utf8' });
  const run = (...words: string[]): Promise<string> => cli(setting, 'dsh-bridge', BINARY, words);
  const server = overCli ? undefined : await mcp(setting, BINARY, ['mcp', '--headless']);
  const call: Bridge['call'] = (tool, input = {}) =>
    server?.call(`browser_${tool}`, input) ?? run('call', `browser_${tool}`, JSON.stringify(input));
  const act = (...actions: object[]): Promise<string> => call('act', { actions });
  let isOpen = false;

  const peer: Bridge = {
    call,
    viewOnly: !full,
    manual: () => server?.manual ?? unmetered('--help'),
    pids: () => [...(server ? [server.pid] : []), JSON.parse(unmetered('status', '--json')).pid],
    async stop() {
      await server?.stop();
      unmetered('stop');
    },
    navigate(url) {
      if (isOpen) return call('navigate', { url });
      isOpen = true;
      return overCli ? run('open', url, '--headless') : call('navigate', { url, page: 'new' });
    },
    async readAll() {
      let all = '';
      let cursor: string | undefined;
      do {
        const part = await call('observe', { full: true, text: true, cursor });
        all += part;
        cursor = /cursor "([^"]+)"[^\n]*\s*$/.exec(part)?.[1];
      } while (cursor);
      return all;
    },
    snapshot: () => (full ? peer.readAll() : call('observe')),
    ref: (snapshot, role, name) => refIn(snapshot, role, name, /\[(e\d+)\]/),
    click: (ref) => act({ kind: 'click', ref }),
    fill: (ref, value) => act({ kind: 'fill', ref, value }),
    screenshot: () => call('screenshot'),
    // We run no script for an agent, and a view shows all that is probed.
    probe: () => call('observe'),
    async formTask(url) {
      const seen = await peer.navigate(url);
      const ref = (role: string, name: string): string => peer.ref(seen, role, name);
      return act(
        ...FORM.fields.map(({ label, value }) => ({ kind: 'fill', ref: ref('textbox', label), value })),
        { kind: 'select', ref: ref('combobox', FORM.select.label), value: FORM.select.value },
        { kind: 'check', ref: ref('checkbox', FORM.check.label), checked: true },
        { kind: 'click', ref: ref('button', FORM.submit) },
      );
    },
    async findTask(url, name) {
      await peer.navigate(url);
      return peer.click(peer.ref(await call('observe', { find: name }), 'link', name));
    },
  };
  return peer;
}

export const dshBridge: Variants = {
  'dsh-bridge': (setting) => startBridge(setting),
  'dsh-bridge-cli': (setting) => startBridge(setting, { overCli: true }),
  'dsh-bridge-full': (setting) => startBridge(setting, { full: true }),
};
