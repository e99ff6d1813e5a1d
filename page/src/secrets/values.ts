import { SECRET_MASK } from '@dsh-bridge/protocol';
import { clip, isSecretName, maskText } from './mask.ts';

const MAX_DEPTH = 3;
const MAX_ENTRIES = 20;
const MAX_VALUES = 200;
const MAX_STRING = 2000;

/** A logged value as a person would want to read it: bounded, masked, and with no getter run. */
export function showValue(value: unknown): string {
  try {
    return clip(maskText(typeof value === 'string' ? value : show(value, [], { left: MAX_VALUES })), MAX_STRING * 2);
  } catch {
    // A proxy can throw from any trap.
    return '[unreadable]';
  }
}

function show(value: unknown, path: object[], budget: { left: number }): string {
  budget.left--;
  if (typeof value === 'string') return JSON.stringify(clip(maskText(value), MAX_STRING));
  if (typeof value === 'function') return `function ${value.name}()`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (path.includes(value)) return '[circular]';

  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === 'Error' || kind === 'DOMException') return `${(value as Error).name}: ${(value as Error).message}`;
  if (kind === 'Date' || kind === 'RegExp' || kind === 'URL') return String(value);
  if (/^(?:HTML|SVG)\w*Element$/.test(kind)) return `<${(value as { localName: string }).localName}>`;
  if (path.length >= MAX_DEPTH || budget.left <= 0) return Array.isArray(value) ? '[…]' : '{…}';

  const inner = (item: unknown): string => show(item, [...path, value], budget);
  const entry = (key: string, item: unknown): string => `${key}: ${isSecretName(key) ? SECRET_MASK : inner(item)}`;
  if (Array.isArray(value)) {
    const isSecretPair = value.length === 2 && typeof value[0] === 'string' && isSecretName(value[0]);
    return isSecretPair ? `[${inner(value[0])}, ${SECRET_MASK}]` : `[${list(value, inner)}]`;
  }
  if (kind === 'Set') return `Set {${list(value as Set<unknown>, inner)}}`;
  if (kind === 'Map') return `Map {${list(value as Map<unknown, unknown>, ([key, item]) => entry(String(key), item))}}`;
  if (ArrayBuffer.isView(value)) return `${kind}(${value.byteLength} bytes)`;
  const fields = list(Object.keys(value), (key) => {
    const field = Object.getOwnPropertyDescriptor(value, key);
    return field?.get ? `${key}: [getter]` : entry(key, field?.value);
  });
  return `${kind === 'Object' ? '' : `${kind} `}{${fields}}`;
}

function list<T>(items: Iterable<T>, showItem: (item: T) => string): string {
  const shown: string[] = [];
  for (const item of items) {
    if (shown.length === MAX_ENTRIES) return `${shown.join(', ')}, …`;
    shown.push(showItem(item));
  }
  return shown.join(', ');
}
