// Builds the package's `dist`, which depends on nothing but Vite.
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const here = import.meta.dirname;

const cssAsText: Plugin = {
  name: 'css-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], minify: true, write: false });
      return { contents: outputFiles[0]?.text, loader: 'text' };
    });
  },
};

export default async function bundle(folder: string): Promise<void> {
  const common: BuildOptions = { absWorkingDir: here, outdir: folder, bundle: true, minify: true };
  await build({
    ...common,
    entryPoints: { index: 'src/plugin/index.ts' },
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    // `ws` requires Node's modules, and two optional native ones.
    banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
    external: ['bufferutil', 'utf-8-validate'],
  });
  await build({
    ...common,
    entryPoints: { 'runtime-development': 'src/runtime/development.ts', 'runtime-build': 'src/runtime/build.ts' },
    target: 'es2022',
    format: 'iife',
    plugins: [cssAsText],
  });
  await build({ ...common, entryPoints: ['src/runtime/engine.ts'], target: 'es2022', format: 'esm' });
  await copyFile(join(here, 'src/public.d.ts'), join(folder, 'index.d.ts'));
  const client =
    '// The plugin puts the runtime in place of this module. Without the plugin it does nothing.\nexport {};\n';
  await Promise.all(['client.js', 'client.d.ts'].map((name) => writeFile(join(folder, name), client)));
}
