import { SOURCE_ATTRIBUTE } from '@dsh-bridge/protocol';
import MagicString from 'magic-string';
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { isStamped, lineCounter, stamp } from './stamps.ts';

function* descendants(parent: Tree.ParentNode): Generator<Tree.ChildNode> {
  for (const node of parent.childNodes) {
    yield node;
    if ('childNodes' in node) yield* descendants('content' in node ? node.content : node);
  }
}

function parseNodes(html: string): Tree.ChildNode[] {
  // To the parser a BOM is text, and text would start the body.
  return [...descendants(parse(html.replace(/^\uFEFF/, ' '), { sourceCodeLocationInfo: true }))];
}

function isElement(node: Tree.ChildNode): node is Tree.Element {
  return 'tagName' in node;
}

function isInlineClassicScript({ tagName, attrs }: Tree.Element): boolean {
  return tagName === 'script' && !attrs.some(({ name, value }) => name === 'src' || value === 'module');
}

/** `original` is the file on disk; another plugin may already have added lines to the head of `html`. */
export function stampHtml(html: string, original: string, file: string): string {
  const bodyLine = (text: string): number => lineCounter(text)(text.search(/<body\b/i));
  // The parser makes several elements of one misnested tag.
  const names = new Map<number, string>();
  for (const element of parseNodes(html).filter(isElement)) {
    const start = element.sourceCodeLocation?.startTag?.startOffset;
    const isWanted = isStamped(element.tagName) || isInlineClassicScript(element);
    if (start !== undefined && isWanted) names.set(start, element.tagName);
  }
  const tags = Array.from(names, ([start, name]) => ({ start, name }));
  return stamp(html, tags, file, 1 + bodyLine(original) - bodyLine(html)).toString();
}

/**
 * Puts `scripts` first in the head, and moves the body and each inline script back to its line in the file. They have
 * no source map, so the lines that Vite and its plugins add would otherwise shift every stack through them.
 */
export function realignHtml(html: string, scripts: string): string {
  const page = new MagicString(html);
  const nodes = parseNodes(html);
  const spareNewlines: number[] = [];
  let shift = 0;
  for (const node of nodes) {
    if (!node.sourceCodeLocation) continue;
    const { startOffset, endOffset, startLine } = node.sourceCodeLocation;
    if (node.nodeName === '#text' && node.parentNode?.nodeName === 'head') {
      const gap = /^\s*/.exec(html.slice(startOffset, endOffset))?.[0] ?? '';
      for (const { index, 0: newline } of gap.matchAll(/\r?\n/g)) {
        spareNewlines.push(startOffset + index + newline.length - 1);
      }
    }
    if (!isElement(node) || !['script', 'body'].includes(node.tagName)) continue;
    const wanted = Number(
      node.attrs
        .find(({ name }) => name === SOURCE_ATTRIBUTE)
        ?.value.split(':')
        .at(-1),
    );
    for (; startLine + shift < wanted; shift++) page.appendLeft(startOffset + 1 + node.tagName.length, '\n');
    for (; startLine + shift > wanted && spareNewlines.length > 0; shift--) {
      const newline = spareNewlines.pop() as number;
      page.remove(html[newline - 1] === '\r' ? newline - 1 : newline, newline + 1);
    }
  }
  const firstContent = nodes.find(
    (node) => node.sourceCodeLocation && !['#documentType', '#comment', 'html', 'head'].includes(node.nodeName),
  );
  return page.appendLeft(firstContent?.sourceCodeLocation?.startOffset ?? html.length, scripts).toString();
}
