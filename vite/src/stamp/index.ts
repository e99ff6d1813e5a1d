// Writes each element's `file:line` and component into its markup, in development only.
// Parsers load on first use. A file that they can't read is left as it is, for Vite to report.
import { readFile } from 'node:fs/promises';
import { basename, extname, isAbsolute } from 'node:path';
import type { SourceMap } from 'magic-string';
import { svelteTags, vueTags } from './components.ts';
import { isStamped, projectPath, stamp, type StartTag } from './stamps.ts';

export async function stampModule(
  code: string,
  id: string,
  root: string,
): Promise<{ code: string; map: SourceMap } | undefined> {
  const [file = '', query] = id.split('?');
  if (!isAbsolute(file) || file.includes('/node_modules/')) return undefined;
  const found = await startTags(code, file, query).catch(() => []);
  const tags = found.filter(({ name, start }) => isStamped(name) && code.startsWith(`<${name}`, start));
  if (tags.length === 0) return undefined;
  const stamped = stamp(code, tags, projectPath(file, root));
  return { code: stamped.toString(), map: stamped.generateMap({ hires: 'boundary', source: file }) };
}

async function startTags(code: string, file: string, query: string | undefined): Promise<StartTag[]> {
  const ending = extname(file);
  if (ending === '.jsx' || ending === '.tsx') return (await import('./jsx.ts')).jsxTags(code, ending === '.tsx');
  // With a query, the module is one block of the file, or the file as text.
  if (query !== undefined || (ending !== '.vue' && ending !== '.svelte')) return [];
  const component = basename(file, ending);
  return (ending === '.vue' ? vueTags : svelteTags)(code, file).map((tag) => ({ ...tag, component }));
}

export async function stampPage(html: string, file: string, root: string): Promise<string> {
  // A page that a server renders has no file to point at.
  const original = await readFile(file, 'utf8').catch(() => undefined);
  return original === undefined ? html : (await import('./html.ts')).stampHtml(html, original, projectPath(file, root));
}

export async function realignPage(html: string, scripts: string): Promise<string> {
  return (await import('./html.ts')).realignHtml(html, scripts);
}
