import type { Ask, FromProvider } from '@dsh-bridge/protocol';
import type { Grants } from './grants.ts';

/** The host's questions to the person. Each stands until it is answered, cancelled or the host goes away. */
export class Consent {
  readonly #grants: Grants;
  readonly #send: (frame: FromProvider) => boolean;
  /** From the host's id to the question's. */
  readonly #open = new Map<string, string>();

  constructor(grants: Grants, send: (frame: FromProvider) => boolean) {
    this.#grants = grants;
    this.#send = send;
  }

  ask(ask: Ask): void {
    const { id, about, agent } = ask;
    if (this.#open.has(id)) return;
    const { questions } = this.#grants;
    const held = this.#grants.find(ask.grant);
    const reply = (allowed: boolean, ticket?: string): void => void this.#send({ type: 'answer', id, allowed, ticket });
    const settle = (allowed: boolean | undefined): void => {
      this.#open.delete(id);
      if (allowed === undefined) return;
      // The yes to `share` is a share, which names its tab; nothing else counts as one.
      if (!allowed || about === 'share') reply(false);
      else reply(true, about === 'lend' && held ? this.#grants.lend(held) : undefined);
    };
    let question: string;
    if (about === 'share') question = questions.ask({ about, agent }, settle);
    else if (about === 'upload' && ask.origin) {
      question = questions.ask({ about, agent, origin: ask.origin, files: ask.files ?? [] }, settle);
    } else if (about === 'lend' && held?.grant.agent) {
      const { grant, tab } = held;
      question = questions.ask({ about, agent: held.grant.agent, grant: grant.id, title: tab.saved.title }, settle);
    } else return reply(false);
    this.#open.set(id, question);
  }

  cancel(id: string): void {
    const question = this.#open.get(id);
    if (question) this.#grants.questions.answer(question, undefined);
  }

  cancelAll(): void {
    for (const id of this.#open.keys()) this.cancel(id);
  }
}
