// A throwaway folder, and the one browser launcher that every tool is given.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Meter, type Shell } from './clients.ts';

const FLAGS = `--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic \
--no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'`;

export interface Setting extends Shell {
  browser: string;
}

const root = mkdtempSync(join(tmpdir(), 'bench-'));
const browser = join(root, 'browser');
const sandbox = process.getuid?.() === 0 ? '--no-sandbox' : '';
const launcher = `#!/bin/sh\nexec "${process.env.DSH_BRIDGE_BROWSER ?? 'chromium'}" ${sandbox} ${FLAGS} "$@"\n`;
writeFileSync(browser, launcher, { mode: 0o755 });
process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 10 }));

/** A home of its own for one run of one tool. */
export function newSetting(): Setting {
  const folder = mkdtempSync(join(root, 'p'));
  return { browser, folder, meter: new Meter(), env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder } };
}

export function describeMachine(): Record<string, unknown> {
  const version = execFileSync(browser, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();
  return { cpu: cpus()[0]?.model, cores: availableParallelism(), node: process.version, browser: version };
}
