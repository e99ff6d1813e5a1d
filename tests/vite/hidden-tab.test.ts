// A dev page in a tab that nobody looks at, as it mostly is while an agent works.
import { test } from 'node:test';
import { loadCases, PAGES, runCase, servePages } from '../cases/runner.ts';
import { until } from '../support/bridge.ts';
import { startDisplay } from '../support/display.ts';
import { startOrdinaryBrowser } from '../support/ordinary-browser.ts';
import { atEnd, click, holds, makeProject, offered, startAgent } from './support.ts';

/** Those that need timers, frames, or the events of focus, scrolling, animations and dialogs. */
const CASES = `app-scroller combobox-async drag-pointer drawn-in-slices focus-events focus-thief keys-by-default
  late-results rich-editor ripples starts-polling two-panes virtual-list`.split(/\s+/);
/** Longer than the five timers in a row that Chrome runs before it slows them to one a minute. */
const PAST_FIVE_TIMERS_MS = 7000;

const backend = await servePages();
atEnd(backend.close);
const proxy = JSON.stringify({ '^/(delay|never)([?]|$)': backend.origin });
const project = await makeProject(PAGES, { config: `appType: 'mpa', server: { proxy: ${proxy} }` });
await project.write('hidden.html', '<script>document.title = document.visibilityState</script>');
await project.write(
  'no-workers.html',
  `<meta http-equiv="content-security-policy" content="worker-src 'none'"><p>Still here</p>`,
);
await project.write(
  'cancelled.html',
  `<button id="go">Go</button><p id="out"></p><script>
    go.onclick = () => {
      const say = (text) => (out.textContent += text);
      clearTimeout(setTimeout(say, 10, 'timeout '));
      clearInterval(setTimeout(say, 10, 'interval '));
      cancelAnimationFrame(requestAnimationFrame(() => say('frame ')));
      setTimeout(say, 60, 'second');
      setTimeout(say, 30, 'first ');
    };
  </script>`,
);
await project.start();

const display = await startDisplay();
atEnd(display.stop);
const agent = await startAgent();
const browser = await startOrdinaryBrowser({
  headed: true,
  env: { DISPLAY: display.name },
  args: ['--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/1'],
});
atEnd(browser.close);
await browser.openTab(`${project.origin}/arrival.html`);
await agent.ok('observe', { page: await until('the offer', async () => (await offered(project.origin))[0]) });
await browser.openTab(`${backend.origin}/arrival.html`);
// While Playwright is attached, every tab behaves as if it were in front.
await browser.disconnect();

const open = (name: string) => agent.ok('navigate', { url: `${project.origin}/${name}.html` });

test('the tab is hidden', () => until('the tab to be hidden', async () => (await open('hidden')).includes('"hidden"')));

for (const name of CASES) {
  const hard = loadCases().find((other) => other.name === name)!;
  test(name, () => runCase(agent.call, `${project.origin}/${name}.html`, hard));
}

test('timers run once and in order, and cancelled ones never', async () => {
  await open('cancelled');
  holds(await agent.ok('act', click('Go')), 'text "first second"');
  await agent.ok('wait', { condition: { kind: 'stable', quietMs: 1500 } });
  holds(await agent.ok('observe'), 'text "first second"');
});

test('a long wait gets its own answer, even where the page allows no worker', async () => {
  await open('no-workers');
  const wait = { condition: { kind: 'text', text: 'Never' }, timeoutMs: PAST_FIVE_TIMERS_MS };
  holds(await agent.fails('timeout', 'wait', wait), 'it shows "Still here"');
});
