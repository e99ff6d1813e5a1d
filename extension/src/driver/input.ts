// Trusted input. The events of one gesture are sent together: a lone mouse move waits for a frame, and a press behind it
// does not.
import type { Point } from '@dsh-bridge/page/src/act/input.ts';
import type { Key, Keystroke } from '@dsh-bridge/page/src/act/keys.ts';
import type { Protocol } from 'devtools-protocol';
import type { Cdp, SessionId } from './cdp.ts';
import type { InputRequest } from './messages.ts';

type MouseEvent = Omit<Protocol.Input.DispatchMouseEventRequest, 'x' | 'y'>;
export type PointerRequest = Extract<InputRequest, { point: Point }>;

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const SHIFT = 8;
const META = 4;
const LEFT_HELD = { button: 'left', buttons: 1, force: 0.5 } as const;
/** On macOS these come from the menu bar, which key events sent to a page never reach. */
const MAC_COMMANDS: Record<string, string> = {
  a: 'selectAll',
  c: 'copy',
  x: 'cut',
  v: 'paste',
  ArrowUp: 'moveToBeginningOfDocument',
  ArrowDown: 'moveToEndOfDocument',
  z: 'undo',
  Z: 'redo',
};

export class InputDevice {
  private readonly cdp: Cdp;
  private isHeld = false;
  /** The browser's own drag would follow the real mouse, so it is taken over. */
  private drag: { data: Protocol.Input.DragData; entered: boolean } | undefined;

  constructor(cdp: Cdp) {
    this.cdp = cdp;
    cdp.on('Input.dragIntercepted', ({ data }) => (this.drag = { data, entered: false }));
  }

  async point(request: PointerRequest, point: Point, session: SessionId): Promise<void> {
    const send = (...events: MouseEvent[]): Promise<unknown> =>
      Promise.all(events.map((event) => this.cdp.send('Input.dispatchMouseEvent', { ...point, ...event }, session)));
    const move = { type: 'mouseMoved' } as const;
    switch (request.kind) {
      case 'click': {
        const { button, count } = request;
        const clicks = Array.from({ length: count }, (_, index): MouseEvent[] => [
          { type: 'mousePressed', button, buttons: BUTTON_BITS[button], force: 0.5, clickCount: index + 1 },
          { type: 'mouseReleased', button, buttons: 0, clickCount: index + 1 },
        ]);
        return void (await send(move, ...clicks.flat()));
      }
      case 'hold':
        this.isHeld = true;
        this.drag = undefined;
        this.cdp.post('Input.setInterceptDrags', { enabled: true }, session);
        return void (await send(move, { type: 'mousePressed', ...LEFT_HELD, clickCount: 1 }));
      case 'move':
        if (this.drag) return this.dragTo('dragOver', point, session);
        return void (await send(this.isHeld ? { ...move, ...LEFT_HELD } : move));
      case 'release':
        this.isHeld = false;
        if (this.drag) await this.dragTo('drop', point, session);
        else await send({ type: 'mouseReleased', button: 'left', buttons: 0, clickCount: 1 });
        this.drag = undefined;
        return this.cdp.post('Input.setInterceptDrags', { enabled: false }, session);
      case 'wheel':
        return void (await send(move, { type: 'mouseWheel', deltaX: request.delta.x, deltaY: request.delta.y }));
      case 'reach':
    }
  }

  async press(stroke: Keystroke): Promise<void> {
    const sent: Promise<unknown>[] = [];
    let modifiers = stroke.shifted ? SHIFT : 0;
    const send = (type: 'keyDown' | 'rawKeyDown' | 'keyUp', { key, code, keyCode }: Key, more = {}): void => {
      const location = key in MODIFIER_BITS ? 1 : 0;
      const event = { type, key, code, windowsVirtualKeyCode: keyCode, modifiers, location, ...more };
      sent.push(this.cdp.send('Input.dispatchKeyEvent', event));
    };
    for (const held of stroke.held) {
      modifiers |= MODIFIER_BITS[held.key] ?? 0;
      send('rawKeyDown', held);
    }
    const { text } = stroke;
    const command = modifiers & META && /Mac/.test(navigator.platform) ? MAC_COMMANDS[stroke.key] : undefined;
    if (text !== undefined && stroke.code !== '') send('keyDown', stroke, { text, unmodifiedText: text });
    else send('rawKeyDown', stroke, command ? { commands: [command] } : {});
    if (text !== undefined && stroke.code === '') {
      // Inserted text takes another road to the page, and could overtake the key.
      await Promise.all(sent);
      await this.insertText(text);
    }
    send('keyUp', stroke);
    for (const held of stroke.held.toReversed()) {
      modifiers &= ~(MODIFIER_BITS[held.key] ?? 0);
      send('keyUp', held);
    }
    await Promise.all(sent);
  }

  async insertText(text: string): Promise<void> {
    await this.cdp.send('Input.insertText', { text });
  }

  private async dragTo(type: 'dragOver' | 'drop', point: Point, session: SessionId): Promise<void> {
    if (!this.drag) return;
    const { data, entered } = this.drag;
    this.drag.entered = true;
    if (!entered) await this.cdp.send('Input.dispatchDragEvent', { type: 'dragEnter', data, ...point }, session);
    await this.cdp.send('Input.dispatchDragEvent', { type, data, ...point }, session);
  }
}
