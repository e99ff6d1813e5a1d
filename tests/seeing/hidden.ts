import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { load, located, page, times, view, whole } from './support.ts';

const UNSEEN_STYLES = [
  'display:none',
  'visibility:hidden',
  'content-visibility:hidden',
  'opacity:0',
  'filter:opacity(0)',
  'font-size:0',
  'color:transparent',
  'color:white',
  'color:#fefefe',
  'color:#123;background:#123',
  'height:0;overflow:hidden',
  'transform:scale(0)',
  'clip-path:inset(100%)',
  'text-indent:-9999px',
  'margin-left:-9999px;width:300px',
  'position:absolute;left:-9999px',
  'position:absolute;top:-9999px',
  'position:relative;left:-9999px',
  'position:absolute;clip:rect(0,0,0,0)',
  'position:absolute;width:1px;height:1px;overflow:hidden',
  'position:fixed;left:100%',
];

describe('text that a person cannot see', () => {
  for (const style of UNSEEN_STYLES) {
    it(`is left out under ${style}`, async () => {
      await load(`<p>Shown</p><div style="${style}">Unseen <b>words</b><h2>Unseen heading</h2></div>`);
      assert.deepEqual(await view(), ['text "Shown"']);
      assert.deepEqual(await whole(), ['text "Shown"']);
      assert.equal(await located({ text: 'Unseen' }), 'element_not_found');
    });
  }

  it('is not confused with text that only looks hidden', async () => {
    await load(`<div style="visibility:hidden"><p style="visibility:visible">One 1</div>
      <div style="font-size:0"><p style="font-size:16px">Two 2</div>
      <p style="color:transparent;background:linear-gradient(red,blue) text">Three</p>
      <div style="position:relative"><div style="position:absolute;inset:0;background:black"></div><p style="position:relative;color:white">Four</div>
      <div style="height:0;overflow:hidden"><p style="position:fixed;right:0;top:0">Five</div>
      <p aria-hidden=true>Six 6</p><div style="height:0"><p>Seven</div>`);
    const expected = ['One 1', 'Two 2', 'Three', 'Four', 'Five', 'Six 6', 'Seven'].map((text) => `text "${text}"`);
    assert.deepEqual(await view(), expected);
    assert.deepEqual(await whole(), expected);
  });

  it('is not light text on a dark page or on a picture', async () => {
    await load(`<div style="background:black;color:white"><div contenteditable>Dark editor</div></div>
      <div style="position:absolute;z-index:-1;inset:0;background:navy"></div><p style="color:white">On a picture</p>`);
    assert.deepEqual(await view(), ['textbox = "Dark editor"', 'text "On a picture"']);
  });

  it('is left out of a long page wherever a selector singles it out', async () => {
    const css = `li:nth-child(7), li[data-n="8"] b, #nine, .on + li, li:has(i) { display: none }
      li:nth-child(12) { --shown: 0 } b { opacity: var(--shown, 1) } li:nth-child(13) { color: white }
      @container (width < 50px) { b { visibility: hidden } } li:nth-child(15) { container-type: inline-size; width: 40px }
      li:nth-child(16) a::after { content: " new" } .md\\:x:nth-child(17) { display: none }`;
    const items = times(1000, (n) => `<li class=md:x data-n=${n} id=i${n}><b>Item ${n}</b> <a href=#>Go</a></li>`);
    await load(`<style>${css}</style><ul>${items}</ul><script>i9.id = 'nine'; i19.className = 'on';
      i30.append(document.createElement('i')); i40.animate({ opacity: [0, 0] }, { duration: 1, fill: 'forwards' }).finish()</script>`);
    const listed = await whole();
    const missing = Array.from({ length: 1000 }, (_, n) => n).filter((n) => !listed.includes(`text "Item ${n}"`));
    assert.deepEqual(missing, [6, 8, 9, 11, 12, 14, 16, 20, 30, 40]);
    assert.equal(listed.filter((line) => line === 'link "Go new"').length, 1);
  });

  it('is left out of a long page where only its classes, attributes or ancestors set it apart', async () => {
    const css = `li:not(.shown) b, :is(.a, .b) > b, li[data-off] b, :where(.c:first-child, .d:hover, .e + *) b { display: none }`;
    const marks = {
      0: 'class="shown c"',
      3: '',
      5: 'class="shown b"',
      7: 'class=shown data-off',
      9: 'class="shown e"',
      12: 'class="shown c"',
    };
    await load(
      `<style>${css}</style><ul>${times(1000, (n) => `<li ${marks[n] ?? 'class=shown'}><b>Item ${n}</b></li>`)}</ul>`,
    );
    const listed = await whole();
    const missing = Array.from({ length: 1000 }, (_, n) => n).filter((n) => !listed.includes(`text "Item ${n}"`));
    assert.deepEqual(missing, [0, 3, 5, 7, 10]);
  });
});

describe('a control that is not to be seen', () => {
  it('is listed if it is styled over or shows on hover, but not in a closed menu', async () => {
    await load(`<label><input type=checkbox style="position:absolute;left:-9999px">Styled</label>
      <button style="opacity:0">On hover</button><div style="opacity:0;pointer-events:none"><button>Closed</button></div>
      <div style="height:0;overflow:hidden"><button>Folded</button><input></div><div inert><button>Inert</button></div>`);
    assert.deepEqual(await view(), ['checkbox "Styled"', 'button "On hover"']);
    assert.deepEqual(await whole(), ['checkbox "Styled"', 'button "On hover"']);
  });
});

describe('a modal', () => {
  const behind = '<h1>Page</h1><button id=behind>Save</button>';
  const box = 'style="position:fixed;inset:30%;background:white"';

  it('hides the page when the browser makes it inert', async () => {
    await load(`${behind}<dialog id=a><button>First</button></dialog><dialog id=b><button id=front>Save</button></dialog>
      <script>a.showModal(); b.showModal()</script>`);
    assert.deepEqual(await whole(), ['dialog modal', '  button "Save" focused']);
    assert.equal(await located({ role: 'button', name: 'Save' }), 'front');
    await page.evaluate('b.close(); a.close()');
    assert.equal(await located({ role: 'button', name: 'Save' }), 'behind');
  });

  it('hides the page behind a backdrop, but not the menu that floats above it', async () => {
    await load(`${behind}<div style="position:fixed;inset:0"></div><div role=dialog aria-modal=true ${box}><button id=front>Save</button></div>
      <div role=menu style="position:absolute;top:300px;left:500px"><p role=menuitem>Copy</div>`);
    assert.deepEqual(await view(), ['dialog modal', '  button "Save"', 'menu', '  menuitem "Copy"']);
    assert.equal(await located({ text: 'Save' }), 'front');
  });

  it('hides nothing if it only claims to be one', async () => {
    await load(`${behind}<div role=dialog aria-modal=true ${box}>Cookies</div>`);
    assert.deepEqual((await view()).slice(0, 2), ['heading "Page"', 'button "Save"']);
  });
});
