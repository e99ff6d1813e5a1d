// A tab that has never been shown drops input and draws no frames. Only a browser with a window does this, hence Xvfb.
import assert from 'node:assert/strict';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { newBridge } from '../support/bridge.ts';
import { startDisplay } from '../support/display.ts';
import { servePages } from '../cases/runner.ts';

const FRAMES = 60;
/** A throttled tab draws two frames a second at most, and so would need twice this. */
const LIMIT_MS = 15_000;

test('a tab opened behind another takes input, draws frames and can be captured', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'background-'));
  writeFileSync(join(folder, 'front.html'), '<a href="behind.html">Open</a>');
  writeFileSync(
    join(folder, 'behind.html'),
    `<input id="name" aria-label="Name"><button onclick="draw(0)">Go</button><p id="out"></p>
     <script>
       function draw(frame) {
         out.textContent = frame < ${FRAMES} ? frame : 'Drawn for ' + document.getElementById('name').value;
         if (frame < ${FRAMES}) requestAnimationFrame(() => draw(frame + 1));
       }
     </script>`,
  );
  // A person's browser has a window, and none of the flags that spare a scratch one from throttling.
  const browser = join(folder, 'browser');
  writeFileSync(
    browser,
    `#!/bin/sh
     for flag; do shift; case $flag in --headless|--disable-background-timer*|--disable-*backgrounding*) ;; *) set -- "$@" "$flag" ;; esac; done
     exec "${process.env.DSH_BRIDGE_BROWSER ?? '/usr/bin/chromium'}" "$@"`,
  );
  chmodSync(browser, 0o755);
  const display = await startDisplay();
  const site = await servePages(folder);
  let bridge;
  context.after(async () => {
    await bridge?.close();
    display.stop();
    site.close();
    rmSync(folder, { recursive: true });
  });
  bridge = newBridge(folder, { DISPLAY: display.name, DSH_BRIDGE_BROWSER: browser });
  const mcp = await bridge.mcp('--open', `${site.origin}/front.html`);
  async function call(tool: string, args: object) {
    const reply = await mcp.call(`browser_${tool}`, args);
    assert.ok(!reply.failed, reply.text);
    return reply;
  }

  const opened = await call('act', { action: { kind: 'click', target: { text: 'Open' }, button: 'middle' } });
  assert.match(opened.text, /page_2/);
  const page = 'page_2';
  await call('wait', { page, condition: { kind: 'text', text: 'Go' } });
  await call('act', {
    page,
    actions: [
      { kind: 'type', selector: '#name', text: 'Ada' },
      { kind: 'click', selector: 'button' },
    ],
  });
  await call('wait', { page, condition: { kind: 'text', text: 'Drawn for Ada' }, timeoutMs: LIMIT_MS });
  assert.ok((await call('screenshot', { page })).image);
});
