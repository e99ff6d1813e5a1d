import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { atEnd, setting } from './setting.ts';

/** Starts Chromium with a throwaway profile. It ends with this process. */
export function startChromium(url: string, ...flags: string[]): void {
  const browser = spawn(
    process.env.DSH_BRIDGE_BROWSER ?? 'chromium',
    [
      '--headless',
      `--user-data-dir=${join(setting('HOME'), `profile-${process.pid}`)}`,
      // The browser leaves when this pipe closes.
      '--remote-debugging-pipe',
      '--no-first-run',
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-breakpad',
      '--password-store=basic',
      '--window-size=1280,900',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...flags,
      url,
    ],
    { stdio: ['ignore', 'ignore', 'inherit', 'pipe', 'pipe'] },
  );
  const exited = new Promise((resolve) => browser.on('exit', resolve));
  atEnd(() => browser.kill() && exited);
}
