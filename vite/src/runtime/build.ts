// The runtime of a production build. It has no secret, and makes no request until it is activated.
import { connect, toFailure } from '@dsh-bridge/link';
import {
  MAX_PAGE_FRAME_BYTES,
  bridgeError,
  checkToProvider,
  type BridgeError,
  type ToProvider,
} from '@dsh-bridge/protocol';
import { answers, isLocalPage, watchPolicy } from '../panel/reach.ts';
import { SOFTWARE, type BuildSettings } from '../shared.ts';
import { nativeFetch } from './navigation.ts';
import type { Line, LineHandlers } from './provider.ts';
import { NativeSocket, sendOver } from './socket.ts';
import { CAPABILITIES, start } from './start.ts';

declare const settings: BuildSettings;

const ACTIVATION_KEY = 'dsh-bridge:active';
const { hostOrigin } = settings;
const socketOrigin = hostOrigin.replace('http', 'ws');

async function probe(): Promise<boolean> {
  try {
    return (await (await nativeFetch(`${hostOrigin}/health`)).json()).name === 'dsh-bridge';
  } catch {
    return false;
  }
}

function dialHost(handlers: LineHandlers): Line {
  const policy = watchPolicy(socketOrigin);
  let isIntroduced = false;
  let socket: WebSocket | undefined;
  async function open(): Promise<void> {
    socket = new NativeSocket(`${socketOrigin}/page`);
    await connect<ToProvider>({
      socket,
      software: SOFTWARE,
      check: checkToProvider,
      introduce() {
        isIntroduced = true;
        return { provider: handlers.introduce() };
      },
      onOpen: ({ welcome }) => handlers.onFrame(welcome),
      onFrame: handlers.onFrame,
      onClose: handlers.onClose,
    });
  }
  void open()
    .catch(async (thrown) => handlers.onClose(await diagnose(toFailure(thrown).error, policy.blocked)))
    .finally(policy.stop);
  return { send: (frame) => isIntroduced && sendOver(socket, frame), close: () => socket?.close() };
}

/** A browser gives a failed WebSocket no cause, so the causes are told apart here. */
async function diagnose(error: BridgeError, blocked: Set<string>): Promise<BridgeError> {
  if (error.code !== 'bridge_disconnected' && error.code !== 'internal') return error;
  const isUp = await answers(`${hostOrigin}/health`);
  if (blocked.has('connect-src')) {
    const hint = `Allow ${hostOrigin} and ${socketOrigin} in connect-src.`;
    return bridgeError('local_access_blocked', "This site's Content Security Policy blocks the host.", hint);
  }
  const isLocal = isLocalPage();
  if (isUp && !isLocal && !(await probe())) {
    const hint = `Add "${location.origin}" to viteAllowedOrigins in settings.json, then run \`dsh-bridge stop\`.`;
    return bridgeError('permission_denied', 'The host does not accept pages of this origin.', hint);
  }
  if (!isUp && !isLocal && (await isLocalAccessDenied())) {
    const hint = 'Load the site over HTTPS, and allow local network access in its site settings.';
    return bridgeError('local_access_blocked', 'The browser blocks this site from reaching this machine.', hint);
  }
  if (isUp) return error;
  const hint = 'Run `dsh-bridge serve --detach`.';
  return bridgeError('bridge_disconnected', `No dsh-bridge host answers at ${hostOrigin}.`, hint);
}

async function isLocalAccessDenied(): Promise<boolean> {
  const query = navigator.permissions.query({ name: 'loopback-network' as PermissionName });
  return !isSecureContext || (await query.catch(() => undefined))?.state === 'denied';
}

// Storage throws where the person has blocked it; the switch is then off.
const activation = {
  isOn(): boolean {
    try {
      return localStorage.getItem(ACTIVATION_KEY) === '1';
    } catch {
      return false;
    }
  },
  set(isOn: boolean): void {
    if (isOn) localStorage.setItem(ACTIVATION_KEY, '1');
    else localStorage.removeItem(ACTIVATION_KEY);
  },
};

start(settings, () => ({
  // Escaping as JSON may double a file.
  maxSourceBytes: MAX_PAGE_FRAME_BYTES / 2,
  connectsAtOnce: settings.autoConnect,
  probe,
  activation,
  route: { name: 'Vite build', access: 'mention', capabilities: [...CAPABILITIES], persists: false, dial: dialHost },
}));
