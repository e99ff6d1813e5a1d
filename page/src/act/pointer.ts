// Click, check and hover.
import type { CheckAction, ClickAction, HoverAction, MouseButton } from '@dsh-bridge/protocol';
import { documentOf, isConnected, matches, rectOf } from '../see/dom.ts';
import { roleOf } from '../see/roles.ts';
import { checkedOf } from '../see/states.ts';
import { activeElement, elementAt } from '../see/tree.ts';
import { nextFrame } from '../wait/clock.ts';
import { belongsTo, isToggle } from './aim.ts';
import { controlIn } from './fields.ts';
import { guardPointer } from './guard.ts';
import type { Spot } from './input.ts';
import { checkEnabled, fieldSpot, pointerSpot } from './ready.ts';
import { chooseOptions } from './select.ts';
import type { Step } from './step.ts';

interface Press {
  button?: MouseButton | undefined;
  count?: number | undefined;
  spotOf?: (step: Step, element: Element) => Spot;
}

export function enabledSpot(step: Step, element: Element): Spot {
  checkEnabled(step, element);
  return pointerSpot(step, element);
}

/** Script can move an element with no animation to show for it, so after a miss it is watched for two frames. */
async function checkAtRest(step: Step, element: Element): Promise<void> {
  const before = JSON.stringify(rectOf(element));
  await nextFrame();
  await nextFrame();
  if (JSON.stringify(rectOf(element)) !== before) throw step.refusal('element_unstable', element, 'keeps moving');
}

/** Clicks what `find` gives, once it is ready, and makes sure that nothing else gets the click. */
export function clickOn(step: Step, find: () => Element, press: Press = {}): Promise<Element> {
  const { button = 'left', count = 1, spotOf = enabledSpot } = press;
  let missed = false;
  return step.whenReady(async () => {
    const element = find();
    if (missed) await checkAtRest(step, element);
    const spot = spotOf(step, element);
    const focused = activeElement(documentOf(element));
    step.begin(element);
    const verdict = await guardPointer(step, element, spot.hit, () => step.input.click(spot, button, count));
    if (verdict === 'hit' || (verdict === 'lost' && matches(spot.hit, 'iframe,embed,object'))) return element;
    if (verdict === 'lost')
      throw step.refusal('input_not_applied', element, 'never got the click', 'Observe the page.');
    missed = true;
    // A field that loses the focus often shows a message, which pushes the target away. A target that was at rest and
    // moves for no such reason is answering the button, and pressing it again could do something twice.
    const leftField = focused && focused !== element && matches(focused, 'input,textarea,select');
    if (verdict === 'slipped' && !leftField) {
      await checkAtRest(step, element);
      throw step.refusal('input_not_applied', element, 'moved away while the button was down', 'Observe the page.');
    }
    throw step.refusal('element_unstable', element, 'keeps moving from under the pointer');
  });
}

export async function click(step: Step, action: ClickAction): Promise<void> {
  let first: Element | undefined = await step.whenReady(() => step.locate(action.target));
  const list = matches(first, 'option') ? first.closest('select') : null;
  if (list) return chooseOptions(step, list, [first as HTMLOptionElement]);
  const find = (): Element => {
    const element = first ?? step.locate(action.target);
    first = undefined;
    return element;
  };
  const element = await clickOn(step, find, { button: action.button, count: action.clickCount });
  if (matches(element, 'select')) step.note = 'Choose its options with `select`.';
  await step.settle();
  if (!isToggle(element) || (action.button ?? 'left') !== 'left' || (action.clickCount ?? 1) > 1) return;
  const mustBeChecked = element.type === 'radio' || !step.described?.states?.includes('checked');
  if (element.checked !== mustBeChecked && !step.changed) {
    throw step.refusal('input_not_applied', element, 'did not change when clicked');
  }
}

function stateOf(element: Element): boolean | 'mixed' | undefined {
  const pressed = element.getAttribute('aria-pressed');
  return checkedOf(element) ?? (pressed === null ? undefined : pressed === 'true');
}

export async function check(step: Step, action: CheckAction): Promise<void> {
  const wanted = action.checked ?? true;
  const word = wanted ? 'checked' : 'unchecked';
  const find = (): Element => {
    const found = step.locate(action.target);
    const box = controlIn(found, (element) => stateOf(element) !== undefined);
    if (!box) throw step.refusal('invalid_value', found, 'is not a checkbox, radio or switch', 'Use `click`.');
    return box;
  };
  let box = await step.whenReady(find);
  if (stateOf(box) === wanted) {
    step.described = step.sight.describe(box);
    step.note = `It was already ${word}.`;
    return;
  }
  if (!wanted && /radio/.test(roleOf(box))) {
    throw step.refusal('invalid_value', box, 'is a radio, which can not be unchecked', 'Check another of its group.');
  }
  // From the mixed state, one click may lead to either of the others.
  for (let clicks = stateOf(box) === 'mixed' ? 2 : 1; clicks > 0 && stateOf(box) !== wanted; clicks--) {
    box = await clickOn(step, find, { spotOf: isToggle(box) ? fieldSpot : enabledSpot });
    await step.settle();
    // In a list, a checked row often leaves, and one of the same name takes its place.
    box = step.successorOf(box, false);
  }
  if (stateOf(box) !== wanted && isConnected(box)) {
    throw step.refusal('input_not_applied', box, `was clicked, but is not ${word}`, 'Observe the page to see why.');
  }
}

export async function hover(step: Step, action: HoverAction): Promise<void> {
  await step.whenReady(async () => {
    const element = step.locate(action.target);
    const spot = pointerSpot(step, element);
    const before = JSON.stringify(rectOf(element));
    step.begin(element);
    let entered = false;
    const onMove = (): void => void (entered = true);
    spot.hit.addEventListener('pointermove', onMove, true);
    await step.input.move(spot).finally(() => spot.hit.removeEventListener('pointermove', onMove, true));
    const hit = elementAt(documentOf(element), spot.local.x, spot.local.y);
    // What appears under the pointer of a still target is the hover's own effect.
    const stayed = JSON.stringify(rectOf(element)) === before || (hit && belongsTo(hit, element));
    if (!entered && !stayed && isConnected(element)) {
      throw step.refusal('element_unstable', element, 'keeps moving from under the pointer');
    }
  });
  await step.settle();
}
