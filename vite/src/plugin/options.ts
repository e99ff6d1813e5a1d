import { isLoopback, webUrl } from '@dsh-bridge/link';
import { isSecretName } from '@dsh-bridge/page/secrets';
import { DEFAULT_DSH_ORIGIN, DEFAULT_PORT } from '@dsh-bridge/protocol';
import type { PageSettings, Shortcut } from '../shared.ts';

export interface Options extends PageSettings {
  bridge: { enabled: boolean; injectInBuild: boolean; autoConnectInBuild: boolean; hostOrigin: string };
}

const DEFAULTS = {
  dshOrigin: DEFAULT_DSH_ORIGIN as string,
  bridge: {
    enabled: true,
    injectInBuild: false,
    autoConnectInBuild: false,
    hostOrigin: `http://127.0.0.1:${DEFAULT_PORT}`,
  },
  panel: { enabled: true, visible: false, shortcut: 'Alt+Shift+D', queryParameter: 'dsh' },
};

const MODIFIERS = new Map<string, Exclude<keyof Shortcut, 'code'>>([
  ['alt', 'altKey'],
  ['option', 'altKey'],
  ['control', 'ctrlKey'],
  ['ctrl', 'ctrlKey'],
  ['meta', 'metaKey'],
  ['cmd', 'metaKey'],
  ['shift', 'shiftKey'],
]);

/** Fills in the defaults. A refusal names the option and never repeats its value, which may be a secret. */
export function resolveOptions(given: unknown): Options {
  const { dshOrigin, bridge, panel } = overDefaults(DEFAULTS, given, '');
  if (!/^[\w-]{1,64}$/.test(panel.queryParameter)) {
    refuse('panel.queryParameter', 'must be a name of letters, digits, "_" and "-", such as "dsh".');
  }
  return {
    dshOrigin: loopbackOrigin('dshOrigin', dshOrigin),
    bridge: { ...bridge, hostOrigin: loopbackOrigin('bridge.hostOrigin', bridge.hostOrigin) },
    panel: { ...panel, shortcut: parseShortcut(panel.shortcut) },
  };
}

function refuse(name: string, problem: string): never {
  throw new Error(`dshBrowserBridge: ${name ? `the option ${JSON.stringify(name)}` : 'its argument'} ${problem}`);
}

function overDefaults<T>(defaults: T, given: unknown, path: string): T {
  if (given === undefined) return defaults;
  if (typeof defaults !== 'object') {
    if (typeof given !== typeof defaults) refuse(path, `must be a ${typeof defaults}.`);
    return given as T;
  }
  if (typeof given !== 'object' || given === null || Array.isArray(given)) refuse(path, 'must be an object.');
  const merged = { ...defaults } as Record<string, unknown>;
  for (const [key, value] of Object.entries(given)) {
    const name = path ? `${path}.${key}` : key;
    if (Object.hasOwn(merged, key)) merged[key] = overDefaults(merged[key], value, name);
    else if (isSecretName(key)) refuse(name, 'looks like a secret. Options reach the browser, so remove it.');
    else refuse(name, `is unknown. Choose from ${Object.keys(merged).join(', ')}.`);
  }
  return merged as T;
}

function loopbackOrigin(name: string, text: string): string {
  const url = webUrl(text);
  if (!url) refuse(name, `must be an HTTP(S) origin such as ${DEFAULT_DSH_ORIGIN}.`);
  if (url.href !== `${url.origin}/`) {
    refuse(name, 'must be an origin alone. Options reach the browser, so remove any credentials, path or token.');
  }
  if (!isLoopback(url)) refuse(name, 'must be a loopback address: localhost, 127.0.0.1 or [::1].');
  return url.origin;
}

function parseShortcut(text: string): Shortcut {
  const words = text.split('+').map((word) => word.trim());
  const key = words.pop()?.toUpperCase() ?? '';
  const held = words.map((word) => MODIFIERS.get(word.toLowerCase()));
  const isFunctionKey = /^F(?:[1-9]|1[0-2])$/.test(key);
  // With Shift alone, the shortcut would fire while the person types.
  const isChord = /^[A-Z\d]$/.test(key) && held.some((modifier) => modifier !== 'shiftKey');
  if (held.includes(undefined) || !(isFunctionKey || isChord)) {
    refuse(
      'panel.shortcut',
      'must be Alt, Control or Meta with a letter or digit, such as "Alt+Shift+D", or F1 to F12.',
    );
  }
  return {
    code: isFunctionKey ? key : `${/\d/.test(key) ? 'Digit' : 'Key'}${key}`,
    altKey: held.includes('altKey'),
    ctrlKey: held.includes('ctrlKey'),
    metaKey: held.includes('metaKey'),
    shiftKey: held.includes('shiftKey'),
  };
}
