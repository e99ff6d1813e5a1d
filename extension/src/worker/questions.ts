import { randomId } from '@dsh-bridge/link';
import type { Question } from '../state.ts';

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;

/** More than a person can be asked to read; a further question pushes out the oldest. */
const MAX_QUESTIONS = 32;

/** What the panel is asking the person. */
export class Questions {
  readonly #open = new Map<string, { question: Question; settle(allowed: boolean | undefined): void }>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  list(): Question[] {
    return [...this.#open.values()].map(({ question }) => question);
  }

  /**
   * `settle` runs once: with the person's answer, or undefined if the question was dropped. The id is ours and never
   * comes again, so a click meant for one question can't answer another.
   */
  ask(question: WithoutId<Question>, settle: (allowed: boolean | undefined) => void): string {
    const id = randomId();
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MAX_QUESTIONS) this.answer(oldest, undefined);
    this.#open.set(id, { question: { ...question, id }, settle });
    this.#onChange();
    return id;
  }

  answer(id: string, allowed: boolean | undefined): void {
    const open = this.#open.get(id);
    if (!open) return;
    this.#open.delete(id);
    open.settle(allowed);
    this.#onChange();
  }

  drop(test: (question: Question) => boolean): void {
    for (const question of this.list().filter(test)) this.answer(question.id, undefined);
  }
}
