// The plugin's client half: the button above the composer, and the `@` sources.
import { Chips } from './chips.ts';
import { createDock } from './dock.ts';
import type { Context } from './dsh.ts';
import { Embedder } from './embedder.ts';
import { DICTIONARIES, NAMESPACE, type Translate } from './messages.ts';
import { browserTabs, devPages } from './pages.ts';

const DOCK = 'conversation.input.dock';
/** After DSH's own todo list, goal and queue, so nearest to the composer. */
const DOCK_ORDER = 30;

export const inject = ['slots', 'sessions', 'conversation', 'inputTriggers', 'locale'];

export function apply(ctx: Context): void {
  const unloaded = new AbortController();
  ctx.effect(() => () => unloaded.abort());
  ctx.effect(() => ctx.locale.register(NAMESPACE, DICTIONARIES));

  const t: Translate = ctx.locale.bind(NAMESPACE);
  const embedder = new Embedder(unloaded.signal);
  const chips = new Chips(t);
  const tabs = browserTabs(embedder, t);
  const pages = devPages(embedder, t);

  ctx.effect(() => ctx.inputTriggers.registerSource(chips.source(tabs, -20)));
  ctx.effect(() => ctx.inputTriggers.registerSource(chips.source(pages, -19)));

  const Dock = createDock({ ctx, t, embedder, chips, tabs, pages });
  ctx.slots.inject(DOCK, () =>
    ctx.slots.register({ name: DOCK, id: NAMESPACE, order: DOCK_ORDER, locale: NAMESPACE }, Dock),
  );
}
