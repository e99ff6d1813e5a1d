// Delegation on the real DSH. The topics share one DSH, which is slow to start.
import { after, before, describe } from 'node:test';
import { join } from 'node:path';
import { type Dsh, startDsh } from '../support/dsh/index.ts';
import { answers } from './answers.ts';
import { commands } from './commands.ts';
import { connecting } from './connecting.ts';
import { input } from './input.ts';
import { mcp } from './mcp.ts';
import { recovery } from './recovery.ts';

const dsh = {} as Dsh;

before(async () => {
  const plugin = JSON.stringify(join(import.meta.dirname, 'rejecting-plugin.mjs'));
  Object.assign(dsh, await startDsh({ patch: `- insert: [{ id: rejecting, name: ${plugin} }]\n` }));
});
after(() => dsh.stop());

for (const topic of [connecting, commands, input, answers, mcp, recovery]) {
  describe(topic.name, { timeout: 600_000 }, () => topic(dsh));
}
