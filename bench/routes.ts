// Every tool by every route, on the extension and on Vite, in a tab in front and in one behind. The browser has a
// window, since a headless one does not slow its hidden tabs. Arguments choose columns, as in `MCP,Vite`.
import assert from 'node:assert/strict';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { environment } from '../tests/delegate/support.ts';
import { BINARY, ROOT, until } from '../tests/support/bridge.ts';
import { startDisplay } from '../tests/support/display.ts';
import { type Dsh, startDsh, toolResults } from '../tests/support/dsh/index.ts';
import { type OrdinaryBrowser, startOrdinaryBrowser } from '../tests/support/ordinary-browser.ts';
import { atEnd, env, makeProject, offered, scratch } from '../tests/vite/support.ts';
import { cli, mcp, Meter } from './lib/clients.ts';
import { printTable, summarize, timed } from './lib/figures.ts';
import { APP, serveSite } from './lib/pages.ts';

const ROUNDS = 7;
const PAGE = `${APP}<script>console.error('Started'); fetch('/missing.json', { method: 'POST' });</script>`;

type Call = (tool: string, input: object) => Promise<string>;
interface Step {
  tool: string;
  input: object;
  expected: RegExp;
  extensionOnly?: boolean;
}

const act = (action: object, expected: RegExp): Step => ({ tool: 'act', input: { action }, expected });
const STEPS: Record<string, Step> = {
  navigate: { tool: 'navigate', input: { reload: true }, expected: /Refreshed 0 times/ },
  observe: { tool: 'observe', input: {}, expected: /button "Refresh"/ },
  find: { tool: 'observe', input: { find: 'Customer 49' }, expected: /#1049/ },
  inspect: { tool: 'inspect', input: { selector: '#search' }, expected: /textbox "Search orders"/ },
  click: act({ kind: 'click', target: { role: 'button', name: 'Refresh' } }, /Refreshed 1 times/),
  fill: act({ kind: 'fill', selector: '#search', value: 'overdue' }, /= "overdue"/),
  wait: { tool: 'wait', input: { condition: { kind: 'text', text: 'Refreshed 1' } }, expected: /^done/ },
  console: { tool: 'console', input: {}, expected: /Started/ },
  network: { tool: 'network', input: {}, expected: /missing\.json/, extensionOnly: true },
  screenshot: { tool: 'screenshot', input: {}, expected: /\d+[x×]\d+/, extensionOnly: true },
};

const shell = { env, folder: scratch, meter: new Meter() };
const run = (...words: string[]): Promise<string> => cli(shell, 'dsh-bridge', BINARY, words);

interface Place {
  browser: OrdinaryBrowser;
  /** The dev page's id. Without one, the current tab is to be shared. */
  offer: string | undefined;
}
interface Agent {
  call: Call;
  end(): Promise<unknown>;
}

async function overCli({ browser, offer }: Place): Promise<Agent> {
  await (offer ? run('attach', offer) : Promise.all([run('attach'), browser.answer('share', 'allow')]));
  return { call: (tool, input) => run('call', tool, JSON.stringify(input)), end: () => run('release') };
}

async function overMcp({ browser, offer }: Place): Promise<Agent> {
  const server = await mcp(shell, BINARY, ['mcp']);
  const tab = browser.context.pages().findLast((page) => page.url().startsWith('http'));
  if (offer) await server.call('browser_observe', { page: offer });
  else if (tab) await browser.share(tab, 'bench');
  return { call: server.call, end: server.stop };
}

/** A call lasts from the model's answer to DSH's next request to it, so DSH's own step is in the figure. */
async function overDsh(dsh: Dsh, place: Place): Promise<Agent> {
  const lender = await overCli(place);
  let turn = Promise.withResolvers<string>();
  let answer = Promise.withResolvers<object>();
  const listen = (): void =>
    dsh.model.script((request) => {
      turn.resolve(toolResults(request).join('\n'));
      return answer.promise;
    });
  listen();
  const alias = /page_\d+/.exec(await lender.call('browser_observe', {}))?.[0] ?? '';
  const words = ['delegate', 'send', '--session', await dsh.createSession(), '--prompt', 'Go', '--page', alias];
  const sent = cli(
    { ...shell, env: { ...env, ...environment(dsh), DSH_BRIDGE_HOME: env.DSH_BRIDGE_HOME } },
    '',
    BINARY,
    words,
  );
  if (!place.offer) await place.browser.answer('lend', 'allow');
  await Promise.race([turn.promise, sent]);
  return {
    call(name, input) {
      const waiting = answer;
      [turn, answer] = [Promise.withResolvers(), Promise.withResolvers()];
      listen();
      waiting.resolve({ calls: [{ name, arguments: input }] });
      return turn.promise;
    },
    async end() {
      answer.resolve({ text: 'Done.' });
      await sent;
      await lender.end();
    },
  };
}

async function timeSteps(call: Call, onVite: boolean): Promise<number[]> {
  const samples = Object.values(STEPS).map((step) => ({ ...step, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { tool, input, expected, extensionOnly, times } of samples) {
      if (onVite && extensionOnly) continue;
      await sleep(30);
      const { ms, result } = await timed(() => call(`browser_${tool}`, input));
      assert.match(result, expected);
      times.push(ms);
    }
  }
  return samples.map(({ times }) => summarize(times).median);
}

await test('every tool by every route', async () => {
  const display = await startDisplay();
  atEnd(display.stop);
  const site = await serveSite({ '/': PAGE });
  atEnd(site.close);
  await run('serve', '--detach');
  const project = await makeProject('plain');
  await project.write('index.html', PAGE);
  await project.start();
  const plugin = resolve(process.env.DSH_BRIDGE_BUNDLES ?? join(ROOT, 'generated/bundles'), 'dsh-plugin');
  const dsh = await startDsh({
    plugins: [plugin],
    env: { DSH_BRIDGE_HOME: env.DSH_BRIDGE_HOME, DSH_BRIDGE_PORT: '0' },
  });
  atEnd(dsh.stop);

  const routes = { MCP: overMcp, CLI: overCli, DSH: (place: Place) => overDsh(dsh, place) };
  const rows: (string | number)[][] = [];
  for (const [provider, origin] of Object.entries({ extension: site.origin, Vite: project.origin })) {
    for (const [route, connect] of Object.entries(routes)) {
      for (const where of ['in front', 'behind']) {
        const label = `${route}, ${provider}, ${where}`;
        if (!(process.argv[2]?.split(',') ?? []).every((word) => label.includes(word))) continue;
        const browser = await startOrdinaryBrowser({ headed: true, env: { DISPLAY: display.name } });
        try {
          await browser.pair(env);
          const known = await offered(origin);
          const fresh = async (): Promise<string | undefined> =>
            (await offered(origin)).find((id) => !known.includes(id));
          await browser.openTab(`${origin}/`);
          if (provider === 'Vite') await until('the offer', fresh);
          const agent = await connect({ browser, offer: provider === 'Vite' ? await fresh() : undefined });
          if (where === 'behind') await browser.openTab(`${site.origin}/blank`);
          // While Playwright is attached, every tab behaves as if it were in front.
          await browser.disconnect();
          rows.push([label, ...(await timeSteps(agent.call, provider === 'Vite').finally(agent.end))]);
        } finally {
          await browser.close();
        }
      }
    }
  }
  printTable(['Median ms', ...Object.keys(STEPS)], rows);
});
