import { relative } from 'node:path';
import { COMPONENT_ATTRIBUTE, SOURCE_ATTRIBUTE } from '@dsh-bridge/protocol';
import MagicString from 'magic-string';

/** A start tag in a source file. */
export interface StartTag {
  name: string;
  /** The offset of its `<`. */
  start: number;
  component?: string | undefined;
}

/**
 * Only these and custom elements are stamped. A renderer such as react-three-fiber also has lower-case tags, some of
 * them named like SVG's shapes, and throws on an attribute that it does not know.
 */
const ELEMENTS = new Set(
  `a abbr address area article aside b bdi bdo blockquote body button canvas caption cite code col colgroup data
  datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header
  hgroup hr i iframe img input ins kbd label legend li main map mark menu meter nav object ol optgroup option output p
  picture pre progress q ruby s samp search section select small span strong sub summary sup svg table tbody td
  textarea tfoot th thead time tr u ul var video`.split(/\s+/),
);

export function isStamped(name: string): boolean {
  return ELEMENTS.has(name) || /^[a-z][a-z\d]*-[a-z\d-]*$/.test(name);
}

export function projectPath(file: string, root: string): string {
  return relative(root, file).replaceAll('\\', '/');
}

/** Adds no line, so every later tool still reports the file's own line numbers. */
export function stamp(code: string, tags: StartTag[], file: string, firstLine = 1): MagicString {
  const stamped = new MagicString(code);
  const lineAt = lineCounter(code, firstLine);
  for (const { name, start, component } of tags.toSorted((a, b) => a.start - b.start)) {
    const source = attribute(SOURCE_ATTRIBUTE, `${file}:${lineAt(start)}`);
    stamped.appendLeft(start + 1 + name.length, source + (component ? attribute(COMPONENT_ATTRIBUTE, component) : ''));
  }
  return stamped;
}

/** Gives the lines of offsets that are asked for in rising order. */
export function lineCounter(code: string, firstLine = 1): (offset: number) => number {
  let line = firstLine;
  let next = code.indexOf('\n');
  return (offset) => {
    for (; next !== -1 && next < offset; next = code.indexOf('\n', next + 1)) line++;
    return line;
  };
}

/** Character references read the same in HTML, JSX, Vue and Svelte. */
function attribute(name: string, value: string): string {
  return ` ${name}="${value.replace(/["&<>{}%\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;
}

/** Visits every object in a syntax tree. What `visit` returns is handed to that object's descendants. */
export function walk<Node, Context>(
  value: unknown,
  context: Context,
  visit: (node: Node, context: Context) => Context,
): void {
  if (typeof value !== 'object' || value === null) return;
  const inner = Array.isArray(value) ? context : visit(value as Node, context);
  for (const [key, child] of Object.entries(value)) {
    if (key !== 'loc' && key !== 'parentNode') walk(child, inner, visit);
  }
}
