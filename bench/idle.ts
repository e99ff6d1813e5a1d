// What a page pays while it is shared and no call runs: a fixed amount of DOM work, timed by the page itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../tests/support/bridge.ts';
import { startOrdinaryBrowser } from '../tests/support/ordinary-browser.ts';
import { atEnd, cli, env, makeProject, offered } from '../tests/vite/support.ts';
import { printTable, summarize } from './lib/figures.ts';
import { orders, page, serveSite } from './lib/pages.ts';

const ROUNDS = 9;
const BUSY = page(
  'Busy',
  `${orders(200)}<script>
  const CHORES = {
    edits() { for (const cell of document.querySelectorAll('td:nth-child(2)')) cell.innerHTML = '<b>' + Math.random() + '</b>'; document.body.offsetHeight; },
    logs() { for (let i = 0; i < 20; i++) console.log('Tick', i); },
    timers() { for (let i = 0; i < 2000; i++) clearTimeout(setTimeout(() => {}, 100)); },
  };
  async function work(chore) {
    const start = performance.now();
    for (let i = 0; i < 10; i++) await CHORES[chore]();
    return performance.now() - start;
  }</script>`,
);
const CHORES = { edits: '2,000 edits, ms', logs: '200 logs, ms', timers: '20,000 timers, ms' };

await test('the cost of being shared', async () => {
  const site = await serveSite({ '/busy': BUSY });
  atEnd(site.close);
  const project = await makeProject('plain');
  await project.write('index.html', BUSY);
  await project.start();
  const browser = await startOrdinaryBrowser();
  atEnd(browser.close);
  await browser.pair(env);

  const untouched = await browser.openTab(`${site.origin}/busy`);
  const shared = await browser.openTab(`${site.origin}/busy`);
  await Promise.all([cli('attach'), browser.answer('share', 'allow')]);
  const dev = await browser.openTab(`${project.origin}/`);
  await until('the offer', async () => (await offered(project.origin)).length > 0);
  await cli('attach', ...(await offered(project.origin)));

  const tabs = [
    { name: 'Not shared', tab: untouched },
    { name: 'Shared through the extension', tab: shared, alias: 'page_1' },
    { name: 'Shared through Vite', tab: dev, alias: 'page_2' },
  ].map((entry) => ({ ...entry, samples: Object.keys(CHORES).map((chore) => ({ chore, times: [] as number[] })) }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { tab, alias, samples } of tabs) {
      await tab.bringToFront();
      if (alias) assert.match(await cli('observe', '--page', alias), /Customer/);
      for (const { chore, times } of samples) times.push(await tab.evaluate<number>(`work('${chore}')`));
    }
  }
  const rows = tabs.map(({ name, samples }) => [name, ...samples.map(({ times }) => summarize(times).median)]);
  printTable(['Page', ...Object.values(CHORES)], rows);
});
