import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

/** Each key, with the placeholders and commands that a translation must keep. */
function outline(folder: string, locale: string) {
  const file = new URL(`../../extension/src/${folder}/messages.${locale}.json`, import.meta.url);
  const messages = Object.entries<string>(JSON.parse(readFileSync(file, 'utf8')));
  return Object.fromEntries(messages.map(([key, message]) => [key, message.match(/\$\d|`[^`]+`/g)?.toSorted()]));
}

test('the panel says in Chinese all that it says in English', () => {
  for (const folder of ['panel', 'panel/dsh']) assert.deepEqual(outline(folder, 'zh_CN'), outline(folder, 'en'));
});
