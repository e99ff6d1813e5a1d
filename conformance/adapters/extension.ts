// The built extension, in a scratch Chromium.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChromium } from './chromium.ts';
import { bundle, setting } from './setting.ts';

const folder = join(setting('HOME'), 'extension');
const port = Number(setting('ADDRESS').split(':')[1]);
cpSync(bundle('extension'), folder, { recursive: true });
writeFileSync(join(folder, 'scratch.json'), JSON.stringify({ port, nonce: setting('SECRET') }));
startChromium('about:blank', `--load-extension=${folder}`);
