// A chip only names a page. The grant is asked for when its prompt is sent.
import { randomId } from '@dsh-bridge/link';
import type { Candidate, Reference, TriggerSource } from './dsh.ts';
import type { Translate } from './messages.ts';
import { originOf, type Choice, type PageKind, type Pick } from './pages.ts';
import { call } from './plugin.ts';

const LABEL_CHARS = 40;

/** The chips of one send succeed or fail together. */
interface Send {
  /** By page, so that two chips of one page make one grant. */
  markers: Map<string, Promise<string>>;
  failed: AbortController;
}

function labelOf({ title, url }: Choice): string {
  const letters = [...(title.replace(/\s+/g, ' ').trim() || originOf(url))];
  return letters.length > LABEL_CHARS ? `${letters.slice(0, LABEL_CHARS - 1).join('')}…` : letters.join('');
}

function refOf(choice: Choice): string {
  const pick: Pick = { id: choice.id, title: labelOf(choice), origin: originOf(choice.url) };
  return JSON.stringify({ ...pick, chip: randomId() });
}

function toReference(kind: PageKind, ref: string): Reference {
  const { title }: Pick = JSON.parse(ref);
  return { source: kind.source, ref, label: title, clipboardText: `@${title}` };
}

export function referenceTo(kind: PageKind, choice: Choice): Reference {
  return toReference(kind, refOf(choice));
}

export class Chips {
  readonly #t: Translate;
  readonly #sends = new WeakMap<AbortSignal, Send>();
  readonly #conversations = new Map<string, string>();

  constructor(t: Translate) {
    this.#t = t;
  }

  /** DSH does not say which conversation sends a chip, and a draft can move to another, so the dock tells us. */
  seenIn(sessionId: string, refs: string[]): void {
    for (const ref of refs) this.#conversations.set(ref, sessionId);
  }

  source(kind: PageKind, order: number): TriggerSource {
    return {
      trigger: '@',
      name: kind.source,
      order,
      showGroupTitle: false,
      candidates: (_, { query }) => this.#candidates(kind, query.toLowerCase()),
      onPick: ({ candidate }) => ({ insert: toReference(kind, candidate.value) }),
      codec: {
        clipboardText: (ref) => toReference(kind, ref).clipboardText,
        serialize: (ref, signal) => this.#serialize(kind, ref, signal),
      },
    };
  }

  async #candidates(kind: PageKind, query: string): Promise<Candidate[]> {
    const section = this.#t(kind.heading);
    return (await kind.list()).flatMap((choice) => {
      const current = choice.current ? `${this.#t(kind.currentLabel)} · ` : '';
      const description = current + choice.url.replace(/^https?:\/\//, '');
      const matches = [choice.title, description, section, kind.source].join('\n').toLowerCase().includes(query);
      return matches ? [{ name: labelOf(choice), description, section, value: refOf(choice) }] : [];
    });
  }

  #serialize(kind: PageKind, ref: string, signal: AbortSignal): Promise<string> {
    const send = this.#sends.get(signal) ?? { markers: new Map(), failed: new AbortController() };
    this.#sends.set(signal, send);
    const pick: Pick = JSON.parse(ref);
    const page = `${kind.source} ${pick.id} ${pick.origin}`;
    const marker =
      send.markers.get(page) ??
      this.#grant(kind, pick, this.#conversations.get(ref), send.failed.signal).catch((error: Error) => {
        send.failed.abort();
        throw new Error(this.#t('notSent', { title: pick.title, reason: error.message }));
      });
    send.markers.set(page, marker);
    return marker;
  }

  async #grant(kind: PageKind, pick: Pick, sessionId: string | undefined, failed: AbortSignal): Promise<string> {
    if (sessionId === undefined) throw new Error(this.#t('noConversation'));
    const ticket = await kind.share(pick);
    if (failed.aborted) kind.withdraw(ticket);
    else failed.addEventListener('abort', () => kind.withdraw(ticket));
    failed.throwIfAborted();
    return (await call('markers', { sessionId, ticket })).marker;
  }
}
