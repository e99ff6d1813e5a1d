// No tool, but the least that any extension could do: bare debugger commands from the worker of a scratch browser. It
// checks nothing, names nothing and waits only for what it knows will come.
import { on, once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { PICTURE_FORMAT, TINY_SCREENCAST } from '../../extension/src/driver/capture.ts';
import { FORM } from '../lib/pages.ts';
import type { Setting } from '../lib/workbench.ts';
import { startBridge } from './dsh-bridge.ts';
import { type Peer, PROBES, type Variants } from './peer.ts';

/** Runs in the worker. It takes the tab over from the bridge, so that none of our code is in its pages. */
const COMMANDS = `
  const [{ id: tabId, windowId }] = await chrome.tabs.query({});
  await chrome.debugger.detach({ tabId });
  await chrome.debugger.attach({ tabId }, '1.3');
  const send = (method, parameters) => chrome.debugger.sendCommand({ tabId }, method, parameters);
  let onLoad;
  chrome.debugger.onEvent.addListener((_, method) => method === 'Page.loadEventFired' && onLoad());
  await send('Page.enable');
  await send('Emulation.setDeviceMetricsOverride', { width: 1280, height: 720, deviceScaleFactor: 1, mobile: false });
  await send('Emulation.setFocusEmulationEnabled', { enabled: true });
  if ((await chrome.windows.get(windowId)).state === 'minimized')
    await send('Page.startScreencast', ${JSON.stringify(TINY_SCREENCAST)});

  self.run = async (expression) => (await send('Runtime.evaluate', { expression, awaitPromise: true })).result.value;
  self.open = (url) => Promise.all([new Promise((loaded) => (onLoad = loaded)), send('Page.navigate', { url })]);
  self.shoot = async () => (await send('Page.captureScreenshot', ${JSON.stringify(PICTURE_FORMAT)})).data;
  self.fill = async (element, text) => {
    await run(element + '.focus(), ' + element + '.select()');
    await send('Input.insertText', { text });
  };
  self.click = async (element) => {
    const [x, y] = JSON.parse(await run('{ const at = ' + element + '; at.scrollIntoView({ block: "nearest" });' +
      'const box = at.getBoundingClientRect(); JSON.stringify([box.x + box.width / 2, box.y + box.height / 2]) }'));
    const press = { button: 'left', clickCount: 1 };
    const events = [{ type: 'mouseMoved' }, { type: 'mousePressed', ...press }, { type: 'mouseReleased', ...press }];
    await Promise.all(events.map((event) => send('Input.dispatchMouseEvent', { x, y, ...event })));
  };`;
const CONFIRMATION = `result.textContent || new Promise((shown) =>
  new MutationObserver(() => shown(result.textContent)).observe(result, { childList: true }))`;

const first = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`;
const command = (name: string, ...given: string[]): string => `await ${name}(...${JSON.stringify(given)})`;

/** Gives a way to run code in the extension's worker. */
async function enterWorker(folder: string): Promise<{ run(code: string): Promise<string>; close(): void }> {
  const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) => path.endsWith('ActivePort'));
  const [port] = readFileSync(join(folder, file ?? ''), 'utf8').split('\n');
  const targets = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
  const worker = (targets as Record<string, string>[]).find(({ url }) => url?.endsWith('/worker.js'));
  const socket = new WebSocket(worker?.webSocketDebuggerUrl ?? '');
  const messages = on(socket, 'message');
  await once(socket, 'open');
  async function run(code: string): Promise<string> {
    const params = { expression: `(async () => { ${code} })()`, awaitPromise: true };
    socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params }));
    let reply: { id?: number; result: Protocol.Runtime.EvaluateResponse };
    do reply = JSON.parse((await messages.next()).value[0].data);
    while (reply.id === undefined);
    const { result } = reply;
    if (result.exceptionDetails) throw new Error(result.result.description);
    return String(result.result.value);
  }
  return { run, close: () => socket.close() };
}

/** With `looks`, it reads the page's raw text wherever an agent needs to be told what the page shows. */
async function start(setting: Setting, looks: boolean): Promise<Peer> {
  const read = command('run', 'document.body.innerText');
  const look = looks ? [read] : [];
  const browser = join(setting.folder, 'browser');
  writeFileSync(browser, `#!/bin/sh\nexec "${setting.browser}" --remote-debugging-port=0 "$@"\n`, { mode: 0o755 });
  const bridge = await startBridge({ ...setting, browser });
  let worker: Awaited<ReturnType<typeof enterWorker>> | undefined;

  /** Gives what the last step does. */
  const timed = (...steps: string[]): Promise<string> =>
    setting.meter.record('', async () => {
      const code = `${steps.slice(0, -1).join(';')}; return ${steps.at(-1)}`;
      return { text: (await worker?.run(code)) ?? '', failed: false };
    });

  return {
    manual: () => '',
    pids: () => [],
    async stop() {
      worker?.close();
      await bridge.stop();
    },
    async navigate(url) {
      if (!worker) {
        await bridge.navigate(url);
        worker = await enterWorker(setting.folder);
        await worker.run(COMMANDS);
      }
      return timed(command('open', url));
    },
    snapshot: () => timed(read),
    ref: (_snapshot, role) => first(role === 'button' ? 'button' : 'input'),
    click: (element) => timed(command('click', element), ...look),
    fill: (element, text) => timed(command('fill', element, text), ...look),
    screenshot: () =>
      setting.meter.record('', async () => ({ text: '', image: await worker?.run('return shoot()'), failed: false })),
    probe: (what) => timed(command('run', PROBES[what])),
    formTask: (url) =>
      timed(
        command('open', url),
        ...look,
        ...FORM.fields.map(({ id, value }) => command('fill', first(`#${id}`), value)),
        command('run', `${FORM.select.id}.value = '${FORM.select.value}'`),
        command('click', FORM.check.id),
        command('click', first('button')),
        command('run', CONFIRMATION),
      ),
    findTask: (url, name) => timed(command('open', url), ...look, command('click', first(`a[href="#method.${name}"]`))),
  };
}

export const floor: Variants = {
  floor: (setting) => start(setting, false),
  'floor-look': (setting) => start(setting, true),
};
