// Turns the debugger's view of logged values into text, without running any of the page's code.
import { showValue } from '@dsh-bridge/page/secrets';
import type { StackFrame } from '@dsh-bridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { PROBE_URL } from './messages.ts';

type Remote = Protocol.Runtime.RemoteObject;
type Preview = Protocol.Runtime.ObjectPreview;
export type PropertiesOf = (objectId: string) => Promise<Protocol.Runtime.PropertyDescriptor[]>;

const MAX_FRAMES = 20;
const MAX_PROPERTIES = 30;
const STACK_LINE = /^\s+at (?:(?:async )?(.*?) \()?(?:async )?([^\s()]+):(\d+):(\d+)\)?$/;

function headOf(description: string): string {
  return description.split(/\n\s+at /)[0] ?? '';
}

function isPlain({ type, subtype }: { type: string; subtype?: string | undefined }): boolean {
  return type === 'object' && (subtype === undefined || subtype === 'array');
}

function fromEntries(subtype: string | undefined, entries: [string, unknown][]): unknown {
  if (subtype !== 'array') return Object.fromEntries(entries);
  return entries.filter(([name]) => /^\d+$/.test(name)).map(([, value]) => value);
}

function fromPreview(preview: Preview): unknown {
  if (preview.entries) {
    const pairs = preview.entries.map(({ key, value }): [unknown, unknown] => [
      key && fromPreview(key),
      fromPreview(value),
    ]);
    return preview.subtype === 'map' ? new Map(pairs) : new Set(pairs.map(([, value]) => value));
  }
  if (!isPlain(preview)) return headOf(preview.description ?? preview.type);
  const entries = preview.properties.map(({ name, type, subtype, value, valuePreview }): [string, unknown] => {
    if (valuePreview) return [name, fromPreview(valuePreview)];
    if (type === 'number') return [name, Number(value)];
    if (type === 'boolean') return [name, value === 'true'];
    return [name, subtype === 'null' ? null : headOf(value || (type === 'string' ? '' : type))];
  });
  return fromEntries(preview.subtype, entries);
}

export function shallowValue(remote: Remote): unknown {
  if (remote.type === 'undefined' || 'value' in remote) return remote.value;
  if (remote.type === 'function') return 'function';
  return remote.preview ? fromPreview(remote.preview) : headOf(remote.description ?? remote.type);
}

/** A preview has five properties and one level, and what is replayed has none. */
export function needsReading(remote: Remote): boolean {
  const { preview } = remote;
  return isPlain(remote) && (!preview || preview.overflow || preview.properties.some(isPlain));
}

export async function deepValue(remote: Remote, propertiesOf: PropertiesOf, depth = 2): Promise<unknown> {
  if (!remote.objectId || depth === 0 || !needsReading(remote)) return shallowValue(remote);
  const own = (await propertiesOf(remote.objectId)).filter(({ enumerable, value }) => enumerable && value);
  const entries = own
    .slice(0, MAX_PROPERTIES)
    .map(async ({ name, value }): Promise<[string, unknown]> => [
      name,
      value && (await deepValue(value, propertiesOf, depth - 1)),
    ]);
  const rest: [string, unknown][] =
    own.length > MAX_PROPERTIES ? [[`${MAX_PROPERTIES}`, `${own.length - MAX_PROPERTIES} more`]] : [];
  return fromEntries(remote.subtype, [...(await Promise.all(entries)), ...rest]);
}

/** Applies `%s` and its kin, as the console does. */
export function lineOf(values: unknown[]): string {
  const show = (value: unknown): string => (typeof value === 'string' ? value : showValue(value));
  const [first, ...rest] = values;
  if (typeof first !== 'string') return values.map(show).join(' ');
  const head = first.replace(/%[sdifoOc]/g, (mark) => {
    if (rest.length === 0) return mark;
    const value = rest.shift();
    return mark === '%c' ? '' : show(value);
  });
  return [head, ...rest.map(show)].join(' ');
}

/** Where a logged error was made, which says more than where it was logged. */
export function stackOf(values: Remote[], trace: Protocol.Runtime.StackTrace | undefined): StackFrame[] {
  const written = (values.find(({ subtype }) => subtype === 'error')?.description ?? '').split('\n').flatMap((line) => {
    const [, name, url, row, column] = STACK_LINE.exec(line) ?? [];
    return url ? [{ url, line: Number(row), column: Number(column), name }] : [];
  });
  const called = (trace?.callFrames ?? []).map(({ url, lineNumber, columnNumber, functionName }) => ({
    url,
    line: lineNumber + 1,
    column: columnNumber + 1,
    name: functionName,
  }));
  return (written.length > 0 ? written : called)
    .filter(({ url, line }) => url !== '' && url !== PROBE_URL && line > 0)
    .slice(0, MAX_FRAMES)
    .map(({ name, ...place }) => (name ? { ...place, function: name } : place));
}
