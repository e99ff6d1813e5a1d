import { DEFAULT_DSH_ORIGIN } from '@dsh-bridge/protocol';
import type { Activity } from '../state.ts';
import type { SavedTab } from './tabs.ts';

export interface Credentials {
  port: number;
  secret: string;
}

/** Outlives the browser. */
interface Settings {
  pairing?: Credentials | null;
  dshOrigin: string;
}

/** Outlives the worker, but not the browser. It is held in memory, out of reach of pages. */
interface Ledger {
  instance?: string;
  tabs?: SavedTab[];
  activity?: Activity[];
  /** When the host was last known to be there. */
  onlineAt?: number;
}

export interface Saved extends Settings, Ledger {
  /** The nonce that the host gave this browser at launch. Nothing else makes a browser a scratch one. */
  launch?: Credentials;
}

async function readLaunchFile(): Promise<Credentials | undefined> {
  const response = await fetch(chrome.runtime.getURL('scratch.json')).catch(() => undefined);
  if (!response) return undefined;
  const { port, nonce } = (await response.json()) as { port: number; nonce: string };
  return { port, secret: nonce };
}

export async function load(): Promise<Saved> {
  const [launch, ledger] = await Promise.all([readLaunchFile(), chrome.storage.session.get<Ledger>(null)]);
  // A scratch browser keeps nothing on disk, which spares its start the opening of a database.
  const settings = launch ? {} : await chrome.storage.local.get<Partial<Settings>>(null);
  return { dshOrigin: DEFAULT_DSH_ORIGIN, ...settings, ...ledger, launch };
}

export function saveSettings(settings: Partial<Settings>, scratch: boolean): Promise<void> {
  return chrome.storage[scratch ? 'session' : 'local'].set(settings);
}

export function saveLedger(ledger: Ledger): void {
  void chrome.storage.session.set(ledger);
}
