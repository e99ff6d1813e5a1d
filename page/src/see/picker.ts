// Lets the person point at an element.
import { OWN_UI_TAG } from '@dsh-bridge/protocol';
import { EngineError } from '../errors.ts';
import { frameOrigin } from './boxes.ts';
import { fromDocument, htmlOf } from './dom.ts';
import { CONTROL_ROLES, roleOf } from './roles.ts';
import { closestFlat, elementAt, frameDocument } from './tree.ts';
import { boxInWindow } from './visibility.ts';

const SWALLOWED = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];

/** Resolves with the element that the person clicks. The page gets none of that click; Escape cancels. */
export function pickElement(view: Window, signal: AbortSignal): Promise<Element> {
  const { document } = view;
  // A sheet of glass takes the pointer, so that disabled controls and frames can be picked too.
  const glass = fromDocument(document, 'createElement')(OWN_UI_TAG);
  const frame = fromDocument(document, 'createElement')('div');
  glass.style.cssText = 'all:initial;position:fixed;inset:0;z-index:2147483647;cursor:crosshair';
  frame.style.cssText = 'position:fixed;pointer-events:none;outline:2px solid #2563eb;background:#2563eb22';
  glass.attachShadow({ mode: 'closed' }).append(frame);
  glass.popover = 'manual';
  htmlOf(document)?.append(glass);
  glass.showPopover();

  const finished = new AbortController();
  const options = { capture: true, signal: finished.signal };
  return new Promise<Element>((resolve, reject) => {
    const cancel = (): void => reject(new EngineError('cancelled', 'No element was picked.'));
    const onPointer = (event: Event): void => {
      if (!event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const element = elementUnder(document, event as MouseEvent);
      if (!element) return;
      const { x, y, width, height } = boxInWindow(element);
      Object.assign(frame.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
      if (event.type === 'click') resolve(element);
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      event.stopImmediatePropagation();
      cancel();
    };
    for (const type of [...SWALLOWED, 'pointermove']) view.addEventListener(type, onPointer, options);
    view.addEventListener('keydown', onKey, options);
    signal.addEventListener('abort', cancel, options);
    if (signal.aborted) cancel();
  }).finally(() => {
    finished.abort();
    glass.remove();
  });
}

function elementUnder(top: Document, { clientX, clientY }: MouseEvent): Element | null {
  let [x, y] = [clientX, clientY];
  let hit = elementAt(top, x, y);
  for (let inner = hit && frameDocument(hit); hit && inner; inner = hit && frameDocument(hit)) {
    const origin = frameOrigin(hit);
    [x, y] = [(x - origin.x) / origin.scaleX, (y - origin.y) / origin.scaleY];
    hit = elementAt(inner, x, y);
  }
  // Whoever points at a button's icon means the button.
  const isPart = hit !== null && /^(?:generic|image|none)$/.test(roleOf(hit));
  return (hit && isPart && closestFlat(hit, (element) => CONTROL_ROLES.has(roleOf(element)))) || hit;
}
