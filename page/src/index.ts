import type {
  ElementDetail,
  Operation,
  Outcome,
  PageState,
  SnapshotOperation,
  SnapshotOutcome,
} from '@dsh-bridge/protocol';
import { act, type ActContext } from './act/index.ts';
import { SyntheticInput } from './act/synthetic.ts';
import { EngineError } from './errors.ts';
import { clip, maskText, maskUrl } from './secrets/mask.ts';
import { fromDocument, titleOf } from './see/dom.ts';
import { inspect } from './see/inspect.ts';
import { pickElement } from './see/picker.ts';
import { inOneReading } from './see/reading.ts';
import { extentOf, Sight } from './see/sight.ts';
import { Snapshots } from './see/snapshot.ts';
import { endSurveys } from './see/survey.ts';
import { type Reach, setReach } from './see/tree.ts';
import { wait } from './wait/index.ts';

export { EngineError, quote } from './errors.ts';
export { isSecretField, secretFields } from './secrets/fields.ts';
export { clip, isSecretName, maskText, maskUrl, showValue } from './secrets/index.ts';
export type { Sight };

const TITLE_CHARS = 1000;
const URL_CHARS = 4096;

export interface EngineOptions extends Reach {
  window?: Window;
  /** Whether the page listens for clicks on an element, if the provider can tell. Such an element gets a ref. */
  hasListener?: (element: Element) => boolean;
  /** An action's input is about to reach the page, which may then leave before the action can answer. */
  onInput?: ActContext['onInput'];
}

export interface Engine {
  readonly sight: Sight;
  /** Fails with an `EngineError`. */
  run(operation: Operation, signal: AbortSignal): Promise<Outcome>;
  /** A snapshot that leaves `sight.changes` as they are, for a provider that may have to take it again. */
  peek(operation: SnapshotOperation): SnapshotOutcome;
  state(): PageState;
  /** After a hot update: every handle goes stale, and `document` changes. */
  invalidate(): void;
  /** Stops listening to the page. */
  dispose(): void;
  /** Waits for the person to click an element. */
  pick(signal: AbortSignal): Promise<ElementDetail>;
}

/** Makes the engine of a window. There is one in each realm. */
export function createEngine(options: EngineOptions = {}): Engine {
  setReach(options);
  const view = options.window ?? window;
  const sight = new Sight(
    view,
    options.hasListener ?? ((element) => typeof (element as HTMLElement).onclick === 'function'),
  );
  const snapshots = new Snapshots(sight);
  const input = new SyntheticInput(view);
  let updates = 0;

  const engine: Engine = {
    sight,

    async run(operation, signal) {
      if (signal?.aborted) throw new EngineError('cancelled', 'The call was cancelled.');
      if (operation.kind === 'snapshot') {
        const outcome = engine.peek(operation);
        if (operation.changes) sight.changes.stop();
        return outcome;
      }
      sight.rememberSecrets();
      switch (operation.kind) {
        case 'inspect':
          return inOneReading(
            () => ({ kind: 'inspect', element: inspect(sight, sight.locate(operation.target), operation.properties) }),
            extentOf(operation.target),
          );
        case 'act':
          return act({ sight, input, onInput: options.onInput }, operation, signal);
        case 'wait':
          return wait({ sight, state: engine.state }, operation, signal);
        default:
          throw new EngineError('unsupported_operation', `The page engine does not run ${operation.kind}.`);
      }
    },

    peek(operation) {
      const take = (): SnapshotOutcome => {
        sight.rememberSecrets();
        return snapshots.take(operation);
      };
      return inOneReading(take, operation.scope);
    },

    state() {
      sight.rememberSecrets();
      return {
        document: `${sight.id}-d${updates}`,
        title: clip(maskText(titleOf(view.document)), TITLE_CHARS),
        url: clip(maskUrl(view.location.href), URL_CHARS),
        loading: fromDocument(view.document, 'readyState') !== 'complete',
      };
    },

    invalidate() {
      updates++;
      sight.handles.clear();
      snapshots.clear();
    },

    dispose() {
      sight.changes.stop();
      snapshots.clear();
      endSurveys();
    },

    async pick(signal) {
      return inspect(sight, await pickElement(view, signal));
    },
  };
  return engine;
}
