// One file, so that all share one browser.
import './listing.ts';
import './hidden.ts';
import './view.ts';
import './targets.ts';
import './secrets.ts';
import './robust.ts';
