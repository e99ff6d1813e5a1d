import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { browserTools, conversation, heldAt } from './conversation.ts';
import { bridge, diagnosis, dsh, grantsBecome, home, openShop, setupOutput } from './world.ts';

const profileFile = (name: string, profile = 'web') => join(dsh.home, 'profiles', profile, name);

async function ourBundles(profile?: string): Promise<string[]> {
  const manifest = JSON.parse(await readFile(profileFile('package.json', profile), 'utf8'));
  return manifest.dsh.profile.bundles.filter((name: string) => name.startsWith('@dsh-bridge/'));
}

export function setupTests() {
  test('installs the plugin, names the extension’s folder, and starts no host', async () => {
    assert.deepEqual(await ourBundles(), ['@dsh-bridge/dsh-plugin']);
    assert.ok(setupOutput.includes(join(home, 'extension')), setupOutput);
    assert.equal(JSON.parse(await readFile(join(home, 'dsh-plugin/bridge.json'), 'utf8')).home, home);
    assert.equal(existsSync(join(home, 'host.json')), false);
  });

  test('says what is missing or wrong', async () => {
    await assert.rejects(bridge(['setup', 'dsh'], { PATH: home }), /dsh is not on PATH/);
    await assert.rejects(bridge(['setup', 'dsh'], { PATH: join(dsh.command, '..') }), /pnpm was not found/);
    await assert.rejects(bridge(['setup', 'dsh', '--profile', '../web']), /a profile's name/);
  });
}

export function removalTests() {
  test('unloading the plugin ends the running turn’s grants and tools, and the queued prompts’', async (t) => {
    await openShop(t);
    await openShop(t, 'Queued');
    const chat = await conversation();
    await chat.send(`${await chat.marker()}\n#hold unload\n#call browser_observe\n#hold unloaded`);
    await heldAt('unload');
    await chat.send(await chat.marker('Queued'));
    await grantsBecome(2);
    await appendFile(profileFile('cordis.patch.yml'), '- { id: dsh-bridge, disabled: true }\n');
    await grantsBecome(0);
    dsh.model.gate('unload').release();
    assert.deepEqual(browserTools(await heldAt('unloaded')), []);
    dsh.model.gate('unloaded').release();
    await chat.ending(2);
  });

  test('the panel notices DSH stop, and come back without the plugin; setup repeats and undoes', async () => {
    await dsh.restart(async () => {
      await diagnosis('Down');
      const settings = await readFile(profileFile('cordis.patch.yml'), 'utf8');
      await bridge(['setup', 'dsh', '--kimi']);
      assert.deepEqual(await ourBundles(), ['@dsh-bridge/dsh-plugin', '@dsh-bridge/dsh-kimi']);
      await bridge(['setup', 'dsh', '--kimi', '--remove']);
      assert.deepEqual(await ourBundles(), ['@dsh-bridge/dsh-plugin']);
      assert.match(await bridge(['setup', 'dsh', '--remove']), /Removed .*dsh-plugin.*\n.*dsh-kimi is not in/);
      assert.deepEqual(await ourBundles(), []);
      assert.equal(await readFile(profileFile('cordis.patch.yml'), 'utf8'), settings);
    });
    await diagnosis('NoPlugin');
  });

  test('--profile changes that profile alone', async () => {
    await bridge(['setup', 'dsh', '--profile', 'work']);
    assert.deepEqual([await ourBundles('work'), await ourBundles()], [['@dsh-bridge/dsh-plugin'], []]);
  });
}
