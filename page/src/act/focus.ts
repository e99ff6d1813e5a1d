// Moves the focus. A window that is not the person's current one moves it silently, and pages validate and open on
// those events, so they are sent here.
import { documentOf, realmOf } from '../see/dom.ts';
import { activeElement } from '../see/tree.ts';

/** The element that was last told here that it has the focus. */
let told: WeakRef<Element> | undefined;

function tell(element: Element | null, types: [string, string], relatedTarget: Element | null): void {
  if (!element || element === documentOf(element).body) return;
  const { FocusEvent } = realmOf(element);
  types.forEach((type, index) =>
    element.dispatchEvent(new FocusEvent(type, { bubbles: index > 0, composed: true, relatedTarget })),
  );
}

/** With no element, it takes the focus from whatever has it. */
export function moveFocusTo(element: Element | undefined, options: FocusOptions = { preventScroll: true }): void {
  const before = activeElement(document);
  const wasSilent = !document.hasFocus();
  if (element) (element as HTMLElement).focus(options);
  else (before as HTMLElement | null)?.blur();
  if (!wasSilent || document.hasFocus()) return void (told = undefined);
  const after = activeElement(document);
  const isNews = after !== before || after !== told?.deref();
  told = after ? new WeakRef(after) : undefined;
  if (after !== before) tell(before, ['blur', 'focusout'], after);
  if (isNews) tell(after, ['focus', 'focusin'], after === before ? null : before);
}
