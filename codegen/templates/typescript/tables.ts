import type * as types from './types.ts';

/** What an operation, action, condition or tool needs and does. */
export interface Policy {
  writes: boolean;
  capability?: types.Capability;
  deadlineMs?: number;
}

/** A tool as a model is shown it. */
export interface ToolSpec {
  name: types.ToolCall['tool'];
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required?: string[] };
  writes: boolean;
  deadlineMs: number;
}
