// Whether an element can take input now. Each check throws the reason why not.
import { EngineError } from '../errors.ts';
import { documentOf, matches, queryAll, rectOf, styleOf } from '../see/dom.ts';
import type { Sight } from '../see/sight.ts';
import { isDisabled } from '../see/states.ts';
import { containsFlat } from '../see/tree.ts';
import { isInert, isVisible, modalOver } from '../see/visibility.ts';
import { isMoving } from '../wait/motion.ts';
import { aim, isToggle, labelsOf, spotOver } from './aim.ts';
import { lineage } from './geometry.ts';
import type { Spot } from './input.ts';
import type { Step } from './step.ts';

/** How far above a field its widget's own decorations may hang. */
const WIDGET_DEPTH = 4;
const FIELDS = 'input:not([type=hidden]),textarea,select,[contenteditable]';

export function checkShown(step: Step, element: Element): void {
  if (!isVisible(element) && !matches(element, 'area') && !(isToggle(element) && labelsOf(element).some(isVisible))) {
    throw step.refusal('element_not_visible', element, 'is not shown');
  }
  const modal = modalOver(element);
  if (modal) throw covered(step.sight, step.sight.label(element), modal);
  if (isInert(element)) throw step.refusal('element_disabled', element, 'is in a part of the page that is inert');
}

export function checkEnabled(step: Step, element: Element): void {
  const control = (element as HTMLLabelElement).control;
  const inDisabled = [...lineage(element)].some((node) => matches(node, 'button:disabled,[aria-disabled=true]'));
  if (isDisabled(element) || inDisabled || (matches(element, 'label') && control && isDisabled(control))) {
    throw step.refusal('element_disabled', element, 'is disabled');
  }
}

/** Names the whole layer that lies over a target, not the word or icon that happened to be hit. */
export function covered(sight: Sight, what: string, hit: Element): EngineError {
  const layer = [...lineage(hit)].find((node) => matches(node, 'dialog') || styleOf(node).position === 'fixed') ?? hit;
  const buttons = [...queryAll(layer, 'button,[role=button]')].filter(isVisible).slice(0, 5);
  return new EngineError('element_covered', `${what} is covered by ${sight.label(layer)}.`, {
    nodes: [sight.describe(layer), ...buttons.map((button) => ({ ...sight.describe(button), depth: 1 }))],
  });
}

function unreachable(step: Step, element: Element, cover: Element | undefined): EngineError {
  if (cover && !containsFlat(cover, element)) return covered(step.sight, step.sight.label(element), cover);
  if (styleOf(documentOf(element).body ?? element).pointerEvents === 'none') {
    return step.refusal('element_covered', element, 'is blocked while a menu or dialog is open', 'Close that first.');
  }
  if (styleOf(element).pointerEvents === 'none') {
    return step.refusal('element_disabled', element, 'ignores the pointer (pointer-events: none)');
  }
  if (cover && ['::before', '::after'].some((part) => /fixed|absolute/.test(styleOf(cover, part).position))) {
    return covered(step.sight, step.sight.label(element), cover);
  }
  return step.refusal('element_not_visible', element, 'is clipped or off screen, and scrolling does not show it');
}

function checkStill(step: Step, element: Element): void {
  if (isMoving(element, step.timeLeft)) throw step.refusal('element_unstable', element, 'keeps moving');
}

/** A point at which the pointer hits the element. */
export function pointerSpot(step: Step, element: Element): Spot {
  checkShown(step, element);
  checkStill(step, element);
  const { spot, cover } = aim(element, step.sight.window);
  if (!spot) throw unreachable(step, element, cover);
  return spot;
}

/**
 * A field need not be hit to be used: widgets lay placeholders over it, shrink it to a caret, or draw it themselves.
 * Only what is foreign to its widget counts as a cover.
 */
export function fieldSpot(step: Step, field: Element): Spot {
  checkShown(step, field);
  checkEnabled(step, field);
  const { spot, cover } = aim(field, step.sight.window);
  if (spot) return spot;
  if (cover && (containsFlat(cover, field) || isSameWidget(cover, field))) return spotOver(field, step.sight.window);
  if (!cover && isStandIn(field)) return spotOver(field, step.sight.window);
  throw unreachable(step, field, cover);
}

/** An unseen field that takes keys for something that the page draws, as in code editors and terminals. */
export function isStandIn(field: Element): boolean {
  const { width, height } = rectOf(field);
  const { opacity, color, zIndex } = styleOf(field);
  return width <= 4 || height <= 4 || opacity === '0' || color === 'rgba(0, 0, 0, 0)' || Number(zIndex) < 0;
}

function isSameWidget(cover: Element, field: Element): boolean {
  const widget = [...lineage(field)].slice(1, WIDGET_DEPTH + 1).find((node) => containsFlat(node, cover));
  if (!widget || widget === documentOf(field).body || matches(widget, 'html,form,main')) return false;
  for (const node of lineage(cover)) {
    if (node === widget) break;
    if (styleOf(node).position === 'fixed') return false;
  }
  return isStandIn(field) || (queryAll(widget, FIELDS).length <= 1 && rectOf(cover).height <= rectOf(field).height * 2);
}
