// Every secret here is made up.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { maskText, maskUrl, showValue } from '../../page/src/secrets/index.ts';
import { inspect, load, located, page, snapshot, view, whole } from './support.ts';

describe('masking', () => {
  for (const [text, masked] of [
    ['/a?tab=1&access_token=abc#id_token=def', '/a?tab=1&access_token=[hidden]#id_token=[hidden]'],
    [
      'https://ada:pw@example.com/?code=4Fz9a&X-Amz-Signature=1f',
      'https://[hidden]@example.com/?code=[hidden]&X-Amz-Signature=[hidden]',
    ],
    ['/login?next=%2Fa%3Ftoken%3Dabc', '/login?next=[hidden]'],
    ['/reset-password/a1b2c3d4e5f6a7b8c9d0', '/reset-password/[hidden]'],
    ['Refused, Authorization: Bearer abc123def456', 'Refused, Authorization: [hidden]'],
    ['Cookie: sid=1; theme=dark', 'Cookie: [hidden]'],
    ['{"user":"ada","apiKey":"plain words"}', '{"user":"ada","apiKey":"[hidden]"}'],
    ['DB_PASSWORD=swordfish next', 'DB_PASSWORD=[hidden] next'],
    ['Your API key: a8F3k2', 'Your API key: [hidden]'],
    ['token: a8F3k2', 'token: [hidden]'],
    ['got eyJhbGciOiJI.eyJzdWIiOiIx.c2ln!', 'got [hidden]!'],
    ['Card 4242 4242 4242 4242 saved', 'Card [hidden] saved'],
  ] as const) {
    it(`hides the secret in ${text}`, () => {
      assert.equal(maskUrl(text), masked);
      assert.equal(maskUrl(masked), masked);
    });
  }

  it('leaves ordinary text alone', () => {
    for (const text of [
      'Password: required',
      "Unexpected token '<'",
      'Basic information',
      'Order 4242424242424241 at 1767225600000',
      'let token = next(); std::pin::Pin',
      'max_tokens=200',
      'Boarding pass: A12',
      '/search?q=token&page=2&key=id',
      'ada@example.com',
    ]) {
      assert.equal(maskText(text), text);
    }
  });

  it('shows logged values readably, and runs no getter', () => {
    const value: Record<string, unknown> = { user: 'ada', auth: { password: 'x' }, list: new Map([['token', 1]]) };
    value.self = value;
    Object.defineProperty(value, 'trap', { enumerable: true, get: () => assert.fail() });
    assert.equal(
      showValue(value),
      '{user: "ada", auth: {password: [hidden]}, list: Map {token: [hidden]}, self: [circular], trap: [getter]}',
    );
  });
});

describe('a secret field', () => {
  it('shows in no listing, name, search or inspection', async () => {
    await load(`<input id=a type=password value=canary-a><input id=b autocomplete="billing cc-csc" value=737>
      <label>New password <input id=c value=canary-c></label><input id=d style="-webkit-text-security:disc" value=canary-d>
      <input id=e type=hidden name=state value=canary-e><textarea id=f name=private_key>canary-f</textarea>
      <meta id=g name=csrf-token content=canary-g><button id=h aria-labelledby=a data-api-key=canary-h></button>
      <a id=i href="/x?token=canary-i"></a><p>You typed canary-a.</p>`);
    const inspected = [];
    for (const id of 'abcdefghi') inspected.push((await inspect({ selector: `#${id}` })).element.attributes);
    const missed = await inspect({ text: 'You typed it' });
    assert.doesNotMatch(
      JSON.stringify([await whole(), await view(), inspected, missed.nodes.map(({ name }: { name: string }) => name)]),
      /canary|737/,
    );
    assert.equal((await snapshot({ scope: 'page', find: 'canary' })).matches, 0);
    assert.ok((await view()).includes('text "You typed [hidden]."'));
  });

  it('cannot be spelt out with selectors', async () => {
    await load('<input type=password value=canary-a><input type=radio id=r value=yes>');
    assert.equal(await located({ selector: '[value^=c]' }), 'permission_denied');
    assert.equal(await located({ selector: 'body:has([\\76 alue*=z])' }), 'permission_denied');
    assert.equal(await located({ selector: '[value=yes]' }), 'r');
  });

  it('cannot be spelt out of another attribute, whose open parts still match', async () => {
    await load(`<meta name=csrf-token content=canary1><a id=a href="/orders?token=canary2&tab=open">Orders</a>
      <p id=p data-api-key=canary3>Key</p><a id=b href=/plain>Plain</a>`);
    const guesses = [
      'html:has([content^=can]) #b',
      'a[href*="token=can"]',
      'a[HREF*="TOKEN=CAN" i]',
      'a[*|href*="=can"]',
      'a[/*"*/ \\68 ref *= \'=can',
      '[data-api-key$=ary3]',
      '[data-api-key*=n]',
      'html:has(meta[content*=n]) #b',
      ':is(!, [data-api-key|=canary3])',
    ];
    for (const selector of guesses) assert.equal(await located({ selector }), 'element_not_found', selector);
    assert.equal(await located({ selector: 'a[href^="/orders"][href$="tab=open"]' }), 'a');
    assert.equal(await located({ selector: 'p:not([data-api-key^=can])' }), 'p');
    assert.equal(await located({ selector: 'a[href*=plain]' }), 'b');
    assert.equal(await located({ selector: 'a[href*=]' }), 'invalid_value');
  });

  it('stays secret when it is revealed, or replaced by a plain one', async () => {
    await load('<input id=a type=password><input id=b type=password value=canary-b>');
    await view();
    await page.evaluate(
      `a.value = 'canary-a'; a.type = 'text'; b.outerHTML = '<input value=canary-b>'; document.title = a.value`,
    );
    assert.deepEqual(await view(), ['textbox = "[hidden]" secret', 'textbox = "[hidden]"']);
    assert.equal(await page.evaluate('engine.state().title'), '[hidden]');
  });

  it('is one of the boxes of a code that is typed a digit at a time', async () => {
    await load(
      `<div><input maxlength=1 autocomplete=one-time-code value=1>${'<input maxlength=1 value=2>'.repeat(5)}</div>`,
    );
    assert.deepEqual(new Set(await view()), new Set(['textbox = "[hidden]" secret']));
  });

  it('is not any field that mentions one', async () => {
    await load(
      '<label>Password hint <input value=pet></label><label>Postal code <input name=code value=90210></label>',
    );
    assert.deepEqual(await view(), ['textbox "Password hint" = "pet"', 'textbox "Postal code" = "90210"']);
  });
});
