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
/** The Vite plugin's lies in its package, so that a clone can be packed or installed with no build. */
const committed = (name: string): string => join(root, name === 'vite' ? 'vite/dist' : `generated/bundles/${name}`);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: 'boolean' }, out: { type: 'string' } },
});
const out = values.check ? mkdtempSync(join(tmpdir(), 'bundles-')) : values.out && resolve(values.out);

for (const name of positionals.length > 0 ? positionals : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  if (!source) throw new Error(`No bundle is named ${name}. Choose from ${Object.keys(SOURCES).join(', ')}.`);
  const builder: { default: (folder: string) => Promise<void> } = await import(
    pathToFileURL(join(root, source, 'bundle.ts')).href
  );
  const folder = out ? join(out, name) : committed(name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await builder.default(folder);
  if (!values.check) continue;
  const { status } = spawnSync('git', ['diff', '--no-index', '--stat', committed(name), folder], { stdio: 'inherit' });
  if (status !== 0) {
    console.error(`The ${name} bundle is stale. Run \`npm run bundle\` and commit the result.`);
    process.exitCode = 1;
  }
}

if (values.check && out) rmSync(out, { recursive: true });
