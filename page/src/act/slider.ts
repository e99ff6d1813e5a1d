// Fill, for a slider or spin button that the page draws. It has no value to set, so it is stepped there by its keys.
import { quote } from '../errors.ts';
import { attr, matches } from '../see/dom.ts';
import { nextFrame } from '../wait/clock.ts';
import { sendKeys, takeFocus } from './keyboard.ts';
import { chord } from './keys.ts';
import type { Step } from './step.ts';

const MAX_STEPS = 1000;

export function isDrawnSlider(element: Element): boolean {
  return matches(element, ':is([role=slider],[role=spinbutton])[aria-valuenow]:not(input,[contenteditable])');
}

export async function slideTo(step: Step, slider: Element, value: string): Promise<void> {
  const numberIn = (name: string): number => parseFloat(attr(slider, name) ?? '');
  const wanted = value.trim() === '' ? NaN : Number(value);
  if (Number.isNaN(wanted) || wanted < numberIn('aria-valuemin') || wanted > numberIn('aria-valuemax')) {
    const range = `${attr(slider, 'aria-valuemin') ?? 'any number'} to ${attr(slider, 'aria-valuemax') ?? 'any number'}`;
    throw step.refusal('invalid_value', slider, `goes from ${quote(range)}, so it can not be ${quote(value)}`);
  }
  const direction = (): number => Math.sign(wanted - numberIn('aria-valuenow'));
  const towards = direction();
  const isFlat = matches(slider, '[role=slider]:not([aria-orientation=vertical])');
  const keys = isFlat ? ['ArrowLeft', 'ArrowRight'] : ['ArrowDown', 'ArrowUp'];
  const stroke = chord(keys[towards > 0 ? 1 : 0] ?? '');
  step.begin(slider);
  const focused = takeFocus(step, slider);
  for (let steps = 0; towards !== 0 && direction() === towards && steps < MAX_STEPS; steps++) {
    const before = numberIn('aria-valuenow');
    await sendKeys(step, focused, () => step.input.press([stroke]));
    if (numberIn('aria-valuenow') === before) await nextFrame();
    if (Math.sign(numberIn('aria-valuenow') - before) !== towards) break;
  }
  await step.settle();
  if (direction() !== 0) {
    throw step.refusal(
      'input_not_applied',
      slider,
      `stopped at ${numberIn('aria-valuenow')}`,
      'Use a value on its steps.',
    );
  }
}
