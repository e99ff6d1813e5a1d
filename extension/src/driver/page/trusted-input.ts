// Input that the worker delivers through the debugger.
import type { Input, Point, Spot } from '@dsh-bridge/page/src/act/input.ts';
import type { Keystroke } from '@dsh-bridge/page/src/act/keys.ts';
import { windowOf } from '@dsh-bridge/page/src/see/dom.ts';
import { activeElement } from '@dsh-bridge/page/src/see/tree.ts';
import { nextTask } from '@dsh-bridge/page/src/wait/clock.ts';
import { OWN_UI_TAG, type MouseButton } from '@dsh-bridge/protocol';
import type { Request } from '../messages.ts';

/** Ends when the worker has answered, or else when `arrival` does. */
export type AskWorker = (request: Request, arrival?: Promise<void>) => Promise<void>;

/** The event with which an input ends, and how often it comes. */
interface Ending {
  at: Element | null;
  type: string;
  count: number;
}

export class TrustedInput implements Input {
  readonly synthetic = false;
  private readonly request: AskWorker;
  private readonly takeFileInput: () => HTMLInputElement | undefined;

  constructor(request: AskWorker, takeFileInput: () => HTMLInputElement | undefined) {
    this.request = request;
    this.takeFileInput = takeFileInput;
  }

  async reach({ point }: Spot): Promise<void> {
    if (window !== top) await this.request({ kind: 'reach', point });
  }

  click({ point, hit }: Spot, button: MouseButton, count: number): Promise<void> {
    return this.point({ kind: 'click', point, button, count }, { at: hit, type: 'pointerup', count });
  }

  move({ point }: Spot): Promise<void> {
    return this.point({ kind: 'move', point });
  }

  hold({ point }: Spot): Promise<void> {
    return this.point({ kind: 'hold', point });
  }

  release({ point }: Spot): Promise<void> {
    return this.point({ kind: 'release', point });
  }

  wheel({ point }: Spot, delta: Point): Promise<void> {
    return this.point({ kind: 'wheel', point, delta });
  }

  press(strokes: Keystroke[]): Promise<void> {
    return this.request({ kind: 'press', strokes });
  }

  insertText(text: string): Promise<void> {
    return this.deliver({ kind: 'insertText', text }, { at: activeElement(document), type: 'beforeinput', count: 1 });
  }

  async catchFileChooser(open: () => Promise<void>): Promise<HTMLInputElement | undefined> {
    await open();
    await this.request({ kind: 'fileChooser' });
    return this.takeFileInput();
  }

  /** Our own panel in a dev page lets the pointer through while it has this attribute. */
  private async point(request: Request, ending?: Ending): Promise<void> {
    const panels = [...document.getElementsByTagName(OWN_UI_TAG)];
    for (const panel of panels) panel.setAttribute('data-yield', '');
    try {
      await (ending ? this.deliver(request, ending) : this.request(request));
    } finally {
      for (const panel of panels) panel.removeAttribute('data-yield');
    }
  }

  /** The page sees its input end a round trip before the worker could say so. The rest comes in that event's task. */
  private async deliver(request: Request, { at, type, count }: Ending): Promise<void> {
    const view = at ? windowOf(at) : window;
    let left = count;
    let arrive: (turn: Promise<void>) => void;
    const arrival = new Promise<void>((resolve) => (arrive = resolve));
    const onEvent = (event: Event): void => {
      if (event.isTrusted && --left === 0) arrive(nextTask());
    };
    view.addEventListener(type, onEvent, true);
    try {
      await this.request(request, arrival);
    } finally {
      EventTarget.prototype.removeEventListener.call(view, type, onEvent, true);
    }
  }
}
