/** Taken early, before an app or a mock wraps it. */
export const NativeSocket = globalThis.WebSocket;

/** False if the socket is not open. */
export function sendOver(socket: WebSocket | undefined, frame: object): boolean {
  if (socket?.readyState !== NativeSocket.OPEN) return false;
  socket.send(JSON.stringify(frame));
  return true;
}
