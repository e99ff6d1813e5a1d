// Vue and Svelte files are read by the project's own compiler, which knows that version's syntax.
import { createRequire } from 'node:module';
import { walk, type StartTag } from './stamps.ts';

interface VueNode {
  tag?: string;
  tagType?: number;
  loc: { start: { offset: number } };
}

interface SvelteNode {
  type?: string;
  name: string;
  start: number;
}

const VUE_PLAIN_ELEMENT = 0;

export function vueTags(code: string, file: string): StartTag[] {
  const compiler: typeof import('vue/compiler-sfc') = createRequire(file)('vue/compiler-sfc');
  const { descriptor, errors } = compiler.parse(code, { sourceMap: false });
  const tags: StartTag[] = [];
  walk<VueNode, void>(errors.length > 0 ? [] : descriptor.template?.ast?.children, undefined, (node) => {
    if (node.tag && node.tagType === VUE_PLAIN_ELEMENT) tags.push({ name: node.tag, start: node.loc.start.offset });
  });
  return tags;
}

export function svelteTags(code: string, file: string): StartTag[] {
  const compiler: typeof import('svelte/compiler') = createRequire(file)('svelte/compiler');
  // Styles may be in a language that only a preprocessor reads. Svelte drops a BOM, which would shift its offsets.
  const markup = code.replace(/^\uFEFF|^<style\b[^]*?<\/style>/gm, (unread) => ' '.repeat(unread.length));
  const tags: StartTag[] = [];
  walk<SvelteNode, void>(compiler.parse(markup, { modern: true }).fragment, undefined, ({ type, name, start }) => {
    if (type === 'RegularElement') tags.push({ name, start });
  });
  return tags;
}
