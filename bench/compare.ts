// Runs every tool on the same pages, in turns, checks each result, and prints our score against the best peer.
import { readFileSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { chart } from './lib/chart.ts';
import { residentMiB, type Turn } from './lib/clients.ts';
import { factor, printTable, summarize, timed, tokens } from './lib/figures.ts';
import { FORM, METHOD, type PageName, PATHS, serveSite } from './lib/pages.ts';
import { type Results, score } from './lib/score.ts';
import { describeMachine, newSetting, type Setting } from './lib/workbench.ts';
import { agentBrowser } from './peers/agent-browser.ts';
import { devtools } from './peers/devtools.ts';
import { dshBridge } from './peers/dsh-bridge.ts';
import { floor } from './peers/floor.ts';
import type { Peer, PROBES } from './peers/peer.ts';
import { playwright } from './peers/playwright.ts';

const { values: options } = parseArgs({
  options: {
    peers: { type: 'string' },
    only: { type: 'string' },
    rounds: { type: 'string', default: '9' },
    'heavy-rounds': { type: 'string', default: '5' },
    out: { type: 'string', default: 'target/bench/results.json' },
    chart: { type: 'string', default: 'target/bench/chart.svg' },
  },
});
const isChosen = (list: string | undefined, name: string): boolean => list?.split(',').includes(name) ?? true;

/** What a whole snapshot must hold, and what a view must. */
const LANDMARKS: Partial<Record<PageName, { view: string; whole: string }>> = {
  form: { view: FORM.submit, whole: FORM.submit },
  app: { view: 'Refresh', whole: 'Privacy' },
  vec: { view: 'Vec', whole: 'TryInto' },
  iterator: { view: 'Iterator', whole: 'is_sorted_by_key' },
  table: { view: 'Customer 0', whole: 'Customer 4999' },
};

/** An empty viewport takes about 6 kB in either format. */
const BLANK_PICTURE_BYTES = 20_000;
/** For the last tool's browser to finish drawing. */
const BETWEEN_TURNS_MS = 100;

interface Running {
  peer: Peer;
  setting: Setting;
}

interface Sample {
  ms: number;
  read: number;
  written: number;
}

class Contestant {
  readonly results: Results = { measures: {} };
  readonly #samples = new Map<string, Sample[]>();
  readonly #launch: () => Promise<Running>;
  #running: Running | undefined;

  constructor(launch: () => Promise<Running>) {
    this.#launch = launch;
  }

  get peer(): Peer {
    if (!this.#running) throw new Error('The tool is not running.');
    return this.#running.peer;
  }

  get folder(): string {
    return this.#running?.setting.folder ?? '';
  }

  async start(): Promise<void> {
    this.#running = await this.#launch();
    await this.peer.navigate(url('form'));
    await this.peer.snapshot();
  }

  async stop(): Promise<void> {
    const peer = this.#running?.peer;
    this.#running = undefined;
    await peer?.stop().catch((error) => console.error(`A tool did not stop: ${error}`));
  }

  add(metric: string, sample: Sample | Error): void {
    const measure = (this.results.measures[metric] ??= { errors: [] });
    if (sample instanceof Error) return void measure.errors.push(sample.message);
    const samples = [...(this.#samples.get(metric) ?? []), sample];
    this.#samples.set(metric, samples);
    measure.ms = summarize(samples.map(({ ms }) => ms));
    measure.tokensRead = summarize(samples.map(({ read }) => read)).median;
    measure.tokensWritten = summarize(samples.map(({ written }) => written)).median;
  }

  /** Records the calls that `work` makes. `check` runs off the clock, and a run that fails it gives no time. */
  async measure<T>(
    metric: string,
    work: () => Promise<T>,
    check: (result: T, turns: Turn[]) => unknown,
  ): Promise<void> {
    const meter = this.#running?.setting.meter;
    meter?.take();
    try {
      const result = await work();
      const turns = meter?.take() ?? [];
      if (!(await check(result, turns))) throw new Error('It reported success, but the check failed.');
      const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
      this.add(metric, {
        ms: sum(turns.map(({ ms }) => ms)),
        read: sum(turns.map(({ text }) => tokens(text))),
        written: sum(turns.map(({ sent }) => tokens(sent))),
      });
    } catch (error) {
      this.add(metric, error as Error);
    }
  }

  async shows(what: keyof typeof PROBES, expected: string): Promise<boolean> {
    return (await this.peer.probe(what)).includes(expected);
  }
}

const site = await serveSite();
const url = (page: PageName): string => site.origin + PATHS[page];
const variants = Object.entries({ ...agentBrowser, ...devtools, ...dshBridge, ...floor, ...playwright });
const field = variants
  .filter(([name]) => isChosen(options.peers, name))
  .map(([name, start]) => {
    const launch = async (): Promise<Running> => {
      const setting = newSetting();
      return { peer: await start(setting), setting };
    };
    return { name, contestant: new Contestant(launch) };
  });

/** The order rotates and turns round, so that neither a drift in load nor one neighbour's aftermath hits one tool. */
async function inTurns(scenario: string, rounds: string, step: (one: Contestant) => Promise<void>): Promise<void> {
  if (!isChosen(options.only, scenario)) return;
  console.error(`${scenario}: ${rounds} rounds, load ${loadavg()[0]?.toFixed(2)}`);
  for (let round = 0; round < Number(rounds); round++) {
    const first = round % field.length;
    const order = [...field.slice(first), ...field.slice(0, first)];
    for (const { contestant } of round % 2 === 0 ? order : order.toReversed()) {
      await sleep(BETWEEN_TURNS_MS);
      await step(contestant).catch((error: Error) => contestant.add(`${scenario}.setup`, error));
    }
  }
}

async function coldStart(one: Contestant): Promise<void> {
  try {
    one.add('coldStart', { ms: (await timed(() => one.start())).ms, read: 0, written: 0 });
  } finally {
    await one.stop();
  }
  await sleep(300);
}

/** A picture comes in the reply, or in a file that the reply names. */
function showsAPage({ text, image }: Turn, folder: string): boolean {
  const file = /[\w./-]+\.(?:png|jpe?g)\b/.exec(text)?.[0] ?? '';
  const bytes = image ? Buffer.from(image, 'base64') : readFileSync(resolve(folder, file));
  return /^(?:ffd8ff|89504e47)/.test(bytes.toString('hex', 0, 4)) && bytes.length > BLANK_PICTURE_BYTES;
}

async function actions(one: Contestant): Promise<void> {
  const { peer } = one;
  await peer.navigate(url('app'));
  const snapshot = await peer.snapshot();
  const [button, box] = [peer.ref(snapshot, 'button', 'Refresh'), peer.ref(snapshot, 'textbox', 'Search orders')];
  for (let count = 1; count <= 3; count++) {
    const text = `overdue invoice ${count}`;
    await sleep(50);
    await one.measure(
      'click',
      () => peer.click(button),
      () => one.shows('count', `Refreshed ${count} times`),
    );
    await one.measure(
      'fill',
      () => peer.fill(box, text),
      () => one.shows('search', text),
    );
    await one.measure('screenshot', peer.screenshot, (_, turns) => turns.some((turn) => showsAPage(turn, one.folder)));
  }
}

function formTask(one: Contestant): Promise<void> {
  const entered = [...FORM.fields, FORM.select, { id: FORM.check.id, value: 'on' }];
  const expected = Object.fromEntries(entered.map(({ id, value }) => [id, value]));
  site.submissions.length = 0;
  const isConfirmed = (reply: string): boolean =>
    site.submissions.length === 1 &&
    site.submissions.every(({ values, code }) => isDeepStrictEqual(values, expected) && reply.includes(code));
  return one.measure('formTask', () => one.peer.formTask(url('form')), isConfirmed);
}

async function findTask(one: Contestant): Promise<void> {
  await one.measure(
    'findTask',
    () => one.peer.findTask(url('vec'), METHOD),
    () => one.shows('hash', `#method.${METHOD}`),
  );
  await one.peer.navigate(url('blank'));
}

async function snapshot(one: Contestant, page: PageName): Promise<void> {
  const { peer } = one;
  await one.measure(
    `navigate.${page}`,
    () => peer.navigate(url(page)),
    () => true,
  );
  await sleep(200);
  const landmark = LANDMARKS[page]?.[peer.viewOnly ? 'view' : 'whole'] ?? '';
  await one.measure(`snapshot.${page}`, peer.snapshot, (text) => text.includes(landmark));
  await peer.navigate(url('blank'));
}

const stopAll = (): Promise<unknown> => Promise.all(field.map(({ contestant }) => contestant.stop()));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void stopAll().then(() => process.exit(1)));
try {
  const { rounds, 'heavy-rounds': heavyRounds } = options;
  await inTurns('cold', rounds, coldStart);
  for (const { contestant } of field) {
    await contestant.start();
    contestant.results.manualTokens = tokens(contestant.peer.manual());
  }
  await inTurns('actions', rounds, actions);
  await inTurns('formTask', rounds, formTask);
  for (const page of ['form', 'app'] as const) await inTurns(page, rounds, (one) => snapshot(one, page));
  await inTurns('findTask', rounds, findTask);
  for (const page of ['vec', 'iterator', 'table'] as const)
    await inTurns(page, heavyRounds, (one) => snapshot(one, page));
  for (const { contestant } of field) contestant.results.residentMiB = residentMiB(contestant.peer.pids());
} finally {
  await stopAll();
  site.close();
}

const peers = Object.fromEntries(field.map(({ name, contestant }) => [name, contestant.results]));
const scores = score(peers).filter(({ ours }) => ours > 0);
writeFileSync(options.out, `${JSON.stringify({ machine: describeMachine(), peers }, null, 1)}\n`);
writeFileSync(options.chart, chart(scores.filter(({ ratio }) => ratio > 0)));
printTable(
  ['Measure', 'dsh-bridge', 'Best peer', 'Which', 'Times better', 'Goal', 'Floor', 'With a look'],
  scores.map(({ label, unit, ours, best, peer, ratio, goal, least, leastWithLook }) => [
    `${label}, ${unit}`,
    ours,
    best,
    peer,
    factor(ratio),
    ratio < goal ? `${goal}, **missed**` : goal,
    least,
    leastWithLook,
  ]),
);
console.log(`\n${scores.filter(({ ratio, goal }) => ratio >= goal).length} of ${scores.length} goals are met.`);
for (const [name, { measures }] of Object.entries(peers)) {
  for (const [metric, { errors }] of Object.entries(measures).filter(([, measure]) => measure.errors.length > 0)) {
    console.log(`${name} failed ${metric} ${errors.length} times: ${errors[0]}`);
    if (name.startsWith('dsh-bridge')) process.exitCode = 1;
  }
}
