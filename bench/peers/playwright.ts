import { mcp } from '../lib/clients.ts';
import { FORM } from '../lib/pages.ts';
import type { Setting } from '../lib/workbench.ts';
import { installed, type Peer, PROBES, refIn, type Variants } from './peer.ts';

const FLAGS = '--headless --isolated --no-sandbox --viewport-size 1280x720'.split(' ');
const LEAN_FLAGS = '--snapshot-mode none --codegen none --timeout-settle 0'.split(' ');

async function start(setting: Setting, lean: boolean): Promise<Peer> {
  const flags = [...FLAGS, '--executable-path', setting.browser, ...(lean ? LEAN_FLAGS : [])];
  const { call, manual, pid, stop } = await mcp(setting, process.execPath, [
    installed('@playwright/mcp/cli.js'),
    ...flags,
  ]);
  const peer: Peer = {
    manual: () => manual,
    pids: () => [pid],
    stop,
    navigate: (url) => call('browser_navigate', { url }),
    snapshot: () => call('browser_snapshot'),
    ref: (snapshot, role, name) => refIn(snapshot, role, name, /\[ref=(\w+)\]/),
    click: (target) => call('browser_click', { target }),
    fill: (target, text) => call('browser_type', { target, text }),
    screenshot: () => call('browser_take_screenshot', lean ? { type: 'jpeg' } : {}),
    probe: (what) => call('browser_evaluate', { function: `() => ${PROBES[what]}` }),
    async formTask(url) {
      await peer.navigate(url);
      const snapshot = await peer.snapshot();
      const ref = (role: string, name: string): string => peer.ref(snapshot, role, name);
      if (lean) {
        const steps = [
          ...FORM.fields.map(({ label, value }) => `await r('${ref('textbox', label)}').fill('${value}');`),
          `await r('${ref('combobox', FORM.select.label)}').selectOption('${FORM.select.value}');`,
          `await r('${ref('checkbox', FORM.check.label)}').check();`,
          `await r('${ref('button', FORM.submit)}').click();`,
          `return page.getByText('${FORM.confirmation}').innerText();`,
        ];
        const code = `async page => { const r = id => page.locator('aria-ref=' + id); ${steps.join(' ')} }`;
        return call('browser_run_code_unsafe', { code });
      }
      const field = (type: string, name: string, value: string): object => ({
        target: ref(type, name),
        name,
        type,
        value,
      });
      const fields = [
        ...FORM.fields.map(({ label, value }) => field('textbox', label, value)),
        field('combobox', FORM.select.label, FORM.select.value),
        field('checkbox', FORM.check.label, 'true'),
      ];
      await call('browser_fill_form', { fields });
      const changes = await peer.click(ref('button', FORM.submit));
      return changes.includes(FORM.confirmation) ? changes : call('browser_find', { text: FORM.confirmation });
    },
    async findTask(url, name) {
      await peer.navigate(url);
      if (lean) return peer.click(`a:text-is("${name}") >> nth=0`);
      return peer.click(peer.ref(await call('browser_find', { text: name }), 'link', name));
    },
  };
  return peer;
}

export const playwright: Variants = {
  playwright: (setting) => start(setting, false),
  'playwright-lean': (setting) => start(setting, true),
};
