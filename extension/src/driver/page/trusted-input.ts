// Input that the worker delivers through the debugger.
import type { Input, Point, Spot } from '@dsh-bridge/page/src/act/input.ts';
import type { Keystroke } from '@dsh-bridge/page/src/act/keys.ts';
import { OWN_UI_TAG, type MouseButton } from '@dsh-bridge/protocol';
import type { Request } from '../messages.ts';

export class TrustedInput implements Input {
  readonly synthetic = false;
  private readonly request: (request: Request) => Promise<void>;
  private readonly takeFileInput: () => HTMLInputElement | undefined;

  constructor(request: (request: Request) => Promise<void>, takeFileInput: () => HTMLInputElement | undefined) {
    this.request = request;
    this.takeFileInput = takeFileInput;
  }

  async reach({ point }: Spot): Promise<void> {
    if (window !== top) await this.request({ kind: 'reach', point });
  }

  click({ point }: Spot, button: MouseButton, count: number): Promise<void> {
    return this.point({ kind: 'click', point, button, count });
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
    return this.request({ kind: 'insertText', text });
  }

  async catchFileChooser(open: () => Promise<void>): Promise<HTMLInputElement | undefined> {
    await open();
    await this.request({ kind: 'fileChooser' });
    return this.takeFileInput();
  }

  /** Our own panel in a dev page lets the pointer through while it has this attribute. */
  private async point(request: Request): Promise<void> {
    const panels = [...document.getElementsByTagName(OWN_UI_TAG)];
    for (const panel of panels) panel.setAttribute('data-yield', '');
    try {
      await this.request(request);
    } finally {
      for (const panel of panels) panel.removeAttribute('data-yield');
    }
  }
}
