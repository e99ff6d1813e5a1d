// What the worker and our code in the page say to each other. Each message is one JSON string.
import type { Point } from '@dsh-bridge/page/src/act/input.ts';
import type { Box } from '@dsh-bridge/page/src/act/geometry.ts';
import type { Keystroke } from '@dsh-bridge/page/src/act/keys.ts';
import type {
  ActOperation,
  ActOutcome,
  BridgeError,
  ElementDetail,
  MouseButton,
  Operation,
  Outcome,
  PageNode,
  PageState,
  SnapshotOperation,
  SnapshotOutcome,
  Target,
} from '@dsh-bridge/protocol';

/** Globals of our isolated world, which the page's scripts can't see. */
export const ENTRY = 'dshBridgeEntry';
export const BINDING = 'dshBridgeBinding';
export const PROBE_CHANNEL = 'dshBridgeProbeChannel';
/** The work probe's name in stacks, where it is left out. */
export const PROBE_URL = 'dsh-bridge-probe';

export interface View {
  width: number;
  height: number;
  scroll: Point;
  pixelRatio: number;
  document: { width: number; height: number };
}

/** What a screenshot must hide in one engine's viewport, and the frames there that have engines of their own. */
export interface Covers {
  boxes: Box[];
  frames: { handle: string; box: Box }[];
  view: View;
}

export interface Acted {
  outcome: ActOutcome;
  view?: SnapshotOutcome | undefined;
}

/** The worker's questions. */
export interface PageMethods {
  run(operation: Operation): Outcome;
  /**
   * Runs the first action and as many of the others as it safely can, and gives the outcome of the last that ran. After
   * all of them it takes the view, and keeps what changed until `Question.changesAreTold`.
   */
  act(batch: [ActOperation, ...ActOperation[]], view: SnapshotOperation | null): Acted;
  /** The view, once the document has loaded and has nothing more to do. */
  firstView(operation: SnapshotOperation): SnapshotOutcome;
  pick(): ElementDetail;
  /** Lets the page run until it is idle, and with `frame` first draw a frame. */
  rest(frame: boolean): null;
  mask(texts: string[]): string[];
  /** The handles of the frames that this engine can't enter. */
  frames(): string[];
  focusedFrame(): string | null;
  match(target: Target): { rank: number; nodes: PageNode[] };
  /** Carries a point out of a frame. With `hit`, the frame must be uncovered there, and is scrolled to. */
  liftPoint(handle: string, point: Point, hit: boolean): Point;
  liftBoxes(handle: string, boxes: Box[]): Box[];
  covers(): Covers;
  reveal(target: Target): Box;
}

export interface Question {
  call: number;
  method: keyof PageMethods;
  given: unknown[];
  /** The last view went to the host, with what had changed. */
  changesAreTold?: boolean | undefined;
}

export interface Failed {
  error: BridgeError;
  nodes: PageNode[];
}

export interface Reply {
  engine: string;
  /** Not masked: it is for the origin rules, and goes no further. */
  address: string;
  page: PageState;
  value?: unknown;
  failed?: Failed;
  /** The answer stands only if the debugger finds nothing that the page could not see. */
  needs?: Search | undefined;
}

export interface Search {
  /** Among the page's suspects. */
  closedRoots: boolean;
  /** `later` is for the sake of the next answer. */
  listeners?: 'now' | 'later' | undefined;
}

export type InputRequest =
  | { kind: 'click'; point: Point; button: MouseButton; count: number }
  | { kind: 'reach' | 'move' | 'hold' | 'release'; point: Point }
  | { kind: 'wheel'; point: Point; delta: Point }
  | { kind: 'press'; strokes: Keystroke[] }
  | { kind: 'insertText'; text: string };

/** The page's requests, made while it answers a question. */
export type Request =
  | InputRequest
  /** Input is about to be delivered. It needs no answer. */
  | { kind: 'begin'; element: PageNode | undefined }
  /** It did not reach the target after all. Nor does this need an answer. */
  | { kind: 'miss' }
  /** An action of a batch has ended, and the next begins. Nor does this. */
  | { kind: 'done'; outcome: ActOutcome }
  /** The reply is going to need this search, which can be on its way meanwhile. Nor does this. */
  | { kind: 'search'; search: Search }
  | { kind: 'closedRoots' }
  | { kind: 'fileChooser' };

export type Finding = 'closedRoots' | 'listeners' | 'fileChooser';

export interface Asking {
  call: number;
  ticket: number;
  request: Request;
  /** The page watches for the input, and needs an answer only if it does not see it arrive. */
  isWatched?: boolean;
}

/** The worker reaches these by evaluating `ENTRY.name(…)`. */
export interface Entry {
  /** Takes a `Question` as JSON. */
  ask(question: string): Promise<string>;
  answer(ticket: number, failed?: Failed): void;
  cancel(call: number): void;
  /** Lets a batch go no further than the action that it is at. */
  halt(call: number): void;
  /** Takes all that is ours out of the page. */
  leave(): void;
  element(handle: string): Element;
  /** The elements that may have a closed shadow root. */
  suspects(): Element[];
  /** The elements whose listeners tell nothing, unless there are more than `most`. */
  selfEvident(most: number): Element[];
  /** Takes nodes that the debugger found. True if a read would now list the page differently. */
  adopt(finding: Finding, nodes: Node[]): boolean;
}
