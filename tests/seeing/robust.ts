import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { load, located, page, times, view, whole } from './support.ts';

describe('an awkward page', () => {
  it('is read though its fields shadow the properties of their form and document', async () => {
    const names =
      `children parentNode parentElement firstChild nextSibling localName nodeType getAttribute hasAttribute matches closest
      contains textContent shadowRoot ownerDocument getBoundingClientRect querySelectorAll childElementCount firstElementChild
      scrollTop onclick value type title body documentElement defaultView styleSheets activeElement getAnimations readyState
      scrollingElement elementFromPoint getRootNode host`.split(/\s+/);
    await load(`<form aria-label=Order>${names.map((name) => `<input type=hidden name=${name}>`).join('')}<button id=go>Go</button></form>
      <p style="margin-bottom:2000px">After</p>${names.map((name) => `<form name=${name}></form>`).join('')}`);
    const expected = ['form "Order"', '  button "Go"', 'text "After"'];
    assert.deepEqual(await view(), expected);
    assert.deepEqual(await whole(), expected);
    assert.equal(await located({ text: 'Go' }), 'go');
    assert.equal(await located({ selector: 'form[aria-label]' }), undefined);
    assert.deepEqual(await page.evaluate('[engine.state().title, engine.state().loading]'), ['Test', false]);
  });

  it('is read after it replaces the methods of the DOM', async () => {
    await load('<label>Name <input></label><button id=go>Go</button>');
    await page.evaluate(`for (const name of ['getAttribute', 'getBoundingClientRect', 'querySelectorAll', 'matches', 'closest']) {
      Element.prototype[name] = () => { throw new Error(name) };
    } window.getComputedStyle = null`);
    assert.deepEqual(await view(), ['textbox "Name"', 'button "Go"']);
    assert.equal(await located({ role: 'button', name: 'Go' }), 'go');
  });

  it('is read to the bottom of a very deep tree', async () => {
    await load(`<a id=top0 href=#>Link</a><script>let at = top0;
      for (let depth = 0; depth < 1500; depth++) at = at.appendChild(document.createElement('div'));
      at.innerHTML = '<button id=deep>Deep</button>'</script>`);
    assert.deepEqual(await view(), ['link "Link"', '  button "Deep"']);
    assert.deepEqual(await whole(), ['link "Link"', '  button "Deep"']);
    assert.equal(await located({ text: 'Deep' }), 'deep');
  });

  it('is read through thousands of shadow roots', async () => {
    await load(`${times(3000, (index) => `<x-row style="display:block;height:30px">Row ${index}</x-row>`)}<script>
      for (const row of document.querySelectorAll('x-row')) row.attachShadow({mode:'open'}).innerHTML = '<button id=b><slot></slot></button>'</script>`);
    assert.equal((await view()).length, 24);
    assert.equal((await whole()).length, 3000);
    assert.equal(await located({ role: 'button', name: 'Row 2999' }), 'b');
  });

  it('gives well-formed text, whatever it holds and wherever that is clipped', async () => {
    await load(
      `<p>x${'😀'.repeat(300)}</p><button id=b></button><script>b.textContent = document.title = 'a\\ud800'</script>`,
    );
    assert.deepEqual(await view(), [`text "x${'😀'.repeat(79)}"`, 'button "a\ufffd"']);
  });

  it('is read when it is no HTML, or has nothing in it', async () => {
    await load('');
    await page.evaluate('document.documentElement.remove()');
    assert.deepEqual([await view(), await whole()], [[], []]);
    await page.evaluate(`document.append(new DOMParser().parseFromString(
      '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">Chart</text></svg>', 'image/svg+xml').documentElement)`);
    assert.deepEqual(await view(), ['text "Chart"']);
  });
});
