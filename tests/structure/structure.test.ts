import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crateDirections, importDirections, unusedCrates, unusedPackages } from './rules.ts';
import { readWorkspace, type Workspace } from './workspace.ts';

type Rule = (workspace: Workspace) => Iterable<string>;
type Spoiler = (workspace: Workspace) => unknown;

const workspace = readWorkspace();

const depend =
  (name: string, on: string): Spoiler =>
  ({ crates, packages }) =>
    [...crates, ...packages].find((candidate) => candidate.name === name)!.dependencies.push(on);
const write =
  (path: string, text: string): Spoiler =>
  ({ files }) =>
    files.set(path, text);

/** Each rule, with faults that it must find once they are put into a copy of the workspace. */
const RULES: Record<string, [Rule, ...Spoiler[]]> = {
  'crates depend one way, and the core does no I/O': [
    crateDirections,
    depend('bridge-core', 'tokio'),
    depend('bridge-core', 'bridge-system'),
    depend('bridge-protocol', 'bridge-system'),
    depend('bridge-tools', 'bridge-server'),
    write('host/core/src/x.rs', 'let now = Instant::now();'),
  ],
  'packages import one way, and page code needs neither Chrome nor Node': [
    importDirections,
    write('page/src/x.ts', "import 'node:fs';"),
    write('page/src/x.ts', 'chrome.tabs.query({});'),
    write('page/src/x.ts', "import { fail } from '@dsh-bridge/link';"),
    write('vite/src/x.ts', "export * from '../../extension/src/state.ts';"),
    write('extension/src/x.ts', "await import('dsh-bridge-vite/client');"),
  ],
  'every Rust dependency is used': [
    unusedCrates,
    depend('bridge-assets', 'serde'),
    write('Cargo.toml', '[workspace.dependencies]\nleft-over = "1"\n[x]'),
  ],
  'every npm dependency is used': [
    unusedPackages,
    depend('@dsh-bridge/page', 'ws'),
    depend('dsh-bridge-workspace', 'left-over'),
  ],
};

for (const [title, [rule, ...spoilers]] of Object.entries(RULES)) {
  test(title, () => {
    assert.deepEqual([...rule(workspace)], []);
    for (const spoil of spoilers) {
      const copy = structuredClone(workspace);
      spoil(copy);
      assert.equal([...rule(copy)].length, 1);
    }
  });
}
