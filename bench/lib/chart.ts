// The scores as bars on a logarithmic scale, each with a mark at its goal.
import { factor, figure } from './figures.ts';
import type { Score } from './score.ts';

const WIDTH = 860;
const LABELS = 215;
const BARS = 430;
const TOP = 64;
const ROW = 21;
const TICKS = [0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500];
const COLOURS = { met: '#1a7f5a', missed: '#c2570c', ink: '#1f2328', faint: '#59636e', grid: '#e3e6ea' };

function xOf(ratio: number): number {
  const [low, high] = [0.5, 500];
  return Math.round(LABELS + (BARS * Math.log(Math.min(Math.max(ratio, low), high) / low)) / Math.log(high / low));
}

function text(x: number, y: number, content: string, anchor = 'start', fill = COLOURS.ink): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${content}</text>`;
}

function bar({ label, unit, ours, best, ratio, goal }: Score, index: number): string {
  const y = TOP + index * ROW;
  const [from, to] = [xOf(Math.min(1, ratio)), xOf(Math.max(1, ratio))];
  const kind = { ms: ', time', tokens: ', tokens' }[unit] ?? '';
  return [
    text(LABELS - 8, y + 14, label + kind, 'end'),
    `<rect x="${from}" y="${y + 3}" width="${Math.max(2, to - from)}" height="14" fill="${ratio >= goal ? COLOURS.met : COLOURS.missed}"/>`,
    `<rect x="${xOf(goal) - 1}" y="${y + 1}" width="2" height="18" fill="${COLOURS.ink}"/>`,
    text(Math.max(to, xOf(goal)) + 6, y + 14, `${factor(ratio)}×`),
    text(WIDTH - 12, y + 14, `${figure(ours)} against ${figure(best)} ${unit}`, 'end', COLOURS.faint),
  ].join('');
}

export function chart(scores: Score[]): string {
  const bottom = TOP + scores.length * ROW;
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP}V${bottom}" stroke="${tick === 1 ? COLOURS.faint : COLOURS.grid}"/>` +
      text(xOf(tick), TOP - 6, `${tick}×`, 'middle', COLOURS.faint),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<g font-size="15" font-weight="bold">${text(12, 22, 'Times better than the best peer')}</g>`,
    text(
      12,
      39,
      'Logarithmic scale. The black mark is the goal; an orange bar falls short of it.',
      'start',
      COLOURS.faint,
    ),
    ...grid,
    ...scores.map(bar),
    '</svg>\n',
  ].join('\n');
}
