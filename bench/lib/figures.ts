// Counting, timing and printing.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export interface Summary {
  median: number;
  min: number;
  max: number;
  n: number;
}

export function tokens(text: string): number {
  return countTokens(text, { disallowedSpecial: new Set() });
}

export function summarize(values: number[]): Summary {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? NaN;
  const round = (value: number): number => Math.round(value * 10) / 10;
  const n = sorted.length;
  return { median: round((at((n - 1) >> 1) + at(n >> 1)) / 2), min: round(at(0)), max: round(at(n - 1)), n };
}

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; result: T }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

export function figure(value: number): string {
  return Number.isFinite(value) ? value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 }) : '-';
}

/** Rounded down, so that a near miss does not read as its goal. */
export function factor(ratio: number): string {
  return Number.isFinite(ratio) ? String(ratio < 10 ? Math.floor(ratio * 100) / 100 : Math.floor(ratio)) : '-';
}

/** As Markdown, so that it can go into the docs as it is. */
export function printTable(head: string[], rows: (string | number)[][]): void {
  for (const row of [head, head.map(() => '---'), ...rows]) {
    console.log(`| ${row.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`);
  }
}
