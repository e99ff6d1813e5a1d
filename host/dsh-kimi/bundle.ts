import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import source from './package.json' with { type: 'json' };
import { PACKAGE, PROVIDER, ROW } from './src/declarations.ts';

const SCHEMAS = '@deepseek-ai/schemastery';

const manifest = {
  name: PACKAGE,
  version: source.version,
  description: source.description,
  license: source.license,
  type: 'module',
  exports: { '.': './index.js', './client': './client.js', './package.json': './package.json' },
  engines: { dsh: '>=0.2.1-rc.2' },
  peerDependencies: { [SCHEMAS]: '*' },
  dsh: {
    bundle: { patch: './cordis.patch.yml' },
    client: { platform: 'web', inject: ['@deepseek-ai/dsh-client-ui-settings'] },
  },
};

// A row's config is replaced whole, so DSH's own fetch provider is named again.
const patch = `- insert: [{ id: ${ROW}, name: '${PACKAGE}' }]
- { id: web, config: { searchProvider: ${PROVIDER}, fetchProvider: http } }
`;

/** Writes the package that `dsh plugin add` takes. Setup adds bridge.json, which says where the binary is. */
export default async function bundle(folder: string): Promise<void> {
  const options = {
    absWorkingDir: import.meta.dirname,
    bundle: true,
    minify: true,
    external: [SCHEMAS, 'react', 'react/jsx-runtime'],
  };
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await writeFile(join(folder, 'cordis.patch.yml'), patch);
  await build({
    ...options,
    entryPoints: { index: 'src/host/index.ts' },
    outdir: folder,
    format: 'esm',
    platform: 'node',
  });
  await build({
    ...options,
    entryPoints: { client: 'src/client/index.tsx' },
    outdir: folder,
    format: 'cjs',
    loader: { '.css': 'text' },
    banner: { js: `window.__ModuleLoader__.load({id:"${PACKAGE}",factory(require){const module={exports:{}};` },
    footer: { js: 'return module.exports}});' },
  });
}
