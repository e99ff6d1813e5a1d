import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import * as protocol from '@dsh-bridge/protocol';
import Ajv from 'ajv/dist/2020.js';
import { build } from 'esbuild';

const root = new URL('../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, root), 'utf8');
const checks = protocol as unknown as Record<string, (value: unknown) => string | undefined>;
const directions = readdirSync(new URL('generated/vectors', root)).map((file) => file.replace('.jsonl', ''));

function vectors(direction: string): { name: string; valid: boolean; frame: unknown }[] {
  const expand = (_: string, value: { $times?: number; $text?: string; $items?: unknown }) =>
    value?.$times ? (value.$text?.repeat(value.$times) ?? Array(value.$times).fill(value.$items)) : value;
  const lines = read(`generated/vectors/${direction}.jsonl`).trim().split('\n');
  return lines.map((line) => JSON.parse(line, expand));
}

for (const direction of directions) {
  test(`the check of ${direction} gives each vector's verdict`, () => {
    for (const { name, valid, frame } of vectors(direction)) {
      assert.equal(checks[`check${direction}`]!(frame) === undefined, valid, name);
    }
  });
}

test('ajv, reading the schema files themselves, agrees with the vectors', () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const files = new Map<string, string>();
  for (const file of readdirSync(new URL('schema', root)).filter((name) => name.endsWith('.json'))) {
    const schema = JSON.parse(read(`schema/${file}`));
    for (const name of Object.keys(schema.$defs)) files.set(name, file);
    ajv.addSchema(schema, file);
  }
  // Plain JSON Schema knows nothing of `x-open` and `x-strict`, and takes `uint32` and base64 as annotations.
  const beyondJsonSchema = /: (unknown (field|tag|value)|not base64|negative)$/;
  for (const direction of directions) {
    const validate = ajv.compile({ $ref: `${files.get(direction)}#/$defs/${direction}` });
    for (const { name, valid, frame } of vectors(direction)) {
      if (beyondJsonSchema.test(name) || JSON.stringify(frame).includes(String(2 ** 32))) continue;
      assert.equal(validate(frame), valid, `${direction} ${name}`);
    }
  }
});

test('half a surrogate pair is refused, as the host would refuse it', () => {
  assert.equal(protocol.checkFromProvider({ type: 'withdraw', page: '\ud83d' }), 'page: must be well-formed Unicode');
});

test('a bundle carries only the checks that it uses', async () => {
  const contents = "export { checkToProvider } from '@dsh-bridge/protocol'";
  const built = await build({ stdin: { contents, resolveDir: root.pathname }, bundle: true, write: false });
  assert.match(built.outputFiles[0]!.text, /uploadOrigins/);
  assert.doesNotMatch(built.outputFiles[0]!.text, /browser_observe|outOfView/);
});
