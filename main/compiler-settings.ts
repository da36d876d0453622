import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 has no quick compiler between its plain one and its best, so a small check ends before its busiest code has
 * been optimised. With less inlining that happens sooner. This holds for the whole process, so call it once, as a
 * program starts, and never in one that imports PipeClear.
 */
export function compileQuickly(): void {
  // Whoever starts Node with a choice of their own keeps it.
  if (!process.versions.v8.startsWith('11.') || process.execArgv.some((flag) => flag.includes('inlin'))) return;
  // A compiling thread reads each of these once. Lowering --max-inlined-bytecode-size under it aborts the process.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling');
}
