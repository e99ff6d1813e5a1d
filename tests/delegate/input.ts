import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { it } from 'node:test';
import type { Dsh } from '../support/dsh/index.ts';
import { conversation, delegate, png, relay } from './support.ts';

export function input(dsh: Dsh) {
  const save = (name: string, content: string | Buffer) => writeFile(join(dsh.project, name), content).then(() => name);

  it('reads a prompt however it was saved', async () => {
    const { sessionId, run, prompts } = await conversation(dsh);
    const text = '  café 你好 😀\n\nsecond line';
    const windows = `\ufeff\r\n${text.replaceAll('\n', '\r\n')}\r\n`;
    const utf16 = Buffer.from(windows, 'utf16le');
    for (const content of [windows, utf16, Buffer.from(utf16).swap16()]) {
      await run('send', '--prompt-file', await save('task.md', content));
    }
    await delegate(dsh, ['send', '--session', sessionId, '--prompt-file', '-'], { input: utf16 });
    assert.deepEqual(await prompts(), Array(4).fill(text));
  });

  it('refuses a bad file before it contacts DSH', async () => {
    const { flags, sent } = await relay(dsh);
    const good = await save('good.png', png(2, 2));
    for (const [words, why] of [
      [['--prompt-file', await save('latin.md', Buffer.from('café', 'latin1'))], /Save it as UTF-8/],
      [['--prompt-file', await save('bare.md', Buffer.from('plain', 'utf16le'))], /Save it as UTF-8/],
      [['--prompt-file', 'missing.md'], /missing.md.*cannot be read/],
      [['--image', await save('text.png', 'this is not an image')], /not PNG, JPEG, WebP or GIF/],
      [['--image', await save('cut.png', png(2, 2).subarray(0, 14))], /damaged/],
      [['--image', await save('wide.png', png(8193, 1))], /8193×1.*8192/],
      [['--image', await save('vast.png', png(8100, 8100))], /64 million/],
      [['--image', await save('heavy.png', Buffer.concat([png(2, 2)], 20 * 2 ** 20 + 1))], /20 MiB/],
      [Array(21).fill(`--image=${good}`), /20 images, not 21/],
    ] as [string[], RegExp][]) {
      const { code, stderr } = await delegate(dsh, ['new', ...words, ...flags]);
      assert.match(stderr, why);
      assert.equal(code, 3);
    }
    assert.deepEqual(sent, []);
  });

  it('shows images to the model, whatever their names say', async () => {
    const { run } = await conversation(dsh);
    const gif = Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==', 'base64');
    const reply = await run('send', '--image', await save('shot.jpg', png(8, 8)), '--image', await save('dot', gif));
    assert.deepEqual([reply.status, reply.imageCount], ['done', 2]);
    const parts = dsh.model.requests.at(-1)!.messages.flatMap(({ content }) => content);
    assert.equal(parts.filter((part) => part?.image_url).length, 2);
    assert.equal((await run('messages')).messages[0].imageCount, 2);
  });

  it('names the route of a model without vision', async (test) => {
    const { sessionId, send, prompts } = await conversation(dsh);
    const select = (model: string) =>
      dsh.rpc('session/selectModel', { request: { sessionId, provider: 'mock', model } });
    await select('mock-text');
    test.after(() => select('mock-vision'));
    const { code, stderr } = await send('look', '--image', await save('shot.png', png(8, 8)));
    assert.equal(code, 3);
    assert.match(stderr, /mock\/mock-text does not take images/);
    assert.deepEqual(await prompts(), []);
  });
}
