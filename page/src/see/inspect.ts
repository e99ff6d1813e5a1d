import { COMPONENT_ATTRIBUTE, type ElementDetail, type Pair, SOURCE_ATTRIBUTE } from '@dsh-bridge/protocol';
import { shownAttribute } from '../secrets/attributes.ts';
import { clip, maskText, shortened } from '../secrets/mask.ts';
import { attr, attrNames, hasAttr, styleOf, tagOf } from './dom.ts';
import { entryOf } from './entries.ts';
import type { Sight } from './sight.ts';
import { visibleText } from './text.ts';
import { closestFlat } from './tree.ts';
import { boxInWindow, isInView, isVisible } from './visibility.ts';

const TEXT_CHARS = 2000;
const VALUE_CHARS = 300;
const MOST_ATTRIBUTES = 50;

export function inspect(sight: Sight, element: Element, properties: string[] = []): ElementDetail {
  const { x, y, width, height } = boxInWindow(element);
  const visible = isVisible(element);
  const text = visible ? maskText(visibleText(element)) : '';
  const style = styleOf(element);
  const stamped = closestFlat(element, (ancestor) => hasAttr(ancestor, SOURCE_ATTRIBUTE));
  const [node] = sight.toNodes([{ ...entryOf(element), actionable: true }], { whole: true });
  const detail: ElementDetail = {
    node: node ?? { role: 'generic' },
    tag: clip(tagOf(element), VALUE_CHARS),
    attributes: attributesOf(element),
    rect: { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) },
    visible,
    inView: visible && isInView(element),
    styles: properties.map((name) => ({ name, value: shortened(style.getPropertyValue(cssName(name)), VALUE_CHARS) })),
  };
  if (text) detail.text = clip(text, TEXT_CHARS);
  if (text.length > TEXT_CHARS) detail.textClipped = text.length - (detail.text?.length ?? 0);
  if (stamped) {
    detail.source = shortened(attr(stamped, SOURCE_ATTRIBUTE) ?? '', VALUE_CHARS);
    const component = attr(stamped, COMPONENT_ATTRIBUTE);
    if (component) detail.component = shortened(component, VALUE_CHARS);
  }
  return detail;
}

function rounded(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}

function cssName(name: string): string {
  return name.startsWith('--') ? name : name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase();
}

function attributesOf(element: Element): Pair[] {
  const names = attrNames(element).filter((name) => name !== SOURCE_ATTRIBUTE && name !== COMPONENT_ATTRIBUTE);
  return names
    .slice(0, MOST_ATTRIBUTES)
    .map((name) => ({ name: clip(name, VALUE_CHARS), value: shortened(shownAttribute(element, name), VALUE_CHARS) }));
}
