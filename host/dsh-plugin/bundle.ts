import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import source from './package.json' with { type: 'json' };

const { name, version, description, license } = source;

const manifest = {
  name,
  version,
  description,
  license,
  type: 'module',
  exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
  engines: { dsh: '>=0.2.1-rc.2' },
  dsh: {
    bundle: { patch: './cordis.patch.yml' },
    client: {
      platform: 'web',
      inject: ['locale', 'ui-conversation', 'ui-input-trigger'].map((part) => `@deepseek-ai/dsh-client-${part}`),
    },
  },
};

/** Writes a package that `dsh plugin add` takes as it is: it has no dependencies left to fetch. */
export default async function bundle(folder: string): Promise<void> {
  const shared = { absWorkingDir: import.meta.dirname, bundle: true, minify: true, target: 'es2023' };
  await Promise.all([
    build({
      ...shared,
      entryPoints: ['src/host/index.ts'],
      outfile: join(folder, 'index.js'),
      platform: 'node',
      format: 'esm',
      // `ws` is CommonJS, and tries for these two native helpers.
      external: ['bufferutil', 'utf-8-validate'],
      banner: { js: `import{createRequire}from'node:module';const require=createRequire(import.meta.url);` },
    }),
    // DSH joins its plugins' clients into one classic script, and supplies React.
    build({
      ...shared,
      entryPoints: ['src/client/index.ts'],
      outfile: join(folder, 'client.js'),
      format: 'cjs',
      external: ['react'],
      banner: { js: `window.__ModuleLoader__.load({id:"${name}",factory(require){const module={exports:{}};` },
      footer: { js: 'return module.exports}});' },
    }),
    writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`),
    writeFile(join(folder, 'cordis.patch.yml'), `- insert: [{ id: dsh-bridge, name: '${name}' }]\n`),
  ]);
}
