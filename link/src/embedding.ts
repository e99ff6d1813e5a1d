// The window messages of schema/embedding.json, for DSH Web's frame and for the side panel around it.
import { HANDSHAKE_TIMEOUT_MS, type FromDshFrame, type ToDshFrame } from '@dsh-bridge/protocol';
import { randomId } from './secrets.ts';

type Message = FromDshFrame | ToDshFrame;

export interface WindowChannelOptions<In> {
  peer: Window;
  origin: string;
  check(value: unknown): string | undefined;
  /** Every valid message from that window and origin that is not an answer. */
  onMessage(message: In): void;
  /** Closes the channel. */
  signal: AbortSignal;
}

/** Long enough for the other side to start the host. */
const ANSWER_WAIT_MS = 3 * HANDSHAKE_TIMEOUT_MS;

export class WindowChannel<In extends Message, Out extends Message> {
  readonly #options: WindowChannelOptions<In>;
  readonly #waiting = new Map<string, (answer: Message) => void>();

  constructor(options: WindowChannelOptions<In>) {
    this.#options = options;
    window.addEventListener('message', (event) => this.#receive(event), { signal: options.signal });
  }

  post(message: Out): void {
    this.#options.peer.postMessage(message, this.#options.origin);
  }

  /** Posts a question and waits for its answer. A refusal is thrown with the other side's words. */
  async ask<Type extends In['type']>(expected: Type, question: (id: string) => Out): Promise<In & { type: Type }> {
    const id = randomId();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise<Message | undefined>((resolve) => {
      this.#waiting.set(id, resolve);
      timer = setTimeout(() => resolve(undefined), ANSWER_WAIT_MS);
      this.post(question(id));
    });
    clearTimeout(timer);
    this.#waiting.delete(id);
    if (answer?.type === expected) return answer as In & { type: Type };
    throw new Error(answer?.type === 'dshFailure' ? answer.message : 'No answer came. Reopen the side panel.');
  }

  /** Posts what `work` gives, or its error as a refusal. */
  answer(id: string, work: Promise<Out>): void {
    work.then(
      (message) => this.post(message),
      (error: Error) => this.post({ type: 'dshFailure', id, message: error.message.slice(0, 1000) } as Out),
    );
  }

  #receive({ source, origin, data }: MessageEvent): void {
    const options = this.#options;
    if (source !== options.peer || origin !== options.origin || options.check(data) !== undefined) return;
    const message = data as In & { id?: string };
    (this.#waiting.get(message.id ?? '') ?? options.onMessage)(message);
  }
}
