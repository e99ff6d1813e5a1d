// What a screenshot shows, judged by its pixels. A page decodes the picture and prints the colours asked for.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startMcp } from '../support/bridge.ts';
import { servePages } from '../cases/runner.ts';

const folder = mkdtempSync(join(tmpdir(), 'screenshots-'));
const site = await servePages(folder);
const otherSite = site.origin.replace('127.0.0.1', 'localhost');
const box = (x: number, y: number, colour: string) =>
  `style="position:absolute;left:${x}px;top:${y}px;width:100px;height:40px;border:0;padding:0;background:${colour}"`;
const write = (name: string, html: string) =>
  writeFileSync(join(folder, name), `<!doctype html><body style="margin:0">${html}`);

write(
  'card.html',
  `<input autocomplete="cc-number" value="4242424242424242" ${box(0, 0, 'red')}><div ${box(150, 0, 'lime')}></div>`,
);
write(
  'account.html',
  `<div id="near" ${box(0, 0, 'lime')}></div><input type="password" value="made-up" ${box(200, 0, 'red')}>
   <iframe src="${otherSite}/card.html" style="position:absolute;left:400px;top:100px;border:0"></iframe>
   <div id="far" ${box(0, 1400, 'blue')}></div><input autocomplete="one-time-code" value="123456" ${box(200, 1400, 'red')}>`,
);
write('long.html', '<div style="height:50000px;background:blue"></div>');
const mcp = await startMcp(`${site.origin}/account.html`, folder);

after(async () => {
  await mcp.close();
  site.close();
  rmSync(folder, { recursive: true });
});

/** The picture's size, then the nearest named colour at each point. */
async function shoot(page: string, args: object, points: number[][]) {
  await mcp.call('browser_navigate', { url: `${site.origin}/${page}` });
  const { image, text, failed } = await mcp.call('browser_screenshot', args);
  assert.ok(image && !failed, text);
  write(
    'judge.html',
    `<script>
      const image = new Image();
      image.onload = () => {
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
        pen.drawImage(image, 0, 0);
        const names = { 100: 'red', 10: 'lime', 1: 'blue', 0: 'grey', 111: 'white' };
        const nameAt = ([x, y]) => names[+[...pen.getImageData(x, y, 1, 1).data].slice(0, 3).map((part) => +(part > 128)).join('')];
        document.body.append('Seen ' + [image.width + 'x' + image.height, ...${JSON.stringify(points)}.map(nameAt)].join(' '));
      };
      image.src = 'data:image/jpeg;base64,${image}';
    </script>`,
  );
  await mcp.call('browser_navigate', { url: `${site.origin}/judge.html` });
  await mcp.call('browser_wait', { condition: { kind: 'text', text: 'Seen' } });
  return { text, seen: /Seen ([^"]*)/.exec((await mcp.call('browser_observe')).text)?.[1] };
}

test('the view has its secret fields covered, in a frame of another site too', async () => {
  const { seen } = await shoot('account.html', {}, [
    [50, 20],
    [295, 35],
    [495, 135],
    [600, 120],
    [900, 600],
  ]);
  assert.equal(seen, '1280x720 lime grey grey lime white');
});

test('the full page reaches below the fold, and covers what is there', async () => {
  const { seen } = await shoot('account.html', { fullPage: true }, [
    [50, 20],
    [50, 1420],
    [295, 1435],
  ]);
  assert.equal(seen, '1280x1440 lime blue grey');
});

test('an element out of view is captured alone', async () => {
  const { seen } = await shoot('account.html', { target: { selector: '#far' } }, [
    [2, 2],
    [97, 37],
  ]);
  assert.equal(seen, '100x40 blue blue');
});

test('a very long page fits the limit, and the reply says what is left out', async () => {
  const { seen, text } = await shoot('long.html', { fullPage: true }, [[100, 1500]]);
  assert.equal(seen, '512x1568 blue');
  assert.match(text, /top 3920 of 50000 px/);
});

test('a large viewport is scaled to the limit', async () => {
  await mcp.call('browser_act', { action: { kind: 'emulate', width: 3136, height: 1000 } });
  const { seen } = await shoot('account.html', {}, [
    [25, 10],
    [145, 15],
  ]);
  assert.equal(seen, '1568x500 lime grey');
});
