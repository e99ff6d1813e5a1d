import { join } from 'node:path';
import { build } from 'esbuild';

/** Writes the engine as a classic script, for providers that are not built from this workspace. */
export default async function bundle(folder: string): Promise<void> {
  await build({
    absWorkingDir: import.meta.dirname,
    stdin: {
      contents: "import * as engine from './src/index.ts'; globalThis.dshBridgeEngine = engine;",
      resolveDir: import.meta.dirname,
    },
    outfile: join(folder, 'engine.js'),
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2023',
  });
}
