// Runs each operation on one tab, and answers in time whatever the page does: block, hang, crash, move or close.
import {
  SETTLE_MS,
  type DialogAction,
  type Effects,
  type ElementDetail,
  type Operation,
  type Outcome,
} from '@dsh-bridge/protocol';
import { act } from './acting.ts';
import { Call } from './call.ts';
import { within } from './cdp.ts';
import { DriverError, failure } from './failure.ts';
import { Frames } from './frames.ts';
import type { Answer, CallOrders, DriverOptions, TabDriver } from './index.ts';
import { navigate, stillLoading } from './navigation.ts';
import { inspect, snapshot, source, wait } from './reading.ts';
import { screenshot } from './screenshot.ts';
import { Session } from './session.ts';

/** A call that takes this long has the page asked whether it is alive, and the page gets as long again to say so. */
const PATIENCE_MS = 4000;
const STATE_MS = 500;

interface Running {
  call: Call;
  work: Promise<Outcome>;
}

function attachFailure(thrown: unknown): DriverError {
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  if (/No tab with/i.test(message)) return failure('tab_closed', 'The tab was closed.');
  if (/already attached/i.test(message)) return failure('debugger_busy', 'Another debugger is attached to the tab.');
  if (/chrome-extension:/.test(message)) {
    return failure(
      'debugger_busy',
      'Another extension has put a frame in the page, so Chrome refuses the debugger.',
      "Ask the person to close that extension's pop-up or turn it off for this site.",
    );
  }
  return failure('unsupported_page', `Chrome does not allow the debugger on this tab: ${message}`);
}

function dialogOpen({ dialog }: Session): DriverError {
  return failure('dialog_open', `A dialog blocks the page: ${dialog?.kind} ${JSON.stringify(dialog?.message)}.`);
}

const crashed = (): DriverError => failure('page_crashed', 'The page has crashed.');

export class DebuggerDriver implements TabDriver {
  private readonly tabId: number;
  private readonly options: DriverOptions;
  private attaching: Promise<Session> | undefined;
  private session: Session | undefined;
  private current: Call | undefined;
  /** Ends the current call early, with success, when its input opens a dialog. */
  private onBlocked: (() => void) | undefined;
  /** The action or navigation that the open dialog interrupted. */
  private blocked: Running | undefined;

  constructor(tabId: number, options: DriverOptions) {
    this.tabId = tabId;
    this.options = options;
  }

  async run(operation: Operation, orders: CallOrders): Promise<Answer> {
    const answersDialog = operation.kind === 'act' && operation.action.kind === 'dialog';
    const call = new Call(orders);
    this.current = call;
    const watchdog = setInterval(() => void this.checkAlive(call, operation), PATIENCE_MS);
    try {
      return await call.bound(this.answer(operation, call, answersDialog), () => this.timedOut());
    } catch (thrown) {
      await this.reportOnDone(call);
      throw await this.explain(thrown, operation);
    } finally {
      clearInterval(watchdog);
      if (this.current === call) this.current = this.onBlocked = undefined;
    }
  }

  async pick(signal: AbortSignal): Promise<ElementDetail> {
    const session = await this.attach();
    return session.read({ signal }, (main) => session.worlds.ask({ signal }, main, 'pick'));
  }

  async detach(): Promise<void> {
    const session = await this.attaching?.catch(() => undefined);
    this.current?.stop(failure('grant_expired', 'The access to this page has ended.'));
    if (session && !session.dialog) await session.worlds.remove();
    this.forget();
    await chrome.debugger.detach({ tabId: this.tabId }).catch(() => {});
  }

  private async answer(operation: Operation, call: Call, answersDialog: boolean): Promise<Answer> {
    const session = this.session ?? (await this.attach());
    const { kind } = operation;
    const usesPage = kind !== 'console' && kind !== 'network' && kind !== 'navigate';
    if (usesPage && session.crashed) throw crashed();
    if (usesPage && session.dialog && !answersDialog) throw dialogOpen(session);
    const askedBefore = session.worlds.answeredAt;
    const blocked = new Promise<undefined>((resolve) => (this.onBlocked = () => resolve(undefined)));
    const work = this.perform(session, call, operation);
    let outcome = await Promise.race([work, blocked]);
    if (!outcome) {
      this.blocked = { call, work };
      outcome = kind === 'navigate' ? { kind } : { kind: 'act', ...(call.element && { element: call.element }) };
    }
    session.check(false);
    if (outcome.kind === 'act' || outcome.kind === 'navigate') {
      outcome.effects = await this.effects(session, call, outcome.effects?.pending ?? [], mayAsk(session));
    }
    const isDescribed =
      session.worlds.answeredAt !== askedBefore && session.worlds.inFrame(session.loading.mainFrame)?.page;
    if (!isDescribed && mayAsk(session))
      await within(
        STATE_MS,
        session.read(call, (main) => session.worlds.ask(call, main, 'mask', [])),
      );
    const early = call.view?.world.gone === false && mayAsk(session) ? call.view : undefined;
    const view = early && (await new Frames(session, call).complete(early.world, early.operation, early.outcome));
    session.check(false);
    if (!view || early.world.gone) return { page: session.state(), outcome };
    call.done.push(outcome);
    return { page: session.state(), outcome: view };
  }

  /** What the steps before a failed one set off is still news. */
  private async reportOnDone(call: Call): Promise<void> {
    const { session } = this;
    const last = call.done.at(-1);
    if (last?.kind !== 'act' || !session || session.refusal(false) || call.signal.aborted || !mayAsk(session)) return;
    const effects = await this.effects(session, call, [], true);
    if (!session.refusal(false)) last.effects = effects;
  }

  private async perform(session: Session, call: Call, operation: Operation): Promise<Outcome> {
    const { evidence } = session;
    switch (operation.kind) {
      case 'snapshot':
        return snapshot(session, call, operation);
      case 'inspect':
        return inspect(session, call, operation);
      case 'screenshot':
        return screenshot(session, call, operation);
      case 'act':
        if (operation.action.kind === 'dialog') return this.answerDialog(session, call, operation.action);
        return act(session, call, operation);
      case 'navigate':
        return navigate(session, call, operation);
      case 'wait':
        return wait(session, call, operation);
      case 'console': {
        await within(PATIENCE_MS, session.ready);
        const entries = await evidence.console(
          'all',
          session.dialog || session.crashed ? undefined : maskerOf(session, call),
        );
        return { kind: 'console', entries, ...(evidence.droppedLogs > 0 && { dropped: evidence.droppedLogs }) };
      }
      case 'network': {
        await within(PATIENCE_MS, session.ready);
        const dropped = evidence.droppedRequests;
        return { kind: 'network', requests: evidence.requests('all'), ...(dropped > 0 && { dropped }) };
      }
      case 'source':
        return source(session, call, operation.url);
      default:
        throw failure('unsupported_operation', 'The extension does not know this operation.');
    }
  }

  private async answerDialog(session: Session, call: Call, { accept, text }: DialogAction): Promise<Outcome> {
    const { dialog } = session;
    if (!dialog)
      throw failure('invalid_value', 'No dialog is open.', 'A dialog drawn by the page is answered with `click`.');
    if (dialog.kind !== 'beforeunload') session.check(true);
    if (session.isDialogForbidden)
      throw failure('unsupported_page', 'The dialog belongs to a frame that is never operated.');
    const { blocked } = this;
    this.blocked = undefined;
    blocked?.call.extend(call.limits);
    call.wrote = true;
    const promptText = text ?? session.promptDefault;
    await session.cdp.send('Page.handleJavaScriptDialog', { accept, promptText });
    await session.cdp.until(() => session.dialog !== dialog, STATE_MS);
    // What the interrupted action finds now is the answer's doing, and shows in the page.
    const resumed = await blocked?.work.catch(() => undefined);
    const pending = resumed && 'effects' in resumed ? resumed.effects?.pending : undefined;
    if (!blocked) await session.read(call, (main) => session.worlds.ask(call, main, 'rest', false));
    return { kind: 'act', effects: { pending: pending ?? [] } };
  }

  private async effects(session: Session, call: Call, pending: string[], canAsk: boolean): Promise<Effects> {
    const opened = await session.openings.take();
    const console = await session.evidence.console('new', canAsk ? maskerOf(session, call) : undefined);
    const lists = { ...opened, console, requests: session.evidence.requests('new'), pending };
    return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
  }

  private attach(): Promise<Session> {
    this.attaching ??= this.open().catch((thrown: unknown) => {
      this.attaching = undefined;
      throw attachFailure(thrown);
    });
    return this.attaching;
  }

  private async open(): Promise<Session> {
    const target = { tabId: this.tabId };
    const attach = (): Promise<void> => chrome.debugger.attach(target, '1.3');
    const [tab] = await Promise.all([
      chrome.tabs.get(this.tabId),
      // Only our own attachment, left by an earlier worker, can be detached.
      attach().catch((thrown: unknown) => chrome.debugger.detach(target).then(attach, () => Promise.reject(thrown))),
    ]);
    const session = new Session(this.tabId, tab.url ?? '', this.options);
    chrome.debugger.onDetach.addListener(this.onDetach);
    session.cdp.on('Page.javascriptDialogOpening', () => {
      session.worlds.haltAll();
      if (this.current?.wrote) this.onBlocked?.();
      else this.current?.stop(dialogOpen(session));
    });
    session.cdp.on('Inspector.targetCrashed', (_, frame) => {
      if (frame) return;
      session.crashed = true;
      session.dialog = undefined;
      if (!session.isBeingEnded) this.current?.stop(crashed());
      session.worlds.forgetAll();
      if (!session.isBeingEnded) this.options.onCrash?.();
    });
    return (this.session = session);
  }

  private readonly onDetach = ({ tabId }: chrome.debugger.Debuggee, reason: string): void => {
    if (tabId !== this.tabId) return;
    this.current?.stop(failure('debugger_detached', `The debugger was detached from the tab (${reason}).`));
    this.forget();
    this.options.onDetach?.(reason);
  };

  private forget(): void {
    chrome.debugger.onDetach.removeListener(this.onDetach);
    this.blocked?.call.stop(failure('debugger_detached', 'The debugger was detached from the tab.'));
    this.session?.close();
    this.session = this.attaching = this.blocked = undefined;
  }

  private async checkAlive(call: Call, { kind }: Operation): Promise<void> {
    const { session } = this;
    if (kind === 'navigate') return;
    // The browser lets nothing through to a page that waits for its successor.
    const isWaiting = session?.loading.destination && performance.now() - session.loading.leftAt > SETTLE_MS;
    if (isWaiting && kind !== 'wait' && !call.wrote) return call.stop(this.timedOut());
    const isHeld = (): boolean => !session || session.dialog !== undefined || session.loading.destination !== undefined;
    if (!session || isHeld() || (await session.responds(PATIENCE_MS)) || isHeld() || this.current !== call) return;
    const message = 'The page does not respond: a script keeps it busy, or a dialog was open before it was shared.';
    call.stop(
      failure('timeout', message, 'Try again, or reload it with `browser_navigate`, which ends a page that hangs.'),
    );
  }

  private timedOut(): DriverError {
    const [waitingFor] = this.session?.loading.destination ? stillLoading(this.session, 0) : [];
    if (waitingFor)
      return failure('timeout', `The server has not answered the ${waitingFor}.`, 'Wait, or navigate elsewhere.');
    return failure('timeout', 'The page did not answer in time.');
  }

  private async explain(thrown: unknown, operation: Operation): Promise<unknown> {
    const code = thrown instanceof DriverError ? thrown.error.code : undefined;
    if (code === undefined || code === 'debugger_detached') {
      const isOpen = await chrome.tabs.get(this.tabId).then(Boolean, () => false);
      if (!isOpen) return failure('tab_closed', 'The tab was closed.');
    }
    // A failure can quote the page, so it too is only given while the page may be read.
    const refusal = operation.kind === 'navigate' ? undefined : this.session?.refusal(false);
    if (refusal) return refusal;
    if (thrown instanceof Error && 'error' in thrown) return thrown;
    // Chrome fails the commands in flight before it sends the event that says why.
    if (this.session?.crashed) return crashed();
    if (/Detached while|not attached|chrome-extension:/.test(String(thrown))) {
      return failure('debugger_detached', 'The debugger was detached from the tab.');
    }
    return failure('internal', `The browser refused a step: ${String(thrown).slice(0, 500)}`);
  }
}

function mayAsk({ dialog, crashed, loading }: Session): boolean {
  return !dialog && !crashed && loading.destination === undefined;
}

function maskerOf(session: Session, call: Call): (texts: string[]) => Promise<string[]> {
  return (texts) => session.read(call, (main) => session.worlds.ask(call, main, 'mask', texts));
}
