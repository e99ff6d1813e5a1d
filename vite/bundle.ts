// Builds the package's `dist`, which depends on nothing but Vite.
import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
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

/** The licences of the packages that these bundled files come from. */
async function licences(files: string[]): Promise<string> {
  const packages = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const texts = [...packages].toSorted().map(async (folder) => {
    const name = (await readdir(join(here, folder))).find((file) => /^licen[cs]e/i.test(file)) ?? 'LICENSE';
    const text = await readFile(join(here, folder, name), 'utf8');
    return `# ${folder.split('node_modules/').at(-1)}\n\n${text.replaceAll('\r', '').trim()}\n`;
  });
  return (await Promise.all(texts)).join('\n');
}

export default async function bundle(folder: string): Promise<void> {
  const common: BuildOptions = { absWorkingDir: here, outdir: folder, bundle: true, minify: true };
  const { metafile } = await build({
    ...common,
    metafile: true,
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
  await writeFile(join(folder, 'THIRD-PARTY.txt'), await licences(Object.keys(metafile.inputs)));
  await copyFile(join(here, 'src/public.d.ts'), join(folder, 'index.d.ts'));
  const client =
    '// The plugin puts the runtime in place of this module. Without the plugin it does nothing.\nexport {};\n';
  await Promise.all(['client.js', 'client.d.ts'].map((name) => writeFile(join(folder, name), client)));
}
