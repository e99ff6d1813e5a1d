// The parts run in this order on one DSH and one browser: each leaves them as the next one needs them.
import { after, before, describe } from 'node:test';
import { composerTests } from './composer.ts';
import { devPageTests } from './dev-pages.ts';
import { panelTests } from './panel.ts';
import { removalTests, setupTests } from './setup.ts';
import { endingTests, markerTests, queueTests, toolTests } from './turns.ts';
import { start, stop } from './world.ts';

before(start);
after(stop);

describe('setup', setupTests);
describe('the side panel', panelTests);
describe('the composer', composerTests);
describe('dev pages', devPageTests);
describe('markers', markerTests);
describe('tools', toolTests);
describe('endings', endingTests);
describe('the queue', queueTests);
describe('removal', removalTests);
