// The edit, reload, verify loop on real apps, over MCP.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { click, holds, makeProject, NEXT_UPDATE, openOffered, startAgent, startBrowser } from './support.ts';

const browser = await startBrowser();

const APPS = [
  { app: 'react', file: 'src/Cart.tsx', vite: 'vite' },
  { app: 'vue', file: 'src/Cart.vue', vite: 'vite' },
  { app: 'svelte', file: 'src/Cart.svelte', vite: 'vite' },
  { app: 'vue', file: 'src/Cart.vue', vite: 'vite7' },
] as const;

for (const { app, file, vite } of APPS) {
  test(`an agent finds and mends a fault in a ${app} app on ${vite}`, async (t) => {
    const project = await makeProject(app, { vite });
    await project.start();
    const { tab, id } = await openOffered(browser, project.origin);
    const agent = await startAgent();
    t.after(() => Promise.all([tab.close(), agent.close(), project.stop()]));

    await agent.ok('wait', { page: id, condition: { kind: 'text', text: 'Nothing ordered' }, timeoutMs: 30_000 });
    const ref = /button "Order" \[(e\d+)\]/.exec(await agent.ok('observe'))?.[1];
    holds(await agent.ok('inspect', { ref }), await project.placeOf(file, '<button'), 'Cart');

    const fault = await project.placeOf(file, 'itemz');
    holds(await agent.ok('act', click('Order')), 'TypeError', fault);
    holds(await agent.ok('console'), 'TypeError', fault);

    await project.edit(file, 'itemz', 'items +* ');
    holds(await agent.fails('build_failed', 'wait', NEXT_UPDATE), fault);
    const broken = await agent.ok('observe');
    assert.ok(broken.startsWith(`build error at ${fault}`) && !broken.includes('overlay'), broken);
    holds(await agent.fails('element_not_found', 'act', click('Absent')), fault);

    // Undoing the edit may bring no update at all.
    await project.edit(file, 'items +* ', 'itemz');
    assert.doesNotMatch(await agent.ok('wait', NEXT_UPDATE), /error/i);
    await agent.fails('stale_element', 'inspect', { ref });

    await project.edit(file, 'itemz', 'items');
    await agent.ok('wait', NEXT_UPDATE);
    const fill = { kind: 'fill', target: { role: 'textbox', name: 'Name' }, value: 'Ada' };
    const mended = await agent.ok('act', { actions: [fill, click('Order').action] });
    holds(mended, 'Ordered 2 for Ada');
    assert.doesNotMatch(mended, /error/i);

    // The update is over before the wait begins.
    await project.edit(file, '<main>', '<main>\n<h1>Basket</h1>');
    await tab.getByRole('heading', { name: 'Basket' }).waitFor();
    await agent.ok('wait', NEXT_UPDATE);
    holds(await agent.ok('inspect', { selector: 'button' }), await project.placeOf(file, '<button'));
    await agent.fails('timeout', 'wait', { ...NEXT_UPDATE, timeoutMs: 200 });
  });
}
