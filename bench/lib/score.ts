// How many times better than the best peer each of our figures is, beside its goal.
import type { Summary } from './figures.ts';

export interface Measure {
  ms?: Summary;
  tokensRead?: number;
  tokensWritten?: number;
  errors: string[];
}

export interface Results {
  measures: Record<string, Measure>;
  manualTokens?: number;
  residentMiB?: number;
}

export interface Score {
  label: string;
  unit: string;
  ours: number;
  best: number;
  peer: string;
  ratio: number;
  goal: number;
  /** What bare debugger commands take, where they can do the job. */
  least: number;
  /** The same, where a reply must tell what the page shows: with one read of its raw text each time. */
  leastWithLook: number;
}

interface Goal {
  label: string;
  unit: string;
  goal: number;
  figure(results: Results): number | undefined;
  ours?: string;
  against?: RegExp;
  hasFloor?: boolean;
  looks?: boolean;
}

const time = (label: string, metric: string, goal: number): Goal => ({
  label,
  unit: 'ms',
  goal,
  figure: ({ measures }) => measures[metric]?.ms?.median,
});
const read = (label: string, metric: string, goal: number): Goal => ({
  label,
  unit: 'tokens',
  goal,
  figure: ({ measures }) => measures[metric]?.tokensRead,
});

const floored = (goal: Goal): Goal => ({ ...goal, hasFloor: true });
const looking = (goal: Goal): Goal => ({ ...floored(goal), looks: true });

function formTokens({ manualTokens = NaN, measures }: Results): number {
  return manualTokens + (measures.formTask?.tokensRead ?? NaN) + (measures.formTask?.tokensWritten ?? NaN);
}

const LARGE = Object.entries({ vec: 'Vec docs', iterator: 'Iterator docs', table: '5,000 rows' });
/** The other two settings of agent-browser drop plain text, so their snapshots are not the whole page. */
const WHOLE = { ours: 'dsh-bridge-full', against: /^(playwright|devtools|agent-browser$)/ };

const RIVALS = /^(?!dsh-bridge|floor)/;

const GOALS: Goal[] = [
  floored(time('Observe a form', 'snapshot.form', 2)),
  ...[time, read].map((kind) => kind('Observe an app', 'snapshot.app', 3)),
  ...LARGE.flatMap(([page, name]) => [time, read].map((kind) => kind(`Observe ${name}`, `snapshot.${page}`, 20))),
  ...LARGE.flatMap(([page, name]) =>
    [time, read].map((kind) => ({ ...kind(`Read all of ${name}`, `snapshot.${page}`, 2), ...WHOLE })),
  ),
  looking(time('Click', 'click', 2)),
  looking(time('Fill', 'fill', 2)),
  looking(time('Form task', 'formTask', 2)),
  { ...looking(time('Form task by CLI', 'formTask', 2)), ours: 'dsh-bridge-cli', against: /^agent-browser(-lean)?$/ },
  { label: 'Form task with tool list', unit: 'tokens', goal: 2, figure: formTokens },
  { label: 'Tool list', unit: 'tokens', goal: 2, figure: (results) => results.manualTokens },
  { label: 'Memory at the end', unit: 'MiB', goal: 4, figure: (results) => results.residentMiB },
  looking(time('Find and click', 'findTask', 1.2)),
  floored(time('Screenshot', 'screenshot', 1)),
  time('Cold start', 'coldStart', 1),
];

export function score(all: Record<string, Results>): Score[] {
  return GOALS.map(({ label, unit, goal, figure, hasFloor, looks, ours: variant = 'dsh-bridge', against = RIVALS }) => {
    const figureOf = (name: string): number => (all[name] && figure(all[name])) ?? NaN;
    const rivals = Object.keys(all).filter((name) => against.test(name) && figureOf(name) > 0);
    const [peer = '-'] = rivals.toSorted((a, b) => figureOf(a) - figureOf(b));
    const [ours, best] = [figureOf(variant), figureOf(peer)];
    const floors = { least: hasFloor ? figureOf('floor') : NaN, leastWithLook: looks ? figureOf('floor-look') : NaN };
    return { label, unit, ours, best, peer, ratio: best / ours, goal, ...floors };
  });
}
