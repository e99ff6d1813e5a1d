import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { inspect, lines, load, located, page, refOf, times } from './support.ts';

describe('a target', () => {
  it('means the exact name before a partial one, and never one that is hidden', async () => {
    await load(`<button id=draft>Save draft</button><button hidden>Save</button><div inert><button>Save</button></div>
      <div style="height:0;overflow:hidden"><button>Save</button></div><button style="opacity:0">Save</button>
      <button id=save><b>Sa</b>ve</button><label>Name * <input id=name></label><label>Name of pet <input></label>`);
    assert.equal(await located({ role: 'button', name: 'Save' }), 'save');
    assert.equal(await located({ role: 'Button', name: ' save ' }), 'save');
    assert.equal(await located({ text: 'Save' }), 'save');
    assert.equal(await located({ role: 'button', name: 'draft' }), 'draft');
    assert.equal(await located({ role: 'textbox', name: 'Name' }), 'name');
  });

  it('may be some of the words of a name, but not part of a word', async () => {
    await load(
      '<button>Credit card</button><p>Row 50</p><button id=zh>保存草稿</button><a href=#>Read this</a><a href=#>Read that</a>',
    );
    assert.equal(await located({ role: 'button', name: 'Edit' }), 'element_not_found');
    assert.equal(await located({ text: 'Row 5' }), 'element_not_found');
    assert.equal(await located({ role: 'button', name: '保存' }), 'zh');
    assert.equal(await located({ role: 'link', name: 'Read' }), 'ambiguous_target');
  });

  it('by text means the innermost element, or the control that it is in', async () => {
    await load(`<div><p id=p>It’s <i>nearly</i>\n done</p></div><a id=a href=#><span>Open</span></a>
      <input id=s type=submit value=Send><input id=f placeholder="Search mail">`);
    assert.equal(await located({ text: "it's nearly done" }), 'p');
    assert.equal(await located({ text: 'Open' }), 'a');
    assert.equal(await located({ text: 'Send' }), 's');
    assert.equal(await located({ text: 'Search mail' }), 'f');
  });

  it('that is ambiguous lists its candidates with what tells them apart', async () => {
    await load(`<table><tr><td>Ada<td><button>Edit</button><tr><td>Bob<td><button>Edit</button></table>
      <section aria-label=Billing><button>Edit</button></section>`);
    const { error, nodes } = await inspect({ role: 'button', name: 'Edit' });
    assert.equal(error.code, 'ambiguous_target');
    assert.deepEqual(
      lines(nodes),
      ['Ada', 'Bob', 'Billing'].map((near) => `button "Edit" near "${near}"`),
    );
  });

  it('that is missing gets near misses, or the reason', async () => {
    await load('<p><a href=#>Sign in</a><p><button>Checkout</button><button hidden>Delete</button>');
    const names = async (target: object) => (await inspect(target)).nodes.map(({ name }: { name: string }) => name);
    assert.equal((await names({ role: 'button', name: 'Sign in' }))[0], 'Sign in');
    assert.deepEqual(await names({ text: 'Check out' }), ['Checkout']);
    assert.deepEqual(await names({ text: 'Sgin in' }), ['Sign in']);
    assert.match((await inspect({ role: 'button', name: 'Delete' })).error.message, /hidden/);
    assert.equal(await located({ selector: 'a:has-text("x")' }), 'invalid_value');
  });

  it('by selector reaches into shadow roots and frames, and prefers what is shown', async () => {
    await load(`<x-a id=h></x-a><iframe srcdoc="<i id=framed>x</i>"></iframe><u hidden id=only></u><s hidden>x</s><s id=shown>x</s>
      <script>h.attachShadow({mode:'open'}).innerHTML = '<p><b id=deep>x</b></p>'</script>`);
    assert.equal(await located({ selector: 'p b' }), 'deep');
    assert.equal(await located({ selector: 'i' }), 'framed');
    assert.equal(await located({ selector: 'u' }), 'only');
    assert.equal(await located({ selector: 's' }), 'shown');
  });
});

describe('a ref', () => {
  const NAMES = ['Ada', 'Bob', 'Cy', 'Dee', 'Eve'];
  /** Keys its rows by position, as a framework may. */
  const list = (
    tag: string,
  ) => `<div id=list>${times(5, (at) => `<${tag} class=row><span>${NAMES[at]}</span> <span>0</span> <button id=b${at}>Remove</button></${tag}>`)}</div>
    <script>show = (names) => [...list.children].forEach((row, at) => names[at] ? row.firstChild.textContent = names[at] : row.remove())</script>`;

  for (const [change, script] of Object.entries({
    'a removal': `show(['Bob', 'Cy', 'Dee', 'Eve'])`,
    'a swap with a far row': `show(['Eve', 'Bob', 'Cy', 'Dee', 'Ada'])`,
    'a filter': `show(['Dee'])`,
  })) {
    for (const tag of ['li', 'div']) {
      it(`goes stale when its ${tag} is reused after ${change}`, async () => {
        await load(list(tag));
        const old = await refOf('#b0');
        await page.evaluate(script);
        assert.equal(await located(old), 'stale_element');
        assert.notDeepEqual(await refOf('#b0'), old);
        assert.equal(await located(old), 'stale_element');
      });
    }
  }

  for (const [change, script] of Object.entries({
    'is renamed': `show(['Ann', 'Bob', 'Cy', 'Dee', 'Eve'])`,
    'gets new figures, like all the others': `for (const row of list.children) row.children[1].textContent = Math.random()`,
    moves: `list.append(list.firstChild)`,
    'has its button relabelled': `b0.textContent = 'Undo'; list.children[1].remove()`,
  })) {
    it(`holds when its row ${change}`, async () => {
      await load(list('li'));
      const old = await refOf('#b0');
      await page.evaluate(script);
      assert.equal(await located(old), 'b0');
      assert.deepEqual(await refOf('#b0'), old);
    });
  }

  it('holds when the figures beside it change together', async () => {
    await load(
      `<div><span id=n>Count: 1</span><button id=add>Add</button></div><div><span id=t>Total: 5</span><button>Pay</button></div>`,
    );
    const old = await refOf('#add');
    await page.evaluate(`n.textContent = 'Count: 2'; t.textContent = 'Total: 10'`);
    assert.equal(await located(old), 'add');
  });

  it('goes stale when its element is replaced, its frame reloads, or the code is updated', async () => {
    await load('<button id=a>A</button><button id=b>B</button><iframe id=f srcdoc="<i>x</i>"></iframe>');
    const [a, b, framed] = [await refOf('#a'), await refOf('#b'), await refOf('i')];
    await page.evaluate(
      `a.outerHTML = a.outerHTML; new Promise((loaded) => { f.onload = () => loaded(); f.srcdoc += ' ' })`,
    );
    assert.deepEqual(
      [await located(a), await located(framed), await located(b)],
      ['stale_element', 'stale_element', 'b'],
    );
    const before = await page.evaluate('engine.state().document');
    assert.notEqual(await page.evaluate('engine.invalidate(), engine.state().document'), before);
    assert.equal(await located(b), 'stale_element');
  });
});
