// Mirrors host/wire/src/check.rs, message for message. A message names the path and never quotes a value.

type Field = [name: string, shape: Shape, required?: true];
type ObjectShape = { is: 'object'; fields: Field[] };
type UnionShape = { is: 'union'; tag: string; open: boolean; strict: boolean; variants: [string, ObjectShape][] };

export type Shape =
  | { is: 'text' | 'integer'; min?: number; max?: number }
  | { is: 'bytes' | 'number' | 'boolean' }
  | { is: 'list'; item: Shape; max?: number }
  | { is: 'enum'; open: boolean; values: string[] }
  | ObjectShape
  | UnionShape;

interface Problem {
  path: string;
  message: string;
  /** The path starts at a tool's arguments, and grows no further. */
  rooted?: boolean;
}

type Verdict = Problem | undefined;

export function check(shape: Shape, value: unknown): string | undefined {
  const found = visit(shape, value, false);
  return found && (found.path ? `${found.path.replace(/^\./, '')}: ${found.message}` : found.message);
}

function unless(holds: boolean, message: string): Verdict {
  return holds ? undefined : { path: '', message };
}

function under(step: string, found: Verdict): Verdict {
  return found && !found.rooted ? { ...found, path: step + found.path } : found;
}

function visit(shape: Shape, value: unknown, strict: boolean): Verdict {
  switch (shape.is) {
    case 'text':
      return typeof value === 'string' ? text(value, shape.min ?? 0, shape.max) : unless(false, 'must be a string');
    case 'bytes':
      return unless(typeof value === 'string' && isBase64(value), 'must be base64');
    case 'integer': {
      const { min = 0, max = 0xffffffff } = shape;
      if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return undefined;
      return unless(false, `must be a whole number from ${min} to ${max}`);
    }
    case 'number':
      return unless(Number.isFinite(value), 'must be a number');
    case 'boolean':
      return unless(typeof value === 'boolean', 'must be true or false');
    case 'list':
      return Array.isArray(value) ? list(shape.item, shape.max, value, strict) : unless(false, 'must be an array');
    case 'enum':
      if (shape.open && !strict) return visit({ is: 'text' }, value, strict);
      return shape.values.includes(value as string) ? undefined : oneOf(shape.values);
    case 'object':
    case 'union': {
      if (typeof value !== 'object' || !value || Array.isArray(value)) return unless(false, 'must be an object');
      const record = value as Record<string, unknown>;
      if (shape.is === 'object') return object(shape, record, strict);
      const found = union(shape, record, strict || shape.strict);
      return found && shape.strict ? { ...found, rooted: true } : found;
    }
  }
}

function oneOf(values: string[]): Verdict {
  return unless(false, `must be one of ${values.join(', ')}`);
}

function text(value: string, min: number, max = Infinity): Verdict {
  if (/\p{Surrogate}/u.test(value)) return unless(false, 'must be well-formed Unicode');
  // Bounds count code points, which take one or two units each.
  if (value.length >= 2 * min && value.length <= max) return undefined;
  const length = value.replace(/[\ud800-\udbff]/g, '').length;
  if (length < min) return unless(false, min === 1 ? 'must not be empty' : `must have at least ${min} characters`);
  return unless(length <= max, `must have at most ${max} characters`);
}

function isBase64(value: string): boolean {
  const digits = value.length - (value.endsWith('==') ? 2 : value.endsWith('=') ? 1 : 0);
  // Bits past the last byte are zero, so that each value has one spelling.
  const last = ['', 'AEIMQUYcgkosw048', 'AQgw'][value.length - digits];
  return (
    value.length % 4 === 0 &&
    !/[^A-Za-z0-9+/]/.test(value.slice(0, digits)) &&
    (!last || last.includes(value.charAt(digits - 1)))
  );
}

function list(item: Shape, max = Infinity, values: unknown[], strict: boolean): Verdict {
  if (values.length > max) return unless(false, `must have at most ${max} items`);
  for (let index = 0; index < values.length; index++) {
    const found = visit(item, values[index], strict);
    if (found) return under(`[${index}]`, found);
  }
  return undefined;
}

function object(shape: ObjectShape, record: Record<string, unknown>, strict: boolean, tag?: string): Verdict {
  if (strict) {
    const names = shape.fields.map(([name]) => name);
    const stray = Object.keys(record).find((key) => key !== tag && record[key] !== undefined && !names.includes(key));
    if (stray !== undefined) {
      const name = JSON.stringify(Array.from(stray).slice(0, 40).join(''));
      const owner = tag ? ` for ${record[tag] as string}` : '';
      return unless(false, `unknown argument ${name}${owner}; it takes ${names.join(', ') || 'none'}`);
    }
  }
  for (const [name, field, required] of shape.fields) {
    const value = record[name];
    const found = value === undefined ? unless(!required, 'is required') : visit(field, value, strict);
    if (found) return under(`.${name}`, found);
  }
  return undefined;
}

function union(shape: UnionShape, record: Record<string, unknown>, strict: boolean): Verdict {
  const tag = record[shape.tag];
  const variant = shape.variants.find(([name]) => name === tag);
  if (variant) return object(variant[1], record, strict, shape.tag);
  if (shape.open && !strict && typeof tag === 'string') return undefined;
  return under(`.${shape.tag}`, oneOf(shape.variants.map(([name]) => name)));
}
