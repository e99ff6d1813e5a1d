// A scripted OpenAI-compatible model. A request is answered by the next reply given to `script`, else by the
// directives in the newest prompt, one a line:
//   #say TEXT         answer TEXT              #think TEXT   reason first, then answer TEXT
//   #length TEXT      TEXT, cut by the limit   #http CODE    fail with that status
//   #call NAME JSON   call a tool; the next directive answers its result
//   #also NAME JSON   one more call in the same step
//   #hold NAME        the next directive's reply waits for `model.gate(NAME).release()`
// With no directive left it answers "RESULT: <the tools' output>" after a tool, and "ok" otherwise.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ModelMessage {
  role: string;
  content: string | { type: string; text?: string; image_url?: { url: string } }[] | null;
}

export interface ModelRequest {
  model: string;
  messages: ModelMessage[];
  tools?: { function: { name: string; description: string; parameters: unknown } }[];
}

export interface Reply {
  text?: string;
  reasoning?: string;
  calls?: { name: string; arguments: unknown }[];
  truncated?: boolean;
  httpStatus?: number;
  /** The reply stops here, with half of its text sent, until the gate is released. */
  gate?: Gate;
}

export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export class Gate {
  /** Lets the held reply go on. */
  release!: () => void;
  arrive!: (request: ModelRequest) => void;
  /** Resolves, with the request, once a reply is held here. */
  readonly reached = new Promise<ModelRequest>((resolve) => (this.arrive = resolve));
  readonly released = new Promise<void>((resolve) => (this.release = resolve));
}

export interface Model {
  port: number;
  /** Every request so far, oldest first. */
  requests: ModelRequest[];
  /** Queues one reply for each of the next requests. */
  script(...steps: Step[]): void;
  gate(name: string): Gate;
  close(): Promise<void>;
}

export function textOf({ content }: ModelMessage): string {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
}

/** The output of the tools that the model called last. */
export function toolResults(request: ModelRequest): string[] {
  const fresh = request.messages.slice(request.messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  return fresh.filter(({ role }) => role === 'tool').map(textOf);
}

export function toolNames(request: ModelRequest): string[] {
  return (request.tools ?? []).map((tool) => tool.function.name);
}

function parseDirectives(prompt: string, gate: (name: string) => Gate): Reply[] {
  const replies: Reply[] = [];
  let held: Gate | undefined;
  for (const [, verb, rest = ''] of prompt.matchAll(/#(say|think|length|http|call|also|hold)\b ?(.*)/g)) {
    if (verb === 'hold') {
      held = gate(rest.trim());
      continue;
    }
    const reply: Reply = { gate: held };
    held = undefined;
    if (verb === 'call' || verb === 'also') {
      const [name = '', ...words] = rest.split(' ');
      reply.calls = [{ name, arguments: JSON.parse(words.join(' ') || '{}') }];
    } else if (verb === 'http') reply.httpStatus = Number(rest);
    else reply.text = rest;
    if (verb === 'think') reply.reasoning = 'private reasoning';
    reply.truncated = verb === 'length';
    if (verb === 'also') replies.at(-1)?.calls?.push(...(reply.calls ?? []));
    else replies.push(reply);
  }
  return held ? [...replies, { gate: held, text: 'ok' }] : replies;
}

function directedReply(request: ModelRequest, gate: (name: string) => Gate): Reply {
  const results = toolResults(request);
  let answered = 0;
  for (const message of request.messages.toReversed()) {
    if (message.role === 'assistant') answered++;
    const replies = message.role === 'user' ? parseDirectives(textOf(message), gate) : [];
    if (replies.length === 0) continue;
    const goesOn = answered === 0 || results.length > 0 || replies[answered - 1]?.truncated;
    const reply = replies[answered];
    if (goesOn && reply) return reply;
    break;
  }
  return { text: results.length > 0 ? `RESULT: ${results.join('\n')}` : 'ok' };
}

async function stream(reply: Reply, request: ModelRequest, response: ServerResponse): Promise<void> {
  const pass = async (): Promise<void> => {
    reply.gate?.arrive(request);
    await reply.gate?.released;
  };
  if (reply.httpStatus) {
    await pass();
    response.writeHead(reply.httpStatus, { 'content-type': 'application/json' });
    response.end('{"error":{"message":"scripted failure"}}');
    return;
  }
  const put = (delta: object, finish: string | null = null, more?: object): void => {
    const choices = [{ index: 0, delta, finish_reason: finish }];
    const chunk = { id: 'mock', object: 'chat.completion.chunk', model: request.model, choices, ...more };
    response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  put({ role: 'assistant' });
  if (reply.reasoning) put({ reasoning_content: reply.reasoning });
  const letters = [...(reply.text ?? '')];
  const firstHalf = letters.splice(0, letters.length >> 1);
  if (firstHalf.length > 0) put({ content: firstHalf.join('') });
  await pass();
  if (letters.length > 0) put({ content: letters.join('') });
  for (const [index, call] of (reply.calls ?? []).entries()) {
    const called = { name: call.name, arguments: JSON.stringify(call.arguments) };
    put({ tool_calls: [{ index, id: `call_${crypto.randomUUID().slice(0, 8)}`, type: 'function', function: called }] });
  }
  const finish = reply.truncated ? 'length' : reply.calls ? 'tool_calls' : 'stop';
  put({}, finish, { usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 } });
  response.end('data: [DONE]\n\n');
}

export async function startModel(): Promise<Model> {
  const requests: ModelRequest[] = [];
  const steps: Step[] = [];
  const gates = new Map<string, Gate>();
  const gate = (name: string): Gate => {
    const found = gates.get(name) ?? new Gate();
    gates.set(name, found);
    return found;
  };
  const server = createServer(async (incoming, response) => {
    if (!incoming.url?.endsWith('/chat/completions')) return void response.writeHead(404).end();
    const request = (await json(incoming).catch(() => undefined)) as ModelRequest | undefined;
    if (!request) return void response.destroy();
    requests.push(request);
    const step = steps.shift() ?? directedReply(request, gate);
    await stream(typeof step === 'function' ? await step(request) : step, request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    requests,
    script: (...more) => void steps.push(...more),
    gate,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
