// Awkward pages at one and at ten times a size. A view should cost about the same at both, and the rest at most ten
// times as much. Arguments choose pages by name.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure, printTable, summarize, timed } from './lib/figures.ts';
import { orders, page, serveSite, times } from './lib/pages.ts';
import { newSetting } from './lib/workbench.ts';
import { startBridge } from './peers/dsh-bridge.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const NEEDLE = 'Journey ends';
const END = `<p>${NEEDLE}</p>`;
const HEAD = `<h1>Start</h1><button onclick="this.nextSibling.textContent = 'Pressed ' + (window.n = (window.n ?? 0) + 1)">Press</button><p></p>`;

const frames = (count: number, origin: string): string =>
  times(
    count,
    (i) => `<iframe style="display:block;height:200px" src="${origin}/${i < count - 1 ? 'blank' : 'end'}"></iframe>`,
  );

function shadowRoots(count: number, mode: string): string {
  return `${times(count, (i) => `<item-card style="display:block">Item ${i}</item-card>`)}${END}<script>
    customElements.define('item-card', class extends HTMLElement {
      connectedCallback() { this.attachShadow({ mode: '${mode}' }).innerHTML = '<p><slot></slot> <button>Buy</button></p>'; }
    });</script>`;
}

const SHAPES: Record<string, { size: number; body(size: number): string }> = {
  rows: { size: 5000, body: (size) => orders(size) + END },
  // The parser stops nesting at 512, so a script builds the tree.
  'levels deep': {
    size: 100,
    body: (size) => `<div id="root"></div>${END}<script>
      for (let i = 0, at = root; i < ${size}; i++) (at = at.appendChild(document.createElement('div'))).append('Level ' + i);</script>`,
  },
  'same-origin frames': { size: 10, body: (size) => frames(size, '') },
  'cross-origin frames': { size: 10, body: (size) => frames(size, 'OTHER') },
  'open shadow roots': { size: 500, body: (size) => shadowRoots(size, 'open') },
  'closed shadow roots': { size: 500, body: (size) => shadowRoots(size, 'closed') },
  'changes a frame': {
    size: 20,
    body: (
      size,
    ) => `<ul id="list" style="contain:content">${times(size, (i) => `<li><b>Price ${i}</b></li>`)}</ul>${END}<script>
      (function tick(time) {
        for (const item of list.children) item.innerHTML = '<b>Price ' + Math.round(time) + '</b>';
        requestAnimationFrame(tick);
      })(0);</script>`,
  },
  'logs a second': {
    size: 200,
    body: (size) => `${END}<script>let logged = 0;
      setInterval(() => { for (let i = 0; i < ${size / 20}; i++) console.log('Tick', logged++, { at: Date.now() }); }, 50);</script>`,
  },
};

const pages: Record<string, string> = { '/end': page('End', END) };
const site = await serveSite(pages);
const bridge = await startBridge(newSetting());

const CLICK = { action: { kind: 'click', target: { selector: 'h1 + button' } } };
const STEPS: Record<string, [work: () => Promise<string>, expected: string]> = {
  Observe: [() => bridge.call('observe'), 'button "Press"'],
  Click: [() => bridge.call('act', CLICK), 'Pressed 1'],
  Find: [() => bridge.call('observe', { find: NEEDLE }), `text "${NEEDLE}"`],
  'Read all': [bridge.readAll, NEEDLE],
};

async function measure(body: string): Promise<number[]> {
  pages['/shape'] = page('Shape', HEAD + body.replaceAll('OTHER', site.origin.replace('127.0.0.1', 'localhost')));
  const samples = Object.values(STEPS).map((step) => ({ step, times: [] as number[] }));
  for (let round = 0; round < ROUNDS; round++) {
    await bridge.navigate(`${site.origin}/shape`);
    await bridge.call('wait', { condition: { kind: 'ready', state: 'complete' }, timeoutMs: 30_000 });
    await sleep(200);
    for (const {
      step: [work, expected],
      times: taken,
    } of samples) {
      const { ms, result } = await timed(work);
      assert.ok(result.includes(expected), `${expected} is missing from:\n${result.slice(0, 2000)}`);
      taken.push(ms);
    }
    await bridge.navigate(`${site.origin}/blank`);
  }
  return samples.map(({ times: taken }) => summarize(taken).median);
}

try {
  const chosen = process.argv.slice(2);
  const rows: string[][] = [];
  for (const [name, { size, body }] of Object.entries(SHAPES)) {
    if (chosen.length > 0 && !chosen.some((word) => name.includes(word))) continue;
    const [small, large] = [await measure(body(size)), await measure(body(size * 10))];
    const cells = small.map((ms, index) => `${figure(ms)} → ${figure(large[index] ?? NaN)}`);
    rows.push([`${figure(size)} → ${figure(size * 10)} ${name}`, ...cells]);
  }
  printTable(['Page', ...Object.keys(STEPS).map((step) => `${step}, ms`)], rows);
} finally {
  await bridge.stop();
  site.close();
}
