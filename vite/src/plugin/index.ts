import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { HtmlTagDescriptor, Plugin, ResolvedConfig } from 'vite';
import type { DshBrowserBridgeOptions } from '../public.d.ts';
import { RUNTIME_KEY, type BuildSettings, type DevelopmentSettings } from '../shared.ts';
import { stampModule, stampPage, realignPage } from '../stamp/index.ts';
import { resolveOptions, type Options } from './options.ts';
import { attachRelay } from './relay.ts';

const PACKAGE = 'dsh-bridge-vite';
const CLIENT = `${PACKAGE}/client`;
/** The client import: the runtime, and in development the next module too. */
const CLIENT_MODULE = '\0dsh-bridge:client';
/** Hands the runtime Vite's events, which only a module of Vite's own pipeline can hear. */
const HOT_MODULE = '\0dsh-bridge:hot';
const ENGINE = `${PACKAGE}/engine`;
/** The runtime wraps `console`. DevTools skips frames under node_modules, so logs keep their own call sites. */
const RUNTIME_PATH = 'node_modules/.dsh-bridge/runtime.js';
const ENGINE_PATH = 'node_modules/.dsh-bridge/engine.js';
const RELAY_PATH = '@dsh-bridge/relay';

export function dshBrowserBridge(given?: DshBrowserBridgeOptions): Plugin[] {
  const options = resolveOptions(given);
  // Under Vitest, stamps would get into snapshots.
  const isOn = options.bridge.enabled && !process.env['VITEST'];
  return [clientImport(options, isOn), ...(isOn ? [development(options), realignment(), production(options)] : [])];
}

function readBuilt(file: string): string {
  return readFileSync(new URL(file, import.meta.url), 'utf8');
}

/** The runtime is built as a function body that reads `settings` and `importEngine`. */
function runtimeScript(file: string, settings: DevelopmentSettings | BuildSettings, engine: string): string {
  const values = `${JSON.stringify(settings)},()=>import(${JSON.stringify(engine)})`;
  return `((settings,importEngine)=>{${readBuilt(file)}})(${values});\n`;
}

function clientImport({ dshOrigin, panel, bridge }: Options, isOn: boolean): Plugin {
  const runtimeUrl = `/${RUNTIME_PATH}`;
  const hotScript = `if (import.meta.hot) globalThis[Symbol.for('${RUNTIME_KEY}')]?.watch(import.meta.hot);\n`;
  return {
    name: 'dsh-bridge:client',
    enforce: 'pre',
    config: () => ({ optimizeDeps: { exclude: [PACKAGE] } }),
    resolveId(id) {
      if (id === CLIENT) return CLIENT_MODULE;
      if (id === ENGINE) return fileURLToPath(new URL('./engine.js', import.meta.url));
      return id === runtimeUrl || id === HOT_MODULE ? id : undefined;
    },
    load(id) {
      if (id === HOT_MODULE) return hotScript;
      // The browser gets this one from the middleware; Vite only needs it to exist.
      if (id === runtimeUrl) return '';
      if (id !== CLIENT_MODULE) return undefined;
      const { consumer, command } = this.environment.config;
      if (!isOn || consumer !== 'client') return '';
      if (command === 'serve') return `import '${runtimeUrl}';\n${hotScript}`;
      if (!bridge.injectInBuild) return '';
      const { hostOrigin, autoConnectInBuild: autoConnect } = bridge;
      return runtimeScript('./runtime-build.js', { dshOrigin, panel, hostOrigin, autoConnect }, ENGINE);
    },
  };
}

function development({ dshOrigin, panel }: Options): Plugin {
  let config: ResolvedConfig;
  // A restart makes the new server before it closes the old one, and may reuse this plugin for both.
  const closers = new WeakMap<object, () => void>();
  return {
    name: 'dsh-bridge:development',
    apply: 'serve',
    enforce: 'pre',
    configResolved(resolved) {
      config = resolved;
    },
    configureServer(server) {
      const relayPath = config.base + RELAY_PATH;
      const settings = { dshOrigin, panel, relayPath };
      const scripts = [
        { path: RUNTIME_PATH, text: runtimeScript('./runtime-development.js', settings, config.base + ENGINE_PATH) },
        { path: ENGINE_PATH, text: readBuilt('./engine.js') },
      ];
      const relay = attachRelay(server, relayPath);
      closers.set(server.environments.client, relay.close);
      server.middlewares.use((request, response, next) => {
        // In middleware mode the base may already be gone from the address.
        const script = scripts.find(({ path }) => request.url?.split('?')[0]?.endsWith(`/${path}`));
        if (!script) return next();
        relay.listenBeside(request);
        response.writeHead(200, { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'no-cache' });
        response.end(script.text);
      });
    },
    closeBundle() {
      closers.get(this.environment)?.();
    },
    transform: { order: 'pre', handler: (code, id) => stampModule(code, id, config.root) },
    transformIndexHtml: { order: 'pre', handler: (html, { filename }) => stampPage(html, filename, config.root) },
  };
}

function realignment(): Plugin {
  return {
    name: 'dsh-bridge:page',
    apply: 'serve',
    enforce: 'post',
    transformIndexHtml: {
      order: 'post',
      handler(html, { server }) {
        const base = server?.config.base ?? '/';
        // A classic script, so that the console is kept from before the page's first script.
        const runtime = `<script src="${base}${RUNTIME_PATH}"></script>`;
        const hot = `<script type="module" src="${base}@id/${HOT_MODULE.replace('\0', '__x00__')}"></script>`;
        return realignPage(html, runtime + hot);
      },
    },
  };
}

function production({ bridge }: Options): Plugin {
  const tag: HtmlTagDescriptor = { tag: 'script', attrs: { type: 'module' }, children: `import '${CLIENT}';` };
  return {
    name: 'dsh-bridge:build',
    apply: 'build',
    transformIndexHtml: { order: 'pre', handler: () => (bridge.injectInBuild ? [tag] : []) },
  };
}
