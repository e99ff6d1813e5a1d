// A page could slide a forbidden frame under the pointer, or hand it the focus, after the engine has aimed. So while
// input is being delivered, such a frame is made to drop all input.
import type { Session } from './session.ts';

const SHIELD_MS = 1500;

/** Sent as source text. It ends by itself, so nothing stays if the debugger goes. */
function dropInput(ms: number): void {
  const types =
    'pointerdown pointerup mousedown mouseup click auxclick dblclick drop keydown keypress keyup beforeinput';
  const signal = AbortSignal.timeout(ms);
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of types.split(' ')) addEventListener(type, drop, { capture: true, signal });
}

export async function shieldForbiddenFrames({ worlds, cdp, options }: Session): Promise<void> {
  const forbidden = worlds.withOrigin((origin) => origin.startsWith('http') && options.isForbidden(origin));
  const expression = `(${dropInput})(${SHIELD_MS})`;
  await Promise.allSettled(
    forbidden.map(({ uniqueId, session }) =>
      cdp.send('Runtime.evaluate', { expression, uniqueContextId: uniqueId }, session),
    ),
  );
}
