// Who may touch which tab, and for how long: the real host, and the extension in its ordinary mode.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { BINARY } from '../support/bridge.ts';
import { assertFails, assertShows, openDesk, type Desk } from './support/desk.ts';
import { assertNothingShared, attachedTabs, badge, closeTabs, eventually } from './support/inside.ts';
import { typeAddress, wander } from './support/inside.ts';
import { startSite } from './support/site.ts';

let desk: Desk;
before(async () => (desk = await openDesk()));
after(() => desk?.close());

function group(name: string, tests: () => void) {
  describe(name, () => {
    afterEach(async () => {
      await closeTabs(desk.browser);
      await desk.dismissAgents();
    });
    tests();
  });
}

group('sharing a tab', () => {
  test('the panel and the toolbar show the agent, the grant and what was done, but not what was typed', async () => {
    const { panel } = desk.browser;
    assert.equal(await badge(desk.browser), '');
    const { agent, tab } = await desk.sharedTab();
    await agent.tool('act', { action: { kind: 'fill', selector: '#field', value: 'my words' } });
    assert.equal(await tab.inputValue('#field'), 'my words');
    await panel.locator('#agents label', { hasText: desk.project }).waitFor();
    await panel.locator('[data-grant="active"]', { hasText: 'In use by Tester' }).waitFor();
    await panel.locator('[data-activity="fill"]', { hasText: 'Fill Field' }).waitFor();
    assert.doesNotMatch(await panel.innerText('body'), /my words/);
    assert.equal(await badge(desk.browser), '1');
  });

  test('the keyboard is enough to share and to stop', async () => {
    const { panel } = desk.browser;
    const [agent] = await Promise.all([desk.agent(), desk.browser.openTab(desk.site.url('cart'))]);
    async function tabTo(action: string) {
      await panel.locator(`[data-action="${action}"]:enabled`).first().waitFor();
      await panel.locator('#tab-share').focus();
      for (let presses = 0; !(await panel.locator(`[data-action="${action}"]:focus`).count()); presses++) {
        assert.ok(presses < 10, `Tab does not reach ${action}`);
        await panel.keyboard.press('Tab');
      }
      await panel.keyboard.press('Enter');
    }
    await tabTo('share');
    await eventually(async () => assertShows(await agent.tool('observe'), /Content of cart/));
    await tabTo('stop');
    await assertNothingShared(desk.browser);
  });

  test('`attach` asks the person, who may say no', async () => {
    await desk.browser.openTab(desk.site.url('cart'));
    const refused = desk.exec(BINARY, ['attach']);
    await desk.browser.panel.locator('[data-question="share"]').waitFor();
    await eventually(async () => assert.equal(await badge(desk.browser), '?'));
    await desk.browser.answer('share', 'deny');
    const { status, stdout, stderr } = await refused;
    assert.equal(status, 1);
    assert.match(stdout + stderr, /permission_denied/);

    await Promise.all([desk.run('attach'), desk.browser.answer('share', 'allow')]);
    assert.match(await desk.run('pages'), /^page_1 .*Title of cart/);
    assert.match(await desk.run('observe'), /Content of cart/);
    await desk.run('release');
    await assertNothingShared(desk.browser);
  });

  test('an upload waits for the person', async () => {
    const { agent, tab } = await desk.sharedTab();
    writeFileSync(join(desk.project, 'report.txt'), 'figures');
    const upload = () => agent.tool('act', { action: { kind: 'upload', selector: '#file', files: ['report.txt'] } });
    const refused = upload();
    await desk.browser.panel.locator('[data-question="upload"]', { hasText: /shop\.test.*report\.txt/ }).waitFor();
    await desk.browser.answer('upload', 'deny');
    assertFails(await refused, 'permission_denied');
    assert.equal(await tab.inputValue('#file'), '');
    await desk.browser.panel.locator('[data-question]').waitFor({ state: 'detached' });
    const [sent] = await Promise.all([upload(), desk.browser.answer('upload', 'allow')]);
    assertShows(sent, /./);
    assert.match(await tab.inputValue('#file'), /report\.txt$/);
  });

  test('a loan to DSH needs the person, and pauses the lender', async () => {
    const { agent } = await desk.sharedTab();
    const dsh = await desk.agent('DSH', 'dsh');
    const [lent] = await Promise.all([
      agent.request({ kind: 'lend', page: 'page_1' }),
      desk.browser.answer('lend', 'allow'),
    ]);
    assert.equal(lent.kind, 'ticket');
    await dsh.request({ kind: 'attach', ticket: lent.ticket });
    assertShows(await dsh.tool('observe'), /Content of cart/);
    assertFails(await agent.tool('observe'), 'permission_denied');
    await dsh.request({ kind: 'release', tickets: [lent.ticket] });
    assertShows(await agent.tool('observe'), /Content of cart/);
  });

  test('an element that the person picks reaches the agent once, and is not clicked', async () => {
    const { agent, tab } = await desk.sharedTab();
    const { panel } = desk.browser;
    await panel.locator('[data-action="pick"]').click();
    await tab.locator('dsh-bridge-ui').waitFor({ state: 'attached' });
    const { x, y } = (await tab.locator('#add').boundingBox())!;
    await tab.mouse.click(x + 5, y + 5);
    await panel.locator('[data-pick="picked"]').waitFor();
    assertShows(await agent.tool('observe'), /picked[^]*button "Add"/i);
    assert.doesNotMatch((await agent.tool('observe')).text, /picked/i);
    assert.equal(await tab.locator('#count').textContent(), '0');
  });

  test('closing the panel breaks nothing', async () => {
    const { agent } = await desk.sharedTab();
    await desk.browser.panel.close();
    assertShows(await agent.click('#add'), /1/);
    await (await desk.browser.openPanel()).locator('[data-activity="click"]').first().waitFor();
  });
});

group('the end of a grant', () => {
  type Shared = Awaited<ReturnType<Desk['sharedTab']>>;
  const endings: Record<string, (shared: Shared) => Promise<unknown>> = {
    Stop: () => desk.browser.panel.locator('[data-action="stop"]').click(),
    release: ({ agent }) => agent.request({ kind: 'release', own: true }),
    'a new turn id': async ({ agent }) => assertFails(await agent.tool('observe', {}, 'second'), 'grant_expired'),
    'the person going to another origin': ({ tab }) => typeAddress(tab, desk.site.url('private', {}, 'bank.test')),
    "the person going to the browser's own page": ({ tab }) => typeAddress(tab, 'chrome://version'),
  };
  for (const [name, end] of Object.entries(endings)) {
    test(`${name} ends it and detaches the debugger`, async () => {
      const shared = await desk.sharedTab();
      assertShows(await shared.agent.tool('observe', {}, 'first'), /Content of cart/);
      assert.equal((await attachedTabs(desk.browser)).length, 1);
      await end(shared);
      await assertNothingShared(desk.browser);
      assertFails(await shared.agent.tool('observe'), 'grant_expired');
      await eventually(async () => assert.notEqual(await badge(desk.browser), '1'));
    });
  }

  test("the agent's exit ends it", async () => {
    const { agent } = await desk.sharedTab();
    agent.close();
    await assertNothingShared(desk.browser);
  });

  test('its evidence, alias and refs are of no use under the next grant', async () => {
    const { agent, tab } = await desk.sharedTab();
    const ref = /"Add" \[(e\d+)\]/.exec((await agent.tool('observe')).text)![1];
    await tab.evaluate(`fetch('/missing').then(() => 0)`);
    await eventually(async () => assertShows(await agent.tool('network'), /missing/));
    await agent.request({ kind: 'release', own: true });
    await assertNothingShared(desk.browser);
    // Chrome itself keeps the present document's log, and replays it to any debugger.
    await tab.goto(desk.site.url('next'));
    await desk.share(tab, agent);

    assertFails(await agent.tool('observe', { page: 'page_1' }), 'grant_expired');
    assertFails(await agent.tool('act', { action: { kind: 'click', ref } }), 'stale_element');
    assert.doesNotMatch((await agent.tool('network')).text, /missing/);
    const log = await agent.tool('console');
    assertShows(log, /Log of next/);
    assert.doesNotMatch(log.text, /Log of cart/);
  });

  test("a client's hook ends the used grants of its own server, and no others", async () => {
    const [own, other] = await Promise.all([desk.mcp('Tester'), desk.mcp('Second', { apart: true })]);
    const tab = await desk.browser.openTab(desk.site.url('cart'));
    const hook = async (event: string) => {
      const input = JSON.stringify({ hook_event_name: event });
      assert.deepEqual(await desk.exec('sh', ['-c', '"$0" release --hook; exit', BINARY], input), {
        status: 0,
        stdout: '',
        stderr: '',
      });
    };
    await desk.share(tab, own);
    await desk.share(tab, other);
    await hook('UserPromptSubmit');
    for (const agent of [own, other]) assertShows(await agent.tool('observe'), /Content of cart/);
    await hook('Stop');
    assertFails(await own.tool('observe'), 'grant_expired');
    assertShows(await other.tool('observe'), /Content of cart/);
  });
});

group('what a grant does not cover', () => {
  test('a popup, a tab switch and another agent gain nothing', async () => {
    const { agent } = await desk.sharedTab(desk.site.url('cart', { link: '/private' }));
    const [popup, clicked] = await Promise.all([desk.browser.context.waitForEvent('page'), agent.click('#popup')]);
    await popup.bringToFront();
    const observed = await agent.tool('observe');
    assertShows(observed, /Content of cart/);
    const pages = await agent.request({ kind: 'listPages' });
    assert.equal(pages.kind === 'pages' && pages.pages?.length, 1);
    assert.doesNotMatch(clicked.text, /\/private|of private/);
    assert.equal((await attachedTabs(desk.browser)).length, 1);

    const second = await desk.agent('Second');
    assert.doesNotMatch(JSON.stringify(await second.request({ kind: 'listPages' })), /cart/);
    assertFails(await second.tool('observe', { page: 'page_1' }), 'no_page');
  });

  test('after a redirect the agent learns only the origin, until the person allows it', async () => {
    const link = desk.site.url('redirect', { to: desk.site.url('private', {}, 'bank.test') });
    const { agent } = await desk.sharedTab(desk.site.url('cart', { link }));
    const clicked = await agent.click('#link');
    await desk.browser.panel.locator('[data-grant="paused"]').waitFor();
    const replies = [await agent.tool('observe'), await agent.tool('console'), await agent.click('#add')];
    for (const reply of replies) assertFails(reply, 'navigation_requires_confirmation');
    assert.ok(replies[0]!.text.includes(desk.site.origin('bank.test')));
    assert.doesNotMatch([clicked, ...replies].map(({ text }) => text).join(), /private/);
    await desk.browser.answer('moved', 'allow');
    await desk.browser.panel.locator('[data-grant="active"]', { hasText: /Title of private.*bank\.test/ }).waitFor();
    assertShows(await agent.tool('observe'), /Content of private/);
  });

  test('a batch stops at the origin, and the agent can come back', async () => {
    const { agent, tab } = await desk.sharedTab(
      desk.site.url('cart', { link: desk.site.url('private', {}, 'bank.test') }),
    );
    const actions = ['#link', '#add'].map((selector) => ({ kind: 'click', selector }));
    assertFails(await agent.tool('act', { actions }), 'navigation_requires_confirmation');
    await tab.waitForURL(/private/);
    assert.equal(await tab.locator('#count').textContent(), '0');
    assertShows(await agent.tool('navigate', { history: 'back' }), /Content of cart/);
    await desk.browser.panel.locator('[data-question]').waitFor({ state: 'detached' });
  });

  test('between loopback origins reads go on, and writes wait', async () => {
    const { agent, tab } = await desk.sharedTab(desk.site.url('cart', {}, '127.0.0.1'));
    await wander(tab, desk.site.url('admin', {}, 'localhost'));
    assertShows(await agent.tool('observe'), /Content of admin/);
    assertFails(await agent.click('#add'), 'navigation_requires_confirmation');
    await desk.browser.answer('moved', 'deny');
    await assertNothingShared(desk.browser);
  });

  test('the person is asked before the agent goes to another origin, by address or by history', async () => {
    const tab = await desk.browser.openTab(desk.site.url('earlier', {}, 'mail.test'));
    await tab.goto(desk.site.url('cart'));
    const agent = await desk.agent();
    await desk.share(tab, agent);
    const url = desk.site.url('unvisited', {}, 'bank.test');
    for (const move of [{ history: 'back' }, { url }]) {
      const [refused] = await Promise.all([agent.tool('navigate', move), desk.browser.answer('move', 'deny')]);
      assertFails(refused, 'permission_denied');
      await desk.browser.panel.locator('[data-question]').waitFor({ state: 'detached' });
    }
    assert.equal(tab.url(), desk.site.url('cart'));
    assert.doesNotMatch(desk.site.requests.join(), /unvisited/);
    const [arrived] = await Promise.all([agent.tool('navigate', { url }), desk.browser.answer('move', 'allow')]);
    assertShows(arrived, /Content of unvisited/);
  });

  test("the agent's own navigation, redirected elsewhere, pauses the grant", async () => {
    const { agent } = await desk.sharedTab();
    const url = desk.site.url('redirect', { to: desk.site.url('private', {}, 'bank.test') });
    const reply = await agent.tool('navigate', { url });
    assertFails(reply, 'navigation_requires_confirmation');
    assert.doesNotMatch(reply.text, /private/);
    await desk.browser.panel.locator('[data-question="moved"]').waitFor();
  });

  test('DSH is out of reach as a frame and as a page', async (context) => {
    const dsh = await startSite();
    context.after(dsh.close);
    await desk.agent('DSH', 'dsh', dsh.port);
    const conversation = dsh.url('conversation', {}, '127.0.0.1');
    for (const name of ['127.0.0.1', 'localhost']) {
      const { agent, tab } = await desk.sharedTab(desk.site.url('cart', { frame: conversation }, name));
      const replies = [await agent.tool('observe', { full: true }), await agent.tool('console')];
      replies.push(await agent.tool('inspect', { target: { text: 'of conversation' } }));
      assertFails(replies[2]!, 'element_not_found');
      assertFails(await agent.tool('navigate', { url: conversation }), 'permission_denied');
      await wander(tab, conversation);
      replies.push(await agent.tool('observe'));
      assertFails(replies[3]!, 'unsupported_page');
      assert.doesNotMatch(replies.map(({ text }) => text).join(), /(Content|Log|Title) of conversation/);
      await desk.browser.panel.getByText("The current tab can't be shared").first().waitFor();
      await desk.dismissAgents();
    }
  });

  test("two agents on one page neither interleave nor use each other's refs", async () => {
    const { agent: first, tab } = await desk.sharedTab();
    const second = await desk.agent('Second');
    await desk.share(tab, second);
    const ref = /"Add" \[(e\d+)\]/.exec((await first.tool('observe')).text)![1];
    assertFails(await second.tool('act', { action: { kind: 'click', ref } }), 'stale_element');
    assert.equal(await tab.locator('#count').textContent(), '0');

    const batch = (letter: string) => ({
      actions: Array(4).fill({ kind: 'type', selector: '#field', text: letter.repeat(3) }),
    });
    const replies = await Promise.all([first.tool('act', batch('a')), second.tool('act', batch('b'))]);
    for (const reply of replies) assertShows(reply, /./);
    assert.match(await tab.inputValue('#field'), /^(a{12}b{12}|b{12}a{12})$/);

    await first.request({ kind: 'release', own: true });
    assertShows(await second.tool('observe'), /Content of cart/);
  });
});
