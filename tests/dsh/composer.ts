import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { FrameLocator, Page } from 'playwright-core';
import { until } from '../support/bridge.ts';
import { toolResults, type ModelRequest, type Reply } from '../support/dsh/index.ts';
import { ALL_TOOLS, browserTools, userText } from './conversation.ts';
import { browser, dsh, frame, grantsBecome, openShop, site } from './world.ts';

type Ui = FrameLocator | Page;

export const button = (ui: Ui = frame()) => ui.locator('[data-dsh-bridge="attach"]');
export const chips = (ui: Ui = frame()) => ui.locator('[data-composer-chip]');
const composer = (ui: Ui) => ui.locator('[data-composer-input]');
export const use = (name: string, input: object = {}): Reply => ({ calls: [{ name, arguments: input }] });

export async function pressButton(ui: Ui = frame()) {
  const before = await chips(ui).count();
  await button(ui).click();
  await chips(ui).nth(before).waitFor();
}

export async function pickFromMenu(query: string, option: RegExp, ui: Ui = frame()) {
  const before = await chips(ui).count();
  await composer(ui).click({ position: { x: 200, y: 10 } });
  await composer(ui).page().keyboard.press('Control+End');
  await composer(ui).page().keyboard.type(`@${query}`);
  await ui.getByRole('option', { name: option }).click();
  await chips(ui).nth(before).waitFor();
}

/** Sends the draft, has the model give these replies and a last word, and gives its requests. */
export async function sendDraft(replies: Reply[], ui: Ui = frame()): Promise<ModelRequest[]> {
  const before = dsh.model.requests.length;
  const text = `Finished ${before}.`;
  dsh.model.script(...replies, { text });
  await composer(ui).press('Enter');
  await ui.getByText(text).first().waitFor();
  await grantsBecome(0);
  return dsh.model.requests.slice(before);
}

export async function clearDraft(ui: Ui = frame()) {
  await until('an empty draft', async () => {
    await composer(ui).press('Control+A');
    await composer(ui).press('Backspace');
    return (await chips(ui).count()) === 0;
  });
}

async function assertAligned() {
  const card = (await frame().locator('[data-composer-card]').boundingBox())!;
  const own = (await button().boundingBox())!;
  assert.deepEqual([Math.round(own.x - card.x), Math.round(card.y - own.y - own.height)], [0, 6]);
}

export function composerTests() {
  test('the button attaches the current tab for one prompt: observe, act, screenshot', async (t) => {
    const tab = await openShop(t);
    await assertAligned();
    await pressButton();
    await browser.panel.keyboard.type('try the coupon');
    await grantsBecome(0);
    const actions = [
      { kind: 'fill', selector: '#coupon', value: 'SPRING25' },
      { kind: 'click', target: { role: 'button', name: 'Apply' } },
    ];
    const [first, observed, acted, pictured] = await sendDraft([
      use('browser_observe'),
      use('browser_act', { actions }),
      use('browser_screenshot'),
    ]);

    assert.deepEqual(browserTools(first!), ALL_TOOLS);
    assert.ok(userText(first!).includes(`[page_1: ${new URL(site).host}] try the coupon`), userText(first!));
    assert.ok(userText(first!).includes(`\npage_1 "Checkout" ${site}/cart`));
    assert.match(toolResults(observed!)[0]!, /heading "Your cart"/);
    assert.match(toolResults(acted!)[0]!, /Coupon applied/);
    assert.match(JSON.stringify(pictured!.messages), /"url":"data:image\/\w+;base64,.{1000}/);
    assert.equal(await tab.locator('#total').textContent(), 'Total: $36.00');

    await assertAligned();
    await composer(frame()).fill('and now?');
    assert.deepEqual((await sendDraft([])).map(browserTools), [[]]);
  });

  test('`@` attaches several tabs: those picked, not the current one, and after a reload too', async (t) => {
    await openShop(t, 'Alpha');
    await openShop(t, 'Beta');
    await pickFromMenu('alp', /^Alpha/);
    await pressButton();
    await pressButton();
    await openShop(t, 'Gamma');
    await until('the saved draft', () =>
      composer(frame()).evaluate(() => Object.values(localStorage).some((saved) => /Alpha.*Beta.*Beta/.test(saved))),
    );
    await browser.panel.reload();
    await chips().nth(2).waitFor();
    const [first, one, two] = await sendDraft(['page_1', 'page_2'].map((page) => use('browser_observe', { page })));
    assert.match(userText(first!), /\[page_1: \S+\] \[page_2: \S+\] \[page_2: \S+\]/);
    assert.match(toolResults(one!)[0]!, /^page_1 "Alpha"/m);
    assert.match(toolResults(two!)[0]!, /^page_2 "Beta"/m);
  });

  const departures = {
    closed: (tab: Page) => tab.close(),
    'moved to another origin': (tab: Page) => tab.goto(site.replace('127.0.0.1', 'localhost')),
  };
  for (const [departure, depart] of Object.entries(departures)) {
    test(`when one tab has ${departure}, nothing is sent and the others are withdrawn`, async (t) => {
      await openShop(t, 'Stays');
      await pressButton();
      const title = `Has ${departure}`;
      const leaving = await openShop(t, title);
      await pressButton();
      await depart(leaving);
      const before = dsh.model.requests.length;
      await composer(frame()).press('Enter');
      await frame().getByText(`“${title}” was not attached`).waitFor();
      await chips().nth(1).waitFor();
      await clearDraft();
      // A later send has come and gone, so the first one's shares have too.
      await pickFromMenu('stays', /^Stays/);
      await sendDraft([]);
      assert.equal(dsh.model.requests.length, before + 1);
    });
  }

  test('a draft that moves to another workspace takes its tab along', async (t) => {
    await openShop(t);
    await dsh.rpc('workspace/create', { request: { path: dsh.home } });
    await frame().getByRole('button', { name: 'New session' }).first().click();
    const chooser = frame().getByRole('button', { name: 'Choose workspace' });
    await chooser.getByText('project').waitFor();
    await pressButton();
    await chooser.click();
    await frame().getByText('.dsh', { exact: true }).last().click();
    await chooser.getByText('.dsh').waitFor();
    await chips().waitFor();
    const [, observed] = await sendDraft([use('browser_observe')]);
    assert.match(toolResults(observed!)[0]!, /Your cart/);
  });

  test('DSH’s own tab can’t be attached, and outside the panel the button says how to open it', async (t) => {
    const tab = await browser.openTab(dsh.origin);
    t.after(() => tab.close());
    await button(tab).click();
    await tab.getByText('click the dsh-bridge icon').waitFor();
    await button().click();
    await frame().getByText('This tab can’t be attached').waitFor();
  });

  test('speaks DSH’s language', async () => {
    await dsh.rpc('settings/update', { ns: 'locale', patch: { preference: 'zh' } });
    await button().getByText('@当前标签页').waitFor();
    await dsh.rpc('settings/update', { ns: 'locale', patch: { preference: 'en' } });
    await button().getByText('@Current tab').waitFor();
  });
}
