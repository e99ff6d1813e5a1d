// Where things are, for input and screenshots that cross from one engine's frame to another's.
import { scrollTo, throughFrames } from '@dsh-bridge/page/src/act/aim.ts';
import { boxOutOfFrames, framesAround, lineage, outOfFrame, type Box } from '@dsh-bridge/page/src/act/geometry.ts';
import type { Point } from '@dsh-bridge/page/src/act/input.ts';
import { covered } from '@dsh-bridge/page/src/act/ready.ts';
import { EngineError } from '@dsh-bridge/page/src/errors.ts';
import { secretFields } from '@dsh-bridge/page/src/secrets/fields.ts';
import { rectOf, styleOf } from '@dsh-bridge/page/src/see/dom.ts';
import type { Sight } from '@dsh-bridge/page/src/see/sight.ts';
import { boxOf, isVisible } from '@dsh-bridge/page/src/see/visibility.ts';
import type { Target } from '@dsh-bridge/protocol';
import type { Covers } from '../messages.ts';

function framesFrom(frame: Element): Element[] {
  return [frame, ...framesAround(frame, window)];
}

function outerBox(element: Element): Box {
  return boxOutOfFrames(boxOf(element), framesAround(element, window));
}

export function liftPoint(sight: Sight, frame: Element, inner: Point, hit: boolean): Point {
  const frames = framesFrom(frame);
  const lifted = (): Point => frames.reduce((point, outer) => outOfFrame(outer, point), inner);
  if (!hit) return lifted();
  let result = throughFrames(inner, frames);
  if ('cover' in result) {
    scrollTo(frame, 'center');
    result = throughFrames(inner, frames);
  }
  // A frame may be taller than the panes around it.
  for (const pane of lineage(frame)) {
    if ('point' in result) break;
    const { top, height } =
      pane === pane.ownerDocument.scrollingElement ? { top: 0, height: pane.clientHeight } : rectOf(pane);
    pane.scrollBy({ top: outOfFrame(frame, inner).y - top - height / 2, behavior: 'instant' });
    result = throughFrames(inner, frames);
  }
  if ('point' in result) return result.point;
  if (result.cover) throw covered(sight, `The target's ${sight.label(frame)}`, result.cover);
  throw new EngineError('element_not_visible', `The target's ${sight.label(frame)} is not shown.`);
}

export function liftBoxes(frame: Element, boxes: Box[]): Box[] {
  return boxes.map((box) => boxOutOfFrames(box, framesFrom(frame)));
}

export function covers(sight: Sight): Covers {
  const root = document.scrollingElement ?? document.documentElement;
  // A right-to-left page counts its scrolling from its right edge.
  const isRightToLeft = styleOf(document.body ?? root).direction === 'rtl';
  const hiddenOnTheLeft = isRightToLeft ? root.scrollWidth - root.clientWidth : 0;
  return {
    boxes: secretFields(document).filter(isVisible).map(outerBox),
    frames: sight.foreignFrames().map((frame) => ({ handle: sight.handleOf(frame), box: outerBox(frame) })),
    view: {
      width: innerWidth,
      height: innerHeight,
      scroll: { x: scrollX + hiddenOnTheLeft, y: scrollY },
      pixelRatio: devicePixelRatio,
      document: { width: Math.max(root.scrollWidth, innerWidth), height: root.scrollHeight },
    },
  };
}

export function reveal(sight: Sight, target: Target): Box {
  const element = sight.locate(target);
  if (!isVisible(element)) throw new EngineError('element_not_visible', `${sight.label(element)} is not shown.`);
  scrollTo(element, 'nearest');
  return outerBox(element);
}
