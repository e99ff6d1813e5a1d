import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const WHEEL = 'deepseek-harness-runtime-bin==0.2.1rc2';
export const ROOT = resolve(import.meta.dirname, '../../..');
export const run = promisify(execFile);

/** The path of the `dsh` command, installed on first use. */
export async function installDsh(): Promise<string> {
  const link = join(ROOT, 'target/dsh-venv');
  const command = join(link, 'bin/dsh');
  if (existsSync(command)) return command;
  // A virtual environment cannot be moved, so a finished one is published by a link: the first to link wins.
  await mkdir(join(ROOT, 'target'), { recursive: true });
  const venv = await mkdtemp(`${link}-`);
  try {
    await run('python3', ['-m', 'venv', venv]);
    await run(join(venv, 'bin/pip'), ['install', '--quiet', '--disable-pip-version-check', WHEEL]);
    await symlink(basename(venv), link);
  } catch (error) {
    await rm(venv, { recursive: true, force: true });
    if (!existsSync(command)) throw error;
  }
  return command;
}
