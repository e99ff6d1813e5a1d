// Builds what the binary carries. Usage: bundle.ts [--check | --out FOLDER] [NAME...]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

/** Each folder's `bundle.ts` exports a default function that fills an empty folder. */
const SOURCES: Record<string, string> = {
  extension: 'extension',
  engine: 'page',
  vite: 'vite',
  'dsh-plugin': 'host/dsh-plugin',
  'dsh-kimi': 'host/dsh-kimi',
};

const root = resolve(import.meta.dirname, '..');
const committed = join(root, 'generated/bundles');
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: 'boolean' }, out: { type: 'string' } },
});
const out = values.check ? mkdtempSync(join(tmpdir(), 'bundles-')) : resolve(values.out ?? committed);

for (const name of positionals.length > 0 ? positionals : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  if (!source) throw new Error(`No bundle is named ${name}. Choose from ${Object.keys(SOURCES).join(', ')}.`);
  const builder: { default: (folder: string) => Promise<void> } = await import(
    pathToFileURL(join(root, source, 'bundle.ts')).href
  );
  const folder = join(out, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await builder.default(folder);
}

if (values.check) {
  const { status } = spawnSync('git', ['diff', '--no-index', '--stat', committed, out], { stdio: 'inherit' });
  rmSync(out, { recursive: true });
  if (status !== 0) {
    console.error('generated/bundles is stale. Run `npm run bundle` and commit the result.');
    process.exitCode = 1;
  }
}
