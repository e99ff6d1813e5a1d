import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { lines, load, otherOrigin, page, refOf, snapshot, times, view } from './support.ts';

const gap = '<div style="height:3000px"></div>';
const rows = (count: number) => times(count, (index) => `<div style="height:20px">Row ${index}</div>`);
const texts = (from: number, count: number) => Array.from({ length: count }, (_, at) => `text "Row ${from + at}"`);

describe('the view', () => {
  it('has exactly the rows in sight of a long list', async () => {
    await load(rows(5000));
    assert.deepEqual(await view(), texts(0, 36));
    await page.evaluate('scrollTo(0, 50010)');
    assert.deepEqual(await view(), texts(2500, 37));
  });

  it('has every column of a list that is not in order from top to bottom', async () => {
    await load(`<div style="columns:2">${rows(200)}</div>`);
    assert.deepEqual(await view(), [...texts(0, 36), ...texts(100, 36)]);
  });

  for (const lift of ['transform:translateY(-150px)', 'margin-top:-150px']) {
    it(`has what is lifted into it from below by ${lift}`, async () => {
      await load(`<div style="height:760px">Hero</div>
        <section style="padding:10px"><div style="display:flow-root"><p style="${lift}">Lifted</p></div><p style="margin-top:200px">Below</p></section>`);
      assert.deepEqual((await view()).slice(0, 2), ['text "Hero"', 'text "Lifted"']);
      assert.ok(!(await view()).includes('text "Below"'));
    });
  }

  const css = '.fixed{position:fixed;top:0;right:0} .away{position:absolute;top:40px;right:0}';
  const sheets = {
    'its own style sheet': `<style>${css}</style>`,
    'a sheet from another origin': `<link rel=stylesheet href="${otherOrigin}/style.css?${encodeURIComponent(css)}">`,
  };
  for (const [source, sheet] of Object.entries(sheets)) {
    it(`keeps what floats in from far down a long page, by ${source}`, async () => {
      await load(`${sheet}${gap}${rows(1000)}<section><p>Far<b class=fixed>Fixed</b><b class=away>Absolute</b></section>${rows(1000)}
        <section id=last><p>Far</p><x-toast id=t></x-toast></section>
        <script>t.attachShadow({mode:'open'}).innerHTML = '<p style="position:fixed;bottom:0">Shadow'</script>`);
      assert.deepEqual(await view(), ['text "Fixed"', 'text "Absolute"', 'text "Shadow"']);
      await page.evaluate(
        `last.firstChild.style = 'position:fixed;top:90px'; last.insertAdjacentHTML('beforeend', '<b class=fixed>Late</b>')`,
      );
      assert.deepEqual((await view()).slice(2), ['text "Far"', 'text "Shadow"', 'text "Late"']);
    });
  }

  it('follows a style sheet that is rewritten in place', async () => {
    await load(`<style id=css></style>${gap}<section><p>Far</p><b>Toast</b></section>`);
    assert.deepEqual(await view(), []);
    await page.evaluate(`css.textContent = 'b { position: fixed; top: 0 }'`);
    assert.deepEqual(await view(), ['text "Toast"']);
  });

  it('keeps a sticky row, and content that spills from a parent above', async () => {
    await load(`<div><div style="position:sticky;top:0;height:20px">Sticky</div>${rows(3000)}</div>`);
    await page.evaluate('scrollTo(0, 20020)');
    assert.deepEqual(await view(), ['text "Sticky"', ...texts(1000, 36)]);
    await load(`<div style="height:20px">${rows(100)}</div>${gap}`);
    await page.evaluate('scrollTo(0, 400)');
    assert.deepEqual(await view(), texts(20, 36));
  });

  it('shows what a pane shows, and says that it has more', async () => {
    await load(`<div id=pane style="height:60px;overflow:auto">${rows(100)}</div>`);
    await page.evaluate('pane.scrollTop = 200');
    assert.deepEqual(await view(), ['generic more-above more-below', ...texts(10, 3).map((line) => `  ${line}`)]);
  });

  it('shows the lines in sight of one long text', async () => {
    await load(`<pre style="margin:0;line-height:20px">${times(2000, (index) => `log ${index}\n`)}</pre>`);
    await page.evaluate('scrollTo(0, 20000)');
    assert.match((await snapshot({ wholeText: true })).nodes[0].name, /^log 1000\n[^]*\nlog 1035$/);
  });

  it('outlines the rest by its highest headings', async () => {
    await load(
      `<h1>Top</h1>${gap}<h2>Here</h2>${gap}${times(20, (index) => `<h3>Minor ${index}</h3>`)}<h2>Last</h2><h2 hidden>No</h2><h2 style="opacity:0">No</h2><h2 style="color:white">No</h2>`,
    );
    await page.evaluate('scrollTo(0, 2900)');
    const { above, below } = await snapshot();
    assert.deepEqual([above.screens, lines(above.nodes)], [4, ['heading "Top"']]);
    assert.deepEqual(
      [below.more, lines(below.nodes).at(0), lines(below.nodes).at(-1)],
      [true, 'heading "Minor 0"', 'heading "Last"'],
    );
  });

  it('outlines the main pane of an app that does not scroll itself', async () => {
    await load(`<main style="height:100vh;overflow:auto"><p>Start</p>${gap}<h2>End</h2></main>`);
    assert.deepEqual(lines((await snapshot()).below.nodes), ['heading "End"']);
  });
});

describe('after an action', () => {
  it('what changed out of view is listed once', async () => {
    await load(
      `<p>Here</p>${gap}<p id=count>0 items</p><p id=error role=alert style="display:none">Too late</p><p id=same>Same</p>`,
    );
    await page.evaluate(
      `engine.sight.beforeAction(); count.textContent = '1 item'; error.style.display = ''; same.className = 'hot'`,
    );
    assert.deepEqual(await view({ changes: true }), [
      'text "Here"',
      'alert "Too late" offscreen',
      'text "1 item" offscreen',
    ]);
    assert.deepEqual(await view({ changes: true }), ['text "Here"']);
  });

  it('what scrolled away is told from what is gone', async () => {
    await load(`<p id=a>Scrolled</p><p id=b>Removed</p><p id=c>Hidden</p>${gap}`);
    const watch = [await refOf('#a'), await refOf('#b'), await refOf('#c')].map(({ ref }) => ref);
    await page.evaluate('b.remove(); c.hidden = true; scrollTo(0, 500)');
    assert.deepEqual((await snapshot({ watch: [...watch, 'other-1'] })).outOfView, [watch[0]]);
  });
});
