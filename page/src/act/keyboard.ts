// Focus and press.
import type { FocusAction, PressAction, Target } from '@dsh-bridge/protocol';
import { documentOf, matches } from '../see/dom.ts';
import { activeElement, containsFlat } from '../see/tree.ts';
import { nextFrame } from '../wait/clock.ts';
import { controlIn, takesText } from './fields.ts';
import { moveFocusTo } from './focus.ts';
import { guardKeys } from './guard.ts';
import { chord } from './keys.ts';
import { fieldSpot } from './ready.ts';
import type { Step } from './step.ts';

const SCROLLING_KEYS = /^(Page|Arrow|Home$|End$| $)/;

export function isFocusable(element: Element): boolean {
  return (element as HTMLElement).tabIndex >= 0 || matches(element, '[tabindex],body') || takesText(element);
}

export function focusedElement(step: Step): Element {
  const doc = step.sight.window.document;
  return activeElement(doc) ?? doc.documentElement;
}

/** Gives what then has the focus: the element, or the part of it to which it passes the focus on. */
export function takeFocus(step: Step, element: Element): Element {
  const doc = documentOf(element);
  const isPage = element === doc.body && !takesText(element);
  if (isPage) moveFocusTo(undefined);
  if (doc !== step.sight.window.document || !doc.hasFocus()) doc.defaultView?.focus();
  moveFocusTo(element);
  const focused = activeElement(doc);
  if (focused && containsFlat(element, focused)) return focused;
  const holder = focused && focused !== doc.body ? `; ${step.sight.label(focused)} has it` : '';
  throw step.refusal(
    'input_not_applied',
    element,
    `did not take the focus${holder}`,
    'Click it, or close what holds the focus.',
  );
}

/** Delivers keys, and fails if they did not arrive at `focused`. */
export async function sendKeys(step: Step, focused: Element, deliver: () => Promise<void>): Promise<void> {
  const verdict = await guardKeys(step, focused, deliver);
  if (verdict === 'hit' || (verdict === 'lost' && matches(focused, 'iframe,embed,object'))) return;
  const problem = verdict === 'lost' ? 'never got the keys' : 'lost the focus, so the keys were held back';
  throw step.refusal('input_not_applied', focused, problem, 'Observe the page, then try again.');
}

function focusable(step: Step, target: Target): Promise<Element> {
  return step.whenReady(async () => {
    const found = step.locate(target);
    const element = controlIn(found, (node) => isFocusable(node) && (node === found || !matches(node, 'body')));
    if (!element)
      throw step.refusal('input_not_applied', found, 'can not take the focus', 'Target a control, or use `click`.');
    if (!matches(element, 'body')) await step.input.reach(fieldSpot(step, element));
    return element;
  });
}

export async function focus(step: Step, action: FocusAction): Promise<void> {
  const element = await focusable(step, action.target);
  step.begin(element);
  takeFocus(step, element);
  await step.settle();
}

export async function press(step: Step, action: PressAction): Promise<void> {
  const stroke = chord(action.key);
  const element = action.target ? await focusable(step, action.target) : focusedElement(step);
  const work = step.begin(action.target || !matches(element, 'body,html') ? element : undefined);
  const focused = action.target ? takeFocus(step, element) : element;
  let handled: Event | undefined;
  const onKey = (event: Event): void => void (handled = event);
  focused.addEventListener('keydown', onKey, true);
  await sendKeys(step, focused, () => step.input.press([stroke])).finally(() =>
    focused.removeEventListener('keydown', onKey, true),
  );
  if (SCROLLING_KEYS.test(stroke.key) && !handled?.defaultPrevented) {
    // An editor hears of a moved caret in a later task; anywhere else these keys scroll, smoothly.
    if (takesText(focused) || matches(focused, 'input,select,button')) await nextFrame();
    else work.expectScroll();
  }
  await step.settle();
}
