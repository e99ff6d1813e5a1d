// The part of DSH 0.2.1's host API that this plugin uses.

export type Dispose = () => void;

export interface ContentPart {
  type: string;
  text?: string;
  attachment?: object;
}

export interface Message {
  id: string;
  role: string;
  /** A subagent's prompt is of kind `user` too, but has no `rpcId`. */
  source: { kind: string; rpcId?: string };
  content: ContentPart[];
}

export interface Session {
  id: string;
  header: { cwd?: string };
  requestHeader(): { config: { provider: string; model: string } } | undefined;
}

export interface Agent {
  session: Session;
  ctx: { tools: { register(definition: ToolDefinition): Dispose } };
}

export interface ToolOutput {
  text: string;
  attachment?: object;
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: object;
  output: { schema: object; render(input: unknown, output: ToolOutput): ContentPart[] };
  execute(input: object, execution: { signal: AbortSignal }): Promise<ToolOutput>;
}

export type StepDecision = { kind: 'enter'; messages: Message[] } | { kind: 'reject' };

interface Events {
  'agent/inbox/inserted'(event: { agent: Agent; message: Message }): void;
  'agent/inbox/discarded'(event: { agent: Agent; message: Message }): void;
  'agent/inbox/claimed'(event: { agent: Agent; message: Message }): void;
  'agent/pre-step'(
    event: { agent: Agent; signal: AbortSignal },
    next: () => Promise<StepDecision>,
  ): Promise<StepDecision>;
  'agent/disposed'(event: { agent: Agent }): void;
  'session/event'(session: Session, event: { type: string }): void;
}

export interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): void;
  effect(start: () => () => void | Promise<void>): void;
  webServer: { port: number };
  connection: {
    fetch: {
      register(route: {
        path: string;
        methods: string[];
        requestBody: 'buffered';
        fetch(request: Request): Promise<Response>;
      }): void;
    };
  };
  attachments: { saveImage(image: { data: Uint8Array; mediaType: string; name: string }): Promise<object> };
  llm: { resolveModelInfo(provider: string, model: string): Promise<{ inputModalities?: string[] }> };
}
