// Select, in a native list or in one that the page draws.
import type { SelectAction } from '@dsh-bridge/protocol';
import { EngineError, quote } from '../errors.ts';
import { attr, isConnected, matches, queryAll } from '../see/dom.ts';
import { nameOf } from '../see/names.ts';
import { roleOf } from '../see/roles.ts';
import { containsFlat } from '../see/tree.ts';
import { isVisible } from '../see/visibility.ts';
import { announceChange, controlIn, isTextControl } from './fields.ts';
import { moveFocusTo } from './focus.ts';
import { chord } from './keys.ts';
import { clickOn, enabledSpot } from './pointer.ts';
import { fieldSpot } from './ready.ts';
import type { Step } from './step.ts';

const LISTED_OPTIONS = 20;

function tidy(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The options that a word means: by value or label, and failing that in any letter case. */
function meaning<T>(
  word: string,
  options: T[],
  valueOf: (option: T) => string | null,
  labelOf: (option: T) => string,
): T[] {
  const tests = [
    (option: T) => valueOf(option) === word,
    (option: T) => tidy(labelOf(option)) === tidy(word),
    (option: T) => tidy(labelOf(option)).toLowerCase() === tidy(word).toLowerCase(),
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
}

function noSuchOption(step: Step, list: Element, word: string, labels: string[]): string {
  const more = labels.length > LISTED_OPTIONS ? ` and ${labels.length - LISTED_OPTIONS} more` : '';
  const known = labels.slice(0, LISTED_OPTIONS).map((label) => quote(tidy(label).slice(0, 80)));
  return `${step.sight.label(list)} has no option ${quote(word)}; it has ${known.join(', ') || 'none'}${more}.`;
}

/** Options often arrive late, so a missing one is waited for like a missing element, and only then called invalid. */
async function withOptions<T>(attempt: () => Promise<T>, missing: () => boolean): Promise<T> {
  try {
    return await attempt();
  } catch (thrown) {
    if (!(thrown instanceof EngineError) || !missing()) throw thrown;
    throw new EngineError('invalid_value', thrown.error.message, { hint: 'Choose one of its options.' });
  }
}

export async function select(step: Step, action: SelectAction): Promise<void> {
  const words = action.values ?? (action.value === undefined ? [] : [action.value]);
  const find = (): Element => {
    const found = step.locate(action.target);
    const list =
      controlIn(found, (node) => matches(node, 'select')) ??
      controlIn(found, (node) => /^(combobox|listbox)$/.test(roleOf(node)) || matches(node, '[aria-haspopup=listbox]'));
    if (!list)
      throw step.refusal('invalid_value', found, 'is not a list of options', 'Click it, then click the option.');
    return list;
  };
  let missing = false;
  const { list, options } = await withOptions(
    () =>
      step.whenReady(async () => {
        missing = false;
        const list = find();
        if (!matches(list, 'select')) return { list };
        await step.input.reach(fieldSpot(step, list));
        const all = [...(list as HTMLSelectElement).options];
        const options = words.map((word) => {
          const found = meaning(
            word,
            all,
            (option) => option.value,
            (option) => option.label,
          );
          if (new Set(found.map((option) => option.value)).size > 1) {
            const values = found.map((option) => quote(option.value)).join(', ');
            throw step.refusal(
              'ambiguous_target',
              list,
              `has several options ${quote(word)}`,
              `Use a value: ${values}.`,
            );
          }
          if (found[0]) return found[0];
          missing = true;
          throw new EngineError(
            'element_not_found',
            noSuchOption(
              step,
              list,
              word,
              all.map((option) => option.label),
            ),
          );
        });
        return { list, options };
      }),
    () => missing,
  );
  if (options) return chooseOptions(step, list as HTMLSelectElement, options);
  if (words.length === 0) throw step.refusal('invalid_value', list, 'needs an option to choose');
  const described = step.sight.describe(list);
  for (const word of words) await chooseDrawn(step, list, word);
  step.described = described;
}

export async function chooseOptions(step: Step, list: HTMLSelectElement, wanted: HTMLOptionElement[]): Promise<void> {
  if (!list.multiple && wanted.length !== 1) throw step.refusal('invalid_value', list, 'takes exactly one option');
  const disabled = wanted.find((option) => matches(option, ':disabled') || list.disabled);
  if (disabled) throw step.refusal('element_disabled', disabled, 'is disabled');
  const chosenIn = ({ selectedOptions }: HTMLSelectElement): string =>
    JSON.stringify([...selectedOptions].map((option) => option.value));
  step.begin(list);
  moveFocusTo(list);
  if (list.multiple) for (const option of list.options) option.selected = wanted.includes(option);
  else list.selectedIndex = wanted[0]?.index ?? -1;
  const expected = chosenIn(list);
  announceChange(list);
  await step.settle();
  const kept = step.successorOf(list, true);
  if (chosenIn(kept) !== expected && isConnected(kept)) {
    const labels = [...kept.selectedOptions].map((option) => quote(option.label)).join(', ') || 'nothing';
    throw step.refusal('input_not_applied', list, `went back to ${labels}`, 'Observe the page to see why.');
  }
}

function controlledBy(step: Step, list: Element): Element[] {
  const ids = `${attr(list, 'aria-controls') ?? ''} ${attr(list, 'aria-owns') ?? ''}`.split(' ').filter(Boolean);
  return ids.flatMap((id) => step.sight.select(`#${CSS.escape(id)}`));
}

/** Some kits keep an unseen listbox for screen readers, and draw plain rows beside it. */
function rowsBeside(step: Step, list: Element, word: string): Element[] {
  const popups = [...new Set(controlledBy(step, list))]
    .flatMap((listbox) => listbox.parentElement ?? [])
    .filter((popup) => !containsFlat(popup, list));
  const rows = popups.flatMap((popup) => [...queryAll(popup, ':not(:has(*),[role=option])')]).filter(isVisible);
  return meaning(
    word,
    rows,
    () => null,
    (row) => row.textContent ?? '',
  );
}

function shownOptions(step: Step, list: Element): Element[] {
  const all = step.sight.select('[role=option]').filter(isVisible);
  const owners = [list, ...controlledBy(step, list)];
  const owned = all.filter((option) => owners.some((owner) => containsFlat(owner, option)));
  const isOpen = attr(list, 'aria-expanded') !== 'false' && roleOf(list) !== 'listbox';
  return owned.length > 0 || !isOpen ? owned : all;
}

async function chooseDrawn(step: Step, list: Element, word: string): Promise<void> {
  const valueOf = (option: Element): string | null => attr(option, 'data-value') ?? attr(option, 'value');
  const matching = (): Element[] => {
    const options = meaning(word, shownOptions(step, list), valueOf, nameOf);
    return options.length > 0 ? options : rowsBeside(step, list, word);
  };
  if (roleOf(list) !== 'listbox' && attr(list, 'aria-expanded') !== 'true') {
    await clickOn(step, () => list, { spotOf: isTextControl(list) ? fieldSpot : enabledSpot });
    await step.settle();
  }
  const unfiltered = shownOptions(step, list).map((option) => nameOf(option));
  if (matching().length === 0 && isTextControl(list) && !list.readOnly && matches(list, ':focus')) {
    step.begin(list);
    list.select();
    await step.input.insertText(word);
    await step.settle();
    if (attr(list, 'aria-expanded') === 'false') await step.input.press([chord('ArrowDown')]);
  }
  let missing = false;
  const find = (): Element => {
    const found = matching();
    missing = found.length === 0;
    if (found.length > 1) {
      const nodes = found.slice(0, LISTED_OPTIONS).map((option) => step.sight.describe(option));
      throw new EngineError('ambiguous_target', `Several options are named ${quote(word)}.`, { nodes });
    }
    if (found[0]) return found[0];
    const labels = shownOptions(step, list).map((option) => nameOf(option));
    throw new EngineError('element_not_found', noSuchOption(step, list, word, labels.length > 0 ? labels : unfiltered));
  };
  const option = await withOptions(
    () => step.whenReady(find),
    () => missing,
  );
  // In a list that takes several, a click on a chosen option would drop it.
  if (attr(option, 'aria-selected') === 'true' && option.closest('[aria-multiselectable=true]')) return;
  await clickOn(step, find);
  await step.settle();
  if (!step.changed) throw step.refusal('input_not_applied', option, 'was clicked, but nothing changed');
}
