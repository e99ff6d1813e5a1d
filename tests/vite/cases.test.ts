// Every hard page that a provider inside the page can handle.
import { test } from 'node:test';
import { loadCases, PAGES, runCase, servePages } from '../cases/runner.ts';
import { atEnd, makeProject, openOffered, startAgent, startBrowser } from './support.ts';

const only = process.env.CASES?.split(',');
const browser = await startBrowser();
const backend = await servePages();
atEnd(backend.close);
const proxy = JSON.stringify({ '^/(delay|never)([?]|$)': backend.origin });
const project = await makeProject(PAGES, { config: `appType: 'mpa', server: { proxy: ${proxy} }` });
await project.start();

async function attach() {
  const agent = await startAgent();
  const { tab, id } = await openOffered(browser, `${project.origin}/arrival.html`);
  await agent.ok('observe', { page: id });
  return { agent, close: () => Promise.all([tab.close(), agent.close()]) };
}

let attached: Awaited<ReturnType<typeof attach>> | undefined;

for (const hard of loadCases().filter(
  ({ name, needs }) => needs.every((need) => need === 'server') && (only?.includes(name) ?? true),
)) {
  test(hard.name, async () => {
    const { agent, close } = (attached ??= await attach());
    try {
      await runCase(agent.call, `${project.origin}/${hard.name}.html`, hard);
    } catch (error) {
      attached = undefined;
      await close();
      throw error;
    }
  });
}
