import { fail, type AgentConnection } from '@dsh-bridge/link';
import type { ToolCall, ToolResponse } from '@dsh-bridge/protocol';
import { ask, type Bridge } from './bridge.ts';
import type { Agent, Context, Dispose } from './dsh.ts';
import { registerTools } from './tools.ts';
import { errorText, type Attachment } from './wording.ts';

/** One turn of one conversation, from the first marker that it claims to its end. */
export class Turn {
  readonly #ctx: Context;
  readonly #agent: Agent;
  readonly #bridge: Bridge;
  /** Tickets by marker, claimed for the coming step. They give nothing yet. */
  readonly #claimed = new Map<string, string>();
  readonly #tickets: string[] = [];
  #connection: Promise<AgentConnection> | undefined;
  #disposeTools: Dispose | undefined;
  #holdsPage = false;
  #ended = false;

  constructor(ctx: Context, agent: Agent, bridge: Bridge) {
    this.#ctx = ctx;
    this.#agent = agent;
    this.#bridge = bridge;
  }

  /** DSH fixes a step's tools right after the claim, so they are registered here, synchronously. */
  claim(marker: string, ticket: string): void {
    this.#claimed.set(marker, ticket);
    this.#tickets.push(ticket);
    this.#disposeTools ??= registerTools(this.#ctx, this.#agent, this.#call.bind(this));
  }

  /** Attaches, in order, the claimed pages whose markers entered the step, and releases the rest. */
  async consume(entered: string[], signal: AbortSignal): Promise<Map<string, Attachment>> {
    const attachments = new Map<string, Attachment>();
    if (this.#claimed.size === 0) return attachments;
    for (const marker of entered) {
      const ticket = this.#claimed.get(marker);
      if (ticket === undefined) continue;
      attachments.set(marker, await this.#attach(ticket, signal).catch(errorText));
      this.#claimed.delete(marker);
    }
    const dropped = [...this.#claimed.values()];
    this.#claimed.clear();
    if (!this.#holdsPage) this.#removeTools();
    await this.#bridge.release(dropped);
    return attachments;
  }

  async end(): Promise<void> {
    this.#ended = true;
    this.#removeTools();
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    // Closing ends what was attached; a ticket that never was has no connection to end with.
    await this.#bridge.release(this.#tickets);
  }

  /** Grants end with the connection. A prompt that is steered in later makes a new one. */
  #connect(): Promise<AgentConnection> {
    const forget = (): void => {
      this.#connection = undefined;
      this.#holdsPage = false;
    };
    const opening = this.#bridge.connectTurn(this.#agent.session.header.cwd, forget);
    opening.catch(forget);
    return opening;
  }

  async #attach(ticket: string, signal: AbortSignal): Promise<Attachment> {
    if (this.#ended) throw fail('grant_expired', 'The turn has ended.');
    this.#connection ??= this.#connect();
    const { page } = await ask(await this.#connection, 'attached', { kind: 'attach', ticket }, signal);
    this.#holdsPage = true;
    return page;
  }

  async #call(call: ToolCall, writes: boolean, signal: AbortSignal): Promise<ToolResponse> {
    if (!this.#connection || !this.#holdsPage) throw fail('grant_expired', 'This turn no longer holds a page.');
    return ask(await this.#connection, 'tool', { kind: 'tool', call }, signal).catch((thrown: unknown) => {
      if (this.#holdsPage || !writes) throw thrown;
      throw fail('outcome_unknown', `The connection to the host broke during ${call.tool}.`);
    });
  }

  #removeTools(): void {
    this.#disposeTools?.();
    this.#disposeTools = undefined;
  }
}
