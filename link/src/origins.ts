/** The parsed address, if it is HTTP(S). */
export function webUrl(address: string): URL | undefined {
  try {
    const url = new URL(address);
    return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
  } catch {
    return undefined;
  }
}

/** The parser has already turned every spelling of an IP address into one. */
export function isLoopback(url: URL): boolean {
  return /^(?:(?:.+\.)?localhost\.?|127\.\d+\.\d+\.\d+|\[::1\])$/.test(url.hostname);
}

/** Whether the address reaches one of these ports on this machine, by any of its names. */
export function reachesLocalPort(url: URL, ports: readonly number[]): boolean {
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  const alias = /^(?:0\.0\.0\.0|\[::\]|\[::ffff:(?:7f[\da-f]{2}:[\da-f]+|0:0)\])$/;
  return ports.includes(port) && (isLoopback(url) || alias.test(url.hostname));
}
