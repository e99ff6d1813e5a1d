import { clip, maskText, maskUrl, showValue } from '@dsh-bridge/page/secrets';
import {
  EVIDENCE_ENTRIES,
  SOURCE_ATTRIBUTE,
  type ConsoleEntry,
  type ConsoleLevel,
  type ConsoleOutcome,
  type StackFrame,
} from '@dsh-bridge/protocol';
import { loadedAddress } from './document.ts';

interface Kept {
  level: ConsoleLevel;
  text: string;
  /** As the browser wrote it; parsed only when an agent reads it. */
  stack: string;
  generation: number | undefined;
  count: number;
  unreported: number;
}

type Mask = (text: string) => string;

const LEVELS = {
  error: 'error',
  assert: 'error',
  warn: 'warning',
  log: 'info',
  info: 'info',
  table: 'info',
  dir: 'info',
  trace: 'info',
  debug: 'debug',
} as const;
const TEXT_CHARS = 2000;
const STACK_FRAMES = 20;
const FRAME = /^(?:\s+at (?:async )?(?:(.*?) \()?|([^\s@]*)@)(https?:\/\/\S+):(\d+):(\d+)\)?$/gm;

/** The page's last log lines and uncaught errors, with repeats folded. */
export class ConsoleBuffer {
  /** Hears each line that Vite's client logs as an error. */
  onViteError: ((text: string) => void) | undefined;
  generation: number | undefined;
  readonly #entries = new Map<string, Kept>();
  /** What the previous document logged as it went, and the same while it is still news. */
  #inherited: ConsoleEntry[] = [];
  #inheritedNews: ConsoleEntry[] = [];
  #dropped = 0;
  #isRecording = false;

  /** Call it for the page's window, and for each same-origin frame's. */
  capture(view: Window & typeof globalThis): void {
    for (const method of Object.keys(LEVELS) as (keyof typeof LEVELS)[]) {
      const level = LEVELS[method];
      const original = view.console[method] as (...values: unknown[]) => void;
      const wrapper = (...values: unknown[]): void => {
        original.apply(view.console, values);
        if (method === 'assert' && values[0]) return;
        const callSite = { stack: '' };
        if (isProblem(level)) Error.captureStackTrace?.(callSite, wrapper);
        this.#record(level, method === 'assert' ? ['Assertion failed', ...values.slice(1)] : values, callSite.stack);
      };
      view.console[method] = wrapper;
    }
    view.addEventListener('error', (event) => this.#recordErrorEvent(event), true);
    view.addEventListener('unhandledrejection', ({ reason }) => {
      this.#record('error', ['Uncaught (in promise)', reason], '');
    });
  }

  inherit(entries: ConsoleEntry[]): void {
    this.#inherited = this.#inheritedNews = entries.map((entry) => ({
      ...entry,
      text: `(previous page) ${entry.text}`,
    }));
  }

  read(mask: Mask): ConsoleOutcome {
    const entries = Array.from(this.#entries.values(), (kept) => ({
      ...toEntry(kept, kept.count, mask),
      generation: kept.generation,
    }));
    return {
      kind: 'console',
      entries: [...this.#inherited, ...entries].slice(-EVIDENCE_ENTRIES),
      dropped: this.#dropped || undefined,
    };
  }

  /** The errors and warnings since the last time that this was called. */
  takeProblems(mask: Mask): ConsoleEntry[] {
    const problems = [...this.#entries.values()].filter(({ level, unreported }) => unreported && isProblem(level));
    const entries = [...this.#inheritedNews, ...problems.map((kept) => toEntry(kept, kept.unreported, mask))];
    this.forgetProblems();
    return entries.slice(-EVIDENCE_ENTRIES);
  }

  /** What is logged so far stays in the buffer, but is no longer news. */
  forgetProblems(): void {
    this.#inheritedNews = [];
    for (const kept of this.#entries.values()) kept.unreported = 0;
  }

  #recordErrorEvent({ target, error, message, filename, lineno, colno }: ErrorEvent): void {
    if (message === undefined) {
      const { localName, src, href } = target as Partial<HTMLScriptElement & HTMLLinkElement>;
      const url = src || href;
      if (typeof url === 'string') this.#record('error', [`Failed to load <${localName}>`, maskUrl(url)], '');
    } else this.#record('error', error ? ['Uncaught', error] : [message], `@${filename}:${lineno}:${colno}`);
  }

  #record(level: ConsoleLevel, values: unknown[], place: string): void {
    const isVite = typeof values[0] === 'string' && values[0].startsWith('[vite]');
    // A getter may log while its object is being read.
    if (this.#isRecording || (isVite && level === 'debug')) return;
    this.#isRecording = true;
    try {
      const text = clip(maskText(format(values)), TEXT_CHARS);
      const stack = values.map(stackOf).find(Boolean) ?? place;
      if (isVite && level === 'error') this.onViteError?.(text);
      const key = `${level}\n${text}\n${stack}`;
      const { count = 0, unreported = 0 } = this.#entries.get(key) ?? {};
      const { generation } = this;
      this.#entries.delete(key);
      this.#entries.set(key, { level, text, stack, generation, count: count + 1, unreported: unreported + 1 });
      for (const oldest of this.#entries.keys()) {
        if (this.#entries.size <= EVIDENCE_ENTRIES) break;
        this.#entries.delete(oldest);
        this.#dropped++;
      }
    } catch {
      // Logging must never throw into the page, whatever a proxy or getter does.
    } finally {
      this.#isRecording = false;
    }
  }
}

function isProblem(level: ConsoleLevel): boolean {
  return level === 'error' || level === 'warning';
}

/** An error's stack, if it has a frame; a syntax error's has none. */
function stackOf(value: unknown): string | undefined {
  if (!/^\[object (?:Error|DOMException)]$/.test(Object.prototype.toString.call(value))) return undefined;
  const { stack } = value as Error;
  return stack?.includes('://') && stack.search(FRAME) >= 0 ? stack : undefined;
}

/** Joins the values as the console does, filling in `%s` and its kin. */
function format(values: unknown[]): string {
  const rest = values.slice(1);
  const [first] = values;
  if (typeof first !== 'string') return values.map((value) => showValue(value)).join(' ');
  const filled = first.replace(/%[sdifoOc]/g, (specifier) => {
    if (rest.length === 0) return specifier;
    const value = rest.shift();
    return specifier === '%c' ? '' : showValue(value);
  });
  return [filled, ...rest.map((value) => showValue(value))].join(' ');
}

/** An inline script's address is its page's, such as `/`; the script's stamp names the file. */
function fileAt(url: string): string {
  const stamp = document.querySelector(`script[${SOURCE_ATTRIBUTE}]`)?.getAttribute(SOURCE_ATTRIBUTE);
  const isInline = stamp && URL.parse(url)?.pathname === URL.parse(loadedAddress())?.pathname;
  return isInline ? `${location.origin}/${stamp.replace(/:\d+$/, '')}` : url;
}

function toEntry({ level, text, stack }: Kept, count: number, mask: Mask): ConsoleEntry {
  const frames: StackFrame[] = [];
  for (const [, chromeName, otherName, url = '', line, column] of stack.matchAll(FRAME)) {
    if (/\/\.dsh-bridge\/|\/@vite\/client/.test(url) || frames.length === STACK_FRAMES) continue;
    const name = chromeName || otherName;
    frames.push({
      url: maskUrl(fileAt(url)),
      line: Number(line),
      column: Number(column),
      function: name ? clip(name, 200) : undefined,
    });
  }
  // Masked again, since a field may have turned out to hold a secret after the line was logged.
  return { level, text: mask(text), stack: frames, count: count > 1 ? count : undefined };
}
