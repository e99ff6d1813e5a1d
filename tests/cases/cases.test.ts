// Every hard page, over MCP, in a scratch browser.
import { after, test } from 'node:test';
import { startMcp, type Mcp } from '../support/bridge.ts';
import { loadCases, PAGES, runCase, servePages } from './runner.ts';

const site = await servePages();
const only = process.env.CASES?.split(',');
let mcp: Mcp | undefined;

after(async () => {
  await mcp?.close();
  site.close();
});

for (const hard of loadCases().filter(({ name }) => only?.includes(name) ?? true)) {
  test(`${hard.name}: ${hard.why}`, async () => {
    mcp ??= await startMcp(`${site.origin}/arrival.html`, PAGES);
    let reusable = false;
    try {
      await runCase(mcp.call, `${site.origin}/${hard.name}.html`, hard);
      reusable = !hard.alone;
    } finally {
      if (!reusable) await mcp.close().finally(() => (mcp = undefined));
    }
  });
}
