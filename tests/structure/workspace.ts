// The repository's crates and npm packages, with what each declares and what its files hold.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../..');
const BUILT = /^(generated\/bundles|vite\/dist)\//;

export interface Package {
  name: string;
  /** From the root; empty for the root itself. */
  folder: string;
  dependencies: string[];
  devDependencies: string[];
}

export interface Workspace {
  /** Each source file's text, by its path from the root. */
  files: Map<string, string>;
  crates: Package[];
  packages: Package[];
}

const output = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: ROOT, encoding: 'utf8' });
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

function readCrates(): Package[] {
  type Crate = { name: string; manifest_path: string; dependencies: { name: string; kind: string | null }[] };
  const crates: Crate[] = JSON.parse(output('cargo', 'metadata', '--no-deps', '--format-version=1')).packages;
  return crates.map(({ name, manifest_path, dependencies }) => ({
    name,
    folder: relative(ROOT, dirname(manifest_path)),
    dependencies: dependencies.filter(({ kind }) => kind !== 'dev').map((dependency) => dependency.name),
    devDependencies: dependencies.filter(({ kind }) => kind === 'dev').map((dependency) => dependency.name),
  }));
}

function readPackage(folder: string): Package {
  const { name, dependencies = {}, devDependencies = {} } = JSON.parse(read(join(folder, 'package.json')));
  return { name, folder, dependencies: Object.keys(dependencies), devDependencies: Object.keys(devDependencies) };
}

export function readWorkspace(): Workspace {
  const paths = output('git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  const isSource = (path: string) => /\.(rs|[cm]?[jt]sx?|vue|svelte)$|^Cargo\.toml$/.test(path) && !BUILT.test(path);
  const sources = paths.filter((path) => isSource(path) && existsSync(join(ROOT, path)));
  return {
    files: new Map(sources.map((path) => [path, read(path)])),
    crates: readCrates(),
    packages: ['', ...JSON.parse(read('package.json')).workspaces].map(readPackage),
  };
}
