// The parts of DSH's plugin API that this plugin uses.
import type { SettingValue } from '../declarations.ts';

export type Dispose = () => void;
export type LiveSettings = Record<string, { get(): SettingValue | undefined }>;

export interface SearchResult {
  content: string;
  sources: { url: string; title: string }[];
  truncated: boolean;
}

export interface SearchProvider {
  id: string;
  available(): boolean;
  search(request: { query: string; maxResults?: number }, signal?: AbortSignal): Promise<SearchResult>;
}

export interface ToolOutput {
  text: string;
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: object;
  output: { schema: object; render(input: unknown, value: ToolOutput): { type: 'text'; text: string }[] };
  isConcurrencySafe(): boolean;
  execute(
    input: unknown,
    execution: { signal: AbortSignal; agent?: { session: { header: { cwd?: string } } } },
  ): Promise<ToolOutput>;
}

export interface Context {
  web: { registerSearchProvider(provider: SearchProvider): Dispose };
  tools: { register(tool: ToolDefinition): Dispose };
  credentials: { resolve(name: string): Promise<{ value: string } | undefined> };
  get(
    service: 'launchEnvironment',
  ): { getFrom(name: string, layers: string[]): { value: string } | undefined } | undefined;
  on(event: 'loader/volatile-update', listener: () => void): Dispose;
  effect(start: () => Dispose): Dispose;
}
