// Input made by script, for a provider that lives in the page. It also does what the browser would do by default.
import type { MouseButton } from '@dsh-bridge/protocol';
import { documentOf, isConnected, matches, realmOf } from '../see/dom.ts';
import { activeElement, containsFlat } from '../see/tree.ts';
import { nextTask } from '../wait/clock.ts';
import { moveFocusTo } from './focus.ts';
import { lineage } from './geometry.ts';
import type { Input, Point, Spot } from './input.ts';
import { isFocusable } from './keyboard.ts';
import type { Keystroke } from './keys.ts';
import { edit, pressKey } from './synthetic-keys.ts';

const BUTTONS = {
  left: { button: 0, buttons: 1 },
  middle: { button: 1, buttons: 4 },
  right: { button: 2, buttons: 2 },
};
const NO_BUTTON = { button: 0, buttons: 0 };

/** Gives false if the page prevented the default. */
function fire(
  target: Element,
  type: string,
  { local }: Spot,
  more: PointerEventInit & DragEventInit & WheelEventInit = {},
): boolean {
  const view = realmOf(target);
  const travels = !/^(mouse|pointer)(enter|leave)$/.test(type);
  const init = {
    bubbles: travels,
    cancelable: travels,
    composed: travels,
    view,
    clientX: local.x,
    clientY: local.y,
    screenX: local.x,
    screenY: local.y,
    pointerId: 1,
    pointerType: 'mouse',
    isPrimary: true,
    pressure: more.buttons ? 0.5 : 0,
    ...more,
  };
  if (/^(drag|drop)/.test(type)) return target.dispatchEvent(new view.DragEvent(type, init));
  if (type === 'wheel') return target.dispatchEvent(new view.WheelEvent(type, init));
  const Kind = /^(mouse|dbl)/.test(type) ? view.MouseEvent : view.PointerEvent;
  return target.dispatchEvent(new Kind(type, init));
}

interface NativeDrag {
  source: Element;
  dataTransfer: DataTransfer;
  over?: Element;
  accepted: boolean;
}

export class SyntheticInput implements Input {
  readonly synthetic = true;
  private readonly top: Window;
  private hovered: WeakRef<Element> | undefined;
  private held: { spot: Spot; mayDrag: boolean } | undefined;
  private drag: NativeDrag | undefined;

  constructor(top: Window) {
    this.top = top;
  }

  async reach(): Promise<void> {}

  async click(spot: Spot, name: MouseButton, count: number): Promise<void> {
    await this.move(spot);
    const { button, buttons } = BUTTONS[name];
    for (let detail = 1; detail <= count; detail++) {
      this.down(spot, { button, buttons, detail });
      if (name === 'right') fire(spot.hit, 'contextmenu', spot, { button, buttons });
      // Frameworks render in a microtask, which would run between real events.
      await Promise.resolve();
      const released = { button, buttons: 0, detail };
      fire(spot.hit, 'pointerup', spot, released);
      fire(spot.hit, 'mouseup', spot, released);
      fire(spot.hit, name === 'left' ? 'click' : 'auxclick', spot, released);
      if (detail === 2 && name === 'left') fire(spot.hit, 'dblclick', spot, released);
      await Promise.resolve();
    }
  }

  async move(spot: Spot): Promise<void> {
    if (this.held?.mayDrag) this.startDrag(this.held.spot);
    if (this.drag) return this.dragOver(this.drag, spot);
    const state = this.held ? BUTTONS.left : NO_BUTTON;
    const previous = this.hovered?.deref();
    const left = previous && isConnected(previous) ? previous : undefined;
    this.hovered = new WeakRef(spot.hit);
    for (const kind of left === spot.hit ? [] : ['pointer', 'mouse']) {
      if (left) fire(left, `${kind}out`, spot, { ...state, relatedTarget: spot.hit });
      for (const node of left ? lineage(left) : []) {
        if (!containsFlat(node, spot.hit)) fire(node, `${kind}leave`, spot, { ...state, relatedTarget: spot.hit });
      }
      fire(spot.hit, `${kind}over`, spot, { ...state, relatedTarget: left ?? null });
      for (const node of [...lineage(spot.hit)].reverse()) {
        if (!left || !containsFlat(node, left)) fire(node, `${kind}enter`, spot, state);
      }
    }
    fire(spot.hit, 'pointermove', spot, { ...state, button: -1 });
    fire(spot.hit, 'mousemove', spot, state);
  }

  async hold(spot: Spot): Promise<void> {
    await this.move(spot);
    this.held = { spot, mayDrag: this.down(spot, { ...BUTTONS.left, detail: 1 }) };
  }

  async release(spot: Spot): Promise<void> {
    const { drag } = this;
    this.held = this.drag = undefined;
    if (drag) {
      const { dataTransfer } = drag;
      if (drag.over) fire(drag.over, drag.accepted ? 'drop' : 'dragleave', spot, { dataTransfer });
      fire(drag.source, 'dragend', spot, { dataTransfer });
    } else {
      fire(spot.hit, 'pointerup', spot, NO_BUTTON);
      fire(spot.hit, 'mouseup', spot, NO_BUTTON);
    }
  }

  async wheel(spot: Spot, delta: Point): Promise<void> {
    fire(spot.hit, 'wheel', spot, { deltaX: delta.x, deltaY: delta.y });
  }

  async press(strokes: Keystroke[]): Promise<void> {
    for (const stroke of strokes) {
      pressKey(() => this.focused(), stroke);
      await nextTask();
    }
  }

  async insertText(text: string): Promise<void> {
    edit(this.focused(), 'insertText', text);
  }

  async catchFileChooser(open: () => Promise<void>): Promise<HTMLInputElement | undefined> {
    let caught: HTMLInputElement | undefined;
    const onClick = (event: Event): void => {
      const target = event.composedPath()[0] as HTMLInputElement;
      if (target.type !== 'file') return;
      event.preventDefault();
      caught = target;
    };
    this.top.addEventListener('click', onClick, true);
    await open().finally(() => this.top.removeEventListener('click', onClick, true));
    return caught;
  }

  private focused(): Element {
    return activeElement(this.top.document) ?? this.top.document.documentElement;
  }

  private down(spot: Spot, state: PointerEventInit): boolean {
    const doc = documentOf(spot.hit);
    const allowed = !fire(spot.hit, 'pointerdown', spot, state) || fire(spot.hit, 'mousedown', spot, state);
    if (!allowed) return false;
    moveFocusTo([...lineage(spot.hit)].find((node) => node !== doc.body && isFocusable(node)));
    return true;
  }

  private startDrag(spot: Spot): void {
    this.held = { spot, mayDrag: false };
    const source = [...lineage(spot.hit)].find((node) =>
      matches(node, '[draggable=true],a[href]:not([draggable]),img:not([draggable])'),
    );
    const dataTransfer = new DataTransfer();
    if (source && fire(source, 'dragstart', spot, { dataTransfer }))
      this.drag = { source, dataTransfer, accepted: false };
  }

  private dragOver(drag: NativeDrag, spot: Spot): void {
    const { dataTransfer } = drag;
    fire(drag.source, 'drag', spot, { dataTransfer });
    if (drag.over !== spot.hit) {
      fire(spot.hit, 'dragenter', spot, { dataTransfer, relatedTarget: drag.over ?? null });
      if (drag.over) fire(drag.over, 'dragleave', spot, { dataTransfer, relatedTarget: spot.hit });
      drag.over = spot.hit;
    }
    drag.accepted = !fire(spot.hit, 'dragover', spot, { dataTransfer });
  }
}
