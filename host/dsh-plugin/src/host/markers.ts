// DSH passes a plugin nothing but a prompt's text, so a ticket travels in it as a marker: a random name that is good
// once, in one conversation. The ticket itself never enters the text, which DSH logs.
import { fail, randomId } from '@dsh-bridge/link';
import { GRANT_IDLE_MS, MAX_GRANTS } from '@dsh-bridge/protocol';
import type { Message } from './dsh.ts';

const MARKER = /\[page:[0-9a-f]{32}\]/g;

/** A marker whose prompt has not reached DSH by then belongs to a send that failed. */
const UNSENT_MS = 60_000;

/** Only a prompt that came in through DSH's signed-in API counts: never one that a model or a plugin wrote. */
function isFromPerson({ source }: Message): boolean {
  return source.kind === 'user' && source.rpcId !== undefined;
}

export function markersIn(message: Message): string[] {
  if (!isFromPerson(message)) return [];
  return message.content.flatMap((part) => (part.type === 'text' && part.text?.match(MARKER)) || []);
}

export function replaceMarkers(message: Message, replacement: (marker: string) => string): Message {
  if (markersIn(message).length === 0) return message;
  const content = message.content.map((part) =>
    part.type === 'text' ? { ...part, text: part.text?.replace(MARKER, replacement) } : part,
  );
  return { ...message, content };
}

interface Entry {
  ticket: string;
  sessionId: string;
  /** The one prompt that it belongs to, once that is in the conversation's inbox. */
  messageId?: string;
  /** Its prompt has left the inbox, and has not come back yet. */
  discarded?: boolean;
  expiry: NodeJS.Timeout;
}

/** The markers that no step has claimed yet. */
export class Markers {
  readonly #entries = new Map<string, Entry>();
  readonly #release: (tickets: string[]) => Promise<void>;

  constructor(release: (tickets: string[]) => Promise<void>) {
    this.#release = release;
  }

  issue(sessionId: string, ticket: string): string {
    if (this.#entries.size >= MAX_GRANTS)
      throw fail('limit_exceeded', `${MAX_GRANTS} pages already wait for a prompt.`);
    if ([...this.#entries.values()].some((entry) => entry.ticket === ticket)) {
      throw fail('permission_denied', 'This ticket already has a marker.', 'Attach the page again.');
    }
    const marker = `[page:${randomId()}]`;
    this.#entries.set(marker, { ticket, sessionId, expiry: this.#expire(marker, UNSENT_MS) });
    return marker;
  }

  queued(sessionId: string, message: Message): void {
    for (const [marker, entry] of this.#belongingTo(sessionId, message)) {
      clearTimeout(entry.expiry);
      Object.assign(entry, { messageId: message.id, discarded: false, expiry: this.#expire(marker, GRANT_IDLE_MS) });
    }
  }

  /** DSH edits a queued prompt, or turns it into a steer, by discarding it and inserting it again at once. */
  discarded(sessionId: string, message: Message): void {
    for (const [, entry] of this.#belongingTo(sessionId, message)) entry.discarded = true;
    queueMicrotask(() => void this.revoke((entry) => entry.discarded === true));
  }

  /** Spends this prompt's markers, and gives each one's ticket. */
  claim(sessionId: string, message: Message): [marker: string, ticket: string][] {
    return this.#belongingTo(sessionId, message).map(([marker, entry]) => [marker, this.#remove(marker, entry)]);
  }

  revoke(test: (entry: Readonly<Entry>, marker: string) => boolean): Promise<void> {
    const ended = [...this.#entries].filter(([marker, entry]) => test(entry, marker));
    return this.#release(ended.map(([marker, entry]) => this.#remove(marker, entry)));
  }

  #belongingTo(sessionId: string, message: Message): [string, Entry][] {
    return [...new Set(markersIn(message))].flatMap((marker) => {
      const entry = this.#entries.get(marker);
      return entry?.sessionId === sessionId && (entry.messageId ?? message.id) === message.id ? [[marker, entry]] : [];
    });
  }

  #remove(marker: string, entry: Entry): string {
    clearTimeout(entry.expiry);
    this.#entries.delete(marker);
    return entry.ticket;
  }

  #expire(marker: string, afterMs: number): NodeJS.Timeout {
    return setTimeout(() => void this.revoke((_, other) => other === marker), afterMs).unref();
  }
}
