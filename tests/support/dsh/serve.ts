// For tests in other languages: starts DSH, prints one line of JSON about it, and stops it when standard input ends.
import { text } from 'node:stream/consumers';
import { startDsh } from './index.ts';

const dsh = await startDsh();
console.log(JSON.stringify({ origin: dsh.origin, home: dsh.home, project: dsh.project }));
await text(process.stdin);
await dsh.stop();
