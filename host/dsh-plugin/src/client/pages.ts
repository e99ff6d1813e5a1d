// The two kinds of page that `@` can name: the side panel's tabs, and the pages that the host lists.
import { webUrl } from '@dsh-bridge/link';
import type { ListedPage } from '@dsh-bridge/protocol';
import type { Embedder } from './embedder.ts';
import type { Translate } from './messages.ts';
import { call } from './plugin.ts';

export interface Choice {
  id: string;
  title: string;
  url: string;
  /** It is the one beside DSH. */
  current: boolean;
}

/** What a chip remembers of a choice. */
export interface Pick {
  id: string;
  title: string;
  origin: string;
}

export interface PageKind {
  source: string;
  heading: 'tabs' | 'devPages';
  currentLabel: 'currentTab' | 'currentDevPage';
  list(): Promise<Choice[]>;
  /** Asks for a ticket. */
  share(pick: Pick): Promise<string>;
  withdraw(ticket: string): void;
}

export function originOf(url: string): string {
  return webUrl(url)?.origin ?? '';
}

export function browserTabs({ panel }: Embedder, t: Translate): PageKind {
  return {
    source: 'browser-tabs',
    heading: 'tabs',
    currentLabel: 'currentTab',
    list: async () => (await panel?.ask('dshTabs', (id) => ({ type: 'dshListTabs', id })))?.tabs ?? [],
    async share({ id: tab, origin }) {
      if (!panel) throw new Error(t('openPanel'));
      return (await panel.ask('dshTicket', (id) => ({ type: 'dshShareTab', id, tab, origin }))).ticket;
    },
    withdraw: (ticket) => panel?.post({ type: 'dshWithdraw', ticket }),
  };
}

export function devPages(embedder: Embedder, t: Translate): PageKind {
  function isCurrent({ offerId, url }: ListedPage): boolean {
    const claim = embedder.devPage();
    return claim !== undefined && claim.offerId === offerId && claim.origin === originOf(url);
  }

  async function list(): Promise<Choice[]> {
    const { pages } = await call('pages', {});
    const choices = pages.map((page) => ({ id: page.id, title: page.title, url: page.url, current: isCurrent(page) }));
    return choices.toSorted((a, b) => Number(b.current) - Number(a.current));
  }

  return {
    source: 'dev-pages',
    heading: 'devPages',
    currentLabel: 'currentDevPage',
    list,
    async share({ id, origin }) {
      const listed = (await list()).some((page) => page.id === id && originOf(page.url) === origin);
      if (!listed) throw new Error(t('pageGone'));
      return (await call('reserve', { page: id })).ticket;
    },
    withdraw: (ticket) => void call('release', { ticket }).catch(() => {}),
  };
}
