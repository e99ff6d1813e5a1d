import { attr, closest, hasAttr, queryAll, rootOf, tagOf } from './dom.ts';
import { oncePerReading } from './reading.ts';

const LABELABLE = /^(?:button|input|meter|output|progress|select|textarea)$/;

/** The browser's own `labels` searches the whole tree for each control, which on a long form is quadratic. */
const labelsByControl = oncePerReading((root: Node) =>
  Map.groupBy([...queryAll(root, 'label')] as HTMLLabelElement[], ({ control }) => control as Element | null),
);

export function labelsOf(element: Element, tag = tagOf(element)): Element[] {
  if (!LABELABLE.test(tag) || attr(element, 'type') === 'hidden') return [];
  if (hasAttr(element, 'id')) return labelsByControl(rootOf(element)).get(element) ?? [];
  const around = closest(element, 'label') as HTMLLabelElement | null;
  return around?.control === element ? [around] : [];
}
