import { build, type BuildOptions } from 'esbuild';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const here = import.meta.dirname;
const LOCALES = ['en', 'zh_CN'];
const COPIED = { 'manifest.json': 'manifest.json', icons: 'icons', 'panel.html': 'src/panel/panel.html' };

/** Chrome wants each message wrapped in an object; the sources keep them flat. */
async function writeLocale(folder: string, locale: string): Promise<void> {
  const messages: Record<string, { message: string }> = {};
  for (const source of ['src/panel', 'src/panel/dsh']) {
    const flat: Record<string, string> = JSON.parse(
      await readFile(join(here, source, `messages.${locale}.json`), 'utf8'),
    );
    for (const [key, message] of Object.entries(flat)) messages[key] = { message };
  }
  await mkdir(join(folder, '_locales', locale), { recursive: true });
  await writeFile(join(folder, '_locales', locale, 'messages.json'), `${JSON.stringify(messages, null, 2)}\n`);
}

export default async function bundle(folder: string): Promise<void> {
  const common: BuildOptions = {
    absWorkingDir: here,
    outdir: folder,
    bundle: true,
    format: 'iife',
    target: 'chrome118',
    logLevel: 'warning',
  };
  await Promise.all([
    build({ ...common, entryPoints: { worker: 'src/worker/main.ts', panel: 'src/panel/main.ts' } }),
    // This one crosses the debugger into every document, so its size is paid for on each navigation.
    build({ ...common, entryPoints: { 'in-page': 'src/driver/in-page.ts' }, minify: true }),
    ...LOCALES.map((locale) => writeLocale(folder, locale)),
    ...Object.entries(COPIED).map(([name, source]) => cp(join(here, source), join(folder, name), { recursive: true })),
  ]);
}
