import { parse, type ParserPlugin } from '@babel/parser';
import { walk, type StartTag } from './stamps.ts';

interface Node {
  type?: string;
  start: number;
  id?: { name?: string } | null;
  name?: { type: string; name: string; start: number };
}

/** An element's component is the nearest function, class or variable around it with a capitalised name. */
export function jsxTags(code: string, isTypeScript: boolean): StartTag[] {
  const plugins: ParserPlugin[] = ['jsx', 'decorators-legacy', ...(isTypeScript ? ['typescript' as const] : [])];
  const { program } = parse(code, { sourceType: 'module', plugins, attachComment: false });
  const tags: StartTag[] = [];
  walk<Node, string | undefined>(program, undefined, ({ type, id, name }, component) => {
    if (type === 'JSXOpeningElement' && name?.type === 'JSXIdentifier') {
      tags.push({ name: name.name, start: name.start - 1, component });
    }
    return id?.name && /^\p{Lu}/u.test(id.name) ? id.name : component;
  });
  return tags;
}
