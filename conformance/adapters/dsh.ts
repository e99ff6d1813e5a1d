// The built plugin in the real DSH, with a scripted model. Each line of input is a prompt with a page, or a cancel.
import { createInterface } from 'node:readline';
import { DSH_PLUGIN_ROUTES } from '@dsh-bridge/protocol';
import { startDsh, textOf, type ModelRequest, type Reply } from '../../tests/support/dsh/index.ts';
import { atEnd, bundle } from './setting.ts';

type Prompt = { ticket: string; calls: { tool: string }[] };

const dsh = await startDsh({ plugins: [bundle('dsh-plugin')] });
atEnd(() => dsh.stop());
const report = (news: object): void => console.log(JSON.stringify(news));
let sessionId = '';
let calls: Prompt['calls'] = [];

/** Makes the turn's calls, one a step, then reports all that they gave. */
function model(request: ModelRequest): Reply {
  dsh.model.script(model);
  const shown = request.messages.filter(({ role }) => role === 'tool').map(textOf);
  const next = calls[shown.length];
  if (!next) {
    report({ shown });
    return { text: 'Done.' };
  }
  const { tool, ...input } = next;
  return { calls: [{ name: tool, arguments: input }] };
}

async function prompt(order: Prompt): Promise<void> {
  calls = order.calls;
  sessionId = await dsh.createSession();
  const response = await fetch(`${dsh.origin}${DSH_PLUGIN_ROUTES}/markers`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', cookie: dsh.cookie },
    body: JSON.stringify({ sessionId, ticket: order.ticket }),
  });
  const { marker } = (await response.json()) as { marker: string };
  const content = [{ type: 'text', text: `Look at ${marker}` }];
  await dsh.rpc('session/prompt', { request: { sessionId, requestId: crypto.randomUUID(), mode: 'queue', content } });
}

dsh.model.script(model);
report({ ready: true });
for await (const line of createInterface({ input: process.stdin })) {
  const order: Prompt | { cancel: true } = JSON.parse(line);
  if ('ticket' in order) await prompt(order);
  else report(await dsh.rpc('session/cancel', { request: { sessionId } }).then(() => ({ cancelled: true })));
}
