import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { inspect, lines, load, otherOrigin, page, snapshot, times, view, whole } from './support.ts';

async function lists(html: string, expected: string[]) {
  await load(html);
  assert.deepEqual(await view(), expected);
  assert.deepEqual(await whole(), expected);
}

describe('a listing', () => {
  it('says a label once, and gives values, states and formats', () =>
    lists(
      `<label>Email <input required value="ada@example.com"></label>
       <label for=d>Day</label><input id=d type=date>
       <span id=l>Phone</span><input aria-labelledby=l placeholder="+44…" aria-invalid=true>
       <fieldset disabled><legend>Extras</legend><label><input type=checkbox checked> Gift</label></fieldset>
       <select aria-label=Size><option>S<option selected>M</select>
       <details><summary>More</summary>Folded</details>`,
      [
        'textbox "Email" = "ada@example.com" required',
        'textbox "Day" hint "YYYY-MM-DD"',
        'textbox "Phone" invalid hint "+44…"',
        'group "Extras"',
        '  checkbox "Gift" disabled checked',
        'combobox "Size" = "M"',
        'button "More" collapsed',
      ],
    ));

  it('joins inline text, keeps code as it is, and lists no bare wrapper', () =>
    lists(
      `<main><div><p>Total: <b>$</b><i>12</i>.50</p><ul><li>See <a href=#>terms</a>.</ul></div></main>
       <pre>if (a) {\n  <b>b</b>();\n}</pre><p><span style="display:inline-block">dev</span><span style="display:inline-block">ops</span>`,
      ['text "Total: $12.50"', 'text "See"', 'link "terms"', 'text "if (a) {\\n  b();\\n}"', 'text "dev ops"'],
    ));

  it('gives a repeated link in a sentence as text, unless it differs or may be a button', () =>
    lists(
      `<p>Use <a href=/a>Ord</a><p>If <a href=/a>Ord</a> fails<p>Or <a href=/b>Ord</a> instead
       <p>Tea <a href=/#>drop</a> it<p>Milk <a href=/#>drop</a> it<p>Last <a href=/b>Ord</a>
       <h2>Next</h2><p>See <a href=/b>Ord</a> again`,
      [
        'text "Use"',
        'link "Ord"',
        'text "If Ord fails"',
        'text "Or"',
        'link "Ord"',
        'text "instead"',
        'text "Tea"',
        'link "drop"',
        'text "it"',
        'text "Milk"',
        'link "drop"',
        'text "it"',
        'text "Last"',
        'link "Ord"',
        'heading "Next"',
        'text "See"',
        'link "Ord"',
        'text "again"',
      ],
    ));

  it('makes no text of an empty generated box', () =>
    lists(`<style>b::before { content: "\\0" }</style><button><b>New</b></button>`, ['button "New"']));

  it('gives a row its cells, empty ones too', () =>
    lists('<table><tr><th>Item<th>Note<th>Do<tr><td><p>Tea<p>green<td><td><button>Edit</button></table>', [
      'table',
      '  row',
      '    columnheader "Item"',
      '    columnheader "Note"',
      '    columnheader "Do"',
      '  row',
      '    cell "Tea green"',
      '    cell',
      '    cell',
      '      button "Edit"',
    ]));

  it('puts the rows of a virtual grid in the order in which they are shown', async () => {
    const row = (index: number) =>
      `<div role=row aria-rowindex=${index} style="position:absolute;top:${index * 20}px"><div role=gridcell>Row ${index}</div></div>`;
    await load(`<div role=grid style="position:relative;height:100px">${row(3)}${row(1)}${row(2)}</div>`);
    assert.deepEqual((await view()).join().match(/Row \d/g), ['Row 1', 'Row 2', 'Row 3']);
  });

  it('walks open and closed shadow roots, slots and frames as one tree', () =>
    lists(
      `<x-card id=a><b slot=title>Title</b><i>Unslotted</i></x-card><div id=b></div>
       <iframe title=Inner srcdoc="<button>Framed</button>"></iframe>
       <iframe title=Foreign src="${otherOrigin}/frame?x"></iframe><dsh-bridge-ui><button>Ours</button></dsh-bridge-ui>
       <script>a.attachShadow({mode:'open'}).innerHTML = '<h2><slot name=title></slot></h2><slot name=foot>Fallback</slot>';
       (b.closedRoot = b.attachShadow({mode:'closed'})).innerHTML = '<button>Closed</button>'</script>`,
      [
        'heading "Title"',
        'text "Fallback"',
        'button "Closed"',
        'iframe "Inner"',
        '  button "Framed"',
        'iframe "Foreign" unreachable',
      ],
    ));

  it('marks what only a cursor or a handler makes clickable', () =>
    lists(
      `<div style="cursor:pointer"><p>Team plan<p>$9</div><p id=h>Handled</p><p draggable=true>Card</p>
       <div onclick=""><button>Delegated</button></div><script>h.onclick = () => {}</script>`,
      [
        'generic "Team plan" clickable',
        '  text "$9"',
        'generic "Handled" clickable',
        'generic "Card" draggable',
        'button "Delegated"',
      ],
    ));

  it('folds the wrappers of component kits into their controls', () =>
    lists(
      `<div style="cursor:pointer"><button>Save</button></div>
       <div style="cursor:pointer"><input role=combobox aria-label=City><span>Lisbon</span></div>
       <label><input type=radio checked style="width:0;height:0;margin:0">Small</label>
       <label><input type=checkbox hidden>Gift</label>
       <div style="display:flex"><p>Mo<p>Tu<p>We</div>`,
      ['button "Save"', 'combobox "City" = "Lisbon"', 'radio "Small" checked', 'checkbox "Gift"', 'text "Mo Tu We"'],
    ));

  it('explains a control that has no name, and shows text that a label hides', () =>
    lists(
      `<button><i class="fa-solid fa-trash-can"></i></button><button><svg width=9 height=9><use href="#pen"/></svg></button>
       <button aria-label=Cart>3 items</button><button aria-label="Go to page 2">2</button>`,
      [
        'button hint "trash-can icon"',
        'button hint "pen icon"',
        'button "Cart"',
        '  text "3 items"',
        'button "Go to page 2"',
      ],
    ));

  it('gives an editor its text as its value', () =>
    lists('<div contenteditable aria-label=Note><p>One <b>two</b></p><p>Three</p></div>', [
      'textbox "Note" = "One two\\nThree"',
    ]));

  it('clips long prose and says by how much', async () => {
    await load(`<p>${'word '.repeat(100)}end</p>`);
    const [clipped] = (await snapshot()).nodes;
    assert.equal(clipped.name.length + clipped.clipped, 503);
    assert.equal((await snapshot({ wholeText: true })).nodes[0].name.length, 503);
  });

  it('comes in parts that miss nothing, though the page changes between them', async () => {
    await load(`<div id=list>${times(7000, (index) => `<p>Line ${index}</p>`)}</div>`);
    const first = await snapshot({ scope: 'page' });
    assert.ok(first.nodes.length < 2000);
    await page.evaluate(
      `list.firstChild.remove(); list.children[${first.nodes.length}].before(document.createElement('p'))`,
    );
    const second = await snapshot({ scope: 'page', resume: first.resume });
    assert.deepEqual(await snapshot({ scope: 'page', resume: first.resume }), second);
    const third = await snapshot({ scope: 'page', resume: second.resume });
    const all = lines([...first.nodes, ...second.nodes, ...third.nodes]);
    assert.equal(
      all.join(''),
      times(7000, (index) => `text "Line ${index}"`),
    );

    const again = await snapshot({ scope: 'page' });
    await page.evaluate(`list.innerHTML = '<p>Other</p>'`);
    assert.equal((await snapshot({ scope: 'page', resume: again.resume })).error.code, 'stale_element');
  });
});

describe('find', () => {
  it('ranks whole names first, gives whole rows, and tells look-alikes apart', async () => {
    await load(`<p>How to edit a post</p><div style="height:2000px"></div><table><tr><td>Ada<td>Editor</table>
      <ul><li>Sales <button>Edit</button><li>Costs <button>Edit</button></ul><p hidden>Edit</p>`);
    const { nodes, matches } = await snapshot({ scope: 'page', find: 'EDIT' });
    assert.equal(matches, 4);
    assert.deepEqual(lines(nodes).slice(0, 2), ['button "Edit" near "Sales"', 'button "Edit" near "Costs"']);
    assert.deepEqual(lines(nodes).slice(3), ['row', '  cell "Ada"', '  cell "Editor"']);
  });

  it('finds a phrase across a link, deep in long prose, and among options', async () => {
    await load(`<p>Read the <a href=#>terms</a> first</p><p>${'filler '.repeat(200)}needle here</p>
      <select aria-label=Land>${times(100, (index) => `<option>Land ${index}`)}</select>`);
    const found = async (find: string) => (await snapshot({ scope: 'page', find })).nodes[0];
    assert.equal((await found('the terms first')).name, 'Read the terms first');
    assert.match((await found('needle')).name, /^….*needle here$/);
    assert.equal((await found('land 87')).options[0], 'Land 87');
  });

  it('misses nothing on a long page, wherever the word is kept', async () => {
    const filler = times(400, (index) => `<div><p>Filler <b>${index}</b></p></div>`);
    const hiding = [
      '<p>Nee<b>dle</b> split</p>',
      '<p>Nee&shy;dle hyphenated</p>',
      '<button aria-label="Needle label"></button>',
      '<input id=typed>',
      '<div id=host></div>',
      '<iframe srcdoc="Needle framed"></iframe>',
      '<table><tr><td>Beside<td>Needle cell</table>',
      '<p>First half</p></section><section><p>second half</p>',
    ];
    await load(`${hiding.map((html) => `${filler}<section>${html}</section>`).join('')}
      <script>typed.value = 'Needle typed'; host.attachShadow({ mode: 'open' }).append('Needle shadowed')</script>`);
    const { matches, nodes } = await snapshot({ scope: 'page', find: 'needle' });
    assert.equal(matches, 7);
    const shows = async (text: string) =>
      !(await snapshot({ kind: 'wait', condition: { kind: 'text', text }, timeoutMs: 1 })).error;
    assert.deepEqual(
      [await shows('needle framed'), await shows('first half second half'), await shows('needle gone')],
      [true, true, false],
    );
    assert.ok(lines(nodes).includes('  cell "Beside"'));
    assert.equal((await inspect({ text: 'Needle shadowed' })).element.tag, 'div');
    assert.equal((await inspect({ text: 'First half second half' })).element.tag, 'body');
  });

  it('lists many matches a part at a time', async () => {
    await load(times(30, (index) => `<p>Match ${index}</p>`));
    const first = await snapshot({ scope: 'page', find: 'match' });
    const second = await snapshot({ scope: 'page', find: 'match', resume: first.resume });
    assert.deepEqual([first.matches, first.nodes.length, second.nodes.length, second.resume], [30, 20, 10, undefined]);
  });
});

describe('roles and names', () => {
  const cases = [
    ['<a id=t>Plain</a>', 'generic'],
    ['<div id=t role="bogus BUTTON">Go <img alt="home"></div>', 'button "Go home"'],
    ['<button id=t role=none title=Tip></button>', 'button "Tip"'],
    ['<section id=t aria-labelledby="a b"><p id=a hidden>One</p><p id=b>Two</p></section>', 'region "One Two"'],
    ['<label><input id=t type=checkbox>Every <input value=3> days</label>', 'checkbox "Every 3 days"'],
    ['<style>#t::before{content:"★" / "Top"}</style><h2 id=t>pick<i aria-hidden=true>!</i></h2>', 'heading "Top pick"'],
    ['<table><tr><th id=t>Tea<td>3</table>', 'rowheader "Tea"'],
    ['<input id=t type=submit>', 'button "Submit"'],
  ] as const;
  for (const [html, expected] of cases) {
    it(`gives ${expected}`, async () => {
      await load(html);
      assert.deepEqual(lines([(await inspect({ selector: '#t' })).element.node]), [expected]);
    });
  }
});

describe('inspect', () => {
  it('gives the box in the top window, the source, and the styles asked for', async () => {
    const inner = `<body style='margin:0' data-dsh-source='a.tsx:3' data-dsh-component=App><p style='margin:0;height:20px;font-size:11px'>Hi`;
    await load(`<iframe style="margin:10px;border:5px solid;width:200px" srcdoc="${inner}"></iframe>`);
    const { element } = await snapshot({ kind: 'inspect', target: { selector: 'p' }, properties: ['fontSize'] });
    assert.deepEqual(element.rect, { x: 15, y: 15, width: 200, height: 20 });
    assert.deepEqual([element.source, element.component, element.text], ['a.tsx:3', 'App', 'Hi']);
    assert.deepEqual(element.styles, [{ name: 'fontSize', value: '11px' }]);
  });
});

describe('the picker', () => {
  const start = `window.picked = engine.pick(new AbortController().signal).then(({ node }) => node.name, ({ error }) => error.code); 0`;

  it('takes the click from the page, even on a disabled button', async () => {
    await load(`<button disabled style="width:200px;height:99px"><b>Pay</b></button>
      <script>clicks = 0; document.onclick = document.onmousedown = () => clicks++</script>`);
    await page.evaluate(start);
    await page.mouse.click(100, 50);
    assert.deepEqual(await page.evaluate(`picked.then((name) => [name, clicks])`), ['Pay', 0]);
    assert.equal(await page.locator('dsh-bridge-ui').count(), 0);
  });

  it('works over a modal, and ends on Escape', async () => {
    await load(
      `<dialog id=d style="margin:0;padding:0"><button style="width:200px;height:99px">In</button></dialog><script>d.showModal()</script>`,
    );
    await page.evaluate(start);
    await page.mouse.click(100, 50);
    assert.equal(await page.evaluate('picked'), 'In');
    await page.evaluate(start);
    await page.keyboard.press('Escape');
    assert.deepEqual(await page.evaluate('picked.then((code) => [code, d.open])'), ['cancelled', true]);
  });
});
