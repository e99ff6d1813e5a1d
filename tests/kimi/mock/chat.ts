// The chat endpoint, with the documented rules of a tool loop.
import { isDeepStrictEqual } from 'node:util';
import type { Formulas } from './formulas.ts';
import { demand, demandOnly, failure, type Reply } from './replies.ts';

interface Message {
  role: string;
  content: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface ChatRequest {
  model: string;
  messages: Message[];
  tools?: { function: { name: string } }[];
  reasoning_effort?: string;
  max_completion_tokens?: number;
  tool_choice?: string;
}

/** One reply of the model. `searches` holds each call's arguments. */
export interface Turn {
  text?: string;
  searches?: string[];
  finish?: string;
}

export class Chat {
  /** The model's next replies. With none, it searches for the query once and then answers. */
  script: Turn[] = [];
  private sent: Message[] = [];
  private formulas: Formulas;

  constructor(formulas: Formulas) {
    this.formulas = formulas;
  }

  answer(request: ChatRequest): Reply {
    if (!['kimi-k3', 'kimi-k3.1-pro', 'kimi-k2.7-code', 'kimi-k2.6'].includes(request.model)) {
      return failure(404, 'resource_not_found_error', `Not found the model ${request.model} or Permission denied`);
    }
    this.check(request);
    const query = request.messages.find(({ role }) => role === 'user')?.content ?? '';
    const usual: Turn =
      request.messages.at(-1)?.role === 'tool'
        ? { text: `About ${query}: [Page](https://news.example/${encodeURIComponent(query)})。` }
        : { searches: [JSON.stringify({ query })] };
    const { text = '', searches, finish } = this.script.shift() ?? usual;
    const calls = searches?.map((input, index) => ({
      id: `web_search:${index}`,
      type: 'function',
      function: { name: 'web_search', arguments: input },
    }));
    const message = {
      role: 'assistant',
      content: text,
      reasoning_content: crypto.randomUUID(),
      ...(calls && { tool_calls: calls }),
    };
    this.sent.push(message);
    const choice = { index: 0, message, finish_reason: finish ?? (calls ? 'tool_calls' : 'stop') };
    return { body: { choices: [choice], usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 } } };
  }

  private check(request: ChatRequest): void {
    demandOnly(request, ['model', 'messages', 'tools', 'reasoning_effort', 'max_completion_tokens', 'tool_choice']);
    demand(request.tools?.map((tool) => tool.function.name).join() === 'web_search', 'every round needs the tools');
    const efforts = request.model.startsWith('kimi-k3') ? [undefined, 'low', 'high', 'max'] : [undefined];
    demand(efforts.includes(request.reasoning_effort), 'reasoning_effort is not supported');
    demand([undefined, 'auto', 'none'].includes(request.tool_choice), 'tool_choice is not supported');
    let unanswered: string[] = [];
    for (const message of request.messages) {
      if (message.role === 'tool') {
        demand(unanswered.includes(message.tool_call_id ?? ''), 'tool_call_id not found');
        unanswered = unanswered.filter((id) => id !== message.tool_call_id);
        const isIntact = this.formulas.envelopes.some(({ envelope }) => envelope === message.content);
        demand(isIntact || !message.content.includes('ENCRYPTED'), 'the envelope cannot be decrypted');
        continue;
      }
      demand(unanswered.length === 0, 'a tool call has no answer');
      if (message.role !== 'assistant') continue;
      demand(
        this.sent.some((sent) => isDeepStrictEqual(sent, message)),
        'the assistant message was changed',
      );
      unanswered = message.tool_calls?.map(({ id }) => id) ?? [];
    }
    demand(unanswered.length === 0, 'a tool call has no answer');
  }
}
