// How input reaches the page. Actions are written against this, so they are the same for trusted and synthetic input.
import type { MouseButton } from '@dsh-bridge/protocol';
import type { Keystroke } from './keys.ts';

export interface Point {
  x: number;
  y: number;
}

/** A place to put the pointer. */
export interface Spot {
  /** The innermost element there. */
  hit: Element;
  /** In the viewport of the engine's own window. */
  point: Point;
  /** In the viewport of the frame that holds `hit`. */
  local: Point;
}

export interface Input {
  readonly synthetic: boolean;
  /** Throws if the spot can't be reached through the frames around the engine's window. */
  reach(spot: Spot): Promise<void>;
  click(spot: Spot, button: MouseButton, count: number): Promise<void>;
  /** Moving with the button held is a drag, native or not. */
  move(spot: Spot): Promise<void>;
  hold(spot: Spot): Promise<void>;
  release(spot: Spot): Promise<void>;
  wheel(spot: Spot, delta: Point): Promise<void>;
  /** Presses each in turn, on whatever has the focus. */
  press(strokes: Keystroke[]): Promise<void>;
  /** Replaces the selection, as an input method does. */
  insertText(text: string): Promise<void>;
  /** Runs `open`, and gives the input whose file chooser that would have shown. */
  catchFileChooser(open: () => Promise<void>): Promise<HTMLInputElement | undefined>;
}
