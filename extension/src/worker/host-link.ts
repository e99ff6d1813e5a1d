import { connect, fail, randomId, toFailure, type Connection } from '@dsh-bridge/link';
import {
  DEFAULT_PORT,
  checkToProvider,
  type BridgeError,
  type FromProvider,
  type ProviderDetails,
  type ToProvider,
  type Welcome,
} from '@dsh-bridge/protocol';
import type { ConnectionState } from '../state.ts';
import { saveLedger, saveSettings, type Credentials, type Saved } from './storage.ts';

export interface LinkEvents {
  /** `fresh` is a new pairing, whose host is told nothing of what the last one was given. */
  introduce(fresh: boolean): Omit<ProviderDetails, 'instance'>;
  onOpen(welcome: Welcome): void;
  onFrame(frame: ToProvider): void;
  /** `final` if the host turned this browser away, so that no reconnect will carry its grants over. */
  onClose(final: boolean): void;
  onChange(): void;
}

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 2000;
/** The host counts wrong secrets, and a stale one must not use up the person's tries at a new code. */
const REJECTED_RETRY_MS = 20_000;

function statusAfter(error: BridgeError): ConnectionState['status'] {
  return error.code === 'protocol_mismatch'
    ? 'mismatch'
    : error.code === 'bridge_disconnected'
      ? 'offline'
      : 'rejected';
}

/** A failed WebSocket is listed among the extension's errors, and Chrome delays the next; a failed fetch is free. */
async function listens(port: number): Promise<boolean> {
  const options: RequestInit = { credentials: 'omit', redirect: 'manual', signal: AbortSignal.timeout(5000) };
  return fetch(`http://127.0.0.1:${port}/health`, options).then(Boolean, () => false);
}

/** The one connection to the host: pairing, and finding the host again. */
export class HostLink {
  readonly #events: LinkEvents;
  readonly #scratch: boolean;
  #pairing: Credentials | undefined;
  #instance: string;
  #connection: Connection | undefined;
  #status: ConnectionState['status'];
  #retryMs = FIRST_RETRY_MS;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;
  /** Attempts run one after another, so that a slow retry can't replace a new pairing. */
  #attempts: Promise<unknown> = Promise.resolve();

  constructor(saved: Saved, events: LinkEvents) {
    this.#events = events;
    this.#scratch = saved.launch !== undefined;
    this.#pairing = saved.pairing ?? undefined;
    this.#instance = saved.instance ?? randomId();
    this.#status = this.#pairing ? 'connecting' : 'unpaired';
  }

  get state(): ConnectionState {
    return { status: this.#status, port: this.#pairing?.port ?? DEFAULT_PORT };
  }

  send(frame: FromProvider): boolean {
    return this.#connection?.send(frame) ?? false;
  }

  /** Trades a code or nonce for a lasting secret. If that fails, the present pairing stays. */
  pair(code: Credentials): Promise<void> {
    return this.#inTurn(() => this.#open(code, true));
  }

  forget(): void {
    this.#remember(undefined);
    this.#drop();
    this.#setStatus('unpaired');
  }

  /** Never rejects. Any port may be tried, since the host must prove itself before it is told anything. */
  reconnect(port?: number): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#pairing || this.#connection) return;
      clearTimeout(this.#retryTimer);
      const credentials = { ...this.#pairing, port: port ?? this.#pairing.port };
      if (!(await listens(credentials.port))) return this.#retryLater('offline');
      try {
        await this.#open(credentials, false);
      } catch (thrown) {
        this.#retryLater(statusAfter(toFailure(thrown).error));
      }
    });
  }

  #inTurn(attempt: () => Promise<void>): Promise<void> {
    const result = this.#attempts.then(attempt);
    this.#attempts = result.catch(() => undefined);
    return result;
  }

  async #open(credentials: Credentials, fresh: boolean): Promise<void> {
    const instance = fresh ? randomId() : this.#instance;
    const { name, version } = chrome.runtime.getManifest();
    let opened: Connection | undefined;
    await connect({
      socket: new WebSocket(`ws://127.0.0.1:${credentials.port}/provider`),
      credentials,
      software: `${name} extension ${version}`,
      check: checkToProvider,
      introduce: () => ({ provider: { instance, ...this.#events.introduce(fresh) } }),
      onOpen: (connection) => {
        opened = connection;
        if (!fresh && !this.#pairing) return connection.close();
        if (fresh) this.#drop();
        this.#connection = connection;
        this.#instance = instance;
        this.#retryMs = FIRST_RETRY_MS;
        this.#remember({ port: credentials.port, secret: connection.lastingSecret ?? credentials.secret });
        saveLedger({ instance });
        this.#events.onOpen(connection.welcome);
        this.#setStatus('connected');
      },
      onFrame: (frame) => this.#events.onFrame(frame),
      onClose: (error) => {
        if (this.#connection !== opened) return;
        this.#connection = undefined;
        this.#events.onClose(error.code === 'permission_denied');
        this.#retryLater(statusAfter(error));
      },
    });
    if (!this.#connection) throw fail('bridge_disconnected', 'The host went away.');
  }

  #drop(): void {
    const connection = this.#connection;
    // The grants end first, while the host can still be told.
    this.#events.onClose(true);
    this.#connection = undefined;
    connection?.close();
  }

  #remember(pairing: Credentials | undefined): void {
    if (pairing?.port === this.#pairing?.port && pairing?.secret === this.#pairing?.secret) return;
    this.#pairing = pairing;
    void saveSettings({ pairing: pairing ?? null }, this.#scratch);
  }

  /** A refusal never erases the secret: whoever refused has not proved to be the host. */
  #retryLater(status: ConnectionState['status']): void {
    if (!this.#pairing) return;
    this.#setStatus(status);
    clearTimeout(this.#retryTimer);
    const delay = status === 'offline' ? this.#retryMs : REJECTED_RETRY_MS;
    this.#retryTimer = setTimeout(() => void this.reconnect(), delay);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #setStatus(status: ConnectionState['status']): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#events.onChange();
  }
}
