import { webUrl } from '@dsh-bridge/link';
import { clip } from '@dsh-bridge/page/secrets';
import type { ErrorCode, Operation, Outcome } from '@dsh-bridge/protocol';
import type { Activity } from '../state.ts';

const KEPT_ENTRIES = 50;

function subjectOf(operation: Operation, outcome: Outcome | undefined): string | undefined {
  if (operation.kind === 'navigate') return webUrl(operation.url ?? '')?.origin;
  const node = outcome?.kind === 'act' ? outcome.element : outcome?.kind === 'inspect' ? outcome.element.node : null;
  return node ? clip(node.name || node.role, 80) : undefined;
}

/** What agents did in the person's tabs, for the panel. */
export class ActivityLog {
  readonly entries: Activity[];
  readonly #onChange: () => void;
  #hasJustActed = false;

  constructor(entries: Activity[], onChange: () => void) {
    this.entries = entries;
    this.#onChange = onChange;
  }

  add(agent: string, operation: Operation, outcome: Outcome | undefined, error?: ErrorCode): void {
    const kind = operation.kind === 'act' ? operation.action.kind : operation.kind;
    const subject = subjectOf(operation, outcome);
    const [last] = this.entries;
    // The host follows each action with a read of its own, which is part of that step.
    const isFollowUp = operation.kind === 'snapshot' && operation.changes && this.#hasJustActed;
    this.#hasJustActed = operation.kind === 'act';
    if (!isFollowUp) {
      const isRepeat = last?.agent === agent && last.kind === kind && last.subject === subject && last.error === error;
      const entry = { time: Date.now(), agent, kind, subject, error, count: isRepeat ? last.count + 1 : 1 };
      this.entries.splice(0, isRepeat ? 1 : 0, entry);
      this.entries.splice(KEPT_ENTRIES);
    }
    this.#onChange();
  }
}
