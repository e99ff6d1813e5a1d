// What the plugin and the runtime agree on. They ship together, so none of this is a protocol.
import type { BridgeError, BuildError, ConsoleEntry, PageNode } from '@dsh-bridge/protocol';

export const SOFTWARE = 'dsh-bridge-vite 0.1.0';

/** The global under which the runtime keeps its `RuntimeHandle`, as `Symbol.for` of this. */
export const RUNTIME_KEY = 'dsh-bridge-vite';

export interface Shortcut {
  /** A `KeyboardEvent.code`, since Alt changes `key` on macOS. */
  code: string;
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}

export interface PageSettings {
  dshOrigin: string;
  panel: { enabled: boolean; visible: boolean; shortcut: Shortcut; queryParameter: string };
}

export interface DevelopmentSettings extends PageSettings {
  relayPath: string;
}

export interface BuildSettings extends PageSettings {
  hostOrigin: string;
  autoConnect: boolean;
}

/** Says that another document follows. The dev server keeps for it the target and errors of an action under way. */
export interface LeftBehind {
  type: 'leftBehind';
  entries: ConsoleEntry[];
  element?: PageNode | undefined;
}

/** What the dev server says for itself, between the host's frames. */
export type RelayNotice = { type: 'build'; error?: BuildError } | { type: 'noHost'; error: BridgeError } | LeftBehind;
