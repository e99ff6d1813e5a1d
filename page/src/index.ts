import type { ElementDetail, Operation, Outcome, PageState } from '@dsh-bridge/protocol';
import { EngineError } from './errors.ts';
import { clip, maskText, maskUrl } from './secrets/mask.ts';
import { titleOf } from './see/dom.ts';
import { inspect } from './see/inspect.ts';
import { pickElement } from './see/picker.ts';
import { Sight } from './see/sight.ts';
import { Snapshots } from './see/snapshot.ts';
import { type Reach, setReach } from './see/tree.ts';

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
}

export interface Engine {
  readonly sight: Sight;
  /** Fails with an `EngineError`. */
  run(operation: Operation, signal: AbortSignal): Promise<Outcome>;
  state(): PageState;
  /** After a hot update: every handle goes stale, and `document` changes. */
  invalidate(): void;
  /** Waits for the person to click an element. */
  pick(signal: AbortSignal): Promise<ElementDetail>;
}

/** Makes the engine of a window. There is one in each realm. */
export function createEngine(options: EngineOptions = {}): Engine {
  setReach(options);
  const view = options.window ?? window;
  const sight = new Sight(view, options.hasListener ?? ((element) => Boolean((element as HTMLElement).onclick)));
  const snapshots = new Snapshots(sight);
  let updates = 0;

  return {
    sight,

    async run(operation, signal) {
      if (signal?.aborted) throw new EngineError('cancelled', 'The call was cancelled.');
      sight.rememberSecrets();
      switch (operation.kind) {
        case 'snapshot':
          return snapshots.take(operation);
        case 'inspect':
          return { kind: 'inspect', element: inspect(sight, sight.locate(operation.target), operation.properties) };
        default:
          throw new EngineError('unsupported_operation', `The page engine does not run ${operation.kind}.`);
      }
    },

    state() {
      sight.rememberSecrets();
      return {
        document: `${sight.id}-d${updates}`,
        title: clip(maskText(titleOf(view.document)), TITLE_CHARS),
        url: clip(maskUrl(view.location.href), URL_CHARS),
        loading: view.document.readyState !== 'complete',
      };
    },

    invalidate() {
      updates++;
      sight.handles.clear();
      snapshots.clear();
    },

    async pick(signal) {
      return inspect(sight, await pickElement(view, signal));
    },
  };
}
