// The runtime of a dev server's page. It talks to nothing but that server.
import { MAX_SOURCE_BYTES, bridgeError, type FromProvider, type ToProvider } from '@dsh-bridge/protocol';
import { isLocalPage } from '../panel/reach.ts';
import type { DevelopmentSettings, LeftBehind, RelayNotice } from '../shared.ts';
import { HotUpdates } from './hot.ts';
import type { Line, LineHandlers } from './provider.ts';
import { NativeSocket, sendOver } from './socket.ts';
import { CAPABILITIES, start } from './start.ts';

declare const settings: DevelopmentSettings;

function dialRelay(handlers: LineHandlers, mayStartHost: boolean, hot: HotUpdates): Line {
  const socket = new NativeSocket(
    `${location.origin.replace('http', 'ws')}${settings.relayPath}${mayStartHost ? '?start' : ''}`,
  );
  let error = bridgeError(
    'bridge_disconnected',
    'The dev server does not answer, or refused this page.',
    'Check that it runs, and open the page on its own machine, with no proxy between.',
  );
  const send = (frame: FromProvider | LeftBehind): boolean => sendOver(socket, frame);
  socket.onopen = () => send({ type: 'authenticate', provider: handlers.introduce() });
  socket.onclose = () => handlers.onClose(error);
  socket.onmessage = ({ data }) => {
    // The dev server has checked the host's frames.
    const frame: ToProvider | RelayNotice = JSON.parse(data);
    if (frame.type === 'build') hot.setServerError(frame.error);
    else if (frame.type === 'noHost') handlers.onWaiting(frame.error);
    else if (frame.type === 'refusal') error = frame.error;
    else handlers.onFrame(frame);
  };
  return { send, leaveBehind: send, close: () => socket.close() };
}

start(settings, (buffer) => {
  const hot = new HotUpdates(buffer);
  // The dev server refuses any other page, such as one on a phone.
  const isLocal = isLocalPage();
  return {
    hot,
    maxSourceBytes: MAX_SOURCE_BYTES,
    connectsAtOnce: isLocal,
    route: {
      name: 'Vite dev server',
      access: 'open',
      capabilities: [...CAPABILITIES, 'hmr'],
      persists: isLocal,
      dial: (handlers, mayStartHost) => dialRelay(handlers, mayStartHost, hot),
    },
  };
});
