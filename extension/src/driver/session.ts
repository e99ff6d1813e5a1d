// One attachment of the debugger to a tab, with all that is known of the tab while it lasts.
import { clip, maskText, maskUrl } from '@dsh-bridge/page/secrets';
import { SCRATCH_HEIGHT, SCRATCH_WIDTH, type OpenDialog, type PageState } from '@dsh-bridge/protocol';
import type { Call } from './call.ts';
import { Cdp, within, type SessionId } from './cdp.ts';
import { Evidence } from './evidence.ts';
import { DriverError, failure } from './failure.ts';
import { Foreground } from './foreground.ts';
import type { DriverOptions } from './index.ts';
import { InputDevice } from './input.ts';
import { Loading } from './loading.ts';
import { Openings } from './openings.ts';
import { DocumentGone, Worlds, type World } from './worlds.ts';

const MAX_DIALOG_TEXT = 2000;
/** How long a new document may take to show our world before one is made in it. */
const WORLD_WAIT_MS = 100;
/** Before Chrome 125 an extension can't address a frame's session, and a frame that waited for it would never run. */
const REACHES_FRAMES = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? Infinity) >= 125;

export class Session {
  readonly options: DriverOptions;
  readonly cdp: Cdp;
  readonly worlds: Worlds;
  readonly loading: Loading;
  readonly evidence: Evidence;
  readonly openings: Openings;
  readonly input: InputDevice;
  /** It waits for the page, so it hangs while the page does. */
  readonly ready: Promise<void>;
  dialog: OpenDialog | undefined;
  /** What the open prompt holds, unmasked. */
  promptDefault = '';
  crashed = false;
  /** The crash is our own doing. */
  isBeingEnded = false;
  viewport: { width: number; height: number } | undefined;
  fileChooser: number | undefined;
  private readonly foreground: Foreground;
  private readonly id = crypto.randomUUID().slice(0, 8);
  private dialogSource = '';

  constructor(tabId: number, url: string, options: DriverOptions) {
    this.options = options;
    const cdp = (this.cdp = new Cdp(tabId));
    this.loading = new Loading(cdp);
    this.loading.url = url;
    this.worlds = new Worlds(cdp);
    this.input = new InputDevice(cdp);
    this.openings = new Openings(cdp, options.onPopup);
    this.foreground = new Foreground(cdp, options.scratch);
    this.evidence = new Evidence(cdp, {
      mayKeep: (source) => !this.refusal(false) && !(source.startsWith('http') && options.isForbidden(source)),
    });
    cdp.on('Page.javascriptDialogOpening', ({ type, message, defaultPrompt, url: source }) => {
      const shown = (text: string): string =>
        options.isForbidden(source) && source.startsWith('http') ? '' : clip(maskText(text), MAX_DIALOG_TEXT);
      this.dialogSource = source;
      this.promptDefault = defaultPrompt ?? '';
      this.dialog = {
        kind: type,
        message: shown(message),
        ...(defaultPrompt && { defaultText: shown(defaultPrompt) }),
      };
    });
    cdp.on('Page.javascriptDialogClosed', () => (this.dialog = undefined));
    cdp.on('Page.fileChooserOpened', ({ backendNodeId }) => (this.fileChooser = backendNodeId));
    cdp.on('Page.frameNavigated', ({ frame }, child) => child || frame.parentId || (this.crashed = false));
    cdp.on('Target.attachedToTarget', ({ sessionId }) => {
      void this.prepare(sessionId).catch(() => {});
    });
    this.ready = this.start();
    this.ready.catch(() => {});
  }

  get isDialogForbidden(): boolean {
    return this.dialogSource.startsWith('http') && this.options.isForbidden(this.dialogSource);
  }

  /** Why the tab may not be used where it is now. */
  refusal(writes: boolean, url = this.loading.url): DriverError | undefined {
    if (this.options.scratch && (url === 'about:blank' || url === '')) return undefined;
    if (!/^https?:/.test(url) || this.options.isForbidden(url)) {
      return failure('unsupported_page', 'The tab shows a page that is never read or operated.');
    }
    const error = this.options.refusalAt(url, writes);
    return error && new DriverError(error);
  }

  check(writes: boolean): void {
    const refusal = this.refusal(writes);
    if (refusal) throw refusal;
  }

  /** The top frame's world, once there is a document that may be used. */
  async main(call: Pick<Call, 'signal'>, writes = false): Promise<World> {
    await this.ready;
    const { loading, worlds } = this;
    const present = (): World | undefined => worlds.inFrame(loading.mainFrame);
    await this.cdp.until(() => present() !== undefined, WORLD_WAIT_MS);
    call.signal.throwIfAborted();
    this.check(writes);
    if (loading.unreachable) {
      throw failure('navigation_failed', `The tab shows the browser's error page for ${JSON.stringify(this.address)}.`);
    }
    return present() ?? worlds.createIn(loading.mainFrame);
  }

  /** Reads from the top frame, and again from the next document if this one goes away first. */
  async read<T>(call: Pick<Call, 'signal'>, reader: (main: World) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await reader(await this.main(call));
      } catch (thrown) {
        if (!(thrown instanceof DocumentGone)) throw thrown;
        await this.cdp.until(() => this.loading.stage !== 'parsing', WORLD_WAIT_MS);
      }
    }
  }

  get address(): string {
    return clip(maskUrl(this.loading.url), 4000);
  }

  /** As the page last described itself, with what only the browser knows. */
  state(): PageState {
    const { loading, dialog } = this;
    const told = this.worlds.inFrame(loading.mainFrame)?.page;
    return {
      ...(told ?? { document: `${this.id}-${loading.documents}`, title: '', url: this.address }),
      ...(loading.destination !== undefined && !dialog && { loading: true }),
      ...(dialog && { dialog }),
    };
  }

  async resize(size: { width: number; height: number }): Promise<void> {
    this.viewport = size;
    const deviceScaleFactor = this.options.scratch ? 1 : 0;
    await this.cdp.send('Emulation.setDeviceMetricsOverride', { ...size, deviceScaleFactor, mobile: false });
  }

  /** The person's own clicks must still open a chooser, so on their page it is only caught during an action. */
  catchFileChoosers({ session }: World, enabled: boolean): void {
    if (!this.options.scratch) this.cdp.post('Page.setInterceptFileChooserDialog', { enabled }, session);
  }

  /** Whether the page's thread gets to our question in time. */
  async responds(ms: number): Promise<boolean> {
    const asked = this.cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => true);
    return (await within(ms, asked)) !== undefined;
  }

  /** An extension may not stop a script, so a page that hangs can only be ended with its process. */
  async endProcess(call: Call): Promise<void> {
    this.isBeingEnded = true;
    this.cdp.post('Page.crash');
    await this.cdp.until(() => this.crashed, call.timeLeft);
    this.isBeingEnded = false;
  }

  close(): void {
    this.worlds.forgetAll();
    this.cdp.close();
    this.openings.close();
    this.foreground.close();
  }

  private async start(): Promise<void> {
    const { cdp } = this;
    cdp.post('Inspector.enable');
    await Promise.all([
      cdp.send('Page.getFrameTree').then(({ frameTree }) => this.loading.arriveAt(frameTree.frame)),
      this.options.scratch && this.resize({ width: SCRATCH_WIDTH, height: SCRATCH_HEIGHT }),
      this.foreground.update(),
      this.prepare(undefined),
    ]);
  }

  /** A cross-process frame is held at its start until this has been sent. */
  private async prepare(session: SessionId): Promise<void> {
    const { cdp } = this;
    const frames = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: 'iframe' }] };
    const sent = Promise.all([
      cdp.send('Page.enable', {}, session),
      cdp.send('Runtime.enable', undefined, session),
      cdp.send('Log.enable', undefined, session),
      cdp.send('Network.enable', { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 }, session),
      cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true }, session),
      REACHES_FRAMES && cdp.send('Target.setAutoAttach', frames, session),
      this.options.scratch && cdp.send('Page.setInterceptFileChooserDialog', { enabled: true }, session),
      this.worlds.install(session),
    ]);
    if (session) await within(WORLD_WAIT_MS, sent);
    if (session) cdp.post('Runtime.runIfWaitingForDebugger', undefined, session);
    await sent;
  }
}
