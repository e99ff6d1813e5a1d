import { fail } from '@dsh-bridge/link';
import { clip, maskText } from '@dsh-bridge/page/secrets';
import type { BuildError } from '@dsh-bridge/protocol';
import type { ViteHotContext } from 'vite/types/hot.js';
import type { ConsoleBuffer } from './console.ts';
import { hasLoaded } from './document.ts';
import { until, wake } from './until.ts';

/** React Refresh renders 16 ms after Vite calls an update done. */
const RENDER_MS = 30;
/** How long a failure must stand before a wait gives up: the edit that mends it may be on its way. */
const MENDING_MS = 1000;
/** A page that is still here this long after Vite ordered a reload was not meant. */
const RELOAD_MS = 5000;

export function describeBuildError({ file, line, message }: BuildError): string {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  return `Build error: ${JSON.stringify(place + message)}.`;
}

/** Counts the hot updates that were applied, and knows when the latest edit was not. */
export class HotUpdates {
  onApplied: (() => void) | undefined;
  generation = 0;
  /** Vite is applying an update. */
  isUpdating = false;
  #reloadOrderedAt = -Infinity;
  readonly #console: ConsoleBuffer;
  #serverError: BuildError | undefined;
  /** The module built, but threw when it ran. */
  #runError: BuildError | undefined;
  #failure: { isReported: boolean } | undefined;
  #updateErrors: string[] = [];
  #finishing: ReturnType<typeof setTimeout> | undefined;
  #isWatching = false;

  constructor(buffer: ConsoleBuffer) {
    this.#console = buffer;
    // Vite calls an update done even when a module did not load. It only logs that.
    buffer.onViteError = (text) => {
      if (this.isUpdating) this.#updateErrors.push(text.replace('[vite] ', ''));
    };
  }

  /** Vite has just told pages to reload, which this one may or may not do. */
  get isReloading(): boolean {
    return performance.now() - this.#reloadOrderedAt < RELOAD_MS;
  }

  /** A reload is a generation too. */
  countFrom(generation: number): void {
    this.generation = this.#console.generation = generation;
  }

  watch(hot: ViteHotContext): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    hot.on('vite:beforeUpdate', () => {
      clearTimeout(this.#finishing);
      this.isUpdating = true;
      this.#updateErrors = [];
      // The old code's errors must not be blamed on the next action, and what the new code logs is its own.
      this.#console.forgetProblems();
      this.#console.generation = this.generation + 1;
    });
    let isPassedOn = false;
    hot.on('vite:invalidate', () => (isPassedOn = true));
    hot.on('vite:afterUpdate', () => {
      // A module that passes its update on to its importers is followed by another update, or a reload.
      this.#finishing = setTimeout(() => this.#finish(), isPassedOn ? MENDING_MS : RENDER_MS);
      isPassedOn = false;
    });
    hot.on('vite:beforeFullReload', () => (this.#reloadOrderedAt = performance.now()));
  }

  setServerError(error: BuildError | undefined): void {
    const wasBroken = this.#serverError !== undefined;
    this.#serverError = error && { ...error, message: maskText(error.message) };
    if (error) {
      if (!this.isUpdating) clearTimeout(this.#finishing);
      this.#failure = { isReported: false };
    } else if (wasBroken && this.#failure && !this.isUpdating) {
      // An edit that only undoes a broken one may bring no update, since the page still runs that code.
      this.#failure.isReported = true;
      this.#updateErrors = [];
      this.#finishing = setTimeout(() => this.#finishUnlessReloading(), MENDING_MS / 2);
    }
    wake();
  }

  /** The error that stands, for an answer that is about to tell the agent of it. */
  reportError(): BuildError | undefined {
    if (this.#failure) this.#failure.isReported = true;
    return this.#serverError ?? this.#runError;
  }

  async awaitGeneration(after: number, timeoutMs: number, signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    const left = (): number => Math.max(0, deadline - performance.now());
    const holds = (): boolean => this.generation > after && !this.isUpdating && !this.#failure && hasLoaded();
    const hasNewFailure = (): boolean => !this.isUpdating && this.#failure?.isReported === false;
    while (await until(() => holds() || hasNewFailure(), left(), signal)) {
      if (holds()) return;
      if (!(await until(() => !hasNewFailure(), Math.min(MENDING_MS, left()), signal))) {
        throw fail('build_failed', 'The edit was not applied.');
      }
    }
    const message = `No hot update or reload was applied within ${timeoutMs} ms; the generation is ${this.generation}.`;
    throw fail('timeout', message, 'Check that the edit was saved, to a file that this page uses.');
  }

  #finishUnlessReloading(): void {
    if (this.isReloading) this.#finishing = setTimeout(() => this.#finishUnlessReloading(), RELOAD_MS);
    else this.#finish();
  }

  #finish(): void {
    this.isUpdating = false;
    if (this.#updateErrors.some((text) => text.startsWith('Failed to reload'))) {
      const causes = this.#updateErrors.map((text) => text.replace(/ This could be due to .*/, ''));
      this.#runError = { message: clip(causes.toReversed().join(' '), 400) };
      this.#failure = { isReported: false };
    } else {
      this.#runError = undefined;
      this.#failure = undefined;
      this.generation++;
      this.onApplied?.();
    }
    this.#console.generation = this.generation;
    wake();
  }
}
