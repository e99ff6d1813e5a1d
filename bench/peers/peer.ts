// What the comparison asks of each tool. Every call goes through `mcp` or `cli`, which do the metering.
import { resolve } from 'node:path';
import type { Setting } from '../lib/workbench.ts';

export interface Peer {
  /** What the agent reads before its first call. */
  manual(): string;
  /** Its snapshots hold only what is in view. */
  viewOnly?: boolean;
  pids(): number[];
  stop(): Promise<unknown>;
  navigate(url: string): Promise<string>;
  snapshot(): Promise<string>;
  ref(snapshot: string, role: string, name: string): string;
  click(ref: string): Promise<string>;
  fill(ref: string, text: string): Promise<string>;
  screenshot(): Promise<string>;
  /** For checks, off the clock: a text that holds the value of one of `PROBES`. */
  probe(what: keyof typeof PROBES): Promise<string>;
  /** Opens, looks, fills and submits; gives the reply that holds the confirmation. */
  formTask(url: string): Promise<string>;
  /** Opens the page and clicks the link of that name. */
  findTask(url: string, name: string): Promise<unknown>;
}

export type Variants = Record<string, (setting: Setting) => Promise<Peer>>;

export const PROBES = {
  count: `'Refreshed ' + count.textContent + ' times'`,
  search: 'search.value',
  hash: 'location.hash',
};

export function installed(path: string): string {
  if (!process.env.BENCH_PEERS) throw new Error('BENCH_PEERS is not set. Run this through scripts/bench.');
  return resolve(process.env.BENCH_PEERS, path);
}

/** The ref on the first line that shows `role "name"`. */
export function refIn(snapshot: string, role: string, name: string, pattern: RegExp): string {
  const lines = snapshot.split('\n').filter((line) => line.includes(`${role} "${name}"`));
  const ref = lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);
  if (!ref) throw new Error(`There is no ${role} "${name}" in the snapshot.`);
  return ref;
}
