import {
  HANDSHAKE_TIMEOUT_MS,
  HEARTBEAT_MS,
  MAX_VERSION,
  MIN_VERSION,
  bridgeError,
  type AgentDetails,
  type BridgeError,
  type Challenge,
  type FromAgent,
  type FromProvider,
  type ProviderDetails,
  type ToAgent,
  type ToProvider,
  type Welcome,
} from '@dsh-bridge/protocol';
import { BridgeFailure, toFailure } from './failure.ts';
import { mac, randomId } from './secrets.ts';

/** What a browser's WebSocket and the `ws` package have in common. */
export interface SocketLike {
  readonly readyState: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

type Incoming = ToAgent | ToProvider;
type Outgoing = FromAgent | FromProvider;

export interface Connection<Out extends Outgoing = FromProvider> {
  readonly welcome: Welcome;
  /** The host's name and version. */
  readonly software: string;
  /** Set when the secret was a code or nonce: keep this in its place. */
  readonly lastingSecret: string | undefined;
  /** False if the connection has closed, and the frame was not sent. */
  send(frame: Out): boolean;
  close(): void;
}

export interface ConnectOptions<In extends Incoming, Out extends Outgoing> {
  /** Open, or still opening. */
  socket: SocketLike;
  /** Left out only on the `/page` route. The proofs are bound to the host's port. */
  credentials?: { secret: string; port: number };
  software: string;
  /** `checkToProvider` or `checkToAgent`. */
  check(value: unknown): string | undefined;
  /** Called only once the host has proved itself. */
  introduce(): { agent: AgentDetails } | { provider: ProviderDetails };
  /** Runs before any `onFrame`; code that awaits `connect` may run after the first. */
  onOpen?(connection: Connection<Out>): void;
  /** Every valid frame after `welcome`, but for `pong` and `refusal`. */
  onFrame(frame: In): void;
  /** Runs once, for a connection that had opened. */
  onClose?(error: BridgeError): void;
}

const OPEN = 1;

/** Shakes hands over a socket, then checks its frames and keeps it alive. Rejects with a `BridgeFailure`. */
export function connect<In extends Incoming = ToProvider, Out extends Outgoing = FromProvider>(
  options: ConnectOptions<In, Out>,
): Promise<Connection<Out>> {
  return new Promise((resolve, reject) => {
    const { socket, credentials } = options;
    const nonce = randomId();
    let stage: 'hello' | 'checking' | 'authenticate' | 'open' | 'closed' = 'hello';
    let software = '';
    let lastingSecret: string | undefined;
    let silentBeats = 0;
    let heartbeat: ReturnType<typeof setInterval> | undefined;
    const deadline = setTimeout(() => drop('The host did not finish the handshake in time.'), HANDSHAKE_TIMEOUT_MS);

    function send(frame: Outgoing): boolean {
      if (stage === 'closed' || socket.readyState !== OPEN) return false;
      socket.send(JSON.stringify(frame));
      return true;
    }

    function end(error: BridgeError): void {
      if (stage === 'closed') return;
      const wasOpen = stage === 'open';
      stage = 'closed';
      clearTimeout(deadline);
      clearInterval(heartbeat);
      socket.close();
      if (wasOpen) options.onClose?.(error);
      else reject(new BridgeFailure(error));
    }

    function drop(message: string): void {
      end(bridgeError('bridge_disconnected', message));
    }

    function distrust(): void {
      const hint = 'Stop that program, or give the host another port with DSH_BRIDGE_PORT.';
      end(bridgeError('bridge_disconnected', 'The program on the port did not prove that it is the host.', hint));
    }

    async function greet(): Promise<void> {
      const keyId = credentials && (await mac(credentials.secret, 'id'));
      const versions = { minVersion: MIN_VERSION, maxVersion: MAX_VERSION };
      send({ type: 'hello', ...versions, software: options.software, nonce, keyId });
    }

    async function answer(challenge: Challenge): Promise<void> {
      stage = 'checking';
      let proof: string | undefined;
      if (credentials) {
        const sign = (role: string): Promise<string> =>
          mac(credentials.secret, role, String(credentials.port), nonce, challenge.nonce);
        let expected: string;
        [expected, proof, lastingSecret] = await Promise.all([sign('host'), sign('peer'), sign('pairing')]);
        if (challenge.proof !== expected) return distrust();
      }
      if (challenge.version < MIN_VERSION || challenge.version > MAX_VERSION) {
        const message = `The host chose version ${challenge.version}; this side speaks ${MIN_VERSION} to ${MAX_VERSION}.`;
        return end(bridgeError('protocol_mismatch', message));
      }
      software = challenge.software;
      if (send({ type: 'authenticate', proof, ...options.introduce() })) stage = 'authenticate';
    }

    function open(welcome: Welcome): void {
      stage = 'open';
      clearTimeout(deadline);
      // Beats are counted, not timed, so that a sleeping machine does not wake to a false alarm.
      heartbeat = setInterval(() => {
        if (++silentBeats > 2) drop('The host stopped answering.');
        else send({ type: 'ping' });
      }, HEARTBEAT_MS);
      const connection: Connection<Out> = {
        welcome,
        software,
        lastingSecret: welcome.paired ? lastingSecret : undefined,
        send,
        close: () => drop('The connection was closed by this side.'),
      };
      options.onOpen?.(connection);
      resolve(connection);
    }

    function refuse(value: unknown, problem: string): void {
      if (stage !== 'open') return distrust();
      const { id, type } = Object(value) as { id?: unknown; type?: unknown };
      if (type !== 'call' || typeof id !== 'string') return;
      send({ type: 'failure', id, error: bridgeError('invalid_value', problem) });
    }

    function receive(data: unknown): void {
      if (stage === 'closed') return;
      silentBeats = 0;
      let value: unknown;
      try {
        value = JSON.parse(String(data));
      } catch {
        return refuse(undefined, 'The frame is not JSON.');
      }
      const problem = options.check(value);
      if (problem !== undefined) return refuse(value, problem);
      const frame = value as Incoming;
      if (frame.type === 'refusal') end(frame.error);
      else if (stage === 'hello' && frame.type === 'challenge') answer(frame).catch(crash);
      else if (stage === 'authenticate' && frame.type === 'welcome') open(frame);
      else if (stage !== 'open') distrust();
      else if (frame.type !== 'pong') options.onFrame(frame as In);
    }

    function crash(thrown: unknown): void {
      end(toFailure(thrown).error);
    }

    const lost = (): void => drop(stage === 'open' ? 'The host went away.' : 'The host could not be reached.');
    socket.addEventListener('message', (event) => receive(event.data));
    socket.addEventListener('close', lost);
    socket.addEventListener('error', lost);
    if (socket.readyState === OPEN) greet().catch(crash);
    else socket.addEventListener('open', () => void greet().catch(crash));
  });
}
