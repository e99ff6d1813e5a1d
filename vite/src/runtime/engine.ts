// The page engine, as a module of its own: a page that no agent is given never loads it.
export { createEngine, maskText } from '@dsh-bridge/page';
export { nextTask } from '@dsh-bridge/page/src/wait/clock.ts';
