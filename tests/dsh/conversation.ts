// Drives a conversation through DSH's API, for the orders of events that a composer can't stage.
import assert from 'node:assert/strict';
import { DSH_PLUGIN_ROUTES, TOOLS } from '@dsh-bridge/protocol';
import { until } from '../support/bridge.ts';
import { textOf, toolNames, type ModelRequest } from '../support/dsh/index.ts';
import { dsh, frame } from './world.ts';

export const ALL_TOOLS = TOOLS.map(({ name }) => name).toSorted();

export const browserTools = (request: ModelRequest) =>
  toolNames(request)
    .filter((name) => name.startsWith('browser_'))
    .toSorted();

export const userText = (request: ModelRequest) =>
  request.messages
    .filter(({ role }) => role === 'user')
    .map(textOf)
    .join('\n');

/** The request that a `#hold` has stopped. */
export async function heldAt(gate: string) {
  let request: ModelRequest | undefined;
  void dsh.model.gate(gate).reached.then((held) => (request = held));
  return until(`the model to reach ${gate}`, () => request);
}

export function post(route: string, body: unknown, headers: Record<string, string> = { cookie: dsh.cookie }) {
  return fetch(`${dsh.origin}${DSH_PLUGIN_ROUTES}/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', connection: 'close', ...headers },
    body: JSON.stringify(body),
  });
}

/** Asks the panel from inside DSH's frame, as the plugin does. `evaluate` counts as a gesture. */
export function askPanel(message: object): Promise<Record<string, never>> {
  return frame()
    .locator('body')
    .evaluate(
      (_, question) =>
        new Promise((resolve) => {
          addEventListener('message', ({ data }) => data.id === question.id && resolve(data));
          parent.postMessage(question, '*');
        }),
      { ...message, id: crypto.randomUUID() },
    );
}

export function listedTab(title: string) {
  return until(`the tab ${title}`, async () => {
    const tabs: { id: string; title: string; url: string }[] = (await askPanel({ type: 'dshListTabs' })).tabs!;
    return tabs.find((listed) => listed.title.startsWith(title));
  });
}

export async function ticketFor(title: string): Promise<string> {
  const tab = await listedTab(title);
  const answer = await askPanel({ type: 'dshShareTab', tab: tab.id, origin: new URL(tab.url).origin });
  assert.equal(answer.type, 'dshTicket', JSON.stringify(answer));
  return answer.ticket!;
}

interface Projections {
  asOfSeq: number;
  values: { inbox: { 'next-turn': { id: string }[] } };
}

export async function conversation() {
  const sessionId = await dsh.createSession();
  const call = <Value>(method: string, more: object = {}) =>
    dsh.rpc<Value>(`session/${method}`, { request: { sessionId, ...more } });

  async function endings() {
    const { asOfSeq } = await call<Projections>('projections');
    const request = { address: { kind: 'session', sessionId }, throughSeq: asOfSeq, maxMessages: 200 };
    const page = await dsh.rpc<{ records: { event: { type: string; data: { reason: { kind: string } } } }[] }>(
      'session/page',
      { request },
    );
    return page.records.filter(({ event }) => event.type === 'turn/end').map(({ event }) => event.data.reason.kind);
  }

  const self = {
    sessionId,
    call,
    async marker(title = 'Checkout'): Promise<string> {
      const response = await post('markers', { sessionId, ticket: await ticketFor(title) });
      assert.equal(response.status, 200);
      return (await response.json()).marker;
    },
    send: (text: string, mode = 'queue') =>
      call('prompt', { requestId: crypto.randomUUID(), mode, content: [{ type: 'text', text }] }),
    /** How the conversation's turn of this number ended. */
    ending: (turn: number) => until(`the end of turn ${turn}`, async () => (await endings())[turn - 1]),
    /** Runs one whole turn, and gives the model's requests. */
    async run(text: string) {
      const [before, turns] = [dsh.model.requests.length, (await endings()).length];
      await self.send(text);
      assert.equal(await self.ending(turns + 1), 'completed');
      return dsh.model.requests.slice(before);
    },
    async changeQueued(action: object, position = 0) {
      const { values } = await call<Projections>('projections');
      await call('updateQueue', { itemId: values.inbox['next-turn'][position]?.id, action });
    },
  };
  return self;
}
