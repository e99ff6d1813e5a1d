import { fail } from '@dsh-bridge/link';
import { TOOLS, type ToolCall, type ToolResponse } from '@dsh-bridge/protocol';
import type { Agent, Context, Dispose, Session, ToolDefinition, ToolOutput } from './dsh.ts';
import { errorText } from './wording.ts';

type CallTool = (call: ToolCall, writes: boolean, signal: AbortSignal) => Promise<ToolResponse>;

const output: ToolDefinition['output'] = {
  schema: { type: 'object' },
  render: (_, { text, attachment }) => [{ type: 'text', text }, ...(attachment ? [{ type: 'image', attachment }] : [])],
};

async function requireImageInput(ctx: Context, session: Session): Promise<void> {
  const config = session.requestHeader()?.config;
  const model = config && (await ctx.llm.resolveModelInfo(config.provider, config.model));
  if (model?.inputModalities?.includes('image')) return;
  throw fail('unsupported_operation', 'This model takes no images.', 'Use browser_observe or browser_inspect.');
}

async function toOutput(ctx: Context, { text, picture }: ToolResponse): Promise<ToolOutput> {
  if (!picture) return { text };
  const image = { data: Buffer.from(picture.data, 'base64'), mediaType: picture.mediaType, name: 'screenshot' };
  return { text, attachment: await ctx.attachments.saveImage(image) };
}

/** Gives one agent the schema's tools. The host checks the arguments and writes the results. */
export function registerTools(ctx: Context, agent: Agent, callTool: CallTool): Dispose {
  const disposers = TOOLS.map(({ name, description, inputSchema, writes }) => {
    async function run(input: object, signal: AbortSignal): Promise<ToolResponse> {
      if (name === 'browser_screenshot') await requireImageInput(ctx, agent.session);
      return callTool({ ...input, tool: name } as ToolCall, writes, signal);
    }
    return agent.ctx.tools.register({
      name,
      description,
      parameters: inputSchema,
      output,
      async execute(input, { signal }) {
        const response = await run(input, signal).catch((thrown: unknown) => {
          throw new Error(errorText(thrown));
        });
        if (response.error) throw new Error(response.text);
        return toOutput(ctx, response);
      },
    });
  });
  return () => disposers.forEach((dispose) => dispose());
}
