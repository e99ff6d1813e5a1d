// Keeps a tab that nobody looks at running at full speed, without taking the person's focus.
import { TINY_SCREENCAST } from './capture.ts';
import type { Cdp } from './cdp.ts';

export class Foreground {
  private readonly cdp: Cdp;
  private readonly scratch: boolean;
  private casting = false;

  constructor(cdp: Cdp, scratch: boolean) {
    this.cdp = cdp;
    this.scratch = scratch;
    cdp.on('Page.screencastFrame', ({ sessionId }) => cdp.post('Page.screencastFrameAck', { sessionId }));
    chrome.tabs.onActivated.addListener(this.update);
    chrome.windows.onFocusChanged.addListener(this.update);
  }

  readonly update = async (): Promise<void> => {
    try {
      const tab = await chrome.tabs.get(this.cdp.tabId);
      const { state, focused } = await chrome.windows.get(tab.windowId);
      const hidden = !tab.active || state === 'minimized' || (!this.scratch && !focused);
      if (hidden === this.casting) return;
      this.casting = hidden;
      if (hidden) this.cdp.post('Page.startScreencast', TINY_SCREENCAST);
      else this.cdp.post('Page.stopScreencast');
    } catch {
      // The tab has closed, which the detach reports.
    }
  };

  close(): void {
    chrome.tabs.onActivated.removeListener(this.update);
    chrome.windows.onFocusChanged.removeListener(this.update);
  }
}
