import type { Plugin } from 'vite';

/** Every option reaches the browser, so none may hold a secret. */
export interface DshBrowserBridgeOptions {
  /** Where DSH Web runs. Loopback only. Default: `http://127.0.0.1:3080`. */
  dshOrigin?: string;
  bridge?: {
    /** `false` turns the whole plugin off. Default: `true`. */
    enabled?: boolean;
    /** Puts the runtime into production builds, dormant until it is activated. Default: `false`. */
    injectInBuild?: boolean;
    /** Makes an injected build connect for every visitor. Default: `false`. */
    autoConnectInBuild?: boolean;
    /** Where an injected build finds the host. Loopback only. Default: `http://127.0.0.1:19388`. */
    hostOrigin?: string;
  };
  panel?: {
    /** `false` removes the panel; agents can still reach the page. Default: `true`. */
    enabled?: boolean;
    /** Shows a launcher once the host answers. Default: `false`. */
    visible?: boolean;
    /** Opens the panel, and activates a dormant build. Default: `Alt+Shift+D`. */
    shortcut?: string;
    /** `?dsh=1` does what the shortcut does. Default: `dsh`. */
    queryParameter?: string;
  };
}

/** Offers the dev server's pages to coding agents. Throws on an option that is unknown or unsafe. */
export function dshBrowserBridge(options?: DshBrowserBridgeOptions): Plugin[];
