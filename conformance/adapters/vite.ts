// The built Vite plugin and its runtime, serving the test page to Chromium. It finds the host through DSH_BRIDGE_HOME.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createServer, type PluginOption } from 'vite';
import { startChromium } from './chromium.ts';
import { bundle, setting } from './setting.ts';

const plugin: { dshBrowserBridge(): PluginOption } = await import(pathToFileURL(join(bundle('vite'), 'index.js')).href);
const root = mkdtempSync(join(setting('HOME'), 'app-'));
writeFileSync(join(root, 'index.html'), await (await fetch(setting('START_URL'))).text());
const server = await createServer({
  root,
  configFile: false,
  plugins: [plugin.dshBrowserBridge()],
  server: { host: '127.0.0.1', port: 0, watch: null },
});
await server.listen();
startChromium(server.resolvedUrls!.local[0]!);
