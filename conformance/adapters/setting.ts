// An adapter starts one of our implementations as the runner's contract asks of any program.
import { join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '../..');

export function setting(name: 'ADDRESS' | 'SECRET' | 'START_URL' | 'HOME'): string {
  const value = process.env[`DSH_BRIDGE_${name}`];
  if (!value) throw new Error(`DSH_BRIDGE_${name} is not set. Run this through \`cargo conformance\`.`);
  return value;
}

export function bundle(name: string): string {
  const folder = process.env.DSH_BRIDGE_BUNDLES;
  if (folder) return resolve(folder, name);
  return join(root, name === 'vite' ? 'vite/dist' : `generated/bundles/${name}`);
}

/** Cleans up and leaves when the runner says so, or dies. */
export function atEnd(cleanUp: () => unknown): void {
  let ending: Promise<void> | undefined;
  const end = (): void => {
    ending ??= Promise.resolve()
      .then(cleanUp)
      .then(() => process.exit());
  };
  process.on('SIGTERM', end);
  process.stdin.on('end', end).resume();
}
