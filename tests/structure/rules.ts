// Which way imports may point, and that every dependency is used. Each rule gives the faults that it finds.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import type { Package, Workspace } from './workspace.ts';

/** Of our own, a crate or package may use only those in the rows above its own. */
const CRATE_LAYERS = [
  ['bridge-protocol', 'bridge-codegen', 'bridge-system', 'bridge-assets'],
  ['bridge-core', 'bridge-wire', 'bridge-clients', 'bridge-delegate', 'bridge-kimi'],
  ['bridge-tools', 'bridge-client', 'bridge-conformance'],
  ['bridge-server'],
  ['dsh-bridge', 'bridge-fuzz'],
];
const PACKAGE_LAYERS = [
  ['generated/typescript'],
  ['page', 'link'],
  ['extension', 'vite', 'host/dsh-plugin', 'host/dsh-kimi'],
];
/** All that the core may depend on: nothing that does I/O or reads a clock. */
const PURE_CRATES = ['bridge-protocol', 'hex', 'hmac', 'serde', 'sha2', 'thiserror', 'url'];
const IMPURE_RUST = /\b(?:std::(?:fs|io|net|process|thread|env)\b|(?:Instant|SystemTime)::now|grpc::)/;
/** What runs in a browser. */
const WITHOUT_NODE = /^(generated\/typescript|page|extension)\/src\/|^vite\/src\/runtime\//;
/** Run as programs, or loaded by name, and so never imported. */
const NOT_IMPORTED = ['@types/chrome', '@types/node', 'oxlint', 'pnpm', 'prettier', 'tsx', 'typescript', 'vite7'];

const isUnder = (path: string, folder: string) => folder === '' || path.startsWith(`${folder}/`);
const filesOf = ({ files }: Workspace, folder: string, ending: RegExp) =>
  [...files].filter(([path]) => isUnder(path, folder) && ending.test(path));
const layerIn = (layers: string[][], name: string) => layers.findIndex((layer) => layer.includes(name));
const withoutComments = (text: string) => text.replace(/^\s*(\/\/|\/?\*).*$/gm, '');

function importsOf(text: string): string[] {
  const found = withoutComments(text).matchAll(/\b(?:from|import|import\(|require\(|resolve\()\s*['"]([^'"\s]+)['"]/g);
  return [...found].map((match) => match[1]!);
}

const names = (specifier: string, name: string) => specifier === name || specifier.startsWith(`${name}/`);

export function* crateDirections(workspace: Workspace): Generator<string> {
  for (const { name, dependencies } of workspace.crates) {
    const layer = layerIn(CRATE_LAYERS, name);
    if (layer < 0) yield `${name} has no row in CRATE_LAYERS`;
    for (const used of dependencies) {
      const isImpure = name === 'bridge-core' && !PURE_CRATES.includes(used);
      if (isImpure || layerIn(CRATE_LAYERS, used) >= Math.max(layer, 0)) yield `${name} must not depend on ${used}`;
    }
  }
  for (const [path, text] of filesOf(workspace, 'host/core/src', /\.rs$/)) {
    const impure = IMPURE_RUST.exec(withoutComments(text));
    if (impure) yield `${path} must not use ${impure[0]}`;
  }
}

export function* importDirections(workspace: Workspace): Generator<string> {
  const members = workspace.packages.filter(({ folder }) => folder !== '');
  for (const member of members) {
    const layer = layerIn(PACKAGE_LAYERS, member.folder);
    if (layer < 0) yield `${member.folder} has no row in PACKAGE_LAYERS`;
    for (const [path, text] of filesOf(workspace, `${member.folder}/src`, /\.tsx?$/)) {
      for (const specifier of importsOf(text)) {
        const target = posix.join(posix.dirname(path), specifier);
        const owns = ({ name, folder }: Package) =>
          specifier.startsWith('.') ? isUnder(target, folder) : names(specifier, name);
        const other = members.find((candidate) => candidate !== member && owns(candidate));
        const needsNode = isBuiltin(specifier) || specifier === '@dsh-bridge/link/node';
        if ((other && layerIn(PACKAGE_LAYERS, other.folder) >= layer) || (needsNode && WITHOUT_NODE.test(path))) {
          yield `${path} must not import ${specifier}`;
        }
      }
      if (member.folder !== 'extension' && /\bchrome\.[a-z]/.test(withoutComments(text)))
        yield `${path} must not use chrome.*`;
    }
  }
}

export function* unusedCrates(workspace: Workspace): Generator<string> {
  for (const { name, folder, dependencies, devDependencies } of workspace.crates) {
    const sources = filesOf(workspace, folder, /\.rs$/).map(([path, text]) => ({ path, code: withoutComments(text) }));
    for (const used of [...dependencies, ...devDependencies]) {
      const crate = used.replaceAll('-', '_');
      const mention = new RegExp(`(?<!\\w|\\w::)${crate}::|\\buse ${crate}\\b`);
      const counts = (path: string) => devDependencies.includes(used) || !isUnder(path, `${folder}/tests`);
      if (!sources.some(({ path, code }) => counts(path) && mention.test(code))) yield `${name} does not use ${used}`;
    }
  }
  const declared = workspace.crates.flatMap((crate) => [...crate.dependencies, ...crate.devDependencies]);
  const shared = /\[workspace\.dependencies\]([^]*?)\n\[/.exec(workspace.files.get('Cargo.toml')!)![1]!;
  for (const [name] of shared.matchAll(/^[\w-]+/gm)) if (!declared.includes(name)) yield `no crate uses ${name}`;
}

export function* unusedPackages(workspace: Workspace): Generator<string> {
  for (const { name, folder, dependencies, devDependencies } of workspace.packages) {
    const specifiers = filesOf(workspace, folder, /(?<!\.rs|\.toml)$/).flatMap(([, text]) => importsOf(text));
    for (const used of [...dependencies, ...devDependencies].filter(
      (dependency) => !NOT_IMPORTED.includes(dependency),
    )) {
      const imported = used.replace(/^@types\//, '');
      if (!specifiers.some((specifier) => names(specifier, imported))) yield `${name} does not use ${used}`;
    }
  }
}
