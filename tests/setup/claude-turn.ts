// One turn of the real Claude Code against a stand-in for its API.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { type Scope, serve } from './user.ts';

/** Gets a request's body, and gives the tool to call, or nothing to end the turn. */
type Model = (request: string) => Promise<string | undefined>;

function reply(tool: string | undefined): string {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = tool ? { type: 'tool_use', id: 'toolu_1', name: tool, input: {} } : { type: 'text', text: 'Done.' };
  const events = [
    {
      type: 'message_start',
      message: { id: `msg_${block.type}`, type: 'message', role: 'assistant', model: 'mock', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

/** Resolves at the turn's end. Claude Code and its MCP servers stay until `leave`. */
export async function runTurn(scope: Scope, { env, cwd }: { env: NodeJS.ProcessEnv; cwd: string }, model: Model) {
  const port = await serve(scope, async (request, response) => {
    const body = await text(request);
    const tool = body.includes('"input_schema"') ? await model(body) : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply(tool));
  });
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
  const claude = spawn('claude', ['--print', ...formats, '--allowedTools', 'mcp__dsh-bridge'], {
    cwd,
    env: { ...env, ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}`, ANTHROPIC_API_KEY: 'mock' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(claude, 'exit');
  claude.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Look at my tab.' } })}\n`);
  for await (const line of createInterface(claude.stdout)) if (JSON.parse(line).type === 'result') break;
  claude.stdout.resume();
  return { leave: () => (claude.stdin.end(), exited) };
}
