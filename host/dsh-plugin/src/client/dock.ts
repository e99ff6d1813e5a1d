// The button above the composer that attaches the page beside DSH.
import { createElement, useLayoutEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { referenceTo, type Chips } from './chips.ts';
import type { Context, DockProps } from './dsh.ts';
import type { Embedder } from './embedder.ts';
import type { Translate } from './messages.ts';
import type { PageKind } from './pages.ts';

// The row has the composer card's own width, and sits 6px above it. The start page spaces its rows wider.
const STYLE = `
.dsh-bridge-dock { box-sizing: border-box; display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px;
  width: calc(100% - 2 * var(--dsh-composer-side-clearance)); max-width: var(--dsh-composer-card-max-width);
  margin: 0 auto; font-size: 12px; line-height: 18px; color: var(--dsw-alias-label-secondary) }
[class*='composerHero'] .dsh-bridge-dock { margin-bottom: -2px }
.dsh-bridge-dock button { padding: 3px 10px; border: 1px solid var(--dsw-alias-border-l2); border-radius: 13px;
  background: var(--dsw-specific-input-major); color: inherit; font: inherit; cursor: pointer }
.dsh-bridge-dock button:hover { color: var(--dsw-alias-state-business-primary); border-color: currentColor }
.dsh-bridge-dock span { order: -1; flex-basis: 100% }`;

interface Parts {
  ctx: Context;
  t: Translate;
  embedder: Embedder;
  chips: Chips;
  tabs: PageKind;
  pages: PageKind;
}

export function createDock({ ctx, t, embedder, chips, tabs, pages }: Parts): (props: DockProps) => ReactNode {
  return function Dock({ sessionId, input, inputActions }) {
    const inDevPage = useSyncExternalStore(embedder.subscribe, embedder.devPage) !== undefined;
    const kind = inDevPage ? pages : tabs;
    const [problem, setProblem] = useState('');

    useLayoutEffect(() => {
      const refs = input.occurrences.map(({ ref }) => ref);
      chips.seenIn(sessionId, refs);
    }, [sessionId, input.occurrences]);

    async function attach(): Promise<void> {
      if (!inDevPage && !embedder.panel) throw new Error(t('openPanel'));
      const choice = (await kind.list()).find(({ current }) => current);
      if (!choice) throw new Error(t(inDevPage ? 'noDevPage' : 'noTab'));
      const scope = ctx.sessions.scope(sessionId);
      const insertion = { reference: referenceTo(kind, choice), span: inputActions.captureInsertion() };
      if (scope.bail(scope, 'slash/input-insert-reference', insertion) !== true) throw new Error(t('busy'));
      ctx.conversation.input.for(scope).focus();
    }

    const button = {
      type: 'button',
      title: t('purpose'),
      'data-dsh-bridge': 'attach',
      onBlur: () => setProblem(''),
      onClick(): void {
        setProblem('');
        attach().catch((error: Error) => setProblem(error.message));
      },
    };
    return createElement(
      'div',
      { className: 'dsh-bridge-dock' },
      createElement('style', null, STYLE),
      createElement('button', button, `@${t(kind.currentLabel)}`),
      problem && createElement('span', { role: 'status' }, problem),
    );
  };
}
