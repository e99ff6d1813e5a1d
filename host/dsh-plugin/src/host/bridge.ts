import { connectAgent, fail, randomId, type AgentConnection } from '@dsh-bridge/link';
import { ensureHost, findHost, openSocket, type HostAddress, type HostLocation } from '@dsh-bridge/link/node';
import type { AgentInfo, ListedPage, RequestBody, ResponseBody } from '@dsh-bridge/protocol';
import { name, version } from '../../package.json';

/** An open connection keeps the host from leaving, so the control connection closes after this long unused. */
const CONTROL_IDLE_MS = 60_000;

export async function ask<Kind extends ResponseBody['kind']>(
  connection: AgentConnection,
  expected: Kind,
  body: RequestBody,
  signal?: AbortSignal,
): Promise<ResponseBody & { kind: Kind }> {
  const response = await connection.request(body, signal);
  if (response.kind !== expected) throw fail('internal', `The host answered ${body.kind} with ${response.kind}.`);
  return response as ResponseBody & { kind: Kind };
}

/** The plugin's way to the host: one shared control connection, and one of its own for each turn that holds pages. */
export class Bridge {
  readonly #location: HostLocation;
  readonly #dshPort: () => number;
  #control: Promise<AgentConnection> | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(location: HostLocation, dshPort: () => number) {
    this.#location = location;
    this.#dshPort = dshPort;
  }

  /** Starts the host if need be, and gives its port. */
  async start(): Promise<number> {
    const { port } = await this.#ensureHost();
    await this.#controlConnection();
    return port;
  }

  async nonce(): Promise<string> {
    return (await ask(await this.#controlConnection(), 'secret', { kind: 'pair', purpose: 'nonce' })).secret;
  }

  /** The pages on offer. With no host there are none, so none is started. */
  async pages(): Promise<ListedPage[]> {
    if (!(await this.#running())) return [];
    return (await ask(await this.#controlConnection(), 'pages', { kind: 'listPages' })).pages ?? [];
  }

  async reserve(page: string): Promise<string> {
    return (await ask(await this.#controlConnection(), 'ticket', { kind: 'reserve', page })).ticket;
  }

  /** Never fails: a host that can't be reached has lost its tickets. */
  async release(tickets: string[]): Promise<void> {
    if (tickets.length === 0 || !(await this.#running())) return;
    await this.#controlConnection()
      .then((control) => control.request({ kind: 'release', tickets }))
      .catch(() => {});
  }

  /** A new agent, whose grants end with this connection. */
  async connectTurn(folder: string | undefined, onClose: () => void): Promise<AgentConnection> {
    const host = await findHost(this.#location);
    if (!host) throw fail('grant_expired', 'The host stopped after the page was attached.');
    return this.#connect(host, { kind: 'dsh', folder }, onClose);
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#control?.then((control) => control.close()).catch(() => {});
    this.#control = undefined;
  }

  async #running(): Promise<boolean> {
    return Boolean(this.#control ?? (await findHost(this.#location)));
  }

  #ensureHost(): Promise<HostAddress> {
    return ensureHost(this.#location).catch((error: Error) => {
      throw fail('bridge_disconnected', error.message);
    });
  }

  #controlConnection(): Promise<AgentConnection> {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.close(), CONTROL_IDLE_MS).unref();
    if (this.#control) return this.#control;
    const forget = (): void => {
      if (this.#control === opening) this.#control = undefined;
    };
    const opening = this.#ensureHost().then((host) => this.#connect(host, { kind: 'control' }, forget));
    opening.catch(forget);
    return (this.#control = opening);
  }

  #connect(
    host: HostAddress,
    info: Pick<AgentInfo, 'kind' | 'folder'>,
    onClose?: () => void,
  ): Promise<AgentConnection> {
    return connectAgent({
      socket: openSocket(host.port, '/agent'),
      credentials: { secret: host.token, port: host.port },
      software: `${name} ${version}`,
      agent: { info: { id: `dsh-${randomId()}`, name: 'DSH', ...info }, dshPort: this.#dshPort() },
      onClose,
    });
  }
}
