import { fail } from '@dsh-bridge/link';
import type { PageInfo } from '@dsh-bridge/protocol';
import type { Grants } from './grants.ts';

const BLANK = 'about:blank';
/** A headless browser still draws its whole window for each frame and screenshot, unless that is minimised. */
const IS_HEADLESS_ON_LINUX = /Linux.*HeadlessChrome/.test(navigator.userAgent);

/** Gives a blank page of a scratch browser: the tab that it started with if that is still free, else a new one. */
export async function openPage(grants: Grants): Promise<PageInfo> {
  if (!grants.scratch) throw fail('permission_denied', "The person's browser opens no pages for agents.");
  const tabs = await chrome.tabs.query({});
  const isSpare = ({ id, url, pendingUrl, openerTabId }: chrome.tabs.Tab): boolean =>
    id !== undefined && !grants.tab(id) && openerTabId === undefined && (pendingUrl ?? url) === BLANK;
  const tab =
    tabs.find(isSpare) ??
    (tabs.length > 0
      ? await chrome.tabs.create({ url: BLANK })
      : (await chrome.windows.create({ url: BLANK }))?.tabs?.[0]);
  if (tab?.id === undefined) throw fail('browser_unavailable', 'The scratch browser opened no tab.');
  if (IS_HEADLESS_ON_LINUX) await chrome.windows.update(tab.windowId, { state: 'minimized' }).catch(() => {});
  return grants.adopt(tab.id, BLANK).info;
}

export async function closePage(grants: Grants, page: string): Promise<void> {
  const tab = grants.scratch && grants.tabs.find(({ info }) => info.id === page);
  if (!tab) return;
  const { id } = tab.saved;
  // A browser leaves with its last tab, and when it does is for the host to say.
  if ((await chrome.tabs.query({})).length === 1) await chrome.tabs.create({ url: BLANK });
  await chrome.tabs.remove(id).catch(() => grants.closed(id));
}
