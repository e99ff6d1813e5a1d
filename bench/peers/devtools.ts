import { cli, mcp } from '../lib/clients.ts';
import { FORM } from '../lib/pages.ts';
import type { Setting } from '../lib/workbench.ts';
import { installed, type Peer, PROBES, refIn, type Variants } from './peer.ts';

const QUIET = { CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1', CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' };
const FLAGS = '--no-usage-statistics --no-performance-crux --headless --isolated --viewport 1280x720'.split(' ');
const LEAN_FLAGS = `--no-category-emulation --no-category-performance --no-category-memory --no-devtools-comments
  --no-page-id-routing --no-source-maps --screenshotFormat jpeg`.split(/\s+/);

async function start(setting: Setting, lean: boolean): Promise<Peer> {
  const script = installed('chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js');
  const flags = [...FLAGS, '--executablePath', setting.browser, ...(lean ? LEAN_FLAGS : [])];
  const server = await mcp({ ...setting, env: { ...setting.env, ...QUIET } }, process.execPath, [script, ...flags]);
  const call = (tool: string, input?: object): Promise<string> =>
    server.call(tool, lean ? input : { pageId: 1, ...input });
  const peer: Peer = {
    manual: () => server.manual,
    pids: () => [server.pid],
    stop: server.stop,
    navigate: (url) => call('navigate_page', { url }),
    snapshot: () => call('take_snapshot'),
    ref: (snapshot, role, name) => refIn(snapshot, role, name, /uid=(\w+)/),
    click: (uid) => call('click', { uid }),
    fill: (uid, value) => call('fill', { uid, value }),
    screenshot: () => call('take_screenshot'),
    probe: (what) => call('evaluate_script', { function: `() => ${PROBES[what]}` }),
    async formTask(url) {
      await peer.navigate(url);
      const snapshot = await peer.snapshot();
      const uid = (role: string, name: string): string => peer.ref(snapshot, role, name);
      const elements = [
        ...FORM.fields.map(({ label, value }) => ({ uid: uid('textbox', label), value })),
        { uid: uid('combobox', FORM.select.label), value: FORM.select.value },
        { uid: uid('checkbox', FORM.check.label), value: 'true' },
      ];
      await call('fill_form', { elements });
      const after = await call('click', { uid: uid('button', FORM.submit), includeSnapshot: true });
      return after.includes(FORM.confirmation) ? after : call('wait_for', { text: [FORM.confirmation] });
    },
    async findTask(url, name) {
      await peer.navigate(url);
      if (!lean) return peer.click(peer.ref(await peer.snapshot(), 'link', name));
      // It has no search, so a coding agent would save the snapshot and search that.
      await call('take_snapshot', { filePath: 'snapshot.txt' });
      return peer.click(peer.ref(await cli(setting, 'grep', 'grep', [name, 'snapshot.txt']), 'link', name));
    },
  };
  return peer;
}

export const devtools: Variants = {
  devtools: (setting) => start(setting, false),
  'devtools-lean': (setting) => start(setting, true),
};
