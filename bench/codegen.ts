// How long `cargo codegen` takes once it is built. With `--check` it generates everything and writes nothing.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from '../tests/support/bridge.ts';
import { printTable, summarize, timed } from './lib/figures.ts';

const ROUNDS = 5;
const generate = (): Promise<unknown> => promisify(execFile)('cargo', ['codegen', '--check'], { cwd: ROOT });

await generate();
const times: number[] = [];
while (times.length < ROUNDS) times.push((await timed(generate)).ms);
printTable(['Command', 'Median ms'], [['cargo codegen --check', summarize(times).median]]);
