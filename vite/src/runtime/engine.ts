// The page engine, as a module of its own: a page that no agent is given never loads it.
export { createEngine, maskText } from '@dsh-bridge/page';
