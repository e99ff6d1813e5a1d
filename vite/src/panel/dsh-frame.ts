// DSH Web in the panel, and what to tell the person when it does not come up.
import { bridgeError, type BridgeError, type DshDevPage } from '@dsh-bridge/protocol';
import { button, element, fill, notice } from './elements.ts';
import { answers, isLocalPage, watchPolicy } from './reach.ts';

/** How long after its frame loads DSH may take to say that it is ready. */
const READY_MS = 4000;
const SIGN_IN_NAMES = ['localhost', '127.0.0.1'];

/** DSH's cookie is `SameSite=Strict`, so a frame is signed in only under the page's own host name. */
function framedOrigin(dshOrigin: string): string {
  const url = new URL(dshOrigin);
  if (SIGN_IN_NAMES.includes(url.hostname) && SIGN_IN_NAMES.includes(location.hostname))
    url.hostname = location.hostname;
  return url.origin;
}

export class DshFrame {
  readonly container = element('section', { className: 'dsh' });
  readonly #dshOrigin: string;
  readonly #origin: string;
  readonly #diagnosis = element('div', {});
  #frame: HTMLIFrameElement | undefined;
  #isReady = false;
  #pageId: string | undefined;

  constructor(dshOrigin: string) {
    this.#dshOrigin = dshOrigin;
    this.#origin = framedOrigin(dshOrigin);
    addEventListener('message', ({ source, origin, data }) => {
      if (source !== this.#frame?.contentWindow || origin !== this.#origin || data?.type !== 'dshReady') return;
      this.#isReady = true;
      this.#frame.hidden = false;
      fill(this.#diagnosis);
      this.#introduce();
    });
    this.#load();
  }

  /** Names the page around the frame, for DSH's `@`. */
  setPage(pageId: string | undefined): void {
    if (pageId === this.#pageId) return;
    this.#pageId = pageId;
    this.#introduce();
  }

  #introduce(): void {
    if (!this.#isReady || !this.#pageId) return;
    const message: DshDevPage = { type: 'dshDevPage', offerId: this.#pageId };
    this.#frame?.contentWindow?.postMessage(message, this.#origin);
  }

  #load(): void {
    const policy = watchPolicy(this.#origin);
    const allow = `clipboard-write${isLocalPage() ? '' : '; loopback-network'}`;
    const frame = element('iframe', { title: 'DSH Web', src: `${this.#origin}/`, allow });
    const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
    this.#frame = frame;
    this.#isReady = false;
    fill(this.container, fill(this.#diagnosis), frame);
    void this.#diagnose(policy.blocked, loaded).then(({ error, isBlank }) => {
      policy.stop();
      if (this.#frame !== frame || this.#isReady) return;
      frame.hidden = isBlank;
      const tab = element('a', { href: this.#dshOrigin, target: '_blank', rel: 'noreferrer' }, 'Open DSH in a new tab');
      fill(
        this.#diagnosis,
        notice(
          error,
          tab,
          button('Retry', () => this.#load()),
        ),
      );
    });
  }

  /** What is wrong, supposing that DSH has not said that it is ready by the time this returns. */
  async #diagnose(blocked: Set<string>, loaded: Promise<unknown>): Promise<{ error: BridgeError; isBlank: boolean }> {
    const origin = this.#origin;
    const [isUp] = await Promise.all([answers(origin), Promise.race([loaded, delay(READY_MS)])]);
    if (blocked.has('frame-src')) {
      const message = "This site's Content Security Policy blocks DSH's frame.";
      return { error: bridgeError('embedding_blocked', message, `Allow ${origin} in frame-src.`), isBlank: true };
    }
    if (!isUp && !blocked.has('connect-src')) {
      const hint = 'Start `dsh web` to chat here. Other agents do not need it.';
      return { error: bridgeError('dsh_unavailable', `DSH does not answer at ${origin}.`, hint), isBlank: true };
    }
    await delay(READY_MS);
    const hint =
      new URL(origin).hostname === location.hostname
        ? `Sign in under this page's host name: open the link that \`dsh web\` prints, with ${location.hostname} as its host. If DSH does show below, run \`dsh-bridge setup dsh\`.`
        : "DSH's sign-in does not reach a frame on another site. Open DSH in a tab, and name this page there with @.";
    return { error: bridgeError('embedding_blocked', 'DSH did not start in this frame.', hint), isBlank: false };
  }
}

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
