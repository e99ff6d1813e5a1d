export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** Text is sent as it is, and anything else as JSON. */
  body?: unknown;
}

export function failure(status: number, type: string, message: string, headers?: Record<string, string>): Reply {
  return { status, headers, body: { error: { type, message } } };
}

export function rateLimit(limit: string, seconds: number): Reply {
  const message = `Your account org-1<ak-1> request reached organization ${limit}, please try again after ${seconds} seconds`;
  return failure(429, 'rate_limit_reached_error', message);
}

export function fiber(context: object, more: object = {}): Reply {
  const identity = { id: 'fiber-1', object: 'fiber', organization_id: 'org-1', access_token_id: 'ak-private' };
  return { body: { ...identity, status: 'succeeded', context, ...more } };
}

/** A request that the documented service would refuse. */
export class Violation extends Error {}

export function demand(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Violation(problem);
}

export function demandOnly(fields: object, known: string[]): void {
  for (const name of Object.keys(fields)) demand(known.includes(name), `unexpected field ${name}`);
}
