// The news of a document's `load` is slow to reach the worker, as the browser is busy with its own window then. So a new
// document is asked for its view at once, and takes it by itself. That view counts only if nothing else was on its way.
import { asView, type Call } from './call.ts';
import type { Session } from './session.ts';

/** A page can keep its `load` event from us, as by `document.open`. */
const AFTER_LOAD_MS = 300;
const WORLD_WAIT_MS = 1000;

export class FirstView {
  private readonly session: Session;
  private readonly asking = new AbortController();
  private isOver = false;

  /** Sets `call.view`, if all goes well. */
  constructor(session: Session, call: Call, mark: number) {
    this.session = session;
    void this.ask(call, mark)
      .catch(() => {})
      .finally(() => {
        this.isOver = true;
        session.cdp.notify();
      });
  }

  /** Waits up to `ms` for the document to load, and then for its view. */
  async finish(ms: number): Promise<void> {
    const { cdp, loading } = this.session;
    const hasEnded = (): boolean => this.isOver || !this.mayCount;
    if (loading.stage !== 'parsing' && (await cdp.until(() => hasEnded() || loading.stage === 'loaded', ms))) {
      await cdp.until(hasEnded, AFTER_LOAD_MS);
    }
    this.asking.abort();
  }

  private get mayCount(): boolean {
    const { loading } = this.session;
    return loading.isSelfContained && loading.destination === undefined;
  }

  private async ask(call: Call, mark: number): Promise<void> {
    const { cdp, loading, worlds } = this.session;
    const view = asView(call.next[0]);
    if (!view) return;
    await cdp.until(() => worlds.inFrame(loading.mainFrame) !== undefined, WORLD_WAIT_MS);
    const world = worlds.inFrame(loading.mainFrame);
    if (!world || !this.mayCount || this.session.refusal(false)) return;
    const answer = worlds.ask(this.asking, world, 'firstView', view);
    // The view's search for listeners needs this, and is a round trip shorter with it.
    void worlds.documentOf(world);
    const outcome = await answer;
    if (this.asking.signal.aborted || !this.mayCount || !loading.isQuietSince(mark)) return;
    call.view = { world, operation: view, outcome };
  }
}
