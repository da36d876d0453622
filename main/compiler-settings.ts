// Node 20 has no quick compiler between its plain one and its best, so a small check ends before its busiest code has
// been optimised. With less inlining that happens a third sooner, and a large check loses nothing.

import { setFlagsFromString } from 'node:v8';

const QUICK = '--max-inlined-bytecode-size=100 --no-turbo-loop-peeling';
const USUAL = '--max-inlined-bytecode-size=460 --turbo-loop-peeling';

/** Whoever starts Node with a choice of their own keeps it. */
const isWanted = process.versions.v8.startsWith('11.') && !process.execArgv.some((flag) => flag.includes('inlin'));
let isQuick = false;

/** For the whole process, so never for a program that imports PipeClear. */
export function compileQuickly(): void {
  isQuick = isWanted;
  if (isQuick) setFlagsFromString(QUICK);
}

/** V8 takes cached code, Node's own too, only under the settings with which it was made. */
export function withUsualSettings<Result>(work: () => Result): Result {
  if (!isQuick) return work();
  isQuick = false;
  setFlagsFromString(USUAL);
  try {
    return work();
  } finally {
    compileQuickly();
  }
}
